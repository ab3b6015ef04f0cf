//! Everything that is fixed before a game's first tick.

use std::sync::Arc;

use super::action::Action;
use super::board::{EMPTY_ROW, Row, is_full, is_tile, row_text};
use super::carried::Carried;
use super::fact::Source;
use super::kind::{Kind, Mode};
use super::piece::Piece;
use super::room::RoomOptions;
use super::rulebook::Rulebook;
use super::rules::{Properties, Rules};
use super::seat::Seat;
use crate::error::Error;
use crate::text::quoted;

pub(crate) const MAX_LEVEL: u32 = 20;
pub(crate) const MAX_GARBAGE: u32 = 1000;
pub(crate) const MAX_SPRINT_LINES: u32 = 1000;
const NO_BOARD_IN_DIG: &str = "a dig game makes its own board, so it takes no `board`";

/// How a game starts. It can hold only what its rules allow.
///
/// ```
/// use blocktape::{Game, Mode, Piece, Rules, Setup};
///
/// let setup = Setup::new(Rules::Modern).with_seed(42).with_mode(Mode::Sprint)?;
/// assert_eq!(Game::new(&setup).piece(), Some(Piece::T));
/// assert!(Setup::new(Rules::Classic).with_level(5).is_err());
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    kind: Kind,
    is_a_match: bool,
    source: Option<Source>,
    /// The options of a TETR.IO game. A game that was stored without any has the league's.
    room: RoomOptions,
    /// Each of [`Carried::ALL`].
    carried: [u32; 4],
    level: u32,
    seed: u64,
    held: Option<Piece>,
    pub(super) pieces: Arc<[Piece]>,
    /// Top first and bottom-aligned; none is full, and the first is not empty.
    board: Vec<Row>,
}

impl Setup {
    /// A game on an empty board, at level 1 and with seed 0. It is endless, or practice under the
    /// league rules.
    pub fn new(rules: Rules) -> Self {
        let mode = rules.properties().modes.first().copied().unwrap_or(Mode::Endless);
        Self::of(Kind::modern(mode).under(rules))
    }

    pub(crate) fn of(kind: Kind) -> Self {
        Self {
            kind,
            is_a_match: false,
            source: None,
            room: RoomOptions::LEAGUE,
            carried: Carried::ALL.map(Carried::usual),
            level: 1,
            seed: 0,
            held: None,
            pieces: Arc::new([]),
            board: Vec::new(),
        }
    }

    /// Sets the seed that decides the order of the pieces.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets pieces to be dealt before the seed's.
    #[must_use]
    pub fn with_pieces(self, pieces: &[Piece]) -> Self {
        Self { pieces: pieces.into(), ..self }
    }

    /// In this mode, for one player. Dig gets 18 rows of garbage.
    ///
    /// # Errors
    ///
    /// If the rules lack the mode, or the mode is dig and there is a starting board.
    pub fn with_mode(self, mode: Mode) -> Result<Self, Error> {
        let Properties { name, modes, .. } = self.rules().properties();
        self.needs_modern("mode", !modes.is_empty())?;
        if !modes.contains(&mode) {
            let known = modes.iter().map(Mode::to_string).collect::<Vec<_>>().join(" or ");
            return Err(Error::invalid(format!(
                "the {name} rules have no {mode} mode; choose {known}, or use the modern rules"
            )));
        } else if mode == Mode::Dig && !self.board.is_empty() {
            return Err(Error::invalid(NO_BOARD_IN_DIG));
        }
        Ok(Self { kind: Kind::modern(mode).under(self.rules()), is_a_match: false, ..self })
    }

    /// With this many rows to dig.
    ///
    /// # Errors
    ///
    /// If the mode is not dig, or they are not from 1 to 1,000.
    pub fn with_garbage(self, garbage: u32) -> Result<Self, Error> {
        if self.mode() != Mode::Dig {
            return Err(Error::invalid("`garbage` is only for dig games; add `mode dig`"));
        } else if !(1..=MAX_GARBAGE).contains(&garbage) {
            return Err(Error::invalid(format!(
                "the garbage {garbage} is not from 1 to {MAX_GARBAGE}"
            )));
        }
        Ok(Self { kind: Kind::dig(garbage), ..self })
    }

