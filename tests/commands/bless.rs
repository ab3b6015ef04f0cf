use crate::*;

#[track_caller]
fn check(before: impl AsRef<[u8]>, after: impl AsRef<[u8]>) {
    let here = Sandbox::new();
    here.write("a.script", before).run("verify --bless a.script").exits(0);
    assert_eq!(
        here.read("a.script").escape_ascii().to_string(),
        after.as_ref().escape_ascii().to_string()
    );
    assert_eq!(here.run("verify a.script").exits(0).out, "1 passed, 0 failed\n");
    assert_eq!(here.names("."), ["a.script"]);
}

#[test]
fn only_the_wrong_values_change() {
    check(
        b"# caf\xe9\r\nPIECES O;  Down 3   EXPECT Score 9 # why\r\nexpect status OVER, expect piece o expect hold T",
        b"# caf\xe9\r\nPIECES O;  Down 3   EXPECT Score 3 # why\r\nexpect status playing, expect piece o expect hold none",
    );
}

#[test]
fn a_board_keeps_its_wildcards_comments_and_indent_as_it_grows_or_shrinks() {
    let lock = "pieces O down 18 wait 1";
    check(
        format!("{lock}\nexpect board\n  ??X.*..... # floor\nend"),
        format!("{lock}\nexpect board\n  ....OO....\n  ??..*O.... # floor\nend"),
    );
    check(
        "expect board\nT.........\nT......... # gone\nend\n",
        "expect board\n.......... # gone\nend\n",
    );
    check(
        format!("{lock} expect board end"),
        format!("{lock} expect board ....OO.... ....OO.... end"),
    );
}

#[test]
fn a_script_with_no_checks_gains_the_score_lines_and_board() {
    let added = "expect score 18\nexpect lines 0\nexpect board\n....OO....\n....OO....\nend\n";
    let before = "pieces O\ndown 18 wait 1 # no line end";
    check(before, format!("{before}\n{added}"));
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    check(utf16(before), utf16(&format!("{before}\n{added}")));
}

#[test]
fn an_empty_row_under_a_floating_cell_stays() {
    let board = "board X......... .......... end";
    check(format!("{board} expect board T......... end"), format!("{board} expect {board}"));
}

#[test]
fn a_comment_full_of_zeros_is_not_taken_for_utf_16() {
    let comment = "#\0\0\0\0\0\0\0 note\0\0\n";
    check(comment, format!("{comment}expect score 0\nexpect lines 0\nexpect board\nend\n"));
}

#[test]
fn checks_are_renewed_after_an_edit() {
    let text = |seed: u32| {
        format!("rules modern seed {seed} drop drop")
            .parse::<blocktape::Replay>()
            .unwrap()
            .to_script()
    };
    check(text(1).replace("seed 1", "seed 2"), text(2));
}

#[test]
fn recordings_and_mistyped_scripts_are_left_alone() {
    let (here, file) = (Sandbox::new(), bot::recording("seed 1", 3));
    here.write("cut.replay", &file[..50]).write("typo.script", "lefft expect score 1");
    here.run("verify --bless cut.replay").exits(1);
    here.run("verify --bless typo.script").exits(2);
    assert_eq!(
        (here.read("cut.replay"), here.text("typo.script").as_str()),
        (file[..50].to_vec(), "lefft expect score 1")
    );
}

#[test]
fn the_new_expects_and_pasted_boards_are_blessed_in_place() {
    let drop = "rules modern pieces I board XXX....XXX end drop";
    check(
        format!("{drop} expect clear quad expect all-clear no expect next T, T expect attack 0"),
        format!("{drop} expect clear single expect all-clear yes expect next LO expect attack 10"),
    );
    let lock = "pieces O floor lock expect board\n+----------+\n";
    check(
        format!("{lock}|iiii #    |  score 0\nend"),
        format!("{lock}|....OO....|\n|....OO....|  score 0\nend"),
    );
}

#[test]
fn it_says_what_it_changed() {
    let here = Sandbox::new();
    here.write("a", "down check 0000\nexpect score 5\nexpect board X......... end\ncheck 0000");
    let wanted = "\
a: blessed
a:2: score was 5, is now 1
a:3: board changed
  was         is now
  X.........  ..........  ^---------
a:1: 2 checks renewed from here on
0 passed, 0 failed, 1 blessed
";
    assert_eq!(here.run("verify --bless a").exits(0).out, wanted);
    let report = here.write("b", "down").run("verify --bless --json b").json();
    assert_eq!(report["files"][0]["changes"][0]["message"], "added score 1, lines 0 and the board");
}
