//! The binary format: its bytes, its size, and what becomes of a harmed file.

use blocktape::{Action, ErrorKind, Recorder, Replay};

use crate::dice::Dice;
use crate::framed::{CLASSIC, file};
use crate::{bot, script};

const CLASSIC_2: &[u8] = b"\x09classic-1\x00\x01\x00\x02\x00\x00\x00";

fn error(file: &[u8]) -> String {
    Replay::load(file).unwrap_err().to_string()
}

fn samples() -> [Vec<u8>; 3] {
    let tall = format!("rules modern pieces TI board {} end", "XXXX.XXXXZ ".repeat(30));
    [
        std::fs::read("replays/released/1-classic-window.replay").unwrap(),
        bot::recording("seed 3", 8),
        script(&format!("{tall} wait 70 expect board {} end drop", "?????????? ".repeat(30)))
            .to_recording(),
    ]
}

#[test]
fn the_bytes_are_as_documented() {
    let mut state =
        [300_u32.to_le_bytes().as_slice(), &[0; 16], &[1, 0], b".O", &[3, 7, 3, 8, 4, 7, 4, 8]]
            .concat();
    state.extend(b"TLOJZ");
    state.extend([b'.'; 400]);
    let [low, high, ..] = crc32fast::hash(&state).to_le_bytes();
    let in_format_1 = file(
        1,
        &[
            b"\x09classic-1\x00\x01\x2a\x02\x01O\x00",
            &[1, 1, 5 * 8, 251, 39, 1, low, high],
            &[3, 251, 44, 1, 0, 0, 0, 0],
        ],
    );
    let in_format_2 = file(
        2,
        &[
            b"\x09classic-1\x00\x01\x2a\x02\x01O\x00\x01\x80\x00",
            &[1, low, high, 5 * 11, 242, 251, 39, 1],
            &[3, 251, 44, 1, 0, 0, 0, 0],
        ],
    );
    assert_eq!(
        script("seed 42 pieces O repeats unknown wait 5 left at 300").to_recording(),
        in_format_2
    );
    assert_eq!(Replay::load(in_format_1.as_slice()).unwrap().to_recording(), in_format_2);

    let events = [0, 245, 4 * 11 + 8, 249, 3, 10, 242, 200];
    let replay = Replay::load(file(2, &[CLASSIC_2, &events]).as_slice()).unwrap();
    let inputs: Vec<_> =
        replay.inputs().iter().map(|it| (it.tick(), it.action(), it.is_repeat())).collect();
    assert_eq!(
        inputs,
        [vec![(70, Action::Left, true); 4], vec![(70, Action::Down, true)]].concat()
    );
    assert_eq!(replay.last().tick(), 270);

    let at_once = file(1, &[CLASSIC, &[4, 2, 2, 8 + 3, 0xcd, 0xab]]);
    let text = Replay::load(at_once.as_slice()).unwrap().to_script();
    assert!(text.contains("\ndown wait 1 ccw  check abcd\n"), "{text}");
}

#[test]
fn the_header_is_under_64_bytes() {
    let file =
        Recorder::new(&script("rules modern mode marathon level 20 seed 18446744073709551615"))
            .finish();
    assert_eq!(9 + 1 + usize::from(file[9]) + 4, 38);
}

#[test]
fn uneven_play_at_two_pieces_a_second_takes_at_most_16_bytes_a_piece() {
    let (setup, mut dice) = ("rules modern mode ultra", Dice::new(1));
    let moves = bot::moves(setup, 230);
    let mut recorder = Recorder::new(&script(setup));
    for &(_, action) in &moves {
        recorder.wait(dice.pick(&[0, 1, 2, 3, 4, 5, 6, 8, 14, 32]));
        recorder.apply(action);
    }
    let (pieces, ticks) = (recorder.game().pieces() as usize, recorder.game().tick() as usize);
    assert_eq!(
        (moves.len().div_ceil(pieces).min(4), (ticks + 15 * pieces) / (30 * pieces)),
        (4, 1)
    );
    let size = recorder.finish().len();
    assert!(pieces > 200 && size <= 16 * pieces, "{size} bytes for {pieces} pieces");
}

