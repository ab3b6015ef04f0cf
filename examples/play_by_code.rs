//! A whole bot. It tries every placement of its piece, and of the one that a hold would bring, and
//! saves its sprint.
//!
//! `cargo run --example play_by_code -- sprint.replay`, and then `blocktape replay sprint.replay`.

use std::error::Error;
use std::fs::File;
use std::io::Write;

use blocktape::{Action, Game, Mode, Placement, Recorder, Rules, Setup, Stack};

const TICKS_A_PIECE: u32 = 20;
const FLOOR: i32 = 19;

/// Lower is better: a low and even stack, with no gaps under it.
fn cost(stack: &Stack) -> u32 {
    let heights = stack.heights();
    let gaps_in = |x: usize| {
        (0..heights[x]).filter(|&up| !stack.is_filled(x as i32, FLOOR - up as i32)).count() as u32
    };
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    let squares: u32 = heights.iter().map(|height| height * height).sum();
    squares / 4 + 4 * steps + 40 * (0..heights.len()).map(gaps_in).sum::<u32>()
}

/// The best place for the falling piece, with its cost. There is none once the game has ended.
fn best_placement(game: &Game) -> Option<(u32, Placement)> {
    let stack = Stack::of(game);
    let with_its_cost = |placement: Placement| {
        let mut after = stack;
        after.place(placement);
        (cost(&after), placement)
    };
    stack.placements(game.piece()?).into_iter().map(with_its_cost).min_by_key(|(cost, _)| *cost)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "sprint.replay".to_owned());
    let setup = Setup::new(Rules::Modern).with_seed(42).with_mode(Mode::Sprint)?;
    let mut recorder = Recorder::new(&setup.into());
    while let Some((cost, mut placement)) = best_placement(recorder.game()) {
        recorder.wait(TICKS_A_PIECE);
        // A clone is a game of its own, so trying a hold leaves the real one alone.
        let mut held = recorder.game().clone();
        held.apply(Action::Hold);
        if let Some((_, better)) = best_placement(&held).filter(|other| other.0 < cost) {
            recorder.apply(Action::Hold);
            placement = better;
        }
        for input in placement.keys(recorder.game()).ok_or("the piece cannot get there")? {
            recorder.apply_input(input);
        }
    }
    print!("{}", recorder.game());
    File::create_new(&path)?.write_all(&recorder.finish())?;
    println!("saved {path}");
    Ok(())
}
