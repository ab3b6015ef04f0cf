//! How the game feels under the fingers.

use super::*;
use crate::dice::Dice;
use crate::ui::Effect;

#[test]
fn a_tap_inside_one_frame_is_exactly_one_action() {
    assert_eq!(
        Rig::playing("pieces T").keys("~3 Left Left Right ~30").recorded(),
        "left@3 left@3 right@3"
    );
}

#[test]
fn the_systems_own_key_repeat_adds_nothing() {
    assert_eq!(Rig::playing("pieces T").keys("+Up ~2 +Up +Up -Up").recorded(), "ccw@0");
}

#[test]
fn a_held_key_repeats_after_10_ticks_then_every_2_but_only_while_it_moves() {
    let mut rig = Rig::playing("pieces O");
    assert_eq!(
        rig.keys("+Left ~30 -Left Left").recorded(),
        "left@0 +left@10 +left@12 +left@14 left@30"
    );
}

#[test]
fn repeats_follow_the_real_clock_between_ticks() {
    let mut rig = Rig::playing("rules modern pieces O");
    rig.change_settings(|it| it.repeat_delay = Duration::from_millis(70));
    rig.change_settings(|it| it.repeat_rate = Duration::from_millis(5));
    rig.controller.advance(Duration::from_millis(9));
    rig.keys("+Left");
    let columns = [69, 1, 4, 1, 5].map(|milliseconds| {
        rig.controller.advance(Duration::from_millis(milliseconds));
        rig.column()
    });
    assert_eq!(columns, [3, 2, 2, 1, 0]);
    assert_eq!(rig.recorded(), "left@0 +left@4 +left@5 +left@5");
}

#[test]
fn the_loop_wakes_for_a_repeat_that_comes_before_the_next_tick() {
    let mut rig = Rig::playing("rules modern");
    rig.change_settings(|it| it.repeat_delay = Duration::from_millis(7));
    assert_eq!(rig.keys("+Left").controller.timeout(), Duration::from_millis(7));
}

#[test]
fn handling_is_tried_on_the_settings_screen_and_nothing_is_recorded() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings").highlight("ARR").keys("+Left ~70 -Left").shows("instant");
    let leftmost = |rig: &Rig| rig.game().piece_cells().unwrap()[0].0;
    assert!(leftmost(rig.keys("Enter +Left ~9")) > 0);
    assert_eq!(leftmost(rig.keys("~1")), 0);
    assert!(rig.keys(&"Space ".repeat(40)).game().is_playing());
    assert!(rig.keys("Esc").shows("Try it").close().is_empty());
}

#[test]
fn down_repeats_every_2_ticks_from_the_start() {
    assert_eq!(Rig::playing("pieces O").keys("+Down ~5").recorded(), "down@0 +down@2 +down@4");
}

#[test]
fn tapping_left_while_right_is_held_goes_one_column_and_back() {
    let mut rig = Rig::playing("pieces O");
    assert_eq!(rig.keys("+Right ~20").column(), 8);
    assert_eq!(rig.keys("+Left ~5").column(), 7);
    assert_eq!(rig.keys("-Left ~2").column(), 8);
}

#[test]
fn with_both_held_the_last_pressed_wins() {
    assert_eq!(Rig::playing("pieces O").keys("+Right ~20 +Left ~30").column(), 0);
}

#[test]
fn a_charged_repeat_carries_over_to_the_next_piece() {
    let mut rig = Rig::playing("rules modern pieces OOO");
    assert_eq!(rig.keys("+Left ~20 Space ~4").column(), 2);
    assert_eq!(rig.set(Setting::RepeatRate, 0).keys("Space").column(), 0);
}

#[test]
fn instant_settings_go_all_the_way_at_once() {
    let mut rig = Rig::playing("rules modern pieces O");
    rig.set(Setting::RepeatDelay, 3).set(Setting::RepeatRate, 0).set(Setting::SoftDrop, 0);
    assert_eq!(rig.keys("+Right ~2").column(), 5);
    assert_eq!(rig.keys("~1").column(), 8);
    assert_eq!(rig.keys("Down").game().score(), 19);
    assert_eq!(rig.set(Setting::RepeatDelay, 0).keys("-Right Left").column(), 0);
}

#[test]
fn an_instant_down_in_classic_drops_one_piece_a_press() {
    assert_eq!(
        Rig::playing("pieces O").set(Setting::SoftDrop, 0).keys("+Down ~30").game().pieces(),
        1
    );
}

#[test]
fn every_default_key_does_its_action() {
    let keys = "Up X Z LeftCtrl A Tab C LeftShift Space";
    let modern = Rig::playing("rules modern").keys(keys).recorded().replace("@0", "");
    assert_eq!(modern, "cw cw ccw ccw flip flip hold hold drop");
    assert_eq!(Rig::playing("rules classic").keys(keys).recorded(), "ccw@0 ccw@0");
}

