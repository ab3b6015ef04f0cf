//! The analysis board: a game's story, its moves with their grades and options, and retrying them.

mod commands;
mod figures;
mod filter;
mod graph;
mod line;
mod panels;
mod plan;
mod rerun;
mod retry;
mod retry_panel;
mod scene;
mod screen;
mod share;
mod side;

pub(crate) use plan::AnalysisPlan;
pub(crate) use rerun::Rerun;
pub(crate) use screen::AnalysisBoard;
pub(crate) use share::{ShareScreen, SharedMoment};
