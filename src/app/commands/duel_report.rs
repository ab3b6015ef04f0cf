//! What `blocktape duel` prints of matches. Each pair of values is A's and then B's.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::{Game, Seat};
use crate::home::problem::Result;
use crate::text::{counted, printable};
use crate::versus::{Elo, MatchEnd};

pub(super) const LABELS: [&str; 2] = ["A", "B"];

pub(super) struct GameReport {
    pub number: u32,
    pub seed: u64,
    pub seat_of_a: Seat,
    pub end: MatchEnd,
    pub file: Option<PathBuf>,
    pub games: [Game; 2],
    /// A bot that failed has none.
    pub efforts: [Option<Effort>; 2],
}

/// The processor time that some moves took.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub time: Duration,
    pub moves: u32,
    /// How many of its first choices could not be played.
    pub fallbacks: usize,
}

impl Effort {
    pub fn warn_of_fallbacks(label: &str, all: impl Iterator<Item = Self>) {
        if let count @ 1.. = all.map(|it| it.fallbacks).sum::<usize>() {
            let choices = counted(count, "first choice");
            output::warn(format_args!(
                "{choices} of {label} could not be played, so later ones were; --strict says why"
            ));
        }
    }

    pub fn ms_a_piece(all: impl Iterator<Item = Self>) -> f64 {
        a_piece(all.map(|it| (1000.0 * it.time.as_secs_f64(), it.moves)))
    }
}

/// The sum of some totals over the sum of their pieces, to three decimals.
pub(super) fn a_piece(totals_and_pieces: impl Iterator<Item = (f64, u32)>) -> f64 {
    let (total, pieces) =
        totals_and_pieces.fold((0.0, 0.0), |all, it| (all.0 + it.0, all.1 + f64::from(it.1)));
    (1000.0 * total / f64::max(pieces, 1.0)).round() / 1000.0
}

impl GameReport {
    /// 0 for A, 1 for B, or `None` for a draw.
    fn winner(&self) -> Option<usize> {
        let seat = match self.end {
            MatchEnd::ToppedOut(winner) => winner.seat()?,
            MatchEnd::Forfeit(loser, _) => loser.other(),
            MatchEnd::OutOfPieces => return None,
        };
        Some(usize::from(seat != self.seat_of_a))
    }

    /// Who forfeited it, and why.
    fn forfeit(&self) -> Option<(&str, &str)> {
        let MatchEnd::Forfeit(loser, why) = &self.end else { return None };
        Some((LABELS[usize::from(*loser != self.seat_of_a)], why))
    }
}

struct Totals {
    wins: [usize; 2],
    draws: usize,
    points_of_a: f64,
    elo: Elo,
    attack_a_piece: [f64; 2],
    ms_a_piece: [f64; 2],
}

impl Totals {
    fn of(games: &[GameReport]) -> Self {
        let count = |winner: Option<usize>| games.iter().filter(|it| it.winner() == winner).count();
        let (wins, draws) = ([count(Some(0)), count(Some(1))], count(None));
        let points_of_a = wins[0] as f64 + draws as f64 / 2.0;
        let attack = |game: &Game| (f64::from(game.attack()), game.pieces());
        Self {
            wins,
            draws,
            points_of_a,
            elo: Elo::of(points_of_a, games.len() as f64),
            attack_a_piece: [0, 1].map(|n| a_piece(games.iter().map(|it| attack(&it.games[n])))),
            ms_a_piece: [0, 1]
                .map(|n| Effort::ms_a_piece(games.iter().filter_map(|it| it.efforts[n]))),
        }
    }
}

pub(super) fn print(args: &cli::Duel, games: &[GameReport]) -> Result<()> {
    for (bot, label) in LABELS.into_iter().enumerate() {
        Effort::warn_of_fallbacks(label, games.iter().filter_map(|it| it.efforts[bot]));
    }
    if args.json { print_json(args, games) } else { print_text(args, games) }
}

fn print_text(args: &cli::Duel, games: &[GameReport]) -> Result<()> {
    let Totals { wins, draws, points_of_a, elo, attack_a_piece, ms_a_piece } = Totals::of(games);
    let mut text = String::new();
    for game in games {
        if let Some((loser, why)) = game.forfeit() {
            text += &format!("game {}: {loser} forfeits: {why}\n", game.number);
        }
    }
    for (n, entrant) in [&args.a, &args.b].into_iter().enumerate() {
        let (label, name, wins) = (LABELS[n], printable(&entrant.name), counted(wins[n], "win"));
        let (attack, time) = (attack_a_piece[n], ms_a_piece[n]);
        text +=
            &format!("{label}: {name}\n   {wins}; attack {attack:.2} and {time:.1} ms a piece\n");
    }
    let signed = |elo: Option<f64>| elo.map_or("unbounded".to_owned(), |it| format!("{it:+}"));
    let share = 100.0 * points_of_a / games.len().max(1) as f64;
    text += &format!(
        "{}, {}: A scores {share:.1}%\nElo of A over B: {}, and at 95% from {} to {}\n",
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

fn print_json(args: &cli::Duel, games: &[GameReport]) -> Result<()> {
    let Totals { wins, draws, elo, attack_a_piece, ms_a_piece, .. } = Totals::of(games);
    output::print_json(&json!({
        "bots": [&args.a.name, &args.b.name],
        "games": games.len(),
        "wins": wins,
        "draws": draws,
        "elo": elo.estimate,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "attack_a_piece": attack_a_piece,
        "ms_a_piece": ms_a_piece,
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
        "file": game.file.as_deref().map(shown),
    })
}
