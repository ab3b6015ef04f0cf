//! The solver against trying every line, with no short cut.

use super::*;
use crate::dice::Dice;
use crate::formats::script::read_condition;
use crate::replay::Replay;

fn replay(script: &str) -> Replay {
    format!("rules modern mode practice {script}").parse().unwrap()
}

fn answer(game: &Game, condition: &str, locks: u32) -> Answer {
    solve(game, &read_condition(condition).unwrap(), Allowance::Locks(locks))
}

/// Which of the goals some line of so many locks reaches.
fn reachable(game: &Game, goals: &[Claim], locks: u32, reached: &mut [bool]) {
    if locks == 0 {
        return;
    }
    for step in moves(game) {
        let mut next = game.clone();
        step.make(&mut next);
        goals.iter().zip(&mut *reached).for_each(|(goal, is)| *is |= goal.is_reached(&next));
        reachable(&next, goals, locks - 1, reached);
    }
}

/// Compares the solver with trying every line of two locks on small boards. It returns how many of
/// the goals were reached on some boards and not on others.
fn compare_with_every_line(setups: &[&str], conditions: &[&str], boards: u64) -> usize {
    let goals: Vec<Claim> = conditions.iter().map(|it| read_condition(it).unwrap()).collect();
    let mut outcomes = vec![[false; 2]; goals.len()];
    for seed in 0..boards {
        let mut dice = Dice::new(seed);
        let (left, rows) = (dice.below(7) as usize, dice.pick(&[1, 2, 2, 3, 4]));
        let mut row = || {
            let gaps = dice.pick(&["....", "..XX", "X..X", "...X", "X.XX", "XX..", ".XXX"]);
            format!("{}{gaps}", "X".repeat(left))
        };
        let board: String = (0..rows).map(|_| format!("{:X<10} ", row())).collect();
        let (steps, setup) = (dice.pick(&["", "", "hold", "left floor"]), dice.pick(setups));
        let script = format!("{setup} seed {seed} board {board} end {steps}");
        let game = script.parse::<Replay>().unwrap().last();
        let mut reached = vec![false; goals.len()];
        reachable(&game, &goals, 2, &mut reached);
        for (n, condition) in conditions.iter().enumerate() {
            let found = answer(&game, condition, 2);
            assert!(matches!(found, Answer::Found(_) | Answer::None));
            assert_eq!(found != Answer::None, reached[n], "{condition}\n{script}");
            outcomes[n][usize::from(reached[n])] = true;
        }
    }
    outcomes.iter().filter(|it| **it == [true; 2]).count()
}

#[test]
fn it_finds_an_answer_just_where_trying_every_line_does() {
    let conditions = [
        "lines 2",
        "lines 3",
        "clear quad",
        "clear triple",
        "clear t-spin-single",
        "clear t-spin-double",
        "clear mini-t-spin",
        "clear spin-single",
        "combo 1",
        "attack 2",
        "all-clear yes",
        "back-to-back yes",
        "hold T",
        "piece I",
        "next SZ",
        "pieces 2",
        "pieces 3",
        "level 2",
        "status over",
        "dug 1",
        "board ?????***?? end",
        "board **........ ???????*** ?????????? end",
    ];
    assert!(compare_with_every_line(&["rules modern mode practice"], &conditions, 120) >= 12);
}

#[test]
fn under_the_league_rules_too_it_finds_an_answer_just_where_trying_every_line_does() {
    let setups = [
        "rules league",
        "rules league chain 1",
        "rules league chain 30 combo 3",
        "rules league mode versus chain 4 elapsed 30000",
    ];
    let conditions = [
        "clear spin",
        "clear spin-single",
        "clear spin-double",
        "clear mini-t-spin-single",
        "clear t-spin-double",
        "clear mini-t-spin-triple",
        "back-to-back yes",
        "chain 1",
        "chain 2",
        "chain 6",
        "chain = 0",
        "attack 2",
        "attack 7",
        "attack 30",
        "combo 4",
        "all-clear yes",
        "status over",
    ];
    assert!(compare_with_every_line(&setups, &conditions, 100) >= 13);
}

#[test]
fn a_league_game_is_solved_from_a_spawn_that_only_a_clear_lifts() {
    let board = format!("XXXX..XXXX {}", "XXXXXXXXX. ".repeat(23));
    let game = format!("rules league combo 1 pieces OI board {board} end")
        .parse::<Replay>()
        .unwrap()
        .last();
    assert!(matches!(answer(&game, "lines 5", 2), Answer::Found(_)));
}

#[test]
fn far_goals_are_found_too() {
    let game = replay("seed 5").last();
    for condition in [
        "all-clear yes",
        "clear t-spin-double",
        "lines 30",
        "attack 12",
        "score 3000",
        "status over",
        "combo 3",
    ] {
        assert!(matches!(answer(&game, condition, 90), Answer::Found(_)), "{condition}");
    }
}

#[test]
fn a_score_that_is_not_found_is_no_proof_and_a_long_search_goes_in_steps() {
    let game = replay("pieces O").last();
    assert_eq!(answer(&game, "score 5000", 1), Answer::NoneByPlacements);
    let goal = read_condition("attack 60").unwrap();
    assert_eq!(Solver::new(&game, &goal, Allowance::Locks(20)).step(), None);
}

#[test]
fn with_no_limit_a_goal_must_come_before_any_piece_from_the_seed_locks() {
    let standing = |script: &str| {
        let replay = replay(&format!("goal pieces 3 {script}"));
        match Standing::of(&replay, replay.header().goal.as_ref().unwrap()) {
            Standing::Open(left) => left.locks().to_string(),
            Standing::Met(_) => "met".to_owned(),
            Standing::Failed => "failed".to_owned(),
        }
    };
    for (script, wanted) in [
        ("pieces IOT drop", "2"),
        ("pieces IO drop drop", "failed"),
        ("pieces IOT hold drop drop", "1"),
        ("pieces IOT hold drop drop hold drop", "met"),
        ("pieces IOT hold drop drop drop", "failed"),
        ("pieces IOT drop drop hold", "failed"),
        ("pieces IO held T drop drop hold drop", "met"),
        ("within 2 drop drop drop", "failed"),
        ("drop drop drop drop", "met"),
    ] {
        assert_eq!(standing(script), wanted, "{script}");
    }
}
