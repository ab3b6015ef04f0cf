//! A game in play, about to be, or paused.

use std::time::Duration;

use crate::engine::{Action, Mode};
use crate::home::is_daily;
use crate::home::settings::Control;
use crate::render::scene::{Line, Panel, Scene, Tone};
use crate::render::{Look, Style};
use crate::replay::{Replay, Stroke};
use crate::text::capitalised;
use crate::ui::Effect;
use crate::ui::context::Context;
use crate::ui::countdown::Countdown;
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::keymap::Keymap;
use crate::ui::list::{List, len_with_quit};
use crate::ui::live::{Ending, LiveGame};
use crate::ui::plan::Plan;
use crate::ui::race::Race;
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::ui::steering::{Steered, Steering};
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum PauseItem {
    Resume,
    Restart,
    Watch,
    Settings,
    Menu,
    Quit,
}

words!(PauseItem {
    Resume => "Resume", Restart => "Restart", Watch => "Watch the replay",
    Settings => "Settings", Menu => "Menu", Quit => "Quit",
});

/// How long a game points to a warning that the pause screen holds.
const NOTICE_TIME: Duration = Duration::from_secs(5);

enum Phase {
    Counting(Countdown),
    Running,
    Paused(List),
}

pub(super) struct Play {
    live: LiveGame,
    race: Option<Race>,
    /// A race begins once its rival's game is ready.
    rival: Option<Job<Replay>>,
    again: Plan,
    steering: Steering,
    phase: Phase,
    time_played: Duration,
    /// It is true until the first pause.
    is_new: bool,
}

impl Play {
    /// `first` is the intent of the key that started it.
    pub fn new(plan: &Plan, first: Intent, context: &mut Context) -> Self {
        let live = LiveGame::start(plan, context);
        let mut rival = plan.rival(&live.header().setup, &*context.runner);
        let race = Job::finish(&mut rival).map(|it| Race::against_a_rival(&it));
        let mut play = Self {
            race: race.or_else(|| Race::against_the_best(live.header(), context)),
            rival,
            live,
            again: plan.again(),
            steering: Steering::default(),
            phase: Phase::Running,
            time_played: Duration::ZERO,
            is_new: true,
        };
        if let Some(action) = first.action() {
            play.act(action, Duration::ZERO, context);
        }
        play
    }

    pub fn after_a_countdown(plan: &Plan, context: &mut Context) -> Self {
        let mut play = Self::new(plan, Intent::Other, context);
        play.go(context);
        play
    }

    /// Classic has no queue to read, and practice no clock to beat, so they go at once.
    fn go(&mut self, context: &mut Context) {
        let (game, length) = (self.live.game(), context.settings.countdown);
        let counts = game.mode().is_some_and(|mode| mode != Mode::Practice) && !length.is_zero();
        self.phase = if counts { Phase::Counting(Countdown::new(length)) } else { Phase::Running };
    }

    fn count(&mut self, elapsed: Duration, context: &mut Context) {
        let Phase::Counting(countdown) = &mut self.phase else { return };
        if let Some(held) = countdown.advance(elapsed, context) {
            self.phase = Phase::Running;
            held.into_iter().for_each(|(action, age)| self.act(action, age, context));
        }
    }

    /// `age` is how long its key has been down already.
    fn act(&mut self, action: Action, age: Duration, context: &mut Context) {
        match &mut self.phase {
            Phase::Running => self.steering.press(action, age, &mut self.live, context),
            Phase::Counting(countdown) if action != Action::Drop => {
                countdown.held.push((action, age))
            }
            Phase::Counting(_) | Phase::Paused(_) => {}
        }
    }

    fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_))
    }

    fn pause(&mut self) {
        if !self.is_paused() {
            self.phase = Phase::Paused(List::default());
        }
        self.is_new = false;
        self.live.flush();
    }

    fn choose(&mut self, item: PauseItem, context: &mut Context) -> Next {
        match item {
            PauseItem::Resume => {
                context.messages.dismiss();
                self.go(context);
                Next::Stay
            }
            PauseItem::Restart => Next::Become(Route::Begin(self.again.clone())),
            PauseItem::Watch if self.live.may_rank() => {
                context.messages.refuse("It may still rank, so it stays hidden until you resume.");
                Next::Stay
            }
            PauseItem::Watch => Next::Open(Route::Viewer(Viewing::of(self.live.replay()))),
            PauseItem::Settings => Next::Open(Route::Settings(None)),
            PauseItem::Menu => Next::Title,
            PauseItem::Quit => Next::Quit,
        }
    }

    fn standing(&self) -> Option<Line> {
        self.race.as_ref()?.standing(self.live.game())
    }

    /// The retro look has only what it was released with.
    fn name(&self, look: Look) -> Option<Line> {
        let header = self.live.header();
        let name = if is_daily(header) { "daily".to_owned() } else { header.setup.kind().name() };
        let name = Line::new(capitalised(&name), "");
        if look.style_of(self.live.game()) == Style::Modern {
            Some(name.toned(Tone::Faint))
        } else {
            None
        }
    }

    fn pause_panel(&self, list: List, context: &Context) -> Panel {
        let rules = self.live.game().rules();
        let controls = Control::values().filter(|it| it.is_used_in(rules) && !it.is_for_practice());
        let key_line =
            |control: Control| Line::new(control.label(), context.bindings().describe(control));
        Panel {
            title: Some("Paused".into()),
            lines: list.menu::<PauseItem>(),
            keys: controls.map(key_line).collect(),
        }
    }
}

