//! Games that are opened from outside stay within reach, and can be kept.

use super::*;

const MATCH: &str = include_str!("../../../tests/support/imports/match.ttrm");
const ULTRA: &str = include_str!("../../../tests/support/imports/ultra.txt");

#[test]
fn an_opened_game_is_still_there_after_a_race_and_a_restart_of_the_program() {
    let mut rig = Rig::new(Start::Menu);
    let end = rig.send(Event::Pasted(ULTRA.into())).keys("End").game();
    assert_eq!(rig.keys("R").leave().choose("Last opened").keys("End").game(), end);
    assert_eq!(rig.another(Start::Menu).choose("Last opened").keys("End").game(), end);
}

#[test]
fn one_key_keeps_a_game_or_all_the_rounds_of_a_match_once() {
    let mut rig = Rig::new(Start::Menu);
    rig.send(Event::Pasted(MATCH.into())).keys("Enter S K").shows("Kept 1 game in Replays.");
    rig.keys("Esc K").shows("Kept 2 games in Replays.");
    assert_eq!(rig.keys("Esc").choose("Replays").keys("Enter").list().unwrap().lines.len(), 2);
    assert!(!rig.keys("Enter").text().contains("Keep"));
}

#[test]
fn a_game_that_names_nobody_is_the_players_own_only_if_they_say_so() {
    let mut rig = Rig::new(Start::Menu);
    rig.set(Setting::Name, 7).send(Event::Pasted(ULTRA.into())).keys("K");
    assert_eq!(rig.controller.context.home.games.own().len(), 0);
    assert_eq!(rig.keys("Y").controller.context.home.games.own().len(), 1);
}

#[test]
fn a_share_code_carries_the_names_only_once_that_is_ticked() {
    let mut rig = Rig::new(Start::Menu);
    rig.send(Event::Pasted(MATCH.into())).keys("Enter");
    let mut names = |keys: &str| {
        let code = rig.keys(keys).controller.context.to_copy.take().unwrap();
        Replay::from_bytes(code.as_bytes()).unwrap().header().players.names().join(" ")
    };
    assert_eq!([names("C"), names("U C")], [" ", "left right"]);
}
