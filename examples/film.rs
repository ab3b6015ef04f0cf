//! `make pictures`: writes the film of the coach to standard output, as a GIF.

fn main() -> std::io::Result<()> {
    blocktape::tools::film_the_coach(std::io::stdout().lock())
}
