use std::fs;
use std::path::Path;
use std::time::Duration;

use super::time::ticks;
use super::*;
use crate::app::disk::{FileSystem, home_in};
use crate::home::problem::Result;
use crate::home::storage::Storage;
use crate::render::Style;
use crate::word::Word;

fn read(file: &[u8]) -> (Settings, std::collections::BTreeMap<usize, String>) {
    super::read::read(file, None)
}

fn storage_with(settings: &Path) -> Storage {
    let mut paths = home_in(settings.parent().unwrap(), Path::new(""));
    paths.settings = settings.to_owned();
    Storage::new(std::sync::Arc::new(FileSystem::new()), paths)
}

fn load(path: &Path) -> (Settings, Vec<String>) {
    let storage = storage_with(path);
    (super::file::load(&storage, None), storage.messages.take_warnings())
}

fn save(path: &Path, old: &Settings, new: &Settings) -> Result<()> {
    super::file::save(&storage_with(path), old, new).map(drop)
}

fn mistakes(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text.as_ref()).1.into_iter().map(|(line, message)| format!("{line}: {message}")).collect()
}

fn with(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    change(&mut settings);
    settings
}

#[test]
fn every_action_has_a_default_that_is_not_a_letter() {
    for control in Control::values() {
        assert!(
            control.default_keys(Device::Keyboard, None).iter().any(|key| key.name().len() > 1),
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
    let text = "volume = loud\nscale = 99\nrepeat_dealy = 3\nghost = 7\nsoft_drop = 0\n[keys]\nleft = [\"Lefft\"]\nwhat?\nghost = true";
    let found = mistakes(text);
    assert_eq!(
        found,
        [
            "1: volume is `loud`, but must be a whole number from 0 to 100",
            "2: scale is `99`, but must be a whole number from 1 to 8",
            "3: unknown setting `repeat_dealy`; did you mean `repeat_delay`?",
            "4: ghost is `7`, but must be true or false",
            "7: unknown key `Lefft`; did you mean \"Left\"?",
            "8: `what?` is not valid TOML: key with no value",
        ]
    );
    assert_eq!(read(text.as_bytes()).0, with(|it| it.soft_drop = Duration::ZERO));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean =
        "# réglages\nvolume = 20\ncolour_blind = true\n[keys]\nhold = [\"LeftAlt\", \"H\"]\n";
    let wanted = read(clean.as_bytes()).0;
    assert_eq!((wanted.volume, wanted.keys.describe(Control::Hold).as_str()), (20, "LeftAlt, H"));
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
    for text in [format!("\u{feff}{clean}"), format!("\u{feff}# ж\n{clean}")] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            files.push(text.encode_utf16().flat_map(to_bytes).collect());
        }
    }
    for file in files {
        assert_eq!((&read(&file).0, mistakes(&file)), (&wanted, vec![]), "{}", file.escape_ascii());
    }
}

#[test]
fn a_chosen_key_beats_a_default_and_a_clash_is_named() {
    let settings = read(b"[keys]\ndrop = \"Up\"\ncw = [\"Up\", \"X\"]").0;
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
    let mut rebound = with(|it| it.scale = 3);
    rebound.keys.bind(Control::Drop, vec![Key::ENTER]);
    save(&path, &Settings::default(), &with(|it| it.volume = 0)).unwrap();
    save(&path, &Settings::default(), &rebound).unwrap();
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# Mine.\r\nVolume   = 0 # loud\r\nscale = 3\r\ndrop = [\"Enter\"]\r\n"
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
    settings.keys.bind(control, vec![Key::named(key).unwrap()]);
    settings
}

