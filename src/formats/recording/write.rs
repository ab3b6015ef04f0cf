//! Writing a recording, a record at a time.

use super::claims::{End, Expect};
use super::framing::{append, preamble};
use super::v2::{CHECK, END, EXPECT, PLAY, REPEATS};
use super::{events, opening};
use crate::engine::Game;
use crate::formats::codec::encode;
use crate::replay::{Builder, Check, Claim, Header, Input, Replay};

const MAX_INPUTS_PER_RECORD: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The tick that `bytes` reaches.
    written_tick: u32,
    pending: Vec<Input>,
    /// How many of the game's inputs and checks it has been given.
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
            written_tick: 0,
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
        self.written_tick
    }

    /// Takes in what a game in play has gained. Inputs after its last check wait for a flush.
    pub fn follow(&mut self, record: &Builder) {
        if record.header.knows_repeats != self.knows_repeats {
            self.knows_repeats = record.header.knows_repeats;
            self.append(&encode(&(REPEATS, self.knows_repeats)));
        }
        for check in &record.checks()[self.taken.1..] {
            self.take_inputs(&record.inputs()[..check.at.inputs as usize]);
            self.claim(check.at.tick, &check.claim);
        }
        self.taken.1 = record.checks().len();
        self.take_inputs(record.inputs());
    }

    /// Adds the end record of a game that it has followed; nothing may come after it.
    pub fn close(&mut self, game: &Game) {
        if !(self.ends_with_digest && self.is_written_to(game.tick())) {
            self.claim(game.tick(), &Claim::digest(game));
        }
        self.end(game.tick(), &Claim::result(game));
    }

    /// `inputs` are all of them so far.
    fn take_inputs(&mut self, inputs: &[Input]) {
        for &input in &inputs[self.taken.0..] {
            self.input(input);
        }
        self.taken.0 = inputs.len();
    }

    fn input(&mut self, input: Input) {
        self.pending.push(input);
        if self.pending.len() == MAX_INPUTS_PER_RECORD {
            self.flush(input.tick);
        }
    }

    pub fn flush(&mut self, tick: u32) {
        if !self.is_written_to(tick) {
            self.append_events(vec![PLAY], tick);
        }
    }

    fn claim(&mut self, tick: u32, claim: &Claim) {
        if let Claim::Digest(digest) = claim {
            self.append_events(encode(&(CHECK, digest.to_le_bytes())), tick);
        } else if let Some(expect) = Expect::of(claim) {
            self.flush(tick);
            self.append(&encode(&(EXPECT, expect)));
        }
    }

    fn end<'a>(&mut self, tick: u32, result: impl IntoIterator<Item = &'a Claim>) {
        self.flush(tick);
        self.append(&encode(&(END, End::of(tick, result))));
    }

    fn is_written_to(&self, tick: u32) -> bool {
        self.pending.is_empty() && self.written_tick == tick
    }

    /// Ends `body` with the pending inputs and the time up to `tick`.
    fn append_events(&mut self, mut body: Vec<u8>, tick: u32) {
        events::write(self.written_tick, &self.pending, tick, &mut body);
        self.pending.clear();
        self.written_tick = tick;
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
    for Check { at, claim, .. } in checks {
        writer.take_inputs(&replay.inputs()[..at.inputs as usize]);
        let fits_end_record = *at == replay.end()
            && ["score", "lines", "pieces", "status"].contains(&claim.subject())
            && result.iter().all(|taken| taken.subject() != claim.subject());
        if fits_end_record {
            result.push(claim);
        } else {
            writer.claim(at.tick, claim);
        }
    }
    writer.end(replay.end().tick, result);
    writer.bytes
}
