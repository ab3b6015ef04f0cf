//! The bot at a small effort, so these are floors and not its figures.

use super::*;
use crate::engine::{Game, Status};
use crate::replay::{Recorder, Replay};
use crate::search::timing::record;

fn replay(script: &str) -> Replay {
    format!("rules modern {script}").parse().unwrap()
}

fn played(script: &str, pieces: u32) -> Game {
    let start = replay(script);
    let (mut bot, mut recorder) =
        (Bot::new(Aim::of(start.setup().mode()), 8), Recorder::new(&start));
    while recorder.game().pieces() < pieces
        && let Some(inputs) = bot.next_keys(recorder.game(), 30)
    {
        record(&inputs, &mut recorder);
    }
    recorder.game().clone()
}

#[test]
fn it_plays_for_the_mode() {
    let attack = played("mode practice seed 1", 200);
    assert!(attack.is_playing() && attack.attack() > 130, "{}", attack.attack());
    let dig = played("mode dig garbage 30 seed 1", 200);
    assert!(dig.status() == Status::Finished && dig.pieces() < 95, "{dig}");
    let sprint = bot_game(replay("mode sprint seed 1").setup(), 8, 30);
    let keys = sprint.inputs().iter().filter(|input| !input.is_repeat()).count();
    assert!(sprint.last().pieces() <= 103 && keys < 280, "{keys}\n{}", sprint.last());
    assert_eq!(sprint.last().tick(), 30 * sprint.last().pieces());
}

#[test]
fn gravity_changes_none_of_its_placements() {
    let floating = played("mode practice seed 2", 60);
    for level in [1, 9, 14, 20] {
        assert_eq!(
            played(&format!("level {level} seed 2"), 60).board(),
            floating.board(),
            "level {level}"
        );
    }
}

#[test]
fn it_does_not_see_past_the_previews_or_into_garbage_that_has_not_risen() {
    let value = |script: &str| {
        let game = replay(script).last();
        Bot::new(Aim::of(game.mode().unwrap()), 8).plan(&View::of(&game).unwrap()).unwrap().value
    };
    assert_eq!(value("held O pieces TSZLJOIIII"), value("held O pieces TSZLJOSSSS"));
    assert_ne!(value("held O pieces TSZLJOIIII"), value("held O pieces TSZLJIIIII"));
    assert_eq!(value("mode dig garbage 40"), value("mode dig garbage 90"));
}

#[test]
fn it_goes_on_from_a_piece_that_has_moved_and_plays_out_a_lost_board() {
    assert_eq!(played("hold left 3 floor", 5).pieces(), 5);
    let walled = format!("pieces SZSZ board {} end", "X.X.X.X.X. ".repeat(20));
    assert_eq!(played(&walled, 50).status(), Status::Over);
}
