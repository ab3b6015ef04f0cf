//! A second engine: slow, literal and tick by tick. It is written from the rules and shares no code
//! with `src`. Any one [`Fault`] can be switched on in it.

mod board;
mod classic;
mod deal;
mod dig;
pub mod kicks;
mod league;
pub mod memory;
pub mod modern;
mod modes;
pub mod reach;
pub mod scoring;
pub mod script;
pub mod table;
mod versus;
pub mod view;

use crate::faults::{Bug, Fault, Number};
use deal::Deal;
use dig::Dig;
use league::League;
use memory::Memory;
use scoring::LastLock;
use versus::Versus;

pub type Cell = (i32, i32);
pub type Row = [u8; 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Left,
    Right,
    Down,
    Ccw,
    Cw,
    Flip,
    Drop,
    Hold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Endless,
    Marathon,
    Sprint,
    Ultra,
    Practice,
    Dig,
    Versus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Classic,
    Modern,
    League,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub rules: Rules,
    pub mode: Mode,
    pub players: usize,
    pub level: i64,
    pub seed: u64,
    pub garbage: Option<i64>,
    pub held: Option<u8>,
    pub pieces: Vec<u8>,
    pub board: Vec<Row>,
    pub chain: Option<i64>,
    pub combo: Option<i64>,
    pub elapsed: Option<i64>,
    pub opening: Option<i64>,
}

impl Default for Setup {
    fn default() -> Self {
        let (pieces, board) = (Vec::new(), Vec::new());
        Self {
            rules: Rules::Classic,
            mode: Mode::Endless,
            players: 1,
            level: 1,
            seed: 0,
            garbage: None,
            held: None,
            pieces,
            board,
            chain: None,
            combo: None,
            elapsed: None,
            opening: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Falling {
    pub kind: u8,
    /// Quarter turns from the spawn: clockwise in modern, counter-clockwise in classic.
    pub facing: usize,
    /// The top left of the turning box in modern, and the pivot in classic.
    pub x: i32,
    pub y: i32,
}

impl Falling {
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

#[derive(Clone)]
pub struct Model {
    fault: Option<Fault>,
    pub rules: Rules,
    pub mode: Mode,
    start_level: i64,
    /// Rows -20 to 19.
    pub board: [Row; 40],
    deal: Deal,
    pub piece: Falling,
    held: Option<u8>,
    pub memory: Memory,
    status: &'static str,
    pub tick: i64,
    pub score: i64,
    pub lines: i64,
    pub pieces: i64,
    level: i64,
    attack: i64,
    last_lock: LastLock,
    dig: Option<Dig>,
    versus: Option<Versus>,
    league: League,
    /// Only for the faults that count classic's gravity from somewhere else.
    gravity_start: i64,
}

impl Model {
    pub fn new(setup: &Setup, fault: Option<Fault>) -> Self {
        let mut board = [[b'.'; 10]; 40];
        board[40 - setup.board.len()..].copy_from_slice(&setup.board);
        let mut model = Self {
            fault,
            rules: setup.rules,
            mode: setup.mode,
            start_level: setup.level,
            board,
            deal: Deal::new(setup, fault),
            piece: Falling::default(),
            held: None,
            memory: Memory { may_hold: true, ..Memory::default() },
            status: "playing",
            tick: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            level: setup.level,
            attack: 0,
            last_lock: LastLock::default(),
            dig: None,
            versus: None,
            league: League::default(),
            gravity_start: 0,
        };
        if model.is_classic() {
            model.spawn_classic()
        } else {
            model.start_modern(setup)
        }
        model
    }

    pub fn is_classic(&self) -> bool {
        self.rules == Rules::Classic
    }

    fn is_league(&self) -> bool {
        self.rules == Rules::League
    }

    pub fn is_playing(&self) -> bool {
        self.status == "playing"
    }

    pub fn wait_for_a_lock(&mut self) {
        // Long enough for any piece, and an end for a fault under which none locks.
        let (pieces, until) = (self.pieces, self.tick + 3000);
        while self.is_playing() && self.pieces == pieces && self.tick < until {
            self.wait(1);
        }
    }

    pub fn apply(&mut self, action: Move) {
        if !self.is_playing() && !self.has(Bug::ActionsGoOnAfterTheEnd) {
            return;
        }
        if self.is_classic() { self.apply_classic(action) } else { self.apply_modern(action) }
    }

    pub fn wait(&mut self, ticks: i64) {
        if self.mode == Mode::Practice && self.has(Bug::PracticeStopsTheClock) {
            return;
        }
        let until = self.tick + ticks;
        while self.tick < until && self.is_playing() {
            self.tick += 1;
            if self.is_classic() { self.tick_classic() } else { self.tick_modern() }
        }
        if self.has(Bug::ClockRunsAfterTheEnd) {
            self.tick = until;
        }
    }

    fn has(&self, bug: Bug) -> bool {
        self.fault == Some(Fault::Bug(bug))
    }

    /// The value that the rules give a number, unless that number is the fault.
    fn number(&self, number: Number, value: i64) -> i64 {
        match self.fault {
            Some(Fault::Off(wrong, by)) if wrong == number => value + by,
            _ => value,
        }
    }
}
