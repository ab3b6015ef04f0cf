//! Practising an opener: dealing bags that suit it, and following the player as it is built.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::drills::{ALL_CLEAR, ALL_CLEAR_PIECES, MOST_TRIES, practice, puzzle};
use super::openers::Opener;
use crate::engine::Game;
use crate::replay::Replay;
use crate::search::solver::solve_with_easy_keys;
use crate::search::{Move, Placement, SoftDrop, Stack, moves};

/// The limits on a plan's [difficulty](SoftDrop::difficulty), which are tried in turn: plain drops
/// alone, then a few soft drops, then any number, and last of all stops in mid-air too.
const DIFFICULTY_LIMITS: [u32; 5] =
    [0, 1, 2, SoftDrop::StoppingInMidAir.difficulty() - 1, u32::MAX];
/// The T for an opener's clear may come as late as the next bag's third piece.
const PIECES_FOR_THE_CLEAR: u32 = 3;

/// How a game stands with the opener that the player is building.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OpenerProgress {
    /// `remaining` has the shape's missing pieces in building order, and `next` places the first.
    Building { remaining: Vec<Placement>, next: Move },
    /// The shape stands, and `next` leads to its clear.
    Finishing { next: Move },
    /// The latest lock made the clear.
    Done,
    /// A piece is outside the shape, or the pieces to come cannot complete it or make the clear.
    Lost,
}

impl OpenerProgress {
    pub fn next_move(&self) -> Option<Move> {
        match *self {
            Self::Building { next, .. } | Self::Finishing { next } => Some(next),
            Self::Done | Self::Lost => None,
        }
    }
}

impl Opener {
    /// Deals random bags with which the opener takes as few soft drops as it ever does. Returns
    /// the puzzle, and moves that build the shape and make its clear.
    pub fn puzzle(&self, seed: u64) -> Option<(Replay, Vec<Move>)> {
        let (mut dice, shape) = (Pcg32::seed_from_u64(seed), self.bags.concat());
        let mut deal = |limit: u32| {
            let setup = practice(dice.next_u64());
            let mut game = Game::new(&setup);
            let (mut plan, difficulty) = easiest_order(&game, &shape, limit)?;
            for step in &plan {
                step.make(&mut game);
            }
            plan.extend(self.finish(&game, limit - difficulty)?);
            Some((puzzle(setup, self.goal.clone(), self.most_pieces() as usize), plan))
        };
        DIFFICULTY_LIMITS.into_iter().find_map(|limit| (0..MOST_TRIES).find_map(|_| deal(limit)))
    }

    /// Works out what is left to do from the game as it stands, in whatever order it was built.
    /// The game must have begun on an empty board.
    pub fn progress(&self, game: &Game) -> OpenerProgress {
        if self.goal.is_reached(game) {
            return OpenerProgress::Done;
        }
        let (stack, shape) = (Stack::of(game), self.bags.concat());
        let is_missing =
            |piece: &Placement| piece.cells().iter().any(|&(x, y)| !stack.is_filled(x, y));
        let missing: Vec<Placement> = shape.iter().copied().filter(is_missing).collect();
        let (placed, has_cleared_rows) = (game.pieces() as usize, game.lines() > 0);
        // An all clear takes rows of the finished shape away before its last piece.
        let progress = if missing.is_empty() || (has_cleared_rows && placed > shape.len()) {
            let plan = DIFFICULTY_LIMITS.into_iter().find_map(|limit| self.finish(game, limit));
            plan.map(|plan| OpenerProgress::Finishing { next: plan[0] })
        } else if !has_cleared_rows && placed + missing.len() == shape.len() {
            easiest_order(game, &missing, u32::MAX).map(|(plan, _)| OpenerProgress::Building {
                remaining: plan.iter().map(|step| step.placement).collect(),
                next: plan[0],
            })
        } else {
            None
        };
        progress.unwrap_or(OpenerProgress::Lost)
    }

    /// Returns how many pieces the shape and its clear may take together.
    fn most_pieces(&self) -> u32 {
        let in_the_shape = self.bags.iter().map(Vec::len).sum::<usize>() as u32;
        if self.goal == ALL_CLEAR { ALL_CLEAR_PIECES } else { in_the_shape + PIECES_FOR_THE_CLEAR }
    }

    /// Returns moves from the finished shape to the clear.
    fn finish(&self, game: &Game, limit: u32) -> Option<Vec<Move>> {
        let locks = self.most_pieces().checked_sub(game.pieces()).filter(|&locks| locks > 0)?;
        solve_with_easy_keys(game, &self.goal, locks, limit)
    }
}

