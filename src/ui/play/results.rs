//! The end of a game of one player.

use std::time::Duration;

use super::Plan;
use crate::engine::{Game, Status};
use crate::home::Rank;
use crate::home::settings::Control;
use crate::render::figures::{exact_time, pieces_per_second};
use crate::render::scene::{BoardView, Line, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::study::course::Tip;
use crate::ui::live::SETTLING_TIME;
use crate::ui::sharing::SharedGame;
use crate::ui::{
    AnalysisPlan, CommandTable, Commands, Context, Cursor, Next, Route, Screen, Trigger, View,
    Viewing,
};

pub(crate) struct GameResult {
    /// The replay comes from memory, so that a game can be watched even if it could not be saved.
    pub replay: Replay,
    pub game: Game,
    pub rank: Rank,
    pub race: Option<Line>,
    pub again: Plan,
}

pub(crate) struct Results {
    ending: GameResult,
    tip: Tip,
    menu: Cursor,
    age: Duration,
}

impl Results {
    pub fn new(ending: GameResult) -> Self {
        Self {
            tip: Tip::for_game(&ending.replay),
            ending,
            menu: Cursor::default(),
            age: Duration::ZERO,
        }
    }

    fn summary(&self) -> Vec<Line> {
        let GameResult { game, race, replay, rank, .. } = &self.ending;
        let mut lines = Vec::new();
        if game.rules().properties().has_dashboard {
            if !replay.setup().kind().is_against_the_clock() {
                lines.push(Line::new("Score", game.score()));
            }
            lines.extend([
                Line::new("Time", exact_time(game.tick())),
                Line::new("Lines", game.lines()),
                Line::new("Pieces", game.pieces()),
                Line::new("Pieces/s", pieces_per_second(game)),
            ]);
        }
        lines.extend(race.clone());
        lines.extend(match rank {
            Ok(Some(1)) => vec![Line::new("Your best yet!", "").toned(Tone::Good)],
            Ok(Some(place)) => {
                vec![Line::new("Among your best", format!("#{place}")).toned(Tone::Good)]
            }
            Ok(None) => vec![Line::faint("Not in your top ten", "")],
            Err(why) => Line::paragraph(why.sentence(), Tone::Faint),
        });
        lines.push(Line::default());
        lines.extend(Line::paragraph(&self.tip.sentence, Tone::Note));
        lines
    }
}

impl Screen for Results {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            if self.age < SETTLING_TIME {
                commands.ignore_moves(self.ending.game.rules(), None);
            }
            let again = commands.menu_item("Play again", |it, _| {
                Next::Replace(Route::Begin(it.ending.again.clone()))
            });
            again.or(Trigger::Control(Control::Restart));
            commands.lesson_item(self.tip.lesson);
            commands
                .menu_item("Review", |it, _| {
                    Route::Analysis(AnalysisPlan::of(it.ending.replay.clone()))
                })
                .or(Trigger::REVIEW);
            commands.menu_item("Watch the replay", |it, _| {
                Route::Viewer(Viewing::of(it.ending.replay.clone()))
            });
            commands.title_item().or(Trigger::Back);
            commands.quit_item(context);
            commands.menu(self.menu, |it| &mut it.menu);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (game, mut scene) = (&self.ending.game, Scene::new(view.room));
        let layout = scene.add_board(0, BoardView::new(game, view.context.look()));
        let title = if game.status() == Status::Finished { "Finished" } else { "Game over" };
        let body = vec![Pane::Text(self.summary()), Pane::gap(), view.menu(self.menu)];
        scene.add_dialog(&layout, title, body, &[]);
        scene.add_message(layout.message, view.message());
        scene
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        self.age += elapsed;
        Next::Stay
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        Some(self.ending.replay.clone().into())
    }
}
