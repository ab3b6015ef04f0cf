//! No game is lost, and only the right ones rank.

use std::fs;

use super::*;
use crate::app::store::scores::Scores;
use crate::app::store::{Destination, recordings};
use crate::replay::Origin;

fn fresh(setup: &str) -> Start {
    Start::Play(Plan::Fresh(script(setup).setup().clone()))
}

fn ranked(rig: &Rig, setup: &str) -> Vec<String> {
    Scores::load(&rig.home)
        .0
        .table(script(setup).setup().kind())
        .iter()
        .map(|best| best.result())
        .collect()
}

fn on_disk(rig: &Rig) -> Replay {
    files::load_quietly(&recordings::newest_first(&rig.home).unwrap()[0].path).unwrap()
}

#[test]
fn a_restart_and_a_close_leave_two_whole_recordings() {
    let games = Rig::new(fresh("rules modern")).keys("Space Space Space R Space Space").close();
    assert_eq!(games.iter().map(|game| game.last().pieces()).collect::<Vec<_>>(), [3, 2]);
    assert!(
        games.iter().all(|game| game.verify().is_ok() && game.header().origin == Origin::Fresh)
    );
    assert_ne!(games[0].setup().seed(), games[1].setup().seed());
}

#[test]
fn the_file_is_never_a_second_behind_and_is_level_at_a_lock_or_a_pause() {
    let mut rig = Rig::playing("rules modern");
    for tick in 1..200 {
        assert!(tick - on_disk(rig.keys("~1")).end().tick < 60);
    }
    for keys in ["Space", "~7 Left Esc"] {
        assert_eq!(on_disk(rig.keys(keys)).last(), rig.game());
    }
}

#[test]
fn play_goes_on_under_a_warning_and_the_file_catches_up() {
    let mut rig = Rig::new(Start::Menu);
    fs::write(&rig.home.replays, "a file where the folder should be").unwrap();
    rig.keys("Enter Left ~70").shows("NOT SAVING");
    fs::remove_file(&rig.home.replays).unwrap();
    assert_eq!(rig.keys("~60").scene().warning, None);
    assert_eq!(rig.recorded(), "left@0");
}

#[test]
fn a_game_that_cannot_go_where_it_was_sent_goes_to_the_recordings_folder() {
    let mut rig = Rig::new(Start::Menu);
    let path = rig.home.settings.join("game.replay");
    rig.controller.context.outside.store.destination = Some(Destination { path, replace: false });
    assert_eq!(rig.keys("Enter Right").shows("NOT SAVING").recorded(), "right@0");
    assert!(rig.controller.context.saved[0].starts_with(&rig.home.replays));
    assert!(rig.controller.context.warnings[0].to_string().contains("instead"));
}

