//! All that can be done in the viewer.

use super::{MAX_SPEED, MIN_SPEED, Viewer, keep_opened};

use crate::home::problem::Problem;
use crate::home::settings::Key;
use crate::render::figures::exact_time;
use crate::replay::{Moment, Timeline};

use crate::ui::commands::Command;
use crate::ui::learn::{Lesson, LessonQueue};
use crate::ui::{AnalysisPlan, Commands, Context, Next, NoTakeOver, Plan, Route, Trigger};

const HAS_ENDED: &str = "It has ended: step back first";

/// A way to step along the timeline: its trigger, its label, and the step itself.
type Step = (Trigger, &'static str, fn(&mut Timeline));

const STEPS: [Step; 6] = [
    (Trigger::Left, "Back a piece", Timeline::previous_piece),
    (Trigger::Right, "On a piece", Timeline::next_piece),
    (Trigger::Keys(&[Key::LEFT_BRACKET, Key::F5]), "Back an action", Timeline::previous_action),
    (Trigger::Keys(&[Key::RIGHT_BRACKET, Key::F6]), "On an action", Timeline::next_action),
    (Trigger::Keys(&[Key::COMMA, Key::PAGE_UP]), "Back a tick", Timeline::previous_tick),
    (Trigger::Keys(&[Key::PERIOD, Key::PAGE_DOWN]), "On a tick", |it| {
        it.seek(it.now().tick.saturating_add(1))
    }),
];

/// Adds a command that only the help lists, since the viewer has little room for hints.
fn add<'a, R: Into<Next>>(
    commands: &'a mut Commands<Viewer>,
    keys: &'static [Key],
    label: &str,
    run: impl Fn(&mut Viewer, &mut Context) -> R + 'static,
) -> &'a mut Command {
    commands.add(Trigger::Keys(keys), label, run).hinted(false)
}

impl Viewer {
    pub(super) fn write_commands(&self, commands: &mut Commands<Self>, context: &Context) {
        Self::coach_commands(commands);
        Self::timeline_commands(commands);
        self.sharing_commands(commands, context);
        if self.replay().is_a_match() {
            add(
                commands,
                &[Key::S, Key::BACKSPACE, Key::PAD_NORTH],
                "The other side",
                Self::swap_sides,
            );
        }
        add(commands, &[Key::T, Key::TAB], "Hide or show the bar", |it, _| {
            it.shows_timeline ^= true
        });
        add(commands, &[Key::B, Key::F3], "Outline the stack", |it, _| it.shows_boundary ^= true);
        add(commands, &[Key::R, Key::F2, Key::PAD_WEST], "Race it", |it, _| {
            it.is_paused = true;
            Route::Begin(Plan::Race(it.replay().clone()))
        });
        commands.help().with_touch_button(8, "More");

        commands.back().or(Trigger::QUIT).hinted(false);
    }

    fn coach_commands(commands: &mut Commands<Self>) {
        commands
            .add(Trigger::Confirm, "Take over", Self::take_over)
            .hinted(false)
            .with_touch_button(9, "Try");
        commands
            .add(Trigger::REVIEW, "Review", Self::review)
            .hinted(false)
            .with_touch_button(4, "Review");
        commands.add(Trigger::PRACTISE, "Practise from here", Self::practise).hinted(false);
    }

    fn timeline_commands(commands: &mut Commands<Self>) {
        add(commands, &[Key::SPACE, Key::PAD_START], "Play or pause", |it, _| it.play_or_pause())
            .with_touch_button(6, "Play");
        // A change of speed lands on a power of two, wherever `--speed` began.
        commands
            .add(Trigger::Up, "Faster", |it, _| {
                it.speed = (it.speed.log2().floor() + 1.0).exp2().min(MAX_SPEED)
            })
            .hinted(false);
        commands
            .add(Trigger::Down, "Slower", |it, _| {
                it.speed = (it.speed.log2().ceil() - 1.0).exp2().max(MIN_SPEED)
            })
            .hinted(false);
        for (trigger, label, step) in STEPS {
            let command = commands.add(trigger, label, move |it, _| {
                it.is_paused = true;
                step(&mut it.timeline);
            });
            command.hinted(false).repeating(true);
        }
        add(commands, &[Key::HOME], "To the start", |it, _| it.timeline.go_to(Moment::default()));
        add(commands, &[Key::END], "To the end", |it, _| it.timeline.go_to(it.timeline.end()));
        // Some layouts name a digit's key but type another character, and others do the opposite.
        commands.on_other_key(|it, key, _| it.go_to_tenth(key.digit()));
        commands.on_typed(|it, character, _| it.go_to_tenth(character.to_digit(10)));
    }

