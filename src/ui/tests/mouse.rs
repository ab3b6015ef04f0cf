//! The title's groups, and the mouse in the menus.

use super::*;

#[test]
fn the_first_screen_is_short_and_enter_starts_a_sprint_whatever_was_played_last() {
    let mut rig = Rig::new(Start::Menu);
    assert_eq!(rig.list().unwrap().lines.len(), 7);
    rig.choose("Ultra").keys("Space").leave().shows("1 to continue");
    assert_eq!(rig.keys("Enter").game().line_goal(), Some(40));
    rig.leave()
        .choose("Endless")
        .leave()
        .keys("Down Enter")
        .shows(">Endless")
        .keys("Esc")
        .shows(">More modes");
}

#[test]
fn sprints_of_20_and_100_lines_have_tables_of_their_own() {
    let mut rig = Rig::new(Start::Menu);
    assert_eq!(rig.keys("Right Enter").game().line_goal(), Some(100));
    rig.leave().keys("Left Left Enter").finish(3).shows("Your best yet!").choose("Menu");
    rig.shows("< 20 lines >").shows("Your best").choose("Scores").shows("< Sprint 20 >");
    let counts = ["", "lines 20", "lines 100"]
        .map(|it| rig.ranked(&format!("rules modern mode sprint {it}")).len());
    assert_eq!(counts, [0, 1, 0]);
}

#[test]
fn lines_arrows_and_hints_can_be_clicked() {
    let mut rig = Rig::new(Start::Menu);
    rig.click("< 40")
        .shows("< 20 lines >")
        .click("Versus")
        .click("First to")
        .click("1 >")
        .shows(">First to");
    rig.point(Gesture::WheelUp, "Versus").shows(">Rules").click("Esc").shows("More modes");
    rig.click("Learn").point(Gesture::RightClick, "Course").click("Sprint").keys("Space Esc");
    assert_eq!(rig.click("Resume").point(Gesture::RightClick, "Hold").list(), None);
}

#[test]
fn on_the_shelf_the_first_click_chooses_and_the_second_opens() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Dig")
        .keys("Space")
        .leave()
        .choose("Sprint")
        .keys("Space")
        .leave()
        .choose("Replays");
    assert!(rig.click("dig 18").shows("dig 18, 1 piece").playhead().is_none());
    assert!(rig.click("dig 18").playhead().is_some());
}

#[test]
fn the_picture_has_the_same_targets_as_the_terminal() {
    let scene = Rig::new(Start::Menu).scene();
    assert_eq!(scene.target_at((30, 132)), Some(Target::Item(2)));
    assert_eq!(scene.target_at((187, 82)), Some(Target::RightArrow));
    assert_eq!(scene.target_at((100, 30)), None);
    let mut rig = Rig::new(Start::Menu);
    assert_eq!(
        rig.send(Event::Mouse(Gesture::Click, scene.target_at((12, 362)))).game().line_goal(),
        Some(40)
    );
}
