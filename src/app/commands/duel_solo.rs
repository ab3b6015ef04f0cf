//! What `blocktape duel` prints of games that were played alone. Each pair of values is A's and then B's.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::duel_report::LABELS;
use super::duel_usage::{Usage, per_piece, pieces_a_second};
use super::duellist::SoloOutcome;
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::{Game, Kind, Mode, Status};
use crate::home::problem::{Problem, Result};
use crate::text::{counted, printable};
use crate::versus::Mean;
use crate::word::{Word, words};

const WORST_SEEDS: usize = 3;

pub(super) struct SeedReport {
    pub seed: u64,
    pub games: [SoloGame; 2],
}

pub(super) struct SoloGame {
    game: Game,
    presses: usize,
    usage: Usage,
    forfeit: Option<Problem>,
    file: Option<PathBuf>,
}

/// What the bots are compared by.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Pieces,
    Score,
    Attack,
}

words!(Measure { Pieces => "pieces", Score => "score", Attack => "attack" });

#[derive(Clone, Copy, PartialEq)]
enum End {
    Finished,
    ToppedOut,
    OutOfPieces,
    Forfeit,
}

words!(End { Finished => "finished", ToppedOut => "topped-out", OutOfPieces => "length", Forfeit => "forfeit" });

impl SoloGame {
    pub fn of(SoloOutcome { replay, usage, forfeit }: SoloOutcome, file: Option<PathBuf>) -> Self {
        let presses = replay.inputs().iter().filter(|input| !input.is_repeat()).count();
        Self { game: replay.last(), presses, usage, forfeit, file }
    }

    fn end(&self) -> End {
        match self.game.status() {
            Status::Finished => End::Finished,
            Status::Over => End::ToppedOut,
            Status::Playing if self.forfeit.is_none() => End::OutOfPieces,
            Status::Playing => End::Forfeit,
        }
    }

    /// Returns `None` for a failure: a forfeit, or a sprint or a dig that was not finished.
    fn result(&self, measure: Measure) -> Option<f64> {
        match (measure, self.end()) {
            (Measure::Pieces, End::Finished) => Some(self.game.pieces().into()),
            (Measure::Pieces, _) | (_, End::Forfeit) => None,
            (Measure::Score, _) => Some(self.game.score() as f64),
            (Measure::Attack, _) => Some(self.game.attack().into()),
        }
    }

    /// Worse games have higher keys. Of two failures, the worse made less progress.
    fn badness(&self, measure: Measure) -> (bool, i64) {
        match self.result(measure) {
            None => (true, -i64::from(self.game.progress())),
            Some(pieces) if measure == Measure::Pieces => (false, pieces as i64),
            Some(earned) => (false, -(earned as i64)),
        }
    }
}

struct Comparison<'a> {
    seeds: &'a [SeedReport],
    measure: Measure,
    /// What a failure counts as in the means. No game with a result is worse.
    failure_value: f64,
}

impl<'a> Comparison<'a> {
    fn of(kind: Kind, seeds: &'a [SeedReport], most_pieces: u32) -> Self {
        let measure = match kind.mode() {
            Mode::Sprint | Mode::Dig => Measure::Pieces,
            Mode::Ultra | Mode::Marathon | Mode::Endless => Measure::Score,
            Mode::Practice | Mode::Versus => Measure::Attack,
        };
        let failure_value = if measure == Measure::Pieces { most_pieces + 1 } else { 0 };
        Self { seeds, measure, failure_value: failure_value.into() }
    }

    /// Returns what A's and B's games on a seed count as in the means.
    fn values(&self, seed: &SeedReport) -> [f64; 2] {
        seed.games.each_ref().map(|game| game.result(self.measure).unwrap_or(self.failure_value))
    }

    fn failures(&self, bot: usize) -> usize {
        self.games(bot).filter(|game| game.result(self.measure).is_none()).count()
    }

    fn games(&self, bot: usize) -> impl Iterator<Item = &SoloGame> {
        self.seeds.iter().map(move |it| &it.games[bot])
    }

    fn mean_of(&self, value: impl Fn([f64; 2]) -> f64) -> Option<Mean> {
        Mean::of(&self.seeds.iter().map(|seed| value(self.values(seed))).collect::<Vec<_>>())
    }

    fn mean(&self, bot: usize) -> Option<f64> {
        self.mean_of(|pair| pair[bot]).map(|it| it.value)
    }

    fn difference(&self) -> Option<Mean> {
        self.mean_of(|[a, b]| a - b)
    }

    fn count(&self, bot: usize, end: End) -> usize {
        self.games(bot).filter(|game| game.end() == end).count()
    }

    fn usage(&self, bot: usize) -> Usage {
        self.games(bot).map(|game| game.usage).sum()
    }

    /// Returns the attack, the keys and the milliseconds for each piece.
    fn rates(&self, bot: usize) -> [f64; 3] {
        let of = |total: fn(&SoloGame) -> f64| {
            per_piece(self.games(bot).map(|it| (total(it), it.game.pieces())))
        };
        [of(|it| it.game.attack().into()), of(|it| it.presses as f64), self.usage(bot).ms_a_piece()]
    }

    fn pace(&self, bot: usize) -> f64 {
        pieces_a_second(self.games(bot).map(|solo| &solo.game))
    }

