//! A set of matches, from the wait for the first to the results of the last.

use std::time::Duration;

use super::versus_panels::{self as panels, Choice, Standing};
use crate::engine::{Action, Rules, Seat, Status};
use crate::home::problem::Problem;
use crate::home::settings::Control;
use crate::render::Look;
use crate::render::scene::Scene;
use crate::replay::{Header, Replay, Stroke};
use crate::ui::context::Context;
use crate::ui::countdown::Countdown;
use crate::ui::effect::Effect;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::live_match::LiveMatch;
use crate::ui::match_plan::{MatchPlan, Opponent};
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::ui::set::Set;
use crate::versus::NETWORK_COUNTDOWN;

/// Keys that were meant for the last piece should not work the results for this long.
const SETTLE: Duration = Duration::from_secs(1);

enum Phase {
    /// Before the first match, people get to see their keys, or wait for one another.
    Lobby,
    Counting(Countdown<(Seat, Action)>),
    Running,
    Results {
        age: Duration,
        standing: Option<Standing>,
    },
}

pub(super) struct Versus {
    set: Set,
    /// The latest match. There is none in the lobby.
    live: Option<LiveMatch>,
    phase: Phase,
    /// The pause menu, or that of the results. Across a network, play goes on behind it.
    menu: Option<List>,
}

impl Versus {
    pub fn new(plan: MatchPlan, context: &mut Context) -> Self {
        let mut screen = Self { set: Set::new(plan), live: None, phase: Phase::Lobby, menu: None };
        match &screen.set.plan.opponent {
            Opponent::Bot(_) => screen.ask_for_a_match(context),
            Opponent::SecondPlayer => context.read_seat_settings(),
            Opponent::Remote { invitation, .. } => context.to_copy.clone_from(invitation),
        }
        screen
    }

    fn ask_for_a_match(&mut self, context: &mut Context) {
        if let Some(header) = self.set.ask_for_a_match(context) {
            self.start(header, context);
        }
    }

    fn start(&mut self, header: Header, context: &mut Context) {
        self.close(context);
        self.set.note_a_start();
        self.live = Some(LiveMatch::start(header, &self.set.plan.opponent, context));
        self.count_down(context);
    }

    fn count_down(&mut self, context: &Context) {
        let length =
            if self.set.link().is_some() { NETWORK_COUNTDOWN } else { context.settings.countdown };
        self.phase =
            if length.is_zero() { Phase::Running } else { Phase::Counting(Countdown::new(length)) };
        self.menu = None;
    }

    fn is_in_play(&self) -> bool {
        matches!(self.phase, Phase::Counting(_) | Phase::Running)
    }

    fn is_paused(&self) -> bool {
        self.is_in_play() && self.menu.is_some() && self.set.link().is_none()
    }

