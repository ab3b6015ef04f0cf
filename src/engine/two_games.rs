//! A match: two versus games on one clock, and the attacks between them.

use super::action::Action;
use super::game::Game;
use super::lock::{Lock, Outcome};
use super::seat::Seat;
use super::setup::Setup;
use super::state::Status;

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub(super) games: [Game; 2],
    /// The attacks that were sent at this tick, each with its target. They arrive at the next.
    pub(super) in_the_air: Vec<(Seat, u32)>,
    /// Whether the clock has advanced since a game was lost, which is the end of the match.
    pub(super) has_ended: bool,
}

impl Match {
    pub fn new(setup: &Setup) -> Self {
        let mut games = [Game::new(setup), Game::new(setup)];
        for seat in Seat::BOTH {
            games[seat].take_seat(seat);
        }
        let mut new = Self { games, in_the_air: Vec::new(), has_ended: false };
        // A starting board may leave no room for the first piece.
        for seat in Seat::BOTH {
            new.notify_opponent(seat, None);
        }
        new
    }

    /// Returns the games' own tick, and one more for the advance that ends the match.
    pub fn clock(&self) -> u32 {
        self.games[0].tick() + u32::from(self.has_ended)
    }

    #[inline]
    pub fn act(&mut self, seat: Seat, action: Action) -> Outcome {
        let outcome = self.games[seat].act(action);
        self.notify_opponent(seat, outcome.lock());
        outcome
    }

    /// Runs towards `tick`, but stops just after a tick in which either piece locks.
    pub fn run_to_lock(&mut self, tick: u32) -> Option<[Option<Lock>; 2]> {
        while self.clock() < tick && !self.has_ended {
            if self.games.iter().any(|game| !game.is_playing()) {
                self.games.iter_mut().for_each(Game::finish);
                self.has_ended = true;
                break;
            }
            // Neither piece can lock before the last of these ticks, so the games stay in step.
            let [first, second] = self.games.each_ref().map(Game::fewest_ticks_to_a_lock);
            let ticks = if self.in_the_air.is_empty() { first.min(second) } else { 1 };
            let until = self.clock().saturating_add(ticks).min(tick);
            let locks = self.games.each_mut().map(|game| game.run_to_lock(until));
            for (target, lines) in self.in_the_air.drain(..) {
                self.games[target].receive(lines);
            }
            if locks.iter().any(Option::is_some) {
                for seat in Seat::BOTH {
                    self.notify_opponent(seat, locks[seat]);
                }
                return Some(locks);
            }
        }
        None
    }

    /// Runs to `tick`, and then acts. While nothing can pass between the games, it leaves the other
    /// behind, which halves the work. [`run_to`](Self::run_to) must follow before either is looked at.
    #[inline]
    pub fn act_at(&mut self, tick: u32, seat: Seat, action: Action) {
        let is_calm =
            |game: &Game| game.is_playing() && tick - game.tick() < game.fewest_ticks_to_a_lock();
        if self.in_the_air.is_empty() && self.games.iter().all(is_calm) {
            self.games[seat].run_to_lock(tick);
        } else {
            self.run_to(tick);
        }
        self.act(seat, action);
    }

    pub fn run_to(&mut self, tick: u32) {
        let latest = self.games[0].tick().max(self.games[1].tick());
        for game in &mut self.games {
            game.run_to_lock(latest);
        }
        while self.run_to_lock(tick).is_some() {}
    }

    #[inline]
    fn notify_opponent(&mut self, seat: Seat, lock: Option<Lock>) {
        if lock.is_some_and(|lock| lock.sent() > 0) {
            let attacks = self.games[seat].attacks_just_sent();
            self.in_the_air.extend(attacks.map(|lines| (seat.other(), lines)));
        }
        if self.games[seat].status() == Status::Over {
            self.games[seat.other()].note_that_the_opponent_is_over();
        }
    }
}
