//! Watching a game, and moving about in it.

use std::time::Duration;

use super::viewer_help;
use crate::engine::{Action, TICKS_PER_SECOND};
use crate::export::Export;
use crate::render::Look;
use crate::render::figures::exact_time;
use crate::render::scene::{Line, Playhead, Scene, Target, Tone};
use crate::replay::{Moment, Replay, Timeline};
use crate::study::{Mark, previews_shown};
use crate::testing::Fault;
use crate::ui::better_line::BetterLine;
use crate::ui::context::Context;
use crate::ui::course::{Course, Lesson};
use crate::ui::event::Gesture;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::mark_guide::MarkGuide;
use crate::ui::plan::{NoTakeOver, Plan};
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::ui::ticker::Ticker;

pub(crate) const MIN_SPEED: f64 = 0.25;
pub(crate) const MAX_SPEED: f64 = 16.0;
/// A note covers the top of the field, so it does not stay.
const NOTE_TIME: Duration = Duration::from_secs(6);
const HELP: &str = "F1 help";
const SHOWN_ACTIONS: usize = 8;

pub(super) struct Viewer {
    timeline: Timeline,
    guide: MarkGuide,
    better_line: Option<BetterLine>,
    /// The tick at which the recording stops being trustworthy, and why.
    fault: Option<(u32, String)>,
    /// The first and last ticks of what a GIF will show.
    range: Option<(u32, u32)>,
    ticker: Ticker,
    speed: f64,
    paused: bool,
    is_seeking: bool,

    shows_timeline: bool,
    shows_boundary: bool,
    shows_help: bool,
    note_age: Duration,
}

impl Viewer {
    pub fn new(Viewing { replay, speed, paused_at, review }: Viewing, context: &Context) -> Self {
        let faults = replay.recording_faults();
        let (starts_at_a_mark, mut guide) =
            (review.is_some(), MarkGuide::new(&replay, review, context));
        let mut timeline = Timeline::new(replay);
        timeline.go_to(paused_at.unwrap_or_default());
        let is_at_a_mark = starts_at_a_mark && guide.step(None, true, &mut timeline).is_ok();
        let fault = faults.first().map(|fault| {
            let tick = fault.tick().unwrap_or(0);
            let text = match fault {
                Fault::Diverged(at) => format!("Diverges at {}", at.place()),
                _ => format!("Cut off at tick {tick}"),
            };
            (tick.min(timeline.end().tick), text)
        });
        Self {
            timeline,
            fault,
            range: None,
            ticker: Ticker::default(),
            speed,
            paused: paused_at.is_some() || is_at_a_mark,
            guide,
            better_line: None,
            is_seeking: false,
            shows_timeline: true,
            shows_boundary: false,
            shows_help: false,
            note_age: Duration::ZERO,
        }
    }

    fn is_at_end(&self) -> bool {
        self.timeline.now() == self.timeline.end()
    }

    fn is_running(&self) -> bool {
        !(self.paused || self.shows_help || self.is_at_end())
    }

    fn step(&mut self, step: impl FnOnce(&mut Timeline)) {
        self.paused = true;
        step(&mut self.timeline);
    }

    fn recent_actions(&self) -> Vec<Action> {
        let (now, replay) = (self.timeline.now(), self.timeline.replay());
        let latest_first = replay.events()[..now.events as usize].iter().rev();
        let recent = latest_first.take_while(|event| now.tick - event.tick < TICKS_PER_SECOND);
        let keys = recent.filter_map(|event| event.input_of(replay.seat())).take(SHOWN_ACTIONS);
        let mut actions: Vec<Action> = keys.map(|input| input.action()).collect();
        actions.reverse();
        actions
    }

