//! A new game that starts where another stands.

use super::board::{Board, Row};
use super::carried::Carried;
use super::fact::Source;
use super::game::Game;
use super::kind::{Kind, Mode};
use super::piece::Piece;
use super::rewards::Rewards;
use super::setup::Setup;
use crate::error::Error;

impl Game {
    /// Sets the clock without running it, so nothing falls or locks.
    pub(crate) fn set_tick(&mut self, tick: u32) {
        self.state.tick = tick;
    }

    /// The same game on a board that no setup would allow, such as one with a full row. It is only to be drawn.
    pub(crate) fn showing(mut self, rows: &[Row]) -> Self {
        self.state.board = Board::new(rows);
        self
    }
}

impl Setup {
    /// Returns a setup with only what the player of `game` can see. A versus game stays one, so that
    /// it can have pending lines, and any other modern game becomes practice.
    pub(crate) fn of_what_is_seen(game: &Game, source: Option<Source>) -> Result<Self, Error> {
        let has_ended = || Error::invalid("the game has ended by then, so choose an earlier piece");
        let falling = game.piece().ok_or_else(has_ended)?;
        let previews = game.next().into_iter().filter(|_| game.rules().properties().has_previews);
        let pieces: Vec<Piece> = [falling].into_iter().chain(previews).collect();
        let mut setup = Self::new(game.rules()).with_pieces(&pieces).with_rows(game.stack())?;
        if game.mode().is_some() {
            setup =
                setup.with_mode(if game.is_versus() { Mode::Versus } else { Mode::Practice })?;
        }
        if let Some(source) = source {
            setup = setup.with_source(source)?;
            if let Rewards::Room(room) = game.rulebook().rewards {
                setup = setup.with_room(room)?;
            }
        }
        if let Some(piece) = game.hold() {
            setup = setup.with_held(piece)?;
        }
        let opening_used = game.rulebook().rewards.opening().saturating_sub(game.opening_left());
        let opening_used = if game.is_versus() { opening_used } else { 0 };
        let figures = [
            (Carried::Chain, game.streaks().chain),
            (Carried::Combo, game.streaks().clears_in_a_row),
            (Carried::Elapsed, game.elapsed()),
            (Carried::Opening, Carried::Opening.usual().saturating_sub(opening_used)),
        ];
        for (figure, value) in figures {
            if setup.can_carry(figure) {
                setup = setup.with_carried(figure, value.min(figure.most()))?;
            }
        }
        // An imported game says that it has topped out only some ticks after its last piece.
        if Game::new(&setup).is_playing() { Ok(setup) } else { Err(has_ended()) }
    }

    /// A practice game with a game's rules, board, hold, queue and chain. The rest of the bag is named too,
    /// so that the seed's own bags follow on properly.
    pub(crate) fn practice_from(game: &Game) -> Option<Self> {
        let named = game.next().len() + game.bag().len() % Piece::ALL.len();
        let pieces: Vec<Piece> =
            [game.falling()?.0.kind].into_iter().chain(game.pieces_to_come().take(named)).collect();
        let mut setup = Self::of(Kind::modern(Mode::Practice).under(game.rules()))
            .with_pieces(&pieces)
            .with_rows(game.stack())
            .ok()?;
        if game.rules().properties().has_chain {
            let streaks = game.streaks();
            let figures = [
                (Carried::Chain, streaks.chain),
                (Carried::Combo, streaks.clears_in_a_row),
                (Carried::Elapsed, game.elapsed()),
            ];
            for (figure, value) in figures {
                setup = setup.with_carried(figure, value.min(figure.most())).ok()?;
            }
        }
        match game.hold() {
            Some(piece) => setup.with_held(piece).ok(),
            None => Some(setup),
        }
    }
}
