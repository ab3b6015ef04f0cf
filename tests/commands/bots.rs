use blocktape::{Mode, Status};

use crate::*;

#[test]
fn the_bot_plays_a_marathon_to_its_end_and_a_seed_gives_the_same_game_everywhere() {
    let here = Sandbox::new();
    here.run("bot a.replay --effort 3").exits(0).prints("finished");
    here.run("verify a.replay").exits(0);
    assert_eq!(here.game("a.replay").setup().mode(), Mode::Marathon);
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("bot-game", here.run("bot - --seed 7 --pieces 21 --effort 30").exits(0).out);
    });
}

#[test]
fn it_plays_on_from_a_file_and_says_what_it_cannot_play() {
    let here = Sandbox::new();
    here.write("classic", "left");
    here.run("bot a.replay --mode practice").exits(2).says("--pieces");
    here.run("bot a.replay --from classic").exits(2).says("only modern");
    here.write("past", "rules modern mode ultra drop hold left wait 30");
    here.run("bot a.replay --from past --pieces 4 --effort 2").exits(0).prints("5 pieces");
    here.run("bot a.replay --from past --effort 1").exits(2).says("--force");
    here.run("bot a.replay --from past --effort 1 --pace 0.7 --force").exits(0);
    assert_eq!(
        (here.game("a.replay").last().status(), here.game("a.replay").last().tick()),
        (Status::Finished, 7200)
    );
    here.run("bot b.replay --from a.replay").exits(2).says("has ended");
}

#[test]
fn our_own_bot_digs_through_the_protocol() {
    let here = Sandbox::new();
    let command = format!("'{PROGRAM}' tbp --effort 5");
    here.run_args(&[
        "bot",
        "a.script",
        "--garbage",
        "18",
        "--pieces",
        "40",
        "--think",
        "0",
        "--tbp",
        &command,
    ])
    .exits(0);
    let game = here.game("a.script").last();
    assert!(game.pieces() == 40 && game.dug() > 0, "{game}");
}

