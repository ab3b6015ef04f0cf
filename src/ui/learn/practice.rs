//! Practice, puzzles and drills: a game with undo and hints, which never ranks.

use std::time::Duration;

use super::LessonQueue;
use super::attempt::{Attempt, LessonOutcome};
use super::course::LessonResult;
use super::lesson::{CountedAs, OpenedFrom};
use crate::engine::Rules;
use crate::home::TryOutcome;
use crate::home::settings::Control;
use crate::render::scene::Scene;
use crate::replay::Id;
use crate::study::course::Performance;
use crate::ui::editor::Sketch;
use crate::ui::live::LiveGame;
use crate::ui::sharing::SharedGame;
use crate::ui::{
    CommandTable, Commands, Context, Cursor, Effect, Next, Plan, Route, Screen, Trigger, View,
    Viewing, key_guide,
};

pub(crate) struct Practice {
    pub(super) queue: LessonQueue,
    pub(super) attempt: Attempt,
    /// What the home counts this lesson's tries under.
    pub(super) puzzle: Option<Id>,
    pub(super) dialog: Option<Dialog>,
    pub(super) menu: Cursor,
    /// A lesson of the course has a result once it has a verdict.
    pub(super) result: Option<LessonResult>,
    pub(super) shows_the_keys: bool,
    /// The effects of a winning clear play out behind its verdict, although the game stands still.
    pub(super) dialog_age: Duration,
    /// The verdict that was last shown, and whether the game was still playing then.
    announced: Option<(LessonOutcome, bool)>,
    /// The best verdict that the home has been told of. An attempt is one try, whatever is undone.
    counted: Option<LessonOutcome>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialog {
    Paused,
    Verdict(LessonOutcome),
}

impl Practice {
    pub fn new(queue: LessonQueue, context: &mut Context) -> Self {
        let mut attempt = Attempt::start(queue.lesson(), context);
        attempt.is_strict = queue.of_the_course.is_some_and(|lesson| lesson.is_strict);
        let shows_the_keys = queue.of_the_course.is_some()
            || key_guide::is_wanted(attempt.live.game().rules(), context);
        let puzzle = match queue.lesson().counted_as {
            CountedAs::Training(id) => Some(id),
            _ => attempt.puzzle(),
        };
        let counted = attempt.verdict();
        Self {
            queue,
            attempt,
            puzzle,
            result: None,
            dialog_age: Duration::ZERO,
            shows_the_keys,
            dialog: None,
            menu: Cursor::default(),
            announced: None,
            counted,
        }
    }

    fn open(&mut self, dialog: Dialog) {
        (self.dialog, self.menu) = (Some(dialog), Cursor::default());
        self.dialog_age = Duration::ZERO;
        self.attempt.live.pause();
    }

    fn resume(&mut self, _: &mut Context) {
        self.dialog = None;
        self.attempt.live.start_after(Duration::ZERO);
    }

    fn undo(&mut self, context: &mut Context) {
        self.attempt.undo(context.runner());
        (self.dialog, self.announced) = (None, None);
    }

    fn retry(&self, seed: Option<u64>) -> Next {
        Next::Replace(Route::Practice(self.queue.with_plan(self.attempt.again(seed))))
    }

    fn edit(&mut self, context: &mut Context) -> Result<Next, &'static str> {
        let live = &self.attempt.live;
        let sketch = Sketch::from_play(&live.header().setup, live.game());
        context.sketchbook.open_from_practice(
            sketch.ok_or("Only a modern or league game in play can be edited.")?,
        );
        Ok(if self.queue.opened_from == OpenedFrom::Editor {
            Next::Back
        } else {
            Next::Replace(Route::Editor)
        })
    }

