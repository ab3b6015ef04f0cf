//! The end of a game.

use std::time::Duration;

use super::shared::{GO, REVIEW};
use crate::engine::Status;
use crate::home::settings::Control;

use crate::render::figures::{exact_time, pieces_per_second};
use crate::render::scene::{Line, Panel, Scene, Tone};
use crate::replay::Replay;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::{List, len_with_quit};
use crate::ui::live::Ending;
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum ResultsItem {
    Again,
    Review,
    Watch,
    Menu,
    Quit,
}

words!(ResultsItem {
    Again => "Play again", Review => "Review", Watch => "Watch the replay", Menu => "Menu", Quit => "Quit",
});

/// Keys that were meant for the last piece should not move the highlight.
const SETTLE: Duration = Duration::from_millis(250);
/// Nor, for longer, should they leave the screen.
const STAY: Duration = Duration::from_secs(1);

pub(super) struct Results {
    ending: Ending,
    list: List,
    age: Duration,
}

impl Results {
    pub fn new(ending: Ending) -> Self {
        Self { ending, list: List::default(), age: Duration::ZERO }
    }

    fn summary(&self) -> Vec<Line> {
        let Ending { game, race, replay, .. } = &self.ending;
        let mut lines = Vec::new();
        if game.rules().properties().has_dashboard {
            let (time, score) =
                (Line::new("Time", exact_time(game.tick())), Line::new("Score", game.score()));
            let is_timed = replay.setup().kind().is_against_the_clock();
            lines.extend(if is_timed { vec![time] } else { vec![score, time] });
            lines.extend([
                Line::new("Lines", game.lines()),
                Line::new("Pieces", game.pieces()),
                Line::new("Pieces/s", pieces_per_second(game)),
            ]);
        }
        lines.extend(race.clone());
        lines.extend(self.rank());
        lines.push(Line::default());
        lines
    }

    fn rank(&self) -> Vec<Line> {
        match self.ending.rank {
            Ok(Some(1)) => vec![Line::new("Your best yet!", "").toned(Tone::Good)],
            Ok(Some(n)) => vec![Line::new("Among your best", format!("#{n}")).toned(Tone::Good)],
            Ok(None) => vec![Line::new("Not in your top ten", "").toned(Tone::Faint)],
            Err(why) => {
                ["Unranked:", why.word()].map(|it| Line::new(it, "").toned(Tone::Faint)).into()
            }
        }
    }
}

impl Screen for Results {
    fn scene(&self, context: &Context) -> Scene {
        let game = &self.ending.game;
        let title = if game.status() == Status::Finished { "Finished" } else { "Game over" };
        let panel = Panel {
            title: Some(title.into()),
            lines: [self.summary(), self.list.menu::<ResultsItem>()].concat(),
            keys: Keymap::Menu.hints(&[GO, REVIEW], context.bindings()),
        };
        Scene {
            game: Some(game.clone()),
            look: context.settings.look(),
            panel: Some(panel),
            warning: context.warning(),
            ..Scene::default()
        }
    }

    fn keymap(&self) -> Keymap {
        let rules = self.ending.game.rules();
        if self.age < STAY { Keymap::AfterGame(rules) } else { Keymap::OverGame(rules) }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let chosen = match intent {
            Intent::Control(Control::Restart) => ResultsItem::Again,
            Intent::Back => ResultsItem::Menu,
            Intent::Review => ResultsItem::Review,
            Intent::Quit => ResultsItem::Quit,
            Intent::Confirm => self.list.item(),
            _ => {
                if self.age >= SETTLE {
                    self.list.steer(intent, len_with_quit(ResultsItem::WORDS.len()));
                }
                return Next::Stay;
            }
        };
        context.messages.dismiss();
        match chosen {
            ResultsItem::Again => Next::Become(Route::Begin(self.ending.again.clone())),
            ResultsItem::Review => Next::Open(Route::Review(self.ending.replay.clone(), None)),
            ResultsItem::Watch => {
                Next::Open(Route::Viewer(Viewing::of(self.ending.replay.clone())))
            }
            ResultsItem::Menu => Next::Title,
            ResultsItem::Quit => Next::Quit,
        }
    }

    fn game(&self, _: &Context) -> Option<Replay> {
        Some(self.ending.replay.clone())
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        self.age += elapsed;
        Next::Stay
    }
}
