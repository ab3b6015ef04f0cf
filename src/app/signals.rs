//! Turning signals into an orderly stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let stop = Arc::new(AtomicBool::new(false));
    for number in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(unix)]
        signal::SIGQUIT,
    ] {
        // If this fails the signal kills as usual, which files are built to survive.
        let _ = signal_hook::flag::register(number, Arc::clone(&stop));
    }
    stop
});

/// From now on these signals no longer kill: the caller must finish soon, or ask [`should_stop`].
pub(crate) fn defer() {
    LazyLock::force(&STOP);
}

/// Whether one has come. The first call defers them too.
pub(crate) fn should_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// Makes a write past the file size limit an error like any full disk, instead of a kill.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
}
