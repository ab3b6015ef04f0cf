//! What a file says must be true of the game at some moment.

use super::comparison::Comparison;
use super::digest::digest;
use super::event::Moment;
use super::pattern::{cell_matches, lines, row_from_bottom};
use crate::engine::{Cells, Clear, Game, HEIGHT, Mode, Piece, Row, Seat, Setup, Status, Winner};
use crate::word::{Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Score,
    Lines,
    Pieces,
    Level,
    /// This is the combo of the latest lock.
    Combo,
    Attack,
    Dug,
    Pending,
    Sent,
    Risen,
    Tick,
    /// These are the points of the latest lock.
    Points,
    Chain,
}

words!(Figure {
    Score => "score", Lines => "lines", Pieces => "pieces", Level => "level",
    Combo => "combo", Attack => "attack", Dug => "dug",
    Pending => "pending", Sent => "sent", Risen => "risen", Tick => "tick", Points => "points",
    Chain => "chain",
});

/// Something that the latest lock was or was not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    BackToBack,
    AllClear,
}

words!(Flag { BackToBack => "back-to-back", AllClear => "all-clear" });

impl Flag {
    fn of(self, game: &Game) -> bool {
        game.last_lock().is_some_and(|lock| match self {
            Self::BackToBack => lock.is_back_to_back(),
            Self::AllClear => lock.is_all_clear(),
        })
    }
}

