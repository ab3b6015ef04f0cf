//! Plays a sprint by trying every placement, and saves it.
//!
//! `cargo run --example play_by_code -- sprint.replay`, and then `blocktape replay sprint.replay`.

use std::error::Error;
use std::fs::File;
use std::io::Write;

use blocktape::{Action, Game, Mode, Recorder, Rules, Setup, Status};

const TICKS_PER_ACTION: u32 = 4;

/// Lower is better: a low stack, with no gaps under it.
fn cost(game: &Game) -> usize {
    let column_cost = |x: i32| {
        let cells = (-4..20).map(|y| game.cell(x, y)).skip_while(Option::is_none);
        let (height, gaps) = (cells.clone().count(), cells.filter(Option::is_none).count());
        height * height + 40 * gaps
    };
    (0..10).map(column_cost).sum()
}

fn best_moves(game: &Game) -> Vec<Action> {
    let turns = [vec![], vec![Action::Cw], vec![Action::Ccw], vec![Action::Flip]];
    let shifts = (0..=5).flat_map(|count| [vec![Action::Left; count], vec![Action::Right; count]]);
    let plans = shifts.flat_map(|shift| {
        turns.clone().map(|turn| [turn, shift.clone(), vec![Action::Drop]].concat())
    });
    let outcome = |plan: &Vec<Action>| {
        // A clone is a game of its own, so trying a move leaves the real one alone.
        let mut trial = game.clone();
        plan.iter().for_each(|&action| _ = trial.apply(action));
        cost(&trial)
    };
    plans.min_by_key(outcome).unwrap_or_default()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "sprint.replay".to_owned());
    let setup = Setup::new(Rules::Modern).with_seed(42).with_mode(Mode::Sprint)?;
    let mut recorder = Recorder::new(&setup.into());
    while recorder.game().status() == Status::Playing {
        for action in best_moves(recorder.game()) {
            recorder.wait(TICKS_PER_ACTION);
            recorder.apply(action);
        }
    }
    print!("{}", recorder.game());
    File::create_new(&path)?.write_all(&recorder.finish())?;
    println!("saved {path}");
    Ok(())
}
