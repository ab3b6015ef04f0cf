//! Games in TETR.IO's and Jstris's own formats, which go through the readers.
//!
//! Each has a `.locks` file of what every lock must be, and the stack at the end. Those values come
//! from a separate model of each game's rules and not from the readers, so they are never blessed.
//!
//! | game | has |
//! |---|---|
//! | `tetrio-2026` | `all-mini+`, the opener phase, attacks that cross, and messy holes |
//! | `tetrio-2024` | `all-mini`, the shorter opener phase, and cancels that draw no hole |
//! | `tetrio-2023` | the old layout, chained back-to-backs, and holes that the file names |
//! | `jstris-1`, `jstris-2` | T-spins, combos, back-to-backs and Jstris's own kicks |

use std::fs;
use std::path::Path;

use blocktape::{Lock, Replay};

const FOLDER: &str = "tests/support/imports/golden";

fn describe_lock(side: &Replay, lock: Lock) -> String {
    let cells = lock.cells().map(|(x, y)| format!("{x},{y}")).join(" ");
    let (tick, piece, rows, points) = (lock.tick(), lock.piece(), lock.rows(), lock.points());
    let spin = format!("{:?}", lock.spin()).to_lowercase();
    let line = format!("tick {tick} {piece} {cells} spin {spin} rows {rows} points {points}");
    if side.setup().players() == 1 {
        return line;
    }
    let (attack, sent, risen) = (lock.attack(), lock.sent(), lock.risen());
    format!("{line} attack {attack} sent {sent} risen {risen} pending {}", side.at(tick).pending())
}

fn assert_reads_as_its_locks(name: &str) {
    let path = Path::new(FOLDER).join(name);
    let replay = Replay::load(fs::File::open(&path).unwrap()).unwrap();
    let mut found = Vec::new();
    for number in 1..=replay.setup().players() {
        let side = replay.as_player(number).unwrap();
        found.push(format!("player {number}"));
        found.extend(side.locks().map(|lock| describe_lock(&side, lock)));
        found.extend(side.last().board().into_iter().skip_while(|row| row == ".........."));
    }
    let wanted = fs::read_to_string(path.with_extension("locks")).unwrap();
    for ((found, wanted), line) in found.iter().zip(wanted.lines()).zip(1..) {
        assert_eq!(found, wanted, "{name}, line {line} of its locks");
    }
    assert_eq!(found.len(), wanted.lines().count(), "{name}");
}

#[test]
fn tetrio_matches_are_read_lock_for_lock() {
    for name in ["tetrio-2023.ttrm", "tetrio-2024.ttrm", "tetrio-2026.ttrm"] {
        assert_reads_as_its_locks(name);
    }
}

#[test]
fn jstris_games_are_read_lock_for_lock() {
    for name in ["jstris-1.json", "jstris-2.json"] {
        assert_reads_as_its_locks(name);
    }
}
