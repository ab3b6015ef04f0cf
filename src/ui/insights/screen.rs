//! The screen: which games and topic are shown, and where its commands lead.

use std::cell::Cell;
use std::time::Duration;

use super::habits::{self, FIRST_ACTION, Habit};
use super::layout::{self, Heading};
use super::subject::Subject;
use super::survey::Survey;
use super::{Column, comparisons, footnote, overview, trends};
use crate::home::Home;
use crate::home::problem::Result;
use crate::home::settings::Key;
use crate::render::scene::{Line, Scene, Target};
use crate::study::Reason;
use crate::ui::cursor::wrapping_step;
use crate::ui::learn::{Training, drill_examples};
use crate::ui::{
    AnalysisPlan, CommandTable, Commands, Context, Gesture, Next, Route, Screen, Trigger, View,
};
use crate::word::words;

const OTHER_GAMES: Trigger = Trigger::Keys(&[Key::TAB, Key::G, Key::PAD_WEST]);
/// How often the workers are asked for their results.
const POLL: Duration = Duration::from_millis(10);
const NO_GAMES: &str = "Play a game to its end, or import your TETR.IO replays under Replays. This screen will then say why you lose, and what to practise.";

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    WhyYouLose,
    Results,
    Habits,
    Opponents,
    WinsAndLosses,
    Accuracy,
    Trend,
    AccuracyTrend,
    Bot,
}

words!(Topic {
    WhyYouLose => "Why you lose", Results => "Results", Habits => "Habits", Opponents => "You and others",
    WinsAndLosses => "Wins and losses", Accuracy => "Accuracy and openers", Trend => "Trend",
    AccuracyTrend => "Accuracy over time", Bot => "The bot",
});

impl Topic {
    fn all_of(subject: Subject) -> Vec<Self> {
        use Topic::*;
        if subject.is_versus() {
            let bot = subject.source.is_none().then_some(Bot);
            [WhyYouLose, Habits, Opponents, WinsAndLosses, Accuracy, Trend]
                .into_iter()
                .chain(bot)
                .collect()
        } else if subject.is_graded() {
            vec![Results, Habits, Accuracy, AccuracyTrend]
        } else {
            vec![Results]
        }
    }
}

#[derive(Default)]
pub(crate) struct InsightsScreen {
    subjects: Vec<Subject>,
    /// This is `None` while the player has no games.
    survey: Option<Survey>,
    /// The revision of the home's games that the subjects and the survey were made from.
    revision: u64,
    place: Place,
    /// Whether the last scene had room for only one column, which decides how far Left and Right go.
    is_narrow: Cell<bool>,
}

/// Where the player is in the report.
#[derive(Default)]
struct Place {
    /// The index among the subject's topics.
    topic: usize,
    /// Whether a narrow screen shows the topic's second column.
    is_on_second_column: bool,
    /// The chosen habit is kept by its reason, since their order changes as verdicts come.
    habit: Option<Reason>,
    /// The chosen line of the habit's own list, once the player has gone into it: the drill, and then each example.
    action: Option<usize>,
}

impl InsightsScreen {
    pub fn new(context: &Context) -> Self {
        context.home.digests.trim();
        let mut screen = Self::default();
        screen.follow_the_games(&context.home);
        screen.work(context);
        screen
    }

    /// Starts the survey again if games have come, gone or changed.
    fn follow_the_games(&mut self, home: &Home) {
        (self.subjects, self.revision) = (Subject::all(home), home.games.revision());
        match self.survey.take().filter(|survey| self.subjects.contains(&survey.subject)) {
            Some(survey) if survey.is_up_to_date(home) => self.survey = Some(survey),
            Some(survey) => self.survey = Some(Survey::new(survey.subject, home)),
            None => self.show_subject(0, home),
        }
    }

    fn show_subject(&mut self, index: usize, home: &Home) {
        self.survey = self.subjects.get(index).map(|&subject| Survey::new(subject, home));
        self.place = Place::default();
    }