    fn worst(&self, bot: usize) -> Vec<&SeedReport> {
        let mut all: Vec<&SeedReport> = self.seeds.iter().collect();
        all.sort_by_key(|it| std::cmp::Reverse(it.games[bot].badness(self.measure)));
        all.truncate(WORST_SEEDS);
        all
    }
}

/// Returns the two means so far, for the progress line.
pub(super) fn running_result(args: &cli::Duel, kind: Kind, seeds: &[SeedReport]) -> String {
    let all = Comparison::of(kind, seeds, args.pieces);
    let [a, b] = [0, 1].map(|bot| all.mean(bot).unwrap_or_default());
    format!("mean {}: A {a:.1}, B {b:.1}", all.measure)
}

pub(super) fn print(args: &cli::Duel, kind: Kind, seeds: &[SeedReport]) -> Result<()> {
    let all = Comparison::of(kind, seeds, args.pieces);
    for (bot, label) in LABELS.into_iter().enumerate() {
        all.usage(bot).warn_of_illegal_first_choices(label);
    }
    if args.json {
        output::print_json(&as_json(args, &all))
    } else {
        output::print(as_text(args, kind, &all))
    }
}

fn as_text(args: &cli::Duel, kind: Kind, all: &Comparison) -> String {
    let (measure, mut text) = (all.measure, String::new());
    for SeedReport { seed, games } in all.seeds {
        for (label, game) in LABELS.iter().zip(games) {
            if let Some(why) = &game.forfeit {
                text += &format!("seed {seed}: {label} forfeits: {why}\n");
            }
        }
    }
    for (bot, entrant) in [&args.a, &args.b].into_iter().enumerate() {
        let mean = all.mean(bot).map_or("unknown".to_owned(), |it| format!("{it:.1}"));
        let [attack, keys, time] = all.rates(bot);
        let worst = all.worst(bot).into_iter().map(|SeedReport { seed, games }| {
            let result = games[bot].result(measure);
            format!("{seed} ({})", result.map_or(games[bot].end().to_string(), |it| it.to_string()))
        });
        text += &format!("{}: {}\n", LABELS[bot], printable(&entrant.name));
        text += &format!(
            "   mean {measure} {mean}; {}",
            counted(all.count(bot, End::ToppedOut), "top-out")
        );
        if let cut_short @ 1.. = all.count(bot, End::OutOfPieces)
            && kind.mode() != Mode::Practice
        {
            text += &format!("; {cut_short} stopped at --pieces {}", args.pieces);
        }
        text += &format!("\n   attack {attack:.3}, keys {keys:.2} and {time:.1} ms a piece");
        text += &format!("; {:.2} pieces a second\n", all.pace(bot));
        text += &all.usage(bot).overruns_line();
        text += &format!("   worst seeds: {}\n", worst.collect::<Vec<_>>().join(", "));
    }
    text += &format!("{}, {}", kind.name(), counted(all.seeds.len(), "seed"));
    let ([a, b], value) = ([0, 1].map(|bot| all.failures(bot)), all.failure_value);
    if a + b > 0 {
        text += &format!("; A failed on {a} and B on {b}, and a failure counts as {value}");
    }
    if let Some(Mean { value, margin }) = all.difference() {
        let better = if measure == Measure::Pieces { "fewer" } else { "more" };
        text += &format!("\nA's {measure} less B's, where {better} is better: {value:+.1}");
        text.extend(
            margin.map(|it| format!(", and at 95% from {:+.1} to {:+.1}", value - it, value + it)),
        );
    }
    text.extend(args.out.as_ref().map(|folder| format!("\nThe games are in {}.", shown(folder))));
    text + "\n"
}

fn as_json(args: &cli::Duel, all: &Comparison) -> Value {
    let (difference, both) = (all.difference(), [0, 1]);
    let rates = both.map(|bot| all.rates(bot));
    let bound = |sign: f64| difference.and_then(|it| Some(it.value + sign * it.margin?));
    let seed = |report: &SeedReport| {
        let games = report.games.each_ref();
        json!({
            "seed": report.seed,
            "counted_as": all.values(report),
            "overruns": games.map(|it| it.usage.overruns),
            "result": games.map(|it| it.result(all.measure)),
            "end": games.map(|it| it.end().word()),
            "cause": games.map(|it| it.forfeit.as_ref().map(ToString::to_string)),
            "pieces": games.map(|it| it.game.pieces()),
            "file": games.map(|it| it.file.as_deref().map(shown)),
        })
    };
    json!({
        "bots": [&args.a.name, &args.b.name],
        "rules": args.rules.word(),
        "games": all.seeds.len(),
        "measure": all.measure.word(),
        "compared": all.seeds.len(),
        "failures": both.map(|bot| all.failures(bot)),
        "overruns": both.map(|bot| all.usage(bot).overruns),
        "mean": both.map(|bot| all.mean(bot)),
        "difference": difference.map(|it| it.value),
        "difference_low": bound(-1.0),
        "difference_high": bound(1.0),
        "top_outs": both.map(|bot| all.count(bot, End::ToppedOut)),
        "worst_seeds": both.map(|bot| all.worst(bot).iter().map(|it| it.seed).collect::<Vec<_>>()),
        "attack_a_piece": rates.map(|[attack, _, _]| attack),
        "pieces_a_second": both.map(|bot| all.pace(bot)),
        "sprt": null,
        "keys_a_piece": rates.map(|[_, keys, _]| keys),
        "ms_a_piece": rates.map(|[_, _, time]| time),
        "results": all.seeds.iter().map(seed).collect::<Value>(),
    })
}
