//! The homes that earlier releases saved open whole.

use super::progress::win;
use super::*;
use crate::Rules;
use crate::home::puzzle_id;
use crate::home::settings::time::milliseconds;
use crate::render::Effects;
use crate::study::puzzles::built_in;

const HOME_1: &str = "replays/released/home-1-played";
const HOME_3: &str = "replays/released/home-3";
const HOME_4: &str = "replays/released/home-4";

/// Returns the tries and the solutions of the first built-in puzzle.
fn first_puzzle(program: &Program) -> (u32, u32) {
    let tries = program.home.progress.tries(puzzle_id(&built_in().next().unwrap().1));
    (tries.tried, tries.solved)
}

#[test]
fn a_home_of_release_1_opens_with_its_scores_and_its_continued_game_as_one() {
    let program = Program::in_copy_of(HOME_1);
    let bests = program.bests(MODERN);
    assert_eq!((program.files().len(), program.listed().len(), bests.len()), (4, 3, 2));
    fs::rename(&program.files()[0], program.paths.replays.join("renamed.replay")).unwrap();
    let home = program.another().home;
    let table = home.scores.table(script(MODERN).setup().kind());
    let scores = table.map(|best| home.load_result(best).unwrap().last().score().to_string());
    assert_eq!(scores.collect::<Vec<_>>(), bests);
    assert!(program.ranks_if_continued());
}

#[test]
fn a_home_of_release_1_that_is_copied_over_a_new_one_is_still_ours() {
    let (old, program) = (Program::in_copy_of(HOME_1), Program::new());
    fs::copy(format!("{HOME_1}/scores.json"), program.paths.of("scores.json")).unwrap();
    assert!(program.another().offered().is_empty());
    fs::rename(&old.paths.replays, &program.paths.replays).unwrap();
    assert!(program.ranks_if_continued());
}

#[test]
fn a_game_that_release_1_ranked_does_not_rank_again() {
    let program = Program::in_copy_of(HOME_1);
    for path in &program.files()[2..] {
        fs::remove_file(path).unwrap();
    }
    assert!(!program.ranks_if_continued());
}

#[test]
fn a_home_of_release_2_opens_with_its_settings_scores_labels_and_puzzle_results() {
    let program = Program::in_copy_of("replays/released/home-2");
    let (game, dig) = (program.newest(), "rules modern mode dig garbage 10");
    assert_eq!((program.warnings(), first_puzzle(&program)), (String::new(), (2, 1)));
    assert_eq!(milliseconds(program.home.settings.own().repeat_delay), 165);
    assert_eq!((game.name(), game.is_starred()), (Some("first dig"), true));
    assert_eq!(program.home.scores.place_of(game.summary().unwrap()), Some(1));
    // With the recording gone, only the file can have the result.
    fs::remove_dir_all(&program.paths.replays).unwrap();
    assert_eq!(program.another().bests(dig).len(), 1);
}

#[test]
fn a_home_of_release_2_that_only_its_order_cache_vouches_for_keeps_its_ranks() {
    let program = Program::in_copy_of("replays/released/home-2-order");
    assert_eq!(program.bests(MODERN), ["218"]);
    for file in ["order.cache", "index.cache", "home.json", "scores.json"] {
        fs::remove_file(program.paths.of(file)).unwrap();
        assert_eq!(program.another().bests(MODERN), ["218"], "without {file}");
    }
    assert!(program.ranks_if_continued());
}

#[test]
fn a_home_of_release_3_opens_whole_in_place_and_when_it_is_restored() {
    let mut restored = Program::new();
    restored.restore(HOME_3, true);
    for mut program in [Program::in_copy_of(HOME_3), restored] {
        assert_eq!(program.warnings(), "");
        assert_eq!(milliseconds(program.home.settings.own().repeat_delay), 166);
        let games = &program.home.games;
        let marathon = games.named("long run").unwrap();
        assert!(marathon.is_starred() && marathon.other_file_names().count() == 4);
        assert_eq!(games.own().summaries().filter(|game| game.import.is_some()).count(), 2);
        assert_eq!((program.files().len(), program.listed().len()), (15, 10));
        assert_eq!((program.offered(), program.bests(MODERN).len()), (vec![6], 1));
        assert_eq!([1, 2].map(|level| program.record(level)), ["3 won, 1 lost", "0 won, 1 lost"]);
        assert_eq!(
            (first_puzzle(&program), &*program.home.puzzles.own()[0].name),
            ((2, 1), "My tuck")
        );
        assert_eq!(program.home.undelete(Deleted::Games), Ok(1));
        assert_eq!(program.bests("rules modern mode ultra").len(), 1);
        assert!(program.ranks_if_continued());
    }
}

#[test]
fn a_home_of_release_4_opens_whole_in_place_and_when_it_is_restored() {
    let mut restored = Program::new();
    restored.restore(HOME_4, true);
    for program in [Program::in_copy_of(HOME_4), restored] {
        let (home, settings) = (&program.home, program.home.settings.own());
        assert_eq!((program.warnings(), program.listed().len()), (String::new(), 3));
        assert_eq!(
            (settings.music, settings.effects, settings.scan_lines),
            (30, Effects::Off, true)
        );
        assert_eq!(home.themes.get(&settings.theme).unwrap().background, 0x2b1330);
        assert_eq!([home.progress.stars("move"), home.progress.stars("turn")], [3, 0]);
        let record = home.progress.level_record(Rules::League, BotLevel::nearest(1));
        assert_eq!([record.in_words(), program.record(1)], ["0 won, 1 lost", "0 won, 0 lost"]);
        assert!(home.workspace.draft().contains("XX........"));
    }
}

/// One of release 3's three wins has no recording.
#[test]
fn the_counts_of_release_3_are_neither_lost_nor_counted_twice() {
    let mut upgraded = Program::in_copy_of(HOME_3);
    win(&mut upgraded, 1);
    assert_eq!([upgraded.record(1), upgraded.another().record(1)], ["4 won, 1 lost"; 2]);
    upgraded.restore(HOME_3, false);
    assert_eq!(upgraded.record(1), "4 won, 1 lost");

    let mut not_upgraded = Program::in_copy_of(HOME_3);
    not_upgraded.restore(&upgraded.paths.folder, false);
    assert_eq!(not_upgraded.record(1), "4 won, 1 lost");

    let mut other = Program::new();
    win(&mut other, 1);
    other.restore(HOME_3, false);
    assert_eq!(other.record(1), "4 won, 1 lost");
    other.restore(&upgraded.paths.folder, false);
    assert_eq!(other.record(1), "5 won, 1 lost");

    fs::remove_dir_all(&upgraded.paths.replays).unwrap();
    assert_eq!(upgraded.another().record(1), "3 won, 1 lost");
}
