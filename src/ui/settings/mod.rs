//! Changing the settings in the game. Each change is saved at once.

mod screen;
mod test_board;
mod value_editor;

pub(crate) use screen::SettingsScreen;
pub(crate) use test_board::TestBoard;
