//! Gamepads. Built without the `gamepad` feature, the game just sees none.

#[cfg(feature = "gamepad")]
mod device;

use std::sync::mpsc::{self, Receiver};

use super::bell::Bell;
use crate::ui::Event;
use crate::ui::pads::{Mapping, PadReport};

pub(super) struct Pads {
    reports: Receiver<PadReport>,
    mapping: Mapping,
}

impl Pads {
    pub fn listen(bell: Bell) -> Self {
        let (sender, reports) = mpsc::channel();
        #[cfg(feature = "gamepad")]
        std::thread::spawn(move || device::report_for_ever(&sender, &bell));
        #[cfg(not(feature = "gamepad"))]
        drop((sender, bell));
        Self { reports, mapping: Mapping::default() }
    }

    /// A pad is heard by every program at once, so presses count only while this one has the focus.
    pub fn events(&mut self, has_focus: bool, has_two_players: bool) -> Vec<Event> {
        self.mapping.has_two_players = has_two_players;
        let events = self.reports.try_iter().flat_map(|report| self.mapping.events(report));
        events.filter(|event| has_focus || !matches!(event, Event::Down(_))).collect()
    }
}
