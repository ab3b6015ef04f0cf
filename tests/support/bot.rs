//! A steady player, for tests and benchmarks that need long games.

use blocktape::{Action, Game, Recorder, Replay, Rules, Status};

/// The longest that a piece can be left at the highest level without locking by itself.
pub const TICKS_PER_PIECE: u32 = 29;
/// Up to here a piece falls slowly enough to be steered over several ticks.
const LAST_SLOW_LEVEL: u32 = 6;

/// Timestamped actions that place `pieces` pieces in the game that `setup` starts.
pub fn moves(setup: &str, pieces: u32) -> Vec<(u32, Action)> {
    let mut game = start(setup).last();
    let mut moves = Vec::new();
    while game.pieces() < pieces && game.status() == Status::Playing {
        let due = game.tick() + TICKS_PER_PIECE;
        let gap =
            if game.rules() == Rules::Modern && game.level() <= LAST_SLOW_LEVEL { 2 } else { 0 };
        for action in best_plan(&game) {
            game.wait(if action == Action::Drop { due - game.tick() } else { gap });
            moves.push((game.tick(), action));
            game.apply(action);
        }
        if game.rules() == Rules::Classic {
            game.wait(TICKS_PER_PIECE);
        }
    }
    moves
}

/// The `.replay` file of those moves.
pub fn recording(setup: &str, pieces: u32) -> Vec<u8> {
    let mut recorder = Recorder::new(&start(setup));
    for (tick, action) in moves(setup, pieces) {
        recorder.wait(tick - recorder.game().tick());
        recorder.apply(action);
    }
    // In classic it takes a tick for the last piece to lock.
    recorder.wait(1);
    recorder.finish()
}

fn start(setup: &str) -> Replay {
    setup.parse().expect("the setup is a valid script")
}

/// The actions that place the falling piece.
pub fn best_plan(game: &Game) -> Vec<Action> {
    use Action::{Ccw, Cw, Down, Flip, Left, Right};
    let turns: [&[Action]; 4] = match game.rules() {
        Rules::Classic => {
            [&[], &[Down, Down, Ccw], &[Down, Down, Ccw, Ccw], &[Down, Down, Ccw, Ccw, Ccw]]
        }
        _ => [&[], &[Cw], &[Ccw], &[Flip]],
    };
    let shifts = (0..=5).flat_map(|count| [vec![Left; count], vec![Right; count]]);
    let plans = shifts.flat_map(|shift| turns.map(|turn| [turn, &shift].concat()));
    let tried = plans.filter_map(|plan| try_plan(game.clone(), plan));
    tried.min_by_key(|(cost, _)| *cost).map_or(vec![Down], |(_, plan)| plan)
}

/// The plan played out to a lock, and how bad the board is then.
fn try_plan(mut game: Game, mut plan: Vec<Action>) -> Option<(usize, Vec<Action>)> {
    if !plan.iter().all(|&action| game.apply(action)) {
        return None;
    }
    if game.rules() == Rules::Classic {
        while game.apply(Action::Down) {
            plan.push(Action::Down);
        }
        game.wait(1);
    } else {
        plan.push(Action::Drop);
        game.apply(Action::Drop);
    }
    let cost = if game.status() == Status::Over { usize::MAX } else { roughness(&game) };
    Some((cost, plan))
}

fn roughness(game: &Game) -> usize {
    let (mut cost, mut above, mut covered) = (0, 0_u32, 0_u32);
    for (row, height) in game.rows().zip((0..game.rows().len()).rev()) {
        let filled = row.bytes().fold(0_u32, |bits, cell| bits << 1 | u32::from(cell != b'.'));
        let walled = 1 << 11 | filled << 1 | 1;
        let edges = ((walled ^ walled >> 1) & 0x7ff).count_ones() + (filled ^ above).count_ones();
        let (holes, wells) = (covered & !filled, !filled & walled >> 2 & walled & 0x3ff);
        cost += (6 * edges + 30 * holes.count_ones() + 3 * wells.count_ones()) as usize;
        cost += height * filled.count_ones() as usize;
        (above, covered) = (filled, covered | filled);
    }
    cost
}
