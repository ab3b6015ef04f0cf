//! What the bot sees of a game, and what a move does to that.

use super::aim::Aim;
use super::fight::Fight;
use super::temperament::Temperament;
use crate::engine::{
    Clearing, FULL_GARBAGE, Game, Hand, Mode, Piece, Rulebook, SPRINT_LINES, Spawn, Streaks,
    VISIBLE, WIDTH,
};
use crate::search::keys::{Move, moves};
use crate::search::placement::Placement;
use crate::search::stack::Stack;

/// The most pieces that the bot looks at: the falling one, five previews, and one that the bag gives away.
const LONGEST_QUEUE: usize = 7;

/// What a good piece earns for each aim. Taking it off keeps values near zero.
const USUAL_ATTACK: f32 = 0.8;
/// Where the aim is points, so many count as a line of attack. It is about the ratio of strong play.
pub(crate) const POINTS_A_LINE: f32 = 290.0;
const USUAL_KEYS: f32 = 1.25;
const PIECES_A_ROW: f32 = 1.8;

/// A dig's network is trained on digs with no end, so finishing must be worth more than any board.
const FINISHED_DIG: f32 = 6.0;

/// A sprint's costs, in keys.
const SPARE_PIECE: f32 = 4.0;
const SOFT_DROP: f32 = 4.0;
const COVERED_ROW: f32 = 0.2;

/// Each row of the stack above this costs more than the one below, whatever the aim.
const SAFE_HEIGHT: u32 = 13;
/// Worse than anything else.
pub(in crate::search) const TOPPING_OUT: f32 = -10_000.0;
/// Where every line tops out, the longest is best, since pieces and garbage that are not known yet may save it.
const PIECE_SURVIVED: f32 = 50.0;

/// All that the bot is told: what a player sees.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(super) rulebook: Rulebook,
    /// The ticks that count towards the growth of attack.
    elapsed: u32,
    temperament: Temperament,
    pub(super) start: Position,
    /// The falling piece first.
    pub(super) queue: Vec<Piece>,
    /// The kinds that the piece after the queue may be.
    pub(super) bag: Vec<Piece>,
    /// What the falling piece and the hold can do now.
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub stack: Stack,
    pub hand: Hand,
    pub streaks: Streaks,
    /// The bottom rows that are garbage. Those that rise later have holes that nobody knows yet.
    pub garbage: u8,
    /// Lines or rows until the game is finished, where that is the aim. In play for points, it
    /// counts the pieces that there is time for, and is 0 if that is more than the search sees.
    pub to_go: u8,
    plays_for_points: bool,
    pub fight: Fight,
}

impl View {
    /// `None` for a classic game, or one that has ended.
    pub fn of(game: &Game) -> Option<Self> {
        Some(Self { moves: moves(game), ..Self::glance_at(game)? })
    }

    /// For a piece that will lock at this tick, with the other board in sight.
    pub fn in_a_match(game: &Game, opponent: Option<&Game>, lock_tick: u32) -> Option<Self> {
        let mut view = Self::of(game)?;
        view.start.fight = Fight::of(game, opponent, lock_tick);
        Some(view)
    }

    /// The same for a player who looks at only so many previews.
    pub fn with_previews(mut self, previews: usize) -> Self {
        // A first hold brings the next piece, so that one is needed to list the moves.
        self.queue.truncate(1 + previews + usize::from(self.start.hand.hold.0.is_none()));
        self
    }

    /// The same for a player who weighs risks and hard moves in this way.
    pub fn with_temperament(self, temperament: Temperament) -> Self {
        Self { temperament, ..self }
    }

    /// The same with nothing charged for tucks and spins.
    pub fn without_charges_for_hard_moves(self) -> Self {
        let temperament = Temperament { tuck: 0.0, other_spin: 0.0, ..self.temperament };
        Self { temperament, ..self }
    }

    /// The same without the piece that the bag gives away, which is not on the screen.
    pub fn without_counting_the_bag(mut self) -> Self {
        self.queue.truncate(LONGEST_QUEUE - 1);
        self
    }

    /// The same with points in place of attack, and with time for only so many more pieces.
    pub fn for_points(mut self, pieces_left: Option<u32>) -> Self {
        let pieces_left = pieces_left.filter(|&pieces| pieces as usize <= self.depth());
        (self.start.plays_for_points, self.start.to_go) = (true, pieces_left.unwrap_or(0) as u8);
        self
    }

