//! Where panes go: on a page of text, or around a board.

use super::Scene;
use super::board::BoardView;
use super::geometry::{Medium, Rect};
use super::hints::{HintStyle, Hints};
use super::pane::Pane;
use super::text::{Line, Notice, PAGE_COLUMNS};
use crate::render::{Frame, Look, Style};

const PADDING: usize = 6;
const SIDE_PADDING: usize = 4;
/// A dialog is as wide as the modern well, or if its text needs more, it covers the hold and the previews too.
const NARROWEST_DIALOG: usize = 114;
/// A dialog that is any higher than this would hide the headline.
const HIGHEST_DIALOG: usize = 19;

/// The areas that a board leaves free for other panes.
#[derive(Clone, Copy)]
pub(crate) struct BoardLayout {
    pub headline: Rect,
    pub field: Rect,
    /// A message here takes the headline's place.
    pub message: Rect,
    pub message_under_headline: Rect,
    /// The card holds up to four lines, and takes the place of the lesser figures.
    pub card: Rect,
    /// A lesson's words take the place of the main figures, and the keys that of the lesser ones.
    brief: Rect,
    key_guide: Rect,
    pub actions: Rect,
    pub timeline: Rect,
    pub palette: Rect,
    small_field: Rect,
    style: Style,
}

const MODERN: BoardLayout = BoardLayout {
    headline: Rect::new((8, 7), (186, 10)),
    field: Rect::new((40, 76), (120, 240)),
    message: Rect::new((5, 7), (190, 70)),
    message_under_headline: Rect::new((5, 64), (190, 70)),
    card: Rect::new((10, 320), (180, 40)),
    brief: Rect::new((10, 20), (180, 43)),
    key_guide: Rect::new((5, 333), (190, 42)),
    actions: Rect::new((8, 238), (30, 80)),
    timeline: Rect::new((0, 351), (Frame::WIDTH, 24)),
    palette: Rect::new((0, 134), (40, 180)),
    small_field: Rect::new((165, 256), (30, 60)),
    style: Style::Modern,
};

const RETRO: BoardLayout = BoardLayout {
    headline: Rect::new((3, 0), (196, 10)),
    field: Rect::new((25, 24), (150, 300)),
    message: Rect::new((0, 0), (Frame::WIDTH, 70)),
    message_under_headline: Rect::new((0, 10), (Frame::WIDTH, 70)),
    card: Rect::new((10, 326), (180, 40)),
    actions: Rect::new((0, 244), (25, 80)),
    timeline: Rect::new((0, 355), (Frame::WIDTH, 24)),
    small_field: Rect::new((178, 282), (20, 40)),
    style: Style::Retro,
    ..MODERN
};

const CHARACTERS: BoardLayout = BoardLayout {
    headline: Rect::new((1, 0), (45, 1)),
    field: Rect::new((14, 2), (20, 20)),
    message: Rect::new((0, 0), (80, 4)),
    message_under_headline: Rect::new((0, 1), (80, 4)),
    card: Rect::new((48, 2), (PAGE_COLUMNS, 5)),
    brief: Rect::new((48, 2), (PAGE_COLUMNS, 5)),
    key_guide: Rect::new((48, 14), (32, 9)),
    actions: Rect::new((48, 14), (8, 8)),
    timeline: Rect::new((0, 22), (80, 1)),
    palette: Rect::new((48, 8), (32, 2)),
    small_field: Rect::new((56, 1), (20, 22)),
    ..MODERN
};

impl Scene {
    /// Lays out a frame of text: a title, a stack of panes, and hints. With no title it has the logo.
    pub fn add_page(&mut self, frame: usize, title: Option<&str>, body: Vec<Pane>, hints: Hints) {
        let medium = self.room.medium;
        let page = self.page_area(frame);
        let width = page.width;
        let heading = match title {
            Some(text) => {
                vec![Pane::Title { text: text.to_owned(), is_centred: false }, Pane::Rule]
            }
            None => vec![Pane::Logo],
        };
        let rest = self.stack(page, heading.into_iter().chain(body));
        if medium == Medium::Pixels {
            let hints = Hints { style: HintStyle::Flowing, ..hints };
            let top = Frame::HEIGHT - 2 * PADDING - hints.height(medium, width);
            self.stack(Rect { top, ..page }, [Pane::Rule, Pane::Hints(hints)]);
        } else if frame == 0 && !self.panes.iter().any(|(area, _)| area.left > page.right()) {
            self.stack(Rect { left: 42, top: 2, ..page }, [Pane::Hints(hints)]);
        } else {
            self.stack(rest, [Pane::Rule, Pane::Hints(hints)]);
        }
    }

