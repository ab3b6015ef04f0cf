use crate::*;

#[test]
fn the_text_has_one_piece_a_line_and_comes_back_as_the_same_bytes() {
    let here = Sandbox::new();
    here.write(
        "a",
        "rules modern mode sprint level 2 seed 7 origin raced left 2 wait 9 drop 2 hold wait 3",
    );
    for line in ["convert a b.replay", "convert b.replay b.script", "convert b.script c.REPLAY"] {
        here.run(line).exits(0);
    }
    assert_eq!(here.read("b.replay"), here.read("c.REPLAY"));
    let setup = "rules modern\nmode sprint\nlevel 2\nseed 7\n";
    let lines: Vec<_> = here
        .text("b.script")
        .lines()
        .map(|line| line.split("check ").next().unwrap().to_owned())
        .collect();
    let result = "expect score 74\nexpect lines 0\nexpect pieces 2\nexpect status playing";
    assert_eq!(
        lines.join("\n"),
        format!("{setup}origin raced\n\nleft 2 wait 9 drop  \ndrop  \nhold wait 3  \n{result}")
    );
    assert_eq!(
        here.run("convert b.replay - --plain").out,
        format!("{setup}repeats unknown\n\nleft 2 wait 9 drop\ndrop\nhold wait 3\n")
    );
}

#[test]
fn expects_survive_a_trip_through_a_recording() {
    let here = Sandbox::new();
    here.write(
        "a",
        "expect piece Z down expect board *????????? end wait 2 expect level 1 expect score 7",
    );
    here.run("convert a b.replay").exits(0);
    let failures = here.run("verify b.replay").exits(1).out;
    assert!(
        failures.contains("board at tick 0") && failures.contains("wanted 7, found 1"),
        "{failures}"
    );
    assert_eq!(here.run("convert b.replay -").out.matches("expect").count(), 7);
}

#[test]
fn a_damaged_recording_says_how_to_save_its_intact_part_and_that_works() {
    let (here, mut file) = (Sandbox::new(), bot::recording("rules modern", 20));
    let whole = here.write("whole.replay", &file).game("whole.replay");
    file[160] ^= 4;
    let run = here
        .write("a.replay", file)
        .run("show a.replay")
        .exits(2)
        .says("a.replay: damaged at byte 1");
    here.run(&run.err.split("run: blocktape ").nth(1).unwrap().replace('"', ""))
        .exits(0)
        .says("keeping the game");
    here.run("verify intact.replay").exits(0);
    let intact = here.game("intact.replay").last();
    assert!(intact.pieces() >= 9 && intact == whole.at(intact.tick()));
}

#[test]
fn convert_solve_and_bot_start_from_a_moment() {
    let here = Sandbox::new();
    here.write(
        "a",
        "rules modern pieces OOOI drop expect pieces 1 wait 9 drop wait 9 drop expect pieces 3",
    );
    here.run("convert a b.replay --piece 2").exits(0);
    here.run("verify b.replay").exits(0);
    assert_eq!(
        (here.game("b.replay").last().pieces(), here.game("b.replay").last().tick()),
        (2, 9)
    );
    assert!(!here.run("convert a - --at 5").prints("expect pieces 1").out.contains("pieces 3"));
    assert!(
        !here
            .run("solve a --piece 1 --until pieces>1")
            .prints("expect pieces 2")
            .out
            .contains("wait")
    );
    here.run("bot c.replay --from a --at 9 --pieces 1 --effort 1").exits(0).prints("3 pieces");
    here.run("bot d.replay --at 9").exits(2).says("need --from");
}
