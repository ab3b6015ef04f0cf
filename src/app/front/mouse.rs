//! Gestures from looks at the mouse, where the system does not tell us of them.

use std::time::{Duration, Instant};

use minifb::{MouseButton, MouseMode};

use crate::ui::Gesture;

/// minifb reports only where a button is now, so a quick click needs quick looks.
const QUICK_POLL: Duration = Duration::from_millis(2);
const SLOW_POLL: Duration = Duration::from_millis(15);
const RESTS_AFTER: Duration = Duration::from_secs(2);
/// A touchpad reports many small turns of the wheel, which must not race through a menu.
const WHEEL_PERIOD: Duration = Duration::from_millis(60);

/// A gesture, and where in the window it was made.
pub(super) type Pointing = (Gesture, (f32, f32));

#[derive(Default)]
pub(super) struct PolledMouse {
    /// `None` while it is outside the window.
    position: Option<(f32, f32)>,
    /// Whether the left and the right button are down.
    buttons: [bool; 2],
    moved: Option<Instant>,
    scrolled: Option<Instant>,
}

impl PolledMouse {
    pub fn until_the_next_look(&self) -> Duration {
        match self.position.and(self.moved) {
            None => Duration::MAX,
            Some(moved) if moved.elapsed() < RESTS_AFTER => QUICK_POLL,
            Some(_) => SLOW_POLL,
        }
    }

    pub fn look(&mut self, window: &minifb::Window) -> Option<Pointing> {
        let buttons = [MouseButton::Left, MouseButton::Right].map(|it| window.get_mouse_down(it));
        let wheel = window.get_scroll_wheel().map_or(0.0, |(_, up)| up);
        self.follow(window.get_unscaled_mouse_pos(MouseMode::Discard), buttons, wheel)
    }

    fn follow(
        &mut self,
        position: Option<(f32, f32)>,
        buttons: [bool; 2],
        wheel: f32,
    ) -> Option<Pointing> {
        let has_moved = std::mem::replace(&mut self.position, position) != position;
        if has_moved {
            self.moved = Some(Instant::now());
        }
        let gesture = match (std::mem::replace(&mut self.buttons, buttons), buttons) {
            ([false, _], [true, _]) => Gesture::Click,
            ([_, false], [_, true]) => Gesture::RightClick,
            _ if has_moved && buttons.contains(&true) => Gesture::Drag,
            _ if wheel == 0.0 || self.scrolled.is_some_and(|it| it.elapsed() < WHEEL_PERIOD) => {
                return None;
            }
            _ => {
                self.scrolled = Some(Instant::now());
                if wheel > 0.0 { Gesture::WheelUp } else { Gesture::WheelDown }
            }
        };
        Some((gesture, position?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_button_clicks_once_and_then_drags_as_it_moves() {
        let mut mouse = PolledMouse::default();
        let looks = [
            (1.0, [false; 2]),
            (1.0, [true, false]),
            (1.0, [true, false]),
            (2.0, [true, false]),
            (3.0, [false; 2]),
            (3.0, [false, true]),
        ];
        let gestures =
            looks.map(|(x, buttons)| mouse.follow(Some((x, 0.0)), buttons, 0.0).map(|it| it.0));
        assert_eq!(
            gestures,
            [
                None,
                Some(Gesture::Click),
                None,
                Some(Gesture::Drag),
                None,
                Some(Gesture::RightClick)
            ]
        );
    }
}
