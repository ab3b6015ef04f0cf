//! Faults that similar programs have shipped.

use crate::desktop::desktop_or_skip;
use crate::{actions, presses, wait_until};

#[test]
fn keys_pressed_in_a_pause_are_not_in_the_game() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --rules modern");
    desk.keys("Left Escape");
    desk.sees_menu();
    desk.keys("Right space c");
    desk.run(&format!("xdotool key --delay 0 Escape {}", "space ".repeat(30)));
    let replay = desk.here.recorded("the game has ended", |replay| replay.verify().is_ok());
    assert_eq!(presses(&replay)[..2], ["left", "drop"]);
    desk.sees("the live board is the replay's", |it| {
        it.has(&replay.last(), 0..45, 2) && it.has(&replay.last(), 305..354, 2)
    });
}

#[test]
fn a_restart_and_closing_the_window_leave_two_whole_recordings() {
    let mut desk = desktop_or_skip!("openbox");
    desk.start_window_manager();
    desk.launch("play --rules modern");
    desk.keys("space space space r space space");
    desk.here.recorded("the second game has two pieces", |replay| {
        replay.last().pieces() == 2 && desk.here.recordings().len() == 2
    });
    desk.keys("alt+F4");
    let output = desk.wait_for_exit();
    assert_eq!(
        (output.status.code(), String::from_utf8(output.stdout).unwrap().lines().count()),
        (Some(0), 2)
    );
    let games = desk.here.recordings();
    assert_eq!(
        games.iter().map(|game| (game.last().pieces(), game.verify().is_ok())).collect::<Vec<_>>(),
        [(3, true), (2, true)]
    );
}

#[test]
fn a_signal_leaves_the_game_on_disk_and_continue_picks_it_up() {
    let mut desk = desktop_or_skip!();
    // A background job ignores these signals, and the game would inherit that. Handlers are not
    // inherited, so registering one here gives the game the default action.
    for number in [signal_hook::consts::SIGINT, signal_hook::consts::SIGHUP] {
        signal_hook::flag::register_conditional_default(number, std::sync::Arc::new(true.into()))
            .unwrap();
    }
    for (name, count) in ["INT", "TERM", "HUP", "KILL"].into_iter().zip(1..) {
        desk.launch("play --rules modern");
        desk.keys("space Left");
        desk.here.recorded("the keys are on disk", |it| {
            presses(it).len() == 2 && desk.here.recordings().len() == count
        });
        desk.signal(name);
        let ended_properly = desk.wait_for_exit().status.success();
        let replay = desk.here.recordings().pop().unwrap();
        assert_eq!(presses(&replay), ["drop", "left"]);
        assert_eq!([ended_properly, replay.verify().is_ok()], [name != "KILL"; 2], "{name}");
    }
    let killed = desk.here.recordings().pop().unwrap();
    desk.launch("");
    desk.keys("End Up Up Return Return Return Right");
    let continued = desk.here.recorded("the game goes on", |it| presses(it).len() == 3);
    assert_eq!(presses(&continued), ["drop", "left", "right"]);
    assert_eq!(continued.player().game(), killed.player().game());
    assert_eq!(continued.inputs()[..killed.inputs().len()], killed.inputs()[..]);
}

#[test]
fn losing_focus_with_a_key_down_pauses_and_nothing_drifts() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --rules modern");
    desk.run("xdotool keydown Left");
    desk.here.recorded("the piece is at the wall", |it| it.last().piece_cells().unwrap()[0].0 == 0);
    desk.unfocus();
    desk.sees_menu();
    let before = desk.here.recordings()[0].clone();

    desk.run("xdotool keyup Left windowfocus --sync WINDOW key Escape Right");
    let after = desk
        .here
        .recorded("a second has passed", |it| it.last().tick() > before.last().tick() + 60);
    assert_eq!(presses(&after)[presses(&before).len()..], ["right"]);
}

