//! The pieces of a game that are worth a second look.

use super::assessment::Assessment;
use super::finesse::key_names;
use super::grade::Grade;
use super::log::LogEntry;
use crate::engine::{Action, Lock, TICKS_PER_SECOND};
use crate::replay::{Moment, Stroke, Turn};
use crate::search::Placement;
use crate::text::capitalised;
use crate::word::Word;

/// A hesitation takes over this many times as long as the game's usual piece, and loses at least this.
const SLOW_FACTOR: f32 = 2.2;
const LEAST_HESITATION: u32 = TICKS_PER_SECOND / 4;
/// No setting makes a held key wait longer than this between two moves.
const SLOWEST_REPEAT: u32 = TICKS_PER_SECOND;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub lock: Lock,
    /// The moment just after the lock before.
    pub spawn: Moment,
    pub finding: Finding,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    Move(Assessment),
    Finesse {
        placement: Placement,
        pressed: Vec<Stroke>,
        faults: u32,
    },
    /// Both are ticks of thinking.
    Hesitation {
        took: u32,
        usual: u32,
    },
}

/// The ticks of a turn, less those in which the piece was moving under a held key.
pub(super) fn thinking_time(turn: &Turn) -> u32 {
    let (mut moving, mut then, mut last_action) = (0, turn.spawn.tick, None);
    for input in turn.inputs() {
        // A terminal that hides held keys sends a soft drop as one press after another.
        let goes_on_down = input.action() == Action::Down && last_action == Some(Action::Down);
        if input.is_repeat() || goes_on_down {
            moving += (input.tick() - then).min(SLOWEST_REPEAT);
        }
        (then, last_action) = (input.tick(), Some(input.action()));
    }
    turn.ticks() - moving
}

impl Mark {
    /// Its number, from 1.
    pub fn piece(&self) -> u32 {
        self.lock.number()
    }

    pub fn assessment(&self) -> Option<&Assessment> {
        if let Finding::Move(assessment) = &self.finding { Some(assessment) } else { None }
    }
}

impl Finding {
    pub fn finesse(entry: &LogEntry) -> Option<Self> {
        let faults = Some(entry.finesse_faults()).filter(|&faults| faults > 0)?;
        Some(Self::Finesse {
            placement: Placement::of_lock(&entry.turn.lock),
            pressed: entry.turn.strokes().collect(),
            faults,
        })
    }

    pub(super) fn hesitation(took: u32, usual: u32) -> Option<Self> {
        let is_slow = took as f32 > SLOW_FACTOR * usual as f32 && took - usual >= LEAST_HESITATION;
        if is_slow && usual > 0 { Some(Self::Hesitation { took, usual }) } else { None }
    }

    /// The same as its kind, but for a move it is the grade.
    pub fn name(&self) -> &'static str {
        if let Self::Move(assessment) = self { assessment.grade.word() } else { self.kind() }
    }

    /// Among a review's own marks, every move is a mistake or worse.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Move(_) => "mistake",
            Self::Finesse { .. } => "finesse",
            Self::Hesitation { .. } => "hesitation",
        }
    }

    /// Two short sentences on what was wrong and what that cost, or on what was right.
    pub fn explanation(&self, lock: &Lock) -> [String; 2] {
        let seconds =
            |ticks: u32| format!("{:.1} s", f64::from(ticks) / f64::from(TICKS_PER_SECOND));
        match self {
            Self::Move(it) if it.grade >= Grade::Inaccuracy => {
                [it.why(), format!("Cost {}", it.cost_in_words())]
            }
            Self::Move(it) if lock.is_all_clear() => [it.why(), "All clear".to_owned()],
            Self::Move(it) if lock.rows() > 0 => [it.why(), capitalised(&lock.clear().in_words())],
            Self::Move(it) => [it.why(), String::new()],
            Self::Finesse { placement, pressed, .. } => [
                format!("You: {}", key_names(pressed)),
                format!("Best: {}", key_names(placement.usual_strokes())),
            ],
            Self::Hesitation { took, usual } => [
                format!("Lost {}", seconds(took - usual)),
                format!("Took {}, usually {}", seconds(*took), seconds(*usual)),
            ],
        }
    }
}
