//! What people do, from start to end, in the window.

use blocktape::{Action, Game, Status};

use crate::desktop::{Desktop, desktop_or_skip};
use crate::{bot, presses, wait_until};

#[test]
fn a_classic_game_is_shown_recorded_tap_for_tap_and_replayed() {
    let mut desk = desktop_or_skip!();
    desk.launch("play --seed 42");
    let taps = "Down Down Up Left Right Right z Left ".repeat(5);
    desk.run(&format!("xdotool key --delay 0 {taps}"));
    desk.here.recorded("every tap is on disk", |replay| presses(replay).len() == 40);
    // The file trails the screen, so a picture is held until the file reaches its tick.
    desk.sees("the whole window is a frame of the recording", |picture| {
        let tick = desk.here.recordings()[0].last().tick();
        let replay = desk.here.recorded("the file moves on", |replay| replay.last().tick() > tick);
        (tick..=replay.last().tick()).any(|tick| picture.has(&replay.at(tick), 0..375, 2))
    });

    desk.keys("Escape");
    desk.sees_menu();
    let live = desk.here.recordings()[0].last();
    desk.sees("the paused board is the recorded one", |it| {
        it.has(&live, 0..85, 2) && it.has(&live, 265..375, 2)
    });
    let printed = desk.stop();
    assert_eq!(
        printed,
        format!(
            "saved {}\n",
            desk.here.path("home/replays").join(&desk.here.names("home/replays")[0]).display()
        )
    );

    let [replay] = desk.here.recordings().try_into().unwrap();
    replay.verify().unwrap();
    assert_eq!(
        presses(&replay).join(" "),
        taps.trim().replace("Up", "ccw").replace('z', "ccw").to_lowercase()
    );
    assert_eq!(replay.last(), live);
    desk.launch("replay --speed 16");
    desk.sees_game(&live);
}

#[test]
fn from_the_menu_through_a_game_to_its_score_and_its_replay() {
    let mut desk = desktop_or_skip!();
    desk.launch("");
    desk.keys(&format!("Down Return Down Return {}", "space ".repeat(30)));
    let replay = desk.here.recorded("the game has ended", |replay| replay.verify().is_ok());
    assert_eq!(replay.last().status(), Status::Over);
    desk.sees_menu();

    desk.keys("Escape Up Up Up Return End Return Return End");
    desk.sees_game(&replay.last());
    desk.stop();
    let listed = String::from_utf8(desk.run("GAME list")).unwrap();
    let best: Vec<_> = listed.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(best[..3], ["marathon", "1.", &replay.last().score().to_string()]);
    assert!(listed.trim_end().ends_with(&desk.here.names("home/replays")[0]));
}

#[test]
fn the_viewer_steps_seeks_and_hands_over_and_leaves_the_file_alone() {
    let mut desk = desktop_or_skip!();
    let file = bot::recording("rules modern seed 2", 100);
    let original = desk.here.write("a.replay", &file).game("a.replay");
    desk.launch("replay a.replay");
    for (keys, tick) in [
        ("space Home Right Right Right", 87),
        ("period period period period comma", 90),
        ("End", 2901),
        ("5 Next Next Next Next Next Next Next Next", 1459),
    ] {
        desk.keys(keys);
        desk.sees_game(&original.at(tick));
    }
    desk.run("xdotool mousemove --window WINDOW 390 740 mousedown 1");
    desk.sees_game(&original.last());
    desk.run("xdotool mouseup 1 key Left Left Return Return space");
    desk.here.recorded("the take-over is on disk", |replay| replay.last().pieces() == 100);
    desk.stop();

    let [taken] = desk.here.recordings().try_into().unwrap();
    taken.verify().unwrap();
    assert_eq!(taken.at(2870), original.at(2870));
    assert_eq!(desk.here.read("home/opened.cache"), file);
    assert_eq!((taken.last().pieces(), desk.here.read("a.replay")), (100, file));
}

