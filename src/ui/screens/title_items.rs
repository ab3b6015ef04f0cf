//! The lines of the title menu, and the game that each starts.

use crate::engine::{DEFAULT_GARBAGE, Kind, MAX_LEVEL, Mode, Setup};
use crate::home::MenuChoices;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Sprint,
    Dig,
    Marathon,
    Ultra,
    Endless,
    Daily,
    Versus,
    Classic,
    Practice,
    Puzzles,
    Training,
    MyMistakes,
    Continue,
    Replays,
    Progress,
    Scores,
    Settings,
    Quit,
}

words!(Item {
    Sprint => "Sprint", Dig => "Dig", Marathon => "Marathon", Ultra => "Ultra", Endless => "Endless",
    Daily => "Daily", Versus => "Versus", Classic => "Classic", Practice => "Practice",
    Puzzles => "Puzzles", Training => "Training", MyMistakes => "My mistakes", Continue => "Continue", Replays => "Replays",
    Progress => "Progress", Scores => "Scores", Settings => "Settings", Quit => "Quit",
});

impl Item {
    pub fn about(self) -> &'static str {
        match self {
            Self::Sprint => "Clear 40 lines, fast.",
            Self::Dig => "Dig through the garbage, fast.",
            Self::Marathon => "Score the most in 150 lines.",
            Self::Ultra => "Score the most in two minutes.",
            Self::Endless => "Last as long as you can.",
            Self::Daily => "Today's sprint, same for all.",
            Self::Versus => "Against the bot or a friend.",
            Self::Classic => "The original: no hold or drop.",
            Self::Practice => "No gravity. Or paste a fumen.",
            Self::Puzzles => "Tucks, spins and all clears.",
            Self::Training => "Endless drills, and openers.",
            Self::MyMistakes => "Retry what cost you lately.",
            Self::Progress => "Charts of your games.",
            Self::Continue => "Play on where you left off.",
            Self::Replays => "Watch, review and keep games.",
            Self::Scores => "Your ten best of each mode.",
            Self::Settings => "Handling, look, sound, keys.",
            Self::Quit => "Until next time.",
        }
    }

    /// The values that Left and Right choose among, and the default.
    fn options(self) -> (Vec<u32>, u32) {
        match self {
            Self::Sprint | Self::Marathon | Self::Ultra | Self::Endless => {
                ((1..=MAX_LEVEL).collect(), 1)
            }
            Self::Dig => (vec![10, 18, 100], DEFAULT_GARBAGE),
            _ => (Vec::new(), 0),
        }
    }

    fn option(self, choices: &MenuChoices) -> u32 {
        let (options, default) = self.options();
        choices.option(self.word(), &options, default)
    }

    pub fn option_text(self, choices: &MenuChoices) -> Option<String> {
        match (self, self.option(choices)) {
            (_, 0) => None,
            (Self::Dig, rows) => Some(format!("{rows} rows")),
            (_, level) => Some(format!("level {level}")),
        }
    }

    pub fn change_option(self, step: isize, choices: &mut MenuChoices) {
        let (options, default) = self.options();
        choices.change_option(self.word(), &options, default, step);
    }

    /// The setup has no seed yet.
    pub fn setup(self, choices: &MenuChoices) -> Option<Setup> {
        let option = self.option(choices);
        let at_level = |mode: Mode| Setup::of(Kind::modern(mode)).with_level(option).ok();
        match self {
            Self::Sprint => at_level(Mode::Sprint),
            Self::Marathon => at_level(Mode::Marathon),
            Self::Ultra => at_level(Mode::Ultra),
            Self::Endless => at_level(Mode::Endless),
            Self::Dig => Some(Setup::of(Kind::dig(option))),
            Self::Daily => Some(Setup::of(Kind::modern(Mode::Sprint))),
            Self::Practice => Some(Setup::of(Kind::modern(Mode::Practice))),
            Self::Classic => Some(Setup::of(Kind::CLASSIC)),
            _ => None,
        }
    }
}
