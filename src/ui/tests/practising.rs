//! Practice and puzzles.

use super::*;
use crate::engine::{Mode, Piece};

const PRACTICE: &str = "rules modern mode practice";
const TUCK: &str = "pieces OO goal lines 2 board XX........ ....XXXXXX ....XXXXXX end";

impl Rig {
    /// Asks for a hint, and presses its keys word for word.
    pub(super) fn follow_the_hint(&mut self) -> &mut Self {
        self.keys("H").comes_to_show("Hint: ");
        let card =
            self.pane(
                |pane| if let Pane::DenseText(lines) = pane { Some(lines.clone()) } else { None },
            );
        let text = card.unwrap().into_iter().map(|line| line.left).collect::<Vec<_>>().join(" ");
        let (hinted, pieces) = (self.outlined(Tone::Good), self.game().pieces());
        for words in text.split_once("Hint: ").unwrap().1.split(", ") {
            match words.split_once(' ') {
                Some((key, "held")) => self.keys(&format!("+{key} ~45 -{key}")),
                Some((key, times)) => {
                    self.keys(&format!("{key} ").repeat(times[1..].parse().unwrap()))
                }
                None => self.keys(words),
            };
        }
        let game = self.game();
        assert!(
            game.pieces() == pieces + 1 && game.last_lock().unwrap().cells()[..] == hinted,
            "{text}\n{game}"
        );
        self.work()
    }
}

fn on_disk(rig: &Rig) -> Game {
    let [file] = rig.files().try_into().unwrap();
    load(&file).last()
}

#[test]
fn undo_and_redo_go_by_piece_and_rewrite_the_one_recording() {
    let mut rig = Rig::playing(PRACTICE);
    let start = rig.game();
    let one = rig.keys("Left ~5 Space").game();
    let two = rig.keys("C Right ~70 Space").game();
    assert_eq!((rig.keys("Up ~9 U").game(), on_disk(&rig)), (one.clone(), one.clone()));
    assert_eq!((rig.keys("U U").game(), on_disk(&rig)), (start.clone(), start));
    assert_eq!((rig.keys("Y Left Y Y").game(), on_disk(&rig)), (two.clone(), two));
    let other = rig.keys("U Space").game();
    assert_eq!(rig.keys("Y").game(), other, "a new piece ends what could be redone");
    assert_eq!(rig.recorded(), "left@0 drop@5 drop@5");
}

#[test]
fn a_top_out_can_be_undone_and_practice_never_ranks() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Practice").keys(&"Space ".repeat(30)).shows("Game over");
    assert!(rig.keys("U").game().is_playing());
    assert!(rig.leave().ranked(PRACTICE).is_empty() && rig.close().len() == 1);
}

#[test]
fn a_retry_deals_the_same_pieces_or_new_ones_after_the_named() {
    let mut rig = Rig::new(taking_over(&script(&format!("{PRACTICE} pieces TI"))));
    let start = rig.game();
    assert_eq!(rig.keys("Space R").game(), start);
    let other = rig.keys("Space Esc").choose("new pieces").game();
    assert_eq!((other.piece(), other.next()[0]), (Some(Piece::T), Piece::I));
    assert_ne!(other.next(), start.next());
    assert_eq!(rig.keys("Space R").game(), other);
}

#[test]
fn strict_finesse_takes_a_piece_back_and_shows_the_right_keys() {
    let mut rig = Rig::playing(&format!("{PRACTICE} pieces OO"));
    rig.keys("Esc").choose("Strict finesse").keys("Esc Left Left Left Left Space");
    assert_eq!(rig.shows("You: left x4").shows("Best: left held").game().pieces(), 0);
    assert_eq!(rig.keys("+Left ~20 -Left Space").game().pieces(), 1);
    assert!(!rig.text().contains("Best:"));
}

