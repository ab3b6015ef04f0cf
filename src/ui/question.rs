//! The searches that the screens ask for. Each is put into bytes and answered in bytes, so that a
//! thread and a browser's worker do the very same thing.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::job::{Job, Runner};
use super::solving::{self, Solution};
use crate::engine::{Seat, Setup};
use crate::formats::codec::{decode, encode};
use crate::formats::recording::bare;
use crate::replay::Replay;
use crate::search::Move;
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, QUICK_EFFORT, View, bot_game_in_steps};
use crate::study::{Assessment, Unassessed};
use crate::versus::{BotLevel, Sight, VersusBot};

/// A game on its way there or back. It loses its checks and its identity.
pub(super) struct Sent(pub Replay);

#[derive(Serialize, Deserialize)]
enum Question {
    Assessments { game: Sent, first: usize, every: usize },
    Solution(Vec<Sent>),
    BestMove { game: Sent, judged: Box<Sent> },
    MoveInAMatch { game: Sent, level: BotLevel, lock_tick: u32 },
    BotGame { start: Sent, ticks_a_piece: u32 },
}

/// Those of the moves at place `first`, from 0, and at `every` so many places after it. Each is a step.
pub(super) fn assessments(
    game: &Replay,
    first: usize,
    every: usize,
    runner: &dyn Runner,
) -> Job<Vec<Assessment>> {
    ask(&Question::Assessments { game: Sent(game.without_checks()), first, every }, runner)
}

/// That of the first of these puzzles which can be solved from where it stands.
pub(super) fn solution(puzzles: Vec<Replay>, runner: &dyn Runner) -> Job<Solution> {
    ask(&Question::Solution(puzzles.into_iter().map(Sent).collect()), runner)
}

/// The bot's choice at the end of `game`. `judged` ends on the same board and pieces, and its mode gives the aim.
pub(super) fn best_move(game: Replay, judged: Replay, runner: &dyn Runner) -> Job<Option<Move>> {
    ask(&Question::BestMove { game: Sent(game), judged: Sent(judged).into() }, runner)
}

pub(super) fn move_in_a_match(
    game: Replay,
    level: BotLevel,
    lock_tick: u32,
    runner: &dyn Runner,
) -> Job<Result<Move, String>> {
    ask(&Question::MoveInAMatch { game: Sent(game), level, lock_tick }, runner)
}

/// A whole game by the bot, which must be of a mode that ends.
pub(super) fn game_by_the_bot(
    setup: Setup,
    ticks_a_piece: u32,
    runner: &dyn Runner,
) -> Job<Replay> {
    ask(&Question::BotGame { start: Sent(setup.into()), ticks_a_piece }, runner)
        .map(|Sent(game)| game)
}

fn ask<T: DeserializeOwned>(question: &Question, runner: &dyn Runner) -> Job<T> {
    let (job, reply) = Job::with_a_reply();
    runner.ask(encode(question), reply);
    job.map(|answer| decode(&answer).expect("this very program wrote it"))
}

type Steps = Box<dyn FnMut() -> Option<Vec<u8>> + Send>;

/// Each call does a little of the work, and the last gives the answer. Even reading the question
/// waits for the first, since that may be on another thread.
pub(crate) fn steps_to_answer(question: Vec<u8>) -> impl FnMut() -> Option<Vec<u8>> + Send {
    let mut steps: Option<Steps> = None;
    move || {
        steps.get_or_insert_with(|| start(decode(&question).expect("this very program wrote it")))()
    }
}

fn start(question: Question) -> Steps {
    match question {
        Question::Assessments { game: Sent(game), first, every } => {
            let (mut moves, mut all) =
                (Unassessed::each_of(game).skip(first).step_by(every), Vec::new());
            in_bytes(move || {
                moves
                    .next()
                    .map(|it| all.push(it.assess()))
                    .is_none()
                    .then(|| std::mem::take(&mut all))
            })
        }
        Question::Solution(puzzles) => {
            in_bytes(solving::steps(puzzles.into_iter().map(|it| it.0).collect()))
        }
        Question::BestMove { game, judged } => in_bytes(move || Some(choose(&game.0, &judged.0))),
        Question::MoveInAMatch { game: Sent(both), level, lock_tick } => in_bytes(move || {
            let [game, opponent] =
                [both.seat(), both.seat().other()].map(|seat| both.clone().seen_from(seat).last());
            Some(level.bot().choose(&Sight { game, opponent, lock_tick }))
        }),
        Question::BotGame { start, ticks_a_piece } => {
            let mut step = bot_game_in_steps(start.0.setup(), QUICK_EFFORT, ticks_a_piece);
            in_bytes(move || step().map(Sent))
        }
    }
}

fn in_bytes<T: Serialize>(mut step: impl FnMut() -> Option<T> + Send + 'static) -> Steps {
    Box::new(move || step().map(|answer| encode(&answer)))
}

fn choose(game: &Replay, judged: &Replay) -> Option<Move> {
    let (view, allowed) = (View::of(&judged.last())?, View::of(&game.last())?);
    let mut bot = Bot::new(Aim::of(judged.setup().mode()), DEFAULT_EFFORT);
    Some(bot.plan_from(&view, allowed.moves())?.moves[0])
}

impl Serialize for Sent {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (bare::write_unchecked(&self.0), self.0.seat() as u8).serialize(to)
    }
}

impl<'a> Deserialize<'a> for Sent {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let (bytes, seat) = <(&[u8], u8)>::deserialize(from)?;
        let game = bare::read(bytes).map_err(D::Error::custom)?;
        Ok(Self(game.without_checks().seen_from(Seat::BOTH[usize::from(seat)])))
    }
}
