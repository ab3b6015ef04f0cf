//! What a lesson asks for, and the judging of a drill's one move.

use std::rc::Rc;

use super::remark::{Remark, outline};
use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::Replay;
use crate::search::{Move, Placement};
use crate::study::{Finding, Grade, LogEntry, Opener};
use crate::ui::work::request;
use crate::ui::{Job, Runner};

#[derive(Clone)]
pub(crate) enum Task {
    /// The game's own goal. A game with no goal is free practice.
    OwnGoal,
    /// Any move that is good or best at the end of `game`, whose mode the move is judged by.
    PlaceWell {
        game: Box<Replay>,
        /// The coach's own move, if the piece was marked as a mistake.
        better: Option<Placement>,
        /// The move that was marked, which never solves it.
        marked: Option<Placement>,
    },
    /// This placement, in the fewest keys.
    Repeat(Placement),
    /// An opener's clear. A player who has learnt the opener does not get its outline.
    Build { opener: Rc<Opener>, is_outlined: bool },
}

pub(super) struct Judgement {
    pub is_solved: bool,
    /// The game before the move, which the remark's outlines are for.
    pub before: Game,
    pub remark: Remark,
}

impl Task {
    /// Judges the first move of a drill. Returns `None` for a task that is no drill.
    pub(super) fn judge(&self, entry: &LogEntry, runner: &dyn Runner) -> Option<Job<Judgement>> {
        let (played, lock, before) =
            (Move::of(&entry.turn), entry.turn.lock, entry.turn.before.clone());
        let (is_solved, remark) = match *self {
            Self::OwnGoal | Self::Build { .. } => return None,
            Self::PlaceWell { ref game, better, marked } => {
                return Some(request::assessment((**game).clone(), played, runner).map(
                    move |assessment| {
                        let is_a_repeat = marked == Some(played.placement);
                        let is_good = assessment.grade <= Grade::Good;
                        let is_solved = is_good && !is_a_repeat;
                        let mut remark = Remark::on(&Finding::Move(assessment), &lock);
                        if is_good && is_a_repeat {
                            remark.lines =
                                Line::paragraph("That is the move that was marked.", Tone::Plain);
                        }
                        if let Some(better) =
                            better.filter(|it| is_solved && it.cells() != lock.cells())
                        {
                            remark.outlines.extend(outline(better, Tone::Selected));
                            remark.lines.push(Line::faint("The coach's move is in gold", ""));
                        }
                        Judgement { is_solved, before: before.clone(), remark }
                    },
                ));
            }
            Self::Repeat(wanted) if wanted.cells() != lock.cells() => {
                let outlines =
                    [outline(played.placement, Tone::Bad), outline(wanted, Tone::Good)].concat();
                (
                    false,
                    Remark { outlines, ..Remark::saying("It went to another place.", Tone::Plain) },
                )
            }
            Self::Repeat(_) => match Finding::finesse(entry) {
                Some(fault) => (false, Remark::on(&fault, &lock)),
                None => (
                    true,
                    Remark { outlines: outline(played.placement, Tone::Good), lines: Vec::new() },
                ),
            },
        };
        Some(Job::done(Judgement { is_solved, before, remark }))
    }
}
