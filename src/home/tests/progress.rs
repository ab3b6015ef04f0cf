//! The record against the bot, and puzzles.

use super::*;
use crate::home::{Destination, TryOutcome, puzzle_id};

const PUZZLE: &str = "rules modern mode practice pieces I goal lines 1 board XXX....XXX end";

pub(super) fn win(program: &mut Program, level: u32) {
    let mut game = program.against(level);
    game.recorder.take_seat(Seat::Two);
    game.top_out().leave(program);
}

#[test]
fn the_record_against_a_level_follows_the_games_and_a_match_that_is_left_is_lost() {
    let mut program = Program::new();
    win(&mut program, 3);
    assert_eq!(program.home.progress.suggested_level(crate::Rules::Modern).number(), 4);
    program.against(3).top_out().leave(&mut program);
    let in_play = program.against(3).place(1);
    assert_eq!(program.another().record(3), "1 won, 1 lost");
    in_play.leave(&mut program);
    assert_eq!([program.record(3), program.record(2)], ["1 won, 2 lost", "0 won, 0 lost"]);
    assert!(program.home.abandoned_games(10).unwrap().is_empty());
    program.delete(program.newest());
    assert_eq!(program.record(3), "1 won, 1 lost");
}

#[test]
fn a_match_that_was_recorded_elsewhere_counts_once() {
    let mut program = Program::new();
    let path = program.folder.path().join("match.replay");
    program.home.record_to(Destination::new(path.clone(), false));
    win(&mut program, 1);
    assert_eq!(program.another().record(1), "1 won, 0 lost");
    fs::create_dir(&program.paths.replays).unwrap();
    fs::copy(path, program.paths.replays.join("match.replay")).unwrap();
    assert_eq!(program.another().record(1), "1 won, 0 lost");
}

#[test]
fn a_saved_home_adds_its_record_and_its_tries_once() {
    let id = puzzle_id(&script(PUZZLE));
    let [mut ours, theirs] = [(); 2].map(|()| {
        let mut program = Program::new();
        win(&mut program, 1);
        let solved = program.start(PUZZLE, Origin::TakenOver).press(Action::Drop);
        let outcome = TryOutcome { is_new_try: true, is_solved: true, is_helped: true };
        program.home.progress.count_try(id, outcome);
        solved.leave(&mut program);
        assert_eq!(program.home.progress.tries(id).tried, 1);
        program
    });
    for _ in 0..2 {
        ours.restore(&theirs.paths.folder, false);
        let tries = ours.home.progress.tries(id);
        assert_eq!((tries.tried, tries.solved, tries.were_all_helped()), (2, 2, true));
        assert_eq!(ours.record(1), "2 won, 0 lost");
    }
    fs::remove_file(ours.paths.of("tally.json")).unwrap();
    assert_eq!(ours.another().home.progress.tries(id).solved, 2);
}

#[test]
fn own_puzzles_can_be_renamed_deleted_and_undeleted() {
    let mut home = Program::new();
    let home = &mut home.home;
    let names =
        |home: &Home| home.puzzles.own().iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    for name in ["a", "b"] {
        home.puzzles.save(name, &script(PUZZLE)).unwrap();
    }
    for (new_name, wanted) in [("a", ["a", "b"]), ("../b", ["b-2", "b"]), ("c", ["b", "c"])] {
        let first = home.puzzles.own()[0].clone();
        home.puzzles.rename(&first, new_name).unwrap();
        assert_eq!(names(home), wanted);
    }
    let first = home.puzzles.own()[0].clone();
    home.puzzles.delete(&first, NOW).unwrap();
    assert_eq!((names(home), home.trash().has(Deleted::Games)), (vec!["c".into()], false));
    assert_eq!(home.undelete(Deleted::Puzzles), Ok(1));
    assert_eq!(names(home), ["b", "c"]);
}
