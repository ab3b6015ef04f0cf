//! An attack, which flies from the piece that sent it to the other board's meter.

use super::draw_spark;
use crate::engine::{Game, VISIBLE};
use crate::render::colour::blend;
use crate::render::extent::Extent;
use crate::render::{Effects, Look, Picture};

/// The flight is over before the lines can rise.
const TICKS: i32 = 22;
/// The tail has this many sparks for each tick of the flight, and lags by up to this many ticks.
const SPARKS_A_TICK: i32 = 3;
const TAIL_TICKS: i32 = 3;
const ARC_HEIGHT: i32 = 70;

/// A board's game, with where its field is in the picture.
#[derive(Clone, Copy)]
pub(in crate::render) struct PlacedField<'a> {
    pub game: &'a Game,
    pub look: Look,
    pub extent: Extent,
}

pub(in crate::render) fn draw(picture: &mut Picture, from: PlacedField, to: PlacedField) {
    let Some(lock) = from.game.last_exchange().filter(|lock| lock.sent() > 0) else { return };
    let age = from.game.tick() - lock.tick();
    let Some((x, y)) = from.extent.corner_of(lock.cells()[1]) else { return };
    if from.look.effects_in(from.game) != Effects::Full || age > (TICKS + TAIL_TICKS) as u32 {
        return;
    }
    let rows_above_the_meter = VISIBLE - to.game.pending().min(VISIBLE as u64) as usize;
    let meter =
        (to.extent.corner.0 - 3, to.extent.corner.1 + rows_above_the_meter * to.extent.pitch);
    let (steps, tail) = (TICKS * SPARKS_A_TICK, TAIL_TICKS * SPARKS_A_TICK);
    let head_side = 3 + lock.sent().min(8) as i32 / 2;
    for lag in (0..=tail).rev() {
        let step = age as i32 * SPARKS_A_TICK - lag;
        if !(0..=steps).contains(&step) {
            continue;
        }
        let along = |from: usize, to: usize| from as i32 + (to as i32 - from as i32) * step / steps;
        let lift = 4 * ARC_HEIGHT * step * (steps - step) / (steps * steps);
        let side = if lag == 0 { head_side } else { 1 + head_side * (tail - lag) / (2 * tail) };
        let colour = blend(picture.theme.highlight, picture.theme.bad, (255 * lag / tail) as u32);
        draw_spark(picture, (along(x, meter.0), along(y, meter.1) - lift), side, colour);
    }
}
