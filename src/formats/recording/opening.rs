//! A recording's first record. Frozen: the order of fields and the codes are the format.

use serde::{Deserialize, Serialize};

use super::claims::Expect;
use super::stop::{BAD_RECORD, Stop, code_of, look_up};
use super::v2::FIRST_OPTIONAL;
use crate::engine::{
    Carried, HEIGHT, MAX_ROOM_OPTION, Mode, Piece, RoomOptions, Rules, Seat, Setup, Source, WIDTH,
    is_full, is_tile,
};
use crate::formats::codec::{decode, decode_start, encode};
use crate::replay::{Bookmark, Comment, Goal, Header, Id, Identity, Origin, OtherBoard, Players};
use crate::text::quoted;
use crate::word::Word;

const MODES: [Mode; 7] = [
    Mode::Endless,
    Mode::Marathon,
    Mode::Sprint,
    Mode::Ultra,
    Mode::Practice,
    Mode::Dig,
    Mode::Versus,
];
const ORIGINS: [Origin; 7] = [
    Origin::Fresh,
    Origin::Seeded,
    Origin::Scripted,
    Origin::Raced,
    Origin::Continued,
    Origin::TakenOver,
    Origin::Imported,
];
const SOURCES: [Source; 2] = [Source::Tetrio, Source::Jstris];

const HELD: u8 = 0;
const GARBAGE: u8 = 1;
const PLAYERS: u8 = 2;
const LINES: u8 = 3;
const SOURCE: u8 = 4;
const CARRIED: u8 = 5;
const REPEATS_UNKNOWN: u8 = 128;
const IDENTITY: u8 = 129;
const CONTINUES: u8 = 130;
const ORDER: u8 = 131;
const GOAL: u8 = 132;
const NAMES: u8 = 133;
const KNOWN_FAILURE: u8 = 134;
const ROOM_OPTIONS: u8 = 135;
const BOOKMARK: u8 = 136;
const OTHER_BOARD: u8 = 137;

/// All of format 1's header. In format 2 a list of [`Part`]s follows.
#[derive(Serialize, Deserialize)]
struct Opening<'a> {
    rules: &'a str,
    mode: u8,
    level: u8,
    seed: u64,
    origin: u8,
    /// Letters.
    pieces: &'a [u8],
    /// Letters, ten to a row, top row first.
    board: &'a [u8],
}

/// A kind, and its bytes.
type Part = (u8, Vec<u8>);

pub(super) fn write(header: &Header) -> Vec<u8> {
    let setup = &header.setup;
    let pieces: Vec<u8> = setup.pieces().iter().map(|piece| piece.letter()).collect();
    let opening = Opening {
        rules: setup.rules().word(),
        mode: code_of(&MODES, setup.mode()),
        level: setup.level() as u8,
        seed: setup.seed(),
        origin: code_of(&ORIGINS, header.origin),
        pieces: &pieces,
        board: setup.rows().as_flattened(),
    };
    let mut parts: Vec<Part> = Vec::new();
    if let Some(piece) = setup.held() {
        parts.push((HELD, vec![piece.letter()]));
    }
    if let Some(rows) = setup.garbage() {
        parts.push((GARBAGE, encode(&rows)));
    }
    if setup.is_a_match() {
        parts.push((PLAYERS, encode(&setup.players())));
    }
    if let Some(lines) = setup.kind().unusual_lines() {
        parts.push((LINES, encode(&lines)));
    }
    if let Some(source) = setup.source() {
        parts.push((SOURCE, vec![code_of(&SOURCES, source)]));
    }
    if setup.unusual_carried().next().is_some() {
        parts.push((CARRIED, encode(&Carried::ALL.map(|figure| setup.carried(figure)))));
    }
    if setup.room() != RoomOptions::LEAGUE {
        parts.push((ROOM_OPTIONS, encode(&setup.room().values().map(|(_, value)| value))));
    }
    if !header.knows_repeats {
        parts.push((REPEATS_UNKNOWN, Vec::new()));
    }
    if let Some(Identity { id, home, began, continues, order }) = header.identity {
        parts.push((IDENTITY, encode(&(id.0.to_le_bytes(), home.0.to_le_bytes(), began))));
        if let Some(earlier) = continues {
            parts.push((CONTINUES, earlier.0.to_le_bytes().into()));
        }
        if order != began {
            parts.push((ORDER, encode(&order)));
        }
    }
    if let Some(goal) = &header.goal
        && let Some(expect) = Expect::of(&goal.claim)
    {
        parts.push((GOAL, encode(&(goal.within.unwrap_or(0), expect))));
    }
    if header.players != Players::default() {
        let own_seat = code_of(&Seat::BOTH, header.players.own_seat);
        parts.push((NAMES, encode(&(header.players.names(), own_seat))));
    }
    if header.is_a_known_failure {
        parts.push((KNOWN_FAILURE, Vec::new()));
    }
    if let Some(Bookmark { piece, comment }) = &header.bookmark {
        parts.push((BOOKMARK, encode(&(piece, comment.text().unwrap_or_default()))));
    }
    if let Some(OtherBoard { rows, pending }) = &header.other_board {
        parts.push((OTHER_BOARD, encode(&(pending, rows.as_flattened()))));
    }
    encode(&(opening, parts))
}