    fn sharing_commands(&self, commands: &mut Commands<Self>, context: &Context) {
        if self.opened.is_some() {
            commands.add(Trigger::KEEP, "Keep", |it, context| it.keep("", context));
        }
        if self.opened.is_some() && self.replay().is_imported() {
            add(commands, &[Key::Y], "Keep it as yours", |it, context| {
                it.keep(&it.replay().header().players.label(it.replay().seat()), context)
            });
        }
        add(commands, &[Key::I, Key::F7], "Start the GIF here", |it, context| {
            it.set_range(true, context)
        });
        add(commands, &[Key::O, Key::F8], "End the GIF here", |it, context| {
            it.set_range(false, context)
        });
        add(commands, &[Key::G, Key::F9], "Save a GIF", |it, context| {
            context.save_gif(&it.in_view())
        });
        add(commands, &[Key::F, Key::F12], "Copy the board as a fumen", |it, context| {
            context.copy_fumen(&it.in_view())
        });
        add(commands, &[Key::C, Key::F10], "Copy a share code", |it, context| {
            context.copy_code(it.replay())
        });
        let label =
            format!("[{}] Share the names", if context.sharing.includes_names { 'x' } else { ' ' });
        add(commands, &[Key::U], &label, |_, context| {
            context.sharing.includes_names ^= true;
            let verb = if context.sharing.includes_names { "carry" } else { "leave out" };
            context.messages.note(format!("Share codes now {verb} the players' names."));
        });
    }

    fn play_or_pause(&mut self) {
        self.is_paused = !self.is_paused && !self.is_at_end();
        if self.is_at_end() {
            self.go_to_fraction(0.0);
        }
    }

    fn go_to_tenth(&mut self, digit: Option<u32>) {
        if let Some(digit) = digit {
            self.go_to_fraction(f64::from(digit) / 10.0);
        }
    }

    /// A game that was paused on the way opens at that piece, and any other on its story.
    fn review(&mut self, _: &mut Context) -> Route {
        let plan = AnalysisPlan::of(self.replay().clone()).opened_at(self.opened);
        let has_a_place = std::mem::replace(&mut self.is_paused, true) && !self.is_at_end();
        Route::Analysis(if has_a_place { plan.at_moment(self.timeline.now()) } else { plan })
    }

    /// Plays freely from the piece in view.
    fn practise(&mut self, context: &mut Context) -> Result<Route, &'static str> {
        self.is_paused = true;
        let replay = self.timeline.replay();
        let lessons =
            Vec::from_iter(Lesson::at(&replay.game_at(self.timeline.spawn()), context.random()));
        let queue = LessonQueue::new(lessons, 0).ok_or(if replay.has_srs() {
            HAS_ENDED
        } else {
            "Practice is for modern games"
        })?;
        context.note_looking_ahead(replay);
        Ok(Route::Practice(queue))
    }

    fn take_over(&mut self, _: &mut Context) -> Result<Route, &'static str> {
        self.is_paused = true;
        Plan::take_over(self.replay(), self.timeline.now()).map(Route::Begin).map_err(|why| {
            match why {
                NoTakeOver::Ended => HAS_ENDED,
                NoTakeOver::Full => "It is too long: step back first",
            }
        })
    }

    /// The side on the left is the one that is stepped through, reviewed and taken over.
    fn swap_sides(&mut self, _: &mut Context) {
        let (replay, now) =
            (self.replay().clone().seen_from(self.replay().seat().other()), self.timeline.now());

        self.timeline = Timeline::new(replay);
        self.timeline.go_to(now);
    }

    /// Moves one end of the range here. The other end stays, unless it is now on the wrong side.
    fn set_range(&mut self, is_start: bool, context: &Context) {
        let (now, end) = (self.timeline.now().tick, self.timeline.end().tick);
        let (first, last) = self.range.unwrap_or((0, end));
        let (first, last) = match is_start {
            true => (now, if last > now { last } else { end }),
            false => (if first < now { first } else { 0 }, now),
        };
        self.range = Some((first, last)).filter(|&range| range != (0, end));
        context.messages.note(format!("Range {} to {}", exact_time(first), exact_time(last)));
    }

    fn keep(&self, claimed_as: &str, context: &mut Context) -> Result<(), Problem> {
        keep_opened(self.replay(), self.opened.unwrap_or_default(), claimed_as, context)
    }
}
