//! The search: after each piece, only the most promising positions are played on from.

use fearless_simd::{Level, Simd, dispatch};

use super::aim::Aim;
use super::features::{Features, Outlook};
use super::network::Network;
use super::position::{Position, TOPPING_OUT, View};
use super::trained;
use crate::engine::Game;
use crate::search::keys::Move;

/// This effort takes about 10 ms a piece.
pub(crate) const DEFAULT_EFFORT: u32 = 160;
/// The thread that draws can afford this effort: a piece usually takes under two milliseconds.
pub(crate) const QUICK_EFFORT: u32 = 20;
pub(crate) const MAX_EFFORT: u32 = 10_000;

/// Its effort is how many positions it keeps after each piece, so it plays alike on every machine.
pub(crate) struct Bot<'a> {
    aim: Aim,
    /// Without a network of its own, the bot uses the built-in one for the aim and the rules.
    network: Option<&'a Network>,
    /// The vector instructions that this processor has. They change the speed, and no result.
    level: Level,
    width: usize,
    /// The positions kept after each number of moves, best first, starting with the view's own.
    levels: Vec<Vec<Node>>,
    candidates: Vec<Candidate>,
    /// A hash table of fingerprints and their candidates' places from 1, so that few are valued twice.
    seen: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    earned: f32,
    /// Its parent's place in the level before, and the move from there.
    came_by: Option<(u32, Move)>,
}

#[derive(Clone, Copy)]
struct Candidate {
    parent: u32,
    step: Move,
    earned: f32,
    /// The network's part of its value.
    promise: f32,
}

/// The best line of play that was found.
pub(crate) struct BestLine {
    pub moves: Vec<Move>,
    /// The value is in the aim's unit. Only differences between lines for one view mean anything.
    pub value: f32,
    /// The value of the best line after each number of moves. A short line hangs less on the luck
    /// of the queue, and a long one sees more.
    pub by_depth: Vec<f32>,
}

impl BestLine {
    /// Whether the line ends in a top-out, which means that every line that was tried does.
    pub fn tops_out(&self) -> bool {
        self.value < TOPPING_OUT / 2.0
    }
}

impl Bot<'static> {
    pub fn new(aim: Aim, effort: u32) -> Self {
        Self::with_network(aim, None, effort)
    }
}

