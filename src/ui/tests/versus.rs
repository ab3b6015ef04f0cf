//! Matches against the bot, at one keyboard and across a network.

use std::rc::Rc;

use super::*;
use crate::engine::{Seat, Setup, Status, Winner};
use crate::ui::{Effect, MatchPlan, NetworkAccess, Opponent};
use crate::versus::late_queue::Wire;
use crate::versus::{BotLevel, Socket};

const INVITATION: &str = "ws://192.168.1.20:7407/abcdefgh23456789";

thread_local! {
    static WIRE: Rc<Wire> = Wire::new(150, 40, 1);
}

/// It joins the copy that hosts to the one that has the invitation.
pub(super) struct Switchboard;

impl NetworkAccess for Switchboard {
    fn host(&self) -> Result<(String, Box<dyn Socket>), String> {
        Ok((INVITATION.to_owned(), WIRE.with(|wire| wire.end(0))))
    }

    fn join(&self, invitation: &str) -> Box<dyn Socket> {
        assert_eq!(invitation, INVITATION);
        WIRE.with(|wire| wire.end(1))
    }
}

fn against(opponent: Opponent, first_to: u32, setup: &str) -> Rig {
    let setup: Setup =
        script(&format!("rules modern mode versus players 2 {setup}")).setup().clone();
    Rig::repeatable(Start::Versus(MatchPlan {
        setup,
        seed: Some(1),
        ..MatchPlan::new(opponent, first_to)
    }))
}

fn against_level(level: u32, first_to: u32, setup: &str) -> Rig {
    against(Opponent::level(BotLevel::nearest(level)), first_to, setup)
}

fn well(rows: usize) -> String {
    format!("pieces II board {} end", "XXXXXXXXX. ".repeat(rows))
}

impl Rig {
    /// Lets these ticks pass, with the bot's thinking done between them.
    fn with_the_bot(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            WORK.with_borrow_mut(|all| all.retain_mut(|work| work()));
            self.keys("~1");
        }
        self
    }

    fn top_out(&mut self, key: &str) -> &mut Self {
        self.keys(&format!("{key} ").repeat(15)).keys("~1")
    }

    fn sounds(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.controller.context.sounds)
    }

    fn other_side(&self) -> Game {
        self.second_game().unwrap()
    }
}

fn together(rigs: [&mut Rig; 2], ticks: u32) {
    let [host, guest] = rigs;
    for _ in 0..ticks {
        WIRE.with(|wire| wire.now.set(wire.now.get() + 17));
        host.keys("~1");
        guest.keys("~1");
    }
}

#[test]
fn keys_act_while_the_bot_thinks_and_it_keeps_its_pace_once_it_may() {
    let mut rig = against_level(7, 1, "");
    assert_eq!(rig.keys("~100 Left Space").game().pieces(), 1);
    assert_eq!(rig.other_side().pieces(), 0);
    assert_eq!(rig.with_the_bot(305).other_side().pieces(), 11);
    rig.keys("Esc ~100").shows("Paused");
    assert_eq!((rig.game().tick(), rig.other_side().tick()), (405, 405));
}

#[test]
fn sending_cancelling_and_rising_are_seen_and_heard() {
    const QUAD: &str = "X Right Right Right Right Space";
    let mut rig = against(Opponent::SecondPlayer, 1, &well(9));
    rig.snapshot("two-players-lobby").keys("Enter B D D D D W").shows("SENT 4");
    assert!(rig.sounds().contains(&Effect::Send));
    rig.keys("B D D D D W ~1");
    assert_eq!((rig.other_side().pending(), rig.sounds().last()), (9, Some(&Effect::Incoming)));
    rig.keys("Period Right Right Right Right Up").shows("CANCEL 4");
    assert!(rig.sounds().contains(&Effect::Cancel));
    rig.keys("~30").snapshot("two-players").keys("Up").shows("RISEN 5");
    assert!(rig.sounds().contains(&Effect::Rise));

    let mut rig = against_level(7, 3, &well(9));
    rig.with_the_bot(70).snapshot("against-the-bot").keys(QUAD).shows("CANCEL 4");
}

#[test]
fn a_set_is_first_to_three_and_the_home_keeps_the_record_and_suggests_the_next_level() {
    // The bot's first piece locks by itself on this tower, unless the player tops out sooner.
    let tower = format!("board {} end", "..XXXXXX.. ".repeat(20));
    let mut rig = against_level(1, 3, &tower);
    rig.keys("Space ~1").shows("You lose").shows("0 won, 1 lost").keys("~61").shows(">Next match");
    for _ in 0..3 {
        assert_eq!(rig.keys("R").game().tick(), 0);
        rig.keys("~20 Left ~12").shows("You win").keys("~61");
    }
    rig.shows("You win the set").shows(">Rematch").shows("Play level 2").snapshot("match-results");
    let matches = rig.close();
    let winners: Vec<_> = matches.iter().map(|it| it.last().winner().unwrap()).collect();
    assert_eq!(winners, [Winner::Two, Winner::One, Winner::One, Winner::One]);
    matches.iter().for_each(|it| it.verify().unwrap());
    assert_eq!(matches[1].last().status(), Status::Finished);

    let mut again = rig.another(Start::Menu);
    again
        .highlight("Continue")
        .shows("no game")
        .choose("Versus")
        .shows("< level 2 >")
        .keys("Left")
        .shows("3 won, 1 lost")
        .snapshot("versus-menu");
    again.keys("Esc").choose("Replays").shows("won").shows("against Level 1");
}

