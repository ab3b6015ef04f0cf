//! The only code that knows gilrs.

use std::sync::mpsc::Sender;

use gilrs::{Axis, Button, EventType, GilrsBuilder};

use super::mapping::{Change, Report};
use crate::app::front::bell::Bell;
use crate::home::settings::Key;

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
pub(super) fn report_for_ever(reports: &Sender<Report>, bell: &Bell) {
    // Force feedback would cost a thread that wakes many times a second.
    let Ok(mut gilrs) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else { continue };
        if let Some(change) = change(event.event) {
            if reports.send(Report { pad: event.id.into(), change }).is_err() {
                return;
            }
            bell.ring();
        }
    }
}

fn change(event: EventType) -> Option<Change> {
    let button = |pressed: Button, is_down: bool| {
        let (_, name) = BUTTONS.iter().find(|(known, _)| *known == pressed)?;
        Some(Change::Button { key: Key::named(name)?, is_down })
    };
    match event {
        EventType::ButtonPressed(it, _) => button(it, true),
        EventType::ButtonReleased(it, _) => button(it, false),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => Some(Change::StickX(tilt)),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => Some(Change::StickY(tilt)),
        EventType::Disconnected => Some(Change::Unplugged),
        _ => None,
    }
}
