//! What `make marks`, `make pictures` and `make fuzz` need from inside the crate.

mod coach_check;
mod film;
pub mod fuzzing;

pub use coach_check::check_the_coach;
pub use film::film_the_coach;
