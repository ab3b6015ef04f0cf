//! Changing the values of a script's checks, and nothing else in it.

use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::read::parse;
use super::values::cell;
use super::write::claim_text;
use crate::engine::{EMPTY, Row};
use crate::error::Error;
use crate::replay::pattern::{cell_matches, row_from_bottom};
use crate::replay::{Claim, Replay};
use crate::text::{is_line_end, line_end_of};

/// Bytes to put in place of a part of the source.
type Edit = (Range<usize>, Vec<u8>);

/// Copies a script with changes, which must come in the order of the text.
pub(crate) struct Editor<'a> {
    source: &'a [u8],
    line_end: &'static str,
    /// The offset of each check. Keeping the words of millions would take a gigabyte.
    starts: Vec<usize>,
    edited: Vec<u8>,
    copied: usize,
}

impl<'a> Editor<'a> {
    /// `source` is the file after [`crate::text::decode`].
    pub fn open(source: &'a [u8]) -> Result<(Self, Replay), Error> {
        let mut starts = Vec::new();
        let replay = parse(source, |start| starts.push(start))?;
        let line_end = line_end_of(source);
        Ok((Self { source, line_end, starts, edited: Vec::new(), copied: 0 }, replay))
    }

    /// Makes the n-th check say `claim`, which has the same subject.
    pub fn restate(&mut self, n: usize, claim: &Claim) -> Result<(), Error> {
        let mut lexer = Lexer::resuming(self.source, self.starts[n]);
        let keyword = lexer.word().expect("a check starts here");
        let (_, spelling) = lexer.check(keyword)?;
        let edits = match claim {
            Claim::Board(stack) => board_edits(self.source, self.line_end, &spelling, stack),
            _ => vec![(spelling[0].span(), claim.value().into())],
        };
        edits.into_iter().for_each(|edit| self.apply(edit));
        Ok(())
    }

    pub fn append(&mut self, claims: &[Claim]) {
        let mut text: String = claims.iter().map(claim_text).collect();
        if self.source.last().is_some_and(|&byte| !is_line_end(byte)) {
            text.insert(0, '\n');
        }
        let end = self.source.len();
        self.apply((end..end, text.replace('\n', self.line_end).into()));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.edited.extend(&self.source[self.copied..]);
        self.edited
    }

    fn apply(&mut self, (span, replacement): Edit) {
        self.edited.extend(&self.source[self.copied..span.start]);
        self.edited.extend(replacement);
        self.copied = span.end;
    }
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
