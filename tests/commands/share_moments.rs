//! `share --piece`, `--position` and `--comment`.

use serde_json::{Value, json};

use crate::*;

const MATCH: &str = r#"rules league mode versus players 2 seed 987654321 names "ann" "bob" pieces IT
    board XXX....XXX end  drop  wait 5  player 2 hold left 3 drop  right 3 drop  drop  wait 5"#;
const IMPORTS: [&str; 4] =
    ["tetrio-2023.ttrm", "tetrio-2024.ttrm", "tetrio-2026.ttrm", "jstris-1.json"];

/// Saves the code of these arguments to `share` as the file `code`, and returns its length.
fn share(here: &Sandbox, args: &[&str]) -> usize {
    let code = here.run_args(&[&["share"], args].concat()).exits(0).out;
    here.write("code", &code);
    code.trim_end().len()
}

fn show(here: &Sandbox, args: &str) -> Value {
    here.run(&format!("show --json {args}")).exits(0).json()
}

fn what_is_seen(state: &Value) -> Value {
    json!(["rules", "board", "piece", "hold", "next", "pending", "chain"].map(|it| &state[it]))
}

#[test]
fn a_code_opens_on_its_piece_and_side_unless_told_otherwise_and_holds_the_whole_match() {
    let here = Sandbox::new();
    share(here.write("m", MATCH), &["m", "--piece", "2", "--player", "bob"]);
    for (flags, same_as) in [
        ("", "--piece 2 --player 2"),
        ("--piece 1", "--piece 1 --player 2"),
        ("--player 1 --at 0", "--at 0"),
    ] {
        let states = [format!("code {flags}"), format!("m {same_as}")].map(|it| show(&here, &it));
        assert_eq!(what_is_seen(&states[0]), what_is_seen(&states[1]), "{flags}");
    }
    here.run("diff m code").exits(0);
    here.run("log code --json").prints(r#""player":2"#);
    assert_eq!(
        here.run("fumen export code").out,
        here.run("fumen export m --player 2 --piece 2").out
    );
    here.run("share m --piece 2").exits(2).says("the game has 1 piece, not 2");
}

#[test]
fn a_position_has_what_the_player_saw_and_nothing_else() {
    let here = Sandbox::new();
    share(here.write("m", MATCH), &["m", "--piece", "1", "--player", "bob", "--position"]);
    let (position, game) = (show(&here, "code"), show(&here, "m --piece 1 --player 2"));
    assert_eq!(what_is_seen(&position), what_is_seen(&game));
    assert_eq!(position["pending"], 5);
    assert_eq!(position["other_board"], json!({"rows": [], "pending": 0}));
    let script = here.run("convert code -").exits(0).out;
    let pieces = format!("pieces {}{}\n", game["piece"]["kind"], game["next"]).replace('"', "");
    assert!(script.contains(&pieces), "{script}");
    assert!(["seed", "bob", "ann", "drop"].iter().all(|word| !script.contains(word)), "{script}");

    share(here.write("c", "seed 5 floor lock floor lock"), &["c", "--piece", "1", "--position"]);
    let pieces = format!("pieces {}\n", show(&here, "c --piece 1")["piece"]["kind"]);
    here.run("convert code -").prints(&pieces.replace('"', ""));
    here.write("over", "rules modern drop 40").run("share over --position").exits(2).says("ended");
}

#[test]
fn a_position_of_an_import_keeps_its_source_and_its_rooms_options() {
    let here = Sandbox::new();
    for name in IMPORTS {
        here.write("i", std::fs::read(format!("tests/support/imports/golden/{name}")).unwrap());
        assert!(share(&here, &["i", "--piece", "17", "--position"]) < 500);
        assert_eq!(what_is_seen(&show(&here, "code")), what_is_seen(&show(&here, "i --piece 17")));
        let rules = |file: &str| {
            let script = here.run(&format!("convert {file} -")).exits(0).out;
            let is_a_rule = |line: &&str| line.starts_with("source") || line.starts_with("options");
            script.lines().filter(is_a_rule).collect::<String>()
        };
        assert_eq!(rules("code"), rules("i"), "{name}");
    }
}

#[test]
fn a_modern_position_keeps_its_back_to_back_and_its_combo() {
    let here = Sandbox::new();
    let well = "XXXXXXXXX. ".repeat(9);
    let quad = "cw right 5 drop";
    here.write("g", format!("rules modern pieces II board {well} end {quad} {quad}"));
    share(&here, &["g", "--piece", "1", "--position"]);
    here.write("on", here.run("convert code - --plain").out + quad);
    let lock = here.run("log on --json").exits(0).json();
    assert_eq!(json!([lock["back_to_back"], lock["combo"]]), json!([true, 1]));
}

#[test]
fn the_tallest_and_most_colourful_position_is_under_500_characters() {
    let (here, mut state) = (Sandbox::new(), 1_u64);
    let mut letter = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        char::from(b".IJLOSTZX"[(state >> 33) as usize % 9])
    };
    let mut row = |height: usize| -> String {
        let is_clear = |x: usize| if height > 17 { (3..7).contains(&x) } else { x == height % 10 };
        (0..10).map(|x| if is_clear(x) { '.' } else { letter() }).chain([' ']).collect()
    };
    let board: String = (0..40).rev().map(&mut row).collect();
    here.write(
        "m",
        format!("rules league mode versus players 2 chain 9 combo 9 held T board {board} end"),
    );
    assert!(share(&here, &["m", "--position"]) < 500);
    assert_eq!(what_is_seen(&show(&here, "code")), what_is_seen(&show(&here, "m")));

    let other: String = (0..40).rev().map(&mut row).collect();
    here.write("p", format!("rules league board {board} end other-board {other} end"));
    assert!(share(&here, &["p", "--position"]) < 500);
    assert_eq!(show(&here, "code")["other_board"], Value::Null);
}

