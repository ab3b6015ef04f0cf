//! Letting another program's bot play our game.

use std::time::Duration;

use super::illegal::{find_move, why_not};
use super::job_control::clock;
use super::messages::{FromBot, Letter, Played, Randomizer, StartMessage, ToBot};
use super::process::Process;
use super::terms::{OVERRUN_MARGIN, Terms};
use crate::app::{output, signals};
use crate::engine::{EMPTY, FILLER, Game, Rules};
use crate::home::problem::{Problem, Result};
use crate::search::{Move, Stack};
use crate::versus::{Sight, VersusBot};
use crate::word::Word;

/// No moves may mean "not yet", so the bot is asked again this often.
const ASK_AGAIN: Duration = Duration::from_millis(5);
const LONGEST_NAP: Duration = Duration::from_millis(50);

pub(crate) struct Guest {
    process: Process,
    terms: Terms,
    /// The name that the bot gives itself, once it has been greeted.
    pub name: Option<String>,
    /// The latest move, which the bot has not been told of yet, and the game before that move.
    last: Option<(Played, Game)>,
    /// The reason for each first choice that could not be played.
    pub illegal_first_choices: Vec<String>,
    /// How many of the bot's answers came more than [`OVERRUN_MARGIN`] after its thinking time.
    pub overruns: u32,
}

impl Guest {
    /// Starts the program, and waits until it is ready.
    pub fn start(command: &str, terms: Terms) -> Result<Self> {
        let mut guest = Self::launch(command, terms)?;
        guest.greet()?;
        Ok(guest)
    }

    /// Starts the program without greeting it. This fails only if the command cannot be run at all.
    pub fn launch(command: &str, terms: Terms) -> Result<Self> {
        let process = Process::start(command, &terms)?;
        Ok(Self {
            process,
            terms,
            name: None,
            last: None,
            illegal_first_choices: Vec::new(),
            overruns: 0,
        })
    }

    pub fn greet(&mut self) -> Result<()> {
        let name =
            |message| if let FromBot::Info { name, .. } = message { Some(name) } else { None };
        self.name = Some(self.process.receive("info", name)?);
        let randomizer = if self.terms.has_bags { "seven_bag" } else { "unknown" }.into();
        let rules = (self.terms.rules != Rules::Modern).then(|| self.terms.rules.word()).into();
        self.process.send(&ToBot::Rules { randomizer, rules });
        self.process.receive("ready", |it| matches!(it, FromBot::Ready).then_some(()))
    }

    /// Ends the program, and returns the processor time that it and its children took, if known.
    pub fn end(mut self) -> Option<Duration> {
        self.process.end_and_measure()
    }

    /// Asks the bot for a move. `game` must follow from the bot's last move.
    pub fn choose(&mut self, game: &Game) -> Result<Move> {
        self.bring_up_to_date(game);
        let until = clock() + self.terms.thinking;
        while !signals::should_stop()
            && let Some(left) = until.checked_sub(clock())
        {
            std::thread::sleep(left.min(LONGEST_NAP));
        }
        let asked_at = clock();
        let suggested = self.suggestions()?;
        let delay = clock() - asked_at;
        self.overruns += u32::from(delay > OVERRUN_MARGIN);
        let step = self.pick_playable(&suggested, game)?;
        if delay > OVERRUN_MARGIN && self.terms.forbids_overruns {
            return Err(Problem::new(format!(
                "the bot overran --think by {} ms for piece {}, and the margin is {} ms",
                delay.as_millis(),
                game.pieces() + 1,
                OVERRUN_MARGIN.as_millis(),
            )));
        }
        Ok(step)
    }

    fn pick_playable(&mut self, suggested: &[Played], game: &Game) -> Result<Move> {
        let first_choice = || {
            let (number, json) = (game.pieces() + 1, output::json(&suggested[0]));
            format!("for piece {number}, {} in {}", why_not(suggested[0], game), json.trim_end())
        };
        match find_move(suggested, game) {
            Some((n, step)) if n == 0 || !self.terms.is_strict => {
                if n > 0 {
                    self.illegal_first_choices.push(first_choice());
                }
                self.last = Some((suggested[n], game.clone()));
                Ok(step)
            }
            found => {
                if !self.terms.is_quiet {
                    output::note(format_args!(
                        "the bot was given this position:\n{}",
                        game.to_string().trim_end()
                    ));
                }
                let failure = match found {
                    Some(_) => "the bot's first choice cannot be played",
                    None => "the bot suggests no move that can be played",
                };
                Err(Problem::new(format!("{failure}: {}", first_choice())))
            }
        }
    }

    fn suggestions(&mut self) -> Result<Vec<Played>> {
        let until = clock() + self.terms.timeout;
        while clock() < until {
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
            self.terms.timeout
        )))
    }

    fn bring_up_to_date(&mut self, game: &Game) {
        if let Some((played, before)) = self.last.take() {
            if follows_from_the_move(played, &before, game) {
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
        self.process.send(&ToBot::Start(StartMessage {
            hold: game.hold().map(Letter),
            queue: game.piece().into_iter().chain(game.next()).map(Letter).collect(),
            combo: game.streaks().clears_in_a_row,
            back_to_back: game.chain() > 0,
            chain: game.rulebook().rewards.depend_on_the_chains_length().then(|| game.chain()),
            board: game.tiles().iter().rev().map(|row| row.iter().map(cell).collect()).collect(),
            randomizer: if self.terms.has_bags {
                Randomizer::SevenBag { bag_state }
            } else {
                Randomizer::Unknown
            },
        }));
    }
}

impl VersusBot for Guest {
    /// The bot is frozen between its turns, so that it cannot think on its opponent's time.
    fn choose(&mut self, sight: &Sight) -> std::result::Result<Move, String> {
        self.process.thaw();
        let chosen = self.choose(&sight.game);
        self.process.freeze();
        chosen.map_err(|problem| problem.to_string())
    }
}

/// Whether the bot can work out the new position from its move. It cannot if garbage has risen, or
/// if the move had another spin than the bot named.
fn follows_from_the_move(played: Played, before: &Game, after: &Game) -> bool {
    let mut stack = Stack::of(before);
    played.placement(after.rulebook()).zip(after.last_lock()).is_some_and(|(placement, lock)| {
        stack.place(placement);
        stack == Stack::of(after) && placement.spin() == lock.spin()
    })
}
