//! The viewer and take-over.

use super::*;
use crate::bot;
use crate::dice::Dice;
use crate::replay::{Origin, Timeline};

fn long_game(pieces: u32) -> Replay {
    Replay::from_bytes(&bot::recording("rules modern seed 9", pieces)).unwrap()
}

/// The state at every tick, by the engine alone.
fn straight(replay: &Replay) -> Vec<Game> {
    let (mut game, mut inputs) = (Game::new(replay.setup()), replay.inputs().iter().peekable());
    let at = |tick: u32| {
        game.wait(u32::from(tick > 0));
        while let Some(input) = inputs.next_if(|input| input.tick == tick) {
            game.apply(input.action());
        }
        game.clone()
    };
    (0..=replay.end().tick).map(at).collect()
}

#[test]
fn any_seek_gives_the_state_of_straight_playback() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let replay = if seed == 0 { long_game(600) } else { script(&dice.script(150)) };
        let states = straight(&replay);
        let mut timeline = Timeline::new(replay);
        for _ in 0..if seed == 0 { 3000 } else { 50 } {
            match dice.below(3) {
                0 => timeline.next_piece(),
                1 => timeline.previous_piece(),
                _ => {}
            }
            let tick = dice.below(states.len() as u32);
            timeline.seek(tick);
            assert_eq!(timeline.game(), &states[tick as usize], "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn every_speed_and_every_key_shows_the_same_states() {
    let replay = long_game(150);
    let states = straight(&replay);
    for speed in [0.25, 1.0, 10.0, 16.0] {
        let mut rig = Rig::new(Start::Watch(Viewing { speed, ..Viewing::of(replay.clone()) }));
        assert_eq!(rig.keys("~200").game().tick(), (200.0 * speed) as u32);
        let mut dice = Dice::new(1);
        for _ in 0..400 {
            let keys = [
                "~1", "~3", "Space", "Left", "Right", "Comma", "Period", "3", "8", "Up", "Down",
                "End",
            ];
            let game = rig.keys(dice.pick(&keys)).game();
            // A step by piece stops at a lock, which may be before the other actions of its tick.
            let mut wanted = replay
                .lock_moments()
                .filter(|it| it.tick == game.tick())
                .map(|it| replay.game_at(it));
            let is_the_start = game == Game::new(replay.setup());
            assert!(
                game == states[game.tick() as usize] || wanted.any(|it| it == game) || is_the_start
            );
        }
    }
}

#[test]
fn the_keys_go_where_the_help_says() {
    let mut rig = Rig::watching(long_game(100));
    let mut after = |keys: &str| (rig.keys(keys).game().tick(), rig.game().pieces());
    assert_eq!(after("Right Right Right ~50"), (87, 3));
    assert_eq!(after("Period PageDown Comma"), (88, 3));
    assert_eq!(after("Left"), (87, 3));
    assert_eq!(after("Left"), (58, 2));
    assert_eq!(after("5"), (1451, 50));
    assert_eq!(after("End"), (2901, 100));
    assert_eq!(after("Space Up Up ~10"), (40, 1));
    assert_eq!(after("Home Down Down Down Down Down Down ~8"), (2, 0));
    assert_eq!(after("F1 ~50 Esc"), (2, 0));
    assert_eq!(
        rig.send(Event::Mouse(Gesture::Click, Some(Target::Timeline(0.1)))).game().tick(),
        290
    );
    assert!(matches!(rig.scene().target_at((180, 366)), Some(Target::Timeline(0.9..))));
    assert_eq!(rig.keys("Tab").scene().target_at((180, 366)), None);
    assert!(rig.keys("Esc").controller.is_done());
}

#[test]
fn pieces_that_share_a_tick_are_stepped_one_by_one() {
    let mut rig = Rig::watching(script("rules modern drop 3"));
    assert_eq!(rig.keys("Right Right").game().pieces(), 2);
    assert_eq!(
        rig.pane(|pane| if let Pane::Actions(it) = pane { Some(it.len()) } else { None }),
        Some(2)
    );
}

#[test]
fn a_diverging_or_cut_off_recording_says_so_from_the_tick_concerned() {
    let mut rig = Rig::watching(script("rules modern wait 5 drop wait 5 drop wait 5 check 0000"));
    assert_eq!(rig.keys("End Comma").message(), None);
    rig.keys("Period").shows("Diverges at piece 1 to 2, tick 15");

    let file = bot::recording("rules modern", 5);
    let mut rig = Rig::watching(Replay::from_bytes(&file[..file.len() - 30]).unwrap());
    assert_eq!(rig.keys("~115").message(), None);
    rig.keys("~1").shows("Cut off at tick 116");
}

#[test]
fn taking_over_waits_for_a_key_and_records_the_past_too() {
    let replay = long_game(20);
    let mut rig = Rig::watching(replay.clone());
    rig.keys("~100 Enter ~99").shows("Any key");
    assert_eq!(rig.game(), replay.at(100));
    let live = rig.keys("Left ~5 Space").game();
    rig.keys("R").shows("Any key");
    assert_eq!(rig.game(), replay.at(100));

    let [taken] = rig.close().try_into().unwrap();
    taken.verify().unwrap();
    assert_eq!(
        (taken.header().origin, taken.at(99), taken.last()),
        (Origin::TakenOver, replay.at(99), live)
    );
}

#[test]
fn a_game_that_has_ended_cannot_be_taken_over() {
    let mut rig = Rig::watching(script("wait 9000"));
    rig.keys("End Enter")
        .shows("step back")
        .keys("Left Enter")
        .shows("Any key")
        .keys("Esc")
        .shows("Help F1");
    assert!(rig.close().is_empty());
}

#[test]
fn a_step_back_goes_back_even_within_the_first_tick_and_there_is_one_by_action() {
    let mut rig = Rig::watching(script("rules modern drop 3 wait 600 left left"));
    assert_eq!(rig.keys("Right Comma").game().pieces(), 0);
    let mut after = |keys: &str| (rig.keys(keys).game().tick(), rig.game().pieces(), rig.column());
    assert_eq!(after("] ]").1, 2);
    assert_eq!(after("] F6"), (600, 3, 2));
    assert_eq!(after("] ] ["), (600, 3, 2));
    assert_eq!(after("Comma F5"), (0, 3, 3));
    assert_eq!(after("[ [ [ [").1, 0);
}

#[test]
fn a_still_board_has_no_effects() {
    let replay =
        script("rules modern pieces I board Z......... XXX....XXX end wait 5 drop wait 50");
    let mut rig = Rig::watching(replay);
    let mut has_effects =
        |keys: &str| rig.keys(keys).board().look.effects == crate::render::Effects::Full;
    assert_eq!(
        ["~6", "Left", "Enter", "Left", "Esc"].map(&mut has_effects),
        [true, false, false, true, false]
    );
}

#[test]
fn only_a_digit_or_a_digits_key_jumps_to_a_tenth() {
    let mut rig = Rig::watching(long_game(100));
    assert_eq!(rig.types("-(&_'\"é").game().tick(), 0);
    assert_eq!(rig.send(Event::Typed('5')).game().tick(), 1451);
    assert_eq!(rig.keys("1").send(Event::Typed('&')).game().tick(), 290);
}

/// Waits for the export that these keys begin, and returns its file.
fn exported(rig: &mut Rig, keys: &str) -> Vec<u8> {
    rig.keys(keys).comes_to_show("exports");
    let path = rig.controller.context.home.exports.take_saved().pop().unwrap();
    let name = Path::new("exports").join(path.file_name().unwrap());
    assert!(
        matches!(rig.message(), Some(Notice::Note(text)) if text.ends_with(&format!("aved {}", name.display())))
    );
    fs::read(path).unwrap()
}

#[test]
fn a_marked_range_is_saved_as_a_gif_of_that_length() {
    let hundredths = |file: Vec<u8>| {
        let frames = gif::DecodeOptions::new().read_info(file.as_slice()).unwrap().into_iter();
        frames.map(|frame| u32::from(frame.unwrap().delay)).sum::<u32>()
    };
    let mut rig = Rig::watching(long_game(10));
    assert_eq!(hundredths(exported(&mut rig, "~60 I ~120 O G")), 200);
    rig.keys("Home ~30 O").shows("Range 0:00.00 to 0:00.50");
    assert_eq!(hundredths(exported(&mut rig, "G")), 50);
    assert_eq!(rig.keys("End O").playhead().unwrap().range, None);
    assert_eq!(fs::read_dir(rig.home.of("exports")).unwrap().count(), 2);
}

#[test]
fn the_saved_code_is_the_whole_game_and_the_fumen_the_board_in_view() {
    let game = long_game(10);
    let mut rig = Rig::watching(game.clone());
    let code = exported(&mut rig, "Right Right C");
    assert_eq!(Replay::from_bytes(&code).unwrap().last(), game.last());
    let fumen = crate::formats::fumen::export_board(&rig.game()).text + "\n";
    assert_eq!(exported(&mut rig, "F"), fumen.as_bytes());
}

#[test]
fn an_export_that_fails_says_why() {
    let mut rig = Rig::watching(long_game(1));
    fs::write(rig.home.of("exports"), "in the way").unwrap();
    rig.keys("C").comes_to_show("cannot write it");
}

#[test]
fn a_gif_shows_its_progress() {
    let mut rig = Rig::watching(long_game(4));
    rig.keys("G").shows("Saving a GIF: 0%").comes_to_show("Saving a GIF: 5").comes_to_show("Saved");
}

#[test]
fn the_top_of_a_stack_that_has_risen_above_the_field_is_drawn() {
    let tower = |top: &str| {
        Rig::watching(script(&format!(
            "rules modern board {top}......... {} end",
            "X......... ".repeat(24)
        )))
    };
    let [plain, mut coloured] = [tower("X"), tower("Z")];
    assert!(plain.scene().to_picture() != coloured.scene().to_picture());
    coloured.set(Setting::ColourBlind, 1).shows("ZZ").shows("4 more below").snapshot("high-stack");
}
