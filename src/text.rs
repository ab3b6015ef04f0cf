//! Text as people really save it, and text that is safe to print.

use std::borrow::Cow;
use std::ops::Range;

enum ByteOrderMark {
    Utf8,
    /// The function writes a unit in the byte order of the file.
    Utf16(fn(u16) -> [u8; 2]),
}

/// Returns a file's text, as UTF-8 if it has a byte-order mark. Other bytes pass through, since a
/// comment may hold any.
pub(crate) fn decode(file: &[u8]) -> Cow<'_, [u8]> {
    follow_the_mark(file).0
}

fn follow_the_mark(file: &[u8]) -> (Cow<'_, [u8]>, Option<ByteOrderMark>) {
    // A tool that knows only ASCII may have appended a line end, which is half a character and is dropped.
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes().into()
    };
    match file {
        [0xef, 0xbb, 0xbf, rest @ ..] => (rest.into(), Some(ByteOrderMark::Utf8)),
        [0xff, 0xfe, rest @ ..] => {
            (from_utf16(rest, u16::from_le_bytes), Some(ByteOrderMark::Utf16(u16::to_le_bytes)))
        }
        [0xfe, 0xff, rest @ ..] => {
            (from_utf16(rest, u16::from_be_bytes), Some(ByteOrderMark::Utf16(u16::to_be_bytes)))
        }
        _ => (file.into(), None),
    }
}

/// A copy of a file with some parts of its text replaced, saved in the way that the file was.
pub(crate) struct Rewrite<'a> {
    old: Cow<'a, [u8]>,
    mark: Option<ByteOrderMark>,
    /// How many of the old bytes have been copied or replaced.
    done: usize,
    new: Vec<u8>,
}

impl<'a> Rewrite<'a> {
    pub fn of(file: &'a [u8]) -> Self {
        let (old, mark) = follow_the_mark(file);
        Self { old, mark, done: 0, new: Vec::new() }
    }

    /// The span is in the text that [`decode`] gives. Replacements must come in order.
    pub fn replace(&mut self, span: Range<usize>, text: &[u8]) {
        self.new.extend(&self.old[self.done..span.start.max(self.done)]);
        self.new.extend(text);
        self.done = self.done.max(span.end);
    }

    /// The bytes up to the end of the latest replacement.
    pub fn so_far(&self) -> &[u8] {
        &self.new
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.new.extend(&self.old[self.done..]);
        let marked = ["\u{feff}".as_bytes(), &self.new].concat();
        match self.mark {
            None => self.new,
            Some(ByteOrderMark::Utf8) => marked,
            Some(ByteOrderMark::Utf16(to_bytes)) => {
                String::from_utf8_lossy(&marked).encode_utf16().flat_map(to_bytes).collect()
            }
        }
    }
}

/// Whether it is one of the characters that chat programs and web pages slip into a long word.
/// The backslash is Markdown's escape.
pub(crate) fn is_added_by_chats(c: char) -> bool {
    is_invisible(c) || matches!(c, '\u{ad}' | '\u{feff}' | '\u{a0}' | '\u{202f}' | '\\')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The line end that this text uses first.
pub(crate) fn line_end_of(text: &[u8]) -> &'static str {
    match text.iter().position(|&byte| is_line_end(byte)).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// Spells out every character that could command a terminal or reorder what it shows.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        // XML may not hold the last two.
        if c.is_control() || is_invisible(c) || matches!(c, '\u{fffe}' | '\u{ffff}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

const QUOTED_CHARACTERS: usize = 40;

/// A word from a file, made short and safe for a message.
pub(crate) fn quoted(word: impl AsRef<[u8]>) -> String {
    let word = word.as_ref();
    // No character has more than four bytes, so a huge word need not be decoded whole.
    let start = String::from_utf8_lossy(&word[..word.len().min(4 * QUOTED_CHARACTERS + 1)]);
    let rest = if start.chars().count() > QUOTED_CHARACTERS { "..." } else { "" };
    format!("`{}{rest}`", printable(&format!("{start:.QUOTED_CHARACTERS$}")))
}

/// The known word that `word` is a slip for: at most one letter in three is wrong.
pub(crate) fn nearest<'a>(word: &[u8], known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > QUOTED_CHARACTERS {
        return None;
    }
    let word = String::from_utf8_lossy(word).to_lowercase();
    known
        .map(|known| (strsim::damerau_levenshtein(&word, &known.to_lowercase()), known))
        .filter(|(distance, known)| *distance <= known.len().max(word.chars().count()) / 3)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| known)
}

/// The likely fix for an unknown word: the nearest known one, or else all of them.
pub(crate) fn suggestion<'a>(word: &[u8], known: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(word, known.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use one of: {}", known.collect::<Vec<_>>().join(", ")),
    }
}

/// `1 piece`, `2 pieces`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text must start with an ASCII character.
pub(crate) fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
