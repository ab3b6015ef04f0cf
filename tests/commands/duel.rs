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
    assert_eq!(report["pairs"], json!([0, 0, 0, 0, 2]));
    assert!(report["elo"].is_null() && report["elo_high"].is_null());
    assert_eq!(report["elo_low"], -83.0, "two pairs prove nothing");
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

#[test]
fn a_bot_against_itself_is_level_on_every_pair_and_the_interval_is_narrow() {
    let report = Sandbox::new().run("duel builtin:1 builtin:1 --pieces 150 --json").exits(0).json();
    assert_eq!(report["pairs"], json!([0, 0, 10, 0, 0]));
    assert_eq!([&report["elo_low"], &report["elo"], &report["elo_high"]], [-61.0, 0.0, 61.0]);
}

/// The start of a shell script that gets as far as being ready.
#[cfg(unix)]
const GREETING: &str = r#"echo '{"type": "info"}'; read -r rules; echo '{"type": "ready"}'"#;

/// Writes the example bot to `bot.py`, with these statements run first for each `suggest`.
#[cfg(unix)]
fn example_bot_with(statements: &[&str]) -> Sandbox {
    let example = std::fs::read_to_string("examples/bot.py").unwrap();
    let added: String = statements.iter().map(|line| format!("{line}\n        ")).collect();
    let changed = example.replace("best_first = ", &format!("{added}best_first = "));
    let here = Sandbox::new();
    here.write("bot.py", format!("import time\nasked = 0\n{changed}"));
    here
}

#[cfg(unix)]
#[test]
fn a_bot_that_never_starts_ends_the_duel_with_its_own_error() {
    let here = Sandbox::new();
    here.write("crashes", "echo no module named numpy >&2; exit 3").write(
        "refuses",
        r#"echo '{"type": "info"}'; echo '{"type": "error", "reason": "no bags"}'; cat"#,
    );
    for mode in ["versus", "dig"] {
        for (bot, timeout, cause) in [
            ("sh crashes", "60s", "no module named numpy"),
            ("sh refuses", "60s", "no bags"),
            ("sh -c 'read -r never'", "50ms", "sent no `info`"),
        ] {
            let args = ["duel", "builtin:1", bot, "--mode", mode, "--timeout", timeout, "--json"];
            let run =
                here.run_args(&args).exits(2).says("B, `sh ").says("did not start").says(cause);
            assert_eq!(run.out, "");
        }
    }
}

