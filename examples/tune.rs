//! `make tune`: trains one of the bot's networks, and writes it after every stretch of rounds.
//!
//! usage: tune AIM FILE ROUNDS EFFORT RATE
//!
//! It goes on from FILE if that exists. The learning rate falls from RATE to a tenth of it.

use std::error::Error;
use std::time::Instant;

use blocktape::tuning::Trainer;

const REPORTS: u32 = 4;
const TEST_EFFORT: u32 = 20;
const TEST_SEEDS: std::ops::Range<u64> = 1000..1016;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [aim, file, rounds, effort, rate] = words.as_slice() else {
        return Err("usage: tune AIM FILE ROUNDS EFFORT RATE".into());
    };
    let (rounds, effort, rate): (u32, u32, f32) = (rounds.parse()?, effort.parse()?, rate.parse()?);
    let (old, seed) = (std::fs::read(file).ok(), u64::from(rounds) << 32 | u64::from(effort));
    let mut trainer = Trainer::new(aim, old.as_deref(), seed)?;
    let start = Instant::now();
    for round in 1..=rounds {
        let done = round as f32 / rounds as f32;
        // While the network still changes quickly, old results would mislead it.
        let memory = (round as f32 / 800.0).min(1.0);
        let error = trainer.round(effort, rate * (1.0 - 0.9 * done), memory);
        if round % rounds.div_ceil(REPORTS) == 0 || round == rounds {
            std::fs::write(file, trainer.weights())?;
            let result = trainer.test(TEST_SEEDS, TEST_EFFORT);
            let a_piece = |total: u32| f64::from(total) / f64::from(result.pieces);
            println!(
                "{aim} round {round}, {:.0?}: error {error:.2}; {} won, {} lost, {:.1} pieces a game, attack {:.3}, dug {:.3}, keys {:.2}",
                start.elapsed(),
                result.won,
                result.lost,
                f64::from(result.pieces) / f64::from(result.games),
                a_piece(result.attack),
                a_piece(result.dug),
                a_piece(result.keys),
            );
        }
    }
    Ok(())
}
