//! Writing a recording, a record at a time.

use super::framing::{append, preamble};
use super::records::{
    ACTIONS, Header, MAX_INPUTS_PER_RECORD, MODES, ORIGINS, Record, Stretch, code,
};
use crate::engine::Setup;
use crate::replay::claim::{Claim, Figure};
use crate::replay::digest::status_code;
use crate::replay::model::{Check, Input};
use crate::replay::{Origin, Replay};
use crate::word::Word;

#[derive(Clone, Debug)]
pub(in crate::replay) struct Writer {
    bytes: Vec<u8>,
    /// The tick that `bytes` reaches.
    written_tick: u32,
    pending: Vec<Input>,
    ends_with_digest: bool,
}

impl Writer {
    pub fn new(setup: &Setup, origin: Origin) -> Self {
        let pieces: Vec<u8> = setup.pieces.iter().map(|piece| piece.letter()).collect();
        let header = Header {
            rules: setup.rules.word(),
            mode: code(&MODES, setup.mode),
            level: setup.level as u8,
            seed: setup.seed,
            origin: code(&ORIGINS, origin),
            pieces: &pieces,
            board: setup.board.as_flattened(),
        };
        let mut bytes = preamble();
        append(&mut bytes, &header);
        Self { bytes, written_tick: 0, pending: Vec::new(), ends_with_digest: false }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn written_tick(&self) -> u32 {
        self.written_tick
    }

    pub fn has_just_checked(&self, tick: u32) -> bool {
        self.ends_with_digest && self.is_written_to(tick)
    }

    pub fn input(&mut self, input: Input) {
        self.pending.push(input);
        if self.pending.len() == MAX_INPUTS_PER_RECORD {
            self.flush(input.tick);
        }
    }

    pub fn flush(&mut self, tick: u32) {
        if !self.is_written_to(tick) {
            let stretch = self.take_stretch(tick);
            self.append(&Record::Play(stretch));
        }
    }

    pub fn claim(&mut self, tick: u32, claim: &Claim) {
        let record = Record::for_claim(claim, || self.take_stretch(tick));
        self.flush(tick);
        self.append(&record);
    }

    /// `result` has the subjects of [`Claim::result`], in any order.
    pub fn end<'a>(&mut self, tick: u32, result: impl IntoIterator<Item = &'a Claim>) {
        let (mut score, mut lines, mut pieces, mut status) = (0, 0, 0, 0);
        for claim in result {
            match *claim {
                Claim::Figure(Figure::Score, value) => score = value,
                Claim::Figure(Figure::Lines, value) => lines = value,
                Claim::Figure(Figure::Pieces, value) => pieces = value,
                Claim::Status(value) => status = status_code(value),
                _ => {}
            }
        }
        self.flush(tick);
        self.append(&Record::End { tick, score, lines, pieces, status });
    }

    fn is_written_to(&self, tick: u32) -> bool {
        self.pending.is_empty() && self.written_tick == tick
    }

    fn take_stretch(&mut self, until: u32) -> Stretch {
        let mut ticks_to = |tick: u32| tick - std::mem::replace(&mut self.written_tick, tick);
        let pack = |input: Input| {
            u64::from(ticks_to(input.tick)) * 8 + u64::from(code(&ACTIONS, input.action))
        };
        let inputs = self.pending.drain(..).map(pack).collect();
        Stretch { inputs, wait: ticks_to(until) }
    }

    fn append(&mut self, record: &Record) {
        self.ends_with_digest = matches!(record, Record::Check(..) | Record::CheckAtOnce(..));
        append(&mut self.bytes, record);
    }
}

/// `checks` must include the result at the last moment.
pub(in crate::replay) fn write(replay: &Replay, checks: &[Check]) -> Vec<u8> {
    let mut writer = Writer::new(&replay.setup, replay.origin);
    let mut result: Vec<&Claim> = Vec::new();
    let mut written = 0;
    for Check { at, claim, .. } in checks {
        for input in &replay.inputs[written..at.inputs as usize] {
            writer.input(*input);
        }
        written = at.inputs as usize;
        let fits_end_record = *at == replay.last_moment()
            && ["score", "lines", "pieces", "status"].contains(&claim.subject())
            && result.iter().all(|taken| taken.subject() != claim.subject());
        if fits_end_record {
            result.push(claim);
        } else {
            writer.claim(at.tick, claim);
        }
    }
    writer.end(replay.end, result);
    writer.into_bytes()
}
