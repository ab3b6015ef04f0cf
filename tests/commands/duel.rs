use blocktape::Winner;
use serde_json::json;

use crate::*;

#[test]
fn games_come_in_pairs_on_one_seed_with_the_sides_swapped_and_the_same_duel_repeats() {
    let here = Sandbox::new();
    let report =
        here.run("duel builtin:4 level:2 --games 4 --seed 7 --out a --json").exits(0).json();
    assert_eq!(
        (&report["games"], &report["wins"], &report["draws"]),
        (&json!(4), &json!([4, 0]), &json!(0))
    );
    assert!(
        report["elo"].is_null()
            && report["elo_high"].is_null()
            && report["elo_low"].as_f64() > Some(0.0)
    );
    assert!(report["ms_a_piece"][0].as_f64() > Some(0.0));
    let games = [1, 2, 3, 4].map(|n| here.game(&format!("a/game-{n}.replay")));
    assert_eq!(games.each_ref().map(|it| it.setup().seed()), [7, 7, 8, 8]);
    assert_eq!(
        games.each_ref().map(|it| it.last().winner().unwrap()),
        [Winner::One, Winner::Two, Winner::One, Winner::Two]
    );
    here.run("duel builtin:4 level:2 --games 4 --seed 7 --out a").exits(2).says("--force");
    here.run("duel builtin:4 level:2 --games 4 --seed 7 --out b")
        .exits(0)
        .prints("A scores 100.0%");
    assert_eq!(here.read("a/game-3.replay"), here.read("b/game-3.replay"));
}

#[test]
fn the_bots_keep_one_pace_half_a_piece_apart_and_a_long_match_is_a_draw() {
    let here = Sandbox::new();
    let ours = format!("'{PROGRAM}' tbp --effort 2");
    let options = "--games 2 --pieces 6 --pace 3 --think 0 --out a --json".split(' ');
    let report = here
        .run_args(&["duel", "builtin:2", &ours].into_iter().chain(options).collect::<Vec<_>>())
        .exits(0)
        .json();
    assert_eq!((&report["draws"], &report["elo"]), (&json!(2), &json!(0.0)));
    assert!(report["ms_a_piece"][1].as_f64() > Some(0.0));
    let game = here.game("a/game-1.replay");
    let ticks =
        [1, 2].map(|n| game.as_player(n).unwrap().locks().map(|it| it.tick()).collect::<Vec<_>>());
    assert_eq!(ticks, [[20, 40, 60, 80, 100, 120], [30, 50, 70, 90, 110, 130]]);
    assert_eq!((game.last().winner(), game.verify().is_ok()), (None, true));
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_loses_that_game_and_the_duel_goes_on() {
    let here = Sandbox::new();
    for (bot, cause) in [("true", "ended"), ("sleep 60", "sent no `info`")] {
        let args = ["duel", bot, "level:1", "--games", "2", "--timeout", "200ms"];
        here.run_args(&args)
            .exits(0)
            .prints("game 2: A forfeits")
            .prints(cause)
            .prints("A scores 0.0%");
    }
    here.run("duel no-such-bot builtin").exits(2).says("cannot run it");
    here.run("duel builtin builtin --games 3").exits(2).says("even number");
    here.run("duel level:11 builtin").exits(2).says("from 1 to 10");
}
