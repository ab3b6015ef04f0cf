//! The page, with a host that is only memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::{Host, Modifiers, Page, RequestSteps, keys};
use crate::Replay;
use crate::home::settings::{Device, Key};

#[derive(Default)]
struct World {
    /// Each file has the value of `count` at its last write.
    files: BTreeMap<String, (Vec<u8>, u64)>,
    open: BTreeSet<String>,
    count: u64,
    requests: Vec<(u32, Vec<u8>)>,
    cancelled: Vec<u32>,
    downloads: Vec<(String, Vec<u8>)>,
    copied: String,
    sounds: usize,
}

#[derive(Clone, Default)]
struct Browser(Arc<Mutex<World>>);

impl Browser {
    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap()
    }

    fn tab(&self) -> Page {
        let mut page = Page::new(Arc::new(self.clone()));
        // A player who has chosen a mode before is not offered the course.
        page.controller.context.home.workspace.choose_menu_line("Sprint");
        page
    }

    /// Does the workers' part.
    fn answer(&self, page: &mut Page) {
        for (id, request) in std::mem::take(&mut self.world().requests) {
            let mut steps = RequestSteps::new(request);
            page.take_report(id, 1, std::iter::repeat_with(|| steps.step()).flatten().next());
        }
    }

    /// Returns the bytes that `save` downloads.
    fn saved_by(&self, page: &mut Page, save: fn(&mut Page)) -> Vec<u8> {
        save(page);
        self.answer(page);
        page.advance(Duration::ZERO);
        self.world().downloads.pop().unwrap().1
    }
}

impl Host for Browser {
    fn now(&self) -> u64 {
        1_800_000_000
    }
    fn random(&self) -> u64 {
        let mut world = self.world();
        world.count += 1;
        world.count
    }
    fn files_under(&self, folder: &str) -> Vec<String> {
        let inside = |path: &String| Some(path.strip_prefix(&format!("{folder}/"))?.to_owned());
        self.world().files.keys().filter_map(inside).collect()
    }
    fn stamp(&self, path: &str) -> Option<(u64, u64)> {
        self.world().files.get(path).map(|(bytes, time)| (bytes.len() as u64, *time))
    }
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.world().files.get(path).map(|(bytes, _)| bytes.clone()))
    }
    fn write(&self, path: &str, bytes: Option<&[u8]>) {
        assert_ne!(bytes, Some(&[][..]), "{path} is stored empty");
        let time = self.random();
        match bytes {
            Some(bytes) => self.world().files.insert(path.into(), (bytes.into(), time)),
            None => self.world().files.remove(path),
        };
    }
    fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        self.write(to, self.read(from)?.as_deref());
        self.write(from, None);
        Ok(())
    }
    fn set_open(&self, path: &str, is_open: bool) {
        let open = &mut self.world().open;
        assert!(if is_open { open.insert(path.into()) } else { open.remove(path) });
    }
    fn is_open(&self, path: &str) -> bool {
        self.world().open.contains(path)
    }
    fn workers(&self) -> usize {
        2
    }
    fn submit(&self, id: u32, request: &[u8]) {
        self.world().requests.push((id, request.into()));
    }
    fn cancel(&self, id: u32) {
        self.world().cancelled.push(id);
    }
    fn connect(&self, _: &str) -> Result<u32, String> {
        Err("not from here".into())
    }
    fn send(&self, _: u32, _: &str) {
        unreachable!()
    }
    fn receive(&self, _: u32) -> Result<Option<String>, String> {
        unreachable!()
    }
    fn disconnect(&self, _: u32) {
        unreachable!()
    }
    fn download(&self, name: &str, bytes: &[u8]) {
        self.world().downloads.push((name.into(), bytes.into()));
    }
    fn copy(&self, text: &str) {
        self.world().copied = text.into();
    }
    fn play(&self, _: u32, _: &[f32], _: f32) {
        self.world().sounds += 1;
    }
}

