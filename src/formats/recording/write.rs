//! Writing a recording, a record at a time.

use super::framing::{append, preamble};
use super::records::{
    ACTIONS, MAX_INPUTS_PER_RECORD, MODES, ORIGINS, Opening, Record, Stretch, code,
};
use crate::engine::Game;
use crate::replay::digest::status_code;
use crate::replay::{Builder, Check, Claim, Figure, Header, Input, Replay};
use crate::word::Word;

#[derive(Clone, Debug)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The tick that `bytes` reaches.
    written_tick: u32,
    pending: Vec<Input>,
    /// How many of the game's inputs and checks it has been given.
    taken: (usize, usize),
    ends_with_digest: bool,
}

impl Writer {
    pub fn new(Header { setup, origin }: &Header) -> Self {
        let pieces: Vec<u8> = setup.pieces().iter().map(|piece| piece.letter()).collect();
        let header = Opening {
            rules: setup.rules().word(),
            mode: code(&MODES, setup.mode()),
            level: setup.level() as u8,
            seed: setup.seed(),
            origin: code(&ORIGINS, *origin),
            pieces: &pieces,
            board: setup.rows().as_flattened(),
        };
        let mut bytes = preamble();
        append(&mut bytes, &header);
        Self { bytes, written_tick: 0, pending: Vec::new(), taken: (0, 0), ends_with_digest: false }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn written_tick(&self) -> u32 {
        self.written_tick
    }

    /// Takes in what a game in play has gained. Inputs after its last check wait for a flush.
    pub fn follow(&mut self, record: &Builder) {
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
            let stretch = self.take_stretch(tick);
            self.append(&Record::Play(stretch));
        }
    }

    fn claim(&mut self, tick: u32, claim: &Claim) {
        let record = Record::for_claim(claim, || self.take_stretch(tick));
        self.flush(tick);
        self.append(&record);
    }

    /// `result` has the subjects of [`Claim::result`], in any order.
    fn end<'a>(&mut self, tick: u32, result: impl IntoIterator<Item = &'a Claim>) {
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