#[test]
fn play_from_waits_for_a_key_and_race_deals_the_same_pieces() {
    let mut desk = desktop_or_skip!();
    let original =
        desk.here.write("a.replay", bot::recording("rules modern seed 2", 9)).game("a.replay");
    desk.launch("play --from a.replay --at 100 --record b.replay");
    desk.sees_game(&original.at(100));
    desk.keys("c");
    wait_until("it records", || desk.here.path("b.replay").exists());
    assert_eq!(desk.stop(), "saved b.replay\n");
    assert_eq!(desk.here.game("b.replay").at(100).hold(), original.at(100).piece());

    desk.launch("play --race a.replay");
    desk.keys("c");
    desk.here.recorded("the race is on disk", |_| true);
    desk.stop();
    assert_eq!(desk.here.recordings()[0].player().game(), original.player().game());
}

#[test]
fn changing_the_scale_in_the_settings_resizes_the_window_and_lasts() {
    let mut desk = desktop_or_skip!();
    desk.launch("");
    desk.keys("End Up Return Down Down Down Down Down Down Down Right");
    wait_until("it is saved", || {
        String::from_utf8(desk.here.read("home/settings.toml")).unwrap().contains("scale = 3")
    });
    wait_until("the window is larger", || {
        desk.find_window();
        String::from_utf8(desk.run("xdotool getwindowgeometry WINDOW"))
            .unwrap()
            .contains("600x1125")
    });
    desk.stop();
    desk.launch("play");
    desk.sees("it opens at 3x", |picture| picture.size == (600, 1125));
}

/// Steers each piece of the latest game as its file shows it, until the game ends.
fn play_out(desk: &Desktop) -> Game {
    let games_before = desk.here.recordings().len();
    // Only a key that is still held when the countdown ends acts, and so starts the file.
    desk.run("xdotool key Return keydown c");
    wait_until("the countdown ends", || desk.here.recordings().len() > games_before);
    desk.run("xdotool keyup c");
    let mut game = desk.here.recorded("the hold is on disk", |it| !it.inputs().is_empty()).last();
    while game.status() == Status::Playing {
        let keys = bot::best_plan(&game).into_iter().map(|action| match action {
            Action::Left => "Left",
            Action::Right => "Right",
            Action::Cw => "x",
            Action::Ccw => "z",
            Action::Flip => "a",
            _ => "space",
        });
        desk.run(&format!("xdotool key --delay 0 {}", keys.collect::<Vec<_>>().join(" ")));
        game = desk.here.recorded("it locks", |it| it.last().pieces() > game.pieces()).last();
    }
    game
}

#[test]
fn a_dig_goes_from_the_menu_to_the_scores_in_the_modern_look() {
    let mut desk = desktop_or_skip!();
    desk.here.write("home/settings.toml", "countdown = 0.3");
    desk.launch("");
    desk.keys("Down Return Left");
    // The seed is random, and now and then buries so plain a player.
    let game = (0..5).map(|_| play_out(&desk)).find(|it| it.status() == Status::Finished).unwrap();
    assert_eq!(game.dug(), 10);
    desk.sees_menu();

    let listed: serde_json::Value = serde_json::from_slice(&desk.run("GAME list --json")).unwrap();
    let best = &listed["best"][0];
    assert_eq!(
        [&best["garbage"], &best["ticks"], &best["pieces"]],
        [10, game.tick(), game.pieces()]
    );
    let name = best["path"].as_str().unwrap().rsplit('/').next().unwrap();
    desk.run(&format!("GAME export {name} end.png --look modern"));
    let mut png =
        png::Decoder::new(std::io::Cursor::new(desk.here.read("end.png"))).read_info().unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut bytes).unwrap();
    let pixels: Vec<u32> =
        bytes.chunks(3).map(|it| u32::from_be_bytes([0, it[0], it[1], it[2]])).collect();

    desk.keys("Escape Up Up Up Return End Return Return End");
    desk.sees("the best dig is watched from the scores", |it| it.has_pixels(&pixels, 20..230, 2));
}

#[test]
fn the_quickest_clicks_work_the_title() {
    let mut desk = desktop_or_skip!();
    desk.launch("");
    // The first click is on the arrow after `40 lines`, and the second on the word Sprint.
    desk.run("xdotool mousemove --window WINDOW 374 174 click 1 mousemove --window WINDOW 50 174 click 1");
    desk.sees("the menu has gone", |picture| picture.highlight().is_none());
    desk.keys("Left");
    desk.here
        .recorded("a long sprint has begun", |replay| replay.to_script().contains("lines 100"));
}
