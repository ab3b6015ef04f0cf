//! The Insights screen. Most reports here are of digests that the tests make, so they do not depend
//! on the coach's numbers.

use serde_json::json;

use super::*;
use crate::render::scene::Medium;
use crate::study::insights::{FaultCount, GameDigest, SideDigest};
use crate::study::{DeathCause, Reason, Scorecard, Totals};
use crate::ui::insights::fill_the_cache;
use crate::ui::{MatchPlan, Opponent};

const PHONE: Room = Room::pixels(1);

fn scorecard(accuracy: usize) -> Scorecard {
    serde_json::from_value(json!({"moves": 20, "marks": accuracy as f64 / 5.0, "weights": 20.0}))
        .unwrap()
}

/// The player wins every third round, and was slower in the older ones. `habit` is their costliest.
fn round(age: usize, habit: Reason) -> GameDigest {
    let (has_won, pieces) = (age % 3 == 2, 100 - 2 * age as u64);
    let fault = |reason, count, loss| FaultCount {
        reason,
        count,
        loss,
        worst: (loss / (age + 1) as f32, 3),
    };
    let cause = if age < 8 { DeathCause::OwnStacking } else { DeathCause::Spike };
    let own = SideDigest {
        has_won: Some(has_won),
        totals: Totals {
            ticks: 3600,
            pieces,
            attack: if has_won { 48 } else { 30 },
            garbage_cleared: 10,
        },
        by_height: [scorecard(80 - age), scorecard(70), scorecard(55), Scorecard::default()],
        by_pending: [75, 66, 50].map(scorecard),
        by_pace: [78, 72, 61, 40].map(scorecard),
        faults: vec![fault(habit, 4, 6.0), fault(Reason::RoughensSurface, 2, 2.0)],
        opener: (age < 7).then(|| "TKI".to_owned()),
        death: (!has_won).then_some(cause),
        best_chance: if age < 6 { 80 } else { 55 },
        ..SideDigest::default()
    };
    let opponent = SideDigest {
        has_won: Some(!has_won),
        totals: Totals { ticks: 3600, pieces: 89, attack: 54, garbage_cleared: 12 },
        by_height: [77; 4].map(scorecard),
        faults: vec![fault(habit, 1, 1.0)],
        best_chance: 90,
        ..SideDigest::default()
    };
    GameDigest {
        key: age as u64,
        kind: "versus".to_owned(),
        is_against_the_clock: false,
        sides: vec![own, opponent],
    }
}

impl Rig {
    /// Returns the title, after some rounds in which player 1 dropped every piece in the middle.
    fn after_losing(rounds: usize) -> Self {
        let first = Self::repeatable(Start::Menu);
        for _ in 0..rounds {
            let mut rig = first.another(Start::Versus(MatchPlan::new(Opponent::SecondPlayer, 1)));
            rig.keys("Enter").keys(&"~20 W ".repeat(15)).close();
        }
        first
    }

    fn at_insights_of(rounds: usize, habit: Reason) -> Self {
        let mut rig = Self::after_losing(rounds);
        rig.controller.context.home.refresh();
        fill_the_cache(&rig.controller.context.home, |age| round(age, habit));
        rig.choose("Insights");
        rig
    }

    /// Checks the first column's words, wherever their lines break.
    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Self {
        let lines =
            self.controller.scene(PHONE).panes.into_iter().flat_map(|(_, pane)| match pane {
                Pane::Text(lines) => lines,
                _ => Vec::new(),
            });
        let text = lines.map(|line| line.left).collect::<Vec<_>>().join(" ");
        assert!(text.contains(words), "no {words:?} in {text:?}");
        self
    }

    #[track_caller]
    fn fits(&mut self, room: Room) -> &mut Self {
        let panes = self.controller.scene(room).panes;
        let hints = panes.iter().position(|(_, pane)| matches!(pane, Pane::Hints(_))).unwrap();
        let (body, foot) = panes.split_at(hints - usize::from(room.medium == Medium::Pixels));
        assert!(
            body.iter().all(|(area, _)| area.bottom() <= foot[0].0.top),
            "{room:?}\n{}",
            self.text()
        );
        assert!(panes[hints].0.bottom() <= room.medium.frame_height());
        self
    }
}

fn jobs_running() -> usize {
    WORK.with_borrow_mut(|all| {
        all.retain_mut(|work| work());
        all.len()
    })
}

#[test]
fn each_page_of_a_report_is_drawn_from_the_cache_with_no_work() {
    let mut rig = Rig::at_insights_of(12, Reason::CoversGarbage);
    assert_eq!(jobs_running(), 0);
    rig.says(
        "You won 4 of 12 rounds. You lose most often to a high stack of own pieces: 6 of 8 losses.",
    )
    .says("Your opponents attack 50% more with each piece.")
    .says("buries the garbage's hole. 48 times, in 12 of 12 rounds.");
    for page in ["why", "habits", "opponents", "wins", "accuracy", "trend"] {
        rig.snapshot(&format!("insights-{page}")).keys("Right");
    }
    rig.shows("Against the bot").keys("Right");
    rig.shows("Why you lose 1/7").keys("Enter").shows("Digging").shows("Dealing the pieces");
}

