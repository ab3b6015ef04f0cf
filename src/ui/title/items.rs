//! The lines of the title menu and of its groups, and the game that each starts.

use crate::engine::{DEFAULT_GARBAGE, Kind, MAX_LEVEL, Mode, SPRINT_LINES, Setup};
use crate::home::daily_setup;
use crate::ui::Context;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    NextLesson,
    Sprint,
    Modes,
    Versus,
    Learn,
    Games,
    Settings,
    Quit,
    Dig,
    Marathon,
    Ultra,
    Endless,
    Daily,
    Classic,
    Practice,
    Editor,
    Course,
    MyMistakes,
    Continue,
    Replays,
    Insights,
    Scores,
    LastOpened,
}

words!(Item {
    NextLesson => "Start the course", Sprint => "Sprint", Modes => "More modes", Versus => "Versus", Learn => "Learn", Games => "Your games",
    Settings => "Settings", Quit => "Quit",
    Dig => "Dig", Marathon => "Marathon", Ultra => "Ultra", Endless => "Endless", Daily => "Daily",
    Classic => "Classic",
    Practice => "Practice", Editor => "Board editor", Course => "Course", MyMistakes => "My mistakes",
    Continue => "Continue", Replays => "Replays", Insights => "Insights", Scores => "Scores", LastOpened => "Last opened",
});

impl Item {
    pub const FIRST_SCREEN: &[Self] = &[
        Self::NextLesson,
        Self::Sprint,
        Self::Modes,
        Self::Versus,
        Self::Learn,
        Self::Games,
        Self::Settings,
        Self::Quit,
    ];

    /// Returns the items of a group. Any other item has none.
    pub fn members(self) -> &'static [Self] {
        match self {
            Self::Modes => {
                &[Self::Dig, Self::Marathon, Self::Ultra, Self::Endless, Self::Daily, Self::Classic]
            }
            Self::Learn => &[Self::Course, Self::Practice, Self::Editor, Self::MyMistakes],
            Self::Games => {
                &[Self::Continue, Self::Replays, Self::Insights, Self::Scores, Self::LastOpened]
            }
            _ => &[],
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Sprint => "Clear the lines, fast.",
            Self::Modes => "Dig, marathon, daily, classic.",
            Self::Versus => "Against the bot or a friend.",
            Self::Learn => "The course, and free practice.",
            Self::Games => "Replays, insights and scores.",
            Self::Settings => "Keys, themes, music and more.",
            Self::Quit => "Until next time.",
            Self::Dig => "Clear the grey rows, fast.",
            Self::Marathon => "Score the most in 150 lines.",
            Self::Ultra => "Score the most in two minutes.",
            Self::Endless => "Last as long as you can.",
            Self::Daily => "Today's sprint, same for all.",
            Self::Classic => "The original, with four keys.",
            Self::Practice => "Pieces wait, and you can undo.",
            Self::Editor => "Draw a board, and solve it.",
            Self::Course => "Lessons, puzzles and drills.",
            Self::NextLesson => "Short lessons that you play.",
            Self::MyMistakes => "Retry what cost you lately.",
            Self::Continue => "Play on where you left off.",
            Self::Replays => "Watch, review and keep games.",
            Self::Insights => "Why you lose, and the cure.",
            Self::Scores => "Your ten best of each mode.",
            Self::LastOpened => "The file or link you opened.",
        }
    }

    /// Returns the name that its option is saved under, the values that Left and Right choose among, and the default.
    fn options(self) -> (&'static str, Vec<u32>, u32) {
        match self {
            Self::Sprint => ("Sprint lines", vec![20, SPRINT_LINES, 100], SPRINT_LINES),
            Self::Marathon | Self::Ultra | Self::Endless => {
                (self.word(), (1..=MAX_LEVEL).collect(), 1)
            }
            Self::Dig => (self.word(), vec![10, 18, 100], DEFAULT_GARBAGE),
            _ => ("", Vec::new(), 0),
        }
    }

    fn option(self, context: &Context) -> u32 {
        let (name, options, default) = self.options();
        context.home.workspace.menu_choices().option(name, &options, default)
    }

    pub fn option_text(self, context: &Context) -> Option<String> {
        match (self, self.option(context)) {
            (Self::Practice, _) => {
                Some(context.home.workspace.rules().properties().name.to_owned())
            }
            (_, 0) => None,
            (Self::Sprint, lines) => Some(format!("{lines} lines")),
            (Self::Dig, rows) => Some(format!("{rows} rows")),
            (_, level) => Some(format!("level {level}")),
        }
    }

    pub fn change_option(self, step: isize, context: &mut Context) {
        if self == Self::Practice {
            return context.home.workspace.step_rules(step);
        }
        let (name, options, default) = self.options();
        context.home.workspace.step_menu_option(name, &options, default, step);
    }

    /// Returns the game that the item starts. Only the daily game has its seed already.
    pub fn setup(self, context: &Context) -> Option<Setup> {
        let option = self.option(context);
        let at_level = |mode: Mode| Setup::of(Kind::modern(mode)).with_level(option).ok();
        match self {
            Self::Sprint => Some(Setup::of(Kind::sprint(option))),
            Self::Marathon => at_level(Mode::Marathon),
            Self::Ultra => at_level(Mode::Ultra),
            Self::Endless => at_level(Mode::Endless),
            Self::Dig => Some(Setup::of(Kind::dig(option))),
            Self::Daily => Some(daily_setup(context.now())),
            Self::Practice => {
                Some(Setup::of(Kind::modern(Mode::Practice).under(context.home.workspace.rules())))
            }
            Self::Classic => Some(Setup::of(Kind::CLASSIC)),
            _ => None,
        }
    }
}
