//! A new game that starts where another stands.

use super::board::{Board, Row};
use super::carried::Carried;
use super::game::Game;
use super::kind::{Kind, Mode};
use super::piece::Piece;
use super::setup::Setup;

impl Game {
    /// The same game on a board that no setup would allow, such as one with a full row. It is only to be drawn.
    pub(crate) fn showing(mut self, rows: &[Row]) -> Self {
        self.state.board = Board::new(rows);
        self
    }
}

impl Setup {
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
