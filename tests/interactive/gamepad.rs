//! The real gilrs, on a pad that umockdev makes up.

use crate::desktop::{Desktop, desktop_or_skip};
use crate::presses;

const DEVICE: &str = "P: /devices/virtual/input/input90/event90
N: input/event90
E: DEVNAME=/dev/input/event90
E: ID_INPUT=1
E: ID_INPUT_JOYSTICK=1
E: MAJOR=13
E: MINOR=154
E: SUBSYSTEM=input
A: dev=13:154
";

/// Linux's codes, as (type, code).
const SOUTH: (u16, u16) = (1, 0x130);
const LEFT_SHOULDER: (u16, u16) = (1, 0x136);
const START: (u16, u16) = (1, 0x13b);
const STICK_X: (u16, u16) = (3, 0);
const STICK_Y: (u16, u16) = (3, 1);
const HAT_X: (u16, u16) = (3, 0x10);
const HAT_Y: (u16, u16) = (3, 0x11);

fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:02X}")).collect()
}

/// Returns the kernel's answers about a pad. `id` is its bus, maker, product and version, low byte first.
fn ioctls(id: &str, buttons: &[(u16, u16)], axes: &[(u16, u16)]) -> String {
    let bits = |codes: &[(u16, u16)], len: u16| {
        let byte = |n: u16| codes.iter().filter(|it| it.1 / 8 == n).map(|it| 1 << (it.1 % 8)).sum();
        hex((0..len).map(byte))
    };

    let mut text = format!("@DEV /dev/input/event90\nEVIOCGID 0 {id}\n");
    text += &format!("EVIOCGNAME 4 {}\n", hex(b"Pad".iter().copied().chain([0; 125])));
    text += &format!("EVIOCGBIT(1) 96 {}\n", bits(buttons, 96));
    text += &format!("EVIOCGBIT(3) 8 {}\n", bits(axes, 8));
    for ((_, code), most) in axes.iter().zip([32767_i32, 32767, 1, 1]) {
        let range = [0, -most, most, 0, 0, 0].into_iter().flat_map(i32::to_le_bytes);
        text += &format!("EVIOCGABS({code}) 0 {}\n", hex(range));
    }
    text
}

/// Returns events that push each control to its value and release it. They have no time between
/// them, so the result depends only on their order.
fn events(pushes: &[((u16, u16), i32)]) -> String {
    let changes = pushes.iter().flat_map(|&(control, value)| [(control, value), (control, 0)]);
    let report = |((kind, code), value): ((u16, u16), i32)| {
        format!("E: 0.000000 {kind:04x} {code:04x} {value}\nE: 0.000000 0000 0000 0\n")
    };
    changes.map(report).collect()
}

fn play(mut desk: Desktop, ioctls: &str, pushes: &[((u16, u16), i32)]) -> blocktape::Replay {
    desk.here.write("device", DEVICE).write("ioctls", ioctls).write("events", events(pushes));
    // A search for sound cards overflows umockdev's table of open devices.
    desk.here.write("alsa.conf", "pcm.default { type null }");
    desk.skip_the_course();
    desk.spawn(
        "umockdev-run -d device -i /dev/input/event90=ioctls -e /dev/input/event90=events -- GAME",
    );
    let output = desk.wait_for_exit();
    assert!(output.status.success(), "{output:?}");
    let [replay] = desk.here.recordings().try_into().unwrap();
    assert_eq!(replay.setup().mode(), blocktape::Mode::Marathon);
    replay
}

#[test]
fn a_pad_chooses_a_game_plays_it_and_quits() {
    let desk = desktop_or_skip!("umockdev-run");
    let pad = ioctls(
        "0300341278560100",
        &[SOUTH, LEFT_SHOULDER, START],
        &[STICK_X, STICK_Y, HAT_X, HAT_Y],
    );
    let (up, down, press) = ((HAT_Y, -1), (HAT_Y, 1), |button| (button, 1));
    let menu = [down, press(SOUTH), down, press(SOUTH)];
    let game =
        [(HAT_X, -1), (STICK_X, 30_000), (STICK_Y, 30_000), press(SOUTH), press(LEFT_SHOULDER), up];
    let pushes = [&menu[..], &game, &[press(START), up, press(SOUTH)]].concat();
    assert_eq!(
        presses(&play(desk, &pad, &pushes)),
        ["left", "right", "down", "ccw", "hold", "drop"]
    );
}

#[test]
fn a_cross_that_is_mapped_to_half_axes_works_in_all_four_directions() {
    let desk = desktop_or_skip!("umockdev-run");
    let buttons: Vec<_> = (0x120..0x128).map(|code| (1, code)).collect();
    let pad = ioctls("0300830560201001", &buttons, &[STICK_X, STICK_Y]);
    let (south, start) = ((buttons[1], 1), (buttons[7], 1));
    let [left, right, up, down] =
        [(STICK_X, -32767), (STICK_X, 32767), (STICK_Y, -32767), (STICK_Y, 32767)];
    let pushes = [down, south, down, south, left, right, down, up, start, up, south];
    assert_eq!(presses(&play(desk, &pad, &pushes)), ["left", "right", "down", "drop"]);
}
