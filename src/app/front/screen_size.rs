//! How large the screen is, which minifb does not tell.

use super::front_end::Shape;
use crate::render::{Frame, fitted_size};

/// Pixels of height left for a title bar and a task bar.
const TRIMMINGS: usize = 80;

/// Opens a window at the scale that is wanted, or if that is too large, as large as the screen allows.
pub(super) fn open_to_fit<T>(wanted: Shape, open: impl FnOnce((usize, usize)) -> T) -> T {
    with_size(|screen| open(window_size(wanted, screen.unwrap_or((1 << 16, 1 << 16)))))
}

fn window_size(Shape { scale, frames }: Shape, (width, height): (usize, usize)) -> (usize, usize) {
    // A screen that is just the picture's size has no bars to allow for.
    let height = if height.is_multiple_of(Frame::HEIGHT) {
        height
    } else {
        height.saturating_sub(TRIMMINGS)
    };
    fitted_size(frames * Frame::WIDTH, (width, height.min(scale as usize * Frame::HEIGHT)))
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
    fn a_window_that_would_not_fit_fills_the_screen() {
        let size = |scale, frames, screen| window_size(Shape { scale, frames }, screen);
        let screens = [(1366, 768), (1920, 1080), (400, 750), (390, 2000)];
        assert_eq!(
            screens.map(|it| size(2, 1, it)),
            [(367, 688), (400, 750), (400, 750), (390, 731)]
        );
        assert_eq!(
            [size(8, 1, (3840, 2160)), size(2, 3, (1024, 768))],
            [(1110, 2080), (1024, 640)]
        );
    }
}
