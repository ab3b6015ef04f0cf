//! Lines of text, and the panes that are nothing but text.

use super::geometry::{Medium, Rect};
use super::surface::Surface;
use crate::engine::{Action, Game, Winner};
use crate::render::Theme;
use crate::render::colour::{self, Colour};
use crate::render::font::{HUGE, SMALL, TINY};
use crate::word::Word;

/// The most characters that fit in a line of a page.
pub(crate) const PAGE_COLUMNS: usize = 30;
/// A long value on the right of a line leaves at least this much of the label on its left.
const LABEL_COLUMNS: usize = 12;

/// A line has one text at its left end and another at its right end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub left: String,
    pub right: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Selected,
    Faint,
    Good,
    Bad,
    /// It marks what is not part of the game, such as a comment or a line that was never played.
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Warning(String),
    /// News that is no cause for worry.
    Note(String),
}

impl Line {
    pub fn new(left: impl ToString, right: impl ToString) -> Self {
        Self { left: left.to_string(), right: right.to_string(), tone: Tone::Plain }
    }

    pub fn faint(left: impl ToString, right: impl ToString) -> Self {
        Self::new(left, right).toned(Tone::Faint)
    }

    /// Returns a player's name, with how the match has ended for that side.
    pub fn naming(name: &str, game: &Game) -> Self {
        match game.winner().map(Winner::seat) {
            None => Self::new(name, ""),
            Some(None) => Self::new(name, "draws").toned(Tone::Selected),
            Some(winner) if winner == game.seat() => Self::new(name, "wins").toned(Tone::Good),
            Some(_) => Self::new(name, "tops out").toned(Tone::Bad),
        }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Returns a paragraph with a dash to its left.
    pub fn bullet(text: &str) -> Vec<Self> {
        let margin = |n: usize| if n == 0 { "-" } else { "" };
        let lines = wrap(text, PAGE_COLUMNS - 2).into_iter().enumerate();
        lines.map(|(n, line)| Self::new(format!("{:2}{line}", margin(n)), "")).collect()
    }

    /// Wraps a text to the width of a page.
    pub fn paragraph(text: &str, tone: Tone) -> Vec<Self> {
        wrap(text, PAGE_COLUMNS).iter().map(|line| Self::new(line, "").toned(tone)).collect()
    }

    /// Returns the fewest columns that show the whole line.
    pub(super) fn columns(&self) -> usize {
        let gap = usize::from(!self.left.is_empty() && !self.right.is_empty());
        self.left.chars().count() + gap + self.right.chars().count()
    }

    /// Returns both texts in exactly this many columns, shortened if need be.
    pub(super) fn spread(&self, columns: usize) -> String {
        let label = self.left.chars().count().min(LABEL_COLUMNS);
        let right = shortened(&self.right, columns.saturating_sub(label + usize::from(label > 0)));
        let room = columns - right.chars().count();
        let left = shortened(&self.left, room.saturating_sub(usize::from(!right.is_empty())));
        format!("{left:room$}{right}")
    }

    /// An empty line only separates two groups, so on pixels it takes half the height.
    pub(super) fn height(&self, medium: Medium) -> usize {
        if self.columns() == 0 { medium.pick(6, 1) } else { medium.line_height() }
    }
}

impl Tone {
    pub(in crate::render) fn colour(self, theme: &Theme) -> Colour {
        match self {
            Self::Plain => theme.text,
            Self::Selected => theme.highlight,
            Self::Faint => theme.label,
            Self::Good => theme.good,
            Self::Bad => theme.bad,
            Self::Note => theme.note,
        }
    }

    /// A terminal may be light or dark, so plain text keeps its colour and the rest are mid-tones.
    pub(super) fn terminal_ink(self) -> Option<Colour> {
        (self != Self::Plain).then(|| colour::blend(self.colour(&Theme::NIGHT), colour::BLACK, 50))
    }
}

/// Cuts a text to this many columns. A text that was cut ends in two dots.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.to_owned();
    }
    text.chars().take(columns.saturating_sub(2)).chain("..".chars()).take(columns).collect()
}

/// Breaks a text at spaces, and inside any word that is longer than a line.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for part in word.chars().collect::<Vec<char>>().chunks(columns) {
            match lines.last_mut().filter(|line| line.chars().count() + part.len() < columns) {
                Some(line) => line.extend([' '].iter().chain(part)),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

pub(super) fn draw_lines(
    surface: &mut Surface,
    area: Rect,
    lines: &[Line],
    height_of: impl Fn(&Line) -> usize,
) {
    let (columns, mut top) = (area.width / surface.medium().column_width(), area.top);
    for line in lines {
        surface.write(&SMALL, &line.spread(columns), (area.left, top), line.tone);
        top += height_of(line);
    }
}

/// A headline takes a smaller font before it is shortened.
pub(super) fn draw_headline(surface: &mut Surface, area: Rect, line: &Line) {
    let font = if line.columns() * SMALL.advance <= area.width { &SMALL } else { &TINY };
    let columns = area.width / surface.medium().pick(font.advance, 1);
    surface.write(font, &line.spread(columns), area.corner(), line.tone);
}

/// Lists the latest actions upwards from the bottom of the area, the newest first.
pub(super) fn draw_actions(surface: &mut Surface, area: Rect, actions: &[Action]) {
    let pitch = surface.medium().pick(TINY.height + 2, 1);
    for (age, action) in actions.iter().rev().take(area.height / pitch).enumerate() {
        let tone = if age == 0 { Tone::Selected } else { Tone::Faint };
        let name = match action {
            Action::Cw => "turn>",
            Action::Ccw => "<turn",
            Action::Flip => "180°",
            _ => action.word(),
        };
        surface.write(&TINY, name, (area.left, area.bottom() - (age + 1) * pitch), tone);
    }
}

/// Draws a few large characters in the middle of the area.
pub(super) fn draw_banner(surface: &mut Surface, area: Rect, text: &str) {
    let (x, y) = (area.left + area.width / 2, area.top + area.height / 2);
    match surface {
        Surface::Pixels(picture) => {
            let size = (HUGE.width(text) + 22, HUGE.height + 8);
            let corner = (x - size.0 / 2, y - size.1);
            picture.fill(corner, size, picture.theme.background);
            picture.outline(corner, size, 1, picture.theme.highlight);
            HUGE.centre(picture, text, (x + 1, corner.1 + 3), picture.theme.highlight);
        }
        Surface::Characters(grid) => {
            grid.put_inverted(&format!("{text:^6}"), (x - 3, y - 3), Tone::Selected)
        }
    }
}

impl Notice {
    /// A message takes as many lines of its area as it needs, from the top.
    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let theme = surface.theme();
        let (text, paper) = match self {
            Self::Warning(text) => (text, theme.warning_box),
            Self::Note(text) => (text, theme.note_box),
        };
        let medium = surface.medium();
        let (columns, pitch) = (medium.pick(area.width / 6, area.width - 2), medium.pick(10, 1));
        for (line, top) in wrap(text, columns).iter().zip((area.top..area.bottom()).step_by(pitch))
        {
            match surface {
                Surface::Pixels(picture) => {
                    picture.fill((area.left, top), (area.width, pitch), paper);
                    SMALL.centre(
                        picture,
                        line,
                        (area.left + area.width / 2, top),
                        picture.theme.text,
                    );
                }
                Surface::Characters(grid) => {
                    let line = format!(" {line:columns$} ");
                    grid.put(&line, (area.left, top), Some(theme.text), Some(paper));
                }
            }
        }
    }
}
