//! Watching a game: what the viewer knows, and what it shows.

use std::time::Duration;

use crate::engine::{Action, TICKS_PER_SECOND};
use crate::formats::OpenedGame;
use crate::render::Look;
use crate::render::scene::{
    BoardLayout, BoardView, Hints, Line, Medium, Notice, Pane, Playhead, Scene, Target,
};
use crate::replay::{Moment, Replay, Timeline, was_dropped};
use crate::study::previews_shown;
use crate::testing::Fault;

use crate::ui::sharing::SharedGame;
use crate::ui::{CommandTable, Commands, Context, Gesture, Next, Screen, Ticker, View};

pub(crate) const MIN_SPEED: f64 = 0.25;
pub(crate) const MAX_SPEED: f64 = 16.0;
const SHOWN_ACTIONS: usize = 8;

/// A game to watch, and how to start.
pub(crate) struct Viewing {
    pub replay: Replay,
    pub speed: f64,
    /// With no moment, it plays from the start.
    pub paused_at: Option<Moment>,

    /// When a game that came from a file was played, and its round. Only such a game can be kept.
    pub opened: Option<(Option<u64>, usize)>,
}

impl Viewing {
    pub fn of(replay: Replay) -> Self {
        Self { replay, speed: 1.0, paused_at: None, opened: None }
    }

    pub fn opened_as(self, game: &OpenedGame) -> Self {
        Self { opened: Some((game.played_at, game.round)), ..self }
    }
}

pub(crate) struct Viewer {
    pub(super) timeline: Timeline,

    pub(super) opened: Option<(Option<u64>, usize)>,
    /// The first and last ticks of what a GIF will show.
    pub(super) range: Option<(u32, u32)>,
    pub(super) speed: f64,
    pub(super) is_paused: bool,
    pub(super) shows_timeline: bool,
    pub(super) shows_boundary: bool,
    /// The tick at which the recording stops being trustworthy, and why.
    fault: Option<(u32, String)>,
    ticker: Ticker,
    /// Whether the mouse went down on the timeline, so that a drag seeks.
    is_seeking: bool,
}

impl Viewer {
    pub fn new(Viewing { replay, speed, paused_at, opened }: Viewing) -> Self {
        let fault = replay.recording_faults().first().map(|fault| {
            let tick = fault.tick().unwrap_or(0);
            let text = match fault {
                Fault::Diverged(at) => format!("Diverges at {}", at.place()),
                _ => format!("Cut off at tick {tick}"),
            };
            (tick.min(replay.end().tick), text)
        });

        let mut timeline = Timeline::new(replay);
        timeline.go_to(paused_at.unwrap_or_default());

        Self {
            timeline,

            opened,
            range: None,
            speed,
            is_paused: paused_at.is_some(),
            shows_timeline: true,
            shows_boundary: false,
            fault,
            ticker: Ticker::default(),
            is_seeking: false,
        }
    }

    pub(super) fn replay(&self) -> &Replay {
        self.timeline.replay()
    }

    pub(super) fn in_view(&self) -> SharedGame {
        SharedGame { replay: self.replay().clone(), moment: self.timeline.now(), range: self.range }
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.timeline.now() == self.timeline.end()
    }

    fn is_running(&self) -> bool {
        !self.is_paused && !self.is_at_end()
    }

    /// Goes to a point of the game, from 0 at its start to 1 at its end.
    pub(super) fn go_to_fraction(&mut self, fraction: f64) {
        match (fraction * f64::from(self.timeline.end().tick)).round() as u32 {
            0 => self.timeline.go_to(Moment::default()),
            tick => self.timeline.seek(tick),
        }
    }

    fn recent_actions(&self) -> Vec<Action> {
        let (now, replay) = (self.timeline.now(), self.replay());
        let latest_first = replay.events()[..now.events as usize].iter().rev();
        let recent = latest_first.take_while(|event| now.tick - event.tick < TICKS_PER_SECOND);
        let inputs = recent.filter_map(|event| event.input_of(replay.seat())).take(SHOWN_ACTIONS);
        let mut actions: Vec<Action> = inputs.map(|input| input.action()).collect();
        actions.reverse();
        actions
    }

