//! Long work in a browser, which goes to its workers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::host::Host;
use crate::ui::{Reply, Runner, steps_to_answer};

/// Every clone is a handle to the same requests.
#[derive(Clone)]
pub(super) struct BrowserRunner {
    host: Arc<dyn Host>,
    pending: Rc<RefCell<Pending>>,
}

#[derive(Default)]
struct Pending {
    requests: BTreeMap<u32, Reply>,
    latest_id: u32,
}

impl BrowserRunner {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, pending: Rc::default() }
    }

    /// Takes a worker's report, and cancels the request if no screen waits for it any more.
    pub fn take_report(&self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        let requests = &mut self.pending.borrow_mut().requests;
        let Some(reply) = requests.get(&id) else { return };
        match (reply.add_steps(steps.into()), answer) {
            (true, None) => return,
            (false, None) => self.host.cancel(id),
            (_, Some(answer)) => reply.send(answer),
        }
        requests.remove(&id);
    }
}

impl Runner for BrowserRunner {
    fn send(&self, request: Vec<u8>, reply: Reply) {
        let Pending { requests, latest_id } = &mut *self.pending.borrow_mut();
        *latest_id += 1;
        requests.insert(*latest_id, reply);
        self.host.submit(*latest_id, &request);
    }

    fn workers(&self) -> usize {
        self.host.workers()
    }
}

/// A worker's side of one request.
pub struct RequestSteps(Box<dyn FnMut() -> Option<Vec<u8>>>);

impl RequestSteps {
    pub fn new(request: Vec<u8>) -> Self {
        Self(Box::new(steps_to_answer(request)))
    }

    /// Does a few milliseconds of work, and returns the answer if that brings one.
    pub fn step(&mut self) -> Option<Vec<u8>> {
        self.0()
    }
}
