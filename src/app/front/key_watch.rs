//! Waking as soon as a key moves. minifb can only be polled, and polling often costs a lot.

use super::bell::Bell;

/// Rings at each key, until the window goes. Says whether it can, which is only on X11: there a
/// second connection may be told of a window's keys as well.
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) fn start(window: &minifb::Window, bell: Bell) -> bool {
    use raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

    let subscribe = || {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (server, _) = x11rb::connect(None).ok()?;
        let events = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::STRUCTURE_NOTIFY;
        let wanted = ChangeWindowAttributesAux::new().event_mask(events);
        server.change_window_attributes(handle.window as u32, &wanted).ok()?.check().ok()?;
        Some(server)
    };
    let Some(server) = subscribe() else { return false };
    std::thread::spawn(move || {
        while server.wait_for_event().is_ok_and(|event| !matches!(event, Event::DestroyNotify(_))) {
            bell.ring();
        }
    });
    true
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(super) fn start(_: &minifb::Window, _: Bell) -> bool {
    false
}
