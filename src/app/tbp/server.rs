//! Serving our bot to another program's game.

use std::io::BufRead;

use super::messages::{FromBot, Letter, Played, Randomizer, StartMessage, ToBot, read_line};
use crate::app::output;
use crate::engine::{
    Carried, Clearing, HEIGHT, Hand, Movement, Piece, Rulebook, Rules, Streaks, WIDTH,
};
use crate::home::problem::{Problem, Result, cause};
use crate::search::Stack;
use crate::search::bot::{Aim, Bot, View};
use crate::text::quoted;
use crate::word::Word;

const LONGEST_QUEUE: usize = 10_000;
/// The best move, and a few to fall back on in a game whose rules differ.
const SUGGESTIONS: usize = 4;
const FALLBACK_EFFORT: u32 = 1;

/// The other program's game, as far as it has told.
struct TheirGame {
    rulebook: Rulebook,
    stack: Stack,
    hold: Option<Piece>,
    queue: Vec<Piece>,
    /// What is left after the queue; `None` if the pieces do not come in bags.
    bag: Option<Vec<Piece>>,
    streaks: Streaks,
}

/// Answers until it is told to quit, or the input ends.
pub(crate) fn serve(
    mut input: impl BufRead,
    effort: u32,
    mut send: impl FnMut(String) -> Result<()>,
) -> Result<()> {
    let mut reply = |message: FromBot| send(output::json(&message));
    reply(FromBot::Info {
        name: "blocktape".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "the blocktape project".into(),
        features: serde_json::json!([]),
    })?;
    let (mut rulebook, mut table) = (rulebook_named(None), None::<TheirGame>);
    let unreadable = |error| Problem::new(format!("standard input: {}", cause(&error)));
    for number in 1_u64.. {
        let Some(line) = read_line(&mut input).map_err(unreadable)? else { break };
        let refused = |why: String| {
            Problem::new(format!("line {number} of standard input, {}: {why:.100}", quoted(&line)))
        };
        if line.is_empty() {
            continue;
        }
        match (
            serde_json::from_slice(&line).map_err(|error| refused(error.to_string()))?,
            &mut table,
        ) {
            (ToBot::Rules { rules, .. }, _) => {
                rulebook = rulebook_named(rules.as_str());
                reply(FromBot::Ready)?;
            }
            (ToBot::Start(start), _) => {
                table = Some(TheirGame::new(start, rulebook).map_err(|why| refused(why.into()))?)
            }
            (ToBot::Suggest, Some(table)) => {
                reply(FromBot::Suggestion { moves: table.suggest(effort) })?
            }
            (ToBot::Play { played }, Some(table)) => {
                table.play(played).map_err(|why| refused(why.into()))?
            }
            (ToBot::NewPiece { piece }, Some(table)) => {
                table.deal(piece).map_err(|why| refused(why.into()))?
            }
            (ToBot::Stop, _) => table = None,
            (ToBot::Quit, _) => break,
            // The protocol has these ignored.
            (ToBot::Unknown, _) | (_, None) => {}
        }
    }
    Ok(())
}

/// Few games have a half turn, so none is used in a game that does not name its rules.
fn rulebook_named(id: Option<&str>) -> Rulebook {
    let movement = Movement { has_half_turns: false, ..Rulebook::MODERN.movement };
    id.and_then(Rules::from_word)
        .map_or(Rulebook { movement, ..Rulebook::MODERN }, |rules| *rules.rulebook())
}

type Refusable<T> = std::result::Result<T, &'static str>;

impl TheirGame {
    fn new(start: StartMessage, rulebook: Rulebook) -> Refusable<Self> {
        if start.board.len() > HEIGHT || start.board.iter().any(|row| row.len() != WIDTH) {
            return Err("a board has at most 40 rows, each of 10 cells");
        }
        let column = |x: usize| {
            start.board.iter().rev().fold(0, |all, row| all << 1 | u64::from(row[x].is_some()))
        };
        let pieces =
            |letters: Vec<Letter>| letters.into_iter().map(|Letter(piece)| piece).collect();
        let chain = start.chain.unwrap_or(start.back_to_back.into()).min(Carried::Chain.most());
        Ok(Self {
            rulebook,
            stack: Stack { columns: std::array::from_fn(column) },
            hold: start.hold.map(|Letter(piece)| piece),
            queue: pieces(start.queue),
            bag: match start.randomizer {
                Randomizer::SevenBag { bag_state } => Some(pieces(bag_state)),
                Randomizer::Unknown => None,
            },
            streaks: Streaks { clears_in_a_row: start.combo.min(Carried::Combo.most()), chain },
        })
    }

    fn deal(&mut self, Letter(piece): Letter) -> Refusable<()> {
        if let Some(bag) = &mut self.bag {
            bag.retain(|it| *it != piece);
            if bag.is_empty() {
                *bag = Piece::ALL.into();
            }
        }
        self.queue.push(piece);
        if self.queue.len() > LONGEST_QUEUE {
            Err("the queue is over the limit of 10,000 pieces")
        } else {
            Ok(())
        }
    }

    fn play(&mut self, played: Played) -> Refusable<()> {
        let placement = played
            .placement(&self.rulebook)
            .filter(|&it| self.stack.has_room_for(it))
            .ok_or("the piece does not fit there")?;
        let hand = Hand::new(self.hold);
        let holds = placement.piece() != hand.falling(&self.queue).ok_or("the queue is empty")?;
        if holds && hand.by_holding(&self.queue) != Some(placement.piece()) {
            return Err("that piece is neither in play nor to be had by a hold");
        }
        let hand = hand.after_move(holds, &self.queue);
        self.hold = hand.hold.0;
        self.queue.drain(..usize::from(hand.next));
        let (rows, spin) = (self.stack.place(placement), placement.spin());
        let is_all_clear = self.stack == Stack::default();
        let clearing = Clearing { rows, spin, is_all_clear, has_garbage: false };
        self.rulebook.rewards.earn(clearing, &mut self.streaks, 0);
        Ok(())
    }

    fn suggest(&self, effort: u32) -> Vec<Played> {
        let view = View::new(
            self.rulebook,
            self.stack,
            self.hold,
            self.streaks,
            self.queue.clone(),
            self.bag.clone().unwrap_or_default(),
        );
        let mut moves = view.moves().to_vec();
        let mut suggested = Vec::new();
        for effort in [effort].into_iter().chain([FALLBACK_EFFORT; SUGGESTIONS - 1]) {
            let Some(plan) = Bot::new(Aim::Attack, effort).plan_from(&view, &moves) else { break };
            moves.retain(|it| *it != plan.moves[0]);
            suggested.push(Played::of(plan.moves[0].placement));
        }
        suggested
    }
}
