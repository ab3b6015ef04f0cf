//! A game that goes on from one of its pieces, under the attacks that really came.
//!
//! It has no clock of its own. Each piece is played at the tick at which the real piece of that
//! number locked, so the same moves give the same boards however long the player thinks.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::engine::{Action, EMPTY, Game, HEIGHT, Lock, MOST_RISING, Outcome, RISE_DELAY};
use crate::replay::{Cause, Replay};
use crate::search::{Move, Placement};
use crate::study::Situation;

#[derive(Clone)]
pub(crate) struct Rerun {
    pub game: Game,
    /// The moves that have been made since it left the real game.
    pub moves: Vec<Move>,
    history: Rc<History>,
}

/// What the real game says about time and garbage. Every move is counted from 0.
#[derive(Default)]
struct History {
    lock_ticks: Vec<u32>,
    end_tick: u32,
    attacks: Vec<RealAttack>,
}

struct RealAttack {
    /// It arrived before this move locked.
    before_move: usize,
    /// The first tick at which it could rise.
    due: u32,
    /// The lines that were never cancelled or raised.
    lines_left: u32,
    /// The other lines, the oldest first.
    spent: Vec<SpentLines>,
}

struct SpentLines {
    at_move: usize,
    lines: u32,
    /// Lines that were cancelled never showed their hole.
    hole: Option<usize>,
}

impl RealAttack {
    fn first_hole(&self) -> Option<usize> {
        self.spent.iter().find_map(|spent| spent.hole)
    }

    /// Makes the lines arrive that were still pending at a move, with a part for each hole.
    fn deliver(&self, from_move: usize, game: &mut Game) {
        let spent = self.spent.iter().filter(|spent| spent.at_move >= from_move);
        let parts = spent.map(|spent| (spent.lines, spent.hole)).chain([(self.lines_left, None)]);
        let parts: Vec<_> =
            parts.map(|(lines, hole)| (lines, hole.or(self.first_hole()))).collect();
        for run in parts.chunk_by(|a, b| a.1 == b.1) {
            if let lines @ 1.. = run.iter().map(|part| part.0).sum() {
                game.receive_as_given(lines, self.due, run[0].1);
            }
        }
    }
}

impl History {
    fn of(replay: &Replay) -> Self {
        let side = replay.side();
        let (mut history, mut pending) = (Self::default(), VecDeque::new());
        let (mut player, mut events_read) = (side.player(), 0);
        loop {
            let lock = player.next_lock();
            let events = player.now().events as usize;
            for event in &side.events()[events_read..events] {
                if let Cause::Incoming(lines) = event.cause {
                    let due = event.tick.saturating_add(RISE_DELAY);
                    pending.push_back(history.add_attack(lines.into(), due));
                }
            }
            (events_read, history.end_tick) = (events, player.now().tick);
            let Some(lock) = lock else { return history };
            history.follow(&lock, player.game(), &mut pending);
            history.lock_ticks.push(lock.tick());
        }
    }

    fn add_attack(&mut self, lines: u32, due: u32) -> usize {
        let before_move = self.lock_ticks.len();
        self.attacks.push(RealAttack { before_move, due, lines_left: lines, spent: Vec::new() });
        self.attacks.len() - 1
    }

    /// Notes what a lock did to the pending attacks. Another game's garbage has delays of its own,
    /// so an attack is due when it was seen to rise.
    fn follow(&mut self, lock: &Lock, after: &Game, pending: &mut VecDeque<usize>) {
        self.spend(lock.cancelled(), None, pending);
        for row in &after.tiles()[HEIGHT.saturating_sub(lock.risen() as usize)..] {
            if pending.is_empty() {
                pending.push_back(self.add_attack(1, lock.tick()));
            }
            let oldest = &mut self.attacks[pending[0]];
            oldest.due = oldest.due.min(lock.tick());
            self.spend(1, row.iter().position(|&tile| tile == EMPTY), pending);
        }
        if let Some(oldest) = pending.front().map(|&n| &mut self.attacks[n])
            && lock.rows() == 0
            && lock.risen() < MOST_RISING
            && oldest.first_hole().is_none()
        {
            oldest.due = oldest.due.max(lock.tick().saturating_add(1));
        }
    }

    fn spend(&mut self, mut lines: u32, hole: Option<usize>, pending: &mut VecDeque<usize>) {
        while let Some(&oldest) = pending.front().filter(|_| lines > 0) {
            let attack = &mut self.attacks[oldest];
            let taken = lines.min(attack.lines_left);
            attack.spent.push(SpentLines { at_move: self.lock_ticks.len(), lines: taken, hole });
            (attack.lines_left, lines) = (attack.lines_left - taken, lines - taken);
            if attack.lines_left == 0 {
                pending.pop_front();
            }
        }
    }

    /// After the real game's end, each piece takes long enough for pending lines to be due.
    fn tick_of(&self, index: usize) -> u32 {
        self.lock_ticks.get(index).copied().unwrap_or_else(|| {
            let pieces_since = (index + 1 - self.lock_ticks.len()) as u32;
            self.end_tick.saturating_add(pieces_since.saturating_mul(RISE_DELAY))
        })
    }
}

impl Rerun {
    /// Starts at a move, from 0. Returns `None` if the game is classic, or has ended by then.
    pub fn new(replay: &Replay, index: usize) -> Option<Self> {
        let game = replay.game_at(replay.after_piece(index.try_into().ok()?)?);
        if !replay.has_srs() || !game.is_playing() {
            return None;
        }
        let (history, mut game) = (History::of(replay), game.respawned());
        game.forget_pending_attacks();
        game.set_tick(history.tick_of(index));
        for attack in history.attacks.iter().take_while(|attack| attack.before_move <= index) {
            attack.deliver(index, &mut game);
        }
        Some(Self { game, moves: Vec::new(), history: history.into() })
    }

    pub fn act(&mut self, action: Action) -> Outcome {
        let holds = self.game.has_used_hold();
        let outcome = self.game.act(action);
        if let Some(lock) = outcome.lock() {
            self.begin_the_next_piece(Move { holds, placement: Placement::of_lock(&lock) });
        }
        outcome
    }

    pub fn make(&mut self, step: Move) {
        step.make(&mut self.game);
        self.begin_the_next_piece(step);
    }

    fn begin_the_next_piece(&mut self, made: Move) {
        self.moves.push(made);
        if !self.game.is_playing() {
            return;
        }
        let (index, attacks) = (self.game.pieces() as usize, &self.history.attacks);
        self.game.set_tick(self.history.tick_of(index));
        let later = &attacks[attacks.partition_point(|attack| attack.before_move < index)..];
        for attack in later.iter().take_while(|attack| attack.before_move == index) {
            attack.deliver(index, &mut self.game);
        }
    }

    /// Returns what the coach is told of the position. The opponent is as it really was at that time.
    pub fn situation(&self, replay: &Replay) -> Situation {
        let mut player = replay.player();
        player.go_to(replay.after_piece(self.game.pieces()).unwrap_or(replay.end()));
        let (game, opponent) = (self.game.clone(), player.opponent().cloned());
        Situation { lock_tick: game.tick(), game, opponent }
    }
}
