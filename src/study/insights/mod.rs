//! A report across many games: a player beside their opponents, their habits, and how they lose.

mod digest;
mod json;
mod text;

use std::collections::{BTreeMap, HashSet};

#[cfg(test)]
pub(crate) use self::digest::FaultCount;
pub(crate) use self::digest::{GameDigest, HEIGHT_BANDS, PACE_BANDS, PENDING_BANDS, SideDigest};
use super::{DeathCause, Reason, Scorecard, Totals};

/// Nothing is concluded from fewer games than this, or from fewer moves.
pub(crate) const FEWEST_GAMES: u32 = 3;
pub(crate) const FEWEST_MOVES: u32 = 30;
/// A habit is worth working on once it has been seen this often.
const FEWEST_FAULTS: u32 = 5;
const MOST_EXAMPLES: usize = 5;
/// A side leads while its win chance is at least this.
pub(crate) const LEAD: u8 = 70;
const MOST_PERIODS: usize = 8;
const FEWEST_IN_A_PERIOD: usize = 5;
pub(crate) const FEWEST_FOR_A_TREND: usize = 2 * FEWEST_IN_A_PERIOD;

/// One game of the report. `Place` says where to find it again, such as a file and a round.
#[derive(Clone)]
pub(crate) struct ReportedGame<Place> {
    pub digest: GameDigest,
    /// The index of the player's own side.
    pub own_side: usize,
    /// When it was played, in seconds since 1970.
    pub played_at: Option<u64>,
    pub place: Place,
}

/// Some sides of games, added up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub games: u32,
    pub won: u32,
    pub totals: Totals,
    pub scorecard: Scorecard,
}

/// The player's accuracy in one band of heights, pending lines or paces.
pub(crate) struct Band {
    pub name: &'static str,
    pub scorecard: Scorecard,
    /// How many games had a move in the band.
    pub games: u32,
}

pub(crate) struct HabitReport<Place> {
    pub reason: Reason,
    pub count: u32,
    pub games: u32,
    pub per_100_pieces: f64,
    /// This is `None` where there are no opponents.
    pub opponents_per_100_pieces: Option<f64>,
    /// The sum of the moves' losses, by which the habits are ordered.
    pub loss: f32,
    /// Each example is a game and a piece. The worst comes first, and no two are from one game.
    pub examples: Vec<(Place, u32)>,
}

pub(crate) struct Period {
    /// When its first game was played, if that is known.
    pub from: Option<u64>,
    pub tally: Tally,
}

/// The player's solo games of one kind.
pub(crate) struct SoloReport {
    pub kind: String,
    pub tally: Tally,
    pub is_against_the_clock: bool,
    /// The results in the order of play: the ticks of each finished game against the clock, and
    /// otherwise each game's score.
    pub results: Vec<u64>,
}

pub(crate) struct Insights<Place> {
    /// How many rounds of matches there are. With none, the figures down to the trend are of the solo games.
    pub rounds: u32,
    pub you: Tally,
    pub opponents: Tally,
    pub wins: Tally,
    pub losses: Tally,
    /// The costliest habit comes first.
    pub habits: Vec<HabitReport<Place>>,
    /// How many lost rounds had each cause, the commonest first.
    pub deaths: Vec<(DeathCause, u32)>,
    pub by_height: Vec<Band>,
    pub by_pending: Vec<Band>,
    pub by_pace: Vec<Band>,
    /// The commonest opener comes first.
    pub openers: Vec<(String, Tally)>,
    /// These are the decided rounds in which the player led at some time, and those in which the opponent did.
    pub when_leading: Tally,
    pub when_behind: Tally,
    /// The oldest period comes first. There are none if the games are too few for two.
    pub trend: Vec<Period>,
    pub solo: Vec<SoloReport>,
}

impl<Place> ReportedGame<Place> {
    fn own(&self) -> &SideDigest {
        &self.digest.sides[self.own_side]
    }

    fn opponent(&self) -> Option<&SideDigest> {
        self.digest.sides.get(1 - self.own_side)
    }
}

impl Tally {
    fn of<'a>(sides: impl IntoIterator<Item = &'a SideDigest>) -> Self {
        let mut tally = Self::default();
        for side in sides {
            tally.add(side);
        }
        tally
    }

    fn add(&mut self, side: &SideDigest) {
        self.games += 1;
        self.won += u32::from(side.has_won == Some(true));
        self.totals += side.totals;
        self.scorecard += side.scorecard();
    }

    fn per_100_pieces(&self, count: u32) -> Option<f64> {
        (self.totals.pieces > 0).then(|| 100.0 * f64::from(count) / self.totals.pieces as f64)
    }
}

impl SoloReport {
    pub fn best(&self) -> Option<u64> {
        let results = self.results.iter().copied();
        if self.is_against_the_clock { results.min() } else { results.max() }
    }

    pub fn median(&self) -> Option<u64> {
        let mut results = self.results.clone();
        results.sort_unstable();
        results.get(results.len() / 2).copied()
    }
}