    fn show_next_subject(&mut self, context: &mut Context) {
        let subject = self.survey.as_ref().map(|survey| survey.subject);
        let index = self.subjects.iter().position(|&it| Some(it) == subject).unwrap_or(0);
        self.show_subject(wrapping_step(index, 1, self.subjects.len()), &context.home);
    }

    fn work(&mut self, context: &Context) {
        if let Some(survey) = &mut self.survey {
            survey.advance(context);
        }
    }

    fn topics(&self) -> Vec<Topic> {
        self.survey.as_ref().map_or(Vec::new(), |survey| Topic::all_of(survey.subject))
    }

    /// Returns each page as a topic's index and whether it is the second column. A habit's own column is
    /// reached through the habit, so it is no page.
    fn pages(&self) -> Vec<(usize, bool)> {
        let pages_of = |(index, topic): (usize, Topic)| {
            let has_two = self.is_narrow.get()
                && !matches!(topic, Topic::Habits | Topic::AccuracyTrend | Topic::Bot);
            [(index, false)].into_iter().chain(has_two.then_some((index, true)))
        };
        self.topics().into_iter().enumerate().flat_map(pages_of).collect()
    }

    fn page_number(&self) -> usize {
        let here = (self.place.topic, self.place.is_on_second_column);
        self.pages().iter().rposition(|&page| page <= here).unwrap_or(0)
    }

    fn turn_page(&mut self, step: isize, _: &mut Context) {
        let pages = self.pages();
        let (topic, is_on_second_column) =
            pages[wrapping_step(self.page_number(), step, pages.len())];
        self.place = Place { topic, is_on_second_column, action: None, ..self.place };
    }

    fn habits(&self) -> &[Habit] {
        self.survey.as_ref().map_or(&[], habits::listed)
    }

    fn habit_index(&self) -> usize {
        self.habits().iter().position(|habit| Some(habit.reason) == self.place.habit).unwrap_or(0)
    }

    fn choose_habit(&mut self, index: usize, action: Option<usize>) {
        self.place.habit = self.habits().get(index).map(|habit| habit.reason);
        self.place.action = action;
    }

    /// Returns the habit that Confirm acts on: the chosen one in their list, and elsewhere the one to work on.
    fn habit(&self) -> Option<&Habit> {
        match self.topics().get(self.place.topic)? {
            Topic::Habits => self.habits().get(self.habit_index()),
            Topic::WhyYouLose | Topic::Results => self.survey.as_ref()?.reviewed.focus(),
            _ => None,
        }
    }

    /// Starts the habit's drill, or with an `action` of 1 or more, opens that example.
    fn open(&self, action: usize, context: &mut Context) -> Result<Next> {
        let (Some(survey), Some(habit)) = (&self.survey, self.habit()) else {
            return Ok(Next::Stay);
        };
        let load = |&(game, piece): &(usize, u32)| {
            Ok((context.home.games.load_by_id(survey.summary(game).id())?, piece))
        };
        let example = action.checked_sub(1).and_then(|index| habit.examples.get(index));
        Ok(match (example, habit.reason.drill()) {
            (Some(example), _) => {
                let (replay, piece) = load(example)?;
                Route::Analysis(AnalysisPlan::of(replay).at_piece(piece)).into()
            }
            (None, Some(drill)) => Route::NewLesson(Training::Drill(drill), None).into(),
            (None, None) => {
                let examples: Vec<_> = habit.examples.iter().map(load).collect::<Result<_>>()?;
                drill_examples(&examples, context).into()
            }
        })
    }

    fn habit_commands(&self, habit: &Habit, commands: &mut Commands<Self>) {
        let (index, habits, actions) =
            (self.habit_index(), self.habits().len(), 1 + habit.examples.len());
        let action = self.place.action;
        for (trigger, step) in [(Trigger::Up, -1), (Trigger::Down, 1)] {
            let choose = move |it: &mut Self, _: &mut Context| match action {
                Some(action) => it.choose_habit(index, Some(wrapping_step(action, step, actions))),
                None => it.choose_habit(wrapping_step(index, step, habits), None),
            };
            commands.add(trigger, "Choose", choose).repeating(true).hinted(false);
        }
        let Some(action) = action else {
            commands
                .add(Trigger::Confirm, "Examples", move |it, _| it.choose_habit(index, Some(0)));
            return;
        };
        let label = if action == 0 { "Drill" } else { "See it" };
        commands.add(Trigger::Confirm, label, move |it, context| it.open(action, context));
    }

