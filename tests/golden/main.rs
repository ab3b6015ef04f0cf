//! The golden games in `replays/`, and the second engine that shows them to be enough.

#[path = "../support/dice.rs"]
#[allow(dead_code, reason = "other suites use the rest")]
mod dice;
#[path = "../support/pictures.rs"]
mod pictures;

mod agreement;
mod catching;
mod coverage;
#[allow(dead_code, reason = "the search for new goldens uses the rest")]
mod faults;
mod games;
mod imports;
mod player;
mod reference;
mod report;

mod snapshots;