    fn choices(&self) -> Vec<Choice> {
        match &self.phase {
            Phase::Results { standing, .. } => panels::choices_after(&self.set, standing.as_ref()),
            _ => panels::choices_in_play(&self.set),
        }
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Next {
        context.messages.dismiss();
        let replay = self.live.as_ref().map(LiveMatch::replay);
        match (choice, replay) {
            (Choice::Resume, _) if self.is_paused() => self.count_down(context),
            (Choice::Resume, _) => self.menu = None,
            (Choice::Restart | Choice::NextMatch | Choice::Rematch, _) => {
                self.ask_for_a_match(context)
            }
            (Choice::Level(level), _) => {
                let plan = MatchPlan::new(Opponent::level(level), self.set.first_to());
                return Next::Become(Route::Versus(Box::new(plan)));
            }
            (Choice::Review, Some(replay)) => return Next::Open(Route::Review(replay, None)),
            (Choice::Watch, Some(replay)) => return Next::Open(Route::Viewer(Viewing::of(replay))),
            (Choice::Review | Choice::Watch, None) => {}
            (Choice::Settings, _) => return Next::Open(Route::Settings(None)),
            (Choice::Menu, _) => return Next::Title,
            (Choice::Quit, _) => return Next::Quit,
        }
        Next::Stay
    }

    /// The seat and the action that a key has in play.
    fn key_of(&self, intent: Intent) -> Option<(Seat, Action)> {
        match intent {
            Intent::OfPlayer(seat, action) => Some((seat, action)),
            _ => Some((self.live.as_ref()?.header().players.own_seat, intent.action()?)),
        }
    }

    /// `age` is how long the key has been down already.
    fn act(&mut self, key: (Seat, Action), age: Duration, context: &mut Context) {
        match (&mut self.phase, &mut self.live) {
            (Phase::Running, Some(live)) => {
                live.press(key, age, &mut self.set.plan.opponent, context)
            }
            (Phase::Counting(countdown), _) if key.1 != Action::Drop => {
                countdown.held.push((key, age))
            }
            _ => {}
        }
    }

    fn open_the_menu(&mut self) {
        self.menu.get_or_insert_default();
        self.live.iter_mut().for_each(LiveMatch::flush);
    }

    /// An error says why the set cannot go on.
    fn run(&mut self, elapsed: Duration, context: &mut Context) -> Result<(), String> {
        let is_paused = self.is_paused();
        match (&mut self.phase, &mut self.live) {
            _ if is_paused => {}
            (Phase::Counting(countdown), _) => {
                if let Some(held) = countdown.advance(elapsed, context) {
                    self.phase = Phase::Running;
                    held.into_iter().for_each(|(key, age)| self.act(key, age, context));
                }
            }
            (Phase::Running, Some(live)) => {
                live.advance(elapsed, &mut self.set.plan.opponent, context)?
            }
            (Phase::Results { age, .. }, _) => *age += elapsed,
            _ => {}
        }
        Ok(())
    }

    fn listen(&mut self, elapsed: Duration) {
        if self.set.broken_off.is_none()
            && let Some(link) = self.set.plan.opponent.link()
        {
            self.set.broken_off =
                link.listen(elapsed, self.live.as_mut().map(|it| &mut it.game)).err();
        }
    }

    fn end_the_match_if_it_is_over(&mut self, context: &mut Context) {
        let is_in_play = self.is_in_play();
        let Some(live) = self.live.as_mut().filter(|_| is_in_play) else { return };
        match (live.game.recorder().game().winner(), &self.set.broken_off) {
            (Some(winner), _) => self.set.count(winner, context),
            (None, Some(why)) => {
                context.failure = Some(Problem::new(format!("{why}; the match so far is saved")))
            }
            (None, None) => return,
        }
        live.end(context);
        let status = if self.set.has_two_players_here() {
            Status::Finished
        } else {
            live.games()[0].status()
        };
        context.play(Some(Effect::at_the_end(status)));
        let standing = self.set.level().map(|level| Standing::against(level, context));
        (self.phase, self.menu) =
            (Phase::Results { age: Duration::ZERO, standing }, Some(List::default()));
    }
}

impl Screen for Versus {
    fn scene(&self, context: &Context) -> Scene {
        let Some(live) = &self.live else { return panels::lobby(&self.set, context) };
        let look = Look {
            flash: matches!(self.phase, Phase::Running) && !self.is_paused(),
            ..context.settings.look()
        };
        let mut scene = panels::boards(live, &self.set, look);
        if let Phase::Counting(countdown) = &self.phase
            && self.menu.is_none()
        {
            scene.banner = Some(countdown.number().to_string());
            scene.beside.iter_mut().for_each(|other| other.banner.clone_from(&scene.banner));
        }
        if let Some(list) = self.menu {
            scene.panel = Some(match &self.phase {
                Phase::Results { standing, .. } => {
                    panels::results(live, &self.set, standing.as_ref(), list, context)
                }
                _ => panels::paused(&self.set, list),
            });
            scene.warning = context.warning();
        }
        Scene { warning: live.warning().or(scene.warning), ..scene }
    }

