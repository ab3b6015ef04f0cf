//! One game is one entry, whatever is done to it and to its files.

use super::*;
use crate::home::{Filter, Importer, KEPT_DAYS};

fn continued_four_times() -> Program {
    let mut program = left_game();
    for _ in 0..4 {
        program.resume().place(1).leave(&mut program);
    }
    program
}

#[test]
fn a_game_continued_four_times_is_listed_deleted_and_undeleted_as_one() {
    let mut program = continued_four_times();
    let files = program.files();
    assert_eq!((files.len(), program.listed(), program.offered()), (5, vec![6], vec![6]));
    program.delete(program.newest());
    assert_eq!((program.files(), program.listed(), program.offered()), (vec![], vec![], vec![]));

    let mut restarted = program.another();
    assert!(restarted.home.trash().has(Deleted::Games));
    assert_eq!(restarted.home.undelete(Deleted::Games), Ok(1));
    assert_eq!((restarted.files(), restarted.offered()), (files, vec![6]));
    assert!(restarted.home.trash().is_empty() && restarted.ranks_if_continued());
}

#[test]
fn a_game_stays_one_when_a_part_is_lost_copied_or_renamed() {
    let program = continued_four_times();
    let files = program.files();
    fs::remove_file(&files[2]).unwrap();
    fs::copy(&files[0], program.paths.replays.join("zz.replay")).unwrap();
    fs::copy(&files[4], program.paths.replays.join("aa.replay")).unwrap();
    fs::rename(&files[4], program.paths.replays.join("mine.replay")).unwrap();
    assert_eq!((program.another().listed(), program.another().offered()), (vec![6], vec![6]));
    assert!(program.ranks_if_continued());
}

#[test]
fn deleting_a_game_takes_the_part_that_another_copy_has_added_since() {
    let mut program = left_game();
    let (listed, mut other) = (program.newest(), program.another());
    other.resume().place(1).leave(&mut other);
    program.delete(listed);
    assert!(program.files().is_empty());
}

#[test]
fn a_continuation_that_was_torn_short_does_not_hide_the_game() {
    let mut program = Program::new();
    program.fresh(MODERN).place(6).leave(&mut program);
    program.resume().press(Action::Left).leave(&mut program);
    let whole = fs::read(&program.files()[1]).unwrap();
    fs::write(&program.files()[1], &whole[..whole.len() * 2 / 3]).unwrap();
    assert_eq!((program.another().listed(), program.another().offered()), (vec![6], vec![6]));
}

#[test]
fn two_different_take_overs_of_one_game_are_both_listed() {
    let mut program = left_game();
    let (past, id) =
        (program.home.games.load(&program.newest()).unwrap(), program.newest().ids().next());
    for pieces in [3, 1] {
        program
            .begin(&past, past.sequel_header(Origin::TakenOver), id)
            .place(pieces)
            .leave(&mut program);
    }
    assert_eq!(program.listed(), [3, 5]);
}

#[test]
fn a_game_in_play_is_neither_offered_nor_deleted_until_its_program_is_killed() {
    let mut player = left_game();
    let (in_play, mut other) = (player.resume().place(1), player.another());
    assert!(other.offered().is_empty());
    let problems = other.home.delete(&[other.newest()], NOW);
    assert!(problems[0].to_string().contains("being played") && other.files().len() == 2);
    drop(in_play);
    other.home.refresh();
    assert_eq!(other.offered(), [3]);
}

#[test]
fn continue_offers_every_long_game_and_the_latest_short_one_of_each_kind() {
    let mut program = Program::new();
    for (mode, pieces) in
        [("marathon", 10), ("marathon", 1), ("marathon", 2), ("sprint", 3), ("practice", 4)]
    {
        program.fresh(&format!("{MODERN} mode {mode}")).place(pieces).leave(&mut program);
    }
    assert_eq!(program.offered(), [3, 2, 10]);
}

