//! Finds a game that shows a slip, by adding fidgets to other golden games, and cuts it down.

use super::{expect, text};
use crate::dice::Dice;
use crate::faults::Fault;
use crate::games::Golden;
use crate::player::fidget;
use crate::reference::script::Step;
use crate::reference::view::SUBJECTS;
use crate::reference::{Mode, Model, Move, Rules, Setup};

const TRIES: u32 = 300_000;
/// The shortest of this many finds is kept.
const FINDS: usize = 6;
const LONGEST_START: usize = 90;

#[derive(Clone)]
struct Draft {
    setup: Setup,
    steps: Vec<Step>,
}

pub fn search(fault: Fault, rule: &str, goldens: &[Golden]) -> Option<String> {
    let scripts =
        goldens.iter().filter(|it| !it.is_in("kicks")).filter_map(|it| it.script.as_ref());
    let starts: Vec<Draft> = scripts
        .filter(|script| script.setup.rules == Rules::Modern && script.steps.len() <= LONGEST_START)
        .map(|script| {
            let steps = script.steps.iter().map(|(_, step)| step.clone());
            let steps = steps.filter(|step| count(step) > 0).collect();
            Draft { setup: script.setup.clone(), steps }
        })
        .collect();
    let mut dice = Dice::new(1);
    let tries =
        (0..TRIES).map(|_| starts[dice.below(starts.len() as u32) as usize].varied(&mut dice));
    let finds = tries.filter_map(|draft| draft.cut_where_it_shows(fault)).take(FINDS);
    let best = finds.map(|draft| draft.shrunk(fault)).min_by_key(Draft::size)?;
    let comment = format!("{}{}.", rule[..1].to_uppercase(), &rule[1..]);
    Some(text(&comment, &best.setup, &best.with_expects(fault)))
}

impl Draft {
    fn varied(&self, dice: &mut Dice) -> Self {
        let mut draft = self.clone();
        for _ in 0..=dice.below(4) {
            let at = dice.below(draft.steps.len() as u32 + 1) as usize;
            match dice.below(14) {
                0 => draft.setup.level = dice.pick(&[1, 10, 13, 20]),
                1 => draft.setup.pieces.insert(0, dice.pick(b"TTIOJ")),
                2 => draft.steps.insert(at, Step::Act(Move::Drop, 1)),
                3 if at < draft.steps.len() => _ = draft.steps.remove(at),
                4 | 5 => draft.add_cell(dice),
                _ => _ = draft.steps.splice(at..at, fidget(dice, true)),
            }
        }
        draft.steps.push(Step::Wait(dice.pick(&[0, 35, 60])));
        draft.steps.push(Step::Act(Move::Drop, 1));
        draft
    }

    /// Beside where the piece is at some step, since a cell elsewhere would change nothing.
    fn add_cell(&mut self, dice: &mut Dice) {
        let mut model = Model::new(&self.setup, None);
        let steps = dice.below(self.steps.len() as u32 + 1) as usize;
        self.steps[..steps].iter().for_each(|step| _ = model.run(step));
        let x = (model.piece.x + dice.below(5) as i32 - 1).clamp(0, 9) as usize;
        let height = (20 - model.piece.y + dice.below(6) as i32 - 4).clamp(1, 40) as usize;
        let board = &mut self.setup.board;
        board.splice(..0, vec![[b'.'; 10]; height.saturating_sub(board.len())]);
        let n = board.len() - height;
        if board[n].iter().filter(|&&cell| cell == b'.').count() > 1 {
            board[n][x] = b'X';
        }
    }

    /// Up to the first moment at which the fault changes a figure.
    fn cut_where_it_shows(&self, fault: Fault) -> Option<Self> {
        let mut models = [None, Some(fault)].map(|fault| Model::new(&self.setup, fault));
        for (n, step) in self.steps.iter().enumerate() {
            let once = with_count(step, 1);
            for done in 1..=count(step).min(200) {
                let [right, wrong] = models.each_mut().map(|model| {
                    model.run(&once);
                    (model.score, model.pieces, model.is_playing().then_some(model.piece.kind))
                });
                if right != wrong {
                    let steps = [&self.steps[..n], &[with_count(step, done)]].concat();
                    return Some(Self { steps, ..self.clone() });
                }
            }
            if count(step) > 200 {
                return None;
            }
        }
        None
    }

