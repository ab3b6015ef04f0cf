//! A position that is being drawn in the board editor, and its earlier versions.

use crate::engine::{
    Carried, EMPTY, EMPTY_ROW, Game, HEIGHT, Kind, Mode, Piece, Row, Rules, Setup, VISIBLE, is_full,
};
use crate::formats::fumen;
use crate::render::scene::PALETTE;
use crate::ui::cursor::wrapping_step;
use crate::word::Word;

pub(super) const MAX_QUEUE: usize = 200;
const MOST_UNDOS: usize = 1000;

#[derive(Clone, PartialEq)]
pub(crate) struct Sketch {
    /// The hidden rows come first. A row may be full.
    rows: [Row; HEIGHT],
    pub held: Option<Piece>,
    /// The piece in play comes first. With none, the seed deals.
    pub queue: Vec<Piece>,
    rules: Rules,
    /// The figures that the position brings from the middle of a league game, where they are unusual.
    carried: Vec<(Carried, u32)>,
}

impl Default for Sketch {
    fn default() -> Self {
        Self {
            rows: [EMPTY_ROW; HEIGHT],
            held: None,
            queue: Vec::new(),
            rules: Rules::Modern,
            carried: Vec::new(),
        }
    }
}

impl Sketch {
    fn of(setup: &Setup) -> Self {
        let queue = setup.pieces().iter().copied().take(MAX_QUEUE).collect();
        let (rules, carried) = (setup.rules(), setup.unusual_carried().collect());
        Self { rows: *Game::new(setup).tiles(), held: setup.held(), queue, rules, carried }
    }

    /// Reads a fumen from anywhere in the text. Its full rows are kept.
    pub fn from_fumen(text: &str, rules: Rules) -> Result<Self, String> {
        let imported = fumen::import(text, fumen::Wanted { page: 1, later_pieces: true })?;
        Ok(Self { rules, ..Self::of(&imported.setup).with_rows(&imported.rows) })
    }

    pub fn to_fumen(&self) -> String {
        fumen::export_drawing(&self.picture(0), &self.setup(0)).text
    }

    /// Writes the hold, the queue, each row, the rules and each carried figure on a line of its own.
    pub fn to_text(&self) -> String {
        let rows = self
            .rows
            .iter()
            .skip_while(|row| **row == EMPTY_ROW)
            .map(|row| String::from_utf8_lossy(row) + "\n");
        let carried = self.carried.iter().map(|(figure, value)| format!("{figure} {value}\n"));
        format!(
            "{}\n{}\n{}rules {}\n{}",
            self.held.map_or("", Word::word),
            letters_of(&self.queue),
            rows.collect::<String>(),
            self.rules,
            carried.collect::<String>()
        )
    }

    /// Reads what [`to_text`](Self::to_text) wrote, and passes over anything else.
    fn from_text(text: &str) -> Self {
        let mut lines = text.lines();
        let [held, queue] = [(); 2].map(|()| pieces_in(lines.next().unwrap_or_default()));
        let is_painted =
            |row: &Row| row.iter().all(|tile| *tile == EMPTY || PALETTE.contains(tile));
        let rows: Vec<Row> = lines
            .filter_map(|line| Row::try_from(line.as_bytes()).ok())
            .filter(is_painted)
            .collect();
        let mut sketch =
            Self { held: held.first().copied(), queue, ..Self::default() }.with_rows(&rows);
        for (word, value) in text.lines().filter_map(|line| line.split_once(' ')) {
            if word == "rules" && Rules::from_word(value) == Some(Rules::League) {
                sketch.rules = Rules::League;
            } else if let Some((figure, value)) = Carried::from_word(word).zip(value.parse().ok()) {
                sketch.carry(figure, value);
            }
        }
        sketch
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes between the modern and the league rules. The carried figures do not outlive their rules.
    pub fn switch_rules(&mut self) {
        self.rules = if self.rules == Rules::League { Rules::Modern } else { Rules::League };
        self.carried.clear();
    }

    pub fn carried(&self, figure: Carried) -> u32 {
        self.carried.iter().find(|it| it.0 == figure).map_or(figure.usual(), |it| it.1)
    }

    /// Sets a carried figure, unless the rules cannot start with that value.
    pub fn carry(&mut self, figure: Carried, value: u32) {
        if let Ok(setup) = self.setup_with(&[], 0).with_carried(figure, value) {
            self.carried = setup.unusual_carried().collect();
        }
    }

    /// The rows are given from the top, and rest on the floor.
    fn with_rows(mut self, rows: &[Row]) -> Self {
        self.clear_the_board();
        self.rows.iter_mut().rev().zip(rows.iter().rev()).for_each(|(row, given)| *row = *given);
        self
    }

    /// Returns the position of a game that began with `start`. The queue is what is left of that setup's named pieces.
    pub fn from_play(start: &Setup, game: &Game) -> Option<Self> {
        let mut sketch = Self::of(&Setup::practice_from(game)?);
        let dealt = game.pieces() as usize
            + 1
            + usize::from(start.held().is_none() && game.hold().is_some());
        if let Some(rest) = start.pieces().get(dealt..) {
            sketch.queue =
                game.piece().into_iter().chain(rest.iter().copied()).take(MAX_QUEUE).collect();
        }
        Some(sketch)
    }

    /// The cell must be a visible one.
    pub fn tile(&mut self, (x, y): (i32, i32)) -> &mut u8 {
        &mut self.rows[HEIGHT - VISIBLE + y as usize][x as usize]
    }

    pub fn clear_the_board(&mut self) {
        self.rows = [EMPTY_ROW; HEIGHT];
    }

    /// Steps the hold through the seven pieces and none.
    pub fn hold_another(&mut self, step: isize) {
        let number = wrapping_step(Piece::number(self.held).into(), step, Piece::ALL.len() + 1);
        self.held = Piece::ALL.get(number).copied();
    }

    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
        for tile in self.rows.as_flattened_mut() {
            *tile = Piece::from_letter(*tile).map_or(*tile, |piece| piece.mirrored().letter());
        }
        self.held.iter_mut().chain(&mut self.queue).for_each(|piece| *piece = piece.mirrored());
    }

