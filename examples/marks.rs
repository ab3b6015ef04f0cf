//! `make marks`: how often the coach marks the moves of these games, and slips made in their place.
//!
//! usage: marks GAME...

use std::error::Error;
use std::fs::File;

use blocktape::Replay;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let [own, slips] = blocktape::tools::mark_rates(&Replay::load(File::open(&path)?)?);
        println!("{path}: mistakes {} of {}, slips {} of {}", own.0, own.1, slips.0, slips.1);
    }
    Ok(())
}
