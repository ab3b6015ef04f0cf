//! Practice, puzzles and drills: a game with undo and hints, which never ranks.

use std::time::Duration;

use crate::app::job::Job;
use crate::app::sound::Effect;
use crate::app::store::Tally;
use crate::app::store::settings::{Control, Setting};
use crate::app::ui::attempt::{Attempt, Verdict};
use crate::app::ui::context::Context;
use crate::app::ui::course::Course;
use crate::app::ui::intent::{Intent, Keymap};
use crate::app::ui::list::List;
use crate::app::ui::remark::Remark;
use crate::app::ui::screen::{Next, Route, Screen, Viewing};
use crate::app::ui::steering::{Steered, Steering};
use crate::engine::{Action, Mode};
use crate::render::Look;
use crate::render::scene::{Line, Panel, Scene, Tone};
use crate::replay::{Id, Stroke};
use crate::word::words;

const CARD_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    PlayOn,
    Next,
    Undo,
    Retry,
    NewPieces,
    Strict,
    Watch,
    Settings,
    Back,
    Menu,
    Quit,
}

words!(Item {
    Resume => "Resume", PlayOn => "Play on", Next => "Next", Undo => "Undo", Retry => "Retry",
    NewPieces => "Retry, new pieces", Strict => "Strict finesse", Watch => "Watch the replay",
    Settings => "Settings", Back => "Back", Menu => "Menu", Quit => "Quit",
});

struct Menu {
    title: &'static str,
    items: Vec<Item>,
    list: List,
}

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

    fn open(&mut self, title: &'static str, mut items: Vec<Item>) {
        let way_out = if self.course.has_a_way_back { Item::Back } else { Item::Menu };
        items.push(way_out);
        if self.attempt.verdict().is_none() {
            items.push(Item::Quit);
        }
        items.retain(|&item| match item {
            Item::Next => self.course.next().is_some(),
            Item::PlayOn => self.attempt.live.game().is_playing(),
            _ => true,
        });
        self.menu = Some(Menu { title, items, list: List::default() });
        self.steering.release_all();
        self.attempt.live.flush();
    }

    fn pause(&mut self) {
        use Item::{NewPieces, Next, Resume, Retry, Settings, Strict, Watch};
        if self.menu.is_none() {
            self.open("Paused", vec![Resume, Retry, NewPieces, Settings, Strict, Watch, Next]);
        }
    }

    fn open_the_verdict(&mut self) {
        use Item::{NewPieces, Next, PlayOn, Retry, Undo};
        match self.attempt.verdict() {
            Some(Verdict::Solved) => self.open("Solved", vec![Next, PlayOn, Retry]),
            Some(Verdict::Failed) => self.open("Failed", vec![Retry, Undo, Next]),
            Some(Verdict::ToppedOut) => self.open("Game over", vec![Undo, Retry, NewPieces]),
            None => {}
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

    fn choose(&mut self, item: Item, context: &mut Context) -> Next {
        context.notice = None;
        match item {
            Item::Resume | Item::PlayOn if self.attempt.live.game().is_playing() => {
                self.menu = None
            }
            Item::Resume | Item::PlayOn => {}
            Item::Undo => {
                self.attempt.undo();
                self.start_over();
                self.open_the_verdict();
            }
            Item::Strict => {
                context.settings[Setting::StrictFinesse] ^= 1;
                context.save_settings();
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
        let Remark { mut lines, mut outlines } = self.attempt.brief();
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

    fn panel(&self, menu: &Menu, context: &Context) -> Panel {
        let is_strict = context.settings[Setting::StrictFinesse] == 1;
        let line = |n: usize| match menu.items[n] {
            Item::Strict => Line::new(Item::Strict, if is_strict { "on" } else { "off" }),
            item => Line::new(item, ""),
        };
        let shown: &[Control] = if self.attempt.verdict().is_some() {
            &[]
        } else {
            &[Control::Undo, Control::Redo, Control::Hint, Control::Restart]
        };
        let keys = shown
            .iter()
            .map(|&it| Line::new(it.label(), context.bindings().describe(it)))
            .collect();
        Panel {
            title: Some(menu.title.into()),
            lines: menu.list.lines(menu.items.len(), line),
            keys,
        }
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
            panel: self.menu.as_ref().map(|menu| self.panel(menu, context)),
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
        const PAUSE: Intent = Intent::Control(Control::Pause);
        let item = match (intent, &mut self.menu) {
            (Intent::Control(Control::Restart), _) => Item::Retry,
            (Intent::Control(Control::Undo), _) => Item::Undo,
            (Intent::Back | PAUSE, Some(menu)) if menu.items[0] == Item::Resume => Item::Resume,
            (Intent::Back, Some(menu)) => menu.items[menu.items.len() - 1],
            (Intent::Quit, Some(_)) => Item::Quit,
            (Intent::Confirm, Some(menu)) => menu.items[menu.list.chosen],
            (_, Some(menu)) => {
                menu.list.steer(intent, menu.items.len());
                return Next::Stay;
            }
            (_, None) => {
                match intent {
                    PAUSE => self.pause(),
                    Intent::Control(Control::Hint) => self.hint = Some(self.attempt.hint()),
                    Intent::Control(Control::Redo) => {
                        self.attempt.redo();
                        self.start_over();
                        self.open_the_verdict();
                    }
                    _ => intent
                        .action()
                        .into_iter()
                        .for_each(|it| self.act(it, Duration::ZERO, context)),
                }
                return Next::Stay;
            }
        };
        self.choose(item, context)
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
