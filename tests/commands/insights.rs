use serde_json::{Value, json};

use crate::*;

/// Ann lays flat rows of O pieces, while the loser stacks them in the middle until it tops out.
fn round(loser: &str, wait: u32) -> String {
    format!(
        "rules league mode versus players 2 names \"ann\" \"{loser}\" pieces {}
         wait {wait} left 4 drop wait 20 left 2 drop wait 20 drop
         player 2 drop wait 20 right drop wait 20 {} wait 1",
        "O".repeat(24),
        "drop wait 20 ".repeat(10),
    )
}

fn with_three_rounds() -> Sandbox {
    let here = Sandbox::new();
    std::fs::create_dir(here.path("week")).unwrap();
    for (n, loser) in [(1, "bob"), (2, "bob"), (3, "bob")] {
        here.write(&format!("week/{n}.script"), round(loser, 10 * n));
    }
    here
}

fn report(here: &Sandbox, options: &str) -> Value {
    here.run(&format!("insights week --json {options}")).exits(0).json()
}

#[test]
fn a_report_has_both_players_figures_the_habits_and_the_deaths() {
    let here = with_three_rounds();
    let (ann, bob) = (report(&here, ""), report(&here, "--player BOB"));
    assert_eq!(
        [&ann["player"], &ann["rounds"], &ann["won"], &bob["won"]],
        [&json!("ann"), &json!(3), &json!(3), &json!(0)]
    );
    assert_eq!((&ann["you"], &ann["deaths"]), (&bob["opponents"], &json!({})));
    assert_eq!(bob["deaths"], json!({"own-stacking": 3}));
    assert!(bob["you"]["accuracy"].as_f64() < ann["you"]["accuracy"].as_f64());

    let habit = &bob["habits"][0];
    let example = &habit["examples"][0];
    let review = here
        .run(&format!("review {} --player bob --json", example["path"].as_str().unwrap()))
        .json();
    let verdict = &review["moves"][example["piece"].as_u64().unwrap() as usize - 1];
    assert_eq!(verdict["reasons"][0], habit["reason"]);
    assert!(habit["per_100_pieces"].as_f64() > habit["opponents_per_100_pieces"].as_f64());

    assert_eq!(bob["focus"], Value::Null, "three faults are too few to call a habit");
    here.run("insights week --player bob").prints("seen in 3 games, too rarely to count");
    here.write("week/4.script", round("bob", 40)).write("week/5.script", round("bob", 50));
    assert_eq!(report(&here, "--player bob")["focus"]["reason"], habit["reason"]);
    here.run("insights week --player bob")
        .exits(0)
        .prints("bob: 5 rounds, 0 won")
        .prints("Your costliest habit is");
}

#[test]
fn a_mistyped_name_is_not_hidden_by_a_game_that_has_no_names() {
    let here = with_three_rounds();
    here.write("week/solo.script", "rules modern wait 9 drop");
    here.run("insights week --player bobb").exits(0).says("none has a player `bobb`");
    assert_eq!(here.run("insights week --player bob").exits(0).err, "");
}

#[test]
fn an_option_says_whether_it_is_a_spin() {
    let here = Sandbox::new();
    let board = "LLLL...... LLL...LLLL LLLL.LLLLL LLLLLLLLL.";
    here.write(
        "a",
        format!("rules modern mode practice held O pieces TOOSZI board {board} end right 4 drop"),
    );
    let verdict = &here.run("review a --json").exits(0).json()["moves"][0];
    assert_eq!([&verdict["options"][0]["spin"], &verdict["line"][0]["spin"]], ["full"; 2]);
    assert_eq!(verdict["line"][1]["spin"], "none");
}

#[test]
fn a_round_that_was_saved_twice_counts_once_and_the_cache_changes_nothing() {
    let here = with_three_rounds();
    let first = report(&here, "");
    here.run("convert week/1.script week/again.replay").exits(0);
    assert_eq!(report(&here, ""), first);
    for name in here.names("home/cache/digests") {
        here.write(&format!("home/cache/digests/{name}"), "torn");
    }
    assert_eq!(report(&here, ""), first);
    std::fs::remove_dir_all(here.path("home/cache")).unwrap();
    assert_eq!(report(&here, ""), first);
}

#[test]
fn a_damaged_file_is_named_each_time_and_the_rest_are_reported() {
    let here = with_three_rounds();
    here.write("week/bad.ttrm", "{\"replay\": ");
    for _ in 0..2 {
        assert_eq!(here.run("insights week --json").exits(2).says("bad.ttrm").json()["rounds"], 3);
    }
}

#[test]
fn nothing_is_concluded_from_one_round_and_no_games_is_an_error() {
    let here = with_three_rounds();
    let alone = here.run("insights week/1.script --player bob --json").exits(0).json();
    assert_eq!(
        [&alone["focus"], &alone["rank"], &alone["trend"]],
        [&Value::Null, &Value::Null, &json!([])]
    );
    here.run("insights week --player eve").exits(2).says("no game by `eve`");
    here.run("insights week --since 2026-01-01").exits(2).says("since that date");
    here.run("insights week --since soon").exits(2).says("such as 2026-11-30");
    here.run("insights").exits(2).says("the home has no game of your own");
}

#[test]
fn only_a_report_on_matches_counts_wins() {
    let here = with_three_rounds();
    here.write("solo.script", "rules modern wait 9 drop");
    here.run("insights week --player bob").exits(0).prints("games   won  pieces/s");
    here.run("insights solo.script").exits(0).prints("games  pieces/s");
}

#[test]
fn a_match_is_reviewed_with_chances_options_and_the_losers_death() {
    let here = Sandbox::new();
    here.write("a", round("bob", 10));
    let [ann, bob] = ["ann", "bob"]
        .map(|name| here.run(&format!("review a --player {name} --json")).exits(0).json());
    let chances = |review: &Value| {
        review["win_chance"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["chance"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(chances(&ann).iter().zip(chances(&bob)).all(|(own, other)| own + other == 100));
    assert_eq!((chances(&ann).last(), &ann["turning_point"]), (Some(&100), &bob["turning_point"]));
    assert_eq!(
        (&ann["death"], &bob["death"]),
        (&Value::Null, &json!({"cause": "own-stacking", "lines": 0}))
    );
    assert_eq!(ann["pps"], json!(3.0 * 60.0 / ann["ticks"].as_f64().unwrap()));
    for verdict in bob["moves"].as_array().unwrap() {
        let costs: Vec<f64> = verdict["options"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["cost"].as_f64().unwrap())
            .collect();
        assert!(
            verdict["judged"] == true && costs.len() == 3 && costs[0] == 0.0 && costs.is_sorted(),
            "{verdict}"
        );
        assert!(
            verdict["line"] == json!([])
                || verdict["line"][0]["cells"] == verdict["options"][0]["cells"]
        );
    }
    // The chances up to a tick are the same in a game that stops there.
    here.run("convert a early.script --at 110").exits(0);
    let early = chances(&here.run("review early.script --json --deep").exits(0).json());
    assert!(early.len() > 4 && chances(&ann).starts_with(&early));
}
