//! Changing the values of a script's checks, and nothing else in it.

use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::read::parse;
use super::rows::{TypedBoard, cell};
use super::values::Spelling;
use crate::engine::{EMPTY, Row};
use crate::error::Error;
use crate::formats::limit::within_limit;
use crate::replay::pattern::{cell_matches, row_from_bottom};
use crate::replay::{Claim, Replay};
use crate::text::{Rewrite, is_line_end, line_end_of};

/// Bytes to put in place of a part of the source.
type Edit = (Range<usize>, Vec<u8>);

/// Copies a script with changes, which must come in the order of the text.
pub(crate) struct ScriptEditor<'a> {
    source: &'a [u8],
    line_end: &'static str,
    /// The offset of each check. Keeping the words of millions would take a gigabyte.
    starts: Vec<usize>,
    rewrite: Rewrite<'a>,
}

impl<'a> ScriptEditor<'a> {
    /// `source` is the file after [`crate::text::decode`].
    pub fn open(file: &'a [u8], source: &'a [u8]) -> Result<(Self, Replay), Error> {
        let mut starts = Vec::new();
        let replay = parse(source, |start| starts.push(start))?.whole()?;
        let line_end = line_end_of(source);
        Ok((Self { source, line_end, starts, rewrite: Rewrite::of(file) }, replay))
    }

    /// Makes the n-th check say `claim`, which has the same subject.
    pub fn restate(&mut self, n: usize, claim: &Claim) -> Result<(), Error> {
        let mut lexer = Lexer::resuming(self.source, self.starts[n]);
        let keyword = lexer.word().expect("a check starts here");
        let (_, spelling) = lexer.check(keyword)?;
        let edits = match (spelling, claim) {
            (Spelling::Board(typed), Claim::Board(stack)) => {
                board_edits(self.source, self.line_end, &typed, stack)
            }
            (Spelling::Words(span), _) => vec![(span, claim.value().into())],
            (Spelling::Board(_), _) => unreachable!("the claim has the same subject"),
        };
        edits.into_iter().try_for_each(|edit| self.apply(edit))
    }

    /// `text` is whole lines.
    pub fn append(&mut self, mut text: String) -> Result<(), Error> {
        if self.source.last().is_some_and(|&byte| !is_line_end(byte)) {
            text.insert(0, '\n');
        }
        let end = self.source.len();
        self.apply((end..end, text.replace('\n', self.line_end).into()))
    }

    pub fn finish(self) -> Vec<u8> {
        self.rewrite.finish()
    }

    fn apply(&mut self, (span, replacement): Edit) -> Result<(), Error> {
        self.rewrite.replace(span, &replacement);
        within_limit(self.rewrite.so_far())
            .map_err(|error| Error::new(error.kind(), format!("not blessed, because then {error}")))
    }
}

/// Changes only the cells that are wrong, so wildcards and comments beside rows stay.
fn board_edits(source: &[u8], line_end: &str, typed: &TypedBoard, stack: &[Row]) -> Vec<Edit> {
    let first = typed.rows.first().map_or(typed.end, |row| row.token);
    let (separator, wall) = match indent(source, first) {
        Some(indent) => {
            ([line_end.as_bytes(), indent].concat(), typed.rows.first().and_then(|row| row.wall()))
        }
        None => (b" ".to_vec(), None),
    };
    let new_rows = &stack[..stack.len().saturating_sub(typed.rows.len())];
    let inserted = new_rows.iter().flat_map(|row| [walled(row, wall), separator.clone()].concat());
    let mut edits = vec![(first.offset..first.offset, inserted.collect())];

    // An empty row may go only if nothing is above it.
    let mut at_top = new_rows.is_empty();
    for (old, n) in typed.rows.iter().zip((0..typed.rows.len()).rev()) {
        let (token, wall) = (old.token, old.wall());
        // Between walls, lower case may be a falling piece, so those rows are spelt out plainly.
        let spelt = if wall.is_some() { &old.cells } else { token.text };
        let cells = spelt.iter().zip(row_from_bottom(stack, n));
        let row: Vec<u8> = cells
            .map(|(&typed, found)| if cell_matches(cell(typed), found) { typed } else { found })
            .collect();
        at_top &= row.iter().all(|&typed| cell(typed) == EMPTY);
        let after = &source[token.span().end..];
        if at_top && row != spelt && after.starts_with(&separator) {
            edits.push((token.offset..token.span().end + separator.len(), Vec::new()));
        } else {
            edits.push((token.span(), walled(&row, wall)));
        }
    }
    edits
}

fn walled(row: &[u8], wall: Option<u8>) -> Vec<u8> {
    [wall.as_slice(), row, wall.as_slice()].concat()
}

/// The white space before a word that is first on its line.
fn indent<'a>(source: &'a [u8], token: Token) -> Option<&'a [u8]> {
    let before = &source[..token.offset];
    let start = before.iter().rposition(|&byte| byte != b' ' && byte != b'\t')?;
    is_line_end(before[start]).then_some(&before[start + 1..])
}
