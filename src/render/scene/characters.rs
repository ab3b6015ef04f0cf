//! A scene in 80×23 characters, or in 96×23 for two games side by side.

use super::model::{Line, PALETTE, PANEL_COLUMNS, Panel, Playhead, Scene, Tone, wrap};
use super::target::{Hotspots, Target, TextBox};
use crate::engine::{EMPTY, Game, Piece, WIDTH, spawn_shape};
use crate::render::colour::{self, Colour, WHITE};
use crate::render::field::{self, DRAWN_ROWS};
use crate::render::font::on_screen;
use crate::render::meter::Segment;
use crate::render::{Look, chart, figures, meter};
use crate::word::Word;

const COLUMNS: usize = 80;
const WIDE_COLUMNS: usize = 2 * PANEL_LEFT;
/// One less than the usual 24, which leaves tmux its status line.
const ROWS: usize = 23;
const FIELD_LEFT: usize = 14;
const NEXT_LEFT: usize = 37;
const PANEL_LEFT: usize = 48;
const PANEL_TOP: usize = 2;
const PALETTE_TOP: usize = 7;
const INSET_LEFT: usize = 56;
const WARNING_ROWS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub character: char,
    /// `None` is the terminal's own colour.
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
}

impl Glyph {
    pub const BLANK: Self = Self { character: ' ', ink: None, paper: None };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Page(pub [[Glyph; WIDE_COLUMNS]; ROWS], Hotspots);

impl Page {
    pub const SIZE: (usize, usize) = (COLUMNS, ROWS);
    pub const WIDE_SIZE: (usize, usize) = (WIDE_COLUMNS, ROWS);
    /// Enough to see the whole field and the previews.
    pub const GAME_SIZE: (usize, usize) = (PANEL_LEFT - 2, ROWS - 1);

    pub fn of(scene: &Scene) -> Self {
        let mut page = Self([[Glyph::BLANK; WIDE_COLUMNS]; ROWS], Hotspots::default());
        if let Some(game) = &scene.game {
            page.field(game, scene.look, FIELD_LEFT);
            page.figures(game, scene.look);
            for &(cell, tone) in &scene.outlines {
                if let Some((x, row)) = field::drawn_position(cell) {
                    let text = if tone == Tone::Bad { "><" } else { "()" };
                    page.put(text, (FIELD_LEFT + 2 * x, row + 1), Some(colour::BLACK), ink(tone));
                }
            }
        }
        if let Some(brush) = scene.brush {
            page.palette(brush, scene.look);
        }
        // Beside a game, a panel has its place.
        if let Some(inset) = &scene.inset
            && (scene.game.is_none() || scene.panel.is_none())
        {
            page.field(inset, scene.look_of_inset(), INSET_LEFT);
        }
        // The other side's place is the panel's and the card's, which come first.
        let other = scene
            .beside
            .as_deref()
            .filter(|_| scene.game.is_none() || (scene.panel.is_none() && scene.card.is_empty()));
        if let Some(other) = other {
            for (row, from) in page.0.iter_mut().zip(Self::of(&other.without_hints()).0) {
                row[PANEL_LEFT..].copy_from_slice(&from[..PANEL_LEFT]);
            }
        }
        if let Some(text) = &scene.banner {
            let at = (FIELD_LEFT + WIDTH - 3, ROWS / 2 - 2);
            page.put(&format!("{text:^6}"), at, Some(colour::BLACK), ink(Tone::Selected));
        }
        if let Some(line) = &scene.headline {
            page.put(&line.spread(PANEL_LEFT - 3), (1, 0), ink(line.tone), None);
        }
        match &scene.panel {
            Some(panel) if scene.game.is_some() => page.panel(panel, PANEL_LEFT, None),
            Some(panel) if scene.inset.is_some() || other.is_some() => page.panel(panel, 4, None),
            Some(panel) => page.panel(panel, 4, Some(PANEL_LEFT - 6)),
            None if other.is_some() => {}
            None => {
                for (age, action) in scene.actions.iter().rev().enumerate() {
                    page.put_plain(action.word(), (PANEL_LEFT, DRAWN_ROWS - age));
                }
            }
        }
        // A menu has the card's place, and the viewer's help has the room below too.
        let card_top = if scene.panel.is_some() { ROWS - 5 } else { PANEL_TOP };
        let has_room = scene.panel.is_none() || scene.timeline.is_none();
        let card = if has_room { &scene.card[..] } else { &[] };
        for (line, y) in card.iter().zip(card_top..) {
            page.put(&line.spread(PANEL_COLUMNS), (PANEL_LEFT, y), ink(line.tone), None);
            page.1.add_key_phrases(line, text_box((PANEL_LEFT, y)));
        }
        if let Some(position) = &scene.timeline {
            page.timeline(position);
        }
        if let Some((text, paper)) = scene.message() {
            let lines = wrap(text, COLUMNS - 2);
            let shown = lines.len().min(WARNING_ROWS);
            let top = if scene.game.is_some() { scene.warning_line() } else { ROWS - shown };
            for (line, row) in lines[..shown].iter().zip(top..) {
                page.put(&format!(" {line:0$}", COLUMNS - 2), (0, row), Some(WHITE), Some(paper));
            }
        }
        page
    }

