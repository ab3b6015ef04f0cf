//! The generator against published counts, a plain search, and the engine itself.

use std::collections::HashSet;

use fearless_simd::Level;

use super::{Placement, SoftDrop, Stack, moves, reach};
use crate::dice::Dice;
use crate::engine::{Action, Cells, Game, Movement, Piece, Rulebook, Spin};
use crate::replay::{Replay, Stroke};

fn game(script: &str) -> Game {
    format!("rules modern mode practice {script}").parse::<Replay>().unwrap().last()
}

/// Counts sequences of distinct cells, with no regard to spins.
fn count(stack: Stack, pieces: &[Piece], movement: &Movement) -> usize {
    let mut places = stack.placements_with(movement, pieces[0]);
    if pieces[0] == Piece::T {
        places.sort_by_key(|it| (it.facing(), it.column(), it.row()));
        places.dedup_by_key(|it| (it.facing(), it.column(), it.row()));
    }
    let after = |&place: &Placement| {
        let mut stack = stack;
        stack.place(place);
        count(stack, &pieces[1..], movement)
    };
    if pieces.len() == 1 { places.len() } else { places.iter().map(after).sum() }
}

#[test]
fn the_counts_are_those_of_other_generators() {
    use Piece::{I, J, L, O, S, T};
    let queues = [[I, O, L, J, S], [T, I, O, L, J]];
    let counts = |has_half_turns: bool| {
        let movement = Movement { has_half_turns, ..Rulebook::MODERN.movement };
        queues.map(|queue| count(Stack::default(), &queue, &movement))
    };
    assert_eq!(counts(false), [3_497_187, 7_451_934]);
    assert_eq!(counts(true), [3_500_811, 7_482_254]);
}

/// These are our own rules, Jstris's, and rooms with each kind of spin and with no half turns.
const RULE_SETS: [&str; 6] = [
    "rules modern",
    "rules league",
    "rules league  combo 1",
    "rules modern  source jstris",
    "rules modern  source tetrio  options immobile-spins 0  half-turns 0 end",
    "rules modern  source tetrio  options immobile-spins 1 end",
];

/// The board is ragged and full of overhangs, and now and then goes up past the spawn.
fn random_game(seed: u64) -> Game {
    let mut dice = Dice::new(seed);
    let (height, sparseness) =
        (dice.pick(&[3, 5, 8, 12, 16, 17, 18, 19, 21, 24, 36]), 2 + dice.below(4));
    let mut row = || {
        let mut cells: Vec<char> =
            (0..10).map(|_| if dice.below(sparseness) == 0 { 'X' } else { '.' }).collect();
        cells[dice.below(10) as usize] = '.';
        String::from_iter(cells) + " "
    };
    let rows: String = (0..height).map(|_| row()).collect();
    let piece = dice.pick(&["I", "J", "L", "O", "S", "T", "T", "Z"]);
    let rules = RULE_SETS[seed as usize % RULE_SETS.len()];
    format!("{rules} mode practice pieces {piece} board {rows} end")
        .parse::<Replay>()
        .unwrap()
        .last()
}

/// Every action in every state, by the engine alone. A state is kept with its fewest upward kicks.
fn plain_search(start: &Game) -> HashSet<(Cells, Spin)> {
    let (mut found, mut seen) = (HashSet::new(), HashSet::new());
    let mut by_kicks = vec![Vec::new(); 15];
    by_kicks[0].push(start.clone());
    while let Some(game) = by_kicks.iter_mut().find_map(Vec::pop) {
        let Some((piece, spin, _)) = game.falling() else { continue };
        if !seen.insert((piece, spin)) {
            continue;
        }
        for &action in Action::ALL.iter().filter(|&&it| it != Action::Hold) {
            let mut next = game.clone();
            if let Some(lock) = next.act(action).lock() {
                found.insert((lock.cells(), lock.spin()));
            } else if let Some(games) = by_kicks.get_mut(next.falling().unwrap().2 as usize) {
                games.push(next);
            }
        }
    }
    found
}

