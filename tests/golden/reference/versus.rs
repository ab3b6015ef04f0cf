//! One player's pending lines.

use super::dig::Holes;
use super::{Mode, Model};
use crate::faults::Bug::*;
use crate::faults::Number;

#[derive(Clone)]
pub struct Versus {
    pub holes: Holes,
    /// The oldest first.
    attacks: Vec<Attack>,
    pub sent: i64,
    pub risen: i64,
    /// What has been sent, and not yet taken away by the match.
    pub outbox: Vec<i64>,
}

#[derive(Clone)]
struct Attack {
    lines: i64,
    arrived: i64,
    hole: Option<usize>,
}

impl Versus {
    pub fn pending(&self) -> i64 {
        self.attacks.iter().map(|attack| attack.lines).sum()
    }
}

impl Model {
    pub(super) fn start_versus(&mut self, seed: u64) {
        let holes = self.new_holes(seed);
        self.versus =
            Some(Versus { holes, attacks: Vec::new(), sent: 0, risen: 0, outbox: Vec::new() });
    }

    pub fn receive(&mut self, lines: i64) {
        let mut versus = self.versus.clone().unwrap();
        if self.is_playing() || self.has(AttacksReachAGameThatIsOver) {
            let hole = self.has(HolesAreDrawnOnArrival).then(|| self.draw_hole(&mut versus.holes));
            versus.attacks.push(Attack { lines, arrived: self.tick, hole });
        }
        self.versus = Some(versus);
    }

    /// What a lock that cleared these rows, with these attacks, does about the pending lines.
    pub(super) fn cancel_or_raise_garbage(&mut self, rows: usize, attacks: &[i64]) {
        if self.mode != Mode::Versus {
            return;
        }
        let attack = attacks.iter().sum();
        if self.is_league() {
            self.cancel_in_league(attacks);
        } else if rows > 0 {
            let left = self.cancel(attack);
            self.send(if self.has(CancellingSendsInFull) { attack } else { left });
        }
        if rows == 0
            || self.has(LinesRiseAfterAnyClear)
            || (attack == 0 && self.has(LinesRiseAfterAHarmlessClear))
        {
            self.raise();
        }
    }

    fn is_due(&self, attack: &Attack) -> bool {
        self.tick - attack.arrived >= self.number(Number::RiseDelay, 30)
    }

    /// Returns the lines of the attack that found nothing to cancel.
    pub(super) fn cancel(&mut self, attack: i64) -> i64 {
        let (mut versus, mut left) = (self.versus.clone().unwrap(), attack);
        while left > 0 && !versus.attacks.is_empty() {
            let n = if self.has(CancellingTakesTheNewest) { versus.attacks.len() - 1 } else { 0 };
            if self.has(OnlyDueLinesCancel) && !self.is_due(&versus.attacks[n]) {
                break;
            }
            versus.attacks[n].lines -= 1;
            left -= 1;
            if versus.attacks[n].lines == 0 {
                versus.attacks.remove(n);
                if self.has(CancellingStopsAtOneAttack) {
                    break;
                }
            }
        }
        self.versus = Some(versus);
        left
    }

    pub(super) fn send(&mut self, lines: i64) {
        let versus = self.versus.as_mut().unwrap();
        versus.sent += lines;
        versus.outbox.extend((lines > 0).then_some(lines));
    }

    pub(super) fn raise(&mut self) {
        let Some(mut versus) = self.versus.clone() else { return };
        for _ in 0..self.number(Number::MostRising, 8) {
            let Some(attack) = versus.attacks.first_mut().filter(|it| self.is_due(it)) else {
                break;
            };
            if attack.hole.is_none() || self.has(EachRowOfAnAttackHasItsOwnHole) {
                attack.hole = Some(self.draw_hole(&mut versus.holes));
            }
            self.push_garbage(attack.hole.unwrap());
            versus.risen += 1;
            attack.lines -= 1;
            if attack.lines == 0 {
                versus.attacks.remove(0);
                if self.has(OnlyOneAttackRises) {
                    break;
                }
            }
        }
        if let Some(rest) = versus.attacks.first_mut().filter(|it| it.hole.is_some()) {
            if self.has(TheRestOfAnAttackGetsANewHole) {
                rest.hole = None;
            } else if self.has(TheRestOfAnAttackWaitsAgain) {
                rest.arrived = self.tick;
            }
        }
        self.versus = Some(versus);
    }
}
