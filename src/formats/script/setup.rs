//! The words at the top of a script.

use super::lexer::{Lexer, Token};
use crate::engine::{
    Carried, EMPTY_ROW, HEIGHT, MAX_GARBAGE, MAX_LEVEL, MAX_ROOM_OPTION, MAX_SPRINT_LINES, Mode,
    Piece, RoomOptions, Row, Rules, Seat, Setup, Source, is_full,
};
use crate::error::Error;
use crate::replay::{Bookmark, Claim, Comment, Goal, Header, Origin, OtherBoard, Players};
use crate::text::quoted;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetupWord {
    Rules,
    Seed,
    Pieces,
    Board,
    Mode,
    Level,
    Origin,
    Repeats,
    Garbage,
    Held,
    Goal,
    Within,
    Players,
    Lines,
    Source,
    KnownFailure,
    Names,
    Chain,
    Combo,
    Elapsed,
    Opening,
    Options,
    StartPlayer,
    StartPiece,
    Comment,
    OtherBoard,
    OtherPending,
}

words!(SetupWord {
    Rules => "rules", Seed => "seed", Pieces => "pieces", Board => "board",
    Mode => "mode", Level => "level", Origin => "origin", Repeats => "repeats",
    Garbage => "garbage", Held => "held", Goal => "goal", Within => "within", Players => "players",
    Lines => "lines", Source => "source", KnownFailure => "known-failure", Names => "names",
    Chain => "chain", Combo => "combo", Elapsed => "elapsed", Opening => "opening",
    Options => "options", StartPlayer => "start-player", StartPiece => "start-piece",
    Comment => "comment", OtherBoard => "other-board", OtherPending => "other-pending",
});

#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Known,
    Unknown,
}

words!(Repeats { Known => "known", Unknown => "unknown" });

/// What a script has that tells whether its repeats are known, where it does not say.
#[derive(Default)]
pub(super) struct Signs {
    pub origin: bool,
    pub check: bool,
    pub repeat: bool,
}

impl Signs {
    /// Release 1 wrote origins and checks, and wrote repeats as presses.
    pub fn imply_known_repeats(&self) -> bool {
        self.repeat || !(self.origin || self.check)
    }
}

/// What the words said. `rules` may come last, so they are put together only at the end.
#[derive(Default)]
struct Said {
    rules: Option<Rules>,
    seed: u64,
    pieces: Vec<Piece>,
    board: Option<Vec<Row>>,
    mode: Option<Mode>,
    level: Option<u32>,
    origin: Option<Origin>,
    repeats: Option<Repeats>,
    garbage: Option<u32>,
    held: Option<Piece>,
    goal: Option<Claim>,
    within: Option<u32>,
    players: Option<u32>,
    lines: Option<u32>,
    source: Option<Source>,
    is_a_known_failure: bool,
    names: Players,
    carried: Vec<(SetupWord, Carried, u32)>,
    room: Option<RoomOptions>,
    start_seat: Seat,
    bookmark: Option<Bookmark>,
    other_board: Option<Vec<Row>>,
    other_pending: Option<u32>,
}

/// Reads setup words up to the first word that is not one. With the header come its signs,
/// unless it says outright whether repeats are known.
pub(super) fn read_setup(lexer: &mut Lexer) -> Result<(Header, Option<Signs>), Error> {
    let mut said = Said::default();
    let mut seen: Vec<(SetupWord, Token)> = Vec::new();
    loop {
        let mut ahead = *lexer;
        let Some(token) = ahead.word() else { break };
        let Some(word) = SetupWord::from_word(token.text) else { break };
        *lexer = ahead;
        if let Some((_, first)) = seen.iter().find(|(earlier, _)| *earlier == word) {
            let message = format!("`{word}` is given twice; it is on line {} too", first.line);
            return Err(lexer.error(token, message));
        }
        seen.push((word, token));
        said.read(word, token, lexer)?;
    }
    let signs = Signs { origin: said.origin.is_some(), ..Signs::default() };
    let signs = if said.repeats.is_some() { None } else { Some(signs) };
    said.into_header().map(|header| (header, signs)).map_err(|(blamed, error)| {
        let token = seen.iter().find(|(word, _)| *word == blamed).map(|(_, token)| *token);
        error.at(lexer.place(token.expect("only a word that was said can be wrong")))
    })
}

