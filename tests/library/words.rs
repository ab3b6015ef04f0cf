//! The words that steer and that ask about locks, and boards as people paste them.

use blocktape::{
    Action, ErrorKind, FailureKind, Game, Mode, Piece, Recorder, Replay, Rules, Setup,
};

use crate::dice::Dice;
use crate::script;

fn error(text: &str) -> blocktape::Error {
    text.parse::<Replay>().unwrap_err()
}

#[test]
fn steering_words_are_the_presses_and_waits_that_they_stand_for() {
    for (steered, spelt) in [
        (
            "rules modern pieces O column 1 floor lock at 40 column 5",
            "rules modern pieces O left 3 down +down 18 at 40 right 2",
        ),
        ("pieces O floor floor lock floor", "pieces O down +down 17 wait 1 down +down 16"),
        ("wait 9000 column 0 floor lock", "wait 9000"),
    ] {
        assert_eq!(script(steered).inputs(), script(spelt).inputs(), "{steered}");
    }
}

#[test]
fn errors_and_failures_tell_their_kind_line_and_tick() {
    let blocked = error("pieces I\nwait 7\ncolumn 7");
    assert_eq!(
        (blocked.kind(), blocked.line(), blocked.tick()),
        (ErrorKind::Blocked, Some(3), Some(7))
    );
    let mistyped = error("\nlefft");
    assert_eq!(
        (mistyped.kind(), mistyped.line(), mistyped.tick()),
        (ErrorKind::Invalid, Some(2), None)
    );
    assert_eq!(error("").kind(), ErrorKind::Empty);
    for (text, wanted) in [
        ("wait 3\nexpect score 1", (FailureKind::Expect, Some(2), Some(3))),
        ("wait 4 check 0000", (FailureKind::Diverged, Some(1), Some(4))),
        ("left", (FailureKind::NothingToCheck, None, None)),
    ] {
        let failure = script(text).verify().unwrap_err();
        assert_eq!((failure.kind(), failure.line(), failure.tick()), wanted);
    }
}

#[test]
fn new_setups_goals_and_expects_survive_both_formats() {
    let text =
        "rules modern\nmode dig\ngarbage 300\nheld T\ngoal board\n????**????\nend\nwithin 4\n";
    let expects = "expect clear none\nexpect back-to-back no\nexpect all-clear yes\nexpect next LO\n\
                   expect combo 0\nexpect attack 7\nexpect dug 0\n";
    let recording = script(&format!("{text}{expects}")).to_recording();
    let back = Replay::load(recording.as_slice()).unwrap().to_script();
    assert!(back.starts_with(text) && back.contains(expects), "{back}");
}

#[test]
fn what_show_prints_can_be_pasted_as_a_board() {
    for seed in 0..200 {
        let game = script(&Dice::new(seed).script(40)).last();
        let pasted =
            script(&format!("rules {} board\n{game}end\nexpect board\n{game}end", game.rules()));
        assert_eq!(pasted.last().board(), game.board(), "seed {seed}");
        pasted.verify().unwrap();
    }
}

#[test]
fn rows_are_read_in_other_programs_spellings() {
    let row = |typed: &str| script(&format!("board\n{typed}\nend")).last().board().pop().unwrap();
    for typed in
        ["GGG____ggg", "XXX____###", "X##____####note", "|###    ###| 1", ":xxx\u{a0}\u{a0}__XXX:"]
    {
        assert_eq!(row(typed), "XXX....XXX", "{typed}");
    }
    assert_eq!(row("|iiii....XX|"), "........XX");
    assert_eq!(row("|iiii.t..XX|"), "IIII.T..XX");
    assert_eq!(row("iiii....XX"), "IIII....XX");
    assert_eq!(row("###____###"), "..........");
    assert!(error("board\n|XXX    XXX\nend").to_string().contains("no wall after it"));
}

#[test]
fn a_typed_setup_is_the_scripts_and_refuses_the_same_things() {
    let modern = || Setup::new(Rules::Modern);
    let setup = modern().with_seed(7).with_pieces(&[Piece::S]).with_mode(Mode::Practice).unwrap();
    let setup = setup
        .with_level(3)
        .and_then(|it| it.with_held(Piece::T)?.with_board(&["X........."]))
        .unwrap();
    let text = "rules modern seed 7 pieces S mode practice level 3 held T board X......... end";
    assert_eq!(&setup, script(text).setup());
    assert_eq!(Recorder::new(&setup.clone().into()).game(), &Game::new(&setup));
    for refused in [
        setup.with_mode(Mode::Dig),
        modern().with_garbage(5),
        modern().with_level(21),
        modern().with_board(&["XXXXXXXXXX"]),
        modern().with_board(&["X"]),
        Setup::new(Rules::Classic).with_held(Piece::T),
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn locks_cells_and_the_ghost_agree_with_the_game() {
    for seed in 0..100 {
        let replay = script(&Dice::new(seed).script(60));
        let (mut player, mut score) = (replay.player(), 0);
        while let Some(lock) = player.next_lock() {
            let game = player.game();
            score += lock.points();
            assert_eq!(
                (Some(lock), lock.number(), score),
                (game.last_lock(), game.pieces(), game.score())
            );
            let mut lowered = game.clone();
            while lowered.apply(Action::Down) {}
            assert_eq!(game.ghost_cells(), lowered.piece_cells(), "seed {seed}");
            assert_eq!(game.may_hold(), game.clone().apply(Action::Hold), "seed {seed}");
            for (row, y) in game.rows().rev().zip((-20..20).rev()) {
                let cells: String = (-1..=10).map(|x| game.cell(x, y).unwrap_or('.')).collect();
                assert_eq!(cells, format!(".{row}."), "seed {seed}");
            }
        }
        assert_eq!(replay.locks().count() as u32, replay.last().pieces());
    }
}

#[test]
fn actions_and_pieces_read_back_from_their_words() {
    assert!(
        Action::ALL.iter().all(|action| action.to_string().to_uppercase().parse() == Ok(*action))
    );
    assert!(Piece::ALL.iter().all(|piece| piece.to_string().parse() == Ok(*piece)));
    assert_eq!(
        "lefft".parse::<Action>().unwrap_err().to_string(),
        "unknown action `lefft`; did you mean `left`?"
    );
}
