//! A live game: played, recorded and, at its end, ranked.

use super::{Context, Plan};
use crate::app::sound::Effect;
use crate::app::store::scores::{Best, Scores};
use crate::app::store::{Destination, Tape};
use crate::engine::{Action, Game, Mode, Status};
use crate::render::figures::exact_time;
use crate::render::scene::{Line, Tone};
use crate::replay::{Player, Recorder, Replay};
use crate::text::counted;

pub(super) struct Session {
    recorder: Recorder,
    tape: Tape,
    start: Replay,
    rival: Option<Player>,
    ended: bool,
}

impl Session {
    pub fn start(plan: &Plan, context: &mut Context) -> Self {
        let past = plan.past();
        let recorder = Recorder::with_origin(&past, past.origin);
        let destination = match (plan, &mut context.destination) {
            // Only a sequel in the recordings folder stops a game from being continued again.
            (Plan::Continue(_), _) | (_, None) => None,
            // `--force` is for the file that was there before, not for the game just played.
            (_, Some(Destination { path, replace })) => {
                Some(Destination { path: path.clone(), replace: std::mem::take(replace) })
            }
        };
        let tape = Tape::new(&context.home, past.setup.title(), destination);
        let rival = if let Plan::Race(rival) = plan { Some(rival.player()) } else { None };
        let mut session = Self { recorder, tape, start: past, rival, ended: false };
        session.flush();
        session
    }

    pub fn game(&self) -> &Game {
        self.recorder.game()
    }

    pub fn press(&mut self, action: Action, context: &mut Context) {
        self.play(context, Some(action), |recorder| recorder.apply(action));
    }

    /// Says whether the piece moved; only then is the action recorded.
    pub fn repeat(&mut self, action: Action, context: &mut Context) -> bool {
        self.play(context, Some(action), |recorder| recorder.apply_if_it_moves(action))
    }

    pub fn tick(&mut self, context: &mut Context) {
        self.play(context, None, |recorder| {
            recorder.wait(1);
            false
        });
        if let Some(rival) = &mut self.rival {
            rival.seek(self.recorder.game().tick());
        }
    }

    fn play(
        &mut self,
        context: &mut Context,
        action: Option<Action>,
        step: impl FnOnce(&mut Recorder) -> bool,
    ) -> bool {
        let (pieces, lines) = (self.game().pieces(), self.game().lines());
        let moved = step(&mut self.recorder);
        self.tape.update(self.recorder.bytes());
        context.sounds.extend(match action.filter(|_| moved) {
            _ if self.game().lines() != lines => Some(Effect::Clear),
            _ if self.game().pieces() != pieces => Some(Effect::Lock),
            Some(Action::Left | Action::Right) => Some(Effect::Move),
            Some(Action::Ccw | Action::Cw | Action::Flip | Action::Hold) => Some(Effect::Turn),
            _ => None,
        });
        moved
    }

    /// Puts everything so far on disk, for when no more ticks will come to do it.
    pub fn flush(&mut self) {
        self.recorder.flush();
        self.tape.update(self.recorder.bytes());
    }

    pub fn warning(&self) -> Option<String> {
        self.tape.trouble().map(|cause| format!("NOT SAVING: {cause:.21}"))
    }

    /// Closes the recording, once, and returns the place that the game won, if any.
    pub fn end(&mut self, context: &mut Context) -> Option<usize> {
        if std::mem::replace(&mut self.ended, true) {
            return None;
        }
        self.recorder.end();
        let saved = self.tape.close(self.recorder.bytes());
        saved.problem.into_iter().for_each(|problem| context.warn(problem));
        let path = saved.path?;
        let best = Best::of(self.game(), &self.start, &path, &context.home);
        context.saved.push(path);
        Scores::add(&context.home, best?).unwrap_or_else(|problem| {
            context.warn(problem);
            None
        })
    }

    /// From memory, so that a game can be watched even if it could not be saved.
    pub fn replay(&self) -> Option<Replay> {
        Replay::from_bytes(self.recorder.bytes()).ok()
    }

    /// How this game stands against the rival's at the same tick.
    pub fn race(&self) -> Option<Line> {
        let (ours, rival) = (self.game(), self.rival.as_ref()?);
        let by_lines = self.start.setup.mode == Mode::Sprint;
        let rivals_end = (!ours.is_playing()).then(|| {
            let mut rival = rival.clone();
            rival.seek(u32::MAX);
            rival.into_game()
        });
        let theirs = rivals_end.as_ref().unwrap_or(rival.game());
        let (order, gap) =
            if by_lines && [ours, theirs].iter().all(|it| it.status() == Status::Finished) {
                (theirs.tick().cmp(&ours.tick()), exact_time(ours.tick().abs_diff(theirs.tick())))
            } else if by_lines {
                (
                    ours.lines().cmp(&theirs.lines()),
                    counted(ours.lines().abs_diff(theirs.lines()), "line"),
                )
            } else {
                (
                    ours.score().cmp(&theirs.score()),
                    counted(ours.score().abs_diff(theirs.score()), "point"),
                )
            };
        Some(match order {
            std::cmp::Ordering::Greater => Line::new("Race", gap + " ahead").toned(Tone::Good),
            std::cmp::Ordering::Less => Line::new("Race", gap + " behind").toned(Tone::Bad),
            std::cmp::Ordering::Equal => Line::new("Race", "level"),
        })
    }
}

/// So that a panic elsewhere still leaves every tick on disk.
impl Drop for Session {
    fn drop(&mut self) {
        if !self.ended {
            self.flush();
        }
    }
}
