//! Rewriting a script's expectations to what the engine gives, and nothing else in it.

use super::boards::{Marks, side_by_side};
use crate::error::Error;
use crate::formats::script::{ScriptEditor, claim_text};
use crate::replay::{Check, Claim, Figure};
use crate::text::{counted, decode};

/// Past this many, changes are only counted.
const MAX_LISTED: usize = 20;

pub(crate) struct Blessed {
    /// It keeps the old file's encoding.
    pub file: Vec<u8>,
    pub changes: Vec<Change>,
}

pub(crate) struct Change {
    pub line: Option<u32>,
    pub summary: String,
    /// Whole lines to go under the summary, or nothing.
    pub details: String,
}

/// `None` if there is nothing to change. An `assert` or a comparison is never changed.
pub(crate) fn bless(file: &[u8]) -> Result<Option<Blessed>, Error> {
    let source = decode(file);
    let (mut editor, replay) = ScriptEditor::open(file, &source)?;
    let mut player = replay.player();
    let (mut changes, mut digests, mut unlisted) = (Vec::new(), Vec::new(), 0);
    for (n, check) in replay.checks().iter().enumerate() {
        player.go_to(check.at);
        let game = player.game_of(check.seat);
        if check.claim.holds(game) || !check.is_a_plain_value() {
            continue;
        }
        let found = check.claim.observe(game);
        editor.restate(n, &found)?;
        if found.is_digest() {
            digests.push(check.line);
        } else if changes.len() < MAX_LISTED {
            changes.push(Change::of(check, &found));
        } else {
            unlisted += 1;
        }
    }
    if unlisted > 0 {
        changes.push(Change::told(None, format!("{} changed", counted(unlisted, "more value"))));
    }
    if let Some(&line) = digests.first() {
        changes.push(Change::told(
            line,
            format!("{} renewed from here on", counted(digests.len(), "check")),
        ));
    }
    if replay.checks().is_empty() {
        let (mut text, game) = (String::new(), replay.last());
        player.go_to(replay.end());
        for &seat in replay.setup().seats() {
            let game = player.game_of(seat);
            if replay.is_a_match() {
                text += &format!("player {seat}\n");
            }
            let [score, lines] = [Figure::Score, Figure::Lines].map(|it| Claim::figure(it, game));
            text.extend([score, lines, Claim::board(game)].iter().map(claim_text));
        }
        editor.append(text)?;
        let added = match replay.is_a_match() {
            true => "added each player's score, lines and board".to_owned(),
            false => format!("added score {}, lines {} and the board", game.score(), game.lines()),
        };
        changes.push(Change::told(None, added));
    }
    if changes.is_empty() {
        return Ok(None);
    }
    Ok(Some(Blessed { file: editor.finish(), changes }))
}

impl Change {
    fn told(line: Option<u32>, summary: String) -> Self {
        Self { line, summary, details: String::new() }
    }

    fn of(check: &Check, found: &Claim) -> Self {
        if let (Claim::Board(old), Claim::Board(new)) = (&check.claim, found) {
            let details = side_by_side(["was", "is now"], [old, new], Marks::Plain);
            return Self { details, ..Self::told(check.line, "board changed".to_owned()) };
        }
        let (subject, old, new) = (found.subject(), check.claim.value(), found.value());
        Self::told(check.line, format!("{subject} was {old}, is now {new}"))
    }
}
