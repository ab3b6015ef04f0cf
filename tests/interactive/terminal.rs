//! The terminal front end, in a pseudo-terminal with an emulator at the other end.

use std::io::Write;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::sandbox::{PROGRAM, Sandbox};
use crate::{actions, bot, signal, wait_until};

const KEYBOARD_QUERY: &str = "\x1b[?u\x1b[c";
const PLAIN_ANSWER: &str = "\x1b[?62c";
const KITTY_ANSWER: &str = "\x1b[?0u\x1b[?62c";

struct Terminal {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    child: Box<dyn Child + Send + Sync>,
    output: Arc<Mutex<Vec<u8>>>,
    modes_before: String,
}

impl Terminal {
    fn start(here: &Sandbox, args: &str, variables: &[(&str, &str)]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args.split(' '));
        command.cwd(here.root());
        command.env("TERM", "xterm-256color");
        for (name, value) in here.command(PROGRAM).get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, output) =
            (pair.master.try_clone_reader().unwrap(), Arc::<Mutex<Vec<u8>>>::default());
        let sink = Arc::clone(&output);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(len @ 1..) = reader.read(&mut buffer) {
                sink.lock().unwrap().extend(&buffer[..len]);
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            modes_before,
        }
    }

    fn game(here: &Sandbox, args: &str, answer: &str) -> Self {
        let mut terminal = Self::start(here, &format!("{args} --terminal"), &[]);
        wait_until("it asks about the keyboard", || terminal.raw().contains(KEYBOARD_QUERY));
        terminal.send(answer).shows("Score");
        terminal
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn raw(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap()).into_owned()
    }

    fn screen(&self) -> vt100::Screen {
        let mut emulator = vt100::Parser::default();
        emulator.process(&self.output.lock().unwrap());
        emulator.screen().clone()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("the terminal shows {text:?}"), || {
            self.screen().contents().contains(text)
        });
        self
    }

    #[track_caller]
    fn exits_restored(&mut self) {
        wait_until("the game exits", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
        wait_until("the screen is given back", || !self.screen().alternate_screen());
        let screen = self.screen();
        assert!(
            !screen.hide_cursor() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        );
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_game_is_played_in_colour_and_recorded_like_any_other() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play --rules modern --seed 42", PLAIN_ANSWER);
    terminal.send("\x1b[D\x1b[D\x1b[D CЯ\t").shows("|[][][] .:::: . . . .|");
    let purple = vt100::Color::Idx(90);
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
    terminal.send("\x1b[D");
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
    terminal.send(" 5").shows("tick 1450 #50").send("\x1b[C.").shows("tick 1480 #51");
    terminal.send("\x1b[<0;79;24M").shows("end tick 2901").send("?").shows("Take over");
    terminal.send("\r").shows("Any key").send(" ");
    here.recorded("the take-over is on disk", |replay| replay.last().pieces() == 101);
    terminal.send("\x03").exits_restored();
}

#[test]
fn every_signal_restores_the_terminal_and_ends_the_recording() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let here = Sandbox::new();
        let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
        signal(terminal.child.process_id().unwrap(), name);
        terminal.exits_restored();
        here.recordings()[0].verify().unwrap();
    }
}

#[test]
fn a_small_terminal_is_told_so_and_a_resize_redraws() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, "play", PLAIN_ANSWER);
    for (cols, rows, warned) in [(40, 10, true), (1, 1, false), (80, 24, false)] {
        terminal.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        wait_until("it redraws", || terminal.screen().contents().contains("Needs 80x24") == warned);
    }
    terminal.shows("+--------------------+").send("\x03").exits_restored();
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
