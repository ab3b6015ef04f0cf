//! A private X server for one test, with the game in it.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};

use blocktape::{Frame, Game};

use crate::sandbox::{PROGRAM, Sandbox};
use crate::{is_stopped, signal, wait_until};

const TOOLS: [&str; 3] = ["Xvfb", "xdotool", "xwd"];
/// Sway always takes this name in an empty runtime folder.
const WAYLAND_SOCKET: &str = "wayland-1";
const NOBODY: u32 = 65534;

/// Starts a desktop, or returns from the test if it lacks the usual tools or any that are named.
macro_rules! desktop_or_skip {
    ($($tool:literal),*) => {
        match $crate::desktop::Desktop::start(&[$($tool),*]) {
            Some(desktop) => desktop,
            None => return,
        }
    };
}
pub(crate) use desktop_or_skip;

pub struct Desktop {
    pub here: Sandbox,
    display: String,
    /// The X server comes first, so that it is stopped last.
    helpers: Vec<Child>,
    game: Option<Child>,
    window: String,
}

pub struct Picture {
    pub size: (usize, usize),
    pixels: Vec<u32>,
}

impl Picture {
    /// Whether the game's rows of the frame stand in the middle, each pixel `scale` wide.
    pub fn has(&self, game: &Game, rows: std::ops::Range<usize>, scale: usize) -> bool {
        let mut frame = Frame::new();
        frame.draw(game);
        self.has_pixels(frame.pixels(), rows, scale)
    }

    pub fn has_pixels(&self, frame: &[u32], rows: std::ops::Range<usize>, scale: usize) -> bool {
        let (width, height) = (Frame::WIDTH * scale, Frame::HEIGHT * scale);
        let (left, top) =
            (self.size.0.saturating_sub(width) / 2, self.size.1.saturating_sub(height) / 2);
        let columns = if rows.len() == Frame::HEIGHT { 0..width } else { 25 * scale..175 * scale };
        (rows.start * scale..rows.end * scale).all(|y| {
            let on_screen = |x: usize| self.pixels.get((top + y) * self.size.0 + left + x);
            columns
                .clone()
                .all(|x| on_screen(x) == Some(&frame[y / scale * Frame::WIDTH + x / scale]))
        })
    }

    /// Whether the game stands in the middle, as large as fits. Pixels on the edge between two of the game's may be mixed.
    pub fn is_filled_by(&self, game: &Game) -> bool {
        let mut frame = Frame::new();
        frame.draw(game);
        let height = self.size.1.min(self.size.0 * Frame::HEIGHT / Frame::WIDTH).max(1);
        let width = (height * Frame::WIDTH).div_ceil(Frame::HEIGHT);
        let (left, top) = ((self.size.0 - width) / 2, (self.size.1 - height) / 2);
        let inside = |n: usize, from: usize, to: usize| {
            Some((n * to).div_ceil(from)).filter(|first| (first + 1) * from <= (n + 1) * to)
        };
        // The top rows may have a headline, or the pointer that Weston draws.
        (30..Frame::HEIGHT).all(|y| {
            (25..175).all(|x| {
                match inside(x, Frame::WIDTH, width).zip(inside(y, Frame::HEIGHT, height)) {
                    Some(at) => {
                        self.pixels[(top + at.1) * self.size.0 + left + at.0]
                            == frame.pixels()[y * Frame::WIDTH + x]
                    }
                    None => true,
                }
            })
        })
    }

    pub fn count(&self, colour: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// Returns the first pixel row of a menu's highlighted line.
    pub fn highlight(&self) -> Option<usize> {
        let is_bar =
            |row: &[u32]| row.iter().filter(|&&pixel| pixel == 0xffdc3c).count() > self.size.0 / 2;
        self.pixels.chunks(self.size.0).take(self.size.1 * 9 / 10).position(is_bar)
    }
}

impl Desktop {
    pub fn start(more_tools: &[&str]) -> Option<Self> {
        Self::of_size("3840x2160", more_tools)
    }

