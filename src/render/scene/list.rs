//! A list with one chosen line, and options that are changed by two arrows.

use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::Surface;
use super::text::{Line, Tone};
use crate::render::font::SMALL;

/// An arrow is one character, but a click on its neighbours counts too.
const ARROW_COLUMNS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct List {
    /// The lines that are in view. The first of them is item number `first`.
    pub lines: Vec<Line>,
    pub first: usize,
    pub chosen: usize,
    /// Whether the chosen line's value is an option, which is shown between two arrows.
    pub has_arrows: bool,
    /// Tall lines are easy to hit with a finger.
    pub is_tall: bool,
}

impl List {
    pub fn with_arrows(self, has_arrows: bool) -> Self {
        Self { has_arrows, ..self }
    }

    fn margin(&self, medium: Medium) -> usize {
        if self.is_tall { medium.pick(5, 0) } else { 0 }
    }

    fn pitch(&self, medium: Medium) -> usize {
        medium.line_height() + 2 * self.margin(medium)
    }

    pub(super) fn height(&self, medium: Medium) -> usize {
        self.lines.len() * self.pitch(medium)
    }

    /// Returns each item's number, and its line as it is shown.
    pub fn shown_lines(&self) -> impl Iterator<Item = (usize, Line)> {
        (self.first..).zip(self.lines.clone()).map(|(item, mut line)| {
            if item == self.chosen && self.has_arrows {
                line.right = between_arrows(&line.right);
            }
            (item, line)
        })
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let medium = surface.medium();
        let tops = (area.top..).step_by(self.pitch(medium));
        for ((item, line), top) in self.shown_lines().zip(tops) {
            let text = line.spread(area.width / medium.column_width());
            let corner = (area.left, top + self.margin(medium));
            match surface {
                _ if item != self.chosen => surface.write(&SMALL, &text, corner, line.tone),
                Surface::Pixels(picture) => {
                    let size = (area.width + 6, self.pitch(medium) - 1);
                    picture.fill((area.left - 3, top - 1), size, picture.theme.highlight);
                    SMALL.draw(picture, &text, corner, picture.theme.well);
                }
                Surface::Characters(grid) => {
                    grid.put_inverted(&format!(">{text} "), (area.left - 1, top), Tone::Selected)
                }
            }
        }
    }

    pub(super) fn target_at(
        &self,
        area: Rect,
        medium: Medium,
        (x, y): (usize, usize),
    ) -> Option<Target> {
        let (item, line) = self.shown_lines().nth((y - area.top) / self.pitch(medium))?;
        let columns_from_right = (area.right() - 1 - x) / medium.column_width();
        let left_arrow = line.right.chars().count().saturating_sub(1);
        Some(match item == self.chosen && self.has_arrows {
            true if columns_from_right < ARROW_COLUMNS - 1 => Target::RightArrow,
            true if columns_from_right.abs_diff(left_arrow) <= ARROW_COLUMNS / 2 => {
                Target::LeftArrow
            }
            _ => Target::Item(item),
        })
    }
}

#[cfg(feature = "browser")]
impl super::Scene {
    /// Returns the height of a line of the list at this point, if there is a list there.
    pub fn line_height_of_the_list_at(&self, point: (usize, usize)) -> Option<usize> {
        self.panes.iter().rev().find_map(|(area, pane)| match pane {
            super::Pane::List(list) if area.contains(point) => Some(list.pitch(self.room.medium)),
            _ => None,
        })
    }
}

pub(super) fn between_arrows(value: &str) -> String {
    format!("< {value} >")
}
