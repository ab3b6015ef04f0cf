//! The player's own games: Replays, Continue and Scores. Each of these screens reads the
//! home whenever it draws, so none can show stale figures.

mod file_import;
mod filters;
mod import;
mod replays;
mod rows;
mod scores;
mod unfinished;

#[cfg(feature = "browser")]
pub(crate) use file_import::FileImport;
pub(crate) use file_import::{FileAccess, FileToImport, ReadGame};
pub(crate) use import::{Importing, Incoming};
pub(crate) use replays::Replays;
pub(crate) use scores::ScoreTables;
pub(crate) use unfinished::{Unfinished, continue_game};

use super::{AnalysisPlan, Commands, Context, Plan, Route, Screen, Trigger, Viewing};
use crate::home::problem::Result;
use crate::replay::Replay;

/// Adds the commands that watch and race whichever game `load` returns, and review it as `plan` says.
fn game_commands<S: Screen>(
    commands: &mut Commands<S>,
    load: fn(&S, &Context) -> Result<Replay>,
    plan: fn(&S, &Context) -> Result<AnalysisPlan>,
) {
    commands.add(Trigger::Confirm, "Watch", move |it, context| {
        load(it, context).map(|game| Route::Viewer(Viewing::of(game)))
    });
    review_command(commands, plan);
    commands.add(Trigger::RACE, "Race it", move |it, context| {
        load(it, context).map(|game| Route::Begin(Plan::Race(game)))
    });
}

fn review_command<S: Screen>(
    commands: &mut Commands<S>,
    plan: fn(&S, &Context) -> Result<AnalysisPlan>,
) {
    commands
        .add(Trigger::REVIEW, "Review", move |it, context| plan(it, context).map(Route::Analysis))
        .with_touch_button(4, "Review");
}
