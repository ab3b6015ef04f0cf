//! The reasons and the causes of death that only a match has.

use super::*;
use crate::replay::Replay;

fn review(script: &str) -> Review {
    Review::of(&format!("rules league mode versus {script}").parse::<Replay>().unwrap())
}

#[test]
fn each_reason_of_a_match_is_the_chief_one_where_it_is_the_point() {
    let well = |rows: usize| "XXXXXXXXX. ".repeat(rows);
    let slot = "LLLL...... LLL...LLLL LLLL.LLLLL";
    let tall = format!(
        "LLLLLLLL.. LLLLLLLL.. LLLLLLLL.L {}",
        "XXXXXXXX.X XXXXXXX.XX XXXXXX.XXX ".repeat(5)
    );
    for (script, reason) in [
        ("held S pieces OLJZSI board LLLL..LLL. LLLL..LLL. LLLLLLLLL. end right drop".to_owned(), Reason::Slips),
        (format!("held O pieces IOSZSZ board {} end incoming 8 wait 30 left 3 drop", well(9)), Reason::MissesCancel),
        (format!("held O pieces IOSZSZ board {} end left 3 drop", well(12)), Reason::MissesQuad),
        (format!("held T pieces TOOSZI board {slot} LLLLLLLLL. end right 4 drop"), Reason::MissesSpin),
        ("chain 4 held T pieces OJLISZ board LLL....... LLLLLLLL.. LLLLLLLLL. LLLLLLLLL. end right 4 drop".to_owned(), Reason::BreaksBackToBack),
        (format!("held O pieces OSZSZO board {} end drop", "...LLLL... ".repeat(20)), Reason::TopsOut),
        (format!("chain 6 held O pieces OSZSZO board {tall} end drop"), Reason::HoldsChain),
    ] {
        let verdict = review(&script).moves.pop().unwrap().assessment;
        assert_eq!(verdict.reasons.first(), Some(&reason), "{script}\n{verdict:?}");
    }
}

#[test]
fn a_move_tops_out_if_lines_that_became_due_while_it_fell_end_the_game() {
    let board = "LLLLLLLL.. ".repeat(14);
    for (wait, tops_out) in [(29, false), (30, true)] {
        let script = format!("held O pieces OOOOOOO board {board} end incoming 8 wait {wait} drop");
        let reasons = reasons_against_the_first_move(&script);
        assert_eq!(reasons == [Reason::TopsOut], tops_out, "after {wait} ticks: {reasons:?}");
    }
}

fn reasons_against_the_first_move(script: &str) -> Vec<Reason> {
    review(script).moves.remove(0).assessment.reasons
}

#[test]
fn a_small_clear_is_a_reason_only_while_the_stack_is_safe() {
    for (rows, is_blamed) in [(4, true), (13, false)] {
        let well = "XXXXXXXXX. ".repeat(rows);
        let reasons = reasons_against_the_first_move(&format!(
            "chain 3 held T pieces TOIZLJ board LLLL...... LLLLLLLLL. {well} end ccw right 5 drop"
        ));
        assert!(reasons.contains(&Reason::BlocksWell), "{reasons:?}");
        for reason in [Reason::ClearsTooLittle, Reason::BreaksBackToBack] {
            assert_eq!(reasons.contains(&reason), is_blamed, "{rows} rows: {reasons:?}");
        }
    }
}

#[test]
fn a_clear_that_digs_is_never_too_little() {
    for (row, is_blamed) in [("LLLL.LLLLL ", true), ("XXXX.XXXXX ", false)] {
        let board = row.repeat(4);
        let script = format!("held S pieces JOISZL board LLLL..LLLL {board} end cw drop");
        let reasons = reasons_against_the_first_move(&script);
        assert_eq!(reasons.contains(&Reason::ClearsTooLittle), is_blamed, "{row}");
    }
}

