//! A recorded game, whichever file it came from.

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::claim::Claim;
use super::{Error, Player, binary, script};
use crate::engine::{Action, Game, Setup};
use crate::word::words;

pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
pub(super) const MAX_ACTIONS: usize = 20_000_000;
pub(super) const TOO_MANY_ACTIONS: &str = "over the limit of 20 million actions";
pub(super) const TOO_LATE: &str = "past the last tick, 4294967295";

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
    pub(crate) setup: Setup,
    pub(crate) origin: Origin,
    /// In order of tick; shared with every [`Player`].
    pub(crate) inputs: Arc<Vec<Input>>,
    /// In order of moment.
    pub(crate) checks: Vec<Check>,
    /// The file's last tick, which in a script may come after the game's.
    pub(crate) end: u32,
    /// The byte at which a recording with no end record stops being whole.
    pub(crate) cut_at: Option<usize>,
}

/// How a game came to be played, which decides whether it ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Fresh,
    Seeded,
    Scripted,
    Raced,
    /// A fresh game that was left and picked up again.
    Continued,
    TakenOver,
}

words!(Origin {
    Fresh => "fresh", Seeded => "seeded", Scripted => "scripted",
    Raced => "raced", Continued => "continued", TakenOver => "taken-over",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub tick: u32,
    pub action: Action,
}

/// A point in a game. The tick alone would not do: several actions can share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    pub tick: u32,
    pub inputs: u32,
}

impl Moment {
    pub(super) fn after(inputs: &[Input], tick: u32) -> Self {
        Self { tick, inputs: inputs.partition_point(|input| input.tick <= tick) as u32 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Check {
    pub at: Moment,
    pub claim: Claim,
    /// Its line in a script.
    pub line: Option<u32>,
}

/// Reads to the end, but never more than the file limit allows.
pub(crate) fn read_limited(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::new(format!("cannot read it: {error}")))?;
    within_limit(&bytes)?;
    Ok(bytes)
}

pub(crate) fn within_limit(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new("the file is over the size limit of 64 MiB"));
    }
    Ok(())
}

impl Replay {
    /// Reads a recording or a script, telling them apart by content.
    ///
    /// A cut-off recording loads up to its last whole record, and fails [`verify`](Self::verify).
    ///
    /// # Errors
    ///
    /// If the source cannot be read, is empty, damaged, mistyped or over a limit, or needs a newer
    /// blocktape.
    ///
    /// ```
    /// # use blocktape::Replay;
    /// let file = std::fs::File::open("replays/classic-one-row-scores-40.script")?;
    /// assert_eq!(Replay::load(file)?.last().lines(), 1);
    ///
    /// let error = Replay::load("lefft".as_bytes()).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1, column 1: unknown word `lefft`; did you mean `left`?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(source: impl Read) -> Result<Self, Error> {
        Self::from_bytes(&read_limited(source)?)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        within_limit(bytes)?;
        if binary::is_recording(bytes) { binary::read(bytes) } else { script::read(bytes) }
    }

    /// A game that has not begun.
    pub(crate) fn new(setup: Setup, origin: Origin) -> Self {
        Self { setup, origin, inputs: Arc::default(), checks: Vec::new(), end: 0, cut_at: None }
    }

    /// A player at the very start, before any action.
    pub fn player(&self) -> Player {
        Player::new(self)
    }

    /// The game after `tick` ticks and the actions stamped `tick`, or at its end if that is sooner.
    pub fn at(&self, tick: u32) -> Game {
        let mut player = self.player();
        player.seek(tick);
        player.into_game()
    }

    /// The game at its end.
    pub fn last(&self) -> Game {
        self.at(self.end)
    }

    /// The bytes of a `.replay` file: this game, its checks, and a check at any lock that has none.
    pub fn to_recording(&self) -> Vec<u8> {
        binary::write(self, &self.completed_checks())
    }

    /// The text of a `.script` file, with the same checks as [`to_recording`](Self::to_recording).
    pub fn to_script(&self) -> String {
        script::write(self, &self.completed_checks())
    }

    /// Whether the player could not have chosen the pieces or the board, or tried any of it before.
    pub(crate) fn is_fresh(&self) -> bool {
        matches!(self.origin, Origin::Fresh | Origin::Continued)
            && self.setup.pieces.is_empty()
            && self.setup.board.is_empty()
    }

    pub(crate) fn last_moment(&self) -> Moment {
        Moment { tick: self.end, inputs: self.inputs.len() as u32 }
    }

    /// The same game up to `moment`, with nothing to check.
    pub(crate) fn until(&self, moment: Moment) -> Self {
        let inputs = Arc::new(self.inputs[..moment.inputs as usize].to_vec());
        Self { inputs, end: moment.tick, ..Self::new(self.setup.clone(), self.origin) }
    }

    /// Just after the actions stamped `tick`, or the end if that is sooner.
    pub(crate) fn moment(&self, tick: u32) -> Moment {
        Moment::after(&self.inputs, tick.min(self.end))
    }

    pub(super) fn locks(&self) -> Vec<Moment> {
        let mut player = self.player();
        std::iter::from_fn(|| player.next_lock()).collect()
    }

    pub(super) fn checks_at(&self, at: Moment) -> impl Iterator<Item = &Check> {
        let from = self.checks.partition_point(|check| check.at < at);
        self.checks[from..].iter().take_while(move |check| check.at == at)
    }

    /// Its checks, with a digest at every lock and at the end, and the result.
    fn completed_checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        let mut add = |at: Moment, claim: Claim| {
            if !self.checks_at(at).any(|check| check.claim.subject() == claim.subject()) {
                checks.push(Check { at, claim, line: None });
            }
        };
        let (mut player, end) = (self.player(), self.last_moment());
        // New digests would vouch for a game that the old ones say is not the one played.
        if self.divergence().is_none() {
            while let Some(at) = player.next_lock().filter(|at| *at != end) {
                add(at, Claim::digest(player.game()));
            }
            player.go_to(end);
            add(end, Claim::digest(player.game()));
        }
        player.go_to(end);
        Claim::result(player.game()).into_iter().for_each(|claim| add(end, claim));
        checks.extend(self.checks.iter().cloned());
        checks.sort_by_key(|check| (check.at, !check.claim.is_digest()));
        checks
    }
}

impl FromStr for Replay {
    type Err = Error;

    /// Reads a script.
    fn from_str(script: &str) -> Result<Self, Error> {
        Self::from_bytes(script.as_bytes())
    }
}
