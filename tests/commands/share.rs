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

/// Packs any bytes as docs/reference/recordings.md says to.
fn packed(version: u8, game: &[u8]) -> String {
    let mut bytes = [vec![version], miniz_oxide::deflate::compress_to_vec(game, 1)].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let digits = BASE_64.encode(bytes);
    let escaped = digits.replace('9', "90").replace('-', "91").replace('_', "92");
    format!("blocktape:{}", if version == 1 { digits } else { escaped })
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
        assert!(digits.chars().all(|c| c.is_ascii_alphanumeric()), "{code}");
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
    assert_eq!(kind(packed(3, &game(&[6]))), ErrorKind::Newer);
    assert_eq!(kind(packed(1, &game(&[255]))), ErrorKind::Newer);
    assert_eq!(kind(packed(1, &game(&vec![0; 1 << 20]))), ErrorKind::TooLarge);
    assert_eq!(kind(packed(1, b"no game")), ErrorKind::Damaged);

    let here = Sandbox::new();
    let untrue = packed(1, &game(&[6]));
    here.run(&format!("verify {untrue}")).exits(1);
    here.run(&format!("share {untrue}")).exits(2).says("it diverges");
    here.write("a", "left right ".repeat(600_000)).run("share a").exits(2).says("1 MiB");
}

#[test]
fn the_first_whole_code_is_read_from_any_message() {
    let here = Sandbox::new();
    let board = |run: crate::Run| {
        let game = run.exits(0).json();
        ["board", "piece", "tick"].map(|field| game[field].clone())
    };
    let version_1 = "blocktape:ARPgyM1PSS3K0zVkYGRgYmBgcLJiYAMALiBfNg".to_owned();
    let in_version_1 = |seed: u32| {
        let code = code_of(&format!("seed {seed} {GAME}"))
            .replace("92", "_")
            .replace("91", "-")
            .replace("90", "9");
        let bytes = BASE_64.decode(&code["blocktape:".len()..]).unwrap();
        packed(1, &miniz_oxide::inflate::decompress_to_vec(&bytes[1..]).unwrap())
    };
    let with_underscores = (0..).map(in_version_1).find(|code| code.contains('_')).unwrap();
    for code in [version_1, with_underscores, code_of(GAME)] {
        let wanted = board(here.run_args(&["show", &code, "--json"]));
        let (start, rest) = code.split_at(25);
        let mut messages = vec![
            format!("try this: {code}"),
            format!("wait for it {code} gg"),
            format!("“{code}”"),
            format!("**{code}**"),
            format!("_{code}_"),
            format!("Game #3:\u{a0}{code}\u{a0}gg"),
            format!("> {start}\n> {rest}\n> gg"),
            format!("{start} was cut, so again: {code} and {}", code_of("left")),
            code.replace('_', "\\_"),
            code.replacen("kt", "k\u{ad}t", 1),
        ];
        messages.extend(['\u{200b}', '\u{a0}', '\u{ad}'].map(|gap| format!("{start}{gap}{rest}")));
        for message in messages {
            assert_eq!(board(here.run_args(&["show", &message, "--json"])), wanted, "{message}");
            assert_eq!(board(here.write("b", &message).run("show b --json")), wanted, "{message}");
        }
    }
}

#[test]
fn a_code_in_a_scripts_comment_is_only_a_comment_even_if_the_script_is_mistyped() {
    let (here, comment) = (Sandbox::new(), format!("# From {}\n", code_of(GAME)));
    here.write("a", format!("{comment}down 3")).run("verify --bless a").prints("added score 3");
    here.write("a", format!("{comment}down lefft")).run("show a").exits(2).says("`lefft`");
}

#[test]
fn a_link_is_the_page_and_the_code_and_is_taken_as_a_file() {
    let here = Sandbox::new();
    here.write("a.script", "rules modern drop");
    let code = here.run("share a.script").out;
    let link = here
        .run_args(&["share", "a.script", "--link", "https://example.com/my games/#old"])
        .exits(0)
        .out;
    assert_eq!(link, format!("https://example.com/my%20games/#{code}"));
    here.run(&format!("diff a.script {link}")).exits(0);
}

#[test]
fn a_code_or_a_link_has_the_names_only_if_they_are_asked_for() {
    let here = Sandbox::new();
    here.write("m.script", r#"rules modern mode versus players 2 names "ann" "bob" drop"#);
    let names = |flags: &str| {
        here.write("code", here.run(&format!("share m.script {flags}")).exits(0).out);
        here.run("show code --json").exits(0).json()["players"].to_string()
    };
    for flags in ["", "--link https://example.com/", "--player bob"] {
        assert_eq!(names(flags), "null");
    }
    assert_eq!(names("--names"), r#"["ann","bob"]"#);
    assert_eq!(names("--names --link https://example.com/ --player bob"), r#"["bob"]"#);
}
