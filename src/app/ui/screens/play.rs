//! A game in play, or paused.

use std::time::Duration;

use crate::app::sound::Effect;
use crate::app::store::settings::{Control, Setting};
use crate::app::ui::context::Context;
use crate::app::ui::intent::{Intent, Keymap};
use crate::app::ui::list::List;
use crate::app::ui::live::{Ending, LiveGame};
use crate::app::ui::plan::Plan;
use crate::app::ui::race::Race;
use crate::app::ui::repeat::{Repeat, Repeater};
use crate::app::ui::screen::{Next, Route, Screen};
use crate::app::ui::ticker::Ticker;
use crate::engine::{Action, Outcome};
use crate::render::Look;
use crate::render::scene::{Line, Panel, Scene};
use crate::replay::Stroke;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Restart,
    Settings,
    Menu,
    Quit,
}

words!(Item {
    Resume => "Resume", Restart => "Restart", Settings => "Settings", Menu => "Menu", Quit => "Quit",
});

/// How long a game points to a warning that the pause screen holds.
const NOTICE_TICKS: u32 = 300;
/// No setting makes a key wait longer than this.
const LONGEST_CHARGE: Duration = Duration::from_secs(2);

pub(super) struct Play {
    live: LiveGame,
    race: Option<Race>,
    again: Plan,
    ticker: Ticker,
    repeater: Repeater,
    paused: Option<List>,
    ticks_played: u32,
    /// Until the first pause.
    is_new: bool,
    /// The tick at which a piece last locked by itself.
    timed_out_at: Option<u32>,
}

impl Play {
    pub fn new(plan: &Plan, first: Intent, context: &mut Context) -> Self {
        let mut play = Self {
            live: LiveGame::start(plan, context),
            race: plan.rival().map(Race::against),
            again: plan.again(),
            ticker: Ticker::default(),
            repeater: Repeater::default(),
            paused: None,
            ticks_played: 0,
            is_new: true,
            timed_out_at: None,
        };
        if let Some(action) = first.action() {
            play.act(action, 0, context);
        }
        play
    }

    fn pause(&mut self) {
        self.paused.get_or_insert_default();
        self.is_new = false;
        self.repeater = Repeater::default();
        self.live.flush();
    }

    fn choose(&mut self, item: Item, context: &mut Context) -> Next {
        match item {
            Item::Resume => {
                (self.paused, context.notice) = (None, None);
                Next::Stay
            }
            Item::Restart => Next::Become(Route::Begin(self.again.clone())),
            Item::Settings => Next::Open(Route::Settings),
            Item::Menu => Next::Title,
            Item::Quit => Next::Quit,
        }
    }

    /// `charge` is how many ticks its key has been down already.
    fn act(&mut self, action: Action, charge: u32, context: &mut Context) {
        let since = self.timed_out_at.map(|tick| self.live.game().tick() - tick);
        // Such a drop was meant for the piece before.
        if action == Action::Drop
            && since.is_some_and(|it| it < context.settings[Setting::DropGuard])
        {
            return;
        }
        let outcome = self.live.press(action);
        context.play(Effect::of(Some(action), outcome));
        self.repeater.press(action, charge);
        self.repeat(false, context);
    }

    /// Instant repeats also run after a press, so a piece is at the wall before gravity acts.
    fn repeat(&mut self, on_a_tick: bool, context: &mut Context) {
        for repeat in self.repeater.due(&context.settings).into_iter().flatten() {
            let (action, times) = match repeat {
                Repeat::AllTheWay(action) => (action, usize::MAX),
                Repeat::Once(action) => (action, usize::from(on_a_tick)),
            };
            for _ in 0..times {
                if !self.live.repeat(action).changed() {
                    break;
                }
                context.play(Effect::of(Some(action), Outcome::Moved));
            }
        }
    }

