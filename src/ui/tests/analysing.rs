//! The analysis board: its story, options, retries, sides, rounds and sharing.

use super::*;
use crate::engine::{Rules, Seat, Setup};
use crate::render::scene::{Diagram, Graph};
use crate::replay::Recorder;
use crate::search::{Move, Stack, moves};
use crate::ui::AnalysisPlan;
use crate::ui::analysis::Rerun;

/// Ann's second piece roofs her well, when an I is in her hold. Bob's quad then helps to top her out.
const BLUNDER: &str = "rules modern  mode versus  players 2  held I  pieces OOTLJSZOT
    board XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. end
    wait 20 left 4 drop  wait 20 right 4 drop
    player 2  wait 10 hold cw right 5 drop  wait 20 left 4 drop
    player 1  wait 40 drop  wait 20 drop  wait 20 drop  wait 20 drop  wait 20 drop  wait 20 drop";

fn lost_match() -> Replay {
    let game = script(BLUNDER);
    let players = crate::replay::Players::named(["Ann", "Bob"], Seat::One);
    let header = crate::replay::Header { players, ..game.header().clone() };
    game.with_header(header)
}

impl Rig {
    fn analysing(plan: AnalysisPlan) -> Self {
        Self::repeatable(Start::Analyse(plan))
    }

    fn at_the_blunder() -> Self {
        let mut rig = Self::analysing(AnalysisPlan::of(lost_match()).at_piece(2));
        rig.work();
        rig
    }

    fn diagrams(&self) -> Vec<Diagram> {
        let diagram = |(_, pane)| if let Pane::Diagram(it) = pane { Some(*it) } else { None };
        self.scene().panes.into_iter().filter_map(diagram).collect()
    }

    pub(super) fn diagram(&self) -> Diagram {
        self.diagrams().remove(0)
    }

    fn graph(&self) -> Graph {
        self.pane(|pane| if let Pane::Graph(it) = pane { Some(it.clone()) } else { None }).unwrap()
    }

    fn piece_in_view(&self) -> u32 {
        self.diagram().game.pieces() + 1
    }

    fn copied(&mut self) -> String {
        self.controller.context.to_copy.take().unwrap()
    }

    fn snapshot_in_one_frame(&mut self, name: &str) -> &mut Self {
        let picture = self.controller.scene(Room::pixels(1)).to_picture();
        insta::with_settings!({ snapshot_path => "../../../tests/snapshots/screens", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_binary_snapshot!(&format!("{name}.png"), crate::pictures::png(&picture.pixels));
        });
        self
    }
}

#[test]
fn the_story_and_the_graph_are_there_before_any_verdict_and_keys_do_not_wait() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()));
    rig.shows("Bob won.").shows("Reviewing 0%");
    let series = rig.graph().series;
    assert_eq!((series.curve.last().unwrap().1, series.marks.len()), (0.0, 0));
    assert_eq!((series.bars_from_the_top.len(), series.bars_from_the_bottom.len()), (0, 1));
    rig.keys("Home Right").shows("thinking...").keys("E").shows("has not come");
    assert_eq!(rig.piece_in_view(), 2);
    rig.work().shows("Misses a quad").keys("Tab Tab Tab").shows("What mattered most");
    assert!(!rig.graph().series.marks.is_empty());
}

#[test]
fn verdicts_fill_in_before_the_review_is_finished_and_stay_as_they_came() {
    let game = Replay::from_bytes(&crate::bot::recording("rules modern  mode sprint", 30)).unwrap();
    let rig = Rig::new(Start::Menu);
    let context = &rig.controller.context;
    let (mut review, mut seen) =
        (crate::ui::work::PendingReview::start(&game, context), Vec::new());
    while review.finished().is_none() {
        seen = review.so_far().moves.iter().map(|it| (it.lock, it.assessment.played)).collect();
        review.poll(context);
        // Only the oldest request is answered, so the verdicts come a batch at a time.
        WORK.with_borrow_mut(|all| {
            for mut work in all.drain(..all.len().min(1)) {
                while work() {}
            }
        });
    }
    let finished = review.so_far().moves.iter().map(|it| (it.lock, it.assessment.played));
    assert_eq!((seen.len(), finished.take(28).collect()), (28, seen));
}

