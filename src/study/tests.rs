//! The coach's marks, and the built-in puzzles.

use std::collections::HashSet;

use super::calibration::rates;
use super::*;
use crate::engine::{Kind, Mode, Setup, Status};
use crate::replay::{Recorder, Replay};
use crate::search::bot::{Aim, Bot, bot_game};
use crate::search::solver::{Answer, Standing, solve};
use crate::search::{Move, Stack, moves, timing};
use crate::word::Word;

fn review(script: &str) -> Review {
    Review::of(&script.parse().unwrap())
}

fn marked(script: &str, kind: &str) -> Vec<u32> {
    review(script)
        .marks
        .iter()
        .filter(|it| it.finding.kind() == kind)
        .map(|it| it.piece())
        .collect()
}

#[test]
fn slips_are_marked_and_a_good_players_other_taste_is_not() {
    for mode in ["practice", "sprint", "dig"] {
        let start: Replay = format!("rules modern mode {mode} seed 3").parse().unwrap();
        // At so small an effort the bot often differs from the coach.
        let (mut bot, mut recorder) =
            (Bot::new(Aim::of(start.setup().mode()), 6), Recorder::new(&start));
        while recorder.game().pieces() < 36
            && let Some(keys) = bot.next_keys(recorder.game(), 30)
        {
            timing::record(&keys, &mut recorder);
        }
        let [own, slips] = rates(&recorder.into_replay(), 2);
        assert!(
            own.0 <= 1 && slips.1 >= 8 && slips.0 * 10 >= slips.1 * 8,
            "{mode}: {own:?} {slips:?}"
        );
    }
}

#[test]
fn a_mistake_has_a_better_place_that_can_be_reached_and_a_puzzle_has_none() {
    let script = format!(
        "rules modern mode sprint held O pieces OIJLST board {} end right 4 drop",
        "XXXXXXXXX. ".repeat(4)
    );
    let marks = review(&script).marks;
    let Finding::Move(mistake) = &marks[0].finding else { panic!("{marks:?}") };
    assert_eq!(mistake.why(), "Covers 4 cells, and blocks your well");
    assert!(mistake.line()[0].strokes(script.parse::<Replay>().unwrap().player().game()).is_some());
    assert_eq!(marked(&format!("goal lines 4 {script}"), "mistake"), [0; 0]);
}

#[test]
fn a_hesitation_is_measured_against_the_games_own_pace() {
    let game = |waits: [u32; 5]| {
        format!(
            "rules modern mode practice {}",
            waits.map(|it| format!("wait {it} drop ")).concat()
        )
    };
    assert_eq!(marked(&game([20, 22, 90, 18, 40]), "hesitation"), [3]);
    assert_eq!(marked(&game([90, 95, 90, 80, 150]), "hesitation"), [0; 0]);
    assert_eq!(marked(&game([4, 4, 12, 4, 4]), "hesitation"), [0; 0], "too little is lost");
    assert_eq!(marked(&game([0, 0, 60, 0, 0]), "hesitation"), [0; 0], "a script with no pace");
    assert!(
        review(&game([20, 20, 140, 20, 20]))
            .advice
            .contains(&"1 hesitation cost 2.0 seconds. It was piece 3.".into())
    );
}

#[test]
fn finesse_shows_the_keys_since_the_hold_beside_the_fewest() {
    let script = "rules modern pieces TO  cw hold left left +left 2 down drop";
    let marks = review(script).marks;
    let mark = marks.iter().find(|it| it.finding.name() == "finesse").unwrap();
    assert_eq!(
        mark.finding.explanation(&mark.lock),
        ["You: left, left held, down", "Best: left held"]
    );
    assert_eq!(marked(&format!("repeats unknown {script}"), "finesse"), [0; 0]);
}

#[test]
fn splits_are_the_ticks_of_every_tenth_line() {
    let two_rows = "left 4 drop left 2 drop drop right 2 drop right 4 wait 7 drop ";
    let figures = review(&format!(
        "rules modern mode practice pieces {} {}",
        "O".repeat(55),
        two_rows.repeat(11)
    ))
    .figures;
    assert_eq!(
        (figures.splits, figures.all_clears, figures.keys),
        (vec![35, 70], 11, Some(11 * 17))
    );
}

