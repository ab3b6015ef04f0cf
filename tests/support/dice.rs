//! Seeded randomness for property tests, so that a failure names a case that can be run again.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn below(&mut self, n: u32) -> u32 {
        self.0.next_u32() % n
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// Any setup, with a board that may reach the top.
    pub fn setup(&mut self) -> String {
        let modern = self.below(3) > 0;
        let mut text = format!("seed {}\n", self.0.next_u64());
        if modern {
            let mode = self.pick(&["endless", "marathon", "sprint", "ultra", "practice", "dig"]);
            let level = self.pick(&[1, 1, 1, 5, 9, 13, 14, 17, 20]);
            text += &format!("rules modern mode {mode} level {level}\n");
            if self.below(4) == 0 {
                text += &format!("held {}\n", self.pick(&['I', 'O', 'T']));
            }
            if mode == "dig" {
                return text + &format!("garbage {}\n", self.pick(&[1, 2, 10, 100]));
            }
        }
        let letters: String =
            (0..self.below(4)).map(|_| self.pick(&['I', 'J', 'L', 'O', 'S', 'T', 'Z'])).collect();
        if !letters.is_empty() {
            text += &format!("pieces {letters}\n");
        }
        text += "board\n";
        let (well, tallest) =
            (self.below(10), self.pick(&[1, 8, 14, if modern { 25 } else { 21 }]));
        // A well under the spawn gets rows cleared even by random moves.
        let well = [well..well + 1, 3..6, 4..6, 3..7][self.below(4) as usize].clone();
        for _ in 0..self.below(tallest) {
            let cells = ['I', 'J', 'L', 'O', 'S', 'T', 'Z', 'X', 'X', 'X', 'X', '.'];
            text.extend((0..10).map(|x| if well.contains(&x) { '.' } else { self.pick(&cells) }));
            text.push('\n');
        }
        text + "end\n"
    }

    /// Any setup and any steps.
    pub fn script(&mut self, steps: u32) -> String {
        let mut text = self.setup();
        let all = ["left", "right", "down", "+left", "+down", "ccw", "cw", "flip", "drop", "hold"];
        let actions = if text.contains("modern") { &all[..] } else { &all[..6] };
        for _ in 0..steps {
            text += &match self.below(3) {
                0 => format!("wait {} ", self.pick(&[1, 1, 2, 7, 29, 30, 31, 41, 90, 300])),
                _ => format!("{} {} ", self.pick(actions), self.pick(&[1, 1, 1, 2, 4])),
            };
        }
        text
    }
}
