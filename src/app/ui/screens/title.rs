//! The title menu.

use super::shared::{CHANGE, CHOOSE, GO, capitalised, page};
use crate::app::ui::context::Context;
use crate::app::ui::intent::Intent;
use crate::app::ui::list::List;
use crate::app::ui::plan::Plan;
use crate::app::ui::screen::{Next, Route, Screen};
use crate::engine::{Kind, MAX_LEVEL, Mode, Setup};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;

const KINDS: [Kind; 5] = [
    Kind::CLASSIC,
    Kind::modern(Mode::Marathon),
    Kind::modern(Mode::Sprint),
    Kind::modern(Mode::Ultra),
    Kind::modern(Mode::Endless),
];

enum Item {
    Play(Kind),
    /// The first is the one on offer.
    Continue(Vec<Replay>),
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
}

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let unfinished = Item::Continue(context.outside.store.unfinished());
        let others = [unfinished, Item::Replays, Item::Scores, Item::Settings, Item::Quit];
        let items = KINDS.into_iter().map(Item::Play).chain(others).collect();
        Self { items, list: List::default(), level: 1 }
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
            Item::Continue(games) => {
                let Some(past) = games.first() else {
                    return Line::new("Continue", "no game").toned(Tone::Faint);
                };
                let game = format!("{} {}", past.setup().kind().title(), seconds(past.end().tick));
                Line::new("Continue", if games.len() > 1 { format!("< {game} >") } else { game })
            }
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
            // Looked up again, since another running copy may have taken it meanwhile.
            Item::Continue(games) => {
                let is_on_offer =
                    |past: &Replay| games.first().is_some_and(|it| it.setup() == past.setup());
                match context.outside.store.unfinished().into_iter().find(is_on_offer) {
                    Some(past) => Plan::Continue(past),
                    None => return Next::Title,
                }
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
            Intent::Left | Intent::Right => {
                if let Item::Continue(games) = &mut self.items[self.list.chosen]
                    && let Some(last) = games.len().checked_sub(1)
                {
                    games.rotate_left(if intent == Intent::Left { last } else { 1 });
                }
            }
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
