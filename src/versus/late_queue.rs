//! Two sockets joined in memory, whose messages are late by a clock that the test moves.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::link::Socket;
use crate::dice::Dice;

pub(crate) struct Wire {
    /// It counts milliseconds, as the delay and the jitter do.
    pub now: Cell<u32>,
    pub delay: Cell<u32>,
    pub is_cut: Cell<bool>,
    jitter: u32,
    dice: RefCell<Dice>,
    /// What is on its way to each end, with when it is due.
    queues: [RefCell<VecDeque<(u32, String)>>; 2],
}

struct End(Rc<Wire>, usize);

impl Wire {
    /// Each message is late by the delay, and by up to the jitter more.
    pub fn new(delay: u32, jitter: u32, seed: u64) -> Rc<Self> {
        let (now, delay, dice) = (Cell::new(0), Cell::new(delay), RefCell::new(Dice::new(seed)));
        Rc::new(Self {
            now,
            delay,
            is_cut: Cell::new(false),
            jitter,
            dice,
            queues: Default::default(),
        })
    }

    pub fn end(self: &Rc<Self>, which: usize) -> Box<dyn Socket> {
        Box::new(End(Rc::clone(self), which))
    }
}

impl Socket for End {
    fn send(&mut self, text: String) {
        let Self(wire, which) = self;
        let due = wire.now.get() + wire.delay.get() + wire.dice.borrow_mut().below(wire.jitter + 1);
        wire.queues[1 - *which].borrow_mut().push_back((due, text));
    }

    fn receive(&mut self) -> Result<Option<String>, String> {
        let Self(wire, which) = self;
        let mut queue = wire.queues[*which].borrow_mut();
        if wire.is_cut.get() {
            return Err("the connection is lost".to_owned());
        }
        // A late message holds up those behind it, as it does in TCP.
        let is_due = queue.front().is_some_and(|(due, _)| *due <= wire.now.get());
        Ok(if is_due { queue.pop_front().map(|(_, text)| text) } else { None })
    }
}
