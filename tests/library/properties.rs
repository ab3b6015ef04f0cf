//! What holds for any setup and any steps.

use blocktape::{Action, Game, Recorder, Replay, Rules, Status};

use crate::dice::Dice;
use crate::script;

fn filled(game: &Game) -> u32 {
    game.board().concat().bytes().filter(|&cell| cell != b'.').count() as u32
}

#[test]
fn the_piece_stays_off_the_stack_and_cells_are_conserved() {
    let mut lines = 0;
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let setup = script(&dice.setup()).setup().clone();
        if setup.garbage().is_some() {
            continue;
        }
        let mut game = Game::new(&setup);
        let at_start = filled(&game);
        for _ in 0..300 {
            match dice.below(4) {
                0 => game.wait(dice.below(45)),
                _ => _ = game.apply(dice.pick(Action::ALL)),
            }
            let board = game.board();
            for (x, y) in game.piece_cells().into_iter().flatten() {
                assert!((0..10).contains(&x) && (-20..20).contains(&y), "seed {seed}");
                let row = board.len().checked_add_signed(y as isize - 20);
                assert!(
                    row.is_none_or(|row| board[row].as_bytes()[x as usize] == b'.'),
                    "seed {seed}"
                );
            }
            assert!(board.iter().all(|row| row.contains('.')), "seed {seed}");
            // Classic's last lock drops the cells that are above the field.
            let may_drop =
                if (game.rules(), game.status()) == (Rules::Classic, Status::Over) { 2 } else { 0 };
            let lost = at_start + 4 * game.pieces() - 10 * game.lines() - filled(&game);
            assert!(lost <= may_drop, "seed {seed}");
        }
        lines += game.lines();
    }
    assert!(lines > 20, "the games must clear rows for this to prove much");
}

#[test]
fn any_way_of_splitting_time_gives_the_same_state() {
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let mut at_once = script(&dice.setup()).last();
        let (mut by_tick, mut by_parts) = (at_once.clone(), at_once.clone());
        for _ in 0..60 {
            let (ticks, action) =
                (dice.pick(&[0, 1, 3, 29, 30, 41, 59, 200, 700]), dice.pick(Action::ALL));
            at_once.wait(ticks);
            (0..ticks).for_each(|_| by_tick.wait(1));
            let first = dice.below(ticks + 1);
            by_parts.wait(first);
            by_parts.wait(ticks - first);
            assert_eq!((&by_tick, &by_parts), (&at_once, &at_once), "seed {seed}");
            for game in [&mut at_once, &mut by_tick, &mut by_parts] {
                game.apply(action);
            }
        }
    }
}

#[test]
fn an_action_that_says_it_did_nothing_did_nothing() {
    for seed in 0..200 {
        let game = script(&Dice::new(seed).script(25)).last();
        for &action in Action::ALL {
            let mut after = game.clone();
            assert_eq!(after.apply(action), after != game, "seed {seed}, {action}");
        }
    }
}

#[test]
fn both_formats_round_trip_with_their_checks() {
    for seed in 0..300 {
        let original = script(&Dice::new(seed).script(80));
        let recording = original.to_recording();
        let text = Replay::load(recording.as_slice()).unwrap().to_script();
        let back = script(&text);
        back.verify().unwrap();
        assert_eq!((back.last(), back.to_recording()), (original.last(), recording), "seed {seed}");
        assert_eq!(original.to_script(), text, "seed {seed}");
    }
}

#[test]
fn a_recorder_keeps_the_past_it_was_given() {
    for seed in 0..100 {
        let past = script(&Dice::new(seed).script(40));
        let mut recorder = Recorder::new(&past);
        assert_eq!(recorder.game(), &past.last(), "seed {seed}");
        Action::ALL.iter().for_each(|&action| _ = recorder.apply(action));
        recorder.wait(100);
        let live = recorder.game().clone();
        let replay = Replay::load(recorder.finish().as_slice()).unwrap();
        replay.verify().unwrap();
        assert_eq!(replay.last(), live, "seed {seed}");
    }
}

#[test]
fn stepping_and_seeking_agree() {
    for seed in 0..50 {
        let replay = script(&Dice::new(seed).script(30));
        let (mut stepping, mut seeking) = (replay.player(), replay.player());
        seeking.seek(u32::MAX);
        while stepping.step() {
            seeking.seek(stepping.game().tick());
            assert_eq!(stepping.game(), seeking.game(), "seed {seed}");
        }
        assert_eq!(stepping.game(), &replay.last(), "seed {seed}");
    }
}
