//! Both ends of a link over a late queue, and matches between bots.

use std::rc::Rc;
use std::time::Duration;

use super::late_queue::Wire;
use super::*;
use crate::engine::{Cells, Game, Rules, Seat, Setup, Status, Winner};
use crate::replay::{Header, Origin, Replay};

const TICK: Duration = Duration::from_micros(16_667);

/// One machine, with a quick and clumsy bot at its keys.
struct Machine {
    link: Link,
    game: Option<Lockstep>,
    pilot: Pilot,
    failure: Option<String>,
    stalls: u32,
    /// Its own board and piece as they were shown at each tick.
    shown: Vec<(u32, Vec<String>, Option<Cells>)>,
}

impl Machine {
    fn new(wire: &Rc<Wire>, seat: Seat, seed: u64) -> Self {
        Self::under(Rules::Modern, wire, seat, seed)
    }

    /// Only a host is told the rules.
    fn under(rules: Rules, wire: &Rc<Wire>, seat: Seat, seed: u64) -> Self {
        let mut link = match seat {
            Seat::One => Link::host(wire.end(0), "", rules, 1),
            Seat::Two => Link::guest(wire.end(1), ""),
        };
        link.say_ready(seed << seat as u64, true);
        let pilot = Pilot::new([5.0, 3.7][seat], 0.0);
        Self { link, game: None, pilot, failure: None, stalls: 0, shown: Vec::new() }
    }

    fn is_done(&self) -> bool {
        self.failure.is_some() || self.game.as_ref().is_some_and(Lockstep::has_ended)
    }

    fn tick(&mut self) {
        self.failure = self.failure.take().or(self.link.listen(TICK, self.game.as_mut()).err());
        self.game = self.link.take_start().map(Lockstep::new).or(self.game.take());
        let (seat, is_done) = (self.link.seat, self.is_done());
        let Some(game) = self.game.as_mut().filter(|_| !is_done) else { return };
        self.pilot.play_with(&mut BotLevel::nearest(4).bot(), game, seat).unwrap();
        let (tick, own) = (game.tick(seat), game.game(seat).clone());
        self.stalls += u32::from(game.must_wait(seat));
        self.link.run_a_tick(game);
        if game.tick(seat) > tick {
            self.shown.push((tick, own.board(), own.piece_cells()));
        }
    }

    fn replay(&self) -> Replay {
        self.game.as_ref().unwrap().recorder().clone().into_replay()
    }
}

/// `meddle` is given the tick, and says which machines run it.
fn play(
    rules: Rules,
    wire: &Rc<Wire>,
    seed: u64,
    mut meddle: impl FnMut(u32) -> [bool; 2],
) -> [Machine; 2] {
    let mut machines = Seat::BOTH.map(|seat| Machine::under(rules, wire, seat, seed));
    for tick in 0..30_000 {
        if machines.iter().all(Machine::is_done) {
            return machines;
        }
        wire.now.set(tick * 1000 / 60);
        machines
            .iter_mut()
            .zip(meddle(tick))
            .filter(|(_, runs)| *runs)
            .for_each(|(it, _)| it.tick());
    }
    panic!("seed {seed}: the match does not end");
}

#[test]
fn with_150_ms_and_jitter_nobody_waits_no_board_is_taken_back_and_both_save_the_same_match() {
    let (mut winners, mut risen) = (Vec::new(), 0);
    for (seed, rules) in (0..30).zip([Rules::Modern, Rules::League].into_iter().cycle()) {
        let machines = play(rules, &Wire::new(150, 80, seed), seed, |_| [true; 2]);
        let [host, guest] = machines.each_ref().map(Machine::replay);
        assert_eq!(host.to_script(), guest.to_script(), "seed {seed}");
        assert_eq!(guest.setup().rules(), rules);
        host.verify().unwrap();
        for (machine, seat) in machines.iter().zip(Seat::BOTH) {
            assert_eq!((machine.stalls, &machine.failure), (0, &None), "seed {seed}");
            let mut player = host.clone().seen_from(seat).player();
            let end = host.last().tick();
            for (tick, board, piece) in machine.shown.iter().filter(|(tick, ..)| *tick <= end) {
                player.seek(*tick);
                assert_eq!(
                    (&player.game().board(), &player.game().piece_cells()),
                    (board, piece),
                    "seed {seed}, tick {tick}"
                );
            }
            risen += player.game().risen();
        }
        assert!(host.events().iter().all(|event| event.tick < host.end().tick));
        winners.push(host.last().winner().unwrap());
    }
    assert!(
        winners.contains(&Winner::One) && winners.contains(&Winner::Two) && risen > 300,
        "{risen}"
    );
}

