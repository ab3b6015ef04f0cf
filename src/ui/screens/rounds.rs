//! The rounds of an imported match.

use super::shared::{BACK, CHOOSE, REVIEW, WATCH, open_game, page};
use crate::engine::{Game, Seat, Winner};
use crate::error::Error;
use crate::render::figures::{pieces_per_second, seconds};
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};

pub(super) struct RoundList {
    rounds: Vec<Result<Round, Error>>,
    list: List,
}

struct Round {
    replay: Replay,
    /// Each player's game at its end.
    ends: [Game; 2],
}

impl RoundList {
    pub fn new(rounds: Vec<Result<Replay, Error>>) -> Self {
        let round = |replay: Replay| {
            let mut player = replay.player();
            player.go_to(replay.end());
            Round { ends: Seat::BOTH.map(|seat| player.game_of(seat).clone()), replay }
        };
        Self { rounds: rounds.into_iter().map(|it| it.map(round)).collect(), list: List::default() }
    }

    fn line(&self, n: usize) -> Line {
        let Ok(round) = &self.rounds[n] else {
            return Line::new(format!("{:2} not read", n + 1), "").toned(Tone::Bad);
        };
        let winner = round.winner().map(|seat| round.replay.header().players.label(seat));
        let winner = winner.unwrap_or_else(|| "no winner".to_owned());
        Line::new(format!("{:2} {winner}", n + 1), seconds(round.replay.end().tick))
    }

    /// Each player's rounds won, and their pace and attack in the chosen one.
    fn about(&self, round: &Round) -> Vec<Line> {
        let lines_of = |seat: Seat| {
            let wins = self.rounds.iter().flatten().filter(|it| it.winner() == Some(seat)).count();
            let game = &round.ends[seat];
            let figures = Line::new(
                format!(" {} pieces/s", pieces_per_second(game)),
                format!("attack {}", game.attack()),
            );
            [
                Line::new(round.replay.header().players.label(seat), format!("won {wins}")),
                figures.toned(Tone::Faint),
            ]
        };
        round.replay.setup().seats().iter().copied().flat_map(lines_of).collect()
    }
}

impl Round {
    fn winner(&self) -> Option<Seat> {
        self.ends[Seat::One].winner().and_then(Winner::seat)
    }
}

impl Screen for RoundList {
    fn scene(&self, context: &Context) -> Scene {
        let mut lines = self.list.lines(self.rounds.len(), |n| self.line(n));
        lines.push(Line::default());
        lines.extend(match &self.rounds[self.list.chosen] {
            Ok(round) => self.about(round),
            Err(error) => Line::paragraph(&error.to_string(), Tone::Bad),
        });
        let title = self.list.title("Rounds", self.rounds.len());
        page(Some(&title), lines, &[CHOOSE, WATCH, REVIEW, BACK], context)
    }

    fn opens_a_line_at_one_click(&self) -> bool {
        false
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.rounds.len());
        match (intent, &self.rounds[self.list.chosen]) {
            (Intent::Back | Intent::Quit, _) => Next::Back,
            (Intent::Confirm | Intent::Review, Ok(round)) => {
                open_game(intent, Ok(round.replay.clone()), context)
            }
            _ => Next::Stay,
        }
    }
}
