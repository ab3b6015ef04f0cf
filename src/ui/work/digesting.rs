//! Makes a game's digest in a worker, a move at a time.

use serde::{Deserialize, Serialize};

use super::request::SentGame;
use crate::engine::{Rules, Setup};
use crate::replay::{Goal, Header, Origin, Replay};
use crate::search::Move;
use crate::study::insights::GameDigest;
use crate::study::{Opener, Review, Thoroughness, Unassessed};

/// An opener on its way to a worker.
#[derive(Serialize, Deserialize)]
pub(super) struct SentOpener {
    name: String,
    /// An empty game carries the goal, since a goal has no encoding of its own.
    goal: SentGame,
    bags: Vec<Vec<Move>>,
}

impl SentOpener {
    pub fn of(opener: &Opener) -> Self {
        let goal = Some(Goal { claim: opener.goal.clone(), within: None });
        let header = Header::new(Setup::of_a_match(Rules::Modern, 0).alone(), Origin::Scripted);
        let bags = opener
            .bags
            .iter()
            .map(|bag| bag.iter().map(|&placement| Move { holds: false, placement }).collect());
        Self {
            name: opener.name.clone(),
            goal: SentGame(Replay::new(Header { goal, ..header })),
            bags: bags.collect(),
        }
    }

    pub fn received(self) -> Opener {
        let goal = self.goal.0.header().goal.clone().expect("it was sent with a goal").claim;
        let bags = self.bags.iter().map(|bag| bag.iter().map(|step| step.placement).collect());
        Opener { name: self.name, goal, bags: bags.collect() }
    }
}

/// Each call of the result assesses one move, and the last call returns the digest.
pub(super) fn steps(
    game: Replay,
    openers: Vec<SentOpener>,
    has_verdicts: bool,
) -> impl FnMut() -> Option<GameDigest> + Send {
    let openers: Vec<Opener> = openers.into_iter().map(SentOpener::received).collect();
    let seats = if has_verdicts { game.setup().seats() } else { &[] };
    let sides: Vec<Replay> = seats.iter().map(|&seat| game.clone().seen_from(seat)).collect();
    let mut moves = sides.into_iter().flat_map(|side| {
        let seat = side.seat();
        Unassessed::each_of(side).map(move |unassessed| (seat, unassessed))
    });
    let mut assessments = [Vec::new(), Vec::new()];
    move || {
        if let Some((seat, next)) = moves.next() {
            assessments[seat].push(next.assess(Thoroughness::Usual));
            return None;
        }
        Some(GameDigest::of(&game, |side| {
            Review::new(side, &openers, std::mem::take(&mut assessments[side.seat()]))
        }))
    }
}
