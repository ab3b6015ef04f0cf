//! Kinds of game, as players name them.

use super::rules::Rules;
use crate::word::{Word, words};

pub(crate) const DEFAULT_GARBAGE: u32 = 18;
pub(crate) const SPRINT_LINES: u32 = 40;
const MARATHON_LINES: u32 = 150;

/// What a modern game is played for. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// No goal. Classic games count as this too.
    Endless,
    /// 150 lines.
    Marathon,
    /// 40 lines or some other number, at one level.
    Sprint,
    /// Two minutes, at one level.
    Ultra,
    /// No gravity and no goal: a piece locks only when it is dropped.
    Practice,
    /// Some garbage rows, at one level.
    Dig,
    /// Attacks cancel or raise garbage, at one level. A match has two such games.
    Versus,
}

words!(Mode {
    Endless => "endless", Marathon => "marathon", Sprint => "sprint", Ultra => "ultra",
    Practice => "practice", Dig => "dig", Versus => "versus",
});

impl Mode {
    pub(super) fn gains_levels(self) -> bool {
        matches!(self, Self::Endless | Self::Marathon)
    }
}

/// Games of one kind share a line of the menu and a table of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    /// The rows to dig, or the lines to clear; 0 in a mode with no such goal.
    pub(super) length: u32,
}

impl Kind {
    pub const CLASSIC: Self = Self { rules: Rules::Classic, mode: Mode::Endless, length: 0 };

    /// From the parts of a kind that was written down.
    pub fn new(rules: Rules, mode: Mode, length: u32) -> Self {
        Self { rules, mode, length }
    }

    pub const fn modern(mode: Mode) -> Self {
        let length = match mode {
            Mode::Dig => DEFAULT_GARBAGE,
            Mode::Sprint => SPRINT_LINES,
            Mode::Marathon => MARATHON_LINES,
            Mode::Endless | Mode::Ultra | Mode::Practice | Mode::Versus => 0,
        };
        Self { rules: Rules::Modern, mode, length }
    }

    /// The same mode under other rules, which must have it.
    pub const fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub const fn dig(garbage: u32) -> Self {
        Self { length: garbage, ..Self::modern(Mode::Dig) }
    }

    pub const fn sprint(lines: u32) -> Self {
        Self { length: lines, ..Self::modern(Mode::Sprint) }
    }

    /// The rows to dig, in that mode.
    pub fn garbage(self) -> Option<u32> {
        if self.mode == Mode::Dig { Some(self.length) } else { None }
    }

    pub fn line_goal(self) -> Option<u32> {
        if self.mode == Mode::Dig { None } else { self.goal() }
    }

    /// A sprint's lines, unless they are the usual 40.
    pub fn unusual_lines(self) -> Option<u32> {
        self.goal().filter(|&lines| self.mode == Mode::Sprint && lines != SPRINT_LINES)
    }

    /// The lines to clear or rows to dig that finish it.
    pub fn goal(self) -> Option<u32> {
        if self.length > 0 { Some(self.length) } else { None }
    }

    /// The same, but only for a game that is against the clock.
    pub fn timed_goal(self) -> Option<u32> {
        if self.is_against_the_clock() { self.goal() } else { None }
    }

    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn mode(self) -> Mode {
        self.mode
    }

    /// `classic`, or the modern mode.
    pub fn title(self) -> &'static str {
        let properties = self.rules.properties();
        if properties.modes.is_empty() { properties.name } else { self.mode.word() }
    }

    /// Every title, in the menus' order.
    pub fn titles() -> impl Iterator<Item = &'static str> + Clone {
        use Mode::{Dig, Endless, Marathon, Practice, Sprint, Ultra, Versus};
        let modern = [Sprint, Dig, Marathon, Ultra, Endless, Versus, Practice].map(Self::modern);
        modern.into_iter().chain([Self::CLASSIC]).map(Self::title)
    }

    /// What tells it from others of its mode: a dig's rows, or an unusual sprint's lines.
    pub fn size(self) -> Option<u32> {
        self.garbage().or(self.unusual_lines())
    }

    /// The title, with the size.
    pub fn name(self) -> String {
        self.size()
            .map_or_else(|| self.title().to_owned(), |size| format!("{} {size}", self.title()))
    }

    /// Whether the best game is the quickest to finish, and not the one with most points.
    pub fn is_against_the_clock(self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig)
    }
}
