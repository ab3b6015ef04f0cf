//! What versus adds to a board: the meter of pending lines, and what the latest lock did about them.

use super::Picture;
use super::font::{BOLD, TINY};
use super::scene::Tone;
use crate::engine::{Game, MOST_RISING, VISIBLE};

/// A lock's figures stay for this long, and the lines that it cancelled for a part of that.
const NEWS_TICKS: u32 = 75;
const CANCELLED_TICKS: u32 = 20;

/// One line of the meter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    /// It would rise if the piece locked now and cleared nothing.
    AboutToRise,
    Waiting,
    JustCancelled,
}

impl Segment {
    pub fn tone(self) -> Tone {
        match self {
            Self::AboutToRise => Tone::Bad,
            Self::Waiting => Tone::Selected,
            Self::JustCancelled => Tone::Good,
        }
    }
}

/// The meter from the floor up, as far as the top of the field.
pub(super) fn segments(game: &Game) -> Vec<Segment> {
    let mut segments = Vec::new();
    for attack in game.pending_attacks().take(VISIBLE) {
        for _ in 0..attack.lines.min(VISIBLE as u32) {
            let rises = attack.due() <= game.tick() && segments.len() < MOST_RISING as usize;
            segments.push(if rises { Segment::AboutToRise } else { Segment::Waiting });
        }
    }
    let recent = game.last_exchange().filter(|lock| game.tick() - lock.tick() < CANCELLED_TICKS);
    segments.extend((0..recent.map_or(0, |lock| lock.cancelled())).map(|_| Segment::JustCancelled));
    segments.truncate(VISIBLE);
    segments
}

/// What a recent lock cancelled, sent or raised: a word, the lines, and a tone for each.
pub(super) fn news(game: &Game) -> Vec<(&'static str, u32, Tone)> {
    let recent = game.last_exchange().filter(|lock| game.tick() - lock.tick() < NEWS_TICKS);
    let Some(lock) = recent else { return Vec::new() };
    let all = [
        ("CANCEL", lock.cancelled(), Tone::Good),
        ("SENT", lock.sent(), Tone::Selected),
        ("RISEN", lock.risen(), Tone::Bad),
    ];
    all.into_iter().filter(|&(_, lines, _)| lines > 0).collect()
}

/// `corner` is the meter's bottom left, and `pitch` is the height of a row of the field.
pub(super) fn draw(
    picture: &mut Picture,
    game: &Game,
    (left, bottom): (usize, usize),
    width: usize,
    pitch: usize,
) {
    for (n, segment) in segments(game).into_iter().enumerate() {
        // The lines that are about to rise are solid, so that they differ by more than colour.
        let gap = if segment == Segment::AboutToRise { 0 } else { pitch / 3 };
        picture.fill(
            (left, bottom - (n + 1) * pitch + gap),
            (width, pitch - gap),
            segment.tone().colour(&picture.theme),
        );
    }
}

/// Draws the [`news`] in a column, downwards from the middle of its top.
pub(super) fn draw_news(
    picture: &mut Picture,
    game: &Game,
    (middle, top): (usize, usize),
    letters: usize,
) {
    for ((word, lines, tone), top) in news(game).into_iter().zip((top..).step_by(28)) {
        TINY.centre(picture, &format!("{word:.letters$}"), (middle, top), picture.theme.text);
        BOLD.centre(picture, &lines.to_string(), (middle, top + 9), tone.colour(&picture.theme));
    }
}
