use serde_json::json;

use crate::*;

#[test]
fn json_has_the_promised_fields() {
    let here = Sandbox::new();
    here.write("a", "rules modern seed 42 board S......... end expect score 1");
    let mut board = vec![".........."; 19];
    board.push("S.........");
    let wanted = json!({
        "rules": "modern-1", "tick": 0, "score": 0, "lines": 0, "pieces": 0, "status": "playing",
        "board": board, "piece": {"kind": "T", "cells": [[3, 0], [4, -1], [4, 0], [5, 0]]},
        "boundary": [[0, 19]], "level": 1, "hold": null, "attack": 0, "next": "LOJZI",
    });
    assert_eq!(here.run("show a --json").exits(0).json(), wanted);

    let over = here.write("b", "wait 9000").run("show b --json").json();
    assert_eq!(
        (&over["tick"], &over["piece"], over.get("level")),
        (&json!(4182), &json!(null), None)
    );
}

#[test]
fn at_includes_that_ticks_actions_and_stops_at_the_end() {
    let here = Sandbox::new();
    here.write("a", "down wait 5 down wait 5 down");
    let score = |at: u32| here.run(&format!("show a --json --at {at}")).json()["score"].clone();
    assert_eq!([0, 4, 5, 10].map(score), [1, 1, 2, 3]);
    assert_eq!(here.run("show a --json --at 99").says("stops at tick 10").json()["tick"], 10);
}

#[test]
fn a_cut_off_or_diverging_game_is_shown_with_a_warning() {
    let (here, file) = (Sandbox::new(), bot::recording("rules modern", 5));
    here.write("cut", &file[..file.len() - 30]).write("edited", "down check 0000");
    assert_eq!(
        here.run("show cut --json").exits(0).says("warning: cut: cut off").json()["pieces"],
        4
    );
    here.run("show edited").exits(0).says("diverges at piece 1");
}

#[test]
fn list_gives_the_recordings_and_the_best_results_of_a_released_home() {
    let here = Sandbox::new();
    assert!(here.run("list").exits(0).out.starts_with("0 recordings"));
    here.write("home/scores.json", std::fs::read("replays/released/home-1/scores.json").unwrap())
        .write("home/replays/2026-12-25_060000_classic.replay", bot::recording("seed 11", 120))
        .write("home/replays/empty.replay", "");
    let listed =
        here.run("list").exits(0).out.replace(here.root().to_str().unwrap(), "").replace('\\', "/");
    assert_eq!(
        listed
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>(),
        [
            "2 recordings in /home/replays",
            "empty.replay unreadable; `blocktape verify` says why",
            "2026-12-25_060000_classic.replay classic 3876 46 lines 0:57 unfinished, scripted",
            "",
            "Best results",
            "classic 1. 3876 46 lines 2026-12-25 /home/replays/2026-12-25_060000_classic.replay",
            "sprint 1. 0:49.30 40 lines 2026-12-25 /home/replays/2026-12-25_061000_sprint.replay (missing)",
            "sprint 2. 1:13.18 41 lines 2026-12-24 /home/replays/2026-12-24_210000_sprint.replay (missing)",
        ]
    );
}

#[test]
fn list_has_json_and_finds_a_renamed_best_result() {
    let here = Sandbox::new();
    let old = std::path::Path::new("replays/released/home-1-played");
    here.write("home/scores.json", std::fs::read(old.join("scores.json")).unwrap());
    let mut games: Vec<_> =
        old.join("replays").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    games.sort();
    here.write("home/replays/first.replay", std::fs::read(&games[0]).unwrap())
        .write("home/replays/x.replay", "");
    let list = here.run("list --json").exits(0).json();
    let [game, unreadable] = [0, 1].map(|n| &list["recordings"][n]);
    assert_eq!(
        (&game["name"], &game["status"], &game["score"]),
        (&"first.replay".into(), &"over".into(), &216.into())
    );
    assert_eq!(game["id"], "dfc113833a922eea", "a later recording may name it by this");
    assert_eq!(unreadable["status"], "unreadable");
    let paths: Vec<_> = list["best"].as_array().unwrap().iter().map(|best| &best["path"]).collect();
    assert_eq!(paths, [&serde_json::Value::Null, &game["path"]]);
}

#[test]
fn a_released_recording_names_the_game_that_it_continues() {
    let here = Sandbox::new();
    for name in ["2-played.replay", "2-played-on.replay"] {
        let bytes = std::fs::read(format!("replays/released/{name}")).unwrap();
        here.write(&format!("home/replays/{name}"), bytes);
    }
    let list = here.run("list --json").exits(0).json();
    let [game] = &list["recordings"].as_array().unwrap()[..] else { panic!("{list}") };
    assert_eq!([&game["continues"], &game["origin"]], ["4773fa6c76778320", "continued"]);
    assert!(game["other_paths"][0].as_str().unwrap().ends_with("2-played.replay"));
}
