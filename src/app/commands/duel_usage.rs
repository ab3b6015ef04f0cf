//! What a duel's bot used, and which terms it broke, in one game or in many.

use std::iter::Sum;
use std::time::Duration;

use crate::app::output;
use crate::app::tbp::{Guest, OVERRUN_MARGIN};
use crate::engine::{Game, TICKS_PER_SECOND};
use crate::text::counted;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    processor_time: Duration,
    /// The moves that `processor_time` was spent on.
    timed_moves: u32,
    illegal_first_choices: usize,
    /// The moves that took longer than `--think` and its margin.
    pub overruns: u32,
}

impl Usage {
    pub fn of_built_in(processor_time: Duration, moves: u32) -> Self {
        Self { processor_time, timed_moves: moves, ..Self::default() }
    }

    /// Ends the guest's program, since its processor time is known only then.
    pub fn of_guest(guest: Guest, moves: u32, has_forfeited: bool) -> Self {
        let (illegal_first_choices, overruns) = (guest.illegal_first_choices.len(), guest.overruns);
        // The time that a bot spends in failing to answer is no measure of its moves.
        let time = guest.end().filter(|_| !has_forfeited);
        let (processor_time, timed_moves) = time.map(|time| (time, moves)).unwrap_or_default();
        Self { processor_time, timed_moves, illegal_first_choices, overruns }
    }

    pub fn ms_a_piece(&self) -> f64 {
        per_piece([(1000.0 * self.processor_time.as_secs_f64(), self.timed_moves)])
    }

    /// Returns a line of the text report, or an empty string if the bot never overran.
    pub fn overruns_line(&self) -> String {
        if self.overruns == 0 {
            return String::new();
        }
        let (moves, margin) = (counted(self.overruns, "move"), OVERRUN_MARGIN.as_millis());
        format!("   {moves} overran --think by more than {margin} ms\n")
    }

    pub fn warn_of_illegal_first_choices(&self, label: &str) {
        if self.illegal_first_choices > 0 {
            let choices = counted(self.illegal_first_choices, "first choice");
            output::warn(format_args!(
                "{choices} of {label} could not be played, so later ones were; --strict says why"
            ));
        }
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(games: I) -> Self {
        games.fold(Self::default(), |total, game| Self {
            processor_time: total.processor_time + game.processor_time,
            timed_moves: total.timed_moves.saturating_add(game.timed_moves),
            illegal_first_choices: total.illegal_first_choices + game.illegal_first_choices,
            overruns: total.overruns + game.overruns,
        })
    }
}

/// Returns the sum of some totals over the sum of their pieces, to three decimals.
pub(super) fn per_piece(totals_and_pieces: impl IntoIterator<Item = (f64, u32)>) -> f64 {
    let (mut total, mut pieces) = (0.0, 0.0);
    for (game_total, game_pieces) in totals_and_pieces {
        total += game_total;
        pieces += f64::from(game_pieces);
    }
    (1000.0 * total / f64::max(pieces, 1.0)).round() / 1000.0
}

/// Returns the pace over all of these games, in game time and to three decimals.
pub(super) fn pieces_a_second<'a>(games: impl Iterator<Item = &'a Game>) -> f64 {
    let (mut pieces, mut ticks) = (0.0, 0.0);
    for game in games {
        pieces += f64::from(game.pieces());
        ticks += f64::from(game.tick());
    }
    (1000.0 * pieces * f64::from(TICKS_PER_SECOND) / f64::max(ticks, 1.0)).round() / 1000.0
}
