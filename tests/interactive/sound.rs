//! The real output, through ALSA's file device.

use crate::desktop::desktop_or_skip;
use crate::wait_until;

#[test]
fn a_lock_is_heard_and_until_then_there_is_silence() {
    let mut desk = desktop_or_skip!();
    desk.here.write(
        "alsa.conf",
        "pcm.default { type file  slave.pcm { type null }  file out.raw  format raw }",
    );
    desk.launch("play --rules modern");
    let samples = |here: &crate::Sandbox| -> Vec<f32> {
        let bytes = std::fs::read(here.path("out.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    };
    wait_until("the device is fed", || samples(&desk.here).len() > 10_000);
    assert!(samples(&desk.here).iter().all(|&sample| sample == 0.0));

    desk.keys("space");
    wait_until("the sound has come and gone", || {
        let samples = samples(&desk.here);
        samples.iter().any(|&sample| sample != 0.0) && samples.ends_with(&[0.0; 100])
    });
    let peak = samples(&desk.here).into_iter().fold(0.0, f32::max);
    assert!((0.12..=0.125).contains(&peak), "a quarter of full scale at half volume, not {peak}");
    desk.stop();
}