#[test]
fn the_move_in_view_is_judged_before_the_others() {
    let game = Replay::from_bytes(&crate::bot::recording("rules modern  mode sprint", 60)).unwrap();
    let mut rig = Rig::analysing(AnalysisPlan::of(game).at_piece(59));
    WORK.with_borrow_mut(|all| while all[0]() {});
    rig.keys("~1").shows("Options").shows("Reviewing 6%");
}

#[test]
fn both_moves_are_drawn_and_an_option_shows_a_clearing_piece_where_it_lands() {
    let mut rig = Rig::at_the_blunder();
    let at_the_blunder = rig.diagram();
    let (played, tone) = at_the_blunder.played.unwrap();
    assert_eq!((played.cells, tone), (lost_match().locks().nth(1).unwrap().cells(), Tone::Bad));
    assert_ne!(at_the_blunder.suggested.unwrap().cells, played.cells);

    let first = rig.click("1. ").shows("move 1 of").diagram();
    assert_eq!(
        (first.game, first.played.map(|it| it.0)),
        (at_the_blunder.game.clone(), at_the_blunder.suggested)
    );
    let quad = (0..8).find_map(|_| {
        let diagram = rig.diagram();
        let is_the_quad = diagram.played.unwrap().0.cells.iter().all(|cell| cell.0 == 9);
        rig.keys("Right");
        is_the_quad.then_some(diagram)
    });
    assert_eq!(quad.unwrap().game.lines(), 0);
    rig.keys("Down").shows("Option 2").keys("Esc");
    assert_eq!(rig.diagram(), at_the_blunder);
}

#[test]
fn a_retry_values_each_move_and_repeating_the_game_solves_nothing() {
    let mut rig = Rig::at_the_blunder();
    rig.keys("Enter +Right ~30 -Right Space")
        .shows("Misses a quad")
        .shows("The same move as in the game");
    assert!(!rig.text().contains("Solved"));
    assert_eq!(rig.diagram().game.pending(), 4);

    let hint = rig.keys("U H").comes_to_show("Hint: ").diagram();
    let is_hinted = |step: &Move| step.placement.cells() == hint.suggested.unwrap().cells;
    let best = moves(&hint.game).into_iter().find(is_hinted).unwrap();
    rig.strokes(&best.strokes(&hint.game).unwrap())
        .comes_to_show("Solved")
        .shows("ahead of the game");
    let games: Vec<Game> = rig.diagrams().into_iter().map(|it| it.game).collect();
    assert_eq!(
        games.iter().map(|it| Stack::of(it).covered_cells() > 0).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!(rig.keys("Esc").shows("Options").piece_in_view(), 2);
    assert!(rig.close().is_empty());
}

#[test]
fn a_retry_can_be_played_with_the_mouse_and_a_click_does_not_repeat() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()).at_piece(2));
    let column = |rig: &Rig| rig.diagram().game.piece_cells().unwrap()[0].0;
    let start = column(rig.click("Retry"));
    assert_eq!(column(rig.click("Left").keys("~60")), start - 1);
    rig.click("Drop ").shows("After 1 piece").click("To the game").shows("[Move]");
}

/// Both sides of a short match in which garbage is sent, cancelled and raised.
fn exchange_of_attacks(rules: Rules) -> Replay {
    let rows = ["XXXXXXXXX."; 12];
    let pieces =
        [crate::Piece::I, crate::Piece::O, crate::Piece::I, crate::Piece::O, crate::Piece::I];
    let setup = Setup::of_a_match(rules, 5).with_board(&rows).unwrap().with_pieces(&pieces);
    let mut recorder = Recorder::new(&setup.into());
    let clears = |step: &Move, game: &Game| step.make(&mut game.clone()).unwrap().rows();
    for (turn, player) in [1, 1, 1, 2, 2, 2, 1, 1, 2, 2, 1, 2].into_iter().enumerate() {
        recorder.set_player(player);
        recorder.wait(if turn % 3 == 0 { 40 } else { 7 });
        let game = recorder.game().clone();
        let steps = moves(&game).into_iter().filter(|step| !step.holds);
        let step = steps.min_by_key(|it| (4 - clears(it, &game), it.placement.column())).unwrap();
        for stroke in step.strokes(&game).unwrap() {
            recorder.play(stroke);
        }
    }
    recorder.into_replay()
}

