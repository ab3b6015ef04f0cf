//! The commands, given games under the league rules.

use blocktape::{Mode, Rules};
use serde_json::json;

use crate::*;

/// The I clears one row, which breaks a chain of 9 and sends a surge of 3, 3 and 2 lines.
const SURGE: &str = "chain 9 pieces IOOOO board XXX....XXX X.XXXXXXXX end";

#[test]
fn the_bot_plays_practice_and_modes_that_the_rules_lack_are_refused() {
    let here = Sandbox::new();
    here.run("bot a.replay --rules league").exits(2).says("--pieces");
    here.run("bot a.replay --rules league --pieces 8 --effort 2").exits(0).prints("8 pieces");
    let setup = here.game("a.replay").setup().clone();
    assert_eq!((setup.rules(), setup.mode()), (Rules::League, Mode::Practice));
    here.run("bot b.replay --rules league --from a.replay").exits(2).says("--rules");
    here.run("bot b.replay --rules league --mode ultra").exits(2).says("no ultra mode");
    here.run("play --rules league --garbage 5").exits(2).says("no dig mode");
    here.run("host --rules classic --listen 127.0.0.1:0").exits(2).says("no matches");
}

#[test]
fn one_side_of_a_match_gets_each_attack_of_a_lock_by_itself() {
    let here = Sandbox::new();
    let steps = "drop wait 40 player 2 left drop";
    here.write("match", format!("rules league mode versus players 2 {SURGE} {steps}"));
    here.run("convert match side.script --player 2").exits(0);
    let script = here.text("side.script");
    let words: Vec<&str> = script.split_whitespace().collect();
    let attacks: Vec<&str> =
        words.windows(2).filter(|pair| pair[0] == "incoming").map(|pair| pair[1]).collect();
    assert_eq!(attacks, ["3", "3", "2"]);
    let [alone, in_the_match] = ["side.script", "match --player 2"]
        .map(|game| here.run(&format!("show {game} --json")).exits(0).json());
    assert_eq!((&alone["board"], &alone["risen"]), (&in_the_match["board"], &json!(8)));
    let code = here.run("share match").exits(0).out;
    here.run(&format!("diff match {code}")).exits(0);
}

#[test]
fn diff_names_a_setup_word_that_differs_and_bless_mends_a_chain() {
    let here = Sandbox::new();
    here.write("plain", "rules league expect chain 3");
    for word in ["chain", "combo", "elapsed", "opening"] {
        here.write("other", format!("rules league {word} 2"));
        here.run("diff plain other").exits(1).prints(&format!("the setups differ: {word} "));
    }
    here.run("verify --bless plain").exits(0).prints("chain was 3, is now 0");
}

#[test]
fn shrink_carries_the_chain_over_the_pieces_that_it_cuts_and_drops_needless_words() {
    let here = Sandbox::new();
    here.write(
        "long",
        "rules league chain 8 pieces OIO board XXX....XXX X.XXXXXXXX end left 4 drop drop",
    );
    here.run_args(&["shrink", "long", "a.script", "--until", "attack 7"])
        .exits(0)
        .prints("1 action,");
    here.run("verify a.script").exits(0);

    here.write(
        "surge",
        format!("rules league mode versus combo 1 elapsed 50 opening 3 {SURGE} drop")
            .replace("chain 9", "chain 30"),
    );
    let small = here.run_args(&["shrink", "surge", "-", "--until", "attack 8"]).exits(0).out;
    assert!(small.contains("chain 9\n"), "{small}");
    for word in ["versus", "combo", "elapsed", "opening"] {
        assert!(!small.contains(word), "{small}");
    }
}

#[cfg(unix)]
#[test]
fn a_bot_is_told_the_rules_and_the_chain_and_need_not_name_a_spin() {
    let here = Sandbox::new();
    here.write(
        "past",
        "rules league chain 3 pieces SOOOOOOO board XXXX..XXXX XXX..XXXXX X.XXXXXXXX end",
    );
    let at = |piece: &str, x: u32, y: u32, spin: &str| json!({"location": {"type": piece, "orientation": "north", "x": x, "y": y}, "spin": spin});
    for (spin, starts) in [("none", 2), ("mini", 1), ("full", 1)] {
        let first =
            json!({"type": "suggestion", "moves": [at("S", 4, 1, spin), at("S", 1, 3, "none")]});
        let second = json!({"type": "suggestion", "moves": [at("O", 8, 1, "none")]});
        here.write(
            "bot.sh",
            format!(
                r#"echo '{{"type": "info"}}'; read -r rules; echo '{{"type": "ready"}}'; answer='{first}'
                while read -r line; do case $line in *suggest*) echo "$answer"; answer='{second}'; esac; done"#
            ),
        );
        let options =
            "bot a.replay --from past --pieces 2 --think 0 --strict --force --log log --tbp";
        here.run_args(&options.split(' ').chain(["sh bot.sh"]).collect::<Vec<_>>()).exits(0);
        let lock = here.game("a.replay").locks().next().unwrap();
        assert_eq!((lock.spin(), lock.rows()), (blocktape::Spin::Mini, 2));
        let log = here.text("log");
        assert!(log.contains(r#""rules":"league-1""#) && log.contains(r#""chain":3"#), "{log}");
        assert_eq!(log.matches(r#""type":"start""#).count(), starts, "{log}");
    }
}

#[test]
fn our_bot_plays_the_same_league_game_through_the_protocol() {
    let here = Sandbox::new();
    let options = "--rules league --pieces 40 --seed 3";
    here.run(&format!("bot direct.replay {options} --effort 3")).exits(0);
    let (line, ours) = (
        format!("bot served.replay {options} --think 0 --strict --tbp"),
        format!("'{PROGRAM}' tbp --effort 3"),
    );
    here.run_args(&line.split(' ').chain([ours.as_str()]).collect::<Vec<_>>()).exits(0);
    here.run("diff direct.replay served.replay --placements").exits(0);
}