#[test]
fn it_finds_what_a_plain_search_does_and_each_has_keys_that_play_it() {
    let mut spins = HashSet::new();
    for seed in 0..900 {
        let start = random_game(seed);
        let Some(piece) = start.piece() else { continue };
        let list = |level: Level| {
            let (columns, movement) = (Stack::of(&start).columns, &start.rulebook().movement);
            let (follows_a_clear, mut found) = (start.streaks().clears_in_a_row > 0, Vec::new());
            reach::list_placements(level, &columns, piece, movement, follows_a_clear, &mut found);
            found
        };
        let placements = list(Level::new());
        assert_eq!(placements, list(Level::baseline()), "the processor changes the list");
        let found: HashSet<_> = placements.iter().map(|it| (it.cells(), it.spin())).collect();
        assert_eq!(
            (found.len(), &found),
            (placements.len(), &plain_search(&start)),
            "seed {seed}\n{start}"
        );
        if seed % 7 != 0 {
            continue;
        }
        for placement in placements {
            let (mut game, mut stack) = (start.clone(), Stack::of(&start));
            assert!(placement.keys(&start).unwrap().iter().all(|input| game.apply(input.action())));
            let lock = game.last_lock().unwrap();
            assert_eq!((lock.cells(), lock.spin()), (placement.cells(), placement.spin()));
            assert_eq!((stack.place(placement), stack), (lock.rows(), Stack::of(&game)));
            spins.insert((lock.spin(), piece == Piece::T));
        }
    }
    assert_eq!(spins.len(), 5);
}

#[test]
fn on_an_empty_board_the_keys_are_as_few_as_in_players_tables() {
    let keys =
        |it: &Placement| it.usual_strokes().iter().filter(|stroke| !stroke.is_repeat).count();
    let for_each_column = |piece: Piece, facing: u8| -> Vec<usize> {
        Stack::default()
            .placements(piece)
            .iter()
            .filter(|it| it.facing() == facing)
            .map(keys)
            .collect()
    };
    assert_eq!(for_each_column(Piece::O, 0), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(for_each_column(Piece::I, 1), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn a_piece_that_has_turned_into_its_slot_keeps_its_spin_and_no_other_piece_has_keys() {
    let slot = game("pieces TI board XXXX...... XXX...XXXX XXXX.XXXXX end cw floor cw");
    let spin = moves(&slot).into_iter().find(|it| it.placement.spin() == Spin::Full).unwrap();
    assert_eq!(spin.strokes(&slot).unwrap().len(), 1);
    assert_eq!(Stack::default().placements(Piece::O)[0].keys(&slot), None);
}

#[test]
fn the_easiest_keys_avoid_a_soft_drop_and_then_a_stop_in_mid_air_and_can_be_followed_as_named() {
    let (mut difficulties, mut easier_than_the_fewest) = (HashSet::new(), 0);
    // A player holds a key that repeats until the piece stops.
    let follow = |strokes: &[Stroke], start: &Game| {
        let (mut game, mut needed) = (start.clone(), SoftDrop::None);
        for stroke in strokes {
            while game.apply(stroke.action) && stroke.is_repeat {}
        }
        let mut exact = start.clone();
        for run in strokes.chunk_by(|a, b| a.action == b.action) {
            assert!(run.iter().all(|stroke| exact.apply(stroke.action)));
            if run[0].action == Action::Down {
                let has_landed = exact.piece_cells() == exact.ghost_cells();
                needed = needed.max(if has_landed {
                    SoftDrop::ToTheFloor
                } else {
                    SoftDrop::StoppingInMidAir
                });
            }
        }
        (Placement::of_lock(&game.last_lock().unwrap()), needed.difficulty())
    };
    for start in (0..60).map(random_game) {
        for step in moves(&start).into_iter().filter(|step| !step.holds) {
            let (placement, difficulty) = follow(&step.easiest_strokes(&start).unwrap(), &start);
            assert_eq!(placement, step.placement);
            assert_eq!(step.difficulty_within(u32::MAX, &start), Some(difficulty));
            let by_the_fewest = follow(&step.strokes(&start).unwrap(), &start).1;
            assert!(difficulty <= by_the_fewest);
            easier_than_the_fewest += usize::from(difficulty < by_the_fewest);
            difficulties.insert(difficulty);
        }
    }
    assert!(difficulties.len() == 3 && easier_than_the_fewest > 0);
}
