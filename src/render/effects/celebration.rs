//! The words that praise a good clear, behind the stack. A better clear gets larger words for longer.

use super::{LONGEST_EFFECT, draw_spark, scattered};
use crate::engine::{Game, Lock, VISIBLE};
use crate::render::colour::{Colour, blend};
use crate::render::extent::Extent;
use crate::render::font::{BOLD, Font, HUGE, SMALL};
use crate::render::{Effects, Look, Picture};

/// A clear with this much attack gets the largest letters.
const GREAT_ATTACK: u32 = 4;
const FADING_TICKS: u32 = 16;
/// The words stand this many pixels below the top of the well, clear of a new piece.
const USUAL_DEPTH: usize = 46;
const CONFETTI: u32 = 48;
/// The words need a well of this many pixels across.
const NARROWEST_WELL: usize = 90;

pub(super) fn draw(picture: &mut Picture, extent: Extent, game: &Game, look: Look) {
    let Some(lock) = game.last_clear().filter(|_| extent.size().0 >= NARROWEST_WELL) else {
        return;
    };
    let (age, length) =
        (look.age_of(&lock, game), (36 + 5 * lock.attack().min(9)).min(LONGEST_EFFECT));
    if age >= length {
        return;
    }
    if lock.is_all_clear() && look.effects == Effects::Full {
        draw_confetti(picture, extent, age as i32);
    }
    let rise = if look.effects == Effects::Full { 8usize.saturating_sub(age as usize) } else { 0 };
    let lines = lines(picture, &lock, game);
    // The words move up out of a high stack's way, and are left out where it would hide them.
    let room = VISIBLE.saturating_sub(game.stack().len()) * extent.pitch;
    let Some(spare) = room.checked_sub(lines.iter().map(|line| line.0.height).sum()) else {
        return;
    };
    let (middle, mut top) =
        (extent.corner.0 + extent.size().0 / 2, extent.corner.1 + spare.min(USUAL_DEPTH + rise));
    let alpha = 255 * (length - age).min(FADING_TICKS) / FADING_TICKS;
    for (font, words, colour) in lines {
        font.centre(picture, &words, (middle, top), blend(picture.theme.well, colour, alpha));
        top += font.height;
    }
}

/// A single or a double gets no words of its own, since the caption under the well names it.
fn lines(picture: &Picture, lock: &Lock, game: &Game) -> Vec<(&'static Font, String, Colour)> {
    let theme = &picture.theme;
    let font: &Font = if lock.attack() >= GREAT_ATTACK { &HUGE } else { &BOLD };
    let (rows, colour) = (lock.rows() as usize, theme.piece(lock.piece()));
    let size = ["SINGLE", "DOUBLE", "TRIPLE", "QUAD"][rows.clamp(1, 4) - 1].to_owned();
    let mut lines: Vec<(&Font, _, _)> = if lock.is_all_clear() {
        ["ALL", "CLEAR"].map(|word| (&*HUGE, word.to_owned(), theme.highlight)).into()
    } else if lock.is_spin() {
        vec![(font, format!("{}-SPIN", lock.piece()), colour), (&BOLD, size, theme.text)]
    } else if rows >= 3 {
        vec![(font, size, colour)]
    } else {
        Vec::new()
    };
    if lock.is_back_to_back() {
        let has_a_count = game.rules().properties().has_chain && game.chain() > 0;
        let words =
            if has_a_count { format!("CHAIN {}", game.chain()) } else { "BACK-TO-BACK".into() };
        lines.push((if game.surge() > 0 { &BOLD } else { &SMALL }, words, theme.highlight));
    }
    if let combo @ 2.. = lock.combo() {
        lines.push((if combo >= 5 { &BOLD } else { &SMALL }, format!("COMBO {combo}"), theme.note));
    }
    lines
}

fn draw_confetti(picture: &mut Picture, extent: Extent, age: i32) {
    let (width, height) = (extent.size().0 as i32, extent.size().1 as i32);
    for n in 0..CONFETTI {
        let depth = age * (40 + scattered(3 * n, 30)) / 10 - scattered(3 * n + 1, 60);
        let sway = ((age + n as i32) % 16 - 8).abs();
        let x = 2 + scattered(3 * n + 2, width - 12) + sway;
        if (2..height - 2).contains(&depth) {
            let place = (extent.corner.0 as i32 + x, extent.corner.1 as i32 + depth);
            draw_spark(picture, place, 3, picture.theme.pieces[n as usize % 7]);
        }
    }
}
