//! A line for each locked piece.

use std::fmt;

use super::finesse;
use crate::engine::{Action, Clear, Lock};
use crate::formats::script::step_text;
use crate::replay::{Input, Replay, Stroke};
use crate::search::{Move, Placement};

pub(crate) struct Entry<'a> {
    pub lock: Lock,
    /// Those since the lock before.
    pub inputs: &'a [Input],
    /// How many of them came before the piece spawned, the last being a hold that acted.
    pub before_the_hold: usize,
    pub presses: Option<u32>,
    pub par: Option<u32>,
}

pub(crate) fn log(replay: &Replay) -> impl Iterator<Item = Entry<'_>> {
    let has_finesse = replay.has_srs() && replay.header().knows_repeats;
    let mut player = replay.player();
    std::iter::from_fn(move || {
        let (stack, level) = (*player.game().occupancy(), player.game().level());
        let (first, mut before_the_hold) = (player.now().inputs as usize, 0);
        let lock = loop {
            let step = player.next_step()?;
            if step.input.is_some_and(|it| it.action() == Action::Hold) && step.outcome.changed() {
                before_the_hold = player.now().inputs as usize - first;
            }
            if let Some(lock) = step.outcome.lock() {
                break lock;
            }
        };
        let inputs = &replay.inputs()[first..player.now().inputs as usize];
        let mut entry = Entry { lock, inputs, before_the_hold, presses: None, par: None };
        if has_finesse {
            entry.presses = Some(entry.strokes().map(finesse::presses).sum());
            entry.par = finesse::par(&lock, &stack, level);
        }
        Some(entry)
    })
}

impl Entry<'_> {
    /// Those of the piece that locked.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke> {
        self.inputs[self.before_the_hold..].iter().map(|input| input.stroke)
    }

    /// Only for a modern game.
    pub fn played(&self) -> Move {
        Move { holds: self.before_the_hold > 0, placement: Placement::of_lock(&self.lock) }
    }

    pub fn finesse_faults(&self) -> u32 {
        self.presses.zip(self.par).map_or(0, |(presses, par)| presses.saturating_sub(par))
    }

    /// What is worth saying of it besides its place and its points.
    fn remarks(&self) -> Vec<String> {
        let (lock, mut remarks) = (&self.lock, Vec::new());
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
        if let (Some(par), faults @ 1..) = (self.par, self.finesse_faults()) {
            remarks.push(format!("{faults} over par {par}"));
        }
        remarks
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lock = &self.lock;
        let cells = lock.cells().map(|(x, y)| format!("{x},{y}")).join(" ");
        write!(f, "{:>3} {}  tick {:<5} {cells:19}", lock.number(), lock.piece(), lock.tick())?;
        write!(f, " {:>+5} ", lock.points())?;
        for run in self.inputs.chunk_by(|a, b| a.stroke == b.stroke) {
            write!(f, " {}", step_text(Some(run[0].stroke), run.len() as u32))?;
        }
        let remarks = self.remarks();
        if self.inputs.is_empty() {
            write!(f, " no keys")?;
        }
        if !remarks.is_empty() {
            write!(f, "  [{}]", remarks.join(", "))?;
        }
        Ok(())
    }
}
