//! No game is lost.

use super::*;
use crate::home::Destination;
use crate::replay::Origin;

fn on_disk(rig: &Rig) -> Replay {
    load(rig.files().last().unwrap())
}

fn recording_to(path: PathBuf) -> Rig {
    let mut rig = Rig::new(Start::Menu);
    let path = rig.home.settings.with_file_name(path);
    rig.controller.context.home.record_to(Destination::new(path, false));
    rig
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
    rig.keys("Left");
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
    assert_eq!(rig.keys("~60").message(), None);
    assert_eq!(rig.recorded(), "left@0");
}

#[test]
fn a_game_with_no_input_is_kept_only_if_it_was_named() {
    let mut rig = Rig::new(fresh("rules modern"));
    assert!(rig.keys(&"~70 R ".repeat(30)).close().is_empty() && rig.files().is_empty());
    assert_eq!(recording_to("a.replay".into()).choose("Classic").keys("R R R").close().len(), 1);
    assert!(Rig::new(taking_over(&script("left"))).keys("Enter ~70 R Enter").close().is_empty());
}

#[test]
fn a_game_at_a_recordings_limit_is_not_taken_over() {
    let refusal =
        |text: &str| format!("{:?}", Plan::take_over(&script(text), script(text).end()).err());
    assert_eq!(refusal(&"left 1000 ".repeat(20_000)), "Some(Full)");
    assert_eq!(refusal("rules modern mode practice at 4294967295"), "Some(Full)");
}

#[test]
fn a_game_that_fills_its_recording_stops_there_and_can_be_read_back() {
    let past = script("rules modern mode practice at 4294967290");
    let mut rig = Rig::new(Start::Play(Plan::TakeOver { past, continues: None }));
    assert_eq!(rig.keys("Left ~9").shows("can hold no more").recorded(), "left@4294967290");
}

#[test]
fn continue_picks_up_a_killed_game_once() {
    let mut first = Rig::new(fresh("rules modern mode marathon"));
    let left = first.keys("Left ~20 Space").game();
    let killed = on_disk(&first);
    first.another(Start::Menu).highlight("Continue").shows("no game");

    let mut rig = first.killed();
    rig.highlight("Continue")
        .shows("marathon 0:00")
        .choose("Continue")
        .keys("~50")
        .shows("Any key");
    assert_eq!(rig.game(), left);
    rig.lose().shows("Your best yet").keys("Esc").highlight("Continue").shows("no game");
    let [continued] = rig.close().try_into().unwrap();
    let identity = continued.header().identity.unwrap();
    assert_eq!(identity.continues, killed.header().identity.map(|it| it.id));
    assert_eq!(
        (continued.header().origin, &continued.inputs()[..2]),
        (Origin::Continued, killed.inputs())
    );
}

#[test]
fn continue_lists_every_long_game_and_the_latest_short_one_of_each_kind() {
    let ten_pieces = "Left Left Left Space Right Right Right Space ".repeat(5);
    let mut rig = Rig::new(fresh("rules modern mode marathon"));
    let long = rig.keys(&ten_pieces).game();
    rig.keys("R Space R Space Space").leave().choose("Sprint").keys("Left R ~5").leave();
    rig.highlight("Continue")
        .shows("3 games")
        .choose("Continue")
        .shows("0 pieces")
        .keys("Down")
        .shows("2 pieces");
    assert_eq!(rig.keys("Down").shows("10 pieces").keys("Enter").game(), long);
}

#[test]
fn what_could_not_be_saved_says_so_and_is_tried_again() {
    let mut rig = Rig::new(Start::Menu);
    // A folder in the lock file's place stops a save, even for a user who may write anywhere.
    let lock = rig.home.of("scores.json").with_file_name(".lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    rig.choose("Settings").keys("Left").shows("settings.toml: cannot write it");
    rig.keys("Esc")
        .choose("Classic")
        .lose()
        .shows("scores.json: cannot write it")
        .shows("Your best yet");
    assert_eq!(rig.controller.context.home.retry_saves().len(), 2);

    fs::remove_dir(&lock).unwrap();
    rig.keys("~181");
    assert!(fs::read_to_string(&rig.home.settings).unwrap().contains("repeat_delay = \"166ms\""));
    assert!(fs::read_to_string(rig.home.of("scores.json")).unwrap().contains("classic-1"));
}

#[test]
fn continue_hides_a_game_that_may_rank_and_resumes_it_as_after_a_pause() {
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Space").leave().set(Setting::Countdown, 90).choose("Continue");
    assert!(!rig.shows("Any key").text().contains("[]"));
    assert_eq!(rig.keys("+Space ~89").game().tick(), 0);
    assert_eq!((rig.keys("~6").game().tick(), rig.game().pieces()), (5, 1));
}

#[test]
fn a_game_that_is_continued_four_times_is_one_row() {
    let mut rig = Rig::new(fresh("rules modern mode marathon"));
    for _ in 0..4 {
        rig.keys("Space").leave().choose("Continue").keys("Enter");
    }
    assert_eq!(
        rig.keys("Space").leave().choose("Replays").shows("5 pieces").list().unwrap().lines.len(),
        1
    );
    rig.keys("Delete Enter Esc").highlight("Continue").shows("no game");
}