    /// Lays out a frame of text that has no hints, beside a page that has.
    pub fn add_side_page(&mut self, frame: usize, title: &str, body: Vec<Pane>) {
        let heading = [Pane::Title { text: title.to_owned(), is_centred: false }, Pane::Rule];
        self.stack(self.page_area(frame), heading.into_iter().chain(body));
    }

    fn page_area(&self, frame: usize) -> Rect {
        let medium = self.room.medium;
        let corner = (frame * medium.frame_width() + medium.pick(10, 4), medium.pick(12, 0));
        Rect::new(corner, (PAGE_COLUMNS * medium.column_width(), medium.frame_height() - corner.1))
    }

    pub fn add_page_message(&mut self, message: Option<Notice>) {
        if message.is_some() && self.room.medium == Medium::Pixels {
            // The message takes the title's place, or it would hide half of each letter.
            self.panes.retain(|(_, pane)| !matches!(pane, Pane::Title { .. }));
        }
        let area = match self.room.medium {
            Medium::Pixels => MODERN.message,
            Medium::Characters => Rect { top: 19, ..CHARACTERS.message },
        };
        self.add_message(area, message);
    }

    pub fn add_message(&mut self, area: Rect, message: Option<Notice>) {
        if let Some(message) = message {
            self.add(area, Pane::Message(message));
        }
    }

    /// Adds a front end's own message along the top of a terminal, unless the screen has a message.
    pub fn add_notice(&mut self, message: Notice) {
        if !self.panes.iter().any(|(_, pane)| matches!(pane, Pane::Message(_))) {
            self.add(CHARACTERS.message, Pane::Message(message));
        }
    }

    /// Adds a field to a page that has only a few lines. Call this before [`add_page`](Self::add_page).
    pub fn add_field_to_page(&mut self, board: BoardView) {
        let area = match self.room.medium {
            Medium::Pixels => Rect::new((50, 112), (100, 200)),
            Medium::Characters => CHARACTERS.small_field,
        };
        self.add(area, Pane::Field(board.into()));
    }

    pub fn add_board(&mut self, frame: usize, board: BoardView) -> BoardLayout {
        let medium = self.room.medium;
        let layout = match (medium, board.style()) {
            (Medium::Characters, _) => CHARACTERS,
            (Medium::Pixels, Style::Modern) => MODERN,
            (Medium::Pixels, Style::Retro) => RETRO,
        };
        let left = frame * medium.frame_width();
        let area = Rect::new((left, 0), (medium.frame_width(), medium.frame_height()));
        self.add(area, Pane::Board(board.into()));
        BoardLayout {
            headline: layout.headline.moved_right(left),
            field: layout.field.moved_right(left),
            ..layout
        }
    }

    /// Adds a second game in a frame of its own, or where there is no room for that, small.
    /// Only a whole frame has a layout.
    pub fn add_second_board(
        &mut self,
        first: &BoardLayout,
        board: BoardView,
    ) -> Option<BoardLayout> {
        if self.room.frames >= 2 {
            return Some(self.add_board(1, board));
        }
        self.add_small_board(first, board);
        None
    }

    pub fn add_small_board(&mut self, first: &BoardLayout, board: BoardView) {
        let look = Look { ghost: false, ..board.look };
        self.add(first.small_field, Pane::Field(BoardView { look, ..board }.into()));
    }

    /// Adds a headline that has hints at its right end.
    pub fn add_headline(&mut self, layout: &BoardLayout, headline: Pane, hints: Hints) {
        let medium = self.room.medium;
        let (left, right) = layout.headline.split_right(hints.width(medium) + medium.pick(2, 0));
        self.add(left.split_right(medium.column_width()).0, headline);
        self.add(Rect { top: right.top + medium.pick(1, 0), ..right }, Pane::Hints(hints));
    }

    /// Leaves out the last hints but one until the rest fit. The very last is the way to all the others.
    pub fn add_hints_that_fit(&mut self, area: Rect, mut hints: Hints) {
        while hints.hints.len() > 1 && hints.height(self.room.medium, area.width) > area.height {
            hints.hints.remove(hints.hints.len() - 2);
        }
        self.add(area, Pane::Hints(hints));
    }

