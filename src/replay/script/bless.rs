//! Rewriting a script's expectations to what the engine gives, and nothing else in it.

use std::ops::Range;

use super::claim_text;
use super::lexer::{Lexer, Token};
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
    let mut starts = Vec::new();
    let replay = parse(&source, |start| starts.push(start))?;

    let (mut blessed, mut copied) = (Vec::new(), 0);
    let mut apply = |(span, replacement): Edit| {
        blessed.extend(&source[copied..span.start]);
        blessed.extend(replacement);
        copied = span.end;
    };
    let mut player = replay.player();
    for (check, &start) in replay.checks.iter().zip(&starts) {
        player.go_to(check.at);
        let game = player.game();
        if check.claim.holds(game) {
            continue;
        }
        let spelling = spelling_at(&source, start)?;
        match &check.claim {
            Claim::Board(_) => board_edits(&source, line_end, &spelling, game.stack())
                .into_iter()
                .for_each(&mut apply),
            claim => apply((spelling[0].span(), claim.observe(game).value().into())),
        }
    }
    let mut ending = String::new();
    if replay.checks.is_empty() {
        ending.extend(source.last().filter(|&&byte| !is_line_end(byte)).map(|_| '\n'));
        ending += &first_claims(&replay.last());
    }
    apply((source.len()..source.len(), ending.replace('\n', line_end).into()));
    Ok((blessed != *source).then(|| encoding.encode(&blessed)))
}

/// Reads a check again, since keeping the words of millions would take a gigabyte.
fn spelling_at(source: &[u8], start: usize) -> Result<Vec<Token<'_>>, Error> {
    let mut lexer = Lexer::resuming(source, start);
    let keyword = lexer.word().expect("a check starts here");
    Ok(lexer.check(keyword)?.1)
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

    // An empty row may go only if nothing is above it.
    let mut at_top = new_rows.is_empty();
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
