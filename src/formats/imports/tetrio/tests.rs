//! Small games whose results follow from TETR.IO's rules by arithmetic. Seed 7 deals SIOTLJZ.

use serde_json::{Value, json};

use super::events::Attack;
use super::garbage::Garbage;
use super::options::Options;
use super::scoring;
use crate::engine::{
    Action, Clearing, Game, KickTable, Kind, Mode, Piece, Rewards, Rotation, Setup, Source, Spin,
    Streaks, Winner,
};
use crate::formats::imports;
use crate::replay::Replay;
use crate::{ErrorKind, Status};

fn options(others: Value) -> Value {
    let handling = json!({"arr": 2, "das": 10, "sdf": 41, "safelock": true});
    let mut options = json!({"version": 19, "seed": 7, "handling": handling});
    options.as_object_mut().unwrap().extend(others.as_object().unwrap().clone());
    options
}

fn parsed(others: Value) -> Options {
    Options::new(options(others).as_object().unwrap().clone(), None).unwrap()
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
        let (room, mut streaks) = (parsed(others).room(), Streaks::default());
        let worth = |&(rows, spin, is_all_clear): &(u32, Spin, bool)| {
            let (clearing, before) =
                (Clearing { rows, spin, is_all_clear, has_garbage: false }, streaks);
            let earned = Rewards::Room(room).earn(clearing, &mut streaks, 0);
            let attacks = scoring::attacks(clearing, &earned, [before, streaks], 1.0, &room);
            let by_the_engine: Vec<u32> = earned.attacks.into_iter().filter(|&it| it > 0).collect();
            assert_eq!(attacks, by_the_engine);
            attacks
        };
        locks.iter().map(worth).filter(|it| !it.is_empty()).collect()
    };
    let (quad, gap, single) =
        ((4, Spin::None, false), (0, Spin::None, false), (1, Spin::None, false));
    assert_eq!(attacks(json!({}), &[quad, (2, Spin::Full, false), single]), [[4], [6], [1]]);
    assert_eq!(attacks(json!({}), &[(2, Spin::None, true)]), [[1, 10]]);
    let streak = [[quad, gap]; 5].concat();
    assert_eq!(attacks(json!({"b2bchaining": true}), &streak), [[4], [5], [5], [6], [6]]);
    assert_eq!(attacks(json!({"b2bchaining": true}), &[[quad, gap]; 25].concat())[24], [8]);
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
    assert_eq!(all.played_at, [Some(1_660_965_094); 2]);
    for (round, hit_player) in [(1, 1), (2, 2)] {
        let replay = all.round(round).unwrap();
        assert_eq!(replay.header().players.names(), &["a", "b"]);
        assert_eq!(replay.as_player(hit_player).unwrap().last().board()[19], "XXXXXX.XXX");
    }
}

/// Plays locks on a fresh score, and returns each lock's attacks and points.
fn rewards(others: Value, locks: &[(u32, Spin, bool)]) -> Vec<(Vec<u32>, u32)> {
    let (room, mut streaks) = (parsed(others).room(), Streaks::default());
    let reward = |&(rows, spin, is_all_clear): &(u32, Spin, bool)| {
        streaks.clears_in_a_row = 0;
        let (clearing, before) =
            (Clearing { rows, spin, is_all_clear, has_garbage: false }, streaks);
        let earned = Rewards::Room(room).earn(clearing, &mut streaks, 0);
        (scoring::attacks(clearing, &earned, [before, streaks], 1.0, &room), earned.points)
    };
    locks.iter().map(reward).collect()
}

#[test]
fn each_kind_of_clear_has_its_own_attack_and_points() {
    for (spin, table) in [
        (Spin::None, [(0, 100), (1, 300), (2, 500), (4, 800)]),
        (Spin::Mini, [(0, 200), (1, 400), (2, 800), (10, 1600)]),
        (Spin::Full, [(2, 800), (4, 1200), (6, 1600), (10, 1600)]),
    ] {
        for (wanted, rows) in table.into_iter().zip(1..) {
            let (attacks, points) = rewards(json!({}), &[(rows, spin, false)]).remove(0);
            assert_eq!((attacks.iter().sum::<u32>(), points), wanted, "{spin:?} {rows}");
        }
    }
    assert_eq!(rewards(json!({}), &[(1, Spin::None, true)]), [(vec![10], 100 + 3500)]);
}

