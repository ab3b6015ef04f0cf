//! A game in a terminal, where each cell is two characters.

use super::board::BoardView;
use super::geometry::Rect;
use super::surface::TextGrid;
use super::text::{Tone, wrap};
use crate::engine::{EMPTY, Game, Piece, WIDTH, spawn_shape};
use crate::render::chain::Chain;
use crate::render::colour::{self, Colour};
use crate::render::extent::{self, FLOOR, SPAWN_ROW};
use crate::render::field::Field;
use crate::render::meter::{self, Segment};
use crate::render::{Look, figures};

pub(super) const FIELD_LEFT: usize = 14;
const NEXT_LEFT: usize = 37;
/// The field has the rows between the headline and this one.
const FLOOR_ROW: usize = 22;

pub(super) fn draw(grid: &mut TextGrid, board: &BoardView, left: usize) {
    draw_field(grid, board, left + FIELD_LEFT);
    draw_figures(grid, &board.game, board.look, left);
    draw_chain(grid, &board.game, (left + 1, 1), (left + NEXT_LEFT, 1));
    mark_hidden_rows(grid, board, (left, FLOOR_ROW - 1));
    for &(cell, tone) in &board.outlines {
        if let Some(area) = area_of(board, left + FIELD_LEFT, cell) {
            grid.put_inverted(if tone == Tone::Bad { "><" } else { "()" }, area.corner(), tone);
        }
    }
}

/// Draws an opponent's field, with no figures but its chain.
pub(super) fn draw_small(grid: &mut TextGrid, board: &BoardView, left: usize) {
    draw_field(grid, board, left);
    draw_chain(grid, &board.game, (left, 0), (left + WIDTH + 1, 0));
    if extent::keeps_headroom(&board.game, board.look) {
        mark_hidden_rows(grid, board, (left + 4, FLOOR_ROW));
    }
}

fn draw_chain(
    grid: &mut TextGrid,
    game: &Game,
    chain_at: (usize, usize),
    surge_at: (usize, usize),
) {
    let Some(chain) = Chain::of(game) else { return };
    grid.put_plain(&format!("Chain {}", chain.length), chain_at);
    if let Some(lines) = chain.surge {
        grid.put_inverted(&format!("SURGE {lines}"), surge_at, Tone::Selected);
    }
}

/// Says how many rows have scrolled out of the bottom of the view.
pub(super) fn mark_hidden_rows(grid: &mut TextGrid, board: &BoardView, corner: (usize, usize)) {
    if let rows @ 1.. = SPAWN_ROW - extent::top_row(&board.game, board.look) {
        grid.put_inverted(&format!("{rows} more below"), corner, Tone::Bad);
    }
}

/// Returns where a cell is drawn. The view follows a stack that rises above the field, so a
/// cell may be below it as well as above it.
pub(super) fn area_of(board: &BoardView, field_left: usize, (x, y): (i32, i32)) -> Option<Rect> {
    let row = 1 + usize::try_from(y - extent::top_row(&board.game, board.look)).ok()?;
    (row < FLOOR_ROW).then(|| Rect::new((field_left + 2 * x as usize, row), (2, 1)))
}

/// Every tile has characters as well as a colour, so the game can be played without colours.
pub(super) fn put_tile(
    grid: &mut TextGrid,
    tile: u8,
    colour: Colour,
    corner: (usize, usize),
    is_lettered: bool,
) {
    let (text, ink) = match is_lettered {
        true => (char::from(tile).to_string().repeat(2), colour::ink_for(colour)),
        false => ("[]".to_owned(), colour::blend(colour, colour::BLACK, 70)),
    };
    grid.put(&text, corner, Some(ink), Some(colour));
}

pub(super) fn draw_field(grid: &mut TextGrid, board: &BoardView, left: usize) {
    let BoardView { game, look, .. } = board;
    let field = Field::new(game, *look, board.style());
    let corner_of = |cell: (i32, i32)| area_of(board, left, cell).map(Rect::corner);
    for y in extent::top_row(game, *look)..FLOOR {
        for ((tile, colour), x) in field.tiles(y).into_iter().zip(field.colours(y)).zip(0..) {
            let Some(corner) = corner_of((x, y)) else { continue };
            match tile {
                EMPTY if y < 0 => {}
                EMPTY => grid.put(" .", corner, Some(colour::MID_GREY), None),
                _ => put_tile(grid, tile, colour, corner, look.patterns),
            }
        }
        if let Some((_, row)) = corner_of((0, y)).filter(|_| y >= 0) {
            grid.put_plain("|", (left - 1, row));
            grid.put_plain("|", (left + 2 * WIDTH, row));
        }
    }
    for corner in field.ghost().filter_map(corner_of) {
        // Only the terminal's own colour shows on every background.
        grid.put_plain("::", corner);
    }
    for (x, y) in field.boundary() {
        if let Some(corner) = corner_of((x, y)) {
            let paper = field.colours(y)[x as usize];
            grid.put("##", corner, Some(colour::ink_for(paper)), Some(paper));
        }
    }
    for (segment, row) in meter::segments(game).into_iter().zip((0..FLOOR_ROW).rev()) {
        let text = match segment {
            Segment::AboutToRise => "#",
            Segment::Waiting => "!",
            Segment::JustCancelled => "x",
        };
        grid.put_inverted(text, (left - 1, row), segment.tone());
    }
    grid.put_plain("+--------------------+", (left - 1, FLOOR_ROW));
}

fn draw_figures(grid: &mut TextGrid, game: &Game, look: Look, left: usize) {
    let properties = game.rules().properties();
    let (figures_left, next_left) = (left + 1, left + NEXT_LEFT);
    if properties.has_previews {
        grid.put_plain("Hold", (figures_left, 2));
        if let Some(piece) = look.held_piece(game) {
            draw_preview(grid, piece, !game.has_used_hold(), (figures_left, 3), look);
        }
        grid.put_plain("Next", (next_left, 2));
        for (n, piece) in game.next().into_iter().take(look.previews).enumerate() {
            draw_preview(grid, piece, true, (next_left, 3 + 3 * n), look);
        }
    }
    let stats = match properties.has_dashboard {
        true => figures::stats(game).into(),
        false => vec![("Score", game.score().to_string()), ("Lines", figures::lines(game))],
    };
    for (n, (name, value)) in stats.into_iter().enumerate() {
        grid.put(name, (figures_left, 7 + 3 * n), Tone::Faint.terminal_ink(), None);
        grid.put_plain(&format!("{value:.12}"), (figures_left, 8 + 3 * n));
    }
    for ((word, lines, tone), row) in meter::news(game).into_iter().zip(5..) {
        grid.put_inverted(&format!("{word} {lines}"), (figures_left, row), tone);
    }
    for (line, row) in wrap(&figures::caption(game).unwrap_or_default(), 10).iter().zip(18..) {
        grid.put(line, (next_left, row), Tone::Selected.terminal_ink(), None);
    }
}

pub(super) fn draw_preview(
    grid: &mut TextGrid,
    piece: Piece,
    is_usable: bool,
    (left, top): (usize, usize),
    look: Look,
) {
    let colour =
        if is_usable { look.theme.for_style(look.style).piece(piece) } else { colour::MID_GREY };
    for (x, y) in spawn_shape(piece) {
        put_tile(
            grid,
            piece.letter(),
            colour,
            (left + 2 * x as usize, top + y as usize),
            look.patterns,
        );
    }
}