#[test]
fn the_same_moves_meet_the_same_garbage_from_any_piece() {
    let (mut risen, mut cancelled) = (0, 0);
    let imported = super::league::first_round(super::league::OLDER_MATCH);
    for game in [exchange_of_attacks(Rules::Modern), exchange_of_attacks(Rules::League), imported] {
        for side in Seat::BOTH.map(|seat| game.clone().seen_from(seat)) {
            let turns: Vec<_> = side.turns().collect();
            for first in 0..turns.len() {
                let mut rerun = Rerun::new(&side, first).unwrap();
                for turn in &turns[first..] {
                    assert_eq!(rerun.game.board(), turn.before.board(), "from move {first}");
                    rerun.make(Move::of(turn));
                }
                assert_eq!(rerun.game.board(), side.last().board(), "from move {first}");
            }
            (risen, cancelled) = (risen + side.last().risen(), cancelled + side.last().cancelled());
        }
    }
    assert!(risen > 0 && cancelled > 0);
}

#[test]
fn an_attack_that_was_cancelled_rises_in_a_retry_that_does_not_cancel_it() {
    let game = script(
        "rules modern  mode versus  pieces OIO  board XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. end
        left 4 drop  incoming 3  wait 40  cw right 5 drop  drop",
    );
    let mut rerun = Rerun::new(&game, 0).unwrap();
    let mut drop =
        || (rerun.act(crate::Action::Drop).lock().unwrap().risen(), rerun.game.pending());
    assert_eq!([drop(), drop()], [(0, 3), (3, 0)]);
    assert_eq!(game.last().risen(), 0);
}

#[test]
fn changing_side_or_round_keeps_the_place() {
    let swapped = {
        let players = crate::replay::Players::named(["Bob", "Ann"], Seat::One);
        lost_match().with_header(crate::replay::Header { players, ..lost_match().header().clone() })
    };
    let mut rig =
        Rig::analysing(AnalysisPlan::of_rounds(vec![lost_match(), swapped], 0).at_piece(2));
    assert_eq!(rig.keys("S").shows("R1 Bob").piece_in_view(), 1);
    assert_eq!(rig.keys("S").shows("R1 Ann").piece_in_view(), 2);
    assert_eq!(rig.keys("Home S S").piece_in_view(), 1);
    assert_eq!(rig.keys("Right PageDown").shows("R2 Ann").diagram().game.seat(), Some(Seat::Two));
    assert_eq!(rig.keys("PageUp").shows("R1 Ann").piece_in_view(), 2);
}

#[test]
fn the_graph_the_tabs_and_the_list_take_clicks_in_every_room() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()));
    for room in [Room::pixels(1), Room::pixels(3), Room::characters(1)] {
        let scene = rig.keys("End").controller.scene(room);
        let area_of =
            |is_it: fn(&Pane) -> bool| scene.panes.iter().find(|it| is_it(&it.1)).unwrap().0;
        let mut click =
            |point| rig.send(Event::Mouse(Gesture::Click, scene.target_at(point))).piece_in_view();
        assert_eq!(click(area_of(|pane| matches!(pane, Pane::Graph(_))).corner()), 1);
        click(area_of(|pane| matches!(pane, Pane::Tabs(_))).corner());
        rig.shows("Bob won.");
    }
    assert_eq!(rig.click("List").click("  3 T").shows("[Move]").piece_in_view(), 3);
    rig.work().click("All moves").shows("< Mistakes >");
}

