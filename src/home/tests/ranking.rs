//! Only the right games rank, each once, whatever is done to the files.

use super::*;

#[test]
fn a_best_result_leaves_with_its_game_and_comes_back_with_it() {
    let mut program = Program::new();
    assert_eq!(program.fresh(MODERN).top_out().end(&mut program), Ok(Some(1)));
    assert_eq!(program.fresh(MODERN).place(10).top_out().end(&mut program), Ok(Some(1)));
    let bests = program.bests(MODERN);
    program.delete(program.newest());
    assert_eq!(program.bests(MODERN), bests[1..]);
    assert_eq!(program.home.undelete(Deleted::Games), Ok(1));
    assert_eq!(program.bests(MODERN), bests);
}

#[test]
fn the_second_ending_of_one_game_says_why_it_does_not_rank() {
    for is_table_full in [false, true] {
        let mut first = Program::new();
        for _ in 0..if is_table_full { 10 } else { 0 } {
            first.fresh(MODERN).place(6).top_out().end(&mut first).unwrap();
        }
        first.fresh(MODERN).place(1).leave(&mut first);
        let (saved, mut second) = (first.newest(), first.another());
        let past = first.home.games.load(&saved).unwrap();
        let [slow, quick] = [&mut second, &mut first]
            .map(|it| it.begin(&past, past.sequel_header(Origin::Continued), saved.ids().next()));
        assert_eq!(quick.top_out().end(&mut first), Ok((!is_table_full).then_some(1)));
        assert_eq!(slow.place(10).top_out().end(&mut second), Err(Unranked::EndedBefore));
        fs::remove_file(first.paths.of("scores.json")).unwrap();
        assert_eq!(first.another().bests(MODERN), first.bests(MODERN));
    }
}

#[test]
fn a_game_whose_ranked_ending_was_removed_by_hand_does_not_rank_again() {
    let program = left_game();
    assert!(program.ranks_if_continued());
    fs::remove_file(&program.files()[1]).unwrap();
    let mut again = program.another();
    assert_eq!(again.resume().place(4).top_out().end(&mut again), Err(Unranked::EndedBefore));
}

#[test]
fn copies_that_finish_at_once_lose_nothing_of_each_others() {
    let program = Program::new();
    std::thread::scope(|scope| {
        for (paths, n) in vec![program.paths.clone(); 8].into_iter().zip(1..) {
            scope.spawn(move || {
                COUNTER.set(COUNTER.get() + 100 * n);
                let mut copy = Program::new();
                copy.home = Home::open(Arc::new(FileSystem::new()), paths, Id(n));
                assert!(copy.fresh(MODERN).top_out().end(&mut copy).is_ok());
                while !copy.home.retry_saves().is_empty() {}
                assert_eq!(copy.warnings(), "");
            });
        }
    });
    assert_eq!(
        (program.text_of("scores.json").matches("ticks").count(), program.files().len()),
        (8, 8)
    );
}

#[test]
fn scores_that_are_lost_or_damaged_come_back_from_the_recordings() {
    let mut program = Program::new();
    program.fresh(MODERN).place(10).top_out().end(&mut program).unwrap();
    fs::remove_file(program.paths.of("scores.json")).unwrap();
    assert_eq!(program.fresh(MODERN).top_out().end(&mut program), Ok(Some(2)));
    let wanted = program.bests(MODERN);
    for damaged in ["", "{\"version\": 1, \"results\": [{\"rul"] {
        let copy = Program::in_copy_of(&program.paths.folder);
        fs::write(copy.paths.of("scores.json"), damaged).unwrap();
        let copy = copy.another();
        assert!(copy.warnings().contains("scores.json: "));
        assert_eq!(
            (copy.bests(MODERN), copy.text_of("scores.json.damaged")),
            (wanted.clone(), damaged.into())
        );
    }
    // A kill at game over comes before the end record and the score.
    let file = fs::read(&program.files()[0]).unwrap();
    fs::write(&program.files()[0], &file[..file.len() - 3]).unwrap();
    fs::remove_file(program.paths.of("scores.json")).unwrap();
    assert_eq!(program.another().bests(MODERN), wanted);
}

#[test]
fn a_game_whose_later_pieces_were_seen_does_not_rank_even_if_the_proof_is_deleted() {
    let mut program = left_game();
    let seed = program.newest().summary().unwrap().seed;
    let mut raced = Program::in_copy_of(&program.paths.folder);
    raced.home.note_seen_ahead(seed);
    assert!(!raced.ranks_if_continued());

    program.start(&format!("{MODERN} seed {seed}"), Origin::Seeded).top_out().leave(&mut program);
    assert!(!Program::in_copy_of(&program.paths.folder).ranks_if_continued());
    program.delete(program.newest());
    assert!(!program.ranks_if_continued());
}

#[test]
fn a_friends_games_never_rank() {
    let (mut friend, program) = (left_game(), Program::new());
    friend.fresh(MODERN).top_out().end(&mut friend).unwrap();
    fs::rename(&friend.paths.replays, &program.paths.replays).unwrap();
    assert!(!program.ranks_if_continued() && program.another().bests(MODERN).is_empty());
    fs::copy("replays/released/1-classic-window.replay", program.paths.replays.join("c.replay"))
        .unwrap();
    assert!(!program.ranks_if_continued());
}

#[test]
fn a_home_that_loses_its_id_still_owns_its_games() {
    let harms: [fn(&Paths); 3] = [
        |paths| fs::write(paths.of("home.json"), "{").unwrap(),
        |paths| fs::remove_file(paths.of("home.json")).unwrap(),
        |paths| {
            fs::remove_file(paths.of("home.json"))
                .and(fs::remove_file(paths.of("home.id")))
                .unwrap()
        },
    ];
    for harm in harms {
        let mut program = left_game();
        program.fresh(MODERN).top_out().end(&mut program).unwrap();
        harm(&program.paths);
        assert!(program.ranks_if_continued());
    }
    let mut program = Program::new();
    let game = program.fresh(MODERN).place(1);
    fs::remove_dir_all(&program.paths.folder).unwrap();
    game.place(1).leave(&mut program);
    assert!(program.ranks_if_continued());
}

#[test]
fn what_a_newer_blocktape_put_in_the_scores_stays() {
    let after_a_game = |scores: &str| {
        let mut program = Program::new();
        fs::write(program.paths.of("scores.json"), scores).unwrap();
        program.fresh(MODERN).top_out().end(&mut program).unwrap();
        program.text_of("scores.json")
    };
    let newer = "{\"version\": 2, \"tables\": {}}";
    assert_eq!(after_a_game(newer), newer);
    let released = fs::read_to_string("replays/released/home-1/scores.json").unwrap();
    let saved = after_a_game(&released.replace("\"date\"", "\"note\": 1, \"date\""));
    assert_eq!((saved.matches("note").count(), saved.matches("date").count()), (3, 4));
}
