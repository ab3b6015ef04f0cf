//! Telling a player which keys, pad buttons or touch buttons play the game.

use super::commands::Command;
use super::{CommandTable, Context, Trigger};
use crate::engine::Rules;
use crate::home::settings::Control;
use crate::home::{Summary, WORTHWHILE_PIECES};
use crate::render::scene::{Hint, HintStyle, Hints};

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

/// Returns every command of a game in play with all of its keys, for a pause.
pub(super) fn in_full(table: &CommandTable, context: &Context) -> Hints {
    Hints { hints: hints(table, context, |_| true), style: HintStyle::Legend }
}

/// Returns the commands that a beginner needs, with one key each, for the room under a board.
pub(super) fn in_short(table: &CommandTable, context: &Context) -> Hints {
    let is_basic = |command: &Command| {
        !matches!(command.trigger(), Some(Trigger::Control(Control::Restart | Control::Redo)))
    };
    let mut hints = hints(table, context, is_basic);
    for hint in &mut hints {
        hint.keys.truncate(1);
    }
    // The three moves share a hint, since their keys' names say the rest.
    hints.dedup_by(|hint, moves| {
        let is_a_move = hint.label.starts_with("Move ") && moves.label.starts_with("Move");
        if is_a_move {
            "Move".clone_into(&mut moves.label);
            moves.keys.append(&mut hint.keys);
        }
        is_a_move
    });
    Hints { hints, style: HintStyle::FlowingLegend }
}

fn hints(
    table: &CommandTable,
    context: &Context,
    is_wanted: impl Fn(&Command) -> bool,
) -> Vec<Hint> {
    let wanted = table.commands.iter().enumerate().filter(|(_, command)| is_wanted(command));
    let hint = |(number, command): (usize, &Command)| match context.device {
        Some(_) => table.hint(number, context),
        None => {
            let keys = command.touch_label().map(|label| (label, number)).into_iter().collect();
            Hint { keys, ..table.hint(number, context) }
        }
    };
    wanted.map(hint).filter(|hint| !hint.keys.is_empty()).collect()
}
