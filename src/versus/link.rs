//! One end of a connection between two machines. It knows the other end only through a [`Socket`].

use std::time::Duration;

use super::lockstep::Lockstep;
use super::message::{Message, PROTOCOL, strokes};
use crate::engine::{Mode, Outcome, RISE_DELAY, Rules, Seat, Setup};
use crate::replay::{Header, Origin, Players};
use crate::text::quoted;
use crate::word::Word;

/// Both sides count for this long before a match, whatever their settings.
pub(crate) const NETWORK_COUNTDOWN: Duration = Duration::from_millis(1500);
/// A set is won by the first to one of these numbers of matches.
pub(crate) const SET_LENGTHS: [u32; 3] = [1, 3, 5];
const NEEDS_SAME_RELEASE: &str = "both need the same release of blocktape";
const HEARTBEAT: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// A side that still answers, but runs no ticks, is given up after this long.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// Play takes 60 messages a second. The burst is for those that a stalled network lets go at once.
const MESSAGES_A_SECOND: f64 = 120.0;
const LARGEST_BURST: f64 = 600.0;
/// A side that is more ticks ahead than this leaves out one tick in so many, until it is not.
const TOLERATED_TICKS_AHEAD: f32 = 2.0;
const TICKS_BETWEEN_SKIPS: u32 = 12;

/// A connection that keeps its messages in order. Neither method may wait.
pub(crate) trait Socket {
    /// If the connection has been lost, `receive` will say so.
    fn send(&mut self, text: String);
    /// The next message if one has come, or why no more will.
    fn receive(&mut self) -> Result<Option<String>, String>;
}

pub(crate) struct Link {
    socket: Box<dyn Socket>,
    /// The host has seat one.
    pub seat: Seat,
    /// The host chooses the rules and the length of the set. A guest has them once `players` is known.
    pub rules: Rules,
    pub first_to: u32,
    own_name: String,
    /// The name is `None` until the other side has said hello.
    their_name: Option<String>,
    readiness: [Option<Readiness>; 2],
    since_sending: Duration,
    since_hearing: Duration,
    waited: Duration,
    messages_allowed: f64,
    their_lead: i32,
    /// A running mean of how far our clock is ahead of theirs.
    ticks_ahead: f32,
    ticks_since_a_skip: u32,
}

#[derive(Clone, Copy)]
struct Readiness {
    seed: u64,
    knows_repeats: bool,
}

impl Link {
    pub fn host(socket: Box<dyn Socket>, name: &str, rules: Rules, first_to: u32) -> Self {
        Self::new(socket, Seat::One, name, rules, first_to)
    }

    pub fn guest(socket: Box<dyn Socket>, name: &str) -> Self {
        Self::new(socket, Seat::Two, name, Rules::Modern, 1)
    }

    pub(super) fn new(
        socket: Box<dyn Socket>,
        seat: Seat,
        name: &str,
        rules: Rules,
        first_to: u32,
    ) -> Self {
        let mut link = Self {
            socket,
            seat,
            rules,
            first_to,
            own_name: Players::safe_name(name),
            their_name: None,
            readiness: [None; 2],
            since_sending: Duration::ZERO,
            since_hearing: Duration::ZERO,
            waited: Duration::ZERO,
            messages_allowed: LARGEST_BURST,
            their_lead: 0,
            ticks_ahead: 0.0,
            ticks_since_a_skip: 0,
        };
        link.send(&Message::Hello {
            protocol: PROTOCOL,
            rules: rules.to_string(),
            known_rules: rules_with_matches().map(|rules| rules.to_string()).collect(),
            name: link.own_name.clone(),
            first_to,
        });
        link
    }

    /// `None` until the other side has said hello.
    pub fn players(&self) -> Option<Players> {
        let mut names = ["Host", "Guest"];
        for (seat, name) in
            [(self.seat, &self.own_name), (self.seat.other(), self.their_name.as_ref()?)]
        {
            if !name.is_empty() {
                names[seat] = name;
            }
        }
        Some(Players::named(names, self.seat))
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        self.readiness[seat].is_some()
    }

    /// Says that this side is ready for the next match. `seed` is a random number.
    pub fn say_ready(&mut self, seed: u64, knows_repeats: bool) {
        if !self.is_ready(self.seat) {
            self.readiness[self.seat] = Some(Readiness { seed, knows_repeats });
            self.send(&Message::Ready { seed, knows_repeats });
        }
    }

    /// Once both sides are ready, returns the header of the match that begins.
    pub fn take_start(&mut self) -> Option<Header> {
        let ([Some(first), Some(second)], Some(players)) = (self.readiness, self.players()) else {
            return None;
        };
        (self.readiness, self.their_lead, self.ticks_ahead) = ([None; 2], 0, 0.0);
        let header =
            Header::new(Setup::of_a_match(self.rules, first.seed ^ second.seed), Origin::Fresh);
        Some(Header {
            players,
            knows_repeats: first.knows_repeats && second.knows_repeats,
            ..header
        })
    }

    /// Runs a tick at our seat, and sends the keys of the one that it ends.
    pub fn run_a_tick(&mut self, game: &mut Lockstep) -> Outcome {
        let (tick, lead) = (game.tick(self.seat), self.lead(game));
        // Each lead is the delay, plus that side's head start or less the other's.
        self.ticks_ahead += ((lead - self.their_lead) as f32 / 2.0 - self.ticks_ahead) / 16.0;
        self.ticks_since_a_skip += 1;
        if self.ticks_ahead > TOLERATED_TICKS_AHEAD
            && self.ticks_since_a_skip >= TICKS_BETWEEN_SKIPS
        {
            self.ticks_since_a_skip = 0;
            return Outcome::Nothing;
        } else if game.must_wait(self.seat) || game.has_ended() {
            return Outcome::Nothing;
        }
        let keys = game.latest_keys(self.seat).map(|stroke| stroke.to_string()).collect();
        self.send(&Message::Keys { tick, keys, lead });
        game.run_a_tick(self.seat)
    }

