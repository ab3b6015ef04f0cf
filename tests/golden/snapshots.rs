//! How the golden games end, and how some of them look. `make bless` renews these.

use std::fs;
use std::path::Path;

use blocktape::{Action, Frame, Game, Replay};

use crate::games::{self, FOLDER, Golden, entries, name};
use crate::pictures;
use crate::report::goldens_pass;

fn in_folder(folder: &str, assert: impl FnOnce()) {
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        assert();
    });
}

/// What can be seen, and two probes of what cannot: the timers, and which moves are open.
fn describe(game: &Game) -> String {
    let open = Action::ALL.iter().filter(|&&it| game.clone().apply(it));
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

/// The games in `replays` itself; the families in its folders are pinned by their checks alone.
fn top_level_games() -> Vec<Golden> {
    let games = games::all().into_iter().filter(|golden| golden.is_in(FOLDER));
    if goldens_pass() { games.collect() } else { Vec::new() }
}

#[test]
fn every_game_ends_as_its_snapshot() {
    for golden in top_level_games() {
        let replay = golden.replay();
        let mut description = describe(&replay.last());
        if golden.path.extension().is_some_and(|extension| extension == "script") {
            description += "\nlocks:";
            for lock in replay.locks() {
                let (piece, tick, cells) = (lock.piece(), lock.tick(), lock.cells());
                description +=
                    &format!("\n{piece} at {tick} {cells:?} {} +{}", lock.clear(), lock.points());
            }
        }
        in_folder("../snapshots/games", || {
            insta::assert_snapshot!(name(&golden.path), description)
        });
    }
}

#[test]
fn every_game_survives_both_formats() {
    for golden in top_level_games() {
        let replay = golden.replay();
        let script = Replay::load(replay.to_recording().as_slice()).unwrap().to_script();
        let back: Replay = script.parse().unwrap();
        assert_eq!(back.last(), replay.last(), "{golden}");
        back.verify().unwrap();
    }
}

#[test]
fn every_snapshot_has_its_game() {
    let blessing = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    for snapshot in entries("tests/snapshots/games") {
        let Some(game) =
            name(&snapshot).strip_suffix(".snap").map(|game| Path::new(FOLDER).join(game))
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
    if !goldens_pass() {
        return;
    }
    for (snapshot, game, tick) in [
        ("classic-in-play", "classic-long-game.replay", 1000),
        ("classic-over", "classic-idle-game-stops-its-clock.script", u32::MAX),
        ("modern-in-play", "modern-marathon-finishes-at-150-lines.replay", 5000),
        ("modern-flash-and-name", "modern-t-spin-double.script", 0),
        ("modern-hold-spent", "modern-hold-once-between-locks.script", 0),
        ("modern-hold-ready", "modern-hold-is-ready-again-after-a-lock.script", 0),
        ("versus-meter", "versus-young-lines-wait-behind-due-ones.script", 30),
        ("modern-finished", "modern-sprint-finishes-at-40-lines.replay", u32::MAX),
    ] {
        let mut frame = Frame::new();
        frame.draw(&Golden::read(Path::new(FOLDER).join(game)).replay().at(tick));
        in_folder("../snapshots/frames", || {
            insta::assert_binary_snapshot!(
                &format!("{snapshot}.png"),
                pictures::png(frame.pixels())
            );
        });
    }
}
