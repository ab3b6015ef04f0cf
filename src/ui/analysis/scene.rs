//! Laying out the analysis board's fields, graph and text.

use super::line::game_before;
use super::panels::tone_of_grade;
use super::screen::{AnalysisBoard, Tab};
use super::{graph, retry_panel};
use crate::engine::Game;
use crate::render::Look;
use crate::render::scene::{
    AnalysisLayout, Diagram, DrawnMove, Emphasis, Line, Pane, Rect, Room, Scene, Tabs, TextRow,
    Tone,
};
use crate::search::Move;
use crate::study::previews_shown;

fn drawn(step: Move) -> DrawnMove {
    DrawnMove { piece: step.placement.piece(), cells: step.placement.cells() }
}

impl AnalysisBoard {
    /// Returns the board at a move of a reviewed game, from 0, as a picture to post.
    #[cfg(feature = "app")]
    pub fn picture_of(
        replay: &crate::replay::Replay,
        review: crate::study::Review,
        piece: Option<u32>,
        look: Look,
    ) -> Scene {
        let review = crate::ui::work::PendingReview::done(replay, review);
        let side = super::side::ReviewedSide::new(replay.clone(), review, Vec::new());
        let plan = super::AnalysisPlan::of(replay.clone());
        let plan = match piece {
            Some(piece) => plan.at_piece(piece),
            None => plan,
        };
        Self::showing(plan, side).picture(look)
    }

    /// Returns the whole board as it stands, with a key to the drawing in place of the hints.
    pub(super) fn picture(&self, look: Look) -> Scene {
        let (mut scene, layout) = self.draw(Room::pixels(3), look);
        scene.theme = look.theme;
        let key = match self.own_diagram(look).1 {
            Diagram { played: Some(_), suggested: Some(_), .. } => {
                "The solid piece was played, and the green outline is better."
            }
            _ => "",
        };
        let area = layout.hints.split_top(6).1;
        scene.add(area, Pane::Rows(vec![Line::faint(key, "blocktape").into()]));
        scene
    }

    /// Draws all but the hints and the messages.
    pub(super) fn draw(&self, room: Room, look: Look) -> (Scene, AnalysisLayout) {
        let emphasis = match self.tab {
            _ if self.retry.is_some() => Emphasis::Play,
            Tab::Move => Emphasis::Position,
            Tab::Story | Tab::List | Tab::Figures => Emphasis::Text,
        };
        let (layout, mut scene) = (AnalysisLayout::new(room, emphasis), Scene::new(room));
        let rows_in = |area: Rect| area.height / TextRow::height(room.medium);
        let boards =
            [(layout.own, Some(self.own_diagram(look))), (layout.other, self.other_diagram(look))];
        for (areas, board) in boards {
            match (areas, board) {
                (Some([top, field]), Some((headline, diagram))) => {
                    scene.add(top, Pane::Headline(headline));
                    scene.add(field, Pane::Diagram(diagram.into()));
                }
                (Some([top, field]), None) if layout.is_wide => {
                    // The text is narrower than a board, to keep it apart from the panel.
                    let top = top.split_right(12).0;
                    let area = Rect { left: top.left, width: top.width, ..layout.panel };
                    scene.add(top, Pane::Headline(super::figures::result(&self.side)));
                    scene.add(area, Pane::Rows(self.figures(rows_in(field), 0)));
                }
                _ => {}
            }
        }
        let rows = match &self.retry {
            Some(retry) => retry_panel::rows(retry, &self.side, rows_in(layout.panel)),
            None => self.panel(rows_in(layout.panel)),
        };
        scene.add(layout.panel, Pane::Rows(rows));
        if let Some(area) = layout.tabs {
            scene.add(
                area,
                Pane::Tabs(Tabs { names: Tab::NAMES.into(), chosen: self.tab as usize }),
            );
        }
        if let Some(area) = layout.graph.filter(|_| !self.side.moves.is_empty()) {
            let index =
                self.side.index() + self.retry.as_ref().map_or(0, |retry| retry.tries.len());
            let mut graph = graph::graph(&self.side, index.min(self.side.moves.len()));
            if self.retry.is_some() {
                graph.legend.insert(0, ("The real game:".to_owned(), Tone::Faint));
            }
            scene.add(area, Pane::Graph(graph));
        }
        (scene, layout)
    }

    fn diagram(&self, game: Game, look: Look) -> Diagram {
        let previews = previews_shown(self.side.replay().header(), &game);
        Diagram::new(game, Look { previews, ..look })
    }

    fn own_diagram(&self, look: Look) -> (Line, Diagram) {
        let (side, mut diagram) = (&self.side, self.diagram(self.side.game(), look));
        if let Some(retry) = &self.retry {
            diagram = self.diagram(retry.now.game.clone(), look);
            (diagram.look.ghost, diagram.suggested) = (look.ghost, retry.hinted_move().map(drawn));
            let headline = Line::new("Your retry", format!("piece {}", diagram.game.pieces() + 1));
            return (headline.toned(Tone::Note), diagram);
        }
        if let Some(cursor) = self.line {
            let line = &self.options()[cursor.option].line;
            diagram = self.diagram(game_before(side.game(), line, cursor.step), look);
            diagram.played = Some((drawn(line[cursor.step]), Tone::Good));
            let place = format!("piece {}", diagram.game.pieces() + 1);
            return (
                Line::new(format!("Option {}", cursor.option + 1), place).toned(Tone::Note),
                diagram,
            );
        }
        let name = match (side.replay().is_a_match(), self.rounds.len()) {
            (true, 1) => side.replay().header().players.label(side.replay().seat()),
            (true, _) => {
                let name = side.replay().header().players.label(side.replay().seat());
                format!("R{} {name}", self.round + 1)
            }
            (false, _) => side.replay().header().players.names()[0].clone(),
        };
        let Some(played) = side.played() else {
            return (Line::naming(&name, &diagram.game), diagram);
        };
        let tone = side.verdict().map_or(Tone::Plain, |verdict| tone_of_grade(verdict.grade));
        diagram.played =
            Some((DrawnMove { piece: played.lock.piece(), cells: played.lock.cells() }, tone));
        diagram.suggested = side.verdict().and_then(|it| it.line().first().copied()).map(drawn);
        (Line::new(name, format!("{}/{}", played.lock.number(), side.moves.len())), diagram)
    }

    /// Returns the opponent's board, or during a retry the player's own board as it really was.
    fn other_diagram(&self, look: Look) -> Option<(Line, Diagram)> {
        let (side, header) = (&self.side, self.side.replay().header());
        if let Some(retry) = self.retry.as_ref().filter(|_| !side.moves.is_empty()) {
            return Some((Line::faint("The game", ""), self.diagram(retry.real.clone(), look)));
        }
        if let Some(opponent) = side.opponent() {
            let name = header.players.label(side.replay().seat().other());
            return Some((Line::new(name, ""), self.diagram(opponent.clone(), look)));
        }
        let other = header.other_board.as_ref()?;
        let mut game = Game::new(&header.setup).showing(&other.rows);
        game.receive(other.pending);
        Some((
            Line::new("Opponent", ""),
            Diagram {
                shows_queue: false,
                ..Diagram::new(game, Look { falling_piece: false, ..look })
            },
        ))
    }
}
