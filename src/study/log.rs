//! A line for each locked piece.

use std::fmt;

use super::finesse;
use crate::engine::Clear;
use crate::formats::script::step_text;
use crate::replay::{Header, Replay, Stroke, Turn};

/// A turn with its finesse, where that can be known.
pub(crate) struct LogEntry<'a> {
    pub turn: Turn<'a>,
    pub presses: Option<u32>,
    pub par: Option<u32>,
}

pub(crate) fn log(replay: &Replay) -> impl Iterator<Item = LogEntry<'_>> {
    replay.turns().map(|turn| LogEntry::of(turn, replay.header()))
}

impl<'a> LogEntry<'a> {
    pub fn of(turn: Turn<'a>, header: &Header) -> Self {
        if !finesse::can_be_judged(header) {
            return Self { turn, presses: None, par: None };
        }
        let presses = Some(turn.strokes().map(finesse::presses).sum());
        Self { presses, par: finesse::par(&turn.before, &turn.lock), turn }
    }

    pub fn finesse_faults(&self) -> u32 {
        self.presses.zip(self.par).map_or(0, |(presses, par)| presses.saturating_sub(par))
    }

    /// What is worth saying of it besides its place and its points.
    fn remarks(&self) -> Vec<String> {
        let (lock, mut remarks) = (&self.turn.lock, Vec::new());
        if lock.clear() != Clear::None {
            remarks.push(lock.clear().to_string());
        }
        if lock.is_back_to_back() {
            remarks.push("back-to-back".to_owned());
        }
        if lock.is_all_clear() {
            remarks.push("all-clear".to_owned());
        }
        if lock.combo() > 0 {
            remarks.push(format!("combo {}", lock.combo()));
        }
        if lock.attack() > 0 {
            remarks.push(format!("attack {}", lock.attack()));
        }
        for (word, lines) in
            [("cancelled", lock.cancelled()), ("sent", lock.sent()), ("risen", lock.risen())]
        {
            if lines > 0 {
                remarks.push(format!("{word} {lines}"));
            }
        }
        if let (Some(par), faults @ 1..) = (self.par, self.finesse_faults()) {
            remarks.push(format!("{faults} over par {par}"));
        }
        remarks
    }
}

impl fmt::Display for LogEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lock = &self.turn.lock;
        let cells = lock.cells().map(|(x, y)| format!("{x},{y}")).join(" ");
        write!(f, "{:>3} {}  tick {:<5} {cells:19}", lock.number(), lock.piece(), lock.tick())?;
        write!(f, " {:>+5} ", lock.points())?;
        let strokes: Vec<Stroke> = self.turn.inputs().map(|input| input.stroke).collect();
        for run in strokes.chunk_by(|a, b| a == b) {
            write!(f, " {}", step_text(Some(run[0]), run.len() as u32))?;
        }
        let remarks = self.remarks();
        if strokes.is_empty() {
            write!(f, " no keys")?;
        }
        if !remarks.is_empty() {
            write!(f, "  [{}]", remarks.join(", "))?;
        }
        Ok(())
    }
}