pub(super) fn read(body: &[u8], version: u8) -> Result<Header, Stop> {
    let (opening, rest): (Opening, _) = decode_start(body).ok_or(BAD_RECORD)?;
    let rules = Rules::from_word(opening.rules);
    let rules = rules.ok_or_else(|| Stop::Unknown(format!("rules {}", quoted(opening.rules))))?;
    if version == 1 {
        let (Ok(header), []) = (opening.header(rules), rest) else { return Err(BAD_RECORD) };
        return opening.add_board(Header { knows_repeats: false, ..header });
    }
    let mut header = opening.header(rules)?;
    for (kind, bytes) in decode::<Vec<(u8, &[u8])>>(rest).ok_or(BAD_RECORD)? {
        add_part(kind, bytes, &mut header)?;
    }
    let header = opening.add_board(header)?;
    if (header.setup.is_a_match() && header.goal.is_some())
        || !header.setup.seats().contains(&header.players.own_seat)
    {
        return Err(BAD_RECORD);
    }
    Ok(header)
}

impl Opening<'_> {
    fn header(&self, rules: Rules) -> Result<Header, Stop> {
        let mode = look_up(&MODES, "mode", self.mode)?;
        let origin = look_up(&ORIGINS, "origin", self.origin)?;
        Ok(Header::new(self.setup(rules, mode).ok_or(BAD_RECORD)?, origin))
    }

    fn setup(&self, rules: Rules, mode: Mode) -> Option<Setup> {
        let pieces: Option<Vec<_>> = self.pieces.iter().copied().map(Piece::from_letter).collect();
        let mut setup = Setup::new(rules).with_seed(self.seed).with_pieces(&pieces?);
        if (mode, self.level) != (setup.mode(), 1) {
            setup = setup.with_mode(mode).ok()?.with_level(self.level.into()).ok()?;
        }
        Some(setup)
    }

    /// It comes after the parts, since they say whether a dig may have one.
    fn add_board(&self, mut header: Header) -> Result<Header, Stop> {
        let (rows, []) = self.board.as_chunks::<WIDTH>() else { return Err(BAD_RECORD) };
        if !rows.is_empty() {
            header.setup = header.setup.with_rows(rows).or(Err(BAD_RECORD))?;
        }
        Ok(header)
    }
}