    /// A character that is not printable becomes `?`, so text from a file cannot command the terminal.
    fn put(
        &mut self,
        text: &str,
        (x, y): (usize, usize),
        ink: Option<Colour>,
        paper: Option<Colour>,
    ) {
        let Some(row) = self.0.get_mut(y) else { return };
        for (glyph, c) in row.iter_mut().skip(x).zip(text.chars()) {
            *glyph = Glyph { character: on_screen(c), ink, paper };
        }
    }

    fn put_plain(&mut self, text: &str, at: (usize, usize)) {
        self.put(text, at, None, None);
    }

    /// Every square has characters as well as colour, so the game can be played without any.
    fn square(&mut self, cell: u8, colour: Colour, at: (usize, usize), look: Look) {
        let (text, ink) = match look.patterns {
            true => (char::from(cell).to_string().repeat(2), colour::ink_for(colour)),
            false => ("[]".to_owned(), colour::blend(colour, colour::BLACK, 70)),
        };
        self.put(&text, at, Some(ink), Some(colour));
    }

    fn field(&mut self, game: &Game, look: Look, left: usize) {
        let cells = field::drawn_cells(game, look);
        let colours = field::colours(game, &cells, look.style_of(game), look.flash);
        let place = |(x, row): (usize, usize)| (left + 2 * x, row + 1);
        for (row, x) in (0..DRAWN_ROWS).flat_map(|row| (0..WIDTH).map(move |x| (row, x))) {
            match cells[row][x] {
                EMPTY if row == 0 => {}
                EMPTY => self.put(" .", place((x, row)), Some(colour::EMPTY_GREY), None),
                cell => self.square(cell, colours[row][x], place((x, row)), look),
            }
        }
        for position in field::ghost(game, &cells, look) {
            // Only the terminal's own colour shows on every background.
            self.put_plain("::", place(position));
        }
        let boundary = if look.boundary { game.boundary() } else { Vec::new() };
        for (x, row) in boundary.into_iter().filter_map(field::drawn_position) {
            let paper = colours[row][x];
            self.put("##", place((x, row)), Some(colour::ink_for(paper)), Some(paper));
        }
        for y in 2..=DRAWN_ROWS {
            self.put_plain("|", (left - 1, y));
            self.put_plain("|", (left + 2 * WIDTH, y));
        }
        for (segment, y) in meter::segments(game).into_iter().zip((0..=DRAWN_ROWS).rev()) {
            let text = match segment {
                Segment::AboutToRise => "#",
                Segment::Waiting => "!",
                Segment::JustCancelled => "x",
            };
            self.put(text, (left - 1, y), Some(colour::BLACK), Some(segment.colour()));
        }
        self.put_plain("+--------------------+", (left - 1, DRAWN_ROWS + 1));
    }

    fn figures(&mut self, game: &Game, look: Look) {
        let mut figures =
            vec![("Score", game.score().to_string()), ("Lines", figures::lines(game))];
        if game.rules().properties().has_dashboard {
            figures = figures::stats(game).into();
        }
        if game.rules().properties().has_previews {
            self.put_plain("Hold", (1, 2));
            if let Some(piece) = look.held_piece(game) {
                self.preview(piece, !game.has_used_hold(), (1, 3), look);
            }
            self.put_plain("Next", (NEXT_LEFT, 2));
            for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
                self.preview(piece, true, (NEXT_LEFT, 3 + 3 * n), look);
            }
        }
        for (n, (name, value)) in figures.into_iter().enumerate() {
            self.put(name, (1, 7 + 3 * n), ink(Tone::Faint), None);
            self.put_plain(&format!("{value:.12}"), (1, 8 + 3 * n));
        }
        for ((word, lines, colour), y) in meter::news(game).into_iter().zip(5..) {
            self.put(&format!("{word} {lines}"), (1, y), Some(colour::BLACK), Some(colour));
        }
        let caption = wrap(&figures::caption(game).unwrap_or_default(), PANEL_LEFT - NEXT_LEFT - 1);
        for (line, y) in caption.iter().zip(18..) {
            self.put(line, (NEXT_LEFT, y), ink(Tone::Selected), None);
        }
    }

