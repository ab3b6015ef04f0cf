//! The passes that try smaller drafts, repeated until none helps.

use std::ops::Range;

use super::bake::Pieces;
use super::draft::{Draft, Stretch, Verb};
use super::fold::fold;
use crate::engine::{Action, Mode, Piece, Seat, Setup};
use crate::replay::Replay;

/// Folding adds rows and removing rows adds actions; the limit stops them feeding each other.
const FOLDING_ROUNDS: u32 = 8;
/// Passes that are quadratic or worse run only on drafts this short.
const SHORT: usize = 48;
const MOST_BAKED: usize = 200;
const MOST_ISOLATED: u32 = 3;
/// Every smaller count is tried up to here; past it, a bisection.
const SMALL_COUNT: u32 = 8;

/// `shows` must hold for `start`. It holds for the result, and not if any one step is removed.
pub(crate) fn shrink<E>(
    start: Draft,
    shows: &mut dyn FnMut(&Draft) -> Result<bool, E>,
) -> Result<Draft, E> {
    let mut search = Shrinker { best: start, shows };
    search.keep_one_side()?;
    let whole = search.best.replay();
    search.cut_tail()?;
    search.fold_past()?;
    search.isolate(&whole)?;
    for round in 0.. {
        let before = search.best.clone();
        search.cut_tail()?;
        if round < FOLDING_ROUNDS {
            search.fold_past()?;
            search.bake_pieces()?;
        }
        search.remove_runs(|step| step.verb == Verb::Wait)?;
        search.remove_runs(|_| true)?;
        search.lower_counts()?;
        search.remove_pairs()?;
        search.simplify_setup()?;
        if search.best == before {
            break;
        }
    }
    Ok(search.best)
}

struct Shrinker<'a, E> {
    best: Draft,
    shows: &'a mut dyn FnMut(&Draft) -> Result<bool, E>,
}

