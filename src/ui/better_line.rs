//! The better line at a mark, played out a piece at a time beside what really happened.

use crate::engine::Game;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Player, Replay};
use crate::search::Move;
use crate::study::Mark;
use crate::text::capitalised;

pub(super) struct BetterLine {
    moves: Vec<Move>,
    made: usize,
    better: Game,
    real: Player,
}

impl BetterLine {
    /// With its first move made. `None` unless the mark is of an inaccuracy or worse.
    pub fn start(mark: &Mark, replay: &Replay) -> Option<Self> {
        let (moves, mut real) = (mark.assessment()?.line.clone(), replay.player());
        real.go_to(mark.spawn);
        Self { moves, made: 0, better: real.game().clone(), real }.next()
    }

    /// `None` after its last move.
    pub fn next(mut self) -> Option<Self> {
        self.moves.get(self.made)?.make(&mut self.better);
        self.real.next_lock();
        self.made += 1;
        Some(self)
    }

    /// Puts the line where the game was, and the game beside it. `keys` says how to go on.
    pub fn show(&self, scene: &mut Scene, keys: Line) {
        let Some(lock) = self.better.last_lock() else { return };
        let hold = if self.moves[self.made - 1].holds { "hold, then " } else { "" };
        let clear = match lock.rows() {
            _ if lock.is_all_clear() => ": all clear".to_owned(),
            0 => String::new(),
            _ => format!(": {}", lock.clear().in_words()),
        };
        scene.card = vec![
            Line::new("The better line", format!("{}/{}", self.made, self.moves.len()))
                .toned(Tone::Good),
            Line::new(capitalised(&format!("{hold}the {}{clear}", lock.piece())), ""),
            Line::new("Your game is beside it", "").toned(Tone::Faint),
            keys.toned(Tone::Faint),
        ];
        let where_it_is_now =
            |(x, y)| Some(((x, lock.row_after(y)? - lock.risen() as i32), Tone::Good));
        scene.outlines = lock.cells().into_iter().filter_map(where_it_is_now).collect();
        let headline = Some(Line::new("What you played", "").toned(Tone::Faint));
        let real = Scene {
            game: Some(self.real.game().clone()),
            look: scene.look,
            headline,
            ..Scene::default()
        };
        (scene.game, scene.beside) = (Some(self.better.clone()), Some(Box::new(real)));
        scene.actions.clear();
    }
}
