//! Where the panes of the analysis board go, in each kind of room.

use super::geometry::{Medium, Rect, Room};

/// An area that is `None` has no place in this room.
pub(crate) struct AnalysisLayout {
    /// The headline and the diagram of the side in view.
    pub own: Option<[Rect; 2]>,
    /// The headline and the diagram of the board beside it.
    pub other: Option<[Rect; 2]>,
    /// Whether the second board has a whole frame, which a game of one player can fill with text.
    pub is_wide: bool,
    pub tabs: Option<Rect>,
    pub panel: Rect,
    pub graph: Option<Rect>,
    pub hints: Rect,
    pub message: Rect,
}

/// What matters most just now, which decides what gives way where there is little room.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Emphasis {
    Position,
    Text,
    /// A game is being played, so there are many hints and no tabs.
    Play,
}

const fn area(left: usize, top: usize, width: usize, height: usize) -> Rect {
    Rect::new((left, top), (width, height))
}

const THREE_FRAMES: AnalysisLayout = AnalysisLayout {
    own: Some([area(8, 7, 186, 10), area(4, 22, 196, 252)]),
    other: Some([area(208, 7, 186, 10), area(202, 22, 196, 252)]),
    is_wide: true,
    tabs: Some(area(406, 6, 186, 15)),
    panel: area(406, 24, 186, 253),
    graph: Some(area(8, 281, 584, 67)),
    hints: area(8, 351, 584, 20),
    message: area(5, 6, 392, 70),
};

const ONE_FRAME: AnalysisLayout = AnalysisLayout {
    own: Some([area(7, 6, 140, 10), area(5, 16, 144, 189)]),
    other: Some([area(153, 88, 42, 10), area(153, 99, 42, 106)]),
    is_wide: false,
    tabs: Some(area(7, 247, 186, 15)),
    panel: area(7, 263, 186, 88),
    graph: Some(area(7, 208, 186, 37)),
    hints: area(7, 351, 186, 20),
    message: area(5, 6, 190, 70),
};

const CHARACTERS: AnalysisLayout = AnalysisLayout {
    own: Some([area(0, 0, 31, 1), area(0, 1, 31, 22)]),
    other: Some([area(32, 0, 15, 1), area(32, 1, 15, 22)]),
    is_wide: false,
    tabs: Some(area(48, 0, 31, 1)),
    panel: area(48, 1, 31, 15),
    graph: Some(area(48, 16, 31, 5)),
    hints: area(48, 21, 32, 2),
    message: area(0, 0, 47, 4),
};

impl AnalysisLayout {
    pub fn new(room: Room, emphasis: Emphasis) -> Self {
        match (room.medium, room.frames, emphasis) {
            (Medium::Characters, _, Emphasis::Play) => Self {
                tabs: None,
                panel: area(48, 0, 31, 16),
                graph: None,
                hints: area(48, 16, 32, 7),
                ..CHARACTERS
            },
            (Medium::Characters, ..) => CHARACTERS,
            (_, 3.., _) => THREE_FRAMES,

            (_, _, Emphasis::Position) => ONE_FRAME,
            (_, _, Emphasis::Text) => Self {
                own: None,
                other: None,
                tabs: Some(area(7, 6, 186, 15)),
                panel: area(7, 24, 186, 264),
                graph: Some(area(7, 292, 186, 56)),
                ..ONE_FRAME
            },
            (_, _, Emphasis::Play) => Self {
                tabs: None,
                panel: area(7, 210, 186, 121),
                graph: None,
                hints: area(7, 331, 186, 40),
                ..ONE_FRAME
            },
        }
    }
}
