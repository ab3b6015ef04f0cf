//! Openers: the shapes that people learn for their first bags, and telling which one a game built.

use crate::engine::{Cells, Lock, Piece, Row, Spin, VISIBLE};
use crate::error::Error;
use crate::replay::{Claim, Replay};
use crate::search::Placement;
use crate::text::printable;

#[derive(Clone, Debug)]
pub(crate) struct Opener {
    pub name: String,
    /// The first clear that the opener is built for.
    pub goal: Claim,
    /// The pieces that each bag adds, before any row is cleared. There is at least one bag.
    pub bags: Vec<Vec<Placement>>,
}

/// The opener that a game built.
pub(super) struct Opening {
    pub name: String,
    /// How many of the game's first pieces went into the opener.
    pieces: u32,
}

impl Opener {
    pub fn built_in() -> Vec<Self> {
        Self::read_all(include_str!("openers.txt")).expect("a test reads them")
    }

    /// Each opener in the text, and then its mirror image.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Error> {
        let (mut all, text) = (Vec::new(), format!("\n{text}"));
        for entry in text.split("\n##").skip(1) {
            let (name, body) = entry.split_once('\n').unwrap_or((entry, ""));
            let name = format!("{:.20}", printable(name.trim()));
            let opener = Self::read(&name, body)
                .map_err(|error| Error::invalid(format!("{name}: {}", error.message)))?;
            let mirrored = opener.mirrored();
            all.extend([opener, mirrored]);
        }
        if all.is_empty() {
            Err(Error::invalid("it has no line with `##` and a name"))
        } else {
            Ok(all)
        }
    }

    /// Each board is read as a script with the goal, so it may be written in any way that a script's may.
    fn read(name: &str, body: &str) -> Result<Self, Error> {
        let lines: Vec<&str> = body.lines().collect();
        let mut parts =
            lines.split(|line| line.trim().eq_ignore_ascii_case("board")).map(|it| it.join("\n"));
        let head = parts.next().unwrap_or_default();
        let script =
            |board: String| format!("rules modern\n{head}\nboard\n{board}").parse::<Replay>();
        let boards = parts.map(script).collect::<Result<Vec<_>, _>>()?;
        let goal = boards.first().and_then(|it| it.header().goal.clone());
        let goal = goal.ok_or_else(|| {
            Error::invalid("it needs a `goal`, and then a `board` on a line of its own")
        })?;
        let bags =
            boards.iter().map(|it| pieces_in(it.setup().rows())).collect::<Result<_, _>>()?;
        Ok(Self { name: name.to_owned(), goal: goal.claim, bags })
    }

    fn mirrored(&self) -> Self {
        let mirror = |placement: &Placement| {
            let cells = placement.cells().map(|(x, y)| (9 - x, y));
            let mirrored = Placement::with_cells(placement.piece().mirrored(), cells, Spin::None);
            mirrored.expect("a piece's mirror image is a piece")
        };
        Self {
            bags: self.bags.iter().map(|bag| bag.iter().map(mirror).collect()).collect(),
            ..self.clone()
        }
    }
}

fn pieces_in(rows: &[Row]) -> Result<Vec<Placement>, Error> {
    let tiles = || {
        let rows = rows.iter().zip(VISIBLE as i32 - rows.len() as i32..);
        rows.flat_map(|(row, y)| row.iter().zip(0..).map(move |(&tile, x)| (tile, (x, y))))
    };
    let placement = |piece: Piece| {
        let cells: Vec<_> = tiles().filter(|it| it.0 == piece.letter()).map(|it| it.1).collect();
        let placement =
            Cells::try_from(cells).ok().and_then(|it| Placement::with_cells(piece, it, Spin::None));
        placement.ok_or_else(|| {
            Error::invalid(format!("the cells marked {piece} are not one {piece} piece"))
        })
    };
    let is_there = |piece: &Piece| tiles().any(|(tile, _)| tile == piece.letter());
    let pieces =
        Piece::ALL.into_iter().filter(is_there).map(placement).collect::<Result<Vec<_>, _>>()?;
    if pieces.is_empty() {
        Err(Error::invalid("a board has no piece's letters in it"))
    } else {
        Ok(pieces)
    }
}

impl Opening {
    /// The opener whose first shape a game's first locks make, whichever pieces make it. Where
    /// several fit, it is the one that explains the most pieces.
    pub fn of(locks: &[Lock], openers: &[Opener]) -> Option<Self> {
        let (mut risen, mut cells) = (0, Vec::new());
        for lock in locks.iter().take_while(|lock| lock.rows() == 0) {
            cells.extend(lock.cells().map(|(x, y)| (x, y + risen)));
            risen += lock.risen() as i32;
        }
        let opening = |opener: &Opener| {
            let shape = |bags: &[Vec<Placement>]| -> Vec<_> {
                bags.iter().flatten().flat_map(Placement::cells).collect()
            };
            let (first, whole) = (shape(&opener.bags[..1]), shape(&opener.bags));
            let inside = cells.iter().take_while(|cell| whole.contains(cell)).count() / 4;
            let is_built = first.iter().all(|cell| cells[..4 * inside].contains(cell));
            is_built.then(|| Self { name: opener.name.clone(), pieces: inside as u32 })
        };
        openers.iter().rev().filter_map(opening).max_by_key(|it| it.pieces)
    }

    pub fn has(&self, lock: &Lock) -> bool {
        lock.number() <= self.pieces
    }
}
