//! A script being cut down: a setup and its steps, with nothing to check.

use crate::engine::{Action, Setup};
use crate::formats::script::{MAX_COUNT, claim_text, setup_text, step_text};
use crate::replay::{Builder, Claim, Header, Input, Moment, Origin, Replay, Stroke};

/// With a check after more steps than this, a script could pass the size limit.
const MOST_CHECKED: usize = 1_000_000;

/// Where a draft's text says what this engine gives. A line ends after each lock and each check.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Checks {
    None,
    AtEachLock,
    AtEachStep,
}

/// One word of a script, with its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    /// `None` waits.
    pub action: Option<Action>,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(super) setup: Setup,
    pub(super) steps: Vec<Stretch>,
}

impl Draft {
    pub fn of(replay: &Replay) -> Self {
        Self::from_inputs(replay.setup().clone(), replay.inputs(), 0, replay.end().tick)
    }

    pub(super) fn from_inputs(setup: Setup, inputs: &[Input], start: u32, end: u32) -> Self {
        let mut now = start;
        let mut wait_for =
            |tick: u32| Stretch { action: None, count: tick - std::mem::replace(&mut now, tick) };
        let mut draft = Self { setup, steps: Vec::new() };
        for input in inputs {
            draft.push(wait_for(input.tick));
            draft.push(Stretch { action: Some(input.action()), count: 1 });
        }
        draft.push(wait_for(end));
        draft
    }

    pub(super) fn with_steps(&self, steps: impl IntoIterator<Item = Stretch>) -> Self {
        let mut draft = Self { setup: self.setup.clone(), steps: Vec::new() };
        steps.into_iter().for_each(|step| draft.push(step));
        draft
    }

    /// Joins like steps, so that the steps here are the steps a reader sees.
    fn push(&mut self, step: Stretch) {
        let fits = |last: &Stretch| last.action.is_none() || last.count + step.count <= MAX_COUNT;
        match self.steps.last_mut() {
            _ if step.count == 0 => {}
            Some(last) if last.action == step.action && fits(last) => last.count += step.count,
            _ => self.steps.push(step),
        }
    }

    pub fn replay(&self) -> Replay {
        let mut record = Builder::new(Header::new(self.setup.clone(), Origin::Scripted));
        for &Stretch { action, count } in &self.steps {
            // A draft at a limit loses what is past it, and is then judged like any other.
            let _ = match action {
                Some(action) => record.act(Stroke::press(action), count as usize),
                None => record.wait(count.into()),
            };
        }
        record.finish()
    }

    pub fn actions(&self) -> u32 {
        self.steps.iter().filter(|step| step.action.is_some()).map(|step| step.count).sum()
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().filter(|step| step.action.is_none()).map(|step| step.count).sum()
    }

    /// Whether the condition is met at any time.
    pub fn reaches(&self, condition: &Claim) -> bool {
        let mut player = self.replay().player();
        while !condition.is_reached(player.game()) {
            if player.next_step().is_none() {
                return condition.is_reached(player.game());
            }
        }
        true
    }

    /// It has only words that release 1 reads, unless the setup itself needs more.
    pub fn text(&self, checks: Checks) -> String {
        let replay = self.replay();
        let (mut player, mut text, mut now) =
            (replay.player(), setup_text(&self.setup), Moment::default());
        let checks_each_step = checks == Checks::AtEachStep && self.steps.len() <= MOST_CHECKED;
        for (n, step) in self.steps.iter().enumerate() {
            text += &step_text(step.action.map(Stroke::press), step.count);
            match step.action {
                Some(_) => now.inputs += step.count,
                None => now.tick = now.tick.saturating_add(step.count),
            }
            let pieces = player.game().pieces();
            player.go_to(Moment { inputs: now.inputs.min(replay.end().inputs), ..now });
            let is_last = n + 1 == self.steps.len();
            if !(player.game().pieces() != pieces || is_last || checks_each_step) {
                text.push(' ');
            } else if checks == Checks::None || is_last {
                text.push('\n');
            } else {
                text += &format!("  {}", claim_text(&Claim::digest(player.game())));
            }
        }
        if checks != Checks::None {
            // The figures come first: where one is wrong, it says more than a digest does.
            let game = player.game();
            let claims = Claim::result(game).into_iter().chain([Claim::digest(game)]);
            text.extend(claims.map(|claim| claim_text(&claim)));
        }
        text
    }
}
