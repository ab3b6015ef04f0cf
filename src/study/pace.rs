//! When a game reached each line of its goal.

use crate::replay::Replay;

pub(crate) struct Pace {
    /// The progress after each lock that made some, and its tick; it starts with (0, 0).
    steps: Vec<(u32, u32)>,
}

impl Pace {
    pub fn of(replay: &Replay) -> Self {
        let goal = replay.setup().kind().goal().unwrap_or(u32::MAX);
        let (mut player, mut steps) = (replay.player(), vec![(0, 0)]);
        while let Some(lock) = player.next_lock() {
            let progress = player.game().progress().min(goal);
            if progress > steps[steps.len() - 1].0 {
                steps.push((progress, lock.tick()));
            }
        }
        Self { steps }
    }

    /// A clear's time is shared among its rows, so that a player of singles can be set against a
    /// player of quads. `None` if the game never got so far.
    pub fn tick_at(&self, progress: u32) -> Option<u32> {
        let next = self.steps.partition_point(|&(reached, _)| reached < progress);
        let (to, end) = *self.steps.get(next)?;
        let (from, start) = self.steps[next.saturating_sub(1)];
        let early = u64::from(end - start) * u64::from(to - progress);
        Some(end - early.checked_div((to - from).into()).unwrap_or(0) as u32)
    }
}
