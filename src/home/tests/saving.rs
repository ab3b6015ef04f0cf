//! No game, setting or drawing is lost.

use super::*;
use crate::home::Destination;
use crate::home::settings::{Control, Device, Key};

fn saved_pieces(program: &Program) -> Vec<u32> {
    let pieces = |path| Replay::from_bytes(&fs::read(path).unwrap()).unwrap().last().pieces();
    program.home.saved_games().into_iter().map(|(path, _)| pieces(path)).collect()
}

#[test]
fn force_replaces_the_old_file_but_not_the_game_just_played() {
    let mut program = Program::new();
    let path = program.folder.path().join("mine.replay");
    fs::write(&path, "old").unwrap();
    program.home.record_to(Destination::new(path.clone(), true));
    program.fresh(MODERN).place(1).leave(&mut program);
    program.fresh(MODERN).place(2).leave(&mut program);
    let paths: Vec<_> = program.home.saved_games().into_iter().map(|(path, _)| path).collect();
    assert_eq!(paths, [path.clone(), path.with_file_name("mine-2.replay")]);
    assert_eq!(saved_pieces(&program), [1, 2]);
}

#[test]
fn a_game_goes_to_the_recordings_folder_if_it_is_continued_or_cannot_go_where_it_was_sent() {
    let mut program = Program::new();
    program.home.record_to(Destination::new(program.folder.path().join("no/such/g.replay"), false));
    program.fresh(MODERN).place(1).leave(&mut program);
    assert!(program.warnings().contains("instead"));
    program.home.record_to(Destination::new(program.folder.path().join("g.replay"), false));
    program.resume().top_out().end(&mut program).unwrap();
    assert_eq!((program.files().len(), program.offered()), (2, vec![]));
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
    for (harm, more_pieces) in harms.into_iter().flat_map(|harm| [(harm, 0), (harm, 1)]) {
        let mut program = Program::new();
        let game = program.fresh(MODERN).place(1);
        harm(&program.files()[0]);
        game.place(more_pieces).leave(&mut program);
        assert_eq!(saved_pieces(&program), [1 + more_pieces]);
    }
}

#[test]
fn a_file_that_has_gone_since_is_not_called_saved() {
    let program = left_game();
    fs::remove_file(&program.files()[0]).unwrap();
    assert_eq!(program.home.saved_games(), []);
}

#[test]
fn a_game_that_waited_in_the_temporary_folder_comes_home() {
    for is_still_running in [true, false] {
        let mut program = Program::new();
        fs::write(&program.paths.replays, "a file where the folder should be").unwrap();
        program.fresh(MODERN).place(2).leave(&mut program);
        assert!(program.home.saved_games()[0].0.starts_with(&program.paths.spare_folder));
        fs::remove_file(&program.paths.replays).unwrap();
        if is_still_running {
            assert_eq!(program.home.retry_saves(), []);
            assert_eq!(program.home.saved_games()[0].0, program.files()[0]);
        } else {
            program = program.another();
        }
        assert!(program.offered() == [2] && !program.paths.spare_folder.exists());
    }
}

#[test]
fn the_first_game_of_a_home_that_cannot_be_written_ranks_once_it_is_fetched() {
    let folder = tempfile::tempdir().unwrap();
    // A file in the folder's place stops every write, even for a user who may write anywhere.
    fs::write(folder.path().join("home"), "").unwrap();
    let mut program = Program::on(Arc::new(FileSystem::new()), folder.into());
    assert_eq!(program.fresh(MODERN).top_out().end(&mut program), Ok(Some(1)));
    fs::remove_file(&program.paths.folder).unwrap();
    let with_slash = program.folder.path().join("home/");
    assert_eq!(home_in(&with_slash, &with_slash).spare_folder, program.paths.spare_folder);
    assert_eq!(program.another().bests(MODERN), program.bests(MODERN));
}

/// Changes something in each of the home's JSON files and in its settings.
fn change_everything(program: &mut Program) {
    program.fresh(MODERN).top_out().end(program).unwrap();
    program.home.games.rename(program.newest().summary().unwrap().id(), "mine");
    program.home.progress.count_mistake_drill(Id(1), 7, true, NOW);
    program.home.workspace.save_draft("XXXXXXXXXX");
    program.home.settings.change(None, |settings| settings.volume = 7);
}

