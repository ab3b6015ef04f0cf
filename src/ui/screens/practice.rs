//! Practice, puzzles and drills: a game with undo and hints, which never ranks.

use std::time::Duration;

use super::practice_menu::{Item, Menu};
use crate::engine::{Action, Mode};

use crate::home::settings::Control;
use crate::render::Look;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Id, Replay, Stroke};
use crate::study::previews_shown;
use crate::ui::Effect;
use crate::ui::attempt::{Attempt, JudgedDrill, Verdict};
use crate::ui::context::Context;
use crate::ui::course::{CountedAs, Course};
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::keyboard::Releases;
use crate::ui::keymap::Keymap;
use crate::ui::remark::{CARD_LINES, Remark};
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::ui::sketch::Sketch;
use crate::ui::steering::{Steered, Steering};

pub(super) struct Practice {
    course: Course,
    attempt: Attempt,
    puzzle: Option<Id>,
    steering: Steering,
    /// Where there is gravity, it waits for a key at the start and after an undo.
    is_waiting: bool,
    menu: Option<Menu>,
    hint: Option<Job<Remark>>,
    /// The best verdict that the tally has been told of. An attempt is one try, whatever is undone.
    tallied: Option<Verdict>,
}

impl Practice {
    pub fn new(course: Course, context: &mut Context) -> Self {
        let attempt = Attempt::start(course.lesson(), context);
        let puzzle = match course.lesson().counted_as {
            CountedAs::Training(id) => Some(id),
            _ => attempt.puzzle(),
        };
        if puzzle.is_some() {
            context.store.load_tally();
        }
        let mut practice = Self {
            course,
            tallied: attempt.verdict(),
            attempt,
            puzzle,
            steering: Steering::default(),
            is_waiting: true,
            menu: None,
            hint: None,
        };
        practice.open_the_verdict();
        practice
    }

    fn open(&mut self, verdict: Option<Verdict>) {
        self.menu = Some(Menu::new(
            verdict,
            self.is_a_helped_puzzle(),
            &self.course,
            self.attempt.live.game().is_playing(),
        ));
        if verdict.is_some() {
            self.steering.release_all();
        }
        self.attempt.live.flush();
    }

    fn is_a_helped_puzzle(&self) -> bool {
        self.puzzle.is_some() && self.attempt.is_helped
    }

    fn pause(&mut self) {
        if self.menu.is_none() {
            self.open(None);
        }
    }

    fn open_the_verdict(&mut self) {
        if let Some(verdict) = self.attempt.verdict() {
            self.open(Some(verdict));
        }
    }

    /// Lets the game move, and sees to whatever that brings.
    fn play(&mut self, context: &mut Context, step: impl FnOnce(&mut Self, &mut Context)) {
        let game = self.attempt.live.game();
        let (pieces, was_playing, verdict) =
            (game.pieces(), game.is_playing(), self.attempt.verdict());
        step(self, context);
        let pieces_now = self.attempt.live.game().pieces();
        if pieces_now > pieces {
            self.hint = None;
            context.messages.dismiss();
            self.attempt.note_lock(context.settings.strict_finesse);
            if self.attempt.live.game().pieces() < pieces_now {
                self.start_over();
            }
        }
        let has_just_ended = was_playing && !self.attempt.live.game().is_playing();
        if let Some(now) = self.attempt.verdict()
            && (Some(now) != verdict || has_just_ended)
        {
            context.play(Some(if now == Verdict::Solved {
                Effect::Finished
            } else {
                Effect::GameOver
            }));
            self.open(Some(now));
            self.add_to_the_tally(now, context);
        }
    }

    fn add_to_the_tally(&mut self, verdict: Verdict, context: &mut Context) {
        if let CountedAs::Mistake { game, piece } = self.course.lesson().counted_as
            && self.tallied.replace(verdict).is_none()
        {
            let is_solved = verdict == Verdict::Solved && !self.attempt.is_helped;
            context.store.note_a_drill(game, piece, is_solved, (context.clock)());
        }
        let is_news = self.tallied.is_none()
            || (self.tallied != Some(Verdict::Solved) && verdict == Verdict::Solved);
        let (Some(puzzle), true) = (self.puzzle, is_news) else { return };
        let is_a_new_try = self.tallied.replace(verdict).is_none();
        let (is_solved, is_helped) = (verdict == Verdict::Solved, self.attempt.is_helped);
        context.store.add_to_the_tally(puzzle, move |tries| {
            tries.tried = tries.tried.saturating_add(is_a_new_try.into());
            tries.solved = tries.solved.saturating_add(is_solved.into());
            tries.helped = tries.helped.saturating_add((is_solved && is_helped).into());
        });
    }

