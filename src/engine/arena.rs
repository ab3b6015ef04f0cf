//! All that a setup puts in play: one game, or the two of a match.

use super::action::Action;
use super::game::Game;
use super::lock::Outcome;
use super::seat::Seat;
use super::setup::Setup;
use super::two_games::Match;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a game of one player is the one that must be quick")]
pub(crate) enum Arena {
    Solo(Game),
    Match(Box<Match>),
}

impl Arena {
    pub fn new(setup: &Setup) -> Self {
        if setup.is_a_match() {
            Self::Match(Box::new(Match::new(setup)))
        } else {
            Self::Solo(Game::new(setup))
        }
    }

    /// A game of one player is the same from either seat.
    #[inline]
    pub fn game(&self, seat: Seat) -> &Game {
        match self {
            Self::Solo(game) => game,
            Self::Match(both) => &both.games[seat],
        }
    }

    pub fn opponent_of(&self, seat: Seat) -> Option<&Game> {
        match self {
            Self::Solo(_) => None,
            Self::Match(both) => Some(&both.games[seat.other()]),
        }
    }

    /// Whether an action or more time could still change anything.
    #[inline]
    pub fn is_running(&self) -> bool {
        match self {
            Self::Solo(game) => game.is_playing(),
            Self::Match(both) => !both.has_ended,
        }
    }

    #[inline]
    pub fn clock(&self) -> u32 {
        match self {
            Self::Solo(game) => game.tick(),
            Self::Match(both) => both.clock(),
        }
    }

    #[inline]
    pub fn act(&mut self, seat: Seat, action: Action) -> Outcome {
        match self {
            Self::Solo(game) => game.act(action),
            Self::Match(both) => both.act(seat, action),
        }
    }

    /// An attack from outside, which only a game of one player can have.
    pub fn receive(&mut self, lines: u32) {
        if let Self::Solo(game) = self {
            game.receive(lines);
        }
    }

    /// Runs towards `tick`, but stops just after any lock, and says what that tick did at `seat`.
    #[inline]
    pub fn run_to_lock(&mut self, tick: u32, seat: Seat) -> Option<Outcome> {
        match self {
            Self::Solo(game) => game.run_to_lock(tick).map(Outcome::Locked),
            Self::Match(both) => Some(Outcome::locked_if(both.run_to_lock(tick)?[seat])),
        }
    }

    /// The attacks that will reach this seat once the next tick has run.
    pub fn attacks_on_their_way(&self, seat: Seat) -> impl Iterator<Item = u32> {
        let all = match self {
            Self::Solo(_) => &[][..],
            Self::Match(both) => &both.in_the_air,
        };
        all.iter().filter(move |(target, _)| *target == seat).map(|(_, lines)| *lines)
    }
}
