//! Long work in a browser: questions go to workers, and the rest is done between frames.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::host::Host;
use crate::ui::{Reply, Runner, Work, steps_to_answer};

/// Every clone is a handle to the same work.
#[derive(Clone)]
pub(super) struct BrowserRunner {
    host: Arc<dyn Host>,
    pending: Rc<RefCell<Pending>>,
}

#[derive(Default)]
struct Pending {
    work: VecDeque<Work>,
    questions: BTreeMap<u32, Reply>,
    latest_id: u32,
}

impl BrowserRunner {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, pending: Rc::default() }
    }

    /// Does one step of the work that is not a worker's, and says whether there is more.
    pub fn step(&self) -> bool {
        let work = &mut self.pending.borrow_mut().work;
        if let Some(mut first) = work.pop_front()
            && first()
        {
            work.push_back(first);
        }
        !work.is_empty()
    }

    pub fn hear(&self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        let questions = &mut self.pending.borrow_mut().questions;
        let Some(reply) = questions.get(&id) else { return };
        match (reply.add_steps(steps.into()), answer) {
            (true, None) => return,
            (false, None) => self.host.cancel(id),
            (_, Some(answer)) => reply.send(answer),
        }
        questions.remove(&id);
    }
}

impl Runner for BrowserRunner {
    fn run(&self, work: Work) {
        self.pending.borrow_mut().work.push_back(work);
    }

    fn ask(&self, question: Vec<u8>, reply: Reply) {
        let Pending { questions, latest_id, .. } = &mut *self.pending.borrow_mut();
        *latest_id += 1;
        questions.insert(*latest_id, reply);
        self.host.ask(*latest_id, &question);
    }

    fn workers(&self) -> usize {
        self.host.workers()
    }
}

/// A worker's side of one question.
pub struct Answerer(Box<dyn FnMut() -> Option<Vec<u8>>>);

impl Answerer {
    pub fn new(question: Vec<u8>) -> Self {
        Self(Box::new(steps_to_answer(question)))
    }

    /// Does a few milliseconds of work, and returns the answer if that brings one.
    pub fn step(&mut self) -> Option<Vec<u8>> {
        self.0()
    }
}
