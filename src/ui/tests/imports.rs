//! Other games' replays on the screens.

use super::*;
use crate::formats::imports;
use crate::home::Importer;

const MATCH: &str = include_str!("../../../tests/support/imports/match.ttrm");
const ULTRA: &str = include_str!("../../../tests/support/imports/ultra.txt");

#[test]
fn a_pasted_jstris_code_is_watched_and_can_be_taken_over() {
    let mut rig = Rig::new(Start::Menu);
    rig.send(Event::Pasted(ULTRA.into())).keys("~5");
    let column = rig.column();
    assert_eq!((column, rig.keys("~8").column()), (3, 0));
    rig.keys("Right Enter").shows("Modern rules from here on").keys("Enter Space ~1");
    assert_eq!(rig.game().board()[19], "TTTSS.....");
    let saved = rig.close();
    assert!(saved[0].verify().is_ok() && saved[0].is_imported());
    assert_eq!(saved[0].last().pieces(), 2);
}

#[test]
fn a_match_lists_its_rounds_and_shows_both_boards_of_one() {
    let mut rig = Rig::new(Start::Menu);
    rig.send(Event::Pasted(MATCH.into())).shows("1 left").shows("won 1").shows("3 right");
    rig.choose("not read").shows("has 9 pieces");
    rig.choose("3 right").keys("End");
    let other = rig.second_game().unwrap();
    assert_eq!((rig.game().pieces(), other.pieces()), (0, 1));
    rig.keys("Escape").shows("Rounds");
}

#[test]
fn insights_reports_only_on_the_imported_games_of_the_player() {
    let mut rig = Rig::new(Start::Menu);
    let mut import = |text: &str, player: &str| {
        let home = &mut rig.controller.context.home;
        let mut importer = Importer::new(home, player).unwrap();
        for game in imports::read(text.as_bytes()).unwrap().unwrap().rounds.into_iter().flatten() {
            importer.keep(home, game, 1_000_000, 0).unwrap();
        }
    };
    import(MATCH, "right");
    import(ULTRA, "");
    rig.choose("Insights").shows("TETR.IO").shows("2 rounds");
    assert!(!rig.text().contains("Other games"), "{}", rig.text());
    rig.keys("Escape").choose("Replays").highlight("ultra").shows("Jstris");
}