    pub fn of_size(size: &str, more_tools: &[&str]) -> Option<Self> {
        let is_installed = |tool: &&str| {
            std::env::split_paths(&std::env::var_os("PATH").unwrap())
                .any(|folder| folder.join(tool).exists())
        };
        let missing: Vec<_> =
            TOOLS.iter().chain(more_tools).copied().filter(|tool| !is_installed(tool)).collect();
        if !missing.is_empty() {
            assert!(
                std::env::var_os("CI").is_none(),
                "CI must run the window tests, and lacks {missing:?}"
            );
            // The notice is written directly, because the test runner hides what a passing test prints.
            let test = std::thread::current().name().unwrap().to_owned();
            let notice = format!("SKIPPED {test}: it needs {}\n", missing.join(", "));
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            return None;
        }
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                &format!("{size}x24"),
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, helpers) = (format!(":{number}"), vec![server]);
        let here = Sandbox::new();
        // With these settings the window matches `Frame::draw`, and keys count from the start.
        here.write("home/settings.toml", "look = \"retro\"\ncountdown = 0\n");
        Some(Self { here, display, helpers, game: None, window: String::new() })
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line
            .split_whitespace()
            .map(|word| word.replace("WINDOW", &self.window).replace("GAME", PROGRAM));
        let mut command = self.here.command(words.next().unwrap());
        command
            .env("DISPLAY", &self.display)
            .args(words)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs a command, in which `GAME` stands for the program and `WINDOW` for its window.
    #[track_caller]
    pub fn run(&self, line: &str) -> Vec<u8> {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        output.stdout
    }

    pub fn keys(&self, keys: &str) {
        self.run(&format!("xdotool key {keys}"));
    }

    pub fn unfocus(&self) {
        self.run("xdotool windowfocus 0");
    }

    /// Only a window manager can ask a window to close.
    pub fn start_window_manager(&mut self) {
        // Openbox can miss a window that opens while it is starting, even after it answers queries.
        let mut openbox = self.command("openbox --sm-disable --startup");
        openbox.arg("touch openbox-started").env("HOME", self.here.root());
        self.helpers.push(openbox.spawn().unwrap());
        wait_until("openbox runs", || self.here.path("openbox-started").exists());
    }

