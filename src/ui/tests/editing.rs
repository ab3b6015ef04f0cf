//! The board editor.

use super::*;
use crate::engine::{Clear, Piece};

impl Rig {
    fn editing() -> Self {
        let mut rig = Self::repeatable(Start::Menu);
        rig.choose("Board editor");
        rig
    }

    /// Goes to the first cell with this gesture, and drags to the second, as the window shows them.
    fn paint(&mut self, gesture: Gesture, cells: [(usize, usize); 2]) -> &mut Self {
        for ((x, y), gesture) in cells.into_iter().zip([gesture, Gesture::Drag]) {
            let target = self.scene().target_at((45 + 12 * x, 80 + 12 * y));
            self.send(Event::Mouse(gesture, target));
        }
        self
    }

    fn stack(&self) -> String {
        self.game().rows().skip_while(|row| *row == "..........").collect::<Vec<_>>().join(" ")
    }

    fn with_a_slot_for_a_t(&mut self) -> &mut Self {
        self.paint(Gesture::Click, [(0, 19), (9, 19)]).paint(Gesture::Click, [(0, 18), (9, 18)]);
        self.paint(Gesture::RightClick, [(3, 18), (5, 18)]).paint(Gesture::Click, [(4, 19); 2]);
        self.paint(Gesture::Click, [(0, 17), (3, 17)])
    }
}

#[test]
fn keys_and_the_mouse_paint_and_each_stroke_is_one_step_to_undo() {
    let mut rig = Rig::editing();
    assert_eq!(rig.keys("+Space Right Right -Space L Up Space").stack(), "..L....... XXX.......");
    assert_eq!(
        rig.keys("Tab").paint(Gesture::Click, [(9, 19), (3, 19)]).stack(),
        "..L....... XXXOOOOOOO"
    );
    assert_eq!(rig.keys("H H M").stack(), ".......J.. OOOOOOOXXX");
    assert_eq!(rig.game().hold(), Some(Piece::L));
    assert_eq!(rig.keys("U U U +LeftCtrl Z Z").stack(), "XXX.......");
    assert_eq!(rig.keys("Y -LeftCtrl Delete U").stack(), "..L....... XXX.......");
    rig.keys("Esc").choose("Leave").choose("Board editor");
    assert_eq!(rig.keys("U").stack(), "XXX.......");
}

#[test]
fn the_position_is_played_without_its_full_rows_and_practice_leads_back_to_the_editor() {
    let mut rig = Rig::editing();
    rig.paint(Gesture::Click, [(0, 19), (9, 19)]).paint(Gesture::Click, [(0, 18), (2, 18)]);
    rig.types("q").types("o, iz").keys("Backspace Enter").types("qt").keys("Esc").shows(" OI\n");
    assert_eq!(rig.keys("Enter Space").stack(), "....OO.... XXX.OO....");
    assert_eq!(rig.keys("+LeftCtrl Z -LeftCtrl").stack(), "XXX.......");
    rig.keys("Space Esc").choose("Edit the board").shows("Paint Space");
    assert_eq!(
        (rig.stack().as_str(), rig.game().piece()),
        ("....OO.... XXX.OO....", Some(Piece::I))
    );
    rig.types("q")
        .types("iiittttssz")
        .keys("Enter Enter C Esc")
        .choose("Edit the board")
        .shows(" IIITTTTSSZ\n");
    rig.keys("Esc").choose("Leave").shows(">Board editor");
}

#[test]
fn the_solver_shows_a_t_spin_or_an_all_clear_or_says_that_there_is_none() {
    let mut rig = Rig::editing();
    rig.with_a_slot_for_a_t().types("q").types("t").keys("Enter").snapshot("editor");
    rig.keys("Esc").snapshot("editor-menu").choose("Find a T-spin").comes_to_show("Help F1");
    assert_eq!(rig.keys("End").game().last_lock().unwrap().clear(), Clear::TSpinDouble);
    rig.keys("Esc Esc").choose("Find an all clear").comes_to_show("There is no way");
    rig.keys("Delete")
        .types("q")
        .keys("Delete Enter Esc")
        .choose("Find an all clear")
        .comes_to_show("Help F1");
    assert!(rig.keys("End").game().last_lock().unwrap().is_all_clear());
}