#[test]
fn a_machine_that_freezes_is_waited_for_and_then_the_two_clocks_come_together() {
    let frozen = 100..160;
    let wire = Wire::new(100, 50, 1);
    let mut machines = Seat::BOTH.map(|seat| Machine::new(&wire, seat, 3));
    for tick in 0..600 {
        wire.now.set(tick * 1000 / 60);
        machines[0].tick();
        if !frozen.contains(&tick) {
            machines[1].tick();
        }
    }
    let [host, guest] = Seat::BOTH.map(|seat| machines[seat].game.as_ref().unwrap().tick(seat));
    assert!((30..60).contains(&machines[0].stalls), "{}", machines[0].stalls);
    assert!(host > 450 && host.abs_diff(guest) <= 4, "{host} {guest}");
}

#[test]
fn a_lost_connection_keeps_every_tick_for_which_both_sides_keys_had_come() {
    let whole = play(Rules::Modern, &Wire::new(150, 0, 5), 5, |_| [true; 2])[0].replay();
    let wire = Wire::new(150, 0, 5);
    let cut = play(Rules::Modern, &wire, 5, |tick| {
        wire.is_cut.set(tick >= 400);
        [true; 2]
    });
    for (machine, seat) in cut.iter().zip(Seat::BOTH) {
        let (saved, heard) = (machine.replay(), machine.game.as_ref().unwrap().tick(seat.other()));
        assert_eq!(machine.failure.as_deref(), Some("the connection is lost"));
        assert_eq!(saved.end().tick + 1, heard);
        assert_eq!(saved.events(), whole.until(whole.moment(heard - 1)).events());
        assert!(heard > 350 && saved.last().winner().is_none());
    }
}

const HELLO: &str =
    r#"{"type":"hello","protocol":1,"rules":"modern-1","name":"\u001b[2Jyou","more":0}"#;
const READY: &str = r#"{"type":"ready","seed":1,"knows_repeats":true}"#;

/// What a host makes of these messages, and then of this many ticks with a heartbeat or none.
fn host_hearing(messages: &[String], ticks: u32, has_a_heartbeat: bool) -> Machine {
    let wire = Wire::new(0, 0, 0);
    let (mut host, mut guest) = (Machine::new(&wire, Seat::One, 0), wire.end(1));
    messages.iter().for_each(|text| guest.send(text.clone()));
    for _ in 0..ticks {
        if has_a_heartbeat {
            guest.send(String::new());
        }
        host.tick();
    }
    host
}

