//! The library's matches, its filters, and importing into it.

use super::*;

const MATCH: &str = include_str!("../../../tests/support/imports/match.ttrm");
const ULTRA: &str = include_str!("../../../tests/support/imports/ultra.txt");
const DAY: u64 = 24 * 60 * 60;

/// Returns a script of one round between these players. The seed tells it from the others.
fn round(seed: u64, [first, second]: [&str; 2], loser: u32) -> String {
    format!(
        "rules league mode versus players 2 source tetrio origin imported names \"{first}\" \"{second}\" \
         seed {seed} pieces {} wait {} player {loser} tops-out player {} finishes",
        format!("{seed:014b}").replace('0', "I").replace('1', "O"),
        600 + seed,
        3 - loser
    )
}

/// Writes a match as a folder of recordings, each with the date of its match.
fn write_match(folder: &Path, days_ago: u64, players: [&str; 2], losers: &[u32]) {
    fs::create_dir_all(folder).unwrap();
    for (&loser, number) in losers.iter().zip(1..) {
        let (seed, began) = (days_ago * 10 + number, 1_800_010_000 - days_ago * DAY);
        let game = script(&round(seed, players, loser));
        let (id, home) = (Id(seed), Id(u64::MAX));
        let identity =
            crate::replay::Identity { id, home, began, continues: None, order: began + number };
        let header = crate::replay::Header { identity: Some(identity), ..game.header().clone() };
        fs::write(folder.join(format!("{seed}.replay")), game.with_header(header).to_recording())
            .unwrap();
    }
}

impl Rig {
    /// Lets an import run until it has a question or is over.
    fn import(&mut self) -> &mut Self {
        while self.text().contains("Stop") {
            self.work().keys("~1");
        }
        self
    }

    fn paste(&mut self, text: impl ToString) -> &mut Self {
        self.send(Event::Pasted(text.to_string()))
    }

    fn rows(&self) -> Vec<String> {
        let words = |line: Line| format!("{} {}", line.left, line.right);
        let row = |line| words(line).split_whitespace().collect::<Vec<_>>().join(" ");
        self.list().unwrap().lines.into_iter().map(row).collect()
    }
}

/// Returns the library, and a folder with four matches, a damaged file and a file that is no game.
fn with_downloads() -> (Rig, PathBuf) {
    let mut rig = Rig::repeatable(Start::Menu);
    let folder = rig._folder.path().join("my downloads");
    write_match(&folder, 0, ["ann", "bob"], &[2, 1, 2]);
    write_match(&folder.join("older"), 3, ["cy", "ann"], &[2, 2]);
    write_match(&folder, 40, ["bob", "ann"], &[2, 1, 2, 2]);
    write_match(&folder, 41, ["cy", "dee"], &[1, 1]);
    fs::write(folder.join("cut.ttrm"), &MATCH[..900]).unwrap();
    fs::write(folder.join("notes.txt"), "No game is in here.").unwrap();
    rig.choose("Replays");
    (rig, folder)
}

fn library_of_ann() -> Rig {
    let (mut rig, folder) = with_downloads();
    rig.paste(folder.display()).import().keys("Enter").import().keys("Esc");
    rig
}

#[test]
fn a_folder_is_imported_with_true_counts_and_the_name_is_asked_once_and_claims_its_games() {
    let (mut rig, folder) = with_downloads();
    rig.keys("I").types("nowhere").keys("Enter").shows("nowhere: cannot read it");
    rig.keys("Delete").paste(folder.display()).keys("Enter").shows("0 of 13 files").import();
    let names = ["ann 9 games", "bob 7 games", "cy 4 games", "dee 2 games", "None of these"];
    assert_eq!(rig.snapshot("import-name").rows(), names);
    rig.keys("Enter")
        .import()
        .shows("Kept 11 games; 0 there already; 1 refused.")
        .shows("refused. cut.ttrm: ");
    assert!(!rig.text().contains("Replays"), "several matches lead on to the charts");
    let rows =
        ["Jan 15 bob won 2-1", "Jan 12 cy lost 0-2", "Dec 6 bob lost 1-3", "Dec 5 cy v dee 0-2"];
    assert_eq!(rig.keys("Esc").rows(), rows);
    assert_eq!(rig.controller.context.home.games.own().len(), 9);

    write_match(&folder, 2, ["eve", "ann"], &[1]);
    let mut next = rig.another(Start::Menu);
    next.choose("Replays").paste(format!("'{}'", folder.display())).import();
    assert_eq!(
        next.shows("Kept 1 game; 11 there already").keys("Esc").rows()[1],
        "Jan 13 eve won 1-0"
    );
}

#[test]
fn none_of_the_names_is_an_answer_too_and_the_question_can_be_had_again() {
    let (mut rig, _) = with_downloads();
    rig.paste(MATCH).import().keys("End Enter").shows("Kept 2 games; 0 there already; 1 refused");
    rig.paste(ULTRA).import().shows("Kept 1 game").shows("Replays").shows("left v right");
    rig.keys("Y").choose("right").import().shows("Replays").shows(" left ");
    assert_eq!(rig.controller.context.settings().name, "right");
}

