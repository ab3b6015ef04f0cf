//! The course, the first start, and the keys that a newcomer is shown.

use super::*;
use crate::engine::Action;
use crate::replay::Stroke;
use crate::search::bot::{Aim, Bot, View as BotView};
use crate::search::solver::{Allowance, Answer, solve};
use crate::search::{Move, Stack, moves};
use crate::study::course::{COURSE, Challenge, CourseLesson, Exercise};
use crate::ui::Route;

/// The tests' player looks at each piece for this many ticks, and takes this many over each key.
const THINKING_TICKS: u32 = 20;
const KEY_TICKS: u32 = 8;

impl Rig {
    pub(super) fn newcomer() -> Self {
        let folder: std::rc::Rc<_> = tempfile::tempdir().unwrap().into();
        let home = home(folder.path());
        Self {
            controller: Controller::new(Start::Menu, copy_number(0, home.clone())),
            home,
            _folder: folder,
        }
    }

    /// Opens the course's list at the chapter whose name has this text.
    pub(super) fn chapter(&mut self, name: &str) -> &mut Self {
        self.choose("Course");
        let heading = |rig: &Self| {
            rig.pane(|pane| if let Pane::Selector(it) = pane { Some(it.clone()) } else { None })
        };
        for _ in 0..8 {
            if heading(self).is_some_and(|it| it.contains(name)) {
                return self;
            }
            self.keys("Left");
        }
        panic!("no chapter {name:?} in\n{}", self.text());
    }

    fn in_lesson(lesson: &'static CourseLesson) -> Self {
        let mut rig = Self::newcomer();
        rig.controller.show(Route::Course(Some(lesson)));
        rig.keys("~1").work();
        rig
    }

    fn stars(&self, lesson: &CourseLesson) -> u32 {
        self.controller.context.home.progress.stars(lesson.id)
    }

    /// Makes a move at a person's pace, and holds a key down where its strokes repeat.
    fn make(&mut self, step: Move) {
        self.keys(&format!("~{THINKING_TICKS}")).work();
        let Some(strokes) = step.easiest_strokes(&self.game()) else { return };
        for run in
            strokes.chunk_by(|last: &Stroke, next| next.is_repeat && next.action == last.action)
        {
            let key = key_for(run[0].action);
            if !self.is_live() {
                return;
            }
            self.keys(&format!("+{key}"));
            while run.last().is_some_and(|it| it.is_repeat) && self.game().apply(run[0].action) {
                self.keys("~1");
            }
            self.keys(&format!("-{key}"));
            if run[0].action != Action::Drop {
                self.keys(&format!("~{KEY_TICKS}"));
            }
        }
    }
}

/// Searches the low and level stacks with no covered cell, for one that reaches the goal.
fn moves_that_cover_nothing(game: &Game, goal: &crate::replay::Claim, locks: u32) -> Vec<Move> {
    let mut beam = vec![(game.clone(), Vec::new())];
    for _ in 0..locks {
        let mut next = Vec::new();
        for (game, path) in &beam {
            for step in
                moves(game).into_iter().filter(|it| Stack::of(game).is_a_plain_drop(it.placement))
            {
                let (mut game, path) = (game.clone(), [&path[..], &[step]].concat());
                step.make(&mut game);
                match Stack::of(&game).covered_cells() {
                    0 if goal.is_reached(&game) => return path,
                    0 => next.push((game, path)),
                    _ => {}
                }
            }
        }
        let wants_a_quad = matches!(goal, crate::replay::Claim::Clear(_));
        next.retain(|(game, _)| !wants_a_quad || Stack::of(game).heights()[9] + game.lines() == 0);
        next.sort_by_cached_key(|(game, _)| {
            let heights = Stack::of(game).heights();
            (heights.iter().map(|it| it * it).sum::<u32>(), heights)
        });
        next.dedup_by_key(|(game, _)| (Stack::of(game).heights(), game.hold()));
        next.truncate(60);
        beam = next;
    }
    panic!("every way to {goal:?} covers a cell");
}

fn play_well(rig: &mut Rig, lesson: &CourseLesson) {
    if let Exercise::Match(_) = lesson.exercise {
        while rig.is_live() {
            let view = BotView::of(&rig.game()).unwrap();
            rig.make(Bot::new(Aim::Versus, 4).plan(&view).unwrap().moves[0]);
        }
        return;
    }
    let replay = rig.controller.shared_game().unwrap().replay;
    let goal = replay.header().goal.clone().unwrap();
    let most = lesson
        .challenges
        .iter()
        .find_map(|it| if let Challenge::Pieces(most) = it { Some(*most) } else { None });
    let allowance = Allowance::at_the_start(&replay, most.or(goal.within));
    let steps = if lesson.challenges.contains(&Challenge::NoGaps) {
        moves_that_cover_nothing(&rig.game(), &goal.claim, allowance.locks())
    } else {
        let Answer::Found(steps) = solve(&rig.game(), &goal.claim, allowance) else {
            panic!("{} has no solution", lesson.id);
        };
        steps.into_iter().map(|(step, _)| step).collect()
    };
    steps.into_iter().for_each(|step| rig.make(step));
}

