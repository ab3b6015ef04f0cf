//! The checks that a file is written with.

use super::claim::{Check, Claim};
use super::event::Moment;
use super::model::Replay;

impl Replay {
    /// Its checks, and for each player a digest at every lock and at the end, and the result.
    pub(crate) fn completed_checks(&self) -> Vec<Check> {
        let (mut checks, end) = (Vec::new(), self.end());
        // New digests would vouch for a game that the old ones say is not the one played.
        let may_vouch = self.matches_its_digests();
        for &seat in self.setup().seats() {
            let mut add = |at: Moment, claim: Claim| {
                let is_alike = |it: &Check| {
                    it.seat == seat
                        && it.claim.subject() == claim.subject()
                        && it.is_a_plain_value()
                };
                if !self.checks_at(at).any(is_alike) {
                    checks.push(Check::new(at, seat, claim));
                }
            };
            let mut player = self.player_at(seat);
            if may_vouch {
                while player.next_lock().is_some() && player.now() != end {
                    add(player.now(), Claim::digest(player.game()));
                }
                player.go_to(end);
                add(end, Claim::digest(player.game()));
            }
            player.go_to(end);
            for claim in Claim::result(player.game()) {
                add(end, claim);
            }
        }
        checks.extend(self.checks.iter().cloned());
        checks.sort_by_key(|check| (check.at, !check.claim.is_digest(), check.seat));
        checks
    }

    pub(crate) fn matches_its_digests(&self) -> bool {
        let mut player = self.player();
        self.checks.iter().filter(|check| check.claim.is_digest()).all(|check| {
            player.go_to(check.at);
            check.claim.holds(player.game_of(check.seat))
        })
    }

    fn checks_at(&self, at: Moment) -> impl Iterator<Item = &Check> {
        let from = self.checks.partition_point(|check| check.at < at);
        self.checks[from..].iter().take_while(move |check| check.at == at)
    }
}
