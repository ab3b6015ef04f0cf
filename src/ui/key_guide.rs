//! Telling a player which keys, pad buttons or touch buttons play the game.

use super::commands::Command;
use super::{CommandTable, Context, Trigger};
use crate::engine::Rules;
use crate::home::settings::Control;
use crate::home::{Summary, WORTHWHILE_PIECES};
use crate::render::scene::{Hint, HintStyle, Hints, Line, Pane};

/// The keys are shown in play until this many games have been played with the same moves.
const GUIDED_GAMES: usize = 3;

/// Says whether a game under these rules is among the player's first.
pub(super) fn is_wanted(rules: Rules, context: &Context) -> bool {
    let has_the_same_moves = |game: &&Summary| {
        game.kind().rules().properties().has_srs == rules.properties().has_srs
            && game.pieces >= WORTHWHILE_PIECES
            && game.import.is_none()
            && game.puzzle.is_none()
    };
    context.home.games.own().summaries().filter(has_the_same_moves).nth(GUIDED_GAMES - 1).is_none()
}

/// Returns every command of a game in play with all of its keys, for a pause. With two players
/// here, a move has player 1's key and then player 2's.
pub(super) fn in_full(table: &CommandTable, context: &Context) -> Pane {
    if context.device.is_none() {
        return touch_buttons(table);
    }
    let hints = joined_by_label(table.hints(|_| true, context));
    Pane::Hints(Hints { hints, style: HintStyle::Legend })
}

/// Returns the commands that a beginner needs, with one key each, for the room under a board.
pub(super) fn in_short(table: &CommandTable, context: &Context) -> Pane {
    if context.device.is_none() {
        return touch_buttons(table);
    }
    let is_basic = |command: &Command| {
        !matches!(command.trigger(), Some(Trigger::Control(Control::Restart | Control::Redo)))
    };
    let mut hints = table.hints(is_basic, context);
    for hint in &mut hints {
        hint.keys.truncate(1);
        // Left, right and down share a hint, since their keys come in that order.
        if hint.label.starts_with("Move ") {
            hint.label.truncate("Move".len());
        }
    }
    Pane::Hints(Hints { hints: joined_by_label(hints), style: HintStyle::FlowingLegend })
}

fn joined_by_label(hints: Vec<Hint>) -> Vec<Hint> {
    let mut joined: Vec<Hint> = Vec::new();
    for hint in hints {
        match joined.iter_mut().find(|earlier| earlier.label == hint.label) {
            Some(earlier) => earlier.keys.extend(hint.keys),
            None => joined.push(hint),
        }
    }
    joined
}

/// The buttons have their names on them, so this says only what they do.
fn touch_buttons(table: &CommandTable) -> Pane {
    let sentence = |command: &Command| match command.trigger()? {
        Trigger::Move(_, Control::Left) => Some("The arrows move the piece."),
        Trigger::Move(_, Control::Cw | Control::Turn) => Some("Turn rotates it."),
        Trigger::Move(_, Control::Drop) => Some("Drop places it at once."),
        Trigger::Move(_, Control::Hold) => Some("Hold saves it for later."),
        _ => None,
    };
    let sentences = table.commands.iter().filter_map(sentence);
    Pane::DenseText(sentences.map(|text| Line::faint(text, "")).collect())
}