    /// The drill's move, while its verdict is on screen.
    fn judged_move(&self) -> Option<&JudgedDrill> {
        let is_shown = self.menu.as_ref().is_some_and(Menu::has_a_verdict)
            && self.attempt.live.game().pieces() == 1;
        if is_shown { self.attempt.drill() } else { None }
    }

    fn start_over(&mut self) {
        (self.steering, self.is_waiting, self.menu, self.hint) =
            (Steering::default(), true, None, None);
    }

    fn act(&mut self, action: Action, age: Duration, context: &mut Context) {
        self.is_waiting = false;
        self.play(context, |it, context| {
            it.steering.press(action, age, &mut it.attempt.live, context)
        });
    }

    fn press_in_play(&mut self, intent: Intent, context: &mut Context) {
        match (intent, intent.action()) {
            (_, Some(action)) => self.act(action, Duration::ZERO, context),
            (Intent::Control(Control::Pause), _) => self.pause(),
            (Intent::Control(Control::Hint), _) => {
                self.hint = Some(self.attempt.hint(&*context.runner))
            }
            (Intent::Control(Control::Redo), _) => {
                let pieces = self.attempt.live.game().pieces();
                self.attempt.redo();
                if self.attempt.live.game().pieces() > pieces {
                    self.start_over();
                    self.open_the_verdict();
                }
            }
            _ => {}
        }
    }

    fn choose(&mut self, item: Item, context: &mut Context) -> Next {
        context.messages.dismiss();
        match item {
            Item::Resume | Item::PlayOn => self.menu = None,
            Item::Undo => {
                self.attempt.undo();
                self.start_over();
                self.open_the_verdict();
            }
            Item::Strict => {
                context.settings.strict_finesse ^= true;
                context.save_settings();
                if context.keyboard.releases == Releases::Missing {
                    context
                        .messages
                        .refuse("This terminal hides held keys, so finesse cannot be judged.");
                }
            }
            Item::Retry | Item::NewPieces => {
                let seed = if item == Item::NewPieces { Some((context.seeds)()) } else { None };
                return Next::Become(Route::Practice(
                    self.course.with_plan(self.attempt.again(seed)),
                ));
            }
            Item::Next => {
                return self
                    .course
                    .next(context)
                    .map_or(Next::Stay, |it| Next::Become(Route::Practice(it)));
            }
            Item::Watch => {
                return Next::Open(Route::Viewer(Viewing::of(self.attempt.live.replay())));
            }
            Item::Edit => {
                match Sketch::from_play(&self.attempt.live.header().setup, self.attempt.live.game())
                {
                    Some(sketch) => {
                        context.sketchbook.open(sketch);
                        return if self.course.is_from_the_editor {
                            Next::Back
                        } else {
                            Next::Become(Route::Editor)
                        };
                    }
                    None => context.messages.refuse("Only a modern game in play can be edited."),
                }
            }
            Item::Settings => return Next::Open(Route::Settings(None)),
            Item::Back => return Next::Back,
            Item::Menu => return Next::Title,
            Item::Quit => return Next::Quit,
        }
        Next::Stay
    }

    fn card(&self, context: &Context) -> Remark {
        let Remark { mut lines, mut outlines } =
            self.attempt.brief(context.keyboard.releases != Releases::Missing);
        if let Some((line, puzzle)) = lines.last_mut().zip(self.puzzle) {
            let tries = context.store.tries(puzzle);
            if tries.tried > 0 {
                let how = if tries.were_all_helped() { "helped" } else { "solved" };
                line.right = format!("{how} {} of {}", tries.solved, tries.tried);
            }
        }
        match &self.hint {
            Some(_) => lines.push(Line::new("Thinking...", "").toned(Tone::Faint)),
            None => lines.extend(self.attempt.remark.lines.clone()),
        }
        lines.truncate(CARD_LINES);
        outlines.extend(&self.attempt.remark.outlines);
        Remark { lines, outlines }
    }