    fn palette(&mut self, brush: u8, look: Look) {
        self.1.add_cells((FIELD_LEFT, 2), (2, 1));
        self.1.add(((0, 2), (FIELD_LEFT - 1, 3)), Target::Hold);
        self.1.add(((NEXT_LEFT, 2), (8, 16)), Target::Queue);
        for (tile, x) in PALETTE.into_iter().zip((PANEL_LEFT..).step_by(4)) {
            let look = Look { patterns: true, ..look };
            self.square(tile, colour::of_cell(tile, look.style), (x, PALETTE_TOP), look);
            self.put_plain(if tile == brush { "^^" } else { "" }, (x, PALETTE_TOP + 1));
            self.1.add(((x, PALETTE_TOP), (3, 2)), Target::Colour(tile));
        }
    }

    fn preview(&mut self, piece: Piece, usable: bool, (left, top): (usize, usize), look: Look) {
        let colour = colour::of_cell(piece.letter(), look.style);
        let colour = if usable { colour } else { colour::EMPTY_GREY };
        for (x, y) in spawn_shape(piece) {
            self.square(piece.letter(), colour, (left + 2 * x as usize, top + y as usize), look);
        }
    }

    /// The keys go in their own column if given one, and otherwise under the lines.
    fn panel(&mut self, panel: &Panel, left: usize, keys_left: Option<usize>) {
        // Beside a game, the top row is for warnings.
        self.put(
            panel.title.as_deref().unwrap_or("blocktape"),
            (left, usize::from(left == PANEL_LEFT)),
            ink(Tone::Selected),
            None,
        );
        let mut y = PANEL_TOP;
        for line in &panel.lines {
            let chart_rows = chart::text_rows(&line.bars);
            self.line(line, (left, y));
            for (row, y) in chart_rows.iter().zip(y..) {
                self.put(row, (left, y), ink(Tone::Good), None);
            }
            y += chart_rows.len().max(1);
        }
        let keys_top =
            if keys_left.is_some() || panel.lines.is_empty() { PANEL_TOP } else { y + 1 };
        for (line, y) in panel.keys.iter().zip(keys_top..) {
            let corner = (keys_left.unwrap_or(left), y);
            self.put(&line.spread(PANEL_COLUMNS), corner, ink(Tone::Faint), None);
            self.1.add_hint(line, text_box(corner));
        }
    }

    fn line(&mut self, line: &Line, (left, y): (usize, usize)) {
        let text = line.spread(PANEL_COLUMNS);
        self.1.add_line(line, text_box((left, y)));
        if line.tone == Tone::Selected {
            self.put(&format!(">{text} "), (left - 1, y), Some(colour::BLACK), ink(line.tone));
        } else {
            self.put(&text, (left, y), ink(line.tone), None);
        }
    }

    fn timeline(&mut self, position: &Playhead) {
        let (steps, y) = (COLUMNS - 2, ROWS - 1);
        let played = position.along(position.now, steps);
        for x in 0..COLUMNS {
            let along = x.saturating_sub(1) as f32 / (steps - 1) as f32;
            self.1.add(((x, y), (1, 1)), Target::Timeline(along.min(1.0)));
        }
        self.put(&"-".repeat(steps), (1, y), ink(Tone::Faint), None);
        self.put(&"=".repeat(played), (1, y), ink(Tone::Selected), None);
        if let Some(tick) = position.reviewed {
            self.put("?", (1 + position.along(tick, steps), y), ink(Tone::Faint), None);
        }
        for &(tick, letter, tone) in position.marks.iter() {
            self.put(&letter.to_string(), (1 + position.along(tick, steps), y), ink(tone), None);
        }
        self.put("O", (1 + played, y), ink(Tone::Selected), None);
        if let Some((first, last)) = position.range {
            self.put("[", (1 + position.along(first, steps), y), ink(Tone::Good), None);
            self.put("]", (1 + position.along(last, steps), y), ink(Tone::Good), None);
        }
        if let Some(tick) = position.fault {
            self.put("!", (1 + position.along(tick, steps), y), ink(Tone::Bad), None);
        }
    }

    #[cfg(any(test, feature = "browser"))]
    pub fn text(&self) -> String {
        let rows = self.0.iter().map(|row| row.iter().map(|it| it.character).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// What is at a column and a row.
    pub fn target_at(&self, point: (usize, usize)) -> Option<Target> {
        self.1.at(point)
    }
}

fn text_box(corner: (usize, usize)) -> TextBox {
    TextBox { corner, character: (1, 1), columns: PANEL_COLUMNS }
}

/// The terminal may be light or dark, so plain text keeps its colour and the rest are mid-tones.
fn ink(tone: Tone) -> Option<Colour> {
    if tone == Tone::Plain { None } else { Some(colour::blend(tone.colour(), colour::BLACK, 50)) }
}
