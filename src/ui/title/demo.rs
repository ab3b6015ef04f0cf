//! The bot playing, for a title that has been left idle.

use std::time::Duration;

use crate::engine::{Kind, Mode, Setup};
use crate::render::Look;
use crate::render::scene::{BoardView, Line, Pane, Scene, Target, Tone};
use crate::replay::{Player, Replay};
use crate::ui::work::request;
use crate::ui::{CommandTable, Commands, Context, Gesture, Job, Next, Screen, Ticker, View};

const TICKS_A_PIECE: u32 = 24;

/// The bot plays one ultra, which is not recorded, and then the title comes back.
pub(crate) struct Demo {
    player: Player,
    /// The board stands empty until the bot has played its game.
    game: Option<Job<Replay>>,
    ticker: Ticker,
}

impl Demo {
    pub fn new(context: &mut Context) -> Self {
        let setup = Setup::of(Kind::modern(Mode::Ultra)).with_seed(context.random());
        let game = Some(request::bot_game(setup.clone(), TICKS_A_PIECE, context.runner()));
        Self { player: Replay::from(setup).player(), game, ticker: Ticker::default() }
    }
}

impl Screen for Demo {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.back();
            commands.on_other_key(|_, _, _| Next::Back);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = Scene::new(view.room);
        let game = self.player.game();
        let look = Look { was_dropped: self.player.was_dropped(game), ..view.context.look() };
        let layout = scene.add_board(0, BoardView::new(game, look));
        let way_out = if view.context.device.is_some() { "any key: menu" } else { "tap: menu" };
        let headline = Line::new("The bot plays", way_out).toned(Tone::Selected);
        scene.add(layout.headline, Pane::Headline(headline));
        scene
    }

    fn point(&mut self, _: Gesture, _: Option<Target>, _: &mut Context) -> Option<Next> {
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
