//! One end of a link, against a peer whose every message the test writes and reads.

use std::time::Duration;

use serde_json::{Value, json};

use super::late_queue::Wire;
use super::{Link, Lockstep, Socket};
use crate::engine::{Action, Rules, Seat};
use crate::replay::{Header, Origin, Replay, Stroke};

const SECOND: Duration = Duration::from_secs(1);
const INSTANT: Duration = Duration::from_millis(1);

struct Rig {
    link: Link,
    peer: Box<dyn Socket>,
    game: Option<Lockstep>,
}

impl Rig {
    fn new(seat: Seat, name: &str) -> Self {
        let wire = Wire::new(0, 0, 0);
        Self {
            link: Link::new(wire.end(0), seat, name, Rules::Modern, 3),
            peer: wire.end(1),
            game: None,
        }
    }

    fn greeted(seat: Seat) -> Self {
        let mut rig = Self::new(seat, "");
        rig.hear(hello("", 1)).unwrap();
        rig
    }

    fn in_a_match() -> Self {
        let mut rig = Self::greeted(Seat::One);
        rig.start([true; 2]);
        rig.sent();
        rig
    }

    /// Makes our side and then the peer ready, each knowing repeats or not.
    fn start(&mut self, [ours, theirs]: [bool; 2]) -> Header {
        self.game = None;
        self.link.say_ready(0b1100, ours);
        self.hear(json!({"type": "ready", "seed": 0b1010, "knows_repeats": theirs})).unwrap();
        let header = self.link.take_start().unwrap();
        self.game = Some(Lockstep::new(header.clone()));
        header
    }

    fn hear(&mut self, message: Value) -> Result<(), String> {
        self.peer.send(message.to_string());
        self.wait(Duration::ZERO)
    }

    fn wait(&mut self, time: Duration) -> Result<(), String> {
        self.link.listen(time, self.game.as_mut())
    }

    fn hear_heartbeats(&mut self, count: usize, time: Duration) -> Result<(), String> {
        for _ in 0..count {
            self.peer.send(String::new());
        }
        self.wait(time)
    }

    /// Returns what the link has sent since the last call. A heartbeat is null.
    fn sent(&mut self) -> Vec<Value> {
        let texts = std::iter::from_fn(|| self.peer.receive().unwrap());
        texts.map(|text| text.parse().unwrap_or_default()).collect()
    }

    /// Tries to run a tick, and says whether it ran.
    fn run_a_tick(&mut self) -> bool {
        let game = self.game.as_mut().unwrap();
        let before = game.tick(Seat::One);
        self.link.run_a_tick(game);
        game.tick(Seat::One) > before
    }

    /// Returns which of so many tries at a tick are left out, while the peer keeps level with us
    /// but claims this lead.
    fn skipped_ticks(&mut self, their_lead: i32, tries: u32) -> Vec<u32> {
        let is_skipped = |_: &u32| {
            let (tick, has_run) = (self.game.as_ref().unwrap().tick(Seat::Two), self.run_a_tick());
            if has_run {
                self.hear(keys(tick, their_lead)).unwrap();
            }
            !has_run
        };
        (1..=tries).filter(is_skipped).collect()
    }
}

fn hello(name: &str, first_to: u32) -> Value {
    json!({
        "type": "hello",
        "protocol": 1,
        "rules": "modern-1",
        "known_rules": ["modern-1", "league-1"],
        "name": name,
        "first_to": first_to,
    })
}

fn keys(tick: u32, lead: i32) -> Value {
    json!({"type": "keys", "tick": tick, "keys": [], "lead": lead})
}

#[test]
fn a_match_knows_repeats_only_if_both_sides_do_and_its_seed_comes_from_both() {
    for seat in Seat::BOTH {
        for both @ [ours, theirs] in [[true, true], [true, false], [false, true], [false, false]] {
            let mut rig = Rig::greeted(seat);
            let header = rig.start(both);
            assert_eq!((header.knows_repeats, header.setup.seed()), (ours && theirs, 0b0110));
            assert_eq!(
                rig.sent()[1],
                json!({"type": "ready", "seed": 0b1100, "knows_repeats": ours})
            );
            let saved = rig.game.unwrap().recorder().clone().into_replay();
            assert_eq!(saved.header().knows_repeats, ours && theirs);
        }
    }
}

