//! The title menu.

use super::shared::{CHANGE, CHOOSE, GO, capitalised, continue_game, page};
use crate::app::store::Summary;
use crate::app::ui::context::Context;
use crate::app::ui::intent::Intent;
use crate::app::ui::list::List;
use crate::app::ui::plan::Plan;
use crate::app::ui::screen::{Next, Route, Screen};
use crate::engine::{Kind, MAX_LEVEL, Mode, Setup};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};

const KINDS: [Kind; 5] = [
    Kind::CLASSIC,
    Kind::modern(Mode::Marathon),
    Kind::modern(Mode::Sprint),
    Kind::modern(Mode::Ultra),
    Kind::modern(Mode::Endless),
];

enum Item {
    Play(Kind),
    Continue,
    Replays,
    Scores,
    Settings,
    Quit,
}

pub(super) struct Title {
    items: Vec<Item>,
    list: List,
    /// For every modern mode.
    level: u32,
    /// The latest game that can be continued, and how many can.
    unfinished: Option<(Summary, usize)>,
}

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let shelf = context.shelf();
        // Any result that a crash kept out of the scores is put back before the next game ranks.
        context.outside.store.scores(&shelf);
        let games = shelf.unfinished();
        let latest = games.first().and_then(|&n| shelf.game(n).cloned());
        let others = [Item::Continue, Item::Replays, Item::Scores, Item::Settings, Item::Quit];
        let items = KINDS.into_iter().map(Item::Play).chain(others).collect();
        Self {
            items,
            list: List::default(),
            level: 1,
            unfinished: latest.map(|game| (game, games.len())),
        }
    }

    fn has_a_level(&self) -> bool {
        matches!(&self.items[self.list.chosen], Item::Play(kind) if kind.rules().features().has_modes)
    }

    fn line(&self, n: usize) -> Line {
        match &self.items[n] {
            Item::Play(kind) => {
                let about = match kind.mode().line_goal() {
                    _ if n == self.list.chosen && self.has_a_level() => {
                        format!(
                            "{}< level {} >",
                            if self.level > 1 { "unranked " } else { "" },
                            self.level
                        )
                    }
                    Some(goal) => format!("{goal} lines"),
                    None if kind.mode() == Mode::Ultra => "2 minutes".to_owned(),
                    None => String::new(),
                };
                Line::new(capitalised(kind.title()), about)
            }
            Item::Continue => match &self.unfinished {
                None => Line::new("Continue", "no game").toned(Tone::Faint),
                Some((game, 1)) => Line::new(
                    "Continue",
                    format!("{} {}", game.kind().title(), seconds(game.ticks)),
                ),
                Some((_, games)) => Line::new("Continue", format!("{games} games")),
            },
            Item::Replays => Line::new("Replays", ""),
            Item::Scores => Line::new("Scores", ""),
            Item::Settings => Line::new("Settings", ""),
            Item::Quit => Line::new("Quit", ""),
        }
    }

    fn choose(&self, context: &mut Context) -> Next {
        let plan = match &self.items[self.list.chosen] {
            Item::Play(kind) if self.has_a_level() => Plan::Fresh(
                Setup::of(*kind).with_level(self.level).expect("the kind has this level"),
            ),
            Item::Play(kind) => Plan::Fresh(Setup::of(*kind)),
            Item::Continue => {
                return match &self.unfinished {
                    None => Next::Stay,
                    Some((game, 1)) => continue_game(game.id(), context),
                    Some(_) => Next::Open(Route::Unfinished),
                };
            }
            Item::Replays => return Next::Open(Route::Replays),
            Item::Scores => return Next::Open(Route::Scores),
            Item::Settings => return Next::Open(Route::Settings),
            Item::Quit => return Next::Quit,
        };
        Next::Open(Route::Begin(plan))
    }
}

impl Screen for Title {
    fn scene(&self, context: &Context) -> Scene {
        let lines = self.list.lines(self.items.len(), |n| self.line(n));
        page(None, lines, &[CHOOSE, CHANGE, GO], context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        match intent {
            Intent::Left if self.has_a_level() => self.level = (self.level - 1).max(1),
            Intent::Right if self.has_a_level() => self.level = (self.level + 1).min(MAX_LEVEL),
            // One Esc too many on the way out of a game should not close the window.
            Intent::Back => self.list.steer(Intent::Last, self.items.len()),
            Intent::Quit => return Next::Quit,
            Intent::Confirm => return self.choose(context),
            _ => self.list.steer(intent, self.items.len()),
        }
        Next::Stay
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(intent, Intent::Up | Intent::Down | Intent::Left | Intent::Right)
    }
}