impl<'a> Bot<'a> {
    pub fn with_network(aim: Aim, network: Option<&'a Network>, effort: u32) -> Self {
        let width = effort.max(1) as usize;
        Self {
            aim,
            network,
            level: Level::new(),
            width,
            levels: Vec::new(),
            candidates: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// `None` if there is no move at all.
    pub fn plan(&mut self, view: &View) -> Option<BestLine> {
        self.plan_from(view, &view.moves)
    }

    /// The best plan that starts with one of these moves.
    pub fn plan_from(&mut self, view: &View, first_moves: &[Move]) -> Option<BestLine> {
        self.levels.clear();
        self.levels.push(vec![Node { position: view.start, earned: 0.0, came_by: None }]);
        let (mut best, mut by_depth) = (None::<BestLine>, Vec::new());
        for level in 0..view.depth() {
            let ending = dispatch!(self.level, simd => self.expand(simd, view, first_moves));
            let kept = self.keep_the_best(view);
            let is_deepest = level + 1 == view.depth() || kept.is_empty();
            let leader = if is_deepest { self.candidates.first().copied() } else { None };
            for candidate in leader.into_iter().chain(ending) {
                if best.as_ref().is_none_or(|best| candidate.value() > best.value) {
                    best = Some(BestLine {
                        moves: self.path(level, candidate.parent, candidate.step),
                        value: candidate.value(),
                        by_depth: Vec::new(),
                    });
                }
            }
            // With no move left, the best that can be done is to last until here.
            if let (true, None, Some(node)) = (kept.is_empty(), &best, self.levels[level].first())
                && let Some((parent, step)) = node.came_by
            {
                best = Some(BestLine {
                    moves: self.path(level - 1, parent, step),
                    value: node.earned + TOPPING_OUT,
                    by_depth: Vec::new(),
                });
            }
            let values = self.candidates.first().map(Candidate::value).into_iter();
            by_depth.push(values.chain(best.as_ref().map(|it| it.value)).fold(f32::MIN, f32::max));
            self.levels.push(kept);
        }
        best.map(|best| BestLine { by_depth, ..best })
    }

    /// Returns the value of a given line after each of its moves, for as long as it can be played.
    pub fn values_along(&self, view: &View, line: &[Move]) -> Vec<f32> {
        let network = self.network.unwrap_or_else(|| trained::network(self.aim, &view.rulebook));
        let (mut position, mut earned, mut values) = (view.start, 0.0, Vec::new());
        for &step in line.iter().take(view.depth()) {
            let piece = match step.holds {
                true => position.hand.by_holding(&view.queue),
                false => position.hand.falling(&view.queue),
            };
            if piece != Some(step.placement.piece()) || !position.stack.has_room_for(step.placement)
            {
                break;
            }
            let after = position.after(step, view, self.aim);
            (position, earned) = (after.position, earned + after.reward);
            if after.is_last {
                values.resize(view.depth(), earned);
                break;
            }
            values.push(earned + static_value(network, &position, view, self.aim));
        }
        values
    }

    /// Returns the first moves of the lines that the latest search kept, once each. Those that
    /// lasted longest come first.
    pub fn promising_first_moves(&self, most: usize) -> Vec<Move> {
        let mut found = Vec::new();
        for (level, nodes) in self.levels.iter().enumerate().skip(1).rev() {
            for (parent, step) in nodes.iter().filter_map(|node| node.came_by) {
                let first = self.path(level - 1, parent, step)[0];
                if found.len() < most && !found.contains(&first) {
                    found.push(first);
                }
            }
        }
        found
    }

    /// Fills the candidates with every move from the latest level, and returns the best that ends the game.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, view: &View, first_moves: &[Move]) -> Option<Candidate> {
        let Self { aim, network, levels, candidates, seen, .. } = self;
        let network = network.unwrap_or_else(|| trained::network(*aim, &view.rulebook));
        let has_all_spins = view.rulebook.has_all_spins();
        let (nodes, mut ending) = (&levels[levels.len() - 1], None::<Candidate>);
        let outlooks: [Outlook; 9] = std::array::from_fn(|next| Outlook::at(next, view));
        candidates.clear();
        seen.clear();
        seen.resize((nodes.len() * 64).next_power_of_two().max(1024), (0, 0));
        let (mut moves, mut scratch) = (Vec::new(), Vec::new());
        for (node, parent) in nodes.iter().zip(0..) {
            match node.came_by {
                None => moves.extend(first_moves),
                Some(_) => node.position.list_moves(view, &mut scratch, &mut moves),
            }
            for &step in &moves {
                let after = node.position.after(step, view, *aim);
                let mut candidate =
                    Candidate { parent, step, earned: node.earned + after.reward, promise: 0.0 };
                if after.is_last {
                    ending = ending.filter(|it| it.earned >= candidate.earned).or(Some(candidate));
                    continue;
                }
                let fingerprint = after.position.fingerprint();
                let slot = fingerprint as usize & (seen.len() - 1);
                let check = (fingerprint >> 32) as u32;
                if seen[slot].0 == check && seen[slot].1 > 0 {
                    let twin = &mut candidates[seen[slot].1 as usize - 1];
                    if candidate.earned > twin.earned {
                        *twin = Candidate { promise: twin.promise, ..candidate };
                    }
                    continue;
                }
                let outlook = outlooks[usize::from(after.position.hand.next)];
                let features = Features::of(simd, &after.position, outlook, *aim, has_all_spins);
                candidate.promise = network.value(simd, &features);
                candidates.push(candidate);
                seen[slot] = (check, candidates.len() as u32);
            }
        }
        ending
    }

    /// Cuts the candidates down to the best, in order, and returns their nodes.
    fn keep_the_best(&mut self, view: &View) -> Vec<Node> {
        // The place breaks ties, so that the result does not hang on how the library sorts.
        let mut ranks: Vec<u64> = self
            .candidates
            .iter()
            .zip(0..)
            .map(|(it, n)| u64::from(descending(it.value())) << 32 | n)
            .collect();
        if ranks.len() > self.width {
            ranks.select_nth_unstable(self.width);
            ranks.truncate(self.width);
        }
        ranks.sort_unstable();
        self.candidates = ranks.iter().map(|&rank| self.candidates[rank as u32 as usize]).collect();
        let parents = &self.levels[self.levels.len() - 1];
        let node = |&Candidate { parent, step, earned, .. }: &Candidate| {
            let position = parents[parent as usize].position.after(step, view, self.aim).position;
            Node { position, earned, came_by: Some((parent, step)) }
        };
        self.candidates.iter().map(node).collect()
    }

    /// The moves to a node of this level, and then one more.
    fn path(&self, level: usize, mut parent: u32, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        for nodes in self.levels[..=level].iter().rev() {
            if let Some((before, step)) = nodes[parent as usize].came_by {
                moves.push(step);
                parent = before;
            }
        }
        moves.reverse();
        moves
    }

    /// The lines of play that the latest search kept after this many moves, best first.
    #[cfg(any(feature = "tuning", test))]
    pub(in crate::search) fn lines(
        &self,
        moves: usize,
    ) -> impl ExactSizeIterator<Item = Vec<Move>> {
        self.levels.get(moves).map_or(&[][..], Vec::as_slice).iter().map(move |node| {
            node.came_by.map_or(Vec::new(), |(parent, step)| self.path(moves - 1, parent, step))
        })
    }

    /// What the network is told after these moves; `None` if they end the game.
    #[cfg(any(feature = "tuning", test))]
    pub(in crate::search) fn features_after(
        &self,
        view: &View,
        moves: &[Move],
    ) -> Option<Features> {
        let position = self.position_after(view, moves)?;
        let outlook = Outlook::at(position.hand.next.into(), view);
        let has_all_spins = view.rulebook.has_all_spins();
        Some(
            dispatch!(self.level, simd => Features::of(simd, &position, outlook, self.aim, has_all_spins)),
        )
    }

    #[cfg(any(feature = "tuning", test))]
    pub(in crate::search) fn moves_after(&self, view: &View, moves: &[Move]) -> Vec<Move> {
        let mut options = Vec::new();
        if let Some(position) = self.position_after(view, moves) {
            position.list_moves(view, &mut Vec::new(), &mut options);
        }
        options
    }

    #[cfg(any(feature = "tuning", test))]
    fn position_after(&self, view: &View, moves: &[Move]) -> Option<Position> {
        moves.iter().try_fold(view.start, |position, &step| {
            Some(position.after(step, view, self.aim))
                .filter(|it| !it.is_last)
                .map(|it| it.position)
        })
    }
}

/// What the network makes of a game as it stands, with no search.
pub(in crate::search) fn promise(game: &Game, aim: Aim) -> f32 {
    let Some(view) = View::glance_at(game) else { return TOPPING_OUT };
    static_value(trained::network(aim, &view.rulebook), &view.start, &view, aim)
}

fn static_value(network: &Network, position: &Position, view: &View, aim: Aim) -> f32 {
    let outlook = Outlook::at(position.hand.next.into(), view);
    let has_all_spins = view.rulebook.has_all_spins();
    dispatch!(Level::new(), simd => {
        network.value(simd, &Features::of(simd, position, outlook, aim, has_all_spins))
    })
}

impl Candidate {
    fn value(&self) -> f32 {
        self.earned + self.promise
    }
}

/// A number that is smaller where the value is greater.
fn descending(value: f32) -> u32 {
    if value.is_sign_negative() { value.to_bits() } else { !value.to_bits() & u32::MAX >> 1 }
}
