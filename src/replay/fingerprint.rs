//! Recognising an imported game in another copy of it.
//!
//! Each player of a match saves a copy, in which the opponent's side may stop a moment early, and
//! a later reader may mend a copy's names or its last tick. What all copies share is the pieces
//! that were dealt and the keys that were pressed.

use super::event::Cause;
use super::model::Replay;
use crate::engine::{Action, Piece, Seat, Setup, Source, TICKS_PER_SECOND};

/// Every imported game names at least two bags. How many more depends on where the copy stops.
const SHARED_PIECES: usize = 2 * Piece::ALL.len();
/// A side ends at most this much earlier in the opponent's copy than in the player's own.
const MAX_LAG_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Returns a number that all copies of a game share, and few other games do. It needs only the header.
pub(crate) fn deal_key(setup: &Setup) -> u32 {
    let pieces = setup.pieces().iter().take(SHARED_PIECES);
    crc32fast::hash(&pieces.map(|piece| piece.letter()).collect::<Vec<u8>>())
}

/// The part of an imported game that tells it from every other.
#[derive(Clone, Debug)]
pub(crate) struct Fingerprint {
    source: Option<Source>,
    deal_key: u32,
    sides: Vec<PlayedKeys>,
}

#[derive(Clone, Debug, PartialEq)]
struct PlayedKeys {
    /// The tick and the action of each key press.
    presses: Vec<(u32, Action)>,
    last_tick: u32,
}

/// How two copies of one game differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Likeness {
    /// Whether both hold the whole of the same play, as two readings of one file do.
    pub is_exact: bool,
    /// Whether player 1 of one copy is player 2 of the other.
    pub is_swapped: bool,
}

impl Fingerprint {
    pub fn of(replay: &Replay) -> Self {
        let side = |&seat: &Seat| {
            let mut keys = PlayedKeys { presses: Vec::new(), last_tick: 0 };
            for event in replay.events().iter().filter(|event| event.seat == seat) {
                keys.last_tick = event.tick;
                if let Cause::Key(stroke) = event.cause
                    && !stroke.is_repeat
                {
                    keys.presses.push((event.tick, stroke.action));
                }
            }
            keys
        };
        let setup = replay.setup();
        let sides = setup.seats().iter().map(side).collect();
        Self { source: setup.source(), deal_key: deal_key(setup), sides }
    }

    /// Returns a number that two readings of one file share, whichever side each puts first.
    pub fn checksum(&self) -> u64 {
        let of_a_side = |side: &PlayedKeys| {
            let mut crc = crc32fast::Hasher::new();
            for &(tick, action) in &side.presses {
                crc.update(&tick.to_le_bytes());
                crc.update(&[action as u8]);
            }
            crc.finalize()
        };
        let keys = self.sides.iter().map(of_a_side).fold(0, u32::wrapping_add);
        u64::from(self.deal_key) << 32 | u64::from(keys)
    }

    /// Returns `None` if the two are different games.
    pub fn compare(&self, other: &Self) -> Option<Likeness> {
        if (self.source, self.deal_key) != (other.source, other.deal_key) {
            return None;
        }
        match (&self.sides[..], &other.sides[..]) {
            ([ours], [theirs]) if ours.presses == theirs.presses => {
                Some(Likeness { is_exact: true, is_swapped: false })
            }
            ([one, two], [first, second]) => {
                // Both pairings agree if the two players pressed the same keys.
                [(first, second, false), (second, first, true)]
                    .into_iter()
                    .filter(|(a, b, _)| one.agrees_with(a) && two.agrees_with(b))
                    .map(|(a, b, is_swapped)| Likeness {
                        is_exact: one == a && two == b,
                        is_swapped,
                    })
                    .min_by_key(|likeness| !likeness.is_exact)
            }
            _ => None,
        }
    }
}

impl PlayedKeys {
    /// Returns whether both have the same presses for as long as both go on.
    fn agrees_with(&self, other: &Self) -> bool {
        let end = self.last_tick.min(other.last_tick);
        self.last_tick.abs_diff(other.last_tick) <= MAX_LAG_TICKS
            && self.presses_before(end) == other.presses_before(end)
    }

    fn presses_before(&self, end: u32) -> &[(u32, Action)] {
        &self.presses[..self.presses.partition_point(|&(tick, _)| tick < end)]
    }
}
