use crate::*;

const SLOT: &str =
    "rules modern mode practice pieces OT board XXXX...... XXX...XXXX XXXX.XXXXX end\n";

#[test]
fn the_whole_script_is_printed_and_ends_at_the_lock_that_reaches_the_goal() {
    let here = Sandbox::new();
    here.write("a", format!("{SLOT} goal clear t-spin-double  wait 9 right 4"));
    let solved =
        here.run("solve a").exits(0).prints("wait 9 right 4").prints("expect clear t-spin-double");
    here.write("b", &solved.out).run("verify b").exits(0);
    assert_eq!(here.game("b").last().lines(), 2);

    here.write("c", solved.out.clone() + "drop drop");
    assert_eq!(here.run("solve c").exits(0).out, solved.out, "it is solved already");
}

#[test]
fn until_and_within_count_from_the_files_end() {
    let here = Sandbox::new();
    here.write("a", format!("{SLOT} right 4 drop"));
    here.run_args(&["solve", "a", "--until", "lines 2", "--within", "1"]).exits(0);
    here.run_args(&["solve", "a", "--until", "lines 3", "--within", "1"])
        .exits(1)
        .says("within 1 more lock");
    here.run_args(&["solve", "a", "--until", "lines 3"])
        .exits(1)
        .says("before a piece from the seed");
    here.run_args(&["solve", "a", "--until", "lines 3", "--within", "9"]).exits(0);
}

#[test]
fn what_is_no_proof_exits_2() {
    let here = Sandbox::new();
    here.write("a", SLOT).write("classic", "goal lines 1").write("empty", "rules modern");
    here.run("solve a").exits(2).says("no `goal`");
    here.run("solve classic").exits(2).says("only modern");
    here.run_args(&["solve", "a", "--until", "linse 1"]).exits(2).says("did you mean `lines`");
    here.run_args(&["solve", "a", "--until", "score 9000"]).exits(2).says("drop points");
    here.run_args(&[
        "solve",
        "empty",
        "--until",
        "attack 45",
        "--within",
        "20",
        "--timeout",
        "0.2s",
    ])
    .exits(2)
    .says("gave up");
}

#[test]
fn until_has_the_files_limit_and_none_where_nothing_is_left_to_limit_it() {
    let here = Sandbox::new();
    for script in ["pieces O goal lines 1 within 6", "pieces O drop drop", "held T"] {
        here.write("a", format!("rules modern mode practice {script}"));
        here.run_args(&["solve", "a", "--until", "lines 1"]).exits(0);
    }
}
