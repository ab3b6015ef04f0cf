//! The script grammar, and its errors.

use blocktape::{Piece, Replay};

use crate::script;

const CLEAN: &str = "# Une ligne complète\nrules classic\npieces IT\nboard\nXX....XXXX\nend\n\ndown 19 wait 1\nexpect score 59\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let marked = format!("\u{feff}{CLEAN}");
    let mut files: Vec<Vec<u8>> = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n\n\t "),
        CLEAN.replace('\n', "#note\n"),
        CLEAN.replace('\n', " # note\n").replace("XX....XXXX", "##....####"),
        CLEAN.replace("XX....XXXX", "##....#####note"),
        CLEAN.replace("XX....XXXX", "XX....XXXX#.........").replace("board", "board#........."),
        CLEAN.replace("XX....XXXX", "################\n#X.X.X.X.X.\n# X.\nXX....XXXX"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace("down 19 wait 1", "down 9,down\u{3000}10;\x0bleft 0 at 1"),
        CLEAN.replace("IT", "I, T").replace("classic", "classic-1"),
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        format!("{}\u{1a}", CLEAN.trim_end()),
        marked.clone(),
    ]
    .map(String::into_bytes)
    .into();
    files.push(CLEAN.chars().map(|c| c as u8).collect());
    files.push([b"#\0a\0\n", CLEAN.as_bytes()].concat());
    files.push([b"# \0\xff\xfe\x1b\n", CLEAN.as_bytes()].concat());
    files.extend(
        [&marked, &format!("\u{feff}# ж\n{CLEAN}")]
            .map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)])
            .concat(),
    );
    for file in files {
        let replay = Replay::load(file.as_slice())
            .unwrap_or_else(|error| panic!("{error}: {}", file.escape_ascii()));
        replay.verify().unwrap();
        assert_eq!(replay.last(), script(CLEAN).last(), "{}", file.escape_ascii());
    }
}

#[test]
fn setup_comes_in_any_order_and_may_be_left_out() {
    assert_eq!(
        script("level 3 mode sprint seed 1 rules modern").last(),
        script("rules modern seed 1 mode sprint level 3").last()
    );
    assert_eq!(script("# nothing").last(), script("rules classic seed 0").last());
    assert_eq!(script("seed 18446744073709551615").last().piece(), Some(Piece::T));
}

#[test]
fn the_clock_runs_on_after_the_game() {
    assert_eq!(script("wait 9000 at 9000 left").last().tick(), 4182);
    assert!("wait 9000 at 5000".parse::<Replay>().is_err());
}

#[test]
fn board_patterns_match_as_documented() {
    let holds = |rows: &str| {
        script(&format!("board S.X....... end expect board {rows} end")).verify().is_ok()
    };
    assert!(
        ["S.X.......", "s.#.......", "*?*???????", ".......... S.X......."].into_iter().all(holds)
    );
    assert!(
        !["", "X.X.......", "S*X.......", "S.X....... ..........", "*......... S.X......."]
            .into_iter()
            .any(holds)
    );
}

#[test]
fn errors_give_the_place_the_word_and_a_fix() {
    let tall = |rules: &str, rows: usize| {
        format!("rules {rules}\nboard\n{}end", "X.........\n".repeat(rows))
    };
    let errors = [
        "seed 1\r\nwait 3\r  lefft",
        "# é\nrules modern; é, left",
        "spin",
        "left3",
        "wait 1,000",
        "hold",
        "rules classic-9",
        "rules modern mode sprnt",
        "mode sprint",
        "level 2",
        "rules modern level 0",
        "rules modern level 21",
        "seed",
        "seed 18446744073709551616",
        "seed 1\nseed 2",
        "left\nseed 3",
        "pieces IQT",
        "pieces I Q",
        "pieces left",
        "board\nXXX...XXX\nend",
        "board\n##...####\nend",
        "board\nXXX...XX?X\nend",
        "board\nXXXXXXXXXX\nend",
        "board\nXXX...XXXX",
        "board\nXXX...XXXX\ndown 3",
        &tall("classic", 21),
        &tall("modern", 41),
        "left 1001",
        "left -1",
        "wait -1",
        "wait 1.5",
        "wait 4294967296",
        "wait 4000000000 wait 4000000000",
        "wait 10\nat 5",
        "expect",
        "expect scor 1",
        "expect status done",
        "expect piece Q",
        "check 12",
        "\x1b[2J\u{9b}\u{202e}",
        "\x7fELF\x02\0\0",
        &"a".repeat(500),
    ]
    .map(|text| {
        format!("{:.60}\n    {}\n", format!("{text:?}"), text.parse::<Replay>().unwrap_err())
    });
    insta::with_settings!({ snapshot_path => "../snapshots", omit_expression => true }, {
        insta::assert_snapshot!(errors.concat());
    });
}

#[test]
fn other_games_words_get_the_right_guess_and_foreign_ones_none() {
    let guess = |text: &str| {
        let error = format!("rules modern {text}").parse::<Replay>().unwrap_err().to_string();
        error.split("did you mean `").nth(1).map(|rest| rest.replace("`?", ""))
    };
    for (typed, wanted) in [
        ("softdrop", "down"),
        ("Soft_Drop 3", "down"),
        ("hard drop", "drop"),
        ("hard-drop", "drop"),
    ] {
        assert_eq!(guess(typed).as_deref(), Some(wanted), "{typed}");
    }
    assert_eq!(["Немо", "左", "äöü"].map(guess), [None, None, None]);
}
