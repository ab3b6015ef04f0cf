//! The bar that shows where a replay stands.

use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::{Surface, TextGrid};
use super::text::Tone;
use crate::render::Picture;

/// All of its times are in ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playhead {
    pub now: u32,
    pub end: u32,
    /// Where the recording diverges or is cut off.
    pub fault: Option<u32>,
    /// The first and last ticks of the stretch that a GIF will show.
    pub range: Option<(u32, u32)>,
}

/// Returns the bar's left end and its length. The area is larger, so that the bar is easy to hit.
fn bar(area: Rect, medium: Medium) -> (usize, usize) {
    let margin = medium.pick(8, 1);
    (area.left + margin, area.width - 2 * margin)
}

pub(super) fn target_at(area: Rect, medium: Medium, x: usize) -> Target {
    let (left, length) = bar(area, medium);
    Target::Timeline((x.saturating_sub(left) as f32 / (length - 1) as f32).min(1.0))
}

impl Playhead {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let (left, length) = bar(area, surface.medium());
        let x_of = |tick: u32| {
            let along = (u64::from(tick) * (length as u64 - 1)).checked_div(self.end.into());
            left + along.unwrap_or(0) as usize
        };
        match surface {
            Surface::Pixels(picture) => {
                self.draw_pixels(picture, Rect::new((left, area.bottom() - 10), (length, 3)), x_of)
            }
            Surface::Characters(grid) => {
                self.draw_characters(grid, Rect::new((left, area.top), (length, 1)), x_of)
            }
        }
    }

    fn draw_pixels(&self, picture: &mut Picture, bar: Rect, x_of: impl Fn(u32) -> usize) {
        picture.fill(bar.corner(), bar.size(), picture.theme.rim);
        picture.fill(
            bar.corner(),
            (x_of(self.now) - bar.left, bar.height),
            picture.theme.highlight,
        );
        if let Some((first, last)) = self.range {
            picture.fill(
                (x_of(first), bar.top - 1),
                (x_of(last) - x_of(first) + 1, 5),
                picture.theme.good,
            );
        }
        for (tick, colour) in [(self.now, picture.theme.text)]
            .into_iter()
            .chain(self.fault.zip(Some(picture.theme.bad)))
        {
            picture.fill((x_of(tick) - 1, bar.top - 2), (3, 7), colour);
        }
    }

    fn draw_characters(&self, grid: &mut TextGrid, bar: Rect, x_of: impl Fn(u32) -> usize) {
        let mut put = |text: &str, tick: u32, tone: Tone| {
            grid.put(text, (x_of(tick), bar.top), tone.terminal_ink(), None)
        };
        put(&"-".repeat(bar.width), 0, Tone::Faint);
        put(&"=".repeat(x_of(self.now) - bar.left), 0, Tone::Selected);
        put("O", self.now, Tone::Selected);
        if let Some((first, last)) = self.range {
            put("[", first, Tone::Good);
            put("]", last, Tone::Good);
        }
        if let Some(tick) = self.fault {
            put("!", tick, Tone::Bad);
        }
    }
}