    fn columns(&self, survey: &Survey, topic: Topic, home: &Home) -> [Column; 2] {
        use comparisons::{against_the_bot, openers, ranks, wins_and_losses, you_and_opponents};
        let subject = survey.subject;
        match topic {
            Topic::Bot => [against_the_bot(home, subject.kind.rules()), Vec::new()],
            _ if subject.is_versus() && survey.figures.rounds == 0 => {
                let why = if survey.progress().is_some() {
                    "Reading your rounds..."
                } else {
                    "No round has been played to its end."
                };
                [vec![footnote(why)], Vec::new()]
            }
            Topic::WhyYouLose | Topic::Results => overview::columns(survey),
            Topic::Habits => habits::columns(survey, self.habit_index(), self.place.action),
            Topic::Opponents => [you_and_opponents(survey), ranks(&survey.figures)],
            Topic::WinsAndLosses => [wins_and_losses(survey), overview::leads(&survey.figures)],
            Topic::Accuracy => [comparisons::accuracy(survey), openers(survey)],
            Topic::Trend => trends::of_matches(survey),
            Topic::AccuracyTrend => [trends::accuracy(survey), Vec::new()],
        }
    }
}

impl Screen for InsightsScreen {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            match self.habit() {
                Some(habit) if self.topics()[self.place.topic] == Topic::Habits => {
                    self.habit_commands(habit, commands)
                }
                Some(_) => {
                    _ = commands.add(Trigger::Confirm, "Drill", |it, context| it.open(0, context))
                }
                None => {}
            }
            if self.survey.is_some() {
                commands.option("Page", false, Self::turn_page);
            }
            if self.subjects.len() > 1 {
                commands
                    .add(OTHER_GAMES, "Other games", Self::show_next_subject)
                    .with_touch_button(4, "Games");
            }
            match self.place.action {
                Some(_) => commands.add(Trigger::Back, "Back", |it, _| it.place.action = None),
                None => commands.back(),
            };
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let Some(survey) = &self.survey else {
            return view.page(Some("Insights"), vec![footnote(NO_GAMES)]);
        };
        self.is_narrow.set(layout::is_narrow(view.room));
        let (subject, topic) = (survey.subject, self.topics()[self.place.topic]);
        let heading = Heading {
            subject: Line::faint(subject.name(), subject.counted(survey.summaries().len())),
            topic: format!("{topic} {}/{}", self.page_number() + 1, self.pages().len()),
            progress: survey.progress(),
        };
        let [first, second] = self.columns(survey, topic, &view.context.home);
        let columns = match self.is_narrow.get() {
            false => vec![first, second],
            true if self.place.is_on_second_column || self.place.action.is_some() => vec![second],
            true => vec![first],
        };
        layout::scene(view, heading, columns)
    }

    fn frames(&self) -> usize {
        2
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        if self.revision != context.home.games.revision() {
            self.follow_the_games(&context.home);
        }
        self.work(context);
        Next::Stay
    }

    fn advance_unseen(&mut self, _: Duration) {
        if let Some(survey) = &mut self.survey {
            survey.pause();
        }
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        // The survey moves on only when the screen advances, so the front end must not idle meanwhile.
        self.survey.as_ref()?.progress().map(|_| POLL)
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>, _: &mut Context) -> Option<Next> {
        let (Gesture::Click, Some(Target::Item(item))) = (gesture, target) else { return None };
        if self.topics().get(self.place.topic) == Some(&Topic::Habits) {
            let Some(action) = item.checked_sub(FIRST_ACTION) else {
                self.choose_habit(item, self.is_narrow.get().then_some(0));
                return Some(Next::Stay);
            };
            self.choose_habit(self.habit_index(), Some(action));
        }
        Some(Next::Run(Trigger::Confirm))
    }
}
