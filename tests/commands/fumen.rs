//! Our codec against the `fumen` crate, which is sound on valid strings.

use ::fumen::{CellColor, Fumen, Page, Piece, PieceType, RotationState};
use blocktape::Replay;

use crate::dice::Dice;
use crate::*;

fn import(text: &str, page: usize) -> Run {
    Sandbox::new().run_args(&["fumen", "import", text, "--page", &page.to_string()])
}

/// Bottom first, without empty rows at the top.
fn stack(mut rows: Vec<String>) -> Vec<String> {
    while rows.pop_if(|row| row == "..........").is_some() {}
    rows
}

fn our_stack(game: &blocktape::Game) -> Vec<String> {
    stack(game.board().into_iter().rev().collect())
}

fn imported(run: Run) -> Vec<String> {
    our_stack(&run.exits(0).out.parse::<Replay>().unwrap().last())
}

fn their_stack(page: &Page) -> Vec<String> {
    let rows = page
        .field
        .iter()
        .map(|row| row.iter().map(|&cell| b".ILOZTJSX"[cell as usize] as char).collect());
    stack(rows.filter(|row: &String| row.contains('.')).collect())
}

#[test]
fn every_page_reads_as_the_crate_wrote_it() {
    use {PieceType::*, RotationState::*};
    let (mut dice, mut fumen) = (Dice::new(1), Fumen::default());
    for (n, kind) in (0..84).zip([I, L, O, Z, T, J, S].into_iter().cycle()) {
        let page = fumen.add_page();
        let rotation = [North, East, South, West][n % 4];
        page.piece = Some(Piece { kind, rotation, x: 2 + dice.below(6), y: 2 + dice.below(18) });
        page.lock = dice.below(6) > 0;
        (page.rise, page.mirror) =
            (page.lock && dice.below(5) == 0, page.lock && dice.below(5) == 0);
        page.comment = (dice.below(4) == 0).then(|| "é\x1b!".repeat(n));
        if dice.below(4) == 0 {
            page.field[dice.below(23) as usize] =
                [dice.pick(&[CellColor::Empty, CellColor::Grey]); 10];
            page.garbage_row[dice.below(10) as usize] = CellColor::S;
        }
    }
    let text = fumen.encode();
    for (page, number) in fumen.pages.iter().zip(1..) {
        assert_eq!(imported(import(&text, number)), their_stack(page), "page {number}");
    }
    import(&text, 85).exits(2).says("has 84 pages");
}

#[test]
fn the_crate_reads_every_exported_page_and_its_piece() {
    for setup in ["seed 1", "rules modern board XXXX.XXXXX end"] {
        let here = Sandbox::new();
        let replay = here.write("a", bot::recording(setup, 90)).game("a");
        let export = |options: &str| {
            Fumen::decode(here.run(&format!("fumen export a {options}")).exits(0).out.trim())
                .unwrap()
                .pages
        };
        let pages = export("--pages");
        assert_eq!(pages.len(), 90);
        assert!(
            pages
                .windows(2)
                .all(|pair| pair[0].piece.is_some() && pair[0].next_page().field == pair[1].field)
        );
        assert_eq!(their_stack(&pages[89].next_page()), our_stack(&replay.last()));
        assert_eq!(
            export("--at 500").iter().map(their_stack).collect::<Vec<_>>(),
            [our_stack(&replay.at(500))]
        );
        assert_eq!(export("--at 500 --pages").len(), replay.at(500).pieces() as usize);
    }
}

#[test]
fn strings_and_links_read_as_people_paste_them() {
    let here = Sandbox::new();
    let text = here.write("a", "board T.......S. IJLO.STZXX end").run("fumen export a").out;
    let data = text.trim().strip_prefix("v115@").unwrap();
    let (start, rest) = data.split_at(7);
    for pasted in [
        format!(" {text}\r\n"),
        format!("m115@{start}?{rest}"),
        format!("d115@{start}\n  {rest}"),
        format!("https://fumen.example/?v115@{data}#page"),
        format!("<https://fumen.example/#?d=v115%40{start}%3F{rest}&lng=en>"),
        format!("try [this](https://fumen.example/?v115@{data})."),
        format!("try v115@{data} and tell me."),
        format!("- ||**v115@{data}**||, or <b>v115@vhAAgH</b>"),
        format!("> d115@{start}\r\n> {rest}"),
        format!("d115@{start} {rest}"),
        format!("v115@bhC8DeC8Je1 is cut. Whole: v115@{data}"),
        format!("v115@vhCAgH is cut. Whole: v115@{data}"),
        format!("not v115@vhAAg but v115@{data}v115@vhAAgH"),
    ] {
        assert_eq!(imported(import(&pasted, 1)), ["IJLO.STZXX", "T.......S."], "{pasted}");
    }
}

