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
