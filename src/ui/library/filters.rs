//! What the library is narrowed down to, and the choices for each of its filters.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::engine::{Kind, Rules};
use crate::home::dates::{self, SECONDS_A_DAY};
use crate::home::{Filter, Search, commonest_first};
use crate::render::scene::Line;
use crate::text::capitalised;
use crate::ui::Context;
use crate::ui::cursor::wrapping_step;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FilterField {
    Mode,
    Opponent,
    Result,
    Date,
    Finished,
}

impl FilterField {
    pub const ALL: [Self; 5] =
        [Self::Mode, Self::Opponent, Self::Result, Self::Date, Self::Finished];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mode => "Mode",
            Self::Opponent => "Opponent",
            Self::Result => "Result",
            Self::Date => "Date",
            Self::Finished => "Finished",
        }
    }

    /// Returns the label of the choice that lets everything through.
    fn anything(self) -> &'static str {
        match self {
            Self::Mode => "all games",
            Self::Opponent => "anyone",
            Self::Result | Self::Finished => "any",
            Self::Date => "any time",
        }
    }
}

/// One value of a filter, with the search that choosing it leads to.
#[derive(Clone)]
pub(super) struct FilterChoice {
    /// `None` is the choice that lets everything through.
    label: Option<String>,
    search: Search,
}

pub(super) struct Filters {
    pub search: Search,
    /// The label of each field's choice, in the order of [`FilterField::ALL`].
    labels: [Option<String>; 5],
}

/// Drills are listed only when they are asked for.
fn all_games() -> Filter {
    Filter { drills: Some(false), ..Filter::default() }
}

impl Default for Filters {
    fn default() -> Self {
        Self {
            search: Search { games: all_games(), ..Search::default() },
            labels: Default::default(),
        }
    }
}

impl FilterChoice {
    pub fn label(&self, field: FilterField) -> &str {
        self.label.as_deref().unwrap_or(field.anything())
    }
}

impl Filters {
    pub fn line(&self, field: FilterField) -> Line {
        Line::new(field.name(), self.labels[field as usize].as_deref().unwrap_or(field.anything()))
    }

    pub fn are_any_set(&self) -> bool {
        self.labels.iter().any(Option::is_some)
    }

    /// Returns the filters in a few words, such as `Versus, against bob, lost`.
    pub fn in_words(&self) -> String {
        let word = |field: FilterField| {
            let label = self.labels[field as usize].as_ref()?;
            Some(match field {
                FilterField::Opponent => format!("against {label}"),
                FilterField::Finished => "finished".to_owned(),
                _ => label.clone(),
            })
        };
        let words: Vec<String> = FilterField::ALL.into_iter().filter_map(word).collect();
        capitalised(&if words.is_empty() {
            FilterField::Mode.anything().into()
        } else {
            words.join(", ")
        })
    }

    pub fn choose(&mut self, field: FilterField, choice: FilterChoice) {
        (self.labels[field as usize], self.search) = (choice.label, choice.search);
    }

    /// Returns the place of a field's present choice among its choices.
    pub fn place_among(&self, field: FilterField, choices: &[FilterChoice]) -> usize {
        choices.iter().position(|it| it.label == self.labels[field as usize]).unwrap_or(0)
    }

    /// Moves a field along its choices, and goes round at the ends.
    pub fn step(&mut self, field: FilterField, step: isize, context: &Context) {
        let mut choices = self.choices(field, context);
        let next = wrapping_step(self.place_among(field, &choices), step, choices.len());
        self.choose(field, choices.swap_remove(next));
    }

    /// The first choice lets everything through.
    pub fn choices(&self, field: FilterField, context: &Context) -> Vec<FilterChoice> {
        let now = &self.search;
        match field {
            FilterField::Mode => self.choices_of(all_games(), modes(), |search, games| {
                search.games = Filter { only_complete: now.games.only_complete, ..games };
            }),
            FilterField::Opponent => {
                let entries = context.home.games.library().iter();
                let names = commonest_first(entries.flat_map(|entry| entry.opponents()));
                let names = names.into_iter().map(|(name, _)| (name.clone(), Some(name)));
                self.choices_of(None, names, |search, name| search.opponent = name)
            }
            FilterField::Result => {
                let results = [
                    ("won", Ordering::Greater),
                    ("lost", Ordering::Less),
                    ("level", Ordering::Equal),
                ];
                let results = results.map(|(label, result)| (label, Some(result)));
                self.choices_of(None, results, |search, result| search.result = result)
            }
            FilterField::Date => {
                self.choices_of(None, periods(context), |search, period| search.period = period)
            }
            FilterField::Finished => self.choices_of(false, [("only", true)], |search, only| {
                search.games.only_complete = only;
            }),
        }
    }

    fn choices_of<T>(
        &self,
        anything: T,
        others: impl IntoIterator<Item = (impl ToString, T)>,
        apply: impl Fn(&mut Search, T),
    ) -> Vec<FilterChoice> {
        let others = others.into_iter().map(|(label, value)| (Some(label.to_string()), value));
        let choice = |(label, value)| {
            let mut search = self.search.clone();
            apply(&mut search, value);
            FilterChoice { label, search }
        };
        [(None, anything)].into_iter().chain(others).map(choice).collect()
    }
}

/// Returns each mode, each rule set that has matches, the drills, and the starred games.
fn modes() -> impl Iterator<Item = (&'static str, Filter)> {
    let all = all_games();
    let modes = Kind::titles().map(move |title| (title, Filter { title: Some(title), ..all }));
    modes.chain([
        ("modern rules", Filter { rules: Some(Rules::Modern), ..all }),
        ("league rules", Filter { rules: Some(Rules::League), ..all }),
        ("drills", Filter { drills: Some(true), ..all }),
        ("starred", Filter { only_starred: true, ..all }),
    ])
}

/// Returns the latest day, week and month, and then each month that has a game.
fn periods(context: &Context) -> Vec<(String, Option<RangeInclusive<u64>>)> {
    let since = |days: u64| Some(context.now().saturating_sub(days * SECONDS_A_DAY)..=u64::MAX);
    let recent = [("last 24 hours", 1), ("last 7 days", 7), ("last 30 days", 30)];
    let mut periods = Vec::from(recent.map(|(label, days)| (label.to_owned(), since(days))));
    let games = &context.home.games;
    let first_rounds = games.library().iter().map(|entry| &games.all()[entry.rounds[0]]);
    let mut times: Vec<u64> = first_rounds.filter_map(|game| game.summary()?.began).collect();
    times.sort_unstable();
    // Finding a local date is slow, so each month's first game is found by halving.
    while let Some(&last) = times.last() {
        let month = dates::month(last);
        let first = times.partition_point(|&time| time < last && dates::month(time) != month);
        periods.push((month, Some(times[first]..=last)));
        times.truncate(first);
    }
    periods
}