#[test]
fn full_rows_are_cleared_and_a_tall_stack_is_cut_with_a_note() {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    (page.field[0], page.field[1][0]) = ([CellColor::Grey; 10], CellColor::T);
    assert_eq!(imported(import(&fumen.encode(), 1).says("1 full row cleared")), ["T........."]);

    let here = Sandbox::new();
    here.write("a", format!("rules modern board {} end", "X......... ".repeat(30)));
    assert_eq!(imported(import(&here.run("fumen export a").says("23 rows").out, 1)).len(), 23);
}

#[test]
fn broken_strings_are_refused() {
    for (text, words) in [
        ("hello", "not a fumen"),
        ("v115@", "cut off"),
        ("v115@vhAAg", "cut off"),
        ("v115@vhCAgHAgH", "page 3 of the fumen is cut off"),
        ("v115@vhA\x1bAgH", "`\\u{1b}` cannot be part"),
        ("v115@AAAAAA", "makes no sense"),
        ("v115@////", "makes no sense"),
        ("v115@vhBBAAAAA", "outside the field"),
    ] {
        import(text, 1).exits(2).says(words);
    }
}

#[test]
fn other_fumens_in_the_text_are_noted() {
    import("v115@vhAAgH v115@vhAAgH, m115@x", 1).exits(0).says("left 2 other fumens");
}

#[test]
fn a_quiz_or_the_later_pages_give_the_hold_and_the_queue() {
    let flat =
        |kind: PieceType, y: u32| Some(Piece { kind, rotation: RotationState::North, x: 4, y });
    let pages = |comment: &str| {
        let mut fumen = Fumen::default();
        for (kind, y) in [(PieceType::S, 0), (PieceType::I, 2), (PieceType::L, 3)] {
            fumen.add_page().piece = flat(kind, y);
        }
        fumen.pages[0].comment = Some(comment.to_owned());
        fumen.encode()
    };
    let start = |text: &str, flags: &[&str]| {
        let run = Sandbox::new().run_args(&[&["fumen", "import", text], flags].concat()).exits(0);
        let setup = run.out.parse::<Replay>().unwrap().setup().clone();
        let letters: String = setup.pieces().iter().map(ToString::to_string).collect();
        (setup.held().map(|it| it.to_string()), letters)
    };
    let quiz = pages("#Q=[S](T)ILO; a note");
    assert_eq!(start(&quiz, &[]), (Some("S".into()), "TILO".into()));
    assert_eq!(start(&quiz, &["--page", "3"]), (Some("T".into()), "LO".into()));
    assert_eq!(start(&quiz, &["--pages"]), (Some("S".into()), "TILO".into()));
    assert_eq!(start(&pages("#Q=[](S)"), &["--pages"]), (None, "SIL".into()));
    let plain = pages("three pieces");
    assert_eq!(start(&plain, &[]), (None, "S".into()));
    assert_eq!(start(&plain, &["--pages", "--page", "2"]), (None, "IL".into()));
}

#[test]
fn a_quiz_that_runs_out_brings_out_the_held_piece_and_then_the_next_quiz() {
    let start_of_page = |comment: &str, page: usize| {
        let mut fumen = Fumen::default();
        for (kind, y) in
            [(PieceType::S, 0), (PieceType::I, 2), (PieceType::L, 3), (PieceType::J, 6)]
        {
            fumen.add_page().piece = Some(Piece { kind, rotation: RotationState::North, x: 4, y });
        }
        fumen.pages[0].comment = Some(comment.to_owned());
        let run = Sandbox::new().run(&format!("fumen import {} --page {page}", fumen.encode()));
        run.exits(0)
            .out
            .lines()
            .filter(|it| it.starts_with(['h', 'p']))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(start_of_page("#Q=[T](S)I", 3), "pieces T");
    assert_eq!(start_of_page("#Q=[](S)I", 3), "pieces L", "with no quiz, the page's own piece");
    assert_eq!(start_of_page("#Q=[](S)I;#Q=[Z](L)OT", 3), "held Z pieces LOT");
    assert_eq!(start_of_page("#Q=[](S)I;#Q=[Z](L)OT", 4), "held Z pieces OT");
}

#[test]
fn what_a_chat_slips_into_a_fumen_is_passed_over() {
    let (here, clean) = (Sandbox::new(), "v115@9gF8DeF8DeF8DeF8NeAgH");
    let wanted = here.run_args(&["fumen", "import", clean]).exits(0).out;
    for at in 1..clean.len() {
        for addition in ['\u{200b}', '\u{a0}', '\u{ad}', '\\'] {
            let pasted = format!("see {}{addition}{}\u{a0}gg", &clean[..at], &clean[at..]);
            assert_eq!(here.run_args(&["fumen", "import", &pasted]).exits(0).out, wanted);
        }
    }
}