#[test]
fn force_replaces_the_old_file_but_not_the_game_just_played() {
    let mut rig = Rig::new(Start::Menu);
    let path = rig.home.settings.with_file_name("mine.replay");
    fs::write(&path, "old").unwrap();
    rig.controller.context.outside.store.destination =
        Some(Destination { path: path.clone(), replace: true });
    let games = rig.keys("Enter Left R Left Left").close();
    assert_eq!(games.iter().map(|game| game.inputs().len()).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(rig.controller.context.saved, [path.clone(), path.with_file_name("mine-2.replay")]);
}

#[test]
fn only_fresh_games_from_level_1_rank() {
    let modern = || script("rules modern drop");
    for (start, setup, ranks) in [
        (fresh("rules classic"), "rules classic", true),
        (fresh("rules modern mode ultra"), "rules modern mode ultra", true),
        (fresh("rules modern level 2"), "rules modern", false),
        (fresh("rules modern mode sprint"), "rules modern mode sprint", false),
        (Start::Play(Plan::Seeded(modern().setup().clone())), "rules modern", false),
        (Start::Play(Plan::Race(modern())), "rules modern", false),
        (
            Start::Play(Plan::TakeOver(script("rules modern origin fresh drop"))),
            "rules modern",
            false,
        ),
        (Start::Play(Plan::Continue(modern())), "rules modern", false),
        (
            Start::Play(Plan::Continue(script("rules modern origin fresh pieces I drop"))),
            "rules modern",
            false,
        ),
        (
            Start::Play(Plan::Continue(script("rules modern origin fresh drop"))),
            "rules modern",
            true,
        ),
    ] {
        let mut rig = Rig::new(start);
        assert_eq!(ranked(rig.lose(), setup).len(), usize::from(ranks), "{}", rig.text());
    }
}

#[test]
fn sprints_rank_by_time() {
    let sprint =
        Replay::from_bytes(&crate::bot::recording("rules modern mode sprint", 200)).unwrap();
    let last_drop = sprint.end().tick;
    let all_but_the_drop =
        crate::replay::Moment { tick: last_drop, inputs: sprint.inputs().len() as u32 - 1 };
    let past = sprint.until(all_but_the_drop).with_origin(Origin::Fresh);
    let mut rig = Rig::new(Start::Play(Plan::Continue(past.clone())));
    rig.keys("Enter ~6 Space").shows("Finished").shows("Your best yet");
    rig.another(Start::Play(Plan::Continue(past.clone()))).keys("Enter ~12 Space").shows("#2");
    rig.another(Start::Play(Plan::Continue(past))).keys("Space").shows("Your best yet");
    let times = [0, 6, 12].map(|late| crate::render::figures::exact_time(last_drop + late));
    assert_eq!(ranked(&rig, "rules modern mode sprint"), times);
}

#[test]
fn copies_that_finish_at_once_lose_nothing_of_each_others() {
    let rig = Rig::new(Start::Menu);
    std::thread::scope(|scope| {
        for (home, n) in vec![rig.home.clone(); 8].into_iter().zip(1..) {
            scope.spawn(move || {
                let mut copy = Controller::new(fresh("rules modern"), copy_number(n, home));
                (0..30)
                    .flat_map(|_| [Event::Down(Key::SPACE), Event::Up(Key::SPACE)])
                    .for_each(|it| copy.handle(it));
                assert_eq!(copy.context.warnings, []);
            });
        }
    });
    assert_eq!(ranked(&rig, "rules modern").len(), 8);
    assert_eq!(recordings::newest_first(&rig.home).unwrap().len(), 8);
}

#[test]
fn damaged_scores_give_a_warning_and_are_kept() {
    for damaged in ["", "{\"version\": 1, \"results\": [{\"rul"] {
        let first = Rig::new(Start::Menu);
        fs::write(&first.home.scores, damaged).unwrap();
        let mut rig = first.another(Start::Menu);
        rig.shows("scores.json: ").keys("Enter").lose();
        assert_eq!(ranked(&rig, "rules classic").len(), 1);
        assert_eq!(
            fs::read_to_string(rig.home.scores.with_extension("json.damaged")).unwrap(),
            damaged
        );
    }
}

#[test]
fn continue_picks_up_a_killed_game_once_and_it_still_ranks() {
    let mut first = Rig::new(fresh("rules modern mode marathon"));
    let left = first.keys("Left ~20 Space").game();
    first.another(Start::Menu).shows("no game");
    // Dropped without being closed, as by a kill.
    first.controller = first.another(Start::Menu).controller;

    let mut rig = first.another(Start::Menu);
    rig.shows("marathon 0:00").choose("Continue").keys("~50").shows("Any key");
    assert_eq!(rig.game(), left);
    rig.lose().shows("Your best yet").keys("Esc").shows("no game");
    let [continued] = rig.close().try_into().unwrap();
    assert_eq!(
        (continued.header().origin, continued.at(19).piece_cells()),
        (Origin::Continued, on_disk(&first).at(19).piece_cells())
    );
}

#[test]
fn a_game_without_a_move_does_not_hide_the_one_to_continue() {
    let mut rig = Rig::new(fresh("rules modern mode ultra"));
    rig.keys("Space ~61")
        .leave()
        .shows("ultra 0:01")
        .choose("Classic")
        .keys("~5")
        .leave()
        .shows("ultra 0:01");
}

#[test]
fn a_best_result_can_be_watched_and_raced() {
    let mut rig = Rig::new(Start::Menu);
    let over = rig.keys("Enter").lose().game();
    rig.keys("Esc").choose("Scores").shows(&over.score().to_string()).keys("Enter End");
    assert_eq!(rig.game(), over);
    rig.keys("Esc R ~10").shows("6 points behind").keys(&"Down ".repeat(7)).shows("1 point ahead");
    let [best, race] = rig.close().try_into().unwrap();
    assert_eq!((race.header().origin, race.setup()), (Origin::Raced, best.setup()));
}

#[test]
fn restarted_games_of_one_mode_do_not_bury_another_modes() {
    let mut rig = Rig::new(fresh("rules modern mode marathon"));
    let marathon = rig.keys("Space").game();
    rig.leave().choose("Sprint").keys("Space R Space R Space").leave();
    rig.highlight("Continue").shows("< sprint").keys("Right").shows("< marathon");
    assert_eq!(rig.keys("Enter").game(), marathon);
}

#[test]
fn a_game_is_continued_once_even_when_new_games_are_recorded_elsewhere() {
    let mut rig = Rig::new(fresh("rules modern"));
    let path = rig.home.settings.with_file_name("mine.replay");
    rig.controller.context.outside.store.destination = Some(Destination { path, replace: false });
    rig.keys("Space").leave().choose("Continue").lose().keys("Esc").shows("no game");
}

#[test]
fn what_a_newer_blocktape_put_in_the_scores_stays() {
    let released = fs::read_to_string("replays/released/home-1/scores.json").unwrap();
    let after_a_game = |scores: &str| {
        let mut rig = Rig::new(Start::Menu);
        fs::write(&rig.home.scores, scores).unwrap();
        fs::read_to_string(&rig.keys("Enter").lose().home.scores).unwrap()
    };
    let newer = "{\"version\": 2, \"tables\": {}}";
    assert_eq!(after_a_game(newer), newer);
    let saved = after_a_game(&released.replace("\"date\"", "\"note\": 1, \"date\""));
    assert_eq!((saved.matches("note").count(), saved.matches("date").count()), (3, 4));
}

#[test]
fn settings_and_scores_that_cannot_be_saved_say_so_and_stay_as_they_were() {
    let mut rig = Rig::new(Start::Menu);
    fs::copy("replays/released/home-1/scores.json", &rig.home.scores).unwrap();
    let read = |home: &Home| [&home.settings, &home.scores].map(|path| fs::read(path).unwrap());
    let before = read(&rig.home);
    // A folder in the lock file's place stops a save, even for a user who may write anywhere.
    let lock = rig.home.scores.with_file_name(".lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    rig.choose("Settings").keys("Left").shows("settings.toml: cannot write it");
    rig.keys("Esc").choose("Classic").lose().shows("scores.json: cannot write it");
    assert_eq!(read(&rig.home), before);
}
