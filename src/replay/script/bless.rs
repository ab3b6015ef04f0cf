//! Rewriting a script's expectations to what the engine gives, and nothing else in it.

use std::ops::Range;

use super::claim_text;
use super::lexer::Token;
use super::read::parse;
use super::values::cell;
use crate::engine::{EMPTY, Game, Row};
use crate::replay::Error;
use crate::replay::boards::{cell_matches, row_from_bottom};
use crate::replay::claim::{Claim, Figure};
use crate::text::{decode, is_line_end, line_end_of};

/// Bytes to put in place of a part of the source.
type Edit = (Range<usize>, Vec<u8>);

/// Returns the new file, in the old one's encoding, or `None` if it is right as it is.
pub(crate) fn bless(file: &[u8]) -> Result<Option<Vec<u8>>, Error> {
    let (source, encoding) = decode(file);
    let line_end = line_end_of(&source);
    let mut spellings = Vec::new();
    let replay = parse(&source, |spelling| spellings.push(spelling))?;

    let mut edits: Vec<Edit> = Vec::new();
    let mut player = replay.player();
    for (check, spelling) in replay.checks.iter().zip(&spellings) {
        player.go_to(check.at);
        let game = player.game();
        match &check.claim {
            claim if claim.holds(game) => {}
            Claim::Board(_) => edits.extend(board_edits(&source, line_end, spelling, game.stack())),
            claim => edits.push((spelling[0].span(), claim.observe(game).value().into())),
        }
    }
    if replay.checks.is_empty() {
        let unended = source.last().is_some_and(|&byte| !is_line_end(byte));
        let text = format!("{}{}", if unended { "\n" } else { "" }, first_claims(&replay.last()));
        edits.push((source.len()..source.len(), text.replace('\n', line_end).into()));
    }
    if edits.is_empty() {
        return Ok(None);
    }

    let (mut blessed, mut copied) = (Vec::new(), 0);
    for (span, replacement) in edits {
        blessed.extend(&source[copied..span.start]);
        blessed.extend(replacement);
        copied = span.end;
    }
    blessed.extend(&source[copied..]);
    Ok(Some(encoding.encode(&blessed)))
}

fn first_claims(game: &Game) -> String {
    [Claim::figure(Figure::Score, game), Claim::figure(Figure::Lines, game), Claim::board(game)]
        .map(|claim| claim_text(&claim))
        .concat()
}

/// Changes only the cells that are wrong, so wildcards and comments beside rows stay.
fn board_edits(source: &[u8], line_end: &str, spelling: &[Token], stack: &[Row]) -> Vec<Edit> {
    let (first, typed_rows) = (spelling[0], &spelling[..spelling.len() - 1]);
    let separator = match indent(source, first) {
        Some(indent) => [line_end.as_bytes(), indent].concat(),
        None => b" ".to_vec(),
    };
    let new_rows = &stack[..stack.len().saturating_sub(typed_rows.len())];
    let inserted = new_rows.iter().flat_map(|row| [row.as_slice(), &separator].concat()).collect();
    let mut edits = vec![(first.offset..first.offset, inserted)];

    let mut at_top = true;
    for (token, n) in typed_rows.iter().zip((0..typed_rows.len()).rev()) {
        let cells = token.text.iter().zip(row_from_bottom(stack, n));
        let row: Vec<u8> = cells
            .map(|(&typed, found)| if cell_matches(cell(typed), found) { typed } else { found })
            .collect();
        at_top &= row.iter().all(|&cell| cell == EMPTY);
        let after = &source[token.span().end..];
        if at_top && row != token.text && after.starts_with(&separator) {
            edits.push((token.offset..token.span().end + separator.len(), Vec::new()));
        } else {
            edits.push((token.span(), row));
        }
    }
    edits
}

/// The white space before a word that is first on its line.
fn indent<'a>(source: &'a [u8], token: Token) -> Option<&'a [u8]> {
    let before = &source[..token.offset];
    let start = before.iter().rposition(|&byte| byte != b' ' && byte != b'\t')?;
    is_line_end(before[start]).then_some(&before[start + 1..])
}
