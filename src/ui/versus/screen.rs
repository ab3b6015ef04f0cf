//! The screen of a series of matches, from the wait for the first to the results of the last.

use std::time::Duration;

use super::series::MatchSeries;
use super::{MatchPlan, Opponent};
use crate::engine::{Status, Winner};
use crate::home::problem::Problem;
use crate::home::settings::Control;
use crate::render::scene::Scene;
use crate::replay::{Header, Replay};
use crate::study::course::{Performance, Tip};
use crate::ui::commands::Command;
use crate::ui::learn::course::{self, LessonResult};
use crate::ui::live::{LiveGame, SETTLING_TIME};
use crate::ui::sharing::SharedGame;
use crate::ui::{
    AnalysisPlan, CommandTable, Commands, Context, Cursor, Effect, Next, Route, Screen, Trigger,
    View, Viewing, key_guide,
};
use crate::versus::NETWORK_COUNTDOWN;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MatchPhase {
    Lobby,
    Playing,
    /// Across a network, play goes on behind the menu.
    InTheMenu,
    Results {
        age: Duration,
    },
}

pub(crate) struct VersusScreen {
    pub(super) series: MatchSeries,
    /// The latest match. There is none in the lobby.
    pub(super) live: Option<LiveGame>,
    pub(super) phase: MatchPhase,
    pub(super) menu: Cursor,
    pub(super) shows_the_keys: bool,
    pub(super) advice: Option<Advice>,
}

/// What one person is told after a match, besides its figures.
pub(super) enum Advice {
    Tip(Tip),
    Lesson(LessonResult),
}

impl VersusScreen {
    pub fn new(plan: MatchPlan, context: &mut Context) -> Self {
        let series = MatchSeries { plan, wins: [0; 2], broken_off: None };
        let mut screen = Self {
            series,
            live: None,
            phase: MatchPhase::Lobby,
            menu: Cursor::default(),
            shows_the_keys: false,
            advice: None,
        };
        match &screen.series.plan.opponent {
            Opponent::Bot(_) => screen.ask_for_a_match(context),
            Opponent::SecondPlayer => context.home.settings.load_seats(),
            Opponent::Remote { invitation, .. } => context.to_copy.clone_from(invitation),
        }
        screen
    }

    fn ask_for_a_match(&mut self, context: &mut Context) {
        if let Some(header) = self.series.ask_for_a_match(context) {
            self.start(header, context);
        }
    }

    fn start(&mut self, header: Header, context: &mut Context) {
        if let Some(live) = &mut self.live {
            live.finish(context);
        }
        if self.series.is_decided() {
            self.series.wins = [0; 2];
        }
        let mut live = LiveGame::versus(
            header,
            self.series.bot(),
            self.series.has_two_players_here(),
            context,
        );
        live.start_after(if self.series.link().is_some() {
            NETWORK_COUNTDOWN
        } else {
            context.settings().countdown
        });
        if self.series.plan.lesson.is_some() {
            live.wait_for_a_move();
        }
        // Two players here have seen their keys in the lobby.
        self.shows_the_keys = !self.series.has_two_players_here()
            && key_guide::is_wanted(self.series.rules(), context);
        (self.live, self.phase) = (Some(live), MatchPhase::Playing);
    }

    fn open_the_menu(&mut self) {
        (self.phase, self.menu) = (MatchPhase::InTheMenu, Cursor::default());
        if let Some(live) = self.live.as_mut().filter(|_| self.series.link().is_none()) {
            live.pause();
        }
    }

    fn resume(&mut self, context: &mut Context) {
        self.phase = MatchPhase::Playing;
        if let Some(live) = self.live.as_mut().filter(|live| live.is_paused()) {
            live.start_after(context.settings().countdown);
        }
    }

    fn listen(&mut self, elapsed: Duration) {
        if self.series.broken_off.is_none()
            && let Some(link) = self.series.link_mut()
        {
            self.series.broken_off =
                link.listen(elapsed, self.live.as_mut().and_then(LiveGame::lockstep)).err();
        }
    }

    fn play(&mut self, elapsed: Duration, context: &mut Context) {
        let (Some(live), series) = (&mut self.live, &mut self.series) else { return };
        if series.broken_off.is_none() {
            series.broken_off = live.advance(elapsed, series.link_mut(), context).err();
        }
        match (live.recorder().game().winner().map(Winner::seat), &series.broken_off) {
            (Some(Some(winner)), _) => series.wins[winner] += 1,
            (Some(None), _) => {}
            (None, Some(why)) => {
                context.failure = Some(Problem::new(format!("{why}; the match so far is saved")))
            }
            (None, None) => return,
        }
        live.finish(context);
        let status =
            if series.has_two_players_here() { Status::Finished } else { live.game().status() };
        context.sounds.push(Effect::at_the_end(status));
        self.advice = match series.plan.lesson {
            Some(lesson) => {
                let has_won = live.recorder().game().winner() == Some(Winner::One);
                let performance =
                    Performance { ticks: live.game().tick(), ..Performance::default() };
                Some(Advice::Lesson(
                    LessonResult { lesson, performance: has_won.then_some(performance) }
                        .save(context),
                ))
            }
            None if series.has_two_players_here() || series.broken_off.is_some() => None,
            None => Some(Advice::Tip(Tip::for_game(&live.replay()))),
        };
        (self.phase, self.menu) = (MatchPhase::Results { age: Duration::ZERO }, Cursor::default());
    }

