//! TETR.IO's clock, gravity and locking. The floats are that game's, since its results depend on
//! how they round.

use super::events::{FileEvent, GameKey};
use super::file::Game;
use super::garbage::Garbage;
use super::handling::AutoShift;
use super::options::Options;
use super::scoring;
use crate::engine::{
    Action, Mode, RoomOptions, Rotation, Setup, Spin, Status, ULTRA_TICKS, VISIBLE, srs,
};
use crate::formats::imports::transcript::{Reward, Transcript};
use crate::replay::Stroke;

/// The `sdf` that stands for no limit.
const INSTANT_SOFT_DROP: f64 = 41.0;
/// How many advances after a lock by the timer ignore a hard drop, with `safelock`.
const SAFE_LOCK: u32 = 7;
/// A piece that turns so many more times than it has resets is made to sink.
const SPARE_TURNS: u32 = 15;

struct Tetrio<'a> {
    game: Transcript,
    options: &'a Options,
    shift: AutoShift<'a>,
    garbage: Garbage<'a>,
    room: RoomOptions,
    /// The keys that are down.
    held: Vec<Action>,
    frame: u32,
    subframe: f64,
    last_tick: u32,
    /// The tick at which the game ends, by the time that TETR.IO shows.
    final_tick: u32,
    /// Gravity counts rows a frame.
    gravity: f64,
    garbage_multiplier: f64,
    level: u32,
    lines_in_this_level: u32,
    safe_lock: u32,
    /// The winner of a round stays the winner, even by topping out just after the loser.
    status_at_a_top_out: Status,
    life: Life,
}

/// What is remembered of the falling piece since it spawned.
#[derive(Default)]
struct Life {
    /// The row of the top of its box, from the floor, and how far it is from dropping out of that.
    height: f64,
    lowest_row: f64,
    lock_timer: f64,
    resets: u32,
    turns: u32,
    turns_at_this_depth: u32,
    is_against_something: bool,
    spin: Option<Spin>,
}

pub(super) fn play(setup: &Setup, recorded: &Game) -> Transcript {
    let options = &recorded.options;
    let last_tick = if setup.mode() == Mode::Ultra { ULTRA_TICKS } else { u32::MAX };
    let final_tick = match (setup.mode(), recorded.status) {
        (Mode::Ultra, Status::Finished) => ULTRA_TICKS,
        _ => recorded.final_frame.min(last_tick),
    };
    // The two players of a match may have different options, and the setup has player 1's.
    let own_setup = setup.clone().with_room(options.room()).expect("the source is TETR.IO");
    let mut tetrio = Tetrio {
        game: Transcript::new(&own_setup),
        options,
        shift: AutoShift::new(&options.handling),
        garbage: Garbage::new(options),
        room: options.room(),
        held: Vec::new(),
        frame: 0,
        subframe: 0.0,
        last_tick,
        final_tick,
        gravity: options.g,
        garbage_multiplier: options.garbagemultiplier,
        level: 1,
        lines_in_this_level: 0,
        safe_lock: 0,
        status_at_a_top_out: if setup.is_a_match() { recorded.status } else { Status::Over },
        life: Life::default(),
    };
    if options.levels {
        tetrio.reach_level(options.startinglevel.into());
    }
    tetrio.spawn(false);
    for &(frame, event) in &recorded.events {
        tetrio.run_to(frame);
        match event {
            FileEvent::Key(key) => tetrio.key(key),
            FileEvent::Attack(attack) => {
                if let lines @ 1.. = tetrio.garbage.receive(attack) {
                    tetrio.game.note_incoming(lines);
                }
            }
            FileEvent::Confirm(id) => tetrio.garbage.confirm(id, frame),
        }
    }
    tetrio.run_to(recorded.frames);
    // A lock by the timer that ends the game comes after the events of its frame.
    let is_a_piece_short = tetrio.game.game().pieces() < recorded.totals.pieces;
    tetrio.run_to(recorded.frames + u32::from(is_a_piece_short));
    tetrio.end(recorded.status);
    tetrio.game
}

