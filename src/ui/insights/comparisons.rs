//! The bar charts that set one part of the games beside another.

use super::overview::share_won;
use super::survey::{Report, Survey};
use super::{Column, footnote, heading};
use crate::engine::Rules;
use crate::home::{Home, bot_name};
use crate::render::scene::{Bar, Bars, Line, Pane, Tone};
use crate::study::insights::{Band, FEWEST_GAMES, FEWEST_MOVES, Tally};
use crate::study::{RANKS, Rank};
use crate::versus::BotLevel;

const MOST_OPENERS: usize = 7;

/// One of two sets of games that are compared: its name, its colour, and where a report has it.
type Side = (&'static str, Tone, fn(&Report) -> &Tally);

pub(super) fn you_and_opponents(survey: &Survey) -> Column {
    let sides: [Side; 2] =
        [("You", Tone::Selected, |it| &it.you), ("Opponents", Tone::Faint, |it| &it.opponents)];
    let rounds = survey.subject.counted(survey.figures.rounds);
    [vec![heading(format!("Over {rounds}"))], side_by_side(survey, sides)].concat()
}

pub(super) fn wins_and_losses(survey: &Survey) -> Column {
    let sides: [Side; 2] =
        [("Wins", Tone::Good, |it| &it.wins), ("Losses", Tone::Bad, |it| &it.losses)];
    let (won, lost) = (survey.figures.wins.games, survey.figures.losses.games);
    [vec![heading(format!("Rounds: {won} won, {lost} lost"))], side_by_side(survey, sides)].concat()
}

fn side_by_side(survey: &Survey, sides: [Side; 2]) -> Column {
    let chart =
        |title: &str, report: &Report, decimals: usize, figure: fn(&Tally) -> Option<f64>| {
            let bar = |(name, tone, tally): Side| {
                let tally = Some(tally(report)).filter(|tally| tally.games >= FEWEST_GAMES);
                Bar::new(name, tally.and_then(figure), decimals, tone)
            };
            Bars::new(title, sides.map(bar).into())
        };
    let (figures, reviewed) = (&survey.figures, &survey.reviewed);
    let accuracy = format!("Accuracy, in {}", survey.subject.counted(reviewed.you.games));
    let charts = [
        chart("Pieces a second", figures, 2, |it| it.totals.pps()),
        chart("Attack a piece", figures, 2, |it| it.totals.app()),
        chart("Attack a minute", figures, 1, |it| it.totals.apm()),
        chart("Versus score", figures, 1, |it| it.totals.vs()),
        chart(&accuracy, reviewed, 1, |it| it.scorecard.accuracy()).up_to(100.0),
    ];
    charts.map(Pane::Bars).into()
}

/// Places the player and their opponents on the ladder of the league's ranks.
pub(super) fn ranks(report: &Report) -> Column {
    let mut bars: Vec<Bar> =
        RANKS.iter().map(|rank| Bar::new(rank.name, Some(rank.apm()), 1, Tone::Faint)).collect();
    let verdict = match (report.rank(), report.you.totals.pps(), report.you.totals.app()) {
        (Some(rank), Some(pps), Some(app)) => {
            bars.push(Bar::new("You", report.you.totals.apm(), 1, Tone::Selected));
            bars.push(Bar::new("Opponents", report.opponents.totals.apm(), 1, Tone::Plain));
            let nearest = |distance: &dyn Fn(&Rank) -> f64| {
                RANKS.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(rank).name
            };
            format!(
                "You attack like rank {}, with the speed of {} and the attack a piece of {}.",
                rank.name,
                nearest(&|it| (it.pps - pps).abs()),
                nearest(&|it| (it.app - app).abs()),
            )
        }
        _ => format!("It takes {FEWEST_GAMES} rounds to place you."),
    };
    bars.sort_by(|a, b| b.value.unwrap_or(0.0).total_cmp(&a.value.unwrap_or(0.0)));
    vec![
        heading("Beside TETR.IO's ranks"),
        Pane::Bars(Bars::new("Attack a minute", bars)),
        Pane::gap(),
        Pane::paragraph(&verdict, Tone::Plain),
    ]
}

pub(super) fn accuracy(survey: &Survey) -> Column {
    let (report, noun) = (&survey.reviewed, survey.subject.noun());
    let chart = |title: &str, bands: &[Band]| {
        let bar = |band: &Band| {
            let is_enough = band.scorecard.moves >= FEWEST_MOVES && band.games >= FEWEST_GAMES;
            let bar = Bar::new(
                band.name,
                band.scorecard.accuracy().filter(|_| is_enough),
                1,
                Tone::Selected,
            );
            Bar { text: format!("{} ({})", bar.text, band.games), ..bar }
        };
        Pane::Bars(Bars::new(title, bands.iter().map(bar).collect()).up_to(100.0))
    };
    let mut column =
        vec![heading("Your accuracy"), chart("By your stack's height", &report.by_height)];
    if survey.subject.is_versus() {
        column.push(chart("By the lines pending", &report.by_pending));
    }
    column.push(chart("By pieces a second", &report.by_pace));
    column.push(footnote(&format!("In brackets: how many {noun}s had such a move.")));
    column
}

pub(super) fn openers(survey: &Survey) -> Column {
    let (report, subject) = (&survey.figures, survey.subject);
    let commonest = report.openers.iter().take(MOST_OPENERS);
    let chart = if subject.is_versus() {
        let bars = commonest.map(|(name, tally)| share_won(name, tally));
        Bars::new("Rounds won, %", bars.collect()).up_to(100.0)
    } else {
        let bars = commonest
            .map(|(name, tally)| Bar::new(name, Some(tally.games.into()), 0, Tone::Selected));
        Bars::new("Games", bars.collect())
    };
    let with_an_opener: u32 = report.openers.iter().map(|(_, tally)| tally.games).sum();
    let note = format!(
        "You built a known opener in {with_an_opener} of {}.",
        subject.counted(report.you.games)
    );
    let chart = (with_an_opener > 0).then_some(Pane::Bars(chart));
    [heading("Openers")].into_iter().chain(chart).chain([footnote(&note)]).collect()
}

pub(super) fn against_the_bot(home: &Home, rules: Rules) -> Column {
    let bar = |level: BotLevel| {
        let record = home.progress.level_record(rules, level);
        let tally = Tally { games: record.matches(), won: record.won, ..Tally::default() };
        (tally.games > 0).then(|| share_won(&bot_name(level), &tally))
    };
    let bars: Vec<Bar> = BotLevel::all().filter_map(bar).collect();
    let chart = match bars.is_empty() {
        true => footnote("You have not played it under these rules."),
        false => Pane::Bars(Bars::new("Matches won, %", bars).up_to(100.0)),
    };
    let suggested = Line::new("Suggested", home.progress.suggested_level(rules)).toned(Tone::Good);
    vec![heading("Against the bot"), chart, Pane::gap(), Pane::Text(vec![suggested])]
}
