//! How a match was lost. docs/reference/grades.md defines each cause.

use serde::{Deserialize, Serialize};

use crate::engine::TICKS_PER_SECOND;
use crate::replay::Replay;
use crate::search::Stack;
use crate::text::counted;
use crate::word::words;

const LAST_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A spike is at least this many lines within these ticks.
const SPIKE_LINES: u64 = 10;
const SPIKE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A surge of at least this many lines is the cause, if it came in the last seconds.
const SURGE_LINES: u32 = 6;
/// With fewer rows of garbage than this on the board, the stack was the player's own.
const OWN_STACK_GARBAGE: usize = 7;
/// Garbage is messy if its hole moves this often, and at least every third row.
const MESSY_HOLES: usize = 4;
/// A player whose stack was lower than this left the game.
const LOWEST_TOP_OUT: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum DeathCause {
    Surge,
    Spike,
    OwnStacking,
    MessyGarbage,
    Pressure,
    GaveUp,
}

words!(DeathCause {
    Surge => "surge", Spike => "spike", OwnStacking => "own-stacking", MessyGarbage => "messy-garbage",
    Pressure => "pressure", GaveUp => "gave-up",
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Death {
    pub cause: DeathCause,
    /// The lines that arrived in the last ten seconds.
    pub lines: u64,
}

impl DeathCause {
    /// Returns a few words that follow "lost to".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Surge => "a surge",
            Self::Spike => "one big attack",
            Self::OwnStacking => "a high stack of own pieces",
            Self::MessyGarbage => "messy garbage",
            Self::Pressure => "steady pressure",
            Self::GaveUp => "giving up",
        }
    }
}

impl Death {
    /// Returns the loser's death, whichever side is in view. It is `None` unless one side has won a match.
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let winner = replay.last().winner()?.seat()?;
        let lost = replay.clone().seen_from(winner.other());
        let end = lost.last();
        let (mut player, first_tick) = (lost.player(), end.tick().checked_sub(LAST_TICKS));
        // Each entry is the lines that had arrived by a tick, from the one before the last ten seconds.
        let mut totals = Vec::from_iter(first_tick.is_none().then_some(0));
        for tick in first_tick.unwrap_or(0)..=end.tick() {
            player.seek(tick);
            totals.push(player.game().lines_arrived());
        }
        let since = |n: usize| totals[n] - totals[n.saturating_sub(SPIKE_TICKS as usize)];
        let biggest_burst = (0..totals.len()).map(since).max().unwrap_or(0);

        let won = replay.clone().seen_from(winner);
        let has_surged = won.turns().any(|turn| {
            let breaks_the_chain = turn.lock.rows() > 0 && !turn.lock.is_back_to_back();
            let is_late = (first_tick.unwrap_or(0)..=end.tick()).contains(&turn.lock.tick());
            is_late && breaks_the_chain && turn.before.surge().min(turn.lock.sent()) >= SURGE_LINES
        });
        let garbage = &end.stack()[end.stack().len() - end.garbage_rows()..];
        let holes = garbage.chunk_by(|a, b| a == b).count();
        let cause = match () {
            () if Stack::of(&end).height() < LOWEST_TOP_OUT => DeathCause::GaveUp,
            () if garbage.len() < OWN_STACK_GARBAGE => DeathCause::OwnStacking,
            () if has_surged => DeathCause::Surge,
            () if biggest_burst >= SPIKE_LINES => DeathCause::Spike,
            () if holes >= MESSY_HOLES && 3 * holes >= garbage.len() => DeathCause::MessyGarbage,
            () => DeathCause::Pressure,
        };
        Some(Self { cause, lines: totals[totals.len() - 1] - totals[0] })
    }

    /// Returns a sentence such as `ann lost to a surge: 14 lines arrived in the last ten seconds.`
    pub fn in_words(&self, loser: &str) -> String {
        let lines = counted(self.lines, "line");
        match self.cause {
            DeathCause::GaveUp => format!("{loser} gave up."),
            DeathCause::OwnStacking => {
                format!("{loser} stacked to the top with little garbage on the board.")
            }
            cause => format!(
                "{loser} lost to {}: {lines} arrived in the last ten seconds.",
                cause.phrase()
            ),
        }
    }
}
