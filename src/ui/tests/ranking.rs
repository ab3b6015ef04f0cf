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

fn copy_home(from: &Paths) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    let root = from.replays.parent().unwrap();
    for entry in walkdir::WalkDir::new(root).into_iter().flatten().filter(|it| it.path().is_file())
    {
        let to = folder.path().join(entry.path().strip_prefix(root).unwrap());
        fs::create_dir_all(to.parent().unwrap()).and_then(|()| fs::copy(entry.path(), to)).unwrap();
    }
    Rig::inside(folder.into(), Start::Menu)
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
        rig.another(Start::Play(plan)).keys("Space").shows("Finished").shows(remark);
        times.push(crate::render::figures::exact_time(last_tick as u32));
    }
    times.sort();
    assert_eq!(rig.ranked("rules modern mode sprint"), times);
}

#[test]
fn copies_that_finish_at_once_lose_nothing_of_each_others() {
    let rig = Rig::new(Start::Menu);
    std::thread::scope(|scope| {
        for (home, n) in vec![rig.home.clone(); 8].into_iter().zip(1..) {
            scope.spawn(move || {
                let mut copy = Controller::new(fresh(MODERN), copy_number(n, home));
                for _ in 0..30 {
                    copy.handle(Event::Down(Key::SPACE));
                    copy.handle(Event::Up(Key::SPACE));
                }
                while !copy.context.try_again().is_empty() {}
                assert_eq!(copy.context.messages.take_warnings(), [""; 0]);
            });
        }
    });
    assert_eq!(fs::read_to_string(rig.home.of("scores.json")).unwrap().matches("ticks").count(), 8);
    assert_eq!(rig.files().len(), 8);
}

#[test]
fn scores_that_are_lost_or_damaged_come_back_from_the_recordings() {
    let mut rig = Rig::new(fresh(MODERN));
    let wanted = rig.lose().keys("Enter").lose().ranked(MODERN);
    assert_eq!(wanted.len(), 2);
    for damaged in ["", "{\"version\": 1, \"results\": [{\"rul"] {
        let copy = copy_home(&rig.home);
        fs::write(copy.home.of("scores.json"), damaged).unwrap();
        assert_eq!(copy.another(Start::Menu).shows("scores.json: ").ranked(MODERN), wanted);
        assert_eq!(
            fs::read_to_string(copy.home.of("scores.json").with_extension("json.damaged")).unwrap(),
            damaged
        );
    }
    // A kill at game over leaves this, since it comes before the end record and the score.
    let file = fs::read(&rig.files()[0]).unwrap();
    fs::write(&rig.files()[0], &file[..file.len() - 3]).unwrap();
    fs::remove_file(rig.home.of("scores.json")).unwrap();
    assert_eq!(rig.ranked(MODERN), wanted);
    assert!(rig.home.of("scores.json").exists());
}

#[test]
fn a_continued_game_ranks_once_whatever_becomes_of_its_parts() {
    let rig = left_game();
    assert!(ranks_if_continued(&rig));
    let [first, second] = rig.files().try_into().unwrap();
    fs::File::options()
        .write(true)
        .open(&first)
        .unwrap()
        .set_modified(std::time::SystemTime::now())
        .unwrap();
    fs::copy(&first, first.with_file_name("zz.replay")).unwrap();
    fs::copy(&second, second.with_file_name("aa.replay")).unwrap();
    let copy = copy_home(&rig.home);
    assert_eq!(
        copy.another(Start::Menu).highlight("Continue").shows("no game").ranked(MODERN).len(),
        1
    );

    fs::remove_file(&second)
        .and_then(|()| fs::remove_file(second.with_file_name("aa.replay")))
        .unwrap();
    assert!(!ranks_if_continued(&rig));
}

