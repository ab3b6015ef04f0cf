//! The steps that depend on where the piece is: `column`, `floor` and `lock`.

use crate::engine::{Action, Game};
use crate::replay::{Builder, Playback, Refusal, Stroke};

/// Plays the script as it is read, but only once a step needs to see the game.
#[derive(Default)]
pub(super) struct GameSoFar(Option<Playback>);

impl GameSoFar {
    /// A copy of the game as it stands, unless it has ended.
    pub fn game(&mut self, record: &Builder) -> Option<Game> {
        let playback = self.0.get_or_insert_with(|| Playback::new(&record.header.setup));
        playback.run_to(record.inputs(), record.now());
        Some(playback.game()).filter(|game| game.is_playing()).cloned()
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

    pub fn lock(&mut self, record: &mut Builder) -> Result<(), Refusal> {
        let Some(mut game) = self.game(record) else { return Ok(()) };
        if game.run_to_lock(u32::MAX).is_none() && game.is_playing() {
            return Err(Refusal::TooLate);
        }
        record.wait_until(game.tick());
        Ok(())
    }
}
