//! A game of one player that is counting down, in play, or paused.

use std::time::Duration;

use super::race::Race;
use super::{GameResult, Plan};
use crate::engine::Seat;
use crate::home::settings::Control;
use crate::home::{RankFacts, is_daily, name_with_rules, why_unranked};
use crate::render::Style;
use crate::render::scene::{BoardView, Line, Notice, Pane, Scene, Tone};
use crate::replay::{Header, Replay};
use crate::text::capitalised;
use crate::ui::live::LiveGame;
use crate::ui::sharing::SharedGame;
use crate::ui::{
    CommandTable, Commands, Context, Cursor, Effect, Job, Next, Route, Screen, Trigger, View,
    Viewing, key_guide,
};

/// For this long, a game points to a warning that its pause screen holds.
const NOTICE_TIME: Duration = Duration::from_secs(5);

pub(crate) struct PlayScreen {
    live: LiveGame,
    race: Option<Race>,
    /// A race begins once its rival's game is ready.
    rival: Option<Job<Replay>>,
    again: Plan,
    menu: Cursor,
    age: Duration,
    shows_the_keys: bool,
}

/// Whether a game will rank if it is played to a good end. Such a game is hidden while it stands
/// still, so that a pause is no time to think.
pub(super) fn may_rank(header: &Header) -> bool {
    why_unranked(RankFacts::at_best(header)).is_none()
}

impl PlayScreen {
    pub fn new(plan: &Plan, counts_down: bool, context: &mut Context) -> Self {
        let live = plan.start(context);
        let rival = plan.rival(&live.header().setup, context.runner());
        let race = Race::against_the_best(live.header(), context);
        let (again, menu, age) = (plan.again(), Cursor::default(), Duration::ZERO);
        let shows_the_keys = key_guide::is_wanted(live.game().rules(), context);
        let mut play = Self { live, race, rival, again, menu, age, shows_the_keys };
        if counts_down && shows_the_keys && !plan.waits_for_a_key() && !play.has_room_for_the_keys()
        {
            play.live.wait_for_a_move();
        } else if counts_down {
            play.resume(context);
        }
        play.follow_the_race();
        play
    }

    /// A classic game has no previews to read, so it needs no countdown.
    fn resume(&mut self, context: &Context) {
        let has_previews = self.live.game().rules().properties().has_previews;
        self.live.start_after(if has_previews {
            context.settings().countdown
        } else {
            Duration::ZERO
        });
    }

    /// A classic game in play shows nothing but itself, so its keys are shown before it starts.
    fn has_room_for_the_keys(&self) -> bool {
        self.live.game().rules().properties().has_dashboard
    }

    fn pause(&mut self) {
        if !self.live.is_paused() {
            self.menu = Cursor::default();
        }
        self.live.pause();
    }

    fn restart(&mut self, _: &mut Context) -> Next {
        Next::Replace(Route::Begin(self.again.clone()))
    }

    fn watch(&self) -> Result<Route, &'static str> {
        match may_rank(self.live.header()) {
            true => Err("It may still rank, so it stays hidden until you resume."),
            false => Ok(Route::Viewer(Viewing::of(self.live.replay()))),
        }
    }

    fn follow_the_race(&mut self) {
        if let Some(rival) = Job::finish(&mut self.rival) {
            self.race = Some(Race::against_a_rival(&rival));
        }
        if let Some(race) = &mut self.race {
            race.keep_up(self.live.game());
        }
    }

    fn standing(&self) -> Option<Line> {
        self.race.as_ref()?.standing(self.live.game())
    }

    /// The retro look is frozen, so only the modern look names the game.
    fn name(&self, context: &Context) -> Option<Line> {
        let header = self.live.header();
        let name = if is_daily(header) {
            "daily".to_owned()
        } else {
            name_with_rules(header.setup.kind())
        };
        (context.look().style_of(self.live.game()) == Style::Modern)
            .then(|| Line::faint(capitalised(&name), ""))
    }

    fn playing_commands(&self) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.moves(self.live.game().rules(), None);
            commands.control(Control::Pause, |it, _| it.pause());
            commands.control(Control::Restart, Self::restart);
            if self.live.is_waiting_for_a_move() {
                commands.add(Trigger::Confirm, "Start", |it, context| it.resume(context));
            }
        })
    }
}

impl Screen for PlayScreen {
    fn commands(&self, context: &Context) -> CommandTable {
        if !self.live.is_paused() {
            return self.playing_commands();
        }
        Commands::<Self>::table(|commands| {
            let resume = commands.menu_item("Resume", |it, context| it.resume(context));
            resume.or(Trigger::Control(Control::Pause)).or(Trigger::Back);
            commands.menu_item("Restart", Self::restart).or(Trigger::Control(Control::Restart));
            commands.menu_item("Watch the replay", |it, _| it.watch());
            commands.settings_item();
            commands.title_item();
            commands.quit_item(context);
            commands.menu(self.menu, |it| &mut it.menu);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (context, mut scene) = (view.context, Scene::new(view.room));
        let mut board = self.live.board(Seat::One, context);
        if self.live.is_paused() && may_rank(self.live.header()) {
            board.look = board.look.covered();
        }
        let layout = scene.add_board(0, board);
        if let Some(line) = self.standing().or_else(|| self.name(context)) {
            scene.add(layout.headline, Pane::Headline(line));
        }
        if let Some(rival) = self.race.as_ref().and_then(Race::rival_game) {
            scene.add_small_board(&layout, BoardView::new(rival, context.look()));
        }
        if let Some(banner) = self.live.countdown_banner() {
            scene.add(layout.field, banner);
        }
        let mut warning = context.warning();
        if self.live.is_paused() {
            let body = [vec![view.menu(self.menu)], view.legend(&self.playing_commands())];
            scene.add_dialog(&layout, "Paused", body.concat(), &[]);
        } else if self.live.is_waiting_for_a_move() {
            let body = [
                vec![Pane::paragraph("Any move starts the game.", Tone::Plain)],
                view.legend(view.table),
            ];
            scene.add_dialog(&layout, "Your keys", body.concat(), &[]);
        } else {
            if self.shows_the_keys && self.has_room_for_the_keys() {
                scene.add_key_guide(&layout, key_guide::in_short(view.table, context));
            }
            warning = warning
                .filter(|_| self.age < NOTICE_TIME)
                .map(|_| "A warning: pause to read it".into());
        }
        scene.add_message(layout.message, self.live.warning().or(warning).map(Notice::Warning));
        scene
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.age += elapsed;
        let outcome = self.live.advance(elapsed, None, context);
        self.follow_the_race();
        match outcome {
            Ok(()) if self.live.game().is_playing() => return Next::Stay,
            Ok(()) => {}
            Err(why) => context.messages.refuse(format!("The game ends here, since {why}.")),
        }
        let Some(rank) = self.live.finish(context) else { return Next::Title };
        let game = self.live.game().clone();
        context.sounds.push(Effect::at_the_end(game.status()));
        let (replay, race, again) = (self.live.replay(), self.standing(), self.again.clone());
        Next::Replace(Route::Results(Box::new(GameResult { replay, game, rank, race, again })))
    }

    fn until_next_move(&self, context: &Context) -> Option<Duration> {
        self.live.until_next_move(context)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn lose_focus(&mut self) {
        self.pause();
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        (!may_rank(self.live.header())).then(|| self.live.replay().into())
    }
}
