//! The steps that depend on where the piece is: `column`, `floor` and `lock`.

use crate::engine::{Action, Arena, Game, Outcome, Seat};
use crate::replay::{Builder, Playback, Refusal, Stroke};

/// Plays the script as it is read, but only once a step needs to see the game.
#[derive(Default)]
pub(super) struct GameSoFar(Option<Playback>);

impl GameSoFar {
    fn arena(&mut self, record: &Builder) -> &Arena {
        let playback = self.0.get_or_insert_with(|| Playback::new(&record.header.setup, Seat::One));
        playback.run_to(record.events(), record.now());
        playback.arena()
    }

    /// A copy of the present player's game as it stands, unless it has ended.
    pub fn game(&mut self, record: &Builder) -> Option<Game> {
        let game = self.arena(record).game(record.seat());
        if game.is_playing() { Some(game.clone()) } else { None }
    }

    /// If the piece is blocked, returns the column that it reached.
    pub fn column(&mut self, wanted: i32, record: &mut Builder) -> Result<Option<i32>, Refusal> {
        let Some(mut game) = self.game(record) else { return Ok(None) };
        loop {
            let column = game.piece_cells().map_or(wanted, |cells| cells[0].0);
            let action = if wanted < column { Action::Left } else { Action::Right };
            if column == wanted {
                return Ok(None);
            } else if !game.apply(action) {
                return Ok(Some(column));
            }
            record.act(Stroke::press(action), 1)?;
        }
    }

    pub fn floor(&mut self, record: &mut Builder) -> Result<(), Refusal> {
        let Some(mut game) = self.game(record) else { return Ok(()) };
        let mut stroke = Stroke::press(Action::Down);
        while game.apply(Action::Down) {
            record.act(stroke, 1)?;
            stroke = Stroke::repeat(Action::Down);
        }
        Ok(())
    }

    /// Waits until the present player's piece locks, or that game ends.
    pub fn lock(&mut self, record: &mut Builder) -> Result<(), Refusal> {
        let (mut arena, seat) = (self.arena(record).clone(), record.seat());
        while arena.game(seat).is_playing() {
            match arena.run_to_lock(u32::MAX, seat) {
                Some(Outcome::Locked(_)) => break,
                None if arena.is_running() => return Err(Refusal::TooLate),
                _ => {}
            }
        }
        record.wait_until(arena.clock());
        Ok(())
    }
}