#[test]
fn a_gamepad_and_a_finger_are_told_of_no_key() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()));
    assert_eq!(rig.keys("PadSouth PadSelect").choose("To the start").piece_in_view(), 1);
    assert!(
        rig.keys("PadRight").hinted_keys().contains(&"Select") && !rig.text().contains("Enter")
    );
    assert!(rig.touch("Retry").hinted_keys().is_empty());
    rig.touch("←").touch("Drop").shows("After 1 piece").touch("Back").touch("Side").shows("Bob");
}

#[test]
fn a_finished_review_opens_from_the_cache() {
    let rig = Rig::at_the_blunder();
    let mut again = rig.another(Start::Analyse(AnalysisPlan::of(lost_match()).at_piece(2)));
    assert_eq!(again.shows("Options").text(), rig.text());
}

#[test]
fn a_shared_round_opens_on_its_piece_and_side_with_the_comment_as_text() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()).at_piece(2));
    let code = rig.keys("S Right").types("c<b>Look</b> at this").keys("Enter").copied();
    let mut friend = Rig::new(Start::Menu);
    friend.send(Event::Pasted(code)).shows("\"<b>Look</b> at this\"");
    assert_eq!((friend.piece_in_view(), friend.diagram().game.seat()), (2, Some(Seat::Two)));
}

#[test]
fn a_shared_position_has_both_stacks_and_its_options_and_can_be_played() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()).at_piece(2));
    let stacks =
        |rig: &Rig| rig.diagrams().iter().map(|it| Stack::of(&it.game)).collect::<Vec<_>>();
    let shared = stacks(&rig);
    let code = rig.keys("C").choose("this position").copied();
    let mut friend = Rig::new(Start::Menu);
    friend.send(Event::Pasted(code)).shows("Where should the O go").comes_to_show("Options");
    assert_eq!(stacks(&friend), shared);
    friend.keys("Enter Right Right Right Right Space").comes_to_show("Misses a quad");
}

#[test]
fn the_board_saves_itself_as_a_picture() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()));
    rig.keys("C").choose("Save a picture");
    let file = fs::read(rig.controller.context.home.exports.take_saved().pop().unwrap()).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1200, 750));
}

#[test]
fn a_drill_of_examples_shows_the_pending_lines_and_is_not_solved_by_the_marked_move() {
    let game =
        script("rules modern  mode versus  pieces OOT  incoming 3  left 4 drop  left 2 drop");
    let mut rig = Rig::new(Start::Menu);
    let route = crate::ui::learn::drill_examples(&[(game, 2)], &mut rig.controller.context);
    rig.controller.show(route.unwrap());
    assert_eq!(rig.shows("Piece 2: ").game().pending(), 3);
    rig.keys("Left Left Space").comes_to_show("Failed");
}

#[test]
fn games_with_no_moves_and_classic_games_open_and_every_key_is_safe() {
    for text in
        ["rules modern", "seed 1", "down 19 wait 900", "rules modern  mode dig  drop 3", BLUNDER]
    {
        let mut rig = Rig::analysing(AnalysisPlan::of(script(text)));
        let mut dice = crate::dice::Dice::new(3);
        let keys = ["Left", "Right", "Up", "Down", "Tab", "E", "N", "L", "M", "S", "Home", "End"];
        for step in 0..80 {
            rig.keys(dice.pick(&keys));
            if step == 30 && text != BLUNDER {
                rig.work();
            }
            rig.controller.scene(Room::pixels(1 + step % 3)).to_picture();
            rig.shows("Story");
        }
    }
}

#[test]
fn snapshots() {
    let mut rig = Rig::analysing(AnalysisPlan::of(lost_match()));
    rig.work().snapshot("board-story").snapshot_in_one_frame("board-story-narrow");
    rig.keys("Home Right").snapshot("board-move").snapshot_in_one_frame("board-move-narrow");
    rig.keys("E").snapshot("board-option");
    rig.keys("Esc Enter C Up Right Right Right Right Space").work().snapshot("board-retry");
    rig.snapshot_in_one_frame("board-retry-narrow").keys("Esc C").types("Why not the quad?");
    rig.snapshot("board-share");
}
