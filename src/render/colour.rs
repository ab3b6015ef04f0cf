//! Colours, as `0x00RRGGBB`.

use super::look::Style;
use crate::engine::{EMPTY, Piece};

pub(crate) type Colour = u32;

const fn rgb(red: u8, green: u8, blue: u8) -> Colour {
    u32::from_be_bytes([0, red, green, blue])
}

pub(super) const BLACK: Colour = 0;
pub(super) const WHITE: Colour = rgb(255, 255, 255);
pub(super) const EMPTY_GREY: Colour = rgb(100, 100, 100);
pub(super) const LIGHT_GREY: Colour = rgb(180, 180, 180);
pub(super) const GOLD: Colour = rgb(255, 220, 60);
pub(super) const GREEN: Colour = rgb(110, 255, 110);
pub(super) const RED: Colour = rgb(255, 110, 110);
pub(super) const SKY: Colour = rgb(110, 210, 255);
pub(super) const DARK_RED: Colour = rgb(140, 0, 0);

/// Behind the menus and the modern look.
pub(super) const NIGHT: Colour = rgb(19, 21, 36);
pub(super) const WELL: Colour = rgb(6, 7, 14);
pub(super) const GRID: Colour = rgb(22, 25, 42);
pub(super) const RIM: Colour = rgb(74, 82, 124);
pub(super) const LABEL: Colour = rgb(146, 155, 194);
pub(super) const GARBAGE: Colour = rgb(164, 170, 188);
pub(super) const NOTE_BLUE: Colour = rgb(32, 66, 140);

pub(super) const fn bright(piece: Piece) -> Colour {
    match piece {
        Piece::I => rgb(56, 220, 236),
        Piece::J => rgb(74, 122, 255),
        Piece::L => rgb(255, 146, 44),
        Piece::O => rgb(250, 222, 66),
        Piece::S => rgb(96, 222, 84),
        Piece::T => rgb(206, 98, 246),
        Piece::Z => rgb(252, 72, 92),
    }
}

/// A piece's colour in the retro look.
pub(super) const fn of_piece(piece: Piece) -> Colour {
    match piece {
        Piece::I => rgb(50, 150, 255),
        Piece::J => rgb(0, 0, 255),
        Piece::L => rgb(255, 150, 0),
        Piece::O => rgb(255, 255, 0),
        Piece::S => rgb(100, 255, 0),
        Piece::T => rgb(150, 0, 150),
        Piece::Z => rgb(255, 0, 0),
    }
}

pub(super) fn of_cell(cell: u8, style: Style) -> Colour {
    match (cell, style) {
        (EMPTY, Style::Retro) => EMPTY_GREY,
        (EMPTY, Style::Modern) => WELL,
        (_, Style::Retro) => Piece::from_letter(cell).map_or(LIGHT_GREY, of_piece),
        (_, Style::Modern) => Piece::from_letter(cell).map_or(GARBAGE, bright),
    }
}

/// `over` laid on `under` with an alpha out of 255.
pub(super) fn blend(under: Colour, over: Colour, alpha: u32) -> Colour {
    let channel = |shift: u32| {
        let (under, over) = (under >> shift & 0xff, over >> shift & 0xff);
        ((under * (255 - alpha) + over * alpha + 127) / 255) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// For small things on black, where J's blue and T's purple are hard to make out.
pub(super) fn lightened(colour: Colour) -> Colour {
    blend(colour, WHITE, 70)
}

/// Black or white, whichever stands out on this colour.
pub(super) fn ink_for(colour: Colour) -> Colour {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1000 { BLACK } else { WHITE }
}
