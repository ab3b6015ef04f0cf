//! What `make marks`, `make pictures`, `make fuzz` and `make dist` need from inside the crate.

pub mod fuzzing;
mod manual;
mod marks;

pub use manual::write_the_manual_pages;
pub use marks::check_the_coach;
