//! All that can be done on the analysis board.

use super::figures;
use super::filter::MoveFilter;
use super::line::LineCursor;
use super::retry::Retry;
use super::screen::{AnalysisBoard, Tab};
use super::side::ReviewedSide;
use crate::engine::Action;
use crate::home::settings::{Control, Key};
use crate::ui::learn::{Lesson, LessonQueue};
use crate::ui::watch::keep_opened;
use crate::ui::{Commands, Context, Route, Trigger, Viewing};
use crate::word::Word;

/// A drill has at most this many marks.
const LESSONS: usize = 20;
/// Scrolling stops while this many lines of the figures are still in view.
const FEWEST_FIGURES: usize = 12;

impl AnalysisBoard {
    pub(super) fn write_commands(&self, commands: &mut Commands<Self>) {
        if self.retry.is_some() {
            return self.retry_commands(commands);
        }
        match self.line {
            Some(line) => Self::line_commands(line, commands),
            None => self.game_commands(commands),
        }
        self.view_commands(commands);
        self.other_commands(commands);
        commands.help().with_touch_button(6, "More");
        // These come last, since their usual touch buttons are needed for other commands.
        for (trigger, step) in [(Trigger::Up, -1), (Trigger::Down, 1)] {
            let command = commands.add(trigger, "Choose", move |it, _| it.step_down(step));
            command.repeating(true).hinted(false);
        }
        commands.back().or(Trigger::QUIT).hinted(false);
    }

    fn game_commands(&self, commands: &mut Commands<Self>) {
        let first_moment = self.side.key_moments().first().copied();
        match self.tab {
            Tab::Story if self.side.played().is_none() => {
                let label = if first_moment.is_some() { "First moment" } else { "First move" };
                commands.add(Trigger::Confirm, label, move |it, _| {
                    it.look_at(first_moment.unwrap_or(0))
                });
            }
            Tab::Story | Tab::List | Tab::Figures => {
                commands.add(Trigger::Confirm, "See the move", |it, _| it.tab = Tab::Move);
            }
            Tab::Move => self.add_retry(commands),
        }
        let is_graded = self.side.so_far().is_graded;
        if is_graded {
            commands
                .add(Trigger::Keys(&[Key::E, Key::PAD_WEST]), "Best line", |it, _| {
                    it.step_through(0)
                })
                .hinted(self.tab == Tab::Move)
                .with_touch_button(3, "Best");
        }
        let (next, previous) =
            (&[Key::N, Key::EQUAL, Key::PAD_R1], &[Key::L, Key::MINUS, Key::PAD_L1]);
        commands
            .add(Trigger::Keys(next), "Next mark", |it, _| it.look_at_a_mark(1))
            .with_touch_button(2, "Mark ›");
        commands
            .add(Trigger::Keys(previous), "Previous mark", |it, _| it.look_at_a_mark(-1))
            .hinted(false)
            .with_touch_button(1, "‹ Mark");
        commands.option("Step", true, |it, step, _| {
            it.look_at(it.side.index().saturating_add_signed(step))
        });
    }

    fn add_retry(&self, commands: &mut Commands<Self>) {
        if self.can_be_played_on() {
            let retry = commands.add(Trigger::Confirm, "Retry", |it, context| {
                context.note_looking_ahead(it.side.replay());
                it.look_at(it.side.index());
                it.retry = Retry::start(&it.side);
            });
            retry.with_touch_button(9, "Retry");
        }
    }

    fn line_commands(line: LineCursor, commands: &mut Commands<Self>) {
        commands.add(Trigger::Back, "To the game", |it, _| it.line = None).or(Trigger::Confirm);
        commands.option("Step", true, move |it, step, _| {
            match line.step.checked_add_signed(step) {
                Some(step) => it.show_line(line.option, step),
                None => {
                    it.line = None;
                    Ok(())
                }
            }
        });
        commands
            .add(Trigger::Keys(&[Key::E, Key::PAD_WEST]), "Go on", move |it, _| {
                it.step_through(line.option)
            })
            .hinted(false);
    }

    fn view_commands(&self, commands: &mut Commands<Self>) {
        commands.add(Trigger::Keys(&[Key::TAB, Key::T, Key::PAD_NORTH]), "Next tab", |it, _| {
            it.go_to(it.side.index());
            it.tab = Tab::ALL[(it.tab as usize + 1) % Tab::ALL.len()];
        });
        if self.side.replay().is_a_match() {
            commands
                .add(Trigger::Keys(&[Key::S, Key::PAD_R2]), "Other side", Self::change_side)
                .with_touch_button(4, "Side");
        }
        let rounds: [(&[Key], isize); 2] =
            [(&[Key::PAGE_UP, Key::LEFT_BRACKET], -1), (&[Key::PAGE_DOWN, Key::RIGHT_BRACKET], 1)];
        for (keys, step) in rounds.into_iter().filter(|_| self.rounds.len() > 1) {
            let label = if step < 0 { "Previous round" } else { "Next round" };
            let command = commands
                .add(Trigger::Keys(keys), label, move |it, context| it.change_round(step, context));
            command.hinted(step > 0);
        }
        commands.add(Trigger::Keys(&[Key::M]), "Filter", |it, _| it.change_the_filter());
        commands
            .add(Trigger::Keys(&[Key::HOME]), "To the start", |it, _| it.look_at(0))
            .hinted(false);
        commands
            .add(Trigger::Keys(&[Key::END]), "To the end", |it, _| it.look_at(usize::MAX))
            .hinted(false);
    }

