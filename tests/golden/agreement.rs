//! The real engine against the reference, step by step, on games that nobody wrote.

use std::collections::HashSet;

use blocktape::{Action, Game, Replay};

use crate::catching::scripts;
use crate::dice::Dice;
use crate::games;
use crate::player::{Player, fidget};
use crate::reference::scoring::{Kind, Spin};
use crate::reference::script::{Script, Step, word};
use crate::reference::table::Table;
use crate::reference::view::View;
use crate::reference::{Mode, Model, Move, Setup};
use crate::report::goldens_pass;

fn run_real(game: &mut Game, step: &Step) {
    let action = |action: &Move| word(action).parse::<Action>().unwrap();
    match step {
        Step::Act(it, count) => (0..*count).for_each(|_| _ = game.apply(action(it))),
        Step::Wait(ticks) => game.wait(*ticks as u32),
        Step::Lock => {
            let pieces = game.pieces();
            while game.piece().is_some() && game.pieces() == pieces {
                game.wait(1);
            }
        }
        _ => unreachable!("the player only acts and waits"),
    }
}

fn assert_game_agrees(setup: &Setup, steps: &[Step]) {
    let end_of = |script: &str| script.parse::<Replay>().unwrap().last();
    let mut played = setup.to_string();
    let (mut model, mut game) = (Model::new(setup, None), end_of(&played));
    for step in steps {
        played += &format!("{step} ");
        model.run(step);
        match step {
            // Only a script can attack a game of one player.
            Step::Incoming(_) => game = end_of(&played),
            _ => run_real(&mut game, step),
        }
        let (wanted, found) = (model.view(), View::of_real(&game));
        let differences = || View::differences(&wanted, &found).join("\n");
        assert!(wanted == found, "{}\nafter\n{played}", differences());
    }
}

/// Returns the match as the reference ends it.
fn assert_match_agrees(text: &str) -> Table {
    let (script, both) = (Script::read(text).unwrap(), text.parse::<Replay>().unwrap());
    let mut table = Table::new(&script.setup, None);
    script.steps.iter().for_each(|(_, step)| _ = table.run(step));
    for (model, number) in table.models.iter().zip(1..) {
        let game = both.as_player(number).unwrap().last();
        let (wanted, found) = (model.view(), View::of_real(&game));
        assert!(
            wanted == found,
            "player {number}: {:?}\n{text}",
            View::differences(&wanted, &found)
        );
        assert_eq!(game.winner().map_or("none".into(), |it| it.to_string()), table.winner());
    }
    table
}

/// Sums a figure over both players.
fn total(table: &Table, subject: &str) -> i64 {
    table.models.iter().map(|model| model.value(subject).parse::<i64>().unwrap()).sum()
}

/// Slots for spins and wells for quads, one on another, and the pieces that go in them.
fn setup_with_slots(dice: &mut Dice) -> String {
    let slots = [
        "XXXX...... XXX...XXXX XXXX.XXXXX ",
        "XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX ",
        "X...X..... XX.....X.. XXXX..XXX. XXXX..XXXX XXXX.XXXXX ",
        "XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. ",
    ];
    let board: String = (0..3).map(|_| dice.pick(&slots)).collect();
    let pieces: String = (0..8).map(|_| dice.pick(&['T', 'T', 'I'])).collect();
    format!("rules modern level {} pieces {pieces} board {board} end", dice.pick(&[1, 3, 20]))
}

#[test]
fn the_engine_plays_as_the_reference_does() {
    if !goldens_pass() {
        return;
    }
    let mut kinds = HashSet::new();
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let text = if seed % 4 == 0 { setup_with_slots(&mut dice) } else { dice.setup() };
        let setup = Script::read(&text).unwrap().setup;
        let calm = dice.pick(&[1, 2, 5]);
        let mut player = Player::new(&setup, dice);
        player.play(14, calm);
        kinds.extend(player.locks);
        assert_game_agrees(&setup, &player.steps);
    }
    for kind in Kind::all() {
        assert!(kinds.contains(&kind), "no game had a {kind:?}, so this proves too little");
    }
}

/// Two players with deep wells and many Is, who hit each other at every distance in time.
fn match_script(dice: &mut Dice, rules: &str) -> String {
    let pieces: String = (0..14).map(|_| dice.pick(&['I', 'I', 'O', 'T'])).collect();
    let (level, seed) = (dice.pick(&[1, 1, 9, 20]), dice.below(1000));
    let board = "XXXXXXXXX. ".repeat(dice.pick(&[5, 9, 13, 17]));
    let mut text = format!(
        "{rules} mode versus players 2 level {level} seed {seed} pieces {pieces} board {board} end\n"
    );
    for _ in 0..30 {
        let keys =
            dice.pick(&["cw right 5", "cw right 5", "left 4", "hold", "floor", "ccw left 1"]);
        let end = dice.pick(&["drop", "drop", "drop", "lock", "floor"]);
        let wait = dice.pick(&[0, 0, 0, 1, 1, 2, 28, 29, 30, 31, 45]);
        text += &format!("player {} {keys} {end} wait {wait}\n", 1 + dice.below(2));
    }
    text
}

