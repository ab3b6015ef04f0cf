//! Only the right games rank, each once, whatever is done to the files.

use super::*;
use crate::replay::{Moment, Origin};

const MODERN: &str = "rules modern";

/// A home with one fresh game that was left after two pieces.
fn left_game() -> Rig {
    let mut rig = Rig::new(fresh(MODERN));
    rig.keys("Space ~5 Space").close();
    rig
}

fn ranks_if_continued(rig: &Rig) -> bool {
    let before = rig.ranked(MODERN).len();
    let mut menu = rig.another(Start::Menu);
    menu.choose("Continue");
    if !menu.text().contains("Any key") {
        menu.keys("End Enter");
    }
    menu.shows("Any key").lose().ranked(MODERN).len() > before
}

#[test]
fn only_fresh_games_from_level_1_rank() {
    let continuing =
        |text: &str| Start::Play(Plan::Continue { past: script(text), is_a_first_try: true });
    for (start, setup, ranks) in [
        (fresh("rules classic"), "rules classic", true),
        (fresh("rules modern mode ultra"), "rules modern mode ultra", true),
        (fresh("rules modern level 2"), MODERN, false),
        (fresh("rules modern mode sprint"), "rules modern mode sprint", false),
        (fresh("rules modern mode dig"), "rules modern mode dig", false),
        (Start::Play(Plan::Seeded(script(MODERN).setup().clone())), MODERN, false),
        (Start::Play(Plan::Race(script("rules modern drop"))), MODERN, false),
        (taking_over(&script("rules modern origin fresh drop")), MODERN, false),
        (continuing("rules modern drop"), MODERN, false),
        (continuing("rules modern origin fresh pieces I drop"), MODERN, false),
        (continuing("rules modern origin fresh held I drop"), MODERN, false),
        (continuing("rules modern origin fresh drop"), MODERN, true),
    ] {
        let mut rig = Rig::new(start);
        assert_eq!(rig.lose().ranked(setup).len(), usize::from(ranks), "{}", rig.text());
    }
}

#[test]
fn sprints_rank_by_time() {
    let rig = Rig::new(Start::Menu);
    let mut times = Vec::new();
    for (seed, last_tick, remark) in
        [(1, 6, "Your best yet"), (2, 12, "#2"), (3, 0, "Your best yet")]
    {
        let setup = format!("rules modern mode sprint seed {seed}");
        let sprint = Replay::from_bytes(&crate::bot::recording(&setup, 200)).unwrap();
        let all_but_the_drop =
            sprint.until(Moment { events: sprint.end().events - 1, ..sprint.end() });
        // The bot's moves all at once, and then a wait that is the whole of the sprint's time.
        let mut past = crate::replay::Builder::new(crate::replay::Header::new(
            sprint.setup().clone(),
            Origin::Fresh,
        ));
        for input in all_but_the_drop.inputs() {
            past.act(input.stroke, 1).unwrap();
        }
        past.wait(last_tick).unwrap();
        let plan = Plan::Continue { past: past.finish(), is_a_first_try: true };
        rig.another(Start::Play(plan)).keys("Space Space").shows("Finished").shows(remark);
        times.push(crate::render::figures::exact_time(last_tick as u32));
    }
    times.sort();
    assert_eq!(rig.ranked("rules modern mode sprint"), times);
}

#[test]
fn a_game_that_was_raced_or_tried_ahead_does_not_rank_when_continued() {
    let peeks: [fn(Replay) -> Plan; 3] = [
        Plan::Race,
        |game| Plan::take_over(&game, Moment::default()).unwrap(),
        |game| Plan::Seeded(game.setup().clone()),
    ];
    for peek in peeks {
        let rig = left_game();
        let game = load(&rig.files()[0]);
        rig.another(Start::Play(peek(game))).lose().close();
        assert!(!ranks_if_continued(&rig));
    }
    let rig = left_game();
    rig.another(Start::Menu).choose("Replays").keys("R ~5").close();
    assert!(rig.files().len() == 1 && !ranks_if_continued(&rig), "even if the race left no file");
}

#[test]
fn a_best_result_is_found_by_its_id_or_shown_as_missing() {
    let mut rig = Rig::new(Start::Menu);
    let over = rig.choose("Classic").lose().game();
    let renamed = rig.home.replays.join("best.replay");
    fs::rename(&rig.files()[0], &renamed).unwrap();
    rig.keys("Esc").choose("Scores").shows(&over.score().to_string()).keys("Enter End");
    assert_eq!(rig.game(), over);
    rig.keys("Esc R Enter ~10")
        .shows("6 points behind")
        .keys(&"Down ".repeat(7))
        .shows("1 point ahead");
    let [race] = rig.close().try_into().unwrap();
    let best = load(&renamed);
    assert_eq!((race.header().origin, race.setup()), (Origin::Raced, best.setup()));

    fs::remove_file(renamed).unwrap();
    rig.another(Start::Menu).choose("Scores").keys("Enter").shows("Its recording is missing");
}
