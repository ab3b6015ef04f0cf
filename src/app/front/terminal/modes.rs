//! Taking the terminal over, and always giving it back as it was.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::ResetColor;
use crossterm::{cursor, execute, terminal};

/// The kitty protocol's fifth flag, for which crossterm has no name.
const REPORT_TEXT: KeyboardEnhancementFlags = KeyboardEnhancementFlags::from_bits_retain(1 << 4);

static TAKEN: AtomicBool = AtomicBool::new(false);
static KEYBOARD_ENHANCED: AtomicBool = AtomicBool::new(false);

/// The terminal is the game's until this is dropped, or until a panic.
pub(super) struct Modes {
    /// Whether it says that it speaks the kitty keyboard protocol.
    pub is_enhanced: bool,
}

impl Modes {
    pub fn take() -> io::Result<Self> {
        // The terminal is restored first, or the message would vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let mut modes = Self { is_enhanced: false };
        enter()?;
        modes.is_enhanced = terminal::supports_keyboard_enhancement().unwrap_or(false);
        modes.enhance()?;
        Ok(modes)
    }

    pub fn give_back(&self) {
        restore();
    }

    /// While the game was stopped, a shell may have set the terminal its own way.
    pub fn take_again(&self) -> io::Result<()> {
        restore();
        enter().and_then(|()| self.enhance())
    }

    fn enhance(&self) -> io::Result<()> {
        if !self.is_enhanced {
            return Ok(());
        }
        KEYBOARD_ENHANCED.store(true, Ordering::SeqCst);
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
            | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
            | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES
            | REPORT_TEXT;
        execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    let mut stdout = io::stdout();
    execute!(
        stdout,
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        cursor::Hide,
        EnableFocusChange
    )?;
    // An old Windows console has no such mode.
    let _ = execute!(stdout, EnableBracketedPaste);
    Ok(())
}

/// Errors are ignored: a terminal that cannot be written to has nothing left to restore.
fn restore() {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    let mut stdout = io::stdout();
    if KEYBOARD_ENHANCED.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout, PopKeyboardEnhancementFlags);
    }
    let _ = execute!(stdout, DisableBracketedPaste);
    let _ = execute!(stdout, DisableMouseCapture);
    let _ = execute!(stdout, DisableFocusChange, ResetColor, cursor::Show);
    let _ = execute!(stdout, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize};

    use super::*;

    const IN_THE_TERMINAL: &str = "BLOCKTAPE_TEST_PANIC";

    /// Runs itself again inside a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_and_can_be_read() {
        if std::env::var_os(IN_THE_TERMINAL).is_some() {
            let _modes = Modes::take().unwrap();
            panic!("on purpose");
        }
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
        command.env(IN_THE_TERMINAL, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);

        let (mut emulator, mut was_taken) = (vt100::Parser::default(), false);
        for byte in io::Read::bytes(io::BufReader::new(pair.master.try_clone_reader().unwrap())) {
            emulator.process(&[byte.unwrap_or_default()]);
            was_taken |= emulator.screen().alternate_screen();
        }
        let screen = emulator.screen();
        assert!(was_taken && !child.wait().unwrap().success());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert!(screen.contents().contains("on purpose"));
        assert_eq!(format!("{:?}", pair.master.get_termios()), modes);
    }
}