/// Returns the easiest order in which the game's pieces can fill these placements without clearing
/// a row, with its difficulty. `None` if every order is over the limit.
fn easiest_order(game: &Game, missing: &[Placement], mut limit: u32) -> Option<(Vec<Move>, u32)> {
    if missing.is_empty() {
        return Some((Vec::new(), 0));
    }
    let mut easiest = None;
    for step in moves(game) {
        let cells = step.placement.cells();
        let Some(index) = missing.iter().position(|it| it.cells() == cells) else { continue };
        let Some(own) = step.difficulty_within(limit, game) else { continue };
        let (mut after, mut rest) = (game.clone(), missing.to_vec());
        rest.remove(index);
        if step.make(&mut after).is_some_and(|lock| lock.rows() == 0)
            && let Some((later_moves, later)) = easiest_order(&after, &rest, limit - own)
        {
            easiest = Some(([vec![step], later_moves].concat(), own + later));
            // From here on, only an easier order is of interest.
            let Some(lower) = (own + later).checked_sub(1) else { break };
            limit = lower;
        }
    }
    easiest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Action, Piece};

    fn opener(name: &str) -> Opener {
        Opener::built_in().into_iter().find(|it| it.name == name).unwrap()
    }

    fn game(script: &str) -> Game {
        format!("rules modern mode practice {script}").parse::<Replay>().unwrap().last()
    }

    /// Follows the hints word for word to the clear, holding Down to the floor wherever it is
    /// named. Returns how many moves before a final T-spin had a soft drop.
    fn follow_the_hints(opener: &Opener, mut game: Game) -> usize {
        let mut soft_drops = 0;
        while let Some(step) = opener.progress(&game).next_move() {
            let strokes = step.easiest_strokes(&game).unwrap();
            for stroke in &strokes {
                while game.apply(stroke.action) && stroke.action == Action::Down {}
            }
            assert_eq!(
                game.last_lock().unwrap().cells(),
                step.placement.cells(),
                "{}",
                opener.name
            );
            let is_the_spin = opener.goal != ALL_CLEAR && opener.goal.is_reached(&game);
            soft_drops +=
                usize::from(!is_the_spin && strokes.iter().any(|it| it.action == Action::Down));
        }
        assert_eq!(opener.progress(&game), OpenerProgress::Done, "{}\n{game}", opener.name);
        soft_drops
    }

    #[test]
    fn every_opener_is_built_with_plain_drops_and_its_hints_can_be_followed_word_for_word() {
        for opener in Opener::built_in() {
            for seed in 0..5 {
                let start = opener.puzzle(seed).unwrap().0.last();
                assert_eq!(follow_the_hints(&opener, start), 0, "{}, seed {seed}", opener.name);
            }
        }
    }

    #[test]
    fn an_order_that_needs_a_tuck_gets_just_that_one_soft_drop() {
        let text = "## Shelf\ngoal lines 1\nboard\nLLL.......\nLIIII.....\nend";
        let shelf = &Opener::read_all(text).unwrap()[0];
        assert_eq!(follow_the_hints(shelf, game("pieces ILIOO")), 0);
        assert_eq!(follow_the_hints(shelf, game("pieces LIIOO flip left 3 drop")), 1);
    }

    #[test]
    fn the_outline_follows_the_board_in_any_order() {
        let tki = opener("TKI");
        let remaining =
            |script: &str| match tki.progress(&game(&format!("pieces ILOSZJT {script}"))) {
                OpenerProgress::Building { remaining, next } => {
                    assert_eq!(remaining[0], next.placement);
                    let mut letters: Vec<_> =
                        remaining.iter().map(|it| it.piece().to_string()).collect();
                    letters.sort();
                    letters.concat()
                }
                other => panic!("{other:?}"),
            };
        assert_eq!(remaining(""), "IJLOSZ");
        assert_eq!(remaining("drop"), "JLOSZ");
        assert_eq!(remaining("hold cw left 4 drop"), "IJOSZ");
        assert_eq!(remaining("hold cw left 4 drop right 4 drop"), "IJSZ");
        assert_eq!(follow_the_hints(&tki, game("pieces ILOSZJT hold cw left 4 drop")), 0);
    }

    #[test]
    fn the_next_move_takes_account_of_a_hold_that_is_used_up() {
        let next = opener("TKI").progress(&game("pieces ILOSZJT hold")).next_move().unwrap();
        assert_eq!((next.holds, next.placement.piece()), (false, Piece::L));
    }

    #[test]
    fn the_shape_is_lost_by_a_stray_piece_or_by_pieces_that_cannot_complete_it() {
        for script in [
            "pieces ILOSZJT left drop",
            "pieces ILOSZJT drop drop",
            // Both the J and the Z need another piece under them.
            "pieces JZILOST",
            // The Z has taken the place of the I, and cannot be held again.
            "pieces IZLOSJT hold",
        ] {
            assert_eq!(opener("TKI").progress(&game(script)), OpenerProgress::Lost, "{script}");
        }
    }
}
