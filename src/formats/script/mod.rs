//! The `.script` format, laid out in docs/reference/scripts.md.

mod edit;
mod lexer;
mod read;
mod rows;
mod setup;
mod steering;
mod values;
mod write;

pub(crate) use edit::ScriptEditor;
pub(crate) use lexer::MAX_COUNT;
pub(crate) use read::{Reading, only_mentions, read, read_condition, starts_like_one};
pub(crate) use write::{change_of_player, claim_text, setup_text, step_text, write};
