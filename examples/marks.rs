//! `make marks`: whether the coach is right. docs/contributing/performance.md says what each line measures.
//!
//! usage: marks RIVAL GAME...    RIVAL is a command that speaks the bot protocol, or is empty.

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (rival, games) = arguments.split_first().ok_or("usage: marks RIVAL GAME...")?;
    blocktape::tools::check_the_coach(rival, games)
}
