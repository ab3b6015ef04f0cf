//! A second connection to the X server, for what minifb lacks. It reports keys and the mouse as
//! events, where polling would be costly and miss a quick click, and it sets the window's class.

use std::sync::mpsc::Receiver;

use super::bell::Bell;
use super::mouse::Pointing;

/// Rings the bell at each key and gesture until the window is destroyed. Returns `None` for a
/// window that is not on X11.
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) fn start(window: &minifb::Window, bell: Bell) -> Option<Receiver<Pointing>> {
    use raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::{
        AtomEnum, ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, PropMode,
        WindowClass,
    };
    use x11rb::wrapper::ConnectionExt as _;

    use crate::ui::Gesture;

    /// A desktop finds the game's icon by this instance and class, which `blocktape.desktop` names.
    const WM_CLASS: &[u8] = b"blocktape\0blocktape\0";
    /// The input pane is larger than any window, which clips it.
    const PANE_SIDE: u16 = 32_000;

    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (window, (server, _)) = (handle.window as u32, x11rb::connect(None).ok()?);
    server
        .change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, WM_CLASS)
        .ok()?;
    let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::STRUCTURE_NOTIFY;
    server
        .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(keys))
        .ok()?
        .check()
        .ok()?;
    // Only one connection may select a window's button events, so an invisible pane covers it.
    let (pane, buttons) = (
        server.generate_id().ok()?,
        CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_MOTION),
    );
    server
        .create_window(
            0,
            pane,
            window,
            0,
            0,
            PANE_SIDE,
            PANE_SIDE,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &buttons,
        )
        .ok()?;
    server.map_window(pane).ok()?.check().ok()?;

    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let send =
            |gesture: Gesture, x: i16, y: i16| _ = sender.send((gesture, (x.into(), y.into())));
        while let Ok(event) = server.wait_for_event() {
            match event {
                Event::DestroyNotify(_) => return,
                Event::MotionNotify(it) => send(Gesture::Drag, it.event_x, it.event_y),
                Event::ButtonPress(it) => match it.detail {
                    1 => send(Gesture::Click, it.event_x, it.event_y),
                    3 => send(Gesture::RightClick, it.event_x, it.event_y),
                    4 => send(Gesture::WheelUp, it.event_x, it.event_y),
                    5 => send(Gesture::WheelDown, it.event_x, it.event_y),
                    _ => {}
                },
                _ => {}
            }
            bell.ring();
        }
    });
    Some(receiver)
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(super) fn start(_: &minifb::Window, _: Bell) -> Option<Receiver<Pointing>> {
    None
}