#[test]
fn every_built_in_puzzle_is_solved_and_the_first_ones_need_more_than_drops() {
    let mut names = HashSet::new();
    for (n, (name, puzzle)) in puzzles::built_in().enumerate() {
        let (goal, game) = (puzzle.header().goal.as_ref().unwrap(), puzzle.last());
        let Standing::Open(allowance) = Standing::of(&puzzle, goal) else { panic!("{name}") };
        let Answer::Found(solution) = solve(&game, &goal.claim, allowance) else {
            panic!("{name}")
        };
        let mut recorder = Recorder::new(&puzzle);
        solution
            .iter()
            .flat_map(|(_, strokes)| strokes)
            .for_each(|&stroke| _ = recorder.play(stroke));
        assert!(matches!(Standing::of(&recorder.into_replay(), goal), Standing::Met(_)), "{name}");

        let slides = |(_, strokes): &(Move, Vec<crate::replay::Stroke>)| {
            strokes.iter().any(|it| it.action == crate::Action::Down)
        };
        assert!(n >= 24 || solution.iter().any(slides), "{name}");
        assert!(names.insert(name) && name.len() <= 20 && game.mode() == Some(Mode::Practice));
    }
    assert!(names.len() >= 30);
}

#[test]
fn the_costliest_marks_are_those_worth_most_time_one_to_a_piece() {
    let steps = "wait 20 left 4 drop wait 20 left 2 drop wait 200 left right drop wait 20 right 2 drop wait 20 right 4 drop";
    let review = review(&format!("rules modern mode sprint pieces OOOOO {steps}"));
    let costliest = |most: usize| -> Vec<_> {
        review.costliest(most).iter().map(|it| (it.piece(), it.finding.kind())).collect()
    };
    assert_eq!(costliest(1), [(3, "hesitation")]);
    assert_eq!(costliest(9), [(1, "finesse"), (3, "hesitation"), (5, "finesse")]);
}

#[test]
fn lines_that_go_into_an_all_clear_are_no_waste() {
    let advises_quads = |board: &str| {
        let script = format!(
            "rules modern mode ultra pieces OOOOO {board} left 4 drop left 2 drop drop right 2 drop right 4 drop"
        );
        review(&script).advice.concat().contains("Quads")
    };
    assert_eq!([advises_quads(""), advises_quads("board XXXXXXXXX. end")], [false, true]);
}

/// A bot's game, with its last piece dropped where it covers the most.
fn ending_in_a_hole(mode: Mode, pieces: u32) -> Replay {
    let game = bot_game(&Setup::of(Kind::modern(mode)).with_seed(2), 4, 90);
    let turn = game.turns().take(pieces as usize).last().unwrap();
    let covered = |step: &Move| {
        let mut stack = Stack::of(&turn.before);
        let rows = stack.place(step.placement);
        (rows.min(1) == turn.lock.rows().min(1), stack.covered_cells())
    };
    let worst = moves(&turn.before).into_iter().max_by_key(covered).unwrap();
    let mut recorder = Recorder::new(&game.until(turn.spawn));
    timing::record(&timing::timed(worst, &turn.before, 90).unwrap(), &mut recorder);
    recorder.into_replay()
}

#[test]
fn a_hole_is_a_mistake_in_mid_game_but_not_where_the_game_ends_before_it_matters() {
    let blames_the_last =
        |game: Replay| marked(&game.to_script(), "mistake").contains(&game.last().pieces());
    assert!(blames_the_last(ending_in_a_hole(Mode::Ultra, 30)));
    let mut finished = Recorder::new(&ending_in_a_hole(Mode::Ultra, 79));
    finished.wait(200);
    assert_eq!(finished.game().status(), Status::Finished);
    assert!(!blames_the_last(finished.into_replay()));
}

#[test]
fn time_in_which_the_piece_moves_under_a_held_key_is_no_hesitation() {
    let hesitations = |keys: &str| {
        let usual = "wait 20 drop ".repeat(3);
        marked(
            &format!("rules modern mode practice {usual} wait 20 {keys} drop {usual}"),
            "hesitation",
        )
    };
    assert_eq!(hesitations(&format!("down {}", "wait 20 +down ".repeat(9))), [0; 0]);
    assert_eq!(hesitations(&"down wait 9 ".repeat(9)), [0; 0], "as a plain terminal sends it");
    assert_eq!(hesitations("down wait 20 +down wait 90 left"), [4]);
}

