//! The real engine against the reference, step by step, on games that nobody wrote.

use std::collections::HashSet;

use blocktape::{Action, Game, Replay};

use crate::dice::Dice;
use crate::player::Player;
use crate::reference::scoring::Kind;
use crate::reference::script::{Script, Step, word};
use crate::reference::table::Table;
use crate::reference::view::View;
use crate::reference::{Model, Move};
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

        let mut model = Model::new(&setup, None);
        let mut game = setup.to_string().parse::<Replay>().unwrap().last();
        let mut played = String::new();
        for step in &player.steps {
            model.run(step);
            run_real(&mut game, step);
            played += &format!("{step} ");
            let (wanted, found) = (model.view(), View::of_real(&game));
            let differences = || View::differences(&wanted, &found).join("\n");
            assert!(wanted == found, "seed {seed}:\n{}\nafter\n{setup}{played}", differences());
        }
    }
    for kind in Kind::all() {
        assert!(kinds.contains(&kind), "no game had a {kind:?}, so this proves too little");
    }
}

/// Two players with deep wells and many Is, who hit each other at every distance in time.
fn match_script(dice: &mut Dice) -> String {
    let pieces: String = (0..14).map(|_| dice.pick(&['I', 'I', 'O', 'T'])).collect();
    let (level, seed) = (dice.pick(&[1, 1, 9, 20]), dice.below(1000));
    let board = "XXXXXXXXX. ".repeat(dice.pick(&[5, 9, 13, 17]));
    let mut text = format!(
        "rules modern mode versus players 2 level {level} seed {seed} pieces {pieces} board {board} end\n"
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
        let text = match_script(&mut Dice::new(seed));
        let (script, both) = (Script::read(&text).unwrap(), text.parse::<Replay>().unwrap());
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
            risen += game.risen();
        }
        winners.insert(table.winner());
    }
    assert!(winners.len() >= 3 && risen > 300, "this proves too little: {winners:?}, {risen}");
}
