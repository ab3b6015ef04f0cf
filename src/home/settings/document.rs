//! The names and values in `settings.toml` or a theme's file, and where each stands.

use std::ops::Range;

use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

use crate::text::{decode, is_line_end, quoted};

const DEEPEST_NESTING: u32 = 8;
/// Each value that is left open costs another parse, so only this many are closed.
const MOST_OPEN_VALUES: usize = 32;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Default)]
pub(in crate::home) struct Document {
    /// The file's text, made fit for the parser without moving any byte.
    pub text: String,
    /// Each table's name in lower case, and the offset of its header.
    pub tables: Vec<(String, usize)>,
    pub assignments: Vec<Assignment>,
    /// Each error comes with its offset.
    pub errors: Vec<(usize, String)>,
}

pub(in crate::home) struct Assignment {
    /// The last part of a dotted name.
    pub name: String,
    pub start: usize,
    pub value: Range<usize>,
    /// The value, or each item of a list, without quotes. Words that need them are taken too.
    pub items: Vec<String>,
}

impl Document {
    pub fn parse(file: &[u8]) -> Self {
        let mut document = Self { text: fit_for_the_parser(&decode(file)), ..Self::default() };
        let (mut events, mut errors) = parse(&document.text);
        for _ in 0..MOST_OPEN_VALUES {
            let Some((open, error)) = first_open_value(&events, &errors, &document.text) else {
                break;
            };
            document.add_error(open, error);
            // An open value swallows the lines after it, so it is blotted out and read again.
            let line = open..document.line_at(open).end;
            document.text.replace_range(line.clone(), &"\x7f".repeat(line.len()));
            (events, errors) = parse(&document.text);
        }
        document.add_events(&events);
        for error in errors {
            let at = error.context().or(error.unexpected()).map_or(0, |span| span.start());
            document.add_error(at, error.description());
        }
        document
    }

    /// The line that has this offset, without its line end.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.as_bytes().split_at(offset);
        let start = before.iter().rposition(|&it| is_line_end(it)).map_or(0, |end| end + 1);
        start..offset + after.iter().take_while(|&&it| !is_line_end(it)).count()
    }

    /// The table that this offset is in, if any.
    pub fn table_at(&self, offset: usize) -> Option<&str> {
        self.tables.iter().rfind(|(_, start)| *start < offset).map(|(name, _)| name.as_str())
    }

    fn add_error(&mut self, offset: usize, cause: &str) {
        let line = quoted(self.text[self.line_at(offset)].trim());
        self.errors.push((offset, format!("{line} is not valid TOML: {cause}")));
    }

    fn add_events(&mut self, events: &[Event]) {
        let (mut name, mut start, mut is_in_a_value) = (String::new(), 0, false);
        for event in events {
            let span = event.span().start()..event.span().end();

            match (event.kind(), self.assignments.last_mut()) {
                (EventKind::StdTableOpen | EventKind::ArrayTableOpen, _) => {
                    let header =
                        self.text[span.end..self.line_at(span.end).end].split([']', '#']).next();
                    self.tables
                        .push((unquoted(header.unwrap_or_default()).to_lowercase(), span.start));
                }
                (EventKind::SimpleKey, _) => {
                    (name, start, is_in_a_value) =
                        (unquoted(&self.text[span.clone()]), span.start, false);
                }
                (EventKind::KeyValSep, _) => {
                    let (name, value) = (name.clone(), span.end..span.end);
                    self.assignments.push(Assignment { name, start, value, items: Vec::new() });
                    is_in_a_value = true;
                }
                // A decimal comma ends a number for the parser, which calls the rest an error.
                (EventKind::Error, Some(last)) if is_in_a_value && span.start == last.value.end => {
                    if let Some(item) = last.items.last_mut() {
                        *item += &self.text[span.clone()];
                    }
                    last.value.end = span.end;
                }
                (
                    kind @ (EventKind::Scalar | EventKind::ArrayOpen | EventKind::ArrayClose),
                    Some(last),
                ) => {
                    last.value =
                        if last.value.is_empty() { span.start } else { last.value.start }..span.end;
                    if kind == EventKind::Scalar {
                        last.items.push(unquoted(&self.text[span]).replace("\\\\", "\\"));
                    }
                }
                _ => {}
            }
        }
    }
}

fn parse(text: &str) -> (Vec<Event>, Vec<ParseError>) {
    let (mut events, mut errors) = (Vec::new(), Vec::new());
    let tokens = Source::new(text).lex().into_vec();
    parse_document(&tokens, &mut RecursionGuard::new(&mut events, DEEPEST_NESTING), &mut errors);
    (events, errors)
}

/// Where the first list, table or long string that is never closed begins, and what to say of it.
fn first_open_value(
    events: &[Event],
    errors: &[ParseError],
    text: &str,
) -> Option<(usize, &'static str)> {
    let is_open = |error: &&ParseError| {
        ["unclosed array", "unclosed inline table"].contains(&error.description())
    };
    let brackets = errors.iter().filter(is_open).filter_map(ParseError::context);
    let strings = events.iter().map(Event::span).filter(|span| {
        let raw = &text[span.start()..span.end()];
        ["\"\"\"", "'''"]
            .iter()
            .any(|quotes| raw.strip_prefix(quotes).is_some_and(|it| !it.ends_with(quotes)))
    });
    brackets.chain(strings).map(|span| (span.start(), "the value is never closed")).min()
}

/// Word processors bring curly quotes.
fn unquoted(raw: &str) -> String {
    let raw = raw.trim();
    let inside = raw.strip_prefix(QUOTES).map(|rest| rest.strip_suffix(QUOTES).unwrap_or(rest));
    inside.unwrap_or(raw).to_owned()
}

/// Odd spaces become plain ones, a CR alone becomes LF, and a byte that is not UTF-8 becomes `?`.
fn fit_for_the_parser(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|&byte| if byte == 0xa0 { ' ' } else { '?' }));
    }
    let lines: Vec<String> = text.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
    lines.join("\r\n").replace('\u{a0}', "  ").replace('\u{1a}', " ")
}
