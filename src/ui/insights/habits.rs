//! The list of the player's habits, and one habit with its drill and its examples.

use super::survey::Survey;
use super::{Column, footnote, heading};
use crate::home::dates;
use crate::render::scene::{Bar, Bars, Line, List, Pane, Tone};
use crate::study::insights::HabitReport;
use crate::text::{capitalised, counted};

const MOST_LISTED: usize = 14;
/// A click tells the two lists apart by their items' numbers. The habit's own list starts at this one.
pub(super) const FIRST_ACTION: usize = MOST_LISTED;

pub(super) type Habit = HabitReport<usize>;

/// Returns the habits that are listed, the costliest first.
pub(super) fn listed(survey: &Survey) -> &[Habit] {
    let habits = &survey.reviewed.habits;
    &habits[..habits.len().min(MOST_LISTED)]
}

pub(super) fn drill_name(habit: &Habit) -> String {
    match habit.reason.drill() {
        Some(drill) => format!("Start the drill: {drill}"),
        None => format!("Drill: retry your worst {}", habit.examples.len()),
    }
}

pub(super) fn how_often(habit: &Habit, survey: &Survey) -> String {
    let reviewed = survey.subject.counted(survey.reviewed.you.games);
    format!("{}, in {} of {reviewed}.", counted(habit.count, "time"), habit.games)
}

/// `action` is the chosen line of the habit's own list, once the player has gone into that list.
pub(super) fn columns(survey: &Survey, chosen: usize, action: Option<usize>) -> [Column; 2] {
    let Some(habit) = listed(survey).get(chosen) else {
        let why = match survey.progress() {
            Some(_) => "The coach is looking for your habits...",
            None => "The coach found no mistake.",
        };
        return [vec![footnote(why)], Vec::new()];
    };
    let total_loss: f32 = survey.reviewed.habits.iter().map(|habit| habit.loss).sum();
    let line = |(n, habit): (usize, &Habit)| {
        let share = format!("{:.0}%", 100.0 * habit.loss / total_loss.max(f32::EPSILON));
        let tone = match habit.is_established() {
            _ if n == chosen => Tone::Selected,
            true => Tone::Plain,
            false => Tone::Faint,
        };
        Line::new(capitalised(habit.reason.phrase()), share).toned(tone)
    };
    let lines = listed(survey).iter().enumerate().map(line).collect();
    let reviewed = survey.subject.counted(survey.reviewed.you.games);
    let all = vec![
        Pane::Text(vec![Line::faint("Habit", "Share of the cost")]),
        list(lines, 0, action.is_none().then_some(chosen)),
        Pane::gap(),
        footnote(&format!("From {reviewed}. A dim habit came too rarely to count.")),
    ];
    [all, details(survey, habit, action)]
}

fn list(lines: Vec<Line>, first: usize, chosen: Option<usize>) -> Pane {
    let chosen = chosen.map_or(usize::MAX, |line| first + line);
    Pane::List(List { lines, first, chosen, has_arrows: false, is_tall: false })
}

fn details(survey: &Survey, habit: &Habit, action: Option<usize>) -> Column {
    let mut rates = vec![Bar::new("You", Some(habit.per_100_pieces), 1, Tone::Selected)];
    if let Some(rate) = habit.opponents_per_100_pieces {
        rates.push(Bar::new("Opponents", Some(rate), 1, Tone::Faint));
    }
    let example = |&(game, piece): &(usize, u32)| {
        let game = survey.summary(game);
        let opponent =
            game.versus.as_ref().map(|it| format!(" v {}", it.players[it.own_seat().other()]));
        let name = dates::local(game.began, "%b %-d") + &opponent.unwrap_or_default();
        let round = game.round_in_its_file().map(|round| format!("R{round} ")).unwrap_or_default();
        Line::new(name, format!("{round}#{piece}"))
    };
    let drill = Line::new(drill_name(habit), "").toned(Tone::Good);
    vec![
        heading(capitalised(habit.reason.phrase())),
        Pane::paragraph(habit.reason.advice(), Tone::Plain),
        Pane::gap(),
        Pane::Bars(Bars::new("Times in 100 pieces", rates)),
        footnote(&how_often(habit, survey)),
        Pane::gap(),
        list(
            [drill].into_iter().chain(habit.examples.iter().map(example)).collect(),
            FIRST_ACTION,
            action,
        ),
    ]
}