fn add_part(kind: u8, bytes: &[u8], header: &mut Header) -> Result<(), Stop> {
    let id = |bytes: [u8; 8]| Id(u64::from_le_bytes(bytes));
    match (kind, &mut header.identity) {
        (HELD, _) => {
            let piece = Piece::from_letter(value(bytes)?).ok_or(BAD_RECORD)?;
            header.setup = header.setup.clone().with_held(piece).or(Err(BAD_RECORD))?;
        }
        (GARBAGE, _) => {
            header.setup = header.setup.clone().with_garbage(value(bytes)?).or(Err(BAD_RECORD))?;
        }
        (PLAYERS, _) => {
            header.setup = header.setup.clone().with_players(value(bytes)?).or(Err(BAD_RECORD))?;
        }
        (LINES, _) => {
            header.setup = header.setup.clone().with_lines(value(bytes)?).or(Err(BAD_RECORD))?;
        }
        (SOURCE, _) => {
            let source = look_up(&SOURCES, "source", value(bytes)?)?;
            header.setup = header.setup.clone().with_source(source).or(Err(BAD_RECORD))?;
        }
        (CARRIED, _) => {
            let figures = Carried::ALL.into_iter().zip(value::<[u32; 4]>(bytes)?);
            for (figure, value) in figures.filter(|&(figure, value)| value != figure.usual()) {
                header.setup =
                    header.setup.clone().with_carried(figure, value).or(Err(BAD_RECORD))?;
            }
        }
        (ROOM_OPTIONS, _) => {
            let mut room = RoomOptions::LEAGUE;
            for ((_, option), value) in room.fields().into_iter().zip(value::<[u32; 16]>(bytes)?) {
                *option = Some(value).filter(|&it| it <= MAX_ROOM_OPTION).ok_or(BAD_RECORD)?;
            }
            header.setup = header.setup.clone().with_room(room).or(Err(BAD_RECORD))?;
        }
        (NAMES, _) => {
            let (names, own_seat): (_, u8) = value(bytes)?;
            header.players = Players::named(names, look_up(&Seat::BOTH, "seat", own_seat)?);
        }
        (GOAL, _) => {
            let (within, expect) = decode_start(bytes).ok_or(BAD_RECORD)?;
            let within = Some(within).filter(|&locks| locks > 0);
            header.goal = match Expect::read(expect).map(|(claim, _)| claim) {
                // A newer kind of goal changes nothing in the game.
                Err(Stop::Unknown(_)) => None,
                Ok(claim) if claim.why_not_for(&header.setup).is_some() => return Err(BAD_RECORD),
                claim => Some(Goal { claim: claim?, within }),
            };
        }
        (BOOKMARK, _) => {
            let (piece, comment) = value(bytes)?;
            let comment = Comment::new(comment).or(Err(BAD_RECORD))?;
            header.bookmark = Some(Bookmark { piece, comment });
        }
        (OTHER_BOARD, _) => {
            let (pending, tiles): (_, &[u8]) = value(bytes)?;
            let (rows, []) = tiles.as_chunks::<WIDTH>() else { return Err(BAD_RECORD) };
            if rows.len() > HEIGHT
                || rows.iter().any(is_full)
                || !tiles.iter().copied().all(is_tile)
            {
                return Err(BAD_RECORD);
            }
            header.other_board = Some(OtherBoard { rows: rows.into(), pending });
        }
        (KNOWN_FAILURE, _) => header.is_a_known_failure = true,
        (REPEATS_UNKNOWN, _) => header.knows_repeats = false,
        (IDENTITY, identity) => {
            let (game, home, began) = value(bytes)?;
            *identity = Some(Identity {
                id: id(game),
                home: id(home),
                began,
                continues: None,
                order: began,
            });
        }
        (CONTINUES, Some(identity)) => identity.continues = Some(id(value(bytes)?)),
        (ORDER, Some(identity)) => identity.order = value(bytes)?,
        (FIRST_OPTIONAL.., _) => {}
        _ => return Err(Stop::unknown("setup", kind)),
    }
    Ok(())
}

/// A later release may put more after it.
fn value<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Stop> {
    decode_start(bytes).map(|(value, _)| value).ok_or(BAD_RECORD)
}
