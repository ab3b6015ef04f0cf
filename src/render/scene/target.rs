//! What the mouse can point at. Whatever draws a thing also says where it put it.

use super::model::{Line, Tone};
use crate::engine::{VISIBLE, WIDTH};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// A line of a list, by its place there.
    Line {
        place: usize,
        is_chosen: bool,
    },
    /// The name of a key in a hint, or an arrow beside an option, which may be on a line of a list.
    Key {
        label: String,
        place: Option<usize>,
    },
    /// How far along the timeline it is, from 0 to 1.
    Timeline(f32),
    /// This and the rest are for the board editor.
    Cell((i32, i32)),
    Colour(u8),
    Hold,
    Queue,
}

/// The targets of a picture or a page. Where two overlap, the later one counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hotspots(Vec<(Area, Target)>);

/// A corner and a size.
type Area = ((usize, usize), (usize, usize));

/// Where a line of text was drawn.
#[derive(Clone, Copy)]
pub(super) struct TextBox {
    pub corner: (usize, usize),
    /// The width and the height of one character.
    pub character: (usize, usize),
    pub columns: usize,
}

impl TextBox {
    fn area(self, first: usize, columns: usize) -> Area {
        let ((left, top), (width, height)) = (self.corner, self.character);
        ((left + first * width, top), (columns * width, height))
    }
}

impl Hotspots {
    pub(super) fn at(&self, (x, y): (usize, usize)) -> Option<Target> {
        let covers = |((left, top), (width, height)): Area| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        self.0.iter().rfind(|(area, _)| covers(*area)).map(|(_, target)| target.clone())
    }

    pub(super) fn add(&mut self, area: Area, target: Target) {
        self.0.push((area, target));
    }

    /// The visible cells of a field, from the corner of the top left one.
    pub(super) fn add_cells(
        &mut self,
        (left, top): (usize, usize),
        size @ (width, height): (usize, usize),
    ) {
        for (x, y) in (0..VISIBLE).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            self.add(
                ((left + x * width, top + y * height), size),
                Target::Cell((x as i32, y as i32)),
            );
        }
    }

    fn add_key(&mut self, area: Area, label: &str, place: Option<usize>) {
        self.add(area, Target::Key { label: label.to_owned(), place });
    }

    /// A line of a panel. Each arrow of an option such as `< 40 lines >` is three characters wide.
    pub(super) fn add_line(&mut self, line: &Line, text: TextBox) {
        if let Some(place) = line.place {
            self.add(
                text.area(0, text.columns),
                Target::Line { place, is_chosen: line.tone == Tone::Selected },
            );
        }
        let characters: Vec<char> = line.spread(text.columns).chars().collect();
        for (arrow, label) in [(['<', ' '], "Left"), ([' ', '>'], "Right")] {
            if let Some(column) = characters.windows(2).position(|pair| pair == arrow) {
                let first = if label == "Left" { column.saturating_sub(1) } else { column };
                self.add_key(text.area(first, 3), label, line.place);
            }
        }
    }

    /// A label with the names of its keys at the right. The label stands for the first of them.
    pub(super) fn add_hint(&mut self, hint: &Line, text: TextBox) {
        let mut column = text.columns.saturating_sub(hint.right.chars().count());
        for (n, label) in hint.right.split(", ").enumerate() {
            let first = if n == 0 { 0 } else { column.min(text.columns) };
            self.add_key(text.area(first, text.columns - first), label, None);
            column += label.chars().count() + 2;
        }
    }

    /// A faint line of a card, such as `N: next  Esc: back`.
    pub(super) fn add_key_phrases(&mut self, line: &Line, text: TextBox) {
        let mut column = 0;
        for word in line.spread(text.columns).split(' ') {
            if let Some(label) = word.strip_suffix(':')
                && line.tone == Tone::Faint
            {
                self.add_key(text.area(column, text.columns - column), label, None);
            }
            column += word.chars().count() + 1;
        }
    }
}
