//! Keys, as different terminals send them.

use crate::pty::{KITTY_ANSWER, PLAIN_ANSWER, Terminal};
use crate::sandbox::Sandbox;
use crate::{actions, presses};

const PRACTICE: &str = "play --mode practice --seed 42";
const ENTER_UP: &str = "\x1b[13;1:3u";
const LEFT_CTRL: u32 = 57442;
/// This gap is too long for two keys to be taken for the repeats of a held key.
const TICKS_BETWEEN_TAPS: u32 = 15;

/// Ends with a half turn, so that every key before it is known to have arrived.
fn played(here: &Sandbox, mut terminal: Terminal) -> blocktape::Replay {
    terminal.send("a");
    here.recorded("the last key is on disk", |it| {
        actions(it).last().is_some_and(|it| it == "flip")
    });
    terminal.signal("TERM").exits_restored();
    here.recordings().pop().unwrap()
}

fn has_finesse(here: &Sandbox) -> bool {
    let name = here.names("home/replays").pop().unwrap();
    let log =
        here.command(crate::sandbox::PROGRAM).args(["log", "--json", &name]).output().unwrap();
    !String::from_utf8(log.stdout).unwrap().contains("\"presses\":null")
}

#[test]
fn a_held_key_is_two_taps_at_most_and_deliberate_taps_all_count() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, PLAIN_ANSWER);
    // The game's own ticks space the keys, since any longer gap must give the same result.
    let mut tap = |keys: &str, presses_after: usize| {
        terminal.send(keys);
        let arrived = here.recorded("the key is on disk", |it| presses(it).len() >= presses_after);
        let later = arrived.last().tick() + TICKS_BETWEEN_TAPS;
        here.recorded("the game has moved on", |it| it.last().tick() > later);
    };
    tap(" ", 1);
    // The repeats come in one write, so that a loaded machine cannot space them out like taps.
    tap(&" ".repeat(12), 2);
    for presses_after in 3..=5 {
        tap("x", presses_after);
    }
    assert_eq!(presses(&played(&here, terminal)), ["drop", "drop", "cw", "cw", "cw", "flip"]);
    assert!(!has_finesse(&here));
}

#[test]
fn ctrl_and_c_together_are_two_moves_in_a_game_and_quit_elsewhere() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, KITTY_ANSWER);
    let chord = |letter: char| {
        let letter = u32::from(letter);
        format!("\x1b[{LEFT_CTRL};5u\x1b[{letter};5u\x1b[{letter};5:3u\x1b[{LEFT_CTRL};1:3u")
    };
    terminal
        .send(&format!("{}{}{} ", chord('c'), chord('z'), chord('c')))
        .send("\x1b[27u")
        .shows("Paused");
    terminal.send(&chord('c')).exits_restored();
    // In practice, Ctrl-Z takes back the moves before it, and the turn that its own Ctrl made.
    assert_eq!(presses(&here.recordings()[0]), ["ccw", "hold", "drop"]);
    assert!(has_finesse(&here), "it was found out in mid-game");
}

#[test]
fn where_releases_are_promised_and_never_come_each_press_is_a_tap() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, KITTY_ANSWER);
    terminal.send("\x1b[D").send("xx  ");
    here.recorded("a second has passed", |it| it.last().tick() > 60);
    assert_eq!(actions(&played(&here, terminal)), ["left", "cw", "cw", "drop", "drop", "flip"]);
    assert!(!has_finesse(&here));
}

#[test]
fn a_first_key_that_turns_out_to_be_held_goes_on_to_the_wall() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, KITTY_ANSWER);
    terminal.send("\x1b[C\x1b[1;1:2C");
    here.recorded("it is at the wall", |it| it.last().piece_cells().unwrap()[3].0 == 9);
}

#[test]
fn the_keypad_works_with_or_without_the_kitty_protocol() {
    let keypad_4 = format!("{ENTER_UP}\x1b[57403u\x1b[57403;1:3u");
    for (answer, keys) in [(PLAIN_ANSWER, "4"), (KITTY_ANSWER, keypad_4.as_str())] {
        let here = Sandbox::new();
        here.write("home/settings.toml", "left = [\"NumPad4\"]");
        let mut terminal = Terminal::game(&here, PRACTICE, answer);
        terminal.send(keys);
        assert_eq!(presses(&played(&here, terminal)), ["left", "flip"]);
    }
}

#[test]
fn an_action_with_only_keys_that_never_arrive_gets_a_warning() {
    for (answer, keys) in [(PLAIN_ANSWER, ""), (KITTY_ANSWER, "xxxx")] {
        let here = Sandbox::new();
        here.write("home/settings.toml", "hold = \"LeftShift\"");
        let mut terminal = Terminal::game(&here, PRACTICE, answer);
        terminal.send(keys).shows("Hold is on").send("\x1b").shows("Hold is on LeftShift");
    }
}

#[test]
fn a_sentence_that_is_pasted_into_a_game_is_ignored() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, PLAIN_ANSWER);
    assert!(terminal.screen().bracketed_paste());
    terminal.send("x\x1b[200~r a quick brown fox, or any other text\x1b[201~");
    assert_eq!(presses(&played(&here, terminal)), ["cw", "flip"]);
}

#[test]
fn a_key_with_no_name_is_explained() {
    let here = Sandbox::new();
    let mut terminal = Terminal::game(&here, PRACTICE, PLAIN_ANSWER);
    terminal.send("\x1b").shows("Paused").send("\x1b[B\x1b[B\x1b[B\r").shows("DAS");
    terminal.send("\x1b[6~\x1b[6~\x1b[A\x1b[A\rö").shows("cannot be bound");
}

#[test]
fn letters_of_other_alphabets_work_by_place_and_ctrl_c_still_quits() {
    // Greek and Hebrew need no help from the terminal. For Arabic, it reports the position of each key.
    let arabic =
        format!("{ENTER_UP}\x1b[1569::120u\x1b[1569::120;1:3u\x1b[1574::122u\x1b[1574::122;1:3u");
    for (answer, keys, quit) in [
        (PLAIN_ANSWER, "χζ", "\x03"),
        (PLAIN_ANSWER, "סז", "\x03"),
        (KITTY_ANSWER, "χζ", "\x1b[968;5u"),
        (KITTY_ANSWER, &arabic, "\x1b[1572::99;5u"),
    ] {
        let here = Sandbox::new();
        let mut terminal = Terminal::game(&here, PRACTICE, answer);
        terminal.send(keys).send(quit).exits_restored();
        assert_eq!(presses(&here.recordings()[0]), ["cw", "ccw"], "{keys}");
    }
}

#[test]
fn a_name_is_taken_as_it_is_typed_or_pasted() {
    let (shifted, signs) = ("\x1b[122:90;2u\x1b[111;65u", "\x1b[49:33;2;33u\x1b[0;;235:233u");
    for (keys, name) in
        [(shifted, "ZO_"), (signs, "!ëé_"), ("\x1b[200~A paste\x1b[201~", "A paste_")]
    {
        let here = Sandbox::new();
        let mut terminal = Terminal::game(&here, PRACTICE, KITTY_ANSWER);
        terminal.send(&format!(" {ENTER_UP}\x1b[27u")).shows("Paused");
        terminal
            .choose("Menu")
            .choose("Your games")
            .choose("Replays")
            .send("\x1bOQ")
            .shows("Name it");
        terminal.send(keys).shows(name);
    }
}