#[test]
fn a_puzzle_states_its_goal_says_solved_or_failed_and_keeps_a_tally() {
    let mut rig = Rig::new(Start::Menu);
    rig.chapter("Puzzles")
        .shows("0 of 32 solved")
        .keys("Enter")
        .shows("Clear 2 lines")
        .shows("2 pieces left");
    rig.keys("Space").shows("1 piece left").keys("H").comes_to_show("No way to it");
    rig.keys("Space").shows("Failed").choose("Retry").shows("solved 0 of 1");
    rig.follow_the_hint().follow_the_hint().shows("Solved with help").shows("helped 1 of 2");
    rig.choose("Next")
        .shows("Under the shelf")
        .shows("2/32")
        .keys("Esc")
        .choose("Back")
        .shows("1 of 32 solved");
    let mut next = rig.another(Start::Menu);
    next.highlight("Continue").shows("no game").chapter("Puzzles").shows("> 2 Under");
    rig.another(taking_over(&script(&format!("{PRACTICE} {TUCK}")))).shows("helped 1 of 2");
}

#[test]
fn the_homes_puzzles_are_listed_and_a_file_that_is_none_says_why() {
    let mut rig = Rig::new(Start::Menu);
    fs::create_dir(rig.home.of("puzzles")).unwrap();
    for (name, text) in
        [("a", "rules modern"), ("b", "lefft"), ("mine", &format!("rules modern level 20 {TUCK}"))]
    {
        fs::write(rig.home.of("puzzles").join(format!("{name}.script")), text).unwrap();
    }
    fs::write(rig.home.of("tally.json"), "{").unwrap();
    rig.choose("Course")
        .shows("tally.json: the file is empty or cut off")
        .keys("Left Left")
        .choose("33 a")
        .shows("a.script: it has no `goal`");
    rig.choose("34 b").shows("unknown word `lefft`").choose("35 mine").keys("~99");
    assert_eq!(rig.game().tick(), 0, "gravity waits for a key");
    rig.keys("Left ~99").shows("Failed").shows("solved 0 of 1");
    assert_eq!(
        fs::read_to_string(rig.home.of("tally.json").with_extension("json.damaged")).unwrap(),
        "{"
    );
}

#[test]
fn with_no_goal_the_hint_is_the_bots() {
    let mut rig = Rig::playing(PRACTICE);
    for _ in 0..14 {
        rig.follow_the_hint();
    }
    assert!(rig.game().attack() >= 4 && rig.game().stack().len() < 8, "{}", rig.game());
}

#[test]
fn a_pasted_fumen_opens_in_practice_and_a_pasted_code_in_the_viewer() {
    let game = script("rules modern pieces IT drop");
    let fumen = crate::formats::fumen::export_board(&game.last()).text;
    let mut rig = Rig::new(Start::Menu);
    rig.send(Event::Pasted("hello".into())).shows("Not opened: it is no game");
    let opened = rig.send(Event::Pasted(format!("look: https://example.com/?{fumen} !"))).game();
    assert_eq!((opened.board(), opened.mode()), (game.last().board(), Some(Mode::Practice)));
    rig.leave().send(Event::Pasted(crate::formats::share::write(&game).unwrap())).shows("Help F1");
}

#[test]
fn any_piece_of_a_game_becomes_practice_with_its_board_hold_and_queue() {
    let game =
        script("rules modern mode dig seed 4 hold drop left drop wait 9 hold cw right wait 9 drop");
    let mut rig = Rig::watching(game.clone());
    let (practice, then) =
        (rig.keys("~12 P").game(), game.game_at(game.lock_moments().nth(1).unwrap()));
    assert_eq!(
        (practice.board(), practice.hold(), practice.piece_cells()),
        (then.board(), then.hold(), then.piece_cells())
    );
    assert_eq!((practice.next(), practice.may_hold()), (then.next(), true));
    let dealt: Vec<Piece> = practice.pieces_to_come().take(10).collect();
    assert_eq!(dealt, then.pieces_to_come().take(10).collect::<Vec<_>>());
    Rig::watching(script("left")).keys("P").shows("for modern games");
}

