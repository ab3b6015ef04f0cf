//! What a screen is, and how one leads to another without knowing it.

use std::time::Duration;

use super::context::Context;
use super::course::Course;
use super::event::Gesture;
use super::intent::Intent;
use super::keymap::Keymap;
use super::live::Ending;
use super::match_plan::MatchPlan;
use super::pending_review::PendingReview;
use super::plan::Plan;
use crate::engine::{Kind, Seat};
use crate::error::Error;
use crate::home::settings::Setting;
use crate::render::scene::{Scene, Target};
use crate::replay::{Id, Moment, Replay};

/// A game to watch, and how.
pub(crate) struct Viewing {
    pub replay: Replay,
    pub speed: f64,
    /// With none, it plays from the start.
    pub paused_at: Option<Moment>,

    /// With one that is done, it opens at the first mark.
    pub(super) review: Option<PendingReview>,
}

impl Viewing {
    pub fn of(replay: Replay) -> Self {
        Self { replay, speed: 1.0, paused_at: None, review: None }
    }

    pub fn starting(self, speed: f64, paused_at: Option<Moment>) -> Self {
        Self { speed, paused_at, ..self }
    }
}

/// A screen to go to.
pub(super) enum Route {
    Title,
    Demo,
    /// Starts a game after a countdown, or waits for a key to.
    Begin(Plan),
    /// Starts a game at once, with the intent of the key that started it.
    Play(Plan, Intent),
    Practice(Course),
    Editor,
    VersusMenu,
    /// Asks for an invitation, starting from this text.
    Join(String),
    Versus(Box<MatchPlan>),
    Puzzles,
    Training,
    MyMistakes,
    /// With the name of a kind of game, and those games, oldest first.
    Accuracy(String, Vec<Id>),
    Progress,
    /// With the review, if it has been begun.
    Review(Replay, Option<PendingReview>),
    Results(Box<Ending>),
    Viewer(Viewing),
    Rounds(Vec<Result<Replay, Error>>),
    Replays,
    /// The games that can be continued.
    Unfinished,
    /// With the kind that was last played.
    Scores(Option<Kind>),
    /// With a seat, they are those of one of two players here.
    Settings(Option<Seat>),
    /// The test board, with one of the handling settings chosen.
    Trial(Option<Seat>, Setting),
}

/// What a screen wants after a key or some time.
pub(super) enum Next {
    Stay,
    /// Show this one until it goes back.
    Open(Route),
    Become(Route),
    /// Goes to the screen underneath, or from the first screen, out of the program.
    Back,
    /// Close them all, and show the title.
    Title,
    Quit,
}

pub(super) trait Screen {
    fn scene(&self, context: &Context) -> Scene;

    fn keymap(&self) -> Keymap {
        Keymap::Menu
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next;

    /// For a key that was already down, for this long, when play began or resumed.
    fn hold(&mut self, _: Intent, _: Duration, _: &mut Context) {}

    fn release(&mut self, _: Intent) {}

    /// Whether holding a key with this intent should press it again and again.
    fn repeats(&self, intent: Intent) -> bool {
        matches!(intent, Intent::Up | Intent::Down | Intent::PageUp | Intent::PageDown)
    }

    fn advance(&mut self, _: Duration, _: &mut Context) -> Next {
        Next::Stay
    }

    /// The same for a screen that is under another.
    fn advance_unseen(&mut self, _: Duration) {}

    /// How many frames wide it is.
    fn frames(&self) -> usize {
        1
    }

    /// `None` while nothing moves.
    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Says whether the screen had its own use for the text. If not, the text is typed or opened.
    fn paste(&mut self, _: &str, _: &mut Context) -> bool {
        false
    }

    /// The game that it is about, for a page's buttons to save.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    fn game(&self, _: &Context) -> Option<Replay> {
        None
    }

    fn lose_focus(&mut self) {}

    /// Whether Ctrl-Z and Ctrl-Y undo and redo.
    fn has_undo(&self) -> bool {
        false
    }

    /// `None` leaves the mouse to work the menu.
    fn point(&mut self, _: Gesture, _: Option<&Target>, _: &mut Context) -> Option<Next> {
        None
    }

    /// Where there are several things to do with a line, the first click only chooses it.
    fn opens_a_line_at_one_click(&self) -> bool {
        true
    }

    fn close(&mut self, _: &mut Context) {}
}