#[test]
fn a_repeat_crosses_the_link_as_a_repeat_in_both_directions() {
    let mut rig = Rig::in_a_match();
    let strokes = [Stroke::press(Action::Left), Stroke::repeat(Action::Left)];
    for stroke in strokes {
        rig.game.as_mut().unwrap().play(Seat::One, stroke);
    }
    rig.run_a_tick();
    let message = json!({"type": "keys", "tick": 0, "keys": ["left", "+left"], "lead": 0});
    assert_eq!(rig.sent(), std::slice::from_ref(&message));
    rig.hear(message).unwrap();
    let theirs = rig.game.unwrap().so_far(Seat::Two);
    assert_eq!(theirs.inputs().iter().map(|input| input.stroke).collect::<Vec<_>>(), strokes);
}

#[test]
fn each_name_goes_to_its_seat_and_the_host_sets_the_length_of_the_set() {
    for (seat, names, first_to) in [(Seat::One, ["Ada", "Bo"], 3), (Seat::Two, ["Bo", "Ada"], 5)] {
        let mut rig = Rig::new(seat, "Ada");
        assert!(rig.link.players().is_none());
        rig.hear(hello("Bo", 5)).unwrap();
        assert_eq!((rig.sent(), rig.link.first_to), (vec![hello("Ada", 3)], first_to));
        let players = rig.start([true; 2]).players;
        assert_eq!((players.names(), players.own_seat), (&names.map(String::from), seat));
    }
    assert_eq!(Rig::greeted(Seat::Two).link.players().unwrap().names(), &["Host", "Guest"]);
    assert!(Rig::new(Seat::Two, "").hear(hello("", 2)).unwrap_err().contains("a set of 2"));
    assert!(Rig::greeted(Seat::One).hear(hello("", 1)).unwrap_err().contains("out of turn"));
}

#[test]
fn each_side_is_ready_once_for_each_match() {
    let mut rig = Rig::greeted(Seat::One);
    rig.link.say_ready(1, true);
    rig.link.say_ready(2, true);
    assert_eq!((rig.sent().len(), Seat::BOTH.map(|it| rig.link.is_ready(it))), (2, [true, false]));
    assert!(rig.link.take_start().is_none());
    assert_eq!(rig.start([true; 2]).setup.seed(), 0b1011);
    assert_eq!(Seat::BOTH.map(|it| rig.link.is_ready(it)), [false; 2]);

    let (mut rig, ready) =
        (Rig::greeted(Seat::One), json!({"type": "ready", "seed": 1, "knows_repeats": true}));
    rig.hear(ready.clone()).unwrap();
    assert!(rig.hear(ready).unwrap_err().contains("out of turn"));
}

#[test]
fn keys_are_ignored_between_matches_and_refused_before_a_hello() {
    assert_eq!(Rig::greeted(Seat::One).hear(keys(77, 0)), Ok(()));
    assert!(Rig::new(Seat::One, "").hear(keys(0, 0)).unwrap_err().contains("out of turn"));
}

#[test]
fn a_heartbeat_goes_out_after_each_second_in_which_nothing_else_did() {
    let mut rig = Rig::in_a_match();
    let sent_after = |rig: &mut Rig, time: Duration| {
        rig.wait(time).unwrap();
        rig.sent().iter().filter(|it| it.is_null()).count()
    };
    assert_eq!(
        [SECOND - INSTANT, INSTANT, SECOND - INSTANT].map(|it| sent_after(&mut rig, it)),
        [0, 1, 0]
    );
    rig.run_a_tick();
    assert_eq!(sent_after(&mut rig, SECOND - INSTANT), 0);
}

#[test]
fn eight_seconds_of_silence_end_the_link_unless_a_host_has_no_guest_yet() {
    assert_eq!(Rig::new(Seat::One, "").wait(100 * SECOND), Ok(()));
    for mut rig in [Rig::new(Seat::Two, ""), Rig::greeted(Seat::One)] {
        rig.wait(7 * SECOND).unwrap();
        rig.hear_heartbeats(1, 8 * SECOND).unwrap();
        assert!(rig.wait(INSTANT).unwrap_err().contains("nothing has come"));
    }
}