#[test]
fn the_costs_of_a_slow_and_clumsy_sprint_add_up_to_less_than_its_time() {
    let (game, mut script) =
        (bot_game(&Setup::of(Kind::modern(Mode::Sprint)), 4, 0), String::new());
    for (n, turn) in game.turns().enumerate() {
        let inputs: Vec<_> = turn.inputs().collect();
        let (keys, drop) = inputs.split_at(inputs.len() - 1);
        let keys: String = keys.iter().map(|input| format!("{} ", input.stroke)).collect();
        let (hold, keys) = keys.strip_prefix("hold").map_or(("", &*keys), |rest| ("hold", rest));
        let think = if n % 3 == 0 { 58 } else { 1 };
        script +=
            &format!("{hold} wait {think} {} {keys} {} ", "left right ".repeat(9), drop[0].stroke);
    }
    let review = review(&format!("rules modern mode sprint {script}"));
    let seconds = |words: &String| -> f64 {
        words.split(" seconds").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
    };
    let (charged, played) = (review.advice.iter().map(seconds), review.figures.game.tick());
    assert!(
        review.advice.len() >= 2 && charged.sum::<f64>() * 60.0 < played.into(),
        "{:?}",
        review.advice
    );
}

#[test]
fn a_blocked_well_is_one_mistake_however_long_it_stays_blocked() {
    let board = format!("board {} end", "XXXXXXXXX. ".repeat(8));
    let script = format!(
        "rules modern mode sprint held O pieces LIOIJSZTOO {board} ccw right 5 drop left 3 drop left 4 drop cw left 2 drop"
    );
    let game: Replay = script.parse().unwrap();
    let judged_alone = game.turns().filter(|turn| {
        assess(
            &Situation::alone(&turn.before),
            Move::of(turn),
            &Sequel::default(),
            Thoroughness::Usual,
        )
        .is_a_mistake()
    });
    assert!(judged_alone.count() > 1);
    assert_eq!(marked(&script, "mistake"), [1]);
}

#[test]
fn a_piece_is_retried_once_and_for_its_mistake_if_it_has_one() {
    let board = "XXXXXXXXX. ".repeat(4);
    let review = review(&format!(
        "rules modern mode sprint held O pieces OOJLST board {board} end right 4 drop left 4 drop"
    ));
    let names = |marks: Vec<&Mark>| -> Vec<_> {
        marks.iter().map(|it| (it.piece(), it.finding.kind())).collect()
    };
    assert_eq!(names(review.marks.iter().collect())[..2], [(1, "mistake"), (1, "finesse")]);
    for first in [0, 1] {
        assert_eq!(
            names(review.to_retry(&review.marks[first..]).collect()),
            [(1, "mistake"), (2, "finesse")]
        );
    }
}

#[test]
fn the_small_clears_in_the_advice_are_those_in_the_figures() {
    let all_clear = "left 4 drop left 2 drop drop right 2 drop right 4 drop";
    let single = "left 3 drop right drop right 4 drop";
    let review = review(&format!("rules modern mode ultra pieces OOOOOIIO {all_clear} {single}"));
    assert!(review.advice.concat().contains("3 of 3 lines went as singles"), "{:?}", review.advice);
}

#[test]
fn a_position_of_an_imported_game_has_that_games_own_rules() {
    let surge = |options: &str| {
        format!("rules league source tetrio chain 9 {options}")
            .parse::<Replay>()
            .unwrap()
            .last()
            .surge()
    };
    assert_eq!([surge(""), surge("options surge-from 0 end")], [8, 0]);
}

fn reasons_against(setup: &str, steps: &str) -> Vec<String> {
    let review = review(&format!("rules modern {setup} {steps}"));
    review.moves.last().unwrap().assessment.reasons.iter().map(Reason::to_string).collect()
}

#[test]
fn each_reason_is_given_where_its_fact_is_there() {
    let (well, slot) = ("XXXXXXXXX. ".repeat(4), "XXXX...... XXX...XXXX XXXX.XXXXX");
    let high = format!("XXX....XXX {}", "XXXX.XXXXX XXXXX.XXXX ".repeat(6));
    for (setup, steps, reason) in [
        (
            format!("mode practice held O pieces OIJLST board {well} end"),
            "right 4 drop",
            "blocks-well",
        ),
        (format!("mode practice held O pieces TOOOOO board {slot} end"), "left 3 drop", "wastes-t"),
        (
            format!("mode practice held T pieces OTIJLS board {slot} end"),
            "right drop",
            "ruins-t-slot",
        ),
        (
            "mode practice held O pieces IOSZSZ board XXXXXX.... end".into(),
            "left 3 drop",
            "misses-all-clear",
        ),
        (
            format!("mode practice held O pieces IJIOOS board {well} {well} end"),
            "cw right 4 drop ccw cw 2 flip right 5 drop",
            "covers-cells",
        ),
        (
            format!("mode versus held I pieces IOOOOO board {high} end"),
            "incoming 3 cw left 5 drop",
            "stacks-too-high",
        ),
    ] {
        let reasons = reasons_against(&setup, steps);
        assert!(reasons.iter().any(|it| it == reason), "{reason}: {reasons:?}");
    }
}