    /// The range's other end stays if it is still on the right side, and otherwise is the game's.
    fn set_range(&mut self, intent: Intent, context: &mut Context) {
        let (now, end) = (self.timeline.now().tick, self.timeline.end().tick);
        let (first, last) = self.range.unwrap_or((0, end));
        let (first, last) = match intent {
            Intent::RangeStart => (now, if last > now { last } else { end }),
            _ => (if first < now { first } else { 0 }, now),
        };
        self.range = if (first, last) == (0, end) { None } else { Some((first, last)) };
        context.messages.note(format!("Range {} to {}", exact_time(first), exact_time(last)));
    }

    /// Retries the mark, or with none, plays freely from the piece in view.
    fn practise(&mut self, mark: Option<usize>, context: &mut Context) -> Next {
        (self.paused, self.guide.shown) = (true, mark);
        let replay = self.timeline.replay();
        let course = match mark {
            Some(mark) => self.guide.retry(mark, replay, context),
            None => Lesson::at(&replay.game_at(self.timeline.spawn()), (context.seeds)())
                .and_then(|lesson| Course::new(vec![lesson], 0)),
        };
        let Some(course) = course else {
            let has_srs = replay.has_srs();
            context.messages.refuse(if has_srs {
                "It has ended: step back first"
            } else {
                "Practice is for modern games"
            });
            return Next::Stay;
        };
        context.note_looking_ahead(replay);
        Next::Open(Route::Practice(course))
    }

    fn keys_at_a_mark(&self, context: &Context) -> Line {
        let first = |intent: Intent| {
            let keys = self.keymap().keys(&[intent], context.bindings());
            keys.split(", ")
                .find(|key| key.starts_with(char::is_alphabetic))
                .unwrap_or_default()
                .to_owned()
        };
        let retry = if self.timeline.replay().has_srs() { "retry" } else { "take over" };
        let has_a_line =
            self.guide.mark().and_then(Mark::assessment).is_some_and(|it| !it.line.is_empty());
        let answer = match (&self.better_line, first(Intent::BetterLine)) {
            (_, key) if key.is_empty() || !has_a_line => String::new(),
            (Some(_), key) => {
                return Line::new(
                    format!("{key}: go on"),
                    format!("{}: back", first(Intent::Back)),
                );
            }
            (None, key) => format!(" {key}: answer"),
        };
        Line::new(
            format!("{}: {retry}{answer}", first(Intent::Confirm)),
            format!("{}: next", first(Intent::NextMark)),
        )
    }

    /// The side on the left is the one that is stepped through, reviewed and taken over.
    fn swap_sides(&mut self, context: &Context) {
        let (replay, now) = (self.timeline.replay(), self.timeline.now());
        let replay = replay.clone().seen_from(replay.seat().other());
        self.guide = MarkGuide::new(&replay, None, context);
        self.timeline = Timeline::new(replay);
        self.timeline.go_to(now);
    }

    fn take_over(&mut self, context: &mut Context) -> Next {
        self.paused = true;
        let reason = match Plan::take_over(self.timeline.replay(), self.timeline.now()) {
            Ok(plan) => return Next::Open(Route::Begin(plan)),
            Err(NoTakeOver::Ended) => "It has ended: step back first",
            Err(NoTakeOver::Full) => "It is too long: step back first",
        };
        context.messages.refuse(reason);
        Next::Stay
    }
}