#[test]
fn a_name_and_a_star_follow_a_game_and_keep_it_from_tidy() {
    let mut program = left_game();
    let starred = Filter { only_starred: true, ..Filter::default() };
    let id = program.newest().summary().unwrap().id();
    assert!(program.home.games.filtered(starred).is_empty());
    program.home.games.set_starred(&[id], true);
    program.home.games.rename(id, " mine ");
    assert_eq!(program.home.games.filtered(starred).len(), 1);
    program.resume().place(1).leave(&mut program);
    assert!(program.home.abandoned_games(10).unwrap().is_empty());

    let without_first_part = Program::in_copy_of(&program.paths.folder);
    fs::remove_file(&without_first_part.files()[0]).unwrap();
    let game = without_first_part.another().newest();
    assert_eq!((game.name(), game.is_starred()), (Some("mine"), true));

    program.home.games.set_starred(&[id], false);
    program.home.games.rename(id, "");
    assert_eq!(program.another().home.abandoned_games(10).unwrap().len(), 1);
}

#[test]
fn a_kept_game_is_listed_at_once_and_an_earlier_part_of_a_listed_one_is_not_kept_again() {
    let mut program = continued_four_times();
    let first_part = Replay::from_bytes(&fs::read(&program.files()[0]).unwrap()).unwrap();
    let mut importer = Importer::new(&mut program.home, "").unwrap();
    let kept = [first_part, script("rules modern drop")]
        .map(|it| importer.keep(&mut program.home, it, 0, 0).unwrap());
    importer.finish(&mut program.home);
    assert_eq!((kept.map(|it| it.is_new), program.listed()), ([false, true], vec![6, 1]));
}

#[test]
fn a_clock_that_goes_back_does_not_reorder_games() {
    let program = left_game();
    let earlier = program.newest().summary().unwrap().order;
    assert!(program.another().home.new_identity(Id(1), 0, None).order > earlier);
}

#[test]
fn the_index_is_only_a_cache() {
    let program = left_game().another();
    let cache = program.paths.of("index.cache");
    let whole = fs::read(&cache).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 3] ^= 1;
    for harmed in [&whole[..9], &flipped, b""] {
        fs::write(&cache, harmed).unwrap();
        assert_eq!(program.another().offered(), [2]);
        assert_eq!(fs::read(&cache).unwrap(), whole);
    }
    fs::write(&program.files()[0], "rules modern drop").unwrap();
    assert_eq!(program.another().offered(), [1]);
    fs::remove_file(&cache).and_then(|()| fs::create_dir(&cache)).unwrap();
    assert_eq!(program.another().offered(), [1]);
}

#[test]
fn the_trash_keeps_a_game_for_30_days_unless_it_is_emptied() {
    let mut program = continued_four_times();
    program.delete(program.newest());
    let mut emptied = Program::in_copy_of(&program.paths.folder);
    assert_eq!(emptied.home.trash().empty(), Ok(5));
    assert!(emptied.home.trash().is_empty() && files_in(&emptied.paths.of("trash")).is_empty());
    assert_eq!(emptied.home.undelete(Deleted::Games), Ok(0));

    program.home.trash().remove_expired(NOW + (KEPT_DAYS - 1) * DAY);
    assert!(program.home.trash().has(Deleted::Games));
    program.home.trash().remove_expired(NOW + (KEPT_DAYS + 1) * DAY);
    assert_eq!(program.home.undelete(Deleted::Games), Ok(0));
}

#[test]
fn a_game_that_was_saved_both_half_way_and_whole_is_restored_as_one() {
    let mut program = Program::new();
    let game = program.fresh(MODERN).place(2);
    let mut half_way = Program::in_copy_of(&program.paths.folder);
    let half_way_again = Program::in_copy_of(&program.paths.folder);
    assert_eq!(game.top_out().end(&mut program), Ok(Some(1)));

    assert_eq!(half_way.restore(&program.paths.folder, false), 0);
    assert_eq!((half_way.listed(), half_way.offered()), (program.listed(), vec![]));
    assert_eq!(half_way.bests(MODERN), program.bests(MODERN));
    assert_eq!(
        (program.restore(&half_way_again.paths.folder, false), program.files().len()),
        (0, 1)
    );
}
