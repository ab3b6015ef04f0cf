//! A game as a pane: whole, with its figures and previews, or only its field.

use super::board_in_characters as characters;
use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::Surface;
use super::text::Tone;
use crate::engine::{Game, VISIBLE, WIDTH};
use crate::render::chain::Chain;
use crate::render::effects::attack::PlacedField;
use crate::render::extent::{self, Extent};
use crate::render::{Frame, Look, Picture, Style, modern, retro};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardView {
    pub game: Game,
    pub look: Look,
    /// Cells of the field to draw attention to.
    pub outlines: Vec<((i32, i32), Tone)>,
    /// Whether its cells, its hold and its previews can be clicked.
    pub is_editable: bool,
}

impl BoardView {
    pub fn new(game: &Game, look: Look) -> Self {
        Self { game: game.clone(), look, outlines: Vec::new(), is_editable: false }
    }

    pub(super) fn style(&self) -> Style {
        self.look.style_of(&self.game)
    }

    /// Returns the pixels of a cell, measured from the corner of the board's own frame.
    pub(super) fn pixels_of(&self, cell: (i32, i32)) -> Option<Rect> {
        let (extent, gap) = match self.style() {
            Style::Retro => (retro::grid::extent_of(&self.game, self.look), retro::grid::GAP),
            Style::Modern => (modern::extent_of(&self.game, self.look), 0),
        };
        Some(Rect::new(extent.corner_of(cell)?, (extent.pitch - gap, extent.pitch - gap)))
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let picture = match surface {
            Surface::Pixels(picture) => picture,
            Surface::Characters(grid) => return characters::draw(grid, self, area.left),
        };
        if picture.width == Frame::WIDTH {
            return self.draw_frame(picture);
        }
        let mut frame = Picture::new(1);
        self.draw_frame(&mut frame);
        picture.copy_from(&frame, area.left);
    }

    fn draw_frame(&self, frame: &mut Picture) {
        frame.draw_game(&self.game, self.look);
        for &(cell, tone) in &self.outlines {
            let Some(square) = self.pixels_of(cell) else { continue };
            // A mistake is solid, so that it shows through the outline of the better place.
            let is_solid = tone == Tone::Bad;
            if is_solid {
                frame.fill(square.corner(), square.size(), self.look.theme.warning_box);
            }
            frame.outline(
                square.corner(),
                square.size(),
                if is_solid { 1 } else { 2 },
                tone.colour(&self.look.theme),
            );
        }
    }

    /// Returns where the field is when the whole board is drawn in an area. The retro look has no effects to place.
    pub(super) fn placed_whole(&self, area: Rect) -> Option<PlacedField<'_>> {
        let (game, look) = (&self.game, self.look);
        let mut extent = modern::extent_of(game, look);
        extent.corner.0 += area.left;
        (self.style() == Style::Modern).then_some(PlacedField { game, look, extent })
    }

    /// Returns where the field is when it is drawn alone. Its cells are as large as the area's width allows.
    pub(super) fn placed_as_a_field(&self, area: Rect) -> PlacedField<'_> {
        let (game, look) = (&self.game, self.look);
        let (whole, top_row) =
            (Extent::new(area.corner(), area.width / WIDTH), extent::top_row(game, look));
        // A stack is often high under rules that need headroom, and smaller cells could not be read.
        let extent = match extent::keeps_headroom(game, look) {
            true => Extent { top_row, ..whole },
            false => whole.shrunk_to_fit(top_row),
        };
        PlacedField { game, look, extent }
    }

    /// Draws only the field and the chain.
    pub(super) fn draw_field(&self, surface: &mut Surface, area: Rect) {
        let picture = match surface {
            Surface::Pixels(picture) => picture,
            Surface::Characters(grid) => return characters::draw_small(grid, self, area.left),
        };
        let PlacedField { game, look, extent } = self.placed_as_a_field(area);
        modern::draw_well(extent, picture, game, look);
        if let Some(chain) = Chain::of(game) {
            chain.draw_small(picture, (area.left + area.width / 2, extent.top()));
        }
    }

    pub(super) fn target_at(
        &self,
        area: Rect,
        medium: Medium,
        (x, y): (usize, usize),
    ) -> Option<Target> {
        let point = (x - area.left, y);
        let area_of = |cell: (i32, i32)| match medium {
            Medium::Pixels => self.pixels_of(cell),
            Medium::Characters => characters::area_of(self, characters::FIELD_LEFT, cell),
        };
        let mut cells = (0..VISIBLE as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)));
        let (hold, previews) = match medium {
            Medium::Pixels => (Rect::new((0, 76), (40, 36)), Rect::new((160, 76), (40, 144))),
            Medium::Characters => (Rect::new((0, 2), (13, 3)), Rect::new((37, 2), (8, 16))),
        };
        match self.is_editable {
            false => None,
            true if hold.contains(point) => Some(Target::Hold),
            true if previews.contains(point) => Some(Target::Queue),
            true => cells
                .find(|&cell| area_of(cell).is_some_and(|it| it.contains(point)))
                .map(Target::Cell),
        }
    }
}