impl Said {
    fn read(&mut self, word: SetupWord, token: Token, lexer: &mut Lexer) -> Result<(), Error> {
        match word {
            SetupWord::Rules => self.rules = Some(lexer.name_after(token, "rules")?.0),
            SetupWord::Mode => self.mode = Some(lexer.name_after(token, "mode")?.0),
            SetupWord::Origin => self.origin = Some(lexer.name_after(token, "origin")?.0),
            SetupWord::Repeats => {
                self.repeats = Some(lexer.name_after(token, "kind of repeats")?.0)
            }
            SetupWord::Seed => self.seed = lexer.number_after(token, "seed", 0..=u64::MAX)?.0,
            SetupWord::Level => self.level = Some(lexer.count_after(token, "level", MAX_LEVEL)?),
            SetupWord::Pieces => self.pieces = lexer.pieces_after(token)?.0,
            SetupWord::Garbage => {
                self.garbage = Some(lexer.count_after(token, "garbage", MAX_GARBAGE)?)
            }
            SetupWord::Players => {
                self.players = Some(lexer.count_after(token, "number of players", 2)?)
            }
            SetupWord::Lines => {
                self.lines = Some(lexer.count_after(token, "number of lines", MAX_SPRINT_LINES)?)
            }
            SetupWord::Source => self.source = Some(lexer.name_after(token, "source")?.0),
            SetupWord::Held => self.held = Some(lexer.name_after(token, "held piece")?.0),
            SetupWord::Within => {
                self.within = Some(lexer.count_after(token, "number of locks", u32::MAX)?)
            }
            SetupWord::Goal => {
                let subject = lexer.value_of(token, "something such as `lines 4`")?;
                self.goal = Some(lexer.claim(subject)?.0.into_goal());
            }
            SetupWord::Chain | SetupWord::Combo | SetupWord::Elapsed | SetupWord::Opening => {
                let figure = Carried::from_word(word.word()).expect("both are spelt alike");
                let (value, _) =
                    lexer.number_after(token, word.word(), 0..=figure.most().into())?;
                self.carried.push((word, figure, value as u32));
            }
            SetupWord::Options => self.room = Some(room_options(lexer, token)?),
            SetupWord::StartPlayer => {
                self.start_seat = Seat::BOTH[lexer.count_after(token, "player", 2)? as usize - 1];
                self.bookmark.get_or_insert_default();
            }
            SetupWord::StartPiece => {
                let (piece, _) = lexer.number_after(token, "piece", 0..=u32::MAX.into())?;
                self.bookmark.get_or_insert_default().piece = Some(piece as u32);
            }
            SetupWord::Comment => {
                self.bookmark.get_or_insert_default().comment = comment(lexer, token)?;
            }
            SetupWord::OtherBoard => self.other_board = Some(board(lexer, token)?),
            SetupWord::OtherPending => {
                let (lines, _) =
                    lexer.number_after(token, "number of lines", 0..=u32::MAX.into())?;
                self.other_pending = Some(lines as u32);
            }
            SetupWord::KnownFailure => self.is_a_known_failure = true,
            SetupWord::Names => self.names = names(lexer, token)?,
            SetupWord::Board => self.board = Some(board(lexer, token)?),
        }
        Ok(())
    }

