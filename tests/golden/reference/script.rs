//! The plain scripts that golden games are, read and run without the real engine.

use std::fmt;

use super::deal::LETTERS;
use super::table::Table;
use super::view::joined;
use super::{Mode, Model, Move, Row, Rules, Setup};
use crate::faults::Fault;

const MOVES: [Move; 8] =
    [Move::Left, Move::Right, Move::Down, Move::Ccw, Move::Cw, Move::Flip, Move::Drop, Move::Hold];
const RULES: [Rules; 3] = [Rules::Classic, Rules::Modern, Rules::League];
pub const MODES: [Mode; 7] = [
    Mode::Endless,
    Mode::Marathon,
    Mode::Sprint,
    Mode::Ultra,
    Mode::Practice,
    Mode::Dig,
    Mode::Versus,
];

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Act(Move, i64),
    Wait(i64),
    At(i64),
    Column(i32),
    Floor,
    Lock,
    Player(usize),
    Incoming(i64),
    /// A subject and its value. A `check` has the subject `check`.
    Expect(String, String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub setup: Setup,
    /// Each with the line on which it ends.
    pub steps: Vec<(usize, Step)>,
}

/// A value's script word is its name in lower case.
pub fn word(value: impl fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

type Words<'a> = std::iter::Peekable<std::vec::IntoIter<(usize, &'a str)>>;

fn value<'a>(words: &mut Words<'a>) -> Option<&'a str> {
    words.next().map(|(_, word)| word)
}

/// The rows up to `end`, and that word's line.
fn rows(words: &mut Words) -> Option<(usize, Vec<Row>)> {
    let mut rows = Vec::new();
    while let Some((_, row)) = words.next_if(|(_, row)| *row != "end") {
        if !row.bytes().all(|cell| b".IJLOSTZX".contains(&cell)) {
            return None;
        }
        rows.push(row.as_bytes().try_into().ok()?);
    }
    Some((words.next()?.0, rows))
}

fn are_pieces(word: &str) -> bool {
    word.bytes().all(|letter| LETTERS.contains(&letter))
}

impl Script {
    /// `None` if it has more than the plainest spellings, such as a wildcard.
    pub fn read(text: &str) -> Option<Self> {
        let mut words = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let uncommented = line.split('#').next().unwrap();
            words.extend(uncommented.split_whitespace().map(|word| (number, word)));
        }
        let words = &mut words.into_iter().peekable();
        let mut script = Self::default();
        while let Some((line, keyword)) = words.next() {
            script.read_word(line, keyword, words)?;
        }
        Some(script)
    }

    fn read_word(&mut self, line: usize, keyword: &str, words: &mut Words) -> Option<()> {
        let setup = &mut self.setup;
        match keyword {
            "rules" => {
                let name = value(words)?.trim_end_matches("-1");
                setup.rules = RULES.into_iter().find(|rules| word(rules) == name)?;
                if setup.rules == Rules::League && setup.mode == Mode::Endless {
                    setup.mode = Mode::Practice;
                }
            }
            "chain" => setup.chain = Some(value(words)?.parse().ok()?),
            "combo" => setup.combo = Some(value(words)?.parse().ok()?),
            "elapsed" => setup.elapsed = Some(value(words)?.parse().ok()?),
            "opening" => setup.opening = Some(value(words)?.parse().ok()?),
            "seed" => setup.seed = value(words)?.parse().ok()?,
            "level" => setup.level = value(words)?.parse().ok()?,
            "garbage" => setup.garbage = Some(value(words)?.parse().ok()?),
            "players" => setup.players = value(words)?.parse().ok()?,
            "held" => setup.held = value(words)?.bytes().next(),
            "board" => setup.board = rows(words)?.1,
            "origin" | "repeats" => _ = value(words),
            "mode" => {
                let name = value(words)?;
                setup.mode = MODES.into_iter().find(|mode| word(mode) == name)?;
            }
            "pieces" => {
                while let Some((_, letters)) = words.next_if(|(_, word)| are_pieces(word)) {
                    setup.pieces.extend(letters.bytes());
                }
            }
            _ => self.steps.push(read_step(line, keyword, words)?),
        }
        Some(())
    }

    /// The first line with an `expect` or a `check` that an engine with this fault fails.
    pub fn first_failure(&self, fault: Option<Fault>) -> Option<usize> {
        let mut table = Table::new(&self.setup, fault);
        self.steps.iter().find(|(_, step)| !table.run(step)).map(|(line, _)| *line)
    }

    /// In a match, it gives the game of the player whose steps those are.
    pub fn played_to(&self, last_line: usize, fault: Option<Fault>) -> Model {
        let mut table = Table::new(&self.setup, fault);
        for (_, step) in self.steps.iter().take_while(|(line, _)| *line <= last_line) {
            table.run(step);
        }
        table.present().clone()
    }
}