#[test]
fn whatever_else_the_file_has_it_is_edited_in_place_and_the_rest_stays() {
    let quiet = [with(|it| it.volume = 0)];
    for (before, after) in [
        (
            &b"volume = 5\n[something]\nvolume = 9 # theirs\n"[..],
            &b"volume = 0\n[something]\nvolume = 9 # theirs\n"[..],
        ),
        (b"# caf\xe9\nvolume = 900 # \xe9\nwhat?\n", b"# caf\xe9\nvolume = 0 # \xe9\nwhat?\n"),
        (b"volume = loud # why\n", b"volume = 0 # why\n"),
        (b"\0\0\0\0", b"volume = 0\n\0\0\0\0"),
        (
            b"[keys]\nhold = [\n  \"C\", # mine\n]",
            b"volume = 0\n[keys]\nhold = [\n  \"C\", # mine\n]",
        ),
    ] {
        let (file, settings, _) = after_saving(before, &quiet);
        assert_eq!(file.escape_ascii().to_string(), after.escape_ascii().to_string());
        assert_eq!(settings.volume, 0);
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
        assert_eq!(super::document::Document::parse(&saved).errors, []);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["settings.toml", "mine.toml"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("mine.toml", &link).unwrap();
    assert_eq!(load(&link).1, [""; 0]);
    save(&link, &Settings::default(), &with(|it| it.volume = 0)).unwrap();
    assert!(link.is_symlink() && load(&target).0 == with(|it| it.volume = 0));
}

#[test]
fn a_value_left_open_costs_one_warning_and_no_other_line() {
    for open in ["hold = [\"C\"", "hold = [\"C]", "hold = [", "hold = {", "hold = \"\"\"", "hold ="]
    {
        let text = format!("[keys]\n{open}\npause = [\"P\"]\nvolume = 5\n");
        let (settings, warnings) = read(text.as_bytes());
        assert_eq!(warnings.into_keys().collect::<Vec<_>>(), [2], "{open}");
        assert_eq!((settings.keys.describe(Control::Pause).as_str(), settings.volume), ("P", 5));
        assert_eq!(after_saving(text.as_bytes(), &[bound(Control::Hold, "B")]).2, 0, "{open}");
    }
    for plain_enough in ["hold = [\n  \"C\"\n  \"V\",\n]", "hold = [C, V]", "hold = [\n\"C\n,V]"] {
        let (settings, warnings) = read(plain_enough.as_bytes());
        assert_eq!((settings.keys.describe(Control::Hold).as_str(), warnings.len()), ("C, V", 0));
    }
}

#[test]
fn a_last_line_with_no_line_end_applies() {
    let file = b"# blocktape's settings. Edit them here.\nvolume = 5";
    assert_eq!((read(file).0, mistakes(file)), (with(|it| it.volume = 5), vec![]));
}

#[test]
fn values_are_understood_in_players_names_and_units() {
    let das = |milliseconds: u64| with(|it| it.repeat_delay = Duration::from_millis(milliseconds));
    for (line, wanted) in [
        ("das = 8", with(|it| it.repeat_delay = ticks(8))),
        ("DAS = 7.2", das(120)),
        ("repeat_delay = 7.5", das(125)),
        ("repeat_delay = 7,5", das(125)),
        ("repeat_delay = \"117ms\"", das(117)),
        ("das = 117 ms # as in my other game", das(117)),
        ("das = \"50 ticks\"", with(|it| it.repeat_delay = ticks(50))),
        ("arr = \"0 ms\"", with(|it| it.repeat_rate = Duration::ZERO)),
        ("arr = \"0.01ms\"", with(|it| it.repeat_rate = Duration::from_millis(1))),
        ("look = Retro", with(|it| it.style = Style::Retro)),
        ("ghost = off", with(|it| it.ghost = false)),
        ("countdown = 3", with(|it| it.countdown = Duration::from_secs(3))),
        ("countdown = 500ms", with(|it| it.countdown = Duration::from_millis(500))),
    ] {
        assert_eq!((&read(line.as_bytes()).0, mistakes(line)), (&wanted, vec![]), "{line}");
        let (_, saved, warnings) = after_saving(b"# Mine.", std::slice::from_ref(&wanted));
        assert_eq!((saved, warnings), (wanted, 0), "{line}");
    }
    let wanted = "1: repeat_delay is `117`, but must be from 0 to 60 ticks, or milliseconds such as \"100ms\"";
    assert_eq!(mistakes("das = 117"), [wanted]);
    assert_eq!(mistakes("das = nan\narr = -1\nsoft_drop = inf").len(), 3);
}

#[test]
fn a_bare_number_that_looks_like_milliseconds_counts_ticks_with_a_warning() {
    let wanted =
        "1: a bare number counts ticks, so repeat_delay is 833 ms; write \"50ms\" or \"50 ticks\"";
    assert_eq!(
        (read(b"das = 50").0.repeat_delay, mistakes("das = 50")),
        (ticks(50), vec![wanted.into()])
    );
    assert_eq!(mistakes("arr = 16\nsoft_drop = 33\ndrop_guard = 50").len(), 3);
}

#[test]
fn released_settings_open_whole() {
    let (settings, warnings) = load("replays/released/home-1/settings.toml".as_ref());
    let wanted = with(|it| {
        (it.repeat_delay, it.repeat_rate, it.soft_drop) = (ticks(7), Duration::ZERO, ticks(1));
        (it.scale, it.volume, it.ghost, it.colour_blind) = (3, 20, false, true);
        it.keys = settings.keys.clone();
    });
    assert_eq!((&settings, warnings), (&wanted, vec![]));
    assert_eq!(
        Control::values()
            .map(|control| settings.keys.describe(control))
            .collect::<Vec<_>>()
            .join(" / "),
        "J / L / K / I / I, NumPad8 / U / O / Enter / RightShift / P / Backspace / none / Y, F4 / H, F1"
    );
}

#[test]
fn a_line_added_to_the_first_runs_file_beats_the_default_there() {
    let text = super::write::template(&Settings::default()) + "das = 8\n";
    assert_eq!(
        (mistakes(&text).len(), read(text.as_bytes()).0),
        (0, with(|it| it.repeat_delay = ticks(8)))
    );
    let twice = "repeat_delay = 7\ndas = 8\n";
    assert_eq!(mistakes(twice), ["2: repeat_delay is set on an earlier line, which counts"]);
    let saved = super::write::edit(
        twice.as_bytes(),
        &with(|it| it.repeat_delay = ticks(7)),
        &Settings::default(),
    );
    assert_eq!(read(&saved).0, Settings::default());
}

#[test]
fn a_pads_buttons_are_bound_apart_from_the_keys() {
    let settings = read(b"[keys]\nhold = \"V\"\nPad-Hold = [\"pad l3\"]").0;
    let holds =
        [Device::Keyboard, Device::Pad].map(|it| settings.bindings(it).describe(Control::Hold));
    assert_eq!(holds, ["V", "L3"]);
    assert_eq!(after_saving(b"# Mine.", std::slice::from_ref(&settings)).1, settings);
    assert_eq!(
        mistakes("pad_left = \"Left\""),
        ["1: unknown key `Left`; did you mean \"PadLeft\"?"]
    );
    assert_eq!(
        mistakes("pad_hold = \"PadUp\""),
        ["1: pad_hold takes its key from pad_drop; give pad_drop another"]
    );
}