#[test]
fn cut_at_any_byte_it_plays_a_start_of_the_game_and_never_verifies() {
    for whole in samples() {
        let original = Replay::load(whole.as_slice()).unwrap().to_script();
        let mut playable = 0;
        for len in 1..whole.len() {
            match Replay::load(&whole[..len]) {
                Err(error) => assert!(
                    playable == 0 && error.to_string().contains("cut off"),
                    "{len}: {error}"
                ),
                Ok(replay) => {
                    playable += 1;
                    assert!(
                        replay.verify().unwrap_err().to_string().starts_with("cut off at byte"),
                        "{len}"
                    );
                    let text = replay.to_script();
                    let checked = text.rmatch_indices("check").nth(1).map_or(0, |(at, _)| at);
                    assert!(original.starts_with(&text[..checked]), "{len}");
                }
            }
        }
        assert!(playable > 20);
    }
}

#[test]
fn with_any_bit_flipped_it_is_refused() {
    for whole in samples() {
        let masks = (0..8).map(|bit| 1 << bit).chain([0xff]);
        for (at, mask) in masks.flat_map(|mask| (0..whole.len()).map(move |at| (at, mask))) {
            let mut harmed = whole.clone();
            harmed[at] ^= mask;
            let error = error(&harmed);
            // The version and the header's length are read before there is any checksum.
            assert!(
                error.starts_with("damaged at byte") || (8..14).contains(&at),
                "{at}, {mask}: {error}"
            );
        }
    }
}

#[test]
fn a_record_that_is_lost_doubled_added_or_scribbled_on_is_damage() {
    let whole = bot::recording("seed 3", 20);
    let second = 9 + 1 + usize::from(whole[9]) + 4;
    let third = second + 1 + usize::from(whole[second]) + 4;
    for (harmed, at) in [
        ([&whole[..second], &whole[third..]].concat(), second),
        ([&whole[..third], &whole[second..]].concat(), third),
        ([&whole[..], b"\n"].concat(), whole.len()),
        ([&whole[..third], &[0xff, 0xff], &whole[third + 2..]].concat(), third),
        ([&whole[..third], &[0xfe, 0x55], &whole[third + 2..third + 200]].concat(), third),
    ] {
        assert!(
            error(&harmed).starts_with(&format!("damaged at byte {at}:")),
            "{}",
            error(&harmed)
        );
    }
}

#[test]
fn zeros_left_by_a_power_cut_are_a_cut() {
    let harmed = [file(1, &[CLASSIC, &[0, 0, 50]]), vec![0; 100]].concat();
    let replay = Replay::load(harmed.as_slice()).unwrap();
    assert_eq!((replay.last().tick(), replay.verify().is_err()), (50, true));
}

#[test]
fn what_it_cannot_read_it_names() {
    let mut newer = file(1, &[CLASSIC]);
    newer[8] = 3;
    let latest_tick = [0, 0, 252, 255, 255, 255, 255];
    for (file, words) in [
        (vec![], "the file is empty"),
        (newer, "format version 3 is newer"),
        (file(1, &[b"\x08retro\x1b-9\x00\x01\x00\x02\x00\x00"]), "unknown rules `retro\\u{1b}-9`"),
        (file(1, &[b"\x08modern-1\x00\x15\x00\x02\x00\x00"]), "the header is not a valid one"),
        (
            file(1, &[b"\x08modern-1\x00\x01\x00\x02\x00\x0aXXXXXXXXXX"]),
            "the header is not a valid one",
        ),
        (file(1, &[b"\xfd\xff\xff\xff\xff\xff\xff\xff\x7f"]), "the header is not a valid one"),
        (file(1, &[CLASSIC, &[0, 1, 7, 0]]), "is not a valid one"),
        (file(1, &[CLASSIC, &[0, 252, 255, 255, 255, 255]]), "is not a valid one"),
        (file(1, &[CLASSIC, &[3, 9, 0, 0, 0, 0]]), "is not a valid one"),
        (file(1, &[CLASSIC, &latest_tick, &[0, 0, 1]]), "past the last tick"),
    ] {
        assert!(error(&file).contains(words), "{words}: {}", error(&file));
    }
}