    /// With this many lines to clear.
    pub(crate) fn with_lines(self, lines: u32) -> Result<Self, Error> {
        if self.mode() != Mode::Sprint {
            return Err(Error::invalid("`lines` is only for sprints; add `mode sprint`"));
        } else if !(1..=MAX_SPRINT_LINES).contains(&lines) {
            let message = format!("a sprint has from 1 to {MAX_SPRINT_LINES} lines, not {lines}");
            return Err(Error::invalid(message));
        }
        Ok(Self { kind: Kind::sprint(lines), ..self })
    }

    /// As a game that was played elsewhere, which facts drive until a `handover`.
    pub(crate) fn with_source(self, source: Source) -> Result<Self, Error> {
        self.needs_modern("source", self.rules().properties().has_srs)?;
        Ok(Self { source: Some(source), ..self })
    }

    pub(crate) fn source(&self) -> Option<Source> {
        self.source
    }

    /// With the options of the TETR.IO room that the game was played in.
    pub(crate) fn with_room(self, room: RoomOptions) -> Result<Self, Error> {
        if self.source != Some(Source::Tetrio) {
            return Err(Error::invalid("`options` is only for TETR.IO games; add `source tetrio`"));
        }
        Ok(Self { room, ..self })
    }

    pub(crate) fn room(&self) -> RoomOptions {
        self.room
    }

    /// Returns the rules that the game is played by. An imported game has its own until a handover.
    pub(crate) fn rulebook(&self) -> Rulebook {
        match self.source {
            Some(Source::Tetrio) => Rulebook::of_a_room(self.room),
            Some(Source::Jstris) => Rulebook::JSTRIS,
            None => *self.rules().rulebook(),
        }
    }

    /// Starting with this figure, as if in the middle of a match.
    pub(crate) fn with_carried(mut self, figure: Carried, value: u32) -> Result<Self, Error> {
        let Properties { name, .. } = self.rules().properties();
        if !self.can_carry(figure) {
            return Err(Error::invalid(format!(
                "`{figure}` is for league games, and this one is {name}; add `rules league`"
            )));
        } else if value > figure.most() {
            let most = figure.most();
            return Err(Error::invalid(format!("`{figure}` is from 0 to {most}, not {value}")));
        }
        self.carried[figure as usize] = value;
        Ok(self)
    }

    /// Every game with attack has streaks, but only a league game has growth and an opening.
    pub(super) fn can_carry(&self, figure: Carried) -> bool {
        let properties = self.rules().properties();
        match figure {
            Carried::Chain | Carried::Combo => properties.has_attack,
            Carried::Elapsed | Carried::Opening => {
                properties.has_chain || self.source == Some(Source::Tetrio)
            }
        }
    }

    pub(crate) fn carried(&self, figure: Carried) -> u32 {
        self.carried[figure as usize]
    }

    /// Returns the carried figures that differ from those at the start of a whole game.
    pub(crate) fn unusual_carried(&self) -> impl Iterator<Item = (Carried, u32)> + use<> {
        Carried::ALL
            .into_iter()
            .zip(self.carried)
            .filter(|&(figure, value)| value != figure.usual())
    }

    /// For this many players. Two make a match, which a [`Recorder`](crate::Recorder) can play.
    ///
    /// # Errors
    ///
    /// If they are not 1 or 2, or are 2 and the mode is not versus.
    pub fn with_players(self, players: u32) -> Result<Self, Error> {
        match players {
            2 if self.mode() != Mode::Versus => {
                Err(Error::invalid("`players 2` is only for versus; add `mode versus`"))
            }
            1 | 2 => Ok(Self { is_a_match: players == 2, ..self }),
            _ => Err(Error::invalid(format!("a game has 1 or 2 players, not {players}"))),
        }
    }

    /// A match on an empty board, at level 1.
    pub(crate) fn of_a_match(rules: Rules, seed: u64) -> Self {
        Self { is_a_match: true, seed, ..Self::of(Kind::modern(Mode::Versus).under(rules)) }
    }

