//! Share codes: a whole game as one line of text. Frozen; docs/reference/recordings.md has the layout.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE_64;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::limit::Budget;
use super::recording::bare;
use crate::error::{Error, ErrorKind};
use crate::replay::{Bookmark, Header, Replay};
use crate::text::{decode, is_added_by_chats};

pub(super) const PREFIX: &str = "blocktape:";
const VERSION: u8 = 2;
/// Markdown changes `_`, and some chats change `--`, so version 2 spells both with an escape.
const ESCAPES: [(&str, &str); 3] = [("9", "90"), ("-", "91"), ("_", "92")];
const MAX_UNPACKED_BYTES: usize = 1 << 20;
/// No code is longer than this, even with every digit escaped and a chat's additions.
const MAX_TEXT_BYTES: usize = 4 * MAX_UNPACKED_BYTES;
const BEST_COMPRESSION: u8 = 10;
/// A position's code has the other board only if it is then still shorter than this.
const POSITION_CHARACTERS: usize = 500;

/// How much of a game a code holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Game,
    GameWithNames,
    /// Only what the side in view saw at the bookmark, or else at the end, with the comment.
    Position,
}

/// Text without the gaps that wrapping, quoting and chat programs put into a long word.
struct Joined {
    text: Vec<u8>,
    /// For each byte of the text, whether a gap came just before it.
    follows_a_gap: Vec<bool>,
}

impl Joined {
    fn of(file: &[u8]) -> Self {
        let mut joined = Self { text: Vec::new(), follows_a_gap: Vec::new() };
        let mut is_after_a_gap = false;
        for c in String::from_utf8_lossy(&decode(&file[..file.len().min(MAX_TEXT_BYTES)])).chars() {
            // Latin-1's no-break space and soft hyphen are not UTF-8, so they come out replaced.
            let is_added = is_added_by_chats(c) || c == char::REPLACEMENT_CHARACTER;
            let is_a_gap = c.is_whitespace() || is_added || c == '>';
            if !is_a_gap {
                joined.text.push(if c.is_ascii() { c as u8 } else { b'?' });
                joined.follows_a_gap.push(is_after_a_gap);
            }
            is_after_a_gap = is_a_gap;
        }
        joined
    }

    /// Returns the offset just after each prefix.
    fn starts(&self) -> impl Iterator<Item = usize> {
        let windows = self.text.windows(PREFIX.len()).zip(PREFIX.len()..);
        windows.filter(|(word, _)| word.eq_ignore_ascii_case(PREFIX.as_bytes())).map(|(_, at)| at)
    }

    /// Returns whether the prefix before `start` begins a code, and is not a word of the message.
    /// The first digit of every version is `A`.
    fn looks_like_a_code(&self, start: usize) -> bool {
        self.text.get(start) == Some(&b'A') && !self.follows_a_gap[start]
    }

    /// Returns the version and the packed game of the code that starts here, if it is whole.
    fn code_at(&self, start: usize) -> Option<Vec<u8>> {
        let is_a_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        let digits: String =
            self.text[start..].iter().take_while(is_a_digit).map(|&it| char::from(it)).collect();
        let has_escapes = BASE_64.decode(digits.get(..4)?).ok()?[0] != 1;
        let bytes =
            until_the_checksum(if has_escapes { unescaped(&digits) } else { digits.clone() })?;
        // The words after a code are digits too, so it must be spelt exactly and end where a word does.
        let exact = spelt(&bytes, has_escapes);
        let end = start + exact.len();
        let runs_on = self
            .text
            .get(end)
            .is_some_and(|it| it.is_ascii_alphanumeric() && !self.follows_a_gap[end]);
        if digits.starts_with(&exact) && !runs_on {
            Some(bytes[..bytes.len() - 4].into())
        } else {
            None
        }
    }
}

fn spelt(bytes: &[u8], has_escapes: bool) -> String {
    let escapes = if has_escapes { &ESCAPES[..] } else { &[] };
    escapes.iter().fold(BASE_64.encode(bytes), |text, (digit, escape)| text.replace(digit, escape))
}

fn unescaped(digits: &str) -> String {
    ESCAPES
        .iter()
        .rev()
        .fold(digits.to_owned(), |text, (digit, escape)| text.replace(escape, digit))
}

/// Returns the bytes up to the first four that are the CRC-32 of all those before them.
fn until_the_checksum(mut digits: String) -> Option<Vec<u8>> {
    digits.extend(std::iter::repeat_n('A', digits.len().next_multiple_of(4) - digits.len()));
    let (mut bytes, mut crc) = (BASE_64.decode(digits).ok()?, crc32fast::Hasher::new());
    let last = bytes.windows(5).position(|window| {
        crc.update(&window[..1]);
        crc.clone().finalize().to_le_bytes() == window[1..]
    })?;
    bytes.truncate(last + 5);
    Some(bytes)
}

