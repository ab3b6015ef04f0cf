//! The terminal front end.

use std::io::{BufReader, Read};

use crate::pty::{KITTY_ANSWER, PLAIN_ANSWER, Terminal};
use crate::sandbox::{PROGRAM, Sandbox};
use crate::{actions, bot, wait_until};

#[test]
fn a_game_is_played_in_colour_and_recorded_like_any_other() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play --rules modern --seed 42", PLAIN_ANSWER);
    terminal.send("\x1b[D\x1b[D\x1b[D CЯ\t").shows("|[][][] .:::: . . . .|");
    let purple = vt100::Color::Idx(171);
    assert_eq!(terminal.screen().cell(21, 14).unwrap().bgcolor(), purple);
    terminal.send("\x1b").shows("Paused").shows("Hard drop").send("q").exits_restored();
    terminal.shows("saved ");
    let [replay] = here.recordings().try_into().unwrap();
    replay.verify().unwrap();
    assert_eq!(actions(&replay), ["left", "left", "left", "drop", "hold", "ccw", "flip"]);
}

#[test]
fn where_releases_are_reported_a_held_key_repeats_until_it_is_let_go() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play --rules modern --seed 42", KITTY_ANSWER);
    // The first sequence is the release of the Enter that started the game.
    terminal.send("\x1b[13;1:3u\x1b[D");
    here.recorded("the piece is at the wall", |replay| actions(replay).len() == 3);
    let tap = |code: u32| format!("\x1b[{code}u\x1b[{code};1:3u");
    terminal.send(&format!("\x1b[1;1:2D\x1b[1;1:3D{}{}", tap(32), tap(57441)));
    let held = here
        .recorded("the keys are on disk", |replay| replay.last().hold().is_some())
        .last()
        .tick();
    let replay = here.recorded("time has passed", |replay| replay.last().tick() > held);
    assert_eq!(actions(&replay), ["left", "left", "left", "drop", "hold"]);

    terminal.send("\x1b[O").shows("Paused").send("\x1b[99;5u").exits_restored();
    assert!(terminal.raw().contains("\x1b[<1u"), "the keyboard mode is given back");
}

#[test]
fn the_viewer_steps_is_clicked_and_hands_over() {
    let here = Sandbox::new();
    here.write("a.replay", bot::recording("rules modern", 100));
    let mut terminal = Terminal::game(&here, "replay a.replay", PLAIN_ANSWER);
    terminal.send(" 5").shows("tick 1451 #50").send("\x1b[C.").shows("tick 1480 #51");
    terminal.send("\x1b[<0;79;23M").shows("end tick 2901").send("?").shows("Take over");
    terminal.send("\r").shows("Any key").send("\r").shows("Endless");
    wait_until("a key acts, once the countdown has ended", || {
        terminal.send("z");
        !here.recordings().is_empty()
    });
    here.recorded("the take-over is on disk", |replay| replay.last().pieces() == 100);
    terminal.send("\x03").exits_restored();
}

#[test]
fn every_signal_restores_the_terminal_and_ends_the_recording() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let here = Sandbox::new();
        let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
        terminal.send("z");
        here.recorded("the key is on disk", |_| true);
        terminal.signal(name).exits_restored();
        here.recordings()[0].verify().unwrap();
    }
}

#[test]
fn a_terminal_too_small_to_see_pauses_the_game_and_80_by_23_is_enough() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
    terminal.resize(10, 2).shows("Needs 80x").resize(1, 1).resize(80, 23).shows("Paused");
    terminal.shows("+--------------------+");
    assert!(!terminal.screen().contents().contains("Needs"));
    terminal.send("\x03").exits_restored();
}

#[test]
fn the_ghost_is_in_the_terminals_own_colour() {
    let mut terminal =
        Terminal::game(&Sandbox::new(), "play --rules modern --seed 42", PLAIN_ANSWER);
    let screen = terminal.shows("::::::").screen();
    let ghost = screen.cell(21, 20).unwrap();
    assert_eq!((ghost.contents(), ghost.fgcolor()), (":", vt100::Color::Default));
}

#[test]
fn a_stop_pauses_the_game_and_gives_the_terminal_back_until_it_is_continued() {
    for how in ["key", "TSTP", "STOP"] {
        let here = Sandbox::new();
        let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
        if how == "key" {
            terminal.send("\x1a")
        } else {
            terminal.signal(how)
        };
        wait_until("it stops", || terminal.is_stopped());
        if how != "STOP" {
            wait_until("the screen is given back", || !terminal.screen().alternate_screen());
            assert!(terminal.has_original_modes());
        }
        terminal.signal("CONT").shows("Paused");
        assert!(terminal.screen().alternate_screen() && !terminal.has_original_modes());
        terminal.send("q").exits_restored();
    }
}

#[test]
fn a_stopped_game_that_is_killed_does_not_take_the_terminal_again() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
    terminal.send("z\x1a");
    wait_until("it stops", || terminal.is_stopped());
    terminal.signal("TERM").signal("CONT").exits_restored();
    assert_eq!(terminal.raw().matches("\x1b[?1049h").count(), 1);
    here.recordings()[0].verify().unwrap();
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_game() {
    let here = Sandbox::new();
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(PROGRAM);
    command.arg("--terminal");
    command.env("BLOCKTAPE_HOME", here.root());
    command.set_controlling_tty(false);
    let mut game = pair.slave.spawn_command(command).unwrap();
    let mut seen = Vec::new();
    for byte in BufReader::new(pair.master.try_clone_reader().unwrap()).bytes() {
        seen.push(byte.unwrap());
        if seen.ends_with(b"Sprint") {
            break;
        }
    }
    drop(pair);
    wait_until("the game exits", || game.try_wait().unwrap().is_some());
}

#[test]
fn verify_marks_cells_in_colour_unless_told_not_to() {
    let here = Sandbox::new();
    here.write("a", "expect board X......... end");
    for (no_colour, coloured) in [("", true), ("1", false)] {
        let mut terminal = Terminal::start(&here, "verify a", &[("NO_COLOR", no_colour)]);
        terminal.shows("X.........  ..........  ^---------").shows("1 failed");
        assert_eq!(terminal.raw().contains('\x1b'), coloured);
    }
}
