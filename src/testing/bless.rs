//! Rewriting a script's expectations to what the engine gives, and nothing else in it.

use crate::error::Error;
use crate::formats::script::Editor;
use crate::replay::{Claim, Figure};
use crate::text::decode;

/// Returns the new file, in the old one's encoding, or `None` if it is right as it is.
pub(crate) fn bless(file: &[u8]) -> Result<Option<Vec<u8>>, Error> {
    let (source, encoding) = decode(file);
    let (mut editor, replay) = Editor::open(&source)?;
    let mut player = replay.player();
    for (n, check) in replay.checks().iter().enumerate() {
        player.go_to(check.at);
        if !check.claim.holds(player.game()) {
            editor.restate(n, &check.claim.observe(player.game()))?;
        }
    }
    if replay.checks().is_empty() {
        let game = replay.last();
        let [score, lines] = [Figure::Score, Figure::Lines].map(|it| Claim::figure(it, &game));
        editor.append(&[score, lines, Claim::board(&game)]);
    }
    let blessed = editor.finish();
    Ok(if blessed == *source { None } else { Some(encoding.encode(&blessed)) })
}
