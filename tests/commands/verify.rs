use serde_json::json;

use crate::*;

#[test]
fn a_failure_gives_the_line_wanted_and_found() {
    let here = Sandbox::new();
    here.write(
        "a.script",
        "pieces O\ndown 18 wait 1\nexpect score 19\nexpect board\n...OO.....\n????**????\nend",
    );
    let wanted = "\
a.script:3: score at tick 1: wanted 19, found 18
a.script:4: board at tick 1: wanted and found differ
  wanted      found
  ...OO.....  ....OO....  ---^-^----
  ????**????  ....OO....
0 passed, 1 failed
";
    assert_eq!(here.run("verify a.script").exits(1).out, wanted);
}

#[test]
fn a_divergence_gives_the_pieces_line_and_the_game_before_and_after() {
    let here = Sandbox::new();
    here.write("a", "rules modern pieces IO wait 3 drop wait 4 drop drop")
        .run("convert a b.script")
        .exits(0);
    here.write("b.script", here.text("b.script").replace("wait 4", "left wait 4"));
    here.run("convert b.script b.replay").exits(0).says("diverges");
    let wanted = "\
b.replay: diverges at piece 2, tick 7; the last good check is at tick 3
  2 O  tick 7     3,17 3,18 4,17 4,18   +36  left drop
  before: score 38, piece O, hold none, next ZLOST
  after:  score 74, piece Z, hold none, next LOSTI
  before      after
  ..........  ...OO.....
  ..........  ...OO.....
  ...IIII...  ...IIII...
0 passed, 1 failed
";
    assert_eq!(here.run("verify b.replay").exits(1).out, wanted);
}

#[test]
fn folders_are_searched_and_the_worst_outcome_is_the_exit_status() {
    let (here, file) = (Sandbox::new(), bot::recording("seed 1", 3));
    here.write("games/a.replay", &file).write("games/deep/B.SCRIPT", "expect score 0");
    here.write("games/notes.txt", "not a game").write("games/._a.replay", "left by a Mac");
    assert_eq!(here.run("verify games").exits(0).out, "2 passed, 0 failed\n");

    here.write("games/cut.replay", &file[..file.len() - 1]);
    assert!(here.run("verify games").exits(1).out.starts_with("games/cut.replay: cut off at byte"));

    here.write("games/typo.script", "lefft");
    assert!(
        here.run("verify games")
            .exits(2)
            .says("typo.script:1:1")
            .out
            .ends_with("2 passed, 1 failed, 1 with errors\n")
    );
}

#[test]
fn a_check_that_cannot_fail_is_not_a_pass() {
    let here = Sandbox::new();
    here.write("a.script", ONE_ROW)
        .write("empty/notes.txt", "")
        .write("good.script", "expect lines 0");
    assert!(here.run("verify a.script").exits(1).out.contains("nothing to check"));
    assert!(here.run("verify good.script empty").exits(1).out.contains("empty: no games"));
}

#[test]
fn json_has_every_file_and_fault() {
    let here = Sandbox::new();
    here.write("a", "expect lines 0").write("b", "down\nexpect score 2");
    let fault = json!({
        "kind": "expect", "line": 2, "tick": 0, "subject": "score", "wanted": 2, "found": 1,
        "message": "score at tick 0: wanted 2, found 1",
    });
    let files = json!([
        {"path": "a", "status": "passed", "faults": []},
        {"path": "b", "status": "failed", "faults": [fault]},
    ]);
    let wanted = json!({"passed": 1, "failed": 1, "blessed": 0, "known_failures": 0, "errors": 0, "files": files});
    assert_eq!(here.run("verify --json a b").exits(1).json(), wanted);
}

#[test]
fn a_blocked_column_is_a_failed_check_and_otherwise_an_error() {
    let here = Sandbox::new();
    let script = "pieces I\nexpect score 1\ncolumn 7\nexpect score 2\n";
    let wanted = "a:2: score at tick 0: wanted 1, found 0\n\
                  a:3: `column 7` is blocked; the piece stops in column 6\n0 passed, 1 failed\n";
    assert_eq!(here.write("a", script).run("verify a").exits(1).out, wanted);
    here.run("verify --bless a").exits(1);
    assert_eq!(here.text("a"), script);
    here.run("show a").exits(2).says("a:3:1: `column 7` is blocked");
}

#[test]
fn a_comment_that_looks_like_a_row_gets_a_warning() {
    let here = Sandbox::new();
    here.write("a", "board\n###    ###\n# the floor\n#XXX....XXX\nend expect board end");
    for command in ["verify a", "show a"] {
        let run = here.run(command).exits(0).says("a:2:1: `###    ###` is read as a comment");
        assert_eq!(run.err.lines().count(), 1);
    }
}

#[test]
fn a_row_read_as_a_comment_is_warned_of_wherever_its_gap_is_and_whatever_follows() {
    let here = Sandbox::new();
    let warnings = |line: &str| {
        here.write("a", format!("board\n{line}\nend")).run("show a").exits(0).err.lines().count()
    };
    for row in
        ["    ######", "###____###\t# well", "###____###,", "###gg__###", "####  ####  row 2"]
    {
        assert_eq!(warnings(row), 1, "{row}");
    }
    for comment in ["    # the well", "         #", "# T SLOT IS here", "XXX....XXX    # IS"] {
        assert_eq!(warnings(comment), 0, "{comment}");
    }
}

#[test]
fn a_drawn_piece_that_is_really_elsewhere_gets_a_warning_that_names_a_check_for_it() {
    let here = Sandbox::new();
    let start = "rules modern pieces O floor";
    let board = "expect board\n|....oo....|\n|....oo....|\nend";
    assert_eq!(here.write("a", format!("{start} {board}")).run("verify a").exits(0).err, "");
    let cells = "expect cells 4,18 4,19 5,18 5,19";
    here.write("a", format!("{start} left {board}")).run("verify a").exits(0).says(cells);
    here.write("a", format!("{start} {cells}")).run("convert a a.replay").exits(0);
    here.run("convert a.replay -").prints(cells);
    here.write("a", format!("{start} left {cells}")).run("verify a").exits(1).prints("found 3,18");
    here.run("verify --bless a");
    assert!(here.text("a").ends_with("left expect cells 3,18 3,19 4,18 4,19"));
    here.write("a", "expect cells 1,2 3,4 5,6 7,20")
        .run("verify a")
        .exits(2)
        .says("`7,20` is not a cell");
}

#[test]
fn a_word_that_is_no_near_miss_gets_the_list_of_what_can_be_expected() {
    for word in ["not", "time", "goal"] {
        let script = format!("expect {word} lines 1");
        Sandbox::new().write("a", script).run("verify a").exits(2).says("use one of: score, lines");
    }
}

#[test]
fn a_mistyped_word_has_its_line_in_the_json() {
    let here = Sandbox::new();
    let report =
        here.write("a.script", "left\n\nlefft").run("verify --json a.script").exits(2).json();
    assert_eq!(report["files"][0]["faults"][0]["line"], 3);
}
