//! The protocol's messages, and its way of naming a placement.

use std::io::{self, BufRead, Read};

use serde::{Deserialize, Serialize};

use crate::engine::{Piece, Rulebook, Spin, VISIBLE};
use crate::search::Placement;

pub(super) const LONGEST_LINE: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
        /// This is our addition to the protocol: the id of any rules but the modern ones.
        #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
        rules: serde_json::Value,
    },
    Start(StartMessage),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: Played,
    },
    NewPiece {
        piece: Letter,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: serde_json::Value,
        #[serde(default)]
        author: serde_json::Value,
        #[serde(default)]
        features: serde_json::Value,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Played>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StartMessage {
    pub hold: Option<Letter>,
    /// The piece in play first.
    pub queue: Vec<Letter>,
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    /// This is our addition to the protocol, for rules under which a chain's length matters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chain: Option<u32>,
    /// The bottom row first.
    pub board: Vec<Vec<Option<String>>>,
    #[serde(default)]
    pub randomizer: Randomizer,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Randomizer {
    SevenBag {
        bag_state: Vec<Letter>,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Letter(pub Piece);

impl TryFrom<String> for Letter {
    type Error = crate::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<Letter> for String {
    fn from(Letter(piece): Letter) -> Self {
        piece.to_string()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Played {
    location: Location,
    #[serde(default)]
    spin: SpinName,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Letter,
    orientation: Orientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SpinName {
    #[default]
    None,
    Mini,
    Full,
}

impl Location {
    /// The cells are sorted, and their rows count down as ours do.
    fn cells(self) -> [(i32, i32); 4] {
        let mut cells = match self.piece.0 {
            Piece::I => [(0, 0), (-1, 0), (1, 0), (2, 0)],
            Piece::J => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
            Piece::L => [(0, 0), (-1, 0), (1, 0), (1, 1)],
            Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Piece::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
            Piece::T => [(0, 0), (-1, 0), (1, 0), (0, 1)],
            Piece::Z => [(0, 0), (1, 0), (0, 1), (-1, 1)],
        };
        for _ in 0..self.orientation as u8 {
            cells = cells.map(|(x, y)| (y, -x));
        }
        cells =
            cells.map(|(x, y)| (i32::from(self.x) + x, VISIBLE as i32 - 1 - i32::from(self.y) - y));
        cells.sort_unstable();
        cells
    }
}

impl Played {
    pub fn of(placement: Placement) -> Self {
        use Orientation::{East, North, South, West};
        let orientation = [North, East, South, West][usize::from(placement.facing())];
        let origin = Location { piece: Letter(placement.piece()), orientation, x: 0, y: 0 };
        let (from, to) = (origin.cells()[0], placement.cells()[0]);
        let spin = match placement.spin() {
            Spin::None => SpinName::None,
            Spin::Mini => SpinName::Mini,
            Spin::Full => SpinName::Full,
        };
        Self {
            location: Location { x: (to.0 - from.0) as i16, y: (from.1 - to.1) as i16, ..origin },
            spin,
        }
    }

    pub fn piece(self) -> Piece {
        self.location.piece.0
    }

    /// Returns `None` if it is off the board. A spin of a piece other than the T is a mini under
    /// rules that have such spins, and otherwise none, whatever the bot's own rules say.
    pub fn placement(self, rulebook: &Rulebook) -> Option<Placement> {
        let spin = match (self.location.piece.0, self.spin) {
            (Piece::T, SpinName::Mini) => Spin::Mini,
            (Piece::T, SpinName::Full) => Spin::Full,
            (_, SpinName::Mini | SpinName::Full) if rulebook.has_all_spins() => Spin::Mini,
            _ => Spin::None,
        };
        Placement::with_cells(self.location.piece.0, self.location.cells(), spin)
    }
}

/// The next line, trimmed, or `None` at the end. One that is too long is an error.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    } else if line.len() > LONGEST_LINE {
        return Err(io::Error::other("a line is over the limit of 1 MiB"));
    }
    Ok(Some(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii().to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Stack;

    #[test]
    fn every_placement_comes_back_from_its_name_and_rows_count_from_the_floor() {
        for placement in Piece::ALL.into_iter().flat_map(|piece| Stack::default().placements(piece))
        {
            assert_eq!(Played::of(placement).placement(&Rulebook::MODERN), Some(placement));
        }
        let named = |location: &str| {
            let played: Played =
                serde_json::from_str(&format!(r#"{{"location": {location}}}"#)).unwrap();
            played.placement(&Rulebook::MODERN).map(|it| it.cells())
        };
        let upright = named(r#"{"type": "S", "orientation": "west", "x": 1, "y": 1}"#);
        assert_eq!(upright, Some([(0, 17), (0, 18), (1, 18), (1, 19)]));
        assert_eq!(named(r#"{"type": "I", "orientation": "north", "x": 8, "y": 0}"#), None);
        assert_eq!(named(r#"{"type": "I", "orientation": "east", "x": 0, "y": 39}"#), None);
    }
}
