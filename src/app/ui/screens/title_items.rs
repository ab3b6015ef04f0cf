//! The lines of the title menu, and the game that each starts.

use crate::app::store::Remembered;
use crate::engine::{DEFAULT_GARBAGE, Kind, MAX_LEVEL, Mode, Setup};
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Sprint,
    Dig,
    Marathon,
    Ultra,
    Endless,
    Daily,
    Classic,
    Continue,
    Replays,
    Scores,
    Settings,
    Quit,
}

words!(Item {
    Sprint => "Sprint", Dig => "Dig", Marathon => "Marathon", Ultra => "Ultra", Endless => "Endless",
    Daily => "Daily", Classic => "Classic", Continue => "Continue", Replays => "Replays",
    Scores => "Scores", Settings => "Settings", Quit => "Quit",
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
            Self::Classic => "The original: no hold or drop.",
            Self::Continue => "Play on where you left off.",
            Self::Replays => "Watch, race and keep games.",
            Self::Scores => "Your ten best of each mode.",
            Self::Settings => "Handling, look, sound, keys.",
            Self::Quit => "Until next time.",
        }
    }

    /// The values that Left and Right choose among, and the first default.
    fn options(self) -> (Vec<u32>, u32) {
        match self {
            Self::Sprint | Self::Marathon | Self::Ultra | Self::Endless => {
                ((1..=MAX_LEVEL).collect(), 1)
            }
            Self::Dig => (vec![10, 18, 100], DEFAULT_GARBAGE),
            _ => (Vec::new(), 0),
        }
    }

    fn option(self, remembered: &Remembered) -> u32 {
        let (options, default) = self.options();
        remembered
            .options
            .get(self.word())
            .copied()
            .filter(|it| options.contains(it))
            .unwrap_or(default)
    }

    pub fn option_text(self, remembered: &Remembered) -> Option<String> {
        match (self, self.option(remembered)) {
            (_, 0) => None,
            (Self::Dig, rows) => Some(format!("{rows} rows")),
            (_, level) => Some(format!("level {level}")),
        }
    }

    pub fn change_option(self, step: isize, remembered: &mut Remembered) {
        let (options, now) = (self.options().0, self.option(remembered));
        let place = options.iter().position(|&it| it == now).unwrap_or(0);
        if let Some(&next) = options.get(place.saturating_add_signed(step)) {
            remembered.options.insert(self.word().to_owned(), next);
        }
    }

    /// With no seed yet.
    pub fn setup(self, remembered: &Remembered) -> Option<Setup> {
        let option = self.option(remembered);
        let at_level = |mode: Mode| Setup::of(Kind::modern(mode)).with_level(option).ok();
        match self {
            Self::Sprint => at_level(Mode::Sprint),
            Self::Marathon => at_level(Mode::Marathon),
            Self::Ultra => at_level(Mode::Ultra),
            Self::Endless => at_level(Mode::Endless),
            Self::Dig => Some(Setup::of(Kind::dig(option))),
            Self::Daily => Some(Setup::of(Kind::modern(Mode::Sprint))),
            Self::Classic => Some(Setup::of(Kind::CLASSIC)),
            _ => None,
        }
    }
}