impl Page {
    /// Each step is a key's code, or a number of ticks to wait.
    fn keys(&mut self, steps: &str) -> &mut Self {
        for step in steps.split_whitespace() {
            (0..step.parse().unwrap_or(0)).for_each(|_| self.advance(Duration::from_millis(17)));
            self.key_down(step, None, Modifiers::default());
            self.key_up(step);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// From the title, it tops out in an endless game and comes back.
    fn lose_a_game(&mut self, shift: &str) -> &mut Self {
        self.keys("Home ArrowDown Enter Home ArrowDown ArrowDown ArrowDown Enter 100").keys(shift);
        while !self.text().contains("Game over") {
            self.keys("Space");
        }
        assert!(
            self.touch_buttons().iter().all(|it| it.is_empty()),
            "a late tap could start a game"
        );
        self.keys("70 Escape")
    }

    fn replays(&mut self) -> &mut Self {
        self.keys("Home ArrowDown ArrowDown ArrowDown ArrowDown Enter Home ArrowDown Enter")
    }

    fn count_of(&self, text: &str) -> usize {
        self.text().matches(text).count()
    }
}

#[test]
fn every_key_of_a_keyboard_has_a_place() {
    let others = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Tab Enter Escape Backspace Delete Insert Home End PageUp PageDown \
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight CapsLock NumLock ScrollLock Pause ContextMenu \
        Quote Backquote Backslash Comma Equal BracketLeft BracketRight Minus Period Semicolon Slash \
        NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter";
    let letters = ('A'..='Z').map(|it| format!("Key{it}"));
    let numbered =
        (0..=15).flat_map(|n| [format!("Digit{n}"), format!("Numpad{n}"), format!("F{n}")]);
    let codes = others.split_whitespace().map(str::to_owned).chain(letters).chain(numbered);
    let mut found: Vec<&str> =
        codes.filter_map(|code| keys::key_at(&code)).map(Key::name).collect();
    let mut all: Vec<&str> =
        Key::names().filter(|it| Key::named(it).unwrap().device() == Device::Keyboard).collect();
    found.sort_unstable();
    all.sort_unstable();
    assert_eq!(found, all);
}

#[test]
fn a_game_in_a_tab_that_vanishes_is_continued_and_two_tabs_keep_each_others_games() {
    let browser = Browser::default();
    let (mut first, mut second) = (browser.tab(), browser.tab());
    first.lose_a_game("ArrowLeft");
    second.lose_a_game("ArrowRight");
    second.keys("Home Enter 100 Space Space");
    first.refresh();
    assert_eq!(first.count_of("to continue"), 0);
    std::mem::forget(second);
    browser.world().open.clear();
    first.refresh();
    first.shows("1 to continue").replays();
    assert_eq!([first.count_of(" endless"), first.count_of("!"), first.count_of("+")], [2, 1, 1]);
    assert!(browser.world().sounds > 0);
}

#[test]
fn a_saved_home_joins_another_and_neither_loses_a_game_a_rank_or_a_star() {
    let (here, there) = (Browser::default(), Browser::default());
    there.world().count = 1000;
    let (mut ours, mut theirs) = (here.tab(), there.tab());
    ours.lose_a_game("ArrowLeft").replays().keys("KeyS Escape Escape");
    theirs
        .lose_a_game("ArrowRight")
        .replays()
        .keys("KeyS Escape Escape ArrowDown Enter ArrowRight")
        .shows("168 ms");
    let digest = "cache/digests/0123456789abcdef.cache";
    there.write(&format!("blocktape/{digest}"), Some(b"digest"));
    let zip = there.saved_by(&mut theirs, |page| assert!(page.save_home()));
    assert!(!String::from_utf8_lossy(&zip).contains(digest));
    ours.open(&zip);
    assert!(ours.has_offered_settings());
    ours.answer_settings_offer(true);
    ours.shows("Took in a home").replays();
    assert_eq!([ours.count_of("*"), ours.count_of("!"), ours.count_of("+")], [2, 1, 1]);
    ours.keys("Escape Escape ArrowDown Enter").shows("168 ms");
    assert!(here.world().files.contains_key("blocktape/settings.toml.old"));

    ours.open(&zip[..zip.len() / 2]);
    ours.shows("damaged or cut off");
    let mut fresh = Browser::default().tab();
    (0..2).for_each(|_| fresh.open(&zip));
    assert_eq!(fresh.replays().count_of("Jan 1"), 1, "{}", fresh.text());
}

#[test]
fn whatever_is_opened_goes_to_its_screen() {
    let game: Replay = "rules modern drop wait 60".parse().unwrap();
    let link = format!("#{}", crate::formats::share::write(&game).unwrap());
    let marked: Vec<u8> =
        "\u{feff}# A script.\r\nleft".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, wanted) in [
        (&game.to_recording()[..], "Help F1"),
        (link.as_bytes(), "Help F1"),
        (&marked, "Help F1"),
        (b"rules modern goal lines 1", "Clear 1 line"),
        (b"drop by: v115@vhAAgH", "Practice"),
        (b"ws://127.0.0.1:7/abc", "Join a match"),
        (b"\x89PNG a picture", "Not opened: it is no game"),
        (b"v115@vh", "fumen is cut off"),
        (b"rules modern lefft", "Not opened: line 1, column 14"),
        (&game.to_recording()[..9], "Not opened"),
    ] {
        let mut page = Browser::default().tab();
        page.keys("Enter").open(file);
        page.advance(Duration::from_millis(17));
        page.shows(wanted);
    }
}

#[test]
fn a_review_is_made_by_the_workers_and_one_that_is_left_is_cancelled() {
    let browser = Browser::default();
    let mut page = browser.tab();
    page.open(b"rules modern drop 5");
    page.keys("KeyV").shows("Reviewing 0%");
    browser.answer(&mut page);
    page.keys("1").shows("Accuracy").open(b"rules modern drop");
    page.keys("KeyV");
    let left = browser.world().requests[0].0;
    page.keys("Escape").take_report(left, 1, None);
    assert_eq!(browser.world().cancelled, [left]);
}

#[test]
fn the_game_in_view_is_saved_and_linked_to_and_takes_no_storage() {
    let browser = Browser::default();
    let mut page = browser.tab();
    page.save_recording();
    page.shows("First finish a game").open(b"rules modern drop wait 9");
    let names = browser.world().files.keys().cloned().collect::<Vec<_>>();
    let recording = browser.saved_by(&mut page, Page::save_recording);
    assert_eq!(Replay::load(&recording[..]).unwrap().last().pieces(), 1);
    assert!(browser.saved_by(&mut page, Page::save_gif).starts_with(b"GIF89a"));
    page.copy_link(Some("https://example.com/#old"));
    assert!(browser.world().copied.starts_with("https://example.com/#blocktape:A"));
    assert_eq!(browser.world().files.keys().cloned().collect::<Vec<_>>(), names);
}

#[test]
fn a_pad_and_the_touch_buttons_play() {
    let mut page = Browser::default().tab();
    page.keys("ArrowDown");
    [(0, -1.0), (0, 0.0), (1, 0.0), (0, 0.0)]
        .into_iter()
        .for_each(|(buttons, y)| page.pad(0, Some((buttons, [0.0, y]))));
    let buttons = page.keys("100").touch_buttons();
    page.touch(buttons.iter().position(|&it| it == "Drop").unwrap(), true);
    page.keys("Escape").go_to_title();
    page.replays().shows("sprint, 1 piece");
}

#[test]
fn a_shortcut_is_the_games_only_if_it_is_undo_or_all_of_its_keys_are_moves() {
    let none = Modifiers::default();
    let (ctrl, alt) = (Modifiers { ctrl: true, ..none }, Modifiers { alt: true, ..none });
    let mut page = Browser::default().tab();
    page.open(b"v115@vhAAgH");
    for (code, typed, held, is_the_games) in [
        ("ArrowLeft", None, ctrl, true),
        ("ArrowLeft", None, alt, false),
        ("ArrowLeft", None, Modifiers { cmd: true, ..none }, false),
        ("KeyR", Some('r'), ctrl, false),
        ("KeyR", Some('к'), ctrl, false),
        // Colemak has R where QWERTY has S, and Neo has L where QWERTY has E.
        ("KeyS", Some('r'), ctrl, false),
        ("KeyE", Some('l'), ctrl, false),
        ("KeyP", Some('p'), ctrl, false),
        ("KeyW", Some('z'), ctrl, true),
        ("F5", None, none, false),
    ] {
        assert_eq!(page.key_down(code, typed, held), is_the_games, "{code}");
        page.key_up(code);
    }
}

#[test]
fn an_edited_link_opens_at_the_nearest_moment() {
    let game: Replay = "rules modern drop drop wait 9 drop wait 9".parse().unwrap();
    let code = crate::formats::share::write(&game).unwrap();
    for (options, wanted) in [
        ("at=0.1", "tick 0 #1"),
        ("at=0.99", "tick 0 #2"),
        ("at=9&player=2", "tick 9 #3"),
        ("at=99999.0", "tick 18 #3"),
        ("at=soon", "tick 0 #0"),
    ] {
        let mut page = Browser::default().tab();
        page.paste(format!("https://example.com/#{code}&{options}"));
        page.shows(wanted);
    }
}

/// Imports this many games of one piece each, as the page's script does.
fn page_with_games(browser: &Browser, games: usize) -> Page {
    let mut page = browser.tab();
    assert!(page.start_import());
    page.import_file("lost.ttrm", None);
    page.import_file("folder/notes.txt", Some(b"No game is in here.".into()));
    for seed in 0..games {
        page.import_file("a.script", Some(format!("rules modern seed {seed} drop").into()));
    }
    assert_eq!(page.step_import(), games + 1, "only the workers read the files");
    browser.answer(&mut page);
    while page.step_import() > 0 {}
    page.finish_import(0, 0);
    page
}

#[test]
fn files_are_read_by_the_workers_and_counted_and_the_library_offers_the_picker() {
    let mut page = page_with_games(&Browser::default(), 3);
    page.shows("Kept 3 games; 0 there already; 1 refused. lost.ttrm: the browser").shows("Replays");
    assert!(!page.take_wish_for_the_picker() && page.keys("KeyI").take_wish_for_the_picker());
}

#[test]
fn a_finger_scrolls_a_list_flings_it_and_taps_a_line() {
    let mut page = page_with_games(&Browser::default(), 40);
    page.assume_a_touch_screen();
    page.advance(Duration::ZERO);
    let mut drag = |from: f32, to: f32, rest: Duration| {
        page.draw((400, 750));
        page.put_finger_down((100.0, from));
        page.move_finger((100.0, to));
        page.advance(rest);
        page.lift_finger();
        page.advance(Duration::from_millis(200));
        page.advance(Duration::from_secs(9));
        page.text().lines().next().unwrap().split_whitespace().nth(1).unwrap_or_default().to_owned()
    };
    let line = 23.0;
    assert_eq!(drag(240.0, 240.0 - 5.0 * line, Duration::from_secs(1)), "6/40");
    assert_eq!(drag(60.0 + 2.0 * line, 62.0 + 2.0 * line, Duration::ZERO), "8/40");
    assert_eq!(drag(60.0, 60.0 + 4.0 * line, Duration::ZERO), "8/40");
    assert_eq!(drag(240.0, 240.0 - 5.0 * line, Duration::ZERO), "13/40");
}
