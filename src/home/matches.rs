//! The library's entries: the rounds of one match together, and every other game by itself.

use std::cell::RefCell;
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::games::Filter;
use super::owner::Owner;
use super::saved_game::SavedGame;
use super::summary::Summary;
use crate::engine::{TICKS_PER_SECOND, Winner};

/// A round that was played here joins the set before it, if it began within this many seconds of
/// that set's end.
const LONGEST_BREAK: u64 = 5 * 60;

pub(crate) struct LibraryEntry {
    /// Positions in [`Games::all`](super::Games::all), from the first round on.
    pub rounds: Vec<usize>,
    pub is_own: bool,
    /// `None` unless it is a match.
    pub score: Option<MatchScore>,
}

/// Both arrays start with the side that the rounds open on, which in their own match is the player's.
pub(crate) struct MatchScore {
    pub players: [String; 2],
    pub wins: [u32; 2],
}

/// The default finds every entry.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Search {
    /// A match is found if any of its rounds passes.
    pub games: Filter,
    pub opponent: Option<String>,
    /// How the player's wins compare with the opponent's. Only their own matches have a result.
    pub result: Option<Ordering>,
    /// When the first round began, in seconds since 1970.
    pub period: Option<RangeInclusive<u64>>,
}

#[derive(Default)]
pub(super) struct Library {
    /// The newest comes first.
    pub entries: Vec<Rc<LibraryEntry>>,
    last_search: RefCell<Option<(Search, Found)>>,
}

pub(crate) type Found = Rc<[Rc<LibraryEntry>]>;

impl LibraryEntry {
    /// Both players of somebody else's match count as opponents.
    pub fn opponents(&self) -> &[String] {
        self.score.as_ref().map_or(&[], |score| &score.players[usize::from(self.is_own)..])
    }

    /// Returns how the player's wins compare with the opponent's, in a match of their own.
    pub fn result(&self) -> Option<Ordering> {
        let [own, other] = self.score.as_ref().filter(|_| self.is_own)?.wins;
        (own + other > 0).then(|| own.cmp(&other))
    }
}

impl Search {
    fn finds(&self, entry: &LibraryEntry, all: &[SavedGame]) -> bool {
        let began = all[entry.rounds[0]].summary().and_then(|game| game.began);
        let is_within = |period: &RangeInclusive<u64>| began.is_some_and(|it| period.contains(&it));
        entry.rounds.iter().any(|&round| self.games.passes(&all[round]))
            && self.opponent.as_ref().is_none_or(|name| entry.opponents().contains(name))
            && self.result.is_none_or(|result| entry.result() == Some(result))
            && self.period.as_ref().is_none_or(is_within)
    }
}

impl Library {
    /// The games come newest first.
    pub fn of(all: &[SavedGame], owner: &Owner) -> Self {
        let mut entries: Vec<LibraryEntry> = Vec::new();
        // Each pairing has the place of its latest entry, and that entry's latest round.
        let mut latest: HashMap<_, (usize, &Summary)> = HashMap::new();
        for (position, saved) in all.iter().enumerate().rev() {
            let is_own = saved.summary().is_some_and(|game| owner.owns(game));
            let mut entry = LibraryEntry { rounds: vec![position], is_own, score: None };
            let Some((game, versus)) =
                saved.summary().and_then(|it| Some(it).zip(it.versus.as_ref()))
            else {
                entries.push(entry);
                continue;
            };
            let seats = [versus.own_seat(), versus.own_seat().other()];
            let players = seats.map(|seat| &versus.players[seat]);
            let wins = seats.map(|seat| versus.winner().and_then(Winner::seat) == Some(seat));
            // All the rounds of an imported match have its file's date.
            let import = game.source().map(|source| (source as u8, game.began));
            let pairing = (players, is_own, import, game.kind());
            let place = match latest.get(&pairing) {
                Some(&(place, before)) if import.is_some() || follows_on(before, game) => {
                    entries[place].rounds.push(position);
                    place
                }
                _ => {
                    entry.score =
                        Some(MatchScore { players: players.map(String::clone), wins: [0; 2] });
                    entries.push(entry);
                    entries.len() - 1
                }
            };
            if let Some(score) = &mut entries[place].score {
                score.wins = [0, 1].map(|side| score.wins[side] + u32::from(wins[side]));
            }
            latest.insert(pairing, (place, game));
        }
        Self { entries: entries.into_iter().rev().map(Rc::new).collect(), ..Self::default() }
    }

    /// The latest search is remembered, since a screen repeats it whenever it draws.
    pub fn search(&self, search: &Search, all: &[SavedGame]) -> Found {
        let mut last = self.last_search.borrow_mut();
        last.take_if(|(last_search, _)| last_search != search);
        let find = || self.entries.iter().filter(|it| search.finds(it, all)).cloned().collect();
        Rc::clone(&last.get_or_insert_with(|| (search.clone(), find())).1)
    }

    pub fn forget_the_last_search(&self) {
        self.last_search.take();
    }
}

fn follows_on(before: &Summary, round: &Summary) -> bool {
    let length = u64::from(before.ticks / TICKS_PER_SECOND);
    let times = before.began.zip(round.began);
    times.is_some_and(|(earlier, later)| later.abs_diff(earlier) <= length + LONGEST_BREAK)
}

/// Returns each name with how often it comes, the commonest first.
pub(crate) fn commonest_first<'a>(names: impl Iterator<Item = &'a String>) -> Vec<(String, usize)> {
    let mut counts: HashMap<&String, usize> = HashMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(name, count)| (Reverse(count), name));
    counts.into_iter().map(|(name, count)| (name.clone(), count)).collect()
}
