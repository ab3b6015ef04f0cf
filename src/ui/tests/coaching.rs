//! The review, its marks, drills and progress.

use super::*;

use crate::render::scene::TextRow;
use crate::search::bot::{Aim, Bot, View};
use crate::search::{Move, Stack, moves};

impl Rig {
    /// A sprint as a fair player might go: by the bot's moves, tapped out, with a slip and a long think.
    pub(super) fn sprint_with_flaws(&mut self, ticks_a_piece: u32) -> &mut Self {
        let mut bot = Bot::new(Aim::Sprint, 4);
        while let Some(view) = View::of(&self.game()) {
            let game = self.game();
            let covers = |step: &Move| {
                let mut stack = Stack::of(&game);
                stack.place(step.placement);
                !step.holds
                    && Stack::of(&game).is_a_plain_drop(step.placement)
                    && stack.covered_cells() == 2
            };
            let slip =
                if game.pieces() == 6 { moves(&game).into_iter().find(covers) } else { None };
            let step = slip.unwrap_or_else(|| bot.plan(&view).unwrap().moves[0]);
            let think =
                if game.pieces() == 11 { 130 } else { ticks_a_piece + game.pieces() * 7 % 11 };
            self.keys(&format!("~{think}"));
            for run in step.strokes(&self.game()).unwrap().chunk_by(|_, next| next.is_repeat) {
                let key = key_for(run[0].action);
                if run.len() > 1 && game.pieces() % 9 != 8 {
                    self.keys(&format!("+{key} ~{} -{key}", 10 + 2 * run.len()));
                } else {
                    self.strokes(run);
                }
            }
        }
        self.keys("~61")
    }

    pub(super) fn at_the_review() -> Self {
        let mut rig = Self::repeatable(Start::Menu);
        rig.choose("Sprint").sprint_with_flaws(14).keys("V").work();
        rig
    }

    pub(super) fn filter_by(&mut self, name: &str) -> &mut Self {
        for _ in 0..12 {
            if !self.text().contains(&format!("< {name} >")) {
                self.keys("M");
            }
        }
        self.shows(&format!("< {name} >"))
    }

    /// Goes from the start to the first mark that has this text.
    pub(super) fn find_mark(&mut self, text: &str) -> &mut Self {
        self.keys("Home");
        for _ in 0..40 {
            if !self.text().contains(text) {
                self.keys("N");
            }
        }
        self.shows(text)
    }
}

#[test]
fn the_board_is_one_key_from_the_results_and_keeps_a_sprints_advice_and_splits() {
    let mut rig = Rig::at_the_review();
    rig.shows("misplaced piece").shows("extra keys cost").shows("Accuracy");
    rig.keys("Tab Tab Tab").shows("Keys a piece").shows("40 lines");
    rig.find_mark("#7 J: ");
    assert_eq!(rig.diagram().game.pieces(), 6);
    rig.filter_by("Pauses").shows("12 ").shows("Lost 1.");
    assert_eq!(rig.diagram().game.pieces(), 11);
    rig.keys("N").shows("No marks after").keys("L").shows("No marks before");
}

#[test]
fn a_mistake_is_drilled_and_the_coach_judges_the_new_move() {
    let mut rig = Rig::at_the_review();
    let diagram = rig.find_mark("#7 J: ").diagram();
    let (at_the_mark, played) = (diagram.game, diagram.played.unwrap().0.cells);
    let retried = rig.keys("P").shows("Find a good place").game();
    assert_eq!((retried.board(), retried.next()), (at_the_mark.board(), at_the_mark.next()));
    let again = moves(&retried).into_iter().find(|it| it.placement.cells() == played);
    rig.strokes(&again.unwrap().strokes(&retried).unwrap())
        .comes_to_show("Failed")
        .shows("Cost about");
    rig.choose("Retry").follow_the_hint().shows("Solved").keys("Esc").shows("Options");
}

#[test]
fn a_finesse_mark_is_solved_only_by_the_fewest_keys() {
    let game = script("rules modern mode sprint pieces O left 4 drop");
    let mut rig = Rig::reviewing(game);
    rig.filter_by("Extra keys")
        .keys("P")
        .shows("Put the O there")
        .keys("Left Left Left Left Space")
        .shows("Failed")
        .shows("Best: left held");
    rig.keys("R Space").shows("Failed").keys("R C H").comes_to_show("No way");
    rig.keys("U +Left ~20 -Left Space").shows("Solved");
}

#[test]
fn a_second_sprint_is_split_against_the_first_and_both_are_charted() {
    let mut rig = Rig::at_the_review();
    rig.keys("Esc")
        .choose("Play again")
        .sprint_with_flaws(4)
        .keys("V Tab Tab Tab")
        .shows("against your best");
    let is_ahead =
        |row: &TextRow| row.line.left.contains("40 lines") && row.line.tone == Tone::Good;
    assert!(rig.pane(|pane| matches!(pane, Pane::Rows(rows) if rows.iter().any(is_ahead)).then_some(())).is_some());
}

#[test]
fn my_mistakes_drills_the_marks_of_recent_games() {
    Rig::new(Start::Menu).choose("My mistakes").shows("Play a modern game first");
    let mut rig = Rig::at_the_review();
    rig.keys("Esc Esc").choose("My mistakes").comes_to_show("Piece 7: ").shows("1/");
    rig.follow_the_hint()
        .choose("Next")
        .shows("2/")
        .keys("Esc")
        .choose("Back")
        .shows(">My mistakes");
}

#[test]

