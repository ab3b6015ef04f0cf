//! A game in play, kept in step with its file.

use super::context::Context;
use super::keyboard::Releases;
use super::plan::Plan;
use super::steering::Steered;
use crate::engine::{Action, Game, Outcome};
use crate::home::{Rank, RankFacts, Tape, why_unranked};

use crate::render::scene::Line;
use crate::replay::{Builder, Header, Id, Players, Recorder, Replay};

pub(super) struct LiveGame {
    recorder: Recorder,
    /// It goes to the store when the game ends.
    tape: Option<Tape>,
    past_knows_repeats: bool,
}

/// All that the results show.
pub(super) struct Ending {
    /// It comes from memory, so that a game can be watched even if it could not be saved.
    pub replay: Replay,
    pub game: Game,
    pub rank: Rank,
    pub race: Option<Line>,
    pub again: Plan,
}

impl LiveGame {
    pub fn start(plan: &Plan, context: &mut Context) -> Self {
        let (past, origin) = plan.past(&mut context.seeds);
        if let Some(seed) = plan.seed_given_away() {
            context.store.note_seen_ahead(seed);
        }
        let (id, began) = (Id((context.seeds)()), (context.clock)());
        let identity = Some(context.store.new_identity(id, began, plan.continues()));
        let mut header =
            Header { identity, players: Players::default(), ..past.sequel_header(origin) };
        let past_knows_repeats = header.knows_repeats;
        header.knows_repeats &= context.keyboard.releases == Releases::Reported;
        let is_sequel = matches!(plan, Plan::Continue { .. });
        let recorder = Recorder::resuming(&past, header.clone());
        let tape = context.store.new_tape(&header, recorder.record().events().len(), is_sequel);
        let mut live = Self { recorder, tape: Some(tape), past_knows_repeats };
        live.flush();
        live
    }

    pub fn header(&self) -> &Header {
        &self.recorder.record().header
    }

    pub fn record(&self) -> &Builder {
        self.recorder.record()
    }

    /// Whether it will rank if it is played to a good end.
    pub fn may_rank(&self) -> bool {
        why_unranked(RankFacts::at_best(self.header())).is_none()
    }

    fn play(&mut self, step: impl FnOnce(&mut Recorder) -> Outcome) -> Outcome {
        let outcome = step(&mut self.recorder);
        if let Some(tape) = &mut self.tape {
            tape.follow(self.recorder.record());
        }
        outcome
    }

    /// Makes the game, and its file, this other version of it.
    pub fn rewrite(&mut self, game: &Replay) {
        self.recorder = Recorder::resuming(game, self.header().clone());
        if let Some(tape) = &mut self.tape {
            tape.rewrite(self.recorder.record());
        }
    }

    /// Puts everything so far on disk, for when no more ticks will come to do it.
    pub fn flush(&mut self) {
        if let Some(tape) = &mut self.tape {
            tape.flush(self.recorder.record());
        }
    }

    /// A terminal may turn out in mid-game to report key releases, or not to.
    pub fn note_the_keyboard(&mut self, context: &Context) {
        let has_releases = context.keyboard.releases == Releases::Reported;
        self.recorder.set_knows_repeats(self.past_knows_repeats && has_releases);
    }

    /// Whether the game must stop here, since its recording can hold no more.
    pub fn is_full(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.is_full(self.recorder.record()))
    }

    pub fn warning(&self) -> Option<String> {
        self.tape.as_ref()?.warning()
    }

    /// Hands the game to the store. Only the first call does so, and gives its rank.
    pub fn end(&mut self, context: &mut Context) -> Option<Rank> {
        self.note_the_keyboard(context);
        Some(context.store.keep(self.tape.take()?, &self.recorder))
    }

    pub fn replay(&self) -> Replay {
        self.recorder.clone().into_replay()
    }
}

impl Steered for LiveGame {
    fn game(&self) -> &Game {
        self.recorder.game()
    }

    fn press(&mut self, action: Action) -> Outcome {
        self.play(|recorder| recorder.press(action))
    }

    fn repeat(&mut self, action: Action) -> Outcome {
        self.play(|recorder| recorder.repeat(action))
    }

    fn run_a_tick(&mut self) -> Outcome {
        let next = self.game().tick().saturating_add(1);
        self.play(|recorder| recorder.run_to_lock(next).unwrap_or(Outcome::Nothing))
    }
}

/// Even a panic elsewhere must leave every tick on disk.
impl Drop for LiveGame {
    fn drop(&mut self) {
        self.flush();
    }
}
