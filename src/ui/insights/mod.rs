//! Insights: why the player loses, what to practise, and charts of their games.

mod comparisons;
mod habits;
mod layout;
mod overview;
mod screen;
mod subject;
mod survey;
mod trends;

pub(crate) use screen::InsightsScreen;
#[cfg(test)]
pub(crate) use survey::fill_the_cache;

use crate::render::scene::{Line, Pane, Tone};

/// The panes of one column. A topic has two columns.
type Column = Vec<Pane>;

fn heading(text: impl ToString) -> Pane {
    Pane::Text(vec![Line::new(text, "").toned(Tone::Selected)])
}

fn footnote(text: &str) -> Pane {
    Pane::paragraph(text, Tone::Faint)
}
