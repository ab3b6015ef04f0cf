//! A bot playing a game alone, for `bot` and `duel`.

use crate::app::output;
use crate::app::signals;
use crate::app::tbp::Guest;
use crate::engine::{Game, TICKS_PER_SECOND};
use crate::home::problem::{Problem, Result};
use crate::replay::{Input, Recorder};
use crate::search::bot::{Aim, Bot, Network};
use crate::search::{Stack, moves, timing};

/// What a recording calls the built-in bot.
pub(super) const BUILT_IN_NAME: &str = "blocktape bot";

pub(super) struct Solo<'a> {
    /// With none, the built-in bot plays.
    pub guest: Option<&'a mut Guest>,
    pub effort: u32,
    /// With none, the built-in bot plays by its own network.
    pub network: Option<&'a Network>,
    pub pieces_a_second: f64,
    /// The most locks to add.
    pub pieces: u32,
}

impl Solo<'_> {
    /// After an error, the recorder has the game so far.
    pub fn play(mut self, recorder: &mut Recorder, after_each_piece: impl Fn()) -> Result<()> {
        let mode = recorder.record().header.setup.mode();
        let mut bot = Bot::with_network(Aim::of(mode), self.network, self.effort);
        // Rounding the running time, not each piece's, keeps the pace true.
        let time_for = |pieces: u32| {
            (f64::from(pieces) * f64::from(TICKS_PER_SECOND) / self.pieces_a_second).round() as u32
        };
        let last_piece = recorder.game().pieces().saturating_add(self.pieces);
        while recorder.game().is_playing() && recorder.game().pieces() < last_piece {
            if signals::should_stop() {
                return Err(Problem::new("interrupted"));
            }
            let (game, before) = (recorder.game(), recorder.record().now());
            let ticks = time_for(game.pieces() + 1) - time_for(game.pieces());
            let inputs: Option<Vec<Input>> = match &mut self.guest {
                Some(guest) if has_its_whole_turn(game) => {
                    timing::timed(guest.choose(game)?, game, ticks)
                }
                Some(_) => {
                    output::note(
                        "the protocol cannot tell of a piece that is on its way, so the built-in bot places this one",
                    );
                    bot.next_keys(game, ticks)
                }
                None => bot.next_keys(game, ticks),
            };
            timing::record(&inputs.unwrap_or_default(), recorder);
            if recorder.record().now() == before {
                return Err(Problem::new("the recording can hold no more"));
            }
            after_each_piece();
        }
        Ok(())
    }
}

fn has_its_whole_turn(game: &Game) -> bool {
    let from_the_spawn = game.piece().map_or(0, |piece| Stack::of(game).placements(piece).len());
    game.may_hold() && moves(game).iter().filter(|step| !step.holds).count() >= from_the_spawn
}
