//! How large the screen is, which minifb does not tell.

use super::front_end::Shape;
use crate::render::Frame;

/// Pixels of height left for a title bar and a task bar.
const TRIMMINGS: usize = 80;

/// Opens a window at the largest scale, up to the one wanted, that fits the screen.
pub(super) fn open_to_fit<T>(wanted: Shape, open: impl FnOnce(u32) -> T) -> T {
    with_size(|size| {
        open(size.map_or(wanted.scale, |(width, height)| {
            fitting_scale(wanted.scale, (width / wanted.frames, height))
        }))
    })
}

fn fitting_scale(wanted: u32, (width, height): (usize, usize)) -> u32 {
    // A screen that is just the picture's size has no bars to allow for.
    let height = if height.is_multiple_of(Frame::HEIGHT) {
        height
    } else {
        height.saturating_sub(TRIMMINGS)
    };
    let most = (width / Frame::WIDTH).min(height / Frame::HEIGHT).max(1);
    wanted.min(most as u32)
}

/// The connection outlasts the call, because some X servers reset when their last client goes.
#[cfg(all(unix, not(target_os = "macos")))]
fn with_size<T>(then: impl FnOnce(Option<(usize, usize)>) -> T) -> T {
    use x11rb::connection::Connection;
    let server = x11rb::connect(None).ok();
    let screen = server.as_ref().and_then(|(connection, n)| connection.setup().roots.get(*n));
    then(screen.map(|it| (it.width_in_pixels.into(), it.height_in_pixels.into())))
}

#[cfg(windows)]
fn with_size<T>(then: impl FnOnce(Option<(usize, usize)>) -> T) -> T {
    use winsafe::co::SM;
    let side =
        |metric: SM| usize::try_from(winsafe::GetSystemMetrics(metric)).ok().filter(|&it| it > 0);
    then(side(SM::CXSCREEN).zip(side(SM::CYSCREEN)))
}

#[cfg(target_os = "macos")]
fn with_size<T>(then: impl FnOnce(Option<(usize, usize)>) -> T) -> T {
    let size = core_graphics::display::CGDisplay::main().bounds().size;
    then(Some((size.width as usize, size.height as usize)).filter(|&(width, _)| width > 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_comes_down_until_the_window_fits() {
        let screens = [(1280, 720), (1366, 768), (1920, 1080), (400, 750), (390, 2000), (100, 100)];
        assert_eq!(screens.map(|size| fitting_scale(2, size)), [1, 1, 2, 2, 1, 1]);
        assert_eq!(fitting_scale(8, (3840, 2160)), 5);
    }
}
