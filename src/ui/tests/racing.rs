//! Pace against the best, races, and the tables of dig.

use super::*;

const DIG: &str = "rules modern mode dig garbage 10";

fn headline(rig: &Rig) -> String {
    let text = |Line { left, right, .. }: &Line| format!("{left} {right}");
    rig.pane(|pane| if let Pane::Headline(line) = pane { Some(text(line)) } else { None })
        .unwrap_or_default()
}

fn sprint() -> Replay {
    let mut rig = Rig::playing("rules modern mode sprint seed 1");
    rig.finish(6).close().remove(0)
}

#[test]
fn each_size_of_dig_ranks_by_time_in_its_own_table_and_shows_its_pieces() {
    let mut rig = Rig::new(Start::Menu);
    let slow = rig.highlight("Dig").keys("Left Enter").finish(30).shows("Your best yet").game();
    let quick = rig.keys("Enter").finish(1).shows("Your best yet").game();
    let times = [quick.tick(), slow.tick()].map(crate::render::figures::exact_time);
    assert_eq!((rig.ranked(DIG), rig.ranked("rules modern mode dig")), (times.into(), vec![]));
    rig.keys("Esc").choose("Scores").shows("Dig 10").shows(&format!("{} pcs", quick.pieces()));
}

#[test]
fn a_ranked_game_is_set_against_the_best_and_an_unranked_one_is_not() {
    let mut rig = Rig::new(fresh(DIG));
    assert_eq!(headline(&rig), "Dig 10 ");
    let best = rig.finish(5).game().tick();
    fs::rename(&rig.files()[0], rig.home.replays.join("moved.replay")).unwrap();
    assert_eq!(headline(rig.keys("Enter")), "Best +0.0 s");
    assert_eq!(rig.second_game(), None);
    let gap = f64::from(rig.finish(40).game().tick() - best) / 60.0;
    rig.shows(&format!("+{gap:.2} s"));
    fs::remove_file(rig.home.replays.join("moved.replay")).unwrap();
    assert_eq!(headline(rig.keys("Enter")), "Best +0.0 s", "the next best stands in");
    assert_eq!(headline(&rig.another(fresh(&format!("{DIG} level 2")))), "Dig 10 ");
}

#[test]
fn the_gap_is_nothing_at_the_rivals_own_pace_and_grows_while_standing_still() {
    let rival = sprint();
    let mut rig = Rig::new(Start::Play(Plan::Race(rival.clone())));
    for pieces in 1..50 {
        assert_eq!(headline(rig.place(pieces, 6)), "Race +0.0 s");
    }
    assert_eq!(rig.second_game(), Some(rival.at(rig.game().tick())));
    let gap = |rig: &Rig| headline(rig)[5..].trim_end_matches(" s").parse::<f64>().unwrap();
    let before = gap(rig.keys("~200"));
    assert!(before > 1.0 && (gap(rig.keys("~60")) - before - 1.0).abs() < 0.01);

    let mut rig = Rig::new(Start::Play(Plan::Race(rival.clone())));
    assert!(gap(rig.place(50, 3)) < -2.0);
    rig.finish(3).shows(&format!("-{:.2} s", f64::from(rival.last().tick()) / 120.0));
}

#[test]
fn a_race_starts_from_the_viewer() {
    let mut rig = Rig::watching(sprint());
    assert_eq!(headline(rig.keys("~100 R")), "Race +0.0 s");
    assert_eq!(rig.game().tick(), 0);
}

#[test]
fn a_paused_game_that_cannot_rank_can_be_watched() {
    let mut rig = Rig::playing("rules modern");
    let paused = rig.keys("Space ~9 Space Esc").game();
    assert_eq!(rig.choose("Watch the replay").keys("End").game(), paused);

    rig.keys("Esc").shows("Paused");
}

#[test]
fn the_bot_is_raced_on_the_same_pieces_at_the_chosen_pace_and_a_restart_deals_afresh() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Versus")
        .highlight("Race the bot")
        .keys("Right Right Right")
        .shows("2.0 pieces/s")
        .shows("no score");
    let start = rig.keys("Enter").game();
    assert_eq!(rig.until(|rig| rig.second_game().is_some()).second_game(), Some(start.clone()));
    assert_eq!(rig.keys("~300").second_game().unwrap().pieces(), 10);
    assert_ne!(rig.keys("R").game(), start);
    assert!(
        rig.finish(1).shows("A race does not count").ranked("rules modern mode sprint").is_empty()
    );
}

#[test]
fn an_idle_title_shows_the_bot_until_any_key_and_records_nothing() {
    let mut rig = Rig::new(Start::Menu);
    assert!(rig.keys("~1100 Down ~1100").boards().is_empty());
    rig.keys("~101").shows("The bot plays").work();
    let game = rig.keys("~1200").game();
    assert!(game.pieces() >= 49 && game.attack() > 20, "{game}");
    assert!(rig.keys("Enter").shows(">More modes").close().is_empty());
}
