//! Jstris's rules, as far as its records need them.

use super::actions::{Act, Record, garbage_at_the_start};
use crate::engine::{Action, Mode, Piece, Setup, Spin, Status, ULTRA_TICKS, VISIBLE, srs};
use crate::error::Error;
use crate::formats::imports::transcript::{Clearing, Reward, Transcript, srs_kicks};
use crate::formats::imports::{damaged, not_understood};
use crate::replay::Stroke;

/// The one kick of a half turn, from each facing.
const HALF_TURN_KICKS: [srs::Kick; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// Gravity is recorded too, so a game in play never goes this many ticks without a record.
const LONGEST_SILENCE: u32 = 300;
const COMBO_ATTACK: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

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
        let piece = self.game.piece();
        let kick = match quarters {
            2 => self.game.try_turn(2, [(0, 0), HALF_TURN_KICKS[usize::from(piece.facing)]]),
            _ => self.game.try_turn(quarters, srs_kicks(&piece, quarters)),
        };
        self.has_just_turned |= kick.is_some();
        let key = [Action::Cw, Action::Flip, Action::Ccw][usize::from(quarters) - 1];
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
        let (game, streaks) = (self.game.game(), self.game.game().streaks());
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
        let (clearing @ Clearing { rows, .. }, spin) = (self.game.clearing(), self.spin());
        let bonus = { streaks }.add_lock(rows, spin);
        let (points, attack) = worth(clearing, spin, bonus.back_to_back, bonus.combo);
        self.game.score(points.into());
        let back_to_back = bonus.back_to_back;
        self.game.lock(spin, &Reward { back_to_back, attack, holes, ..Reward::default() });
        self.spawn();
        Ok(())
    }

    fn spin(&self) -> Spin {
        match self.game.corners() {
            _ if !self.has_just_turned || self.game.piece().kind != Piece::T => Spin::None,
            [true, true, true, _] | [true, true, _, true] => Spin::Full,
            [true, _, true, true] | [_, true, true, true] => Spin::Mini,
            _ => Spin::None,
        }
    }
}

/// Returns a lock's points and its attack.
fn worth(clearing: Clearing, spin: Spin, back_to_back: bool, combo: u32) -> (u32, u32) {
    let rows = clearing.rows as usize;
    let (points, attack) = match spin {
        Spin::None => [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)][rows],
        Spin::Mini if rows < 2 => [(100, 0), (200, 0)][rows],
        _ => [(400, 0), (800, 2), (1200, 4), (1600, 6)][rows],
    };
    let (points, attack) =
        if back_to_back { (points * 3 / 2, attack + 1) } else { (points, attack) };
    let (points, attack) =
        if clearing.is_all_clear { (points + 3000, 10) } else { (points, attack) };
    (points + 50 * combo, attack + COMBO_ATTACK[(combo as usize).min(COMBO_ATTACK.len() - 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attack_adds_back_to_back_and_a_combo_that_stops_growing_at_five_lines() {
        let attack = |rows, spin, back_to_back, combo| {
            let clearing = Clearing { rows, is_all_clear: false, has_garbage: false };
            worth(clearing, spin, back_to_back, combo).1
        };
        assert_eq!([1, 2, 3, 4].map(|rows| attack(rows, Spin::None, false, 0)), [0, 1, 2, 4]);
        assert_eq!([1, 2, 3].map(|rows| attack(rows, Spin::Full, true, 0)), [3, 5, 7]);
        assert_eq!(
            [1, 2, 11, 12, 40].map(|combo| attack(1, Spin::None, false, combo)),
            [0, 1, 4, 5, 5]
        );
    }
}
