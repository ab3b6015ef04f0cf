//! Every game in `replays/` against its own checks and its snapshot. `make bless` renews both.

#[path = "support/pictures.rs"]
mod pictures;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use blocktape::{Action, Frame, Game, Replay};

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_visible = |path: &PathBuf| !name(path).starts_with('.');
    let mut files: Vec<_> = entries.filter(|path| path.is_file()).filter(is_visible).collect();
    files.sort();
    files
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into_owned()
}

fn load(path: &Path) -> Replay {
    Replay::load(File::open(path).unwrap())
        .unwrap_or_else(|error| panic!("{}: {error}", name(path)))
}

/// Runs the check on every game, and names all that fail it rather than only the first.
fn for_each_game(check: fn(&str, Replay)) {
    let games = files_in("replays");
    assert!(games.len() >= 15);
    let fails =
        |path: &&PathBuf| std::panic::catch_unwind(|| check(&name(path), load(path))).is_err();
    let failed: Vec<_> = games.iter().filter(fails).collect();
    assert!(failed.is_empty(), "failed: {failed:#?}");
}

fn in_folder(folder: &str, assert: impl FnOnce()) {
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        assert();
    });
}

/// What can be seen, and two probes of what cannot: the timers, and which moves are open.
fn describe(game: &Game) -> String {
    use Action::*;
    let open = [Left, Right, Down, Ccw, Cw, Flip, Drop, Hold]
        .into_iter()
        .filter(|&it| game.clone().apply(it));
    let open: Vec<_> = open.map(|action| action.to_string()).collect();
    let mut idle = game.clone();
    idle.wait(u32::MAX);
    let boundary: Vec<_> = game.boundary().iter().map(|(x, y)| format!("{x},{y}")).collect();
    format!(
        "{game}rows: {} of {}\nboundary: [{}]\nopen moves: [{}]\nleft alone: {} at tick {}",
        game.board().iter().filter(|row| *row != "..........").count(),
        game.board().len(),
        boundary.join(" "),
        open.join(" "),
        idle.status(),
        idle.tick(),
    )
}

#[test]
fn every_game_passes_its_own_checks() {
    for_each_game(|name, replay| {
        replay.verify().unwrap_or_else(|failure| panic!("{name}:\n{failure}"))
    });
}

#[test]
fn every_game_ends_as_its_snapshot() {
    for_each_game(|name, replay| {
        in_folder("snapshots/games", || insta::assert_snapshot!(name, describe(&replay.last())));
    });
}

#[test]
fn every_game_survives_both_formats() {
    for_each_game(|name, replay| {
        let script = Replay::load(replay.to_recording().as_slice()).unwrap().to_script();
        let back: Replay = script.parse().unwrap();
        assert_eq!(back.last(), replay.last(), "{name}");
        back.verify().unwrap();
    });
}

#[test]
fn every_snapshot_has_its_game() {
    let blessing = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    for snapshot in files_in("tests/snapshots/games") {
        let Some(game) =
            name(&snapshot).strip_suffix(".snap").map(|game| Path::new("replays").join(game))
        else {
            continue;
        };
        if blessing && !game.exists() {
            fs::remove_file(&snapshot).unwrap();
        }
        assert!(game.exists() || blessing, "{snapshot:?} has no game; `make bless` removes it");
    }
}

#[test]
fn frames() {
    for (snapshot, game, tick) in [
        ("classic-in-play", "classic-long-game.replay", 1000),
        ("classic-over", "classic-idle-game-stops-its-clock.script", u32::MAX),
        ("modern-in-play", "modern-marathon-finishes-at-150-lines.replay", 5000),
        ("modern-flash-and-name", "modern-t-spin-double.script", 0),
        ("modern-hold-spent", "modern-hold-once-between-locks.script", 0),
        ("modern-hold-ready", "modern-hold-is-ready-again-after-a-lock.script", 0),
        ("modern-finished", "modern-sprint-finishes-at-40-lines.replay", u32::MAX),
    ] {
        let mut frame = Frame::new();
        frame.draw(&load(&Path::new("replays").join(game)).at(tick));
        in_folder("snapshots/frames", || {
            insta::assert_binary_snapshot!(&format!("{snapshot}.png"), pictures::png(&frame));
        });
    }
}
