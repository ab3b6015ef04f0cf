//! What `make marks`, `make pictures` and `make fuzz` need from inside the crate.

mod film;
pub mod fuzzing;

pub use film::film_the_coach;

use crate::replay::Replay;

/// Counts (marked, in all) for a game's own moves, and for the slips that could be made instead.
pub fn mark_rates(game: &Replay) -> [(usize, usize); 2] {
    crate::study::calibration::rates(game, 1)
}
