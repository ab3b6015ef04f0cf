//! Small games whose results follow from TETR.IO's rules by arithmetic. Seed 7 deals SIOTLJZ.

use serde_json::{Value, json};

use super::options::Options;
use super::scoring::Scoring;
use crate::engine::{Action, Spin};
use crate::formats::imports::{self, transcript::Clearing};
use crate::replay::Replay;
use crate::{ErrorKind, Status};

fn options(others: Value) -> Value {
    let handling = json!({"arr": 2, "das": 10, "sdf": 41, "safelock": true});
    let mut options = json!({"version": 19, "seed": 7, "handling": handling});
    options.as_object_mut().unwrap().extend(others.as_object().unwrap().clone());
    options
}

/// A step is a frame and then `+KEY`, `-KEY`, `KEY` for both, or the lines of an attack.
fn game(others: Value, steps: &str, end: u32, pieces: u32) -> Value {
    let mut events = Vec::new();
    for step in steps.split_whitespace().collect::<Vec<_>>().chunks(2) {
        let time: f64 = step[0].parse().unwrap();
        let mut add = |kind: &str, data: Value| {
            events.push(json!({"frame": time as u32, "type": kind, "data": data}))
        };
        if let Ok(lines) = step[1].parse::<u32>() {
            let attack = json!({"type": "garbage", "amt": lines, "iid": time as u32, "ackiid": 0});
            for kind in ["interaction", "interaction_confirm"] {
                add("ige", json!({"type": kind, "data": attack}));
            }
            continue;
        }
        let key = json!({"key": step[1].trim_start_matches(['+', '-']), "subframe": time.fract()});
        for (kind, sign) in [("keydown", '-'), ("keyup", '+')] {
            if !step[1].starts_with(sign) {
                add(kind, key.clone());
            }
        }
    }
    events.push(json!({"frame": end, "type": "end", "data": {}}));
    let results =
        json!({"stats": {"piecesplaced": pieces, "lines": 0}, "gameoverreason": "winner"});
    json!({"events": events, "options": options(others), "results": results})
}

fn read(file: &Value) -> Result<Replay, crate::Error> {
    Replay::from_bytes(file.to_string().as_bytes())
}

fn solo(game: Value) -> Replay {
    read(&json!({"replay": game})).unwrap()
}

fn against_nobody(game: Value) -> Replay {
    let idle = self::game(json!({}), "", 1, 0);
    read(&json!({"replay": {"rounds": [[{"id": "a", "replay": game}, {"id": "b", "replay": idle}]]}})).unwrap()
}

fn ticks_of(replay: &Replay, action: Action) -> Vec<u32> {
    replay.inputs().iter().filter(|it| it.action() == action).map(|it| it.tick()).collect()
}

#[test]
fn the_seed_gives_the_bags_and_no_szo_puts_off_a_first_s() {
    let dealt = |others| {
        solo(game(others, "", 1, 0))
            .setup()
            .pieces()
            .iter()
            .map(|it| it.to_string())
            .collect::<String>()
    };
    assert_eq!(dealt(json!({})), "SIOTLJZZLJTSIO");
    assert_eq!(dealt(json!({"no_szo": true})), "IOTLJZSZLJTSIO");
}

#[test]
fn a_held_key_steps_at_once_again_when_das_fills_and_then_at_each_arr() {
    let replay = solo(game(json!({}), "5 +moveRight 40 hardDrop", 50, 1));
    // The charge lasts, so the next piece, an I, sets off without a new delay.
    assert_eq!(ticks_of(&replay, Action::Right), [5, 15, 17, 19, 41, 43, 45]);
    assert_eq!(replay.locks().next().unwrap().cells(), [(7, 19), (8, 18), (8, 19), (9, 18)]);
    assert_eq!(replay.inputs().iter().filter(|it| !it.is_repeat()).count(), 2);
}

