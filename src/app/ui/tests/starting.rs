//! The title and the countdown.

use super::*;

fn counting(setup: &str) -> Rig {
    let mut rig = Rig::playing(setup);
    rig.set(Setting::Countdown, 90);
    rig
}

fn count(rig: &Rig) -> Option<String> {
    rig.scene().banner
}

#[test]
fn the_first_game_starts_at_once_and_a_restart_counts_down() {
    let mut rig = counting("rules modern");
    assert_eq!(rig.keys("~5").game().tick(), 5);
    let numbers = ["R", "~29", "~1", "~30", "~29", "~1"].map(|keys| count(rig.keys(keys)));
    assert_eq!(numbers.map(Option::unwrap_or_default), ["3", "3", "2", "1", "1", ""]);
    assert_eq!((rig.game().tick(), rig.keys("~5").game().tick()), (0, 5));
}

#[test]
fn only_keys_still_held_act_when_the_count_ends_and_they_are_charged() {
    let mut rig = counting("rules modern pieces OT");
    rig.set(Setting::RepeatRate, 0).keys("R Right Up +Space ~70 +Left ~19");
    assert_eq!(rig.column(), 4);
    assert_eq!(rig.keys("~1").recorded(), "left@0 +left@0 +left@0 +left@0");
}

#[test]
fn resuming_counts_down_and_can_be_paused_again() {
    let mut rig = counting("rules modern");
    assert!(count(rig.keys("~7 Esc Esc ~40")).is_some());
    rig.send(Event::FocusLost).shows("Paused").keys("Enter ~90 Left");
    assert_eq!(rig.recorded(), "left@7");
}

#[test]
fn classic_and_practice_never_count() {
    for setup in ["rules classic", "rules modern mode practice"] {
        assert_eq!(count(counting(setup).keys("R")), None);
        assert_eq!(count(counting(setup).keys("Esc Esc")), None);
    }
}