#[test]
fn practising_an_unfinished_game_keeps_it_from_ranking() {
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Space Space").close();
    rig.another(Start::Menu).choose("Replays").keys("Enter End P");
    assert!(rig.another(Start::Menu).choose("Continue").lose().ranked("rules modern").is_empty());
}

#[test]
fn undo_leaves_a_recording_that_has_been_renamed_as_it_was() {
    let mut rig = Rig::playing(PRACTICE);
    rig.keys("Space Space");
    let kept = rig.home.replays.join("kept.replay");
    fs::rename(&rig.files()[0], &kept).unwrap();
    assert_eq!(rig.keys("U").close()[0].last().pieces(), 1);
    assert_eq!(load(&kept).last().pieces(), 2);
}

#[test]
fn a_puzzle_previews_only_its_own_pieces_and_a_solve_counts_once_through_undo_and_redo() {
    let mut rig = Rig::new(taking_over(&script(&format!("{PRACTICE} {TUCK}"))));
    assert_eq!(rig.board().look.previews, 1);
    rig.follow_the_hint().follow_the_hint().keys("U Y U Y").shows("helped 1 of 1");
}

#[test]
fn a_try_that_cannot_be_saved_while_another_copy_has_the_lock_is_saved_later() {
    let mut rig = Rig::new(taking_over(&script(&format!("{PRACTICE} {TUCK}"))));
    let lock = FileSystem::new().lock(&rig.home.of("tally.json")).unwrap();
    rig.keys("Space Space").shows("Failed");
    assert!(!rig.home.of("tally.json").exists());
    drop(lock);
    rig.keys("~181").another(Start::Menu).chapter("Puzzles").keys("Enter").shows("solved 0 of 1");
}

#[test]
fn only_free_practice_can_be_retried_with_new_pieces() {
    let mut rig = Rig::new(Start::Menu);
    assert!(!rig.chapter("Puzzles").keys("Enter Esc").text().contains("new pieces"));
    rig.choose("Back").keys("Esc").chapter("Drills").choose("TKI").work();
    assert!(!rig.keys("Esc").shows("Retry").text().contains("new pieces"));
}

#[test]
fn a_hint_names_the_players_own_keys_follows_the_piece_and_goes_when_it_is_out_of_date() {
    let mut rig = Rig::new(taking_over(&script(&format!(
        "{PRACTICE} pieces O goal lines 2 board XX..XXXXXX XX..XXXXXX end"
    ))));
    rig.bind(Control::Left, "J").keys("H").comes_to_show("Hint: J x2, Space");
    rig.keys("J").shows("Hint: J, Space");
    assert!(!rig.keys("C").text().contains("Hint: ") && rig.outlined(Tone::Good).is_empty());
}

#[test]
fn the_hints_of_the_pco_can_be_followed_word_for_word() {
    let mut rig = Rig::new(Start::Menu);
    rig.chapter("Drills").choose("PCO").work();
    for _ in 0..11 {
        while !rig.text().contains("Solved") {
            rig.follow_the_hint();
        }
        rig.choose("Next").work();
    }
}

#[test]
fn an_openers_outline_follows_the_board_and_says_when_the_shape_is_lost() {
    let mut rig = Rig::repeatable(Start::Menu);
    rig.chapter("Drills").choose("TKI").work();
    let outlined = rig.board().outlines.len();
    assert_eq!(rig.follow_the_hint().board().outlines.len(), outlined - 4);
    assert!(rig.keys("Space Space").shows("The shape is lost").board().outlines.is_empty());
    assert_eq!(rig.keys("U U").board().outlines.len(), outlined - 4);
}

#[test]
fn a_fumen_that_is_pasted_into_practice_becomes_its_position() {
    let game = script("rules modern pieces IT drop").last();
    let mut rig = Rig::playing(PRACTICE);
    rig.send(Event::Pasted(crate::formats::fumen::export_board(&game).text));
    assert_eq!(rig.game().board(), game.board());
}
