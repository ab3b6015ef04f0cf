//! The real engine against the reference, step by step, on games that nobody wrote.

use std::collections::HashSet;

use blocktape::{Action, Game, Replay};

use crate::dice::Dice;
use crate::player::Player;
use crate::reference::scoring::Kind;
use crate::reference::script::{Script, Step, word};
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
