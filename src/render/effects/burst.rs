//! Cleared rows, which split at the piece that cleared them and scatter sparks.

use super::{draw_spark, scattered};
use crate::engine::{Game, HEIGHT, Lock, VISIBLE, WIDTH};
use crate::render::extent::Extent;
use crate::render::{Look, Picture};

/// A spark may fly this many pixels beyond the side of the well.
const MARGIN: i32 = 24;
/// On a board with smaller cells, a spark would hide one.
const SMALLEST_CELL: usize = 8;
const BEAM_TICKS: i32 = 9;
const SPARK_TICKS: i32 = 30;
/// A row has a spark for each cell, and one more for each line of attack up to this many.
const MOST_EXTRA_SPARKS: u32 = 10;

pub(super) fn draw(picture: &mut Picture, extent: Extent, game: &Game, look: Look) {
    let Some(lock) = game.last_clear().filter(|_| extent.pitch >= SMALLEST_CELL) else { return };
    let age = look.age_of(&lock, game).min(SPARK_TICKS as u32) as i32;
    let rows = (0..HEIGHT).filter(|&n| lock.has_cleared(n));
    for y in rows.map(|n| n as i32 - (HEIGHT - VISIBLE) as i32) {
        let Some((left, top)) = extent.corner_of((0, y)) else { continue };
        let start = (left as i32, (top + extent.pitch / 2) as i32);
        draw_beams(picture, extent, &lock, start, age);
        draw_sparks(picture, extent, &lock, start, age);
    }
}

/// Two thin beams run outwards along the row. `start` is the middle of the row's left end.
fn draw_beams(picture: &mut Picture, extent: Extent, lock: &Lock, start: (i32, i32), age: i32) {
    let width = extent.size().0 as i32;
    let split = lock.cells()[1].0 * extent.pitch as i32;
    let remaining = |length: i32| length * (BEAM_TICKS - age).max(0) / BEAM_TICKS;
    let (left, right) = (remaining(split), remaining(width - split));
    let thickness = extent.pitch.div_ceil(6);
    for (x, length) in [(start.0, left), (start.0 + width - right, right)] {
        let corner = (x as usize, start.1 as usize - thickness / 2);
        picture.fill(corner, (length as usize, thickness), picture.theme.text);
    }
}

/// Distances count sixteenths of a pixel in a well with cells of twelve pixels.
fn draw_sparks(picture: &mut Picture, extent: Extent, lock: &Lock, start: (i32, i32), age: i32) {
    let (theme, power) = (picture.theme, lock.attack().min(MOST_EXTRA_SPARKS));
    let (count, width) = (WIDTH as i32 + power as i32, extent.size().0 as i32);
    let (spacing, fan) = (16 * width / count, 16 * 16 / count);
    let floor = (extent.corner.1 + extent.size().1) as i32;
    let in_pixels = |distance: i32| distance * extent.pitch as i32 / (12 * 16);
    for n in 0..count {
        let seed = lock.number().wrapping_mul(7919).wrapping_add((start.1 * 97 + n * 3) as u32);
        let life = SPARK_TICKS - scattered(seed, SPARK_TICKS / 2);
        if age >= life {
            continue;
        }
        let x = spacing * (2 * n + 1) / 32;
        let sideways = (2 * n + 1 - count) * fan / 16 + scattered(seed.wrapping_add(1), 17) - 8;
        let upwards = 20 + scattered(seed.wrapping_add(2), 24 + 4 * power as i32);
        let place = (
            start.0 + x + in_pixels(sideways * age),
            start.1 + in_pixels(3 * age * age / 2 - upwards * age),
        );
        // A spark that strays far from the well would land on the figures around it.
        if place.1 > floor || !(-MARGIN..width + MARGIN).contains(&(place.0 - start.0)) {
            continue;
        }
        let colour = [theme.text, theme.piece(lock.piece()), theme.highlight][n as usize % 3];
        let is_fading = life - age < 6;
        draw_spark(picture, place, if is_fading { 1 } else { 2 }, colour);
    }
}
