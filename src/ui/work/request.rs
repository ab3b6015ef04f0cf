//! The work that screens ask for. Each request and each answer is bytes, so that a thread and a
//! browser's worker do the very same thing.

use std::ops::Range;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::digesting::{self, SentOpener};
use super::job::{Job, Runner};
use super::solving::{self, Solution};
use crate::engine::{Seat, Setup};
use crate::export::gif_in_steps;
use crate::formats::codec::{decode, encode};
use crate::formats::recording::bare;
use crate::render::Look;
use crate::replay::Replay;
use crate::search::Move;
use crate::search::bot::{Aim, Bot, DEFAULT_EFFORT, QUICK_EFFORT, View, bot_game_in_steps};
use crate::study::insights::GameDigest;
use crate::study::{
    Assessment, Choice, Drill, Opener, Sequel, Situation, Thoroughness, Unassessed, assess, options,
};
use crate::ui::analysis::Rerun;
use crate::ui::library::{FileToImport, ReadGame};
use crate::versus::{BotLevel, Sight, VersusBot};
use crate::word::Word;

/// A game on its way to a worker or back. It loses its checks and its identity.
pub(crate) struct SentGame(pub Replay);

#[derive(Serialize, Deserialize)]
enum Request {
    /// The game is in the bare form of a recording.
    Assessments {
        game: Vec<u8>,
        seat: u8,
        moves: Range<usize>,
    },
    /// The moves go on from the game's move number `first`, from 0.
    RetryVerdict {
        game: SentGame,
        first: usize,
        moves: Vec<Move>,
    },
    RetryOptions {
        game: SentGame,
        first: usize,
        moves: Vec<Move>,
    },
    Assessment {
        game: SentGame,
        played: Move,
    },
    Solution(Vec<SentGame>),
    GamesInFile {
        name: String,
        was_chosen: bool,
        bytes: Vec<u8>,
    },
    BestMove {
        game: SentGame,
        judged: Box<SentGame>,
    },
    MoveInAMatch {
        game: SentGame,
        level: BotLevel,
        lock_tick: u32,
    },
    BotGame {
        start: SentGame,
        ticks_a_piece: u32,
    },
    DrillPuzzle {
        drill: String,
        seed: u64,
    },
    OpenerPuzzle {
        opener: SentOpener,
        seed: u64,
    },
    Digest {
        game: SentGame,
        openers: Vec<SentOpener>,
        has_verdicts: bool,
    },
    Gif {
        game: SentGame,
        range: Option<(u32, u32)>,
        look: Look,
    },
}

/// Assesses some of a game's moves, which count from 0. The game is encoded once for many requests.
pub(crate) fn assessments(
    game: &[u8],
    seat: Seat,
    moves: Range<usize>,
    runner: &dyn Runner,
) -> Job<Vec<Assessment>> {
    send(&Request::Assessments { game: game.to_vec(), seat: seat as u8, moves }, runner)
}

/// Assesses the last of the moves that a retry has made in place of the game's, from number `first` on.
pub(crate) fn verdict_on_a_retry(
    game: &Replay,
    first: usize,
    moves: &[Move],
    runner: &dyn Runner,
) -> Job<Assessment> {
    let (game, moves) = (SentGame(game.without_checks()), moves.to_vec());
    send(&Request::RetryVerdict { game, first, moves }, runner)
}

/// Finds the best few moves after those of a retry.
pub(crate) fn options_in_a_retry(
    game: &Replay,
    first: usize,
    moves: &[Move],
    runner: &dyn Runner,
) -> Job<Vec<Choice>> {
    let (game, moves) = (SentGame(game.without_checks()), moves.to_vec());
    send(&Request::RetryOptions { game, first, moves }, runner)
}

/// Assesses a move that is played at the end of a game.
pub(crate) fn assessment(game: Replay, played: Move, runner: &dyn Runner) -> Job<Assessment> {
    send(&Request::Assessment { game: SentGame(game), played }, runner)
}

/// Finds the solution of the first puzzle that is still solvable.
pub(crate) fn solution(puzzles: Vec<Replay>, runner: &dyn Runner) -> Job<Solution> {
    send(&Request::Solution(puzzles.into_iter().map(SentGame).collect()), runner)
}