    fn size(&self) -> (usize, i64) {
        let is_plain = self.setup.level == 1 && self.setup.mode == Mode::Endless;
        let parts = self.steps.len() + self.setup.board.len() + self.setup.pieces.len();
        (parts + usize::from(!is_plain), self.steps.iter().map(count).sum())
    }

    fn shrunk(mut self, fault: Fault) -> Self {
        loop {
            let showing = self.simpler().into_iter().filter_map(|it| it.cut_where_it_shows(fault));
            match showing.into_iter().find(|draft| draft.size() < self.size()) {
                Some(smaller) => self = smaller,
                None => return self,
            }
        }
    }

    fn simpler(&self) -> Vec<Self> {
        let mut drafts = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            drafts.push(self.clone());
            change(drafts.last_mut().unwrap());
        };
        add(&|it| it.setup.board.clear());
        add(&|it| (it.setup.level, it.setup.mode) = (1, Mode::Endless));
        add(&|it| _ = it.setup.pieces.pop());
        for len in [16, 4, 3, 2, 1] {
            for end in len..=self.steps.len() {
                add(&|it| _ = it.steps.drain(end - len..end));
            }
        }
        for n in 0..self.setup.board.len() {
            add(&|it| _ = it.setup.board.remove(n));
        }
        for (n, step) in self.steps.iter().enumerate() {
            for lower in [1, count(step) - 1].into_iter().filter(|&lower| lower > 0) {
                add(&|it| it.steps[n] = with_count(step, lower));
            }
            if let Some(next) = self.steps.get(n + 1).filter(|next| can_join(step, next)) {
                add(&|it| {
                    _ = it.steps.splice(n..n + 2, [with_count(step, count(step) + count(next))])
                });
            }
        }
        drafts
    }

    /// Ends in an `expect` of what the fault changes. A lock's time is pinned from both sides.
    fn with_expects(&self, fault: Fault) -> Vec<Step> {
        let played = |steps: &[Step], fault: Option<Fault>| {
            let mut model = Model::new(&self.setup, fault);
            steps.iter().for_each(|step| _ = model.run(step));
            model
        };
        let mut steps = self.steps.clone();
        let (right, wrong) = (played(&steps, None), played(&steps, Some(fault)));
        if right.pieces != wrong.pieces && matches!(steps.last(), Some(Step::Wait(_))) {
            steps.pop();
            let mut model = played(&steps, None);
            let (start, before) = (model.tick, model.clone());
            model.wait_for_a_lock();
            let early = model.tick - start - 1;
            if early > 0 {
                steps.push(Step::Wait(early));
            }
            steps.extend([expect("pieces", &before), Step::Wait(1), expect("pieces", &model)]);
        } else {
            let differs =
                |subject: &&str| right.view().value(subject) != wrong.view().value(subject);
            steps.push(expect(SUBJECTS.into_iter().find(differs).unwrap(), &right));
        }
        steps
    }
}

fn count(step: &Step) -> i64 {
    match step {
        Step::Act(_, count) | Step::Wait(count) => *count,
        Step::Column(_) | Step::Floor | Step::Lock | Step::Incoming(_) => 1,
        Step::At(_) | Step::Player(_) | Step::Expect(..) => 0,
    }
}

fn with_count(step: &Step, count: i64) -> Step {
    match step {
        Step::Act(action, _) => Step::Act(*action, count),
        Step::Wait(_) => Step::Wait(count),
        _ => step.clone(),
    }
}

/// Two drops stay apart, to leave room for a `check` between them.
fn can_join(a: &Step, b: &Step) -> bool {
    with_count(a, 1) == with_count(b, 1) && !matches!(a, Step::Act(Move::Drop, _) | Step::Lock)
}
