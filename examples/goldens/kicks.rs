//! Finds a board of loose cells on which one piece shows the order of one turn's tests.

use super::expect;
use crate::catching::FACINGS;
use crate::dice::Dice;
use crate::faults::Fault;
use crate::reference::kicks::Turn;
use crate::reference::reach::places;
use crate::reference::script::{Script, Step, word};
use crate::reference::{Falling, Model, Move, Setup};

const ROWS: usize = 14;
const TRIES: u32 = 6000;

/// A way through a board, a line for each turn that shows something new.
struct Tour {
    setup: Setup,
    lines: Vec<String>,
    unshown: usize,
}

pub fn search(turn: Turn, faults: &[Fault]) -> Option<String> {
    let mut dice = Dice::new(faults.len() as u64);
    let board = vec![[b'.'; 10]; ROWS];
    let start = format!("rules {} pieces {}", word(turn.rules), turn.kind);
    let setup = Setup { board, ..Script::read(&start).unwrap().setup };
    let mut best = tour(setup, turn, faults);
    for _ in 0..TRIES {
        if best.unshown == 0 {
            break;
        }
        let mut setup = best.setup.clone();
        for _ in 0..=dice.below(4) {
            let row = &mut setup.board[dice.below(ROWS as u32) as usize];
            row[dice.below(10) as usize] = dice.pick(b"X....");
        }
        let other = tour(setup, turn, faults);
        if other.unshown <= best.unshown {
            best = other;
        }
    }
    for cell in (0..ROWS * 10).chain(0..ROWS * 10) {
        let mut setup = best.setup.clone();
        setup.board[cell / 10][cell % 10] = b'.';
        let other = tour(setup, turn, faults);
        if other.unshown <= best.unshown {
            best = other;
        }
    }
    let empty_rows = best.setup.board.iter().take_while(|row| **row == [b'.'; 10]).count();
    best.setup.board.drain(..empty_rows);
    let (kind, way, facing) = (turn.kind, word(turn.way), FACINGS[turn.from]);
    let comment = format!("From {kind}'s {facing} facing, `{way}` takes the first test that fits.");
    let text = format!("# {comment}\n{}\n{}\n", best.setup, best.lines.join("\n"));
    (best.unshown < faults.len()).then_some(text)
}

/// The numbers of the tests that fit.
fn fitting(model: &Model, turn: Turn, piece: Falling) -> Vec<usize> {
    let tests = turn.tests().iter().zip(1..);
    tests.filter(|(kick, _)| model.fits(turn.tried(piece, **kick))).map(|(_, n)| n).collect()
}

fn shows(fault: Fault, fitting: &[usize]) -> bool {
    match (fault, fitting) {
        (Fault::KickMissing(_, test), [first, ..]) => test == *first,
        (Fault::KickOrder(_, a, b), [first, others @ ..]) => {
            let overtaken = (a..b).contains(first) && fitting.contains(&b);
            overtaken || (a == *first && others.iter().any(|other| *other < b))
        }
        _ => false,
    }
}

fn turn_that_tells_apart(first: &Model, second: &Model) -> Option<Move> {
    let view_after = |model: &Model, way: Move| {
        let mut model = model.clone();
        model.apply(way);
        model.view()
    };
    [Move::Cw, Move::Ccw, Move::Flip]
        .into_iter()
        .find(|&way| view_after(first, way) != view_after(second, way))
}

fn tour(setup: Setup, turn: Turn, faults: &[Fault]) -> Tour {
    let mut model = Model::new(&setup, None);
    let (mut unshown, mut lines) = (faults.to_vec(), Vec::new());
    loop {
        let facing = places(&model).into_iter().filter(|place| place.piece.facing == turn.from);
        let judged = facing.map(|place| (fitting(&model, turn, place.piece), place));
        let useful = judged.filter(|(fitting, _)| unshown.iter().any(|&it| shows(it, fitting)));
        // The highest first, since there is no way back up.
        let Some((fitting, place)) = useful.min_by_key(|(_, place)| place.piece.y) else { break };
        unshown.retain(|&fault| !shows(fault, &fitting));

        let runs = place.path.chunk_by(|a: &Move, b| a == b);
        let mut steps: Vec<_> = runs.map(|run| Step::Act(run[0], run.len() as i64)).collect();
        steps.iter().for_each(|step| _ = model.run(step));
        let unturned = model.clone();
        steps.push(Step::Act(turn.way, 1));
        model.apply(turn.way);
        // A check cannot see the facing, so a turn into the same cells shows only at the next turn.
        if model.view() == unturned.view()
            && let Some(way) = turn_that_tells_apart(&model, &unturned)
        {
            steps.push(Step::Act(way, 1));
            model.apply(way);
        }
        let steps: Vec<_> = steps.iter().map(Step::to_string).collect();
        let (test, kick) = (fitting[0], turn.tests()[fitting[0] - 1]);
        let mut note = format!("test {test}, {kick:?}");
        if fitting.len() > 1 {
            note += &format!(", before {:?}", &fitting[1..]).replace(['[', ']'], "");
        }
        lines.push(format!("{:40}  {}  # {note}", steps.join(" "), expect("check", &model)));
    }
    Tour { setup, lines, unshown: unshown.len() }
}
