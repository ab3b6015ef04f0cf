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
    desk.here.write("home/settings.toml", "music = 0\ncountdown = 0");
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

#[test]
fn music_plays_until_a_pause() {
    let mut desk = desktop_or_skip!();
    let device = "pcm.default { type file  slave.pcm { type null }  file out.raw  format raw }";
    desk.here.write("alsa.conf", device).write("home/settings.toml", "volume = 0\ncountdown = 0");
    desk.launch("play --rules modern");
    let heard = |here: &crate::Sandbox| std::fs::read(here.path("out.raw")).unwrap_or_default();
    wait_until("the music plays", || {
        heard(&desk.here).iter().filter(|&&it| it != 0).count() > 50_000
    });
    desk.keys("Escape");
    wait_until("the music has stopped", || heard(&desk.here).ends_with(&[0; 40_000]));
    desk.stop();
}

#[test]
fn a_device_with_only_integer_samples_plays_even_if_it_comes_late() {
    let mut desk = desktop_or_skip!();
    let file = "{ type file  slave.pcm { type null }  file out.raw  format raw }";
    let device = format!("pcm.default {{ type linear  slave {{ format S16_LE  pcm {file} }} }}");
    desk.here.write("alsa.conf", "").write("practice", "rules modern mode practice");
    desk.here.write("home/settings.toml", "music = 0\ncountdown = 0");
    desk.launch("play --from practice");
    desk.keys("Left");
    desk.here.recorded("the game plays with no device", |it| it.last().tick() > 30);
    desk.here.write("new.conf", device);
    std::fs::rename(desk.here.path("new.conf"), desk.here.path("alsa.conf")).unwrap();
    wait_until("a turn is heard", || {
        desk.keys("Up");
        let bytes = std::fs::read(desk.here.path("out.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().any(|&sample| i16::from_le_bytes(sample) > 3000)
    });
    desk.stop();
}
