//! What `make marks`, `make pictures`, `make fuzz` and `make dist` need from inside the crate.

mod film;
pub mod fuzzing;
mod manual;
mod marks;

pub use film::film_the_coach;
pub use manual::write_the_manual_pages;
pub use marks::check_the_coach;
