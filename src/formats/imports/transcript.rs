//! One player's game being written down as facts. It keeps the board, the queue and the hold, so a
//! reader needs to know only what its own game does differently.

use super::damaged;
use crate::engine::{
    Action, Arena, Clearing, Earnings, FILLER, Fact, Falling, Game, HEIGHT, Kick, MAX_LEVEL, Piece,
    Rotation, Seat, Setup, Spin, Status, Streaks, Verb, srs,
};
use crate::error::Error;
use crate::replay::{Builder, Cause, GameEvent, Header, Origin, Players, Replay, Stroke};

pub(super) struct Transcript {
    arena: Arena,
    events: Vec<GameEvent>,
    tick: u32,
    /// Where the falling piece is. It is written down only when something else happens, or time passes.
    piece: Falling,
    /// The points earned since the last lock, which are written down at the next.
    points: u64,
}

/// What the other game made of a lock.
#[derive(Default)]
pub(super) struct Reward {
    pub back_to_back: bool,
    pub attack: u32,
    pub sent: u32,
    pub cancelled: u32,
    /// The hole of each row that rises after it.
    pub holes: Vec<u8>,
}

impl Transcript {
    pub fn new(setup: &Setup) -> Self {
        let arena = Arena::new(&setup.clone().alone());
        let piece = arena.game(Seat::One).falling().map_or(srs::spawned(Piece::O), |it| it.0);
        Self { arena, events: Vec::new(), tick: 0, piece, points: 0 }
    }

    pub fn game(&self) -> &Game {
        self.arena.game(Seat::One)
    }

    pub fn piece(&self) -> Falling {
        self.piece
    }

    pub fn fits(&self, piece: &Falling) -> bool {
        self.game().occupancy().drop_distance(piece).is_some()
    }

    pub fn drop_distance(&self) -> u32 {
        self.game().occupancy().drop_distance(&self.piece).unwrap_or(0)
    }

    /// Moves the falling piece there if it fits, and returns whether it did.
    pub fn try_place(&mut self, piece: Falling) -> bool {
        let fits = self.fits(&piece);
        if fits {
            self.piece = piece;
        }
        fits
    }

    pub fn try_move(&mut self, right: i32, down: i32) -> bool {
        self.try_place(self.piece.moved(right, down))
    }

    /// Turns the falling piece by the game's own kicks. It returns the kick that let it turn, and
    /// whether that kick forces a full spin.
    pub fn try_turn(&mut self, rotation: Rotation) -> Option<(Kick, bool)> {
        let (movement, from) = (self.game().rulebook().movement, self.piece.facing);
        let turned = srs::facing(self.piece, (from + rotation as u8) % 4);
        let tests = movement.kicks.tests(turned.kind, from, rotation);
        let fits = |&(right, up): &Kick| self.try_place(turned.moved(right.into(), (-up).into()));
        let test = tests.iter().position(fits)?;
        Some((tests[test], movement.spins.forces_a_full_spin(from, rotation, test)))
    }

    /// Returns the spin of the falling piece, if its last movement was a turn.
    pub fn spin(&self, is_forced_full: bool) -> Spin {
        let game = self.game();
        game.rulebook().movement.spins.judge(game.occupancy(), &self.piece, is_forced_full)
    }

    /// Returns what locking the falling piece where it is would clear.
    pub fn clearing(&self, spin: Spin) -> Clearing {
        let mut after = *self.game().occupancy();
        for (x, y) in self.piece.cells() {
            after.fill(x, y);
        }
        let full = after.clear_full_rows();
        let mut full_rows = (0..HEIGHT).filter(|row| full >> row & 1 == 1);
        Clearing {
            rows: full.count_ones(),
            spin,
            is_all_clear: after.is_empty(),
            has_garbage: full_rows.any(|row| self.game().tiles()[row].contains(&FILLER)),
        }
    }

    /// Returns what such a lock earns by the game's own rules, and the streaks before and after it.
    pub fn earnings(&self, clearing: Clearing) -> (Earnings, [Streaks; 2]) {
        let (before, mut after) = (self.game().streaks(), self.game().streaks());
        (self.game().rulebook().rewards.earn(clearing, &mut after, self.tick), [before, after])
    }

