//! What the graph shows: a match's win chance and attacks, or a solo game's pace and costs.

use super::panels::tone_of_grade;
use super::side::ReviewedSide;
use crate::engine::TICKS_PER_SECOND;
use crate::render::figures::seconds;
use crate::render::scene::{Graph, GraphSeries, Tone};
use crate::study::Grade;

/// An attack of this many lines has the longest bar, which is half of the graph's height.
const LONGEST_ATTACK: u32 = 12;
/// The pace at a piece is taken over this many pieces around it.
const PACE_PIECES: usize = 9;

/// A match is laid out by time, so that both sides share one axis. Any other game is laid out by piece.
fn is_by_time(side: &ReviewedSide) -> bool {
    side.replay().is_a_match() && side.end_tick() > 0
}

fn place_of_tick(side: &ReviewedSide, tick: u32) -> f32 {
    tick as f32 / side.end_tick().max(1) as f32
}

fn place_of(side: &ReviewedSide, index: usize) -> f32 {
    match is_by_time(side) {
        true => place_of_tick(side, side.tick_of(index)),
        false => index as f32 / side.moves.len().max(1) as f32,
    }
}

/// Returns the move that is nearest to a place on the graph.
pub(super) fn index_at(side: &ReviewedSide, place: f32) -> usize {
    let distance = |index: &usize| (place_of(side, *index) - place).abs();
    let indices = (0..=side.moves.len()).rev();
    indices.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

fn pace_at(side: &ReviewedSide, index: usize) -> Option<f32> {
    let times = &side.so_far().figures.times;
    let last = (index + PACE_PIECES / 2 + 1).min(times.len());
    let stretch = &times[last.saturating_sub(PACE_PIECES)..last];
    let ticks: u32 = stretch.iter().sum();
    (ticks > 0).then(|| (stretch.len() as u32 * TICKS_PER_SECOND) as f32 / ticks as f32)
}

pub(super) fn series(side: &ReviewedSide) -> GraphSeries {
    let verdicts = || (0..side.moves.len()).filter_map(|n| Some((n, side.review.verdict(n)?)));
    let mut flawed: Vec<_> = verdicts().filter(|(_, it)| it.grade >= Grade::Inaccuracy).collect();
    flawed.sort_by_key(|(_, verdict)| verdict.grade);
    let marks =
        flawed.iter().map(|&(n, it)| (place_of(side, n), tone_of_grade(it.grade))).collect();
    if side.replay().is_a_match() {
        // The win chance and the attacks do not change with the verdicts, so they are worked out once.
        let is_new = side.series.curve.is_empty();
        let unmarked = if is_new { win_chance_and_attacks(side) } else { (*side.series).clone() };
        return GraphSeries { marks, ..unmarked };
    }
    let paces: Vec<(usize, f32)> =
        (0..side.moves.len()).filter_map(|n| Some((n, pace_at(side, n)?))).collect();
    let fastest = paces.iter().map(|&(_, pace)| pace).fold(1.0, f32::max).ceil();
    let costs =
        flawed.iter().map(|&(n, it)| (place_of(side, n), it.loss / 100.0, tone_of_grade(it.grade)));
    GraphSeries {
        curve: paces.iter().map(|&(n, pace)| (place_of(side, n), pace / fastest)).collect(),
        axis: [fastest.min(999.0).to_string(), "0".to_owned()],
        bars_from_the_bottom: costs.collect(),
        marks,
        ..GraphSeries::default()
    }
}

fn win_chance_and_attacks(side: &ReviewedSide) -> GraphSeries {
    let chances = side.so_far().win_chances.iter();
    let curve = chances.map(|it| (place_of_tick(side, it.tick), f32::from(it.chance) / 100.0));
    let attacks = |seat, tone: Tone| {
        let locks = side.replay().without_checks().seen_from(seat).locks();
        let bars = locks.filter(|lock| lock.sent() > 0).map(|lock| {
            let height = lock.sent().min(LONGEST_ATTACK) as f32 / (2 * LONGEST_ATTACK) as f32;
            (place_of_tick(side, lock.tick()), height, tone)
        });
        bars.collect()
    };
    let seat = side.replay().seat();
    GraphSeries {
        curve: [(0.0, 0.5)].into_iter().chain(curve).collect(),
        is_a_balance: true,
        axis: ["100".to_owned(), "0".to_owned()],
        bars_from_the_top: attacks(seat, Tone::Good),
        bars_from_the_bottom: attacks(seat.other(), Tone::Bad),
        marks: Vec::new(),
    }
}

/// Returns the graph with its cursor on a move, from 0.
pub(super) fn graph(side: &ReviewedSide, index: usize) -> Graph {
    let tick = side.moves.get(index).map_or(side.end_tick(), |played| played.spawn.tick);
    let mut legend = Vec::new();
    if side.replay().is_a_match() {
        let chances = &side.so_far().win_chances;
        let chance = chances.iter().rfind(|it| it.tick <= tick).map_or(50, |it| it.chance);
        legend.push((format!("Win chance {chance}%"), Tone::Plain));
        legend.extend([("sent".to_owned(), Tone::Good), ("received".to_owned(), Tone::Bad)]);
    } else {
        legend.extend(pace_at(side, index).map(|it| (format!("{it:.1} pieces/s"), Tone::Plain)));
        legend.extend(side.so_far().is_graded.then(|| ("costs".to_owned(), Tone::Bad)));
    }
    let status = side.review.percent().map_or(seconds(tick), |it| format!("Reviewing {it}%"));
    Graph { series: side.series.clone(), cursor: place_of(side, index), legend, status }
}