#[cfg(unix)]
#[test]
fn the_example_is_short_and_finishes_a_sprint() {
    let example = std::fs::read_to_string("examples/bot.py").unwrap();
    assert!(example.lines().count() < 80);
    let here = Sandbox::new();
    here.write("my bot.py", example);
    here.run_args(&[
        "bot",
        "a.replay",
        "--mode",
        "sprint",
        "--think",
        "0",
        "--timeout",
        "30s",
        "--tbp",
        "python3 'my bot.py'",
    ])
    .exits(0)
    .prints("finished");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_that_fails_is_ended_with_its_children_and_the_game_is_kept() {
    const ONE_MOVE: &str = r#"
        sleep 600 & echo $! >child
        echo '{"type": "info"}'; read -r rules; echo; echo '{"type": "chat"}'; echo '{"type": "ready"}'
        read -r start; read -r suggest
        echo '{"type": "suggestion", "moves": [{"location": {"type": "O", "orientation": "north", "x": 0, "y": 0}}]}'
    "#;
    let floating = r#"{"location": {"type": "O", "orientation": "north", "x": 5, "y": 9}}"#;
    for (then, cause) in [
        (
            r"printf 'oh \033[2J no\n' >&2; exec >&-; kill $(cat child); exit 3",
            "ended (exit status: 3)",
        ),
        ("sleep 600", "sent no `suggestion` in 2s"),
        (r#"yes '{"type": "chat"}'"#, "floods"),
        (r"yes | tr -d '\n'", "over the limit of 1 MiB"),
        (r"printf 'hello \033[2J\n'", "which is no message"),
        (r#"echo '{"type": "error", "reason": "tired"}'"#, "refuses to play: `tired`"),
        (
            r#"while read -r line; do echo '{"type": "suggestion", "moves": []}'; done"#,
            "may have given up",
        ),
        (
            &format!(r#"echo '{{"type": "suggestion", "moves": [{floating}]}}'"#),
            "no move that can be played",
        ),
    ] {
        let here = Sandbox::new();
        here.write("bot.sh", format!("{ONE_MOVE}\n{then}"))
            .write("past", "rules modern mode sprint pieces OOO");
        let options =
            ["bot", "a.replay", "--from", "past", "--timeout", "2s", "--tbp", "sh bot.sh"];
        here.run_args(&options).exits(2).says(cause).says("of 1 piece, is in a.replay");
        assert_eq!(here.game("a.replay").last().board()[19], "OO........");
        let status = format!("/proc/{}/status", here.text("child").trim());
        let is_gone = || std::fs::read_to_string(&status).map_or(true, |it| it.contains("zombie"));
        wait_until(&format!("the child is gone after: {cause}"), is_gone);
    }
    let here = Sandbox::new();
    here.run("bot a.replay --tbp ./missing").exits(2).says("cannot run it");
    here.run("bot a.replay --tbp 'open").exits(2).says("a quote is left open");
}

#[cfg(unix)]
#[test]
fn the_server_takes_a_spin_when_it_is_there_and_names_a_line_that_it_cannot_use() {
    let row = |cells: &str| {
        cells.chars().map(|it| if it == 'X' { Some("G") } else { None }).collect::<Vec<_>>()
    };
    let board = ["XXXX.XXXXX", "XXX...XXXX", "XXXX......"].map(row);
    let start = serde_json::json!({"type": "start", "hold": null, "queue": ["T"], "board": board, "new": 1});
    let talk = format!(
        "{{\"type\": \"suggest\"}}\n{{\"type\": \"rules\"}}\r\n\n{{\"type\": \"new\"}}\n{start}\n{{\"type\": \"suggest\"}}\n"
    );
    let here = Sandbox::new();
    let answers = here.write("talk", &talk).shell("\"$B\" tbp <talk").exits(0).out;
    let answers: Vec<serde_json::Value> = answers.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(
        answers.iter().map(|it| &it["type"]).collect::<Vec<_>>(),
        ["info", "ready", "suggestion"]
    );
    let best = r#"{"location":{"orientation":"south","type":"T","x":4,"y":1},"spin":"full"}"#;
    assert_eq!(answers[2]["moves"][0], best.parse::<serde_json::Value>().unwrap());

    let overlap = r#"{"type": "play", "move": {"location": {"type": "T", "orientation": "north", "x": 1, "y": 0}}}"#;
    here.write("talk", talk + overlap)
        .shell("\"$B\" tbp <talk")
        .exits(2)
        .says("line 7")
        .says("does not fit");
}

#[cfg(unix)]
#[test]
fn the_server_does_not_hold_for_a_piece_that_only_the_bag_has_given_away() {
    let row = [[Some("G"); 9].as_slice(), &[None]].concat();
    let bag = serde_json::json!({"type": "seven_bag", "bag_state": ["I"]});
    let start = serde_json::json!({"type": "start", "hold": null, "queue": ["S"], "board": vec![row; 4], "randomizer": bag});
    let here = Sandbox::new();
    here.write("talk", format!("{start}\n{{\"type\": \"suggest\"}}"));
    assert!(!here.shell("\"$B\" tbp <talk").exits(0).prints("\"S\"").out.contains("\"I\""));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let here = Sandbox::new();
    here.write("game", "drop").write("folder/file", "");
    for (out, cause) in [
        ("no/such/x.replay", "cannot write it"),
        ("folder --force", "is a folder"),
        ("x.GIF", "not a picture"),
        ("x.png", "not a picture"),
    ] {
        // Each command would fail in another way if it began.
        here.run(&format!("bot {out} --tbp ./missing")).exits(2).says(cause);
        here.run(&format!("shrink game {out} -- ./missing {{}}")).exits(2).says(cause);
    }
    here.run("bot x.anything --pieces 1 --effort 1").exits(0);
}

#[test]
fn the_pace_is_exact_and_a_bare_timeout_gets_a_warning() {
    let here = Sandbox::new();
    here.run("bot a.replay --mode practice --pieces 25 --pace 25 --effort 1").exits(0);
    assert_eq!(here.game("a.replay").last().tick(), 60);
    here.write("a", "rules modern pieces I goal lines 1 board XXX....XXX end");
    here.run("solve a --timeout 600").exits(0).says("a bare number counts ticks");
    assert_eq!(here.run("solve a --timeout 9000ms").exits(0).err, "");
}

/// A bot that gives this answer to every `suggest`.
#[cfg(unix)]
fn bot_that_answers(answer: &str) -> Sandbox {
    let here = Sandbox::new();
    let script = format!(
        r#"#!/bin/sh
        echo $$ >pid; echo '{{"type": "info"}}'; echo '{{"type": "ready"}}'
        while read -r line; do case $line in *suggest*) echo '{answer}' ;; esac; done"#
    );
    here.write("b.sh", script).write("past", "rules modern pieces OOOOOO board XX........ end");
    here.shell("chmod +x b.sh").exits(0);
    here
}

#[cfg(unix)]
fn suggestion(moves: &[(&str, i32, i32)]) -> String {
    let place = |(piece, x, y): &(&str, i32, i32)| serde_json::json!({"location": {"type": piece, "orientation": "north", "x": x, "y": y}});
    serde_json::json!({"type": "suggestion", "moves": moves.iter().map(place).collect::<Vec<_>>()})
        .to_string()
}

#[cfg(unix)]
#[test]
fn a_move_that_cannot_be_played_is_explained_and_counted() {
    const PLAY: &str = "bot - --from past --pieces 2 --tbp ./b.sh";
    for (illegal, reason) in [
        (("O", 4, 5), "the O floats"),
        (("O", 1, 0), "the O overlaps"),
        (("T", 4, 0), "the T is not in hand"),
        (("O", 9, 0), "the O is off the board"),
    ] {
        let here = bot_that_answers(&suggestion(&[illegal]));
        here.run(PLAY).exits(2).says(reason).says("|XX........|").says("hold").says("next");
    }
    let here = bot_that_answers(&suggestion(&[("O", 4, 5), ("O", 4, 0), ("O", 6, 0)]));
    here.run(PLAY).exits(0).says("2 first choices").says("the O floats");
    here.run(&format!("{PLAY} --strict")).exits(2).says("the O floats").says("of 0 pieces");

    let run = bot_that_answers(r#"{"moves": [], "type": "suggestions"}"#)
        .run(&format!("{PLAY} --timeout 2s"));
    assert!(!run.exits(2).says("`suggestions` was ignored").err.contains("--timeout"));
}

#[cfg(unix)]
#[test]
fn the_command_is_read_as_a_shell_would_read_it_or_refused() {
    let here = bot_that_answers(&suggestion(&[("O", 4, 0)]));
    let play = |command: &str| {
        here.shell(&format!("HOME=$PWD \"$B\" bot - --from past --pieces 1 --tbp \"{command}\""))
    };
    play("~/b.sh").exits(0);
    play("sh -c 'tee in.log | ./b.sh'").exits(0);
    play("b.sh").exits(2).says("./b.sh");
    for command in ["tee in.log | sh b.sh", "./b.sh 2>log", "true;./b.sh"] {
        play(command).exits(2).says("sh -c");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_stops_and_resumes_with_the_game_and_an_ignored_hang_up_stays_ignored() {
    let here = bot_that_answers(&suggestion(&[("O", 4, 0), ("O", 6, 0)]));
    // The bot notes its id once the game has spoken to it, and then waits at the gate.
    let held =
        r#"echo '{"type": "info"}'; read -r rules; echo $$ >pid; read -r go <gate; exec ./b.sh"#;
    here.write("held.sh", held).shell("mkfifo gate").exits(0);
    let steps = r#"
        trap '' HUP
        "$B" bot a.replay --from past --pieces 2 --timeout 600s --tbp "sh held.sh" & game=$!
        await() { for try in $(seq 6000); do "$@" && return; sleep 0.01; done; kill -KILL $game; exit 9; }
        await test -s pid
        kill -HUP $game; kill -TSTP $game
        await grep -q stopped /proc/$(cat pid)/status; await grep -q stopped /proc/$game/status
        kill -CONT $game; echo >gate; wait $game
    "#;
    here.shell(steps).exits(0).prints("2 pieces");
}

#[cfg(unix)]
#[test]
fn the_server_takes_a_full_row_for_a_floor() {
    let gap = [[Some("G"); 6].as_slice(), &[None; 4]].concat();
    let start = serde_json::json!({"type": "start", "hold": null, "queue": ["I", "I"], "board": [vec![Some("G"); 10], gap]});
    let play = r#"{"type": "play", "move": {"location": {"type": "I", "orientation": "north", "x": 7, "y": 1}}}"#;
    let here = Sandbox::new();
    here.write("talk", format!("{start}\n{play}\n{play}"));
    here.shell("\"$B\" tbp <talk").exits(0);
    here.write("talk", format!("{start}\n{play}\n{}", play.replace("1}", "0}")));
    here.shell("\"$B\" tbp <talk").exits(2).says("line 3").says("does not fit");
}

#[test]
fn the_log_has_every_line_in_order_and_the_recording_names_the_bot() {
    let here = Sandbox::new();
    let command = format!("'{PROGRAM}' tbp --effort 1");
    let args = [
        "bot", "a.replay", "--lines", "20", "--pieces", "2", "--think", "0", "--log", "log",
        "--tbp", &command,
    ];
    here.run_args(&args).exits(0);
    let sign_and_type = |line: &str| {
        let [_seconds, sign, message] = line.splitn(3, ' ').collect::<Vec<_>>().try_into().unwrap();
        let message: serde_json::Value = serde_json::from_str(message).unwrap();
        format!("{sign}{} ", message["type"].as_str().unwrap())
    };
    let order: String = here.text("log").lines().map(sign_and_type).collect();
    assert!(
        order.starts_with("<info >rules <ready >start >suggest <suggestion >play >new_piece "),
        "{order}"
    );
    assert!(order.ends_with(">suggest <suggestion >quit "), "{order}");
    assert_eq!(
        here.run("show a.replay --json").json()["players"],
        serde_json::json!(["blocktape"])
    );
    here.run("bot - --pieces 1").prints("names \"blocktape bot\"");
    here.run_args(&["duel", &command, "level:1", "--games", "2", "--log", "log"])
        .exits(2)
        .says("--force");
    here.run_args(&["duel", &command, "level:1", "--games", "2", "--pieces", "1", "--log", "duel"])
        .exits(0);
    assert!(here.text("duel").contains(r#" game-2-A > {"type":"suggest"}"#));
}
