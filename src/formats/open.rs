//! Finding all the games in whatever was opened, pasted or dropped.

use super::archive::{self, Member};
use super::limit::{Budget, within_limit};
use super::{Rounds, any, imports, recording, script, share};
use crate::error::{Error, ErrorKind};
use crate::replay::Replay;
use crate::text::{decode, printable};

/// A file with one of these extensions is meant to be a game, so failing to read it is an error.
const GAME_EXTENSIONS: [&str; 4] = ["replay", "script", "ttr", "ttrm"];
/// A file with one of these extensions may as well hold something else.
const OTHER_EXTENSIONS: [&str; 6] = ["txt", "json", "zip", "gz", "tgz", "tar"];
/// An archive may hold archives, as a zip of `.ttrm.gz` files does, but those may hold none.
const MAX_NESTING: u32 = 2;
const MAX_NAME_CHARACTERS: usize = 200;

/// All that one file holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opened {
    /// There is at least one entry. A game that is refused keeps its place among the others.
    pub games: Vec<OpenedGame>,
    /// Doubts about a script that could still be read.
    pub warnings: Vec<Error>,
}

#[derive(Clone, Debug)]
pub(crate) struct OpenedGame {
    /// A refusal names the archive's member and the round, where there are several.
    pub replay: Result<Replay, Error>,
    /// In seconds since 1970, if the file says.
    pub played_at: Option<u64>,
    /// The game's place in its match or its list of codes, counting from 1.
    pub round: usize,
    /// The name of the archive's member that it is in, if it has one.
    pub member: Option<String>,
}

/// Reads a recording, a script, a text with any number of share codes and Jstris codes, a TETR.IO
/// or Jstris replay, or a zip, gzip or tar file of any of those.
///
/// Returns an error if the file as a whole is refused, which includes a file of one game that is.
pub(crate) fn open(file: &[u8]) -> Result<Opened, Error> {
    open_within(file, None, 0, &mut Budget::default())?.or_refusal()
}

/// Opens a file that was only found in a folder. Returns `None` if it is not meant to hold games.
pub(crate) fn open_if_games(name: &str, file: &[u8]) -> Option<Result<Opened, Error>> {
    if !is_worth_opening(name, file) {
        return None;
    }
    match open_within(file, Some(name), 0, &mut Budget::default()).and_then(Opened::or_refusal) {
        Err(error) if error.kind() == ErrorKind::Empty && !is_named_as_a_game(name) => None,
        opened => Some(opened),
    }
}

/// Returns whether a file of this name is worth reading, when a folder or an archive is searched.
pub(crate) fn may_hold_games(name: &str) -> bool {
    // Hidden files include the `._` copies that macOS adds to an archive.
    let is_hidden =
        name.split('/').any(|part| part.starts_with('.') && !matches!(part, "." | ".."));
    !is_hidden && (is_named_as_a_game(name) || has_extension_among(name, &OTHER_EXTENSIONS))
}

/// Returns whether the file seems meant to hold games, so that [`open`]'s error is worth showing.
pub(crate) fn looks_like_games(file: &[u8]) -> bool {
    has_signs_of_games(file)
        || script::starts_like_one(file)
        || imports::is_json(&decode(file))
        || imports::explain_an_address(file).is_some()
}

fn is_worth_opening(name: &str, file: &[u8]) -> bool {
    let is_readable_json = || matches!(imports::read(file), Some(Ok(_)));
    is_named_as_a_game(name) || has_signs_of_games(file) || is_readable_json()
}

fn has_signs_of_games(file: &[u8]) -> bool {
    archive::is_archive(file)
        || recording::is_recording(file)
        || imports::looks_like_a_replay(file)
        || share::looks_like_a_code(file)
}

pub(crate) fn is_named_as_a_game(name: &str) -> bool {
    has_extension_among(name.strip_suffix(".gz").unwrap_or(name), &GAME_EXTENSIONS)
}

fn has_extension_among(name: &str, extensions: &[&str]) -> bool {
    let Some((_, found)) = name.rsplit_once('.') else { return false };
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}

