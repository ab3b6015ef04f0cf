//! The one way to make a [`Replay`], which keeps it in order and within the limits.

use std::fmt;
use std::sync::Arc;

use super::claim::{Check, Claim};
use super::header::Header;
use super::input::{Input, Moment, Stroke};
use super::model::Replay;

pub(crate) const MAX_ACTIONS: usize = 20_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub header: Header,
    inputs: Vec<Input>,
    checks: Vec<Check>,
    tick: u32,
}

/// It displays as the end of a sentence such as "the script is…".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NotInTheRules,
    TooManyActions,
    TooLate,
}

impl Builder {
    pub fn new(header: Header) -> Self {
        Self { header, inputs: Vec::new(), checks: Vec::new(), tick: 0 }
    }

    pub fn now(&self) -> Moment {
        Moment { tick: self.tick, inputs: self.inputs.len() as u32 }
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    pub fn actions_left(&self) -> usize {
        MAX_ACTIONS - self.inputs.len()
    }

    #[inline]
    pub fn act(&mut self, stroke: Stroke, count: usize) -> Result<(), Refusal> {
        if !self.header.setup.rules().allows(stroke.action) {
            return Err(Refusal::NotInTheRules);
        } else if count > self.actions_left() {
            return Err(Refusal::TooManyActions);
        }
        self.inputs.extend(std::iter::repeat_n(Input { tick: self.tick, stroke }, count));
        Ok(())
    }

    pub fn wait(&mut self, ticks: u64) -> Result<(), Refusal> {
        let tick = u64::from(self.tick).saturating_add(ticks);
        self.tick = u32::try_from(tick).map_err(|_| Refusal::TooLate)?;
        Ok(())
    }

    /// Does nothing if that tick has passed.
    pub fn wait_until(&mut self, tick: u32) {
        self.tick = self.tick.max(tick);
    }

    /// Takes back the inputs and the time since `moment`, which no check may follow.
    pub fn rewind(&mut self, moment: Moment) {
        self.inputs.truncate(moment.inputs as usize);
        self.tick = moment.tick;
    }

    /// `line` is its line in a script.
    pub fn claim(&mut self, claim: Claim, line: Option<u32>) {
        self.checks.push(Check { at: self.now(), claim, line });
    }

    pub fn finish(self) -> Replay {
        let Self { header, inputs, checks, tick } = self;
        Replay { header, inputs: Arc::new(inputs), checks, end: tick, cut_at: None }
    }

    /// Ends a recording that stops being whole at this byte.
    pub fn cut_off(self, byte: usize) -> Replay {
        Replay { cut_at: Some(byte), ..self.finish() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotInTheRules => "not in its rules",
            Self::TooManyActions => "over the limit of 20 million actions",
            Self::TooLate => "past the last tick, 4294967295",
        })
    }
}
