//! All that can be seen of a game, in one form for both engines.

use blocktape::{Clear, Game, Rules};

use super::{Cell, Model, Row};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    tick: i64,
    score: i64,
    lines: i64,
    pieces: i64,
    level: i64,
    attack: i64,
    dug: i64,
    /// The lines that are pending, sent and risen.
    versus: [i64; 3],
    clear: String,
    combo: i64,
    /// It is 0 except in league.
    chain: i64,
    back_to_back: bool,
    all_clear: bool,
    status: String,
    hold: Option<u8>,
    piece: Option<(u8, [Cell; 4])>,
    next: Vec<u8>,
    /// From the highest filled row down.
    stack: Vec<Row>,
}

/// What an `expect` can be about, the most telling first.
pub const SUBJECTS: [&str; 18] = [
    "status",
    "pieces",
    "lines",
    "clear",
    "combo",
    "chain",
    "back-to-back",
    "all-clear",
    "level",
    "hold",
    "score",
    "attack",
    "dug",
    "pending",
    "sent",
    "risen",
    "piece",
    "board",
];

fn stack(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    rows.skip_while(|row| *row == [b'.'; 10]).collect()
}

pub fn joined(rows: &[Row]) -> String {
    let rows = rows.iter().skip_while(|row| **row == [b'.'; 10]);
    rows.map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>().join(" ")
}

impl Model {
    /// As a script spells it.
    pub fn value(&self, subject: &str) -> String {
        match subject {
            "check" => {
                format!("{:04x}", self.view().digest(self.versus.is_some(), self.is_league()))
            }
            _ => self.view().value(subject),
        }
    }

    pub fn view(&self) -> View {
        let mut cells = self.cells();
        cells.sort();
        View {
            tick: self.tick,
            score: self.score,
            lines: self.lines,
            pieces: self.pieces,
            level: self.level,
            attack: self.attack,
            dug: self.dig.as_ref().map_or(0, |dig| dig.dug),
            versus: self.versus.as_ref().map_or([0; 3], |it| [it.pending(), it.sent, it.risen]),
            clear: self.last_lock.kind.name(),
            combo: self.last_lock.combo,
            chain: self.league.chain,
            back_to_back: self.last_lock.back_to_back,
            all_clear: self.last_lock.all_clear,
            status: self.status.to_owned(),
            hold: self.held,
            piece: self.is_playing().then_some((self.piece.kind, cells)),
            next: self.deal.queue.iter().copied().take(5).collect(),
            stack: stack(self.board.into_iter()),
        }
    }
}

impl View {
    pub fn of_real(game: &Game) -> Self {
        let lock = game.last_lock();
        let letter = |piece: blocktape::Piece| piece.to_string().as_bytes()[0];
        Self {
            tick: game.tick().into(),
            score: game.score() as i64,
            lines: game.lines().into(),
            pieces: game.pieces().into(),
            level: game.level().into(),
            attack: game.attack().into(),
            dug: game.dug().into(),
            versus: [game.pending() as i64, game.sent().into(), game.risen().into()],
            clear: lock.map_or(Clear::None, |lock| lock.clear()).to_string(),
            combo: lock.map_or(0, |lock| lock.combo().into()),
            chain: if game.rules() == Rules::League { game.chain().into() } else { 0 },
            back_to_back: lock.is_some_and(|lock| lock.is_back_to_back()),
            all_clear: lock.is_some_and(|lock| lock.is_all_clear()),
            status: game.status().to_string(),
            hold: game.hold().map(letter),
            piece: game.piece().map(letter).zip(game.piece_cells()),
            next: game.next().map(letter).to_vec(),
            stack: stack(game.rows().map(|row| row.as_bytes().try_into().unwrap())),
        }
    }

    /// As a script spells it; a board's rows are joined by spaces.
    pub fn value(&self, subject: &str) -> String {
        let letter = |it: Option<u8>| it.map_or("none".to_owned(), |it| (it as char).to_string());
        match subject {
            "tick" => self.tick.to_string(),
            "score" => self.score.to_string(),
            "lines" => self.lines.to_string(),
            "pieces" => self.pieces.to_string(),
            "level" => self.level.to_string(),
            "attack" => self.attack.to_string(),
            "dug" => self.dug.to_string(),
            "pending" => self.versus[0].to_string(),
            "sent" => self.versus[1].to_string(),
            "risen" => self.versus[2].to_string(),
            "clear" => self.clear.clone(),
            "chain" => self.chain.to_string(),
            "combo" => self.combo.to_string(),
            "back-to-back" => if self.back_to_back { "yes" } else { "no" }.to_owned(),
            "all-clear" => if self.all_clear { "yes" } else { "no" }.to_owned(),
            "status" => self.status.clone(),
            "hold" => letter(self.hold),
            "piece" => letter(self.piece.map(|(kind, _)| kind)),
            "cells" => self.piece.map_or("none".to_owned(), |(_, cells)| {
                cells.map(|(x, y)| format!("{x},{y}")).join(" ")
            }),
            "next" => String::from_utf8_lossy(&self.next).into_owned(),
            "board" => joined(&self.stack),
            _ => panic!("the reference engine cannot tell the {subject}"),
        }
    }

    /// A line for each thing that is not as wanted.
    pub fn differences(wanted: &Self, found: &Self) -> Vec<String> {
        let subjects = ["tick", "cells", "next"].into_iter().chain(SUBJECTS);
        let values = subjects.map(|subject| (subject, wanted.value(subject), found.value(subject)));
        let differing = values.filter(|(_, wanted, found)| wanted != found);
        differing
            .map(|(it, wanted, found)| format!("{it}: wanted {wanted}, found {found}"))
            .collect()
    }

    /// As docs/reference/recordings.md lays it out.
    fn digest(&self, is_versus: bool, is_league: bool) -> u16 {
        let status = ["playing", "over", "finished"].iter().position(|it| *it == self.status);
        let (kind, cells) = self.piece.unwrap_or((b'.', [(0, 0); 4]));
        let mut bytes = (self.tick as u32).to_le_bytes().to_vec();
        bytes.extend(self.score.to_le_bytes());
        bytes.extend((self.lines as u32).to_le_bytes());
        bytes.extend((self.pieces as u32).to_le_bytes());
        bytes.extend([self.level as u8, status.unwrap() as u8, self.hold.unwrap_or(b'.'), kind]);
        bytes.extend(cells.into_iter().flat_map(|(x, y)| [x as u8, y as u8]));
        bytes.extend(&self.next);
        bytes.resize(bytes.len() + 10 * (40 - self.stack.len()), b'.');
        bytes.extend(self.stack.as_flattened());
        if is_versus {
            bytes.extend(self.versus.map(i64::to_le_bytes).as_flattened());
        }
        if is_league {
            bytes.extend((self.chain as u32).to_le_bytes());
        }
        crc32fast::hash(&bytes) as u16
    }
}
