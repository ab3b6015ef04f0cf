//! Two real processes on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout};

#[cfg(unix)]
use blocktape::Replay;

use crate::*;

struct Host {
    child: Child,
    out: BufReader<ChildStdout>,
    invitation: String,
}

impl Host {
    fn start(here: &Sandbox, level: &str) -> Self {
        Self::under("modern", here, level)
    }

    fn under(rules: &str, here: &Sandbox, level: &str) -> Self {
        let args = ["host", "--listen", "127.0.0.1:0", "--bot", level, "--record", "host.replay"];
        let mut child = here
            .command(PROGRAM)
            .args(args)
            .args(["--rules", rules])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut out, mut invitation) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        out.read_line(&mut invitation).unwrap();
        Self { child, out, invitation: invitation.trim_end().to_owned() }
    }

    fn call(&self) -> TcpStream {
        TcpStream::connect(self.invitation.split('/').nth(2).unwrap()).unwrap()
    }

    /// A guest who has the secret, and whose messages the test writes.
    fn guest(&self, messages: &[&str]) -> tungstenite::WebSocket<TcpStream> {
        let (mut socket, _) = tungstenite::client(&self.invitation, self.call()).unwrap();
        for &text in messages {
            socket.send(text.into()).unwrap();
        }
        socket
    }

    fn wait(&mut self) -> Run {
        let (mut out, mut err) = (String::new(), String::new());
        self.out.read_to_string(&mut out).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Run { code: self.child.wait().unwrap().code().unwrap(), out, err }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

const HELLO: &str = r#"{"type":"hello","protocol":1,"rules":"modern-1"}"#;
const READY: &str = r#"{"type":"ready","seed":1,"knows_repeats":true}"#;

#[test]
fn only_the_guest_with_the_secret_gets_in_and_both_save_the_same_match() {
    let here = Sandbox::new();
    let mut host = Host::start(&here, "10");
    let mut strangers: Vec<TcpStream> = (0..100).map(|_| host.call()).collect();
    strangers[99].write_all(b"GET /").unwrap();
    let _silent = host.guest(&[]);
    let wrong = format!("join {}x --bot 1 --record guest.replay", host.invitation);
    here.run(&wrong).exits(2).says("its secret is wrong");
    here.run(&format!("join {} --bot 1 --record guest.replay", host.invitation))
        .exits(0)
        .prints("wins");
    host.wait().exits(0);
    assert_eq!(here.read("host.replay"), here.read("guest.replay"));
    here.run("verify host.replay").exits(0);
    assert!(here.game("host.replay").last().winner().is_some());
    assert_eq!(here.names(""), ["guest.replay", "host.replay"]);
    here.run(&format!("join {} --bot 1 --record again.replay", host.invitation))
        .exits(2)
        .says("cannot reach");
}

#[test]
fn a_lost_guest_or_its_nonsense_ends_the_match_with_all_that_both_had_played() {
    let keys =
        (0..20).map(|tick| format!(r#"{{"type":"keys","tick":{tick},"lead":0,"keys":["left"]}}"#));
    let keys: Vec<String> = keys.collect();
    let large = "x".repeat(5000);
    for (last_words, cause) in
        [(None, "connection is lost"), (Some("{"), "no message"), (Some(&*large), "over the limit")]
    {
        let here = Sandbox::new();
        let mut host = Host::start(&here, "1");
        let mut guest = host.guest(
            &[HELLO, READY].into_iter().chain(keys.iter().map(String::as_str)).collect::<Vec<_>>(),
        );
        while !guest.read().unwrap().to_string().contains(r#""tick":25"#) {}
        if let Some(text) = last_words {
            guest.send(text.into()).unwrap();
        }
        let _open = last_words.map(|_| guest);
        host.wait().exits(2).says(cause).says("host.replay");
        let saved = here.game("host.replay").as_player(2).unwrap();
        assert_eq!(
            (saved.last().tick(), saved.inputs().len(), saved.verify().is_ok()),
            (19, 20, true)
        );
    }
}

#[test]
fn other_rules_and_bad_options_are_refused_clearly() {
    let here = Sandbox::new();
    let mut host = Host::start(&here, "1");
    let _guest = host.guest(&[&HELLO.replace("modern-1", "modern-9")]);
    host.wait().exits(2).says("`modern-9`").says("same release");
    here.run("join nowhere").exits(2).says("not an invitation");
    here.run("host --listen 127.0.0.1:0 --bot 3").exits(2).says("--record");
    here.run("play --mode sprint --bot 3").exits(2).says("--mode versus");
    here.run("play --mode versus --bot 11").exits(2).says("from 1 to 10");
}

#[cfg(unix)]
#[test]
fn a_killed_host_or_guest_leaves_the_recording_so_far() {
    for (killed, signal) in
        [("host", "KILL"), ("guest", "KILL"), ("host", "USR1"), ("guest", "TERM")]
    {
        let here = Sandbox::new();
        let mut host = Host::start(&here, "7");
        let join = ["join", &host.invitation, "--bot", "7", "--record", "guest.replay"];
        let mut guest = here.command(PROGRAM).args(join).stderr(Stdio::null()).spawn().unwrap();
        let file = here.path(&format!("{killed}.replay"));
        let pieces_saved = || {
            let replay = std::fs::File::open(&file).ok().and_then(|it| Replay::load(it).ok());
            replay.map_or(0, |it| it.last().pieces())
        };
        wait_until("two pieces are saved", || pieces_saved() >= 2);
        let victim = if killed == "host" { host.child.id() } else { guest.id() };
        here.shell(&format!("kill -{signal} {victim}")).exits(0);
        assert!(!host.child.wait().unwrap().success() && !guest.wait().unwrap().success());
        assert!(pieces_saved() >= 2, "{killed} {signal}");
        here.run(&format!("show {killed}.replay")).exits(0);
        assert_eq!(here.names(""), ["guest.replay", "host.replay"]);
    }
}

#[test]
fn a_guest_plays_the_hosts_rules_and_an_older_one_is_told_their_name() {
    let here = Sandbox::new();
    let mut host = Host::under("league", &here, "1");
    let mut older = host.guest(&[HELLO]);
    assert!(older.read().unwrap().to_text().unwrap().contains(r#""rules":"league-1""#));
    host.wait().exits(2).says("does not know `league-1`");

    let mut host = Host::under("league", &here, "10");
    here.run(&format!("join {} --bot 1 --record guest.replay", host.invitation)).exits(0);
    host.wait().exits(0);
    assert_eq!(here.read("host.replay"), here.read("guest.replay"));
    assert_eq!(here.game("guest.replay").setup().rules(), blocktape::Rules::League);
}
