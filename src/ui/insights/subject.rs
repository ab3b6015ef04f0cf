//! The sets of games that are reported on apart, since their figures cannot be compared.

use crate::engine::{Kind, Mode, Rules, Source};
use crate::home::{Home, SavedGame, Summary, name_with_rules};
use crate::text::{capitalised, counted};
use crate::versus::BotLevel;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    /// The game that they were imported from, if any.
    pub source: Option<Source>,
    pub kind: Kind,
}

/// Returns the player's games that were played to their end, the newest first.
fn complete_games(home: &Home) -> impl Iterator<Item = (&SavedGame, &Summary)> {
    let games = home.games.own().iter().filter_map(|saved| Some((saved, saved.summary()?)));
    games.filter(|(_, game)| {
        game.is_complete() && game.puzzle.is_none() && game.kind().mode() != Mode::Practice
    })
}

impl Subject {
    fn of(game: &Summary) -> Self {
        Self { source: game.source(), kind: game.kind() }
    }

    /// Returns each subject that has something to show. Imported matches come first, since they are
    /// imported to be studied, and then whatever was played last.
    pub fn all(home: &Home) -> Vec<Self> {
        // The record against the bot also counts matches that were left or have no recording.
        let has_a_record = |&rules: &Rules| {
            BotLevel::all().any(|level| home.progress.level_record(rules, level).matches() > 0)
        };
        let against_the_bot = Rules::ALL
            .into_iter()
            .filter(has_a_record)
            .map(|rules| Self { source: None, kind: Kind::modern(Mode::Versus).under(rules) });
        let mut subjects = Vec::new();
        for subject in complete_games(home).map(|(_, game)| Self::of(game)).chain(against_the_bot) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        subjects.sort_by_key(|subject| !(subject.is_versus() && subject.source.is_some()));
        subjects
    }

    /// Returns its games, the newest first.
    pub fn games(self, home: &Home) -> impl Iterator<Item = (&SavedGame, &Summary)> {
        complete_games(home).filter(move |(_, game)| Self::of(game) == self)
    }

    pub fn is_versus(self) -> bool {
        self.kind.mode() == Mode::Versus
    }

    /// Says whether the coach judges its moves.
    pub fn is_graded(self) -> bool {
        self.kind.rules().properties().has_srs
    }

    pub fn name(self) -> String {
        match self.source {
            Some(source) if self.kind.rules() == Rules::League && self.is_versus() => {
                format!("{} league", source.title())
            }
            Some(source) => format!("{} {}", source.title(), self.kind.name()),
            None => capitalised(&name_with_rules(self.kind)),
        }
    }

    pub fn noun(self) -> &'static str {
        if self.is_versus() { "round" } else { "game" }
    }

    /// Returns a text such as `3 rounds` or `1 game`.
    pub fn counted(self, count: impl TryInto<u64>) -> String {
        counted(count, self.noun())
    }
}
