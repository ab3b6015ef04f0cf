//! A gamepad, as the keys that the front end makes of it.

use super::*;

#[test]
fn a_pad_alone_starts_a_game_plays_it_and_leaves() {
    let mut rig = Rig::new(Start::Menu);
    rig.keys("PadDown PadStickUp").shows("South").keys("PadSouth");
    rig.keys("PadLeft PadStickRight PadSouth PadEast PadNorth PadL1 PadDown PadStickUp PadUp");
    rig.keys("PadStart").shows("L1, R1").keys("PadUp PadSouth");
    assert!(rig.controller.is_done());
    assert_eq!(rig.recorded().replace("@0", ""), "left right ccw cw flip hold down drop");
}

#[test]
fn a_button_is_rebound_from_the_pad_and_the_keys_stay() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings").choose("Pad hold").shows("press a button").keys("V").shows("L1, R1");
    rig.keys("PadSouth PadUp").shows("Hard drop is now L1, R1");
    let mut next = rig.another(fresh("rules modern"));
    assert_eq!(next.keys("PadUp PadR1 C V").recorded(), "hold@0 drop@0 hold@0");
}

#[test]
fn unplugging_pauses_only_a_game_that_the_pad_is_playing() {
    let mut rig = Rig::playing("rules modern");
    assert!(rig.keys("Left").send(Event::PadLost).is_live());
    rig.keys("PadLeft").send(Event::PadLost).shows("Paused").shows("unplugged");
    assert_eq!(rig.keys("~99 Enter Right").recorded(), "left@0 left@0 right@0");
}
