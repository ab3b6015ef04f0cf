//! `settings.toml` cut into its statements, so that a mistake costs only its own line and an edit
//! touches only one.

use toml_edit::DocumentMut;

use crate::text::{decode, line_end_of};

/// The most lines that one value may run over.
const LONGEST: usize = 32;

pub(super) struct Statement {
    /// Its first line, from 1.
    pub line: usize,
    /// Whole lines, each ending in LF.
    pub text: String,
    /// It alone as a document, or what is wrong with it.
    pub toml: Result<DocumentMut, String>,
}

pub(super) struct Statements {
    pub all: Vec<Statement>,

    is_latin_1: bool,
    line_end: &'static str,
}

impl Statement {
    pub fn new(line: usize, text: String) -> Self {
        let mut toml = text.parse::<DocumentMut>();
        if toml.is_err() {
            toml = tidied(&text).parse().or(toml);
        }
        Self { line, toml: toml.map_err(|error| error.message().trim().to_owned()), text }
    }

    /// The name of the table that it opens, if it does. That may be mistyped.
    pub fn table(&self) -> Option<String> {
        let name = self.text.trim_start().strip_prefix('[')?.split([']', '#']).next()?;
        Some(name.trim_matches(|c: char| c.is_whitespace() || "[\"'".contains(c)).to_lowercase())
    }
}

/// Values that people write with no quotes.
const BARE_WORDS: [&str; 6] = ["modern", "retro", "on", "off", "yes", "no"];

/// Mends what word processors and habit do to TOML: curly quotes, odd spaces, `TRUE`, and `117ms`.
fn tidied(text: &str) -> String {
    let text = text.replace(['“', '”', '‘', '’'], "\"").replace(['\u{a0}', '\u{1a}'], " ");
    let Some((name, rest)) = text.split_once('=') else { return text };
    let value = rest.split('#').next().unwrap_or(rest).trim();
    let is_number_and_unit = value.starts_with(|c: char| c.is_ascii_digit());
    let mended = match value.to_lowercase() {
        switch if switch == "true" || switch == "false" => switch,
        word if BARE_WORDS.contains(&word.as_str()) => format!("\"{word}\""),
        _ if is_number_and_unit && !value.contains('"') => format!("\"{value}\""),
        _ => return text,
    };
    format!("{name}={}", rest.replacen(value, &mended, 1))
}

impl Statements {
    pub fn read(file: &[u8]) -> Self {
        let bytes = decode(file);
        let utf_8 = str::from_utf8(&bytes).ok();
        let text =
            utf_8.map_or_else(|| bytes.iter().copied().map(char::from).collect(), str::to_owned);
        let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();

        let (mut all, mut next) = (Vec::new(), 0);
        while next < lines.len() {
            let (statement, len) = first_statement(next + 1, &lines[next..]);
            all.push(statement);
            next += len;
        }
        Self { all, is_latin_1: utf_8.is_none(), line_end: line_end_of(&bytes) }
    }

    /// As it was saved before.
    pub fn to_file(&self) -> Vec<u8> {
        let text: String = self.all.iter().map(|statement| statement.text.as_str()).collect();
        let text = text.replace('\n', self.line_end);
        let bytes: Vec<u8> =
            if self.is_latin_1 { text.chars().map(|c| c as u8).collect() } else { text.into() };
        bytes
    }
}

/// With how many lines it takes. A value that is left open never swallows the lines after it.
fn first_statement(line: usize, lines: &[String]) -> (Statement, usize) {
    let alone = Statement::new(line, lines[0].clone());
    let may_go_on =
        lines[0].split_once('=').is_some_and(|(_, value)| value.contains(['[', '{', '"', '\'']));
    if alone.toml.is_err() && may_go_on {
        let may_close = |len: &usize| lines[len - 1].contains([']', '}', '"', '\'']);
        for len in (2..=lines.len().min(LONGEST)).filter(may_close) {
            let longer = Statement::new(line, lines[..len].concat());
            if longer.toml.is_ok() {
                return (longer, len);
            }
        }
        // A list with a mistake in it is still one statement.
        let is_item = |text: &&String| !text.contains(['=', '[']);
        let mut items = lines[1..].iter().take(LONGEST).take_while(is_item);
        if let Some(last) =
            items.position(|text| text.contains(']')).filter(|_| !lines[0].contains(']'))
        {
            return (Statement::new(line, lines[..last + 2].concat()), last + 2);
        }
    }
    (alone, 1)
}
