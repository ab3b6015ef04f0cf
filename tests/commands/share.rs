//! `share`, and codes as a FILE.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE_64;
use blocktape::{ErrorKind, Replay};

use crate::dice::Dice;
use crate::sandbox::Sandbox;

const GAME: &str = "rules modern held T pieces IO left +left 3 wait 200 drop hold cw drop wait 5";

fn code_of(script: &str) -> String {
    Sandbox::new().write("a", script).run("share a").exits(0).out.trim_end().to_owned()
}

/// Packs any bytes as docs/recordings.md says to.
fn packed(version: u8, game: &[u8]) -> String {
    let mut bytes = [vec![version], miniz_oxide::deflate::compress_to_vec(game, 1)].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("blocktape:{}", BASE_64.encode(bytes))
}

#[test]
fn a_code_gives_back_the_very_game() {
    let special = [
        GAME.to_owned(),
        "rules classic".into(),
        "left 1000 right 257 at 4000000000".into(),
        "rules modern mode dig garbage 5 origin seeded repeats unknown goal dug 2 within 3 drop"
            .into(),
    ];
    for script in (0..20).map(|seed| Dice::new(seed).script(80)).chain(special) {
        let (code, game) = (code_of(&script), script.parse::<Replay>().unwrap());
        let digits = code.strip_prefix("blocktape:").unwrap();
        assert!(digits.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)), "{code}");
        assert_eq!(code.parse::<Replay>().unwrap().to_script(), game.to_script());
    }
}

#[test]
fn a_code_is_a_file_to_every_command_however_it_is_pasted() {
    let (here, code) = (Sandbox::new(), code_of(GAME));
    let wanted = here.write("a", GAME).run("log a").out;
    let (start, rest) = code.split_at(25);
    for pasted in [code.clone(), format!(" `{code}`."), format!("<{start}\r\n  {rest}>\n")] {
        assert_eq!(here.run_args(&["log", &pasted]).exits(0).out, wanted);
        assert_eq!(here.write("b", format!("\u{feff}{pasted}")).run("log b").exits(0).out, wanted);
    }
    for command in ["verify --bless {}", "diff {} a", "convert {} c.replay", "export {} c.png"] {
        here.run(&command.replace("{}", &code)).exits(0);
    }
    assert_eq!(here.run(&format!("share {code}")).out.trim_end(), code);
    here.run(&format!("show {start}"))
        .exits(2)
        .says("<share code>: the code is damaged or cut off");
}

#[test]
fn any_change_to_a_code_is_noticed() {
    let code = code_of(GAME);
    for at in "blocktape:".len()..code.len() {
        let (before, here, after) = (&code[..at], &code[at..=at], &code[at + 1..]);
        let others = ["A", "B", "b", "-", "*", "é", ""].into_iter().filter(|other| *other != here);
        let changed = others.map(|other| format!("{before}{other}{after}"));
        for harmed in changed.chain([before.to_owned(), format!("{before}{here}{here}{after}")]) {
            assert_eq!(
                harmed.parse::<Replay>().unwrap_err().kind(),
                ErrorKind::Damaged,
                "{harmed}"
            );
        }
    }
}

#[test]
fn a_code_that_is_newer_too_large_or_untrue_says_so() {
    let game = |events: &[u8]| [b"\x10\x08modern-1\0\x01\0\x02\0\0\0\0\0", events].concat();
    let kind = |code: String| code.parse::<Replay>().unwrap_err().kind();
    assert_eq!(kind(packed(2, &game(&[6]))), ErrorKind::Newer);
    assert_eq!(kind(packed(1, &game(&[250]))), ErrorKind::Newer);
    assert_eq!(kind(packed(1, &game(&vec![0; 1 << 20]))), ErrorKind::TooLarge);
    assert_eq!(kind(packed(1, b"no game")), ErrorKind::Damaged);

    let here = Sandbox::new();
    let untrue = packed(1, &game(&[6]));
    here.run(&format!("verify {untrue}")).exits(1);
    here.run(&format!("share {untrue}")).exits(2).says("it diverges");
    here.write("a", "left right ".repeat(600_000)).run("share a").exits(2).says("1 MiB");
}
