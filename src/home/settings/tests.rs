use std::fs;

use super::parse::parse;
use super::span::{MILLISECOND, SECOND, TICK};
use super::*;
use crate::home::key::Device;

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
        assert!(
            control.default_keys(Device::Keyboard).iter().any(|key| key.name().len() > 1),
            "{control}"
        );
    }
}

#[test]
fn the_first_run_writes_a_commented_file_of_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/settings.toml");
    for _ in 0..2 {
        assert_eq!(load(&path), (Settings::default(), vec![]));
    }
    insta::with_settings!({ snapshot_path => "../../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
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
    for text in [clean.to_owned(), format!("\u{feff}{clean}")] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            files.push(text.encode_utf16().flat_map(to_bytes).collect());
        }
    }
    for file in files {
        let parsed = parse(&file);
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
    rebound.keys.bind(Control::Drop, vec![crate::home::key::Key::ENTER]);
    save(&path, &Settings::default(), &with(Setting::Volume, 0)).unwrap();
    save(&path, &Settings::default(), &rebound).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# Mine.\r\nVolume   = 0 # loud\r\nscale = 3\r\n\r\n[keys]\r\ndrop = [\"Enter\"]\r\n"
    );
}

fn after_saving(file: &[u8], changes: &[Settings]) -> (Vec<u8>, Settings, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, file).unwrap();
    changes.iter().for_each(|new| save(&path, &Settings::default(), new).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "it and the lock");
    let (settings, warnings) = load(&path);
    (fs::read(path).unwrap(), settings, warnings.len())
}

fn bound(control: Control, key: &str) -> Settings {
    let mut settings = Settings::default();
    settings.keys.bind(control, vec![crate::home::key::Key::named(key).unwrap()]);
    settings
}

#[test]
fn whatever_else_the_file_has_it_is_edited_in_place_and_the_rest_stays() {
    let quiet = [with(Setting::Volume, 0)];
    for (before, after) in [
        (
            &b"volume = 5\n[something]\nvolume = 9 # theirs\n"[..],
            &b"volume = 0\n[something]\nvolume = 9 # theirs\n"[..],
        ),
        (b"# caf\xe9\nvolume = 900 # \xe9\nwhat?\n", b"# caf\xe9\nvolume = 0 # \xe9\nwhat?\n"),
        (b"volume = loud # why\n", b"volume = 0\n# volume = loud # why\n"),
        (
            b"[keys]\nhold = [\n  \"C\", # mine\n]",
            b"volume = 0\n[keys]\nhold = [\n  \"C\", # mine\n]\n",
        ),
    ] {
        let (file, settings, _) = after_saving(before, &quiet);
        assert_eq!(file.escape_ascii().to_string(), after.escape_ascii().to_string());
        assert_eq!(settings[Setting::Volume], 0);
    }
    assert_eq!(after_saving(b"", &quiet).1, quiet[0]);
}

#[test]
fn keys_are_saved_however_their_table_is_written() {
    let wanted = [bound(Control::Left, "J")];
    for file in [
        "keys = { left = \"K\" }",
        "keys.left = \"K\"",
        "keys.right = \"Right\"",
        "[keys]\n[other]",
        "[other]",
    ] {
        let (saved, settings, _) = after_saving(file.as_bytes(), &wanted);
        assert_eq!(settings, wanted[0], "{file}");
        String::from_utf8(saved).unwrap().parse::<toml_edit::DocumentMut>().unwrap();
    }
}

