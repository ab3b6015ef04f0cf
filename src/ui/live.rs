//! A game in play, kept in step with its file.

use super::context::Context;
use super::keyboard::Releases;
use super::plan::Plan;
use super::steering::Steered;
use crate::engine::{Action, Game, Outcome};
use crate::home::Tape;
use crate::home::dates;
use crate::render::scene::Line;
use crate::replay::{Header, Id, Recorder, Replay};

pub(super) struct LiveGame {
    recorder: Recorder,
    /// Until the recording is closed.
    tape: Option<Tape>,
    past_knows_repeats: bool,
}

/// All that the results show.
pub(super) struct Ending {
    /// From memory, so that a game can be watched even if it could not be saved.
    pub replay: Replay,
    pub game: Game,
    /// Among the best results, from 1.
    pub place: Option<usize>,
    pub race: Option<Line>,
    pub again: Plan,
}

impl LiveGame {
    pub fn start(plan: &Plan, context: &mut Context) -> Self {
        let outside = &mut context.outside;
        let (past, origin) = plan.past(&mut outside.seeds);
        if let Some(seed) = plan.seed_given_away() {
            outside.store.note_tried(seed);
        }
        let (id, began) = (Id((outside.seeds)()), dates::seconds((outside.clock)()));
        let identity = Some(outside.store.new_identity(id, began, plan.continues()));
        let mut header = Header { identity, ..past.sequel_header(origin) };
        let past_knows_repeats = header.knows_repeats;
        header.knows_repeats &= context.keyboard.releases == Releases::Reported;
        let is_sequel = matches!(plan, Plan::Continue { .. });
        let tape = outside.store.new_tape(&header, past.inputs().len(), is_sequel);
        let mut live = Self {
            recorder: Recorder::resuming(&past, header),
            tape: Some(tape),
            past_knows_repeats,
        };
        live.flush();
        live
    }

    pub fn header(&self) -> &Header {
        &self.recorder.record().header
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

    /// Passes on what the keyboard and the tape have learnt since the last call.
    pub fn exchange_news(&mut self, context: &mut Context) {
        let has_releases = context.keyboard.releases == Releases::Reported;
        self.recorder.set_knows_repeats(self.past_knows_repeats && has_releases);
        if let Some(problem) = self.tape.as_mut().and_then(Tape::take_news) {
            context.warn(problem);
        }
    }

    /// Whether the game must stop here, since its recording can hold no more.
    pub fn is_full(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.is_full(self.recorder.record()))
    }

    pub fn warning(&self) -> Option<String> {
        self.tape.as_ref()?.trouble().map(|cause| format!("NOT SAVING: {cause:.21}"))
    }

    /// Hands the game to the store, once, and returns the place that it won, if any.
    pub fn end(&mut self, context: &mut Context) -> Option<usize> {
        self.exchange_news(context);
        context.keep(self.tape.take()?, &self.recorder)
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
        self.play(|recorder| recorder.run_to_lock(next).map_or(Outcome::Nothing, Outcome::Locked))
    }
}

/// So that a panic elsewhere still leaves every tick on disk.
impl Drop for LiveGame {
    fn drop(&mut self) {
        self.flush();
    }
}
