//! A recorded game, whichever file it came from.

use std::sync::{Arc, OnceLock};

use super::claim::Check;
use super::event::{GameEvent, Moment};
use super::header::{Header, Origin};
use super::input::Input;
use crate::engine::{Seat, Setup};

/// A game's setup, its timestamped actions and its checks, from a recording or a script.
///
/// A match is one replay too. Its methods tell of player 1, unless it came from
/// [`as_player`](Self::as_player).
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
    pub(super) events: Arc<Vec<GameEvent>>,
    /// They are in order of moment.
    pub(super) checks: Vec<Check>,
    /// The file's last tick, which in a script may come after the game's.
    pub(super) end: u32,
    pub(super) cut_at: Option<usize>,
    /// The side that its methods tell of.
    pub(super) seat: Seat,
    /// That side's keys, which are picked out when they are first asked for.
    pub(super) inputs: OnceLock<Arc<[Input]>>,
}

impl Replay {
    /// A game that has not begun.
    pub(crate) fn new(header: Header) -> Self {
        Self {
            header,
            events: Arc::default(),
            checks: Vec::new(),
            end: 0,
            cut_at: None,
            seat: Seat::One,
            inputs: OnceLock::new(),
        }
    }

    /// How the game starts.
    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    /// Every action in order, with those that were blocked or came after the end.
    pub fn inputs(&self) -> &[Input] {
        self.inputs
            .get_or_init(|| self.events.iter().filter_map(|it| it.input_of(self.seat)).collect())
    }

    /// The same match as player 1 or 2 has it; `None` if it has no such player.
    ///
    /// ```
    /// use blocktape::{Replay, Winner};
    ///
    /// let both: Replay = "rules modern  mode versus  players 2  player 2  drop 20".parse()?;
    /// assert_eq!(both.last().pieces(), 0);
    /// assert!(both.as_player(2).unwrap().last().pieces() > 0);
    /// assert_eq!(both.last().winner(), Some(Winner::One));
    /// # Ok::<(), blocktape::Error>(())
    /// ```
    pub fn as_player(&self, number: u32) -> Option<Self> {
        let seat = self.setup().seats().iter().find(|seat| seat.number() == number)?;
        Some(self.clone().seen_from(*seat))
    }

    /// The setup must have that seat.
    pub(crate) fn seen_from(self, seat: Seat) -> Self {
        Self { seat, inputs: OnceLock::new(), ..self }
    }

    /// A match as whoever saved it saw it.
    pub(crate) fn seen_from_its_own_seat(self) -> Self {
        let seat = self.header.players.own_seat;
        self.seen_from(seat)
    }

    pub(crate) fn seat(&self) -> Seat {
        self.seat
    }

    pub(crate) fn is_a_match(&self) -> bool {
        self.setup().is_a_match()
    }

    /// Whether it began in another game.
    pub(crate) fn is_imported(&self) -> bool {
        self.setup().source().is_some()
    }

    /// The events of both sides.
    pub(crate) fn events(&self) -> &[GameEvent] {
        &self.events
    }

    /// Whether the solver, the bot and finesse can be used on it.
    pub(crate) fn has_srs(&self) -> bool {
        self.setup().rules().properties().has_srs
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// The header must have the same setup.
    pub(crate) fn with_header(self, header: Header) -> Self {
        Self { header, ..self }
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
        Moment { tick: self.end, events: self.events.len() as u32 }
    }

    /// Just after the actions stamped `tick`, or the end if that is sooner.
    pub(crate) fn moment(&self, tick: u32) -> Moment {
        Moment::after(&self.events, tick.min(self.end))
    }

    /// The same game up to `moment`, with nothing to check.
    pub(crate) fn until(&self, moment: Moment) -> Self {
        let events = Arc::new(self.events[..moment.events as usize].to_vec());
        Self { events, end: moment.tick, ..self.without_checks() }
    }

    /// The same game up to `moment`, with the checks that it has by then.
    pub(crate) fn checked_until(&self, moment: Moment) -> Self {
        let checks = self.checks.iter().filter(|check| check.at <= moment).cloned().collect();
        Self { checks, ..self.until(moment) }
    }

    /// The same game with nothing to check, which is cheap to copy.
    pub(crate) fn without_checks(&self) -> Self {
        Self {
            events: Arc::clone(&self.events),
            end: self.end,
            seat: self.seat,
            ..Self::new(self.header.clone())
        }
    }

    /// The header for a new recording that goes on from this game.
    pub(crate) fn sequel_header(&self, origin: Origin) -> Header {
        let knows_repeats = self.header.knows_repeats || self.events.is_empty();
        Header {
            origin,
            knows_repeats,
            identity: None,
            is_a_known_failure: false,
            bookmark: None,
            other_board: None,
            ..self.header.clone()
        }
    }

    /// The moves alone: with no checks, and nothing of how or where it was played.
    pub(crate) fn plain(&self) -> Self {
        let Header { bookmark, other_board, .. } = self.header.clone();
        let header = Header { bookmark, other_board, ..self.sequel_header(Origin::Scripted) };
        Self { header, ..self.without_checks() }
    }
}

impl From<Setup> for Replay {
    /// A game that has not begun, as a [`Recorder`](crate::Recorder) can go on from.
    fn from(setup: Setup) -> Self {
        Self::new(Header::new(setup, Origin::Scripted))
    }
}