#[test]
fn when_two_copies_bind_one_key_the_later_takes_it() {
    let (_, settings, warnings) =
        after_saving(b"# Mine.\n", &[bound(Control::Left, "J"), bound(Control::Hold, "J")]);
    assert_eq!([Control::Left, Control::Hold].map(|it| settings.keys.describe(it)), ["none", "J"]);
    assert_eq!(warnings, 0);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["settings.toml", "mine.toml"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("mine.toml", &link).unwrap();
    assert_eq!(load(&link).1, []);
    save(&link, &Settings::default(), &with(Setting::Volume, 0)).unwrap();
    assert!(link.is_symlink() && load(&target).0 == with(Setting::Volume, 0));
}

#[test]
fn a_value_left_open_costs_one_warning_and_no_other_line() {
    let list = "hold = [\n  \"C\"\n  \"V\",\n]";
    assert_eq!(after_saving(list.as_bytes(), &[bound(Control::Hold, "B")]).2, 0);
    for open in
        [list, "hold = [\"C\"", "hold = \"C", "hold = [", "hold = {", "hold = \"\"\"", "hold ="]
    {
        let text = format!("[keys]\n{open}\npause = [\"P\"]\nvolume = 5\n");
        let parsed = parse(text.as_bytes());
        assert_eq!(parsed.mistakes.iter().map(|it| it.0).collect::<Vec<_>>(), [Some(2)], "{open}");
        assert_eq!(
            (
                parsed.settings.keys.describe(Control::Pause).as_str(),
                parsed.settings[Setting::Volume]
            ),
            ("P", 5)
        );
    }
}

#[test]
fn a_last_line_with_no_line_end_applies() {
    let parsed = parse(b"# blocktape's settings. Edit them here.\nvolume = 5");
    assert_eq!((parsed.settings, parsed.mistakes), (with(Setting::Volume, 5), vec![]));
}

#[test]
fn values_are_understood_in_players_names_and_units() {
    for (line, setting, span) in [
        ("das = 8", Setting::RepeatDelay, 8 * TICK),
        ("DAS = 7.2", Setting::RepeatDelay, 120 * MILLISECOND),
        ("repeat_delay = 7.5", Setting::RepeatDelay, 125 * MILLISECOND),
        ("repeat_delay = \"117ms\"", Setting::RepeatDelay, 117 * MILLISECOND),
        ("das = 117 ms # as in my other game", Setting::RepeatDelay, 117 * MILLISECOND),
        ("arr = \"0 ms\"", Setting::RepeatRate, 0),
        ("arr = \"0.01ms\"", Setting::RepeatRate, MILLISECOND),
        ("look = Retro", Setting::Look, 1),
        ("ghost = off", Setting::Ghost, 0),
        ("countdown = 3", Setting::Countdown, 3 * SECOND),
        ("countdown = 500ms", Setting::Countdown, SECOND / 2),
    ] {
        let parsed = parse(line.as_bytes());
        assert_eq!((&parsed.settings, parsed.mistakes), (&with(setting, span), vec![]), "{line}");
        assert_eq!(after_saving(b"# Mine.", &[with(setting, span)]).1, parsed.settings, "{line}");
    }
    let wanted = "1: repeat_delay is `117`, but must be from 0 to 60 ticks, or milliseconds such as \"100ms\"";
    assert_eq!(mistakes("das = 117"), [wanted]);
    assert_eq!(mistakes("das = nan\narr = -1\nsoft_drop = inf").len(), 3);
}

#[test]
fn released_settings_open_whole() {
    let parsed = parse(&fs::read("replays/released/home-1/settings.toml").unwrap());
    assert_eq!(parsed.mistakes, []);
    assert_eq!(
        Setting::ALL.map(|setting| parsed.settings[setting]),
        [7 * TICK, 0, TICK, 6 * TICK, 3 * SECOND / 2, 3, 20, 0, 1, 0, 0]
    );
    assert_eq!(
        Control::ALL.map(|control| parsed.settings.keys.describe(control)).join(" / "),
        "J / L / K / I / I, NumPad8 / U / O / Enter / RightShift / P / Backspace / none / Y, F4 / H, F1"
    );
}

#[test]
fn a_line_added_to_the_first_runs_file_beats_the_default_there() {
    let text = super::edit::template(&Settings::default()) + "das = 8\n";
    assert_eq!(
        (mistakes(&text).len(), parse(text.as_bytes()).settings),
        (0, with(Setting::RepeatDelay, 8 * TICK))
    );
    let twice = "repeat_delay = 7\ndas = 8\n";
    assert_eq!(mistakes(twice), ["2: repeat_delay is set on an earlier line, which counts"]);
    let saved = super::edit::edit(
        twice.as_bytes(),
        &with(Setting::RepeatDelay, 7 * TICK),
        &Settings::default(),
    );
    assert_eq!(parse(&saved).settings, Settings::default());
}

#[test]
fn a_pads_buttons_are_bound_apart_from_the_keys() {
    let settings = parse(b"[keys]\nhold = \"V\"\nPad-Hold = [\"pad l3\"]").settings;
    let holds =
        [Device::Keyboard, Device::Pad].map(|it| settings.bindings(it).describe(Control::Hold));
    assert_eq!(holds, ["V", "L3"]);
    assert_eq!(after_saving(b"# Mine.", std::slice::from_ref(&settings)).1, settings);
    assert_eq!(
        mistakes("pad_left = \"Left\""),
        ["1: unknown key `\"Left\"`; use a button such as \"PadSouth\" or \"PadL1\""]
    );
    assert_eq!(
        mistakes("pad_hold = \"PadUp\""),
        ["1: pad_hold takes its key from pad_drop; give pad_drop another"]
    );
}
