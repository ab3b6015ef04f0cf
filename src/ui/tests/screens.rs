//! A snapshot of every screen, as the window and the terminal show it.

use super::*;
use crate::render::Picture;
use crate::{bot, pictures};

impl Rig {
    pub(super) fn snapshot(&mut self, name: &str) -> &mut Self {
        let picture = self.scene().to_picture();
        let border = "~".repeat(80);
        let is_retro = picture.pixels.last() == Some(&0);
        assert!(is_retro || has_clear_edges(&picture), "{name} touches an edge");
        insta::with_settings!({ snapshot_path => "../../../tests/snapshots/screens", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_binary_snapshot!(&format!("{name}.png"), pictures::png(&picture.pixels));
            insta::assert_snapshot!(format!("{name}-terminal"), format!("{border}\n{}{border}", self.text()));
        });
        self
    }
}

fn has_clear_edges(picture: &Picture) -> bool {
    let is_inside = |at: usize, size: usize| (4..size - 4).contains(&at);
    picture.pixels.iter().enumerate().all(|(n, pixel)| {
        *pixel == picture.pixels[0]
            || (is_inside(n % picture.width, picture.width)
                && is_inside(n / picture.width, crate::Frame::HEIGHT))
    })
}

fn mid_game(rules: &str) -> Replay {
    let setup = format!(
        "rules {rules} seed 4 board ZZ.OOJ.... LZZOOJ.SST LLIIIIJ.TT XXXX.XXXXX XX.XXXXXXX end"
    );
    Replay::from_bytes(&bot::recording(&setup, 3)).unwrap()
}

#[test]
fn menus() {
    let mut rig = Rig::repeatable(Start::Menu);
    rig.snapshot("title").highlight("Marathon").keys("Right Right").snapshot("title-level");
    rig.choose("Settings")
        .snapshot("settings")
        .keys("Enter Left Left Space Up")
        .snapshot("settings-trial");
    rig.keys("Esc").choose("Restart").snapshot("settings-key");
    rig.keys("Esc Esc")
        .choose("Scores")
        .snapshot("scores-empty")
        .keys("Esc")
        .choose("Replays")
        .snapshot("replays-empty");

    rig.keys("Esc ~1201").work().keys("~1015").snapshot("demo");

    fs::write(&rig.home.settings, "volume = 200\nghost = 2").unwrap();
    rig.another(Start::Menu).snapshot("title-warning");
}

#[test]
fn lists() {
    let mut rig = Rig::repeatable(Start::Menu);
    fs::copy("replays/released/home-1/scores.json", rig.home.of("scores.json")).unwrap();
    rig.choose("Scores").keys("Right Right").snapshot("scores");

    fs::create_dir(&rig.home.replays).unwrap();
    let games = [bot::recording("seed 1", 30), bot::recording("rules modern mode marathon", 99)];
    for (game, hour) in games.iter().zip(9..) {
        fs::write(rig.home.replays.join(format!("2026-12-01_{hour:02}0500_game.replay")), game)
            .unwrap();
    }
    fs::write(rig.home.replays.join("empty.replay"), "").unwrap();
    rig.keys("Esc").choose("Replays").highlight("marathon").snapshot("replays");
    rig.another(Start::Menu).choose("Continue").snapshot("continue");
    rig.keys("S F2")
        .types("Good start")
        .snapshot("replays-name")
        .keys("Enter Delete")
        .snapshot("replays-delete");
}

#[test]
fn games() {
    for rules in ["classic", "modern"] {
        let mut rig = Rig::new(taking_over(&mid_game(rules)));
        rig.snapshot(&format!("{rules}-ready")).keys("C Esc").snapshot(&format!("{rules}-paused"));
        rig.keys("Esc").lose().snapshot(&format!("{rules}-results"));
    }
    let mut rig = Rig::new(Start::Play(Plan::Race(mid_game("modern"))));
    rig.set(Setting::ColourBlind, 1).keys("C ~70").snapshot("race-colour-blind");
    rig.set(Setting::Look, 1).snapshot("race-retro");
}

#[test]
fn a_sprint_and_a_dig() {
    let mut rig = Rig::repeatable(Start::Menu);
    rig.set(Setting::Countdown, 90).choose("Dig").keys("~40").snapshot("countdown");
    rig.keys("~50").place(12, 25).snapshot("dig").finish(25).snapshot("dig-results");
    rig.keys("Esc").snapshot("title-best").choose("Scores").snapshot("scores-dig");
    rig.keys("Esc").choose("Sprint").keys("~90").finish(28).keys("Enter ~90");
    rig.place(46, 22).keys("~9").snapshot("sprint-pace").finish(22).snapshot("sprint-results");
    rig.choose("Watch").keys("R ~90").place(33, 27).snapshot("sprint-race");
}

#[test]
fn the_coach() {
    let mut rig = Rig::at_the_review();
    rig.snapshot("board-sprint-story").find_mark("#7 J: ").snapshot("board-sprint-mistake");
    rig.keys("P H")
        .comes_to_show("Hint: ")
        .snapshot("retry-hint")
        .keys("Esc")
        .snapshot("practice-paused");
    rig.choose("Back").filter_by("Extra keys").snapshot("board-extra-keys").keys("Esc");
    for ticks in [11, 12, 7] {
        rig.choose("Play again").sprint_with_flaws(ticks);
    }
    rig.keys("V").work().keys("Tab Tab Tab").snapshot("board-splits");
}

#[test]
fn puzzles() {
    let mut rig = Rig::repeatable(Start::Menu);
    rig.choose("My mistakes").snapshot("my-mistakes-empty").keys("Esc");
    rig.chapter("Puzzles")
        .choose("The triple")
        .snapshot("puzzle")
        .follow_the_hint()
        .snapshot("puzzle-solved");
    rig.choose("Back").snapshot("puzzles");
}

#[test]
fn viewer() {
    let mut rig = Rig::watching(mid_game("modern"));

    rig.keys("~66 B").snapshot("viewer-boundary").keys("B F1").snapshot("viewer-help");
    rig.keys("Esc 2 I 6 O").snapshot("viewer-range");
    let file = mid_game("classic").to_recording();
    Rig::watching(Replay::from_bytes(&file[..file.len() - 1]).unwrap())
        .keys("End")
        .snapshot("viewer-cut-off");
}
