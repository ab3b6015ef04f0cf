//! The league rules on the screens.

use super::*;
use crate::engine::{Carried, Piece, Rules};
use crate::formats::imports;
use crate::home::Importer;
use crate::render::Look;
use crate::ui::{MatchPlan, Opponent};
use crate::versus::BotLevel;

const RECENT_MATCH: &str = include_str!("../../../tests/support/imports/golden/tetrio-2026.ttrm");
pub(super) const OLDER_MATCH: &str =
    include_str!("../../../tests/support/imports/golden/tetrio-2023.ttrm");
const NOTICE: &str = "rules from here on";
const S_SLOT: &str = "pieces SIT board XXXX..XXXX XXX..XXXXX .XXXXXXXXX end";

pub(super) fn first_round(file: &str) -> Replay {
    imports::read(file.as_bytes()).unwrap().unwrap().rounds.remove(0).unwrap()
}

/// The file lacks only the growth of attack to have the league's options.
fn league_round() -> Replay {
    let growth = r#""options":{"garbageincrease":0.008,"garbagemargin":10800,"#;
    first_round(&RECENT_MATCH.replace(r#""options":{"#, growth))
}

fn tower(rows: usize) -> String {
    format!("board {} end", "XX........ ".repeat(rows))
}

/// The bot is never given time to think, so nothing here depends on its moves.
fn against_the_bot(setup: &str) -> Rig {
    let setup = script(&format!("rules league mode versus players 2 {setup}")).setup().clone();
    let plan = MatchPlan::new(Opponent::level(BotLevel::nearest(1)), 1);
    Rig::repeatable(Start::Versus(MatchPlan { setup, seed: Some(1), ..plan }))
}

#[test]
fn the_menus_offer_the_rules_and_remember_them() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Versus").highlight("Rules").shows("< modern >").keys("Right").shows("< league >");
    assert_eq!(rig.choose("Against the bot").game().rules(), Rules::League);

    let mut again = rig.another(Start::Menu);
    again.choose("Versus").choose("Two players").shows("league rules").keys("Enter");
    assert_eq!(again.second_game().unwrap().rules(), Rules::League);

    let mut again = rig.another(Start::Menu);
    again.highlight("Practice").shows("< league >").keys("Enter");
    assert_eq!(again.game().rules(), Rules::League);
    again.leave().highlight("Practice").keys("Left Enter");
    assert_eq!(again.game().rules(), Rules::Modern);
}

#[test]
fn a_spin_is_named_and_charges_a_surge_which_an_undo_takes_back() {
    let setup = script(&format!("rules league chain 4 {S_SLOT}")).setup().clone();
    let mut rig = Rig::repeatable(Start::Play(Plan::Seeded(setup)));
    assert!(!rig.shows("Chain 4").text().contains("SURGE"));
    rig.keys(&format!("X Left {} X Space ~10", "Down ".repeat(20)));
    rig.shows("B2B S-SPIN").shows("DOUBLE +3").shows("Chain 5").shows("SURGE 4");
    rig.snapshot("league-surge").set(Setting::Look, 1).snapshot("league-surge-retro");
    assert!(!rig.keys("U").shows("Chain 4").text().contains("SURGE"));
    rig.keys("Y").shows("SURGE 4").keys("R").shows("Chain 4");
}

#[test]
fn both_boards_of_a_match_show_their_chain_and_the_top_of_their_stack() {
    let mut rig = against_the_bot(&format!("chain 7 pieces T {}", tower(23)));
    assert_eq!(rig.keys("~1").text().matches("SURGE 6").count(), 2);
    assert_eq!(rig.text().matches("6 more below").count(), 2);
    rig.snapshot("league-high-match").set(Setting::Look, 1).snapshot("league-high-match-retro");
}

#[test]
fn the_falling_piece_and_the_top_of_the_stack_are_in_view_however_high() {
    for (rows, style) in (16..=40).flat_map(|it| [(it, Style::Modern), (it, Style::Retro)]) {
        let game = script(&format!("rules league pieces T {}", tower(rows))).last();
        let scene = |room: Room, outlined: Option<(i32, i32)>| {
            let outlines = Vec::from_iter(outlined.map(|cell| (cell, Tone::Good)));
            let board = BoardView::new(&game, Look { style, ..Look::default() });
            let mut scene = Scene::new(room);
            scene.add_board(0, BoardView { outlines, ..board });
            scene
        };
        let plain = scene(Room::pixels(1), None).to_picture();
        for cell in game.piece_cells().unwrap().into_iter().chain([(1, 20 - rows as i32)]) {
            let place = format!("{cell:?} over {rows} rows in {style}");
            assert!(scene(Room::pixels(1), Some(cell)).to_picture() != plain, "{place}");
            assert!(
                scene(Room::characters(1), Some(cell)).to_grid().text().contains("()"),
                "{place}"
            );
        }
    }
}

#[test]
fn an_imported_piece_is_in_view_from_its_spawn_and_the_view_stays_still() {
    let round = league_round();
    let game = round.at(1);
    assert!(game.piece_cells().unwrap().iter().all(|&(_, y)| y < -1));
    let mut scene = Scene::new(Room::characters(1));
    scene.add_board(0, BoardView::new(&game, Look::default()));
    let text = scene.to_grid().text();
    let tiles = text.lines().map(|line| line.chars().skip(14).take(20).collect::<String>());
    assert_eq!(tiles.collect::<String>().matches("[]").count(), 4, "{text}");
    assert!(!text.contains("more below"), "{text}");
}

#[test]
fn playing_on_from_an_import_says_so_only_if_the_rules_change() {
    for (round, rules) in
        [(league_round(), Rules::League), (first_round(OLDER_MATCH), Rules::Modern)]
    {
        for key in ["P", "Enter"] {
            let mut rig = Rig::watching(round.clone());
            rig.keys("Right Right").keys(key);
            assert_eq!(rig.game().rules(), rules);
            assert_eq!(rig.text().contains(NOTICE), rules == Rules::Modern, "{}", rig.text());
        }
    }
    let mut rig = Rig::repeatable(Start::Watch(Viewing::of(first_round(OLDER_MATCH))));
    rig.keys("Right P").snapshot("rules-change");
    assert!(!rig.keys("Space ~1").text().contains(NOTICE));
    rig.keys("R").shows(NOTICE);
}

#[test]
fn the_editor_keeps_the_rules_the_chain_and_the_combo_of_a_position() {
    let mut rig = Rig::playing(&format!("rules league chain 6 combo 2 elapsed 600 {S_SLOT}"));
    rig.keys("Esc").choose("Edit the board").shows("league rules").shows("SURGE 5");
    rig.keys("Esc").choose("Chain").shows("0:10").snapshot("editor-league-menu").keys("Esc ~1");

    let mut again = rig.another(Start::Menu);
    again.choose("Board editor").keys("Enter Space ~1");
    let setup = again.close().pop().unwrap().setup().clone();
    let carried = [Carried::Chain, Carried::Combo, Carried::Elapsed].map(|it| setup.carried(it));
    assert_eq!((setup.rules(), carried, setup.pieces()[0]), (Rules::League, [7, 2, 600], Piece::S));

    rig.keys("Esc").choose("Rules").keys("Esc");
    assert_eq!((rig.game().rules(), rig.game().chain()), (Rules::Modern, 0));
    assert_eq!((rig.keys("U").game().rules(), rig.game().chain()), (Rules::League, 7));
}

#[test]
fn league_practice_is_continued_and_shared_with_its_rules() {
    let mut rig = Rig::playing("rules league chain 6");
    rig.keys(&"Left Left Left Space Right Right Right Space ".repeat(5)).keys("~1");
    let [saved] = rig.close().try_into().unwrap();
    let mut again = rig.another(Start::Menu);
    again.highlight("Continue").shows("league").keys("Enter").shows("SURGE 5");
    assert_eq!(again.game(), saved.last());

    let mut guest = Rig::new(Start::Menu);
    guest
        .send(Event::Pasted(crate::formats::share::write(&saved).unwrap()))
        .keys("End")
        .shows("SURGE 5");
}

#[test]
fn each_rule_set_has_its_own_record_against_the_bot_and_its_own_filter() {
    let mut rig = against_the_bot("");
    rig.keys(&"Space ".repeat(25)).keys("~1").shows("You lose").shows("0 won, 1 lost").close();

    let mut again = rig.another(Start::Menu);
    again.choose("Versus").shows("0 won, 0 lost").highlight("Rules").keys("Right");
    again.highlight("Against the bot").shows("0 won, 1 lost").keys("Esc");
    again.choose("Replays").keys("Left Left Left").shows("League rules").shows("league versus");
    again.keys("Left").shows("Modern rules").shows("No such games");
}

#[test]
fn a_league_match_that_was_kept_as_modern_is_mended_in_place() {
    let round = league_round();
    let as_modern = round.without_checks().to_script().replacen("league", "modern", 1);
    let mut rig = Rig::new(Start::Menu);
    let home = &mut rig.controller.context.home;
    let mut importer = Importer::new(home, "ann").unwrap();
    let old = importer.keep(home, script(&as_modern), 1_000_000, 0).unwrap();
    let new = importer.keep(home, round, 1_000_000, 0).unwrap();
    importer.finish(home);
    assert_eq!((new.id, new.is_new, new.is_mended), (old.id, false, true));
    let [file] = rig.files().try_into().unwrap();
    assert_eq!(load(&file).setup().rules(), Rules::League);
    rig.choose("Insights").shows("TETR.IO league").shows("1 round");
}
