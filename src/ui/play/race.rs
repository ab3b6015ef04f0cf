//! How a game stands against a recorded one: a rival in a race, or the player's own best.

use std::cmp::Ordering;

use super::game::may_rank;
use crate::engine::{Game, Status};
use crate::render::figures;
use crate::render::scene::{Line, Tone};
use crate::replay::{Header, Origin, Player, Replay};
use crate::study::Pace;
use crate::text::counted;
use crate::ui::Context;

/// The most rows that one lock can clear.
const LARGEST_CLEAR: u32 = 4;

pub(super) struct Race {
    rival: Player,
    is_own_best: bool,
    /// A game against the clock has the rival's pace here, and the goal.
    pace: Option<(Pace, u32)>,
    /// Our progress, and the tick at which it was made.
    reached: (u32, u32),
}

impl Race {
    pub fn against_a_rival(rival: &Replay) -> Self {
        Self::against(rival, false)
    }

    /// Returns `None` if the game that begins with this header has no best to be set against.
    pub fn against_the_best(header: &Header, context: &mut Context) -> Option<Self> {
        let (setup, home) = (&header.setup, &mut context.home);
        let best = if !setup.kind().is_against_the_clock() {
            return None;
        } else if header.origin == Origin::Seeded {
            home.games.load_by_id(home.games.quickest_on_seed(setup)?.id()).ok()?
        } else if may_rank(header) {
            home.best_game(setup.kind(), None)?
        } else {
            return None;
        };
        Some(Self::against(&best, true))
    }

    fn against(rival: &Replay, is_own_best: bool) -> Self {
        let pace = rival.setup().kind().timed_goal().map(|goal| (Pace::of(rival), goal));
        Self { rival: rival.player(), is_own_best, pace, reached: (0, 0) }
    }

    /// Brings the rival to the same tick, or once our game has ended, to the end of theirs.
    pub fn keep_up(&mut self, ours: &Game) {
        self.rival.seek(if ours.is_playing() { ours.tick() } else { u32::MAX });
        if let Some(clear) = ours.last_clear()
            && ours.progress() != self.reached.0
        {
            self.reached = (ours.progress(), clear.tick());
        }
    }

    /// Returns the rival's game. The player's own best is not shown.
    pub fn rival_game(&self) -> Option<&Game> {
        (!self.is_own_best).then(|| self.rival.game())
    }

    /// Returns the gap as a line. A game that topped out has no gap to the player's best.
    pub fn standing(&self, ours: &Game) -> Option<Line> {
        let (theirs, has_failed) = (self.rival.game(), ours.status() == Status::Over);
        let (order, gap) = match self.ticks_behind(ours) {
            Some(ticks) if !has_failed => {
                let decimals = if ours.is_playing() { 1 } else { 2 };
                (0.cmp(&ticks), figures::gap(ticks, decimals) + " s")
            }
            _ if self.is_own_best => return None,
            _ if self.pace.is_some() => {
                lead(ours.progress().into(), theirs.progress().into(), "line")
            }
            _ => lead(ours.score(), theirs.score(), "point"),
        };
        let tone = match order {
            Ordering::Greater => Tone::Good,
            Ordering::Less => Tone::Bad,
            Ordering::Equal => Tone::Plain,
        };
        Some(Line::new(if self.is_own_best { "Best" } else { "Race" }, gap).toned(tone))
    }

    /// Returns the gap at our latest clear. It grows once even a quad could not keep that gap.
    fn ticks_behind(&self, ours: &Game) -> Option<i64> {
        let (pace, goal) = self.pace.as_ref()?;
        let behind = |progress: u32, tick: u32| {
            Some(i64::from(tick) - i64::from(pace.tick_at(progress.min(*goal))?))
        };
        let (progress, tick) = self.reached;
        behind(progress, tick).map(|gap| {
            behind(progress + LARGEST_CLEAR, ours.tick()).map_or(gap, |at_least| gap.max(at_least))
        })
    }
}

fn lead(ours: u64, theirs: u64, unit: &str) -> (Ordering, String) {
    let (order, gap) = (ours.cmp(&theirs), counted(ours.abs_diff(theirs), unit));
    match order {
        Ordering::Greater => (order, gap + " ahead"),
        Ordering::Less => (order, gap + " behind"),
        Ordering::Equal => (order, "level".to_owned()),
    }
}
