//! The events that bear on a game: keys, and attacks from the other side.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::engine::{Action, MAX_INCOMING, WIDTH};
use crate::error::Error;
use crate::formats::imports::json::parse;
use crate::formats::imports::{damaged, not_understood};

#[derive(Deserialize)]
pub(super) struct RawEvent<'a> {
    pub frame: u32,
    #[serde(rename = "type")]
    pub kind: &'a str,
    #[serde(borrow)]
    pub data: &'a RawValue,
}

#[derive(Clone, Copy)]
pub(super) enum FileEvent {
    Key(GameKey),
    /// An attack arrives, and can be cancelled.
    Attack(Attack),
    /// The attack with this id starts the wait after which it may rise.
    Confirm(u32),
}

#[derive(Clone, Copy)]
pub(super) struct GameKey {
    pub action: Action,
    pub is_down: bool,
    /// How far into its frame it came, from 0 to 1.
    pub subframe: f64,
    /// Whether it was held from before the game began.
    pub is_hoisted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub id: u32,
    pub lines: u16,
    /// Only the old layout says where the hole is.
    pub hole: Option<u8>,
    /// The number of the last of our own attacks that the sender had received. The old layout has none.
    pub acknowledges: Option<u32>,
}

#[derive(Deserialize)]
struct RawKey<'a> {
    key: &'a str,
    #[serde(default)]
    subframe: f64,
    #[serde(default)]
    hoisted: bool,
}

/// An `ige` event wraps its news in several of these: one more in the old layout than in the new.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(rename = "type", default)]
    kind: &'a str,
    cid: Option<u32>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawAttack {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    amt: u32,
    column: Option<u8>,
    iid: Option<u32>,
    ackiid: Option<u32>,
    size: Option<u32>,
}

/// `end` is the frame at which the game ends.
pub(super) fn read(raw: &[RawEvent], end: u32) -> Result<Vec<(u32, FileEvent)>, Error> {
    if !raw.iter().map(|event| event.frame).chain([end]).is_sorted() {
        return Err(damaged("its events are out of order"));
    }
    let mut events = Vec::new();
    for RawEvent { frame, kind, data } in raw {
        let event = match *kind {
            "keydown" | "keyup" => key(parse(data.get())?, *kind == "keydown"),
            "ige" => interaction(parse(data.get())?)?,
            _ => None,
        };
        events.extend(event.map(|event| (*frame, event)));
    }
    Ok(events)
}

/// `None` for a key that moves nothing, such as the one for chat.
fn key(RawKey { key, subframe, hoisted }: RawKey, is_down: bool) -> Option<FileEvent> {
    let action = match key {
        "moveLeft" => Action::Left,
        "moveRight" => Action::Right,
        "softDrop" => Action::Down,
        "hardDrop" => Action::Drop,
        "rotateCW" => Action::Cw,
        "rotateCCW" => Action::Ccw,
        "rotate180" => Action::Flip,
        "hold" => Action::Hold,
        _ => return None,
    };
    Some(FileEvent::Key(GameKey {
        action,
        is_down,
        subframe: subframe.clamp(0.0, 1.0),
        is_hoisted: hoisted,
    }))
}

fn interaction(outer: Envelope) -> Result<Option<FileEvent>, Error> {
    let Envelope { kind, cid, data } = match outer {
        Envelope { kind: "ige", data: Some(inner), .. } => parse(inner.get())?,
        outer => outer,
    };
    let Some(data) = data.filter(|_| kind.starts_with("interaction")) else { return Ok(None) };
    let RawAttack { kind: subject, amt, column, iid, ackiid, size } = parse(data.get())?;
    let id = iid.or(cid).unwrap_or(0);
    if subject != "garbage" {
        Ok(None)
    } else if size.is_some_and(|size| size != 1) {
        Err(not_understood("TETR.IO's garbage with wide holes"))
    } else if amt > MAX_INCOMING || column.is_some_and(|hole| usize::from(hole) >= WIDTH) {
        Err(damaged("an attack is too large, or has its hole off the board"))
    } else if kind == "interaction_confirm" {
        Ok(Some(FileEvent::Confirm(id)))
    } else {
        Ok(Some(FileEvent::Attack(Attack {
            id,
            lines: amt as u16,
            hole: column,
            acknowledges: ackiid,
        })))
    }
}
