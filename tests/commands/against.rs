//! `shrink --against`, with a stand-in for a build that has a bug.

use std::os::unix::fs::PermissionsExt;

use crate::*;

/// It verifies as this build does, but also fails any game whose log matches the pattern.
fn buggy_build(here: &Sandbox, pattern: &str) {
    let script = format!(
        "#!/bin/sh\n'{PROGRAM}' verify \"$2\" || exit\n\
         ! '{PROGRAM}' log \"$2\" | tr -d '\\n' | grep -Eq '{pattern}'\n"
    );
    here.write("old", script);
    std::fs::set_permissions(here.path("old"), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_bug_in_one_move_comes_down_to_that_piece_in_release_1s_words() {
    let here = Sandbox::new();
    here.write("a", bot::recording("rules modern seed 3", 100));
    buggy_build(&here, "single");
    here.run("shrink a b.script --against ./old").exits(0);
    here.run("verify b.script").exits(0);
    here.shell("./old verify b.script").exits(1);
    assert_eq!(here.game("b.script").last().pieces(), 1);
    for word in ["+", "repeats", "held", "floor", "lock"] {
        assert!(!here.text("b.script").contains(word), "{word}");
    }
}

#[test]
fn a_bug_in_back_to_back_loses_the_pieces_between_its_clears() {
    let here = Sandbox::new();
    let (wells, filler) = ("XXXXXXXXX. ".repeat(8), "column 0 drop column 4 drop ".repeat(3));
    let steps = format!("cw column 9 drop {filler} cw column 9 drop");
    here.write("a", format!("rules modern pieces IOOOOOOI board {wells} end {steps}"));
    buggy_build(&here, "back-to-back");
    here.run("shrink a b.script --against ./old").exits(0);
    assert_eq!(here.game("b.script").last().pieces(), 2);
}

#[test]
fn builds_that_agree_or_cannot_read_it_write_nothing() {
    let here = Sandbox::new();
    here.write("a", "rules modern mode dig drop");
    here.run_args(&["shrink", "a", "b", "--against", PROGRAM]).exits(1).says("agree");
    here.run("shrink a b --against false").exits(2).says("not a working blocktape");
    here.run("shrink a b --against ./missing").exits(2).says("cannot run it");
    buggy_build(&here, "");
    here.write("old", "#!/bin/sh\nif grep -q dig \"$2\"; then echo unknown mode >&2; exit 2; fi");
    here.run("shrink a b --against ./old")
        .exits(2)
        .says("cannot read the game")
        .says("unknown mode");
    assert_eq!(here.names("."), ["a", "old"]);
}