fn read_step(line: usize, keyword: &str, words: &mut Words) -> Option<(usize, Step)> {
    let step = match keyword {
        "wait" => Step::Wait(value(words)?.parse().ok()?),
        "at" => Step::At(value(words)?.parse().ok()?),
        "column" => Step::Column(value(words)?.parse().ok()?),
        "floor" => Step::Floor,
        "player" => Step::Player(value(words)?.parse().ok()?),
        "incoming" => Step::Incoming(value(words)?.parse().ok()?),
        "lock" => Step::Lock,
        "check" => Step::Expect("check".into(), value(words)?.into()),
        "expect" => match value(words)? {
            "board" => {
                let (end, rows) = rows(words)?;
                return Some((end, Step::Expect("board".into(), joined(&rows))));
            }
            "cells" => {
                let cells: Option<Vec<_>> =
                    (0..4).map(|_| value(words).filter(|cell| cell.contains(','))).collect();
                Step::Expect("cells".into(), cells?.join(" "))
            }
            subject => Step::Expect(subject.into(), value(words)?.into()),
        },
        _ => {
            let action =
                MOVES.into_iter().find(|action| word(action) == keyword.trim_start_matches('+'))?;
            let count = words.next_if(|(_, count)| count.parse::<i64>().is_ok());
            Step::Act(action, count.map_or(1, |(_, count)| count.parse().unwrap()))
        }
    };
    Some((line, step))
}

impl Model {
    /// False if the step is an `expect` or a `check` that does not hold.
    pub fn run(&mut self, step: &Step) -> bool {
        match step {
            Step::Act(action, count) => (0..*count).for_each(|_| self.apply(*action)),
            Step::Wait(ticks) => self.wait(*ticks),
            Step::At(tick) => self.wait(tick - self.tick),
            Step::Player(number) => return *number == 1,
            Step::Incoming(lines) => self.receive(*lines),
            Step::Lock => self.wait_for_a_lock(),
            Step::Floor => {
                while self.is_playing() && !self.rests() {
                    self.apply(Move::Down);
                }
            }
            Step::Column(wanted) => {
                let column = |model: &Self| model.cells().iter().map(|cell| cell.0).min().unwrap();
                let way = if *wanted < column(self) { Move::Left } else { Move::Right };
                self.run(&Step::Act(way, (wanted - column(self)).abs().into()));
                return !self.is_playing() || column(self) == *wanted;
            }
            Step::Expect(subject, wanted) if subject == "next" => {
                return self.view().value(subject).starts_with(wanted);
            }
            Step::Expect(subject, wanted) => return self.value(subject) == *wanted,
        }
        true
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action, 1) => write!(f, "{}", word(action)),
            Self::Act(action, count) => write!(f, "{} {count}", word(action)),
            Self::Wait(ticks) => write!(f, "wait {ticks}"),
            Self::Column(column) => write!(f, "column {column}"),
            Self::Floor | Self::Lock => write!(f, "{}", word(self)),
            Self::Player(number) => write!(f, "player {number}"),
            Self::Incoming(lines) => write!(f, "incoming {lines}"),
            Self::At(tick) => write!(f, "at {tick}"),
            Self::Expect(subject, value) if subject == "check" => write!(f, "check {value}"),
            Self::Expect(subject, rows) if subject == "board" => {
                let rows: String = rows.split_whitespace().map(|row| format!("{row}\n")).collect();
                write!(f, "expect board\n{rows}end")
            }
            Self::Expect(subject, value) => write!(f, "expect {subject} {value}"),
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rules {}", word(self.rules))?;
        if self.mode != Mode::Endless {
            writeln!(f, "mode {}", word(self.mode))?;
        }
        if self.players != 1 {
            writeln!(f, "players {}", self.players)?;
        }
        for (keyword, number) in [
            ("garbage", self.garbage),
            ("chain", self.chain),
            ("combo", self.combo),
            ("elapsed", self.elapsed),
            ("opening", self.opening),
        ] {
            if let Some(number) = number {
                writeln!(f, "{keyword} {number}")?;
            }
        }
        if let Some(piece) = self.held {
            writeln!(f, "held {}", piece as char)?;
        }
        if self.level != 1 {
            writeln!(f, "level {}", self.level)?;
        }
        if self.seed != 0 {
            writeln!(f, "seed {}", self.seed)?;
        }
        if !self.pieces.is_empty() {
            writeln!(f, "pieces {}", String::from_utf8_lossy(&self.pieces))?;
        }
        if !self.board.is_empty() {
            writeln!(f, "board")?;
            for row in &self.board {
                writeln!(f, "{}", String::from_utf8_lossy(row))?;
            }
            writeln!(f, "end")?;
        }
        Ok(())
    }
}