#[cfg(unix)]
#[test]
fn overruns_of_the_thinking_time_are_counted_or_with_strict_lose_the_game() {
    // The game asks again 5 ms after an empty answer, so each move takes over 120 ms.
    let here = example_bot_with(&[
        "asked += 1",
        "if asked % 25: send(type='suggestion', moves=[]); continue",
    ]);
    for mode in ["versus", "sprint"] {
        let duel = |more: &[&str]| {
            let args = ["duel", "python3 bot.py", "builtin:1", "--games", "2", "--pieces", "2"];
            here.run_args(&[&args[..], &["--timeout", "60s", "--mode", mode], more].concat())
                .exits(0)
        };
        let lenient = duel(&[]).prints("4 moves overran --think by more than 100 ms");
        assert!(!lenient.out.contains("forfeits"));
        let strict = duel(&["--strict", "--json"]).prints("overran --think by").json();
        assert_eq!(
            [&strict["overruns"], &strict["results"][0]["overruns"]],
            [&json!([2, 0]), &json!([1, 0])]
        );
        assert!(strict["results"][0]["end"].to_string().contains("forfeit"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_processor_time_includes_a_child_that_the_bots_script_never_waits_for() {
    let here = example_bot_with(&["while time.process_time() < 0.3: pass"]);
    here.write("start.sh", "exec 3<&0; (python3 bot.py <&3 &); exec tail -f /dev/null");
    let args =
        ["duel", "sh start.sh", "builtin:1", "--mode", "sprint", "--games", "1", "--pieces", "1"];
    let report =
        here.run_args(&[&args[..], &["--timeout", "60s", "--json"]].concat()).exits(0).json();
    // The child counts its own processor time, so a busy machine changes nothing here.
    assert!(report["ms_a_piece"][0].as_f64() > Some(250.0), "{report}");
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_loses_that_game_and_the_duel_goes_on() {
    let here = Sandbox::new();
    for (then, timeout, cause) in
        [("exit", "60s", "ended"), ("cat >/dev/null", "2s", "sent no `suggestion`")]
    {
        here.write("bot.sh", format!("{GREETING}; {then}; exit"));
        here.run_args(&["duel", "sh bot.sh", "level:1", "--games", "2", "--timeout", timeout])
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
fn alone_a_forfeit_is_named_and_counts_as_the_worst_result() {
    let here = Sandbox::new();
    here.write("bot.sh", GREETING);
    let duel = |options: &str| {
        let options = options.split(' ').chain(["--games", "2", "--pieces", "40"]);
        here.run_args(
            &["duel", "sh bot.sh", "builtin:3"].into_iter().chain(options).collect::<Vec<_>>(),
        )
        .exits(0)
    };
    duel("--garbage 2")
        .prints("seed 1: A forfeits")
        .prints("worst seeds: 1 (forfeit)")
        .prints("A failed on 2 and B on 0, and a failure counts as 41");
    duel("--mode sprint").prints("2 stopped at --pieces 40").prints("A failed on 2 and B on 2");
    let ultra = duel("--mode ultra --json").json();
    assert!(ultra["mean"][0] == 0.0 && ultra["difference"].as_f64() < Some(0.0), "{ultra}");
}

#[cfg(unix)]
#[test]
fn alone_a_bot_that_tops_out_on_some_seeds_is_the_worse() {
    let here = example_bot_with(&[]);
    let args =
        ["duel", "python3 bot.py", "builtin:3", "--garbage", "40", "--games", "4", "--think", "0"];
    let report =
        here.run_args(&[&args[..], &["--timeout", "60s", "--json"]].concat()).exits(0).json();
    let seeds = report["results"].as_array().unwrap();
    let topped_out: Vec<_> = seeds.iter().filter(|seed| seed["end"][0] == "topped-out").collect();
    assert!(!topped_out.is_empty(), "{report}");
    assert!(
        topped_out.iter().all(|seed| seed["result"][0].is_null() && seed["counted_as"][0] == 501.0)
    );
    let total: f64 = seeds.iter().map(|seed| seed["counted_as"][0].as_f64().unwrap()).sum();
    assert_eq!((&report["compared"], &report["mean"][0]), (&json!(4), &json!(total / 4.0)));
    assert!(report["difference"].as_f64() > Some(0.0) && report["failures"][1] == 0, "{report}");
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

#[test]
fn a_sequential_test_stops_at_the_same_game_with_any_number_of_jobs() {
    let here = Sandbox::new();
    let duel = |jobs: u32| {
        let options = format!("--rules league --sprt -200,200 --jobs {jobs} --out {jobs} --json");
        let report = here.run(&format!("duel builtin:2 level:1 {options}")).exits(0).json();
        assert_eq!((&report["sprt"], &report["wins"]), (&json!("accepted"), &json!([6, 0])));
        assert_eq!(report["pieces_a_second"][0].as_f64().unwrap().round(), 2.0);
        here.run(&format!("verify {jobs}/game-00007.replay")).exits(2);
        (1..=6).map(|n| here.read(&format!("{jobs}/game-{n:05}.replay"))).collect::<Vec<_>>()
    };
    assert_eq!(duel(1), duel(5));
    assert_eq!(here.game("1/game-00001.replay").setup().rules(), blocktape::Rules::League);

    let draws = "duel builtin:1 builtin:1 --pieces 2";
    here.run(&format!("{draws} --sprt 0,100")).exits(0).prints("18 games").prints("rejected");
    here.run(&format!("{draws} --sprt 0,100 --games 16")).exits(0).prints("undecided");
    for options in ["--sprt 0,100", "", "--rules league --mode practice"] {
        let report = here.run(&format!("{draws} --games 2 --json {options}")).exits(0).json();
        assert_eq!(report.get("sprt"), Some(&json!(null)), "{options}");
    }
}

#[test]
fn bad_bounds_and_options_that_do_not_fit_are_refused() {
    let here = Sandbox::new();
    for (options, cause) in [
        ("--sprt 5,5", "below the second"),
        ("--sprt 5", "two Elo bounds"),
        ("--sprt nan,5", "two Elo bounds"),
        ("--sprt 0,1001", "two Elo bounds"),
        ("--sprt 0,5 --games 3", "even number"),
        ("--sprt 0,5 --mode dig", "for versus, not dig"),
        ("--jobs 0", "--jobs"),
        ("--rules classic", "no matches"),
        ("--rules league --lines 20", "no sprint mode"),
    ] {
        here.run(&format!("duel builtin builtin {options}")).exits(2).says(cause);
    }
}

#[test]
fn a_file_of_weights_takes_the_place_of_the_built_in_network() {
    let here = Sandbox::new();
    for name in ["versus", "dig"] {
        here.write(name, std::fs::read(format!("src/search/bot/weights/{name}.bin")).unwrap());
    }
    let boards = |bot: &str, mode: &str, file: &str| {
        let options = format!("--mode {mode} --games 2 --pieces 12 --out a --force");
        here.run(&format!("duel {bot} builtin:1 {options}")).exits(0);
        here.game(file).last().board()
    };
    for (mode, other, file) in
        [("versus", "dig", "a/game-1.replay"), ("dig", "versus", "a/game-1-A.replay")]
    {
        let built_in = boards("builtin:2", mode, file);
        assert_eq!(boards(&format!("weights:2:{mode}"), mode, file), built_in);
        assert_ne!(boards(&format!("weights:2:{other}"), mode, file), built_in);
    }
    here.write("text", "hello").run("duel weights:text builtin").exits(2).says("not a file of");
    here.run("duel weights:missing builtin").exits(2).says("missing");
    here.run("duel weights:0:dig builtin").exits(2).says("an effort from 1");
}