    fn keymap(&self) -> Keymap {
        match (&self.phase, self.set.has_two_players_here()) {
            (Phase::Lobby, _) => Keymap::Menu,
            (Phase::Results { age, .. }, true) if *age < SETTLE => Keymap::AfterTwoPlayers,
            (Phase::Results { age, .. }, false) if *age < SETTLE => {
                Keymap::AfterGame(Rules::Modern)
            }
            _ if self.menu.is_some() => Keymap::OverGame(Rules::Modern),
            (_, true) => Keymap::TwoPlayers,
            (_, false) => Keymap::Game(Rules::Modern),
        }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        const PAUSE: Intent = Intent::Control(Control::Pause);
        const RESTART: Intent = Intent::Control(Control::Restart);
        let (choices, is_in_play) = (self.choices(), self.is_in_play());
        let can_go_on = self.set.broken_off.is_none();
        match (intent, &mut self.menu) {
            (Intent::Back, None) => return Next::Back,
            (Intent::Confirm, None)
                if can_go_on && self.set.link().is_none_or(|it| it.players().is_some()) =>
            {
                self.ask_for_a_match(context);
            }
            // A stray key must not end a match that another person is in.
            (RESTART, None)
                if !choices.contains(&Choice::Restart) || self.set.has_two_players_here() => {}
            (RESTART, _) if can_go_on && (!is_in_play || choices.contains(&Choice::Restart)) => {
                return self.choose(Choice::Restart, context);
            }
            (PAUSE, None) => self.open_the_menu(),
            (Intent::Back | PAUSE, Some(_)) => {
                return self
                    .choose(if is_in_play { Choice::Resume } else { Choice::Menu }, context);
            }
            (Intent::Quit, Some(_)) => return Next::Quit,
            (Intent::Review, Some(_)) if !is_in_play => {
                return self.choose(Choice::Review, context);
            }
            (Intent::Confirm, &mut Some(list)) => {
                return self.choose(choices[list.chosen.min(choices.len() - 1)], context);
            }
            (_, Some(_)) if matches!(self.phase, Phase::Results { age, .. } if age < SETTLE / 4) => {
            }
            (_, Some(list)) => list.steer(intent, choices.len()),
            (_, None) => self
                .key_of(intent)
                .into_iter()
                .for_each(|key| self.act(key, Duration::ZERO, context)),
        }
        Next::Stay
    }

    fn hold(&mut self, intent: Intent, age: Duration, context: &mut Context) {
        if let Some(key) = self.key_of(intent).filter(|(_, action)| Stroke::can_repeat(*action)) {
            self.act(key, age, context);
        }
    }

    fn release(&mut self, intent: Intent) {
        let Some(key) = self.key_of(intent) else { return };
        self.live.iter_mut().for_each(|live| live.release(key));
        if let Phase::Counting(countdown) = &mut self.phase {
            countdown.held.retain(|(held, _)| *held != key);
        }
    }

    fn repeats(&self, _: Intent) -> bool {
        false
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.listen(elapsed);
        if self.set.broken_off.is_none() {
            self.set.broken_off = self.run(elapsed, context).err();
        }
        self.end_the_match_if_it_is_over(context);
        if let Some(header) = self.set.plan.opponent.link().and_then(|link| link.take_start()) {
            self.start(header, context);
        }
        if let (Phase::Lobby, Some(why)) = (&self.phase, &self.set.broken_off) {
            context.failure = Some(Problem::new(why));
        }
        Next::Stay
    }

    /// The other machine must go on hearing from us while a replay is watched.
    fn advance_unseen(&mut self, elapsed: Duration) {
        self.listen(elapsed);
    }

    fn game(&self, _: &Context) -> Option<Replay> {
        self.live.as_ref().filter(|_| !self.is_in_play()).map(LiveMatch::replay)
    }

    fn frames(&self) -> usize {
        self.set.plan.opponent.frames()
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        match &self.phase {
            _ if self.is_paused() => None,
            Phase::Counting(countdown) => Some(countdown.until_next()),
            Phase::Running => self.live.as_ref()?.until_next_move(context),
            // The other machine's messages are looked for as often as in play.
            _ => self.set.link().map(|_| Duration::MAX),
        }
    }

    fn lose_focus(&mut self) {
        self.live.iter_mut().for_each(LiveMatch::release_all);
        if self.is_in_play() && self.set.link().is_none() {
            self.open_the_menu();
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.live.iter_mut().for_each(|live| live.end(context));
    }
}
