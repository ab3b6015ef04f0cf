//! Imported games, in which nothing happens unless a fact says so.
//!
//! Each is kept as a game with the rulebook of its source, so that any position of it can be searched
//! by its own rules, or taken over by ours.

use std::sync::Arc;

use super::action::Action;
use super::fact::{Fact, Verb};
use super::game::{Game, RuleSet};
use super::kind::Mode;
use super::lock::{Lock, Outcome};
use super::modern::{Modern, ULTRA_TICKS};
use super::occupancy::VISIBLE;
use super::piece::Piece;
use super::rewards::Streaks;
use super::seat::Seat;
use super::setup::Setup;
use super::spin::Spin;
use super::srs;
use super::state::{State, Status};

/// One game, or the two of a match. Each side of a match has its own end.
#[derive(Clone, Debug)]
pub(crate) struct StatedGames {
    sides: Vec<Side>,
}

#[derive(Clone, Debug)]
struct Side {
    game: Game,
    next_lock: NextLock,
    /// The streaks as our own rules count them, which a handover goes on from.
    our_streaks: Streaks,
}

/// What has been said of the lock that is to come.
#[derive(Clone, Debug, Default)]
struct NextLock {
    attack: u32,
    sent: u32,
    cancelled: u32,
    back_to_back: bool,
    /// The hole of each row that will rise, in order.
    holes: Vec<u16>,
}

impl StatedGames {
    pub fn new(setup: &Setup) -> Self {
        let side = |&seat: &Seat| {
            let mut game = Game::new(setup);
            if setup.is_a_match() {
                game.take_seat(seat);
            }
            let our_streaks = game.streaks();
            Side { game, next_lock: NextLock::default(), our_streaks }
        };
        Self { sides: setup.seats().iter().map(side).collect() }
    }

    /// A game of one player is the same from either seat.
    pub fn game(&self, seat: Seat) -> &Game {
        &self.sides[seat as usize % self.sides.len()].game
    }

    /// Returns one side as a game that goes on by the rules of its setup.
    pub fn hand_over(&self, seat: Seat) -> Game {
        let Side { mut game, our_streaks, .. } = self.sides[seat as usize].clone();
        let rulebook = *game.rules().rulebook();
        if let RuleSet::Modern(rules) = &mut game.rules {
            (rules.rulebook, rules.streaks) = (rulebook, our_streaks);
        }
        if let Some(versus) = game.versus_mut() {
            versus.opening = versus.opening.min(rulebook.rewards.opening());
        }
        game
    }

    pub fn is_a_match(&self) -> bool {
        self.sides.len() > 1
    }

    pub fn is_running(&self) -> bool {
        self.sides.iter().any(|side| side.game.is_playing())
    }

    pub fn clock(&self) -> u32 {
        self.game(Seat::One).tick().max(self.game(Seat::Two).tick())
    }

    pub fn run_to(&mut self, tick: u32) {
        for Side { game, .. } in self.sides.iter_mut().filter(|side| side.game.is_playing()) {
            let last_tick = if game.mode() == Some(Mode::Ultra) { ULTRA_TICKS } else { u32::MAX };
            game.state.tick = tick.clamp(game.tick(), last_tick);
            if tick > last_tick {
                game.finish();
            }
        }
    }

    /// Only a hold acts. Every other key is there to be counted, and a fact says what came of it.
    pub fn act(&mut self, seat: Seat, action: Action) -> Outcome {
        let Some((rules, state, _)) = self.sides[seat as usize].in_play() else {
            return Outcome::Nothing;
        };
        let holds = action == Action::Hold && std::mem::take(&mut rules.may_hold);
        if holds {
            let kind = rules.hold.swap(state.piece.kind, || state.deal.draw());
            spawn(rules, state, kind);
        }
        Outcome::moved_if(holds)
    }

    pub fn receive(&mut self, seat: Seat, lines: u32) {
        self.sides[seat as usize].game.receive(lines);
    }

