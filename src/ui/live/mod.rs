//! The one driver of live play: alone, in practice, in a match, and on the test board.

mod boards;
mod bot_seat;
mod countdown;
mod repeat;
mod steering;
mod ticker;

use std::time::Duration;

pub(crate) use bot_seat::{BotOpponent, Brain};
pub(crate) use repeat::Repeater;
pub(crate) use ticker::Ticker;

use self::boards::Boards;
use self::bot_seat::BotSeat;
use self::countdown::Countdown;
use self::steering::Steering;
use super::{Context, Effect, MusicCue};
use crate::engine::{Action, Game, Seat, Setup};
use crate::home::{Autosave, Rank};
use crate::render::Look;
use crate::render::effects::is_in_danger;
use crate::render::scene::{BoardView, Pane};
use crate::replay::{Header, Id, Recorder, Replay};
use crate::versus::{Link, Lockstep};

/// Keys that were meant for the last piece should not work the results for this long.
pub(crate) const SETTLING_TIME: Duration = Duration::from_secs(1);

/// A game in play, with the people and the bot who play it, kept in step with its file.
pub(crate) struct LiveGame {
    boards: Boards,
    /// Each person at this machine steers one seat.
    people: Vec<Steering>,
    bot: Option<BotSeat>,
    phase: LivePhase,
    /// It is set when play starts or resumes, until the controller has passed on the held keys.
    has_just_started: bool,
    /// It goes back to the home when the game ends. The test board has none.
    autosave: Option<Autosave>,
    /// Whether repeats were told from presses in the part that was played before.
    past_knows_repeats: bool,
}

enum LivePhase {
    Paused,
    WaitingForAMove,
    Counting(Countdown),
    Running,
}

impl LiveGame {
    fn new(boards: Boards, people: Vec<Steering>) -> Self {
        let past_knows_repeats = boards.recorder().record().header.knows_repeats;
        let (phase, has_just_started) = (LivePhase::Running, true);
        Self {
            boards,
            people,
            bot: None,
            phase,
            has_just_started,
            autosave: None,
            past_knows_repeats,
        }
    }

    /// Starts a game of one player, which goes on from the end of `past`.
    pub fn alone(
        past: &Replay,
        mut header: Header,
        continues: Option<Id>,
        is_continued: bool,
        context: &mut Context,
    ) -> Self {
        let (id, now) = (Id(context.random()), context.now());
        header.identity = Some(context.home.new_identity(id, now, continues));
        let boards = Boards::One(Recorder::resuming(past, header).into());
        let mut live = Self::new(boards, vec![Steering::new(Seat::One, None)]);
        live.note_the_keyboard(context);
        let events = live.recorder().record().events().len();
        live.autosave = Some(context.home.start_recording(live.header(), events, is_continued));
        live.flush();
        live
    }

    /// Starts a game that is not recorded, with the keys and handling of `settings_seat`.
    pub fn unrecorded(setup: Setup, settings_seat: Option<Seat>) -> Self {
        let boards = Boards::One(Recorder::new(&setup.into()).into());
        Self::new(boards, vec![Steering::new(Seat::One, settings_seat)])
    }

    /// Starts a match. With neither a bot nor two players here, a link fills the other seat.
    pub fn versus(
        mut header: Header,
        bot: Option<&BotOpponent>,
        has_two_players: bool,
        context: &mut Context,
    ) -> Self {
        let (id, now) = (Id(context.random()), context.now());
        header.identity = Some(context.home.new_identity(id, now, None));
        let people = match has_two_players {
            true => Seat::BOTH.map(|seat| Steering::new(seat, Some(seat))).into(),
            false => vec![Steering::new(header.players.own_seat, None)],
        };
        let autosave = Some(context.home.start_recording(&header, 0, false));
        let mut live = Self::new(Boards::Two(Lockstep::new(header).into()), people);
        (live.bot, live.autosave, live.past_knows_repeats) =
            (bot.map(BotSeat::new), autosave, true);
        live
    }

    pub fn recorder(&self) -> &Recorder {
        self.boards.recorder()
    }

    pub fn header(&self) -> &Header {
        &self.recorder().record().header
    }

    /// Returns the player's own game. Of two players here, that is player 1's.
    pub fn game(&self) -> &Game {
        self.game_of(self.header().players.own_seat)
    }

    pub fn game_of(&self, seat: Seat) -> &Game {
        self.boards.game(seat)
    }

    pub fn lockstep(&mut self) -> Option<&mut Lockstep> {
        if let Boards::Two(lockstep) = &mut self.boards { Some(lockstep) } else { None }
    }

    /// Whether the other seat of a match is so far behind that the player's game must wait.
    pub fn is_held_up(&self) -> bool {
        matches!(&self.boards, Boards::Two(lockstep) if lockstep.must_wait(self.header().players.own_seat))
    }

    pub fn replay(&self) -> Replay {
        self.recorder().clone().into_replay().seen_from_its_own_seat()
    }

    pub fn board(&self, seat: Seat, context: &Context) -> BoardView {
        let look = context.look().moving_if(matches!(self.phase, LivePhase::Running));
        BoardView::new(
            self.game_of(seat),
            Look { was_dropped: self.boards.was_dropped(seat), ..look },
        )
    }

    /// The music plays unless the game is paused, and is tense while anyone here is in danger.
    pub fn music(&self, context: &Context) -> MusicCue {
        let is_tense = self.people.iter().any(|person| is_in_danger(self.game_of(person.seat)));
        MusicCue { volume: if self.is_paused() { 0 } else { context.settings().music }, is_tense }
    }

