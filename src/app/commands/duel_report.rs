//! What `blocktape duel` prints of matches. Each pair of values is A's and then B's.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::duel_usage::{Usage, per_piece};
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::{Game, Seat};
use crate::home::problem::Result;
use crate::text::{counted, printable};
use crate::versus::{GameResult, MatchEnd, Pentanomial};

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

struct Totals {
    wins: [usize; 2],
    draws: usize,
    pairs: Pentanomial,
    attack_a_piece: [f64; 2],
    usages: [Usage; 2],
}

impl Totals {
    fn of(games: &[GameReport]) -> Self {
        let count = |winner: Option<usize>| games.iter().filter(|it| it.winner() == winner).count();
        let attack = |game: &Game| (f64::from(game.attack()), game.pieces());
        let mut pairs = Pentanomial::default();
        for games_on_one_seed in games.chunk_by(|a, b| a.seed == b.seed) {
            // An interrupted duel may have only half of a pair.
            if let [first, second] = games_on_one_seed {
                pairs.add([first.result_for_a(), second.result_for_a()]);
            }
        }
        Self {
            wins: [count(Some(0)), count(Some(1))],
            draws: count(None),
            pairs,
            attack_a_piece: [0, 1].map(|n| per_piece(games.iter().map(|it| attack(&it.games[n])))),
            usages: [0, 1].map(|n| games.iter().map(|it| it.usages[n]).sum()),
        }
    }
}

pub(super) fn print(args: &cli::Duel, games: &[GameReport]) -> Result<()> {
    let totals = Totals::of(games);
    for (usage, label) in totals.usages.iter().zip(LABELS) {
        usage.warn_of_illegal_first_choices(label);
    }
    if args.json { print_json(args, games, totals) } else { print_text(args, games, totals) }
}

fn print_text(args: &cli::Duel, games: &[GameReport], totals: Totals) -> Result<()> {
    let Totals { wins, draws, pairs, attack_a_piece, usages } = totals;
    let mut text = String::new();
    for game in games {
        if let Some((loser, why)) = game.forfeit() {
            text += &format!("game {}: {loser} forfeits: {why}\n", game.number);
        }
    }
    for (n, entrant) in [&args.a, &args.b].into_iter().enumerate() {
        let (label, name, wins) = (LABELS[n], printable(&entrant.name), counted(wins[n], "win"));
        let (attack, time) = (attack_a_piece[n], usages[n].ms_a_piece());
        text +=
            &format!("{label}: {name}\n   {wins}; attack {attack:.2} and {time:.1} ms a piece\n");
        text += &usages[n].overruns_line();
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
    if let Some(folder) = &args.out {
        text += &format!("The matches are in {}; A is player 1 in the odd ones.\n", shown(folder));
    }
    output::print(text)
}

fn print_json(args: &cli::Duel, games: &[GameReport], totals: Totals) -> Result<()> {
    let Totals { wins, draws, pairs, attack_a_piece, usages } = totals;
    let elo = pairs.elo();
    output::print_json(&json!({
        "bots": [&args.a.name, &args.b.name],
        "games": games.len(),
        "wins": wins,
        "draws": draws,
        "pairs": pairs.0,
        "elo": elo.estimate,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "attack_a_piece": attack_a_piece,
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
