//! Replays: figures, filters, names, stars and deleting.

use super::*;
use crate::app::front::farewell;
use crate::render::figures::exact_time;

/// Newest first: a lost endless game, a left sprint, and two finished ones. Returns their times too.
fn home() -> (Rig, [String; 2]) {
    let mut rig = Rig::new(Start::Menu);
    let best = exact_time(rig.choose("Sprint").finish(1).game().tick());
    let second = exact_time(rig.keys("Enter").finish(2).game().tick());
    rig.keys("Enter Space").leave().choose("Endless").lose().keys("Esc").choose("Replays");
    (rig, [best, second])
}

fn rows(rig: &Rig) -> Vec<String> {
    let lines = rig.scene().panel.unwrap().lines.into_iter().skip(1);
    lines.take_while(|line| !line.left.is_empty()).map(|line| line.right.trim().into()).collect()
}

#[test]
fn each_game_shows_its_modes_figure_and_filters_pick_among_them() {
    let (mut rig, [best, second]) = home();
    let (best, second) = (best + "!", second + "+");
    assert_eq!(rows(&rig)[1..], ["0/40", &second, &best]);
    assert_eq!(rows(rig.keys("Right").shows("< Sprint >")).len(), 3);
    assert_eq!(rows(rig.keys("F").shows("< Sprint, finished >")), [second, best]);
    rig.keys("Down").shows("best #1").keys("Right").shows("No such games");
}

#[test]
fn names_and_stars_follow_the_game_through_a_rename_and_a_lost_cache() {
    let (mut rig, [best, _]) = home();
    rig.keys("End S").types("n").types("quick qsf é!x").keys("Backspace Enter");
    fs::rename(&rig.files()[0], rig.home.replays.join("moved.replay")).unwrap();
    fs::remove_file(&rig.home.index).unwrap();
    let mut next = rig.another(Start::Menu);
    assert_eq!(rows(next.choose("Replays").keys("Left").shows("*quick qsf ?!")), [best + "!"]);
    next.keys("F2").types("x").keys("Esc").shows("*quick qsf ?! ").keys("F2 Delete Enter S");
    assert!(!fs::read_to_string(&rig.home.labels).unwrap().contains("starred"));
}

#[test]
fn a_damaged_labels_file_is_never_overwritten_and_the_typed_name_stays() {
    let (mut rig, _) = home();
    fs::write(&rig.home.labels, "{\"games\": {").unwrap();
    rig.keys("F2").types("mine").keys("Enter").shows("labels.json: damaged at line 1");
    assert_eq!(fs::read_to_string(&rig.home.labels).unwrap(), "{\"games\": {");
    fs::remove_file(&rig.home.labels).unwrap();
    rig.keys("Enter").shows("> mine");
}

#[test]
fn deleting_asks_first_and_any_other_key_keeps_the_game() {
    let (mut rig, _) = home();
    let files = rig.files();
    rig.keys("End Delete")
        .shows("Delete it for good? It is a")
        .keys("Esc Delete Delete Delete Down");
    assert_eq!(rig.files(), files);
    assert_eq!(rows(rig.keys("Delete Enter")).len(), 3);
    assert_eq!(rig.files(), files[1..]);
}

#[test]
fn a_game_in_play_is_not_deleted() {
    let mut player = Rig::new(fresh("rules modern"));
    player
        .keys("Space")
        .another(Start::Menu)
        .choose("Replays")
        .keys("Delete Enter")
        .shows("being played");
    assert_eq!(player.files().len(), 1);
}

#[test]
fn deleting_a_look_ahead_does_not_let_the_game_rank() {
    let mut rig = Rig::new(fresh("rules modern"));
    let game = rig.keys("Space").close().remove(0);
    rig.another(Start::Play(Plan::Seeded(game.setup().clone()))).lose().close();
    rig.another(Start::Menu).choose("Replays").keys("Delete Enter");
    assert_eq!(rig.files().len(), 1);
    assert!(rig.another(Start::Menu).choose("Continue").lose().ranked("rules modern").is_empty());
}

#[test]
fn quitting_sums_up_the_games() {
    let (mut rig, [best, _]) = home();
    let score = rig.close()[3].last().score();
    let summary = farewell::summary(&rig.controller.context.outside.store.saved(), &[]);
    let wanted = [
        format!("saved 4 games, the last as {}", rig.saved()[3].display()),
        format!("  sprint: 3 played, 2 finished, the best {best}"),
        format!("  endless: 1 played, 1 finished, the best {score}"),
    ];
    assert_eq!(summary.lines().collect::<Vec<_>>(), wanted);
}