#[test]
fn a_phone_turns_through_each_column_and_every_habit_fits() {
    let mut rig = Rig::at_insights_of(12, Reason::CoversCells);
    let mut pages = Vec::new();
    for _ in 0..12 {
        let scene = rig.fits(Room::characters(1)).fits(PHONE).controller.scene(PHONE);
        assert_eq!(scene.to_picture().width, crate::Frame::WIDTH);
        assert!(!pages.contains(&scene));
        pages.push(scene);
        rig.keys("Right");
    }
    assert_eq!(rig.controller.scene(PHONE), pages[0]);

    for habit in Reason::values() {
        rig.keys("Esc");
        fill_the_cache(&rig.controller.context.home, |age| round(age, habit));
        rig.choose("Insights").says(habit.advice()).fits(PHONE).fits(Room::characters(1));
        rig.keys("Right Enter")
            .says(habit.advice())
            .fits(PHONE)
            .fits(Room::characters(1))
            .keys("Esc");
    }
}

#[test]
fn nothing_is_concluded_from_two_rounds() {
    Rig::new(Start::Menu).choose("Insights").shows("Play a game to its end");
    let mut rig = Rig::at_insights_of(2, Reason::CoversCells);
    rig.says("It takes 3 losses to say why you lose.").says("No habit stands out in 2 rounds.");
    assert!(!rig.text().contains("Drill") && !rig.text().contains("opponents"));
    rig.keys("Right Right").shows("too few").shows("It takes 3 rounds to place");
    rig.keys("Right Right Right").shows("A trend takes 10 rounds");
}

#[test]
fn a_habit_leads_to_its_examples_by_keys_and_by_mouse() {
    let mut rig = Rig::at_insights_of(3, Reason::CoversCells);
    rig.keys("Right Down").shows("Keep the top nearly flat").keys("Enter Down Enter");
    let on_the_board = rig.text();
    assert!(on_the_board.contains(" 3/12 "), "{on_the_board}");
    rig.keys("Esc").shows("Habits").keys("Esc").click("Covers cells").shows("no gap under it");
    assert_eq!(rig.click("#3").text(), on_the_board);
}

#[test]
fn a_habit_with_no_drill_of_its_own_is_drilled_on_its_examples() {
    let mut rig = Rig::at_insights_of(3, Reason::CoversCells);
    rig.click("Drill: retry your worst 3").shows("Piece 3").shows("1/3");
    assert!(rig.is_live());
    rig.keys("Esc").choose("Back").shows("Why you lose");
}

#[test]
fn figures_come_before_verdicts_and_leaving_stops_the_work_but_keeps_its_results() {
    let mut rig = Rig::after_losing(4);
    rig.choose("Insights").shows("Reading 0/4").comes_to_show("Reviewing 0/4");
    rig.says("You won 0 of 4 rounds. You lose most often to a high stack of own pieces: 4 of 4");
    rig.says("The coach is looking for your costliest habit");
    assert_eq!(jobs_running(), 3);
    rig.keys("Esc");
    assert_eq!(jobs_running(), 0);

    rig.choose("Insights")
        .shows("Reviewing 0/4")
        .work()
        .says("Your costliest habit is a move that");
    rig.keys("Esc").choose("Insights").says("Your costliest habit is a move that");
    assert_eq!(jobs_running(), 0);
}

#[test]
fn a_game_whose_file_has_changed_is_read_again() {
    let mut rig = Rig::at_insights_of(3, Reason::CoversCells);
    let file = fs::File::options().append(true).open(&rig.files()[0]).unwrap();
    file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    rig.another(Start::Menu).choose("Insights").shows("Reading 2/3");
    rig.says("You won 1 of 3 rounds.");
}

#[test]
fn each_mode_has_a_report_and_the_bot_has_its_record() {
    let mut rig = Rig::repeatable(Start::Menu);
    rig.choose("Versus").keys("Enter ~5").keys(&"Space ~2 ".repeat(15)).close();
    let mut rig = rig.another(Start::Menu);
    for _ in 0..3 {
        rig.choose("Marathon").lose().choose("Menu");
    }
    rig.choose("Insights").shows("Marathon").shows("3 games").snapshot("insights-solo");
    rig.keys("Tab Left").shows("Versus").shows("Against the bot").shows("Level 1").shows("0/1");
    rig.click("Other games").shows("Marathon");
    rig.send(Event::down(Key::PAD_WEST)).shows("Why you lose").fits(PHONE);
    assert_eq!(rig.controller.table().touch_buttons()[4], "Games");
    rig.send(Event::Down(DeviceInput::TouchButton(4))).shows("Marathon");
}

#[test]
fn the_versus_menu_names_a_levels_rank_only_under_the_league_rules() {
    let mut rig = Rig::new(Start::Menu);
    assert!(!rig.choose("Versus").text().contains("rank"));
    rig.highlight("Rules").keys("Right").highlight("Against the bot").shows("under D");
}
