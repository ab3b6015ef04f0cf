//! The colours that the board editor paints with.

use super::board_in_characters::put_tile;
use super::geometry::{Medium, Rect};
use super::pane::Target;
use super::surface::Surface;
use crate::engine::Piece;
use crate::render::font::TINY;
use crate::render::modern;

pub(crate) const PALETTE: [u8; 8] = *b"XIJLOSTZ";

/// The swatches make a column on pixels, and a row on characters.
fn swatches(area: Rect, medium: Medium) -> impl Iterator<Item = (u8, Rect)> {
    PALETTE.into_iter().zip(0..).map(move |(tile, n)| match medium {
        Medium::Pixels => (tile, Rect { top: area.top + 12 + 21 * n, height: 21, ..area }),
        Medium::Characters => (tile, Rect { left: area.left + 4 * n, width: 3, ..area }),
    })
}

pub(super) fn draw(surface: &mut Surface, area: Rect, chosen: u8, has_patterns: bool) {
    let middle = area.left + area.width / 2;
    if let Surface::Pixels(picture) = surface {
        TINY.centre(picture, "PAINT", (middle, area.top), picture.theme.label);
    }
    for (tile, swatch) in swatches(area, surface.medium()) {
        let colour = surface.theme().cell(tile);
        match surface {
            Surface::Pixels(picture) => {
                let pattern = Piece::from_letter(tile).filter(|_| has_patterns);
                modern::draw_tile(picture, (middle - 6, swatch.top + 3), 12, colour, pattern);
                if tile == chosen {
                    picture.outline((middle - 9, swatch.top), (18, 18), 1, picture.theme.highlight);
                }
            }
            Surface::Characters(grid) => {
                put_tile(grid, tile, colour, swatch.corner(), true);
                grid.put_plain(
                    if tile == chosen { "^^" } else { "" },
                    (swatch.left, swatch.top + 1),
                );
            }
        }
    }
}

pub(super) fn target_at(area: Rect, medium: Medium, point: (usize, usize)) -> Option<Target> {
    let (tile, _) = swatches(area, medium).find(|(_, swatch)| swatch.contains(point))?;
    Some(Target::Colour(tile))
}
