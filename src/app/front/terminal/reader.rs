//! Reading a terminal's events, on a thread of their own.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crossterm::event::{self, Event, KeyModifiers};

use crate::app::front::bell::Bell;

pub(super) struct Arrival {
    pub event: Event,
    /// What a key types, which is not always what it is called.
    pub text: String,
    pub when: Instant,
}

impl Arrival {
    pub fn of(event: Event) -> Self {
        let text = match event.as_key_press_event() {
            Some(key) if key.modifiers == KeyModifiers::CONTROL => None,
            Some(key) => key.code.as_char(),
            None => None,
        };
        Self { event, text: text.into_iter().collect(), when: Instant::now() }
    }
}

/// The channel closes when the terminal has gone.
pub(super) fn read_in_background(bell: Bell) -> Receiver<Arrival> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        read_for_ever(|arrival| {
            // Nobody listens once the game is closing.
            let _ = sender.send(arrival);
            bell.ring();
        })
    });
    receiver
}

#[cfg(not(unix))]
fn read_for_ever(send: impl Fn(Arrival)) -> io::Result<()> {
    loop {
        send(Arrival::of(event::read()?));
    }
}

/// crossterm drops a key's place and its text, so the bytes are read here.
#[cfg(unix)]
fn read_for_ever(send: impl Fn(Arrival)) -> io::Result<()> {
    use std::io::{BufRead, IsTerminal};

    // These were typed while crossterm was asking the terminal about its keyboard.
    while event::poll(std::time::Duration::ZERO)? {
        send(Arrival::of(event::read()?));
    }
    let mut terminal: Box<dyn BufRead> = if io::stdin().is_terminal() {
        Box::new(io::stdin().lock())
    } else {
        Box::new(io::BufReader::new(std::fs::File::open("/dev/tty")?))
    };
    let mut sequence = Vec::new();
    while let bytes @ [_, ..] = terminal.fill_buf()? {
        let len = bytes.len();
        for (n, &byte) in bytes.iter().enumerate() {
            sequence.push(byte);
            // An Esc is a key by itself only if nothing came with it.
            if sequence == b"\x1b" && n + 1 < len {
                continue;
            }
            let Some(parsed) = terminput::Event::parse_from(&sequence).transpose() else {
                continue;
            };
            if let Some(event) =
                parsed.ok().and_then(|it| terminput_crossterm::to_crossterm(it).ok())
            {
                send(super::kitty::with_place_and_text(Arrival::of(event), &sequence));
            }
            sequence.clear();
        }
        terminal.consume(len);
    }
    Ok(())
}
