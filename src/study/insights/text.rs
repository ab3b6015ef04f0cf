//! A report in words and tables, as `insights` prints it.

use std::fmt::Display;

use super::{Band, FEWEST_GAMES, FEWEST_MOVES, HabitReport, Insights, LEAD, SoloReport, Tally};
use crate::engine::TICKS_PER_SECOND;
use crate::study::Rank;
use crate::text::{capitalised, counted};

const MOST_HABITS: usize = 6;
const TOO_FEW: &str = "too few to say";

impl<Place> Insights<Place> {
    /// `place` names a game, and `date` writes a time.
    pub fn to_text(
        &self,
        place: impl Fn(&Place) -> String,
        date: impl Fn(u64) -> String,
    ) -> String {
        let period =
            |it: &super::Period| self.row(&it.from.map_or("no date".to_owned(), &date), &it.tally);
        let opener = |(name, tally): &(String, Tally)| self.row(name, tally);
        let death = |&(cause, count): &(crate::study::DeathCause, u32)| {
            format!(
                "{:28}{count} of {}",
                capitalised(cause.phrase()),
                counted(self.losses.games, "lost round")
            )
        };
        let compared = [
            ("You", &self.you),
            ("Opponents", &self.opponents),
            ("Your wins", &self.wins),
            ("Your losses", &self.losses),
        ];
        let compared = compared
            .into_iter()
            .filter(|(_, tally)| tally.games > 0)
            .map(|(name, tally)| self.row(name, tally));
        let sections: [(&str, Vec<String>); 11] = [
            ("Figures", self.table(compared.chain(self.rank_row()))),
            ("How you lose", self.deaths.iter().map(death).collect()),
            ("Leads", self.lead_sentences()),
            (
                "Habits, the costliest first",
                self.habits
                    .iter()
                    .take(MOST_HABITS)
                    .flat_map(|it| habit_lines(it, &place))
                    .collect(),
            ),
            ("Accuracy by the height of your stack", band_lines(&self.by_height)),
            (
                "Accuracy by the lines pending",
                if self.rounds > 0 { band_lines(&self.by_pending) } else { Vec::new() },
            ),
            ("Accuracy by your pace, in pieces a second", band_lines(&self.by_pace)),
            ("Openers", self.table(self.openers.iter().map(opener))),
            ("Trend", self.table(self.trend.iter().map(period))),
            ("Solo games", self.solo.iter().map(solo_line).collect()),
            ("What to work on", self.focus_sentences()),
        ];
        let mut text = String::new();
        for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("\n{title}\n");
            text.extend(lines.iter().map(|line| format!("  {}\n", line.trim_end())));
        }
        text
    }

    /// Returns the rank that the player's attack a minute is nearest to, if the rounds are enough to say.
    pub fn rank(&self) -> Option<&'static Rank> {
        self.you.totals.apm().filter(|_| self.rounds >= FEWEST_GAMES).map(Rank::nearest)
    }

    fn table(&self, rows: impl Iterator<Item = String>) -> Vec<String> {
        let (mut rows, won) = (rows.peekable(), self.wins_column("won"));
        let headings =
            format!("{:22}games{won}  pieces/s  attack/min  versus  attack/piece  accuracy", "");
        rows.peek().map(|_| headings).into_iter().chain(rows).collect()
    }

    fn row(&self, name: &str, Tally { games, won, totals, scorecard }: &Tally) -> String {
        let figure = |value: Option<f64>, digits: usize| {
            value.map_or("-".to_owned(), |it| format!("{it:.digits$}"))
        };
        let (won, pps) = (self.wins_column(won), figure(totals.pps(), 2));
        let (apm, vs) = (figure(totals.apm(), 1), figure(totals.vs(), 1));
        let (app, accuracy) = (figure(totals.app(), 2), figure(scorecard.accuracy(), 1));
        format!("{name:22}{games:>5}{won}{pps:>10}{apm:>12}{vs:>8}{app:>14}{accuracy:>10}")
    }

    /// Nobody wins a solo game, so a report with no matches leaves this column out.
    fn wins_column(&self, text: impl Display) -> String {
        if self.rounds > 0 { format!("{text:>6}") } else { String::new() }
    }

    fn rank_row(&self) -> Option<String> {
        let (rank, blank) = (self.rank()?, "");
        let (name, apm, vs) = (format!("Rank {}, the nearest", rank.name), rank.apm(), rank.vs());
        Some(format!("{name:22}{blank:11}{:>10.2}{apm:>12.1}{vs:>8.1}{:>14.2}", rank.pps, rank.app))
    }

    /// Returns a sentence on leads that were kept, and one on comebacks.
    pub fn lead_sentences(&self) -> Vec<String> {
        let (ahead, behind) = (&self.when_leading, &self.when_behind);
        let rounds = |tally: &Tally| format!("{} of {}", tally.won, counted(tally.games, "round"));
        let sentences = [
            (ahead, format!("You won {} in which your chance reached {LEAD}%.", rounds(ahead))),
            (
                behind,
                format!("You came back in {} in which it fell to {}%.", rounds(behind), 100 - LEAD),
            ),
        ];
        sentences.into_iter().filter(|(tally, _)| tally.games > 0).map(|(_, words)| words).collect()
    }

    fn focus_sentences(&self) -> Vec<String> {
        let Some(habit) = self.focus() else {
            return vec!["No habit has come up often enough to say. Add more games.".to_owned()];
        };
        let drill = match habit.reason.drill() {
            Some(drill) => format!("Drill: \"{drill}\", under Learn in the game's menu."),
            None => {
                "Drill: retry this habit's examples, under Insights in the game's menu.".to_owned()
            }
        };
        vec![
            format!("Your costliest habit is a move that {}.", habit.reason.phrase()),
            habit.reason.advice().to_owned(),
            drill,
        ]
    }
}