    fn playhead(&self) -> Playhead {
        let end = self.timeline.end().tick;
        Playhead {
            now: self.timeline.now().tick,
            end,
            fault: self.fault.as_ref().map(|(tick, _)| *tick),
            range: self.range,
        }
    }

    /// Returns the speed, the tick and the pieces locked. In a match, the player's name comes first.
    fn status(&self) -> Line {
        let game = self.timeline.game();
        let state = match (self.is_at_end(), self.is_paused) {
            (true, _) => "end".to_owned(),
            (false, true) => format!("|| {}x", self.speed),
            (false, false) => format!("> {}x", self.speed),
        };
        let status = format!("{state} tick {} #{}", self.timeline.now().tick, game.pieces());
        match game.seat() {
            Some(seat) => Line {
                right: status,
                ..Line::naming(&self.replay().header().players.label(seat), game)
            },
            None => Line::faint(status, ""),
        }
    }

    /// Returns the board to show beside the first one, and its headline.
    fn second_board(&self, look: Look) -> Option<(BoardView, Line)> {
        let opponent = self.timeline.opponent()?;
        let name = self.replay().header().players.label(opponent.seat()?);
        let look = Look { was_dropped: was_dropped(opponent, self.replay().events()), ..look };
        Some((BoardView::new(opponent, look), Line::naming(&name, opponent)))
    }

    /// Adds the boards and their headlines. The hints go with the last headline.
    fn add_boards(&self, scene: &mut Scene, hints: Hints, context: &Context) -> BoardLayout {
        let game = self.timeline.game();
        let look = context.look().moving_if(self.is_running());
        let own_look = Look {
            boundary: self.shows_boundary,
            was_dropped: was_dropped(game, self.replay().events()),
            previews: previews_shown(self.replay().header(), game),
            ..look
        };
        let layout = scene.add_board(0, BoardView::new(game, own_look));
        let mut headlines = vec![(layout, self.status())];
        if let Some((board, line)) = self.second_board(look) {
            headlines.extend(scene.add_second_board(&layout, board).zip(Some(line)));
        }
        if let Some(((last_layout, last), others)) =
            headlines.split_last().filter(|_| self.shows_timeline)
        {
            for (layout, line) in others {
                scene.add(layout.headline, Pane::Headline(line.clone()));
            }
            scene.add_headline(last_layout, Pane::Headline(last.clone()), hints);
        }
        layout
    }
}

impl Screen for Viewer {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| self.write_commands(commands, context))
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = Scene::new(view.room);
        let layout = self.add_boards(&mut scene, view.short_hints(), view.context);
        // In a terminal, a second board has the place of the actions.
        if view.room.medium == Medium::Pixels || !self.replay().is_a_match() {
            scene.add(layout.actions, Pane::Actions(self.recent_actions()));
        }

        if self.shows_timeline {
            scene.add(layout.timeline, Pane::Timeline(self.playhead()));
        }
        let fault = self.fault.clone().filter(|(tick, _)| self.timeline.now().tick >= *tick);
        let area = if self.shows_timeline { layout.message_under_headline } else { layout.message };
        scene.add_message(area, view.message().or(fault.map(|(_, text)| Notice::Warning(text))));
        scene
    }

    fn frames(&self) -> usize {
        self.replay().setup().seats().len()
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Context) -> Next {
        if self.is_running()
            && let ticks @ 1.. = self.ticker.ticks_in(elapsed.mul_f64(self.speed))
        {
            self.timeline.seek(self.timeline.now().tick.saturating_add(ticks));
        }
        Next::Stay
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        // There is nothing to gain from drawing more often than the screen does.
        let wait = if self.speed > 1.0 {
            Duration::MAX
        } else {
            self.ticker.until_next().div_f64(self.speed)
        };
        self.is_running().then_some(wait)
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>, _: &mut Context) -> Option<Next> {
        if gesture != Gesture::Drag {
            self.is_seeking =
                gesture == Gesture::Click && matches!(target, Some(Target::Timeline(_)));
        }
        let (Some(Target::Timeline(fraction)), true) = (target, self.is_seeking) else {
            return None;
        };
        self.go_to_fraction(fraction.into());
        Some(Next::Stay)
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        Some(self.in_view())
    }
}
