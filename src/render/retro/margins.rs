//! What modern adds round the grid.

use super::grid;
use crate::engine::{Game, Piece, spawn_shape};
use crate::render::chain::{Chain, draw_figure};
use crate::render::colour::Colour;
use crate::render::font::{RETRO_SMALL as SMALL, RETRO_TINY as TINY};
use crate::render::{Frame, Look, Picture, figures, meter};

const LEFT_MIDDLE: usize = 12;
const RIGHT_MIDDLE: usize = 187;
const TOP: usize = 25;
/// The pitch of a previewed piece's cells.
const MINI: usize = 5;
const PREVIEW_PITCH: usize = 22;
const CHAIN_TOP: usize = 148;
const SURGE_TOP: usize = 176;
const ATTACK_TOP: usize = 176;
const CAPTION_TOP: usize = 325;
const FIGURES_TOP: usize = 356;

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    let theme = picture.theme;
    let colour_of = |piece: Piece| theme.clearer_piece(piece);
    TINY.centre(picture, "HOLD", (LEFT_MIDDLE, TOP), picture.theme.label);
    if let Some(piece) = look.held_piece(game) {
        let colour = if !game.has_used_hold() { colour_of(piece) } else { theme.rim };
        draw_mini(picture, piece, (LEFT_MIDDLE, TOP + 13), colour);
    }
    TINY.centre(picture, "NEXT", (RIGHT_MIDDLE, TOP), picture.theme.label);
    for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
        draw_mini(picture, piece, (RIGHT_MIDDLE, TOP + 13 + n * PREVIEW_PITCH), colour_of(piece));
    }
    TINY.centre(picture, "LV", (LEFT_MIDDLE, TOP + 45), picture.theme.label);
    SMALL.centre(picture, &game.level().to_string(), (LEFT_MIDDLE, TOP + 55), picture.theme.text);

    if let Some(caption) = figures::caption(game) {
        let font = if SMALL.width(&caption) <= Frame::WIDTH { &SMALL } else { &TINY };
        font.centre(picture, &caption, (Frame::WIDTH / 2, CAPTION_TOP), picture.theme.highlight);
    }
    if let Some(chain) = Chain::of(game) {
        chain.draw(picture, (RIGHT_MIDDLE, CHAIN_TOP), (RIGHT_MIDDLE, SURGE_TOP));
        let attack_at = (LEFT_MIDDLE - 2, ATTACK_TOP);
        draw_figure(
            picture,
            ("ATK", game.attack()),
            attack_at,
            [picture.theme.label, picture.theme.text],
        );
    }
    let extent = grid::extent_of(game, look);
    let meter_corner = (extent.corner.0 - 4, extent.corner.1 + extent.size().1 - grid::GAP);
    meter::draw(picture, game, meter_corner, 3, extent.pitch);
    meter::draw_news(picture, game, (LEFT_MIDDLE - 2, TOP + 80), 4);
    draw_figures(picture, game);
}

fn draw_figures(picture: &mut Picture, game: &Game) {
    let timer = figures::timer(game);
    let lines = format!("{} lines", figures::lines(game));
    let pace = format!("{} pps", figures::pieces_per_second(game));
    let fits = SMALL.width(&format!("{timer} {lines} {pace}")) < Frame::WIDTH - 6;
    let font = if fits { &SMALL } else { &TINY };
    let (left, right) = (3, Frame::WIDTH - 2);
    let between = (left + font.width(&timer) + right.saturating_sub(font.width(&pace))) / 2;
    font.draw(picture, &timer, (left, FIGURES_TOP), picture.theme.text);
    font.centre(picture, &lines, (between, FIGURES_TOP), picture.theme.text);
    font.right(picture, &pace, (right, FIGURES_TOP), picture.theme.label);
}

fn draw_mini(picture: &mut Picture, piece: Piece, (middle, top): (usize, usize), colour: Colour) {
    let (box_width, lift) = match piece {
        Piece::I => (4, MINI / 2),
        Piece::O => (4, 0),
        _ => (3, 0),
    };
    for (x, y) in spawn_shape(piece) {
        let left = middle + x as usize * MINI - box_width * MINI / 2;
        picture.fill((left, top + y as usize * MINI - lift), (MINI - 1, MINI - 1), colour);
    }
}