#[test]
fn a_match_plays_as_the_reference_does() {
    if !goldens_pass() {
        return;
    }
    let (mut winners, mut risen) = (HashSet::new(), 0);
    for seed in 0..300 {
        let table = assert_match_agrees(&match_script(&mut Dice::new(seed), "rules modern"));
        risen += total(&table, "risen");
        winners.insert(table.winner());
    }
    assert!(winners.len() >= 3 && risen > 300, "this proves too little: {winners:?}, {risen}");
}

/// The league's setup words, often at the edge of a rule.
fn league_words(dice: &mut Dice) -> String {
    format!(
        "rules league chain {} combo {} elapsed {} opening {}",
        dice.pick(&[0, 0, 1, 3, 4, 5, 6, 7, 40]),
        dice.pick(&[0, 0, 0, 1, 1, 5, 15, 42, 117]),
        dice.pick(&[0, 0, 10_790, 12_660, 18_290, 33_290, 100_000]),
        dice.pick(&[0, 1, 2, 5, 14, 14]),
    )
}

fn league_setup(dice: &mut Dice) -> Setup {
    let (mode, level) = (dice.pick(&["practice", "versus", "versus"]), dice.pick(&[1, 1, 9, 20]));
    let text =
        format!("{} mode {mode} level {level} seed {}", league_words(dice), dice.below(1000));
    Script::read(&text).unwrap().setup
}

/// The player starts from the board of each league golden, since those have every kind of slot.
#[test]
fn a_league_game_plays_as_the_reference_does() {
    if !goldens_pass() {
        return;
    }
    let (goldens, mut kinds) = (games::all(), HashSet::new());
    let starts = scripts(&goldens).filter(|(golden, _)| golden.is_in("league"));
    for ((_, start), seed) in starts.zip(0..) {
        let mut dice = Dice::new(seed);
        let Setup { board, pieces, .. } = start.setup.clone();
        let setup = Setup { board, pieces, ..league_setup(&mut dice) };
        let mut player = Player::new(&setup, dice);
        player.play(14, 5);
        kinds.extend(player.locks);
        assert_game_agrees(&setup, &player.steps);
    }
    for spin in [Spin::Plain, Spin::Mini, Spin::Full, Spin::OtherPiece] {
        let kind = Kind(spin, 2);
        assert!(kinds.contains(&kind), "no game had a {kind:?}, so this proves too little");
    }
}

/// Loose cells make pieces kick and jam, and a stack near the spawn has them lifted.
#[test]
fn random_keys_on_a_ragged_league_stack_play_as_the_reference_does() {
    if !goldens_pass() {
        return;
    }
    let (mut lifted, mut spins) = (0, 0);
    for seed in 0..1000 {
        let mut dice = Dice::new(seed);
        let mut setup = league_setup(&mut dice);
        let cells: &[u8] = dice.pick(&[b"XJ........", b"XJJ.......", b"XJJJJ....."]);
        for _ in 0..dice.pick(&[6, 16, 17, 18, 20, 21, 22, 23, 26, 38]) {
            let is_well = dice.below(4) == 0;
            let mut row = if is_well { *b"JJJ....JJX" } else { [0; 10].map(|_| dice.pick(cells)) };
            row[4] = if row.contains(&b'.') { row[4] } else { b'.' };
            setup.board.push(row);
        }
        let mut model = Model::new(&setup, None);
        lifted += i32::from(model.piece.y < -3);
        let mut steps = Vec::new();
        while model.is_playing() && model.pieces < 6 {
            let pieces = model.pieces;
            let mut turn = || Step::Act(dice.pick(&[Move::Cw, Move::Ccw, Move::Flip]), 1);
            let (turn, last_turn) = (turn(), turn());
            let next = match dice.below(8) {
                0 => vec![Step::Act(Move::Down, 20), turn, last_turn, Step::Act(Move::Drop, 1)],
                1 if setup.mode == Mode::Versus => vec![Step::Incoming(dice.pick(&[1, 3, 9]))],
                1..=4 => vec![Step::Act(Move::Down, 3), turn],
                _ => fidget(&mut dice, true),
            };
            next.iter().for_each(|step| _ = model.run(step));
            steps.extend(next);
            spins += i32::from(model.pieces > pieces && model.value("clear").contains("spin"));
        }
        assert_game_agrees(&setup, &steps);
    }
    assert!(lifted > 50 && spins > 30, "this proves too little: {lifted} lifts, {spins} spins");
}

#[test]
fn a_league_match_plays_as_the_reference_does() {
    if !goldens_pass() {
        return;
    }
    let (mut cancelled, mut risen) = (0, 0);
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let rules = league_words(&mut dice);
        let table = assert_match_agrees(&match_script(&mut dice, &rules));
        cancelled += total(&table, "attack") - total(&table, "sent");
        risen += total(&table, "risen");
    }
    assert!(cancelled > 300 && risen > 300, "this proves too little: {cancelled}, {risen}");
}