    pub fn state(&mut self, seat: Seat, fact: Fact) -> Outcome {
        let outcome = self.sides[seat as usize].state(fact);
        if self.is_a_match() && self.game(seat).status() == Status::Over {
            self.sides[seat.other() as usize].game.note_that_the_opponent_is_over();
        }
        outcome
    }
}

impl Side {
    fn in_play(&mut self) -> Option<(&mut Modern, &mut State, &mut NextLock)> {
        match &mut self.game {
            Game { rules: RuleSet::Modern(rules), state } if state.status == Status::Playing => {
                Some((rules, state, &mut self.next_lock))
            }
            _ => None,
        }
    }

    fn state(&mut self, fact: Fact) -> Outcome {
        let Some((rules, state, next)) = self.in_play() else { return Outcome::Nothing };
        match fact.verb {
            Verb::Moves => {
                let has_moved = state.try_place(fact.place_of(state.piece.kind));
                rules.begin_life(state);
                return Outcome::moved_if(has_moved);
            }
            Verb::Locks => return self.lock(Spin::None),
            Verb::MiniSpins => return self.lock(Spin::Mini),
            Verb::Spins => return self.lock(Spin::Full),
            Verb::Scores => state.award(fact.value.into()),
            Verb::Attacks => next.attack = fact.value.into(),
            Verb::Sends => next.sent = fact.value.into(),
            Verb::Cancels => next.cancelled = fact.value.into(),
            Verb::BackToBack => next.back_to_back = true,
            Verb::Raises if next.holes.len() < u8::MAX.into() => next.holes.push(fact.value),
            Verb::Reaches => rules.level = fact.value.into(),
            Verb::TopsOut => state.status = Status::Over,
            Verb::Finishes => state.status = Status::Finished,
            Verb::Raises | Verb::Handover => {}
        }
        Outcome::Nothing
    }

    fn lock(&mut self, spin: Spin) -> Outcome {
        let Game { rules: RuleSet::Modern(rules), state } = &mut self.game else {
            return Outcome::Nothing;
        };
        let NextLock { attack, sent, cancelled, back_to_back, holes } =
            std::mem::take(&mut self.next_lock);
        let (lock, clearing) = state.lock(i32::MIN, spin);
        let combo = rules.rulebook.rewards.earn(clearing, &mut rules.streaks, 0).combo;
        rules.id.rulebook().rewards.earn(clearing, &mut self.our_streaks, 0);
        let mut lock =
            Lock { attack, back_to_back, combo, all_clear: clearing.is_all_clear, ..lock };
        (rules.attack, rules.may_hold) = (rules.attack.saturating_add(lock.attack()), true);
        for &hole in &holes {
            state.board.push_garbage(hole.into());
        }
        if let Some(garbage) = &mut rules.garbage {
            garbage.count_dug(&lock);
            garbage.count_risen(holes.len());
        }
        if let Some(versus) = &mut rules.versus {
            (lock.sent, lock.cancelled, lock.risen) =
                (sent.min(attack), cancelled, holes.len() as u8);
            Arc::make_mut(versus).follow(&lock);
        }
        state.settle(&mut lock, 0);
        if lock.rows() > 0 || lock.is_spin() {
            rules.last_clear = Some(lock);
        }
        if rules.has_met_goal(state) {
            state.status = Status::Finished;
        } else {
            let next = state.deal.draw();
            spawn(rules, state, next);
        }
        Outcome::Locked(lock)
    }
}

/// Spawns the piece in `modern-1`'s place, or as much higher as it takes, since the other game may
/// have had room. Stored checks depend on this place, so it is the same for every source.
fn spawn(rules: &mut Modern, state: &mut State, kind: Piece) {
    if (0..VISIBLE as i32).any(|rows| state.try_place(srs::spawned(kind).moved(0, -rows))) {
        state.fall(1);
        rules.begin_life(state);
    } else {
        state.status = Status::Over;
    }
}
