//! Whether the golden games are enough: they must catch every fault in the catalogue.

use crate::catching::{is_caught, scripts};
use crate::faults::{catalogue, why_no_game_shows};
use crate::games;
use crate::reference::script::Step;
use crate::reference::table::Table;

#[test]
fn the_reference_passes_every_golden_script() {
    for (golden, script) in scripts(&games::all()) {
        assert_eq!(script.first_failure(None), None, "the failing line of {golden}");
    }
}

#[test]
fn some_golden_catches_each_fault_that_a_game_could_show() {
    let goldens = games::all();
    let mut complaints = Vec::new();
    for fault in catalogue() {
        match (is_caught(fault, &goldens), why_no_game_shows(fault)) {
            (false, None) => complaints.push(format!("not caught: {fault:?}")),
            (true, Some(reason)) => complaints.push(format!("caught, though {reason}: {fault:?}")),
            _ => {}
        }
    }
    assert!(
        complaints.is_empty(),
        "{}\nWrite a game, or run `make goldens`.",
        complaints.join("\n")
    );
}

/// The others have their locks in their snapshots.
#[test]
fn every_lock_of_a_game_in_a_family_has_its_check() {
    for (golden, script) in scripts(&games::all()).filter(|(it, _)| !it.is_in(games::FOLDER)) {
        let mut table = Table::new(&script.setup, None);
        let mut checked = vec![0; script.setup.players];
        let advice = "needs a `check 0000` after each lock; `make bless` then fills them in";
        for (line, step) in &script.steps {
            table.run(step);
            assert!(
                table.present().pieces <= checked[table.player] + 1,
                "{golden}:{line} {advice}"
            );
            if matches!(step, Step::Expect(subject, _) if subject == "check") {
                checked[table.player] = table.present().pieces;
            }
        }
        let pieces: Vec<i64> = table.models.iter().map(|model| model.pieces).collect();
        assert_eq!(pieces, checked, "{golden} {advice}");
    }
}