#[test]
fn its_fumen_is_copied_with_the_hold_and_the_queue_and_pastes_back() {
    let mut rig = Rig::editing();
    rig.with_a_slot_for_a_t().keys("H").types("q").types("tsz").keys("Enter Esc");
    let (drawn, text) = (
        rig.stack(),
        rig.choose("Copy as a fumen")
            .comes_to_show("Copied")
            .controller
            .context
            .to_copy
            .take()
            .unwrap(),
    );
    assert_eq!(
        fumen::Fumen::decode(&text).unwrap().pages[0].comment.as_deref(),
        Some("#Q=[I](T)SZ")
    );
    let mut other = Rig::editing();
    other.send(Event::Pasted(text)).shows(" TSZ\n");
    assert_eq!((other.stack(), other.game().hold()), (drawn, Some(Piece::I)));
}

#[test]
fn a_saved_puzzle_is_in_the_list_and_one_that_cannot_be_solved_gets_a_warning() {
    let mut rig = Rig::editing();
    rig.with_a_slot_for_a_t().types("q").types("t").keys("Enter Esc").choose("Save as a puzzle");
    rig.types("../My slot")
        .keys("Right Right")
        .snapshot("editor-puzzle")
        .keys("Enter")
        .shows("Saved My slot.script");
    rig.work()
        .keys("Space Space Esc")
        .choose("Save as a puzzle")
        .keys("Enter")
        .comes_to_show("The puzzle is saved. There is no way");
    rig.keys("Esc")
        .choose("Leave")
        .chapter("Puzzles")
        .keys("End")
        .shows("My slot")
        .shows("Make a T-spin double");
    rig.keys("Enter Up +Down ~60 -Down Up Space").shows("Solved");
}

#[test]
fn the_viewer_copies_a_code_and_a_fumen_as_well_as_saving_them() {
    let mut rig = Rig::watching(script("rules modern drop"));
    for (key, start) in [("C", "blocktape:A"), ("F", "v115@")] {
        let context = &mut rig.keys(key).comes_to_show("Copied, and saved").controller.context;
        let (copied, saved) = (
            context.to_copy.take().unwrap(),
            fs::read_to_string(context.home.exports.take_saved().pop().unwrap()).unwrap(),
        );
        assert!(copied.starts_with(start) && saved == copied + "\n", "{saved}");
    }
}

#[test]
fn the_drawing_is_there_again_after_a_restart_and_a_fumen_keeps_its_full_rows() {
    let mut rig = Rig::editing();
    rig.send(Event::Pasted("v115@9gn8JeAgH".into())).keys("H").types("q").types("tz").keys("Enter");
    let full_rows = ["XXXXXXXXXX"; 4].join(" ");
    assert_eq!(rig.stack(), full_rows);
    let mut again = rig.another(Start::Menu);
    assert_eq!(again.choose("Board editor").shows(" TZ\n").stack(), full_rows);
    assert_eq!(again.game().hold(), Some(Piece::I));
    let copied =
        again.keys("Esc").choose("Copy as a fumen").controller.context.to_copy.take().unwrap();
    assert_eq!(Rig::editing().send(Event::Pasted(copied)).stack(), full_rows);
}

#[test]
fn a_position_from_practice_replaces_the_saved_drawing_only_once_it_is_changed() {
    let mut rig = Rig::editing();
    rig.paint(Gesture::Click, [(0, 19); 2]).types("q").types("oo").keys("Enter Enter Space Esc");
    rig.choose("Edit the board");
    assert_eq!(rig.another(Start::Menu).choose("Board editor").stack(), "X.........");
    rig.keys("M");
    assert_eq!(rig.another(Start::Menu).choose("Board editor").stack(), "....OO.... ....OO...X");
}

#[test]
fn an_own_puzzle_is_renamed_deleted_and_brought_back() {
    let mut rig = Rig::editing();
    rig.keys("Esc")
        .choose("Save as a puzzle")
        .types("one")
        .keys("Enter Esc Esc")
        .choose("Leave")
        .chapter("Puzzles");
    assert!(!rig.text().contains("Rename"));
    rig.keys("End F2 Delete").types("two").keys("Enter").shows("33 two");
    rig.keys("Delete").shows("of 32 solved").keys("U End").shows("33 two");
}