impl Figure {
    fn of(self, game: &Game) -> u64 {
        match self {
            Self::Score => game.score(),
            Self::Lines => game.lines().into(),
            Self::Pieces => game.pieces().into(),
            Self::Level => game.level().into(),
            Self::Combo => game.last_lock().map_or(0, |lock| lock.combo().into()),
            Self::Attack => game.attack().into(),
            Self::Dug => game.dug().into(),
            Self::Pending => game.pending(),
            Self::Sent => game.sent().into(),
            Self::Risen => game.risen().into(),
            Self::Chain => game.chain().into(),
            Self::Tick => game.tick().into(),
            Self::Points => game.last_lock().map_or(0, |lock| lock.points()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// A recording's check at a lock; `check` in a script.
    Digest(u16),
    Figure(Figure, u64),
    Compared(Figure, Comparison, u64),
    Status(Status),
    Piece(Option<Piece>),
    Hold(Option<Piece>),
    /// Top first and bottom-aligned, with wildcards.
    Board(Box<[Row]>),
    Clear(Clear),
    Flag(Flag, bool),
    /// The first one to five previews.
    Next(Box<[Piece]>),
    /// The falling piece's cells, sorted. There are none once the game has ended. They are boxed to
    /// keep a check small, since a game has one at every lock.
    Cells(Option<Box<Cells>>),
    Winner(Option<Winner>),
}

/// A claim, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Check {
    pub at: Moment,
    /// Whose game it is about.
    pub seat: Seat,
    pub claim: Claim,
    /// Its line in a script.
    pub line: Option<u32>,
    /// Whether it is an `assert`, which was written by hand.
    pub is_asserted: bool,
}

impl Check {
    pub fn new(at: Moment, seat: Seat, claim: Claim) -> Self {
        Self { at, seat, claim, line: None, is_asserted: false }
    }

    /// Whether it only notes a value that the engine once gave, so that a new one may replace it.
    pub fn is_a_plain_value(&self) -> bool {
        !self.is_asserted && !matches!(self.claim, Claim::Compared(..))
    }
}

impl Claim {
    pub fn digest(game: &Game) -> Self {
        Self::Digest(digest(game))
    }

    pub fn figure(figure: Figure, game: &Game) -> Self {
        Self::Figure(figure, figure.of(game))
    }

    pub fn board(game: &Game) -> Self {
        Self::Board(game.stack().into())
    }

    /// What a recording's end record holds.
    pub fn result(game: &Game) -> [Self; 4] {
        let [score, lines, pieces] =
            [Figure::Score, Figure::Lines, Figure::Pieces].map(|figure| Self::figure(figure, game));
        [score, lines, pieces, Self::Status(game.status())]
    }

    /// The figure that it is about, if it is about one.
    pub fn its_figure(&self) -> Option<Figure> {
        match self {
            Self::Figure(figure, _) | Self::Compared(figure, ..) => Some(*figure),
            _ => None,
        }
    }

    /// The same in the form that the solver knows best. In a goal, a bare number means at least.
    pub fn into_goal(self) -> Self {
        match self {
            Self::Compared(figure, Comparison::AtLeast, value) => Self::Figure(figure, value),
            Self::Compared(figure, Comparison::More, value) => {
                Self::Figure(figure, value.saturating_add(1))
            }
            other => other,
        }
    }

    /// Why a game with this setup has no such subject, if it has none.
    pub fn why_not_for(&self, setup: &Setup) -> Option<String> {
        match (self, self.its_figure()) {
            (_, Some(figure @ (Figure::Pending | Figure::Sent | Figure::Risen)))
                if setup.mode() != Mode::Versus =>
            {
                Some(format!("only a versus game has `{figure}`; add `mode versus`"))
            }
            (_, Some(Figure::Chain)) if !setup.rules().properties().has_chain => {
                Some("only a league game has `chain`; add `rules league`".to_owned())
            }
            (Self::Winner(_), _) if !setup.is_a_match() => {
                Some("only a match has a `winner`; add `mode versus` and `players 2`".to_owned())
            }
            _ => None,
        }
    }

    pub fn is_digest(&self) -> bool {
        matches!(self, Self::Digest(_))
    }

    /// The script word for what it is about.
    pub fn subject(&self) -> &'static str {
        match self {
            Self::Digest(_) => "check",
            Self::Figure(figure, _) | Self::Compared(figure, ..) => figure.word(),
            Self::Status(_) => "status",
            Self::Piece(_) => "piece",
            Self::Hold(_) => "hold",
            Self::Board(_) => "board",
            Self::Clear(_) => "clear",
            Self::Flag(flag, _) => flag.word(),
            Self::Next(_) => "next",
            Self::Cells(_) => "cells",
            Self::Winner(_) => "winner",
        }
    }

    /// What follows the subject in a script; for a board, its rows, a line each.
    pub fn value(&self) -> String {
        match self {
            Self::Digest(digest) => format!("{digest:04x}"),
            Self::Figure(_, value) => value.to_string(),
            Self::Compared(_, sign, value) => format!("{sign} {value}"),
            Self::Status(status) => status.to_string(),
            Self::Piece(piece) | Self::Hold(piece) => piece.map_or("none", Word::word).to_owned(),
            Self::Board(rows) => lines(rows),
            Self::Clear(clear) => clear.to_string(),
            Self::Winner(winner) => winner.map_or("none", Word::word).to_owned(),
            Self::Cells(None) => "none".to_owned(),
            Self::Cells(Some(cells)) => cells.map(|(x, y)| format!("{x},{y}")).join(" "),
            Self::Flag(_, true) => "yes".to_owned(),
            Self::Flag(_, false) => "no".to_owned(),
            Self::Next(pieces) => pieces.iter().map(|piece| piece.word()).collect(),
        }
    }

    /// The true claim on the same subject.
    pub fn observe(&self, game: &Game) -> Self {
        match self {
            Self::Digest(_) => Self::digest(game),
            Self::Figure(figure, _) | Self::Compared(figure, ..) => Self::figure(*figure, game),
            Self::Status(_) => Self::Status(game.status()),
            Self::Piece(_) => Self::Piece(game.piece()),
            Self::Cells(_) => Self::Cells(game.piece_cells().map(Box::new)),
            Self::Hold(_) => Self::Hold(game.hold()),
            Self::Winner(_) => Self::Winner(game.winner()),
            Self::Board(_) => Self::board(game),
            Self::Clear(_) => {
                Self::Clear(game.last_lock().map_or(Clear::None, |lock| lock.clear()))
            }
            Self::Flag(flag, _) => Self::Flag(*flag, flag.of(game)),
            Self::Next(pieces) => Self::Next(game.next()[..pieces.len()].into()),
        }
    }

    pub fn holds(&self, game: &Game) -> bool {
        match self {
            Self::Board(rows) => (0..HEIGHT).all(|n| {
                let (wanted, found) = (row_from_bottom(rows, n), row_from_bottom(game.tiles(), n));
                wanted.into_iter().zip(found).all(|(wanted, found)| cell_matches(wanted, found))
            }),
            Self::Compared(figure, sign, value) => sign.holds(figure.of(game), *value),
            _ => *self == self.observe(game),
        }
    }

    /// Like [`holds`](Self::holds), but a number means at least.
    pub fn is_reached(&self, game: &Game) -> bool {
        match self {
            Self::Figure(figure, value) => figure.of(game) >= *value,
            _ => self.holds(game),
        }
    }
}
