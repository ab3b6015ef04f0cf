//! What a screen is, and how one screen leads to another without knowing it.

use std::any::Any;
use std::fmt::Display;
use std::time::Duration;

use super::analysis::{AnalysisPlan, SharedMoment};
use super::learn::{LessonQueue, Training};
use super::library::Incoming;
use super::live::LiveGame;
use super::play::{GameResult, Plan};
use super::sharing::SharedGame;
use super::versus::MatchPlan;
use super::watch::Viewing;
use super::{CommandTable, Context, Gesture, Trigger, View};
use crate::engine::{Kind, Seat};
use crate::formats::OpenedGame;
use crate::home::settings::Setting;
use crate::render::scene::{Scene, Target};
use crate::replay::Id;
use crate::study::course::CourseLesson;

/// A screen to go to, with what it needs.
pub(crate) enum Route {
    Title,
    Demo,
    /// Starts a game in the way that suits its plan: in practice, at a key, or after a countdown.
    Begin(Plan),
    Play {
        plan: Plan,
        counts_down: bool,
    },
    Results(Box<GameResult>),
    VersusMenu,
    /// Asks for an invitation, starting from this text.
    Join(String),
    Versus(Box<MatchPlan>),
    Practice(LessonQueue),
    Editor,
    /// Lists the course. If a lesson is given, that starts at once.
    Course(Option<&'static CourseLesson>),
    /// Deals a puzzle of a training, which may stand for a lesson of the course.
    NewLesson(Training, Option<&'static CourseLesson>),
    MyMistakes,
    Viewer(Viewing),
    Analysis(AnalysisPlan),
    Share(Box<SharedMoment>),
    Rounds(Vec<OpenedGame>),
    Replays,
    /// The rounds of one match in the library.
    Match(Vec<Id>),
    Import(Incoming),
    Unfinished,
    /// The scores open on this kind of game, if it has any.
    Scores(Option<Kind>),
    Insights,
    /// A seat means the settings of one of two players at this keyboard.
    Settings(Option<Seat>),
    TestBoard(Option<Seat>, Setting),
}

/// What a screen wants after a command or some time.
pub(crate) enum Next {
    Stay,
    /// Stays, and tells the player why nothing happened.
    Refuse(String),
    /// Runs another of the screen's commands.
    Run(Trigger),
    /// Shows a screen in front of this one.
    Open(Route),
    Replace(Route),
    /// Lists the screen's commands.
    Help,
    /// Goes to the screen underneath, or from the first screen, out of the program.
    Back,
    /// Goes back, and runs a command of the screen underneath.
    BackAndRun(Trigger),
    /// Closes all the screens, and shows the title.
    Title,
    Quit,
}

impl From<()> for Next {
    fn from((): ()) -> Self {
        Self::Stay
    }
}

impl From<Route> for Next {
    fn from(route: Route) -> Self {
        Self::Open(route)
    }
}

impl<T: Into<Next>, E: Display> From<Result<T, E>> for Next {
    fn from(result: Result<T, E>) -> Self {
        result.map_or_else(|why| Self::Refuse(why.to_string()), T::into)
    }
}

pub(crate) trait Screen: Any {
    /// Returns all that the player can do just now.
    fn commands(&self, context: &Context) -> CommandTable;

    fn scene(&self, view: &View) -> Scene;

    /// How many frames wide it would like to be.
    fn frames(&self) -> usize {
        1
    }

    /// Lets time pass. It is also called with no time after every command.
    fn advance(&mut self, _elapsed: Duration, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Lets time pass while another screen is in front.
    fn advance_unseen(&mut self, _elapsed: Duration) {}

    /// Returns how soon something on it will move, or `None` while it stands still.
    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// The controller passes the table's moves to this game, and saves it when the screen closes.
    fn live_game(&mut self) -> Option<&mut LiveGame> {
        None
    }

    /// Is told when a key has gone down and its command has run. A live game's moves run no command.
    fn hold(&mut self, _: Trigger) {}

    /// Says whether the music should play although no game does.
    fn previews_the_music(&self) -> bool {
        false
    }

    /// Is told when the last key of a command has been let go.
    fn release(&mut self, _: Trigger) {}

    fn lose_focus(&mut self) {}

    /// Handles the mouse on a board or a timeline. `None` leaves the mouse to the table of commands.
    fn point(&mut self, _: Gesture, _: Option<Target>, _: &mut Context) -> Option<Next> {
        None
    }

    /// Says whether the games that are pasted or dropped on it are imported, and not only opened.
    fn imports_files(&self) -> bool {
        false
    }

    /// Takes pasted text. With `None`, the text is typed into a text field or opened as a file.
    fn paste(&mut self, _text: &str, _: &mut Context) -> Option<Next> {
        None
    }

    /// Returns the game that a page's buttons save or share.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        None
    }
}
