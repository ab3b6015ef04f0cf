//! The only code that knows gilrs.

use std::sync::mpsc::Sender;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Gamepad, GilrsBuilder};

use crate::app::front::bell::Bell;
use crate::home::settings::Key;
use crate::ui::pads::{PadChange, PadReport};

const BUTTONS: [(Button, &str); 16] = [
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
    (Button::South, "PadSouth"),
    (Button::East, "PadEast"),
    (Button::West, "PadWest"),
    (Button::North, "PadNorth"),
    (Button::LeftTrigger, "PadL1"),
    (Button::RightTrigger, "PadR1"),
    (Button::LeftTrigger2, "PadL2"),
    (Button::RightTrigger2, "PadR2"),
    (Button::LeftThumb, "PadL3"),
    (Button::RightThumb, "PadR3"),
    (Button::Start, "PadStart"),
    (Button::Select, "PadSelect"),
];

/// Where the system offers no gamepads, it returns at once and the game is played without.
pub(super) fn report_for_ever(reports: &Sender<PadReport>, bell: &Bell) {
    // Force feedback would cost a thread that wakes many times a second.
    let builder = GilrsBuilder::new().with_force_feedback(false);
    // Its usual filters would drop the first push of a half axis, whose value is 0.
    let Ok(mut gilrs) = builder.with_default_filters(false).set_update_state(false).build() else {
        return;
    };
    loop {
        let event = gilrs.next_event_blocking(None);
        let Some(event) = axis_dpad_to_button(event, &mut gilrs) else { continue };
        gilrs.update(&event);
        if let Some(change) = change(event.event, &gilrs.gamepad(event.id)) {
            if reports.send(PadReport { pad: event.id.into(), change }).is_err() {
                return;
            }
            bell.ring();
        }
    }
}

fn change(event: EventType, pad: &Gamepad) -> Option<PadChange> {
    let button = |pressed: Button, is_down: bool| {
        let (_, name) = BUTTONS.iter().find(|(known, _)| *known == pressed)?;
        match keys_on_the_axis_of(pressed, pad) {
            Some(_) => None,
            None => Some(PadChange::Button { key: Key::named(name)?, is_down }),
        }
    };
    match event {
        EventType::ButtonPressed(it, _) => button(it, true),
        EventType::ButtonReleased(it, _) => button(it, false),
        EventType::ButtonChanged(it, depth, _) => {
            Some(PadChange::Axis { keys: keys_on_the_axis_of(it, pad)?, tilt: 2.0 * depth - 1.0 })
        }
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => {
            Some(PadChange::Axis { keys: [Key::STICK_LEFT, Key::STICK_RIGHT], tilt })
        }
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => {
            Some(PadChange::Axis { keys: [Key::STICK_DOWN, Key::STICK_UP], tilt })
        }
        EventType::Disconnected => Some(PadChange::Unplugged),
        _ => None,
    }
}

/// Some pads send their cross as two axes, with a button on each half. gilrs gives a whole axis to
/// one of its buttons and leaves the other with nothing, so that is how such a pad is known.
fn keys_on_the_axis_of(button: Button, pad: &Gamepad) -> Option<[Key; 2]> {
    let (pair, keys) = match button {
        Button::DPadLeft | Button::DPadRight => {
            ([Button::DPadLeft, Button::DPadRight], [Key::PAD_LEFT, Key::PAD_RIGHT])
        }
        Button::DPadUp | Button::DPadDown => {
            ([Button::DPadUp, Button::DPadDown], [Key::PAD_UP, Key::PAD_DOWN])
        }
        _ => return None,
    };
    let [first, second] = pair.map(|it| pad.button_code(it).is_some());
    if first == second { None } else { Some(keys) }
}