#[test]
fn a_piece_locks_when_its_timer_is_over_30_and_a_drop_just_after_is_ignored() {
    // It falls 21 rows in 21 frames, and then rests for 31.
    let replay = solo(game(json!({"g": 1}), "55 hardDrop 60 hardDrop", 70, 2));
    assert_eq!(replay.locks().map(|lock| lock.tick()).collect::<Vec<_>>(), [52, 60]);
    assert_eq!(replay.at(10).piece_cells().unwrap()[0], (3, 8));
}

#[test]
fn an_i_against_the_wall_kicks_as_srs_plus_has_it() {
    // From upright in column 0, the turn back to flat passes its second kick, two to the right.
    let replay = solo(game(
        json!({"no_szo": true}),
        "1 rotateCW 2 +moveLeft 30 -moveLeft 31 rotateCCW",
        32,
        0,
    ));
    assert_eq!(replay.at(30).piece_cells().unwrap().map(|(x, _)| x), [0; 4]);
    assert_eq!(replay.at(31).piece_cells().unwrap().map(|(x, _)| x), [0, 1, 2, 3]);
}

#[test]
fn garbage_rises_20_frames_after_its_confirm_and_eight_rows_at_most() {
    let replay =
        against_nobody(game(json!({}), "10 3 11 7 29 hardDrop 31 hardDrop 32 hardDrop", 40, 3));
    assert_eq!(replay.locks().map(|lock| lock.risen()).collect::<Vec<_>>(), [0, 8, 2]);
    assert_eq!([29, 31, 32].map(|tick| replay.at(tick).pending()), [10, 2, 0]);
    // Seed 7 first draws 0.00005, and its fifth draw is the next that picks a hole.
    let board = replay.last().board();
    assert_eq!(board[10..13], [".XXXXXXXXX"; 3]);
    assert_eq!(board[13..], [board[19].as_str(); 7]);
    assert_ne!(board[19], board[12]);
}

#[test]
fn attacks_follow_combos_streaks_surges_and_all_clears() {
    let attacks = |others: Value, locks: &[(u32, Spin, bool)]| -> Vec<Vec<u32>> {
        let options = Options::new(options(others).as_object().unwrap().clone()).unwrap();
        let mut scoring = Scoring::default();
        let worth = |&(rows, spin, is_all_clear): &(u32, Spin, bool)| {
            scoring
                .add_lock(Clearing { rows, is_all_clear, has_garbage: false }, spin, 1.0, &options)
                .attacks
        };
        locks.iter().map(worth).filter(|it| !it.is_empty()).collect()
    };
    let (quad, gap, single) =
        ((4, Spin::None, false), (0, Spin::None, false), (1, Spin::None, false));
    assert_eq!(attacks(json!({}), &[quad, (2, Spin::Full, false), single]), [[4], [6], [1]]);
    assert_eq!(attacks(json!({}), &[(2, Spin::None, true)]), [[1, 10]]);
    let streak = [[quad, gap]; 5].concat();
    assert_eq!(attacks(json!({"b2bchaining": true}), &streak), [[4], [5], [5], [6], [6]]);
    let charging = json!({"b2bcharging": true, "b2bcharge_base": 3});
    assert_eq!(attacks(charging, &[streak, vec![single]].concat())[5], [1, 1, 2]);
}

