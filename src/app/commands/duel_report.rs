//! What `blocktape duel` prints of matches. Each pair of values is A's and then B's.

use std::fmt;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::duel_usage::{Usage, per_piece, pieces_a_second};
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::{Game, Seat};
use crate::home::problem::Result;
use crate::text::{counted, printable};
use crate::versus::{GameResult, MatchEnd, Pentanomial, Sprt, SprtVerdict};
use crate::word::Word;

pub(super) const LABELS: [&str; 2] = ["A", "B"];

pub(super) struct GameReport {
    pub number: u32,
    pub seed: u64,
    pub seat_of_a: Seat,
    pub end: MatchEnd,
    pub file: Option<PathBuf>,
    pub games: [Game; 2],
    pub usages: [Usage; 2],
}

impl GameReport {
    /// Returns 0 for A, 1 for B, or `None` for a draw.
    fn winner(&self) -> Option<usize> {
        let seat = match self.end {
            MatchEnd::ToppedOut(winner) => winner.seat()?,
            MatchEnd::Forfeit(loser, _) => loser.other(),
            MatchEnd::OutOfPieces => return None,
        };
        Some(usize::from(seat != self.seat_of_a))
    }

    fn result_for_a(&self) -> GameResult {
        match self.winner() {
            Some(0) => GameResult::Win,
            Some(_) => GameResult::Loss,
            None => GameResult::Draw,
        }
    }

    /// Returns the label of the bot that forfeited the game, and the cause.
    fn forfeit(&self) -> Option<(&str, &str)> {
        let MatchEnd::Forfeit(loser, why) = &self.end else { return None };
        Some((LABELS[usize::from(*loser != self.seat_of_a)], why))
    }
}

/// The matches so far, and what they add up to. It displays as the running result.
#[derive(Default)]
pub(super) struct Standing {
    pub games: Vec<GameReport>,
    wins: [usize; 2],
    draws: usize,
    pairs: Pentanomial,
    sprt: Option<Sprt>,
}

impl Standing {
    pub fn new(sprt: Option<Sprt>) -> Self {
        Self { sprt, ..Self::default() }
    }

    pub fn add(&mut self, game: GameReport) {
        match game.winner() {
            Some(bot) => self.wins[bot] += 1,
            None => self.draws += 1,
        }
        // An interrupted duel may have only half of a pair.
        if let Some(first) = self.games.last().filter(|first| first.seed == game.seed) {
            self.pairs.add([first.result_for_a(), game.result_for_a()]);
        }
        self.games.push(game);
    }

    pub fn verdict(&self) -> Option<SprtVerdict> {
        self.sprt?.verdict(&self.pairs)
    }

    fn log_likelihood_ratio(&self) -> Option<f64> {
        let ratio = self.sprt?.log_likelihood_ratio(&self.pairs);
        // Adding zero turns a negative zero into a plain one.
        Some((1000.0 * ratio).round() / 1000.0 + 0.0)
    }

    fn games_of(&self, bot: usize) -> impl Iterator<Item = &Game> {
        self.games.iter().map(move |report| &report.games[bot])
    }

    fn attack_a_piece(&self, bot: usize) -> f64 {
        per_piece(self.games_of(bot).map(|game| (f64::from(game.attack()), game.pieces())))
    }

    fn usage(&self, bot: usize) -> Usage {
        self.games.iter().map(|report| report.usages[bot]).sum()
    }

    /// Returns a line of the text report, or `None` without a test.
    fn sprt_line(&self) -> Option<String> {
        let (Sprt { elo0, elo1 }, ratio) = self.sprt.zip(self.log_likelihood_ratio())?;
        let verdict = match self.verdict() {
            Some(SprtVerdict::Accepted) => format!("accepted, so A's lead is over {elo0}"),
            Some(SprtVerdict::Rejected) => format!("rejected, so A's lead is under {elo1}"),
            None => "undecided".to_owned(),
        };
        let threshold = Sprt::threshold();
        Some(format!(
            "SPRT of Elo {elo1} against {elo0}: {verdict} (LLR {ratio:+.2} of ±{threshold:.2})\n"
        ))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A +{} -{} ={}", self.wins[0], self.wins[1], self.draws)?;
        if let Some(ratio) = self.log_likelihood_ratio() {
            write!(f, ", LLR {ratio:+.2}")?;
        }
        self.pairs.elo().estimate.map_or(Ok(()), |elo| write!(f, ", Elo {elo:+}"))
    }
}