#[test]
fn an_all_clear_joins_the_streak_as_its_options_say() {
    let attacks = |sends: bool, dupes: bool, locks: &[(u32, Spin, bool)]| {
        let options = json!({"allclear_b2b": 1, "allclear_garbage": 5,
            "allclear_b2b_sends": sends, "allclear_b2b_dupes": dupes});
        rewards(options, locks).pop().unwrap().0
    };
    let quad_then_double = [(4, Spin::None, false), (2, Spin::None, true)];
    assert_eq!(attacks(true, false, &quad_then_double), [1 + 1, 5]);
    assert_eq!(attacks(false, false, &quad_then_double), [1, 5]);
    // With dupes a quad that clears the board takes two steps, so it is back-to-back at once.
    assert_eq!(attacks(true, false, &[(4, Spin::None, true)]), [4, 5]);
    assert_eq!(attacks(true, true, &[(4, Spin::None, true)]), [4 + 1, 5]);
}

#[test]
fn a_half_turn_is_off_unless_the_options_allow_it() {
    let turns = |others| ticks_of(&solo(game(others, "1 rotate180", 5, 0)), Action::Flip).len();
    assert_eq!([turns(json!({})), turns(json!({"allow180": true}))], [0, 1]);
}

#[test]
fn garbagecapmax_lowers_the_cap_and_garbagefavor_is_refused() {
    let replay = against_nobody(game(json!({"garbagecapmax": 3}), "1 7 30 hardDrop", 40, 1));
    assert_eq!(replay.last().risen(), 3);
    let favoured = json!({"replay": game(json!({"garbagefavor": 20}), "", 1, 0)});
    assert!(read(&favoured).unwrap_err().to_string().contains("`garbagefavor` at `20`"));
}

#[test]
fn the_opener_phase_was_a_piece_shorter_before_16_february_2025() {
    let phase = |date| {
        let given = options(json!({"openerphase": 14})).as_object().unwrap().clone();
        Options::new(given, date).unwrap().opener_pieces()
    };
    let dates = [Some("2025-02-15T23:59:59Z"), Some("2025-02-16T00:00:00Z"), None];
    assert_eq!(dates.map(phase), [13, 14, 14]);
}

/// An old-layout game that drops so many pieces. Its options have this name, unless it is empty.
fn old_game(name: &str, pieces: u32, reason: &str) -> Value {
    let mut options = options(json!({"version": 18, "garbageabsolutecap": false,
        "garbageattackcap": false, "garbagephase": false}));
    if !name.is_empty() {
        options["username"] = name.into();
    }
    let mut events = vec![json!({"frame": 0, "type": "full", "data": {"options": options}})];
    let drop = |frame| json!({"frame": frame, "type": "keydown", "data": {"key": "hardDrop"}});
    events.extend((1..=pieces).map(drop));
    let end = json!({"reason": reason, "export": {"stats": {"piecesplaced": pieces, "lines": 0}}});
    events.push(json!({"frame": 30, "type": "end", "data": end}));
    json!({"frames": 31, "events": events})
}

#[test]
fn an_old_game_goes_to_its_own_player_in_any_order_and_the_winner_is_the_files() {
    let version_15 = |name: &str| json!({"user": {"username": name}, "success": name == "ann"});
    let version_18 = |name: &str| json!({"id": name, "username": name, "success": name == "ann"});
    let boards = [["ann", "bob"].map(version_15), ["bob", "ann"].map(version_18)];
    for (board, [ann, bob], reason) in boards.iter().flat_map(|board| {
        [
            (board, ["ANN", "bob"], "winner"),
            (board, ["", ""], "winner"),
            (board, ["ann", ""], "topout"),
        ]
    }) {
        let (won, lost) = (old_game(ann, 3, reason), old_game(bob, 1, "topout"));
        for games in [[&won, &lost], [&lost, &won]] {
            let replay = read(&json!({"data": [{"board": board, "replays": games}]})).unwrap();
            let seat = replay.header().players.seat_of("ann").unwrap();
            let game = replay.seen_from(seat).last();
            assert_eq!((game.pieces(), game.winner()), (3, Some(Winner::of(seat))), "{board:?}");
        }
    }
}

