use crate::*;

#[test]
fn bad_usage_is_exit_2_and_names_the_cause() {
    let here = Sandbox::new();
    here.write("a.script", ONE_ROW).write("over", "wait 9000").write("typo", "seed 1\n  lefft");
    for (line, words) in [
        ("shwo", "show"),
        ("show typo", "typo:2:3: unknown word `lefft`; did you mean `left`?"),
        ("show missing", "missing: cannot read it"),
        ("show .", "folder"),
        ("show -", "<stdin>: the file is empty"),
        ("convert a.script b.txt", ".replay or .script"),
        ("export a.script b.jpg", ".png or .gif"),
        ("export a.script b.gif --at 1", "--start"),
        ("export a.script b.png --end 1", "--at"),
        ("export a.script b.gif --start 5", "after the last tick"),
        ("export a.script b.gif --start 1 --end 0", "after --end 0"),
        ("export a.script b.png --scale 0", "--scale"),
        ("shrink a.script b.script", "--until"),
        ("diff - -", "standard input"),
        ("play --rules classic --mode sprint", "modern"),
        ("play --level 21", "--level"),
        ("play --at 5", "--from"),
        ("play --race a.script --seed 1", "--seed"),
        ("play --record a.script", "--force"),
        ("play --from a.script --record a.script --force", "another file"),
        ("play --from over", "over at tick 4182"),
        ("play --terminal", "needs a terminal"),
        ("--terminal play", "needs a terminal"),
        ("replay", "no recordings yet"),
        ("replay a.script --speed 17", "0.25 to 16"),
    ] {
        assert_eq!(here.run(line).exits(2).says(words).out, "", "{line}");
    }
    assert_eq!(here.text("a.script"), ONE_ROW);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_what_works_and_records_nothing() {
    let here = Sandbox::new();
    for line in ["", "play"] {
        here.run(line).exits(2).says("display").says("--terminal").says("verify");
    }
    assert_eq!(here.names("home/replays"), [""; 0]);
}

#[test]
fn version_names_the_formats_and_the_rules() {
    let version = Sandbox::new().run("--version").exits(0).out;
    assert!(version.ends_with(
        "reads: recording formats 1 to 2, scripts, share codes\nrules: classic-1, modern-1, league-1\n"
    ));
}

#[test]
fn completions_cover_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new().command(PROGRAM).args(["completions", shell]).output().unwrap();
        assert!(
            script.status.success() && String::from_utf8(script.stdout).unwrap().contains("shrink")
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let here = Sandbox::new();
    here.write("a", ONE_ROW);
    for (line, code) in
        [("show a", 0), ("verify a", 1), ("convert a -", 0), ("--help", 0), ("show b", 2)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = here.command(PROGRAM);
        command.args(line.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(code), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_dash_is_standard_input_and_control_characters_in_names_are_spelt_out() {
    let here = Sandbox::new();
    here.write("a.replay", bot::recording("seed 1", 3)).write("games/\x1b[2J\n.script", "left");
    assert_eq!(here.shell("\"$B\" show - --json < a.replay").json()["pieces"], 3);
    assert!(
        here.run("verify games").exits(1).out.starts_with("games/\\u{1b}[2J\\n.script: nothing")
    );
}

#[test]
fn a_usage_error_spells_out_control_characters() {
    let here = Sandbox::new();
    for line in ["show a \x1b[2J", "\x1b[2J", "show a --at \x1b[2J", "show a --\x1b[2J"] {
        here.run(line).exits(2).says("\\u{1b}[2J");
    }
}

#[test]
fn a_game_named_with_no_command_is_watched() {
    let here = Sandbox::new();
    here.write("GAME.replay", "left").write("plain", "left").write("show", "left");
    for line in ["GAME.replay --terminal", "--terminal plain"] {
        here.run(line).exits(2).says("needs a terminal");
    }
    here.run("gone.replay").exits(2).says("gone.replay: cannot read it");
    here.run("show show").exits(0);
}