#[test]
fn every_lesson_can_be_played_to_three_stars() {
    assert!(COURSE.len() >= 30);
    let mut failures = Vec::new();
    for lesson in COURSE.iter() {
        assert!(Line::paragraph(lesson.says, Tone::Plain).len() <= 2, "{}", lesson.id);
        assert_eq!(COURSE.iter().filter(|it| it.id == lesson.id).count(), 1);
        let mut rig = Rig::in_lesson(lesson);
        play_well(&mut rig, lesson);
        if rig.stars(lesson) != 3 {
            failures.push(format!("{}:\n{}", lesson.id, rig.text()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_first_start_offers_the_course_until_a_game_is_chosen() {
    let mut rig = Rig::newcomer();
    rig.shows(">Start the course").snapshot("first-start");
    rig.keys("Enter").shows("Move and drop").snapshot("lesson");
    rig.keys("Right Right Right Right Space").shows("★ Within 3 seconds").snapshot("lesson-solved");
    rig.keys("Enter")
        .shows("Left and right")
        .keys("Esc")
        .choose("Back")
        .shows("> 2 Left and right");
    rig.snapshot("course");
    rig.keys("Esc").shows("Go on with the course").choose("Sprint").leave();
    rig.shows(">Sprint").shows("Go on with the course");
    assert!(!Rig::newcomer().choose("Sprint").leave().text().contains("the course"));
}

#[test]
fn a_failure_gets_help_and_stars_are_never_lost() {
    let (mut rig, solution) = (Rig::in_lesson(&COURSE[0]), "Right Right Right Right Space");
    rig.keys("Space").shows("Move right until").snapshot("lesson-failed");
    assert_eq!(rig.stars(&COURSE[0]), 0);
    rig.choose("Undo").keys(solution).shows("· No hint or undo");
    assert_eq!(rig.stars(&COURSE[0]), 2);
    rig.keys("R H Down ~200").keys(solution).shows("· Within 3 seconds");
    assert_eq!(rig.another(Start::Menu).stars(&COURSE[0]), 2);
}

#[test]
fn a_finesse_lesson_takes_back_a_clumsy_piece() {
    let mut rig = Rig::in_lesson(COURSE.iter().find(|it| it.id == "wall").unwrap());
    rig.keys("Left Left Left Left Space").shows("Too many keys").shows("Best: left held");
    assert_eq!(rig.game().pieces(), 0);
}

#[test]
fn the_results_offer_the_lesson_for_what_went_wrong() {
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Left").lose().shows("You never turned").choose("Lesson").shows("Turn the long piece");
}

#[test]
fn the_first_games_show_the_players_own_keys() {
    let mut rig = Rig::newcomer();
    rig.bind(Control::Hold, "W").choose("Endless").keys("~100").snapshot("first-game");
    for _ in 0..3 {
        assert!(rig.text().lines().any(|line| line.contains("Hold W")), "{}", rig.text());
        rig.place(12, 0).lose().keys("R ~100");
    }
    assert!(!rig.text().contains("Hard drop"));
    rig.keys("Esc").shows("Hard drop");
}

#[test]
fn a_first_classic_game_shows_its_keys_only_before_it_starts() {
    let mut rig = Rig::newcomer();
    rig.choose("Classic").keys("~100").shows("Turn").snapshot("first-classic-game");
    assert_eq!(rig.game().tick(), 0);
    rig.keys("Left");
    let mut plain = crate::Frame::new();
    plain.draw(&rig.game());
    assert!(rig.scene().to_picture().pixels == plain.pixels());
}

#[test]
fn every_pause_lists_the_moves() {
    for way in [&["Sprint"][..], &["Practice"], &["Versus", "Against the bot"]] {
        let mut rig = Rig::new(Start::Menu);
        way.iter().for_each(|item| _ = rig.choose(item));
        rig.keys("Esc").shows("Paused").shows("Hard drop").shows("Half turn");
    }
}

#[test]
fn a_double_tap_on_drop_never_skips_a_verdict() {
    let mut rig = Rig::in_lesson(&COURSE[0]);
    let drop = rig.controller.table().touch_buttons().iter().position(|&it| it == "Drop").unwrap();
    for _ in 0..3 {
        rig.send(Event::new(DeviceInput::TouchButton(drop), true));
        rig.send(Event::new(DeviceInput::TouchButton(drop), false)).keys("~40").shows("Failed");
    }
}

#[test]
fn music_plays_in_a_game_tightens_in_danger_and_stops_on_pause() {
    let mut rig = Rig::new(Start::Menu);
    let cue = |rig: &mut Rig| (rig.controller.music().volume, rig.controller.music().is_tense);
    assert_eq!(cue(&mut rig), (0, false));
    assert_eq!(cue(rig.choose("Endless")), (40, false));
    assert_eq!(cue(rig.keys(&"Space ".repeat(9))), (40, true));
    assert_eq!(cue(rig.keys("Esc")).0, 0);
    assert_eq!(cue(rig.choose("Settings").highlight("Music").keys("Right")), (50, false));
}

#[test]
fn a_theme_is_previewed_and_a_players_own_is_found() {
    let mut rig = Rig::new(Start::Menu);
    fs::create_dir(rig.home.of("themes")).unwrap();
    fs::write(rig.home.of("themes/Mine.toml"), "background = #102030\nwel = 3").unwrap();
    rig = rig.another(Start::Menu);
    rig.shows("Mine.toml:2: unknown name").choose("Settings").highlight("Theme").keys("Right");
    rig.snapshot("theme-preview");
    assert_eq!(rig.keys("Left Left").shows("< mine >").scene().to_picture().pixels[0], 0x102030);
}

#[test]
fn a_piece_that_the_lesson_does_not_name_is_explained() {
    let mut rig = Rig::in_lesson(COURSE.iter().find(|it| it.id == "first-quad").unwrap());
    rig.keys("C Left Space").shows("Hold, to get your piece back").keys("C").shows("1 piece left");
}
