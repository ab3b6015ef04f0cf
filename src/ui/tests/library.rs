//! Replays: figures, filters, names, stars and deleting.

use super::*;
use crate::app::front::farewell;
use crate::render::figures::exact_time;

/// Newest first: a lost endless game, a left sprint, and two finished ones. Returns their times too.
fn four_games() -> (Rig, [String; 2]) {
    let mut rig = Rig::new(Start::Menu);
    let best = exact_time(rig.choose("Sprint").finish(1).game().tick());
    let second = exact_time(rig.keys("Enter").finish(2).game().tick());
    rig.keys("Enter Space").leave().choose("Endless").lose().keys("Esc").choose("Replays");
    (rig, [best, second])
}

fn rows(rig: &Rig) -> Vec<String> {
    rig.list().unwrap().lines.into_iter().map(|line| line.right.trim().into()).collect()
}

#[test]
fn each_game_shows_its_modes_figure_and_filters_pick_among_them() {
    let (mut rig, [best, second]) = four_games();
    let (best, second) = (best + "!", second + "+");
    assert_eq!(rows(&rig)[1..], ["0/40", &second, &best]);
    assert_eq!(rows(rig.keys("Right").shows("< Sprint >")).len(), 3);
    assert_eq!(rows(rig.keys("F Up Up Right Esc").shows("< Sprint, finished >")), [second, best]);
    rig.keys("Down").shows("best #1").keys("Right").shows("No such games");
}

#[test]
fn names_and_stars_follow_the_game_through_a_rename() {
    let (mut rig, [best, _]) = four_games();
    rig.keys("End S").types("n").types("quick qsf é!x").keys("Backspace Enter");
    fs::rename(&rig.files()[0], rig.home.replays.join("moved.replay")).unwrap();
    let mut next = rig.another(Start::Menu);
    assert_eq!(rows(next.choose("Replays").keys("Left").shows("*quick qsf é!")), [best + "!"]);
    next.keys("F2").types("x").keys("Esc").shows("*quick qsf é! ").keys("F2 Delete Enter S");
    assert!(!fs::read_to_string(rig.home.of("labels.json")).unwrap().contains("starred"));
}

#[test]
fn a_name_can_be_pasted() {
    let (mut rig, _) = four_games();
    rig.keys("F2").send(Event::Pasted("Zoë's best\n".into())).keys("Enter").shows("> Zoë's best ");
    rig.keys("F2").send(Event::Pasted(String::new())).shows("No text came");
}

#[test]
fn deleting_asks_first_and_takes_a_best_result_with_it_until_it_is_undone() {
    let (mut rig, [best, second]) = four_games();
    let files = rig.files();
    rig.keys("End Delete").shows("and its result").keys("Esc Delete Delete Delete Down");
    assert_eq!(rig.files(), files);
    assert_eq!(rows(rig.keys("Delete Enter")).len(), 3);
    assert_eq!(rig.files().len(), 3);
    assert_eq!(rig.ranked("rules modern mode sprint"), [second.as_str()]);

    rig.another(Start::Menu).choose("Replays").keys("U").shows("Brought back 1 game");
    assert_eq!((rig.files(), rig.ranked("rules modern mode sprint")), (files, vec![best, second]));
}

#[test]
fn tries_at_a_drill_are_listed_apart_from_the_games() {
    let mut rig = Rig::at_the_review();
    rig.find_mark("#7 J: ").keys("P Space R Space").close();
    let mut menu = rig.another(Start::Menu);
    assert_eq!(rows(menu.choose("Replays")).len(), 1);
    assert_eq!(rows(menu.keys("Left Left").shows("< Drills >")).len(), 2);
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
fn quitting_sums_up_the_games() {
    let (mut rig, [best, _]) = four_games();
    let score = rig.close()[3].last().score();
    let summary = farewell::summary(&rig.controller.context.home.saved_games(), &[]);
    let wanted = [
        format!("saved 4 games, the last as {}", rig.saved()[3].display()),
        format!("  sprint: 3 played, 2 finished, the best {best}"),
        format!("  endless: 1 played, 1 finished, the best {score}"),
    ];
    assert_eq!(summary.lines().collect::<Vec<_>>(), wanted);
}

#[test]
fn quitting_calls_no_practice_unfinished() {
    let mut rig = Rig::new(fresh("rules modern mode practice"));
    rig.keys("Space R Space").close();
    let summary = farewell::summary(&rig.controller.context.home.saved_games(), &[]);
    assert_eq!(summary.lines().nth(1), Some("  practice: 2 played"));
}

#[test]
fn the_title_shows_the_best_and_the_continue_that_are_left_after_deleting_and_undeleting() {
    let (mut rig, [best, second]) = four_games();
    rig.keys("End Delete Enter Home Down Delete Enter Esc")
        .shows("no game")
        .highlight("Sprint")
        .shows(&second);
    rig.choose("Replays").keys("U U Esc").shows("sprint 0:00").highlight("Sprint").shows(&best);
}

#[test]
fn the_trash_is_emptied_only_after_a_question() {
    let (mut rig, _) = four_games();
    rig.keys("Delete Enter E").shows("Empty the trash?").keys("Esc").shows("Undelete");
    assert!(!rig.keys("E Enter").shows("The trash is empty").text().contains("Undelete"));
}
