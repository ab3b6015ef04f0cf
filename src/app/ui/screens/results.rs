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

const ITEMS: [&str; 4] = ["Play again", "Watch the replay", "Menu", "Quit"];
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
        let items = self.choice.mark(ITEMS.map(|item| Line::new(item, "")).into());
        let panel = Panel {
            title: Some(title.into()),
            lines: [self.summary.clone(), items].concat(),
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
            (_, Some(Control::Restart)) if !Choice::owns(key) => "Play again",
            (Key::ESC, _) => "Menu",
            (Key::Q, None) => "Quit",
            _ if key.is_enter() => ITEMS[self.choice.0],
            _ => {
                if self.age >= SETTLE {
                    self.choice.steer(key, ITEMS.len());
                }
                return Next::Stay;
            }
        };
        context.notice = None;
        match chosen {
            "Play again" => Next::Become(begin(self.again.clone(), context)),
            "Menu" => Next::Title,
            "Quit" => Next::Quit,
            _ => self.replay.clone().map_or(Next::Stay, |replay| Next::Open(viewer(replay, 1.0))),
        }
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        self.age += elapsed;
        Next::Stay
    }
}