    /// A player who has chosen a mode before is not offered the course, so Sprint is the first line.
    pub fn skip_the_course(&self) {
        if !self.here.path("home/menu.cache").exists() {
            self.here.write("home/menu.cache", r#"{"chosen": "Sprint", "options": {}}"#);
        }
    }

    pub fn launch(&mut self, args: &str) {
        if args.is_empty() {
            self.skip_the_course();
        }
        self.spawn(&format!("GAME {args}"));
        self.find_window();
    }

    pub fn spawn(&mut self, line: &str) {
        self.game = Some(self.command(line).spawn().unwrap());
    }

    /// Runs the game as the only client of a Wayland compositor, whose screen is then the window.
    pub fn launch_on_wayland(&mut self, shell: &str, args: &str, (width, height): (usize, usize)) {
        // Weston draws the pointer, and misses a focus that comes while the pointer gives it one.
        self.run("xdotool mousemove 3839 2159");
        self.unfocus();
        let options =
            format!("--backend=x11-backend.so --shell={shell}-shell.so --use-pixman --no-config");
        let mut weston = self.command(&format!(
            "weston {options} --socket={WAYLAND_SOCKET} --width={width} --height={height}"
        ));
        weston.env("XDG_RUNTIME_DIR", self.here.root()).stderr(Stdio::null());
        self.helpers.push(weston.spawn().unwrap());
        wait_until("weston runs", || self.here.path(WAYLAND_SOCKET).exists());
        self.game = Some(self.wayland_client(&format!("GAME {args}")).spawn().unwrap());
        self.find_window_by("--class Weston", |_| true);
    }

    /// Runs the game under Sway, with no X server to fall back on.
    pub fn launch_on_sway(&mut self, args: &str) {
        self.here.write("sway.conf", "xwayland disable\nswaybg_command -\n");
        let mut sway = self.command("sway --config sway.conf");
        sway.env("XDG_RUNTIME_DIR", self.here.root()).env("WLR_RENDERER", "pixman");
        // Sway must be run by an ordinary user.
        if self.here.root().metadata().unwrap().uid() == 0 {
            chown(self.here.root(), Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        self.helpers.push(sway.stderr(Stdio::null()).spawn().unwrap());
        wait_until("sway runs", || self.here.path(WAYLAND_SOCKET).exists());
        self.game = Some(self.wayland_client(&format!("GAME {args}")).spawn().unwrap());
        // The window of Sway has no name to search for, so the pointer gives it the focus.
        self.run("xdotool mousemove 100 100");
    }

    pub fn wayland_clipboard(&self) -> String {
        String::from_utf8(self.wayland_client("wl-paste").output().unwrap().stdout).unwrap()
    }

    fn wayland_client(&self, line: &str) -> Command {
        let mut command = self.command(line);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", self.here.path(WAYLAND_SOCKET));
        command
    }

    pub fn find_window(&mut self) {
        self.find_window_by("--name ^blocktape", |picture| {
            picture.pixels.iter().any(|&pixel| pixel != 0)
        });
    }

    fn find_window_by(&mut self, search: &str, is_ready: fn(Picture) -> bool) {
        wait_until("the window shows a picture", || {
            let found =
                self.command(&format!("xdotool search --onlyvisible {search}")).output().unwrap();
            self.window = String::from_utf8(found.stdout).unwrap().trim().to_owned();
            self.try_picture().is_some_and(is_ready)
        });
        self.run("xdotool windowfocus --sync WINDOW");
    }

    fn try_picture(&self) -> Option<Picture> {
        if self.window.is_empty() {
            return None;
        }
        let dump = self.command("xwd -silent -nobdrs -id WINDOW").output().unwrap().stdout;
        let field =
            |n: usize| Some(u32::from_be_bytes(*dump.get(4 * n..)?.first_chunk()?) as usize);
        let (size, stride, start) =
            ((field(4)?, field(5)?), field(12)?, field(0)? + 12 * field(19)?);
        let pixel = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
        let depth = field(11)? / 8;
        let pixels =
            dump[start..].chunks(stride).flat_map(|row| row.chunks(depth).take(size.0).map(pixel));
        Some(Picture { size, pixels: pixels.collect() })
    }

    #[track_caller]
    pub fn sees(&self, what: &str, mut test: impl FnMut(&Picture) -> bool) {
        wait_until(what, || self.try_picture().is_some_and(|picture| test(&picture)));
    }

    /// Waits until the window shows the game's field and score at the default scale.
    #[track_caller]
    pub fn sees_game(&self, game: &Game) {
        self.sees(&format!("the window shows\n{game}"), |picture| picture.has(game, 20..354, 2));
    }

    #[track_caller]
    pub fn sees_menu(&self) {
        self.sees("a menu shows", |picture| picture.highlight().is_some());
    }

    pub fn signal(&self, name: &str) {
        signal(self.game.as_ref().unwrap().id(), name);
    }

    pub fn is_stopped(&self) -> bool {
        is_stopped(self.game.as_ref().unwrap().id())
    }

    pub fn wait_for_exit(&mut self) -> Output {
        wait_until("the game exits", || self.game.as_mut().unwrap().try_wait().unwrap().is_some());
        self.game.take().unwrap().wait_with_output().unwrap()
    }

    /// Ends the game by a signal, and checks that it went quietly.
    pub fn stop(&mut self) -> String {
        self.signal("TERM");
        let output = self.wait_for_exit();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), "")
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.here.print_games_on_failure();
        if let Some(mut game) = self.game.take() {
            let _ = game.kill().and_then(|()| game.wait());
        }
        // The helpers get TERM rather than KILL, so that the X server removes its socket.
        for helper in self.helpers.iter_mut().rev() {
            signal(helper.id(), "TERM");
            helper.wait().unwrap();
        }
    }
}