#[test]
fn a_game_that_disagrees_with_its_totals_or_its_board_is_refused() {
    let right = game(json!({"hasgarbage": true}), "1 hardDrop", 5, 1);
    assert_eq!(solo(right.clone()).last().score(), 42);
    for (total, value, cause) in [
        ("piecesplaced", json!(2), "the file has 2 pieces, but its keys give 1"),
        ("lines", json!(4), "4 lines"),
        ("score", json!(142), "142 points"),
        ("garbage", json!({"attack": 1}), "1 lines of attack"),
    ] {
        let mut wrong = right.clone();
        wrong["results"]["stats"][total] = value;
        let error = read(&json!({"replay": wrong})).unwrap_err();
        assert!(error.kind() == ErrorKind::Damaged && error.to_string().contains(cause), "{error}");
    }
    let mut board = vec![vec![Value::Null; 10]; 40];
    for (row, column) in [(39, 3), (39, 4), (38, 4), (38, 5)] {
        board[row][column] = json!("s");
    }
    let mut with_a_board = |cell: Value| {
        board[39][0] = cell;
        let mut game = right.clone();
        game["events"][2]["data"] = json!({"game": {"board": board}});
        read(&json!({"replay": game}))
    };
    assert_eq!(with_a_board(Value::Null).unwrap().last().status(), Status::Finished);
    assert!(with_a_board(json!("gb")).unwrap_err().to_string().contains("another board"));
}

#[test]
fn what_is_not_simulated_or_is_too_long_is_refused_by_name() {
    let with = |others: Value| json!({"replay": game(others, "", 1, 0)});
    for (file, cause) in [
        (json!({"gamemode": "zenith", "replay": {}}), "quick play"),
        (json!({"gamemode": "new\u{1b}[2J", "replay": {}}), "mode `new"),
        (with(json!({"survivalmode": "timer"})), "`survivalmode` at `timer`"),
        (with(json!({"garbageentry": "continuous"})), "`garbageentry`"),
        (with(json!({"are": 5})), "`are` at `5`"),
        (with(json!({"version": 20})), "`version` at `20`"),
        (with(json!({"objective": {"type": "garbage"}})), "objective `garbage`"),
        (json!({"replay": game(json!({}), "", 648_001, 0)}), "three hours"),
        (json!({"replay": game(json!({}), "", 1, 100_001)}), "100,000 pieces"),
        (json!({"replay": game(json!({}), "9 hold 3 hold", 10, 0)}), "out of order"),
        (json!({"other": 1}), "no replay"),
    ] {
        let message = read(&file).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains(char::is_control), "{message}");
    }
    assert_eq!(solo(game(json!({"g": 0}), "", 648_000, 0)).last().tick(), 648_000);
}

#[test]
fn the_old_layout_names_its_holes_and_a_player_keeps_one_seat() {
    let old = |attack: Option<Value>| {
        let full = json!({"options": {"version": 15, "seed": 7}, "game": {"handling": {"arr": 0, "das": 8, "sdf": 41}}});
        let mut events = vec![json!({"frame": 0, "type": "full", "data": full})];
        for kind in ["interaction", "interaction_confirm"].into_iter().filter(|_| attack.is_some())
        {
            let data = json!({"type": "ige", "data": {"type": kind, "cid": 1, "data": attack}});
            events.push(json!({"frame": 1, "type": "ige", "data": data}));
        }
        let end = json!({"reason": "topout", "export": {"stats": {"piecesplaced": 1, "lines": 0}}});
        events.push(json!({"frame": 30, "type": "keydown", "data": {"key": "hardDrop"}}));
        events.push(json!({"frame": 31, "type": "end", "data": end}));
        json!({"events": events})
    };
    let (hit, calm) = (old(Some(json!({"type": "garbage", "amt": 1, "column": 6}))), old(None));
    let seat = |name: &str| json!({"user": {"_id": name, "username": name}});
    let round = |names: [&str; 2]| json!({"board": names.map(seat), "replays": [hit, calm]});
    let file =
        json!({"ts": "2022-08-20T03:11:34.356Z", "data": [round(["a", "b"]), round(["b", "a"])]});
    let all = imports::read(file.to_string().as_bytes()).unwrap().unwrap();
    assert_eq!(all.played_at, Some(1_660_965_094));
    for (round, hit_player) in [(1, 1), (2, 2)] {
        let replay = all.round(round).unwrap();
        assert_eq!(replay.header().players.names(), &["a", "b"]);
        assert_eq!(replay.as_player(hit_player).unwrap().last().board()[19], "XXXXXX.XXX");
    }
}
