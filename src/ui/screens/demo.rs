//! The bot playing, for a title that has been left idle.

use std::collections::VecDeque;
use std::time::Duration;

use crate::engine::{Game, Kind, Mode, Setup};
use crate::render::scene::{Line, Scene, Target, Tone};
use crate::replay::Input;
use crate::search::bot::{Aim, Bot, QUICK_EFFORT};
use crate::ui::context::Context;
use crate::ui::event::Gesture;
use crate::ui::intent::Intent;
use crate::ui::screen::{Next, Screen};
use crate::ui::ticker::Ticker;

const TICKS_A_PIECE: u32 = 24;

/// It is not recorded. One ultra is played, and then the title comes back.
pub(super) struct Demo {
    game: Game,
    bot: Bot<'static>,
    keys: VecDeque<Input>,
    ticker: Ticker,
}

impl Demo {
    pub fn new(context: &mut Context) -> Self {
        let setup = Setup::of(Kind::modern(Mode::Ultra)).with_seed((context.seeds)());
        let bot = Bot::new(Aim::Attack, QUICK_EFFORT);
        Self { game: Game::new(&setup), bot, keys: VecDeque::new(), ticker: Ticker::default() }
    }

    fn tick(&mut self) {
        if self.keys.is_empty() {
            self.keys = self.bot.next_keys(&self.game, TICKS_A_PIECE).unwrap_or_default().into();
        }
        self.game
            .wait(u32::from(self.keys.front().is_none_or(|key| key.tick() > self.game.tick())));
        while let Some(key) =
            self.keys.front().copied().filter(|key| key.tick() <= self.game.tick())
        {
            self.game.apply(key.action());
            self.keys.pop_front();
        }
    }
}

impl Screen for Demo {
    fn scene(&self, context: &Context) -> Scene {
        Scene {
            game: Some(self.game.clone()),
            look: context.settings.look(),
            headline: Some(Line::new("The bot plays", "any key: menu").toned(Tone::Selected)),
            ..Scene::default()
        }
    }

    fn press(&mut self, _: Intent, _: &mut Context) -> Next {
        Next::Back
    }

    fn point(&mut self, _: Gesture, _: Option<&Target>, _: &mut Context) -> Option<Next> {
        Some(Next::Back)
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        (0..self.ticker.ticks_in(elapsed)).for_each(|_| self.tick());
        if self.game.is_playing() { Next::Stay } else { Next::Back }
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        Some(self.ticker.until_next())
    }
}