#[test]
fn a_peer_that_runs_no_tick_for_twenty_seconds_in_a_row_is_given_up() {
    let mut rig = Rig::in_a_match();
    let stall_for_twenty_seconds = |rig: &mut Rig| {
        for _ in 0..60 {
            rig.run_a_tick();
        }
        for _ in 0..4 {
            rig.hear_heartbeats(1, 5 * SECOND).unwrap();
        }
    };
    stall_for_twenty_seconds(&mut rig);
    let leads: Vec<_> = rig.sent().iter().filter_map(|it| it["lead"].as_i64()).collect();
    assert_eq!(leads, Vec::from_iter(0..30), "a side that waits sends no keys");
    rig.hear(keys(0, 0)).unwrap();
    stall_for_twenty_seconds(&mut rig);
    assert!(rig.hear_heartbeats(1, INSTANT).unwrap_err().contains("has not played"));
}

#[test]
fn a_peer_may_send_600_messages_at_once_and_then_120_a_second() {
    let mut rig = Rig::new(Seat::One, "");
    rig.hear_heartbeats(600, Duration::ZERO).unwrap();
    rig.hear_heartbeats(240, 2 * SECOND).unwrap();
    assert!(rig.hear_heartbeats(1, Duration::ZERO).is_err());
    assert!(Rig::new(Seat::One, "").hear_heartbeats(601, 100 * SECOND).is_err());
}

#[test]
fn a_side_that_is_over_two_ticks_ahead_leaves_out_one_tick_in_twelve() {
    for their_lead in [30, 0, -4] {
        assert_eq!(Rig::in_a_match().skipped_ticks(their_lead, 200), [0; 0], "{their_lead}");
    }
    // The running mean closes a sixteenth of the gap to 2.5 ticks, and passes 2 at its 25th step.
    assert_eq!(Rig::in_a_match().skipped_ticks(-5, 50), [26, 38, 50]);
    assert_eq!(Rig::in_a_match().skipped_ticks(-30, 25), [12, 24]);
}

#[test]
fn an_absurd_lead_is_soon_forgotten_and_none_outlasts_its_match() {
    let mut rig = Rig::in_a_match();
    rig.skipped_ticks(i32::MIN, 100);
    assert!(rig.skipped_ticks(0, 200).iter().all(|&tick| tick < 40));
    rig.skipped_ticks(-30, 100);
    rig.start([true; 2]);
    assert_eq!(rig.skipped_ticks(0, 50), [0; 0]);
}

#[test]
fn a_guest_takes_the_hosts_rules_and_names_those_that_it_does_not_know() {
    let hello_by =
        |rules: &str| json!({"type": "hello", "protocol": 1, "rules": rules, "first_to": 1});
    let mut rig = Rig::new(Seat::Two, "");
    let ours = &rig.sent()[0];
    assert_eq!(ours["rules"], "modern-1", "an older host takes nothing else");
    assert_eq!(ours["known_rules"], json!(["modern-1", "league-1"]));
    rig.hear(hello_by("league-1")).unwrap();
    assert_eq!(rig.start([true; 2]).setup.rules(), Rules::League);
    for rules in ["league-2", "classic-1", "league"] {
        let refusal = Rig::new(Seat::Two, "").hear(hello_by(rules)).unwrap_err();
        assert!(refusal.contains(&format!("the host plays by the rules `{rules}`")), "{refusal}");
    }
}

#[test]
fn each_attack_of_a_surge_rises_with_its_own_hole_at_a_seat_that_runs_ahead() {
    let script =
        "rules league mode versus players 2 chain 9 pieces IOOOO board XXX....XXX X.XXXXXXXX end";
    let setup = script.parse::<Replay>().unwrap().setup().clone();
    let mut game = Lockstep::new(Header::new(setup, Origin::Scripted));
    game.play(Seat::One, Stroke::press(Action::Drop));
    game.run_a_tick(Seat::One);
    while !game.must_wait(Seat::Two) {
        game.run_a_tick(Seat::Two);
    }
    game.play(Seat::Two, Stroke::press(Action::Left));
    game.play(Seat::Two, Stroke::press(Action::Drop));
    let foreseen = game.game(Seat::Two).clone();
    for _ in 0..31 {
        game.run_a_tick(Seat::One);
    }
    game.run_a_tick(Seat::Two);
    assert_eq!(game.recorder().arena().game(Seat::Two).board(), foreseen.board());
    let mut garbage = foreseen.board().split_off(12);
    garbage.dedup();
    assert_eq!((foreseen.risen(), garbage.len()), (8, 3));
}