/// Finds the bot's move at the end of `game`. The bot plays for the aim of `judged`, which ends in the same position.
pub(crate) fn best_move(game: Replay, judged: Replay, runner: &dyn Runner) -> Job<Option<Move>> {
    send(&Request::BestMove { game: SentGame(game), judged: SentGame(judged).into() }, runner)
}

pub(crate) fn move_in_a_match(
    game: Replay,
    level: BotLevel,
    lock_tick: u32,
    runner: &dyn Runner,
) -> Job<Result<Move, String>> {
    send(&Request::MoveInAMatch { game: SentGame(game), level, lock_tick }, runner)
}

/// Has the bot play a whole game, which must be of a mode that ends.
pub(crate) fn bot_game(setup: Setup, ticks_a_piece: u32, runner: &dyn Runner) -> Job<Replay> {
    send(&Request::BotGame { start: SentGame(setup.into()), ticks_a_piece }, runner)
        .map(|SentGame(game)| game)
}

pub(crate) fn drill_puzzle(drill: Drill, seed: u64, runner: &dyn Runner) -> Job<Option<Replay>> {
    send_for_a_puzzle(&Request::DrillPuzzle { drill: drill.word().to_owned(), seed }, runner)
}

pub(crate) fn opener_puzzle(
    opener: &Opener,
    seed: u64,
    runner: &dyn Runner,
) -> Job<Option<Replay>> {
    send_for_a_puzzle(&Request::OpenerPuzzle { opener: SentOpener::of(opener), seed }, runner)
}

/// Makes the digest of all of a game's sides. Without verdicts it takes only a moment.
pub(crate) fn digest(
    game: &Replay,
    openers: &[Opener],
    has_verdicts: bool,
    runner: &dyn Runner,
) -> Job<GameDigest> {
    let (game, openers) =
        (SentGame(game.without_checks()), openers.iter().map(SentOpener::of).collect());
    send(&Request::Digest { game, openers, has_verdicts }, runner)
}

pub(crate) fn gif(
    game: &Replay,
    range: Option<(u32, u32)>,
    look: Look,
    runner: &dyn Runner,
) -> Job<Result<Vec<u8>, String>> {
    let game = SentGame(game.without_checks());
    send(&Request::Gif { game, range, look }, runner)
}

/// Reads the games of a file that is being imported.
pub(crate) fn games_in_file(
    file: FileToImport,
    bytes: Vec<u8>,
    runner: &dyn Runner,
) -> Job<Vec<ReadGame>> {
    let name = file.path.to_string_lossy().into_owned();
    send(&Request::GamesInFile { name, was_chosen: file.was_chosen, bytes }, runner)
}

fn send_for_a_puzzle(request: &Request, runner: &dyn Runner) -> Job<Option<Replay>> {
    send(request, runner).map(|puzzle: Option<SentGame>| puzzle.map(|it| it.0))
}

fn send<T: DeserializeOwned>(request: &Request, runner: &dyn Runner) -> Job<T> {
    let (job, reply) = Job::with_reply();
    runner.send(encode(request), reply);
    job.map(|answer| decode(&answer).expect("this very program wrote it"))
}

type Steps = Box<dyn FnMut() -> Option<Vec<u8>> + Send>;

/// Each call of the result does a little of the work, and the last call returns the answer. Even
/// decoding the request waits for the first call, since that may be on another thread.
pub(crate) fn steps_to_answer(request: Vec<u8>) -> impl FnMut() -> Option<Vec<u8>> + Send {
    let mut steps: Option<Steps> = None;
    move || {
        steps.get_or_insert_with(|| start(decode(&request).expect("this very program wrote it")))()
    }
}