    fn headline(&self, context: &Context) -> Line {
        let key = |control: Control| {
            context.bindings().of(control).first().map_or("none", |key| key.short_name())
        };
        let line = match (self.course.lesson().name.as_str(), self.puzzle) {
            ("", puzzle) => Line::new(
                if puzzle.is_some() { "Puzzle" } else { "Practice" },
                format!("undo {}, hint {}", key(Control::Undo), key(Control::Hint)),
            ),
            (name, _) => Line::new(name, self.course.place()),
        };
        line.toned(Tone::Faint)
    }
}

impl Screen for Practice {
    fn scene(&self, context: &Context) -> Scene {
        let Remark { lines, outlines } =
            self.judged_move().map_or_else(|| self.card(context), |it| it.remark.clone());
        let (live, look) = (&self.attempt.live, context.settings.look());
        let has_a_verdict = self.menu.as_ref().is_some_and(Menu::has_a_verdict);
        let is_playing_on = self.attempt.verdict().is_some() && !has_a_verdict;
        let last_move = live.game().last_lock().into_iter().flat_map(|lock| lock.cells());
        Scene {
            game: Some(self.judged_move().map_or(live.game(), |it| &it.before).clone()),
            look: Look {
                flash: self.menu.is_none() && !self.is_waiting,
                ghost: look.ghost && !has_a_verdict && self.judged_move().is_none(),
                previews: if is_playing_on {
                    look.previews
                } else {
                    previews_shown(live.header(), live.game())
                },
                ..look
            },
            headline: Some(self.headline(context)),
            panel: self.menu.as_ref().map(|menu| menu.panel(context)),
            kept_in_view: if has_a_verdict {
                outlines.iter().map(|it| it.0).chain(last_move).collect()
            } else {
                Vec::new()
            },
            warning: live.warning().or(context.warning()),
            card: lines,
            outlines,
            ..Scene::default()
        }
    }

    fn keymap(&self) -> Keymap {
        let rules = self.attempt.live.game().rules();
        if self.menu.is_some() { Keymap::OverPractice(rules) } else { Keymap::Game(rules) }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let item = match (intent, &mut self.menu) {
            (Intent::Control(Control::Restart), _) => Some(Item::Retry),
            (Intent::Control(Control::Undo), _) => Some(Item::Undo),
            (_, Some(menu)) => menu.press(intent),
            (_, None) => {
                self.press_in_play(intent, context);
                None
            }
        };
        item.map_or(Next::Stay, |item| self.choose(item, context))
    }

    fn hold(&mut self, intent: Intent, age: Duration, context: &mut Context) {
        if let Some(action) = intent.action()
            && Stroke::can_repeat(action)
            && !self.steering.resume(action, age)
        {
            self.act(action, age, context);
        }
    }

    fn release(&mut self, intent: Intent) {
        intent.action().into_iter().for_each(|action| self.steering.release(action));
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(intent, Intent::Control(Control::Undo | Control::Redo))
    }

    fn game(&self, _: &Context) -> Option<Replay> {
        Some(self.attempt.live.replay())
    }

    fn has_undo(&self) -> bool {
        true
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if let Some(remark) = Job::finish(&mut self.hint) {
            self.attempt.remark = remark;
        }
        if self.until_next_move(context).is_some() {
            self.play(context, |it, context| {
                it.steering.advance(elapsed, &mut it.attempt.live, context)
            });
        }
        self.attempt.live.note_the_keyboard(context);
        if self.attempt.live.is_full() {
            context.messages.refuse("The recording can hold no more, so the game ends here.");
            return Next::Title;
        }
        Next::Stay
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        let has_gravity = self.attempt.live.game().mode() != Some(Mode::Practice);
        let stands_still = self.menu.is_some() || (self.is_waiting && has_gravity);
        if stands_still { None } else { Some(self.steering.until_next(context)) }
    }

    fn lose_focus(&mut self) {
        self.steering.release_all();
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        self.attempt.live.end(context);
    }
}
