//! The end of a game.

use std::time::Duration;

use super::choice::Choice;
use super::{Next, Screen, begin, key_lines, viewer};
use crate::app::sound::Effect;
use crate::app::store::settings::Control;
use crate::app::ui::session::Session;
use crate::app::ui::{Context, Key, Plan};
use crate::engine::{Game, Rules, Status};
use crate::render::figures::{exact_time, pieces_per_second};
use crate::render::scene::{Line, Panel, Scene, Tone};
use crate::replay::Replay;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Again,
    Watch,
    Menu,
    Quit,
}

words!(Item { Again => "Play again", Watch => "Watch the replay", Menu => "Menu", Quit => "Quit" });

/// Keys that were meant for the last piece should not move the highlight.
const SETTLE: Duration = Duration::from_millis(250);

pub(super) struct Results {
    game: Game,
    replay: Option<Replay>,
    again: Plan,
    summary: Vec<Line>,
    choice: Choice,
    age: Duration,
}

impl Results {
    pub fn new(session: &mut Session, again: Plan, context: &mut Context) -> Self {
        let place = session.end(context);
        let game = session.game().clone();
        let finished = game.status() == Status::Finished;
        context.sounds.push(if finished { Effect::Finished } else { Effect::GameOver });

        let mut summary = Vec::new();
        if game.rules() == Rules::Modern {
            summary.extend([
                Line::new("Score", game.score()),
                Line::new("Time", exact_time(game.tick())),
                Line::new("Lines", game.lines()),
                Line::new("Level", game.level()),
                Line::new("Pieces", game.pieces()),
                Line::new("Pieces/s", pieces_per_second(&game)),
            ]);
        }
        summary.extend(session.race());
        summary.extend(place.map(|place| match place {
            1 => Line::new("Your best yet!", "").toned(Tone::Good),
            _ => Line::new("Among your best", format!("#{place}")).toned(Tone::Good),
        }));
        summary.extend((!summary.is_empty()).then(Line::default));
        let replay = session.replay();
        Self { game, replay, again, summary, choice: Choice::default(), age: Duration::ZERO }
    }
}

impl Screen for Results {
    fn scene(&self, context: &Context) -> Scene {
        let title = if self.game.status() == Status::Finished { "Finished" } else { "Game over" };

        let panel = Panel {
            title: Some(title.into()),
            lines: [self.summary.clone(), self.choice.menu::<Item>()].concat(),
            keys: key_lines(&[("Choose", "Up, Down"), ("Go", "Enter")]),
        };
        Scene {
            game: Some(self.game.clone()),
            look: context.settings.look(),
            panel: Some(panel),
            warning: context.notice.clone(),
            ..Scene::default()
        }
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        let control = context.settings.keys.control(key, self.game.rules());
        let chosen = match (key, control) {
            (_, Some(Control::Restart)) if !Choice::owns(key) => Item::Again,
            (Key::ESC, _) => Item::Menu,
            (Key::Q, None) => Item::Quit,
            _ if key.is_enter() => self.choice.item(),
            _ => {
                if self.age >= SETTLE {
                    self.choice.steer(key, Item::WORDS.len());
                }
                return Next::Stay;
            }
        };
        context.notice = None;
        match chosen {
            Item::Again => Next::Become(begin(self.again.clone(), context)),
            Item::Menu => Next::Title,
            Item::Quit => Next::Quit,
            Item::Watch => {
                self.replay.clone().map_or(Next::Stay, |replay| Next::Open(viewer(replay, 1.0)))
            }
        }
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        self.age += elapsed;
        Next::Stay
    }
}