impl Screen for Play {
    fn scene(&self, context: &Context) -> Scene {
        let mut scene = Scene {
            game: Some(self.live.game().clone()),
            look: Look { flash: matches!(self.phase, Phase::Running), ..context.settings.look() },
            headline: self.standing().or_else(|| self.name(context.settings.look())),
            inset: self.race.as_ref().and_then(Race::board),
            ..Scene::default()
        };
        if context.warning().is_some() && self.time_played < NOTICE_TIME {
            scene.warning = Some("A warning: pause to read it".into());
        }
        match &self.phase {
            Phase::Counting(countdown) => scene.banner = Some(countdown.number().to_string()),
            Phase::Running => {}
            Phase::Paused(list) => {
                // A pause must not be time to think in a game that ranks.
                if self.live.may_rank() {
                    scene.look = scene.look.covered();
                }
                scene.panel = Some(self.pause_panel(*list, context));
                scene.warning = context.warning();
            }
        }
        Scene { warning: self.live.warning().or(scene.warning), ..scene }
    }

    fn keymap(&self) -> Keymap {
        let rules = self.live.game().rules();
        if self.is_paused() { Keymap::OverGame(rules) } else { Keymap::Game(rules) }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        const PAUSE: Intent = Intent::Control(Control::Pause);
        match (intent, &mut self.phase) {
            (Intent::Control(Control::Restart), _) => {
                return self.choose(PauseItem::Restart, context);
            }
            (Intent::Back | PAUSE, Phase::Paused(_)) => {
                return self.choose(PauseItem::Resume, context);
            }
            (Intent::Quit, Phase::Paused(_)) => return self.choose(PauseItem::Quit, context),
            (Intent::Confirm, &mut Phase::Paused(list)) => {
                return self.choose(list.item(), context);
            }
            (_, Phase::Paused(list)) => list.steer(intent, len_with_quit(PauseItem::WORDS.len())),
            (PAUSE, _) => self.pause(),
            _ => {
                if let Some(action) = intent.action() {
                    self.act(action, Duration::ZERO, context);
                }
            }
        }
        Next::Stay
    }

    fn hold(&mut self, intent: Intent, age: Duration, context: &mut Context) {
        // After a pause, a turn or a hold has acted already; and no one means a drop before seeing the piece.
        let acts = |action: &Action| {
            Stroke::can_repeat(*action) || (self.is_new && *action != Action::Drop)
        };
        if let Some(action) = intent.action().filter(acts)
            && !self.steering.resume(action, age)
        {
            self.act(action, age, context);
        }
    }

    fn release(&mut self, intent: Intent) {
        let Some(action) = intent.action() else { return };
        self.steering.release(action);
        if let Phase::Counting(countdown) = &mut self.phase {
            countdown.held.retain(|(held, _)| *held != action);
        }
    }

    fn repeats(&self, _: Intent) -> bool {
        false
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        match self.phase {
            Phase::Counting(_) => self.count(elapsed, context),
            Phase::Running => {
                self.time_played += elapsed;
                self.steering.advance(elapsed, &mut self.live, context);
            }
            Phase::Paused(_) => {}
        }
        if let Some(rival) = Job::finish(&mut self.rival) {
            self.race = Some(Race::against_a_rival(&rival));
        }
        if let Some(race) = &mut self.race {
            race.keep_up(self.live.game());
        }
        self.live.note_the_keyboard(context);
        if self.live.is_full() {
            context.messages.refuse("The recording can hold no more, so the game ends here.");
        } else if self.live.game().is_playing() {
            return Next::Stay;
        }
        let Some(rank) = self.live.end(context) else { return Next::Title };
        let game = self.live.game().clone();
        context.play(Some(Effect::at_the_end(game.status())));
        let (replay, race, again) = (self.live.replay(), self.standing(), self.again.clone());
        Next::Become(Route::Results(Box::new(Ending { replay, game, rank, race, again })))
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        match &self.phase {
            Phase::Counting(countdown) => Some(countdown.until_next()),
            Phase::Running => Some(self.steering.until_next(context)),
            Phase::Paused(_) => None,
        }
    }

    /// A game that may rank stays hidden until it ends.
    fn game(&self, _: &Context) -> Option<Replay> {
        (!self.live.may_rank()).then(|| self.live.replay())
    }

    fn lose_focus(&mut self) {
        self.steering.release_all();
        self.pause();
    }

    fn close(&mut self, context: &mut Context) {
        self.live.end(context);
    }
}
