use blocktape::{Frame, Game};

use crate::*;

fn rgb(game: &Game, scale: usize) -> Vec<[u8; 3]> {
    let mut frame = Frame::new();
    frame.draw(game);
    let width = Frame::WIDTH * scale;
    let pixel = |n: usize| {
        frame.pixels()[n / width / scale * Frame::WIDTH + n % width / scale].to_be_bytes()
    };
    (0..frame.pixels().len() * scale * scale).map(pixel).map(|[_, r, g, b]| [r, g, b]).collect()
}

/// Calls `each` with the picture after every frame and the time at which it appears, and returns the delays.
fn play_gif(file: &[u8], mut each: impl FnMut(&[[u8; 3]], u32)) -> Vec<u32> {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let width = usize::from(decoder.width());
    let mut canvas = vec![[1; 3]; width * usize::from(decoder.height())];
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let palette = frame.palette.as_ref().unwrap().as_chunks::<3>().0;
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            for (&index, x) in row
                .iter()
                .zip(usize::from(frame.left)..)
                .filter(|(it, _)| Some(**it) != frame.transparent)
            {
                canvas[y * width + x] = palette[usize::from(index)];
            }
        }
        each(&canvas, delays.iter().sum());
        delays.push(u32::from(frame.delay));
    }
    delays
}

