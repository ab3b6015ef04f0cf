//! `import` keeps each game once, knows whose it is, and mends what release 3 kept wrongly.

use serde_json::{Value, json};

use crate::*;

/// It has three replays, and in `home` what release 3 made of them with `--player ann`.
const RELEASE_3: &str = "tests/support/imports/release-3";
const ULTRA: &str = include_str!("../support/imports/ultra.txt");

fn with_the_home_of_release_3() -> Sandbox {
    let here = Sandbox::new();
    for entry in walkdir::WalkDir::new(RELEASE_3).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(RELEASE_3).unwrap().to_str().unwrap();
            here.write(name, std::fs::read(entry.path()).unwrap());
        }
    }
    here
}

/// Returns the end of each kept game, oldest first.
fn kept_games(here: &Sandbox) -> Vec<Value> {
    let show =
        |name: &String| here.run(&format!("show home/replays/{name} --json")).exits(0).json();
    here.names("home/replays").iter().map(show).collect()
}

/// A round in which each player drops pieces at these frames, and stops at the last of them.
fn round_of(players: [(&str, &[u32]); 2]) -> String {
    let side = |(name, frames): (&str, &[u32])| {
        let (end, drops) = frames.split_last().unwrap();
        let drop = |frame| json!({"frame": frame, "type": "keydown", "data": {"key": "hardDrop"}});
        let mut events: Vec<Value> = drops.iter().map(drop).collect();
        events.push(json!({"frame": end, "type": "end", "data": {}}));
        let options = json!({"seed": 7, "handling": {"arr": 0, "das": 8, "sdf": 41}});
        let results = json!({"stats": {"piecesplaced": drops.len(), "lines": 0}});
        let game = json!({"events": events, "options": options, "results": results});
        json!({"id": name, "username": name, "alive": name == "ann", "replay": game})
    };
    json!({"replay": {"rounds": [players.map(side)]}}).to_string()
}

#[test]
fn importing_again_mends_what_release_3_kept_in_its_own_file_with_its_label() {
    for flags in ["", "--player ann"] {
        let here = with_the_home_of_release_3();
        let files = here.names("home/replays");
        let match_id = files[0].trim_end_matches(".replay").rsplit('_').next().unwrap();
        let labels = json!({"games": {match_id: {"name": "final", "starred": true}}});
        here.write("home/labels.json", labels.to_string());
        here.run("list --starred").prints("lost");

        let import = format!("import loser-first.ttrm sprint.ttr blitz.ttr {flags}");
        let report = here.run(&import).exits(0).prints("Imported 0 games; 3 already here");
        report.prints("Mended 3 games").prints("counts 3 games as yours");
        assert_eq!(here.names("home/replays"), files);
        here.run("list --starred").prints("won").prints("final").prints("ann v bob");
        let games = kept_games(&here);
        let round = ["players", "winner", "pieces"].map(|field| games[0][field].clone());
        assert_eq!(round, [json!(["ann", "bob"]), json!(1), json!(3)]);
        assert_eq!([&games[1]["tick"], &games[2]["tick"]], [402, 7200]);
        here.run("verify home/replays").exits(0);
        assert!(!here.run(&import).exits(0).out.contains("Mended"));
    }
}

#[test]
fn an_old_recording_of_a_game_does_not_undo_its_mending() {
    let here = with_the_home_of_release_3();
    here.write("old.replay", here.read(&format!("home/replays/{}", here.names("home/replays")[0])));
    here.run("import loser-first.ttrm").exits(0);
    here.run("import old.replay").exits(0).prints("1 already here");
    here.run("list").prints("won");
}

#[test]
fn a_round_that_came_as_a_code_gets_its_date_from_its_file() {
    let here = Sandbox::new();
    here.write("m.ttrm", include_bytes!("../support/imports/golden/tetrio-2024.ttrm"));
    here.write("code", here.run("share m.ttrm").exits(0).out);
    for file in ["code", "m.ttrm", "code"] {
        here.run(&format!("import {file}")).exits(0);
    }
    let began = here.run("list --json").json()["recordings"][0]["began"].to_string();
    assert!(began.contains("2024-10-0"), "{began}");
}

#[test]
fn a_round_that_both_players_saved_is_kept_once_and_the_first_copy_stays() {
    let by_ann = round_of([("ann", &[10, 70, 125, 130]), ("bob", &[20, 100, 100])]);
    let by_bob = round_of([("bob", &[20, 100, 100]), ("ann", &[10, 70, 90])]);
    for (first, second, pieces_of_ann) in [(&by_ann, &by_bob, 3), (&by_bob, &by_ann, 2)] {
        let here = Sandbox::new();
        here.write("1.ttrm", first).write("2.ttrm", second);
        here.run("import 1.ttrm 2.ttrm").exits(0).prints("Imported 1 game; 1 already here");
        here.run("import 2.ttrm --player ann").exits(0).prints("counts 1 game as yours");
        let [name] = &here.names("home/replays")[..] else { panic!("it is not kept once") };
        let game = here.run(&format!("show {name} --player ann --json")).json();
        assert_eq!(game["pieces"], pieces_of_ann);
        here.run(&format!("review {name} --player ann")).prints("versus by ann");
        let listed = &here.run("list --json").json()["recordings"][0];
        assert_eq!(listed["players"][listed["player"].as_u64().unwrap() as usize - 1], "ann");
        here.run("list").prints("won").prints("ann v bob");
    }
}

#[test]
fn other_rounds_on_the_same_seed_are_other_games() {
    let here = Sandbox::new();
    here.write("all/0.ttrm", round_of([("ann", &[1]), ("bob", &[1])]));
    here.write("all/1.ttrm", round_of([("ann", &[10, 700, 900]), ("bob", &[20, 800])]));
    here.write("all/2.ttrm", round_of([("ann", &[10, 701, 900]), ("bob", &[20, 800])]));
    here.write("all/3.ttrm", round_of([("ann", &[10, 700, 900]), ("bob", &[20, 790, 800])]));
    here.run("import all").exits(0).prints("Imported 4 games");
    here.run("import all").exits(0).prints("Imported 0 games; 4 already here");
}

#[test]
fn a_game_that_names_nobody_is_yours_only_if_you_say_so() {
    let here = Sandbox::new();
    here.write("home/settings.toml", "name = \"ann\"\n").write("u.txt", ULTRA);
    here.write("m.ttrm", round_of([("bob", &[20, 30]), ("ann", &[10, 30])]));
    here.run("import u.txt").exits(0).prints("No game has the name `ann`").prints("--player");
    here.run("import u.txt m.ttrm").exits(0).prints("counts 1 game as yours");
    here.run("import u.txt --player ann").exits(0).prints("counts 1 game as yours");
    here.run("import u.txt m.ttrm").exits(0).prints("counts 2 games as yours");
}

#[test]
fn a_game_that_comes_back_from_the_trash_after_a_new_import_is_listed_once() {
    let here = with_the_home_of_release_3();
    let listed = || here.run("list --json").exits(0).json()["recordings"].clone();
    let (files, games) = (here.names("home/replays"), listed().as_array().unwrap().len());
    for name in &files {
        here.write(
            &format!("home/trash/2999-01-01_000000/{name}"),
            here.read(&format!("home/replays/{name}")),
        );
        std::fs::remove_file(here.path(&format!("home/replays/{name}"))).unwrap();
    }
    here.run("import loser-first.ttrm sprint.ttr blitz.ttr --player ann").exits(0);
    here.run("tidy --undo").exits(0);
    assert_eq!(here.names("home/replays").len(), 2 * files.len());
    assert_eq!(listed().as_array().unwrap().len(), games);
}