#[test]
fn every_move_is_graded_and_a_line_uses_only_pieces_in_view() {
    let steps = "left 4 drop right 4 drop cw drop left 2 drop ccw right 2 drop drop ".repeat(3);
    for mode in ["practice", "ultra", "sprint", "dig", "versus"] {
        let game: Replay = format!("rules modern mode {mode} seed 9 {steps}").parse().unwrap();
        let review = Review::of(&game);
        assert_eq!(review.moves.len() as u32, game.last().pieces());
        assert!(review.accuracy().unwrap() < 80.0, "{mode}: {:?}", review.accuracy());
        for (turn, GradedMove { assessment: it, .. }) in game.turns().zip(&review.moves) {
            assert_eq!(
                (it.grade >= Grade::Inaccuracy, it.grade == Grade::Best && it.loss > 0.0),
                (!it.line().is_empty(), false)
            );
            assert!(!it.is_a_mistake() || !it.reasons.is_empty());
            assert!(it.line().len() <= 5 + usize::from(turn.before.hold().is_some()));
            let mut game = turn.before;
            assert!(
                it.line()
                    .iter()
                    .all(|step| step.strokes(&game).is_some() && step.make(&mut game).is_some())
            );
        }
    }
}

#[test]
fn an_ultra_is_played_for_points_until_its_clock_runs_out() {
    // Early on, the double is a waste of the well. With time for one piece, it is the only score.
    let grade = |wait: u32| {
        let board = "XXXXXXXXX. ".repeat(4);
        let script = format!(
            "rules modern mode ultra source jstris held L pieces OLISZJT board {board} end wait {wait} moves 0 4 0 locks moves 8 2 3 locks"
        );
        review(&script).moves[1].assessment.grade
    };
    assert!(grade(60) > Grade::Best && grade(7000) == Grade::Best, "{} {}", grade(60), grade(7000));
}

#[test]
fn a_match_turns_where_the_loser_falls_behind_for_good() {
    let script = "rules modern mode versus players 2 pieces OOOOOOOOOOOOOO drop 2 player 2 drop wait 5 drop wait 5 drop 12 wait 1";
    let [winner, loser] = [1, 2]
        .map(|player| Review::of(&script.parse::<Replay>().unwrap().as_player(player).unwrap()));
    let point = winner.turning_point.unwrap();
    assert_eq!((point.tick, point.piece, loser.turning_point), (10, 3, Some(point)));
    let chances =
        |review: &Review| review.win_chances.iter().map(|it| it.chance).collect::<Vec<_>>();
    let sums: Vec<u8> =
        chances(&winner).iter().zip(chances(&loser)).map(|(own, other)| own + other).collect();
    assert_eq!((sums, chances(&loser)[2]), (vec![100; 3], 0));
    assert_eq!(winner.death.unwrap().cause, DeathCause::OwnStacking);
    assert_eq!(review("rules modern mode versus drop 20").turning_point, None);
}

/// Plays the moves with real keys, and requires that they reach the puzzle's goal.
fn played(puzzle: &Replay, moves: &[Move]) -> Replay {
    let mut recorder = Recorder::new(puzzle);
    for step in moves {
        for it in step.strokes(recorder.game()).unwrap() {
            recorder.play(it);
        }
    }
    let game = recorder.into_replay();
    assert!(matches!(
        Standing::of(&game, puzzle.header().goal.as_ref().unwrap()),
        Standing::Met(_)
    ));
    game
}

#[test]
fn every_opener_and_its_mirror_is_played_to_its_clear_and_is_named_and_not_blamed() {
    let openers = Opener::built_in();
    assert!(openers.iter().map(|it| &it.name).collect::<HashSet<_>>().len() >= 10);
    for (opener, seed) in openers.iter().zip(0..) {
        let (puzzle, moves) = opener.puzzle(seed).unwrap_or_else(|| panic!("{opener:?}"));
        let game = played(&puzzle, &moves);
        let free_play = crate::replay::Header { goal: None, ..game.header().clone() };
        let review = Review::of(&game.with_header(free_play));
        assert_eq!(review.opener.as_ref(), Some(&opener.name));
        assert!(
            review.moves[..opener.bags.concat().len()].iter().all(|it| it.assessment.loss == 0.0)
        );
    }
    assert_eq!(review("rules modern drop 7").opener, None);
}