    /// Adds a lesson's words above a board in the modern look.
    pub fn add_brief(&mut self, layout: &BoardLayout, lines: Vec<Line>) {
        self.add_on_a_backdrop(layout, layout.brief, Pane::DenseText(lines));
    }

    /// Adds the keys of a game under its board. The guide grows upwards if their names are long.
    pub fn add_key_guide(&mut self, layout: &BoardLayout, keys: Pane) {
        let area = layout.key_guide;
        let height = keys.height(self.room.medium, area.width).max(area.height);
        self.add_on_a_backdrop(layout, Rect { top: area.bottom() - height, height, ..area }, keys);
    }

    fn add_on_a_backdrop(&mut self, layout: &BoardLayout, area: Rect, pane: Pane) {
        let backdrop = match self.room.medium {
            Medium::Pixels => Rect { left: 0, width: Frame::WIDTH, ..area },
            Medium::Characters => Rect { width: Medium::Characters.frame_width(), ..area },
        };
        self.add(backdrop, Pane::Backdrop { style: layout.style, has_rim: false });
        self.add(area, pane);
    }

    pub fn add_card(&mut self, layout: &BoardLayout, panes: Vec<Pane>) {
        let (medium, mut card) = (self.room.medium, layout.card);
        // In a terminal, a dialog has the card's usual place.
        if medium == Medium::Characters
            && self.panes.iter().any(|(_, pane)| *pane == Pane::DIALOG_BOX)
        {
            card.top = medium.frame_height() - card.height;
        }
        if panes.iter().all(|pane| pane.height(medium, card.width) == 0) {
            return;
        }
        let backdrop = match medium {
            Medium::Pixels => Rect::new((0, card.top - 2), (Frame::WIDTH, card.height + 2)),
            Medium::Characters => Rect { width: medium.frame_width(), ..card },
        };
        self.add(backdrop, Pane::Backdrop { style: layout.style, has_rim: false });
        self.stack(card, panes);
    }

    /// Adds a box in front of the first board. The box is centred on the field, unless it must
    /// leave some cells in view. A terminal has room for the box beside the board.
    pub fn add_dialog(
        &mut self,
        layout: &BoardLayout,
        title: &str,
        body: Vec<Pane>,
        cells_in_view: &[(i32, i32)],
    ) {
        let medium = self.room.medium;
        let title = Pane::Title { text: title.to_owned(), is_centred: true };
        let panes: Vec<Pane> = [title].into_iter().chain(body).collect();
        if medium == Medium::Characters {
            let side = Rect::new((47, 0), (49, medium.frame_height()));
            self.add(side, Pane::DIALOG_BOX);
            self.stack(Rect { top: 1, ..layout.card }, panes);
            return;
        }
        let widest = panes.iter().map(|pane| pane.width(medium)).max().unwrap_or(0);
        let width = if widest <= NARROWEST_DIALOG { NARROWEST_DIALOG } else { layout.card.width };
        let height =
            panes.iter().map(|pane| pane.height(medium, width)).sum::<usize>() + 2 * PADDING;
        let top = self
            .top_of_dialog(layout, height, cells_in_view)
            .min(Frame::HEIGHT.saturating_sub(height));
        let left = (Frame::WIDTH - width) / 2;
        self.add(
            Rect::new((left - SIDE_PADDING, top), (width + 2 * SIDE_PADDING, height)),
            Pane::DIALOG_BOX,
        );
        self.stack(Rect::new((left, top + PADDING), (width, height)), panes);
    }

    fn top_of_dialog(
        &self,
        layout: &BoardLayout,
        height: usize,
        cells_in_view: &[(i32, i32)],
    ) -> usize {
        let centred = (layout.field.top + layout.field.height / 2).saturating_sub(height / 2);
        let (Some((_, Pane::Board(board))), [_, ..]) = (self.panes.first(), cells_in_view) else {
            return centred.max(PADDING);
        };
        let hidden_cells = |top: &usize| {
            let squares = cells_in_view.iter().filter_map(|&cell| board.pixels_of(cell));
            squares.filter(|square| square.bottom() > *top && square.top < top + height).count()
        };
        let tops = HIGHEST_DIALOG..layout.card.top.saturating_sub(height + 2);
        tops.min_by_key(hidden_cells).unwrap_or(HIGHEST_DIALOG)
    }
}
