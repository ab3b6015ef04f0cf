//! A mark for each kind of piece, for those who cannot tell the colours apart.

use super::Picture;
use super::colour::{self, Colour, blend};
use crate::engine::Piece;

/// Draws the mark of `piece` on a square. The side must be odd, so that the mark has a middle.
pub(super) fn draw(
    picture: &mut Picture,
    corner: (usize, usize),
    side: usize,
    piece: Piece,
    ground: Colour,
) {
    let ink = blend(ground, colour::ink_for(ground), 170);
    let middle = side as i32 / 2;
    let reach = (2 * middle / 3).max(2);
    for (row, y) in picture.area(corner, (side, side)).zip(-middle..) {
        for (pixel, x) in row.iter_mut().zip(-middle..) {
            if is_inked(piece, (x, y), reach) {
                *pixel = ink;
            }
        }
    }
}

/// (x, y) is measured from the square's middle, and the mark goes `reach` pixels from there.
fn is_inked(piece: Piece, (x, y): (i32, i32), reach: i32) -> bool {
    let (ring, thickening) = (x.abs().max(y.abs()), reach / 4);
    ring <= reach
        && match piece {
            Piece::I => y.abs() <= thickening,
            Piece::J => (reach - 1 - thickening..reach).contains(&x.abs()),
            Piece::L => (x + y).abs() <= thickening,
            Piece::O => ring >= reach - thickening,
            Piece::S => ring <= 1,
            Piece::T => x == 0 || y == 0,
            Piece::Z => x.abs() == y.abs(),
        }
}