    fn setup_with(&self, rows: &[Row], seed: u64) -> Setup {
        let practice = Setup::of(Kind::modern(Mode::Practice).under(self.rules));
        let mut setup = practice.with_seed(seed).with_pieces(&self.queue).with_rows(rows);
        if let Some(piece) = self.held {
            setup = setup.and_then(|setup| setup.with_held(piece));
        }
        for &(figure, value) in &self.carried {
            setup = setup.and_then(|setup| setup.with_carried(figure, value));
        }
        setup.expect("practice has a hold, takes rows that are not full, and gave the figures")
    }

    /// Returns a practice game, without the rows that are full.
    pub fn setup(&self, seed: u64) -> Setup {
        self.setup_with(
            &self.rows.into_iter().filter(|row| !is_full(row)).collect::<Vec<_>>(),
            seed,
        )
    }

    /// Returns the position just as it is drawn.
    pub fn picture(&self, seed: u64) -> Game {
        Game::new(&self.setup_with(&[], seed)).showing(&self.rows)
    }
}

pub(super) fn letters_of(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.word()).collect()
}

/// Returns the pieces that a text names, as many as a queue may have.
pub(super) fn pieces_in(text: &str) -> Vec<Piece> {
    text.bytes()
        .filter_map(|letter| Piece::from_letter(letter.to_ascii_uppercase()))
        .take(MAX_QUEUE)
        .collect()
}

pub(crate) struct Sketchbook {
    pub now: Sketch,
    /// In both lists, the latest version comes last.
    earlier: Vec<Sketch>,
    undone: Vec<Sketch>,
    /// The drawing as it was when the present step began.
    settled: Sketch,
    /// The position that practice brought here last.
    from_practice: Option<Sketch>,
}

impl Sketchbook {
    pub fn from_text(text: &str) -> Self {
        let now = Sketch::from_text(text);
        Self {
            settled: now.clone(),
            now,
            earlier: Vec::new(),
            undone: Vec::new(),
            from_practice: None,
        }
    }

    /// Makes all that has changed since the last call one step to undo.
    pub fn end_a_step(&mut self) {
        if self.now != self.settled {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
            self.earlier.push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.undone.clear();
        }
    }

    pub fn open_from_practice(&mut self, sketch: Sketch) {
        self.end_a_step();
        self.from_practice = Some(sketch.clone());
        self.now = sketch;
    }

    /// A position from practice does not replace the saved drawing until the player changes it.
    pub fn text_to_save(&self) -> Option<String> {
        (self.from_practice.as_ref() != Some(&self.now)).then(|| self.now.to_text())
    }

    fn cancel_the_step(&mut self) {
        self.now = self.settled.clone();
    }

    pub fn undo(&mut self) {
        self.end_a_step();
        if let Some(earlier) = self.earlier.pop() {
            self.undone.push(std::mem::replace(&mut self.settled, earlier));
            self.cancel_the_step();
        }
    }

    pub fn redo(&mut self) {
        self.end_a_step();
        if let Some(later) = self.undone.pop() {
            self.earlier.push(std::mem::replace(&mut self.settled, later));
            self.cancel_the_step();
        }
    }
}
