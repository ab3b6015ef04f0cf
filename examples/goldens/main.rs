//! `make goldens`: searches that write a golden game for each fault that none catches yet.

#[path = "../../tests/golden/catching.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod catching;
#[path = "../../tests/support/dice.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod dice;
#[path = "../../tests/golden/faults/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod faults;
#[path = "../../tests/golden/games.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod games;
#[path = "../../tests/golden/player.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod player;
#[path = "../../tests/golden/reference/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod reference;

mod kicks;
mod long;
mod slips;

use std::fs;
use std::path::Path;

use crate::catching::{file_stem, is_caught};
use crate::faults::{Fault, catalogue, slips::rule, why_no_game_shows};
use crate::games::{FOLDER, Golden};
use crate::reference::script::Step;
use crate::reference::{Model, Setup};

const LINE_WIDTH: usize = 70;

fn expect(subject: &str, model: &Model) -> Step {
    Step::Expect(subject.to_owned(), model.value(subject))
}

/// A script in which each lock ends a line and has its `check`, after any `expect`s of it.
fn text(comment: &str, setup: &Setup, steps: &[Step]) -> String {
    let mut text = format!("# {comment}\n{setup}\n");
    let (mut model, mut checked) = (Model::new(setup, None), 0);
    let mut line = String::new();
    for (n, step) in steps.iter().enumerate() {
        model.run(step);
        line += &format!("{step} ");
        let is_expect = |step: &Step| matches!(step, Step::Expect(..));
        let expect_follows = steps.get(n + 1).is_some_and(is_expect);
        let needs_check = model.pieces > checked && !expect_follows;
        if needs_check {
            line += &format!(" {}", expect("check", &model));
            checked = model.pieces;
        }
        let is_full = line.len() > LINE_WIDTH && !matches!(step, Step::Wait(_));
        let is_last = n + 1 == steps.len();
        if needs_check || expect_follows || is_expect(step) || is_last || is_full {
            text += std::mem::take(&mut line).trim_end();
            text.push('\n');
        }
    }
    text
}

fn keep(folder: &str, stem: &str, text: &str, goldens: &mut Vec<Golden>) {
    let folder = Path::new(FOLDER).join(folder);
    fs::create_dir_all(&folder).unwrap();
    let names = (1..).map(|n| if n == 1 { stem.to_owned() } else { format!("{stem}-{n}") });
    let path = names.map(|name| folder.join(name + ".script")).find(|it| !it.exists()).unwrap();
    fs::write(&path, text).unwrap();
    println!("wrote {}", path.display());
    goldens.push(Golden::read(path));
}

fn main() {
    let mut goldens = games::all();
    for (stem, wish) in long::WISHES {
        if !goldens.iter().any(|golden| golden.path.file_stem().is_some_and(|it| it == stem)) {
            keep("long", stem, &wish.search(), &mut goldens);
        }
    }
    let wanted: Vec<_> =
        catalogue().into_iter().filter(|&it| why_no_game_shows(it).is_none()).collect();
    for &fault in &wanted {
        if is_caught(fault, &goldens) {
            continue;
        }
        if let Some(turn) = fault.turn() {
            let is_open = |it: &Fault| it.turn() == Some(turn) && !is_caught(*it, &goldens);
            let open: Vec<_> = wanted.iter().copied().filter(is_open).collect();
            if let Some(text) = kicks::search(turn, &open) {
                let folder = if fault.is_in_league() { "league" } else { "kicks" };
                keep(folder, &file_stem(turn), &text, &mut goldens);
            }
        } else if let Fault::Slip(slip, part, event) = fault {
            let rule = rule(slip, part, event);
            if let Some(text) = slips::search(fault, &rule, &goldens) {
                keep("memory", &rule.replace(' ', "-"), &text, &mut goldens);
            }
        }
    }
}
