//! The kinds of pane. Each one measures itself, draws itself in its area, and says what a click on it means.

use super::bars::Bars;
use super::board::BoardView;
use super::diagram::Diagram;
use super::geometry::{Medium, Rect};
use super::graph::{self, Graph};
use super::hints::Hints;
use super::list::{List, between_arrows};
use super::plot::Plot;
use super::rows::{self, Tabs, TextRow};
use super::surface::Surface;
use super::text::{self, Line, Notice, Tone, shortened};
use super::timeline::{self, Playhead};
use super::{logo, palette};
use crate::engine::Action;

use crate::render::Style;
use crate::render::font::{BOLD, SMALL};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pane {
    Board(Box<BoardView>),
    /// Only the field of a board, without its figures and previews.
    Field(Box<BoardView>),
    Diagram(Box<Diagram>),
    Graph(Graph),
    Rows(Vec<TextRow>),
    Tabs(Tabs),
    Text(Vec<Line>),
    /// Text with less space between its lines.
    DenseText(Vec<Line>),
    List(List),
    Bars(Bars),
    Plot(Plot),
    /// An option on a line of its own, between two arrows.
    Selector(String),

    Timeline(Playhead),
    Hints(Hints),
    Headline(Line),
    Title {
        text: String,
        is_centred: bool,
    },
    Logo,
    /// A line across the area. A terminal leaves the row empty.
    Rule,
    /// It hides whatever is under it, in the background colour of a style.
    Backdrop {
        style: Style,
        has_rim: bool,
    },
    Banner(String),
    Message(Notice),
    /// The latest actions of a game, the newest last.
    Actions(Vec<Action>),
    Palette {
        chosen: u8,
        has_patterns: bool,
    },
}

/// What the mouse is pointing at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// A command, by its number in the screen's table.
    Command(usize),
    /// A line of a list, by its number there.
    Item(usize),
    /// One of the options in a position, from 0.
    Choice(usize),
    /// The name of the filter over a list of moves.
    Filter,
    Tab(usize),
    LeftArrow,
    RightArrow,
    /// How far along the timeline the point is, from 0 to 1.
    Timeline(f32),
    Cell((i32, i32)),
    Colour(u8),
    Hold,
    Queue,
}

impl Pane {
    pub const DIALOG_BOX: Self = Self::Backdrop { style: Style::Modern, has_rim: true };

    /// Returns a little space, to separate two panes in a stack.
    pub fn gap() -> Self {
        Self::Text(vec![Line::default()])
    }

    pub fn paragraph(text: &str, tone: Tone) -> Self {
        Self::Text(Line::paragraph(text, tone))
    }

    /// Returns the height that it takes in a stack. A pane that fills any area takes none.
    pub(super) fn height(&self, medium: Medium, width: usize) -> usize {
        match self {
            Self::Text(lines) => lines.iter().map(|line| line.height(medium)).sum(),
            Self::DenseText(lines) => lines.len() * medium.pick(SMALL.height, 1),
            Self::List(list) => list.height(medium),
            Self::Bars(bars) => bars.height(medium),
            Self::Plot(_) => Plot::height(medium),
            Self::Hints(hints) => hints.height(medium, width),
            Self::Selector(_) | Self::Headline(_) => medium.line_height(),

            Self::Title { .. } => medium.pick(20, 1),
            Self::Logo => medium.pick(66, 2),
            Self::Rule => medium.pick(6, 1),
            _ => 0,
        }
    }

    /// Returns the width that shows all of its text.
    pub(super) fn width(&self, medium: Medium) -> usize {
        let columns = match self {
            Self::Text(lines) | Self::DenseText(lines) => lines.iter().map(Line::columns).max(),
            Self::List(list) => list.shown_lines().map(|(_, line)| line.columns()).max(),
            Self::Selector(value) => Some(between_arrows(value).chars().count()),
            Self::Title { text, .. } => return text.chars().count() * medium.pick(BOLD.advance, 1),
            Self::Hints(hints) => return hints.width(medium),
            _ => None,
        };
        columns.unwrap_or(0) * medium.column_width()
    }

