//! One side of a match, as a game of one player.

use std::sync::Arc;

use super::claim::{Check, Claim};
use super::event::{Cause, GameEvent, Moment};
use super::header::{Header, Players};
use super::model::Replay;
use crate::engine::{MAX_INCOMING, Seat};

const MOST_STEPS_AN_ATTACK: u32 = 1000;

impl Replay {
    /// This side alone, with an `incoming` for each attack that reached it, so it has the same
    /// locks. A game of one player comes back as it is.
    pub(crate) fn side(&self) -> Self {
        if !self.is_a_match() {
            return self.clone();
        }
        let (end, mut opponent) = (self.last().tick(), self.player_at(self.seat.other()));
        let mut attacks: Vec<GameEvent> = Vec::new();
        // An imported side has its own `incoming` already.
        while let Some(lock) =
            opponent.next_lock().filter(|lock| !self.is_imported() && lock.tick() < end)
        {
            for mut lines in opponent.game().attacks_just_sent() {
                // No board can take so many lines that it matters where a huge attack is split.
                for _ in 0..lines.div_ceil(MAX_INCOMING).min(MOST_STEPS_AN_ATTACK) {
                    let cause = Cause::Incoming(lines.min(MAX_INCOMING) as u16);
                    attacks.push(GameEvent { tick: lock.tick() + 1, seat: Seat::One, cause });
                    lines -= lines.min(MAX_INCOMING);
                }
            }
        }
        let own =
            self.events.iter().enumerate().filter(|(_, it)| it.seat == self.seat && it.tick <= end);
        let (places, keys): (Vec<usize>, Vec<GameEvent>) =
            own.map(|(place, &key)| (place, GameEvent { seat: Seat::One, ..key })).unzip();
        let carried_over = |check: &Check| {
            let keys_before = places.partition_point(|&place| place < check.at.events as usize);
            let events = Moment::after(&attacks, check.at.tick).events + keys_before as u32;
            Check { at: Moment { events, ..check.at }, seat: Seat::One, ..check.clone() }
        };
        let still_holds = |it: &&Check| {
            it.seat == self.seat && it.at.tick <= end && !matches!(it.claim, Claim::Winner(_))
        };
        let checks = self.checks.iter().filter(still_holds).map(carried_over).collect();
        // The sort is stable, so an attack arrives before the keys of its tick.
        let mut events = [attacks, keys].concat();
        events.sort_by_key(|event| event.tick);
        let header = Header {
            setup: self.setup().clone().alone(),
            players: Players::named([&self.header.players.names()[self.seat], ""], Seat::One),
            identity: None,
            bookmark: self.bookmark_for(self.seat),
            ..self.header.clone()
        };
        Self { events: Arc::new(events), checks, end, ..Self::new(header) }
    }
}
