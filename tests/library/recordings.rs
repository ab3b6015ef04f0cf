//! The binary format: its bytes, its size, and what becomes of a harmed file.

use blocktape::{Recorder, Replay};

use crate::dice::Dice;
use crate::framed::{CLASSIC, file};
use crate::{bot, script};

fn error(file: &[u8]) -> String {
    Replay::load(file).unwrap_err().to_string()
}

fn samples() -> [Vec<u8>; 2] {
    let tall = format!("rules modern pieces TI board {} end", "XXXX.XXXXZ ".repeat(30));
    [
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
    let documented = file(&[
        b"\x09classic-1\x00\x01\x2a\x02\x01O\x00",
        &[1, 1, 5 * 8, 251, 39, 1, low, high],
        &[3, 251, 44, 1, 0, 0, 0, 0],
    ]);
    assert_eq!(script("seed 42 pieces O wait 5 left at 300").to_recording(), documented);

    let at_once = file(&[CLASSIC, &[4, 2, 2, 8 + 3, 0xcd, 0xab]]);
    let text = Replay::load(at_once.as_slice()).unwrap().to_script();
    assert!(text.contains("\ndown wait 1 ccw  check abcd\n"), "{text}");
}

#[test]
fn the_header_is_under_64_bytes() {
    let file =
        Recorder::new(&script("rules modern mode marathon level 20 seed 18446744073709551615"))
            .finish();
    assert_eq!(9 + 1 + usize::from(file[9]) + 4, 37);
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
    let whole = bot::recording("seed 3", 8);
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
    let harmed = [file(&[CLASSIC, &[0, 0, 50]]), vec![0; 100]].concat();
    let replay = Replay::load(harmed.as_slice()).unwrap();
    assert_eq!((replay.last().tick(), replay.verify().is_err()), (50, true));
}

#[test]
fn what_it_cannot_read_it_names() {
    let mut newer = file(&[CLASSIC]);
    newer[8] = 2;
    let latest_tick = [0, 0, 252, 255, 255, 255, 255];
    for (file, words) in [
        (vec![], "the file is empty"),
        (newer, "format version 2 is newer"),
        (file(&[b"\x08retro\x1b-9\x00\x01\x00\x02\x00\x00"]), "unknown rules `retro\\u{1b}-9`"),
        (file(&[b"\x08modern-1\x00\x15\x00\x02\x00\x00"]), "the header is not a valid one"),
        (
            file(&[b"\x08modern-1\x00\x01\x00\x02\x00\x0aXXXXXXXXXX"]),
            "the header is not a valid one",
        ),
        (file(&[b"\xfd\xff\xff\xff\xff\xff\xff\xff\x7f"]), "the header is not a valid one"),
        (file(&[CLASSIC, &[0, 1, 7, 0]]), "is not a valid one"),
        (file(&[CLASSIC, &[0, 252, 255, 255, 255, 255]]), "is not a valid one"),
        (file(&[CLASSIC, &[3, 9, 0, 0, 0, 0]]), "is not a valid one"),
        (file(&[CLASSIC, &latest_tick, &[0, 0, 1]]), "past the last tick"),
    ] {
        assert!(error(&file).contains(words), "{words}: {}", error(&file));
    }
}

#[test]
fn an_edited_seed_or_move_is_caught_in_the_text_and_in_a_recording_made_from_it() {
    let text =
        Replay::load(bot::recording("rules modern seed 5", 9).as_slice()).unwrap().to_script();
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    lines[6] = format!("hold {}", lines[6]);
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