#[test]
fn waiting_for_a_quad_that_comes_is_neither_too_high_nor_too_long() {
    let (well, garbage) = (|rows| "LLLLLLLLL. ".repeat(rows), "XXX.XXXXXX ".repeat(11));
    for (start, waiting, reason) in [
        (
            format!(
                "held L pieces LISZOJ board LLLLL..... LLLLLLL... {} end cw left 2 drop",
                well(13)
            ),
            "",
            Reason::StacksTooHigh,
        ),
        (
            format!(
                "chain 2 held O pieces JOOOIL board LLLLLLL... {} {garbage} end left 3 drop",
                well(5)
            ),
            "right 2 drop drop left 4 drop",
            Reason::HoldsChain,
        ),
    ] {
        for (end, is_blamed) in [("", true), ("cw right 5 drop", false)] {
            let reasons = reasons_against_the_first_move(&format!("{start} {waiting} {end}"));
            assert_eq!(reasons.contains(&reason), is_blamed, "{start} {end}: {reasons:?}");
        }
    }
}

#[test]
fn a_spin_that_is_made_two_pieces_later_was_not_missed() {
    let board = "LLLL...... LLL...LLLL LLLL.LLLLL LLLLLLLLL.";
    for (third_move, is_missed) in [("right 4 drop", true), ("cw floor cw drop", false)] {
        let reasons = reasons_against_the_first_move(&format!(
            "held T pieces TOTSZI board {board} end right 4 drop left 4 drop {third_move}"
        ));
        assert_eq!(reasons.contains(&Reason::MissesSpin), is_missed, "{third_move}: {reasons:?}");
    }
}

#[test]
fn a_spin_of_another_piece_is_judged_and_found_best() {
    let script = "chain 3 held O pieces SOOOOO board LLLL..LLLL LLL..LLLLL LLLLLLLLL. end cw left floor cw drop";
    let graded = review(script).moves.pop().unwrap();
    assert_eq!(
        (graded.lock.clear(), graded.assessment.grade),
        (crate::Clear::SpinDouble, Grade::Best)
    );
}

#[test]
fn each_cause_of_death_is_told_from_the_others() {
    // An imported match says what arrives and what rises, so each kind of attack can be staged.
    let death = |attacks: &[(u32, u32)], winners_steps: &str| {
        let mut steps = String::new();
        for (n, &(wait, lines)) in attacks.iter().enumerate() {
            let rising = format!("raises {} ", n % 9).repeat(lines as usize);
            steps += &format!("wait {wait} incoming {lines} {rising} locks ");
        }
        let setup = format!(
            "players 2 source tetrio chain 9 pieces {} board LLLLLL.... end",
            "I".repeat(30)
        );
        let death = review(&format!("{setup} player 2 {winners_steps} player 1 {steps} tops-out"))
            .death
            .unwrap();
        (death.cause.to_string(), death.lines)
    };
    let surge = "moves 6 0 0 raises 0 moves 0 1 0 locks moves 6 1 0 attacks 8 sends 8 locks";
    assert_eq!(death(&[(700, 6), (30, 6)], ""), ("spike".into(), 12));
    assert_eq!(death(&[(10, 6), (30, 6)], surge), ("surge".into(), 12));
    assert_eq!(death(&[(250, 4); 4], ""), ("pressure".into(), 12));
    assert_eq!(death(&[(250, 1); 9], ""), ("messy-garbage".into(), 3));
    assert_eq!(death(&[(250, 2)], ""), ("own-stacking".into(), 2));
    assert_eq!(death(&[], ""), ("gave-up".into(), 0));
}

#[test]
fn a_roof_that_is_spun_under_is_no_mistake_even_beside_an_all_clear() {
    let script = "rules modern  mode versus  pieces ZJSIOT  held T  board XX...XXXXX XXX.XXXXXX end
        left 3 drop  hold cw column 3 floor cw drop";
    let review = Review::of(&script.parse().unwrap());
    assert_eq!(review.moves[1].lock.clear(), crate::engine::Clear::TSpinDouble);
    let verdict = &review.moves[0].assessment;
    assert_eq!((verdict.grade, verdict.why().as_str()), (Grade::Inaccuracy, "Misses an all clear"));
    let own = verdict.options.iter().find(|option| option.line[0] == verdict.played);
    assert_eq!(own.map(|option| option.cost), Some(verdict.cost), "{:?}", verdict.options);
}
