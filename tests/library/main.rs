//! The library through its public interface: both formats, and the engine's properties.

#[path = "../support/bot.rs"]
mod bot;
#[path = "../support/dice.rs"]
mod dice;
#[path = "../support/framed.rs"]
mod framed;
mod properties;
mod recordings;
mod released;
mod scripts;
mod words;

fn script(text: &str) -> blocktape::Replay {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}
