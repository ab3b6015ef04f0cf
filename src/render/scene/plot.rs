//! A line chart of a figure over time, with both ends of each axis labelled.

use super::geometry::{Medium, Rect};
use super::surface::Surface;
use super::text::{Line, Tone};
use crate::render::Picture;
use crate::render::chart::{LEAST_SPAN, condensed};
use crate::render::font::{SMALL, TINY};

/// With more values than this, each point is the mean of several.
const MOST_POINTS: usize = 24;
const TITLE_PIXELS: usize = 12;
const PLOT_PIXELS: usize = 54;
const PLOT_ROWS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot {
    title: Line,
    /// The height of each point from 0 to 1, the oldest first.
    heights: Vec<f64>,
    /// The labels of the bottom and the top of the vertical axis.
    value_labels: [String; 2],
    /// The labels of the first and the last point.
    time_labels: [String; 2],
}

impl Plot {
    /// `text` writes a value for the axis. Returns `None` if there are no values.
    pub fn new(
        title: Line,
        values: &[f64],
        text: impl Fn(f64) -> String,
        time_labels: [String; 2],
    ) -> Option<Self> {
        let points = condensed(values, MOST_POINTS);
        let least = points.iter().copied().reduce(f64::min)?;
        let most = points.iter().copied().fold(least, f64::max);
        let span = if most > 0.0 { (most - least).max(most * LEAST_SPAN) } else { 1.0 };
        let bottom = (most - span).max(0.0);
        Some(Self {
            title,
            heights: points.iter().map(|point| ((point - bottom) / span).clamp(0.0, 1.0)).collect(),
            value_labels: [bottom, bottom + span].map(text),
            time_labels,
        })
    }

    pub(super) fn height(medium: Medium) -> usize {
        medium.pick(TITLE_PIXELS + PLOT_PIXELS + 18, PLOT_ROWS + 2)
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let medium = surface.medium();
        let title = self.title.spread(area.width / medium.column_width());
        surface.write(&SMALL, &title, area.corner(), self.title.tone);

        let advance = medium.pick(TINY.advance, 1);
        let columns = self.value_labels.iter().map(String::len).fold(4, usize::max);
        let below_title = area.split_top(medium.pick(TITLE_PIXELS, 1)).1;
        let rows = below_title.split_top(medium.pick(PLOT_PIXELS, PLOT_ROWS)).0;
        let plot = rows.split_right(area.width.saturating_sub((columns + 1) * advance)).1;
        let label_tops = [plot.bottom() - medium.pick(TINY.height, 1), plot.top];
        for (label, top) in self.value_labels.iter().zip(label_tops) {
            surface.write(&TINY, &format!("{label:>columns$}"), (area.left, top), Tone::Faint);
        }
        let [first, last] = &self.time_labels;
        let times = Line::new(first, last).spread(plot.width / advance);
        surface.write(&TINY, &times, (plot.left, plot.bottom() + medium.pick(3, 0)), Tone::Faint);

        match surface {
            Surface::Pixels(picture) => self.draw_line(picture, plot),
            Surface::Characters(_) => {
                for top in plot.top..plot.bottom() {
                    surface.write(&TINY, "|", (plot.left - 1, top), Tone::Faint);
                }
                for point in self.points(plot) {
                    surface.write(&TINY, "*", point, Tone::Selected);
                }
            }
        }
    }

    /// Spreads the points over the whole area. A lone point goes in the middle.
    fn points(&self, area: Rect) -> Vec<(usize, usize)> {
        let last_column = area.width.saturating_sub(1);
        let point = |(n, height): (usize, &f64)| {
            let x =
                (n * last_column).checked_div(self.heights.len() - 1).unwrap_or(last_column / 2);
            let rise = (height * (area.height - 1) as f64).round() as usize;
            (area.left + x, area.bottom() - 1 - rise)
        };
        self.heights.iter().enumerate().map(point).collect()
    }

    fn draw_line(&self, picture: &mut Picture, plot: Rect) {
        const MARGIN: usize = 4;
        picture.fill(plot.corner(), plot.size(), picture.theme.well);
        picture.fill(plot.corner(), (1, plot.height), picture.theme.rim);
        picture.fill((plot.left, plot.bottom()), (plot.width, 1), picture.theme.rim);
        let size = (plot.width.saturating_sub(2 * MARGIN), plot.height - 2 * MARGIN);
        let points = self.points(Rect::new((plot.left + MARGIN, plot.top + MARGIN), size));
        for (from, to) in points.iter().zip(&points[1..]) {
            let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
            for step in 0..steps {
                let between = |from: usize, to: usize| {
                    (from * (steps - step) + to * step + steps / 2) / steps
                };
                picture
                    .set((between(from.0, to.0), between(from.1, to.1)), picture.theme.highlight);
            }
        }
        for (x, y) in points {
            picture.fill((x - 1, y - 1), (3, 3), picture.theme.highlight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plot(values: &[f64]) -> Option<Plot> {
        Plot::new(Line::default(), values, |value| format!("{value:.0}"), Default::default())
    }

    #[test]
    fn a_clear_change_fills_the_height_and_a_slight_one_does_not() {
        assert_eq!(plot(&[40.0, 50.0, 60.0]).unwrap().heights, [0.0, 0.5, 1.0]);
        let slight = plot(&[99.0, 100.0]).unwrap();
        assert_eq!(
            (slight.heights, slight.value_labels),
            (vec![0.9, 1.0], ["90", "100"].map(String::from))
        );
        assert_eq!(plot(&[0.0]).unwrap().heights, [0.0]);
        assert_eq!(plot(&[]), None);
    }
}