#[test]
fn a_file_of_openers_says_what_is_wrong_with_it() {
    let read =
        |text: &str| Opener::read_all(text).map(|all| all.len()).map_err(|it| it.to_string());
    assert_eq!(read("## Mine\r\ngoal lines 1\r\nBoard\r\nIIII......\r\nend\r\n"), Ok(2));
    assert!(
        read("## Mine\ngoal lines 1\nboard\nIII.I.....\nend")
            .unwrap_err()
            .contains("Mine: the cells marked I")
    );
    assert!(read("## Mine\nboard\nIIII......\nend").unwrap_err().contains("`goal`"));
}

#[test]
fn every_drill_makes_new_puzzles_that_can_be_solved() {
    for drill in Drill::values() {
        let puzzles = [1, 2, 3].map(|seed| drill.puzzle(seed).unwrap());
        assert_ne!(puzzles[0].setup(), puzzles[1].setup());
        for puzzle in puzzles {
            let goal = puzzle.header().goal.as_ref().unwrap();
            let allowance = crate::search::solver::Allowance::Locks(goal.within.unwrap());
            let Answer::Found(moves) = solve(&puzzle.last(), &goal.claim, allowance) else {
                panic!("{drill}")
            };
            played(&puzzle, &moves.iter().map(|it| it.0).collect::<Vec<_>>());
        }
    }
}

/// Rows that no piece can clear.
fn chequered(rows: usize) -> String {
    ["X.X.X.X.X. ", ".X.X.X.X.X "].into_iter().cycle().take(rows).collect()
}

/// Asserts that the script's last move tops out, and returns that move's loss.
fn loss_of_the_fatal_move(script: &str) -> f32 {
    let replay: Replay = format!("rules modern {script}").parse().unwrap();
    assert_eq!(replay.last().status(), Status::Over, "{script}");
    Review::of(&replay).moves.last().unwrap().assessment.loss
}

#[test]
fn no_move_is_blamed_where_every_move_tops_out() {
    let (tall, full) = (chequered(15), chequered(20));
    for position in [
        format!("mode versus pieces OSZSZSZ board {tall} end incoming 30 wait 30"),
        format!("mode versus held I pieces OSZSZSZ board {tall} end incoming 8 wait 30"),
        format!("mode versus pieces OOSZSZSZ board {tall} end incoming 30 left 4 drop wait 40"),
        format!("mode marathon pieces OOOOOOO board {full} end"),
        format!("mode sprint pieces OOOOOOO board {full} end"),
    ] {
        for keys in ["drop", "left 4 drop", "hold drop", "right 5 drop"] {
            let script = format!("{position} {keys}");
            assert_eq!(loss_of_the_fatal_move(&script), 0.0, "{script}");
        }
    }
}

#[test]
fn a_move_before_the_last_is_not_blamed_once_the_pending_lines_have_decided_the_game() {
    let accuracy = |incoming: &str| {
        let position =
            format!("rules modern mode versus pieces OSZSZSZ board {} end", chequered(15));
        review(&format!("{position} {incoming} wait 5 left 4 drop")).accuracy().unwrap()
    };
    assert!(accuracy("") < 100.0);
    assert_eq!(accuracy("incoming 30"), 100.0);
}

#[test]
fn no_move_is_blamed_in_a_match_that_the_garbage_has_already_decided() {
    // Player 2's two quads arrive before player 1's second piece, which has no row to clear.
    let script = format!(
        "mode versus players 2 pieces IIOSZSZSZ board {} {} end
         player 2 cw right 5 drop cw right 5 drop player 1 wait 1 right 3 drop wait 31 drop",
        "XXXXXXXXX. ".repeat(8),
        "X.X.X.X..X ".repeat(8),
    );
    assert_eq!(loss_of_the_fatal_move(&script), 0.0);
}

#[test]
fn a_top_out_is_a_blunder_only_if_another_move_would_have_saved_the_game() {
    let position = |incoming: u32| {
        let board =
            format!("{} {}", "XXXXXXXXX. ".repeat(4), chequered(13).replacen("X. ", ".X ", 1));
        format!("mode versus held I pieces OSZSZSZ board {board} end incoming {incoming} wait 30")
    };
    // The held I makes a quad. The quad cancels 4 lines, but under 30 it only puts off the end.
    assert!(loss_of_the_fatal_move(&format!("{} drop", position(4))) >= 40.0);
    assert_eq!(loss_of_the_fatal_move(&format!("{} drop", position(30))), 0.0);
}
