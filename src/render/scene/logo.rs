//! The game's name in tiles, on a strip of tape.

use super::geometry::Rect;
use crate::engine::Piece;
use crate::render::Picture;
use crate::render::modern::draw_tile;

const NAME: [&str; 5] = [
    "##. #.. ### ### #.# ### ### ### ###",
    "#.# #.. #.# #.. #.# .#. #.# #.# #..",
    "##. #.. #.# #.. ##. .#. ### ### ##.",
    "#.# #.. #.# #.. #.# .#. #.# #.. #..",
    "##. ### ### ### #.# .#. #.# #.. ###",
];
const LETTER_COLUMNS: usize = 4;
const SIDE: usize = 5;
const TAPE: (usize, usize) = (188, 53);
const HOLE_PITCH: usize = 10;

pub(super) fn draw(picture: &mut Picture, area: Rect) {
    use Piece::{I, J, L, O, S, T, Z};
    let (left, top) = (area.left + area.width / 2 - TAPE.0 / 2, area.top);
    picture.fill((left, top), TAPE, picture.theme.well);
    for x in (left + 2..left + TAPE.0 - 2).step_by(HOLE_PITCH) {
        picture.fill((x, top + 3), (4, 3), picture.theme.rim);
        picture.fill((x, top + TAPE.1 - 6), (4, 3), picture.theme.rim);
    }
    let rainbow = [Z, L, O, S, I, J, T].map(|piece| picture.theme.piece(piece));
    let corner =
        (left + (TAPE.0 - NAME[0].len() * SIDE) / 2, top + (TAPE.1 - NAME.len() * SIDE) / 2);
    for (y, row) in NAME.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let colour = rainbow[x / LETTER_COLUMNS % rainbow.len()];
            draw_tile(picture, (corner.0 + x * SIDE, corner.1 + y * SIDE), SIDE, colour, None);
        }
    }
}
