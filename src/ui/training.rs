//! The sources of lessons that never run out.

use std::rc::Rc;

use super::context::Context;
use super::course::{CountedAs, Lesson, Task};
use super::plan::Plan;
use crate::home::training_id;
use crate::study::{Drill, Opener};
use crate::word::Word;

/// An opener's shape is shown until it has been built this many times.
pub(super) const SHOWN_TIMES: u32 = 3;

#[derive(Clone)]
pub(super) enum Training {
    Drill(Drill),
    /// Its variants and their mirror images, of which there is at least one.
    Opener(Rc<[Opener]>),
}

impl Training {
    /// The drills, and then each opener once.
    pub fn all(openers: &[Opener]) -> Vec<Self> {
        let mut all: Vec<Self> = Drill::values().map(Self::Drill).collect();
        for opener in openers {
            if all.iter().all(|it| it.name() != opener.name) {
                all.push(Self::Opener(
                    openers.iter().filter(|it| it.name == opener.name).cloned().collect(),
                ));
            }
        }
        all
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Drill(drill) => drill.word(),
            Self::Opener(variants) => &variants[0].name,
        }
    }

    pub fn lesson(&self, context: &mut Context) -> Option<Lesson> {
        let (seed, id) = ((context.seeds)(), training_id(self.name()));
        let (past, task) = match self {
            Self::Drill(drill) => (drill.puzzle(seed)?, Task::AsWritten),
            Self::Opener(variants) => {
                let opener = &variants[(seed % variants.len() as u64) as usize];
                let (puzzle, moves) = opener.puzzle(seed)?;
                let is_new = context.store.tries(id).solved < SHOWN_TIMES;
                let shown = if is_new { opener.bags.concat().len() } else { 0 };
                (puzzle, Task::Build { moves: moves.into(), shown })
            }
        };
        let plan = Plan::TakeOver { past, continues: None };
        Some(Lesson {
            name: self.name().to_owned(),
            plan,
            task,
            counted_as: CountedAs::Training(id),
        })
    }
}
