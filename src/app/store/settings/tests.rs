use std::fs;

use super::parse::parse;
use super::*;
use crate::text::{Encoding, decode};

fn mistakes(text: &str) -> Vec<String> {
    let found = parse(text.as_bytes()).mistakes.into_iter();
    found.map(|(line, message)| format!("{}: {message}", line.unwrap_or(0))).collect()
}

fn with(setting: Setting, value: u32) -> Settings {
    let mut settings = Settings::default();
    settings[setting] = value;
    settings
}

#[test]
fn every_action_has_a_default_that_is_not_a_letter() {
    for control in Control::ALL {
        assert!(control.default_keys().iter().any(|key| key.name().len() > 1), "{control}");
    }
}

#[test]
fn the_first_run_writes_a_commented_file_of_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/settings.toml");
    for _ in 0..2 {
        assert_eq!(load(&path), (Settings::default(), vec![]));
    }
    insta::with_settings!({ snapshot_path => "../../../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("default-settings", fs::read_to_string(path).unwrap());
    });
}

#[test]
fn a_mistake_names_its_line_and_costs_only_that_line() {
    let text = "volume = loud\nscale = 99\nrepeat_dealy = 3\nghost = 7\nsoft_drop = 0\n[keys]\nleft = [\"Lefft\"]\n";
    let found = mistakes(text);
    assert!(found[0].starts_with("1: `volume = loud` is not valid TOML"), "{found:?}");
    assert_eq!(
        found[1..],
        [
            "2: scale is `99`, but must be a whole number from 1 to 8",
            "3: unknown setting `repeat_dealy`; did you mean `repeat_delay`?",
            "4: ghost is `7`, but must be true or false",
            "7: unknown key `\"Lefft\"`; did you mean \"Left\"?",
        ]
    );
    assert_eq!(parse(text.as_bytes()).settings, with(Setting::SoftDrop, 0));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean =
        "# réglages\nvolume = 20\ncolour_blind = true\n[keys]\nhold = [\"LeftAlt\", \"H\"]\n";
    let wanted = parse(clean.as_bytes()).settings;
    assert_eq!(
        (wanted[Setting::Volume], wanted.keys.describe(Control::Hold).as_str()),
        (20, "LeftAlt, H")
    );
    let mut files: Vec<Vec<u8>> = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.to_uppercase(),
        format!("\u{feff}{}\u{1a}", clean.trim_end()),
        clean.replace(' ', "\u{a0}"),
        clean.replace("\"LeftAlt\", \"H\"", "“left alt”, ‘h’"),
        clean.replace("colour_blind", "color-blind").replace("20", "\"20\""),
        format!("[keys]\n{}", clean.replace("[keys]\n", "")),
    ]
    .map(String::into_bytes)
    .into();
    files.push(clean.chars().map(|c| c as u8).collect());
    for (marked, big_endian) in [(true, true), (true, false), (false, false)] {
        files.push(Encoding::Utf16 { marked, big_endian }.encode(clean.as_bytes()));
    }
    for file in files {
        let parsed = parse(&decode(&file).0);
        assert_eq!(
            (&parsed.settings, parsed.mistakes),
            (&wanted, vec![]),
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn a_chosen_key_beats_a_default_and_a_clash_is_named() {
    let settings = parse(b"[keys]\ndrop = \"Up\"\ncw = [\"Up\", \"X\"]").settings;
    assert_eq!(
        [Control::Drop, Control::Cw, Control::Turn].map(|it| settings.keys.describe(it)),
        ["Up", "X", "Up, Z"]
    );
    assert_eq!(mistakes("left = \"Right\"\nright = \"Left\""), [""; 0]);
    assert_eq!(
        mistakes("left = \"J\"\nhold = \"J\""),
        ["2: hold takes its key from left; give left another"]
    );
    assert_eq!(
        mistakes("hold = \"Space\""),
        ["1: hold takes its key from drop; give drop another"]
    );
}

#[test]
fn saving_keeps_the_comments_the_line_ends_and_another_copys_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, "# Mine.\r\nVolume   = 50 # loud\r\n").unwrap();
    let mut rebound = with(Setting::Scale, 3);
    rebound.keys.bind(Control::Drop, vec![crate::app::key::Key::ENTER]);
    save(&path, &Settings::default(), &with(Setting::Volume, 0)).unwrap();
    save(&path, &Settings::default(), &rebound).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "scale = 3\r\n# Mine.\r\nVolume   = 0 # loud\r\n\r\n[keys]\r\ndrop = [\"Enter\"]\r\n"
    );
}

#[test]
fn a_damaged_file_gives_defaults_and_a_warning_and_is_kept() {
    for damaged in ["", "volume = 50\n[keys]\nleft = [\"Le", "\0\0\0\0", "scale ="] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, damaged).unwrap();
        let (settings, warnings) = load(&path);
        assert_eq!((&settings, warnings.len()), (&Settings::default(), 1), "{damaged:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);

        let aside = save(&path, &settings, &with(Setting::Volume, 0)).unwrap().unwrap();
        assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
        assert_eq!(load(&path), (with(Setting::Volume, 0), vec![]));
    }
}

#[test]
fn our_own_file_cut_off_in_any_line_gives_defaults_and_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    load(&path);
    let whole = fs::read(path).unwrap();
    for len in (1..whole.len() - 1).filter(|&len| whole[len - 1] != b'\n') {
        let parsed = parse(&whole[..len]);
        assert_eq!((parsed.settings, parsed.mistakes.len()), (Settings::default(), 1), "{len}");
    }
}

#[test]
fn released_settings_open_whole() {
    let parsed = parse(&fs::read("replays/released/home-1/settings.toml").unwrap());
    assert_eq!(parsed.mistakes, []);
    assert_eq!(Setting::ALL.map(|setting| parsed.settings[setting]), [7, 0, 1, 3, 20, 0, 1]);
    assert_eq!(
        Control::ALL.map(|control| parsed.settings.keys.describe(control)).join(" / "),
        "J / L / K / I / I, NumPad8 / U / O / Enter / RightShift / P / Backspace"
    );
}
