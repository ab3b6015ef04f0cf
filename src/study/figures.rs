//! A game's figures.

use super::finesse;
use super::log::LogEntry;
use super::rates::Totals;
use crate::engine::{Clear, Game, Lock, TICKS_PER_SECOND};
use crate::replay::{Header, Replay, TurnReader};
use crate::word::Word;

pub(crate) const SPLIT_LINES: u32 = 10;
/// An opener that ends in an all clear takes up to three bags.
pub(super) const OPENER_PIECES: usize = 21;

#[derive(Clone)]
pub(crate) struct Figures {
    pub game: Game,
    /// The presses of every key, the drops and holds too. `None` where repeats are unknown.
    pub keys: Option<u32>,
    /// `None` where repeats are unknown, and in classic.
    pub finesse_faults: Option<u32>,
    pub pieces_with_faults: u32,
    /// How often each kind came, in the order of [`Clear`].
    clear_counts: [u32; Clear::WORDS.len()],
    pub all_clears: u32,
    /// How many of the cleared rows had garbage in them.
    pub garbage_cleared: u32,
    /// The singles and doubles that were not on the way to an all clear.
    pub(super) wasteful_clears: Vec<Lock>,
    /// The tick at which the 10th line went, the 20th, and so on.
    pub splits: Vec<u32>,
    /// The ticks that each piece took.
    pub times: Vec<u32>,
}

impl Figures {
    pub fn of(replay: &Replay) -> Self {
        let (mut figures, mut reader) = (Self::new(replay.header()), TurnReader::new(replay));
        while let Some(turn) = reader.next_turn(replay.events(), replay.end()) {
            figures.add(&LogEntry::of(turn, replay.header()));
        }
        Self { game: reader.game().clone(), ..figures }
    }

    /// The figures before any turn. Whoever adds the turns must set `game` at the end.
    pub(super) fn new(header: &Header) -> Self {
        Self {
            game: Game::new(&header.setup),
            keys: header.knows_repeats.then_some(0),
            finesse_faults: finesse::can_be_judged(header).then_some(0),
            pieces_with_faults: 0,
            clear_counts: Default::default(),
            all_clears: 0,
            garbage_cleared: 0,
            wasteful_clears: Vec::new(),
            splits: Vec::new(),
            times: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, entry: &LogEntry) {
        let (turn, lock) = (&entry.turn, entry.turn.lock);
        if let Some(keys) = &mut self.keys {
            *keys += turn.inputs().filter(|input| !input.is_repeat()).count() as u32;
        }
        if let Some(faults) = &mut self.finesse_faults {
            *faults += entry.finesse_faults();
        }
        self.pieces_with_faults += u32::from(entry.finesse_faults() > 0);
        self.clear_counts[lock.clear() as usize] += 1;
        self.garbage_cleared += turn.before.garbage_cleared_by(&lock);
        if lock.is_all_clear() {
            self.all_clears += 1;
            let is_too_early = |it: &Lock| lock.number() - it.number() >= OPENER_PIECES as u32;
            self.wasteful_clears.truncate(self.wasteful_clears.partition_point(is_too_early));
        } else if matches!(lock.clear(), Clear::Single | Clear::Double) {
            self.wasteful_clears.push(lock);
        }
        let lines = turn.before.lines() + lock.rows();
        self.splits.resize((lines / SPLIT_LINES) as usize, lock.tick());
        self.times.push(turn.ticks());
    }

    pub fn totals(&self) -> Totals {
        Totals {
            ticks: self.game.tick().into(),
            pieces: self.game.pieces().into(),
            attack: self.game.attack().into(),
            garbage_cleared: self.garbage_cleared.into(),
        }
    }

    pub fn count_of(&self, clear: Clear) -> u32 {
        self.clear_counts[clear as usize]
    }

    /// The kinds of clear that came, with how often.
    pub fn clears(&self) -> impl Iterator<Item = (Clear, u32)> {
        let all = Clear::WORDS.iter().map(|&(clear, _)| (clear, self.count_of(clear)));
        all.filter(|&(clear, count)| clear != Clear::None && count > 0)
    }

    /// The splits for people to read. A script with no waits has none.
    pub fn timed_splits(&self) -> &[u32] {
        if self.game.tick() > 0 { &self.splits } else { &[] }
    }

    pub fn a_piece(&self, total: u32) -> f64 {
        f64::from(total) / f64::from(self.game.pieces().max(1))
    }

    /// `None` for a game that took no time.
    pub fn pieces_a_second(&self) -> Option<f64> {
        per_second(self.game.pieces() as usize, self.game.tick())
    }

    /// Pieces a second in at most this many stretches, each of as many pieces as the others or one more.
    pub fn pace(&self, stretches: usize) -> Vec<f64> {
        let (pieces, stretches) = (self.times.len(), stretches.min(self.times.len()));
        let stretch = |n: usize| &self.times[n * pieces / stretches..(n + 1) * pieces / stretches];
        let pace =
            (0..stretches).map(stretch).map(|times| per_second(times.len(), times.iter().sum()));
        pace.collect::<Option<_>>().unwrap_or_default()
    }

    /// Each kind of clear as players write it, with how often it came.
    pub fn named_clears(&self) -> Vec<(String, u32)> {
        let mut named: Vec<_> =
            self.clears().map(|(clear, count)| (clear.in_words(), count)).collect();
        if self.all_clears > 0 {
            named.push(("all clear".to_owned(), self.all_clears));
        }
        named
    }

    /// The headline figures that apply to the game, each with its name.
    pub fn headlines(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        if let Some(pace) = self.pieces_a_second() {
            lines.push(("Pieces a second", pace_in_words(pace)));
        }
        if let Some(keys) = self.keys {
            lines.push(("Keys a piece", format!("{:.2}", self.a_piece(keys))));
        }
        if let Some(faults) = self.finesse_faults {
            let clean = 100.0 * (1.0 - self.a_piece(self.pieces_with_faults));
            lines.push(("Finesse faults", format!("{faults}, {:.0}% clean", clean.floor())));
        }
        if self.game.rules().properties().has_attack {
            let attack = self.game.attack();
            lines.push(("Attack", format!("{attack}, {:.2} a piece", self.a_piece(attack))));
        }
        if self.game.is_versus() {
            let game = &self.game;
            lines.push(("Sent, cancelled", format!("{}, {}", game.sent(), game.cancelled())));
            lines.push((
                "Garbage risen, dug",
                format!("{}, {}", game.risen(), self.garbage_cleared),
            ));
            if let (Some(apm), Some(vs)) = (self.totals().apm(), self.totals().vs()) {
                lines.push(("Attack a minute", format!("{apm:.1}")));
                lines.push(("Versus score", format!("{vs:.1}")));
            }
        }
        lines
    }
}

/// Rounded down, as the figure in play is.
pub(crate) fn pace_in_words(pace: f64) -> String {
    format!("{:.2}", (pace * 100.0).floor() / 100.0)
}

fn per_second(pieces: usize, ticks: u32) -> Option<f64> {
    if ticks == 0 {
        return None;
    }
    Some(pieces as f64 * f64::from(TICKS_PER_SECOND) / f64::from(ticks))
}
