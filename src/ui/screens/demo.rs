//! The bot playing, for a title that has been left idle.

use std::time::Duration;

use crate::engine::{Kind, Mode, Setup};
use crate::render::scene::{Line, Scene, Target, Tone};
use crate::replay::{Player, Replay};
use crate::ui::context::Context;
use crate::ui::event::Gesture;
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::question;
use crate::ui::screen::{Next, Screen};
use crate::ui::ticker::Ticker;

const TICKS_A_PIECE: u32 = 24;

/// It is not recorded. One ultra is played, and then the title comes back.
pub(super) struct Demo {
    player: Player,
    /// The board stands empty until the bot has played its game.
    game: Option<Job<Replay>>,
    ticker: Ticker,
}

impl Demo {
    pub fn new(context: &mut Context) -> Self {
        let setup = Setup::of(Kind::modern(Mode::Ultra)).with_seed((context.seeds)());
        let game = Some(question::game_by_the_bot(setup.clone(), TICKS_A_PIECE, &*context.runner));
        Self { player: Replay::from(setup).player(), game, ticker: Ticker::default() }
    }
}

impl Screen for Demo {
    fn scene(&self, context: &Context) -> Scene {
        Scene {
            game: Some(self.player.game().clone()),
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
        if let Some(game) = Job::finish(&mut self.game) {
            self.player = game.player();
        }
        self.player.seek(self.player.game().tick() + self.ticker.ticks_in(elapsed));
        if self.player.game().is_playing() { Next::Stay } else { Next::Back }
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        Some(self.ticker.until_next())
    }
}
