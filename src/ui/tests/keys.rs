//! Keys at the edges of a game, and keys that a keyboard makes awkward.

use super::*;
use crate::ui::{Keyboard, Releases};

const PLAIN_TERMINAL: Keyboard = Keyboard { releases: Releases::Missing, is_a_terminal: true };

#[test]
fn a_key_held_through_a_restart_or_a_pause_acts_with_its_charge() {
    let mut rig = Rig::playing("rules modern pieces OT");
    assert_eq!(rig.keys("+Right ~20 R ~8").column(), 8);
    assert_eq!(rig.keys("-Right Esc +Left ~20 Esc ~16").column(), 0);
    assert_eq!(rig.keys("-Left +C +Space R").game().hold(), Some(crate::Piece::O));
    assert_eq!(rig.game().pieces(), 0, "a drop is never meant before the piece is seen");
    rig.lose().keys("-C -Space +Left ~20").choose("Play again");
    assert_eq!(rig.keys("~8").column(), 0);
}

#[test]
fn a_turn_held_through_a_pause_does_not_turn_again() {
    assert_eq!(Rig::playing("rules modern").keys("+Up Esc Esc").recorded(), "cw@0");
}

#[test]
fn a_drop_just_after_a_piece_locks_by_itself_is_ignored_for_a_set_time() {
    for (guard, late, pieces) in [(6, 2, 1), (6, 5, 1), (6, 6, 2), (0, 0, 2)] {
        let mut rig = Rig::playing("rules modern level 20");
        rig.set(Setting::DropGuard, guard).keys(&format!("~{} Space", 30 + late));
        assert_eq!(rig.game().pieces(), pieces, "{guard}, {late}");
    }
    assert_eq!(Rig::playing("rules modern").keys("Space Space").game().pieces(), 2);
}

#[test]
fn one_drop_too_many_leaves_the_results_on_screen() {
    for key in ["Enter", "Q", "Esc"] {
        let mut rig = Rig::playing("rules modern");
        rig.bind(Control::Drop, key);
        while rig.game().is_playing() {
            rig.keys(key);
        }
        rig.keys(&format!("{key} ~20 {key} ~20 {key}")).shows("Game over");
        assert!(rig.keys("~30 Enter").game().is_playing());
    }
}

#[test]
fn a_key_with_no_name_is_told_why_it_cannot_be_bound() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings")
        .choose("Hold")
        .send(Event::Typed('ö'))
        .shows("cannot be bound")
        .shows("press a key");
    rig.keys("V").send(Event::Typed('v')).highlight("Hold V");
    assert_eq!(rig.message(), None);
}

#[test]
fn hints_follow_the_bindings() {
    let mut rig = Rig::new(taking_over(&script("rules modern drop")));
    rig.shows("Back Esc").keys("Enter Esc").shows("C, LeftShift").bind(Control::Hold, "V");
    assert!(!rig.text().contains("LeftShift"));
}

#[test]
fn a_terminals_repeats_move_the_piece_and_do_nothing_else() {
    let mut rig = Rig::playing("rules modern");
    for key in [Key::SPACE, Key::R, Key::UP, Key::ESC, Key::LEFT, Key::DOWN] {
        rig.send(Event::Repeat(key));
    }
    assert_eq!(rig.recorded(), "left@0 down@0");
}

#[test]
fn repeats_are_known_only_if_releases_are_and_were_all_along() {
    let knows = |start: Start, keyboards: &[Keyboard]| {
        let mut rig = Rig::new(start);
        for &keyboard in keyboards {
            rig.send(Event::Keyboard(keyboard)).keys("Left");
        }
        rig.close()[0].header().knows_repeats
    };
    assert!(!knows(fresh("rules modern"), &[PLAIN_TERMINAL]));
    assert!(knows(fresh("rules modern"), &[PLAIN_TERMINAL, Keyboard::FULL]));
    assert!(!knows(taking_over(&script("rules modern repeats unknown drop")), &[Keyboard::FULL]));
}

#[test]
fn a_long_list_scrolls_a_line_at_a_time() {
    let mut rig = Rig::new(Start::Menu);
    fs::create_dir(&rig.home.replays).unwrap();
    for n in 10..40 {
        fs::write(rig.home.replays.join(format!("game-{n}.script")), "left").unwrap();
    }
    rig.choose("Replays").keys(&"Down ".repeat(17)).shows("Replays 18/30").shows("game-38");
    assert!(!rig.text().contains("game-39"));
    rig.keys("End").shows("game-10").shows("game-26");
}
