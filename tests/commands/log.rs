use serde_json::{Value, json};

use crate::*;

const T_SPIN: &str = "rules modern pieces OT held I board XXXX...... XXX...XXXX XXXX.XXXXX end\n\
    right +right 4 wait 5 drop  left hold hold  column 6 hold wait 2 drop";

fn log(script: &str) -> Vec<Value> {
    let out = Sandbox::new().write("a", script).run("log a --json").exits(0).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn finesse(script: &str) -> [Option<u64>; 2] {
    let last = log(&format!("rules modern {script}")).pop().unwrap();
    ["presses", "par"].map(|field| last[field].as_u64())
}

#[test]
fn json_has_every_field_of_a_lock() {
    let wanted = json!({
        "piece": 1, "kind": "O", "cells": [[8, 16], [8, 17], [9, 16], [9, 17]], "tick": 5,
        "actions": ["right", "+right", "+right", "+right", "+right", "drop"],
        "rows": 0, "clear": "none", "combo": 0, "back_to_back": false, "all_clear": false,
        "points": 34, "attack": 0, "presses": 1, "par": 1,
    });
    assert_eq!(log(T_SPIN)[0], wanted);
}

#[test]
fn the_text_has_a_line_for_each_lock() {
    let script = "rules modern pieces OT board XXXX...... XXX...XXXX XXXX.XXXXX end \
                  right 4 drop  cw floor cw wait 3 lock  lock";
    let wanted = "  \
  1 O  tick 0     8,16 8,17 9,16 9,17   +34  right 4 drop  [3 over par 1]
  2 T  tick 30    3,18 4,18 4,19 5,18 +1218  cw down +down 17 cw  [t-spin-double, attack 4]
  3 Z  tick 1199  3,18 4,18 4,19 5,19    +0  no keys
";
    assert_eq!(Sandbox::new().write("a", script).run("log a").exits(0).out, wanted);
}

#[test]
fn presses_count_from_the_spawn_and_par_is_for_open_drops() {
    assert_eq!(finesse("pieces TO left left hold hold flip right drop"), [Some(3), Some(1)]);
    assert_eq!(finesse("pieces T right +right 3 left drop"), [Some(2), Some(2)]);
    assert_eq!(finesse("pieces O level 10 drop"), [Some(0), None]);
    let roof = "board XX........ .......... .......... end";
    assert_eq!(finesse(&format!("pieces O {roof} floor column 0 drop")), [Some(4), None]);
    let tower = |rows: usize| format!("pieces O board {} end drop", "X......... ".repeat(rows));
    assert_eq!([16, 17].map(|rows| finesse(&tower(rows))[1]), [Some(0), None]);
    assert_eq!(log("floor lock")[0]["presses"], Value::Null);
}

#[test]
fn whether_repeats_are_known_survives_every_conversion() {
    for (script, is_known) in [
        ("left drop", true),
        ("origin fresh left drop", false),
        ("origin fresh left +left drop", true),
        ("origin fresh repeats known left drop", true),
        ("repeats unknown left +left drop", false),
    ] {
        let here = Sandbox::new();
        here.write("a", format!("rules modern {script}"));
        for line in ["a b.replay", "b.replay c.script", "c.script d.script --plain"] {
            here.run(&format!("convert {line}")).exits(0);
        }
        let logs = ["a", "b.replay", "c.script", "d.script"]
            .map(|it| here.run(&format!("log --json {it}")));
        assert!(logs.iter().all(|log| log.out == logs[0].out), "{script}");
        assert_eq!(logs[0].json()["presses"] == 1, is_known, "{script}");
    }
    let old = std::fs::read("replays/released/1-modern-kicks.replay").unwrap();
    assert!(!Sandbox::new().write("a", old).run("log a --json").out.contains("\"presses\":0"));
}

#[test]
fn a_moment_is_found_by_piece_or_by_time() {
    let here = Sandbox::new();
    here.write("home/replays/a.replay", "rules modern left drop drop wait 90 drop wait 30");
    let at = |flag: &str| {
        let state = here.run(&format!("show a.replay --json {flag}")).exits(0).json();
        [&state["tick"], &state["pieces"], &state["piece"]["cells"][0][0]]
            .map(|it| it.as_u64().unwrap())
    };
    assert_eq!([at("--piece 0"), at("--piece 1")], [[0, 0, 3], [0, 1, 3]]);
    assert_eq!(
        [at("--at 1.5s"), at("--at 0:01"), at("--piece 9")].map(|it| (it[0], it[1])),
        [(90, 3), (60, 2), (120, 3)]
    );
    here.run("show a.replay --at 1 --piece 1").exits(2).says("--piece");
    here.run("show a.replay --at 1.5").exits(2).says("1:05.5");
    assert_eq!(here.run("fumen export a.replay --piece 0").out, "v115@vhAAgH\n");
}

#[test]
fn positions_are_what_the_player_saw_before_each_move_in_every_form() {
    let here = Sandbox::new();
    let start =
        "rules league mode versus players 2 chain 2 held O pieces ITSZLJO board XXX....XXX end";
    here.write("m", format!("{start}  drop  wait 5  player 2 hold drop  drop 30  wait 1"));
    let first = |flags: &str| {
        let out = here.run(&format!("log m --positions --json {flags}")).exits(0).out;
        serde_json::from_str::<Value>(out.lines().next().unwrap()).unwrap()
    };
    let seen = first("");
    let fields = ["player", "falling", "hold", "next", "pending", "chain", "won"];
    assert_eq!(json!(fields.map(|field| &seen[field])), json!([1, "I", "O", "TSZLJ", 0, 2, true]));
    assert_eq!(seen["board"], here.run("show m --piece 0 --json").json()["board"]);
    assert_eq!(
        json!([first("--player 2")["kind"], first("--player 2")["won"]]),
        json!(["O", false])
    );
    here.run("log m --positions --player 2").exits(0).prints(
        "    |XXX....XXX|\n    +----------+  falling I, hold O, next TSZLJ, pending 0, chain 2, won no\n  1 O",
    ).prints("pending 6");

    let (plain, table) = (here.run("log m --csv").out, here.run("log m --csv --positions").out);
    let board = "........../".repeat(19) + "XXX....XXX";
    let added = [
        ",board,falling,next,pending,chain,won,cells".to_owned(),
        format!(",{board},I,TSZLJ,0,2,true,\"3,19 4,19 5,19 6,19\""),
    ];
    let wanted: Vec<_> = plain.lines().zip(added).map(|(old, new)| old.to_owned() + &new).collect();
    assert_eq!(table.lines().collect::<Vec<_>>(), wanted);

    let classic = here.write("c", "floor lock").run("log c --positions --json").json();
    assert_eq!(json!([classic["next"], classic["won"]]), json!([null, null]));
}