#[test]
fn what_could_not_be_saved_is_tried_again_and_is_there_after_a_restart() {
    let mut program = Program::new();
    // A folder in the lock file's place stops a save, even for a user who may write anywhere.
    let lock = program.paths.of(".lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    change_everything(&mut program);
    assert!(program.home.messages().bad_news().unwrap().contains("cannot write it"));
    assert_eq!(program.home.retry_saves().len(), 5);
    assert_eq!(program.home.load_settings().volume, 7);
    fs::remove_dir(&lock).unwrap();
    assert_eq!(program.home.retry_saves(), []);

    let home = program.another().home;
    assert!(home.games.named("mine").is_some() && program.text_of("scores.json").contains("ticks"));
    assert_eq!((home.workspace.draft(), home.settings.own().volume), ("XXXXXXXXXX", 7));
    assert_eq!(
        [DAY - 1, DAY].map(|it| home.progress.drilled_mistakes()[0].is_due(NOW + it)),
        [false, true]
    );
}

#[test]
fn a_damaged_file_is_copied_before_it_is_saved_over() {
    for name in ["labels.json", "scores.json", "tally.json", "home.json", "draft.json"] {
        let program = Program::new();
        fs::write(program.paths.of(name), "{\"games\": {").unwrap();
        change_everything(&mut program.another());
        assert_eq!(program.text_of(&format!("{name}.damaged")), "{\"games\": {");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_a_link_to_nowhere_is_not_taken_for_an_empty_one() {
    for name in ["labels.json", "scores.json", "tally.json", "home.json", "draft.json"] {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("home").join(name);
        fs::create_dir(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(folder.path().join("drive").join(name), &link).unwrap();
        let mut program = Program::on(Arc::new(FileSystem::new()), folder.into());
        change_everything(&mut program);
        let problems = program.home.retry_saves();
        assert!(problems.iter().any(|it| it.to_string().contains(name)), "{name}: {problems:?}");
        assert!(link.is_symlink() && !link.exists(), "{name}");
    }
}

#[test]
fn when_two_copies_bind_one_key_the_move_that_loses_it_gets_another_with_a_warning() {
    let key = Key::named("J").unwrap();
    for (new_keys, keys_for_hold) in [(vec![key], "Left"), (vec![Key::LEFT, key], "C, LeftShift")] {
        let mut first = Program::new();
        let mut second = first.another();
        first.home.settings.bind(None, Device::Keyboard, Control::Hold, vec![key]);
        second.home.settings.bind(None, Device::Keyboard, Control::Left, new_keys.clone());
        assert!(second.warnings().starts_with(&format!("Hold is now {keys_for_hold}, since")));
        for program in [second.another(), second] {
            let keys = &program.home.settings.own().keys;
            assert_eq!(
                (keys.of(Control::Left), &*keys.describe(Control::Hold)),
                (&*new_keys, keys_for_hold)
            );
        }
    }
}

#[test]
fn a_saved_homes_settings_are_taken_only_if_the_caller_says_so() {
    let (mut ours, mut theirs) = (Program::new(), Program::new());
    let differ = |ours: &Program, theirs: &Program| {
        ours.home.has_other_settings(&SavedHome::new(files_in(theirs.folder.path())))
    };
    assert!(!differ(&ours, &theirs));
    change_everything(&mut theirs);
    assert!(differ(&ours, &theirs));
    assert_eq!(ours.restore(theirs.folder.path(), false), 1);
    assert_eq!((ours.home.settings.own().volume, ours.newest().name()), (50, Some("mine")));
    assert_eq!(
        (ours.bests(MODERN), ours.home.workspace.draft()),
        (theirs.bests(MODERN), "XXXXXXXXXX")
    );
    assert_eq!(ours.restore(theirs.folder.path(), true), 0);
    assert_eq!(
        (ours.home.settings.own().volume, ours.home.progress.drilled_mistakes().len()),
        (7, 1)
    );
    assert!(ours.text_of("settings.toml.old").contains("volume = 50") && !differ(&ours, &theirs));
}