    fn toggle_strict_finesse(&mut self, context: &mut Context) -> Result<(), &'static str> {
        context.home.settings.change(None, |settings| settings.strict_finesse ^= true);
        match context.keyboard.knows_repeats() {
            true => Ok(()),
            false => Err("This terminal hides held keys, so finesse cannot be judged."),
        }
    }

    fn count(&mut self, verdict: LessonOutcome, context: &mut Context) {
        let (is_solved, is_helped) = (verdict == LessonOutcome::Solved, self.attempt.is_helped);
        let (is_new_try, now) = (self.counted.is_none(), context.now());
        if !is_new_try && (!is_solved || self.counted == Some(LessonOutcome::Solved)) {
            return;
        }
        self.counted = Some(verdict);
        match (self.queue.lesson().counted_as, self.puzzle) {
            (CountedAs::Mistake { game, piece }, _) if is_new_try => {
                context.home.progress.count_mistake_drill(game, piece, is_solved && !is_helped, now)
            }
            (_, Some(puzzle)) => context
                .home
                .progress
                .count_try(puzzle, TryOutcome { is_new_try, is_solved, is_helped }),
            _ => {}
        }
    }

    pub(super) fn playing_commands(&self) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.moves(self.attempt.live.game().rules(), None);
            commands.control(Control::Pause, |it, _| it.open(Dialog::Paused));
            commands.control(Control::Undo, Self::undo).repeating(true).hinted(true);
            commands
                .control(Control::Redo, |it, context| it.attempt.redo(context.runner()))
                .repeating(true);
            let hint = commands
                .control(Control::Hint, |it, context| it.attempt.ask_for_a_hint(context.runner()));
            hint.hinted(true);
            commands.control(Control::Restart, |it, _| it.retry(None)).label = "Retry".to_owned();
        })
    }

    fn dialog_menu(&self, dialog: Dialog, commands: &mut Commands<Self>, context: &Context) {
        let is_paused = dialog == Dialog::Paused;
        let (next_label, back_label) = match self.queue.of_the_course {
            Some(_) => ("Next lesson", "Back to the course"),
            None => ("Next", "Back"),
        };
        let next = |commands: &mut Commands<Self>| {
            if self.queue.next(context).is_some() {
                commands.menu_item(next_label, |it, context| {
                    it.queue.next(context).map_or(Next::Stay, Next::Replace)
                });
            }
        };
        let retry = |commands: &mut Commands<Self>| {
            commands
                .menu_item("Retry", |it, _| it.retry(None))
                .or(Trigger::Control(Control::Restart));
            if self.attempt.is_free_practice() {
                commands
                    .menu_item("Retry, new pieces", |it, context| it.retry(Some(context.random())));
            }
        };
        match dialog {
            Dialog::Paused => {
                commands
                    .menu_item("Resume", Self::resume)
                    .or(Trigger::Control(Control::Pause))
                    .or(Trigger::Back);
                retry(commands);
                commands.settings_item();
                if self.queue.of_the_course.is_none() {
                    commands.menu_item("Edit the board", Self::edit);
                    let is_strict = context.settings().strict_finesse;
                    commands
                        .menu_item("Strict finesse", Self::toggle_strict_finesse)
                        .with_value(if is_strict { "on" } else { "off" });
                    commands.menu_item("Watch the replay", |it, _| {
                        Route::Viewer(Viewing::of(it.attempt.live.replay()))
                    });
                }
                next(commands);
            }
            Dialog::Verdict(LessonOutcome::Solved) => {
                next(commands);
                if self.attempt.live.game().is_playing() && self.queue.of_the_course.is_none() {
                    commands.menu_item("Play on", Self::resume);
                }
                retry(commands);
            }
            Dialog::Verdict(_) => {
                retry(commands);
                commands
                    .menu_item("Undo", Self::undo)
                    .or(Trigger::Control(Control::Undo))
                    .repeating(true);
                next(commands);
            }
        }
        let way_out = match self.queue.opened_from {
            OpenedFrom::Elsewhere => commands.title_item(),
            OpenedFrom::List | OpenedFrom::Editor => {
                commands.menu_item(back_label, |_, _| Next::Back)
            }
        };
        if is_paused {
            commands.quit_item(context);
        } else {
            way_out.or(Trigger::Back);
        }
        commands.control(Control::Undo, Self::undo).repeating(true);
        commands.menu(self.menu, |it| &mut it.menu);
    }
}

impl Screen for Practice {
    fn commands(&self, context: &Context) -> CommandTable {
        let Some(dialog) = self.dialog else { return self.playing_commands() };
        Commands::<Self>::table(|commands| self.dialog_menu(dialog, commands, context))
    }

    fn scene(&self, view: &View) -> Scene {
        self.draw(view)
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if let Err(why) = self.attempt.live.advance(elapsed, None, context) {
            context.messages.refuse(format!("The game ends here, since {why}."));
            return Next::Title;
        }
        self.dialog_age += elapsed;
        self.attempt.update(context);
        let now =
            self.attempt.verdict().map(|verdict| (verdict, self.attempt.live.game().is_playing()));
        if let Some((verdict, _)) = now.filter(|_| now != self.announced) {
            context.sounds.push(if verdict == LessonOutcome::Solved {
                Effect::Finished
            } else {
                Effect::GameOver
            });
            self.open(Dialog::Verdict(verdict));
            self.count(verdict, context);
            self.result = self.queue.of_the_course.map(|lesson| {
                let performance = (verdict == LessonOutcome::Solved)
                    .then(|| Performance::of(&self.attempt.live.replay(), self.attempt.is_helped));
                LessonResult { lesson, performance }.save(context)
            });
        }
        self.announced = now;
        Next::Stay
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        let while_celebrating = self.ticks_of_celebration().map(|_| Duration::MAX);
        self.attempt.live.until_next_move(context).or(while_celebrating)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.attempt.live)
    }

    fn lose_focus(&mut self) {
        if self.dialog.is_none() {
            self.open(Dialog::Paused);
        }
    }

    /// Any other text is left to the controller, which ignores it during play.
    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        let rules = self.attempt.live.game().rules();
        let rules = if rules.properties().has_srs { rules } else { Rules::Modern };
        text.contains("115@").then(|| {
            Plan::from_fumen(text, rules).map(|plan| Next::Replace(Route::Begin(plan))).into()
        })
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        Some(self.attempt.live.replay().into())
    }
}
