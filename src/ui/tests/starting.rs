//! The title and the countdown.

use super::*;

fn counting(setup: &str) -> Rig {
    let mut rig = Rig::playing(setup);
    rig.set(Setting::Countdown, 90);
    rig
}

fn count(rig: &Rig) -> Option<String> {
    rig.pane(|pane| if let Pane::Banner(text) = pane { Some(text.clone()) } else { None })
}

#[test]
fn the_first_game_starts_at_once_and_a_restart_counts_down() {
    let mut rig = counting("rules modern");
    assert_eq!(rig.keys("~5").game().tick(), 5);
    let numbers = ["R", "~29", "~1", "~30", "~29", "~1"].map(|keys| count(rig.keys(keys)));
    assert_eq!(numbers.map(Option::unwrap_or_default), ["3", "3", "2", "1", "1", ""]);
    assert_eq!((rig.game().tick(), rig.keys("~5").game().tick()), (0, 5));
}

#[test]
fn only_keys_still_held_act_when_the_count_ends_and_they_are_charged() {
    let mut rig = counting("rules modern pieces OT");
    rig.set(Setting::RepeatRate, 0).keys("R Right Up +Space ~70 +Left ~19");
    assert_eq!(rig.column(), 4);
    assert_eq!(rig.keys("~1").recorded(), "left@0 +left@0 +left@0 +left@0");
}

#[test]
fn resuming_counts_down_and_can_be_paused_again() {
    let mut rig = counting("rules modern");
    assert!(count(rig.keys("~7 Esc Esc ~40")).is_some());
    rig.send(Event::FocusLost).shows("Paused").keys("Enter ~90 Left");
    assert_eq!(rig.recorded(), "left@7");
}

#[test]
fn classic_and_practice_never_count() {
    for setup in ["rules classic", "rules modern mode practice"] {
        assert_eq!(count(counting(setup).keys("R")), None);
        assert_eq!(count(counting(setup).keys("Esc Esc")), None);
    }
}

#[test]
fn the_title_remembers_the_last_mode_and_each_modes_level() {
    let mut rig = Rig::new(Start::Menu);
    rig.highlight("Dig").keys("Right").highlight("Marathon").keys("Right Right Enter");
    assert_eq!(rig.game().level(), 3);
    let mut next = rig.another(Start::Menu);
    next.keys("Down Enter").shows(">Marathon").shows("< level 3 >").shows("start at level");
    assert!(!next.highlight("Ultra").shows("< level 1 >").text().contains("start at level"));
    assert_eq!(next.choose("Dig").game().garbage_goal(), Some(100));

    fs::write(rig.home.of("menu.cache"), r#"{"chosen": "Dig", "options": {"Dig": 0}}"#).unwrap();
    rig.another(Start::Menu).highlight("Dig").shows("< 18 rows >");
}

#[test]
fn the_results_say_why_a_game_did_not_rank() {
    for (start, why) in [
        (fresh("rules modern level 2"), "start at level"),
        (fresh("rules modern mode sprint"), "reach their"),
        (fresh("rules modern mode dig garbage 7"), "No scores are kept"),
        (Start::Play(Plan::Race(script("rules modern drop"))), "A race does not"),
        (taking_over(&script("rules classic left")), "if you take it over"),
    ] {
        Rig::new(start).lose().shows(why);
    }
}

#[test]
fn the_daily_has_the_dates_seed_and_keeps_the_days_best() {
    let mut rig = Rig::new(Start::Menu);
    rig.controller.context.platform.clock = Box::new(|| 1_800_000_000);
    let time = crate::render::figures::exact_time(rig.choose("Daily").finish(2).game().tick());
    rig.shows("known in").keys("Enter").shows("Best").leave();
    rig.highlight("Daily")
        .shows("Your best today")
        .shows(&time)
        .choose("Replays")
        .shows("daily")
        .keys("Esc");
    let faster = crate::home::daily_setup(1_800_000_000).with_level(3).unwrap();
    rig.another(Start::Play(Plan::Seeded(faster))).finish(1);
    rig.choose("Daily").leave().highlight("Daily").shows(&time);
    assert_eq!(rig.close()[0].setup().seed(), 20_270_115);
}
