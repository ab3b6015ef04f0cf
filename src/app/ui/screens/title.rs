//! The title menu.

use super::choice::Choice;
use super::{Next, Screen, begin, capitalised, page, replays, scores, settings};
use crate::app::store::recordings;
use crate::app::store::scores::tables;
use crate::app::ui::{Context, Key, Plan};
use crate::engine::{MAX_LEVEL, Mode, Rules, Setup};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;

enum Item {
    Play(Setup),
    /// The first is the one on offer.
    Continue(Vec<Replay>),
    Replays,
    Scores,
    Settings,
    Quit,
}

struct Title {
    items: Vec<Item>,
    choice: Choice,
    /// For every modern mode.
    level: u32,
}

pub(in crate::app::ui) fn title(context: &Context) -> Box<dyn Screen> {
    let unfinished = Item::Continue(recordings::unfinished(&context.home));
    let others = [unfinished, Item::Replays, Item::Scores, Item::Settings, Item::Quit];
    let items = tables().into_iter().map(Item::Play).chain(others).collect();
    Box::new(Title { items, choice: Choice::default(), level: 1 })
}

impl Title {
    fn is_on_modern(&self) -> bool {
        matches!(&self.items[self.choice.0], Item::Play(kind) if kind.rules == Rules::Modern)
    }

    fn line(&self, n: usize) -> Line {
        match &self.items[n] {
            Item::Play(kind) => {
                let about = match kind.mode.line_goal() {
                    _ if n == self.choice.0 && self.is_on_modern() => {
                        format!(
                            "{}< level {} >",
                            if self.level > 1 { "unranked " } else { "" },
                            self.level
                        )
                    }
                    Some(goal) => format!("{goal} lines"),
                    None if kind.mode == Mode::Ultra => "2 minutes".to_owned(),
                    None => String::new(),
                };
                Line::new(capitalised(kind.title()), about)
            }
            Item::Continue(games) => {
                let Some(past) = games.first() else {
                    return Line::new("Continue", "no game").toned(Tone::Faint);
                };
                let game = format!("{} {}", past.setup.title(), seconds(past.end));
                Line::new("Continue", if games.len() > 1 { format!("< {game} >") } else { game })
            }
            Item::Replays => Line::new("Replays", ""),
            Item::Scores => Line::new("Scores", ""),
            Item::Settings => Line::new("Settings", ""),
            Item::Quit => Line::new("Quit", ""),
        }
    }

    fn choose(&self, context: &mut Context) -> Next {
        let plan = match &self.items[self.choice.0] {
            Item::Play(kind) if self.is_on_modern() => {
                Plan::Fresh(Setup { level: self.level, ..kind.clone() })
            }
            Item::Play(kind) => Plan::Fresh(kind.clone()),
            // Looked up again, since another running copy may have taken it meanwhile.
            Item::Continue(games) => {
                let is_on_offer =
                    |past: &Replay| games.first().is_some_and(|it| it.setup == past.setup);
                match recordings::unfinished(&context.home).into_iter().find(is_on_offer) {
                    Some(past) => Plan::Continue(past),
                    None => return Next::Title,
                }
            }
            Item::Replays => return Next::Open(replays::replays(context)),
            Item::Scores => return Next::Open(scores::scores(context)),
            Item::Settings => return Next::Open(settings::settings()),
            Item::Quit => return Next::Quit,
        };
        Next::Open(begin(plan, context))
    }
}

impl Screen for Title {
    fn scene(&self, context: &Context) -> Scene {
        let lines = self.choice.mark((0..self.items.len()).map(|n| self.line(n)).collect());
        let keys = [("Choose", "Up, Down"), ("Change", "Left, Right"), ("Go", "Enter")];
        page(None, lines, &keys, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        context.notice = None;
        match key {
            Key::LEFT if self.is_on_modern() => self.level = (self.level - 1).max(1),
            Key::RIGHT if self.is_on_modern() => self.level = (self.level + 1).min(MAX_LEVEL),
            Key::LEFT | Key::RIGHT => {
                if let Item::Continue(games) = &mut self.items[self.choice.0]
                    && let Some(last) = games.len().checked_sub(1)
                {
                    games.rotate_left(if key == Key::LEFT { last } else { 1 });
                }
            }
            // One Esc too many on the way out of a game should not close the window.
            Key::ESC => self.choice.steer(Key::END, self.items.len()),
            Key::Q => return Next::Quit,
            _ if key.is_enter() => return self.choose(context),
            _ => self.choice.steer(key, self.items.len()),
        }
        Next::Stay
    }

    fn repeats(&self, key: Key) -> bool {
        matches!(key, Key::UP | Key::DOWN | Key::LEFT | Key::RIGHT)
    }
}