#[test]
fn paused_time_and_paused_keys_are_not_in_the_game() {
    let mut rig = Rig::playing("rules modern");
    rig.keys("~10 Esc")
        .shows("Paused")
        .shows("Hard drop")
        .keys("Left Space Down Up ~500 Esc ~5 Right");
    assert_eq!(rig.recorded(), "right@15");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let mut rig = Rig::playing("pieces O");
    rig.keys("+Left ~2").send(Event::FocusLost).shows("Paused").keys("~50 Esc ~30 Left");
    assert_eq!(rig.recorded(), "left@0 left@32");
}

#[test]
fn a_stall_is_caught_up_by_five_ticks_at_most() {
    let mut rig = Rig::playing("seed 1");
    rig.controller.advance(Duration::from_secs(30));
    assert_eq!(rig.game().tick(), 5);
}

#[test]
fn uneven_frames_add_up_to_sixty_ticks_a_second() {
    let mut rig = Rig::playing("seed 1");
    for _ in 0..200 {
        [1, 49, 7, 16, 27]
            .into_iter()
            .for_each(|it| rig.controller.advance(Duration::from_millis(it)));
    }
    assert_eq!(rig.game().tick(), 20 * 60);
}

#[test]
fn sliding_to_and_fro_over_a_gap_still_locks() {
    let mut rig = Rig::playing("rules modern pieces O board XXXX..XXX. end");
    rig.keys("Left +Down ~40 -Down").keys(&"Right ~1 Left ~1 ".repeat(50));
    assert_eq!(rig.game().pieces(), 1);
}

#[test]
fn each_event_has_its_sound_and_a_blocked_move_none() {
    let mut rig = Rig::playing("rules modern pieces IOO board XXXXXX.... end");
    rig.keys("Tab Right Right Right Right Space Up Space");
    use Effect::*;
    assert_eq!(rig.controller.context.sounds, [Turn, Move, Move, Move, Clear, Lock]);
    assert_eq!(rig.lose().controller.context.sounds.last(), Some(&GameOver));
}

#[test]
fn keys_can_be_rebound_and_swapped_in_the_game_and_it_is_saved() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings")
        .keys(&"Left ".repeat(17))
        .shows("150 ms")
        .choose("Move left")
        .shows("press a key")
        .keys("Right")
        .shows("Move right is now Left")
        .keys("Right J");
    let mut next = rig.another(Start::Play(Plan::Seeded(script("pieces O").setup().clone())));
    assert_eq!(next.keys("Left J +Right ~9").recorded(), "right@0 left@0 left@0 +left@9");
}

#[test]
fn menus_work_whatever_enter_is_bound_to() {
    for control in [Control::Pause, Control::Restart] {
        let mut rig = Rig::playing("seed 1");
        rig.bind(control, "Enter");
        rig.keys("Esc").choose("Settings").shows("DAS").keys("Esc Esc");
        rig.lose().choose("Watch").shows("Help F1");
    }
}

#[test]
fn live_play_equals_its_replay_under_any_pauses_stalls_and_settings() {
    let keys = ["Left", "Right", "Down", "Up", "Z", "A", "Space", "C", "Left", "Right", "Esc"];
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut rig = Rig::playing(&dice.setup());
        for setting in [Setting::RepeatDelay, Setting::RepeatRate, Setting::SoftDrop] {
            rig.set(setting, dice.pick(&[0, 0, 1, 2, 10]));
        }
        rig.keys("Left");
        for _ in 0..400 {
            match dice.below(40) {
                _ if !rig.game().is_playing() => break,
                0 => _ = rig.send(Event::FocusLost).keys("Esc"),
                1..=20 => {
                    rig.controller.advance(Duration::from_millis(dice.pick(&[1, 8, 17, 40, 5000])))
                }
                _ => _ = rig.keys(&format!("{}{}", dice.pick(&["", "+", "-"]), dice.pick(&keys))),
            }
        }
        let live = rig.game();
        // A game that is over from the start takes no input, and so is not kept.
        let Some(replay) = rig.close().pop() else {
            assert_eq!((live.pieces(), live.is_playing()), (0, false));
            continue;
        };
        replay.verify().unwrap();
        assert_eq!(replay.last(), live, "seed {seed}");
    }
}

#[test]
fn a_paused_game_that_may_rank_hides_its_board_and_queue() {
    let has_blocks = |start: Start| Rig::new(start).keys("Space Esc").text().contains("[]");
    assert!(!has_blocks(fresh("rules modern")) && has_blocks(fresh("rules modern level 2")));
    let mut rig = Rig::new(fresh("rules modern"));
    rig.keys("Space Esc").choose("Watch the replay").shows("stays hidden");
}

#[test]
fn a_key_that_is_held_through_a_pause_is_one_press() {
    let mut rig = Rig::playing("rules modern pieces O");
    rig.keys("+Left ~1 Esc ~9 Esc ~30 -Left Space");
    let [replay] = rig.close().try_into().unwrap();
    let presses = replay.inputs().iter().filter(|it| !it.stroke.is_repeat).count();
    assert_eq!((replay.last().board()[19].as_str(), presses), ("OO........", 2));
}

#[test]
fn the_title_offers_left_and_right_only_where_they_change_something() {
    let mut rig = Rig::new(Start::Menu);
    assert!(rig.highlight("Sprint").text().contains("Left, Right"));
    assert!(!rig.highlight("Scores").text().contains("Left, Right"));
}
