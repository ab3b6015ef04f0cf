//! What a file says of a game besides its moves.

use std::fmt;

use super::bookmark::{Bookmark, OtherBoard};
use super::claim::Claim;
use crate::engine::{Seat, Setup};
use crate::text::printable;
use crate::word::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub setup: Setup,
    pub origin: Origin,
    /// Whether an input that is not marked as a repeat was surely a press.
    pub knows_repeats: bool,
    pub goal: Option<Goal>,
    /// Only a recording of a game that was played has one.
    pub identity: Option<Identity>,
    pub players: Players,
    /// Whether its checks are expected to fail, until some bug is mended.
    pub is_a_known_failure: bool,
    pub bookmark: Option<Bookmark>,
    pub other_board: Option<OtherBoard>,
}

/// Who played, as far as a file says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Players {
    /// A name is empty if it is not known. None has a character that could command a terminal.
    names: [String; 2],
    /// The side of whoever saved the file, or the side that they bookmarked. The menus open it.
    pub own_seat: Seat,
}

impl Players {
    /// This many fit above a board.
    pub const MAX_NAME_CHARACTERS: usize = 16;

    pub fn named(names: [&str; 2], own_seat: Seat) -> Self {
        Self { names: names.map(Self::safe_name), own_seat }
    }

    /// A name from a file or a peer, made short and printable.
    pub fn safe_name(name: &str) -> String {
        let cut = |name: &str| name.chars().take(Self::MAX_NAME_CHARACTERS).collect::<String>();
        cut(&printable(&cut(name.trim()))).trim_end().to_owned()
    }

    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    /// Letter case makes no difference.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        let has_it = |seat: &Seat| self.names[*seat].eq_ignore_ascii_case(name);
        Seat::BOTH.into_iter().find(has_it).filter(|_| !name.is_empty())
    }

    /// The name, or else such as `Player 2`.
    pub fn label(&self, seat: Seat) -> String {
        match self.names[seat].as_str() {
            "" => format!("Player {seat}"),
            name => name.to_owned(),
        }
    }
}

/// What makes a game a puzzle. The engine knows nothing of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    /// It must be true at some lock, and a number means at least.
    pub claim: Claim,
    /// The last lock that counts.
    pub within: Option<u32>,
}

/// Names a game or a home for good. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub u64);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub id: Id,
    /// The home that played it.
    pub home: Id,
    /// In seconds since 1970, by a clock that may have been wrong.
    pub began: u64,
    /// The game that it goes on from the end of.
    pub continues: Option<Id>,
    /// `began`, or more where that would not put it after the home's earlier games.
    pub order: u64,
}

/// How a game came to be played, which decides whether it ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Fresh,
    Seeded,
    Scripted,
    Raced,
    /// A fresh game that was left and picked up again.
    Continued,
    TakenOver,
    Imported,
}

words!(Origin {
    Fresh => "fresh", Seeded => "seeded", Scripted => "scripted",
    Raced => "raced", Continued => "continued", TakenOver => "taken-over",
    Imported => "imported",
});

impl Origin {
    /// Whether its seed was new to the player.
    pub fn is_first_try(self) -> bool {
        matches!(self, Self::Fresh | Self::Continued)
    }
}

impl Header {
    pub fn new(setup: Setup, origin: Origin) -> Self {
        Self {
            setup,
            origin,
            knows_repeats: true,
            goal: None,
            identity: None,
            players: Players::default(),
            is_a_known_failure: false,
            bookmark: None,
            other_board: None,
        }
    }

    /// Whether the player could not have chosen the pieces or the board, or tried any of it before.
    pub fn is_fresh(&self) -> bool {
        self.origin.is_first_try() && self.setup.is_plain()
    }
}
