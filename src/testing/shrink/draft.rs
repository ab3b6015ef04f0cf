//! A script being cut down: a setup and its steps, with nothing to check.

use crate::engine::{Action, Seat, Setup};
use crate::formats::script::{MAX_COUNT, change_of_player, claim_text, setup_text, step_text};
use crate::replay::{
    Builder, Cause, Claim, GameEvent, Header, Moment, Origin, Player, Replay, Stroke,
};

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
    pub verb: Verb,
    /// It counts ticks, actions or lines.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Wait,
    Act(Seat, Action),
    Incoming,
}

impl Stretch {
    pub fn wait(ticks: u32) -> Self {
        Self { verb: Verb::Wait, count: ticks }
    }

    pub fn of(event: &GameEvent) -> Self {
        match event.cause {
            Cause::Key(stroke) => Self { verb: Verb::Act(event.seat, stroke.action), count: 1 },
            Cause::Incoming(lines) => Self { verb: Verb::Incoming, count: lines.into() },
            // An imported game is not shrunk, since its facts hold only in their own places.
            Cause::Fact(_) => Self::wait(0),
        }
    }

    pub fn action(&self) -> Option<Action> {
        if let Verb::Act(_, action) = self.verb { Some(action) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    pub(super) setup: Setup,
    /// The side that a condition is about.
    pub(super) seat: Seat,
    pub(super) steps: Vec<Stretch>,
}

impl Draft {
    pub fn of(replay: &Replay) -> Self {
        let draft =
            Self::from_events(replay.setup().clone(), replay.events(), 0, replay.end().tick);
        Self { seat: replay.seat(), ..draft }
    }

    pub(super) fn from_events(setup: Setup, events: &[GameEvent], start: u32, end: u32) -> Self {
        let mut now = start;
        let mut wait_for = |tick: u32| Stretch::wait(tick - std::mem::replace(&mut now, tick));
        let mut draft = Self { setup, seat: Seat::One, steps: Vec::new() };
        for event in events {
            draft.push(wait_for(event.tick));
            draft.push(Stretch::of(event));
        }
        draft.push(wait_for(end));
        draft
    }

    pub(super) fn with_steps(&self, steps: impl IntoIterator<Item = Stretch>) -> Self {
        let mut draft = Self { setup: self.setup.clone(), seat: self.seat, steps: Vec::new() };
        for step in steps {
            draft.push(step);
        }
        draft
    }

    /// Joins like steps, so that the steps here are the steps a reader sees.
    fn push(&mut self, step: Stretch) {
        let can_join = |last: &Stretch| match step.verb {
            Verb::Wait => true,
            Verb::Act(..) => last.count + step.count <= MAX_COUNT,
            // Each attack has a hole of its own.
            Verb::Incoming => false,
        };
        match self.steps.last_mut() {
            _ if step.count == 0 => {}
            Some(last) if last.verb == step.verb && can_join(last) => last.count += step.count,
            _ => self.steps.push(step),
        }
    }

    pub fn replay(&self) -> Replay {
        let mut record = Builder::new(Header::new(self.setup.clone(), Origin::Scripted));
        for &Stretch { verb, count } in &self.steps {
            // A draft at a limit loses what is past it, and is then judged like any other.
            let _ = match verb {
                Verb::Wait => record.wait(count.into()),
                Verb::Act(seat, action) => record
                    .set_seat(seat)
                    .and_then(|()| record.act(Stroke::press(action), count as usize)),
                Verb::Incoming => record.receive(count),
            };
        }
        record.finish().seen_from(self.seat)
    }

    pub fn actions(&self) -> u32 {
        self.steps.iter().filter(|step| step.action().is_some()).map(|step| step.count).sum()
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().filter(|step| step.verb == Verb::Wait).map(|step| step.count).sum()
    }

    /// Whether its steps mean something only in versus, so that its mode must stay.
    pub(super) fn needs_versus(&self) -> bool {
        self.setup.is_a_match() || self.steps.iter().any(|step| step.verb == Verb::Incoming)
    }

    /// Whether the condition is met at any time.
    pub fn reaches(&self, condition: &Claim) -> bool {
        if condition.why_not_for(&self.setup).is_some() {
            return false;
        }
        let mut player = self.replay().player();
        while !condition.is_reached(player.game()) {
            if player.next_step().is_none() {
                return condition.is_reached(player.game());
            }
        }
        true
    }

    /// It has only words that release 1 reads, unless the game itself needs more. In a match, it
    /// leaves the side that a condition is about as the present player.
    pub fn text(&self, checks: Checks) -> String {
        let (replay, seats) = (self.replay(), self.setup.seats());
        let (mut player, mut text) = (replay.player(), setup_text(&self.setup));
        let (mut now, mut present) = (Moment::default(), Seat::One);
        let locks = |player: &Player| Seat::BOTH.map(|seat| player.game_of(seat).pieces());
        let checks_each_step = checks == Checks::AtEachStep && self.steps.len() <= MOST_CHECKED;
        for (n, &Stretch { verb, count }) in self.steps.iter().enumerate() {
            match verb {
                Verb::Wait => {
                    text += &step_text(None, count);
                    now.tick = now.tick.saturating_add(count);
                }
                Verb::Act(seat, action) => {
                    text += &change_of_player(&mut present, seat);
                    text += &step_text(Some(Stroke::press(action)), count);
                    now.events += count;
                }
                Verb::Incoming => {
                    text += &Cause::Incoming(count as u16).to_string();
                    now.events += 1;
                }
            }
            let locks_before = locks(&player);
            player.go_to(Moment { events: now.events.min(replay.end().events), ..now });
            let is_last = n + 1 == self.steps.len();
            if !(locks(&player) != locks_before || is_last || checks_each_step) {
                text.push(' ');
            } else if checks == Checks::None || is_last {
                text.push('\n');
            } else {
                for &seat in seats {
                    let check = claim_text(&Claim::digest(player.game_of(seat)));
                    text += &format!("  {}{check}", change_of_player(&mut present, seat));
                }
            }
        }
        for &seat in if checks == Checks::None { &[] } else { seats } {
            // The figures come first: where one is wrong, it says more than a digest does.
            let game = player.game_of(seat);
            let claims = Claim::result(game).into_iter().chain([Claim::digest(game)]);
            text += &change_of_player(&mut present, seat);
            text.extend(claims.map(|claim| claim_text(&claim)));
        }
        if present != self.seat {
            text += &format!("player {}\n", self.seat);
        }
        text
    }
}
