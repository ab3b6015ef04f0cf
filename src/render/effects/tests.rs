use super::*;
use crate::engine::{EMPTY, Seat, VISIBLE, WIDTH};
use crate::render::scene::Scene;
use crate::render::{Style, modern};
use crate::replay::{Player, Replay};

const QUAD: &str =
    "rules modern  pieces ITT  board X......... XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. XXXXXXXXX. end
    cw right right right right drop  wait 100";

fn player_at(script: &str, tick: u32) -> Player {
    let mut player = script.parse::<Replay>().unwrap().player();
    player.seek(tick);
    player
}

fn picture(player: &Player, effects: Effects) -> Picture {
    let look = Look { style: Style::Modern, effects, ..Look::default() };
    Scene::of_game(player, &Default::default(), look).to_picture()
}

/// Counts the pixels that the effects change.
fn change(script: &str, tick: u32, effects: Effects) -> usize {
    let player = player_at(script, tick);
    let (with, without) = (picture(&player, effects), picture(&player, Effects::Off));
    with.pixels.iter().zip(&without.pixels).filter(|(a, b)| a != b).count()
}

#[test]
fn only_a_hard_drop_leaves_a_trail_and_it_fades() {
    let dropped = "rules modern  pieces TT  drop  wait 100";
    let [fresh, older, gone] = [0, 6, 12].map(|tick| change(dropped, tick, Effects::Full));
    assert!(fresh > older && older > 0 && gone == 0, "{fresh} {older} {gone}");
    assert_eq!(change(dropped, 0, Effects::Gentle), 0);
    let lowered = format!("rules modern  pieces TT  {} wait 100", "down ".repeat(20));
    assert_eq!(player_at(&lowered, 30).game().pieces(), 1);
    assert_eq!(change(&lowered, 30, Effects::Full), 0);
}

#[test]
fn a_better_clear_is_celebrated_more_and_every_effect_ends() {
    let double = QUAD.replacen("XXXXXXXXX.", "XXXXXXXX..", 2);
    let triple = QUAD.replacen("XXXXXXXXX.", "XXXXXXXX..", 1);
    let all_clear = QUAD.replace("X......... ", "");
    let scripts = [&double, &triple, QUAD, &all_clear];
    let changes = scripts.map(|script| change(script, 14, Effects::Full));
    assert!(changes[0] > 0 && changes.is_sorted_by(|a, b| a < b), "{changes:?}");
    assert_eq!(scripts.map(|script| change(script, LONGEST_EFFECT, Effects::Full)), [0; 4]);
}

#[test]
fn gentle_effects_stand_still() {
    let changes = [1, 10, 20].map(|tick| change(QUAD, tick, Effects::Gentle));
    assert!(changes[0] > 0 && changes == [changes[0]; 3], "{changes:?}");
}

#[test]
fn no_effect_hides_a_cell_or_flashes() {
    let tall = format!("board {}", "XXX....... ".repeat(15));
    let script = QUAD.replace("board ", &tall);
    let mut brightness: Vec<u32> = Vec::new();
    for tick in 0..100 {
        let player = player_at(&script, tick);
        assert!(player.game().lines() == 4 && is_in_danger(player.game()));
        let (with, without) = (picture(&player, Effects::Full), picture(&player, Effects::Off));
        let extent = modern::extent_of(player.game(), Look::default());
        let field = Field::new(player.game(), Look::default(), Style::Modern);
        let cells = (0..VISIBLE as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)));
        for cell in cells.filter(|&(x, y)| field.tiles(y)[x as usize] != EMPTY) {
            let (left, top) = extent.corner_of(cell).unwrap();
            let pixels = (0..144).map(|n| (top + n / 12) * with.width + left + n % 12);
            let kept = pixels.filter(|&at| with.pixels[at] == without.pixels[at]).count();
            assert!(kept > 100, "{cell:?} at tick {tick}");
        }
        let greens = with.pixels.iter().map(|pixel| pixel >> 8 & 0xff);
        brightness.push(greens.sum::<u32>() / with.pixels.len() as u32);
    }
    // A flash is a swing of a tenth of the full brightness.
    let swing = brightness.iter().max().unwrap() - brightness.iter().min().unwrap();
    assert!(swing < 255 / 40, "{swing}");
}

#[test]
fn an_attack_crosses_to_the_other_board() {
    let script = QUAD.replace("rules modern", "rules modern  mode versus  players 2");
    let in_the_other_frame = |tick: u32| {
        let player = player_at(&script, tick);
        assert_eq!(player.game_of(Seat::One).sent(), 4);
        let (with, without) = (picture(&player, Effects::Full), picture(&player, Effects::Off));
        (0..with.pixels.len())
            .any(|at| at % with.width >= 200 && with.pixels[at] != without.pixels[at])
    };
    assert_eq!([2, 20, 30].map(in_the_other_frame), [false, true, false]);
}