    fn finished_match(&self) -> Result<Replay, &'static str> {
        let live = self.live.as_ref().filter(|_| matches!(self.phase, MatchPhase::Results { .. }));
        live.map(LiveGame::replay).ok_or("The match has not ended.")
    }

    fn results_menu(&self, commands: &mut Commands<Self>, context: &Context) {
        let series = &self.series;
        let has_passed =
            matches!(self.advice, Some(Advice::Lesson(result)) if result.performance.is_some());
        if has_passed {
            self.next_lesson_item(commands);
        }
        if series.broken_off.is_none() {
            let is_decided = series.is_decided() || series.first_to() == 1;
            let again = commands.menu_item(
                if is_decided { "Rematch" } else { "Next match" },
                Self::ask_for_a_match,
            );
            again.or(Trigger::Control(Control::Restart));
            let (rules, first_to) = (series.rules(), series.first_to());
            let suggested = context.home.progress.suggested_level(rules);
            if is_decided
                && series.plan.lesson.is_none()
                && series.level().is_some_and(|level| level < suggested)
            {
                commands.menu_item(format!("Play {suggested}"), move |_, _| {
                    Next::Replace(Route::Versus(
                        MatchPlan::new(Opponent::level(suggested), first_to).under(rules).into(),
                    ))
                });
            }
        }
        if !has_passed {
            self.next_lesson_item(commands);
        }
        // A lesson would keep the other machine's player waiting.
        if let (Some(Advice::Tip(tip)), None) = (&self.advice, series.link()) {
            commands.lesson_item(tip.lesson);
        }
        commands
            .menu_item("Review", |it, _| {
                it.finished_match().map(|game| Route::Analysis(AnalysisPlan::of(game)))
            })
            .or(Trigger::REVIEW);
        commands.menu_item("Watch the replay", |it, _| {
            it.finished_match().map(|game| Route::Viewer(Viewing::of(game)))
        });
        self.way_out(commands).or(Trigger::Back);
    }

    pub(super) fn playing_commands(&self, commands: &mut Commands<Self>) {
        for seat in self.series.settings_seats() {
            commands.moves(self.series.rules(), seat);
        }
        commands.control(Control::Pause, |it, _| it.open_the_menu());
        // A stray key must not end a match that another person is in.
        if self.series.bot().is_some() {
            commands.control(Control::Restart, Self::ask_for_a_match);
        }
    }

    fn pause_menu(&self, commands: &mut Commands<Self>) {
        commands
            .menu_item("Resume", Self::resume)
            .or(Trigger::Control(Control::Pause))
            .or(Trigger::Back);
        if self.series.link().is_none() {
            commands
                .menu_item("Restart", Self::ask_for_a_match)
                .or(Trigger::Control(Control::Restart));
        }
        if self.series.bot().is_some() {
            commands.settings_item();
        }
        self.next_lesson_item(commands);
        self.way_out(commands);
    }

    fn next_lesson_item(&self, commands: &mut Commands<Self>) {
        if let Some(next) = self.series.plan.lesson.and_then(|lesson| lesson.next()) {
            commands.menu_item("Next lesson", move |_, context| {
                Next::Replace(course::route_to(next, context))
            });
        }
    }

    /// A lesson goes back to the course, and any other match to the title.
    fn way_out<'a>(&self, commands: &'a mut Commands<Self>) -> &'a mut Command {
        match self.series.plan.lesson {
            Some(_) => commands.menu_item("Back to the course", |_, _| Next::Back),
            None => commands.title_item(),
        }
    }
}

impl Screen for VersusScreen {
    fn commands(&self, context: &Context) -> CommandTable {
        let series = &self.series;
        Commands::<Self>::table(|commands| {
            match self.phase {
                MatchPhase::Lobby => {
                    if series.broken_off.is_none()
                        && series.link().is_none_or(|link| link.players().is_some())
                    {
                        let label = if series.link().is_some() { "I am ready" } else { "Start" };
                        commands.add(Trigger::Confirm, label, Self::ask_for_a_match);
                    }
                    commands.back();
                    return;
                }
                MatchPhase::Playing => return self.playing_commands(commands),
                MatchPhase::InTheMenu => self.pause_menu(commands),
                MatchPhase::Results { age } => {
                    for seat in series.settings_seats().into_iter().filter(|_| age < SETTLING_TIME)
                    {
                        commands.ignore_moves(series.rules(), seat);
                    }
                    self.results_menu(commands, context);
                }
            }
            commands.quit_item(context);
            commands.menu(self.menu, |it| &mut it.menu);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        self.draw(view)
    }

    fn frames(&self) -> usize {
        2
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.listen(elapsed);
        match (&mut self.phase, &self.series.broken_off) {
            (MatchPhase::Lobby, Some(why)) => context.failure = Some(Problem::new(why)),
            (MatchPhase::Lobby, None) => {}
            (MatchPhase::Playing | MatchPhase::InTheMenu, _) => self.play(elapsed, context),
            (MatchPhase::Results { age }, _) => *age += elapsed,
        }
        if let Some(header) = self.series.link_mut().and_then(|link| link.take_start()) {
            self.start(header, context);
        }
        Next::Stay
    }

    /// The other machine must go on hearing from us while a replay is watched.
    fn advance_unseen(&mut self, elapsed: Duration) {
        self.listen(elapsed);
    }

    /// The other machine's messages are looked for as often between matches as in play.
    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        let in_play = self.live.as_ref().and_then(|live| live.until_next_move(context));
        in_play.or(self.series.link().map(|_| Duration::MAX))
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        self.live.as_mut()
    }

    fn lose_focus(&mut self) {
        if self.phase == MatchPhase::Playing && self.series.link().is_none() {
            self.open_the_menu();
        }
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        self.finished_match().ok().map(SharedGame::from)
    }
}
