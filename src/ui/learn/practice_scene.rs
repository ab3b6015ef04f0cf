//! How practice, a puzzle or a lesson is drawn.

use super::Practice;
use super::attempt::LessonOutcome;
use super::practice::Dialog;
use crate::engine::{Seat, TICKS_PER_SECOND};
use crate::render::Style;
use crate::render::effects::LONGEST_EFFECT;
use crate::render::scene::{BoardLayout, BoardView, Line, Notice, Pane, Scene, Tone};
use crate::study::previews_shown;
use crate::ui::{Context, View, key_guide};

impl Practice {
    pub(super) fn draw(&self, view: &View) -> Scene {
        let (context, live, mut scene) = (view.context, &self.attempt.live, Scene::new(view.room));
        let shows_a_verdict = matches!(self.dialog, Some(Dialog::Verdict(_)));
        let judgement =
            self.attempt.judgement().filter(|_| shows_a_verdict && live.game().pieces() == 1);
        let card = judgement.map_or_else(
            || self.attempt.card(self.record(context), context),
            |it| it.remark.clone(),
        );
        let mut board = BoardView { outlines: card.outlines, ..live.board(Seat::One, context) };
        board.game = judgement.map_or(board.game, |it| it.before.clone());
        if let Some(ticks) = self.ticks_of_celebration().filter(|_| judgement.is_none()) {
            (board.look.effects, board.look.ticks_stood_still) = (context.look().effects, ticks);
        }
        board.look.ghost &= !shows_a_verdict;
        if shows_a_verdict || self.attempt.verdict().is_none() {
            board.look.previews = previews_shown(live.header(), live.game());
        }
        if self.queue.of_the_course.is_some() {
            // The lessons speak of the shadow, and only the modern look has room for their words.
            (board.look.style, board.look.ghost) = (Style::Modern, !shows_a_verdict);
        }
        let last_move = live.game().last_lock().into_iter().flat_map(|lock| lock.cells());
        let cells_in_view: Vec<_> = board.outlines.iter().map(|it| it.0).chain(last_move).collect();

        let layout = scene.add_board(0, board);
        self.add_headline(&mut scene, &layout, view);
        let has_room_for_the_keys = card.lines.is_empty() || self.queue.of_the_course.is_some();
        if self.shows_the_keys && has_room_for_the_keys && self.dialog.is_none() {
            scene.add_key_guide(&layout, key_guide::in_short(view.table, context));
        }
        let card_lines = match self.queue.of_the_course {
            Some(lesson) => {
                let lines =
                    if self.dialog.is_none() { brief(lesson.says, card.lines) } else { Vec::new() };
                scene.add_brief(&layout, lines);
                Vec::new()
            }
            None => card.lines,
        };
        if let Some(dialog) = self.dialog {
            let (title, body) = self.dialog_title_and_body(dialog, view);
            scene.add_dialog(
                &layout,
                title,
                body,
                if shows_a_verdict { &cells_in_view } else { &[] },
            );
        }
        if self.dialog != Some(Dialog::Paused) {
            scene.add_card(&layout, vec![Pane::DenseText(card_lines)]);
        }
        scene.add_message(layout.message, live.warning().map(Notice::Warning).or(view.message()));
        scene
    }

    /// Returns how long ago the goal was met, as long as the effects of that may last.
    pub(super) fn ticks_of_celebration(&self) -> Option<u32> {
        let ticks = (self.dialog_age.as_secs_f32() * TICKS_PER_SECOND as f32) as u32;
        (self.dialog == Some(Dialog::Verdict(LessonOutcome::Solved)) && ticks < LONGEST_EFFECT)
            .then_some(ticks)
    }

    /// Returns how the player has done at this puzzle so far, such as `solved 2 of 3`. The course has stars instead.
    fn record(&self, context: &Context) -> String {
        let puzzle = self.puzzle.filter(|_| self.queue.of_the_course.is_none());
        match puzzle.map(|puzzle| context.home.progress.tries(puzzle)).filter(|it| it.tried > 0) {
            Some(tries) if tries.were_all_helped() => {
                format!("helped {} of {}", tries.solved, tries.tried)
            }
            Some(tries) => format!("solved {} of {}", tries.solved, tries.tried),
            None => String::new(),
        }
    }

    fn add_headline(&self, scene: &mut Scene, layout: &BoardLayout, view: &View) {
        match self.queue.lesson().name.as_str() {
            "" => {
                let mut hints = view.short_hints();
                hints.hints.retain(|_| self.dialog.is_none());
                let name = if self.puzzle.is_some() { "Puzzle" } else { "Practice" };
                scene.add_headline(layout, Pane::Headline(Line::faint(name, "")), hints);
            }
            name => {
                scene.add(layout.headline, Pane::Headline(Line::faint(name, self.queue.place())))
            }
        }
    }

    fn dialog_title_and_body(&self, dialog: Dialog, view: &View) -> (&'static str, Vec<Pane>) {
        let menu = view.menu(self.menu);
        let Dialog::Verdict(verdict) = dialog else {
            return ("Paused", [vec![menu], view.legend(&self.playing_commands())].concat());
        };
        let title = match verdict {
            LessonOutcome::Solved if self.puzzle.is_some() && self.attempt.is_helped => {
                "Solved with help"
            }
            LessonOutcome::Solved => "Solved",
            LessonOutcome::Failed => "Failed",
            LessonOutcome::ToppedOut => "Game over",
        };
        let result = self.result.into_iter().flat_map(|it| [Pane::Text(it.lines()), Pane::gap()]);
        (title, result.chain([menu]).collect())
    }
}

/// Returns what a lesson says, above its goal. A hint or a remark on the keys takes the place of what it says.
fn brief(says: &str, mut card: Vec<Line>) -> Vec<Line> {
    const GOAL_LINES: usize = 2;
    if card.len() <= GOAL_LINES {
        card.splice(0..0, Line::paragraph(says, Tone::Note));
    }
    card
}
