//! Practice, puzzles and drills: a game with undo and hints, which never ranks.

use std::time::Duration;

use super::practice_menu::{Item, Menu};
use crate::engine::{Action, Mode};
use crate::home::Tally;
use crate::home::settings::{Control, Setting};
use crate::render::Look;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Id, Stroke};
use crate::ui::Effect;
use crate::ui::attempt::{Attempt, Verdict};
use crate::ui::context::Context;
use crate::ui::course::Course;
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::keyboard::Releases;
use crate::ui::keymap::Keymap;
use crate::ui::remark::{CARD_LINES, Remark};
use crate::ui::screen::{Next, Route, Screen, Viewing};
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
}

impl Practice {
    pub fn new(course: Course, context: &mut Context) -> Self {
        let attempt = Attempt::start(course.lesson(), context);
        let puzzle = attempt.puzzle();
        if puzzle.is_some() {
            context.load_tally();
        }
        let mut practice = Self {
            course,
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
        self.menu = Some(Menu::new(verdict, &self.course, self.attempt.live.game().is_playing()));
        self.steering.release_all();
        self.attempt.live.flush();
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
        let state = |it: &Attempt| {
            (it.live.game().pieces(), it.live.game().may_hold(), it.live.game().is_playing())
        };
        let (before, verdict) = (state(&self.attempt), self.attempt.verdict());
        step(self, context);
        let after = state(&self.attempt);
        if after.0 > before.0 {
            (self.hint, context.notice) = (None, None);
            self.attempt.note_lock(context.settings[Setting::StrictFinesse] == 1);
            if self.attempt.live.game().pieces() < after.0 {
                self.start_over();
            }
        } else if after != before {
            self.attempt.weigh();
        }
        let has_news = self.attempt.verdict() != verdict
            || (before.2 && !self.attempt.live.game().is_playing());
        if let Some(now) = self.attempt.verdict().filter(|_| has_news) {
            context.play(Some(if now == Verdict::Solved {
                Effect::Finished
            } else {
                Effect::GameOver
            }));
            self.open_the_verdict();
            if verdict.is_none() {
                self.add_to_the_tally(now, context);
            }
        }
    }

    fn add_to_the_tally(&self, verdict: Verdict, context: &mut Context) {
        let Some(puzzle) = self.puzzle else { return };
        match Tally::add(&context.outside.store.home.tally, puzzle, verdict == Verdict::Solved) {
            Ok(tally) => context.tally = tally,
            Err(problem) => context.warn(problem),
        }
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
            (Intent::Control(Control::Hint), _) => self.hint = Some(self.attempt.hint()),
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
        context.notice = None;
        match item {
            Item::Resume | Item::PlayOn => self.menu = None,
            Item::Undo => {
                self.attempt.undo();
                self.start_over();
                self.open_the_verdict();
            }
            Item::Strict => {
                context.settings[Setting::StrictFinesse] ^= 1;
                context.save_settings();
                if context.keyboard.releases == Releases::Missing {
                    context.notice =
                        Some("This terminal hides held keys, so finesse cannot be judged.".into());
                }
            }
            Item::Retry | Item::NewPieces => {
                let seed =
                    if item == Item::NewPieces { Some((context.outside.seeds)()) } else { None };
                return Next::Become(Route::Practice(
                    self.course.with_plan(self.attempt.again(seed)),
                ));
            }
            Item::Next => {
                return self
                    .course
                    .next()
                    .map_or(Next::Stay, |it| Next::Become(Route::Practice(it)));
            }
            Item::Watch => {
                return Next::Open(Route::Viewer(Viewing::of(self.attempt.live.replay())));
            }
            Item::Settings => return Next::Open(Route::Settings),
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
            let tries = context.tally.of(puzzle);
            line.right = if tries.tried > 0 {
                format!("solved {} of {}", tries.solved, tries.tried)
            } else {
                String::new()
            };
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
        let Remark { lines, outlines } = self.card(context);
        Scene {
            game: Some(self.attempt.live.game().clone()),
            look: Look {
                flash: self.menu.is_none() && !self.is_waiting,
                ..context.settings.look()
            },
            headline: Some(self.headline(context)),
            panel: self.menu.as_ref().map(|menu| menu.panel(context)),
            warning: self.attempt.live.warning().or(context.notice.clone()),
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
        if let Some(action) = intent.action().filter(|&it| Stroke::can_repeat(it)) {
            self.act(action, age, context);
        }
    }

    fn release(&mut self, intent: Intent) {
        intent.action().into_iter().for_each(|action| self.steering.release(action));
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(intent, Intent::Control(Control::Undo | Control::Redo))
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if let Some(remark) = self.hint.as_mut().and_then(Job::take) {
            (self.hint, self.attempt.remark) = (None, remark);
        }
        if self.until_next_move(context).is_some() {
            self.play(context, |it, context| {
                it.steering.advance(elapsed, &mut it.attempt.live, context)
            });
        }
        self.attempt.live.exchange_news(context);
        if self.attempt.live.is_full() {
            context.notice = Some("The recording can hold no more, so the game ends here.".into());
            return Next::Title;
        }
        Next::Stay
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        let has_gravity = self.attempt.live.game().mode() != Some(Mode::Practice);
        let stands_still = self.menu.is_some() || (self.is_waiting && has_gravity);
        if stands_still { None } else { Some(self.steering.until_next(&context.settings)) }
    }

    fn lose_focus(&mut self) {
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        self.attempt.live.end(context);
    }
}
