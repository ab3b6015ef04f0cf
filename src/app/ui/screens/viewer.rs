//! Watching a game, and moving about in it.

use std::time::Duration;

use super::{Next, Screen, begin, key_lines};
use crate::app::ui::ticker::Ticker;
use crate::app::ui::{Context, Key, Plan};
use crate::engine::{Action, TICKS_PER_SECOND};
use crate::render::Look;
use crate::render::scene::{Line, Panel, Position, Scene, Tone};
use crate::replay::{Fault, Moment, Replay, Timeline};

pub(crate) const MIN_SPEED: f64 = 0.25;
pub(crate) const MAX_SPEED: f64 = 16.0;
const SHOWN_ACTIONS: usize = 8;

const HELP: [(&str, &str); 12] = [
    ("Pause", "Space"),
    ("Faster, slower", "Up, Down"),
    ("By piece", "Left, Right"),
    ("By tick", "PgUp, PgDn, ',' '.'"),
    ("Tenths", "0 to 9"),
    ("Start, end", "Home, End"),
    ("Seek", "click the bar"),
    ("Hide the bar", "T, Tab"),
    ("Boundary", "B, F3"),
    ("Take over", "Enter"),
    ("Help", "H, F1"),
    ("Leave", "Esc, Q"),
];

struct Viewer {
    timeline: Timeline,
    /// The tick at which the recording stops being trustworthy, and why.
    fault: Option<(u32, String)>,
    ticker: Ticker,
    speed: f64,
    paused: bool,
    shows_timeline: bool,
    shows_boundary: bool,
    shows_help: bool,
}

pub(in crate::app::ui) fn viewer(replay: Replay, speed: f64) -> Box<dyn Screen> {
    let faults = replay.recording_faults();
    let timeline = Timeline::new(replay);
    let fault = faults.first().map(|fault| {
        let tick = fault.tick().unwrap_or(0);
        let text = match fault {
            Fault::Diverged(at) => format!("Diverges at {}", at.place()),
            _ => format!("Cut off at tick {tick}"),
        };
        (tick.min(timeline.end().tick), text)
    });
    Box::new(Viewer {
        timeline,
        fault,
        ticker: Ticker::default(),
        speed,
        paused: false,
        shows_timeline: true,
        shows_boundary: false,
        shows_help: false,
    })
}

impl Viewer {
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
        let now = self.timeline.now();
        let played = &self.timeline.replay().inputs[..now.inputs as usize];
        let latest = played[played.len().saturating_sub(SHOWN_ACTIONS)..].iter();
        latest
            .filter(|input| now.tick - input.tick < TICKS_PER_SECOND)
            .map(|input| input.action)
            .collect()
    }

    fn take_over(&mut self, context: &mut Context) -> Next {
        self.paused = true;
        match Plan::take_over(self.timeline.replay(), self.timeline.now()) {
            Some(plan) => Next::Open(begin(plan, context)),
            None => {
                context.notice = Some("It has ended: step back first".into());
                Next::Stay
            }
        }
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
        let headline = Line::new(format!("{state} tick {now} #{}", game.pieces()), "F1 help");
        let fault = self.fault.as_ref();
        let position =
            Position { now, end: self.timeline.end().tick, fault: fault.map(|(tick, _)| *tick) };
        let reached = fault.filter(|(tick, _)| now >= *tick).map(|(_, text)| text.clone());
        let help =
            || Panel { title: Some("Viewer".into()), lines: Vec::new(), keys: key_lines(&HELP) };
        Scene {
            game: Some(game.clone()),
            look: Look { boundary: self.shows_boundary, ..context.settings.look() },
            headline: self.shows_timeline.then(|| headline.toned(Tone::Faint)),
            panel: self.shows_help.then(help),
            warning: context.notice.clone().or(reached),
            actions: self.recent_actions(),
            timeline: self.shows_timeline.then_some(position),
        }
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Next {
        context.notice = None;
        let showed_help = std::mem::take(&mut self.shows_help);
        let (now, end) = (self.timeline.now().tick, self.timeline.end());
        match key {
            Key::ESC if showed_help => {}
            Key::ESC | Key::Q => return Next::Back,
            Key::F1 | Key::H | Key::SLASH => self.shows_help = !showed_help,
            Key::SPACE if self.is_at_end() => {
                self.paused = false;
                self.timeline.go_to(Moment::default());
            }
            Key::SPACE => self.paused = !self.paused,
            // Steps land on powers of two, wherever `--speed` began.
            Key::UP => self.speed = (self.speed.log2().floor() + 1.0).exp2().min(MAX_SPEED),
            Key::DOWN => self.speed = (self.speed.log2().ceil() - 1.0).exp2().max(MIN_SPEED),
            Key::LEFT => self.step(Timeline::previous_piece),
            Key::RIGHT => self.step(Timeline::next_piece),
            Key::COMMA | Key::PAGE_UP => self.step(|timeline| timeline.seek(now.saturating_sub(1))),
            Key::PERIOD | Key::PAGE_DOWN => {
                self.step(|timeline| timeline.seek(now.saturating_add(1)))
            }
            Key::HOME => self.timeline.go_to(Moment::default()),
            Key::END => self.timeline.go_to(end),
            Key::T | Key::TAB => self.shows_timeline = !self.shows_timeline,
            Key::B | Key::F3 => self.shows_boundary = !self.shows_boundary,
            _ if key.is_enter() => return self.take_over(context),
            _ => {
                if let Some(tenths) = key.digit() {
                    self.timeline.seek((u64::from(end.tick) * u64::from(tenths) / 10) as u32);
                }
            }
        }
        Next::Stay
    }

    fn repeats(&self, key: Key) -> bool {
        matches!(
            key,
            Key::LEFT | Key::RIGHT | Key::COMMA | Key::PERIOD | Key::PAGE_UP | Key::PAGE_DOWN
        )
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        if self.is_running() {
            let ticks = self.ticker.ticks_in(elapsed.mul_f64(self.speed));
            if ticks > 0 {
                self.timeline.seek(self.timeline.now().tick.saturating_add(ticks));
            }
        }
        Next::Stay
    }

    fn next_tick(&self) -> Option<Duration> {
        // Above 1× there is nothing to gain from drawing more often than the screen does.
        let slowed = self.ticker.until_next().div_f64(self.speed.min(1.0));
        self.is_running().then_some(if self.speed > 1.0 { Duration::MAX } else { slowed })
    }

    fn scrub(&mut self, fraction: f32) {
        if self.shows_timeline {
            let tick = f64::from(fraction) * f64::from(self.timeline.end().tick);
            self.timeline.seek(tick.round() as u32);
        }
    }
}
