//! The pieces of a game that are worth a second look.

use super::figures::{Figures, OPENER_PIECES};
use super::finesse::key_names;
use super::judgement::{Mistake, judge};
use super::log::{Entry, log};
use crate::engine::{Lock, TICKS_PER_SECOND};
use crate::replay::{Moment, Replay, Stroke};
use crate::search::Placement;
use crate::text::counted;

/// A hesitation takes over this many times as long as the game's usual piece, and loses at least this.
const SLOW_FACTOR: f32 = 2.2;
const LEAST_HESITATION: u32 = TICKS_PER_SECOND / 4;
/// An all clear is planned this far ahead, which is further than the bot sees.
const ALL_CLEAR_PIECES: usize = 10;
/// Below this loss, a roof that a T-spin then uses is a matter of taste.
const DEAREST_ROOF: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub lock: Lock,
    /// Just after the lock before.
    pub spawn: Moment,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flaw {
    Mistake(Mistake),
    Finesse {
        placement: Placement,
        pressed: Vec<Stroke>,
        faults: u32,
    },
    /// In ticks.
    Hesitation {
        took: u32,
        usual: u32,
    },
}

/// In order of piece. `goes_on` is asked before each, and with a no there are no marks.
pub(super) fn marks(
    replay: &Replay,
    figures: &Figures,
    goes_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<Mark>> {
    let locks: Vec<Lock> = replay.locks().collect();
    let (mut player, usual, mut marks) = (replay.player(), figures.usual_time(), Vec::new());
    for (entry, &took) in log(replay).zip(&figures.times) {
        if !goes_on() {
            return None;
        }
        let piece = entry.lock.number();
        let plan = &locks[piece as usize - 1..locks.len().min(piece as usize - 1 + OPENER_PIECES)];
        // A puzzle is played for its goal, and not for the mode's aim.
        let is_judged = replay.has_srs()
            && replay.header().goal.is_none()
            && !plan.iter().take(ALL_CLEAR_PIECES).any(Lock::is_all_clear);
        let mistake = if is_judged { judge(player.game(), entry.played()) } else { None };
        let mistake = mistake.filter(|it| !was_planned(it, plan));
        let flaws =
            [mistake.map(Flaw::Mistake), Flaw::finesse(&entry), Flaw::hesitation(took, usual)];
        for flaw in flaws.into_iter().flatten() {
            marks.push(Mark { lock: entry.lock, spawn: player.now(), flaw });
        }
        player.next_lock();
    }
    Some(marks)
}

/// Whether the locks from this one on show that its cells were covered on purpose.
fn was_planned(mistake: &Mistake, locks: &[Lock]) -> bool {
    mistake.is_only_for_covering()
        && (locks.iter().any(Lock::is_all_clear)
            || (mistake.loss < DEAREST_ROOF && has_a_spin_under_the_first(locks)))
}

/// Whether a T-spin clears rows from under the first of these pieces.
fn has_a_spin_under_the_first(locks: &[Lock]) -> bool {
    let mut roof = locks[0].cells().to_vec();
    locks.iter().any(|lock| {
        let is_under =
            |&(x, y): &(i32, i32)| roof.iter().any(|&(column, row)| column == x && row < y);
        let is_it = lock.is_spin() && lock.rows() > 0 && lock.cells().iter().any(is_under);
        roof = roof.iter().filter_map(|&(x, y)| Some((x, lock.row_after(y)?))).collect();
        is_it
    })
}

impl Mark {
    /// Its number, from 1.
    pub fn piece(&self) -> u32 {
        self.lock.number()
    }
}

impl Flaw {
    pub fn finesse(entry: &Entry) -> Option<Self> {
        let faults = Some(entry.finesse_faults()).filter(|&faults| faults > 0)?;
        Some(Self::Finesse {
            placement: entry.played().placement,
            pressed: entry.strokes().collect(),
            faults,
        })
    }

    fn hesitation(took: u32, usual: u32) -> Option<Self> {
        let is_slow = took as f32 > SLOW_FACTOR * usual as f32 && took - usual >= LEAST_HESITATION;
        Some(Self::Hesitation { took, usual }).filter(|_| is_slow && usual > 0)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Mistake(_) => "mistake",
            Self::Finesse { .. } => "finesse",
            Self::Hesitation { .. } => "hesitation",
        }
    }

    /// Two short lines on what it cost, and what would have been better.
    pub fn explanation(&self) -> [String; 2] {
        let seconds =
            |ticks: u32| format!("{:.1} s", f64::from(ticks) / f64::from(TICKS_PER_SECOND));
        match self {
            Self::Mistake(mistake) => {
                let better = mistake.better.placement.piece();
                let advice = match (mistake.better.holds, mistake.played.holds, mistake.covered) {
                    (true, false, _) => format!("Better: hold, for the {better}"),
                    (false, true, _) => format!("Better: the {better}, with no hold"),
                    (_, _, 0) => format!("The {better} had a better place"),
                    (_, _, cells) => format!("It covered {}", counted(cells, "cell")),
                };
                [format!("Cost {}", mistake.cost()), advice]
            }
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
