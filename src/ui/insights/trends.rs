//! The line charts of how the player's figures have changed.

use super::survey::{Report, Survey};
use super::{Column, footnote, heading};
use crate::engine::TICKS_PER_SECOND;
use crate::home::{Summary, dates};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, Pane, Plot};
use crate::study::insights::{FEWEST_FOR_A_TREND, FEWEST_GAMES, Tally};
use crate::study::pace_in_words;

fn days(first: Option<u64>, last: Option<u64>) -> [String; 2] {
    [first, last].map(|time| dates::local(time, "%b %-d %Y"))
}

/// Returns a solo game's time in ticks if it is against the clock, and otherwise its score.
fn result(game: &Summary) -> f64 {
    if game.kind().is_against_the_clock() { game.ticks.into() } else { game.score as f64 }
}

fn result_text(survey: &Survey, result: f64) -> String {
    if survey.subject.kind.is_against_the_clock() {
        exact_time(result as u32)
    } else {
        format!("{result:.0}")
    }
}

pub(super) fn results_in_words(survey: &Survey) -> Column {
    let mut results: Vec<f64> = survey.summaries().map(result).collect();
    let latest = results.last().copied();
    results.sort_by(f64::total_cmp);
    let best =
        if survey.subject.kind.is_against_the_clock() { results.first() } else { results.last() };
    let usual = results.get(results.len() / 2).filter(|_| results.len() >= FEWEST_GAMES as usize);
    let figures = [("Best", best.copied()), ("Usual", usual.copied()), ("Latest", latest)];
    let line =
        |(name, result): (&str, Option<f64>)| Some(Line::new(name, result_text(survey, result?)));
    vec![Pane::Text(figures.into_iter().filter_map(line).collect()), Pane::gap()]
}

/// Charts a figure that each game's summary has, so it needs no digest.
fn plot_by_game(
    survey: &Survey,
    title: &str,
    figure: fn(&Summary) -> Option<f64>,
    text: impl Fn(f64) -> String,
) -> Option<Pane> {
    let (times, values): (Vec<_>, Vec<f64>) =
        survey.summaries().filter_map(|game| Some((game.began, figure(game)?))).unzip();
    let title = Line::new(title, survey.subject.counted(values.len()));
    Plot::new(title, &values, text, days(*times.first()?, *times.last()?)).map(Pane::Plot)
}

fn extra_keys(survey: &Survey) -> Option<Pane> {
    let rate = |game: &Summary| {
        Some(100.0 * f64::from(game.finesse_faults?) / f64::from(game.pieces.max(1)))
    };
    plot_by_game(survey, "Extra keys/100 pcs", rate, |rate| format!("{rate:.0}"))
}

/// Charts the result, the pace and the finesse of each solo game.
pub(super) fn results(survey: &Survey) -> Column {
    let name = if survey.subject.kind.is_against_the_clock() { "Time" } else { "Score" };
    let pace = |game: &Summary| {
        Some(f64::from(game.pieces) * f64::from(TICKS_PER_SECOND) / f64::from(game.ticks.max(1)))
    };
    let plots = [
        plot_by_game(survey, name, |game| Some(result(game)), |it| result_text(survey, it)),
        plot_by_game(survey, "Pieces a second", pace, pace_in_words),
        extra_keys(survey),
    ];
    plots.into_iter().flatten().collect()
}

/// Charts a figure for each of the report's periods.
fn plot_by_period(
    survey: &Survey,
    report: &Report,
    title: &str,
    decimals: usize,
    figure: fn(&Tally) -> Option<f64>,
) -> Option<Pane> {
    let values: Vec<f64> = report.trend.iter().filter_map(|period| figure(&period.tally)).collect();
    let times = days(report.trend.first()?.from, report.trend.last()?.from);
    let title = Line::new(title, survey.subject.counted(report.you.games));
    Plot::new(title, &values, |value| format!("{value:.decimals$}"), times).map(Pane::Plot)
}

pub(super) fn accuracy(survey: &Survey) -> Column {
    let plot =
        plot_by_period(survey, &survey.reviewed, "Accuracy", 1, |it| it.scorecard.accuracy());
    plot.map_or_else(|| too_few(survey, "Accuracy over time", &survey.reviewed), |plot| vec![plot])
}

pub(super) fn of_matches(survey: &Survey) -> [Column; 2] {
    let plot =
        |title, decimals, figure| plot_by_period(survey, &survey.figures, title, decimals, figure);
    let Some(won) = plot("Won, %", 0, |it| Some(100.0 * f64::from(it.won) / f64::from(it.games)))
    else {
        return [too_few(survey, "Results over time", &survey.figures), accuracy(survey)];
    };
    let results = [
        Some(won),
        plot("Attack a minute", 1, |it| it.totals.apm()),
        plot("Pieces a second", 2, |it| it.totals.pps()),
    ];
    let skill =
        plot("Attack a piece", 2, |it| it.totals.app()).into_iter().chain(extra_keys(survey));
    [results.into_iter().flatten().collect(), skill.chain(accuracy(survey)).collect()]
}

fn too_few(survey: &Survey, title: &str, report: &Report) -> Column {
    let (needed, known) = (survey.subject.counted(FEWEST_FOR_A_TREND), report.you.games);
    vec![heading(title), footnote(&format!("A trend takes {needed}, and this has {known} so far."))]
}