    pub(super) fn draw(&self, surface: &mut Surface, area: Rect) {
        let medium = surface.medium();
        match (self, &mut *surface) {
            (Self::Board(board), _) => board.draw(surface, area),
            (Self::Field(board), _) => board.draw_field(surface, area),
            (Self::Diagram(diagram), _) => diagram.draw(surface, area),
            (Self::Graph(graph), _) => graph.draw(surface, area),
            (Self::Rows(rows), _) => rows::draw(surface, area, rows),
            (Self::Tabs(tabs), _) => tabs.draw(surface, area),
            (Self::Text(lines), _) => {
                text::draw_lines(surface, area, lines, |line| line.height(medium))
            }
            (Self::DenseText(lines), _) => {
                text::draw_lines(surface, area, lines, |_| medium.pick(SMALL.height, 1))
            }
            (Self::List(list), _) => list.draw(surface, area),
            (Self::Bars(bars), _) => bars.draw(surface, area),
            (Self::Plot(plot), _) => plot.draw(surface, area),
            (Self::Selector(value), _) => {
                let columns = area.width / medium.column_width();
                let text = format!("{:^columns$}", between_arrows(&shortened(value, columns - 4)));
                surface.write(&SMALL, &text, area.corner(), Tone::Plain);
            }

            (Self::Timeline(playhead), _) => playhead.draw(surface, area),
            (Self::Hints(hints), _) => hints.draw(surface, area),
            (Self::Headline(line), _) => text::draw_headline(surface, area, line),
            (Self::Title { text, is_centred }, Surface::Pixels(_)) => {
                let text = shortened(text, area.width / BOLD.advance);
                let indent = if *is_centred { area.width / 2 - BOLD.width(&text) / 2 } else { 0 };
                surface.write(&BOLD, &text, (area.left + indent, area.top), Tone::Plain);
            }
            (Self::Title { text, .. }, _) => {
                surface.write(&BOLD, text, area.corner(), Tone::Selected)
            }
            (Self::Logo, Surface::Pixels(picture)) => logo::draw(picture, area),
            (Self::Logo, _) => surface.write(&BOLD, "blocktape", area.corner(), Tone::Selected),
            (Self::Rule, Surface::Pixels(picture)) => {
                picture.fill(area.corner(), (area.width, 1), picture.theme.rim)
            }
            (Self::Rule, _) => {}
            (&Self::Backdrop { style, has_rim }, Surface::Pixels(picture)) => {
                picture.fill(area.corner(), area.size(), picture.theme.for_style(style).background);
                picture.outline(
                    area.corner(),
                    area.size(),
                    usize::from(has_rim),
                    picture.theme.rim,
                );
            }
            (Self::Backdrop { .. }, Surface::Characters(grid)) => grid.clear(area),
            (Self::Banner(text), _) => text::draw_banner(surface, area, text),
            (Self::Message(message), _) => message.draw(surface, area),
            (Self::Actions(actions), _) => text::draw_actions(surface, area, actions),
            (&Self::Palette { chosen, has_patterns }, _) => {
                palette::draw(surface, area, chosen, has_patterns)
            }
        }
    }

    pub(super) fn is_clickable(&self) -> bool {
        match self {
            Self::Hints(hints) => hints.style.is_clickable() && !hints.hints.is_empty(),
            _ => matches!(
                self,
                Self::Graph(_)
                    | Self::Tabs(_)
                    | Self::List(_)
                    | Self::Selector(_)
                    | Self::Timeline(_)
                    | Self::Palette { .. }
            ),
        }
    }

    /// The point must be inside the area.
    pub(super) fn target_at(
        &self,
        area: Rect,
        medium: Medium,
        point: (usize, usize),
    ) -> Option<Target> {
        match self {
            Self::Board(board) => board.target_at(area, medium, point),
            Self::Graph(_) => Some(graph::target_at(area, medium, point.0)),
            Self::Rows(rows) => rows::target_at(area, medium, point.1, rows),
            Self::Tabs(tabs) => Some(tabs.target_at(area, point.0)),
            Self::List(list) => list.target_at(area, medium, point),
            Self::Selector(_) if point.0 < area.left + area.width / 2 => Some(Target::LeftArrow),
            Self::Selector(_) => Some(Target::RightArrow),
            Self::Timeline(_) => Some(timeline::target_at(area, medium, point.0)),
            Self::Hints(hints) => hints.target_at(area, medium, point),
            Self::Palette { .. } => palette::target_at(area, medium, point),
            _ => None,
        }
    }
}