#[test]
fn nonsense_ends_the_link_and_is_named() {
    let keys = |tick: u32, keys: &str| {
        format!(r#"{{"type":"keys","tick":{tick},"lead":0,"keys":[{keys}]}}"#)
    };
    let in_a_match = |more: Vec<String>| [vec![HELLO.to_owned(), READY.to_owned()], more].concat();
    for (messages, cause) in [
        (
            vec![HELLO.replace("modern-1", "modern-2")],
            "by the rules `modern-2`, and does not know `modern-1`",
        ),
        (vec![HELLO.replace(":1,", ":2,")], "speaks protocol 2"),
        (vec![READY.to_owned()], "out of turn"),
        (vec!["\u{1b}{".to_owned()], "`\\u{1b}{`, which is no message"),
        (vec![" ".repeat(5000)], "over the limit of 4096 bytes"),
        (in_a_match(vec![READY.to_owned()]), "out of turn"),
        (in_a_match(vec![keys(1, "")]), "tick 1, which it cannot be at"),
        (
            in_a_match((0..40).map(|tick| keys(tick, "")).collect()),
            "tick 31, which it cannot be at",
        ),
        (in_a_match(vec![keys(0, r#""+drop""#)]), "unknown key `+drop`"),
        (in_a_match(vec![keys(0, &[r#""cw""#; 257].join(","))]), "over 256 keys"),
        (in_a_match(vec![String::new(); 1000]), "over 120 messages a second"),
    ] {
        let failure = host_hearing(&messages, 3, false).failure.unwrap_or_default();
        assert!(failure.contains(cause), "{failure:?} does not name {cause:?}");
    }
    let quiet = |ticks: u32, has_a_heartbeat: bool| {
        host_hearing(&in_a_match(vec![]), ticks, has_a_heartbeat).failure
    };
    assert_eq!(quiet(470, false), None);
    assert!(quiet(490, false).unwrap().contains("nothing has come for 8 s"));
    assert!(quiet(1400, true).unwrap().contains("has not played for 20 s"));
    assert_eq!(host_hearing(&[], 1400, false).failure, None);
}

#[test]
fn a_name_from_the_other_side_stays_text() {
    let host = host_hearing(&[HELLO.to_owned()], 1, false);
    assert_eq!(host.link.players().unwrap().names(), &["Host", "\\u{1b}[2Jyou"]);
}

fn match_of(levels: [u32; 2], seed: u64, most_pieces: u32) -> ([Game; 2], MatchEnd) {
    let mut bots = levels
        .map(|level| (BotLevel::nearest(level).bot(), BotLevel::nearest(level).pieces_a_second()));
    let contestants = bots.each_mut().map(|(bot, pace)| Contestant { bot, pieces_a_second: *pace });
    let (replay, end) = bot_match(
        Header::new(Setup::of_a_match(Rules::Modern, seed), Origin::Scripted),
        contestants,
        most_pieces,
    );
    (Seat::BOTH.map(|seat| replay.clone().seen_from(seat).last()), end)
}

#[test]
fn a_level_keeps_its_pace_and_beats_the_one_two_below() {
    for level in 3..=8 {
        let results = (0..6).map(|seed| match_of([level, level - 2], seed, 1000));
        let wins = results.filter(|(_, end)| *end == MatchEnd::ToppedOut(Winner::One)).count();
        assert!(wins >= 4, "level {level} won {wins} of 6");
    }
    let ([first, second], end) = match_of([1, 1], 1, 10);
    assert_eq!((first.pieces(), second.pieces(), end), (10, 10, MatchEnd::OutOfPieces));
    // The second is half a piece behind, but drops a piece early that would lock by itself.
    let [first_tick, second_tick] = [&first, &second].map(|it| it.last_lock().unwrap().tick());
    assert!(
        first_tick == 1200 && (1201..=1260).contains(&second_tick),
        "{first_tick} {second_tick}"
    );
    assert_eq!(first.status(), Status::Playing);
}

#[test]
fn the_bot_sees_the_lines_that_would_top_it_out_and_clears_a_row_in_time() {
    let board = format!("XXXXXXX... {}", "XXXX.XXXXX ".repeat(14));
    let rows_cleared = |incoming: &str| {
        let script = format!(
            "rules modern mode versus held L pieces LOOOOOO board {board} end {incoming} wait 30"
        );
        let mut game = script.parse::<Replay>().unwrap().last();
        let sight = Sight {
            game: game.clone(),
            opponent: Game::new(&Setup::of_a_match(Rules::Modern, 0)),
            lock_tick: 30,
        };
        BuiltInBot::with_effort(20).choose(&sight).unwrap().make(&mut game).unwrap();
        (game.lines(), game.is_playing())
    };
    assert_eq!(rows_cleared("incoming 8"), (1, true));
}
