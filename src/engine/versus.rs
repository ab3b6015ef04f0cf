//! One player's part of versus: the attacks that wait, and how they are cancelled or rise.

use std::collections::VecDeque;

use super::board::Board;
use super::garbage::Holes;
use super::lock::Lock;
use super::rewards::{Attacks, cancel_or_send};
use super::seat::Seat;

/// An attack may rise once this many ticks have run since it arrived.
pub(crate) const RISE_DELAY: u32 = 30;
/// The most lines that rise at one lock.
pub(crate) const MOST_RISING: u32 = 8;
/// The most lines in one `incoming` step.
pub(crate) const MAX_INCOMING: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Versus {
    /// The oldest attack comes first.
    pub attacks: VecDeque<Attack>,
    pub holes: Holes,
    pub pending: u64,
    /// The locks up to this number may cancel double.
    pub opening: u32,
    /// What was left of each attack of the latest lock that cleared rows.
    pub last_sent: Attacks,
    pub sent: u32,
    pub cancelled: u32,
    pub risen: u32,
    /// The latest lock that sent, cancelled or raised lines.
    pub last_exchange: Option<Lock>,
    /// In a match, this game's seat.
    pub seat: Option<Seat>,
    pub opponent_is_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    /// The lines that have been neither cancelled nor raised yet.
    pub lines: u32,
    arrived: u32,
    /// The hole is drawn when the first row rises.
    hole: Option<usize>,
}

impl Attack {
    /// The first tick at which it may rise.
    pub fn due(&self) -> u32 {
        self.arrived.saturating_add(RISE_DELAY)
    }
}

impl Versus {
    pub fn new(seed: u64, opening: u32) -> Self {
        Self {
            attacks: VecDeque::new(),
            holes: Holes::new(seed),
            pending: 0,
            opening,
            last_sent: Attacks::default(),
            sent: 0,
            cancelled: 0,
            risen: 0,
            last_exchange: None,
            seat: None,
            opponent_is_over: false,
        }
    }

    pub fn receive(&mut self, lines: u32, tick: u32) {
        self.attacks.push_back(Attack { lines, arrived: tick, hole: None });
        self.pending += u64::from(lines);
    }

    pub fn receive_as_given(&mut self, lines: u32, due: u32, hole: Option<usize>) {
        self.attacks.push_back(Attack { lines, arrived: due.saturating_sub(RISE_DELAY), hole });
        self.pending += u64::from(lines);
    }

    /// Cancels or raises pending lines, and notes in the lock what it sent and what rose.
    pub fn cancel_or_raise_garbage(
        &mut self,
        lock: &mut Lock,
        attacks: Attacks,
        board: &mut Board,
    ) {
        if lock.rows() > 0 {
            self.last_sent = attacks.map(|lines| {
                let sent_so_far = u64::from(self.sent) + u64::from(lock.sent);
                let cancels_double = lock.number <= self.opening && self.pending >= sent_so_far;
                let (cancelled, sent) = cancel_or_send(lines, self.pending, cancels_double);
                self.cancel(cancelled);
                lock.cancelled = lock.cancelled.saturating_add(cancelled);
                lock.sent = lock.sent.saturating_add(sent);
                sent
            });
        } else {
            lock.risen = self.raise(lock.tick, board) as u8;
        }
        self.count(lock);
    }

    /// Follows a lock of an imported game, which states what it cancelled and what rose.
    pub fn follow(&mut self, lock: &Lock) {
        self.cancel(lock.cancelled() + lock.risen());
        self.count(lock);
    }

    fn count(&mut self, lock: &Lock) {
        if lock.attack > 0 || lock.risen > 0 {
            self.last_exchange = Some(*lock);
        }
        self.sent = self.sent.saturating_add(lock.sent());
        self.cancelled = self.cancelled.saturating_add(lock.cancelled());
        self.risen = self.risen.saturating_add(lock.risen());
    }

    fn cancel(&mut self, mut lines: u32) {
        while lines > 0 && !self.attacks.is_empty() {
            lines -= self.take_from_the_oldest(lines);
        }
    }

    /// Returns how many rows rose.
    fn raise(&mut self, tick: u32, board: &mut Board) -> u32 {
        let mut risen = 0;
        while risen < MOST_RISING
            && let Some(oldest) = self.attacks.front_mut()
            && tick.saturating_sub(oldest.arrived) >= RISE_DELAY
        {
            board.push_garbage(*oldest.hole.get_or_insert_with(|| self.holes.draw()));
            risen += self.take_from_the_oldest(1);
        }
        risen
    }

    /// Takes up to `most` lines from the oldest attack, and returns how many it took.
    fn take_from_the_oldest(&mut self, most: u32) -> u32 {
        let lines = self.attacks[0].lines.min(most);
        self.attacks[0].lines -= lines;
        self.pending -= u64::from(lines);
        if self.attacks[0].lines == 0 {
            self.attacks.pop_front();
        }
        lines
    }
}
