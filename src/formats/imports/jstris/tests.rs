//! Small games, packed as Jstris packs them. The seed `e` deals TSZJLIO, and `asdf` STZLJOI.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::engine::{Mode, Piece, Rules, Setup, Source, Spin, Status};
use crate::replay::Replay;
use crate::{Clear, ErrorKind};

const SPRINT: u32 = 1;
const CHEESE_OF_10: u32 = 3 << 16 | 1;
const ULTRA: u32 = 5 << 16 | 1;

/// A step is a time in milliseconds and an action's number. Garbage adds `:HOLE`, for one row.
fn file(mode: u32, seed: &str, steps: &str) -> Value {
    let mut bits = String::new();
    for step in steps.split_whitespace().collect::<Vec<_>>().chunks(2) {
        let numbers: Vec<u32> = step[1].split(':').map(|it| it.parse().unwrap()).collect();
        bits += &format!("{:012b}{:04b}", step[0].parse::<u32>().unwrap() % 4094, numbers[0]);
        bits.extend(numbers.get(1).map(|hole| format!("00001{hole:04b}")));
    }
    bits += &"1".repeat(16);
    let byte =
        |bits: &[u8]| (0..8).fold(0, |sum, n| sum << 1 | bits.get(n).map_or(0, |bit| bit & 1));
    let bytes: Vec<u8> = bits.as_bytes().chunks(8).map(byte).collect();
    json!({"c": {"v": 3.3, "seed": seed, "m": mode, "softDropId": 3}, "d": BASE64_STANDARD.encode(bytes)})
}

fn read(text: impl ToString) -> Result<Replay, crate::Error> {
    Replay::from_bytes(text.to_string().as_bytes())
}

#[test]
fn only_a_sprint_puts_off_a_first_s() {
    let dealt = |mode| {
        read(file(mode, "asdf", "")).unwrap().setup().pieces()[..7]
            .iter()
            .map(|it| it.to_string())
            .collect::<String>()
    };
    assert_eq!([dealt(ULTRA), dealt(SPRINT)], ["STZLJOI", "TSZLJOI"]);
}

#[test]
fn a_slide_is_repeats_soft_drop_scores_and_the_clock_goes_round_at_4094() {
    let replay =
        read(file(ULTRA, "e", "100 0 200 2 300 9 400 8 500 9 600 8 4000 7 5000 10 8000 7"))
            .unwrap();
    let keys: Vec<String> = replay.inputs().iter().map(|it| it.stroke.to_string()).collect();
    assert_eq!(keys, ["left", "+left", "+left", "down", "drop", "hold", "drop"]);
    let locks: Vec<_> =
        replay.locks().map(|it| (it.piece().to_string(), it.tick(), it.points())).collect();
    // The T falls a row, is soft-dropped three and drops the other 15.
    assert_eq!(locks, [("T".into(), 240, 3 + 2 * 15), ("Z".into(), 480, 2 * 19)]);
}

#[test]
fn an_ultra_is_finished_only_if_its_records_go_on_to_the_end() {
    let end = |seconds: u32| {
        let steps: String = (1..=seconds).map(|n| format!("{} 0 ", n * 1000)).collect();
        let game = read(file(ULTRA, "e", &steps)).unwrap().last();
        (game.tick(), game.status())
    };
    assert_eq!([end(60), end(119)], [(3600, Status::Playing), (7200, Status::Finished)]);
}

#[test]
fn cheese_starts_on_its_rows_and_a_clear_digs_one() {
    let replay = read(file(CHEESE_OF_10, "e", "0 11:4 0 11:0 100 6 200 7 200 11:9")).unwrap();
    assert_eq!((replay.setup().mode(), replay.setup().garbage()), (Mode::Dig, Some(10)));
    assert_eq!((replay.last().dug(), replay.locks().next().unwrap().clear()), (1, Clear::Single));
    assert_eq!(replay.last().board()[17..], ["...TTT....", ".XXXXXXXXX", "XXXXXXXXX."]);
    for copy in [replay.to_recording(), replay.to_script().into_bytes()] {
        let copy = Replay::from_bytes(&copy).unwrap();
        assert_eq!((copy.verify().is_ok(), copy.last()), (true, replay.last()));
    }
}

#[test]
fn a_code_reads_like_its_json_however_it_was_copied() {
    let json = file(3, "e", "100 1 200 7 300 5 400 7");
    let (code, game) = (
        lz_str::compress_to_encoded_uri_component(json.to_string().as_str()),
        read(&json).unwrap(),
    );
    assert_eq!(game.setup().kind().name(), "sprint 100");
    let (start, end) = code.split_at(30);
    for text in
        [format!("\u{feff}{code}\r\n"), format!(" `{start}\n{end}`"), code.replace('+', " ")]
    {
        assert_eq!(read(text).unwrap().events(), game.events());
    }
    assert_eq!(read(start).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn what_is_not_understood_or_could_not_have_happened_is_refused() {
    let with = |key: &str, value: Value| {
        let mut file = file(SPRINT, "e", "");
        file["c"][key] = value;
        file
    };
    for (file, cause) in [
        (with("r", json!(2)), "pentomino"),
        (with("map", json!(7)), "`map`"),
        (with("v", json!(2.1)), "version 2.1"),
        (file(4 << 16, "e", ""), "survival"),
        (file(SPRINT, "e", "5 12"), "solid garbage"),
        (file(SPRINT, "e", "5 9 6 11:3"), "under a falling piece"),
        (file(SPRINT, "e", &"5 7 ".repeat(30)), "but more are dropped"),
        (file(SPRINT, "e", &"9 9 8 9 ".repeat(3000)), "three hours"),
    ] {
        let message = read(file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_short_code_that_would_unpack_to_too_much_is_refused() {
    let code = include_str!("../../../../tests/support/imports/four-mebibytes-of-spaces.txt");
    assert!(code.len() < 10_000);
    assert_eq!(read(code).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn spins_and_perfect_clears_score_by_jstriss_table() {
    let slot = ["XXX...XXXX", "XXX....XXX", "XXXXXX.XXX", "XXXXX..XXX", "XXX....XXX"];
    for (piece, stack, steps, spin, points) in [
        // A mini double scores as a full one. The T is soft-dropped 16 rows first.
        (Piece::T, &slot[..], "1 8 2 9 3 1 4 4 5 7", Spin::Mini, 16 + 1200),
        // The T comes to rest between three corners, but it has fallen since it turned.
        (Piece::T, &[".XXXXXXXXX"], "1 5 2 2 3 7", Spin::None, 2 * 18 + 100),
        (Piece::I, &["XXX....XXX"], "1 7", Spin::None, 2 * 19 + 100 + 3000),
    ] {
        let setup = Setup::new(Rules::Modern).with_source(Source::Jstris).unwrap();
        let setup = setup.with_pieces(&[piece]).with_board(stack).unwrap();
        let records = super::actions::read(file(ULTRA, "e", steps)["d"].as_str().unwrap()).unwrap();
        let played = super::play::play(&setup, 21, &records).unwrap();
        let game = played.game();
        assert_eq!((game.last_lock().unwrap().spin(), game.score()), (spin, points), "{steps}");
    }
}

#[test]
fn records_of_one_millisecond_do_not_turn_the_clock_round() {
    let replay = read(file(ULTRA, "e", "100 0 100 7")).unwrap();
    assert_eq!(replay.locks().next().unwrap().tick(), 6);
}
