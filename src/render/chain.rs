//! What the league rules add to a board: the chain, and the surge that breaking it would send.

use super::Picture;
use super::colour::Colour;
use super::font::{BOLD, TINY};
use crate::engine::Game;

const SURGE_BOX: (usize, usize) = (26, 25);

#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub length: u32,
    /// The lines of the surge, once the chain is long enough for one.
    pub surge: Option<u32>,
}

impl Chain {
    /// Returns `None` under rules that have no chain to show.
    pub fn of(game: &Game) -> Option<Self> {
        let surge = Some(game.surge()).filter(|&lines| lines > 0);
        game.rules().properties().has_chain.then(|| Self { length: game.chain(), surge })
    }

    /// Draws the chain and the surge, each downwards from the middle of its top. A surge is on a
    /// filled box, so that it stands out by more than colour.
    pub fn draw(self, picture: &mut Picture, chain_at: (usize, usize), surge_at: (usize, usize)) {
        draw_figure(
            picture,
            ("CHAIN", self.length),
            chain_at,
            [picture.theme.label, picture.theme.text],
        );
        if let Some(lines) = self.surge {
            picture.fill(
                (surge_at.0 - SURGE_BOX.0 / 2, surge_at.1 - 2),
                SURGE_BOX,
                picture.theme.highlight,
            );
            draw_figure(picture, ("SURGE", lines), surge_at, [picture.theme.background; 2]);
        }
    }

    /// Draws both above a small board, upwards from the middle of their bottom.
    pub fn draw_small(self, picture: &mut Picture, (middle, bottom): (usize, usize)) {
        let line = |n: usize| (middle, bottom - n * (TINY.height + 1));
        if self.length > 0 {
            TINY.centre(
                picture,
                &format!("x{}", self.length.min(999)),
                line(1),
                picture.theme.text,
            );
        }
        if let Some(lines) = self.surge {
            let (text, (_, top)) = (format!("+{}", lines.min(999)), line(2));
            let width = TINY.width(&text) + 2;
            picture.fill(
                (middle - width / 2 - 1, top - 1),
                (width, TINY.height + 1),
                picture.theme.highlight,
            );
            TINY.centre(picture, &text, line(2), picture.theme.background);
        }
    }
}

/// Draws a number under its name, in the room that five small letters take.
pub(super) fn draw_figure(
    picture: &mut Picture,
    (name, value): (&str, u32),
    (middle, top): (usize, usize),
    [name_colour, value_colour]: [Colour; 2],
) {
    let font = if value < 1000 { &BOLD } else { &TINY };
    TINY.centre(picture, name, (middle, top), name_colour);
    font.centre(picture, &value.to_string(), (middle, top + 9), value_colour);
}