#[test]
fn a_winner_who_tops_out_after_the_loser_has_still_won() {
    let drops: String = (1..=20).map(|frame| format!("{frame} hardDrop ")).collect();
    let topped_out = (1..=20).map(|pieces| game(json!({}), &drops, 20, pieces));
    let mut topped_out = topped_out.filter(|game| read(&json!({"replay": game})).is_ok());
    let players = [(topped_out.next().unwrap(), true), (game(json!({}), "", 5, 0), false)];
    let round = players
        .map(|(game, alive)| json!({"id": alive.to_string(), "alive": alive, "replay": game}));
    let replay = read(&json!({"replay": {"rounds": [round]}})).unwrap();
    assert_eq!(replay.last().winner(), Some(Winner::One));
}

#[test]
fn a_solo_game_ends_at_the_time_that_its_file_gives() {
    let mut new = game(json!({}), "", 100, 0);
    new["results"]["stats"]["finaltime"] = json!(1698);
    assert_eq!(solo(new).last().tick(), 102);
    let end = |file: Value| read(&file).unwrap().last().tick();
    let old = old_game("", 1, "topout");
    assert_eq!(end(json!({"data": old, "endcontext": {"finalTime": 531.7}})), 32);
    assert_eq!(end(json!({"data": old})), 31);
}

#[test]
fn a_round_with_one_player_says_so() {
    let attacked = game(json!({}), "1 4", 40, 0);
    let (listed, missing) = (json!({"id": "a", "replay": attacked}), json!({"id": "b"}));
    for file in [
        json!({"replay": {"rounds": [[listed]]}}),
        json!({"replay": {"rounds": [[missing, listed]]}}),
        json!({"replay": attacked}),
        json!({"data": [{"board": [{}, {}], "replays": [old_game("", 1, "winner")]}]}),
    ] {
        let message = read(&file).unwrap_err().to_string();
        assert!(message.contains("only one player's game"), "{message}");
    }
}

/// The golden games reach only the kicks that ordinary stacks call for, so all are listed here.
#[test]
fn the_kicks_of_the_i_and_of_half_turns_are_those_of_srs_plus() {
    for (kind, from, to, wanted) in [
        (Piece::I, 0, 1, "1,0 -2,0 -2,-1 1,2"),
        (Piece::I, 1, 0, "-1,0 2,0 -1,-2 2,1"),
        (Piece::I, 1, 2, "-1,0 2,0 -1,2 2,-1"),
        (Piece::I, 2, 1, "-2,0 1,0 -2,1 1,-2"),
        (Piece::I, 2, 3, "2,0 -1,0 2,1 -1,-2"),
        (Piece::I, 3, 2, "1,0 -2,0 1,2 -2,-1"),
        (Piece::I, 3, 0, "1,0 -2,0 1,-2 -2,1"),
        (Piece::I, 0, 3, "-1,0 2,0 2,-1 -1,2"),
        (Piece::I, 3, 1, "-1,0"),
        (Piece::T, 0, 2, "0,1 1,1 -1,1 1,0 -1,0"),
        (Piece::S, 2, 0, "0,-1 -1,-1 1,-1 -1,0 1,0"),
        (Piece::J, 1, 3, "1,0 1,2 1,1 0,2 0,1"),
        (Piece::L, 3, 1, "-1,0 -1,2 -1,1 0,2 0,1"),
    ] {
        let rotation = [Rotation::Cw, Rotation::Flip, Rotation::Ccw][(to + 3 - from as usize) % 4];
        let kicks = KickTable::SrsPlus.tests(kind, from, rotation);
        let found: Vec<_> = kicks.iter().map(|(right, up)| format!("{right},{up}")).collect();
        assert_eq!(found.join(" "), format!("0,0 {wanted}"), "{kind} from {from} to {to}");
    }
}

/// Plays one piece onto a stack, which no file can start with, and returns the game at frame 6.
fn play_on(stack: &[&str], piece: Piece, others: Value, steps: &str) -> Game {
    let json = json!({"replay": game(others, steps, 6, 1)}).to_string();
    let file = super::file::read(&json).unwrap();
    let setup = Setup::of(Kind::modern(Mode::Versus)).with_source(Source::Tetrio).unwrap();
    let setup = setup.with_pieces(&[piece]).with_board(stack).unwrap();
    super::play::play(&setup, &file.games_of(&file.rounds[0]).unwrap()[0]).game().clone()
}

