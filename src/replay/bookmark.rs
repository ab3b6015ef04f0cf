//! Sharing one moment of a game: a bookmark in the whole game, or the position alone.

use super::builder::Builder;
use super::event::{Cause, Moment};
use super::header::{Header, Origin, Players};
use super::model::Replay;
use crate::engine::{Fact, Game, MAX_INCOMING, Row, Seat, Setup, Verb};
use crate::error::Error;
use crate::text::printable;

/// A position keeps this many pending attacks apart, and joins any others into one.
const MAX_SEPARATE_ATTACKS: usize = 24;

/// What the sender of a game wants its reader to look at. The side is the header's `own_seat`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bookmark {
    /// The game opens just after this many pieces of that side have locked.
    pub piece: Option<u32>,
    pub comment: Comment,
}

/// One short line of text, which is safe to print. It is empty where the sender said nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Comment(String);

impl Comment {
    pub const MAX_CHARACTERS: usize = 200;

    /// Turns line ends into spaces, and spells out the characters that could command a terminal.
    pub fn new(text: &str) -> Result<Self, Error> {
        let words: Vec<&str> = text.split_whitespace().take(Self::MAX_CHARACTERS).collect();
        let line = printable(&words.join(" "));
        if line.chars().count() > Self::MAX_CHARACTERS {
            let most = Self::MAX_CHARACTERS;
            return Err(Error::invalid(format!("a comment has at most {most} characters")));
        }
        Ok(Self(line))
    }

    pub fn text(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }
}

/// The opponent's side of a position that was taken from a match. It is only to be looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OtherBoard {
    /// The stack, from its highest filled row down.
    pub rows: Vec<Row>,
    pub pending: u32,
}

impl Replay {
    /// Returns the sender's comment, if there is one.
    pub(crate) fn comment(&self) -> Option<&str> {
        self.header.bookmark.as_ref()?.comment.text()
    }

    /// Returns the moment that the sender chose, whichever side is in view.
    pub(crate) fn bookmarked_moment(&self) -> Option<Moment> {
        let piece = self.header.bookmark.as_ref()?.piece?;
        let senders_side = self.without_checks().seen_from_its_own_seat();
        Some(senders_side.after_piece(piece).unwrap_or(self.end()))
    }

    /// Turns a match to the side that the sender chose, if it has a bookmark.
    pub(crate) fn seen_as_bookmarked(self) -> Self {
        if self.header.bookmark.is_some() { self.seen_from_its_own_seat() } else { self }
    }

    /// Returns the moment just after so many pieces have locked, or `None` if the game has fewer.
    pub(crate) fn after_piece(&self, piece: u32) -> Option<Moment> {
        match piece.checked_sub(1) {
            Some(index) => self.lock_moments().nth(index as usize),
            None => Some(Moment::default()),
        }
    }

    /// Returns the same game, which opens on the side that is in view now.
    pub(crate) fn with_bookmark(mut self, bookmark: Bookmark) -> Self {
        self.header.players.own_seat = self.seat;
        self.header.bookmark = Some(bookmark);
        self
    }

    /// Returns a game of one player that starts with what this side saw at `moment`. It has nothing
    /// of the names, the seed, the pieces beyond the previews, or the holes of the pending lines.
    pub(crate) fn position_at(&self, moment: Moment) -> Result<Self, Error> {
        let mut player = self.player();
        player.go_to(moment);
        let game = player.game();
        let is_handed_over = self.events[..moment.events as usize]
            .iter()
            .any(|event| event.cause == Cause::Fact(Verb::Handover.into()));
        let imported_from = self.setup().source().filter(|_| !is_handed_over);
        let setup = Setup::of_what_is_seen(game, imported_from)?;
        let other_board = player.opponent().map(|opponent| OtherBoard {
            rows: opponent.stack().to_vec(),
            pending: opponent.pending().try_into().unwrap_or(u32::MAX),
        });
        let mut causes: Vec<Cause> = pending_attacks(game).map(Cause::Incoming).collect();
        // An import's pieces do not start where its rules would spawn them.
        if let Some((piece, ..)) = game.falling().filter(|_| imported_from.is_some()) {
            causes.push(Cause::Fact(Fact::moves_to(&piece)));
        }
        let mut position =
            Builder::new(Header { other_board, ..Header::new(setup, Origin::Scripted) });
        for cause in causes {
            position.add(cause).expect("the setup has the game's own mode and source");
        }
        Ok(position.finish())
    }

    /// Returns the same game without the players' names.
    pub(crate) fn without_names(mut self) -> Self {
        self.header.players = Players::named(["", ""], self.header.players.own_seat);
        self
    }

    /// Returns the bookmark for one side by itself. The piece is dropped if it is the other side's.
    pub(crate) fn bookmark_for(&self, seat: Seat) -> Option<Bookmark> {
        let bookmark = self.header.bookmark.clone()?;
        let piece = bookmark.piece.filter(|_| seat == self.header.players.own_seat);
        Some(Bookmark { piece, ..bookmark })
    }
}

/// Returns the lines of each pending attack, the oldest first.
fn pending_attacks(game: &Game) -> impl Iterator<Item = u16> {
    let lines = || game.pending_attacks().map(|attack| attack.lines);
    let others = lines().skip(MAX_SEPARATE_ATTACKS).fold(0, u32::saturating_add);
    let attacks = lines().take(MAX_SEPARATE_ATTACKS).chain([others]);
    attacks.filter(|&lines| lines > 0).map(|lines| lines.min(MAX_INCOMING) as u16)
}
