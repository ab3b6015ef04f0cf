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

#[test]
fn every_move_has_a_grade_and_a_mistake_has_its_reasons_its_line_and_two_boards() {
    let here = Sandbox::new();
    let review = here.write("a", GAME).run("review a --json").exits(0).json();
    let (moves, marks) = (review["moves"].as_array().unwrap(), review["marks"].as_array().unwrap());
    let mistake = marks.iter().find(|it| it["kind"] == "mistake" && it["piece"] == 5).unwrap();
    assert_eq!((moves.len(), &moves[4]["line"][0]["cells"]), (6, &mistake["better"]));
    assert!(
        !moves[4]["reasons"].as_array().unwrap().is_empty()
            && moves[4]["loss"].as_f64() >= Some(20.0)
    );
    assert!(review["accuracy"].as_f64() < Some(95.0) && review["opener"].is_null());
    here.run("review a").prints("Accuracy").prints("played      better").prints("oo");

    let mut command = here.command(PROGRAM);
    let on_one_core =
        Run::of(command.env("RAYON_NUM_THREADS", "1").args(["review", "a", "--json"]));
    assert_eq!(on_one_core.json(), review);
    let accuracy = |script: &str| {
        here.write("b", script).run("review b --json").json().get("accuracy").cloned()
    };
    assert_eq!(
        ["rules modern", "down", "rules modern goal lines 1 drop"].map(accuracy),
        [Some(json!(null)), None, None]
    );
}

#[test]
fn an_opener_of_the_players_own_is_named_in_its_mirror_too() {
    let here = Sandbox::new();
    here.write(
        "home/openers/mine.txt",
        "## Corner\ngoal lines 1\nboard\nOO........\nOOIIII....\nend\n",
    );
    here.write("home/openers/bad.txt", "board")
        .write("a", "rules modern pieces OI right 4 drop right drop");
    assert_eq!(here.run("review a --json").exits(0).says("bad.txt").json()["opener"], "Corner");
}

#[test]
fn several_games_come_a_line_each_and_a_bad_one_stops_no_other() {
    let here = Sandbox::new();
    here.write("games/a.script", GAME)
        .write("games/b.script", "lefft")
        .write("games/c.script", "rules modern drop");
    for (command, lines) in [("review", [1, 1]), ("log", [6, 1])] {
        let run = here.run(&format!("{command} games --json")).exits(2).says("b.script");
        let path =
            |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["path"].clone();
        let wanted = [vec!["games/a.script"; lines[0]], vec!["games/c.script"; lines[1]]].concat();
        assert_eq!(run.out.lines().map(path).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn the_log_is_one_table_in_which_a_name_stays_text() {
    let here = Sandbox::new();
    here.write("=a,b", "rules modern mode sprint held T pieces SIJLOZ wait 30 drop")
        .write("c", "pieces O down 19 wait 1");
    let table = here.run("log =a,b c --csv").exits(0).out;
    let rows: Vec<&str> = table.lines().collect();
    assert!(
        rows[0]
            .starts_with("file,mode,piece,kind,tick,time,seconds_taken,hold,queue,height,holes,")
    );
    assert!(rows[1].starts_with("\"'=a,b\",sprint,1,S,30,0.500,0.500,T,IJLOZ,2,1,"), "{table}");
    assert!(rows[2].starts_with("c,classic,1,O,") && rows[2].contains(",,,2,0,"), "{table}");
    assert_eq!(rows[2].split(',').count(), rows[0].split(',').count());
}

#[test]
fn the_bot_and_the_coach_take_a_sprint_of_any_length() {
    let here = Sandbox::new();
    here.run("bot a.replay --lines 100 --effort 2").exits(0).prints("finished");
    here.run("convert a.replay b.replay --piece 8").exits(0);
    assert!(here.run("review b.replay --json").exits(0).json()["accuracy"].as_f64() > Some(50.0));
}
