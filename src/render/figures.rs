//! A game's figures in words, the same in the window, the terminal and `show`.

use crate::engine::{Game, Mode, Piece, TICKS_PER_SECOND, ULTRA_TICKS};
use crate::study::SPLIT_LINES;

const CAPTION_TICKS: u32 = 100;

/// `1:05`; minutes go on past the hour.
pub(crate) fn seconds(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `1:05.25`, which tells any two ticks apart.
pub(crate) fn exact_time(ticks: u32) -> String {
    format!("{}.{:02}", seconds(ticks), ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

/// `+1.25`, or with fewer decimals. Lower is better, as on a runner's clock.
pub(crate) fn gap(ticks: i64, decimals: usize) -> String {
    format!("{:+.decimals$}", ticks as f64 / f64::from(TICKS_PER_SECOND))
}

/// The name and the time of the n-th split, from 0, with its gap to the best's if that has one.
pub(crate) fn split(n: usize, ticks: &[u32], best: &[u32]) -> (String, String) {
    let to_best =
        best.get(n).map(|&it| format!(" {:>7}", gap(i64::from(ticks[n]) - i64::from(it), 2)));
    let name = format!("{} lines", (n + 1) * SPLIT_LINES as usize);
    (name, exact_time(ticks[n]) + &to_best.unwrap_or_default())
}

/// `1:05.2`, counting down in ultra.
pub(super) fn timer(game: &Game) -> String {
    let counts_down = game.mode() == Some(Mode::Ultra);
    let mut text = exact_time(if counts_down { ULTRA_TICKS - game.tick() } else { game.tick() });
    text.pop();
    text
}

/// In play it moves in step with the timer's tenths, so that most ticks change no pixel.
pub(crate) fn pieces_per_second(game: &Game) -> String {
    let step = if game.is_playing() { TICKS_PER_SECOND / 10 } else { 1 };
    let ticks = (game.tick() / step * step).max(TICKS_PER_SECOND);
    let hundredths =
        u64::from(game.pieces()) * u64::from(100 * TICKS_PER_SECOND) / u64::from(ticks);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// `12`, or `12/40` where there is a goal. In dig, only garbage counts.
pub(super) fn lines(game: &Game) -> String {
    if let Some(goal) = game.garbage_goal() {
        return format!("{}/{goal}", game.dug());
    }
    match game.line_goal() {
        Some(goal) => format!("{}/{goal}", game.lines()),
        None => game.lines().to_string(),
    }
}

/// A figure with its name.
pub(super) type Stat = (&'static str, String);

/// What a modern game shows as it goes: first what its mode is played for, then its limit.
pub(super) fn stats(game: &Game) -> [Stat; 5] {
    let stat = |name: &'static str, value: u64| (name, value.to_string());
    let left = |goal: Option<u32>, done: u32| u64::from(goal.unwrap_or(0).saturating_sub(done));
    let mode = game.mode().unwrap_or(Mode::Endless);
    let is_exact = !game.is_playing() && mode != Mode::Ultra;
    let time = ("Time", if is_exact { exact_time(game.tick()) } else { timer(game) });
    let (score, lines) = (stat("Score", game.score()), stat("Lines", game.lines().into()));
    let lines_left = stat("Lines left", left(game.line_goal(), game.lines()));
    let rows_left = stat("Rows left", left(game.garbage_goal(), game.dug()));
    let (pieces, pace) =
        (stat("Pieces", game.pieces().into()), ("Pieces/s", pieces_per_second(game)));
    let (level, attack) =
        (stat("Level", game.level().into()), stat("Attack", game.attack().into()));
    match mode {
        Mode::Sprint => [time, lines_left, pieces, pace, score],
        Mode::Dig => [time, rows_left, pieces, pace, lines],
        Mode::Ultra => [score, ("Time left", time.1), lines, pace, attack],
        Mode::Marathon => [score, lines_left, level, pace, time],
        Mode::Endless => [score, lines, level, pace, time],
        Mode::Practice => [pieces, lines, score, attack, time],
        Mode::Versus => [
            stat("Sent", game.sent().into()),
            ("Pending", game.pending().to_string()),
            pace,
            attack,
            time,
        ],
    }
}

/// Returns the name of the latest clear, for a while after it. Under the league rules, where a
/// surge or a combo may add many lines, the name ends with the attack.
pub(super) fn caption(game: &Game) -> Option<String> {
    let lock = game.last_clear().filter(|lock| game.tick() - lock.tick() < CAPTION_TICKS)?;
    let mut caption = String::from(if lock.is_back_to_back() { "B2B " } else { "" });
    if lock.is_spin() && lock.piece() != Piece::T {
        caption += &format!("{}-", lock.piece());
    }
    caption += &lock.clear().in_words().to_uppercase();
    if lock.is_all_clear() {
        caption += " ALL CLEAR";
    } else if lock.combo() > 0 {
        caption += &format!(" COMBO {}", lock.combo());
    }
    if game.rules().properties().has_chain && lock.attack() > 0 {
        caption += &format!(" +{}", lock.attack());
    }
    Some(caption)
}
