//! Other games' replays. The match has three rounds, and the totals of its second are wrong.

use blocktape::{Action, Clear, Recorder, Replay};

use crate::*;

const ULTRA: &str = include_str!("../support/imports/ultra.txt");

fn with_replays() -> Sandbox {
    let here = Sandbox::new();
    here.write("old/m.ttrm", include_str!("../support/imports/match.ttrm"));
    here.write("old/u.txt", ULTRA)
        .write("old/notes.txt", "no game")
        .write("old/other.json", r#"{"data": [1]}"#);
    here
}

#[test]
fn a_round_and_a_player_are_chosen_and_a_bad_round_hides_no_other() {
    let here = with_replays();
    let show = |flags: &str| {
        let game = here.run(&format!("show old/m.ttrm --json {flags}")).exits(0).json();
        (
            game["pieces"].as_u64().unwrap(),
            game["winner"].as_u64().unwrap(),
            game["risen"].as_u64().unwrap(),
        )
    };
    assert_eq!(
        [show(""), show("--player RIGHT"), show("--round 3 --player 2")],
        [(2, 1, 2), (1, 1, 0), (1, 2, 0)]
    );
    here.run("show old/m.ttrm --round 2").exits(2).says("round 2: left: ").says("has 9 pieces");
    here.run("verify old/m.ttrm").exits(2);
    here.run("show old/m.ttrm --round 4").exits(2).says("it has 3 rounds");
    here.run("shrink old/m.ttrm out.script --until pieces").exits(2);
}

#[test]
fn an_import_is_the_same_as_a_recording_a_script_and_a_code() {
    let here = with_replays();
    for file in ["old/m.ttrm", "old/u.txt", ULTRA.trim()] {
        here.run(&format!("convert {file} a.replay --force")).exits(0);
        here.run("convert a.replay b.script --force").exits(0);
        here.write("code", here.run("share b.script").exits(0).out);
        for copy in ["a.replay", "b.script", "code"] {
            here.run(&format!("verify {copy}")).exits(0);
            here.run(&format!("diff {file} {copy} --round 1")).exits(0);
        }
        here.run(&format!("export {file} a.gif --end 30 --force")).exits(0);
        here.run(&format!("fumen export {file} --pages")).exits(0).prints("v115@");
        here.run(&format!("review {file} --round 1")).exits(0);
    }
    let log = here.run("log old/u.txt").exits(0);
    log.prints("tick 30 ").prints("left +left 2 drop").prints("2 over par 1");
}

#[test]
fn a_game_that_is_taken_over_keeps_its_past_and_goes_on_by_our_rules() {
    let here = with_replays();
    here.run("convert old/u.txt start.script --plain").exits(0);
    let script = here.text("start.script");
    let past: Replay = script[..script.find("locks").unwrap() + "locks".len()].parse().unwrap();
    let mut recorder = Recorder::new(&past);
    assert!(recorder.apply(Action::Left));
    recorder.wait(1300);
    let game = Replay::load(recorder.finish().as_slice()).unwrap();
    assert!(game.verify().is_ok() && game.to_script().contains("handover left"));
    let locks: Vec<_> = game.locks().map(|lock| lock.cells()[0]).collect();
    assert_eq!(locks, [(0, 19), (2, 18)]);
}

#[test]
fn a_script_may_state_a_spin_that_our_rules_do_not_have() {
    let script = "rules modern source tetrio pieces S board XXX..XXXXX end \
        moves 3 0 0 attacks 3 scores 200 mini-spins expect clear spin-single";
    let game: Replay = script.parse().unwrap();
    let lock = game.locks().next().unwrap();
    assert_eq!((lock.clear(), lock.attack(), lock.points()), (Clear::SpinSingle, 3, 200));
    assert!(Replay::load(game.to_recording().as_slice()).unwrap().verify().is_ok());
    assert!("rules modern locks".parse::<Replay>().is_err());
}

#[test]
fn import_keeps_each_game_once_and_none_ranks() {
    let here = with_replays();
    let first = here.run("import old").exits(2).says("round 2");
    first.prints("Imported 3 games; 0 already here; 1 refused.").prints("--player");
    here.run("import old/u.txt old/u.txt").exits(0).prints("Imported 0 games; 2 already here");
    here.run("import old --player left").exits(2);
    here.run("import old --player Right").exits(2).prints("counts 3 games as yours");
    here.run("import old/notes.txt").exits(2).says("no TETR.IO or Jstris replay");

    let list = here.run("list --json").exits(0).json();
    let field = |name: &str| {
        list["recordings"].as_array().unwrap().iter().map(|it| it[name].clone()).collect::<Vec<_>>()
    };
    assert_eq!(field("source"), ["tetrio", "tetrio", "jstris"]);
    assert_eq!(list["best"], serde_json::json!([]));
    here.run("list").exits(0).prints("TETR.IO right v left").prints("Jstris Right");
    for path in field("path") {
        here.run_args(&["verify", path.as_str().unwrap()]).exits(0);
    }
}