/// Soft-drops a T onto this stack, steps right, turns it, and returns its spin and its attack.
fn spin_on(stack: &[&str], spinbonuses: &str, turn: &str) -> (Spin, u32) {
    let steps = format!("1 +softDrop 2 -softDrop 3 moveRight 4 {turn} 5 hardDrop");
    let game = play_on(stack, Piece::T, json!({"spinbonuses": spinbonuses}), &steps);
    let lock = game.last_lock().unwrap();
    (lock.spin(), lock.attack())
}

#[test]
fn the_last_kick_makes_a_full_spin_of_a_t_with_one_front_corner() {
    let stack = ["XXX...XXXX", "XXX....XXX", "XXXXXX.XXX", "XXXXX..XXX", "XXX....XXX"];
    assert_eq!(spin_on(&stack, "T-spins", "rotateCCW"), (Spin::Full, 4));
}

#[test]
fn a_t_that_is_stuck_between_two_corners_spins_only_under_all_mini_plus() {
    let stack = ["XXX...XXXX", "XXX....XXX", "XXXXX..XXX"];
    let spins = ["T-spins", "all-mini", "all-mini+"].map(|it| spin_on(&stack, it, "rotateCW").0);
    assert_eq!(spins, [Spin::None, Spin::None, Spin::Mini]);
}

/// An O that drops into this stack clears two rows, for an attack of one line.
const DOUBLE: [&str; 3] = ["XXXX..XXXX", "XXXX..XXXX", "....X....."];

/// The usual options with some of the handling changed.
fn handling(changes: Value) -> Value {
    let mut handling = options(json!({}))["handling"].clone();
    handling.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"handling": handling})
}

/// Returns the row of the falling piece's lowest cell. A piece spawns at -2, and the floor is 19.
fn lowest_row(replay: &Replay, tick: u32) -> i32 {
    replay.at(tick).piece_cells().unwrap().map(|(_, y)| y).into_iter().max().unwrap()
}

#[test]
fn auto_shift_follows_subframes_the_opposite_key_and_the_cut_delay() {
    let both_keys = "1 +moveLeft 5 +moveRight 8 -moveRight";
    for (changes, steps, key, ticks) in [
        (json!({}), "5.5 +moveRight", Action::Right, &[5, 16, 18, 20][..]),
        (json!({"arr": 1.5}), "5.5 +moveRight", Action::Right, &[5, 16, 17, 19]),
        (json!({}), "5.5 +moveRight 15.2 hold 15.4 -moveRight", Action::Right, &[5]),
        (json!({}), "5.5 +moveRight 15.75 -moveRight", Action::Right, &[5, 15]),
        (json!({"arr": 0}), "5 +moveRight", Action::Right, &[5, 15, 15, 15]),
        // Left had charged for four frames when right took over.
        (json!({}), both_keys, Action::Left, &[1, 14, 16, 18]),
        (json!({"cancel": true}), both_keys, Action::Left, &[1, 18, 20, 22]),
        (
            json!({"arr": 0, "dcd": 4}),
            "0 +moveRight 20 hardDrop",
            Action::Right,
            &[0, 10, 10, 10, 24, 24, 24],
        ),
    ] {
        let pieces = steps.matches("hardDrop").count() as u32;
        let replay = solo(game(handling(changes), steps, 30, pieces));
        assert_eq!(ticks_of(&replay, key), ticks, "{steps}");
    }
    let mut hoisted = game(handling(json!({"dcd": 3})), "0 +moveRight", 30, 0);
    hoisted["events"][0]["data"]["hoisted"] = true.into();
    assert_eq!(ticks_of(&solo(hoisted), Action::Right), [0, 3, 5, 7]);
}

#[test]
fn gravity_starts_four_hundredths_above_a_row_and_grows_after_its_margin() {
    let usual = solo(game(json!({}), "", 60, 0));
    assert_eq!([1, 2, 51, 52].map(|tick| lowest_row(&usual, tick)), [-2, -1, -1, 0]);
    // From frame 12 it falls 0.1, 0.2, 0.3 and so on.
    let growing = solo(game(json!({"g": 0, "gincrease": 6, "gmargin": 10}), "", 20, 0));
    assert_eq!([11, 12, 15, 16].map(|tick| lowest_row(&growing, tick)), [-2, -1, -1, 0]);
}