impl<E> Shrinker<'_, E> {
    fn offer(&mut self, draft: Draft) -> Result<bool, E> {
        let better = draft != self.best && (self.shows)(&draft)?;
        if better {
            self.best = draft;
        }
        Ok(better)
    }

    /// Offers `make(n)` for ever smaller n in the range, by bisection.
    fn bisect(&mut self, mut range: Range<u32>, make: impl Fn(u32) -> Draft) -> Result<(), E> {
        while !range.is_empty() {
            let middle = range.start + (range.end - range.start) / 2;
            if self.offer(make(middle))? {
                range.end = middle;
            } else {
                range.start = middle + 1;
            }
        }
        Ok(())
    }

    /// Much of what a match shows can be shown by one of its sides alone.
    fn keep_one_side(&mut self) -> Result<(), E> {
        let both = self.best.replay();
        if both.is_a_match() && !self.offer(Draft::of(&both.side()))? {
            let other = both.seat().other();
            self.offer(Draft::of(&both.seen_from(other).side()))?;
        }
        Ok(())
    }

    fn cut_tail(&mut self) -> Result<(), E> {
        let whole = self.best.clone();
        let prefix = |len: u32| whole.with_steps(whole.steps[..len as usize].iter().copied());
        self.bisect(0..whole.steps.len() as u32, prefix)
    }

    /// A total such as a score is first reached by adding up, long before the few pieces that earn
    /// it by themselves. This looks for those.
    fn isolate(&mut self, whole: &Replay) -> Result<(), E> {
        let locks = whole.lock_moments().collect::<Vec<_>>();
        for pieces in 1..self.best.replay().last().pieces().min(MOST_ISOLATED + 1) as usize {
            let mut player = whole.player();
            for (&start, &end) in locks.iter().zip(locks.iter().skip(pieces)) {
                player.go_to(start);
                if let Some(draft) = fold(whole, &player, end)
                    && self.offer(draft)?
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn fold_past(&mut self) -> Result<(), E> {
        let replay = self.best.replay();
        let (locks, mut player) = (replay.lock_moments().collect::<Vec<_>>(), replay.player());
        let size = |draft: &Draft| (draft.actions(), draft.ticks());
        let mut back = 1;
        while back <= locks.len() {
            player.go_to(locks[locks.len() - back]);
            if let Some(draft) = fold(&replay, &player, replay.end())
                && size(&draft) < size(&self.best)
                && self.offer(draft)?
            {
                break;
            }
            back += 1 + back / 16;
        }
        Ok(())
    }

    fn bake_pieces(&mut self) -> Result<(), E> {
        let mut pieces = Pieces::of(&self.best);
        if pieces.locked() > MOST_BAKED || self.best.setup.is_a_match() {
            return Ok(());
        }
        let mut n = 0;
        while n < pieces.locked() {
            match pieces.baked(n) {
                Some(draft)
                    if draft.actions() < self.best.actions() && self.offer(draft.clone())? =>
                {
                    pieces = Pieces::of(&self.best);
                }
                _ => n += 1,
            }
        }
        Ok(())
    }

    /// Removes the chosen steps from ever shorter runs, down to one step at a time.
    fn remove_runs(&mut self, chosen: fn(&Stretch) -> bool) -> Result<(), E> {
        let mut len = self.best.steps.len().next_power_of_two();
        while len > 0 {
            let mut start = 0;
            while start < self.best.steps.len() {
                let steps = &self.best.steps;
                let (before, rest) = steps.split_at(start);
                let (run, after) = rest.split_at(len.min(rest.len()));
                let kept = before.iter().chain(run.iter().filter(|it| !chosen(it))).chain(after);
                let stride = if steps.len() <= SHORT { 1 } else { len };
                // Making a draft costs its whole length, so one that would be no shorter is not made.
                if !(run.iter().any(chosen) && self.offer(self.best.with_steps(kept.copied()))?) {
                    start += stride;
                }
            }
            len /= 2;
        }
        Ok(())
    }

    fn lower_counts(&mut self) -> Result<(), E> {
        let mut n = 0;
        while let Some(&Stretch { count, .. }) = self.best.steps.get(n) {
            if count == 1 {
                n += 1;
                continue;
            }
            let whole = self.best.clone();
            let lowered = |to: u32| reduced(&whole, &[(n, count - to)]);
            if count > SMALL_COUNT {
                if !self.offer(lowered(1))? && self.offer(lowered(count - 1))? {
                    self.bisect(2..count - 1, lowered)?;
                }
            } else {
                for to in 1..count {
                    if self.offer(lowered(to))? {
                        break;
                    }
                }
            }
            n += 1;
        }
        Ok(())
    }

    /// Finds moves that undo each other, such as a `left` and a later `right`.
    fn remove_pairs(&mut self) -> Result<(), E> {
        if self.best.steps.len() > SHORT {
            return Ok(());
        }
        let steps = self.best.steps.clone();
        let actions = (0..steps.len()).filter(|&n| steps[n].action().is_some());
        for first in actions.clone() {
            for second in actions.clone().filter(|&second| second > first) {
                if self.offer(reduced(&self.best, &[(first, 1), (second, 1)]))? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn simplify_setup(&mut self) -> Result<(), E> {
        let plainer: [fn(Setup) -> Option<Setup>; 3] = [
            |setup| Some(setup.with_seed(0)),
            |setup| setup.clone().with_mode(Setup::new(setup.rules()).mode()).ok(),
            |setup| setup.with_level(1).ok(),
        ];
        for change in plainer {
            if let Some(setup) = change(self.best.setup.clone())
                && (setup.mode() == Mode::Versus || !self.best.needs_versus())
            {
                self.offer(Draft { setup, ..self.best.clone() })?;
            }
        }

        self.simplify_carried()?;

        let whole = self.best.clone();
        let pieces = whole.setup.pieces();
        let used = whole.replay().last().pieces().max(1);
        let named = |len: u32| with_pieces(whole.clone(), &pieces[..len as usize]);
        self.bisect(used..pieces.len() as u32, named)?;

        let first_action = self.best.steps.iter().position(|step| step.action().is_some());
        if let Some(n) = first_action.filter(|&n| self.best.steps[n].action() == Some(Action::Hold))
            && let Some(later) = self.best.setup.pieces().get(1..)
        {
            let unheld = reduced(&self.best, &[(n, 1)]);
            self.offer(with_pieces(unheld, later))?;
        }
        self.remove_rows()
    }

    /// Leaves out each of `chain`, `combo`, `elapsed` and `opening`, or else lowers it.
    fn simplify_carried(&mut self) -> Result<(), E> {
        for (figure, value) in self.best.setup.unusual_carried() {
            let whole = self.best.clone();
            let starting_at = |value: u32| {
                let setup = whole.setup.clone().with_carried(figure, value);
                Draft { setup: setup.expect("the value is in the figure's range"), ..whole.clone() }
            };
            if !self.offer(starting_at(figure.usual()))? {
                self.bisect(0..value, starting_at)?;
            }
        }
        Ok(())
    }

    fn remove_rows(&mut self) -> Result<(), E> {
        for row in (0..self.best.setup.rows().len()).rev() {
            let mut rows = self.best.setup.rows().to_vec();
            rows.remove(row);
            let Ok(setup) = self.best.setup.clone().with_rows(&rows) else { continue };
            let mut lower = Draft { setup, ..self.best.clone() };
            if self.offer(lower.clone())? {
                continue;
            }
            // With a row fewer, a piece that is walked down has a row further to go.
            let down = Verb::Act(Seat::One, Action::Down);
            if let Some(n) = lower.steps.iter().rposition(|step| step.verb == down) {
                lower.steps.insert(n, Stretch { verb: down, count: 1 });
                self.offer(lower.with_steps(lower.steps.iter().copied()))?;
            }
        }
        Ok(())
    }
}

/// Takes an amount off the count of each of these steps.
fn reduced(draft: &Draft, amounts: &[(usize, u32)]) -> Draft {
    let mut steps = draft.steps.clone();
    for &(n, amount) in amounts {
        steps[n].count -= amount;
    }
    draft.with_steps(steps)
}

fn with_pieces(draft: Draft, pieces: &[Piece]) -> Draft {
    Draft { setup: draft.setup.with_pieces(pieces), ..draft }
}
