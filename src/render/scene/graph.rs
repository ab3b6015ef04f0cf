//! The course of one game: a curve, with its attacks or costs as bars and its marks underneath.

use std::rc::Rc;

use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::{Surface, TextGrid};
use super::text::Tone;
use crate::render::Picture;
use crate::render::colour::blend;
use crate::render::font::TINY;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    pub series: Rc<GraphSeries>,
    /// How far along the game the position in view is, from 0 to 1.
    pub cursor: f32,
    /// The words over the left end, each in the tone of what it names.
    pub legend: Vec<(String, Tone)>,
    /// The text over the right end.
    pub status: String,
}

/// Every place is from 0 at the game's start to 1 at its end, and every height is from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GraphSeries {
    /// Each height holds from its place until the next one.
    pub curve: Vec<(f32, f32)>,
    /// Whether the curve is good above the middle and bad below it.
    pub is_a_balance: bool,
    /// The labels of the top and the bottom of the curve's axis.
    pub axis: [String; 2],
    pub bars_from_the_top: Vec<(f32, f32, Tone)>,
    pub bars_from_the_bottom: Vec<(f32, f32, Tone)>,
    /// A later mark is drawn over an earlier one.
    pub marks: Vec<(f32, Tone)>,
}

impl GraphSeries {
    fn height_at(&self, place: f32) -> Option<f32> {
        let passed = self.curve.partition_point(|point| point.0 <= place);
        self.curve.get(passed.saturating_sub(1)).map(|point| point.1)
    }
}

/// Returns what is left of the area by the legend, the axis and the strip of marks.
fn plot_area(area: Rect, medium: Medium) -> Rect {
    let (axis, legend, marks) = (medium.pick(17, 0), medium.pick(10, 1), medium.pick(6, 1));
    let size = (area.width - axis, area.height - legend - marks);
    Rect::new((area.left + axis, area.top + legend), size)
}

pub(super) fn target_at(area: Rect, medium: Medium, x: usize) -> Target {
    let plot = plot_area(area, medium);
    Target::Timeline(place_of(plot, x))
}

fn place_of(plot: Rect, x: usize) -> f32 {
    (x.saturating_sub(plot.left) as f32 / (plot.width - 1) as f32).min(1.0)
}

fn column_of(plot: Rect, place: f32) -> usize {
    plot.left + (place.clamp(0.0, 1.0) * (plot.width - 1) as f32).round() as usize
}

impl Graph {
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let medium = surface.medium();
        let advance = medium.pick(TINY.advance, 1);
        let status_left = area.right().saturating_sub(self.status.chars().count() * advance);
        surface.write(&TINY, &self.status, (status_left, area.top), Tone::Faint);
        let mut left = area.left;
        for (words, tone) in &self.legend {
            let right = left + words.chars().count() * advance;
            if right >= status_left {
                break;
            }
            surface.write(&TINY, words, (left, area.top), *tone);
            left = right + 2 * advance;
        }
        match surface {
            Surface::Pixels(picture) => self.draw_pixels(picture, plot_area(area, medium)),
            Surface::Characters(grid) => self.draw_characters(grid, plot_area(area, medium)),
        }
    }

    fn draw_pixels(&self, picture: &mut Picture, plot: Rect) {
        let series = &*self.series;
        let length = |height: f32| (height.clamp(0.0, 1.0) * (plot.height - 1) as f32) as usize;
        let row_of = |height: f32| plot.bottom() - 1 - length(height);
        let base = row_of(if series.is_a_balance { 0.5 } else { 0.0 });
        let curve: Vec<(usize, usize)> = (plot.left..plot.right())
            .filter_map(|x| Some((x, row_of(series.height_at(place_of(plot, x))?))))
            .collect();

        picture.fill(plot.corner(), plot.size(), picture.theme.well);
        for &(x, y) in &curve {
            let fill = match series.is_a_balance {
                true => blend(
                    picture.theme.well,
                    if y < base { picture.theme.good } else { picture.theme.bad },
                    70,
                ),
                false => blend(picture.theme.well, picture.theme.note_box, 150),
            };
            picture.fill((x, y.min(base)), (1, y.abs_diff(base)), fill);
        }
        picture.fill((plot.left, base), (plot.width, 1), picture.theme.rim);
        let bar_width = if plot.width > 300 { 2 } else { 1 };
        let bar_left = |place: f32| column_of(plot, place).min(plot.right() - bar_width);
        for &(place, height, tone) in &series.bars_from_the_top {
            let size = (bar_width, length(height) + 1);
            picture.fill((bar_left(place), plot.top), size, tone.colour(&picture.theme));
        }
        for &(place, height, tone) in &series.bars_from_the_bottom {
            let size = (bar_width, length(height) + 1);
            picture.fill((bar_left(place), row_of(height)), size, tone.colour(&picture.theme));
        }
        for (&(_, before), &(x, y)) in curve.iter().zip(curve.iter().skip(1)) {
            picture.fill((x, y.min(before)), (1, y.abs_diff(before) + 1), picture.theme.text);
        }
        let cursor = column_of(plot, self.cursor).min(plot.right() - 2);
        picture.fill((cursor, plot.top), (1, plot.height + 6), Tone::Note.colour(&picture.theme));
        picture.fill((cursor - 1, plot.top - 1), (3, 3), Tone::Note.colour(&picture.theme));
        for &(place, tone) in &series.marks {
            // A mistake's mark is the taller, so that it differs by more than colour.
            let size = (bar_width + 1, if tone == Tone::Bad { 5 } else { 2 });
            picture.fill(
                (bar_left(place) - 1, plot.bottom() + 1),
                size,
                tone.colour(&picture.theme),
            );
        }
        for (label, top) in series.axis.iter().zip([plot.top, plot.bottom() - TINY.height]) {
            TINY.right(picture, label, (plot.left - 2, top), picture.theme.label);
        }
    }

    fn draw_characters(&self, grid: &mut TextGrid, plot: Rect) {
        const TOPS: [&str; 4] = [" ", ".", ":", "#"];
        let (series, steps) = (&*self.series, TOPS.len() - 1);
        for x in plot.left..plot.right() {
            let Some(height) = series.height_at(place_of(plot, x)) else { continue };
            let filled = (height * (plot.height * steps) as f32).round() as usize;
            let tone = if series.is_a_balance && height < 0.5 { Tone::Bad } else { Tone::Good };
            for row in 0..plot.height {
                let top = TOPS[filled.saturating_sub(row * steps).min(steps)];
                grid.put(top, (x, plot.bottom() - 1 - row), tone.terminal_ink(), None);
            }
        }
        let mut put = |text: &str, place: f32, tone: Tone| {
            grid.put(text, (column_of(plot, place), plot.bottom()), tone.terminal_ink(), None)
        };
        put(&"-".repeat(plot.width), 0.0, Tone::Faint);
        if series.is_a_balance {
            for (bars, text) in
                [(&series.bars_from_the_top, "+"), (&series.bars_from_the_bottom, "!")]
            {
                for &(place, _, tone) in bars {
                    put(text, place, tone);
                }
            }
        }
        for &(place, tone) in series.marks.iter().filter(|mark| mark.1 == Tone::Bad) {
            put("?", place, tone);
        }
        put("O", self.cursor, Tone::Note);
    }
}
