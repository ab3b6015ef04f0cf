//! What a game has and does in versus. In any other mode its figures are 0, and it does nothing.

use std::sync::Arc;

use super::game::{Game, RuleSet};
use super::lock::Lock;
use super::seat::{Seat, Winner};
use super::state::Status;
use super::versus::{Attack, Versus};

impl Game {
    /// In versus, the lines that have arrived and have been neither cancelled nor raised.
    pub fn pending(&self) -> u64 {
        self.versus().map_or(0, |versus| versus.pending)
    }

    /// In versus, the lines of attack so far that were left after cancelling.
    pub fn sent(&self) -> u32 {
        self.versus().map_or(0, |versus| versus.sent)
    }

    /// In versus, the garbage rows that have risen so far.
    pub fn risen(&self) -> u32 {
        self.versus().map_or(0, |versus| versus.risen)
    }

    /// In a match, who has won. It is `None` until a player tops out.
    pub fn winner(&self) -> Option<Winner> {
        let mut is_over = [self.versus()?.opponent_is_over; 2];
        is_over[self.seat()?] = self.status() == Status::Over;
        Winner::given(is_over)
    }

    /// The pending lines that its own attacks have cancelled so far.
    pub(crate) fn cancelled(&self) -> u32 {
        self.versus().map_or(0, |versus| versus.cancelled)
    }

    /// Returns all the lines that have arrived so far.
    pub(crate) fn lines_arrived(&self) -> u64 {
        self.pending() + u64::from(self.risen()) + u64::from(self.cancelled())
    }

    /// Returns the separate attacks that the latest lock sent, in order.
    pub(crate) fn attacks_just_sent(&self) -> impl Iterator<Item = u32> + use<> {
        let has_sent = self.last_lock().is_some_and(|lock| lock.sent() > 0);
        let attacks = self.versus().filter(|_| has_sent).map(|versus| versus.last_sent);
        attacks.into_iter().flatten().filter(|&lines| lines > 0)
    }

    /// Returns how many more locks may cancel double.
    pub(crate) fn opening_left(&self) -> u32 {
        self.versus().map_or(0, |versus| versus.opening.saturating_sub(self.pieces()))
    }

    /// The latest lock that sent, cancelled or raised lines.
    pub(crate) fn last_exchange(&self) -> Option<Lock> {
        self.versus()?.last_exchange
    }

    /// `None` unless it is one side of a match.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.versus()?.seat
    }

    pub(crate) fn is_versus(&self) -> bool {
        self.versus().is_some()
    }

    /// The oldest comes first.
    pub(crate) fn pending_attacks(&self) -> impl Iterator<Item = &Attack> {
        self.versus().into_iter().flat_map(|versus| &versus.attacks)
    }

    /// Makes an attack arrive now, unless the game has ended.
    #[inline(never)]
    pub(crate) fn receive(&mut self, lines: u32) {
        let (tick, is_playing) = (self.tick(), self.is_playing());
        if is_playing && let Some(versus) = self.versus_mut() {
            versus.receive(lines, tick);
        }
    }

    /// Makes an attack of another game arrive, which may rise from the tick `due`. With no hole given, one is drawn.
    pub(crate) fn receive_as_given(&mut self, lines: u32, due: u32, hole: Option<usize>) {
        if let Some(versus) = self.versus_mut() {
            versus.receive_as_given(lines, due, hole);
        }
    }

    pub(crate) fn forget_pending_attacks(&mut self) {
        if let Some(versus) = self.versus_mut() {
            versus.attacks.clear();
            versus.pending = 0;
        }
    }

    pub(super) fn take_seat(&mut self, seat: Seat) {
        if let Some(versus) = self.versus_mut() {
            versus.seat = Some(seat);
        }
    }

    pub(super) fn note_that_the_opponent_is_over(&mut self) {
        if let Some(versus) = self.versus_mut() {
            versus.opponent_is_over = true;
        }
    }

    /// Ends a game that has outlasted its opponent's.
    pub(super) fn finish(&mut self) {
        if self.is_playing() {
            self.state.status = Status::Finished;
        }
    }

    pub(super) fn fewest_ticks_to_a_lock(&self) -> u32 {
        self.modern().map_or(1, |rules| rules.lock_delay_left())
    }

    fn versus(&self) -> Option<&Versus> {
        self.modern()?.versus.as_deref()
    }

    pub(super) fn versus_mut(&mut self) -> Option<&mut Versus> {
        let RuleSet::Modern(rules) = &mut self.rules else { return None };
        rules.versus.as_mut().map(Arc::make_mut)
    }
}
