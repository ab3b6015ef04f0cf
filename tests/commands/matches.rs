//! Every command that reads a game, given a match.

use blocktape::{Replay, Winner};

use crate::*;

const SETUP: &str = "rules modern mode versus players 2 seed 5 pieces II\nboard\nXXXXXXXXX.\nXXXXXXXXX.\nXXXXXXXXX.\nXXXXXXXXX.\nXXXXXXXXX.\nend\n";
const STEPS: &str =
    "cw right 4 drop wait 40 player 2 left drop player 1 left wait 10 player 2 drop 20 wait 1\n";

fn with_a_match() -> Sandbox {
    let here = Sandbox::new();
    here.write("m.script", format!("{SETUP}{STEPS}"));
    here
}

#[test]
fn a_match_is_the_same_as_a_script_a_recording_and_a_code_and_each_side_alone_has_its_locks() {
    let here = Sandbox::new();
    here.run("duel level:7 level:6 --games 2 --out games").exits(0);
    for file in ["games/game-1.replay", "games/game-2.replay"] {
        here.run(&format!("convert {file} a.script --force")).exits(0);
        here.run("convert a.script b.replay --force").exits(0);
        here.write("code", here.run(&format!("share {file}")).exits(0).out);
        for copy in ["a.script", "b.replay", "code"] {
            here.run(&format!("verify {copy}")).exits(0);
            here.run(&format!("diff {file} {copy}")).exits(0);
        }
        for player in [1, 2] {
            here.run(&format!("convert {file} side.script --player {player} --force")).exits(0);
            assert!(
                here.text("side.script").contains("incoming")
                    && !here.text("side.script").contains("players")
            );
            here.run("convert side.script side.replay --force").exits(0);
            here.run("verify side.script side.replay").exits(0);
            let whole = here.run(&format!("log {file} --player {player}")).exits(0).out;
            assert_eq!(here.run("log side.replay").out, whole);
        }
    }
    assert_eq!(here.run("show b.replay --json --player level:7").json()["winner"], 2);
}

#[test]
fn a_piece_is_counted_on_the_chosen_side_and_a_player_who_is_not_there_is_refused() {
    let here = with_a_match();
    let state = here.run("show m.script --json --player 2 --piece 1").exits(0).json();
    assert_eq!(
        (&state["tick"], &state["risen"], &state["winner"]),
        (&40.into(), &4.into(), &().into())
    );
    assert_eq!(here.run("review m.script --json --player 2").exits(0).json()["attack"], 0);
    here.run("review m.script").exits(0).prints("Sent, cancelled     4, 0");
    here.run("show m.script --player 3").exits(2).says("its players are 1 and 2");
    here.write("solo", "rules modern").run("log solo --player 2").exits(2).says("no match");
    assert!(here.run("show solo --json").json().get("pending").is_none());
    for (script, cause) in [
        ("rules modern expect pending 0", "only a versus game"),
        ("rules modern mode versus expect winner none", "only a match"),
        ("rules modern mode versus player 2", "`players 2`"),
        ("rules modern mode versus incoming 1001", "over the limit"),
        ("rules modern mode versus players 2 goal sent 1", "no `goal`"),
    ] {
        here.write("bad", script).run("verify bad").exits(2).says(cause);
    }
}

#[test]
fn verify_and_diff_name_the_player_and_the_order_within_a_tick_is_no_difference() {
    let here = with_a_match();
    here.run("verify --bless m.script").exits(0).prints("each player's");
    here.write("wrong.script", here.text("m.script").replace("left drop", "right drop"));
    here.run("verify wrong.script").exits(1).prints("player 2: board");
    let difference = here.run("diff m.script wrong.script --json").exits(1).json();
    assert_eq!((&difference["tick"], &difference["player"]), (&40.into(), &2.into()));
    here.write(
        "turned",
        here.text("m.script")
            .replace("player 2 left drop player 1 left", "left player 2 left drop"),
    );
    here.run("diff m.script turned").exits(0);
}

#[test]
fn shrink_keeps_both_players_only_where_the_condition_needs_them() {
    let here = with_a_match();
    here.run_args(&["shrink", "m.script", "won.script", "--until", "winner 1"]).exits(0);
    let won = here.game("won.script");
    assert_eq!((won.last().winner(), won.inputs().len()), (Some(Winner::One), 0));
    here.run_args(&["shrink", "m.script", "risen.script", "--player", "2", "--until", "risen 4"])
        .exits(0);
    let risen: Replay = here.game("risen.script");
    assert_eq!((risen.setup().players(), risen.last().risen()), (1, 4));
    here.run("verify won.script risen.script").exits(0);
}

#[test]
fn an_exported_match_is_two_frames_wide_and_the_home_lists_it() {
    let here = with_a_match();
    here.run("export m.script a.png --at 35").exits(0);
    here.run("export m.script a.gif --scale 2").exits(0);
    assert_eq!(here.read("a.png")[16..24], [400_u32, 375].map(u32::to_be_bytes).concat());
    assert_eq!(here.read("a.gif")[6..10], [800_u16, 750].map(u16::to_le_bytes).concat());
    here.write("home/replays/m.replay", here.game("m.script").to_recording());
    here.run("list --mode versus").exits(0).prints("won").prints("against Player 2");
    assert_eq!(here.run("list --json").json()["recordings"][0]["winner"], 1);
}

#[test]
fn names_survive_a_script_whatever_characters_they_have() {
    let here = Sandbox::new();
    for (line, names) in [
        (r#"names "ann" "bob""#, ["ann", "bob"]),
        (r#"NAMES "a # b, \"c\"" "é\\ü" # A comment."#, [r#"a # b, "c""#, r"é\ü"]),
        (r#"names "" "drop""#, ["", "drop"]),
        ("names \"\u{1b}[2J\"", [r"\u{1b}[2J", ""]),
    ] {
        here.write("a.script", format!("{line}\n{SETUP}{STEPS}"));
        for files in ["a.script b.replay", "b.replay c.script", "c.script d.replay"] {
            here.run(&format!("convert {files} --force")).exits(0);
        }
        assert_eq!(here.run("show d.replay --json").json()["players"], serde_json::json!(names));
    }
    here.write("bad", "names ann bob").run("show bad").exits(2).says("double quotes");
    here.write("bad", "names \"ann\nleft").run("show bad").exits(2).says("1:7: this `\"` is not");
}