#[test]
fn an_import_can_be_stopped_and_says_what_it_left() {
    let (mut rig, folder) = with_downloads();
    rig.paste(folder.display())
        .until(|rig| rig.files().len() > 1)
        .snapshot("import-progress")
        .keys("Esc Esc");
    let kept = rig.files().len();
    assert!((1..4).contains(&kept), "{kept}");
    rig.shows(&format!("Kept {kept} game")).shows(&format!("{} files not finished", 13 - kept));
}

#[test]
fn a_match_opens_to_its_rounds_and_is_starred_and_deleted_as_a_whole() {
    let mut rig = library_of_ann();
    rig.keys("Down Down").snapshot("library").keys("Enter Down");
    assert_eq!(
        rig.snapshot("library-rounds").rows(),
        ["1 lost 0:16", "2 won 0:16", "3 lost 0:16", "4 lost 0:16"]
    );
    assert_eq!(rig.keys("Enter").game().seat(), Some(crate::engine::Seat::Two));
    rig.keys("Esc Delete Enter").shows("lost 0-3").shows(" 3 lost");
    rig.keys("Esc S").shows("*Dec  6").keys("Delete").shows("Delete all 3 rounds? It is");
    assert_eq!(rig.keys("Enter").files().len(), 7);
}

#[test]
fn a_match_is_reviewed_with_all_its_rounds_from_the_chosen_one() {
    let mut rig = library_of_ann();
    rig.keys("V").shows("R1 ann").keys("Esc Enter End V").shows("R3 ann");
}

#[test]
fn the_filters_narrow_the_library_by_opponent_result_and_date() {
    let mut rig = library_of_ann();
    assert_eq!(rig.keys("F Enter").rows(), ["anyone", "bob", "cy", "dee"]);
    rig.choose("bob").shows("2 found").choose("Result").choose("lost").snapshot("library-filters");
    assert_eq!(rig.keys("Esc").shows("< Against bob, lost >").rows(), ["Dec 6 bob lost 1-3"]);
    rig.keys("F Delete").choose("Date").choose("last 7 days");
    assert_eq!(rig.keys("Esc").rows(), ["Jan 15 bob won 2-1", "Jan 12 cy lost 0-2"]);
    rig.keys("F").choose("Date").choose("December 2026");
    assert_eq!(rig.keys("Esc").rows(), ["Dec 6 bob lost 1-3", "Dec 5 cy v dee 0-2"]);
}

#[test]
fn rounds_that_are_played_here_one_after_another_are_one_set() {
    let mut rig = Rig::repeatable(Start::Menu);
    fs::create_dir_all(&rig.home.replays).unwrap();
    let rounds = [
        (0, "Level 2", 1),
        (60, "Level 2", 2),
        (120, "Level 2", 2),
        (180, "Level 3", 1),
        (900, "Level 2", 1),
    ];
    for (seconds, opponent, loser) in rounds {
        let text = format!(
            "rules modern mode versus players 2 seed {seconds} names \"\" \"{opponent}\" player {loser} drop 40 wait 1"
        );
        let identity =
            rig.controller.context.home.new_identity(Id(seconds), 1_800_000_000 + seconds, None);
        let header =
            crate::replay::Header { identity: Some(identity), ..script(&text).header().clone() };
        fs::write(
            rig.home.replays.join(format!("{seconds}.replay")),
            script(&text).with_header(header).to_recording(),
        )
        .unwrap();
    }
    let rows = ["Jan 15 Level 2 lost 0-1", "Jan 15 Level 3 lost 0-1", "Jan 15 Level 2 won 2-1"];
    assert_eq!(rig.choose("Replays").rows(), rows);
}

#[test]
fn going_between_menus_works_nothing_out_again_until_a_file_changes() {
    let mut rig = library_of_ann();
    let revision = |rig: &Rig| rig.controller.context.home.games.revision();
    let before = revision(&rig);
    rig.keys("Esc").choose("Scores").keys("Esc").choose("Replays").keys("Enter Esc");
    assert_eq!(revision(&rig), before);
    rig.another(Start::Menu).choose("Replays").keys("S");
    rig.keys("Esc").choose("Replays").shows("*Jan 15");
}

#[test]
fn a_touch_screen_has_tall_lines_and_no_keys() {
    let mut rig = library_of_ann();
    rig.send(Event::new(DeviceInput::TouchButton(6), true));
    let scene = rig.controller.scene(Room::pixels(1));
    let hints = |(_, pane): &(_, Pane)| {
        if let Pane::Hints(it) = pane { it.hints.clone() } else { Vec::new() }
    };
    assert!(scene.panes.iter().flat_map(hints).all(|hint| hint.keys.is_empty()));
    assert!(rig.list().unwrap().is_tall);
    assert_eq!(rig.controller.table().touch_buttons()[2..4], ["Filter", "Import"]);
}