fn start(request: Request) -> Steps {
    match request {
        Request::RetryVerdict { game, first, moves } => encoded(move || {
            let (&played, earlier) = moves.split_last().expect("a move has been made");
            let situation = situation_in_a_retry(&game.0, first, earlier);
            Some(assess(&situation, played, &Sequel::default(), Thoroughness::Usual))
        }),
        Request::RetryOptions { game, first, moves } => {
            encoded(move || Some(options(&situation_in_a_retry(&game.0, first, &moves))))
        }
        Request::Assessments { game, seat, moves } => {
            let game = bare::read(&game).expect("this very program wrote it");
            let game = game.seen_from(Seat::BOTH[usize::from(seat)]);
            let mut moves = Unassessed::each_of(game).take(moves.end).skip(moves.start);
            let mut assessments = Vec::new();
            encoded(move || {
                let Some(next) = moves.next() else {
                    return Some(std::mem::take(&mut assessments));
                };
                assessments.push(next.assess(Thoroughness::Usual));
                None
            })
        }
        Request::Assessment { game, played } => encoded(move || {
            Some(assess(
                &Situation::at_the_end_of(&game.0),
                played,
                &Sequel::default(),
                Thoroughness::Usual,
            ))
        }),
        Request::GamesInFile { name, was_chosen, bytes } => {
            encoded(move || Some(ReadGame::all_in(&name, was_chosen, &bytes)))
        }
        Request::Solution(puzzles) => {
            encoded(solving::steps(puzzles.into_iter().map(|it| it.0).collect()))
        }
        Request::BestMove { game, judged } => encoded(move || Some(choose(&game.0, &judged.0))),
        Request::MoveInAMatch { game: SentGame(both), level, lock_tick } => encoded(move || {
            let [game, opponent] =
                [both.seat(), both.seat().other()].map(|seat| both.clone().seen_from(seat).last());
            Some(level.bot().choose(&Sight { game, opponent, lock_tick }))
        }),
        Request::BotGame { start, ticks_a_piece } => {
            let mut step = bot_game_in_steps(start.0.setup(), QUICK_EFFORT, ticks_a_piece);
            encoded(move || step().map(SentGame))
        }
        Request::DrillPuzzle { drill, seed } => encoded(move || {
            Some(Drill::from_word(&drill).and_then(|it| it.puzzle(seed)).map(SentGame))
        }),
        Request::OpenerPuzzle { opener, seed } => {
            let opener = opener.received();
            encoded(move || Some(opener.puzzle(seed).map(|(puzzle, _)| SentGame(puzzle))))
        }
        Request::Digest { game, openers, has_verdicts } => {
            encoded(digesting::steps(game.0, openers, has_verdicts))
        }
        Request::Gif { game, range, look } => encoded(gif_in_steps(game.0, range, look)),
    }
}

fn encoded<T: Serialize>(mut step: impl FnMut() -> Option<T> + Send + 'static) -> Steps {
    Box::new(move || step().map(|answer| encode(&answer)))
}

/// A retry's first move is judged as the review judged the real one, so that their costs can be compared.
fn situation_in_a_retry(game: &Replay, first: usize, moves: &[Move]) -> Situation {
    if moves.is_empty()
        && let Some(real) = Unassessed::each_of(game.clone()).nth(first)
    {
        return real.situation_to_judge();
    }
    let mut rerun = Rerun::new(game, first).expect("the retry began there");
    for &step in moves {
        rerun.make(step);
    }
    rerun.situation(game)
}

fn choose(game: &Replay, judged: &Replay) -> Option<Move> {
    let (view, allowed) = (View::of(&judged.last())?, View::of(&game.last())?);
    // The coach's own choice comes first, so that a hint agrees with the review.
    let mut best = options(&Situation::at_the_end_of(judged)).into_iter().map(|it| it.line[0]);
    if let Some(step) = best.find(|step| allowed.moves().contains(step)) {
        return Some(step);
    }
    let mut bot = Bot::new(Aim::of(judged.setup().mode()), DEFAULT_EFFORT);
    Some(bot.plan_from(&view, allowed.moves())?.moves[0])
}

impl Serialize for SentGame {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (bare::write_unchecked(&self.0), self.0.seat() as u8).serialize(to)
    }
}

impl<'a> Deserialize<'a> for SentGame {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let (bytes, seat) = <(&[u8], u8)>::deserialize(from)?;
        let game = bare::read(bytes).map_err(D::Error::custom)?;
        Ok(Self(game.without_checks().seen_from(Seat::BOTH[usize::from(seat)])))
    }
}