    /// A view that lists no moves, which makes it quick to take.
    pub(super) fn glance_at(game: &Game) -> Option<Self> {
        let queue = [game.falling()?.0.kind].into_iter().chain(game.next()).collect();
        let mut view =
            Self::with_no_moves(*game.rulebook(), Stack::of(game), game.hold(), queue, game.bag());
        view.elapsed = game.elapsed();
        view.start.streaks = game.streaks();
        view.start.garbage = game.garbage_rows() as u8;
        view.start.fight = Fight::of(game, None, u32::MAX);
        view.start.to_go = match (game.garbage_goal(), game.mode()?) {
            (Some(rows), _) => (rows - game.dug()).min(u8::MAX.into()) as u8,
            // The network knows no longer sprint, and the search cannot see so far as the end of one.
            (None, Mode::Sprint) => (game.line_goal()? - game.lines()).min(SPRINT_LINES) as u8,
            _ => 0,
        };
        Some(view)
    }

    /// With the first of the queue at its spawn. The bag is what is left after the queue, if known.
    pub fn new(
        rulebook: Rulebook,
        stack: Stack,
        hold: Option<Piece>,
        streaks: Streaks,
        queue: Vec<Piece>,
        bag: Vec<Piece>,
    ) -> Self {
        // A hold cannot fetch a piece that only the bag has given away.
        let (mut moves, may_hold) = (Vec::new(), hold.is_some() || queue.len() > 1);
        let mut view = Self::with_no_moves(rulebook, stack, hold, queue, bag);
        view.start.streaks = streaks;
        view.start.list_moves(&view, &mut Vec::new(), &mut moves);
        moves.retain(|step| may_hold || !step.holds);
        view.moves = moves;
        view
    }