#[test]
fn a_png_is_the_frame_at_that_tick_and_scale() {
    let here = Sandbox::new();
    here.write("a", bot::recording("rules modern", 9))
        .run("export a b.png --at 100 --scale 3")
        .exits(0);
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(here.read("b.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 600);
    assert!(pixels == rgb(&here.game("a").at(100), 3).concat());
}

#[test]
fn six_hundred_ticks_last_ten_seconds_and_every_frame_is_the_game_at_its_time() {
    for (setup, scale) in [("seed 1", 2), ("rules modern", 1)] {
        let here = Sandbox::new();
        let replay = here.write("a", bot::recording(setup, 30)).game("a");
        here.run(&format!("export a b.gif --start 101 --end 701 --scale {scale}")).exits(0);
        let mut last = Vec::new();
        let delays = play_gif(&here.read("b.gif"), |picture, hundredths| {
            let tick = (hundredths * 60 + 50) / 100;
            assert!(
                picture == rgb(&replay.at(if tick == 598 { 701 } else { 101 + tick }), scale),
                "tick {tick}"
            );
            last = picture.to_vec();
        });
        assert!(last == rgb(&replay.at(701), scale));
        assert_eq!(delays.iter().sum::<u32>(), 1000);
        assert!(delays.len() > 15 && delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
fn a_gif_of_next_to_no_time_is_still_a_gif() {
    for (ticks, delays) in [(0, [2]), (1, [2]), (3, [5])] {
        let here = Sandbox::new();
        here.write("a", format!("wait {ticks}")).run("export a b.gif").exits(0);
        assert_eq!(play_gif(&here.read("b.gif"), |_, _| {}), delays);
    }
}

#[test]
fn a_minute_of_play_is_under_a_megabyte() {
    for setup in ["seed 1", "rules modern", "rules modern level 13"] {
        let here = Sandbox::new();
        here.write("a", bot::recording(setup, 130)).run("export a b.gif --end 3600").exits(0);
        assert!(here.read("b.gif").len() < 1_000_000, "{setup}: {}", here.read("b.gif").len());
    }
}

#[test]
fn a_game_with_no_waits_can_be_paced() {
    let here = Sandbox::new();
    here.write("a", "rules modern left left drop cw drop drop");
    here.run("export a still.gif").exits(0).says("--pace");
    here.run("export a b.gif --pace 2").exits(0);
    let mut pictures = Vec::new();
    let delays = play_gif(&here.read("b.gif"), |picture, _| pictures.push(picture.to_vec()));
    assert_eq!(delays, [17, 16, 17, 25, 25, 50, 50]);
    let game =
        |steps: &str| format!("rules modern {steps}").parse::<blocktape::Replay>().unwrap().last();
    assert!(pictures[1] == rgb(&game("left"), 1) && pictures[6] == rgb(&here.game("a").last(), 1));
}

#[test]
fn a_whole_game_rests_on_its_result_and_a_clip_does_not() {
    let here = Sandbox::new();
    here.write("a", "rules modern wait 60 drop 30");
    for (range, wanted) in [("", 300), ("--start 0", 100), ("--end 60", 100)] {
        here.run(format!("export a b.gif --force {range}").trim()).exits(0);
        let mut last = Vec::new();
        let delays = play_gif(&here.read("b.gif"), |picture, _| last = picture.to_vec());
        assert!(delays.iter().sum::<u32>().abs_diff(wanted) <= 2, "{range}: {delays:?}");
        if range.is_empty() {
            let over = here.text("a").parse::<blocktape::Replay>().unwrap().last();
            assert!(last == rgb(&over, 1) && delays[delays.len() - 1] >= 200);
        }
    }
}

#[test]
fn the_modern_look_is_given_only_when_asked_for_and_never_to_a_classic_game() {
    for (setup, differs) in [("rules modern mode dig", true), ("rules classic", false)] {
        let here = Sandbox::new();
        let retro = rgb(&here.write("a", bot::recording(setup, 20)).game("a").last(), 1);
        here.run("export a b.gif --look modern").exits(0);
        let mut last = Vec::new();
        play_gif(&here.read("b.gif"), |picture, _| last = picture.to_vec());
        assert_eq!(last != retro, differs, "{setup}");
    }
}

#[test]
fn a_still_stretch_is_one_frame_and_a_gif_that_is_too_long_is_refused() {
    let here = Sandbox::new();
    here.write("a", "rules modern mode practice drop at 4294967290").run("export a a.gif").exits(0);
    assert!(play_gif(&here.read("a.gif"), |_, _| {}).len() < 20);
    here.write(
        "b",
        format!("rules modern mode practice {}", "left wait 9 right wait 9 ".repeat(120_000)),
    );
    here.run("export b b.gif").exits(2).says("limit").says("--start and --end");
}

#[test]
fn a_paced_gif_has_the_pace_that_was_asked_for() {
    let here = Sandbox::new();
    here.write("a", bot::recording("rules modern", 101));
    let hundredths = |pace: u32| -> u32 {
        here.run(&format!("export a a.gif --pace {pace} --force")).exits(0);
        play_gif(&here.read("a.gif"), |_, _| {}).iter().sum()
    };
    // A piece takes 4 hundredths of a second at the one pace, and 5 at the other.
    assert!((hundredths(20) - hundredths(25)).abs_diff(101) <= 2);
}

#[test]
fn the_analysis_board_is_one_picture_three_frames_wide_that_follows_the_piece() {
    let here = Sandbox::new();
    here.write("a", "rules modern  mode sprint  pieces OOI  wait 9 left 4 drop  wait 9 drop");
    let pictures = [0, 1].map(|piece| {
        here.run(&format!("export a b.png --board --piece {piece} --force")).exits(0);
        here.read("b.png")
    });
    let reader = png::Decoder::new(std::io::Cursor::new(&pictures[0])).read_info().unwrap();
    assert_eq!(reader.info().size(), (600, 375));
    assert_ne!(pictures[0], pictures[1]);
    here.run("export a b.gif --board").exits(2).says("must end in .png");
}

#[test]
fn a_theme_and_the_effects_can_be_chosen() {
    let here = Sandbox::new();
    here.write("a", "rules modern  wait 4 drop wait 20")
        .write("home/themes/mine.toml", "well = #123456\nrim = blue");
    for (name, options) in [("plain", ""), ("amber", "--theme Amber"), ("still", "--effects off")] {
        here.run(&format!("export a {name}.gif --look modern {options}")).exits(0);
    }
    assert!(here.read("plain.gif") != here.read("amber.gif"));
    assert!(here.read("plain.gif").len() > here.read("still.gif").len());
    here.run("export a mine.png --theme mine").exits(0).says("mine.toml:2: rim is `blue`");
    here.run("export a none.png --theme ambr").exits(2).says("unknown theme").says("amber");
}
