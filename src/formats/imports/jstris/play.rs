//! Jstris's rules, as far as its records need them.

use super::actions::{Act, Record, garbage_at_the_start};
use crate::engine::{Action, Mode, Rotation, Setup, Spin, Status, ULTRA_TICKS, VISIBLE, srs};
use crate::error::Error;
use crate::formats::imports::transcript::{Reward, Transcript};
use crate::formats::imports::{damaged, not_understood};
use crate::replay::Stroke;

/// Gravity is recorded too, so a game in play never goes this many ticks without a record.
const LONGEST_SILENCE: u32 = 300;

struct Jstris {
    game: Transcript,
    soft_drop_rows: u32,
    is_soft_dropping: bool,
    /// Whether no step or fall has come since the piece last turned.
    has_just_turned: bool,
}

pub(super) fn play(
    setup: &Setup,
    soft_drop_rows: u32,
    mut records: &[Record],
) -> Result<Transcript, Error> {
    let game = Transcript::new(setup);
    let mut jstris =
        Jstris { game, soft_drop_rows, is_soft_dropping: false, has_just_turned: false };
    let last_tick = if setup.mode() == Mode::Ultra { ULTRA_TICKS } else { u32::MAX };
    jstris.spawn();
    while let Some(record) = records.split_off_first() {
        jstris.game.wait_until((record.tick() as u32).min(last_tick));
        if record.act == Act::Drop {
            let holes;
            (holes, records) = garbage_at_the_start(records);
            jstris.drop(holes)?;
        } else {
            jstris.act(record.act)?;
        }
    }
    let mut game = jstris.game;
    let has_run_its_time =
        setup.mode() == Mode::Ultra && game.game().tick() + LONGEST_SILENCE >= ULTRA_TICKS;
    if has_run_its_time {
        game.wait_until(ULTRA_TICKS);
    }
    // A sprint or a cheese race has finished by itself if it met its goal.
    let is_finished = has_run_its_time || setup.mode() == Mode::Practice;
    game.end(if is_finished { Status::Finished } else { Status::Playing });
    Ok(game)
}

impl Jstris {
    fn spawn(&mut self) {
        self.has_just_turned = false;
        let above_the_field = srs::spawned(self.game.piece().kind);
        if !(self.game.try_place(above_the_field.moved(0, 1))
            || self.game.try_place(above_the_field))
        {
            self.game.end(Status::Over);
        }
    }

    fn act(&mut self, act: Act) -> Result<(), Error> {
        let key = |direction: i32| if direction < 0 { Action::Left } else { Action::Right };
        match act {
            Act::Step(direction) | Act::Repeat(direction) => {
                self.has_just_turned &= !self.game.try_move(direction, 0);
                let is_repeat = act == Act::Repeat(direction);
                self.game.note_key(Stroke { action: key(direction), is_repeat });
            }
            Act::Slide(direction) => {
                let steps =
                    std::iter::from_fn(|| self.game.try_move(direction, 0).then_some(())).count();
                for _ in 0..steps {
                    self.game.note_key(Stroke::repeat(key(direction)));
                }
            }
            Act::Turn(quarters) => self.turn(quarters),
            Act::ToggleSoftDrop => {
                self.is_soft_dropping ^= true;
                if self.is_soft_dropping {
                    self.game.note_key(Stroke::press(Action::Down));
                }
            }
            Act::Fall if self.is_soft_dropping => self.fall(self.soft_drop_rows, 1),
            Act::Fall => self.fall(1, 0),
            Act::Hold if self.game.hold() => self.spawn(),
            Act::Hold | Act::Drop => {}
            Act::Garbage { .. } => {
                return Err(not_understood("Jstris's garbage that rises under a falling piece"));
            }
        }
        Ok(())
    }

    fn turn(&mut self, quarters: u8) {
        let turns = [
            (Rotation::Cw, Action::Cw),
            (Rotation::Flip, Action::Flip),
            (Rotation::Ccw, Action::Ccw),
        ];
        let (rotation, key) = turns[usize::from(quarters) - 1];
        self.has_just_turned |= self.game.try_turn(rotation).is_some();
        self.game.note_key(Stroke::press(key));
    }

    fn fall(&mut self, most_rows: u32, points_a_row: u32) {
        let rows = self.game.drop_distance().min(most_rows);
        self.game.try_move(0, rows as i32);
        self.game.score((rows * points_a_row).into());
        self.has_just_turned &= rows == 0;
    }

    /// With no totals in the file, a drop that could not have been made is the sign of a wrong reading.
    fn drop(&mut self, holes: Vec<u8>) -> Result<(), Error> {
        let game = self.game.game();
        if !game.is_playing() {
            let (pieces, status) = (game.pieces(), game.status());
            return Err(damaged(format_args!(
                "the game is {status} after {pieces} pieces, but more are dropped"
            )));
        } else if game.stack().len() > VISIBLE + 1 {
            return Err(not_understood("a Jstris game that goes on with cells lost off the top"));
        }
        self.fall(u32::MAX, 2);
        self.game.note_key(Stroke::press(Action::Drop));
        let spin = if self.has_just_turned { self.game.spin(false) } else { Spin::None };
        let (earned, _) = self.game.earnings(self.game.clearing(spin));
        self.game.score(earned.points.into());
        let (back_to_back, attack) = (earned.back_to_back, earned.attack());
        self.game.lock(spin, &Reward { back_to_back, attack, holes, ..Reward::default() });
        self.spawn();
        Ok(())
    }
}
