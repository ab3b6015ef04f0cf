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
fn a_divergence_gives_the_piece_the_tick_and_the_last_good_board() {
    let here = Sandbox::new();
    here.write("a", "rules modern pieces IO wait 3 drop wait 4 drop drop")
        .run("convert a b.script")
        .exits(0);
    here.write("b.script", here.text("b.script").replace("wait 4", "left wait 4"));
    here.run("convert b.script b.replay").exits(0).says("diverges");
    let wanted = "\
b.replay: diverges at piece 2, tick 7; the last good board is from tick 3
  last good   now gives
  ..........  ...OO.....  ---^^-----
  ..........  ...OO.....  ---^^-----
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
    let wanted = json!({"passed": 1, "failed": 1, "blessed": 0, "errors": 0, "files": files});
    assert_eq!(here.run("verify --json a b").exits(1).json(), wanted);
}
