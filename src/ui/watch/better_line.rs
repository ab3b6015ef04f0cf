//! The better line at a mark, played out a piece at a time beside what really happened.

use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::replay::{Player, Replay};
use crate::search::Move;
use crate::study::Mark;
use crate::text::capitalised;
use crate::ui::learn::Remark;

pub(super) struct LinePlayback {
    moves: Vec<Move>,
    made: usize,
    better: Game,
    real: Player,
}

impl LinePlayback {
    /// Makes the line's first move. Only an inaccuracy or worse has a line.
    pub fn start(mark: &Mark, replay: &Replay) -> Option<Self> {
        let (moves, mut real) = (mark.assessment()?.line().to_vec(), replay.player());
        real.go_to(mark.spawn);
        Self { moves, made: 0, better: real.game().clone(), real }.next()
    }

    /// Makes the line's next move. Returns `None` after the last one.
    pub fn next(mut self) -> Option<Self> {
        self.moves.get(self.made)?.make(&mut self.better);
        self.real.next_lock();
        self.made += 1;
        Some(self)
    }

    pub fn game(&self) -> &Game {
        &self.better
    }

    pub fn real_game(&self) -> &Game {
        self.real.game()
    }

    /// Describes and outlines the latest move of the line.
    pub fn remark(&self) -> Remark {
        let Some(lock) = self.better.last_lock() else { return Remark::default() };
        let hold = if self.moves[self.made - 1].holds { "hold, then " } else { "" };
        let clear = match lock.rows() {
            _ if lock.is_all_clear() => ": all clear".to_owned(),
            0 => String::new(),
            _ => format!(": {}", lock.clear().in_words()),
        };
        let lines = vec![
            Line::new("The better line", format!("{}/{}", self.made, self.moves.len()))
                .toned(Tone::Good),
            Line::new(capitalised(&format!("{hold}the {}{clear}", lock.piece())), ""),
            Line::faint("Your game is beside it", ""),
        ];
        let where_it_is_now =
            |(x, y)| Some(((x, lock.row_after(y)? - lock.risen() as i32), Tone::Good));
        Remark { lines, outlines: lock.cells().into_iter().filter_map(where_it_is_now).collect() }
    }
}
