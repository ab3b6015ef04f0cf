//! The few facts of a recording that menus and scores need.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::dates;
use super::owner::Owner;
use super::puzzles::puzzle_id;
use super::ranking::RankFacts;
use crate::engine::{Game, Kind, Mode, Rules, Seat, Setup, Source, Status, Winner};
use crate::formats::recording;
use crate::render::figures::exact_time;
use crate::replay::{Cause, Fingerprint, Header, Id, Moment, Origin, Replay, deal_key};
use crate::search::solver::Standing;
use crate::study::Figures;
use crate::word::Word;

/// A game with fewer pieces is not worth going back to, unless it is the latest of its kind.
pub(crate) const WORTHWHILE_PIECES: u32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    id: u64,
    home: Option<u64>,
    continues: Option<u64>,
    /// When the game began, in seconds since 1970, if the file or its name tells.
    pub began: Option<u64>,
    pub(super) order: u64,
    #[serde(with = "by_word")]
    rules: Rules,
    #[serde(with = "by_word")]
    mode: Mode,
    /// The rows to dig, or the lines to clear.
    length: u32,
    pub(super) level: u32,
    is_daily: bool,
    /// `None` unless it is a puzzle.
    pub puzzle: Option<PuzzleResult>,
    /// The id of the puzzle that it is a try at, if that puzzle has no moves of its own.
    pub(super) puzzle_id: u64,
    /// `None` unless it is a match. The other figures are then those of the side that saved it.
    pub versus: Option<Box<MatchFacts>>,
    /// `None` unless it was imported, and has not been taken over.
    pub import: Option<Box<ImportFacts>>,
    pub seed: u64,
    #[serde(with = "by_word")]
    pub origin: Origin,
    has_a_plain_setup: bool,
    pub(super) is_from_release_1: bool,
    pub(super) plays_as_recorded: bool,
    pub is_cut_off: bool,
    #[serde(with = "by_word")]
    pub status: Status,
    pub score: u64,
    pub lines: u32,
    /// Garbage rows in a dig, and otherwise lines.
    progress: u32,
    pub pieces: u32,
    pub attack: u32,
    pub ticks: u32,
    pub(super) inputs: u32,
    /// Faults are counted only for a complete game that was read from its file.
    pub finesse_faults: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PuzzleResult {
    Open,
    Solved,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchFacts {
    pub players: [String; 2],
    own_seat: u8,
    /// Whether each player has topped out.
    is_over: [bool; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImportFacts {
    #[serde(with = "by_word")]
    pub source: Source,
    /// The players that the file names, from the side of whoever saved it.
    pub(super) names: Vec<String>,
    pub attack: u32,
    /// An import is compared only with the games that have the same [`deal_key`].
    pub(super) deal_key: u32,
    /// Two recordings with the same [`Fingerprint::checksum`] are one game.
    pub(super) checksum: u64,
}

impl ImportFacts {
    fn of(replay: &Replay, game: &Game) -> Option<Box<Self>> {
        let header = replay.header();
        let source = header.setup.source().filter(|_| header.origin == Origin::Imported)?;
        let (names, own) = (header.players.names(), header.players.own_seat);
        let names = [&names[own], &names[own.other()]].into_iter().filter(|it| !it.is_empty());
        Some(Box::new(Self {
            source,
            names: names.cloned().collect(),
            attack: game.attack(),
            deal_key: deal_key(&header.setup),
            checksum: Fingerprint::of(replay).checksum(),
        }))
    }
}

impl MatchFacts {
    fn of(header: &Header, game: &Game) -> Option<Box<Self>> {
        let has_lost = |seat: Seat| game.winner().is_some_and(|it| it.seat() != Some(seat));
        let players = Seat::BOTH.map(|seat| header.players.label(seat));
        Some(Box::new(Self {
            players,
            own_seat: game.seat()? as u8,
            is_over: Seat::BOTH.map(has_lost),
        }))
    }

    pub fn winner(&self) -> Option<Winner> {
        Winner::given(self.is_over)
    }

    pub fn own_seat(&self) -> Seat {
        if self.own_seat == 0 { Seat::One } else { Seat::Two }
    }

    fn result(&self) -> &'static str {
        match self.winner().map(Winner::seat) {
            None => "left",
            Some(None) => "drawn",
            Some(Some(seat)) if seat == self.own_seat() => "won",
            Some(Some(_)) => "lost",
        }
    }
}

/// A file with no id of its own is known by the FNV-1a hash of its setup, origin and
/// inputs. Later recordings name it by that, so the hash is frozen.
pub(crate) fn id_of(replay: &Replay) -> Id {
    if let Some(identity) = replay.header().identity {
        return identity.id;
    }
    let setup = replay.setup();
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut add = |bytes: &[u8]| {
        for &byte in bytes {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    };
    let (rules, mode, origin) = (setup.rules(), setup.mode(), replay.header().origin);
    let numbers = (setup.level(), setup.seed(), setup.garbage().unwrap_or(0), replay.end().tick);
    add(format!(
        "{rules} {mode} {origin} {} {} {} {} ",
        numbers.0, numbers.1, numbers.2, numbers.3
    )
    .as_bytes());
    add(setup.held().map_or("-", Word::word).as_bytes());
    setup.pieces().iter().for_each(|piece| add(&[piece.letter()]));
    add(setup.rows().as_flattened());
    for (figure, value) in setup.unusual_carried() {
        add(format!("{figure} {value} ").as_bytes());
    }
    for event in replay.events() {
        add(&event.tick.to_le_bytes());
        if setup.is_a_match() {
            add(event.seat.word().as_bytes());
        }
        match event.cause {
            Cause::Key(stroke) => add(stroke.action.word().as_bytes()),
            other => add(other.to_string().as_bytes()),
        }
    }
    Id(hash)
}

/// Returns a name such as `league practice`. Classic's name says its rules already, and the modern
/// rules go without saying.
pub(crate) fn name_with_rules(kind: Kind) -> String {
    match kind.rules() {
        Rules::Classic | Rules::Modern => kind.name(),
        other => format!("{} {}", other.properties().name, kind.name()),
    }
}

/// Says whether a game is the menu's daily game, played on its own day.
pub(crate) fn is_daily(header: &Header) -> bool {
    let today = header.identity.map(|identity| daily_setup(identity.began));
    header.origin == Origin::Seeded && today.as_ref() == Some(&header.setup)
}

/// `now` is in seconds since 1970.
pub(crate) fn daily_setup(now: u64) -> Setup {
    Setup::of(Kind::modern(Mode::Sprint)).with_seed(dates::daily_seed(now))
}

impl Summary {
    /// Returns `None` if the file is not a game that this release can read.
    pub(super) fn of_file(name: &Path, bytes: &[u8]) -> Option<Self> {
        let replay = Replay::from_bytes(bytes).ok()?.seen_from_its_own_seat();
        let game = replay.last();
        let mut summary = Self::new(id_of(&replay), replay.header(), &game, replay.end().events);
        summary.import = ImportFacts::of(&replay, &game);
        summary.is_from_release_1 = recording::is_format_1(bytes);
        summary.plays_as_recorded = replay.matches_its_digests();
        summary.is_cut_off = replay.cut_at().is_some();
        if summary.is_complete() {
            summary.finesse_faults = Figures::of(&replay).finesse_faults;
        }
        if let Some(goal) = &replay.header().goal {
            summary.puzzle_id = puzzle_id(&replay.until(Moment::default())).0;
            summary.puzzle = Some(match Standing::of(&replay, goal) {
                Standing::Open(_) => PuzzleResult::Open,
                Standing::Met(_) => PuzzleResult::Solved,
                Standing::Failed => PuzzleResult::Failed,
            });
        }
        if summary.began.is_none() {
            summary.began = name.to_str().and_then(dates::from_file_name);
            summary.order = summary.began.unwrap_or(0);
        }
        Some(summary)
    }

    pub(super) fn new(id: Id, header: &Header, game: &Game, inputs: u32) -> Self {
        let (setup, identity) = (&header.setup, header.identity);
        Self {
            id: id.0,
            home: identity.map(|it| it.home.0),
            continues: identity.and_then(|it| it.continues).map(|id| id.0),
            began: identity.map(|it| it.began),
            order: identity.map_or(0, |it| it.order),
            rules: setup.rules(),
            mode: setup.mode(),
            length: setup.kind().goal().unwrap_or(0),
            level: setup.level(),
            is_daily: is_daily(header),
            puzzle: header.goal.as_ref().map(|_| PuzzleResult::Open),
            puzzle_id: 0,
            versus: MatchFacts::of(header, game),
            import: None,
            finesse_faults: None,
            seed: setup.seed(),
            origin: header.origin,
            has_a_plain_setup: setup.is_plain(),
            is_from_release_1: false,
            plays_as_recorded: true,
            is_cut_off: false,
            status: game.status(),
            score: game.score(),
            lines: game.lines(),
            progress: game.progress(),
            pieces: game.pieces(),
            attack: game.attack(),
            ticks: game.tick(),
            inputs,
        }
    }

    pub fn source(&self) -> Option<Source> {
        self.import.as_ref().map(|import| import.source)
    }

    /// Returns an imported round's number in its file, which `import` has added to its order.
    pub fn round_in_its_file(&self) -> Option<usize> {
        let round = self.order.checked_sub(self.began?).filter(|_| self.import.is_some())?;
        usize::try_from(round).ok().filter(|&round| round > 0)
    }

    pub fn id(&self) -> Id {
        Id(self.id)
    }

    pub(super) fn home(&self) -> Option<Id> {
        self.home.map(Id)
    }

    pub fn continues(&self) -> Option<Id> {
        self.continues.map(Id)
    }

    pub fn kind(&self) -> Kind {
        Kind::new(self.rules, self.mode, self.length)
    }

    pub fn name(&self) -> String {
        match (self.is_daily, self.puzzle.is_some()) {
            (true, _) => "daily".to_owned(),
            (_, true) => "puzzle".to_owned(),
            _ => name_with_rules(self.kind()),
        }
    }

    /// Returns the name for a narrow row, where the result tells a league match from league practice.
    pub fn short_name(&self) -> String {
        match self.rules {
            Rules::League if self.puzzle.is_none() => self.rules.properties().name.to_owned(),
            _ => self.name(),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.status != Status::Playing
            || self.versus.as_ref().is_some_and(|it| it.winner().is_some())
    }

    /// Says whether the game was played out: to its goal if it is against the clock, and otherwise to any end.
    pub fn is_complete(&self) -> bool {
        if self.kind().is_against_the_clock() {
            self.status == Status::Finished
        } else {
            self.has_ended()
        }
    }

    /// Says whether the game is a short try at a puzzle, at a marked piece or at a pasted board.
    pub(super) fn is_a_drill(&self) -> bool {
        let is_an_exercise = self.puzzle.is_some() || self.mode == Mode::Practice;
        is_an_exercise && self.origin == Origin::TakenOver && self.pieces < WORTHWHILE_PIECES
    }

    /// Says whether this game shows more of the other game's pieces than that game does itself.
    pub(super) fn sees_ahead_of(&self, other: &Self) -> bool {
        self.seed == other.seed
            && (!self.origin.is_first_try()
                || self.ticks > other.ticks
                || self.inputs > other.inputs)
    }

    pub(super) fn rank_facts(&self, owner: &Owner) -> RankFacts {
        RankFacts {
            kind: self.kind(),
            level: self.level,
            origin: self.origin,
            has_a_plain_setup: self.has_a_plain_setup,
            was_played_here: owner.owns(self),
            has_ended_before: owner.file.value.second_endings.contains(&self.id()),
            plays_as_recorded: self.plays_as_recorded,
            is_complete: self.is_complete(),
            has_inputs: self.inputs > 0,
        }
    }

    /// Returns the figure that matters in the game's mode.
    pub fn result(&self) -> String {
        if let Some(versus) = &self.versus {
            return versus.result().to_owned();
        }
        match self.kind().timed_goal() {
            Some(_) if self.is_complete() => exact_time(self.ticks),
            Some(goal) => format!("{}/{goal}", self.progress),
            None if self.mode == Mode::Practice => format!("{} pcs", self.pieces),
            None => self.score.to_string(),
        }
    }

    /// Says how the game stopped and how it began, such as `unfinished, raced`; how a puzzle came out; or
    /// where it was imported from.
    pub fn outcome_in_words(&self) -> String {
        if let Some(import) = &self.import {
            return format!("{} {}", import.source.title(), import.names.join(" v "))
                .trim_end()
                .to_owned();
        }
        match self.puzzle {
            Some(PuzzleResult::Solved) => return "solved".to_owned(),
            Some(PuzzleResult::Failed) => return "failed".to_owned(),
            _ => {}
        }
        let status = match self.status {
            _ if self.is_cut_off => "cut off",
            Status::Playing => "unfinished",
            ended => ended.word(),
        };
        match &self.versus {
            Some(versus) => {
                let cut_off = if self.is_cut_off { ", cut off" } else { "" };
                format!("against {}{cut_off}", versus.players[versus.own_seat().other()])
            }
            None => format!("{status}, {}", self.origin),
        }
    }
}

mod by_word {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::word::Word;

    pub fn serialize<T: Word, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(value.word())
    }

    pub fn deserialize<'a, T: Word, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
        T::from_word(<&[u8]>::deserialize(from)?).ok_or_else(|| D::Error::custom("unknown word"))
    }
}
