//! The way to any goal, with the engine itself playing each move.

use super::allowance::Allowance;
use super::bounds::{Needs, board_rules_out, fewest_cells_for, mismatches};
use super::space::{After, Space};
use crate::engine::{Clear, FILLER, Game, Mode, Piece, Status};
use crate::replay::{Claim, Figure};
use crate::search::bot::{Aim, promise};
use crate::search::keys::{Move, moves};
use crate::search::stack::Stack;

/// A beam runs for this many moves, and for more where the goal is plainly further off.
const USUAL_HORIZON: u64 = 40;

pub(super) struct AnyGoal {
    root: (Game, Allowance),
    goal: Claim,
    /// Where only the start of a chain matters, more positions are the same.
    counts_the_whole_chain: bool,
}

impl AnyGoal {
    pub fn new(game: &Game, goal: &Claim, allowance: Allowance) -> Self {
        let counts_the_whole_chain = game.rulebook().rewards.depend_on_the_chains_length();
        Self { root: (game.clone(), allowance), goal: goal.clone(), counts_the_whole_chain }
    }

    /// The figure that the goal is about, if it is about one that adds up.
    fn total(&self, game: &Game) -> u64 {
        match self.goal.its_figure() {
            Some(Figure::Score) => game.score(),
            Some(Figure::Attack) => game.attack().into(),
            _ => 0,
        }
    }
}

impl Space for AnyGoal {
    type Node = (Game, Allowance);

    fn root(&self) -> Self::Node {
        self.root.clone()
    }

    fn horizon(&self) -> usize {
        let needs = Needs::of(&self.goal, &self.root.0);
        let more = match self.goal {
            Claim::Figure(Figure::Score, points) => points / 50,
            Claim::Figure(Figure::Attack, lines) => lines.saturating_mul(2),
            _ => needs.rows.saturating_mul(4).max(needs.locks),
        };
        more.saturating_add(USUAL_HORIZON).try_into().unwrap_or(usize::MAX)
    }

    fn moves(&self, (game, allowance): &Self::Node, all: &mut Vec<Move>) {
        all.extend(moves(game));
        if allowance.locks() == 1 {
            let (stack, needs) = (Stack::of(game), Needs::of(&self.goal, game));
            all.retain(|step| {
                let rows = stack.clone().place(step.placement);
                u64::from(rows) >= needs.rows
                    && !matches!(&self.goal, Claim::Clear(it) if *it != Clear::of(step.placement.piece(), step.placement.spin(), rows))
            });
        }
    }

    fn after(&self, (game, allowance): &Self::Node, step: Move) -> After<Self::Node> {
        let Some(allowance) = allowance.after_move(step.holds) else { return After::DeadEnd };
        let (mut game, locks) = (game.clone(), allowance.locks());
        step.make(&mut game);
        if self.goal.is_reached(&game) {
            After::Goal
        } else if !game.is_playing()
            || !Needs::of(&self.goal, &game).may_be_met(&game, locks)
            || matches!(&self.goal, Claim::Board(pattern) if board_rules_out(pattern, &game, locks))
        {
            After::DeadEnd
        } else {
            After::Open((game, allowance))
        }
    }

    fn fingerprint(&self, (game, _): &Self::Node) -> u64 {
        let colours = match self.goal {
            Claim::Board(_) => crc32fast::hash(game.stack().as_flattened()),
            // Which rows have garbage in them decides the bonus for clearing them.
            _ if self.counts_the_whole_chain => {
                let has_garbage: Vec<u8> =
                    game.stack().iter().map(|row| u8::from(row.contains(&FILLER))).collect();
                crc32fast::hash(&has_garbage)
            }
            _ => 0,
        };
        let (hold, streak) = (Piece::number(game.hold()).into(), game.streaks().clears_in_a_row);
        let facts = [
            game.pieces(),
            hold,
            streak,
            if self.counts_the_whole_chain { game.chain() } else { game.chain().min(1) },
            game.lines(),
            game.dug(),
            game.garbage_on_board(),
            game.pending() as u32,
            game.sent(),
            game.risen(),
            colours,
        ];
        let mix = |all: u64, fact: u32| {
            (all.rotate_left(23) ^ u64::from(fact)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        Stack::of(game).fingerprint(
            facts.into_iter().fold(self.total(game).wrapping_mul(0xd1b5_4a32_d192_ed03), mix),
        )
    }

    /// The bot's networks know what a promising board is. The goal's own measure is added to that.
    fn cost(&self, (game, _): &Self::Node) -> i32 {
        let aim = Aim::of(game.mode().filter(|&mode| mode == Mode::Dig).unwrap_or(Mode::Practice));
        let needs = Needs::of(&self.goal, game);
        let distance = match &self.goal {
            Claim::Status(Status::Over) | Claim::Piece(None) => {
                return -(Stack::of(game).height() as i32);
            }
            Claim::Board(pattern) => {
                let (wrong, missing) = mismatches(pattern, game);
                (4 * wrong + missing) as f32
            }
            Claim::Figure(Figure::Score, _) => {
                self.total(game) as f32 / -200.0 / game.level() as f32
            }
            Claim::Figure(Figure::Attack, _) => {
                -(self.total(game) as f32) - 0.75 * game.surge() as f32
            }
            Claim::Figure(Figure::Chain, _) => -3.0 * game.chain() as f32,
            Claim::Clear(_) => fewest_cells_for(needs.rows, game) as f32 / 2.0,
            _ => 2.0 * needs.rows.min(1_000_000) as f32,
        };
        ((distance - promise(game, aim)) * 64.0) as i32
    }
}