    fn other_commands(&self, commands: &mut Commands<Self>) {
        commands
            .add(Trigger::Keys(&[Key::C, Key::PAD_START]), "Share", |it, context| {
                Route::Share(it.shared_moment(context).into())
            })
            .with_touch_button(8, "Share");
        if self.side.replay().has_srs() && !self.marks.is_empty() {
            commands.add(Trigger::PRACTISE, "Drill", Self::drill);
        }
        commands.add(Trigger::Keys(&[Key::SPACE]), "Watch", |it, _| {
            let paused_at = it.side.played().map(|played| played.spawn);
            Route::Viewer(Viewing {
                paused_at,
                opened: it.opened,
                ..Viewing::of(it.side.replay().clone())
            })
        });
        if let Some(opened) = self.opened {
            commands.add(Trigger::KEEP, "Keep", move |it, context| {
                keep_opened(it.side.replay(), opened, "", context)
            });
        }
    }

    fn retry_commands(&self, commands: &mut Commands<Self>) {
        // The moves come first, so that they get any key or button that another command has too.
        for control in
            Control::values().filter(|it| it.is_used_in(self.side.replay().setup().rules()))
        {
            let Some(action) = control.action() else { continue };
            let label = match action {
                Action::Left | Action::Right | Action::Down => "Move",
                Action::Cw | Action::Ccw | Action::Flip => "Turn",
                Action::Drop => "Drop",
                Action::Hold => "Hold",
            };
            commands.add(Trigger::Move(None, control), label, move |it, context| {
                if let Some(retry) = &mut it.retry {
                    retry.act(action, &it.side, context);
                }
            });
        }
        let mut add = |control: Control, run: fn(&mut Retry, &ReviewedSide, &Context)| {
            let command = commands.control(control, move |it, context| {
                if let Some(retry) = &mut it.retry {
                    run(retry, &it.side, context);
                }
            });
            command.hinted(true);
        };
        add(Control::Undo, |retry, side, _| {
            retry.go_back_to(retry.tries.len().saturating_sub(1), side)
        });
        add(Control::Hint, |retry, side, context| retry.ask_for_a_hint(side, context));
        add(Control::Restart, |retry, side, _| retry.go_back_to(0, side));
        commands
            .add(Trigger::Back, "To the game", |it, _| it.retry = None)
            .or(Trigger::Control(Control::Pause));
    }

    fn look_at_a_mark(&mut self, step: isize) -> Result<(), String> {
        self.step_to_a_mark(step)?;
        self.tab = Tab::Move;
        Ok(())
    }

    /// Moves up or down whichever list is in view, and stays at its ends.
    fn step_down(&mut self, step: isize) {
        let index = self.side.index();
        match (self.line, self.tab) {
            (Some(line), _) => _ = self.show_line(line.option.saturating_add_signed(step), 0),
            (_, Tab::Story) => {
                let moments = self.side.key_moments();
                let wanted = match step > 0 {
                    true => moments.iter().find(|&&moment| moment > index).or(moments.first()),
                    false => moments.iter().rfind(|&&moment| moment < index).or(moments.last()),
                };
                self.go_to(wanted.copied().unwrap_or(index));
            }
            (_, Tab::Figures) => {
                let most = figures::lines(&self.side).len().saturating_sub(FEWEST_FIGURES);
                self.scroll = self.scroll.saturating_add_signed(step).min(most);
            }
            _ if self.filter == MoveFilter::All => self.go_to(index.saturating_add_signed(step)),
            _ => _ = self.step_to_a_mark(step),
        }
    }

    /// Drills the filter's marks, from the one in view or else from the first.
    fn drill(&mut self, context: &mut Context) -> Result<Route, &'static str> {
        let marks =
            self.side.so_far().to_retry(&self.marks[self.place_among_the_marks().unwrap_or(0)..]);
        let lessons = Lesson::retries(self.side.replay(), marks.take(LESSONS), context);
        LessonQueue::new(lessons, 0)
            .map(Route::Practice)
            .ok_or("None of these marks can be drilled.")
    }
}