    fn tick(&mut self, context: &mut Context) {
        let outcome = self.live.tick();
        context.play(Effect::of(None, outcome));
        self.ticks_played += 1;
        if let Some(lock) = outcome.lock() {
            self.timed_out_at = Some(lock.tick());
        }
        // With no lock delay, an instant Down that is still held would end the game in a blink.
        if outcome.lock().is_some()
            && !self.live.game().rules().features().has_lock_delay
            && context.settings[Setting::SoftDrop] == 0
        {
            self.repeater.release(Action::Down);
        }
        self.repeater.tick();
        self.repeat(true, context);
    }

    fn standing(&self) -> Option<Line> {
        self.race.as_ref().map(|race| race.standing(self.live.game()))
    }

    fn pause_panel(&self, list: List, context: &Context) -> Panel {
        let rules = self.live.game().rules();
        let controls = Control::ALL.into_iter().filter(|control| control.is_used_in(rules));
        let key_line =
            |control: Control| Line::new(control.label(), context.settings.keys.describe(control));
        Panel {
            title: Some("Paused".into()),
            lines: list.menu::<Item>(),
            keys: controls.map(key_line).collect(),
        }
    }
}

impl Screen for Play {
    fn scene(&self, context: &Context) -> Scene {
        let notice = match self.paused {
            Some(_) => context.notice.clone(),
            None if context.notice.is_some() && self.ticks_played < NOTICE_TICKS => {
                Some("A warning: pause to read it".into())
            }
            None => None,
        };
        Scene {
            game: Some(self.live.game().clone()),
            look: Look { flash: self.paused.is_none(), ..context.settings.look() },
            headline: self.standing(),
            panel: self.paused.map(|list| self.pause_panel(list, context)),
            warning: self.live.warning().or(notice),
            ..Scene::default()
        }
    }

    fn keymap(&self) -> Keymap {
        let rules = self.live.game().rules();
        if self.paused.is_some() { Keymap::OverGame(rules) } else { Keymap::Game(rules) }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        const PAUSE: Intent = Intent::Control(Control::Pause);
        match (intent, &mut self.paused) {
            (Intent::Control(Control::Restart), _) => return self.choose(Item::Restart, context),
            (Intent::Back | PAUSE, Some(_)) => return self.choose(Item::Resume, context),
            (Intent::Quit, Some(_)) => return self.choose(Item::Quit, context),
            (Intent::Confirm, &mut Some(list)) => return self.choose(list.item(), context),
            (_, Some(list)) => list.steer(intent, Item::WORDS.len()),
            (PAUSE, None) => self.pause(),
            (_, None) => {
                if let Some(action) = intent.action() {
                    self.act(action, 0, context);
                }
            }
        }
        Next::Stay
    }

    fn hold(&mut self, intent: Intent, age: Duration, context: &mut Context) {
        // After a pause, a turn or a hold has acted already; and no one means a drop before seeing the piece.
        let acts = |action: &Action| {
            Stroke::can_repeat(*action) || (self.is_new && *action != Action::Drop)
        };
        if let Some(action) = intent.action().filter(acts) {
            self.act(action, Ticker::default().ticks_in(age.min(LONGEST_CHARGE)), context);
        }
    }

    fn release(&mut self, intent: Intent) {
        if let Some(action) = intent.action() {
            self.repeater.release(action);
        }
    }

    fn repeats(&self, _: Intent) -> bool {
        false
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if self.paused.is_none() {
            (0..self.ticker.ticks_in(elapsed)).for_each(|_| self.tick(context));
        }
        if let Some(race) = &mut self.race {
            race.keep_up(self.live.game());
        }
        self.live.exchange_news(context);
        if self.live.is_full() {
            context.notice = Some("The recording can hold no more, so the game ends here.".into());
        } else if self.live.game().is_playing() {
            return Next::Stay;
        }
        let (place, game) = (self.live.end(context), self.live.game().clone());
        context.play(Some(Effect::at_the_end(game.status())));
        let (replay, race, again) = (self.live.replay(), self.standing(), self.again.clone());
        Next::Become(Route::Results(Box::new(Ending { replay, game, place, race, again })))
    }

    fn next_tick(&self) -> Option<Duration> {
        if self.paused.is_some() { None } else { Some(self.ticker.until_next()) }
    }

    fn lose_focus(&mut self) {
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        self.live.end(context);
    }
}
