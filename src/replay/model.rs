//! A recorded game, whichever file it came from.

use std::sync::Arc;

use super::claim::Check;
use super::header::{Header, Origin};
use super::input::{Input, Moment};
use crate::engine::Setup;

/// A game's setup, its timestamped actions and its checks, from a recording or a script.
///
/// ```
/// use blocktape::Replay;
///
/// let replay: Replay = "pieces IT  board XX....XXXX end  down 19 wait 1  expect lines 1".parse()?;
/// assert_eq!(replay.last().score(), 59);
/// assert!(replay.verify().is_ok());
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) header: Header,
    /// They are in order of tick, and shared with every player.
    pub(super) inputs: Arc<Vec<Input>>,
    /// They are in order of moment.
    pub(super) checks: Vec<Check>,
    /// The file's last tick, which in a script may come after the game's.
    pub(super) end: u32,
    pub(super) cut_at: Option<usize>,
}

impl Replay {
    /// A game that has not begun.
    pub(crate) fn new(header: Header) -> Self {
        Self { header, inputs: Arc::default(), checks: Vec::new(), end: 0, cut_at: None }
    }

    /// How the game starts.
    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// Every action in order, with those that were blocked or came after the end.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Whether the solver, the bot and finesse can be used on it.
    pub(crate) fn has_srs(&self) -> bool {
        self.setup().rules().properties().has_srs
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// The byte at which a recording with no end record stops being whole.
    pub(crate) fn cut_at(&self) -> Option<usize> {
        self.cut_at
    }

    /// Where the file stops, which may be after the game does.
    pub(crate) fn end(&self) -> Moment {
        Moment { tick: self.end, inputs: self.inputs.len() as u32 }
    }

    /// Just after the actions stamped `tick`, or the end if that is sooner.
    pub(crate) fn moment(&self, tick: u32) -> Moment {
        Moment::after(&self.inputs, tick.min(self.end))
    }

    /// The same game up to `moment`, with nothing to check.
    pub(crate) fn until(&self, moment: Moment) -> Self {
        let inputs = Arc::new(self.inputs[..moment.inputs as usize].to_vec());
        Self { inputs, end: moment.tick, ..Self::new(self.header.clone()) }
    }

    /// The same game with nothing to check, which is cheap to copy.
    pub(crate) fn without_checks(&self) -> Self {
        Self { inputs: Arc::clone(&self.inputs), end: self.end, ..Self::new(self.header.clone()) }
    }

    /// The header for a new recording that goes on from this game.
    pub(crate) fn sequel_header(&self, origin: Origin) -> Header {
        let knows_repeats = self.header.knows_repeats || self.inputs.is_empty();
        Header { origin, knows_repeats, identity: None, ..self.header.clone() }
    }

    /// The moves alone: with no checks, and nothing of how or where it was played.
    pub(crate) fn plain(&self) -> Self {
        Self { header: self.sequel_header(Origin::Scripted), ..self.without_checks() }
    }
}

impl From<Setup> for Replay {
    /// A game that has not begun, as a [`Recorder`](crate::Recorder) can go on from.
    fn from(setup: Setup) -> Self {
        Self::new(Header::new(setup, Origin::Scripted))
    }
}