#[test]
fn a_moved_or_renamed_game_still_ranks_when_it_is_continued() {
    let rig = copy_home(&left_game().home);
    fs::rename(&rig.files()[0], rig.home.replays.join("mine.replay")).unwrap();
    assert!(ranks_if_continued(&rig));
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
fn a_friends_games_never_rank() {
    let mut finished = Rig::new(fresh(MODERN));
    let old = fs::read("replays/released/1-classic-window.replay").unwrap();
    let rig = Rig::new(Start::Menu);
    fs::create_dir(&rig.home.replays).unwrap();
    for (from, name) in [(&left_game(), "a.replay"), (finished.lose(), "b.replay")] {
        fs::copy(&from.files()[0], rig.home.replays.join(name)).unwrap();
    }
    assert!(!ranks_if_continued(&rig) && rig.ranked(MODERN).is_empty());
    fs::write(rig.home.replays.join("c.replay"), old).unwrap();
    assert!(rig.another(Start::Menu).choose("Continue").lose().ranked("rules classic").is_empty());
}

#[test]
fn a_best_result_is_found_by_its_id_or_shown_as_missing() {
    let mut rig = Rig::new(Start::Menu);
    let over = rig.choose("Classic").lose().game();
    let renamed = rig.home.replays.join("best.replay");
    fs::rename(&rig.files()[0], &renamed).unwrap();
    rig.keys("Esc").choose("Scores").shows(&over.score().to_string()).keys("Enter End");
    assert_eq!(rig.game(), over);
    rig.keys("Esc R ~10").shows("6 points behind").keys(&"Down ".repeat(7)).shows("1 point ahead");
    let [race] = rig.close().try_into().unwrap();
    let best = load(&renamed);
    assert_eq!((race.header().origin, race.setup()), (Origin::Raced, best.setup()));

    fs::remove_file(renamed).unwrap();
    rig.another(Start::Menu).choose("Scores").keys("Enter").shows("Its recording is missing");
}

#[test]
fn a_lost_ledger_is_mended_from_the_scores() {
    let mut rig = Rig::new(fresh(MODERN));
    rig.lose().keys("Enter Space").close();
    fs::write(rig.home.of("home.json"), "{").unwrap();
    rig.another(Start::Menu).shows("home.json: the file is empty or cut off");
    assert!(ranks_if_continued(&rig));
}

#[test]
fn a_home_of_release_1_opens_with_its_scores_and_its_games_to_continue() {
    let rig = copy_home(&home("replays/released/home-1-played".as_ref()));
    let before = rig.ranked(MODERN);
    assert_eq!(before.len(), 2, "one played whole, and one continued");
    let files = rig.files();
    fs::rename(&files[0], rig.home.replays.join("renamed.replay")).unwrap();
    fs::remove_file(rig.home.of("index.cache")).unwrap();
    let mut menu = rig.another(Start::Menu);
    assert_eq!(menu.ranked(MODERN), before);
    for place in ["", "Down"] {
        menu.choose("Scores").keys(place).keys("Enter").shows("F1 help").keys("Esc Esc");
    }
    menu.shows("endless 0:0");
    assert!(ranks_if_continued(&rig));
}

#[test]
fn what_a_newer_blocktape_put_in_the_scores_stays() {
    let released = fs::read_to_string("replays/released/home-1/scores.json").unwrap();
    let after_a_game = |scores: &str| {
        let mut rig = Rig::new(Start::Menu);
        fs::write(rig.home.of("scores.json"), scores).unwrap();
        fs::read_to_string(rig.choose("Classic").lose().home.of("scores.json")).unwrap()
    };
    let newer = "{\"version\": 2, \"tables\": {}}";
    assert_eq!(after_a_game(newer), newer);
    let saved = after_a_game(&released.replace("\"date\"", "\"note\": 1, \"date\""));
    assert_eq!((saved.matches("note").count(), saved.matches("date").count()), (3, 4));
}

#[test]
fn a_ledger_lost_before_any_score_is_mended() {
    let mut rig = Rig::new(fresh(MODERN));
    fs::remove_dir_all(rig.keys("Space").home.replays.parent().unwrap()).unwrap();
    rig.keys("Space").close();
    assert!(ranks_if_continued(&rig));

    let rig = left_game();
    fs::remove_file(rig.home.of("home.json")).unwrap();
    assert!(ranks_if_continued(&rig));
}

#[test]
fn a_home_of_release_1_restored_over_a_new_one_is_still_ours() {
    let old = home("replays/released/home-1-played".as_ref());
    let rig = Rig::new(Start::Menu);
    fs::copy(old.of("scores.json"), rig.home.of("scores.json"))
        .and_then(|_| fs::create_dir(&rig.home.replays))
        .unwrap();
    rig.another(Start::Menu).highlight("Continue").shows("no game");
    for entry in old.replays.read_dir().unwrap().flatten() {
        fs::copy(entry.path(), rig.home.replays.join(entry.file_name())).unwrap();
    }
    assert!(ranks_if_continued(&rig));
}

#[test]
fn a_game_that_release_1_ranked_does_not_rank_again() {
    let rig = copy_home(&home("replays/released/home-1-played".as_ref()));
    let is_sequel = |path: &PathBuf| load(path).header().origin == Origin::Continued;
    let files = rig.files();
    let sequel = files.iter().position(is_sequel).unwrap();
    files[sequel..].iter().for_each(|path| fs::remove_file(path).unwrap());
    assert!(!ranks_if_continued(&rig));
}

#[test]
fn a_place_is_counted_among_scores_that_were_lost() {
    let mut rig = Rig::new(fresh(MODERN));
    rig.keys(&"Left Left Left Space Right Right Right Space ".repeat(5)).lose();
    fs::remove_file(rig.home.of("scores.json")).unwrap();
    rig.another(fresh(MODERN)).lose().shows("#2");
}

#[test]
fn a_home_of_release_2_opens_with_its_settings_scores_labels_and_tally() {
    let mut rig = copy_home(&home("replays/released/home-2".as_ref()));
    assert_eq!(rig.controller.context.messages.take_warnings(), [""; 0]);
    rig.choose("Settings").shows("165 ms").shows("retro").highlight("Pad hold L3").keys("Esc");
    rig.choose("Replays").shows("*first dig").shows("best #1").keys("Esc");
    rig.choose("Puzzles").choose("Slide under").shows("solved 1 of 2");
    // With the recording gone, only the file can have the result.
    fs::remove_dir_all(&rig.home.replays).unwrap();
    assert_eq!(rig.ranked("rules modern mode dig garbage 10").len(), 1);
}

#[test]
fn a_home_of_release_2_that_only_its_order_cache_vouches_for_keeps_its_ranks() {
    let rig = copy_home(&home("replays/released/home-2-order".as_ref()));
    assert_eq!(rig.ranked(MODERN), ["218"]);
    for file in ["order.cache", "index.cache", "home.json", "scores.json"] {
        fs::remove_file(rig.home.of(file)).unwrap();
        assert_eq!(rig.ranked(MODERN), ["218"], "without {file}");
    }
    assert!(ranks_if_continued(&rig));
}
