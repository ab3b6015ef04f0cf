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
    rig.controller.context.store.destination = Some(Destination::new(path, false));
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
    assert_eq!(rig.keys("~60").scene().warning, None);
    assert_eq!(rig.recorded(), "left@0");
}

#[test]
fn force_replaces_the_old_file_but_not_the_game_just_played() {
    let mut rig = Rig::new(Start::Menu);
    let path = rig.home.settings.with_file_name("mine.replay");
    fs::write(&path, "old").unwrap();
    rig.controller.context.store.destination = Some(Destination::new(path.clone(), true));
    let games = rig.keys("Enter Left R Left Left").close();
    assert_eq!(games.iter().map(|game| game.inputs().len()).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(rig.saved(), [path.clone(), path.with_file_name("mine-2.replay")]);
}

#[test]
fn a_game_whose_file_is_harmed_in_play_is_written_again() {
    let harms: [fn(&PathBuf); 5] = [
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
        |path| fs::rename(path, path.with_file_name("moved.replay")).unwrap(),
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, vec![1; path.metadata().unwrap().len() as usize]).unwrap(),
        |path| fs::remove_file(path).and_then(|()| fs::write(path, "someone else's")).unwrap(),
    ];
    for harm in harms {
        for after in ["", "Space"] {
            let mut rig = Rig::playing("rules modern");
            harm(&rig.keys("Left Space").files()[0]);
            assert_eq!(
                rig.keys(after).recorded().replace("@0", ""),
                format!("left drop {}", after.replace("Space", "drop")).trim()
            );
        }
    }
}

#[test]
fn a_file_that_has_gone_since_is_not_called_saved() {
    let mut rig = Rig::playing("rules modern");
    fs::remove_file(&rig.keys("Space R").files()[0]).unwrap();
    assert_eq!(rig.keys("Left").recorded(), "left@0");
}

