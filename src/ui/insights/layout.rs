//! Where the heading, the two columns and the hints go.

use super::Column;
use crate::render::scene::{HintStyle, Hints, Line, Medium, Pane, Rect, Room, Scene};
use crate::ui::View;

/// The areas of the screen. On pixels, the second column is in the second frame.
struct Areas {
    title: Rect,
    progress: Rect,
    subject: Rect,
    topic: Rect,
    columns: [Rect; 2],
    hints: Rect,
}

const PIXELS: Areas = Areas {
    title: Rect::new((10, 10), (60, 14)),
    progress: Rect::new((70, 13), (120, 10)),
    subject: Rect::new((10, 27), (180, 13)),
    topic: Rect::new((10, 41), (180, 19)),
    columns: [Rect::new((10, 68), (180, 266)), Rect::new((210, 68), (180, 266))],
    hints: Rect::new((10, 334), (180, 36)),
};

const CHARACTERS: Areas = Areas {
    title: Rect::new((3, 0), (10, 1)),
    progress: Rect::new((17, 0), (20, 1)),
    subject: Rect::new((43, 0), (34, 1)),
    topic: Rect::new((3, 1), (34, 1)),
    columns: [Rect::new((3, 3), (34, 19)), Rect::new((43, 3), (34, 19))],
    hints: Rect::new((3, 22), (76, 1)),
};

/// Says whether the two columns must take turns. A terminal always has room for both.
pub(super) fn is_narrow(room: Room) -> bool {
    room.medium == Medium::Pixels && room.frames < 2
}

pub(super) struct Heading {
    pub subject: Line,
    pub topic: String,
    pub progress: Option<String>,
}

/// Lays out one column or two.
pub(super) fn scene(
    view: &View,
    heading: Heading,
    columns: impl IntoIterator<Item = Column>,
) -> Scene {
    let is_pixels = view.room.medium == Medium::Pixels;
    let areas = if is_pixels { PIXELS } else { CHARACTERS };
    let mut scene = Scene::new(view.room);
    scene.add(areas.title, Pane::Title { text: "Insights".to_owned(), is_centred: false });
    if let Some(progress) = heading.progress.filter(|_| view.message().is_none()) {
        scene.add(areas.progress, Pane::Headline(Line::faint("", progress)));
    }
    scene.add(areas.subject, Pane::Headline(heading.subject));
    scene.add(areas.topic, Pane::Selector(heading.topic));
    for (area, column) in areas.columns.into_iter().zip(columns) {
        if is_pixels {
            scene.add(Rect { top: area.top - 9, height: 1, ..area }, Pane::Rule);
        }
        scene.stack(area, column);
    }
    let hints = Pane::Hints(Hints { style: HintStyle::Flowing, ..view.hints() });
    scene.stack(areas.hints, is_pixels.then_some(Pane::Rule).into_iter().chain([hints]));
    scene.add_page_message(view.message());
    scene
}
