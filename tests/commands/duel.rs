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

#[test]
fn alone_both_bots_play_the_same_seeds_and_the_difference_has_an_interval() {
    let here = Sandbox::new();
    let duel = "duel builtin:6 builtin:1 --garbage 6 --games 3 --seed 5";
    let report = here.run(&format!("{duel} --out a --json")).exits(0).json();
    let pieces = ["A", "B"].map(|bot| {
        [1, 2, 3].map(|n| {
            let game = here.game(&format!("a/game-{n}-{bot}.replay"));
            assert_eq!((game.setup().seed(), game.setup().garbage()), (4 + n, Some(6)));
            f64::from(game.last().pieces())
        })
    });
    let means = pieces.map(|all| all.iter().sum::<f64>() / 3.0);
    assert_eq!(
        (&report["measure"], &report["mean"], &report["top_outs"]),
        (&json!("pieces"), &json!(means), &json!([0, 0]))
    );
    let [low, middle, high] =
        ["difference_low", "difference", "difference_high"].map(|it| report[it].as_f64().unwrap());
    assert!(low < middle && middle < high && (middle - (means[0] - means[1])).abs() < 1e-9);
    let worst = report["worst_seeds"][1][0].as_u64().unwrap() as usize - 5;
    assert!(pieces[1].iter().all(|&it| it <= pieces[1][worst]));
    here.run(duel)
        .exits(0)
        .prints("worst seeds: ")
        .prints("A's pieces less B's, where fewer is better");
    here.run("show a/game-1-B.replay").prints("# Player 1 is builtin:1.");
    here.run("duel level:1 builtin --mode ultra").exits(2).says("only versus");
}

#[cfg(unix)]
#[test]
fn alone_a_game_with_no_result_is_named_and_left_out_of_the_means() {
    let here = Sandbox::new();
    here.run("duel true builtin:1 --mode sprint --games 1 --pieces 5")
        .exits(0)
        .prints("seed 1: A forfeits")
        .prints("worst seeds: 1 (forfeit)")
        .prints("mean pieces unknown; 0 top-outs; 1 stopped at --pieces 5")
        .prints("the means are of the 0 on which");
}

#[cfg(unix)]
#[test]
fn first_choices_that_cannot_be_played_are_counted_or_with_strict_lose_the_game() {
    let here = Sandbox::new();
    let example = std::fs::read_to_string("examples/bot.py").unwrap();
    here.write(
        "bot.py",
        example.replace("in best_first]", "in [{**best_first[0], 'y': 15}, *best_first]]"),
    );
    let duel =
        ["duel", "python3 bot.py", "builtin:1", "--games", "2", "--pieces", "3", "--think", "0"];
    for mode in ["versus", "sprint"] {
        here.run_args(&[&duel[..], &["--mode", mode]].concat())
            .exits(0)
            .says("6 first choices of A");
        here.run_args(&[&duel[..], &["--mode", mode, "--strict"]].concat())
            .prints("A forfeits")
            .prints("floats");
    }
}
