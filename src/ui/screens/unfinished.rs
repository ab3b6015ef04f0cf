//! The games that can be continued.

use std::sync::Arc;

use super::shared::{BACK, CHOOSE, continue_game, page, when};
use crate::home::{Shelf, Summary};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::text::counted;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};

pub(super) struct Unfinished {
    shelf: Arc<Shelf>,
    /// Places on the shelf.
    listed: Vec<usize>,
    list: List,
}

impl Unfinished {
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.shelf();
        Self { listed: context.store.unfinished(&shelf), shelf, list: List::default() }
    }

    fn game(&self, n: usize) -> Option<&Summary> {
        self.shelf.game(*self.listed.get(n)?)
    }

    fn line(&self, n: usize) -> Option<Line> {
        let (game, when) = (self.game(n)?, when(&self.shelf.recordings[self.listed[n]]));
        Some(Line::new(format!("{when} {}", game.name()), game.result()))
    }
}

impl Screen for Unfinished {
    fn scene(&self, context: &Context) -> Scene {
        let mut lines = self.list.lines(self.listed.len(), |n| self.line(n).unwrap_or_default());
        let about = match self.game(self.list.chosen) {
            Some(game) => Line::new(counted(game.pieces, "piece"), seconds(game.ticks)),
            None => Line::new("No games yet.", ""),
        };
        lines.extend([Line::default(), about.toned(Tone::Faint)]);
        let hints = [CHOOSE, ("Play on", &[Intent::Confirm]), BACK];
        page(Some(&self.list.title("Continue", self.listed.len())), lines, &hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.listed.len());
        match (intent, self.game(self.list.chosen)) {
            (Intent::Back, _) => Next::Back,
            (Intent::Confirm, Some(game)) => continue_game(game.id(), context),
            _ => Next::Stay,
        }
    }
}
