//! A game in play, or paused.

use std::time::Duration;

use super::choice::Choice;
use super::results::Results;
use super::{Next, Screen, begin, settings};
use crate::app::store::settings::{Control, Dial};
use crate::app::ui::repeat::{Repeat, Repeater};
use crate::app::ui::session::Session;
use crate::app::ui::ticker::Ticker;
use crate::app::ui::{Context, Key, Plan};
use crate::engine::Rules;
use crate::render::scene::{Line, Panel, Scene};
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

pub(super) struct Play {
    session: Session,
    again: Plan,
    ticker: Ticker,
    repeater: Repeater,
    paused: Option<Choice>,
    ticks_played: u32,
}

impl Play {
    pub fn new(plan: &Plan, context: &mut Context) -> Self {
        Self {
            session: Session::start(plan, context),
            again: plan.again(),
            ticker: Ticker::default(),
            repeater: Repeater::default(),
            paused: None,
            ticks_played: 0,
        }
    }

    fn pause(&mut self) {
        self.paused.get_or_insert_default();
        self.repeater = Repeater::default();
        self.session.flush();
    }

    fn resume(&mut self, context: &mut Context) -> Next {
        (self.paused, context.notice) = (None, None);
        Next::Stay
    }

    fn restart(&mut self, context: &mut Context) -> Next {
        self.session.end(context);
        Next::Become(begin(self.again.clone(), context))
    }

    fn press_while_paused(&mut self, mut choice: Choice, key: Key, context: &mut Context) -> Next {
        if !key.is_enter() {
            choice.steer(key, Item::WORDS.len());
            self.paused = Some(choice);
            return Next::Stay;
        }
        match choice.item() {
            Item::Resume => self.resume(context),
            Item::Restart => self.restart(context),
            Item::Settings => Next::Open(settings::settings()),
            Item::Menu => Next::Title,
            Item::Quit => Next::Quit,
        }
    }

    /// Instant repeats also run after a press, so a piece is at the wall before gravity acts.
    fn repeat(&mut self, on_a_tick: bool, context: &mut Context) {
        for repeat in self.repeater.due(&context.settings).into_iter().flatten() {
            match repeat {
                Repeat::AllTheWay(action) => while self.session.repeat(action, context) {},
                Repeat::Once(action) if on_a_tick => _ = self.session.repeat(action, context),
                Repeat::Once(_) => {}
            }
        }
    }

    fn tick(&mut self, context: &mut Context) {
        let locked = self.session.game().pieces();
        self.session.tick(context);
        self.ticks_played += 1;
        // Classic has no lock delay: an instant Down, still held, would end the game in a blink.
        let game = self.session.game();
        if game.pieces() != locked
            && game.rules() == Rules::Classic
            && context.settings[Dial::SoftDrop] == 0
        {
            self.repeater.release_down();
        }
        self.repeater.tick();
        self.repeat(true, context);
    }

    fn pause_panel(&self, choice: Choice, context: &Context) -> Panel {
        let rules = self.session.game().rules();
        let controls = Control::ALL.into_iter().filter(|control| control.is_used_in(rules));
        let key_line =
            |control: Control| Line::new(control.label(), context.settings.keys.describe(control));
        Panel {
            title: Some("Paused".into()),
            lines: choice.menu::<Item>(),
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
            game: Some(self.session.game().clone()),
            look: context.settings.look(),
            headline: self.session.race(),
            panel: self.paused.map(|choice| self.pause_panel(choice, context)),
            warning: self.session.warning().or(notice),
            ..Scene::default()
        }
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        let bound = context.settings.keys.control(key, self.session.game().rules());
        // Whatever the bindings, there is always a way to the menu.
        let control = bound.or((key == Key::ESC).then_some(Control::Pause));
        match (control, self.paused) {
            (_, Some(choice)) if Choice::owns(key) => {
                return self.press_while_paused(choice, key, context);
            }
            (Some(Control::Restart), _) => return self.restart(context),
            (Some(Control::Pause), Some(_)) => return self.resume(context),
            (Some(Control::Pause), None) => self.pause(),
            (None, Some(_)) if key == Key::Q => return Next::Quit,
            (_, Some(choice)) => return self.press_while_paused(choice, key, context),
            (control, None) => {
                if let Some(action) = control.and_then(Control::action) {
                    self.session.press(action, context);
                    self.repeater.press(key, action);
                    self.repeat(false, context);
                }
            }
        }
        self.advance(Duration::ZERO, context)
    }

    fn release(&mut self, key: Key) {
        self.repeater.release(key);
    }

    fn repeats(&self, _: Key) -> bool {
        false
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        if self.paused.is_none() {
            (0..self.ticker.ticks_in(elapsed)).for_each(|_| self.tick(context));
        }
        if self.session.game().is_playing() {
            return Next::Stay;
        }
        Next::Become(Box::new(Results::new(&mut self.session, self.again.clone(), context)))
    }

    fn next_tick(&self) -> Option<Duration> {
        self.is_live().then(|| self.ticker.until_next())
    }

    fn is_live(&self) -> bool {
        self.paused.is_none()
    }

    fn lose_focus(&mut self) {
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        self.session.end(context);
    }
}
