//! The games that a network is trained on, which are played a move at a time and with no keys.

use crate::engine::{Game, HEIGHT, Kind, MAX_GARBAGE, Mode, Rules, Seat, Setup};
use crate::search::bot::{Aim, View};
use crate::search::keys::Move;

const LONGEST_GAME: u32 = 400;
/// Training seeds have this bit set, and the seeds that figures are reported on do not.
const TRAINING_SEED: u64 = 1 << 63;
/// In a match, the players lock in turn after these waits. Together they are under the lock delay.
const TICKS_UNTIL_AN_ATTACK: u32 = 15;
const TICKS_AFTER_AN_ATTACK: u32 = 14;

/// In versus there are two games, which move in turn. In any other mode only the first is played.
pub(super) struct TrainingGame {
    setup: Setup,
    games: [Game; 2],
    turn: Seat,
    /// What each move of every match so far has sent.
    sent: Vec<u32>,
}

fn setup(aim: Aim, rules: Rules, garbage: u32) -> Setup {
    let kind = match aim {
        Aim::Attack => Kind::modern(Mode::Practice),
        Aim::Dig => Kind::dig(garbage),
        Aim::Sprint => Kind::modern(Mode::Sprint),
        Aim::Versus => Kind::modern(Mode::Versus),
    };
    Setup::of(kind.under(rules))
}

pub(super) fn test_setup(aim: Aim, rules: Rules, seed: u64) -> Setup {
    setup(aim, rules, 100).with_seed(seed)
}

impl TrainingGame {
    pub fn new(aim: Aim, rules: Rules, seed: u64) -> Self {
        Self::of(&setup(aim, rules, MAX_GARBAGE).with_seed(seed | TRAINING_SEED))
    }

    pub fn of(setup: &Setup) -> Self {
        // With the same pieces, a network that plays itself would only ever mirror itself.
        let other = setup.clone().with_seed(!setup.seed() | TRAINING_SEED);
        let games = [Game::new(setup), Game::new(&other)];
        Self { setup: setup.clone(), games, turn: Seat::One, sent: Default::default() }
    }

    pub fn start_again(&mut self, seed: u64) {
        let sent = std::mem::take(&mut self.sent);
        *self = Self { sent, ..Self::of(&self.setup.clone().with_seed(seed | TRAINING_SEED)) };
    }

    pub fn own(&self) -> &Game {
        &self.games[Seat::One]
    }

    pub fn is_won(&self) -> bool {
        !self.games[Seat::Two].is_playing()
    }

    pub fn is_our_turn(&self) -> bool {
        self.turn == Seat::One
    }

    /// `None` once it has ended, or has gone on long enough.
    pub fn view(&self) -> Option<View> {
        let (game, other) = (&self.games[self.turn], &self.games[self.turn.other()]);
        if game.pieces() >= LONGEST_GAME || !other.is_playing() {
            return None;
        }
        View::in_a_match(game, Some(other).filter(|_| game.is_versus()), game.tick())
    }

    pub fn make(&mut self, step: Move) {
        let sent = step.make(&mut self.games[self.turn]).map_or(0, |lock| lock.sent());
        if self.own().is_versus() {
            let attacks = self.games[self.turn].attacks_just_sent();
            self.sent.push(sent);
            self.turn = self.turn.other();
            wait_for_a_turn(&mut self.games[self.turn], attacks);
        }
    }

    /// What an opponent might send next: what some earlier move did.
    pub fn likely_attack(&self, below: &mut impl FnMut(usize) -> usize) -> u32 {
        if self.sent.is_empty() { 0 } else { self.sent[below(self.sent.len())] }
    }

    /// The search does not know where garbage rises meanwhile, so its moves are lifted over that.
    /// A line is judged on the board that it planned for, so the new attack comes only at its end.
    pub fn view_after(&self, line: &[Move], attack: u32) -> Option<View> {
        let start = &self.games[self.turn];
        let made = |game: &Game| game.dug() + game.garbage_on_board() + game.risen();
        let mut game = start.clone();
        for (n, &(mut step)) in line.iter().enumerate() {
            step.placement = step.placement.raised((made(&game) - made(start)) as u8);
            if game.is_playing() && usize::from(step.placement.row()) + 4 <= HEIGHT {
                step.make(&mut game);
            }
            if game.is_versus() {
                wait_for_a_turn(&mut game, (n + 1 == line.len() && attack > 0).then_some(attack));
            }
        }
        View::in_a_match(&game, None, game.tick())
    }
}

fn wait_for_a_turn(game: &mut Game, incoming: impl IntoIterator<Item = u32>) {
    game.wait(TICKS_UNTIL_AN_ATTACK);
    for lines in incoming {
        game.receive(lines);
    }
    game.wait(TICKS_AFTER_AN_ATTACK);
}
