//! The DAS cut, DAS cancel, typed values, the test board and the sound of a finesse fault.

use super::*;
use crate::ui::Effect;

#[test]
fn the_das_cut_holds_a_charged_key_back_after_a_drop_a_hold_and_a_turn() {
    for (cut, key, wanted) in [
        (0, "Space", "+left@20"),
        (4, "Space", "+left@24"),
        (4, "C", "+left@24"),
        (30, "Space", "+left@30"),
    ] {
        let mut rig = Rig::playing("rules modern pieces OO");
        rig.set(Setting::RepeatRate, 0).set(Setting::DasCut, cut);
        let recorded = rig.keys(&format!("+Left ~20 {key} ~12")).recorded();
        assert_eq!(recorded.split(' ').nth(5), Some(wanted), "{cut} {key}: {recorded}");
    }
    let mut rig = Rig::playing("rules modern pieces I");
    rig.set(Setting::RepeatRate, 0).set(Setting::DasCut, 4);
    assert_eq!([rig.keys("+Left ~20 Up ~3").column(), rig.keys("~1").column()], [2, 0]);
}

#[test]
fn with_das_cancel_the_older_key_charges_afresh_when_it_takes_over() {
    for (cancels, columns) in [(0, [0, 0]), (1, [1, 0])] {
        let mut rig = Rig::playing("rules modern pieces O");
        rig.set(Setting::RepeatRate, 0)
            .set(Setting::DasCancel, cancels)
            .keys("+Left ~20 +Right ~2 -Right");
        assert_eq!([rig.keys("~9").column(), rig.keys("~1").column()], columns);
    }
}

#[test]
fn a_value_can_be_typed_in_milliseconds_or_ticks_and_a_wrong_one_is_refused() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings").types("117").shows("117_").keys("Enter").shows("< 117 ms >");
    rig.keys("Down").types("1f").keys("Enter").shows("< 17 ms >");
    rig.types("5000").keys("Enter").shows("from 0 to 1000 ms").keys("Esc").shows("< 17 ms >");
    let saved = fs::read_to_string(&rig.home.settings).unwrap();
    assert!(
        saved.contains("repeat_delay = \"117ms\"") && saved.contains("repeat_rate = \"1 tick\""),
        "{saved}"
    );
}

#[test]
fn on_the_test_board_a_change_is_felt_at_once_and_kept() {
    let mut rig = Rig::new(Start::Menu);
    let column = |rig: &mut Rig| rig.game().piece_cells().unwrap()[0].0;
    rig.choose("Settings")
        .keys("Enter")
        .types("0")
        .keys("Enter PageDown")
        .types("1")
        .keys("Enter Minus");
    assert_eq!(column(rig.keys("+Left")), 0);
    rig.keys("-Left").click("DAS cancel").click("< off").shows("< on >");
    assert_eq!(column(&mut rig), 0);
    let saved = context(rig.home.clone()).settings().clone();
    assert_eq!(
        (saved.repeat_delay, saved.repeat_rate, saved.das_cancel),
        (Duration::ZERO, Duration::ZERO, true)
    );
}

#[test]
fn the_fault_sounds_at_just_the_locks_that_the_log_marks() {
    let mut rig = Rig::playing("rules modern pieces OOTTTI");
    let mut buzzes = |keys: &str, is_on: u32| {
        rig.set(Setting::FinesseSound, is_on).keys(keys);
        std::mem::take(&mut rig.controller.context.sounds).contains(&Effect::Fault)
    };
    let turns = [
        "+Left ~30 -Left Space",
        "Right Right Right Right Space",
        "Up Up C Space",
        "Left Right +Down ~200 -Down",
    ];
    assert_eq!(turns.map(|keys| buzzes(keys, 1)), [false, true, false, true]);
    assert!(!buzzes("Left Right Space", 0));
    let faults: Vec<bool> =
        crate::study::log(&rig.close()[0]).map(|it| it.finesse_faults() > 0).collect();
    assert_eq!(faults[..4], [false, true, false, true]);
}

#[test]
fn up_and_down_take_a_typed_number_and_move_on() {
    let mut rig = Rig::new(Start::Menu);
    rig.choose("Settings").types("100").keys("Down").types("0").keys("Up").shows("< 100 ms >");
    let settings = rig.controller.context.settings();
    assert_eq!([settings.repeat_delay.as_millis(), settings.repeat_rate.as_millis()], [100, 0]);
}
