//! Commands on a file of several rounds. The totals of the match's second round are wrong.

use serde_json::{Value, json};

use crate::*;

const MATCH: &str = include_str!("../support/imports/match.ttrm");

/// `all/m.ttrm` is the match with its second round put right, in which nobody places a piece.
fn with_a_match() -> Sandbox {
    let here = Sandbox::new();
    here.write("bad.ttrm", MATCH);
    here.write("all/m.ttrm", MATCH.replace("\"piecesplaced\":9", "\"piecesplaced\":0"));
    here
}

fn rounds_and_players(run: &Run) -> Value {
    let objects = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    objects.map(|object| json!([object["round"], object["player"]])).collect()
}

#[test]
fn log_and_review_take_every_round_and_each_object_names_its_round_and_player() {
    let here = with_a_match();
    for (line, wanted) in [
        ("log all/m.ttrm --player right", json!([[1, "right"], [3, "right"]])),
        ("log all --player all", json!([[1, "left"], [1, "left"], [1, "right"], [3, "right"]])),
        ("log all --player all --round 3", json!([[3, "right"]])),
        ("review all/m.ttrm", json!([[1, "left"], [2, "left"], [3, "left"]])),
        ("review all --round 1 --player all", json!([[1, "left"], [1, "right"]])),
    ] {
        assert_eq!(
            rounds_and_players(&here.run(&format!("{line} --json")).exits(0)),
            wanted,
            "{line}"
        );
    }
    here.run("log all/m.ttrm --player all").exits(0).prints("round 3 of 3, player 2 (right)\n");
    here.run("review all --round 3").exits(0).prints("m.ttrm, round 3 of 3, player 1 (left)\n");
    let missing = here.run("log all --player nobody").exits(2);
    assert_eq!(missing.err.lines().count(), 1, "{missing:?}");
}

#[test]
fn a_round_that_is_refused_is_reported_and_hides_no_other() {
    let run = with_a_match().run("log bad.ttrm --player 2 --json").exits(2).says("round 2: left");
    assert_eq!(rounds_and_players(&run), json!([[1, "right"], [3, "right"]]));
}

#[test]
fn a_table_ends_with_the_round_and_a_players_name_that_is_no_formula() {
    let here = with_a_match();
    here.write("m.ttrm", here.text("all/m.ttrm").replace("\"right\"", "\"=1+1\""));
    here.write("solo.script", "rules modern drop");
    let table = here.run("log m.ttrm solo.script --csv --player all").exits(0).out;
    let ends = ["round,player", ",1,left", ",1,left", ",1,'=1+1", ",3,'=1+1", ",,"];
    assert_eq!(table.lines().count(), ends.len(), "{table}");
    assert!(table.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{table}");
}

#[test]
fn a_command_that_takes_one_round_says_which_and_its_output_stays_valid() {
    let here = with_a_match();
    here.run("show all/m.ttrm").exits(0).prints("round 1 of 3");
    let game = here.run("show all/m.ttrm --json --round 3").exits(0).says("round 3 of 3").json();
    assert_eq!([&game["round"], &game["rounds"]], [3, 3]);
    for line in ["convert all/m.ttrm -", "share all/m.ttrm"] {
        let run = here.run(line).exits(0).says("round 1 of 3; choose another with --round");
        assert_eq!(here.write("one", run.out).run("show one").exits(0).err, "");
    }
    here.run("export all/m.ttrm a.png").exits(0).says("round 1 of 3");
}

#[test]
fn diff_compares_every_round() {
    let here = with_a_match();
    here.write("later.ttrm", here.text("all/m.ttrm").replace("\"frame\":20,", "\"frame\":21,"));
    here.run("diff all/m.ttrm all/m.ttrm").exits(0).prints("round 3 of 3: the games are the same");
    here.run("diff all/m.ttrm later.ttrm")
        .exits(1)
        .prints("round 3 of 3: the games part at tick 20");
    let report = here.run("diff all/m.ttrm later.ttrm --json").exits(1).json();
    assert_eq!(json!([report["round"], report["player"]]), json!([3, "right"]));
    assert_eq!(report["rounds"][0], json!({"round": 1, "same": true}));
    for flags in ["--round 1", "--player left", "--placements"] {
        here.run(&format!("diff all/m.ttrm later.ttrm {flags}")).exits(0);
    }
    here.run("diff all/m.ttrm later.ttrm --player right").exits(1).prints("for player 2");
    here.run("diff all/m.ttrm bad.ttrm").exits(2).says("round 2");

    here.run("convert all/m.ttrm third.replay --round 3").exits(0);
    here.run("diff third.replay all/m.ttrm --round 3").exits(0);
    here.run("diff third.replay all/m.ttrm").exits(1).prints("round 2 of 3: only B has it");
}