#[test]
fn tapping_left_with_right_held_goes_one_column_and_back_to_the_wall() {
    let mut desk = desktop_or_skip!();
    let at_the_wall = |replay: &blocktape::Replay| replay.last().piece_cells().unwrap()[3].0 == 9;
    desk.launch("play --seed 42");
    desk.run("xdotool keydown Right");
    desk.here.recorded("the piece is at the wall", at_the_wall);
    desk.keys("Left");
    let replay = desk.here.recorded("it is back", |it| at_the_wall(it) && actions(it).len() > 4);
    assert_eq!(presses(&replay), ["right", "left"]);
    assert_eq!(actions(&replay)[..5], ["right", "right", "right", "right", "left"]);
}

#[test]
fn every_action_works_with_shift_held_and_on_a_russian_layout() {
    let mut desk = desktop_or_skip!("setxkbmap");
    // The keys are given by code, so that xdotool presses the physical key and remaps nothing.
    let arrows_ctrl_tab_space_shift = "113 114 116 111 37 23 65 50";
    let with_z_a_c_x = "113 114 116 53 52 38 65 54";
    for (layout, keys) in [
        ("us", format!("keydown 62 key {with_z_a_c_x} key {arrows_ctrl_tab_space_shift} keyup 62")),
        ("ru", format!("key {arrows_ctrl_tab_space_shift} {arrows_ctrl_tab_space_shift}")),
    ] {
        desk.run(&format!("setxkbmap {layout}"));
        desk.launch(&format!("play --rules modern --record {layout}.replay"));
        desk.run(&format!("xdotool {}", keys.replace("key ", "key --delay 0 ")));
        desk.keys("Escape");
        desk.sees_menu();
        desk.stop();
        let wanted = ["left", "right", "down", "cw", "ccw", "flip", "drop", "hold"];
        assert_eq!(
            presses(&desk.here.game(&format!("{layout}.replay"))),
            [wanted, wanted].concat(),
            "{layout}"
        );
    }
}

#[test]
fn any_window_size_keeps_the_proportions() {
    let mut desk = desktop_or_skip!();
    let game = desk.here.write("a", "rules modern drop 3").game("a").last();
    desk.launch("play --from a");
    for size in [(1, 1), (333, 777), (3840, 2160), (150, 20), (601, 1200)] {
        desk.run(&format!(
            "xdotool windowmove WINDOW 0 0 windowsize --sync WINDOW {} {}",
            size.0, size.1
        ));
        desk.sees(&format!("it fits {size:?}"), |picture| {
            picture.size == size && picture.is_filled_by(&game)
        });
    }
    desk.stop();
}

#[test]
fn on_wayland_it_plays_and_any_size_keeps_the_proportions() {
    for size in [(333, 777), (3840, 2160)] {
        let mut desk = desktop_or_skip!("weston");
        let game = desk.here.write("a", "rules modern drop 3").game("a").last();
        desk.launch_on_wayland("kiosk", "play --from a --scale 1", size);
        desk.sees(&format!("it fits {size:?}"), |it| it.size == size && it.is_filled_by(&game));
        wait_until("a key arrives", || {
            desk.keys("Left");
            !desk.here.recordings().is_empty()
        });
        desk.stop();
        assert_eq!(presses(&desk.here.recordings()[0])[3], "left");
    }
}

#[test]
fn on_wayland_it_survives_being_dragged_down_to_one_pixel() {
    let mut desk = desktop_or_skip!("weston");
    let yellow_of_an_o = 4 * 26 * 26;
    desk.here.write("a", "pieces O");
    // Weston places a window at random; with so little room, the corner is always within reach.
    desk.launch_on_wayland("desktop", "play --from a", (401, 783));
    desk.sees("the piece shows", |picture| picture.count(0xffff00) >= yellow_of_an_o);
    desk.run("xdotool mousemove 399 749 keydown Super_L mousedown 3 mousemove 0 0");
    desk.sees("the window has shrunk", |picture| picture.count(0xffff00) == 0);
    desk.run("xdotool mousemove 400 750");
    desk.sees("the piece is back", |picture| picture.count(0xffff00) >= yellow_of_an_o);
    desk.stop();
}

#[test]
fn keys_pressed_while_the_game_is_stalled_arrive_in_order() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --rules modern");
    desk.signal("STOP");
    wait_until("the game has stopped", || desk.is_stopped());
    desk.keys("Left space Right");
    desk.signal("CONT");
    let replay = desk.here.recorded("the keys are on disk", |it| presses(it).len() >= 3);
    assert_eq!(presses(&replay), ["left", "drop", "right"]);
}

