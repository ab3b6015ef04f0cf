//! What is on screen, as data: a list of panes, each with an area.

mod analysis_layout;
mod bars;
mod board;
mod board_in_characters;
mod diagram;
mod geometry;
mod graph;
mod hints;
mod layout;
mod list;
mod logo;
mod palette;
mod pane;
mod plot;
mod rows;
mod surface;
mod text;
mod timeline;

pub(crate) use analysis_layout::{AnalysisLayout, Emphasis};
pub(crate) use bars::{Bar, Bars};
pub(crate) use board::BoardView;
pub(crate) use diagram::{Diagram, DrawnMove};
pub(crate) use geometry::{Medium, Rect, Room};
pub(crate) use graph::{Graph, GraphSeries};
pub(crate) use hints::{Hint, HintStyle, Hints};
pub(crate) use layout::BoardLayout;
pub(crate) use list::List;
pub(crate) use palette::PALETTE;
pub(crate) use pane::{Pane, Target};
pub(crate) use plot::Plot;
pub(crate) use rows::{Tabs, TextRow};
pub(crate) use surface::{Glyph, TextGrid};
pub(crate) use text::{Line, Notice, PAGE_COLUMNS, Tone, shortened};
pub(crate) use timeline::Playhead;

use self::surface::Surface;
use super::effects::attack;
use super::{Frame, Look, Picture, Theme};
use crate::replay::{Player, Players};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    /// The room that the screen was given.
    pub room: Room,
    /// How many frames of that room the panes take.
    frames: usize,
    pub theme: Theme,
    /// A front end draws the scan lines, as it enlarges the picture.
    pub has_scan_lines: bool,
    /// A later pane is drawn over an earlier one.
    pub panes: Vec<(Rect, Pane)>,
}

impl Scene {
    pub fn new(room: Room) -> Self {
        Self { room, frames: 1, theme: Theme::NIGHT, has_scan_lines: false, panes: Vec::new() }
    }

    /// Returns a game alone, or both sides of a match with their players' names.
    pub fn of_game(player: &Player, players: &Players, look: Look) -> Self {
        let mut scene = Self { theme: look.theme, ..Self::new(Room::pixels(2)) };
        for (frame, game) in [player.game()].into_iter().chain(player.opponent()).enumerate() {
            let look = Look { was_dropped: player.was_dropped(game), ..look };
            let layout = scene.add_board(frame, BoardView::new(game, look));
            if let Some(seat) = game.seat() {
                scene
                    .add(layout.headline, Pane::Headline(Line::naming(&players.label(seat), game)));
            }
        }
        scene
    }

    pub fn add(&mut self, area: Rect, pane: Pane) {
        self.frames = self.frames.max(1 + area.left / self.room.medium.frame_width());
        self.panes.push((area, pane));
    }

    /// Places panes one under another from the top of `area`, and returns the part that is left.
    pub fn stack(&mut self, mut area: Rect, panes: impl IntoIterator<Item = Pane>) -> Rect {
        for pane in panes {
            let height = pane.height(self.room.medium, area.width);
            let (top, rest) = area.split_top(height);
            self.add(top, pane);
            area = rest;
        }
        area
    }

    /// Returns what a click at this point means. The point counts pixels or characters, as the room does.
    pub fn target_at(&self, point: (usize, usize)) -> Option<Target> {
        let mut under_point = self.panes.iter().rev().filter(|(area, _)| area.contains(point));
        under_point.find_map(|(area, pane)| pane.target_at(*area, self.room.medium, point))
    }

    /// Whether anything in it can be clicked.
    pub fn takes_the_mouse(&self) -> bool {
        self.panes.iter().any(|(_, pane)| pane.is_clickable())
    }

    /// Draws a scene that was laid out for pixels.
    pub fn to_picture(&self) -> Picture {
        let width = self.frames * Frame::WIDTH;
        let mut picture = Picture {
            pixels: vec![self.theme.background; width * Frame::HEIGHT],
            width,
            theme: self.theme,
        };
        self.draw(&mut Surface::Pixels(&mut picture));
        self.draw_attacks(&mut picture);
        picture
    }

    /// An attack belongs to no pane, since it flies from one board to the other.
    fn draw_attacks(&self, picture: &mut Picture) {
        let mut fields = self.panes.iter().filter_map(|(area, pane)| match pane {
            Pane::Board(board) => board.placed_whole(*area),
            Pane::Field(board) => Some(board.placed_as_a_field(*area)),
            _ => None,
        });
        if let Some((first, second)) = fields.next().zip(fields.next()) {
            attack::draw(picture, first, second);
            attack::draw(picture, second, first);
        }
    }

    /// Draws a scene that was laid out for characters.
    pub fn to_grid(&self) -> TextGrid {
        let mut grid = TextGrid::default();
        self.draw(&mut Surface::Characters(&mut grid));
        grid
    }

    fn draw(&self, surface: &mut Surface) {
        for (area, pane) in &self.panes {
            pane.draw(surface, *area);
        }
    }
}