fn habit_lines<Place>(habit: &HabitReport<Place>, place: impl Fn(&Place) -> String) -> Vec<String> {
    let theirs = habit.opponents_per_100_pieces.map(|rate| format!("; opponents {rate:.1}"));
    let (name, games) = (capitalised(habit.reason.phrase()), counted(habit.games, "game"));
    let doubt = if habit.is_established() { "" } else { ", too rarely to count" };
    let rate = format!(
        "{name:28}{:.1} in 100 pieces{}; seen in {games}{doubt}",
        habit.per_100_pieces,
        theirs.unwrap_or_default()
    );
    let examples = habit
        .examples
        .iter()
        .take(2)
        .map(|(game, piece)| format!("    {}, piece {piece}", place(game)));
    [rate].into_iter().chain(examples).collect()
}

fn band_lines(bands: &[Band]) -> Vec<String> {
    let line = |Band { name, scorecard, games }: &Band| {
        let accuracy = scorecard.accuracy().filter(|_| scorecard.moves >= FEWEST_MOVES);
        let accuracy = accuracy.map_or(TOO_FEW.to_owned(), |it| format!("{it:.1}"));
        format!(
            "{name:10}{accuracy:16}{} in {}",
            counted(scorecard.moves, "move"),
            counted(*games, "game")
        )
    };
    bands.iter().filter(|band| band.games > 0).map(line).collect()
}

impl SoloReport {
    /// Returns one of its results as a time or a score.
    pub fn in_words(&self, result: u64) -> String {
        match self.is_against_the_clock {
            true => format!("{:.2} s", result as f64 / f64::from(TICKS_PER_SECOND)),
            false => format!("{result} points"),
        }
    }
}

fn solo_line(report: &SoloReport) -> String {
    let mut parts = vec![counted(report.tally.games, "game")];
    parts.extend(report.best().map(|best| format!("best {}", report.in_words(best))));
    let median = report.median().filter(|_| report.results.len() >= FEWEST_GAMES as usize);
    parts.extend(median.map(|median| format!("usually {}", report.in_words(median))));
    parts.extend(report.tally.totals.pps().map(|pps| format!("{pps:.2} pieces a second")));
    parts.extend(report.tally.scorecard.accuracy().map(|it| format!("accuracy {it:.1}")));
    format!("{:12}{}", report.kind, parts.join(", "))
}
