//! The move to make next, in the player's own keys.

use super::remark::{Remark, outline};
use crate::engine::{Action, Game};
use crate::home::settings::Control;
use crate::render::scene::{Line, Tone};
use crate::replay::{Replay, Stroke};
use crate::search::Move;
use crate::ui::work::{Solution, request};
use crate::ui::{Context, Job, Runner};
use crate::word::Word;

const NO_WAY: &str = "No way to it from here.";

/// A move, or why there is none to give.
pub(super) type Suggestion = Result<Move, &'static str>;

pub(super) enum MoveHint {
    Thinking(Job<Suggestion>),
    Refused(&'static str),
    /// The strokes make the move from where the piece stands in `seen`.
    Shown {
        step: Move,
        strokes: Vec<Stroke>,
        seen: Box<Game>,
    },
}

/// Asks the solver for a move. The puzzle's goal must still be open.
pub(super) fn from_the_solver(puzzle: Replay, runner: &dyn Runner) -> Job<Suggestion> {
    if !puzzle.has_srs() {
        return Job::done(Err("Hints are for modern games."));
    }
    request::solution(vec![puzzle], runner).map(|solution| match solution {
        Solution::Found { first, .. } => Ok(first),
        Solution::Impossible => Err(NO_WAY),
        Solution::NotFound => Err("No way was found."),
    })
}

/// Asks the bot for a move. It plays for the aim of `judged`, which ends in the same position as `replay`.
pub(super) fn from_the_bot(replay: Replay, judged: Replay, runner: &dyn Runner) -> Job<Suggestion> {
    request::best_move(replay, judged, runner).map(|best| best.ok_or("The bot has no move."))
}

impl MoveHint {
    /// Follows the falling piece, so that the hint always names the keys that are still to press.
    /// Returns `None` once the piece can no longer make the move.
    pub fn updated(mut self, game: &Game) -> Option<Self> {
        match &mut self {
            Self::Thinking(job) => Some(match job.result() {
                None => self,
                Some(Ok(step)) => Self::showing(step, game).unwrap_or(Self::Refused(NO_WAY)),
                Some(Err(why)) => Self::Refused(why),
            }),
            Self::Shown { step, seen, .. }
                if (seen.falling(), seen.may_hold()) != (game.falling(), game.may_hold()) =>
            {
                Self::showing(Move { holds: step.holds && game.may_hold(), ..*step }, game)
            }
            Self::Shown { .. } | Self::Refused(_) => Some(self),
        }
    }

    fn showing(step: Move, game: &Game) -> Option<Self> {
        Some(Self::Shown { step, strokes: step.easiest_strokes(game)?, seen: game.clone().into() })
    }

    pub fn remark(&self, context: &Context) -> Remark {
        match self {
            Self::Thinking(_) => Remark::saying("Thinking...", Tone::Faint),
            Self::Refused(why) => Remark::saying(why, Tone::Bad),
            Self::Shown { step, strokes, .. } => Remark {
                lines: Line::paragraph(
                    &format!("Hint: {}", keys_in_words(strokes, context)),
                    Tone::Good,
                ),
                outlines: outline(step.placement, Tone::Good),
            },
        }
    }
}

/// Returns a text such as `C, Up x2, Left held, Space`. A held key stays down until the piece stops.
fn keys_in_words(strokes: &[Stroke], context: &Context) -> String {
    let presses = strokes.chunk_by(|last, next| next.is_repeat && next.action == last.action);
    let presses: Vec<(Action, bool)> =
        presses.map(|run| (run[0].action, run[run.len() - 1].is_repeat)).collect();
    let words = presses.chunk_by(|a, b| a == b).map(|run| {
        match (key_name(run[0].0, context), run[0].1, run.len()) {
            (key, true, _) => format!("{key} held"),
            (key, false, 1) => key,
            (key, false, times) => format!("{key} x{times}"),
        }
    });
    words.collect::<Vec<_>>().join(", ")
}

/// Where an action has no key, as on a touch screen, it is called by its name.
fn key_name(action: Action, context: &Context) -> String {
    let control = Control::values()
        .filter(|it| it.action() == Some(action))
        .last()
        .expect("every action has a control");
    let key =
        context.device.and_then(|device| context.settings().bindings(device).of(control).first());
    key.map_or(control.label().trim_start_matches("Move ").to_lowercase(), |key| {
        key.label().to_owned()
    })
}
