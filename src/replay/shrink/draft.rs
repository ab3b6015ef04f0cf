//! A script being cut down: a setup and its steps, with nothing to check.

use std::sync::Arc;

use crate::engine::{Action, Game, Setup};
use crate::replay::claim::Claim;
use crate::replay::model::Input;
use crate::replay::script::{MAX_COUNT, setup_text, step_text};
use crate::replay::{Origin, Replay};

/// One word of a script, with its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// `None` waits.
    pub action: Option<Action>,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(super) setup: Setup,
    pub(super) steps: Vec<Step>,
}

impl Draft {
    pub fn of(replay: &Replay) -> Self {
        Self::from_inputs(replay.setup.clone(), &replay.inputs, 0, replay.end)
    }

    pub(super) fn from_inputs(setup: Setup, inputs: &[Input], start: u32, end: u32) -> Self {
        let mut now = start;
        let mut wait_for =
            |tick: u32| Step { action: None, count: tick - std::mem::replace(&mut now, tick) };
        let mut draft = Self { setup, steps: Vec::new() };
        for input in inputs {
            draft.push(wait_for(input.tick));
            draft.push(Step { action: Some(input.action), count: 1 });
        }
        draft.push(wait_for(end));
        draft
    }

    pub(super) fn with_steps(&self, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut draft = Self { setup: self.setup.clone(), steps: Vec::new() };
        steps.into_iter().for_each(|step| draft.push(step));
        draft
    }

    /// Joins like steps, so that the steps here are the steps a reader sees.
    fn push(&mut self, step: Step) {
        let fits = |last: &Step| last.action.is_none() || last.count + step.count <= MAX_COUNT;
        match self.steps.last_mut() {
            _ if step.count == 0 => {}
            Some(last) if last.action == step.action && fits(last) => last.count += step.count,
            _ => self.steps.push(step),
        }
    }

    pub fn replay(&self) -> Replay {
        let mut replay = Replay::new(self.setup.clone(), Origin::Scripted);
        let mut inputs = Vec::new();
        for &Step { action, count } in &self.steps {
            match action {
                Some(action) => {
                    inputs.extend((0..count).map(|_| Input { tick: replay.end, action }))
                }
                None => replay.end += count,
            }
        }
        Replay { inputs: Arc::new(inputs), ..replay }
    }

    pub fn actions(&self) -> u32 {
        self.steps.iter().filter(|step| step.action.is_some()).map(|step| step.count).sum()
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().filter(|step| step.action.is_none()).map(|step| step.count).sum()
    }

    /// Whether the condition is met at any time.
    pub fn reaches(&self, condition: &Claim) -> bool {
        let mut game = Game::new(&self.setup);
        let met = |game: &Game| condition.is_reached(game);
        if met(&game) {
            return true;
        }
        for step in &self.steps {
            if step.play(&mut game, met) {
                return true;
            }
            if !game.is_playing() {
                break;
            }
        }
        false
    }

    /// A line ends after each step that locks a piece.
    pub fn text(&self) -> String {
        let mut text = setup_text(&self.setup);
        let mut game = Game::new(&self.setup);
        for (n, step) in self.steps.iter().enumerate() {
            text += &step_text(step.action, step.count);
            let locked = game.pieces();
            step.play(&mut game, |_| false);
            text.push(if game.pieces() != locked || n + 1 == self.steps.len() {
                '\n'
            } else {
                ' '
            });
        }
        text
    }
}

impl Step {
    /// Asks `stop` wherever a condition could have changed, and returns whether it said yes.
    fn play(self, game: &mut Game, stop: impl Fn(&Game) -> bool) -> bool {
        if let Some(action) = self.action {
            return (0..self.count).any(|_| game.apply(action) && stop(game));
        }
        let until = game.tick().saturating_add(self.count);
        while game.run_to_lock(until) {
            if stop(game) {
                return true;
            }
        }
        stop(game)
    }
}
