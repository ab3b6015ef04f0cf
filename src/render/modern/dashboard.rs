//! What stands round the well: the figures, the hold and the previews.

use super::tile::draw_piece;
use crate::engine::Game;
use crate::render::chain::Chain;
use crate::render::figures::{self, Stat};
use crate::render::font::{BOLD, Font, HUGE, SMALL, TINY};
use crate::render::{Frame, Look, Picture, meter};

const MARGIN: usize = 8;
const MAIN_LABEL_TOP: usize = 23;
const MAIN_MIDDLE: usize = 45;
/// The chain and the surge stand between the two main figures.
const CHAIN_TOP: (usize, usize) = (83, 30);
const SURGE_TOP: (usize, usize) = (117, 30);
const SIDE_LABEL_TOP: usize = 76;
const HOLD_MIDDLE: usize = 20;
const NEXT_MIDDLE: usize = 180;
const FIRST_PREVIEW_MIDDLE: usize = 98;
const PREVIEW_PITCH: usize = 25;
const PREVIEW_CELL: usize = 8;
const NEWS_TOP: usize = 130;
const CAPTION_TOP: usize = 321;
const MINOR_LABEL_TOP: usize = 335;
const MINOR_WIDTH: usize = 64;

pub(super) fn draw(picture: &mut Picture, game: &Game, look: Look) {
    let [first, second, minor @ ..] = figures::stats(game);
    draw_main(picture, &first, &second);
    for (n, (name, value)) in minor.iter().enumerate() {
        let middle = Frame::WIDTH / 2 - MINOR_WIDTH + n * MINOR_WIDTH;
        TINY.centre(
            picture,
            &name.to_ascii_uppercase(),
            (middle, MINOR_LABEL_TOP),
            picture.theme.label,
        );
        let font = if BOLD.width(value) < MINOR_WIDTH { &BOLD } else { &TINY };
        font.centre(picture, value, (middle, MINOR_LABEL_TOP + 9), picture.theme.text);
    }
    if let Some(chain) = Chain::of(game) {
        chain.draw(picture, CHAIN_TOP, SURGE_TOP);
    }
    draw_queue(picture, game, look);
    meter::draw_news(picture, game, (HOLD_MIDDLE - 2, NEWS_TOP), 6);
    if let Some(caption) = figures::caption(game) {
        let caption = caption
            .strip_prefix("B2B")
            .map(|rest| ["BACK-TO-BACK", rest].concat())
            .unwrap_or(caption);
        let font = if SMALL.width(&caption) <= Frame::WIDTH - 2 * MARGIN { &SMALL } else { &TINY };
        font.centre(picture, &caption, (Frame::WIDTH / 2, CAPTION_TOP), picture.theme.highlight);
    }
}

fn draw_main(picture: &mut Picture, first: &Stat, second: &Stat) {
    let (left, right) = (MARGIN, Frame::WIDTH - MARGIN);
    let fits =
        |(a, b): &(&Font, &Font)| a.width(&first.1) + b.width(&second.1) + MARGIN < right - left;
    let faces: [(&Font, &Font); 3] = [(&HUGE, &HUGE), (&HUGE, &BOLD), (&BOLD, &BOLD)];
    let (a, b) = faces.into_iter().find(fits).unwrap_or((&TINY, &TINY));
    TINY.draw(picture, &first.0.to_ascii_uppercase(), (left, MAIN_LABEL_TOP), picture.theme.label);
    TINY.right(
        picture,
        &second.0.to_ascii_uppercase(),
        (right, MAIN_LABEL_TOP),
        picture.theme.label,
    );
    a.draw(picture, &first.1, (left, MAIN_MIDDLE - a.height / 2), picture.theme.text);
    b.right(picture, &second.1, (right + 1, MAIN_MIDDLE - b.height / 2), picture.theme.highlight);
}

fn draw_queue(picture: &mut Picture, game: &Game, look: Look) {
    TINY.centre(picture, "HOLD", (HOLD_MIDDLE, SIDE_LABEL_TOP), picture.theme.label);
    if let Some(piece) = look.held_piece(game) {
        let colour =
            if game.has_used_hold() { picture.theme.rim } else { picture.theme.piece(piece) };
        let middle = (HOLD_MIDDLE, FIRST_PREVIEW_MIDDLE);
        draw_piece(picture, piece, middle, PREVIEW_CELL, colour, look.patterns);
    }
    TINY.centre(picture, "NEXT", (NEXT_MIDDLE, SIDE_LABEL_TOP), picture.theme.label);
    for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
        let middle = (NEXT_MIDDLE, FIRST_PREVIEW_MIDDLE + n * PREVIEW_PITCH);
        draw_piece(picture, piece, middle, PREVIEW_CELL, picture.theme.piece(piece), look.patterns);
    }
}
