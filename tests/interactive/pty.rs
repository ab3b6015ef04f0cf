//! A pseudo-terminal with the game in it, and an emulator at the other end.

use std::io::Write;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::sandbox::{PROGRAM, Sandbox};
use crate::{is_stopped, signal, wait_until};

const KEYBOARD_QUERY: &str = "\x1b[?u\x1b[c";
pub const PLAIN_ANSWER: &str = "\x1b[?62c";
pub const KITTY_ANSWER: &str = "\x1b[?0u\x1b[?62c";

pub struct Terminal {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    child: Box<dyn Child + Send + Sync>,
    output: Arc<Mutex<Vec<u8>>>,
    modes_before: String,
}

impl Terminal {
    pub fn start(here: &Sandbox, args: &str, variables: &[(&str, &str)]) -> Self {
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
        for (name, value) in variables {
            command.env(name, value);
        }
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

    pub fn game(here: &Sandbox, args: &str, answer: &str) -> Self {
        let mut terminal = Self::start(here, &format!("{args} --terminal"), &[]);
        wait_until("it asks about the keyboard", || terminal.raw().contains(KEYBOARD_QUERY));
        terminal.send(answer).shows("Score");
        terminal
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Goes down a menu to this line, and presses Enter, as the kitty protocol sends those keys.
    pub fn choose(&mut self, line: &str) -> &mut Self {
        self.shows(line);
        while !self.screen().contents().contains(&format!(">{line}")) {
            let before = self.raw().len();
            self.send("\x1b[B\x1b[1;1:3B");
            wait_until("the highlight moves", || self.raw().len() > before);
        }
        self.send("\x1b[13u\x1b[13;1:3u")
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal(self.child.process_id().unwrap(), name);
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn is_stopped(&self) -> bool {
        is_stopped(self.child.process_id().unwrap())
    }

    pub fn has_original_modes(&self) -> bool {
        format!("{:?}", self.master.get_termios()) == self.modes_before
    }

    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap()).into_owned()
    }

    pub fn screen(&self) -> vt100::Screen {
        let mut emulator = vt100::Parser::default();
        emulator.process(&self.output.lock().unwrap());
        emulator.screen().clone()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("the terminal shows {text:?}"), || {
            self.screen().contents().contains(text)
        });
        self
    }

    #[track_caller]
    pub fn exits_restored(&mut self) {
        wait_until("the game exits", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
        wait_until("the screen is given back", || !self.screen().alternate_screen());
        let screen = self.screen();
        assert!(
            !screen.hide_cursor() && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        );
        assert!(self.has_original_modes() && !screen.bracketed_paste());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
