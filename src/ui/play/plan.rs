//! The ways a game can begin.

use crate::engine::{Mode, Rules, Setup};
use crate::error::Error;
use crate::formats::{MAX_FILE_BYTES, fumen};
use crate::home::id_of;
use crate::replay::{Header, Id, MAX_ACTIONS, Moment, Origin, Players, Replay};
use crate::ui::live::LiveGame;
use crate::ui::work::request;
use crate::ui::{Context, Job, Runner};

/// A game is taken over only if it leaves room for about an hour of play.
const ROOM_IN_ACTIONS: usize = 100_000;
const ROOM_IN_BYTES: usize = 1 << 20;
const ROOM_IN_TICKS: u32 = 60 * 60 * 60;

#[derive(Clone)]
pub(crate) enum Plan {
    /// Each game of this setup gets a new seed.
    Fresh(Setup),
    Seeded(Setup),
    Race(Replay),
    /// Each race gets a new seed.
    RaceTheBot {
        setup: Setup,
        ticks_a_piece: u32,
    },
    /// If the past is the whole of a game, `continues` is that game's id.
    TakeOver {
        past: Replay,
        continues: Option<Id>,
    },
    Continue {
        past: Replay,
        /// Whether it is the player's own game, and its later pieces have not been seen.
        is_a_first_try: bool,
    },
}

#[derive(Debug)]
pub(crate) enum NoTakeOver {
    Ended,
    /// The game is at one of a recording's limits.
    Full,
}

impl Plan {
    pub fn take_over(replay: &Replay, moment: Moment) -> Result<Self, NoTakeOver> {
        let past = replay.until(moment).side();
        if !past.last().is_playing() {
            return Err(NoTakeOver::Ended);
        } else if past.events().len() > MAX_ACTIONS - ROOM_IN_ACTIONS
            || moment.tick > u32::MAX - ROOM_IN_TICKS
            || past.to_recording().len() > MAX_FILE_BYTES - ROOM_IN_BYTES
        {
            return Err(NoTakeOver::Full);
        }
        let continues =
            if moment == replay.end() && !replay.is_a_match() { Some(id_of(replay)) } else { None };
        Ok(Self::TakeOver { past, continues })
    }

    pub fn start(&self, context: &mut Context) -> LiveGame {
        let (past, origin) = self.past(&mut context.platform.random);
        if let Some(seed) = self.seed_given_away() {
            context.home.note_seen_ahead(seed);
        }
        let header = Header { players: Players::default(), ..past.sequel_header(origin) };
        LiveGame::alone(
            &past,
            header,
            self.continues(),
            matches!(self, Self::Continue { .. }),
            context,
        )
    }

    /// Returns the game so far, and the origin that the new recording gets.
    pub(super) fn past(&self, new_seed: &mut dyn FnMut() -> u64) -> (Replay, Origin) {
        let start = |setup: &Setup, origin: Origin| {
            (Replay::new(Header::new(setup.clone(), origin)), origin)
        };
        match self {
            Self::Fresh(setup) => start(&setup.clone().with_seed(new_seed()), Origin::Fresh),
            Self::Seeded(setup) => start(setup, Origin::Seeded),
            Self::Race(rival) => start(&rival.setup().clone().alone(), Origin::Raced),
            Self::RaceTheBot { setup, .. } => {
                start(&setup.clone().with_seed(new_seed()), Origin::Raced)
            }
            Self::TakeOver { past, .. } => (past.clone(), Origin::TakenOver),
            // Leaving a game that does not rank, and coming back to it, must not make it rank.
            Self::Continue { past, .. } if !past.header().is_fresh() => {
                (past.clone(), past.header().origin)
            }
            Self::Continue { past, is_a_first_try: true } => (past.clone(), Origin::Continued),
            Self::Continue { past, is_a_first_try: false } => (past.clone(), Origin::TakenOver),
        }
    }

    fn continues(&self) -> Option<Id> {
        match self {
            Self::TakeOver { continues, .. } => *continues,
            Self::Continue { past, .. } => Some(id_of(past)),
            _ => None,
        }
    }

    /// Returns the seed of an unfinished game that could still rank, if this plan deals its pieces again.
    fn seed_given_away(&self) -> Option<u64> {
        let source = match self {
            Self::Race(rival) if rival.last().is_playing() => rival,
            Self::TakeOver { past, .. } => past,
            _ => return None,
        };
        if source.header().is_fresh() { Some(source.setup().seed()) } else { None }
    }

    /// Returns the plan for a restart. A game can be continued only once, or it could be retried for a rank.
    pub(super) fn again(&self) -> Self {
        match self {
            Self::Continue { past, .. } if past.header().is_fresh() => {
                Self::Fresh(past.setup().clone())
            }
            Self::Continue { past, .. } => Self::Seeded(past.setup().clone()),
            other => other.clone(),
        }
    }

    /// Returns the game to race against. `setup` is the setup of the player's own game.
    pub(super) fn rival(&self, setup: &Setup, runner: &dyn Runner) -> Option<Job<Replay>> {
        match self {
            Self::Race(rival) => Some(Job::done(rival.clone())),
            Self::RaceTheBot { ticks_a_piece, .. } => {
                Some(request::bot_game(setup.clone(), *ticks_a_piece, runner))
            }
            _ => None,
        }
    }

    /// Makes a practice game from a fumen anywhere in the text.
    pub fn from_fumen(text: &str, rules: Rules) -> Result<Self, String> {
        let imported = fumen::import(text, fumen::Wanted { page: 1, later_pieces: true })?;
        let past =
            Replay::from(practice_under(rules, &imported.setup).map_err(|error| error.message)?);
        Self::take_over(&past, past.end())
            .map_err(|_| "its board leaves no room for a piece".to_owned())
    }

    /// Whether the game has undo and hints. A puzzle has them in any mode.
    pub fn is_practice(&self) -> bool {
        match self {
            Self::Fresh(setup) | Self::Seeded(setup) => setup.mode() == Mode::Practice,
            Self::TakeOver { past, .. } | Self::Continue { past, .. } => {
                past.setup().mode() == Mode::Practice || past.header().goal.is_some()
            }
            Self::Race(_) | Self::RaceTheBot { .. } => false,
        }
    }

    /// Whether the player is dropped into the middle of a game, and so needs a moment.
    pub fn waits_for_a_key(&self) -> bool {
        matches!(self, Self::TakeOver { .. } | Self::Continue { .. })
    }
}

/// Returns a practice game with the board, the hold and the pieces of `position`.
fn practice_under(rules: Rules, position: &Setup) -> Result<Setup, Error> {
    let setup = Setup::new(rules).with_seed(position.seed()).with_pieces(position.pieces());
    let setup = setup.with_mode(Mode::Practice)?.with_rows(position.rows())?;
    match position.held() {
        Some(piece) => setup.with_held(piece),
        None => Ok(setup),
    }
}
