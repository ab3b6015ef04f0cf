//! The effects of the modern look.
//!
//! Each effect is a pure function of a game and of the ticks since its last lock or clear. So it
//! keeps no state, cannot delay a piece, and looks the same in play, in a replay and in a GIF. No
//! effect changes the brightness of a large area quickly, and none covers most of a cell.

pub(super) mod attack;
mod burst;
mod celebration;
#[cfg(test)]
mod tests;
mod trail;

use super::colour::{Colour, blend};
use super::extent::Extent;
use super::field::Field;
use super::{Effects, Look, Picture};
use crate::engine::Game;

/// No effect of a lock lasts longer than this many ticks.
pub(crate) const LONGEST_EFFECT: u32 = 70;

/// A stack is in danger when it is this tall, counting the lines that are about to push it up.
const DANGER_ROWS: u64 = 16;
/// The glow of danger covers this many rows, and swells and ebbs once in this many ticks.
const GLOWING_ROWS: usize = 6;
const BREATH_TICKS: u32 = 96;

pub(crate) fn is_in_danger(game: &Game) -> bool {
    game.is_playing() && game.stack().len() as u64 + game.pending() >= DANGER_ROWS
}

/// Returns the colours of the well behind its top rows, which glow in danger.
pub(super) fn glow(game: &Game, look: Look) -> [Colour; GLOWING_ROWS] {
    let strength = match look.effects_in(game) {
        Effects::Gentle if is_in_danger(game) => 10,
        Effects::Full if is_in_danger(game) => {
            7 + (game.tick() % BREATH_TICKS).abs_diff(BREATH_TICKS / 2) / 8
        }
        _ => 0,
    };
    std::array::from_fn(|y| {
        blend(look.theme.well, look.theme.bad, strength * (GLOWING_ROWS - y) as u32)
    })
}

pub(super) fn draw_behind_the_tiles(
    picture: &mut Picture,
    extent: Extent,
    field: &Field,
    game: &Game,
    look: Look,
) {
    let effects = look.effects_in(game);
    if effects == Effects::Full && look.was_dropped {
        trail::draw(picture, extent, field, game, look);
    }
    if effects != Effects::Off {
        celebration::draw(picture, extent, game, look);
    }
}

pub(super) fn draw_over_the_tiles(picture: &mut Picture, extent: Extent, game: &Game, look: Look) {
    if look.effects_in(game) == Effects::Full {
        burst::draw(picture, extent, game, look);
    }
}

/// Returns a number from 0 to `limit - 1` that looks random, and is always the same for a seed.
fn scattered(seed: u32, limit: i32) -> i32 {
    let mixed = seed.wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    ((mixed >> 16) as i32 * limit) >> 16
}

/// Draws a square that is centred on a point, unless the point is above or left of the picture.
#[inline]
fn draw_spark(picture: &mut Picture, (x, y): (i32, i32), side: i32, colour: Colour) {
    if let (Ok(left), Ok(top)) = (usize::try_from(x - side / 2), usize::try_from(y - side / 2)) {
        for y in top..top + side as usize {
            for x in left..left + side as usize {
                picture.set((x, y), colour);
            }
        }
    }
}
