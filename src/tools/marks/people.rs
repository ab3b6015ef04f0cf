//! Whether the coach's accuracy and grades tell strong players from weak ones.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::engine::Seat;
use crate::replay::Replay;
use crate::study::{
    Assessment, Figures, Grade, Review, Scorecard, Thoroughness, Totals, Unassessed,
};

/// Each player's rounds are reviewed until they come to this many pieces, so that no one counts for most.
const PIECES_A_PLAYER: u64 = 700;
const FEWEST_PIECES: u32 = 150;
/// Strong players attack more than the first figure a minute, and weak ones less than the second.
const STRONG: f64 = 100.0;
const WEAK: f64 = 30.0;
const MOST_LOOKED_AT_AGAIN: usize = 200;

/// One player's side of one round.
pub(super) struct Side {
    pub player: String,
    /// The player's attack a minute, over all their rounds.
    pub apm: f64,
    pub replay: Replay,
    pub review: Review,
}

impl Side {
    fn verdicts(&self) -> impl Iterator<Item = &Assessment> {
        self.review.moves.iter().map(|it| &it.assessment)
    }
}

/// Reviews rounds of each player that are spread evenly over all of theirs.
pub(super) fn review_a_sample(matches: &[(&str, Replay)]) -> Vec<Side> {
    let mut players = BTreeMap::<String, (Totals, Vec<Replay>)>::new();
    for (path, game) in matches {
        for seat in Seat::BOTH {
            let (side, name) = (game.clone().seen_from(seat), game.header().players.label(seat));
            // Files whose names were replaced call everyone the same.
            let is_a_placeholder = name.to_lowercase().starts_with("player");
            let (totals, sides) = players
                .entry(if is_a_placeholder { format!("{name} of {path}") } else { name })
                .or_default();
            *totals += Figures::of(&side).totals();
            sides.push(side);
        }
    }
    let mut sample = Vec::new();
    for (player, (totals, sides)) in &players {
        let wanted = (sides.len() as u64 * PIECES_A_PLAYER)
            .div_ceil(totals.pieces.max(1))
            .min(sides.len() as u64) as usize;
        sample.extend(
            (0..wanted)
                .map(|n| (player, totals.apm().unwrap_or(0.0), &sides[n * sides.len() / wanted])),
        );
    }
    let review = |&(player, apm, replay): &(&String, f64, &Replay)| Side {
        player: player.clone(),
        apm,
        replay: replay.clone(),
        review: Review::of(replay),
    };
    sample.par_iter().with_max_len(1).map(review).collect()
}

fn percent<'a>(
    verdicts: impl Iterator<Item = &'a Assessment>,
    is_counted: impl Fn(&Assessment) -> bool,
) -> String {
    let (counted, all) =
        verdicts.fold((0, 0), |(counted, all), it| (counted + u32::from(is_counted(it)), all + 1));
    format!("{:.1}% of {all}", 100.0 * f64::from(counted) / f64::from(all))
}

pub(super) fn report(sides: &[Side]) {
    let verdicts = |is_wanted: fn(f64) -> bool| {
        sides.iter().filter(move |side| is_wanted(side.apm)).flat_map(Side::verdicts)
    };
    println!("moves that are judged: {}", percent(verdicts(|_| true), |it| it.is_judged));
    let scorecard = |sides: &[Side]| {
        sides.iter().flat_map(Side::verdicts).map(Scorecard::of).sum::<Scorecard>()
    };
    let players =
        sides.chunk_by(|a, b| a.player == b.player).map(|sides| (sides[0].apm, scorecard(sides)));
    let players: Vec<(f64, f64)> = players
        .filter(|(_, card)| card.moves >= FEWEST_PIECES)
        .filter_map(|(apm, card)| Some((apm, card.accuracy()?)))
        .collect();
    println!(
        "rank correlation of accuracy with attack a minute: {:.2}, over {} players",
        rank_correlation(&players),
        players.len()
    );
    for (name, is_wanted) in
        [("strong", (|apm| apm > STRONG) as fn(f64) -> bool), ("weak", |apm| apm < WEAK)]
    {
        let accuracies: Vec<f64> =
            players.iter().filter(|it| is_wanted(it.0)).map(|it| it.1).collect();
        let (mean, mistakes) = (
            accuracies.iter().sum::<f64>() / accuracies.len() as f64,
            percent(verdicts(is_wanted), Assessment::is_a_mistake),
        );
        println!(
            "{} {name} players: accuracy {mean:.1}; mistakes and blunders {mistakes}",
            accuracies.len()
        );
    }

    let mistakes = || verdicts(|_| true).filter(|it| it.is_a_mistake());
    let mut reasons = BTreeMap::new();
    for verdict in mistakes() {
        *reasons.entry(verdict.reasons[0]).or_insert(0) += 1;
    }
    let share =
        |(reason, count): (_, &usize)| format!("{reason} {}%", 100 * count / mistakes().count());
    println!("chief reasons: {}", reasons.iter().map(share).collect::<Vec<_>>().join(", "));

    let doubted = sides.iter().flat_map(|side| {
        Unassessed::each_of(side.replay.clone())
            .zip(side.verdicts())
            .filter(|(_, it)| it.is_a_mistake())
    });
    let stride = mistakes().count().div_ceil(MOST_LOOKED_AT_AGAIN).max(1);
    let doubted: Vec<Unassessed> = doubted.step_by(stride).map(|(step, _)| step).collect();
    let again: Vec<Assessment> =
        doubted.par_iter().map(|step| step.assess(Thoroughness::Deep)).collect();
    println!(
        "mistakes that a deep search still faults: {}",
        percent(again.iter(), |it| it.grade >= Grade::Inaccuracy)
    );
}

/// Returns Spearman's correlation, for figures that have few ties.
fn rank_correlation(pairs: &[(f64, f64)]) -> f64 {
    let squared_difference = |own: &(f64, f64)| {
        let below = |is_below: &dyn Fn(&(f64, f64)) -> bool| {
            pairs.iter().filter(|it| is_below(it)).count() as f64
        };
        (below(&|other| other.0 < own.0) - below(&|other| other.1 < own.1)).powi(2)
    };
    let count = pairs.len() as f64;
    1.0 - 6.0 * pairs.iter().map(squared_difference).sum::<f64>() / (count * (count * count - 1.0))
}
