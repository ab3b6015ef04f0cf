//! Letting another program's bot play our game.

use std::time::{Duration, Instant};

use super::messages::{FromBot, Letter, Played, Randomizer, Start, ToBot};
use super::process::Process;
use crate::app::{output, signals};
use crate::engine::{EMPTY, FILLER, Game};
use crate::home::problem::{Problem, Result};
use crate::search::{Move, Stack, moves};

/// No moves may mean "not yet", so it is asked again this often.
const ASK_AGAIN: Duration = Duration::from_millis(5);
const LONGEST_NAP: Duration = Duration::from_millis(50);

pub(crate) struct Guest {
    process: Process,
    thinking: Duration,
    /// Named pieces need not come in bags.
    has_bags: bool,
    /// The move that it is waiting to be told of, and the game that was made in.
    last: Option<(Played, Game)>,
}

impl Guest {
    pub fn start(
        command: &str,
        thinking: Duration,
        timeout: Duration,
        has_bags: bool,
    ) -> Result<Self> {
        let mut process = Process::start(command, timeout)?;
        process.receive("info", |it| matches!(it, FromBot::Info { .. }).then_some(()))?;
        process.send(&ToBot::Rules {
            randomizer: if has_bags { "seven_bag" } else { "unknown" }.into(),
        });
        process.receive("ready", |it| matches!(it, FromBot::Ready).then_some(()))?;
        Ok(Self { process, thinking, has_bags, last: None })
    }

    /// The game must be the one that its last move led to.
    pub fn choose(&mut self, game: &Game) -> Result<Move> {
        self.bring_up_to_date(game);
        let start = Instant::now();
        while let Some(left) =
            self.thinking.checked_sub(start.elapsed()).filter(|_| !signals::should_stop())
        {
            std::thread::sleep(left.min(LONGEST_NAP));
        }
        let (suggested, allowed) = (self.suggestions()?, moves(game));
        // Bots differ on what is a spin, so the cells alone will do where nothing else does.
        for minds_the_spin in [true, false] {
            for &played in &suggested {
                let is_it = |step: &&Move| {
                    played.placement().is_some_and(|it| {
                        (it.piece(), it.cells()) == (step.placement.piece(), step.placement.cells())
                            && (!minds_the_spin || it.spin() == step.placement.spin())
                    })
                };
                if let Some(&step) =
                    allowed.iter().filter(is_it).find(|it| it.strokes(game).is_some())
                {
                    self.last = Some((played, game.clone()));
                    return Ok(step);
                }
            }
        }
        let first = output::json(&suggested[0]);
        Err(Problem::new(format!(
            "the bot suggests no move that can be played; its first is {}",
            first.trim_end()
        )))
    }

    fn suggestions(&mut self) -> Result<Vec<Played>> {
        let start = Instant::now();
        while start.elapsed() < self.process.timeout {
            self.process.send(&ToBot::Suggest);
            let moves = self.process.receive("suggestion", |message| match message {
                FromBot::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
            std::thread::sleep(ASK_AGAIN);
        }
        Err(Problem::new(format!(
            "the bot has had no move for {:?}; it may have given up",
            self.process.timeout
        )))
    }

    fn bring_up_to_date(&mut self, game: &Game) {
        if let Some((played, before)) = self.last.take() {
            if is_as_it_expects(played, &before, game) {
                self.process.send(&ToBot::Play { played });
                let revealed = if before.hold().is_none() && game.hold().is_some() { 2 } else { 1 };
                for &piece in &game.next()[game.next().len() - revealed..] {
                    self.process.send(&ToBot::NewPiece { piece: Letter(piece) });
                }
                return;
            }
            self.process.send(&ToBot::Stop);
        }
        let cell = |&tile: &u8| match tile {
            EMPTY => None,
            FILLER => Some("G".to_owned()),
            letter => Some(char::from(letter).to_string()),
        };
        let bag_state = game.bag().into_iter().map(Letter).collect();
        self.process.send(&ToBot::Start(Start {
            hold: game.hold().map(Letter),
            queue: game.piece().into_iter().chain(game.next()).map(Letter).collect(),
            combo: game.streaks().clears_in_a_row,
            back_to_back: game.streaks().last_clear_was_hard,
            board: game.tiles().iter().rev().map(|row| row.iter().map(cell).collect()).collect(),
            randomizer: if self.has_bags {
                Randomizer::SevenBag { bag_state }
            } else {
                Randomizer::Unknown
            },
        }));
    }
}

/// It is not where garbage has risen, or the move had another spin than the bot named.
fn is_as_it_expects(played: Played, before: &Game, after: &Game) -> bool {
    let mut stack = Stack::of(before);
    played.placement().zip(after.last_lock()).is_some_and(|(placement, lock)| {
        stack.place(placement);
        stack == Stack::of(after) && placement.spin() == lock.spin()
    })
}