/// Whether the text has the start of a code anywhere in it, even of a damaged one.
pub(crate) fn has_a_code(file: &[u8]) -> bool {
    Joined::of(file).starts().next().is_some()
}

/// Returns whether the text has a code, even a damaged one, and does not only name the game.
pub(super) fn looks_like_a_code(file: &[u8]) -> bool {
    let joined = Joined::of(file);
    joined.starts().any(|start| joined.looks_like_a_code(start) || joined.code_at(start).is_some())
}

fn too_large() -> Error {
    Error::new(ErrorKind::TooLarge, "the game is over a share code's limit of 1 MiB unpacked")
}

pub(super) fn damaged() -> Error {
    Error::new(ErrorKind::Damaged, "the code is damaged or cut off; copy it again")
}

/// Returns the game's code without the players' names, since a code is often posted in public.
pub(crate) fn write(replay: &Replay) -> Result<String, Error> {
    write_with_names(&replay.clone().without_names())
}

/// To make a code open on some piece or carry a comment, first call [`Replay::with_bookmark`].
pub(crate) fn write_as(replay: &Replay, contents: Contents) -> Result<String, Error> {
    match contents {
        Contents::Game => write(replay),
        Contents::GameWithNames => write_with_names(replay),
        Contents::Position => write_position(replay),
    }
}

fn write_position(replay: &Replay) -> Result<String, Error> {
    refuse_if_it_diverges(replay)?;
    let position = replay.position_at(replay.bookmarked_moment().unwrap_or(replay.end()))?;
    let bookmark = replay.header().bookmark.clone().filter(|_| replay.comment().is_some());
    let header = Header {
        bookmark: bookmark.map(|bookmark| Bookmark { piece: None, ..bookmark }),
        other_board: position.header().other_board.clone().or(replay.header().other_board.clone()),
        ..position.header().clone()
    };
    let code = write(&position.clone().with_header(header.clone()))?;
    if code.len() < POSITION_CHARACTERS {
        return Ok(code);
    }
    write(&position.with_header(Header { other_board: None, ..header }))
}

/// A code gets a new check, which would vouch for a game that was never played.
fn refuse_if_it_diverges(replay: &Replay) -> Result<(), Error> {
    let why = "it diverges, so it is not shared; `convert --plain` gives its moves alone";
    if replay.matches_its_digests() { Ok(()) } else { Err(Error::invalid(why)) }
}

pub(crate) fn write_with_names(replay: &Replay) -> Result<String, Error> {
    refuse_if_it_diverges(replay)?;
    let game = bare::write(replay);
    if game.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    let mut bytes = vec![VERSION];
    bytes.extend(miniz_oxide::deflate::compress_to_vec(&game, BEST_COMPRESSION));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(format!("{PREFIX}{}", spelt(&bytes, true)))
}

/// Returns a link that opens the code in the web page at this address. A browser does not send
/// what follows the `#` to the server.
pub(crate) fn link(page: &str, code: &str) -> String {
    format!("{}#{code}", page.split('#').next().unwrap_or_default().trim().replace(' ', "%20"))
}

/// Reads the first whole code in the text.
pub(crate) fn read(file: &[u8]) -> Result<Replay, Error> {
    let joined = Joined::of(file);
    unpack(&joined.starts().find_map(|start| joined.code_at(start)).ok_or_else(damaged)?)
}

/// Reads every whole code in the text. After those comes a refusal for each code that is not whole.
pub(super) fn read_all(
    file: &[u8],
    budget: &mut Budget,
) -> Result<Vec<Result<Replay, Error>>, Error> {
    let (joined, mut games, mut refusals) = (Joined::of(file), Vec::new(), Vec::new());
    for start in joined.starts() {
        let (game, list) = match joined.code_at(start) {
            Some(code) => (unpack(&code), &mut games),
            None if joined.looks_like_a_code(start) => (Err(damaged()), &mut refusals),
            None => continue,
        };
        budget.spend_on(&game)?;
        list.push(game);
    }
    if file.len() > MAX_TEXT_BYTES && !games.is_empty() {
        let message = "only its first 4 MiB are searched for share codes; split it";
        refusals.push(Err(Error::new(ErrorKind::TooLarge, message)));
    }
    games.append(&mut refusals);
    Ok(games)
}

/// `code` is a version and a packed game.
fn unpack(code: &[u8]) -> Result<Replay, Error> {
    match code {
        [1..=VERSION, packed @ ..] => {
            match decompress_to_vec_with_limit(packed, MAX_UNPACKED_BYTES) {
                Ok(game) => bare::read(&game),
                Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
                Err(_) => Err(damaged()),
            }
        }
        [version @ 1..=u8::MAX, ..] => {
            let message =
                format!("code version {version} is newer than this blocktape; upgrade it");
            Err(Error::new(ErrorKind::Newer, message))
        }
        _ => Err(damaged()),
    }
}
