use serde_json::json;

use crate::*;

const GAME: &str = "rules modern mode sprint held O pieces OOOOOOIJLST
    wait 20 left 4 drop  wait 20 left 2 drop  wait 20 drop  wait 140 right 2 drop
    wait 20 right +right 2 drop  wait 20 left +left 3 drop";

#[test]
fn json_has_the_figures_and_each_kind_of_mark() {
    let here = Sandbox::new();
    let review = here.write("a", GAME).run("review a --json").exits(0).json();
    let figures =
        ["pieces", "ticks", "attack", "finesse_faults", "splits"].map(|name| review[name].clone());
    assert_eq!(figures, [json!(6), json!(240), json!(0), json!(3), json!([])]);
    let marks = review["marks"].as_array().unwrap();
    let of = |piece: u32, kind: &str| {
        marks.iter().find(|it| it["piece"] == piece && it["kind"] == kind).unwrap()
    };
    assert_eq!(of(1, "finesse")["fewest"], json!(["left", "+left", "+left", "+left", "drop"]));
    assert_eq!(of(4, "hesitation")["ticks_lost"], 120);
    let better = of(5, "mistake")["better"].as_array().unwrap();
    assert!(
        better.len() == 4 && better[0][0].as_u64().unwrap() % 2 == 0,
        "the O covers nothing: {better:?}"
    );
    assert!(here.names("home").is_empty(), "it writes nothing");
}

#[test]
fn the_text_ends_with_what_cost_the_most() {
    let here = Sandbox::new();
    let text =
        here.write("a", GAME).run("review a").exits(0).prints("Keys a piece").prints("Pace, ").out;
    let last: Vec<&str> = text.lines().skip_while(|line| *line != "What cost the most").collect();
    assert!(
        (3..=4).contains(&last.len()) && last.concat().contains("1 hesitation cost 2.0 seconds"),
        "{text}"
    );
}

#[test]
fn a_classic_game_and_an_empty_one_get_what_applies() {
    let here = Sandbox::new();
    let review =
        here.write("a", bot::recording("seed 1", 60)).run("review a --json").exits(0).json();
    assert_eq!(
        review["splits"].as_array().unwrap().len() as u64,
        review["lines"].as_u64().unwrap() / 10
    );
    assert!(review["marks"].as_array().unwrap().iter().all(|mark| mark["kind"] == "hesitation"));
    here.write("b", "rules modern").run("review b").exits(0).prints("Nothing in it cost much");
}

#[test]
fn a_game_with_no_time_has_splits_only_in_the_json() {
    let here = Sandbox::new();
    let two_rows = "left 4 drop left 2 drop drop right 2 drop right 4 drop ";
    here.write("a", format!("rules modern pieces {} {}", "O".repeat(25), two_rows.repeat(5)));
    assert!(!here.run("review a").exits(0).out.contains("Splits"));
    assert_eq!(here.run("review a --json").json()["splits"], serde_json::json!([0]));
}
