use blocktape::Replay;

use crate::*;

/// Each step as its words, and the lines before the steps.
fn split(script: &str) -> (String, Vec<String>) {
    let is_step = |line: &&str| {
        ["left", "right", "down", "c", "flip", "drop", "hold", "wait"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    let setup: Vec<_> =
        script.lines().take_while(|line| !is_step(line) && !line.starts_with("expect")).collect();
    let mut steps: Vec<String> = Vec::new();
    for word in script.lines().filter(is_step).flat_map(str::split_whitespace) {
        match word.parse::<u32>() {
            Ok(_) => *steps.last_mut().unwrap() += &format!(" {word}"),
            Err(_) => steps.push(word.into()),
        }
    }
    (setup.join("\n"), steps)
}

fn actions(steps: &[String]) -> u32 {
    let count = |step: &String| step.split(' ').nth(1).map_or(1, |count| count.parse().unwrap());
    steps.iter().filter(|step| !step.starts_with("wait")).map(count).sum()
}

#[track_caller]
fn assert_minimal(script: &str, shows: impl Fn(&Replay) -> bool) {
    let (setup, steps) = split(script);
    let game = |steps: &[String]| format!("{setup}\n{}", steps.join(" ")).parse().unwrap();
    assert!(shows(&game(&steps)), "{script}");
    for n in 0..steps.len() {
        assert!(!shows(&game(&[&steps[..n], &steps[n + 1..]].concat())), "step {n} of\n{script}");
    }
}

#[test]
fn three_hundred_pieces_come_down_to_thirty_actions() {
    for setup in ["seed 1", "seed 2", "rules modern seed 3", "rules modern level 12 seed 4"] {
        let here = Sandbox::new();
        here.write("a", bot::recording(setup, 300))
            .run_args(&["shrink", "a", "b.script", "--until", "lines 1"])
            .exits(0);
        here.run("verify b.script").exits(0);
        let script = here.text("b.script");
        assert!(actions(&split(&script).1) <= 30, "{script}");
        assert_minimal(&script, |replay| replay.last().lines() >= 1);
    }
}

#[test]
fn no_step_can_be_removed_whatever_the_game() {
    for seed in 0..25 {
        let (here, text) = (Sandbox::new(), dice::Dice::new(seed).script(60));
        let score = here.write("a", &text).game("a").last().score() / 2;
        let small =
            here.run_args(&["shrink", "a", "-", "--until", &format!("score {score}")]).exits(0).out;
        assert_minimal(&small, |replay| replay.last().score() >= score);
    }
}

#[test]
fn a_condition_counts_even_if_it_passed_and_a_held_piece_survives_the_fold() {
    let here = Sandbox::new();
    here.write("a", "rules modern pieces IOOOT board XXXXXX.... end hold left 4 drop left 2 drop hold right 3 drop drop 3");
    let shrunk = |until: &str| here.run_args(&["shrink", "a", "-", "--until", until]).exits(0).out;
    assert_eq!(
        shrunk("lines 1"),
        "rules modern\npieces I\nboard\nXXXXXX....\nend\nright 3 drop\nexpect lines 1\n"
    );
    assert_eq!(shrunk("hold I"), "rules modern\npieces I\nhold\nexpect hold I\n");
}

#[test]
fn a_score_is_traced_to_the_piece_that_earns_it_alone() {
    let here = Sandbox::new();
    let singles = "drop ".repeat(8);
    let rows = format!("{}{}", "XXX....XXX ".repeat(8), "XXXXXXXXX. ".repeat(4));
    here.write(
        "a",
        format!(
            "rules modern pieces IIIIIIIII board {rows} .XXXXXXXXX end {singles} cw right 4 drop"
        ),
    );
    let small = here.run_args(&["shrink", "a", "-", "--until", "score 800"]).exits(0).out;
    let game = small.parse::<Replay>().unwrap().last();
    assert_eq!((game.pieces(), game.lines()), (1, 4), "{small}");
}

#[test]
fn an_outside_command_is_kept_failing() {
    let here = Sandbox::new();
    here.write("a", bot::recording("rules modern seed 3", 20));
    let no_lines = format!("'{PROGRAM}' show '{{}}' --json | grep -q '\"lines\":0'");
    here.run_args(&["shrink", "a", "b.script", "--", "sh", "-c", &no_lines]).exits(0);
    assert_minimal(&here.text("b.script"), |replay| replay.last().lines() > 0);
}

#[test]
fn a_signal_ends_it_even_while_the_command_hangs() {
    let here = Sandbox::new();
    let hang = "sh -c 'touch started; exec sleep 600' {}";
    let line = format!(
        "\"$B\" shrink a b -- {hang} & until [ -e started ]; do sleep 0.01; done; kill $!; wait $!"
    );
    here.write("a", ONE_ROW).shell(&line).exits(2).says("interrupted");
    assert_eq!(here.names("."), ["a", "started"]);
}

#[test]
fn with_nothing_to_show_it_writes_nothing() {
    let here = Sandbox::new();
    here.write("a", ONE_ROW);
    here.run_args(&["shrink", "a", "b", "--until", "lines 2"])
        .exits(1)
        .says("never reaches `lines 2`");
    here.run_args(&["shrink", "a", "b", "--until", "line 2"])
        .exits(2)
        .says("did you mean `lines`?");
    here.run("shrink a b -- true {}").exits(1).says("does not fail");
    here.run("shrink a b -- false").exits(2).says("{}");
    here.run("shrink a b -- ./missing {}").exits(2).says("cannot run it");
    assert_eq!(here.names("."), ["a"]);
}

#[test]
fn a_command_that_fails_on_anything_is_an_error() {
    let here = Sandbox::new();
    here.write("a", ONE_ROW)
        .run("shrink a b -- sh mistyped {}")
        .exits(2)
        .says("no steps")
        .says("mistyped");
    here.run_args(&["shrink", "a", "b", "--", PROGRAM, "verify", "{}"]).exits(2).says("--against");
    assert_eq!(here.names("."), ["a"]);
}

#[test]
fn a_hundred_thousand_idle_turns_are_cut_out() {
    let here = Sandbox::new();
    here.write("a", format!("rules modern {} drop", "cw ccw ".repeat(100_000)));
    let small = here.run_args(&["shrink", "a", "-", "--until", "pieces 1"]).exits(0).out;
    assert_eq!(small, "rules modern\ndrop\nexpect pieces 1\n");
}
