//! What a report needs of one game. It is small, so that thousands can be cached and added up quickly.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::engine::{Seat, Status, TICKS_PER_SECOND};
use crate::replay::{Cause, Replay, deal_key};
use crate::search::Stack;
use crate::study::{DeathCause, Reason, Review, Scorecard, Totals};

/// Each band of a figure starts at one of these values, and has a name.
pub(crate) const HEIGHT_BANDS: [(u32, &str); 4] =
    [(0, "0-5"), (6, "6-10"), (11, "11-15"), (16, "16+")];
pub(crate) const PENDING_BANDS: [(u32, &str); 3] = [(0, "none"), (1, "1-3"), (4, "4+")];
/// These are pieces a second, taken from the time that one piece took.
pub(crate) const PACE_BANDS: [(u32, &str); 4] = [(0, "under 1"), (1, "1-2"), (2, "2-3"), (3, "3+")];
/// Both players' copies of a round have these first key presses, though one copy may end early.
const SHARED_PRESSES: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameDigest {
    /// Every copy of a game has the same key.
    pub key: u64,
    /// The kind of game, such as `sprint` or `dig 18`.
    pub kind: String,
    pub is_against_the_clock: bool,
    /// A match has a side for each seat.
    pub sides: Vec<SideDigest>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SideDigest {
    /// The name is empty if the game has none.
    pub name: String,
    /// This is `None` unless one side has won a match.
    pub has_won: Option<bool>,
    pub is_finished: bool,
    pub score: u64,
    pub totals: Totals,
    pub by_height: [Scorecard; HEIGHT_BANDS.len()],
    pub by_pending: [Scorecard; PENDING_BANDS.len()],
    pub by_pace: [Scorecard; PACE_BANDS.len()],
    pub faults: Vec<FaultCount>,
    pub opener: Option<String>,
    pub death: Option<DeathCause>,
    /// The highest win chance that the side had while both were playing.
    pub best_chance: u8,
}

/// The moves of one game that have one chief reason against them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FaultCount {
    pub reason: Reason,
    pub count: u32,
    /// The sum of the moves' losses.
    pub loss: f32,
    /// The loss and the number of the worst of them.
    pub worst: (f32, u32),
}

fn band(bands: &[(u32, &str)], value: u64) -> usize {
    bands.partition_point(|&(first, _)| u64::from(first) <= value) - 1
}

impl GameDigest {
    /// Returns the same key for every copy of a game, whichever player the copy puts first.
    pub fn key_of(replay: &Replay) -> u64 {
        let presses =
            if replay.is_imported() && replay.is_a_match() { SHARED_PRESSES } else { usize::MAX };
        let of_a_side = |&seat: &Seat| {
            let mut hasher = DefaultHasher::new();
            (deal_key(replay.setup()), replay.setup().seed(), replay.setup().rows())
                .hash(&mut hasher);
            let own = replay.events().iter().filter(|event| event.seat == seat);
            let pressed = own.filter_map(|event| match event.cause {
                Cause::Key(stroke) if !stroke.is_repeat => Some((event.tick, stroke.action as u8)),
                _ => None,
            });
            pressed.take(presses).for_each(|press| press.hash(&mut hasher));
            hasher.finish()
        };
        replay.setup().seats().iter().map(of_a_side).fold(0, u64::wrapping_add)
    }

    /// `review` is called with each side of the game in turn.
    pub fn of(replay: &Replay, mut review: impl FnMut(&Replay) -> Review) -> Self {
        let side = |&seat: &Seat| {
            let side = replay.clone().seen_from(seat);
            SideDigest::of(&side, &review(&side))
        };
        Self::with_sides(replay, replay.setup().seats().iter().map(side).collect())
    }

    pub fn with_sides(replay: &Replay, sides: Vec<SideDigest>) -> Self {
        let kind = replay.setup().kind();
        Self {
            key: Self::key_of(replay),
            kind: kind.name(),
            is_against_the_clock: kind.is_against_the_clock(),
            sides,
        }
    }

    pub fn is_a_match(&self) -> bool {
        self.sides.len() > 1
    }
}

impl SideDigest {
    pub fn of(replay: &Replay, review: &Review) -> Self {
        let (game, seat) = (&review.figures.game, replay.seat());
        let has_won = review.turning_point.map(|point| point.loser != seat);
        let undecided =
            review.win_chances.iter().map(|it| it.chance).filter(|&chance| chance < 100);
        let mut digest = Self {
            name: replay.header().players.names()[seat].clone(),
            has_won,
            is_finished: game.status() == Status::Finished,
            score: game.score(),
            totals: review.figures.totals(),
            opener: review.opener.clone(),
            death: review.death.filter(|_| has_won == Some(false)).map(|death| death.cause),
            best_chance: undecided.max().unwrap_or(50),
            ..Self::default()
        };
        for (turn, graded) in replay.turns().zip(&review.moves) {
            let card = Scorecard::of(&graded.assessment);
            let pace = TICKS_PER_SECOND.checked_div(turn.ticks()).unwrap_or(u32::MAX);
            digest.by_height[band(&HEIGHT_BANDS, Stack::of(&turn.before).height().into())] += card;
            digest.by_pending[band(&PENDING_BANDS, turn.before.pending())] += card;
            digest.by_pace[band(&PACE_BANDS, pace.into())] += card;
        }
        for habit in review.reasons() {
            let losses = habit
                .pieces
                .iter()
                .map(|&piece| (review.moves[piece as usize - 1].assessment.loss, piece));
            let worst = losses.fold((0.0, 0), |worst, it| if it.0 > worst.0 { it } else { worst });
            let count = habit.pieces.len() as u32;
            digest.faults.push(FaultCount { reason: habit.reason, count, loss: habit.loss, worst });
        }
        digest
    }

    pub fn scorecard(&self) -> Scorecard {
        self.by_height.iter().copied().sum()
    }
}