impl Screen for Viewer {
    fn scene(&self, context: &Context) -> Scene {
        let (game, now) = (self.timeline.game(), self.timeline.now().tick);
        let state = match (self.is_at_end(), self.paused) {
            (true, _) => "end".to_owned(),
            (false, true) => format!("|| {}x", self.speed),
            (false, false) => format!("> {}x", self.speed),
        };
        let headline = Line::new(format!("{state} tick {now} #{}", game.pieces()), HELP);
        let remark = self.guide.remark(self.keys_at_a_mark(context));
        let fault = self.fault.as_ref();
        let position = Playhead {
            now,
            end: self.timeline.end().tick,
            fault: fault.map(|(tick, _)| *tick),
            range: self.range,
            reviewed: self
                .guide
                .percent
                .map(|it| (u64::from(self.timeline.end().tick) * it / 100) as u32),
            marks: self.guide.ticks.clone(),
        };
        let reached = fault.filter(|(tick, _)| now >= *tick).map(|(_, text)| text.clone());
        let mut scene = Scene {
            game: Some(game.clone()),
            look: Look {
                boundary: self.shows_boundary,
                previews: previews_shown(self.timeline.replay().header(), game),
                flash: self.is_running(),
                ghost: context.settings.look().ghost && self.guide.shown.is_none(),
                ..context.settings.look()
            },
            headline: self.shows_timeline.then_some(headline.toned(Tone::Faint)),
            panel: if self.shows_help {
                Some(viewer_help::panel(self.timeline.replay().is_a_match(), context))
            } else {
                None
            },
            warning: context.warning().or(reached),
            note: context.note(),
            card: remark.lines,
            outlines: remark.outlines,
            actions: self.recent_actions(),
            timeline: self.shows_timeline.then_some(position),
            ..Scene::default()
        };
        if let Some(opponent) = self.timeline.opponent() {
            let look = Look { flash: self.is_running(), ..context.settings.look() };
            let sides =
                Scene::of(game, Some(opponent), &self.timeline.replay().header().players, look);
            // The left frame's headline takes the name, so the hint for help goes to the right one.
            if let Some((headline, name)) = scene.headline.as_mut().zip(sides.headline) {
                *headline =
                    Line::new(format!("{:.10}", name.left), &headline.left).toned(name.tone);
            }
            scene.beside = sides.beside;
            let other = scene.beside.as_mut().and_then(|other| other.headline.as_mut());
            other
                .filter(|line| line.right.is_empty())
                .into_iter()
                .for_each(|line| line.right = HELP.into());
        }
        if let Some(line) = &self.better_line {
            line.show(&mut scene, self.keys_at_a_mark(context));
        }
        if self.frames() == 1 { scene.narrowed() } else { scene }
    }

    fn frames(&self) -> usize {
        self.timeline.replay().setup().seats().len()
    }

    fn game(&self, _: &Context) -> Option<Replay> {
        Some(self.timeline.replay().clone())
    }

