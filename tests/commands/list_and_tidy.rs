use serde_json::Value;

use crate::*;

/// Release 1's played home, whose games count as ours, and a friend's short game.
fn home() -> Sandbox {
    let (here, old) = (Sandbox::new(), "replays/released/home-1-played");
    here.write("home/scores.json", std::fs::read(format!("{old}/scores.json")).unwrap());
    for entry in std::fs::read_dir(format!("{old}/replays")).unwrap().flatten() {
        let name = format!("home/replays/{}", entry.file_name().display());
        here.write(&name, std::fs::read(entry.path()).unwrap());
    }
    here.write("home/replays/friend.replay", bot::recording("rules modern mode sprint", 2));
    here
}

fn listed(here: &Sandbox, options: &str) -> Vec<Value> {
    let all = here.run(&format!("list --json {options}")).exits(0).json();
    all["recordings"].as_array().unwrap().clone()
}

#[test]
fn list_filters_by_mode_and_by_finished() {
    let here = home();
    let count = |options: &str| listed(&here, options).len();
    let ended = listed(&here, "").iter().filter(|game| game["status"] == "over").count();
    assert_eq!(
        [count("--mode sprint"), count("--finished"), count("--mode Sprint --finished")],
        [1, ended, 0]
    );
    here.run("list --mode sprint").prints("0/40").prints("No best results yet");
    here.run("list --finished").prints("best #1");
}

#[test]
fn tidy_only_lists_unless_told_and_spares_what_is_marked_or_not_ours() {
    let here = home();
    let (before, all) = (here.names("home/replays"), listed(&here, ""));
    let is_left = |game: &&Value| game["status"] == "playing" && game["name"] != "friend.replay";
    let left: Vec<&Value> = all.iter().filter(is_left).collect();
    assert_eq!(left.len(), 1, "the first part of the continued game is not a game of its own");
    here.run("tidy --under 99").exits(0).prints("1 abandoned game ");
    here.run("tidy --under 0 --yes").exits(0).prints("removed 0");

    here.write("home/labels.json", "{");
    here.run("tidy --under 99 --yes").exits(2).says("labels.json").says("nothing is removed");
    let label = |text: &str| format!(r#"{{"games": {{"0": {text}, {}: {text}}}}}"#, left[0]["id"]);
    assert_eq!(here.names("home/replays"), before);
    for text in [r#"{"starred": true}"#, r#"{"name": "mine"}"#] {
        here.write("home/labels.json", label(text)).run("tidy --under 99 --yes").exits(0);
        assert_eq!(here.names("home/replays").len(), before.len());
    }
    assert_eq!(here.run("show mine --json").json()["tick"], left[0]["ticks"]);
}

#[test]
fn a_name_from_the_file_cannot_command_the_terminal() {
    let here = home();
    let id = &listed(&here, "")[0]["id"];
    here.write("home/labels.json", format!(r#"{{"games": {{{id}: {{"name": "a\u001b[2J"}}}}}}"#));
    here.run("list").prints(r"named `a\u{1b}[2J`");
}

#[test]
fn a_tidy_can_be_undone() {
    let here = home();
    let before = here.names("home/replays");
    here.run("tidy --under 99 --yes").exits(0).prints("tidy --undo");
    assert_ne!(here.names("home/replays"), before);
    here.run("tidy --undo").exits(0).prints("brought back");
    assert_eq!(here.names("home/replays"), before);
    here.run("tidy --undo").exits(0).prints("brought back 0 games");
}

#[cfg(unix)]
#[test]
fn tidy_refuses_while_the_labels_are_on_a_missing_drive() {
    let here = home();
    let before = here.names("home/replays");
    here.shell("ln -s /no/such/labels.json home/labels.json").exits(0);
    here.run("tidy --under 99 --yes").exits(2).says("labels.json").says("nothing is removed");
    assert_eq!(here.names("home/replays"), before);
}

#[test]
fn list_shows_a_whole_name_and_calls_a_solved_puzzle_solved() {
    let (here, name) = (Sandbox::new(), "Мой лучший спринт за неделю");
    here.write(
        "home/replays/a.script",
        "rules modern pieces I goal lines 1 board XXX....XXX end drop",
    );
    let game = &listed(&here, "")[0];
    assert_eq!((&game["status"], &game["solved"]), (&"playing".into(), &true.into()));
    here.write(
        "home/labels.json",
        format!(r#"{{"games": {{{}: {{"name": "{name}"}}}}}}"#, game["id"]),
    );
    assert!(!here.run("list").prints(name).prints("solved").out.contains("unfinished"));
}

#[test]
fn the_trash_can_be_emptied() {
    let here = home();
    here.run("tidy --under 99 --yes").exits(0);
    here.run("tidy --empty-trash").exits(0).prints("erased 1 file from the trash");
    assert!(here.names("home/trash").is_empty());
    here.run("tidy --undo").exits(0).prints("brought back 0 games");
}
