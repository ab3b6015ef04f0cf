//! What `make marks`, `make pictures`, `make fuzz` and `make dist` need from inside the crate.

mod coach_check;
mod film;
pub mod fuzzing;
mod manual;

pub use coach_check::check_the_coach;
pub use film::film_the_coach;
pub use manual::write_the_manual_pages;
