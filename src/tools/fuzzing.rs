//! What must hold of each reader on any bytes.

use crate::formats::fumen::Wanted;
use crate::formats::{self, recording};
use crate::replay::Replay;
use crate::testing::bless::bless;

fn assert_printable(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

fn assert_round_trips(replay: &Replay) {
    let recording = Replay::from_bytes(&replay.to_recording()).expect("we read what we write");
    let script: Replay = recording.to_script().parse().expect("we read what we write");
    assert_eq!(script.last(), replay.last());
    assert_eq!(script.header().players.names(), replay.header().players.names());
    if replay.cut_at().is_none() && !replay.checks().is_empty() {
        assert_eq!(script.verify().is_ok(), replay.verify().is_ok());
    }
}

/// Whatever can be salvaged converts without loss.
pub fn recording(file: &[u8]) {
    match recording::salvage(file) {
        Ok((replay, _)) => assert_round_trips(&replay),
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// Whatever parses converts without loss, and once blessed is the same game and verifies.
pub fn script(file: &[u8]) {
    match Replay::from_bytes(file) {
        Ok(replay) => {
            assert_round_trips(&replay);
            let blessed = bless(file).expect("it parsed");
            let blessed = Replay::from_bytes(blessed.as_ref().map_or(file, |it| &it.file));
            let blessed = blessed.expect("blessing keeps it a script");
            blessed.verify().expect("blessing makes it pass");
            assert_eq!(blessed.last(), replay.last());
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// Whatever a code unpacks to, if it is a game, is shared again as the same game.
pub fn share(unpacked: &[u8]) {
    let _ = formats::share::read(&[b"blocktape:", unpacked].concat());
    match recording::bare::read(unpacked) {
        Ok(replay) => {
            let replay = replay.without_checks();
            let code = formats::share::write_with_names(&replay).expect("it is small");
            let again: Replay = code.parse().expect("we read what we write");
            assert_eq!((again.header(), again.events()), (replay.header(), replay.events()));
            again.verify().expect("a new code passes its check");
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

/// Whatever the file says, each warning is printable, and a setting that is saved in it reads back.
pub fn settings(file: &[u8]) {
    use crate::home::settings::{edit, read};
    let (old, warnings) = read(file, None);
    for warning in warnings.values() {
        assert_printable(warning);
    }
    let mut new = old.clone();
    new.volume = (old.volume + 1) % 100;
    let saved = edit(file, &old, &new);
    if warnings.is_empty() {
        assert_eq!(read(&saved, None).0, new);
    }
}

/// Whatever imports is a valid script, whose board exports and imports unchanged.
pub fn fumen(file: &[u8]) {
    for page in [1, 3] {
        match formats::fumen::import(
            &String::from_utf8_lossy(file),
            Wanted { page, later_pieces: page > 1 },
        ) {
            Ok(imported) => {
                let script = formats::script::setup_text(&imported.setup).parse::<Replay>();
                let exported = formats::fumen::export_board(&script.expect("it is valid").last());
                let again =
                    formats::fumen::import(&exported.text, Wanted { page: 1, later_pieces: false })
                        .expect("we read what we write");
                assert_eq!(again.setup.rows(), imported.setup.rows());
            }
            Err(error) => assert_printable(&error),
        }
    }
}

/// Whatever lines come to our bot or from another, each answer is JSON and each error is printable.
pub fn protocol(lines: &[u8]) {
    use crate::app::tbp::{FromBot, find_move, serve};
    let served = serve(lines, 1, |answer| {
        serde_json::from_str::<FromBot>(&answer).expect("we read what we write");
        Ok(())
    });
    served.unwrap_or_else(|problem| assert_printable(&problem.to_string()));
    if let Ok(FromBot::Suggestion { moves }) = serde_json::from_slice(lines) {
        let mut game = "rules modern".parse::<Replay>().expect("it is valid").last();
        if let Some((_, step)) = find_move(&moves, &game) {
            for stroke in step.strokes(&game).expect("it can be played") {
                game.apply(stroke.action);
            }
            assert_eq!(game.pieces(), 1);
        }
    }
}

/// Whatever lines a guest sends to a host, each error is printable and the match so far verifies.
pub fn link(lines: &[u8]) {
    use crate::engine::Rules;
    use crate::versus::{Link, Lockstep, Socket};
    struct Lines {
        lines: std::vec::IntoIter<String>,
        is_due: bool,
    }
    impl Socket for Lines {
        fn send(&mut self, _: String) {}

        /// One line comes at each look, and the host runs a tick between them.
        fn receive(&mut self) -> Result<Option<String>, String> {
            self.is_due = !self.is_due;
            if self.is_due {
                self.lines.next().map(Some).ok_or("there are no more".into())
            } else {
                Ok(None)
            }
        }
    }
    let lines: Vec<String> = String::from_utf8_lossy(lines).lines().map(str::to_owned).collect();
    let (mut link, mut game) = (
        Link::host(
            Box::new(Lines { lines: lines.into_iter(), is_due: false }),
            "",
            Rules::Modern,
            1,
        ),
        None,
    );
    let failure = loop {
        link.say_ready(0, true);
        if let Err(why) = link.listen(std::time::Duration::ZERO, game.as_mut()) {
            break why;
        }
        game = link.take_start().map(Lockstep::new).or(game);
        if let Some(game) = &mut game {
            link.run_a_tick(game);
        }
    };
    assert_printable(&failure);
    if let Some(game) = game {
        let replay = game.recorder().clone().into_replay();
        for name in replay.header().players.names() {
            assert_printable(name);
        }
        Replay::from_bytes(&replay.to_recording())
            .expect("we read what we write")
            .verify()
            .expect("it is as it was played");
    }
}

/// Whatever games a file holds convert without loss, and each refusal is printable.
pub fn import(file: &[u8]) {
    let games = match formats::open(file) {
        Ok(opened) => opened.games,
        Err(error) => return assert_printable(&error.to_string()),
    };
    for game in games {
        match game.replay {
            Ok(replay) => {
                for name in replay.header().players.names() {
                    assert_printable(name);
                }
                assert_round_trips(&replay);
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }
}

/// The first byte chooses a mode and the rest are a game's actions, which a fuzzer would seldom
/// reach through the packing. They are tried as the digits of a code too.
pub fn jstris(bytes: &[u8]) {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let Some((&mode, actions)) = bytes.split_first() else { return };
    let (mode, actions) = (u32::from(mode % 9) << 16 | 1, BASE64_STANDARD.encode(actions));
    let config = serde_json::json!({"v": 3.3, "seed": "a", "m": mode, "softDropId": 3});
    import(serde_json::json!({"c": config, "d": actions}).to_string().as_bytes());
    import(format!("N4Ig{}", actions.replace('/', "-")).as_bytes());
}
