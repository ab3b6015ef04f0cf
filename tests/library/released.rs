//! Files that a release wrote. Their results are pinned where `make bless` cannot reach.

use std::fs;
use std::path::Path;

use blocktape::Replay;

const FOLDER: &str = "replays/released";

#[test]
fn every_released_file_is_unchanged_and_plays_to_its_pinned_result() {
    let pins = fs::read_to_string(Path::new(FOLDER).join("pinned.txt")).unwrap();
    let pins: Vec<Vec<&str>> = pins
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split_whitespace().collect())
        .collect();
    let mut games = 0;
    for entry in fs::read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "replay" && extension != "script") {
            continue;
        }
        let bytes = fs::read(&path).unwrap();
        let replay = Replay::load(bytes.as_slice()).unwrap();
        replay.verify().unwrap();
        let game = replay.last();
        let found = format!(
            "{} {:08x} {} {} {} {} {} {:08x}",
            path.file_name().unwrap().display(),
            crc32fast::hash(&bytes),
            game.tick(),
            game.score(),
            game.lines(),
            game.pieces(),
            game.status(),
            crc32fast::hash(game.board().concat().as_bytes()),
        );
        assert!(pins.contains(&found.split(' ').collect()), "no line of pinned.txt says: {found}");
        games += 1;
    }
    assert_eq!(games, pins.len(), "a pinned file is missing");
}

fn load(name: &str) -> Replay {
    Replay::load(fs::File::open(Path::new(FOLDER).join(name)).unwrap()).unwrap()
}

#[test]
fn a_released_share_code_is_still_the_game_that_it_was_made_from() {
    for name in ["2-every-word", "2-league"] {
        let (code, script) = (load(&format!("{name}.code")), load(&format!("{name}.script")));
        code.verify().unwrap();
        assert_eq!(
            (code.setup(), code.inputs(), code.last()),
            (script.setup(), script.inputs(), script.last())
        );
    }
}

#[test]
fn a_released_position_code_still_holds_its_board_and_its_chain() {
    let position = load("2-position.code");
    position.verify().unwrap();
    let board = position.last().board();
    assert_eq!(board[12..15], ["JJJ..I.JJJ", "JJ.JJJJJJJ", "XX.XXXXXXX"]);
    assert_eq!(position.last().chain(), 6);
}

#[test]
fn the_recordings_of_the_released_homes_still_verify() {
    for (home, count) in [("home-3", 15), ("home-4", 3)] {
        let paths = fs::read_dir(Path::new(FOLDER).join(home).join("replays")).unwrap();
        let games = paths.map(|entry| Replay::load(fs::File::open(entry.unwrap().path()).unwrap()));
        assert_eq!(games.map(|game| game.unwrap().verify().unwrap()).count(), count);
    }
}
