//! Puzzles without end. Each is made from a seed, by playing it out, so each can be solved.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::engine::{Clear, EMPTY, FILLER, Game, Kind, Mode, Row, Setup};
use crate::replay::{Claim, Figure, Flag, Goal, Header, Origin, Replay};
use crate::search::bot::{Aim, Bot, View};
use crate::search::solver::solve_quickly;
use crate::word::words;

/// Most seeds give a drill, and about one in ten suits an opener of two bags.
pub(super) const MOST_TRIES: usize = 500;
const BOT_EFFORT: u32 = 6;
pub(super) const ALL_CLEAR: Claim = Claim::Flag(Flag::AllClear, true);
pub(super) const ALL_CLEAR_PIECES: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drill {
    TSpins,
    AllClears,
    FourWide,
    Digging,
}

words!(Drill {
    TSpins => "T-spins", AllClears => "All clears", FourWide => "Four-wide combos", Digging => "Digging",
});

impl Drill {
    pub fn puzzle(self, seed: u64) -> Option<Replay> {
        let make = match self {
            Self::TSpins => t_spin,
            Self::AllClears => all_clear,
            Self::FourWide => four_wide,
            Self::Digging => digging,
        };
        let mut dice = Pcg32::seed_from_u64(seed);
        (0..MOST_TRIES).find_map(|_| make(dice.next_u64()))
    }
}

pub(super) fn practice(seed: u64) -> Setup {
    Setup::of(Kind::modern(Mode::Practice)).with_seed(seed)
}

pub(super) fn puzzle(setup: Setup, claim: Claim, locks: usize) -> Replay {
    let goal = Some(Goal { claim, within: Some(locks as u32) });
    Replay::new(Header { goal, ..Header::new(setup, Origin::Scripted) })
}

/// The game before each of the bot's moves, and after the last.
fn bot_positions(setup: &Setup) -> impl Iterator<Item = Game> + use<> {
    let mut bot = Bot::new(Aim::of(setup.mode()), BOT_EFFORT);
    std::iter::successors(Some(Game::new(setup)), move |game| {
        let mut game = game.clone();
        bot.plan(&View::of(&game)?)?.moves[0].make(&mut game)?;
        Some(game)
    })
}

/// Three pieces before one of the bot's T-spins, so that the slot is still to be built.
fn t_spin(seed: u64) -> Option<Replay> {
    const PIECES: usize = 3;
    let games: Vec<Game> = bot_positions(&practice(seed)).skip(8).take(16).collect();
    games.windows(PIECES + 1).find_map(|games| {
        let clear = games[PIECES].last_lock()?.clear();
        let setup = Setup::practice_from(&games[0])?.with_seed(seed);
        matches!(clear, Clear::TSpinDouble | Clear::TSpinTriple)
            .then(|| puzzle(setup, Claim::Clear(clear), PIECES))
    })
}

/// The last four pieces of a first all clear.
fn all_clear(seed: u64) -> Option<Replay> {
    const PIECES: usize = 4;
    let mut game = Game::new(&practice(seed));
    let solution = solve_quickly(&game, &ALL_CLEAR, ALL_CLEAR_PIECES)?;
    for step in &solution[..solution.len().checked_sub(PIECES)?] {
        step.make(&mut game);
    }
    Some(puzzle(Setup::practice_from(&game)?.with_seed(seed), ALL_CLEAR, PIECES))
}

/// A well of four columns with three cells left in it, and five clears in a row to make.
fn four_wide(seed: u64) -> Option<Replay> {
    const PIECES: usize = 5;
    let left_in_it: [[&[usize]; 2]; 4] =
        [[&[], &[0, 1, 2]], [&[], &[1, 2, 3]], [&[0], &[0, 1]], [&[3], &[2, 3]]];
    let (well, [upper, lower]) = ([0, 3, 6][seed as usize % 3], left_in_it[seed as usize % 4]);
    let row = |filled: &[usize]| -> Row {
        let is_open = |x: usize| (well..well + 4).contains(&x) && !filled.contains(&(x - well));
        std::array::from_fn(|x| if is_open(x) { EMPTY } else { FILLER })
    };
    let setup = practice(seed)
        .with_rows(&[vec![row(&[]); 6], vec![row(upper), row(lower)]].concat())
        .ok()?;
    let combo = Claim::Figure(Figure::Combo, PIECES as u64 - 1);
    solve_quickly(&Game::new(&setup), &combo, PIECES as u32)?;
    Some(puzzle(setup, combo, PIECES))
}

/// Four rows of garbage, with a piece more than the bot takes.
fn digging(seed: u64) -> Option<Replay> {
    const ROWS: u32 = 4;
    let setup = Setup::of(Kind::dig(ROWS)).with_seed(seed);
    let pieces = bot_positions(&setup).take(8).position(|game| game.dug() == ROWS)?;
    Some(puzzle(setup, Claim::Figure(Figure::Dug, ROWS.into()), pieces + 1))
}