    fn with_no_moves(
        rulebook: Rulebook,
        stack: Stack,
        hold: Option<Piece>,
        mut queue: Vec<Piece>,
        mut bag: Vec<Piece>,
    ) -> Self {
        if let [certain] = bag[..] {
            queue.push(certain);
        }
        if bag.len() <= 1 || queue.len() > LONGEST_QUEUE {
            bag = Piece::ALL.into();
        }
        queue.truncate(LONGEST_QUEUE);
        let start = Position {
            stack,
            hand: Hand::new(hold),
            streaks: Streaks::default(),
            garbage: 0,
            to_go: 0,
            plays_for_points: false,
            fight: Fight::default(),
        };
        Self {
            rulebook,
            elapsed: 0,
            temperament: Temperament::BOT,
            start,
            queue,
            bag,
            moves: Vec::new(),
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether garbage rises during these moves. Nobody knows its holes, so the search cannot dig it.
    pub fn garbage_rises_during(&self, moves: &[Move], aim: Aim) -> bool {
        let play = |position: Position, &step: &Move| position.after(step, self, aim).position;
        moves.iter().fold(self.start, play).fight.risen > 0
    }

    /// How many moves every line of play has pieces for.
    pub(super) fn depth(&self) -> usize {
        self.queue.len().saturating_sub(usize::from(self.start.hand.hold.0.is_none())).max(1)
    }
}

/// What a move comes to.
pub(super) struct Successor {
    pub position: Position,
    pub reward: f32,
    /// Whether the game ends there, well or badly; the reward then has all of its value.
    pub is_last: bool,
}

impl Position {
    /// Replaces the moves with this position's. `scratch` is only there to be reused.
    #[inline(always)]
    pub fn list_moves(&self, view: &View, scratch: &mut Vec<Placement>, moves: &mut Vec<Move>) {
        moves.clear();
        let Some(falling) = self.hand.falling(&view.queue) else { return };
        let other = self.hand.by_holding(&view.queue).filter(|&piece| piece != falling);
        let (movement, follows_a_clear) =
            (&view.rulebook.movement, self.streaks.clears_in_a_row > 0);
        for (holds, piece) in [(false, Some(falling)), (true, other)] {
            if let Some(piece) = piece {
                scratch.clear();
                self.stack.list_placements(piece, movement, follows_a_clear, scratch);
                moves.extend(scratch.iter().map(|&placement| Move { holds, placement }));
            }
        }
    }

    #[inline(always)]
    pub fn after(&self, Move { holds, placement }: Move, view: &View, aim: Aim) -> Successor {
        let mut position = Self { hand: self.hand.after_move(holds, &view.queue), ..*self };
        let full = position.stack.place_and_clear(placement);
        let (rows, dug) =
            (full.count_ones(), (full & ((1 << self.garbage) - 1)).count_ones() as u8);
        position.garbage -= dug;
        let is_all_clear = rows > 0 && position.stack.used_rows() == 0 && self.fight.risen == 0;
        let clearing =
            Clearing { rows, spin: placement.spin(), is_all_clear, has_garbage: dug > 0 };
        let rewards = &view.rulebook.rewards;
        let earned = rewards.earn(clearing, &mut position.streaks, view.elapsed);
        let surge = |streaks: Streaks| rewards.surge(streaks.chain, view.elapsed) as f32;
        let stored = if rows > 0 {
            view.temperament.stored_surge * (surge(position.streaks) - surge(self.streaks))
        } else {
            0.0
        };
        // Without surges, every chain is as good as a chain of one, and more positions are twins.
        if !rewards.depend_on_the_chains_length() {
            position.streaks.chain = position.streaks.chain.min(1);
        }
        let (mut reward, progress) = match aim {
            Aim::Attack if self.plays_for_points => {
                let points = earned.points as f32;
                position.to_go = self.to_go.saturating_sub(1);
                if self.to_go == 1 {
                    return Successor { position, reward: points / POINTS_A_LINE, is_last: true };
                }
                (points / POINTS_A_LINE - USUAL_ATTACK, 0)
            }
            Aim::Attack => (earned.attack() as f32 + stored - USUAL_ATTACK, 0),
            Aim::Versus => (
                position.fight.add_lock(
                    rows > 0,
                    earned.attack(),
                    position.stack.height(),
                    &view.temperament,
                ) + stored
                    - USUAL_ATTACK,
                0,
            ),
            Aim::Dig => (f32::from(dug) * PIECES_A_ROW - 1.0, dug),
            Aim::Sprint => {
                let is_plain = self.stack.is_a_plain_drop(placement);
                let presses = placement.usual_strokes().iter().filter(|it| !it.is_repeat).count();
                let keys =
                    presses as f32 + f32::from(holds) + if is_plain { 0.0 } else { SOFT_DROP };
                let covered = position.stack.covered().iter().fold(0, |all, column| all | column);
                (USUAL_KEYS - keys - COVERED_ROW * covered.count_ones() as f32, rows as u8)
            }
        };
        if matches!(aim, Aim::Dig | Aim::Sprint) {
            position.streaks = Streaks::default();
            position.to_go = self.to_go.saturating_sub(progress);
            if position.to_go == 0 {
                let spare_cells =
                    position.stack.cells() + u32::from(progress - self.to_go) * WIDTH as u32;
                reward += if aim == Aim::Dig {
                    FINISHED_DIG
                } else {
                    -SPARE_PIECE * spare_cells as f32 / 4.0
                };
                return Successor { position, reward, is_last: true };
            }
        }
        let height = position.height_with_garbage(aim);
        reward -= view.temperament.charge_for(&self.stack, placement);
        reward -= view.temperament.high_stack * height.saturating_sub(SAFE_HEIGHT).pow(2) as f32;
        let blocks = |spawn_row: u32| {
            let rising = (height - position.stack.height()).min(spawn_row);
            height > spawn_row
                && position.stack.columns[3..7]
                    .iter()
                    .any(|column| column << rising >> spawn_row != 0)
        };
        let is_last = match view.rulebook.movement.spawn {
            Spawn::Low => {
                let is_above_the_field = usize::from(placement.row() + self.fight.risen) >= VISIBLE;
                blocks(VISIBLE as u32) || (rows == 0 && is_above_the_field)
            }
            Spawn::High { lifts_after_a_clear } => {
                !(lifts_after_a_clear && rows > 0) && blocks(VISIBLE as u32 + 1)
            }
        };
        if is_last {
            reward += TOPPING_OUT + PIECE_SURVIVED * f32::from(position.hand.next);
        }
        Successor { position, reward, is_last }
    }

    /// As it would be once a dig has been topped up, or with the rows that have risen in versus.
    #[inline(always)]
    pub fn height_with_garbage(&self, aim: Aim) -> u32 {
        let rows = if aim == Aim::Dig { FULL_GARBAGE.min(self.to_go.into()) } else { 0 };
        self.stack.height() + rows.saturating_sub(self.garbage.into()) + u32::from(self.fight.risen)
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        let rest = [
            Piece::number(self.hand.hold.0),
            self.hand.next,
            self.streaks.chain as u8,
            self.streaks.clears_in_a_row as u8,
            self.garbage,
            self.to_go,
            self.fight.pending,
            self.fight.risen,
        ];
        self.stack.fingerprint(u64::from_le_bytes(rest))
    }
}