#[test]
fn the_window_has_the_class_that_its_desktop_entry_names() {
    let mut desk = desktop_or_skip!();
    let entry = include_str!("../../packaging/blocktape.desktop");
    let class = entry.lines().find_map(|line| line.strip_prefix("StartupWMClass=")).unwrap();
    desk.launch("");
    let window = desk.run("xdotool search --name ^blocktape");
    assert_eq!(desk.run(&format!("xdotool search --class ^{class}$")), window);
    assert_eq!(desk.run(&format!("xdotool search --classname ^{class}$")), window);
}

#[test]
fn on_sway_a_copied_share_code_reaches_other_programs() {
    let mut desk = desktop_or_skip!("sway", "wl-paste");
    desk.here.write("a", "rules modern drop 3");
    let code = String::from_utf8(desk.run("GAME share a")).unwrap();
    desk.launch_on_sway("replay a");
    wait_until("the code can be pasted", || {
        desk.keys("c");
        desk.wayland_clipboard() == code
    });
    desk.stop();
}

#[test]
fn damaged_settings_and_scores_give_warnings_and_are_kept() {
    let mut desk = desktop_or_skip!();
    desk.here.write("home/settings.toml", "").write("home/scores.json", "{\"vers");
    desk.launch("");
    desk.keys("Down Return Up Return Left");
    desk.here.recorded("the game plays", |replay| presses(replay) == ["left"]);
    desk.signal("TERM");
    let warnings = String::from_utf8(desk.wait_for_exit().stderr).unwrap();
    assert!(
        warnings.contains("settings.toml: the file is empty")
            && warnings.contains("scores.json: the file is empty or cut off")
    );
    assert_eq!(
        (desk.here.read("home/settings.toml").len(), desk.here.read("home/scores.json").len()),
        (0, 6)
    );
}

#[test]
fn a_full_disk_is_a_warning_and_the_game_is_saved_elsewhere() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --rules modern --record /dev/full --force");
    desk.keys("space Escape");
    desk.sees_menu();
    desk.signal("TERM");
    let warnings = String::from_utf8(desk.wait_for_exit().stderr).unwrap();
    assert!(warnings.contains("/dev/full: cannot write it: No space left"), "{warnings}");
    assert_eq!(desk.here.recordings()[0].last().pieces(), 1);
}

#[test]
fn the_first_window_fits_a_small_screen() {
    let Some(mut desk) = crate::desktop::Desktop::of_size("1280x720", &[]) else { return };
    desk.launch("");
    desk.sees("it is as high as fits", |picture| picture.size == (342, 640));
}

#[test]
fn a_key_that_only_its_layout_has_works_or_is_explained() {
    let mut desk = desktop_or_skip!("setxkbmap");
    let (shifted_five, o_umlaut, dark_red) = ("shift+14", "47", 0x8c0000);
    let game =
        desk.here.write("a.replay", crate::bot::recording("rules modern", 100)).game("a.replay");
    desk.run("setxkbmap fr");
    desk.launch("a.replay --piece 1");
    desk.keys(shifted_five);
    desk.sees_game(&game.at(1451));
    desk.stop();

    desk.run("setxkbmap de");
    desk.launch("");
    desk.keys(&format!("End Up Return End Return {o_umlaut}"));
    desk.sees("a notice says why not", |picture| picture.count(dark_red) > 0);
}

#[test]
fn a_game_is_whole_in_its_folder_after_that_is_deleted_and_the_game_killed() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --rules modern --record no/such/folder/g.replay");
    desk.keys("space");
    desk.here.recorded("it goes to the recordings folder", |it| it.last().pieces() == 1);
    std::fs::remove_dir_all(desk.here.path("home/replays")).unwrap();
    desk.keys("space");
    desk.here.recorded("it is written again", |it| it.last().pieces() == 2);
    desk.signal("KILL");
    desk.wait_for_exit();
    assert_eq!(presses(&desk.here.recordings()[0]), ["drop", "drop"]);
}
