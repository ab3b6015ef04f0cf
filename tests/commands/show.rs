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
            "2026-12-25_060000_classic.replay classic 3876 46 lines 0:57 unfinished, scripted",
            "empty.replay unreadable; `blocktape verify` says why",
            "",
            "Best results",
            "classic 1. 3876 46 lines 2026-12-25 /home/replays/2026-12-25_060000_classic.replay",
            "sprint 1. 0:49.30 40 lines 2026-12-25 /home/replays/2026-12-25_061000_sprint.replay (missing)",
            "sprint 2. 1:13.18 41 lines 2026-12-24 /home/replays/2026-12-24_210000_sprint.replay (missing)",
        ]
    );
}
