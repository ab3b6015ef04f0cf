//! Close-set lines of which some can be clicked, and the tabs that choose among such panes.

use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::Surface;
use super::text::{Line, Tone, wrap};
use crate::render::colour::blend;
use crate::render::font::SMALL;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextRow {
    pub line: Line,
    pub target: Option<Target>,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tabs {
    pub names: Vec<&'static str>,
    pub chosen: usize,
}

impl From<Line> for TextRow {
    fn from(line: Line) -> Self {
        Self { line, ..Self::default() }
    }
}

impl TextRow {
    pub const fn height(medium: Medium) -> usize {
        medium.pick(11, 1)
    }

    pub fn link(line: Line, target: Target, is_chosen: bool) -> Self {
        Self { line, target: Some(target), is_chosen }
    }

    pub fn paragraph(text: &str, tone: Tone) -> Vec<Self> {
        let lines = wrap(text, super::PAGE_COLUMNS + 1).into_iter();
        lines.map(|line| Line::new(line, "").toned(tone).into()).collect()
    }
}

/// Rows that do not fit the area are left out.
pub(super) fn draw(surface: &mut Surface, area: Rect, rows: &[TextRow]) {
    let (medium, height) = (surface.medium(), TextRow::height(surface.medium()));
    for (row, top) in rows.iter().take(area.height / height).zip((area.top..).step_by(height)) {
        match surface {
            _ if !row.is_chosen => {}
            Surface::Pixels(picture) => picture.fill(
                (area.left - 2, top - 1),
                (area.width + 4, height),
                blend(picture.theme.background, picture.theme.note_box, 150),
            ),
            Surface::Characters(grid) => {
                grid.put_inverted(">", (area.left - 1, top), Tone::Selected)
            }
        }
        let text = row.line.spread(area.width / medium.column_width());
        surface.write(&SMALL, &text, (area.left, top), row.line.tone);
    }
}

pub(super) fn target_at(area: Rect, medium: Medium, y: usize, rows: &[TextRow]) -> Option<Target> {
    let height = TextRow::height(medium);
    rows.iter().take(area.height / height).nth((y - area.top) / height)?.target
}

impl Tabs {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let (medium, width) = (surface.medium(), area.width / self.names.len());
        for (n, name) in self.names.iter().enumerate() {
            let (left, is_chosen) = (area.left + n * width, n == self.chosen);
            let corner = (left + (width - name.len() * medium.column_width()) / 2, area.top);
            match surface {
                Surface::Pixels(picture) => {
                    let (colour, height) = if is_chosen {
                        (picture.theme.highlight, 2)
                    } else {
                        (picture.theme.rim, 1)
                    };
                    picture.fill((left, area.top + 11), (width, height), colour);
                }
                Surface::Characters(grid) if is_chosen => {
                    grid.put_inverted(
                        &format!("[{name}]"),
                        (corner.0 - 1, area.top),
                        Tone::Selected,
                    );
                    continue;
                }
                Surface::Characters(_) => {}
            }
            surface.write(
                &SMALL,
                name,
                corner,
                if is_chosen { Tone::Selected } else { Tone::Faint },
            );
        }
    }

    pub(super) fn target_at(&self, area: Rect, x: usize) -> Target {
        Target::Tab((x - area.left) * self.names.len() / area.width)
    }
}