#[test]
fn each_of_two_players_has_their_own_keys_handling_and_pad() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Versus").choose("Player 2's keys").highlight("DAS").keys("Delete");
    for _ in 0..170 {
        rig.keys("Left");
    }
    rig.choose("Hard drop").keys("W").shows("one of player 1's keys");
    rig.choose("Hard drop")
        .keys("Enter")
        .choose("Name")
        .types("Z")
        .send(Event::Pasted("oë\n".into()))
        .keys("Enter Esc");
    let file = fs::read_to_string(rig.home.folder.join("player2.toml")).unwrap();
    assert!(
        file.contains("drop = [\"Enter\"]")
            && file.contains("name = \"Zoë\"")
            && !file.contains("volume")
    );

    let mut rig = rig.another(Start::Menu);
    rig.choose("Versus").choose("Two players").keys("Enter +A +Left ~9 -A -Left").shows("Zoë");
    let columns = [rig.game(), rig.other_side()].map(|it| it.piece_cells().unwrap()[0].0);
    assert!(columns[0] >= 2 && columns[1] == 0, "{columns:?}");
    rig.keys("Space Up Enter PadUp PadUp").send(Event::Down(DeviceInput::SecondPad(Key::PAD_UP)));
    assert_eq!(
        (rig.game().pieces(), rig.other_side().pieces(), rig.controller.frames()),
        (2, 2, 2)
    );
    rig.top_out("W").keys("Enter").shows("Zoë wins");
}

#[test]
fn a_guest_is_shown_the_rules_of_the_host_and_plays_by_them() {
    let (mut host, mut guest) = (Rig::new(Start::Menu), Rig::new(Start::Menu));
    host.choose("Versus").highlight("Rules").keys("Right").choose("Host a match");
    guest.send(Event::Pasted(INVITATION.to_owned())).keys("Enter");
    together([&mut host, &mut guest], 15);
    for side in [&mut host, &mut guest] {
        side.shows("league rules").keys("Enter");
    }
    together([&mut host, &mut guest], 120);
    assert_eq!([host.game().rules(), guest.game().rules()], [crate::Rules::League; 2]);
}

fn host_and_guest() -> (Rig, Rig) {
    let (mut host, mut guest) = (Rig::repeatable(Start::Menu), Rig::new(Start::Menu));
    host.choose("Versus")
        .highlight("First to")
        .keys("Right")
        .choose("Host a match")
        .snapshot("hosting");
    let invitation = host.controller.context.to_copy.take().unwrap();
    guest
        .send(Event::Pasted(format!("come and play: <{invitation}>.")))
        .keys("Enter")
        .shows("Calling");
    together([&mut host, &mut guest], 15);
    guest.shows("First to 3").keys("Enter");
    together([&mut host, &mut guest], 15);
    host.snapshot("network-lobby").keys("Enter");
    together([&mut host, &mut guest], 120);
    (host, guest)
}

#[test]
fn across_a_network_both_save_the_same_match_and_open_their_own_side() {
    let (mut host, mut guest) = host_and_guest();
    assert_eq!(host.keys("Left Space").game().pieces(), 1);
    guest.keys(&"Space ".repeat(15));
    together([&mut host, &mut guest], 3);
    host.keys("Space");
    together([&mut host, &mut guest], 90);
    host.shows("You win").keys("Enter").shows("Waiting for Guest");
    guest.shows("You lose").choose("Watch the replay");
    assert_eq!(guest.game().seat(), Some(Seat::Two));
    // The guest watches for longer than a link may be silent.
    together([&mut host, &mut guest], 600);
    guest.keys("Esc").shows("Host is ready").keys("R");
    together([&mut host, &mut guest], 20);
    host.shows("1 of 3");
    let [ours, theirs] = [host.close().remove(0), guest.close().remove(0)];
    assert_eq!(ours.to_script(), theirs.to_script());
    assert_eq!(theirs.header().players.own_seat, Seat::Two);
}

#[test]
fn play_waits_only_when_the_other_side_is_half_a_second_behind_and_a_lost_link_is_told() {
    let (mut host, mut guest) = host_and_guest();
    host.keys("Space").send(Event::FocusLost);
    together([&mut host, &mut guest], 30);
    let before = host.game().tick();
    host.keys("~10");
    assert!(host.game().tick() >= before + 9 && !host.text().contains("Waiting"));
    assert_eq!(host.keys("~60").shows("Waiting for Guest").keys("Space").game().pieces(), 2);
    WIRE.with(|wire| wire.is_cut.set(true));
    host.keys("~1").shows("Broken off").shows("The connection is lost.");
    assert!(host.controller.context.failure.is_some());
    let [saved] = host.close().try_into().unwrap();
    assert_eq!((saved.verify().is_ok(), saved.last().pieces()), (true, 1));
}

#[test]
fn the_viewer_shows_both_sides_and_either_can_be_reviewed_or_taken_over() {
    let steps = "cw right 4 drop wait 40 player 2 left drop wait 10 drop 20 wait 1";
    let mut rig =
        Rig::watching(script(&format!("rules modern mode versus players 2 {} {steps}", well(5))));
    rig.keys("~35 Space").snapshot("match-viewer");
    assert_eq!((rig.game().sent(), rig.other_side().pending(), rig.controller.frames()), (4, 4, 2));
    assert_eq!(rig.keys("S Right").game().risen(), 4);
    rig.keys("V End").shows("tops out").keys("S").shows("wins").keys("Esc");
    rig.keys("Enter Enter Space");
    let [alone] = rig.close().try_into().unwrap();
    assert_eq!((alone.setup().players(), alone.last().risen(), alone.last().pieces()), (1, 4, 2));
}
