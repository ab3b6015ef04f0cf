//! Writing a recording, a record at a time.

use super::claims::{ASSERTED, End, Expect};
use super::events::EventCursor;
use super::framing::{append, preamble};
use super::opening;
use super::v2::{CHECK, END, EXPECT, PLAY, REPEATS};
use crate::engine::Seat;
use crate::formats::codec::encode;
use crate::replay::{Builder, Check, Claim, GameEvent, Header, Recorder, Replay};

const MAX_EVENTS_PER_RECORD: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The tick and the seat that `bytes` reach.
    written: EventCursor,
    pending: Vec<GameEvent>,
    /// How many of the game's events and checks it has been given.
    taken: (usize, usize),
    ends_with_digest: bool,
    /// What the file says so far.
    knows_repeats: bool,
}

impl Writer {
    pub fn new(header: &Header) -> Self {
        let mut bytes = preamble();
        append(&mut bytes, &opening::write(header));
        Self {
            bytes,
            written: EventCursor::default(),
            pending: Vec::new(),
            taken: (0, 0),
            ends_with_digest: false,
            knows_repeats: header.knows_repeats,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn written_tick(&self) -> u32 {
        self.written.tick
    }

    /// Takes in what a game in play has gained. Events after its last check wait for a flush.
    pub fn follow(&mut self, record: &Builder) {
        if record.header.knows_repeats != self.knows_repeats {
            self.knows_repeats = record.header.knows_repeats;
            self.append(&encode(&(REPEATS, self.knows_repeats)));
        }
        for check in &record.checks()[self.taken.1..] {
            self.take_events(&record.events()[..check.at.events as usize]);
            self.check(check);
        }
        self.taken.1 = record.checks().len();
        self.take_events(record.events());
    }

    /// Adds the end record of a game that it has followed; nothing may come after it.
    pub fn close(&mut self, recorder: &Recorder) {
        let (arena, now) = (recorder.arena(), recorder.record().now());
        if let Some(second) = arena.opponent_of(Seat::One) {
            for claim in [Claim::digest(second)].into_iter().chain(Claim::result(second)) {
                self.check(&Check::new(now, Seat::Two, claim));
            }
        }
        let (end, game) = (EventCursor { tick: now.tick, seat: Seat::One }, arena.game(Seat::One));
        if !(self.ends_with_digest && self.is_written_to(end)) {
            self.check(&Check::new(now, Seat::One, Claim::digest(game)));
        }
        self.end(now.tick, &Claim::result(game));
    }

    /// `events` are all of them so far.
    fn take_events(&mut self, events: &[GameEvent]) {
        for &event in &events[self.taken.0..] {
            self.pending.push(event);
            if self.pending.len() == MAX_EVENTS_PER_RECORD {
                self.flush(event.tick);
            }
        }
        self.taken.0 = events.len();
    }

    pub fn flush(&mut self, tick: u32) {
        let seat = self.pending.last().map_or(self.written.seat, |event| event.seat);
        self.write_to(EventCursor { tick, seat });
    }

    fn write_to(&mut self, end: EventCursor) {
        if !self.is_written_to(end) {
            self.append_events(vec![PLAY], end);
        }
    }

    fn check(&mut self, check: &Check) {
        let (at, claim) = (EventCursor { tick: check.at.tick, seat: check.seat }, &check.claim);
        if let Claim::Digest(digest) = claim {
            self.append_events(encode(&(CHECK, digest.to_le_bytes())), at);
        } else if let Some(expect) = Expect::of(claim) {
            self.write_to(at);
            let mut body = encode(&(EXPECT, expect));
            body.extend(check.is_asserted.then_some(ASSERTED));
            self.append(&body);
        }
    }

    /// The result is player 1's.
    fn end<'a>(&mut self, tick: u32, result: impl IntoIterator<Item = &'a Claim>) {
        self.write_to(EventCursor { tick, seat: Seat::One });
        self.append(&encode(&(END, End::of(tick, result))));
    }

    fn is_written_to(&self, end: EventCursor) -> bool {
        self.pending.is_empty() && self.written == end
    }

    /// Ends `body` with the pending events, and whatever else leads to `end`.
    fn append_events(&mut self, mut body: Vec<u8>, end: EventCursor) {
        self.written.write(&self.pending, end, &mut body);
        self.pending.clear();
        self.append(&body);
    }

    fn append(&mut self, body: &[u8]) {
        self.ends_with_digest = body[0] == CHECK;
        append(&mut self.bytes, body);
    }
}

/// `checks` must include the result at the last moment.
pub(crate) fn write(replay: &Replay, checks: &[Check]) -> Vec<u8> {
    let mut writer = Writer::new(replay.header());
    let mut result: Vec<&Claim> = Vec::new();
    for check @ Check { at, seat, claim, .. } in checks {
        writer.take_events(&replay.events()[..at.events as usize]);
        let fits_end_record = (*at, *seat) == (replay.end(), Seat::One)
            && check.is_a_plain_value()
            && ["score", "lines", "pieces", "status"].contains(&claim.subject())
            && result.iter().all(|taken| taken.subject() != claim.subject());
        if fits_end_record {
            result.push(claim);
        } else {
            writer.check(check);
        }
    }
    writer.end(replay.end().tick, result);
    writer.bytes
}