#[test]
fn an_edited_seed_or_move_is_caught_in_the_text_and_in_a_recording_made_from_it() {
    let text =
        Replay::load(bot::recording("rules modern seed 5", 9).as_slice()).unwrap().to_script();
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    lines[7] = format!("hold {}", lines[7]);
    for (edited, place) in [
        (text.replace("seed 5", "seed 6"), "piece 1, tick 29"),
        (lines.join("\n"), "piece 4, tick 116"),
    ] {
        let edited = script(&edited);
        for replay in [Replay::load(edited.to_recording().as_slice()).unwrap(), edited] {
            let failure = replay.verify().unwrap_err().to_string();
            assert!(failure.contains(place), "{failure}");
        }
    }
}

#[test]
fn every_gap_and_run_of_inputs_comes_back() {
    for gap in (0..300_u32).chain([65_535, 65_536, 1 << 31]) {
        let text = format!("wait {gap} left +right {} wait {} down 2", gap % 130, gap / 2);
        let original = script(&text);
        let back = Replay::load(original.to_recording().as_slice()).unwrap();
        assert_eq!(back.inputs(), original.inputs(), "{text}");
    }
}

#[test]
fn what_is_optional_is_skipped_and_what_is_not_is_newer() {
    let header = |mode: u8, origin: u8, parts: &[u8]| {
        [b"\x08modern-1".as_slice(), &[mode, 1, 0, origin, 0, 0], parts].concat()
    };
    let (plain, drop) = (header(0, 2, &[0]), [0, 6]);
    let optional = file(2, &[&header(0, 2, &[1, 200, 2, 7, 7]), &[255, 1, 2, 3], &drop]);
    assert_eq!(Replay::load(optional.as_slice()).unwrap().last().pieces(), 1);

    let newer_goal = file(2, &[&header(0, 2, &[1, 132, 3, 0, 99, 0]), &drop]);
    assert_eq!(Replay::load(newer_goal.as_slice()).unwrap().last().pieces(), 1);

    for (bodies, words) in [
        ([header(99, 2, &[0]).as_slice(), &drop], "unknown mode 99"),
        ([&header(0, 99, &[0]), &drop], "unknown origin 99"),
        ([&header(0, 2, &[1, 99, 0]), &drop], "unknown setup 99"),
        ([&plain, &[0, 6, 255, 4]], "unknown event 255"),
        ([&plain, &[99]], "unknown record 99"),
        ([&plain, &[2, 99, 0]], "unknown subject 99"),
    ] {
        let error = Replay::load(file(2, &bodies).as_slice()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Newer, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    for nonsense in [[0, 249, 3].as_slice(), &[0, 242], &[1, 0], &[0, 6]] {
        let error = Replay::load(file(2, &[CLASSIC_2, nonsense]).as_slice()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged, "{nonsense:?}");
    }
}

#[test]
fn format_2_is_no_larger_than_format_1() {
    for name in ["classic-long", "classic-window", "modern-marathon", "modern-sprint"] {
        let old = std::fs::read(format!("replays/released/1-{name}.replay")).unwrap();
        let new = Replay::load(old.as_slice()).unwrap().to_recording();
        assert!(new.len() <= old.len() + 3, "{name}: {} bytes, from {}", new.len(), old.len());
    }
}

#[test]
fn zeros_from_any_sector_or_any_byte_on_are_a_cut() {
    let old = std::fs::read("replays/released/1-modern-marathon.replay").unwrap();
    for whole in [old, bot::recording("rules modern", 400)] {
        for from in (4000..4200).chain([512, whole.len() - 4]) {
            let mut harmed = whole.clone();
            harmed[from..].fill(0);
            let failure = Replay::load(harmed.as_slice()).unwrap().verify().unwrap_err();
            assert_eq!(failure.kind(), blocktape::FailureKind::CutOff, "{from}");
        }
    }
}
