//! What the analysis board opens on.

use crate::replay::{Moment, Replay};

pub(crate) struct AnalysisPlan {
    /// There is at least one round, and each is seen from the side to open on.
    pub(super) rounds: Vec<Replay>,
    pub(super) round: usize,
    /// The move to open on, from 0. With none, the board opens on the game's story.
    pub(super) index: Option<usize>,
    /// When a game that came from a file was played, and its round. Only such a game can be kept.
    pub(super) opened: Option<(Option<u64>, usize)>,
}

impl AnalysisPlan {
    /// Opens on the side that the replay is seen from, and on a shared game's own moment if it has one.
    pub fn of(replay: Replay) -> Self {
        let bookmarked = replay.bookmarked_moment();
        let plan = Self::of_rounds(vec![replay], 0);
        match bookmarked {
            Some(moment) => plan.at_moment(moment),
            None => plan,
        }
    }

    /// Opens on one of a match's rounds, from 0, and lets the player change to the others.
    pub fn of_rounds(rounds: Vec<Replay>, round: usize) -> Self {
        assert!(round < rounds.len(), "the round to open on is among the rounds");
        Self { rounds, round, index: None, opened: None }
    }

    /// Lets the game be kept, if it came from a file.
    pub fn opened_at(self, opened: Option<(Option<u64>, usize)>) -> Self {
        Self { opened, ..self }
    }

    /// Opens on the move of this piece, from 1.
    pub fn at_piece(self, piece: u32) -> Self {
        Self { index: Some(piece.saturating_sub(1) as usize), ..self }
    }

    /// Opens on the move of the piece that is falling at this moment.
    pub fn at_moment(self, moment: Moment) -> Self {
        let locked = self.rounds[self.round].game_at(moment).pieces();
        self.at_piece(locked.saturating_add(1))
    }

    /// Whether a game was shared to be looked at on the board, and not to be watched.
    pub fn suits(replay: &Replay) -> bool {
        let header = replay.header();
        let is_a_bare_position = replay.has_srs()
            && header.goal.is_none()
            && !header.setup.is_plain()
            && replay.end().tick == 0
            && replay.locks().next().is_none();
        header.bookmark.is_some() || header.other_board.is_some() || is_a_bare_position
    }
}
