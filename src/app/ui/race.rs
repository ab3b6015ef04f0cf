//! How a game stands against a recorded one.

use std::cmp::Ordering;

use crate::engine::{Game, Status};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, Tone};
use crate::replay::{Player, Replay};
use crate::text::counted;

pub(super) struct Race {
    rival: Player,
    is_by_lines: bool,
}

impl Race {
    pub fn against(rival: &Replay) -> Self {
        Self { rival: rival.player(), is_by_lines: rival.setup().kind().is_against_the_clock() }
    }

    /// Brings the rival to the same tick, or once our game has ended, to the end of theirs.
    pub fn keep_up(&mut self, ours: &Game) {
        self.rival.seek(if ours.is_playing() { ours.tick() } else { u32::MAX });
    }

    pub fn standing(&self, ours: &Game) -> Line {
        let theirs = self.rival.game();
        let both_finished = [ours, theirs].iter().all(|it| it.status() == Status::Finished);
        let (order, gap) = if self.is_by_lines && both_finished {
            (theirs.tick().cmp(&ours.tick()), exact_time(ours.tick().abs_diff(theirs.tick())))
        } else if self.is_by_lines {
            (
                ours.lines().cmp(&theirs.lines()),
                counted(ours.lines().abs_diff(theirs.lines()), "line"),
            )
        } else {
            (
                ours.score().cmp(&theirs.score()),
                counted(ours.score().abs_diff(theirs.score()), "point"),
            )
        };
        match order {
            Ordering::Greater => Line::new("Race", gap + " ahead").toned(Tone::Good),
            Ordering::Less => Line::new("Race", gap + " behind").toned(Tone::Bad),
            Ordering::Equal => Line::new("Race", "level"),
        }
    }
}
