//! Games as people really have them: in messages, several to a file, in archives, or cut off.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::*;

const ULTRA: &str = include_str!("../support/imports/ultra.txt");
const MATCH: &[u8] = include_bytes!("../support/imports/release-3/loser-first.ttrm");
const SPRINT: &[u8] = include_bytes!("../support/imports/release-3/sprint.ttr");

fn long_code() -> String {
    let json = include_str!("../support/imports/golden/jstris-1.json");
    lz_str::compress_to_encoded_uri_component(json)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// It is written as a stream, so its entries have data descriptors, as those of macOS's Finder do.
fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner().into_inner()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

#[test]
fn a_jstris_code_is_found_in_any_message() {
    let (here, code) = (Sandbox::new(), long_code());
    let wanted = here.run_args(&["log", &code]).exits(0).out;
    let lines: Vec<_> =
        code.as_bytes().chunks(60).map(|line| str::from_utf8(line).unwrap()).collect();
    for message in [
        format!("pb {code}"),
        format!("left it late, but: `{code}` gg"),
        format!("{{\"content\": \"new pb\\u0021 {code}\"}}"),
        format!("Codes start with N4Ig, like so:\r\n> {}\r\n> bye", lines.join("\r\n> ")),
        format!("https://example.com/?code={}&x=1", code.replace('+', " ")),
    ] {
        assert_eq!(here.run_args(&["log", &message]).exits(0).out, wanted, "{message}");
        assert_eq!(here.write("a", &message).run("log a").exits(0).out, wanted, "{message}");
    }
    here.write("chat/a.txt", format!("pb {code}")).write("chat/b.txt", "blocktape: A fine game");
    here.run("import chat").exits(0).prints("Imported 1 game; 0 already here; 0 refused");
    here.write("a", format!("# From {code}\ndown 3")).run("show a --json").prints("classic");
    here.write("a", format!("# From {code}\ndown lefft")).run("show a").exits(2).says("`lefft`");
}

#[test]
fn every_code_of_a_file_is_read_and_a_damaged_one_is_counted() {
    let (here, code, ultra) = (Sandbox::new(), long_code(), ULTRA.trim());
    here.write("a.txt", format!("{code}\nthen {} (cut), and {ultra}\n", &code[..90]));
    let report = here.run("import a.txt").exits(2).says("code 2: the Jstris code is damaged");
    report.prints("Imported 2 games; 0 already here; 1 refused");
    here.run(&format!("diff a.txt {ultra} --round 3")).exits(0);

    let share = |script: &str| here.write("s", script).run("share s").exits(0).out;
    here.write(
        "b.txt",
        format!("{} and {ultra} or {}", share("seed 1 lock"), share("seed 2 lock")),
    );
    here.run("log b.txt").exits(0).prints("round 3 of 3");
    here.run("diff b.txt s --round 3").exits(0);
}

#[test]
fn an_archive_gives_every_game_in_it_and_passes_over_the_rest() {
    let packed_sprint = gzip(SPRINT);
    let members: [(&str, &[u8]); 6] = [
        ("games/m.ttrm", MATCH),
        ("__MACOSX/games/._m.ttrm", b"\0\x05\x16\x07"),
        ("games/README.txt", b"Rules of the club"),
        ("games/photo.png", b"\x89PNG"),
        ("games/s.ttr.gz", &packed_sprint),
        ("games/u.txt", ULTRA.as_bytes()),
    ];
    for (name, archive) in
        [("a.zip", zip(&members)), ("a.tar.gz", gzip(&tar(&members))), ("a.tar", tar(&members))]
    {
        let here = Sandbox::new();
        here.write(&format!("in/{name}"), archive).write("in/other.zip", zip(&members[1..4]));
        here.write("in/log.gz", gzip(b"{}")).write("in/notes.txt.gz", gzip(b"left early"));
        here.run("import in").exits(0).prints("Imported 3 games; 0 already here; 0 refused");
        here.run(&format!("log in/{name}")).exits(0).prints("round 3 of 3");
        here.run("show in/other.zip").exits(2).says("holds no game");
    }
    let here = Sandbox::new();
    here.write("s.gz", packed_sprint).write("s.ttr", SPRINT).run("diff s.gz s.ttr").exits(0);
}

#[test]
fn a_bad_member_is_named_and_a_damaged_archive_says_so() {
    let here = Sandbox::new();
    here.write("a.zip", zip(&[("cut\u{1b}.ttr", &SPRINT[..300]), ("m.ttrm", MATCH)]));
    here.run("import a.zip").exits(2).says(".ttr: the replay is cut off").prints("Imported 1 game");
    for whole in [zip(&[("m.ttrm", MATCH)]), gzip(MATCH), gzip(&tar(&[("m.ttrm", MATCH)]))] {
        here.write("b", &whole[..whole.len() - 6])
            .run("show b")
            .exits(2)
            .says("damaged or cut off");
    }
    here.write("c", gzip(&gzip(&gzip(SPRINT)))).run("show c").exits(2).says("archives within");
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    let here = Sandbox::new();
    // A gzip file may be many streams in a row, which makes a large one cheaply.
    let mebibytes = |count: usize| gzip(&vec![b' '; 1 << 20]).repeat(count);
    here.write("a", mebibytes(65)).run("show a").exits(2).says("64 MiB");
    here.write("in/dump.gz", mebibytes(65)).write("in/s.ttr", SPRINT);
    here.run("import in").exits(0).says("dump.gz: passed over");
    let member = mebibytes(65);
    here.write("b", tar(&[("a.gz", member.as_slice()); 5])).run("show b").exits(2).says("256 MiB");
    here.write("c", "N4Igxxxxxx ".repeat(10_001)).run("show c").exits(2).says("10,000 games");
}

#[test]
fn an_address_or_a_cut_off_file_is_told_what_to_do() {
    let here = Sandbox::new();
    for (address, advice) in [
        ("https://jstris.jezevec10.com/replay/123", "copy the replay's code"),
        ("https://tetr.io/#R:abc123", "download the replay"),
    ] {
        for command in ["show", "import"] {
            here.run(&format!("{command} {address}")).exits(2).says(advice);
            here.write("a", format!("see {address}"))
                .run(&format!("{command} a"))
                .exits(2)
                .says(advice);
        }
    }
    for length in [1, 40, SPRINT.len() / 2, SPRINT.len() - 2] {
        let run = here.write("a", &SPRINT[..length]).run("show a").exits(2);
        run.says("a: the replay is cut off before its end; download or copy it again\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_list_anywhere_in_a_replay_takes_little_memory() {
    let here = Sandbox::new();
    let (sprint, zeros) = (str::from_utf8(SPRINT).unwrap(), "0,".repeat(10_000_000));
    for (place, with_a_list, status) in [
        (r#""options":{"#, format!(r#""options":{{"x":[{zeros}0],"#), 2),
        (r#""users":["#, format!(r#""users":[{}"#, "{},".repeat(7_000_000)), 0),
    ] {
        here.write("a", sprint.replacen(place, &with_a_list, 1));
        here.shell("ulimit -v 200000; \"$B\" show a").exits(status);
    }
}

#[test]
fn an_archive_is_verified_game_by_game_and_never_blessed() {
    let here = Sandbox::new();
    let (right, wrong) = (&b"down expect score 1"[..], &b"down expect score 9"[..]);
    here.write("a.zip", zip(&[("a.script", right), ("m.ttrm", MATCH)]))
        .run("verify a.zip")
        .exits(0);
    let members = [("a.script", right), ("b.script", wrong), ("c.ttr", b"{"), ("d.script", wrong)];
    let failing = zip(&members);
    let report = here.write("b.zip", &failing).run("verify --bless --json b.zip").exits(2).json();
    let cases = report["files"].as_array().unwrap().iter();
    let cases: Vec<_> = cases.map(|it| format!("{} {}", it["path"], it["status"])).collect();
    let wanted = r#""b.zip/a.script" "passed", "b.zip/b.script" "failed", "b.zip/c.ttr" "error", "b.zip/d.script" "failed""#;
    assert_eq!(cases.join(", "), wanted);
    assert_eq!(here.read("b.zip"), failing);
}
