//! Each limit, under a cap of 1 GiB of memory.

use crate::*;

fn capped(here: &Sandbox, line: &str) -> Run {
    here.shell(&format!("ulimit -v 1048576; {line}"))
}

#[test]
fn endless_input_and_a_huge_file_are_refused() {
    let here = Sandbox::new();
    std::fs::File::create(here.path("huge")).unwrap().set_len(8 << 30).unwrap();
    for line in [
        "yes left | \"$B\" show -",
        "yes left | \"$B\" verify -",
        "yes | \"$B\" fumen import -",
        "\"$B\" show huge",
        "\"$B\" diff /dev/zero huge",
    ] {
        capped(&here, line).exits(2).says("64 MiB");
    }
}

#[test]
fn counts_actions_and_ticks_are_taken_up_to_their_limits_and_no_further() {
    let here = Sandbox::new();
    for (most, one_more, words) in [
        ("left 1000".to_owned(), "0", "over the limit"),
        ("left 1000 ".repeat(20_000), "left", "20 million actions"),
        ("at 4294967295 ".to_owned(), "wait 1", "4294967295"),
        ("#".repeat(64 << 20), "#", "64 MiB"),
    ] {
        capped(here.write("a", &most), "\"$B\" show a").exits(0);
        capped(here.write("a", most + one_more), "\"$B\" show a").exits(2).says(words);
    }
}

#[test]
fn a_recording_of_too_many_actions_is_refused() {
    let stretch = [[0, 250].as_slice(), &[0; 251]].concat();
    let file = framed::file(1, &[vec![framed::CLASSIC], vec![&stretch; 80_001]].concat());
    capped(Sandbox::new().write("a", file), "\"$B\" show a").exits(2).says("20 million actions");
}

#[test]
fn a_script_that_blessing_would_take_past_the_limit_is_left_alone() {
    let here = Sandbox::new();
    let script = format!(
        "rules modern board {} end {}",
        "X......... ".repeat(40),
        "expect board end\n".repeat(300_000)
    );
    capped(here.write("a", &script), "\"$B\" verify --bless a")
        .exits(2)
        .says("not blessed")
        .says("64 MiB");
    assert_eq!(here.text("a"), script);
}

#[test]
fn many_checks_at_one_moment_are_compared_in_one_pass() {
    let here = Sandbox::new();
    // Comparing each check with every other would take hours at this size.
    here.write("a", "check 0000 ".repeat(1_000_000))
        .write("b", "expect lines 0 ".repeat(1_000_000));
    here.run("diff a b").exits(0);
}

#[test]
fn a_game_at_the_limit_of_actions_is_not_taken_over() {
    let here = Sandbox::new();
    capped(here.write("a", "left 1000 ".repeat(20_000)), "\"$B\" play --from a")
        .exits(2)
        .says("could hold no more");
}