fn a_classic_game_gets_what_applies_to_it() {
    let mut rig = Rig::watching(Replay::from_bytes(&crate::bot::recording("seed 1", 40)).unwrap());
    let text = rig.keys("V").shows("singles").keys("Tab Tab Tab").shows("Pieces a second").text();
    assert!(
        !text.contains("Finesse") && !text.contains("Attack") && !text.contains("Drill"),
        "{text}"
    );
}

#[test]
fn a_classic_mark_outlines_the_cells_that_locked() {
    let game = script(
        "pieces OOTO down 19 wait 9 left 2 down 19 wait 9 wait 90 down 2 ccw right 3 down 19 wait 9 down 19 wait 9",
    );
    let mut rig = Rig::reviewing(game.clone());
    rig.filter_by("Pauses").keys("Enter").shows("3 T: hesitation");
    assert_eq!(rig.diagram().played.unwrap().0.cells, game.locks().nth(2).unwrap().cells());
}

#[test]
fn help_keeps_the_mark_and_a_long_run_of_keys_wraps() {
    let mut rig = Rig::reviewing(script(
        "rules modern  pieces O  right +right 2 cw left ccw right cw cw drop",
    ));
    rig.filter_by("Extra keys")
        .keys("Enter H Esc")
        .shows("right held, turn right,")
        .shows("right x2")
        .keys("P")
        .shows("Put the O");
    rig.keys("Space").shows("Failed").shows("another place");
}

#[test]
fn a_terminal_that_hides_held_keys_says_that_finesse_is_not_judged() {
    let mut rig = Rig::reviewing(script("rules modern  pieces O  left 4 drop"));
    let plain = crate::ui::Keyboard { releases: crate::ui::Releases::Missing, is_a_terminal: true };
    rig.send(Event::Keyboard(plain));
    rig.filter_by("Extra keys").keys("P").shows("place counts");
    rig.keys("Esc").choose("Strict finesse").shows("cannot be judged");
}

#[test]
fn a_verdict_leaves_the_move_in_view_on_a_high_stack() {
    for height in [4, 8, 11] {
        let board = "XXXXXXXXX. ".repeat(height);
        let mut rig = Rig::reviewing(script(&format!(
            "rules modern mode sprint held O pieces OIJLST board {board} end right 4 drop"
        )));
        rig.find_mark("Covers");
        let scene = rig.keys("P Right Right Right Right Space").comes_to_show("Failed").scene();
        let outlined_pixels = |scene: &Scene| {
            let mut without = scene.clone();
            without.panes[0].1 =
                Pane::Board(BoardView { outlines: Vec::new(), ..rig.board() }.into());
            scene
                .to_picture()
                .pixels
                .iter()
                .zip(without.to_picture().pixels)
                .filter(|(a, b)| *a != b)
                .count()
        };
        let mut bare = scene.clone();
        bare.panes.truncate(1);
        let bare = outlined_pixels(&bare);
        assert!(bare > 0 && outlined_pixels(&scene) == bare, "on {height} rows");
    }
}

#[test]

fn marks_can_be_walked_from_the_worst_or_by_habit() {
    let steps = "left 4 drop right 4 drop cw drop left 2 drop ccw right 2 drop drop ".repeat(2);
    let game = script(&format!("rules modern mode practice seed 9 {steps}"));
    let review = crate::study::Review::of(&game);
    let mut rig = Rig::reviewing(game);
    rig.filter_by("Worst first");
    let mut cost =
        |keys: &str| review.moves[rig.keys(keys).diagram().game.pieces() as usize].assessment.cost;
    let costs = ["", "N", "N"].map(&mut cost);
    assert!(costs.is_sorted_by(|a, b| a >= b));
    assert!(review.moves.iter().all(|it| it.assessment.cost <= costs[0]));
    let habit = review.habits().next().unwrap();
    let pieces = ["M Home N L", "N", "N"].map(|keys| rig.keys(keys).diagram().game.pieces() + 1);
    assert_eq!(pieces, habit.pieces[..3]);
}

#[test]
fn a_mistake_comes_back_until_it_is_solved_and_then_less_often() {
    let mut rig = Rig::at_the_review();
    let comes_back = |rig: &mut Rig| {
        rig.choose("My mistakes").comes_to_show("1/");
        let is_there = rig.text().contains("Piece 7: ");
        rig.keys("Esc").choose("Back");
        is_there
    };
    rig.keys("Esc Esc").choose("My mistakes").comes_to_show("Piece 7: ");
    rig.follow_the_hint().choose("Back");
    assert!(comes_back(&mut rig), "a hint is no solution");
    let progress = &mut rig.controller.context.home.progress;
    let (game, day) = (progress.drilled_mistakes()[0].game, 24 * 60 * 60);
    for due in [day, 3 * day, 9 * day] {
        progress.count_mistake_drill(game, 7, true, 0);
        assert_eq!(
            [due - 1, due].map(|now| progress.drilled_mistakes()[0].is_due(now)),
            [false, true]
        );
    }
    let now = rig.controller.context.now();
    rig.controller.context.home.progress.count_mistake_drill(game, 7, true, now);
    assert!(!comes_back(&mut rig));
}

#[test]
fn an_opener_is_outlined_until_it_has_been_built_three_times() {
    let mut rig = Rig::new(Start::Menu);
    rig.chapter("Drills").choose("TKI").work();
    for _ in 0..3 {
        assert!(rig.shows("Make a T-spin double").board().outlines.len() >= 24);
        while !rig.text().contains("Solved") {
            rig.follow_the_hint();
        }
        rig.choose("Next").work();
    }
    assert!(rig.board().outlines.is_empty());
    rig.keys("Esc").choose("Back").highlight("TKI").shows("3/3");
    rig.choose("Four-wide").work().shows("Clear with 5 pieces in a row");
}