/// `found_as` is the name of a file that was only found in a folder or an archive, and `nesting`
/// counts the archives that it is inside.
fn open_within(
    file: &[u8],
    found_as: Option<&str>,
    nesting: u32,
    budget: &mut Budget,
) -> Result<Opened, Error> {
    within_limit(file)?;
    if !archive::is_archive(file) {
        return open_plain(file, budget);
    } else if nesting == MAX_NESTING {
        return Err(Error::invalid("it has archives within archives; unpack it first"));
    }
    let mut opened = Opened::default();
    archive::unpack(file, may_hold_games, budget, &mut |member, budget| {
        // What a gzip file holds goes by that file's name.
        if let (Some(name), Ok(bytes)) = (member.name.as_deref().or(found_as), &member.bytes)
            && !is_worth_opening(name, bytes)
        {
            return Ok(());
        }
        opened.add_member(member, nesting + 1, budget)
    })?;
    Ok(opened)
}

fn open_plain(file: &[u8], budget: &mut Budget) -> Result<Opened, Error> {
    let mut opened = Opened::default();
    match imports::read(file) {
        Some(Ok(all)) => {
            for (round, played_at) in all.rounds.into_iter().zip(all.played_at) {
                budget.spend_on(&round)?;
                opened.push(round, played_at);
            }
            // A replay's JSON is no message, so it is not searched for share codes.
            if !imports::is_a_jstris_code(&decode(file)) {
                return Ok(opened);
            }
        }
        Some(Err(error)) => opened.push_refusal(error, budget)?,
        None if recording::is_recording(file) => return Opened::of(recording::read(file)?, budget),
        None => match script::read(file) {
            Ok(mut reading) => {
                let warnings = std::mem::take(&mut reading.warnings);
                return Ok(Opened { warnings, ..Opened::of(reading.whole()?, budget)? });
            }
            Err(_) if any::is_a_message_with_a_code(file) => {}
            Err(error) => return Err(imports::explain_an_address(file).unwrap_or(error)),
        },
    }
    for game in share::read_all(file, budget)? {
        opened.push(game, None);
    }
    if opened.games.is_empty() { Err(share::damaged()) } else { Ok(opened) }
}

impl From<Opened> for Rounds {
    fn from(opened: Opened) -> Self {
        let (rounds, played_at) =
            opened.games.into_iter().map(|it| (it.replay, it.played_at)).unzip();
        Self { rounds, played_at }
    }
}

impl Opened {
    fn of(game: Replay, budget: &mut Budget) -> Result<Self, Error> {
        let played_at = game.header().identity.map(|identity| identity.began);
        let (mut opened, game) = (Self::default(), Ok(game));
        budget.spend_on(&game)?;
        opened.push(game, played_at);
        Ok(opened)
    }

    /// Turns a file of no game, or of one that is refused, into an error.
    fn or_refusal(self) -> Result<Self, Error> {
        match &self.games[..] {
            [] => Err(Error::new(ErrorKind::Empty, "the archive holds no game or replay")),
            [OpenedGame { replay: Err(error), .. }] => Err(error.clone()),
            _ => Ok(self),
        }
    }

    fn push(&mut self, replay: Result<Replay, Error>, played_at: Option<u64>) {
        self.games.push(OpenedGame {
            replay,
            played_at,
            round: self.games.len() + 1,
            member: None,
        });
    }

    fn push_refusal(&mut self, error: Error, budget: &mut Budget) -> Result<(), Error> {
        let refusal = Err(error);
        budget.spend_on(&refusal)?;
        self.games.push(OpenedGame { replay: refusal, played_at: None, round: 1, member: None });
        Ok(())
    }

    /// Returns an error only when the budget is spent, since one bad member spoils no other.
    fn add_member(
        &mut self,
        member: Member,
        nesting: u32,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let name = member.name.as_ref().map(|it| printable(&format!("{it:.MAX_NAME_CHARACTERS$}")));
        let in_member = |error: Error| match &name {
            Some(name) => Error::new(error.kind(), format!("{name}: {error}")),
            None => error,
        };
        let found_as = member.name.as_deref();
        match member.bytes.and_then(|bytes| open_within(&bytes, found_as, nesting, budget)) {
            Ok(Opened { games, warnings }) => {
                self.warnings.extend(warnings.into_iter().map(in_member));
                for game in games {
                    let (replay, member) = (game.replay.map_err(in_member), game.member);
                    self.games.push(OpenedGame { replay, member: member.or(name.clone()), ..game });
                }
                Ok(())
            }
            Err(error) => {
                budget.check()?;
                self.push_refusal(in_member(error), budget)
            }
        }
    }
}