    /// Takes in the messages that have come, up to the start of a match. An error ends the link.
    pub fn listen(
        &mut self,
        elapsed: Duration,
        mut game: Option<&mut Lockstep>,
    ) -> Result<(), String> {
        let earned = elapsed.as_secs_f64() * MESSAGES_A_SECOND;
        self.messages_allowed = (self.messages_allowed + earned).min(LARGEST_BURST);
        while self.readiness.iter().any(Option::is_none)
            && let Some(text) = self.socket.receive()?
        {
            (self.since_hearing, self.messages_allowed) =
                (Duration::ZERO, self.messages_allowed - 1.0);
            if self.messages_allowed < 0.0 {
                return Err(format!(
                    "the other side sends over {MESSAGES_A_SECOND} messages a second"
                ));
            } else if !text.is_empty() {
                let message = Message::read(&text).map_err(nonsense)?;
                self.handle_message(message, game.as_deref_mut())?;
            }
        }
        self.check_timers(elapsed, game.is_some_and(|game| game.must_wait(self.seat)))
    }

    fn check_timers(&mut self, elapsed: Duration, must_wait: bool) -> Result<(), String> {
        // A host waits for its guest as long as it likes.
        if self.seat == Seat::One && self.their_name.is_none() {
            return Ok(());
        }
        self.since_hearing += elapsed;
        self.since_sending += elapsed;
        self.waited = if must_wait { self.waited + elapsed } else { Duration::ZERO };
        if self.since_hearing > LONGEST_SILENCE {
            return Err(format!(
                "the connection is lost: nothing has come for {} s",
                LONGEST_SILENCE.as_secs()
            ));
        } else if self.waited > LONGEST_WAIT {
            return Err(format!("the other side has not played for {} s", LONGEST_WAIT.as_secs()));
        } else if self.since_sending >= HEARTBEAT {
            self.since_sending = Duration::ZERO;
            self.socket.send(String::new());
        }
        Ok(())
    }

    fn handle_message(
        &mut self,
        message: Message,
        game: Option<&mut Lockstep>,
    ) -> Result<(), String> {
        let (theirs, running) = (self.seat.other(), game.filter(|game| !game.has_ended()));
        match (message, self.their_name.is_some(), running) {
            (Message::Hello { protocol, rules, known_rules, name, first_to }, false, _) => {
                refuse_another_protocol(protocol)?;
                if theirs == Seat::Two {
                    refuse_a_guest_without(self.rules, &rules, &known_rules)?;
                } else {
                    self.rules = rules_of_the_host(&rules)?;
                    let length = SET_LENGTHS.into_iter().find(|&it| it == first_to);
                    self.first_to =
                        length.ok_or_else(|| nonsense(format!("a set of {first_to}")))?;
                }
                self.their_name = Some(Players::safe_name(&name));
            }
            (Message::Ready { seed, knows_repeats }, true, None) if !self.is_ready(theirs) => {
                self.readiness[theirs] = Some(Readiness { seed, knows_repeats });
            }
            (Message::Keys { tick, keys, lead }, true, Some(game)) => {
                if tick != game.tick(theirs) || game.must_wait(theirs) {
                    return Err(nonsense(format!("keys for tick {tick}, which it cannot be at")));
                }
                for stroke in strokes(&keys).map_err(nonsense)? {
                    game.play(theirs, stroke);
                }
                game.run_a_tick(theirs);
                self.their_lead = lead.clamp(-(RISE_DELAY as i32), RISE_DELAY as i32);
            }
            // The other side learns of the end later, and plays on until it does.
            (Message::Keys { .. }, true, None) => {}
            _ => return Err(nonsense("a message out of turn".to_owned())),
        }
        Ok(())
    }

    fn lead(&self, game: &Lockstep) -> i32 {
        game.tick(self.seat).wrapping_sub(game.tick(self.seat.other())) as i32
    }

    fn send(&mut self, message: &Message) {
        self.since_sending = Duration::ZERO;
        self.socket.send(message.text());
    }
}

fn nonsense(what: String) -> String {
    format!("the other side sent {what}")
}

fn rules_with_matches() -> impl Iterator<Item = Rules> {
    Rules::ALL.into_iter().filter(|rules| rules.properties().modes.contains(&Mode::Versus))
}

fn refuse_another_protocol(protocol: u32) -> Result<(), String> {
    if protocol == PROTOCOL {
        return Ok(());
    }
    Err(format!(
        "the other side speaks protocol {protocol}, and this one {PROTOCOL}; {NEEDS_SAME_RELEASE}"
    ))
}

fn rules_of_the_host(id: &str) -> Result<Rules, String> {
    rules_with_matches().find(|rules| rules.word() == id).ok_or_else(|| {
        format!(
            "the host plays by the rules {}, and this release has no such match; {NEEDS_SAME_RELEASE}",
            quoted(id)
        )
    })
}

fn refuse_a_guest_without(rules: Rules, named: &str, known: &[String]) -> Result<(), String> {
    if named == rules.word() || known.iter().any(|id| id == rules.word()) {
        return Ok(());
    }
    Err(format!(
        "the guest plays by the rules {}, and does not know `{rules}`; {NEEDS_SAME_RELEASE}",
        quoted(named)
    ))
}
