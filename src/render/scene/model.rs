//! What is on screen, as data.

use std::rc::Rc;

use crate::engine::{Action, Game, Winner};
use crate::render::colour::{Colour, DARK_RED, GOLD, GREEN, LABEL, NOTE_BLUE, RED, WHITE};
use crate::render::{Look, chart};
use crate::replay::Players;

/// The most characters in a line of a panel, which is what the frame has room for.
pub(crate) const PANEL_COLUMNS: usize = 30;
pub(crate) const PALETTE: [u8; 8] = *b"XIJLOSTZ";
const LABEL_COLUMNS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene {
    /// With none, the panel has the whole screen.
    pub game: Option<Game>,
    pub look: Look,
    /// One line above the field.
    pub headline: Option<Line>,
    pub panel: Option<Panel>,
    pub warning: Option<String>,
    /// News that is no cause for worry. A warning hides it.
    pub note: Option<String>,
    /// Up to four lines under the field, in the place of the lesser figures.
    pub card: Vec<Line>,
    /// Cells of the field, as (x, y).
    pub outlines: Vec<((i32, i32), Tone)>,
    /// Cells of the field that a panel should not hide.
    pub kept_in_view: Vec<(i32, i32)>,
    /// A few large characters over the field.
    pub banner: Option<String>,
    /// A second game, drawn small: beside the first, or under a panel that is alone.
    pub inset: Option<Game>,
    /// The other side of a match, in a frame of its own to the right.
    pub beside: Option<Box<Scene>>,
    /// The latest actions, newest last.
    pub actions: Vec<Action>,
    pub timeline: Option<Playhead>,
    /// With a tile to paint with, the palette is shown and the field can be pointed at.
    pub brush: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Panel {
    /// With none, the game's name stands there.
    pub title: Option<String>,
    pub lines: Vec<Line>,
    /// Keys and what they do.
    pub keys: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub left: String,
    pub right: String,
    pub tone: Tone,
    /// If there are any, it is a chart and has no text.
    pub bars: Vec<u8>,
    /// Its place in a list, if it can be chosen.
    pub place: Option<usize>,
    /// Whether it has room above and below, which makes it easy to hit with a finger.
    pub is_tall: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Selected,
    Faint,
    Good,
    Bad,
}

/// Where a replay stands. All of its times are in ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playhead {
    pub now: u32,
    pub end: u32,
    /// Where the recording diverges or is cut off.
    pub fault: Option<u32>,
    /// The first and last ticks of a stretch that is marked.
    pub range: Option<(u32, u32)>,
    /// While the marks are being found, the tick that the search has reached.
    pub reviewed: Option<u32>,
    /// Each with a letter for the terminal. The later is drawn over the earlier.
    pub marks: Rc<[(u32, char, Tone)]>,
}

impl Scene {
    /// A game alone, or the two sides of a match with their players' names. `game` is on the left.
    pub fn of(game: &Game, opponent: Option<&Game>, players: &Players, look: Look) -> Self {
        let side = |game: &Game| Self {
            game: Some(game.clone()),
            look,
            headline: game.seat().map(|seat| Line::naming(&players.label(seat), game)),
            ..Self::default()
        };
        Self { beside: opponent.map(|game| Box::new(side(game))), ..side(game) }
    }

    /// Whether it has anything to point at.
    pub fn takes_the_mouse(&self) -> bool {
        self.panel.is_some() || self.timeline.is_some() || self.brush.is_some()
    }

    /// How many frames wide it is.
    pub fn frames(&self) -> usize {
        1 + usize::from(self.beside.is_some())
    }

    /// A terminal puts a lone panel's hints where the other half of a wide page is.
    pub(super) fn without_hints(&self) -> Self {
        Self {
            panel: self.panel.clone().map(|panel| Panel { keys: Vec::new(), ..panel }),
            ..self.clone()
        }
    }

    /// The same in one frame, where the other side of a match is small.
    pub fn narrowed(mut self) -> Self {
        if let Some(other) = self.beside.take() {
            self.inset = other.game;
        }
        self
    }

    pub(super) fn look_of_inset(&self) -> Look {
        Look { ghost: self.look.ghost && self.game.is_none(), flash: false, ..self.look }
    }

    /// The warning or the note, and the colour behind it.
    pub(super) fn message(&self) -> Option<(&str, Colour)> {
        let warning = self.warning.as_deref().map(|text| (text, DARK_RED));
        warning.or(self.note.as_deref().map(|text| (text, NOTE_BLUE)))
    }

    /// The viewer's headline has the tick, which is most wanted just when there is a warning.
    pub(super) fn warning_line(&self) -> usize {
        usize::from(self.timeline.is_some())
    }
}

impl Line {
    pub fn new(left: impl ToString, right: impl ToString) -> Self {
        Self { left: left.to_string(), right: right.to_string(), ..Self::default() }
    }

    /// A player's name, with how the match has come out for that side.
    pub fn naming(name: &str, game: &Game) -> Self {
        match game.winner().map(Winner::seat) {
            None => Self::new(name, ""),
            Some(None) => Self::new(name, "draws").toned(Tone::Selected),
            Some(winner) if winner == game.seat() => Self::new(name, "wins").toned(Tone::Good),
            Some(_) => Self::new(name, "tops out").toned(Tone::Bad),
        }
    }

    pub fn chart(values: &[f64]) -> Self {
        Self { bars: chart::bars(&chart::condensed(values, chart::BARS)), ..Self::default() }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// A paragraph with a dash to its left.
    pub fn bullet(text: &str) -> Vec<Self> {
        let margin = |n: usize| if n == 0 { "-" } else { "" };
        let lines = wrap(text, PANEL_COLUMNS - 2).into_iter().enumerate();
        lines.map(|(n, line)| Self::new(format!("{:2}{line}", margin(n)), "")).collect()
    }

    /// As many lines as a panel needs for it.
    pub fn paragraph(text: &str, tone: Tone) -> Vec<Self> {
        wrap(text, PANEL_COLUMNS).iter().map(|line| Self::new(line, "").toned(tone)).collect()
    }

    /// The fewest that show it whole.
    pub(super) fn columns(&self) -> usize {
        let gap = usize::from(!self.left.is_empty() && !self.right.is_empty());
        self.left.chars().count() + gap + self.right.chars().count()
    }

    /// Both parts in this many columns. If they do not fit, the left keeps at least its first words.
    pub(super) fn spread(&self, columns: usize) -> String {
        let reserved =
            self.left.chars().count().min(LABEL_COLUMNS) + usize::from(!self.left.is_empty());
        let right: String = self.right.chars().take(columns.saturating_sub(reserved)).collect();
        let room = columns - right.chars().count();
        let kept = room.saturating_sub(usize::from(!right.is_empty()));
        format!("{:room$.kept$}{right}", self.left)
    }
}

impl Tone {
    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Plain => WHITE,
            Self::Selected => GOLD,
            Self::Faint => LABEL,
            Self::Good => GREEN,
            Self::Bad => RED,
        }
    }
}

impl Playhead {
    /// Where a tick falls on a bar of this many steps.
    pub(super) fn along(&self, tick: u32, steps: usize) -> usize {
        (u64::from(tick) * (steps as u64 - 1)).checked_div(self.end.into()).unwrap_or(0) as usize
    }
}

/// Breaks at spaces, and inside any word that is longer than a line.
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