    pub fn wait_until(&mut self, tick: u32) {
        if tick > self.tick {
            self.note_the_place();
            self.arena.run_to_lock(tick, Seat::One);
            self.tick = tick;
        }
    }

    /// A key is noted after what it did, so that stepping to it in the viewer shows that.
    pub fn note_key(&mut self, stroke: Stroke) {
        self.add(Cause::Key(stroke));
    }

    /// Presses hold, and returns whether that brought another piece.
    pub fn hold(&mut self) -> bool {
        let may_hold = self.game().may_hold();
        self.note_key(Stroke::press(Action::Hold));
        may_hold
    }

    pub fn note_incoming(&mut self, lines: u16) {
        self.add(Cause::Incoming(lines));
    }

    pub fn note_level(&mut self, level: u32) {
        self.state(Verb::Reaches, level.clamp(1, MAX_LEVEL));
    }

    pub fn score(&mut self, points: u64) {
        self.points += points;
    }

    pub fn lock(&mut self, spin: Spin, reward: &Reward) {
        self.note_the_points();
        let Reward { attack, sent, cancelled, .. } = *reward;
        let counts = [(Verb::Attacks, attack), (Verb::Sends, sent), (Verb::Cancels, cancelled)];
        for (verb, lines) in counts.into_iter().filter(|&(_, lines)| lines > 0) {
            self.state(verb, lines.min(u8::MAX.into()));
        }
        if reward.back_to_back {
            self.state(Verb::BackToBack, 0);
        }
        for &hole in &reward.holes {
            self.state(Verb::Raises, hole.into());
        }
        let verb = match spin {
            Spin::None => Verb::Locks,
            Spin::Mini => Verb::MiniSpins,
            Spin::Full => Verb::Spins,
        };
        self.state(verb, 0);
    }

    /// With [`Status::Playing`], the game stops unfinished.
    pub fn end(&mut self, status: Status) {
        self.note_the_points();
        match status {
            Status::Playing => self.note_the_place(),
            Status::Over => self.state(Verb::TopsOut, 0),
            Status::Finished => self.state(Verb::Finishes, 0),
        }
    }

    fn note_the_points(&mut self) {
        while self.points > 0 {
            let points = self.points.min(u16::MAX.into());
            self.points -= points;
            self.state(Verb::Scores, points as u32);
        }
    }

    fn note_the_place(&mut self) {
        if self.game().falling().is_some_and(|(written, ..)| written != self.piece) {
            self.push(Cause::Fact(Fact::moves_to(&self.piece)));
        }
    }

    fn state(&mut self, verb: Verb, value: u32) {
        self.add(Cause::Fact(Fact { verb, value: value as u16 }));
    }

    fn add(&mut self, cause: Cause) {
        self.note_the_place();
        self.push(cause);
    }

    fn push(&mut self, cause: Cause) {
        if self.game().is_playing() {
            let event = GameEvent { tick: self.tick, seat: Seat::One, cause };
            event.happen(&mut self.arena);
            self.events.push(event);
            self.piece = self.game().falling().map_or(self.piece, |it| it.0);
        }
    }
}

/// Returns one game, or two as a match. There is a name for each transcript.
pub(super) fn replay_of(
    setup: Setup,
    names: [&str; 2],
    sides: &[Transcript],
) -> Result<Replay, Error> {
    let seated = Seat::BOTH.into_iter().zip(sides);
    let mut events: Vec<GameEvent> = seated
        .flat_map(|(seat, side)| side.events.iter().map(move |&it| GameEvent { seat, ..it }))
        .collect();
    events.sort_by_key(|event| event.tick);
    let players = Players::named(names, Seat::One);
    let mut record = Builder::new(Header { players, ..Header::new(setup, Origin::Imported) });
    for GameEvent { tick, seat, cause } in events {
        record.wait_until(tick);
        let added = record.set_seat(seat).and_then(|()| record.add(cause));
        added.map_err(|refusal| damaged(format_args!("`{cause}` is {refusal}")))?;
    }
    Ok(record.finish())
}

/// Enough pieces for so many locks, with a hold and the previews. They make whole bags, so that
/// the seed's own bags follow on properly in a game that is taken over.
pub(super) fn bags_for(locks: u32) -> usize {
    locks as usize / Piece::ALL.len() + 2
}
