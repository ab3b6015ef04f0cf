//! Telling the player that an imported game goes on by other rules than its own.

use crate::engine::Game;
use crate::render::scene::{Line, Tone};
use crate::text::capitalised;

/// Returns the lines to show before play goes on from this game. There are none if its rules stay.
pub(crate) fn rules_change_notice(game: &Game) -> Vec<Line> {
    let rules = game.rules();
    if game.rulebook() == rules.rulebook() {
        return Vec::new();
    }
    let name = capitalised(rules.properties().name);
    let text = format!("{name} rules from here on: they score differently.");
    Line::paragraph(&text, Tone::Selected)
}