#[test]
fn a_game_that_cannot_go_where_it_was_sent_is_in_the_recordings_folder_all_along() {
    let mut rig = recording_to("no/such/folder/g.replay".into());
    rig.choose("Marathon").keys("Space");
    assert!(rig.controller.context.messages.take_warnings()[0].contains("instead"));
    assert_eq!(on_disk(&rig).last().pieces(), 1);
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
fn a_game_is_continued_once_even_when_new_games_are_recorded_elsewhere() {
    let mut rig = Rig::new(fresh("rules modern"));
    let path = rig.home.settings.with_file_name("mine.replay");
    rig.controller.context.store.destination = Some(Destination::new(path, false));
    rig.keys("Space")
        .leave()
        .choose("Continue")
        .lose()
        .keys("Esc")
        .highlight("Continue")
        .shows("no game");
}

#[test]
fn a_clock_that_goes_back_does_not_reorder_games() {
    let mut rig = Rig::new(fresh("rules modern mode sprint"));
    rig.keys("Space").close();
    let mut later = rig.another(Start::Menu);
    later.controller.context.clock = Box::new(|| 0);
    later.choose("Sprint").keys("Space Space").leave();
    assert_eq!(later.choose("Continue").game().pieces(), 2);
}

#[test]
fn the_index_is_only_a_cache() {
    let mut rig = Rig::new(fresh("rules modern mode ultra"));
    rig.keys("Space ~61").leave();
    let whole = fs::read(rig.home.of("index.cache")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 3] ^= 1;
    for harmed in [&whole[..9], &flipped, b""] {
        fs::write(rig.home.of("index.cache"), harmed).unwrap();
        rig.another(Start::Menu).highlight("Continue").shows("ultra 0:01");
        assert_eq!(fs::read(rig.home.of("index.cache")).unwrap(), whole);
    }
    fs::remove_file(rig.home.of("index.cache"))
        .and_then(|()| fs::create_dir(rig.home.of("index.cache")))
        .unwrap();
    rig.another(Start::Menu).highlight("Continue").shows("ultra 0:01");
    fs::write(&rig.files()[0], "rules modern mode sprint left wait 120").unwrap();
    rig.another(Start::Menu).highlight("Continue").shows("sprint 0:02");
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
    assert_eq!(rig.controller.context.try_again().len(), 2);

    fs::remove_dir(&lock).unwrap();
    rig.keys("~181");
    assert!(fs::read_to_string(&rig.home.settings).unwrap().contains("repeat_delay = \"166ms\""));
    assert!(fs::read_to_string(rig.home.of("scores.json")).unwrap().contains("classic-1"));
}

#[test]
fn a_sequel_that_was_torn_short_does_not_hide_the_game() {
    let mut rig = Rig::new(fresh("rules modern"));
    let left = rig.keys(&"Left Space ~9 Right Space ".repeat(3)).game();
    rig.leave().choose("Continue").keys("Left").leave();
    let sequel = fs::read(&rig.files()[1]).unwrap();
    fs::write(&rig.files()[1], &sequel[..sequel.len() * 2 / 3]).unwrap();
    assert_eq!(rig.another(Start::Menu).choose("Continue").game(), left);
}

#[test]
fn a_game_that_waited_in_the_temporary_folder_comes_home() {
    for is_still_running in [true, false] {
        let mut rig = Rig::new(Start::Menu);
        fs::write(&rig.home.replays, "a file where the folder should be").unwrap();
        rig.choose("Marathon").keys("Space").leave();
        assert!(rig.saved()[0].starts_with(&rig.home.spare_folders[0]));
        fs::remove_file(&rig.home.replays).unwrap();
        if is_still_running {
            assert_eq!(rig.keys("~181").saved(), rig.files());
        }
        rig.another(Start::Menu).highlight("Continue").shows("marathon 0:00");
        assert!(rig.files().len() == 1 && !rig.home.spare_folders[0].exists());
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_link_to_nowhere_is_not_taken_for_an_empty_one() {
    for name in ["labels.json", "scores.json", "tally.json", "home.json"] {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join(name);
        std::os::unix::fs::symlink(folder.path().join("drive").join(name), &link).unwrap();
        let mut rig = Rig::inside(folder.into(), fresh("rules modern"));
        rig.lose().keys("Esc").choose("Replays").keys("S Esc").choose("Puzzles");
        rig.keys("Enter Space Space").close();
        let problems = rig.controller.context.try_again();
        assert!(problems.iter().any(|it| it.to_string().contains(name)), "{name}: {problems:?}");
        assert!(link.is_symlink() && !link.exists(), "{name}");
    }
}

#[test]
fn the_first_game_of_a_home_that_cannot_be_written_ranks_once_it_is_fetched() {
    let folder = std::rc::Rc::new(tempfile::tempdir().unwrap());
    let root = folder.path().join("home");
    // A file in the folder's place stops every write, even for a user who may write anywhere.
    fs::write(&root, "").unwrap();
    let copy = |name: &str, start: Start| {
        let home = home_in(&folder.path().join(name), folder.path());
        let controller = Controller::new(start, context(home.clone()));
        Rig { controller, home, _folder: folder.clone() }
    };
    let score = copy("home", fresh("rules modern")).keys("~99").lose().close()[0].last().score();
    fs::remove_file(&root).unwrap();
    assert_eq!(copy("home/", Start::Menu).ranked("rules modern"), [score.to_string()]);
}

#[test]
fn a_change_to_an_old_file_in_a_large_folder_is_found_after_the_menu_has_opened() {
    let rig = Rig::new(Start::Menu);
    fs::create_dir(&rig.home.replays).unwrap();
    for n in 0..1100 {
        fs::write(rig.home.replays.join(format!("{n:04}.script")), format!("seed {n} left"))
            .unwrap();
    }
    let oldest = |rig: &mut Rig| {
        let store = &mut rig.controller.context.store;
        let last = store.shelf().unwrap().recordings.last().unwrap().clone();
        (store.path_of(&last), last.summary.unwrap().ticks)
    };
    let (path, _) = oldest(&mut rig.another(Start::Menu));
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, "left wait 120 left").unwrap();
    fs::File::options().append(true).open(&path).unwrap().set_modified(modified).unwrap();
    let mut next = rig.another(Start::Menu);
    next.until(|_| WORK.with_borrow(Vec::is_empty));
    assert_eq!(oldest(&mut next), (path, 120));
}
