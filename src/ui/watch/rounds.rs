//! The games of a file that holds several, such as the rounds of an imported match.

use super::{Viewing, keep_games};
use crate::engine::{Game, Seat, Winner};
use crate::error::Error;
use crate::formats::OpenedGame;
use crate::render::figures::{pieces_per_second, seconds};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::Replay;
use crate::text::capitalised;
use crate::ui::sharing::SharedGame;
use crate::ui::{
    AnalysisPlan, CommandTable, Commands, Context, Cursor, Route, Screen, Trigger, View,
};

pub(crate) struct RoundList {
    games: Vec<OpenedGame>,
    /// Each player's game at the end of each round that could be read.
    ends: Vec<Option<[Game; 2]>>,
    cursor: Cursor,
}

impl RoundList {
    pub fn new(games: Vec<OpenedGame>) -> Self {
        let ends_of = |game: &OpenedGame| {
            let mut player = game.replay.as_ref().ok()?.player();
            player.seek(u32::MAX);
            Some(Seat::BOTH.map(|seat| player.game_of(seat).clone()))
        };
        Self { ends: games.iter().map(ends_of).collect(), games, cursor: Cursor::default() }
    }

    fn chosen(&self) -> &OpenedGame {
        &self.games[self.cursor.chosen(self.games.len())]
    }

    fn chosen_replay(&self) -> Result<Replay, Error> {
        self.chosen().replay.clone()
    }

    /// Returns the plan for the chosen round, among all those that could be read.
    fn analysis(&self) -> AnalysisPlan {
        let readable = |games: &[OpenedGame]| -> Vec<Replay> {
            games.iter().filter_map(|game| game.replay.clone().ok()).collect()
        };
        let earlier = readable(&self.games[..self.cursor.chosen(self.games.len())]).len();
        AnalysisPlan::of_rounds(readable(&self.games), earlier)
    }

    fn winner(&self, round: usize) -> Option<String> {
        let seat = self.ends[round].as_ref()?[Seat::One].winner().and_then(Winner::seat)?;
        Some(self.games[round].replay.as_ref().ok()?.header().players.label(seat))
    }

    fn line(&self, round: usize) -> Line {
        let Ok(replay) = &self.games[round].replay else {
            return Line::new(format!("{:2} not read", round + 1), "").toned(Tone::Bad);
        };
        let what = match self.winner(round) {
            Some(name) => name,
            None if replay.is_a_match() => "no winner".to_owned(),
            None => capitalised(&replay.setup().kind().name()),
        };
        Line::new(format!("{:2} {what}", round + 1), seconds(replay.end().tick))
    }

    /// Returns each player's rounds won, and their pace and attack in the chosen round.
    fn about(&self) -> Vec<Line> {
        let (replay, ends) =
            match (&self.chosen().replay, &self.ends[self.cursor.chosen(self.games.len())]) {
                (Ok(replay), Some(ends)) => (replay, ends),
                (replay, _) => {
                    return replay
                        .as_ref()
                        .err()
                        .map_or(Vec::new(), |it| Line::paragraph(&it.to_string(), Tone::Bad));
                }
            };
        let lines_of = |&seat: &Seat| {
            let (name, game) = (replay.header().players.label(seat), &ends[seat]);
            let wins = (0..self.games.len())
                .filter(|&round| self.winner(round).as_ref() == Some(&name))
                .count();
            [
                Line::new(
                    name,
                    if replay.is_a_match() { format!("won {wins}") } else { String::new() },
                ),
                Line::faint(
                    format!(" {} pieces/s", pieces_per_second(game)),
                    format!("attack {}", game.attack()),
                ),
            ]
        };
        replay.setup().seats().iter().flat_map(lines_of).collect()
    }
}

impl Screen for RoundList {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.list(self.games.len(), |it| &mut it.cursor, false);
            if self.chosen().replay.is_ok() {
                commands.add(Trigger::Confirm, "Watch", |it, _| {
                    it.chosen_replay()
                        .map(|game| Route::Viewer(Viewing::of(game).opened_as(it.chosen())))
                });
                commands.add(Trigger::REVIEW, "Review", |it, _| Route::Analysis(it.analysis()));
            }
            commands
                .add(Trigger::KEEP, "Keep all", |it, context| keep_games(&it.games, "", context));
            commands.back().or(Trigger::QUIT);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let list = Pane::List(self.cursor.list(self.games.len(), |round| self.line(round)));
        view.page(
            Some(&self.cursor.title("Rounds", self.games.len())),
            vec![list, Pane::gap(), Pane::Text(self.about())],
        )
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        self.chosen_replay().ok().map(SharedGame::from)
    }
}