pub(super) fn print(args: &cli::Duel, standing: &Standing) -> Result<()> {
    for (bot, label) in LABELS.into_iter().enumerate() {
        standing.usage(bot).warn_of_illegal_first_choices(label);
    }
    if args.json { print_json(args, standing) } else { print_text(args, standing) }
}

fn print_text(args: &cli::Duel, standing: &Standing) -> Result<()> {
    let &Standing { ref games, wins, draws, pairs, .. } = standing;
    let mut text = String::new();
    for game in games {
        if let Some((loser, why)) = game.forfeit() {
            text += &format!("game {}: {loser} forfeits: {why}\n", game.number);
        }
    }
    for (n, entrant) in [&args.a, &args.b].into_iter().enumerate() {
        let (label, name, wins) = (LABELS[n], printable(&entrant.name), counted(wins[n], "win"));
        let (attack, usage) = (standing.attack_a_piece(n), standing.usage(n));
        let (time, pace) = (usage.ms_a_piece(), pieces_a_second(standing.games_of(n)));
        text += &format!(
            "{label}: {name}\n   {wins}; attack {attack:.2} and {time:.1} ms a piece; {pace:.2} pieces a second\n"
        );
        text += &usage.overruns_line();
    }
    let signed = |elo: Option<f64>| elo.map_or("unbounded".to_owned(), |it| format!("{it:+}"));
    let (elo, pair_counts) = (pairs.elo(), pairs.0.map(|count| count.to_string()).join(", "));
    let share = 100.0 * (wins[0] as f64 + draws as f64 / 2.0) / games.len().max(1) as f64;
    text += &format!(
        "{}, {}: A scores {share:.1}%\n\
         Pairs in which A scored 0, 0.5, 1, 1.5 and 2: {pair_counts}\n\
         Elo of A over B: {}, and at 95% from {} to {}\n",
        counted(games.len(), "game"),
        counted(draws, "draw"),
        signed(elo.estimate),
        signed(elo.low),
        signed(elo.high),
    );
    text.extend(standing.sprt_line());
    if let Some(folder) = &args.out {
        text += &format!("The matches are in {}; A is player 1 in the odd ones.\n", shown(folder));
    }
    output::print(text)
}

fn print_json(args: &cli::Duel, standing: &Standing) -> Result<()> {
    let Standing { games, wins, draws, pairs, .. } = standing;
    let (elo, both) = (pairs.elo(), [0, 1]);
    let usages = both.map(|bot| standing.usage(bot));
    output::print_json(&json!({
        "bots": [&args.a.name, &args.b.name],
        "rules": args.rules.word(),
        "games": games.len(),
        "wins": wins,
        "draws": draws,
        "pairs": pairs.0,
        "elo": elo.estimate,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "sprt": standing.verdict().map(|verdict| verdict.word()),
        "llr": standing.log_likelihood_ratio(),
        "attack_a_piece": both.map(|bot| standing.attack_a_piece(bot)),
        "pieces_a_second": both.map(|bot| pieces_a_second(standing.games_of(bot))),
        "ms_a_piece": usages.map(|usage| usage.ms_a_piece()),
        "overruns": usages.map(|usage| usage.overruns),
        "results": games.iter().map(game_json).collect::<Value>(),
    }))
}

fn game_json(game: &GameReport) -> Value {
    json!({
        "game": game.number,
        "seed": game.seed,
        "player_1": LABELS[game.seat_of_a],
        "winner": game.winner().map_or("draw", |n| LABELS[n]),
        "end": match game.end {
            MatchEnd::ToppedOut(_) => "topped-out",
            MatchEnd::OutOfPieces => "length",
            MatchEnd::Forfeit(..) => "forfeit",
        },
        "cause": game.forfeit().map(|(_, why)| why),
        "pieces": game.games.each_ref().map(Game::pieces),
        "overruns": game.usages.map(|usage| usage.overruns),
        "file": game.file.as_deref().map(shown),
    })
}