impl<Place: Clone> Insights<Place> {
    /// A game that is given twice counts once. Games with no date keep their order.
    pub fn of<'a>(all: impl IntoIterator<Item = &'a ReportedGame<Place>>) -> Self
    where
        Place: 'a,
    {
        let mut seen = HashSet::new();
        let mut games: Vec<_> =
            all.into_iter().filter(|game| seen.insert(game.digest.key)).collect();
        games.sort_by_key(|game| game.played_at);
        let (matches, solo): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| game.digest.is_a_match());
        let games = if matches.is_empty() { &solo } else { &matches };

        let own = || games.iter().map(|game| game.own());
        let with_result =
            |has_won: bool| Tally::of(own().filter(|side| side.has_won == Some(has_won)));
        let decided = || games.iter().filter(|game| game.own().has_won.is_some());
        let has_led = |side: &SideDigest| side.best_chance >= LEAD;
        let (you, opponents) =
            (Tally::of(own()), Tally::of(games.iter().filter_map(|game| game.opponent())));
        Self {
            rounds: matches.len() as u32,
            you,
            opponents,
            wins: with_result(true),
            losses: with_result(false),
            habits: habits(games, &you, &opponents),
            deaths: deaths(own()),
            by_height: bands(&HEIGHT_BANDS, own().map(|side| &side.by_height[..])),
            by_pending: bands(&PENDING_BANDS, own().map(|side| &side.by_pending[..])),
            by_pace: bands(&PACE_BANDS, own().map(|side| &side.by_pace[..])),
            openers: openers(own()),
            when_leading: Tally::of(decided().map(|game| game.own()).filter(|side| has_led(side))),
            when_behind: Tally::of(
                decided()
                    .filter(|game| game.opponent().is_some_and(has_led))
                    .map(|game| game.own()),
            ),
            trend: trend(games),
            solo: solo_reports(&solo),
        }
    }
}

impl<Place> Insights<Place> {
    /// Returns the one habit to work on, unless the games are too few to say.
    pub fn focus(&self) -> Option<&HabitReport<Place>> {
        self.habits.iter().find(|habit| habit.is_established())
    }
}

impl<Place> HabitReport<Place> {
    /// Whether it has come often enough to conclude anything from.
    pub fn is_established(&self) -> bool {
        self.count >= FEWEST_FAULTS && self.games >= FEWEST_GAMES
    }
}

fn habits<Place: Clone>(
    games: &[&ReportedGame<Place>],
    you: &Tally,
    opponents: &Tally,
) -> Vec<HabitReport<Place>> {
    let mut by_reason = BTreeMap::<Reason, Vec<_>>::new();
    for game in games {
        for fault in &game.own().faults {
            by_reason.entry(fault.reason).or_default().push((fault, &game.place));
        }
    }
    let mut habits = Vec::new();
    for (reason, mut faults) in by_reason {
        let theirs = games.iter().filter_map(|game| game.opponent()).flat_map(|side| &side.faults);
        let their_count =
            theirs.filter(|fault| fault.reason == reason).map(|fault| fault.count).sum();
        let count = faults.iter().map(|(fault, _)| fault.count).sum();
        faults.sort_by(|a, b| b.0.worst.0.total_cmp(&a.0.worst.0));
        let examples = faults.iter().take(MOST_EXAMPLES);
        habits.push(HabitReport {
            reason,
            count,
            games: faults.len() as u32,
            per_100_pieces: you.per_100_pieces(count).unwrap_or(0.0),
            opponents_per_100_pieces: opponents.per_100_pieces(their_count),
            loss: faults.iter().map(|(fault, _)| fault.loss).sum(),
            examples: examples.map(|&(fault, place)| (place.clone(), fault.worst.1)).collect(),
        });
    }
    habits.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    habits
}

fn deaths<'a>(sides: impl Iterator<Item = &'a SideDigest>) -> Vec<(DeathCause, u32)> {
    let mut counts = BTreeMap::new();
    for cause in sides.filter_map(|side| side.death) {
        *counts.entry(cause).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn bands<'a>(
    limits: &[(u32, &'static str)],
    sides: impl Iterator<Item = &'a [Scorecard]>,
) -> Vec<Band> {
    let empty =
        |&(_, name): &(u32, &'static str)| Band { name, scorecard: Scorecard::default(), games: 0 };
    let mut bands: Vec<Band> = limits.iter().map(empty).collect();
    for cards in sides {
        for (band, &card) in bands.iter_mut().zip(cards) {
            band.scorecard += card;
            band.games += u32::from(card.moves > 0);
        }
    }
    bands
}

fn openers<'a>(sides: impl Iterator<Item = &'a SideDigest>) -> Vec<(String, Tally)> {
    let mut tallies = BTreeMap::<String, Tally>::new();
    for side in sides {
        if let Some(name) = &side.opener {
            tallies.entry(name.clone()).or_default().add(side);
        }
    }
    let mut tallies = Vec::from_iter(tallies);
    tallies.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.games));
    tallies
}

/// Cuts the games into periods of nearly equal numbers.
fn trend<Place>(games: &[&ReportedGame<Place>]) -> Vec<Period> {
    let periods = (games.len() / FEWEST_IN_A_PERIOD).min(MOST_PERIODS);
    let period = |n: usize| {
        let games = &games[n * games.len() / periods..(n + 1) * games.len() / periods];
        Period { from: games[0].played_at, tally: Tally::of(games.iter().map(|game| game.own())) }
    };
    if games.len() < FEWEST_FOR_A_TREND { Vec::new() } else { (0..periods).map(period).collect() }
}

fn solo_reports<Place>(games: &[&ReportedGame<Place>]) -> Vec<SoloReport> {
    let mut reports = BTreeMap::new();
    for game in games {
        let (GameDigest { kind, is_against_the_clock, .. }, side) = (&game.digest, game.own());
        let report = reports.entry(kind).or_insert_with(|| SoloReport {
            kind: kind.clone(),
            tally: Tally::default(),
            is_against_the_clock: *is_against_the_clock,
            results: Vec::new(),
        });
        report.tally.add(side);
        match is_against_the_clock {
            true => report.results.extend(side.is_finished.then_some(side.totals.ticks)),
            false => report.results.push(side.score),
        }
    }
    let mut reports: Vec<SoloReport> = reports.into_values().collect();
    reports.sort_by_key(|report| std::cmp::Reverse(report.tally.games));
    reports
}
