//! Commands with their keys. A click on a hint runs its command.

use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::Surface;
use super::text::{Tone, shortened};
use crate::render::font::TINY;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hint {
    pub label: String,
    /// Each key's name, with the number of the command that it runs. A touch screen has no keys.
    pub keys: Vec<(&'static str, usize)>,
    /// The number of the command that a click on the label runs.
    pub command: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HintStyle {
    /// Each row takes as many hints as fit.
    Flowing,
    /// Each hint has a row, with its keys at the right end.
    Table,
    /// A table of the keys of another screen, which cannot be clicked.
    Legend,
    /// Keys that flow in rows, and cannot be clicked.
    FlowingLegend,
}

impl HintStyle {
    fn flows(self) -> bool {
        matches!(self, Self::Flowing | Self::FlowingLegend)
    }

    pub(super) fn is_clickable(self) -> bool {
        matches!(self, Self::Flowing | Self::Table)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hints {
    pub hints: Vec<Hint>,
    pub style: HintStyle,
}

/// A label or a key's name, where it is drawn.
struct HintWord {
    area: Rect,
    text: String,
    tone: Tone,
    command: usize,
}

impl Hint {
    /// Returns the names of the keys, such as `Up, X`.
    pub fn key_names(&self) -> String {
        self.keys.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    fn columns(&self) -> usize {
        format!("{} {}", self.label, self.key_names()).trim_end().chars().count()
    }
}

fn character_size(medium: Medium) -> (usize, usize) {
    (medium.pick(TINY.advance, 1), medium.pick(10, 1))
}

impl Hints {
    /// Returns the width of a table, or of flowing hints that are all in one row.
    pub(super) fn width(&self, medium: Medium) -> usize {
        let columns = self.hints.iter().map(Hint::columns);
        let columns = match self.style {
            HintStyle::Flowing | HintStyle::FlowingLegend => {
                columns.reduce(|row, next| row + 2 + next)
            }
            HintStyle::Table | HintStyle::Legend => columns.max(),
        };
        columns.unwrap_or(0) * character_size(medium).0
    }

    pub(super) fn height(&self, medium: Medium, width: usize) -> usize {
        self.words(Rect::new((0, 0), (width, 0)), medium)
            .last()
            .map_or(0, |word| word.area.bottom())
    }

    /// Drawing and clicking both use this layout, so they cannot disagree.
    fn words(&self, area: Rect, medium: Medium) -> Vec<HintWord> {
        let (advance, pitch) = character_size(medium);
        let (columns, mut words) = (area.width / advance, Vec::new());
        let (mut column, mut row) = (0, 0);
        for hint in &self.hints {
            let is_flowing = self.style.flows();
            if column > 0 && (!is_flowing || column + hint.columns() > columns) {
                (column, row) = (0, row + 1);
            }
            let keys = hint.key_names().chars().count();
            let label =
                shortened(&hint.label, columns.saturating_sub(keys + usize::from(keys > 0)));
            let label_columns =
                if is_flowing { label.chars().count() + 1 } else { columns.saturating_sub(keys) };
            let mut add = |text: String, columns: usize, tone: Tone, command: usize| {
                let corner = (area.left + column * advance, area.top + row * pitch);
                words.push(HintWord {
                    area: Rect::new(corner, (columns * advance, pitch)),
                    text,
                    tone,
                    command,
                });
                column += columns;
            };
            // A hint with no key is a button for a finger, so it must not look like a remark.
            let tone = if hint.keys.is_empty() { Tone::Note } else { Tone::Faint };
            add(label, label_columns, tone, hint.command);
            for (n, &(name, command)) in hint.keys.iter().enumerate() {
                let text =
                    if n + 1 < hint.keys.len() { format!("{name}, ") } else { name.to_owned() };
                let tone = if self.style == HintStyle::Table { Tone::Faint } else { Tone::Plain };
                add(text.clone(), text.chars().count(), tone, command);
            }
            column += 2;
        }
        words
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        for word in self.words(area, surface.medium()) {
            surface.write(&TINY, &word.text, word.area.corner(), word.tone);
        }
    }

    pub(super) fn target_at(
        &self,
        area: Rect,
        medium: Medium,
        point: (usize, usize),
    ) -> Option<Target> {
        let word = self.words(area, medium).into_iter().find(|word| word.area.contains(point))?;
        self.style.is_clickable().then_some(Target::Command(word.command))
    }
}
