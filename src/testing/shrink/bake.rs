//! Taking whole pieces out of the middle of a game, by putting their cells in its starting board.

use super::draft::{Draft, Stretch};
use crate::engine::{Action, EMPTY, EMPTY_ROW, HEIGHT, Lock, Piece, VISIBLE};

/// A piece that locked, and the steps since it spawned.
struct Placed {
    lock: Lock,
    steps: Vec<Stretch>,
}

/// A draft as a piece at a time, with no holds: each is dealt when it is wanted.
pub(super) struct Pieces {
    draft: Draft,
    placed: Vec<Placed>,
    falling: Option<Piece>,
    last_steps: Vec<Stretch>,
}

impl Pieces {
    pub fn of(draft: &Draft) -> Self {
        let replay = draft.replay();
        let mut player = replay.player();
        let (mut placed, mut steps, mut tick) = (Vec::new(), Vec::new(), 0);
        loop {
            let (done, step) = (player.now().events, player.next_step());
            steps.push(Stretch::wait(player.now().tick - tick));
            tick = player.now().tick;
            let Some(step) = step else { break };
            match step.input.map(|input| input.action()) {
                Some(Action::Hold) if step.outcome.changed() => steps.clear(),
                Some(Action::Hold) => {}
                _ => steps.extend(
                    replay.events()[done as usize..player.now().events as usize]
                        .iter()
                        .map(Stretch::of),
                ),
            }
            if let Some(lock) = step.outcome.lock() {
                placed.push(Placed { lock, steps: std::mem::take(&mut steps) });
            }
        }
        Self { draft: draft.clone(), placed, falling: player.game().piece(), last_steps: steps }
    }

    pub fn locked(&self) -> usize {
        self.placed.len()
    }

    /// The game with the n-th piece in its board from the start, along with the rows that it
    /// completes taken out. Earlier pieces may now meet it, so it may not show the same thing.
    pub fn baked(&self, n: usize) -> Option<Draft> {
        let start = self.draft.setup.rows();
        let mut rows = [vec![EMPTY_ROW; HEIGHT - start.len()], start.to_vec()].concat();
        // Which starting row each row of the board is, once earlier clears have moved them down.
        let mut origins: Vec<Option<usize>> = (0..HEIGHT).map(Some).collect();
        for earlier in &self.placed[..n] {
            for row in (0..HEIGHT).filter(|&row| earlier.lock.has_cleared(row)) {
                origins.remove(row);
                origins.insert(0, None);
            }
        }
        let lock = self.placed.get(n)?.lock;
        for (x, y) in lock.cells() {
            let row = origins[(y + (HEIGHT - VISIBLE) as i32) as usize]?;
            rows[row][x as usize] = lock.piece().letter();
        }
        rows.retain(|row| row.contains(&EMPTY));
        let empty = rows.iter().take_while(|row| **row == EMPTY_ROW).count();

        let kept = || self.placed.iter().enumerate().filter(|(at, _)| *at != n).map(|(_, it)| it);
        let pieces: Vec<_> = kept().map(|it| it.lock.piece()).chain(self.falling).collect();
        let setup = self.draft.setup.clone().with_pieces(&pieces).with_rows(&rows[empty..]).ok()?;
        let steps = kept().flat_map(|it| &it.steps).chain(&self.last_steps).copied();
        Some(Draft { setup, ..self.draft.with_steps(steps) })
    }
}