    fn keymap(&self) -> Keymap {
        Keymap::Viewer
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.note_age = Duration::ZERO;
        let showed_help = std::mem::take(&mut self.shows_help);
        let (now, end) = (self.timeline.now().tick, self.timeline.end());
        let (mark, before) = (self.guide.shown.take(), self.timeline.now());
        let has_srs = self.timeline.replay().has_srs();
        let line = self.better_line.take();
        match intent {
            Intent::BetterLine => {
                self.guide.shown = mark;
                let start = || BetterLine::start(self.guide.mark()?, self.timeline.replay());
                if line.is_none() && start().is_none() {
                    context.messages.note("Go to a mistake first");
                }
                self.better_line = line.map_or_else(start, BetterLine::next);
            }
            Intent::Back if line.is_some() => {}
            Intent::FilterMarks => {
                context.messages.note(self.guide.change_the_filter(&mut self.timeline));
                self.paused |= self.guide.shown.is_some();
                return Next::Stay;
            }
            Intent::NextMark | Intent::LastMark => {
                if let Err(why) =
                    self.guide.step(mark, intent == Intent::NextMark, &mut self.timeline)
                {
                    context.messages.note(why);
                }
                self.paused |= self.guide.shown.is_some();
            }
            Intent::Back if showed_help => {}
            Intent::Back | Intent::Quit => return Next::Back,
            Intent::Help => self.shows_help = !showed_help,
            Intent::PlayOrPause if self.is_at_end() => {
                self.paused = false;
                self.timeline.go_to(Moment::default());
            }
            Intent::PlayOrPause => self.paused = !self.paused,
            // Steps land on powers of two, wherever `--speed` began.
            Intent::Up => self.speed = (self.speed.log2().floor() + 1.0).exp2().min(MAX_SPEED),
            Intent::Down => self.speed = (self.speed.log2().ceil() - 1.0).exp2().max(MIN_SPEED),
            Intent::Left => self.step(Timeline::previous_piece),
            Intent::Right => self.step(Timeline::next_piece),
            Intent::ActionBack => self.step(Timeline::previous_action),
            Intent::ActionOn => self.step(Timeline::next_action),
            Intent::TickBack => self.step(Timeline::previous_tick),
            Intent::TickOn => self.step(|timeline| timeline.seek(now.saturating_add(1))),
            Intent::First | Intent::Tenth(0) => self.timeline.go_to(Moment::default()),
            Intent::Last => self.timeline.go_to(end),
            Intent::RangeStart | Intent::RangeEnd => self.set_range(intent, context),
            Intent::SaveGif => {
                let ticks = self.range.map(|(first, last)| first..=last);
                context.export(Export::Gif(ticks, context.settings.look()), self.timeline.replay());
            }
            Intent::SaveCode => context.export(Export::Code, self.timeline.replay()),
            Intent::SaveFumen => {
                context.export(Export::Fumen(self.timeline.now()), self.timeline.replay())
            }
            Intent::SwapSides if self.timeline.replay().is_a_match() => self.swap_sides(context),
            Intent::ToggleBar => self.shows_timeline = !self.shows_timeline,
            Intent::ToggleBoundary => self.shows_boundary = !self.shows_boundary,
            Intent::Race => {
                self.paused = true;
                return Next::Open(Route::Begin(Plan::Race(self.timeline.replay().clone())));
            }
            Intent::Review => {
                let begun = Some(self.guide.review.clone());
                return Next::Open(Route::Review(self.timeline.replay().clone(), begun));
            }
            Intent::Practise => return self.practise(mark, context),
            Intent::Confirm if mark.is_some() && has_srs => return self.practise(mark, context),
            Intent::Confirm => return self.take_over(context),
            Intent::Tenth(n) => {
                self.timeline.seek((u64::from(end.tick) * u64::from(n) / 10) as u32)
            }
            _ => {}
        }
        if self.paused && self.timeline.now() == before && intent != Intent::SwapSides {
            self.guide.shown = self.guide.shown.or(mark);
        }
        Next::Stay
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(
            intent,
            Intent::Left
                | Intent::Right
                | Intent::TickBack
                | Intent::TickOn
                | Intent::ActionBack
                | Intent::ActionOn
        )
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.guide.poll();
        let is_read =
            context.note().is_some() && context.warning().is_none() && !context.is_exporting();
        self.note_age = if is_read { self.note_age + elapsed } else { Duration::ZERO };
        if self.note_age > NOTE_TIME {
            context.messages.dismiss();
        }
        if self.is_running() {
            let ticks = self.ticker.ticks_in(elapsed.mul_f64(self.speed));
            if ticks > 0 {
                self.timeline.seek(self.timeline.now().tick.saturating_add(ticks));
            }
        }
        Next::Stay
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        if !self.is_running() {
            None
        } else if self.speed > 1.0 {
            // There is nothing to gain from drawing more often than the screen does.
            Some(Duration::MAX)
        } else {
            Some(self.ticker.until_next().div_f64(self.speed))
        }
    }

    fn point(
        &mut self,
        gesture: Gesture,
        target: Option<&Target>,
        _: &mut Context,
    ) -> Option<Next> {
        // A drag that began elsewhere, as on the hint that opened the viewer, does not seek.
        if gesture != Gesture::Drag {
            self.is_seeking =
                gesture == Gesture::Click && matches!(target, Some(Target::Timeline(_)));
        }
        let (Some(&Target::Timeline(fraction)), true) = (target, self.is_seeking) else {
            return None;
        };
        (self.guide.shown, self.better_line) = (None, None);
        let tick = f64::from(fraction) * f64::from(self.timeline.end().tick);
        self.timeline.seek(tick.round() as u32);
        Some(Next::Stay)
    }
}
