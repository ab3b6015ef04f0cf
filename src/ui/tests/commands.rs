//! Hints, help, the mouse and touch buttons, which all come from a screen's table of commands.

use super::*;
use crate::render::scene::HintStyle;

impl Rig {
    pub(super) fn touch(&mut self, label: &str) -> &mut Self {
        let buttons = self.controller.table().touch_buttons();
        let place = buttons
            .iter()
            .position(|&it| it == label)
            .unwrap_or_else(|| panic!("no {label} in {buttons:?}"));
        self.send(Event::Down(DeviceInput::TouchButton(place)))
            .send(Event::Up(DeviceInput::TouchButton(place)))
    }

    pub(super) fn hinted_keys(&self) -> Vec<&'static str> {
        let hints =
            self.pane(|pane| if let Pane::Hints(it) = pane { Some(it.clone()) } else { None });
        hints
            .iter()
            .filter(|it| it.style != HintStyle::Legend)
            .flat_map(|it| &it.hints)
            .flat_map(|it| &it.keys)
            .map(|key| key.0)
            .collect()
    }
}

#[test]
fn hints_name_the_keys_of_the_device_that_was_used_last() {
    let mut rig = Rig::watching(script("rules modern drop"));
    assert_eq!(rig.hinted_keys(), ["F1"]);
    assert_eq!(rig.keys("PadStart").hinted_keys(), ["Select"]);
    assert!(rig.touch("Review").hinted_keys().is_empty());
}

#[test]
fn a_key_that_another_command_has_taken_is_not_hinted() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings").keys("Enter");
    assert!(rig.hinted_keys().contains(&"PgUp") && !rig.hinted_keys().contains(&"Up"));
    assert!(!rig.bind(Control::Hold, "PageUp").hinted_keys().contains(&"PgUp"));
}

#[test]
fn touch_buttons_play_even_when_a_move_has_no_key() {
    let mut rig = Rig::playing("rules modern mode practice");
    rig.change_settings(|it| _ = it.keys.bind(Control::Drop, Vec::new()));
    assert_eq!(
        rig.touch("180°").touch("←").touch("Drop").touch("Undo").touch("Redo").game().pieces(),
        1
    );
    rig.touch("Pause").shows("Paused").touch("Back");
    assert_eq!(rig.recorded(), "flip@0 left@0 drop@0");
}

#[test]
fn the_help_runs_a_command_that_a_gamepad_has_no_button_for() {
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Space")
        .leave()
        .choose("Replays")
        .keys("PadSelect")
        .highlight("Delete")
        .keys("PadSouth");
    assert!(rig.shows("Delete it?").keys("PadSouth").files().is_empty());
}

#[test]
fn text_that_looks_like_a_hint_or_an_arrow_cannot_be_clicked() {
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Space").leave().choose("Replays").keys("F2").types("< a > Esc: b").keys("Enter");
    assert!(rig.click("< a").playhead().is_some());
}

#[test]
fn a_line_that_is_too_long_ends_in_dots_and_a_long_name_is_shown_whole() {
    let mut rig = Rig::new(fresh("rules modern"));
    let name = "a name of twenty-eight chars";
    rig.keys("Space")
        .leave()
        .choose("Replays")
        .keys("F2")
        .types(name)
        .keys("Enter")
        .shows("..")
        .shows(name);
}