    /// An error comes with the word to blame.
    fn into_header(self) -> Result<Header, (SetupWord, Error)> {
        let rules = self.rules.unwrap_or(Rules::Classic);
        let mut setup = Setup::new(rules).with_seed(self.seed).with_pieces(&self.pieces);
        if let Some(mode) = self.mode {
            setup = setup.with_mode(mode).map_err(|error| (SetupWord::Mode, error))?;
        }
        if let Some(level) = self.level {
            setup = setup.with_level(level).map_err(|error| (SetupWord::Level, error))?;
        }
        if let Some(lines) = self.lines {
            setup = setup.with_lines(lines).map_err(|error| (SetupWord::Lines, error))?;
        }
        if let Some(source) = self.source {
            setup = setup.with_source(source).map_err(|error| (SetupWord::Source, error))?;
        }
        if let Some(room) = self.room {
            setup = setup.with_room(room).map_err(|error| (SetupWord::Options, error))?;
        }
        for (word, figure, value) in self.carried {
            setup = setup.with_carried(figure, value).map_err(|error| (word, error))?;
        }
        if let Some(rows) = self.board {
            setup = setup.with_rows(&rows).map_err(|error| (SetupWord::Board, error))?;
        }
        if let Some(rows) = self.garbage {
            setup = setup.with_garbage(rows).map_err(|error| (SetupWord::Garbage, error))?;
        }
        if let Some(piece) = self.held {
            setup = setup.with_held(piece).map_err(|error| (SetupWord::Held, error))?;
        }
        if let Some(players) = self.players {
            setup = setup.with_players(players).map_err(|error| (SetupWord::Players, error))?;
        }
        if self.goal.is_some() && setup.is_a_match() {
            return Err((
                SetupWord::Goal,
                Error::invalid("a match is played to win, so it has no `goal`"),
            ));
        } else if let Some(why) = self.goal.as_ref().and_then(|goal| goal.why_not_for(&setup)) {
            return Err((SetupWord::Goal, Error::invalid(why)));
        }
        if self.within.is_some() && self.goal.is_none() {
            let error = Error::invalid("`within` limits a goal; add one, such as `goal lines 4`");
            return Err((SetupWord::Within, error));
        }
        if !setup.seats().contains(&self.start_seat) {
            let why = "`start-player 2` is for a match; add `mode versus` and `players 2`";
            return Err((SetupWord::StartPlayer, Error::invalid(why)));
        }
        let other_board = other_board(self.other_board, self.other_pending)?;
        let mut players = self.names;
        players.own_seat = self.start_seat;
        let goal = self.goal.map(|claim| Goal { claim, within: self.within });
        let knows_repeats = self.repeats != Some(Repeats::Unknown);
        Ok(Header {
            knows_repeats,
            goal,
            players,
            bookmark: self.bookmark,
            other_board,
            is_a_known_failure: self.is_a_known_failure,
            ..Header::new(setup, self.origin.unwrap_or(Origin::Scripted))
        })
    }
}

/// Reads player 1's name, and player 2's if there is a second.
fn names(lexer: &mut Lexer, keyword: Token) -> Result<Players, Error> {
    let Some(first) = lexer.quoted_text()? else {
        let message = r#"`names` needs each name in double quotes, such as `names "ann" "bob"`"#;
        return Err(lexer.error(keyword, message));
    };
    let second = lexer.quoted_text()?.unwrap_or_default();
    Ok(Players::named([&first, &second], Seat::One))
}

fn comment(lexer: &mut Lexer, keyword: Token) -> Result<Comment, Error> {
    let message = r#"`comment` needs its text in double quotes, such as `comment "why not hold?"`"#;
    let text = lexer.quoted_text()?.ok_or_else(|| lexer.error(keyword, message))?;
    Comment::new(&text).map_err(|error| error.at(lexer.place(keyword)))
}

fn other_board(
    rows: Option<Vec<Row>>,
    pending: Option<u32>,
) -> Result<Option<OtherBoard>, (SetupWord, Error)> {
    match (rows, pending) {
        (Some(rows), _) if rows.len() > HEIGHT => {
            let why = format!("this board has {} rows; the most is {HEIGHT}", rows.len());
            Err((SetupWord::OtherBoard, Error::invalid(why)))
        }
        (None, Some(_)) => {
            let why = "`other-pending` belongs to another board; add `other-board end`";
            Err((SetupWord::OtherPending, Error::invalid(why)))
        }
        (rows, _) => Ok(rows.map(|rows| OtherBoard { rows, pending: pending.unwrap_or(0) })),
    }
}

/// Reads pairs of an option and a number, up to `end`. The other options keep the league's values.
fn room_options(lexer: &mut Lexer, keyword: Token) -> Result<RoomOptions, Error> {
    let mut room = RoomOptions::LEAGUE;
    loop {
        let name = lexer.value_of(keyword, "options with their numbers, and then `end`,")?;
        if name.is("end") {
            return Ok(room);
        }
        let known = RoomOptions::LEAGUE.values().map(|(word, _)| word);
        let option = room.fields().into_iter().find(|(word, _)| name.is(word));
        let (word, option) =
            option.ok_or_else(|| lexer.unknown(name, "option", known.into_iter()))?;
        *option = lexer.number_after(name, word, 0..=MAX_ROOM_OPTION.into())?.0 as u32;
    }
}

fn board(lexer: &mut Lexer, keyword: Token) -> Result<Vec<Row>, Error> {
    let board = lexer.board(keyword, false)?;
    if let Some(full) = board.rows.iter().find(|row| is_full(&row.cells)) {
        let message = format!("the row {} is full; leave a gap in it", quoted(full.token.text));
        return Err(lexer.error(full.token, message));
    }
    // `show` prints the row above the field when the piece is in it, even in classic.
    let rows = board.rows.iter().skip_while(|row| row.wall().is_some() && row.cells == EMPTY_ROW);
    Ok(rows.map(|row| row.cells).collect())
}