    /// The same for one player.
    pub(crate) fn alone(self) -> Self {
        Self { is_a_match: false, ..self }
    }

    /// With this piece in the hold, which may be used at once.
    ///
    /// # Errors
    ///
    /// If the rules have no hold.
    pub fn with_held(self, piece: Piece) -> Result<Self, Error> {
        self.needs_modern("held", self.rules().allows(Action::Hold))?;
        Ok(Self { held: Some(piece), ..self })
    }

    /// Starting at this level.
    ///
    /// # Errors
    ///
    /// If the rules have no levels, or it is not from 1 to 20.
    pub fn with_level(self, level: u32) -> Result<Self, Error> {
        self.needs_modern("level", self.rules().properties().has_levels)?;
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Error::invalid(format!("the level {level} is not from 1 to {MAX_LEVEL}")));
        }
        Ok(Self { level, ..self })
    }

    /// With these bottom rows, top first, each ten of `.IJLOSTZX`.
    ///
    /// # Errors
    ///
    /// If a row is full or is not such a row, the rules allow fewer, or the mode is dig.
    pub fn with_board(self, rows: &[&str]) -> Result<Self, Error> {
        let rows = rows.iter().map(|row| row.as_bytes().try_into().map_err(|_| not_a_row(row)));
        self.with_rows(&rows.collect::<Result<Vec<Row>, _>>()?)
    }

    pub(crate) fn with_rows(self, rows: &[Row]) -> Result<Self, Error> {
        let properties = self.rules().properties();
        if self.mode() == Mode::Dig && self.source.is_none() {
            return Err(Error::invalid(NO_BOARD_IN_DIG));
        } else if rows.len() > properties.board_rows {
            let (height, rules, most) = (rows.len(), properties.name, properties.board_rows);
            let message = format!("this board has {height} rows; {rules} allows at most {most}");
            return Err(Error::invalid(message));
        } else if let Some(row) = rows.iter().find(|row| !row.iter().copied().all(is_tile)) {
            return Err(not_a_row(row));
        } else if let Some(row) = rows.iter().find(|row| is_full(row)) {
            return Err(Error::invalid(format!(
                "the row {} is full; leave a gap in it",
                quoted(row)
            )));
        }
        let board = rows.iter().copied().skip_while(|row| *row == EMPTY_ROW).collect();
        Ok(Self { board, ..self })
    }

    fn needs_modern(&self, word: &str, is_allowed: bool) -> Result<(), Error> {
        if is_allowed {
            return Ok(());
        }
        let rules = self.rules().properties().name;
        Err(Error::invalid(format!(
            "`{word}` is for modern games, and this one is {rules}; add `rules modern`"
        )))
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.kind.rules
    }

    /// Always endless in classic.
    pub fn mode(&self) -> Mode {
        self.kind.mode
    }

    /// The level at the start; always 1 in classic.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// What decides the pieces after the named ones.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The pieces that are dealt before the seed's.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The rows to dig, in that mode.
    pub fn garbage(&self) -> Option<u32> {
        self.kind.garbage()
    }

    /// 2 for a match, and otherwise 1.
    pub fn players(&self) -> u32 {
        self.seats().len() as u32
    }

    pub(crate) fn is_a_match(&self) -> bool {
        self.is_a_match
    }

    pub(crate) fn seats(&self) -> &'static [Seat] {
        if self.is_a_match { &Seat::BOTH } else { &[Seat::One] }
    }

    /// The piece that starts in the hold.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// The starting rows, from the highest filled one down.
    pub fn board(&self) -> impl Iterator<Item = &str> {
        self.board.iter().map(row_text)
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.board
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether the seed alone decides what the player meets.
    pub(crate) fn is_plain(&self) -> bool {
        self.pieces.is_empty()
            && self.board.is_empty()
            && self.held.is_none()
            && self.unusual_carried().next().is_none()
    }
}

fn not_a_row(row: impl AsRef<[u8]>) -> Error {
    Error::invalid(format!("{} is not a row of ten of .IJLOSTZX", quoted(row)))
}