#[test]
fn a_soft_drop_multiplies_gravity_but_has_a_floor_and_may_be_instant() {
    for (gravity, factor, rows) in [(0.02, 20, 5), (0.2, 10, 10), (0.02, 41, 21)] {
        let mut others = handling(json!({"sdf": factor}));
        others["g"] = gravity.into();
        assert_eq!(solo(game(others, "0 +softDrop", 5, 0)).last().score(), rows, "{factor}");
    }
    let row_at_the_spawn =
        |others| lowest_row(&solo(game(others, "0 +softDrop 5 hardDrop", 6, 1)), 5);
    assert_eq!(row_at_the_spawn(json!({})), -2);
    assert_eq!(row_at_the_spawn(handling(json!({"may20g": true}))), 17);
    assert_eq!(row_at_the_spawn(json!({"g": 21})), 17);
    assert_eq!(row_at_the_spawn(json!({"g": 20})), -2);
    assert_eq!(row_at_the_spawn(json!({"g": 21, "gravitymay20g": false})), -2);
}

#[test]
fn a_step_or_a_turn_restarts_the_lock_timer_until_the_resets_run_out() {
    for (resets, steps, tick) in [
        (15, "40 moveLeft", 71),
        (15, "40 rotateCW", 71),
        (2, "30 moveLeft 40 moveLeft", 41),
        // Each new lowest row gives the resets back.
        (2, "3 moveLeft 5 moveLeft 40 moveLeft", 71),
    ] {
        let replay = solo(game(json!({"g": 1, "lockresets": resets}), steps, 80, 1));
        assert_eq!(replay.locks().next().unwrap().tick(), tick, "{steps}");
    }
}

#[test]
fn keys_that_are_down_act_at_the_spawn_only_where_the_handling_says_hold() {
    for (setting, key, action) in [("irs", "rotateCW", Action::Cw), ("ihs", "hold", Action::Hold)] {
        let ticks = |value: &str| {
            let steps = format!("1 +{key} 5 hardDrop");
            ticks_of(&solo(game(handling(json!({setting: value})), &steps, 6, 1)), action)
        };
        assert_eq!((ticks("hold"), ticks("tap")), (vec![1, 5], vec![1]));
    }
}

#[test]
fn levels_take_more_lines_and_fall_faster() {
    let blitz = parsed(json!({"levelspeed": 0.42, "levelgbase": 0.65}));
    assert_eq!([1, 2, 3].map(|level| blitz.lines_of_level(level)), [3, 5, 7]);
    assert_eq!(parsed(json!({"levelstatic": true})).lines_of_level(5), 10);
    for (level, frames_a_row) in [(1, 60.0), (3, 60.0 * 0.636 * 0.636)] {
        assert!((blitz.gravity_at_level(level) * frames_a_row - 1.0).abs() < 1e-9);
    }
    // At these speeds the first level takes one line, two, and three.
    let level = |speed: f64| {
        play_on(&DOUBLE, Piece::O, json!({"levels": true, "levelspeed": speed}), "1 hardDrop")
            .level()
    };
    assert_eq!([0.2, 0.4, 0.6].map(level), [2, 2, 1]);
}

#[test]
fn the_opener_phase_cancels_twice_as_much_and_the_multiplier_grows() {
    let pending = |others| play_on(&DOUBLE, Piece::O, others, "1 5 5 hardDrop").pending();
    assert_eq!([pending(json!({})), pending(json!({"openerphase": 1}))], [4, 3]);
    // It grows by one in each of frames 3, 4 and 5.
    assert_eq!(pending(json!({"garbageincrease": 60, "garbagemargin": 2})), 5 - 4);
}

#[test]
fn an_attack_is_first_set_against_ours_that_its_sender_had_not_seen() {
    let options = parsed(json!({}));
    let queued = |acknowledges: u32, attacks: [u16; 3]| {
        let mut garbage = Garbage::new(&options);
        assert_eq!([5, 2].map(|lines| garbage.cancel_or_send(lines, false)), [(0, 5), (0, 2)]);
        let acknowledges = Some(acknowledges);
        attacks.map(|lines| garbage.receive(Attack { id: 1, lines, hole: None, acknowledges }))
    };
    assert_eq!(queued(0, [2, 4, 5]), [0, 0, 4]);
    assert_eq!(queued(1, [1, 4, 5]), [0, 3, 5]);
    assert_eq!(queued(2, [1, 4, 5]), [1, 4, 5]);
}
