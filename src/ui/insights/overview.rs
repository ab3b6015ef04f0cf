//! The first topic: in plain words, why the player loses and what to work on.

use super::survey::{Report, Survey};
use super::{Column, footnote, habits, heading, trends};
use crate::render::scene::{Bar, Bars, Line, List, Pane, Tone};
use crate::study::DeathCause;
use crate::study::insights::{FEWEST_GAMES, LEAD, Tally};
use crate::text::{capitalised, counted};

/// The opponents are said to be ahead in a figure only if theirs is this many times the player's.
const CLEAR_GAP: f64 = 1.1;

pub(super) fn columns(survey: &Survey) -> [Column; 2] {
    if survey.subject.is_versus() {
        [[why_you_lose(&survey.figures), work_on(survey)].concat(), how_you_die(&survey.figures)]
    } else {
        [[trends::results_in_words(survey), work_on(survey)].concat(), trends::results(survey)]
    }
}

fn why_you_lose(report: &Report) -> Column {
    let mut sentences =
        vec![format!("You won {} of {}.", report.you.won, counted(report.rounds, "round"))];
    sentences.extend([usual_death(report)].into_iter().chain(widest_gap(report)));
    vec![Pane::paragraph(&sentences.join(" "), Tone::Plain), Pane::gap()]
}

fn usual_death(report: &Report) -> String {
    let losses = report.losses.games;
    match report.deaths[..] {
        _ if losses < FEWEST_GAMES => {
            format!("It takes {FEWEST_GAMES} losses to say why you lose.")
        }
        [(first, count), (second, as_many), ..] if count == as_many && count >= FEWEST_GAMES => {
            format!(
                "You lose to {} and to {}, {count} times each.",
                first.phrase(),
                second.phrase()
            )
        }
        [(cause, count), ..] if count >= FEWEST_GAMES => {
            format!("You lose most often to {}: {count} of {losses} losses.", cause.phrase())
        }
        _ => format!("Your {losses} losses have no one cause yet."),
    }
}

/// Says whether the opponents are further ahead in speed or in attack for each piece, if they are ahead.
fn widest_gap(report: &Report) -> Option<String> {
    let (you, they) = (&report.you.totals, &report.opponents.totals);
    let gap =
        |yours: Option<f64>, theirs: Option<f64>| Some(theirs? / yours.filter(|&it| it > 0.0)?);
    let (speed, attack) = (gap(you.pps(), they.pps())?, gap(you.app(), they.app())?);
    let percent = 100.0 * (speed.max(attack) - 1.0);
    let words = if speed > attack {
        format!("Your opponents play {percent:.0}% faster.")
    } else {
        format!("Your opponents attack {percent:.0}% more with each piece.")
    };
    (speed.max(attack) >= CLEAR_GAP && report.rounds >= FEWEST_GAMES).then_some(words)
}

fn work_on(survey: &Survey) -> Column {
    let (subject, report) = (survey.subject, &survey.reviewed);
    let Some(habit) = report.focus() else {
        let why = match survey.progress() {
            _ if !subject.is_graded() => {
                "The coach judges only modern and league games.".to_owned()
            }
            Some(_) => "The coach is looking for your costliest habit...".to_owned(),
            None => format!(
                "No habit stands out in {}. Play or import some more.",
                subject.counted(report.you.games)
            ),
        };
        return vec![footnote(&why)];
    };
    let so_far = if survey.progress().is_some() { " so far" } else { "" };
    let button = List {
        lines: vec![Line::new(habits::drill_name(habit), "")],
        first: 0,
        chosen: 0,
        has_arrows: false,
        is_tall: true,
    };
    vec![
        Pane::paragraph(
            &format!("Your costliest habit{so_far} is a move that {}.", habit.reason.phrase()),
            Tone::Bad,
        ),
        footnote(&habits::how_often(habit, survey)),
        Pane::paragraph(habit.reason.advice(), Tone::Good),
        Pane::gap(),
        Pane::List(button),
    ]
}

fn how_you_die(report: &Report) -> Column {
    let bar = |&(cause, count): &(DeathCause, u32)| {
        Bar::new(capitalised(cause.phrase()), Some(count.into()), 0, Tone::Bad)
    };
    let losses = report.losses.games;
    let chart = match losses {
        0 => footnote("You have lost no round."),
        _ => {
            let bars = Bars::new(
                format!("Rounds lost, of {losses}"),
                report.deaths.iter().map(bar).collect(),
            );
            Pane::Bars(bars.up_to(losses.next_multiple_of(2).into()))
        }
    };
    vec![heading("How you die"), chart]
}

/// Returns a bar for the share of some rounds that the player won.
pub(super) fn share_won(name: &str, tally: &Tally) -> Bar {
    let share = (tally.games >= FEWEST_GAMES)
        .then(|| 100.0 * f64::from(tally.won) / f64::from(tally.games));
    Bar {
        text: format!("{}/{}", tally.won, tally.games),
        ..Bar::new(name, share, 0, Tone::Selected)
    }
}

pub(super) fn leads(report: &Report) -> Column {
    let bars = vec![
        share_won("All rounds", &report.you),
        share_won("After a lead", &report.when_leading),
        share_won("From behind", &report.when_behind),
    ];
    vec![
        heading("Leads and comebacks"),
        Pane::Bars(Bars::new("Rounds won, %", bars).up_to(100.0)),
        Pane::gap(),
        footnote(&format!("A side has the lead when its chance to win reaches {LEAD}%.")),
    ]
}