#[test]
fn a_comment_stays_text_and_no_conversion_loses_anything() {
    let here = Sandbox::new();
    let (typed, safe) = ("-a \"b\" \\ #c\ndrop\u{1b}[2J é", "-a \"b\" \\ #c drop\\u{1b}[2J é");
    for kind in ["--names", "--position"] {
        let args = ["m", "--piece", "2", "--player", "2", "--comment", typed, kind];
        share(here.write("m", MATCH), &args);
        here.run("show code").exits(0).prints(&format!("# Comment: {safe}\n"));
        for command in ["log code", "export code a.png --force"] {
            here.run(command).exits(0).says(safe);
        }
        here.run("convert code a.script --force").exits(0);
        here.run("convert a.script b.replay --force").exits(0);
        assert_eq!(show(&here, "b.replay")["comment"], safe);
        assert_eq!(here.run("share b.replay --names").out, here.text("code"));
    }
    share(&here, &["m", "--comment", &"é".repeat(200)]);
    let too_long = "a".repeat(201);
    here.run_args(&["share", "m", "--comment", &too_long]).exits(2).says("at most 200 characters");
    here.write("s", format!("comment \"{too_long}\"")).run("show s").exits(2).says("at most 200");
}

#[test]
fn the_released_files_with_a_bookmark_still_open_on_it() {
    for name in ["2-bookmark.replay", "2-bookmark.script"] {
        let here = Sandbox::new();
        let state =
            show(here.write("a", std::fs::read(format!("replays/released/{name}")).unwrap()), "a");
        let wanted = json!([1, "O", "Why \"hold\" here?", {"rows": ["XXXXX.XXXX"], "pending": 3}]);
        let placed = &state["board"][18].as_str().unwrap()[..1];
        assert_eq!(
            json!([state["pieces"], placed, state["comment"], state["other_board"]]),
            wanted
        );
    }
}

#[test]
fn a_position_in_which_no_piece_can_spawn_is_refused() {
    let here = Sandbox::new();
    let tower = "...LLLL... ".repeat(20);
    let setup = format!("rules league mode versus source tetrio pieces OO board {tower} end");
    here.write("a", format!("{setup} moves 4 20 0 locks wait 5 tops-out"));
    here.run("share a --piece 0 --position").exits(0);
    here.run("share a --piece 1 --position").exits(2).says("has ended by then");
}
