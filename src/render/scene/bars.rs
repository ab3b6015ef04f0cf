//! A chart of horizontal bars, each with its name and its value, on an axis that starts at zero.

use super::geometry::{Medium, Rect};
use super::surface::Surface;
use super::text::{Line, Tone};
use crate::render::font::{SMALL, TINY};

/// If any name is longer than this, each name gets a row of its own above its bar.
const LONGEST_NAME_BESIDE: usize = 14;
const TITLE_PIXELS: usize = 12;
const ROW_PIXELS: usize = 10;
const AXIS_PIXELS: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bars {
    /// The title says what the axis measures.
    title: String,
    bars: Vec<Bar>,
    axis_end: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bar {
    pub name: String,
    /// With `None`, there is too little to go by, and no bar is drawn.
    pub value: Option<f64>,
    /// The value as it is written at the bar's right.
    pub text: String,
    pub tone: Tone,
}

impl Bar {
    pub fn new(name: impl ToString, value: Option<f64>, decimals: usize, tone: Tone) -> Self {
        let text = value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"));
        Self { name: name.to_string(), value, text, tone }
    }
}

/// Returns the first round number that is no less than the value.
fn round_up(value: f64) -> f64 {
    let hundredths =
        (0..12).flat_map(|power| [1, 2, 3, 4, 5, 6, 8].map(|it| it * 10_u64.pow(power)));
    hundredths.map(|it| it as f64 / 100.0).find(|&round| round >= value).unwrap_or(value)
}

impl Bars {
    /// The axis ends at a round number that holds the longest bar.
    pub fn new(title: impl ToString, bars: Vec<Bar>) -> Self {
        let longest = bars.iter().filter_map(|bar| bar.value).reduce(f64::max);
        let axis_end = longest.filter(|&value| value > 0.0).map_or(1.0, round_up);
        Self { title: title.to_string(), bars, axis_end }
    }

    pub fn up_to(self, axis_end: f64) -> Self {
        Self { axis_end, ..self }
    }

    fn widest(&self, text: fn(&Bar) -> &String) -> usize {
        self.bars.iter().map(|bar| text(bar).chars().count()).max().unwrap_or(0)
    }

    fn has_names_above(&self) -> bool {
        self.widest(|bar| &bar.name) > LONGEST_NAME_BESIDE
    }

    pub(super) fn height(&self, medium: Medium) -> usize {
        let rows = self.bars.len() * if self.has_names_above() { 2 } else { 1 };
        medium.pick(TITLE_PIXELS + rows * ROW_PIXELS + AXIS_PIXELS, 1 + rows)
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let medium = surface.medium();
        let (advance, pitch) = (medium.pick(TINY.advance, 1), medium.pick(ROW_PIXELS, 1));
        // A terminal has no row to spare for the axis, so its range goes beside the title.
        let range = match medium {
            Medium::Pixels => String::new(),
            Medium::Characters => format!("0-{}", self.axis_end),
        };
        let title = Line::new(&self.title, range).spread(area.width / medium.column_width());
        surface.write(&SMALL, &title, area.corner(), Tone::Plain);

        let name_columns =
            if self.has_names_above() { 0 } else { self.widest(|bar| &bar.name) + 1 };
        let text_columns = self.widest(|bar| &bar.text).max(5) + 1;
        let left = area.left + name_columns * advance;
        let length = area.width.saturating_sub((name_columns + text_columns) * advance);
        let mut top = area.top + medium.pick(TITLE_PIXELS, 1);
        for bar in &self.bars {
            surface.write(&TINY, &bar.name, (area.left, top), bar.tone);
            top += if self.has_names_above() { pitch } else { 0 };
            self.draw_bar(surface, Rect::new((left, top), (length, pitch)), bar);
            let text = format!("{:>text_columns$}", bar.text);
            surface.write(&TINY, &text, (left + length, top), bar.tone);
            top += pitch;
        }
        if let Surface::Pixels(picture) = surface {
            picture.fill((left, top - 1), (length, 1), picture.theme.rim);
            for half in 0..=2 {
                let x = left + half * length.saturating_sub(1) / 2;
                let label = (self.axis_end * half as f64 / 2.0).to_string();
                picture.fill((x, top), (1, 2), picture.theme.rim);
                TINY.centre(picture, &label, (x + 1, top + 2), picture.theme.label);
            }
        }
    }

    fn draw_bar(&self, surface: &mut Surface, track: Rect, bar: &Bar) {
        let Some(value) = bar.value else {
            return surface.write(&TINY, "too few", track.corner(), Tone::Faint);
        };
        let length = ((value / self.axis_end).min(1.0) * track.width as f64).round() as usize;
        match surface {
            Surface::Pixels(picture) => {
                picture.fill(track.corner(), (track.width, track.height - 3), picture.theme.well);
                picture.fill(
                    track.corner(),
                    (length, track.height - 3),
                    bar.tone.colour(&picture.theme),
                );
            }
            Surface::Characters(_) => {
                let text = format!("{:.<1$}", "#".repeat(length), track.width);
                surface.write(&TINY, &text, track.corner(), bar.tone);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_ends_at_the_next_round_number() {
        assert_eq!([0.52, 1.0, 2.1, 61.0, 182.7].map(round_up), [0.6, 1.0, 3.0, 80.0, 200.0]);
    }
}
