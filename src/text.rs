//! Text as people really save it, and text that is safe to print.

use std::borrow::Cow;

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// How a file was saved, so that a rewrite can save it the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8 { marked: bool },
    Utf16 { marked: bool, big_endian: bool },
}

/// Returns UTF-8 without a byte-order mark. Bytes of some other 8-bit encoding pass through.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, [u8]>, Encoding) {
    let (body, marked, big_endian) = match bytes {
        [0xff, 0xfe, body @ ..] => (body, true, false),
        [0xfe, 0xff, body @ ..] => (body, true, true),
        [_, 0, ..] if is_latin_utf16(bytes, 1) => (bytes, false, false),
        [0, _, ..] if is_latin_utf16(bytes, 0) => (bytes, false, true),
        _ => {
            let body = bytes.strip_prefix(UTF8_MARK);
            return (body.unwrap_or(bytes).into(), Encoding::Utf8 { marked: body.is_some() });
        }
    };
    let units = body.chunks(2).map(|pair| match *pair {
        [first, second] if big_endian => u16::from_be_bytes([first, second]),
        [first, second] => u16::from_le_bytes([first, second]),
        // Half a unit is damage, unless a tool that knows only ASCII appended a line end.
        [b'\n'] => b'\n'.into(),
        _ => char::REPLACEMENT_CHARACTER as u16,
    });
    let text: String =
        char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    (text.into_bytes().into(), Encoding::Utf16 { marked, big_endian })
}

/// With no mark to go by, only a strict pattern is safe: a comment may hold zeros too.
fn is_latin_utf16(bytes: &[u8], high: usize) -> bool {
    let (units, rest) = bytes.as_chunks::<2>();
    rest.is_empty() && units.iter().all(|unit| unit[high] == 0 && unit[1 - high] != 0)
}

impl Encoding {
    pub fn encode(self, text: &[u8]) -> Vec<u8> {
        match self {
            Self::Utf8 { marked } => [if marked { UTF8_MARK } else { &[] }, text].concat(),
            Self::Utf16 { marked, big_endian } => {
                let mark = if marked { "\u{feff}" } else { "" };
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                let text = format!("{mark}{}", String::from_utf8_lossy(text));
                text.encode_utf16().flat_map(to_bytes).collect()
            }
        }
    }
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
        let invisible = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
        if c.is_control() || invisible {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

const QUOTED_BYTES: usize = 40;

/// A word from a file, made short and safe for a message.
pub(crate) fn quoted(word: impl AsRef<[u8]>) -> String {
    let word = word.as_ref();
    let start = String::from_utf8_lossy(&word[..word.len().min(QUOTED_BYTES)]);
    format!("`{}{}`", printable(&start), if word.len() > QUOTED_BYTES { "..." } else { "" })
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &[u8], known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > QUOTED_BYTES {
        return None;
    }
    let word = String::from_utf8_lossy(word).to_lowercase();
    known
        .map(|known| (strsim::damerau_levenshtein(&word, &known.to_lowercase()), known))
        .filter(|(distance, known)| *distance <= known.len().max(word.chars().count()) / 2)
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
