//! Whether any golden game catches a fault.

use crate::faults::Fault;
use crate::games::{self, Golden};
use crate::reference::Rules;
use crate::reference::kicks::Turn;
use crate::reference::script::{Script, word};

pub const FACINGS: [&str; 4] = ["spawn", "right", "upside-down", "left"];

pub fn file_stem(turn: Turn) -> String {
    format!("{}-{}-from-{}", turn.kind.to_ascii_lowercase(), word(turn.way), FACINGS[turn.from])
}

pub fn scripts(goldens: &[Golden]) -> impl Iterator<Item = (&Golden, &Script)> {
    goldens.iter().filter_map(|golden| Some((golden, golden.script.as_ref()?)))
}

pub fn is_caught(fault: Fault, goldens: &[Golden]) -> bool {
    // A kick must be caught by the game that is named for its turn, which is quicker too.
    let stem = fault.turn().map(file_stem).unwrap_or_default();
    let mut able = scripts(goldens)
        .filter(|(_, script)| (script.setup.rules == Rules::League) == fault.is_in_league())
        .filter(|(golden, _)| games::name(&golden.path).starts_with(&stem));
    able.any(|(_, script)| script.first_failure(Some(fault)).is_some())
}