    pub fn countdown_banner(&self) -> Option<Pane> {
        let LivePhase::Counting(countdown) = &self.phase else { return None };
        Some(Pane::Banner(countdown.number().to_string()))
    }

    /// Returns why the game cannot be saved, if it cannot.
    pub fn warning(&self) -> Option<String> {
        self.autosave.as_ref()?.warning()
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, LivePhase::Paused)
    }

    pub fn is_waiting_for_a_move(&self) -> bool {
        matches!(self.phase, LivePhase::WaitingForAMove)
    }

    pub fn pause(&mut self) {
        self.phase = LivePhase::Paused;
        self.flush();
    }

    /// Starts or resumes play after a countdown, which may have no length.
    pub fn start_after(&mut self, countdown: Duration) {
        self.has_just_started = countdown.is_zero();
        self.phase = if countdown.is_zero() {
            LivePhase::Running
        } else {
            LivePhase::Counting(Countdown::new(countdown))
        };
    }

    /// Lets go of all keys, and stops the clock until the next move.
    pub fn wait_for_a_move(&mut self) {
        (self.phase, self.has_just_started) = (LivePhase::WaitingForAMove, false);
        self.people = vec![Steering::new(Seat::One, None)];
    }

    pub fn take_has_just_started(&mut self) -> bool {
        std::mem::take(&mut self.has_just_started)
    }

    /// `age` is how long the key has been down already.
    pub fn press(
        &mut self,
        settings_seat: Option<Seat>,
        action: Action,
        age: Duration,
        context: &mut Context,
    ) {
        if matches!(self.phase, LivePhase::WaitingForAMove | LivePhase::Running) {
            self.phase = LivePhase::Running;
            for person in self.people.iter_mut().filter(|it| it.settings_seat == settings_seat) {
                person.press(action, age, &mut self.boards, context);
            }
        }
    }

    /// Applies a key that was already down when play started. A key that has acted before a pause
    /// only goes on repeating, and nobody means a hard drop before seeing the piece.
    pub fn press_held(
        &mut self,
        settings_seat: Option<Seat>,
        action: Action,
        age: Duration,
        context: &mut Context,
    ) {
        let mut people = self.people.iter_mut().filter(|it| it.settings_seat == settings_seat);
        if !people.any(|person| person.repeater.recharge(action, age)) && action != Action::Drop {
            self.press(settings_seat, action, age, context);
        }
    }

    pub fn release(&mut self, settings_seat: Option<Seat>, action: Action) {
        for person in self.people.iter_mut().filter(|it| it.settings_seat == settings_seat) {
            person.repeater.release(action);
        }
    }

    /// Lets time pass, and saves what has been played. An error says why the game cannot go on.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut link: Option<&mut Link>,
        context: &mut Context,
    ) -> Result<(), String> {
        match &mut self.phase {
            LivePhase::Paused | LivePhase::WaitingForAMove => {}
            LivePhase::Counting(countdown) => match countdown.advance(elapsed) {
                Some(0) => {
                    context.sounds.push(Effect::Turn);
                    self.start_after(Duration::ZERO);
                }
                Some(_) => context.sounds.push(Effect::Move),
                None => {}
            },
            LivePhase::Running => {
                for person in &mut self.people {
                    person.advance(elapsed, &mut self.boards, link.as_deref_mut(), context);
                }
                if let (Some(bot), Boards::Two(lockstep)) = (&mut self.bot, &mut self.boards) {
                    bot.advance(elapsed, lockstep, context.runner())?;
                }
                for person in &mut self.people {
                    person.sound_incoming_lines(&self.boards, context);
                }
            }
        }
        // Across a network, both sides have agreed on this already.
        if link.is_none() {
            self.note_the_keyboard(context);
        }
        let Some(autosave) = &mut self.autosave else { return Ok(()) };
        autosave.follow(self.boards.recorder().record());
        match autosave.is_full(self.boards.recorder().record()) {
            true => Err("the recording can hold no more".to_owned()),
            false => Ok(()),
        }
    }

    pub fn until_next_move(&self, context: &Context) -> Option<Duration> {
        match &self.phase {
            LivePhase::Paused | LivePhase::WaitingForAMove => None,
            LivePhase::Counting(countdown) => Some(countdown.until_next()),
            LivePhase::Running => self.people.iter().map(|person| person.until_next(context)).min(),
        }
    }

    /// A terminal may turn out in mid-game to report key releases, or not to.
    fn note_the_keyboard(&mut self, context: &Context) {
        self.boards.set_knows_repeats(self.past_knows_repeats && context.keyboard.knows_repeats());
    }

    /// Replaces a game of one player, and its file, with another version of it.
    pub fn rewrite(&mut self, game: &Replay) {
        self.boards = Boards::One(Recorder::resuming(game, self.header().clone()).into());
        if let Some(autosave) = &mut self.autosave {
            autosave.rewrite(self.boards.recorder().record());
        }
    }

    /// Puts everything so far on disk, for when no more ticks will come to do it.
    fn flush(&mut self) {
        if let Some(autosave) = &mut self.autosave {
            autosave.flush(self.boards.recorder().record());
        }
    }

    /// Stops play, and hands the game to the home. Only the first call does so, and returns the rank.
    pub fn finish(&mut self, context: &mut Context) -> Option<Rank> {
        self.phase = LivePhase::Paused;
        Some(context.home.finish_recording(self.autosave.take()?, self.boards.recorder()))
    }
}

/// Even a panic elsewhere must leave every tick on disk.
impl Drop for LiveGame {
    fn drop(&mut self) {
        self.flush();
    }
}
