//! All that a setup puts in play: one game, the two of a match, or what was played elsewhere.

use super::action::Action;
use super::fact::{Fact, Verb};
use super::game::Game;
use super::lock::Outcome;
use super::seat::Seat;
use super::setup::Setup;
use super::stated::StatedGames;
use super::two_games::Match;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a game of one player is the one that must be quick")]
pub(crate) enum Arena {
    Solo(Game),
    Match(Box<Match>),
    Stated(StatedGames),
}

impl Arena {
    pub fn new(setup: &Setup) -> Self {
        if setup.source().is_some() {
            Self::Stated(StatedGames::new(setup))
        } else if setup.is_a_match() {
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
            Self::Stated(games) => games.game(seat),
        }
    }

    pub fn opponent_of(&self, seat: Seat) -> Option<&Game> {
        match self {
            Self::Solo(_) => None,
            Self::Match(both) => Some(&both.games[seat.other()]),
            Self::Stated(games) => games.is_a_match().then(|| games.game(seat.other())),
        }
    }

    /// Whether an action or more time could still change anything.
    #[inline]
    pub fn is_running(&self) -> bool {
        match self {
            Self::Solo(game) => game.is_playing(),
            Self::Match(both) => !both.has_ended,
            Self::Stated(games) => games.is_running(),
        }
    }

    #[inline]
    pub fn clock(&self) -> u32 {
        match self {
            Self::Solo(game) => game.tick(),
            Self::Match(both) => both.clock(),
            Self::Stated(games) => games.clock(),
        }
    }

    #[inline]
    pub fn act(&mut self, seat: Seat, action: Action) -> Outcome {
        match self {
            Self::Solo(game) => game.act(action),
            Self::Match(both) => both.act(seat, action),
            Self::Stated(games) => games.act(seat, action),
        }
    }

    /// An attack from outside, which a match of our own cannot have.
    pub fn receive(&mut self, seat: Seat, lines: u32) {
        match self {
            Self::Solo(game) => game.receive(lines),
            Self::Match(_) => {}
            Self::Stated(games) => games.receive(seat, lines),
        }
    }

    /// After a handover, the game goes on by our rules, and facts do nothing.
    pub fn state(&mut self, seat: Seat, fact: Fact) -> Outcome {
        let Self::Stated(games) = self else { return Outcome::Nothing };
        if fact.verb != Verb::Handover {
            return games.state(seat, fact);
        }
        *self = Self::Solo(games.hand_over(seat));
        Outcome::Nothing
    }

    /// Runs towards `tick`, but stops just after any lock, and says what that tick did at `seat`.
    #[inline]
    pub fn run_to_lock(&mut self, tick: u32, seat: Seat) -> Option<Outcome> {
        match self {
            Self::Solo(game) => game.run_to_lock(tick).map(Outcome::Locked),
            Self::Match(both) => Some(Outcome::locked_if(both.run_to_lock(tick)?[seat])),
            Self::Stated(games) => {
                games.run_to(tick);
                None
            }
        }
    }

    /// The attacks that will reach this seat once the next tick has run.
    pub fn attacks_on_their_way(&self, seat: Seat) -> impl Iterator<Item = u32> {
        let all = match self {
            Self::Solo(_) | Self::Stated(_) => &[][..],
            Self::Match(both) => &both.in_the_air,
        };
        all.iter().filter(move |(target, _)| *target == seat).map(|(_, lines)| *lines)
    }
}
