//! What `make marks`, `make music`, `make pictures`, `make fuzz` and `make dist` need from inside the crate.

pub mod fuzzing;
mod manual;
mod marks;
mod music;

pub use manual::write_the_manual_pages;
pub use marks::check_the_coach;
pub use music::write_the_music;