impl Tetrio<'_> {
    fn is_playing(&self) -> bool {
        self.game.game().is_playing()
    }

    fn end(&mut self, status: Status) {
        if !self.game.game().is_versus() {
            self.game.wait_until(self.final_tick);
        }
        self.game.end(status);
    }

    fn run_to(&mut self, frame: u32) {
        while self.frame < frame && self.is_playing() {
            self.frame += 1;
            self.game.wait_until(self.frame.min(self.last_tick));
            self.advance(1.0 - self.subframe);
            self.subframe = 0.0;
            if f64::from(self.frame) > self.options.gmargin {
                self.gravity += self.options.gincrease / 60.0;
            }
            if f64::from(self.frame) > self.options.garbagemargin {
                self.garbage_multiplier += self.options.garbageincrease / 60.0;
            }
        }
    }

    fn key(&mut self, GameKey { action, is_down, subframe, is_hoisted }: GameKey) {
        if subframe > self.subframe {
            self.advance(subframe - self.subframe);
            self.subframe = subframe;
        }
        self.held.retain(|&held| held != action);
        self.held.extend(is_down.then_some(action));
        match action {
            _ if !self.is_playing() => {}
            Action::Left | Action::Right if !is_down => self.shift.release(action),
            _ if !is_down => {}
            Action::Left | Action::Right => {
                self.shift.press(action, is_hoisted);
                self.step(action);
                self.game.note_key(Stroke::press(action));
            }
            Action::Cw | Action::Flip | Action::Ccw => self.turn(action),
            Action::Hold => self.hold(),
            Action::Drop if self.safe_lock == 0 => self.hard_drop(),
            Action::Drop | Action::Down => self.game.note_key(Stroke::press(action)),
        }
    }

    fn advance(&mut self, frames: f64) {
        let (direction, tries) = self.shift.advance(frames);
        let steps = (0..tries).take_while(|_| self.step(direction)).count();
        for _ in 0..steps {
            self.game.note_key(Stroke::repeat(direction));
        }
        self.safe_lock = self.safe_lock.saturating_sub(1);
        let mut rows = self.rows_to_fall(frames);
        while rows > 0.0 && self.is_playing() {
            if !self.fall(rows.min(1.0), self.is_soft_dropping().into()) {
                return self.rest(frames);
            }
            rows -= rows.min(1.0);
        }
    }

    fn is_soft_dropping(&self) -> bool {
        self.held.contains(&Action::Down)
    }

    fn most_turns(&self) -> u32 {
        u32::from(self.options.lockresets) + SPARE_TURNS
    }

    fn rows_to_fall(&self, frames: f64) -> f64 {
        let rows = match self.options.handling.sdf {
            _ if !self.is_soft_dropping() => self.gravity * frames,
            INSTANT_SOFT_DROP => 400.0 * frames,
            factor => (self.gravity * frames * factor).max(0.05 * factor),
        };
        let excess_turns = self.life.turns_at_this_depth.saturating_sub(self.most_turns());
        rows + 0.5 * frames * f64::from(excess_turns)
    }

    /// Falls by at most one row, and says whether it could.
    fn fall(&mut self, rows: f64, points_a_row: u64) -> bool {
        let rounded = ((self.life.height - rows) * 1e6).round() / 1e6;
        let height = if rounded.fract() == 0.0 { rounded - 1e-6 } else { rounded };
        let whole_rows = (self.life.height.floor() - height.floor()) as i32;
        if self.game.drop_distance() == 0 || !self.game.try_move(0, whole_rows) {
            return false;
        }
        if whole_rows > 0 {
            self.game.score(points_a_row);
            self.life.spin = None;
        }
        self.life.height = height;
        if height < self.life.lowest_row {
            self.life.lowest_row = height.floor();
            (self.life.resets, self.life.turns_at_this_depth) = (0, 0);
        }
        true
    }

    fn rest(&mut self, frames: f64) {
        self.life.lock_timer += frames;
        if self.life.lock_timer > self.options.locktime || self.has_no_resets_left() {
            self.safe_lock = if self.options.handling.safelock { SAFE_LOCK } else { 0 };
            self.lock(self.frame.saturating_sub(1));
        }
    }

    fn has_no_resets_left(&self) -> bool {
        self.life.resets >= self.options.lockresets.into()
    }

    fn delay_the_lock(&mut self) {
        self.life.resets += 1;
        if !self.has_no_resets_left() {
            self.life.lock_timer = 0.0;
        }
    }

    fn step(&mut self, direction: Action) -> bool {
        let has_moved = self.game.try_move(if direction == Action::Left { -1 } else { 1 }, 0);
        self.life.is_against_something = !has_moved;
        if has_moved {
            self.life.spin = None;
            self.delay_the_lock();
            self.sink_at_20g();
        }
        has_moved
    }

    fn sink_at_20g(&mut self) {
        let (handling, most) = (&self.options.handling, VISIBLE as f64);
        let is_instant = handling.sdf == INSTANT_SOFT_DROP || self.gravity * handling.sdf > most;
        if (self.is_soft_dropping() && handling.may20g && is_instant)
            || (self.gravity > most && self.options.gravitymay20g)
        {
            while self.fall(1.0, self.is_soft_dropping().into()) {}
        }
    }

    fn turn(&mut self, key: Action) {
        let rotation = match key {
            Action::Cw => Rotation::Cw,
            Action::Flip if !self.options.allow180 => return,
            Action::Flip => Rotation::Flip,
            _ => Rotation::Ccw,
        };
        if let Some((kick, is_forced_full)) = self.game.try_turn(rotation) {
            let may_lift = self.life.turns <= self.most_turns();
            if kick != (0, 0) {
                let from = if may_lift { self.life.height.floor() + 0.9 } else { self.life.height };
                self.life.height = from + f64::from(kick.1);
            }
            self.life.turns += 1;
            self.life.turns_at_this_depth += 1;
            self.life.spin =
                (self.game.drop_distance() == 0).then(|| self.game.spin(is_forced_full));
            self.delay_the_lock();
            if self.life.is_against_something {
                self.shift.cut();
            }
        }
        self.game.note_key(Stroke::press(key));
    }

    fn hold(&mut self) {
        if self.options.display_hold && self.game.hold() {
            self.spawn(self.game.game().last_lock().is_some_and(|lock| lock.rows() > 0));
        }
    }

    fn hard_drop(&mut self) {
        while self.fall(1.0, 2) {}
        self.game.note_key(Stroke::press(Action::Drop));
        self.lock(self.frame);
    }

    /// Garbage may rise if it was due by this frame.
    fn lock(&mut self, frame: u32) {
        let clearing = self.game.clearing(self.life.spin.unwrap_or(Spin::None));
        let (earned, streaks) = self.game.earnings(clearing);
        let attacks =
            scoring::attacks(clearing, &earned, streaks, self.garbage_multiplier, &self.room);
        self.count_lines(clearing.rows);
        self.game.score(u64::from(earned.points) * u64::from(self.level));
        let mut reward = Reward { back_to_back: earned.back_to_back, ..Reward::default() };
        let is_in_the_opener = self.game.game().pieces() < self.options.opener_pieces();
        for lines in attacks.into_iter().map(|lines| lines.min(u16::MAX.into())) {
            let (cancelled, sent) = self.garbage.cancel_or_send(lines, is_in_the_opener);
            reward.attack += lines;
            reward.cancelled += cancelled;
            reward.sent += sent;
        }
        if clearing.rows == 0 {
            reward.holes = self.garbage.raise(frame);
        }
        // A sprint's clock stops at its last lock here, and up to two frames later in TETR.IO.
        let game = self.game.game();
        if game.line_goal().is_some_and(|goal| game.lines() + clearing.rows >= goal) {
            self.game.wait_until(self.final_tick);
        }
        self.game.lock(clearing.spin, &reward);
        self.spawn(clearing.rows > 0);
    }

    fn count_lines(&mut self, rows: u32) {
        self.lines_in_this_level += rows;
        while self.options.levels
            && self.lines_in_this_level >= self.options.lines_of_level(self.level)
        {
            self.lines_in_this_level -= self.options.lines_of_level(self.level);
            self.reach_level(self.level + 1);
        }
    }

    fn reach_level(&mut self, level: u32) {
        (self.level, self.gravity) = (level, self.options.gravity_at_level(level));
        self.game.note_level(level);
    }

    fn spawn(&mut self, follows_a_clear: bool) {
        if self.life.is_against_something {
            self.shift.cut();
        }
        let usual = srs::spawned(self.game.piece().kind).moved(0, -1);
        let most_rows = if follows_a_clear && self.options.clutch { VISIBLE as i32 } else { 0 };
        if !(0..=most_rows).any(|rows| self.game.try_place(usual.moved(0, -rows))) {
            return self.end(self.status_at_a_top_out);
        }
        let row = f64::from(VISIBLE as i32 - 1 - self.game.piece().y);
        self.life = Life { height: row + 0.04, lowest_row: row, ..Life::default() };
        let handling = &self.options.handling;
        if handling.ihs == "hold"
            && self.held.contains(&Action::Hold)
            && self.game.game().may_hold()
        {
            return self.hold();
        }
        for key in [Action::Cw, Action::Flip, Action::Ccw] {
            if handling.irs == "hold" && self.held.contains(&key) {
                self.turn(key);
            }
        }
        self.sink_at_20g();
    }
}
