//! The attacks that wait against a player, and how they are cancelled or rise.

use std::collections::VecDeque;

use super::events::Attack;
use super::options::Options;
use super::random::Generator;
use crate::engine::{WIDTH, cancel_or_send};

/// No real game has nearly so many waiting, and the limit keeps every search of them short.
const MOST_WAITING: usize = 1000;

pub(super) struct Garbage<'a> {
    options: &'a Options,
    waiting: VecDeque<Waiting>,
    /// The number and the lines of each attack of our own that the other side may not have had yet.
    on_their_way: VecDeque<(u32, u32)>,
    attacks_sent: u32,
    lines_sent: u32,
    holes: Generator,
    hole: Option<u8>,
    /// Whether no row has risen since the hole was picked.
    hole_is_new: bool,
}

struct Waiting {
    attack: Attack,
    /// It is `u32::MAX` until the attack is confirmed.
    confirmed_at: u32,
}

impl<'a> Garbage<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            waiting: VecDeque::new(),
            on_their_way: VecDeque::new(),
            attacks_sent: 0,
            lines_sent: 0,
            holes: Generator::new(options.seed),
            hole: None,
            hole_is_new: false,
        }
    }

    /// Queues an attack, less the lines of our own attacks that crossed it, and returns what is left.
    pub fn receive(&mut self, mut attack: Attack) -> u16 {
        let acknowledged = attack.acknowledges.unwrap_or(u32::MAX);
        while attack.lines > 0
            && let Some((number, lines)) = self.on_their_way.pop_front()
        {
            let met = if number > acknowledged { lines.min(attack.lines.into()) } else { 0 };
            attack.lines -= met as u16;
            if number > acknowledged && met < lines {
                self.on_their_way.push_front((number, lines - met));
            }
        }
        if attack.lines == 0 || self.waiting.len() == MOST_WAITING {
            return 0;
        }
        self.waiting.push_back(Waiting { attack, confirmed_at: u32::MAX });
        attack.lines
    }

    pub fn confirm(&mut self, id: u32, frame: u32) {
        if let Some(waiting) = self.waiting.iter_mut().find(|it| it.attack.id == id) {
            waiting.confirmed_at = frame;
        }
    }

    /// Returns the lines that an attack of our own cancels, and those that it sends.
    pub fn cancel_or_send(&mut self, lines: u32, is_in_the_opener: bool) -> (u32, u32) {
        let pending: u32 = self.waiting.iter().map(|it| u32::from(it.attack.lines)).sum();
        let counts_double = is_in_the_opener && pending >= self.lines_sent;
        let (cancelled, sent) = cancel_or_send(lines, pending.into(), counts_double);
        for _ in 0..cancelled {
            self.take_a_line(self.options.cancels_draw);
        }
        if sent > 0 {
            self.attacks_sent += 1;
            self.lines_sent = self.lines_sent.saturating_add(sent);
            self.on_their_way.push_back((self.attacks_sent, sent));
        }
        (cancelled, sent)
    }

    /// Returns the holes of the rows that rise at a lock in this frame.
    pub fn raise(&mut self, frame: u32) -> Vec<u8> {
        self.waiting.make_contiguous().sort_by_key(|it| it.confirmed_at);
        let mut holes = Vec::new();
        while holes.len() < self.options.rows_per_lock()
            && let Some(&Waiting { attack, confirmed_at }) = self.waiting.front()
            && confirmed_at.saturating_add(self.options.garbagespeed) <= frame
        {
            let moves = self.hole.is_none() || self.holes.draw() < self.options.messiness_inner;
            if moves && !self.hole_is_new {
                self.pick_a_hole();
            }
            holes.extend(attack.hole.or(self.hole));
            self.hole_is_new = false;
            self.take_a_line(true);
        }
        holes
    }

    fn take_a_line(&mut self, draws: bool) {
        self.waiting[0].attack.lines -= 1;
        if self.waiting[0].attack.lines == 0 {
            self.waiting.pop_front();
            if draws && self.holes.draw() < self.options.messiness_change {
                self.pick_a_hole();
            }
        }
    }

    fn pick_a_hole(&mut self) {
        (self.hole, self.hole_is_new) = (Some(self.holes.below(WIDTH) as u8), true);
    }
}
