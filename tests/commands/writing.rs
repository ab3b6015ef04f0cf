//! Every command that writes: it never overwrites unasked, and never leaves half a file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use crate::*;

const OLD: &str = "pieces T";
const NOBODY: u32 = 65534;

/// Each with the file that it replaces.
const WRITERS: [(&str, &str); 6] = [
    ("convert a out/b.replay --force", "out/b.replay"),
    ("convert a out/b.script --force", "out/b.script"),
    ("export a out/b.png --force", "out/b.png"),
    ("export a out/b.gif --force", "out/b.gif"),
    ("shrink a out/b.script --until 'lines 1' --force", "out/b.script"),
    ("verify --bless out/b.script", "out/b.script"),
];

fn prepared(out: &str) -> Sandbox {
    let here = Sandbox::new();
    here.write("a", ONE_ROW).write(out, OLD);
    here
}

#[track_caller]
fn assert_intact(here: &Sandbox, out: &str) {
    assert_eq!((here.text(out).as_str(), here.names("out").len()), (OLD, 1));
}

#[test]
fn a_file_is_replaced_only_with_force() {
    for (line, out) in &WRITERS[..5] {
        let here = prepared(out);
        here.shell(&format!("\"$B\" {}", line.replace("--force", ""))).exits(2).says("--force");
        assert_intact(&here, out);
        here.shell(&format!("\"$B\" {line}")).exits(0);
        assert_ne!(here.read(out), OLD.as_bytes());
    }
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    for (line, out) in WRITERS {
        let here = prepared(out);
        here.shell(&format!("ulimit -f 0; \"$B\" {line}"))
            .exits(2)
            .says(&format!("{out}: cannot write it: File too large"));
        assert_intact(&here, out);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    for line in ["show a", "list", "fumen export a", "convert a -"] {
        prepared("b").shell(&format!("\"$B\" {line} > /dev/full")).exits(2).says("No space left");
    }
}

#[test]
fn a_read_only_folder_leaves_the_old_file() {
    // Root may write anywhere, so it hands over to a user who may not reach the build folder.
    let shelf = Sandbox::new();
    Run::of(shelf.command("cp").args([PROGRAM, "blocktape"])).exits(0);
    fs::set_permissions(shelf.root(), Permissions::from_mode(0o755)).unwrap();
    for (line, out) in WRITERS {
        let here = prepared(out);
        fs::set_permissions(here.root(), Permissions::from_mode(0o755)).unwrap();
        fs::set_permissions(here.path("out"), Permissions::from_mode(0o555)).unwrap();
        let mut command = here.command("sh");
        command.env("B", shelf.path("blocktape")).args(["-c", &format!("\"$B\" {line}")]);
        if here.root().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        Run::of(&mut command).exits(2).says(&format!("{out}: cannot write it: Permission denied"));
        assert_intact(&here, out);
        fs::set_permissions(here.path("out"), Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn a_link_stays_a_link_and_the_permissions_stay() {
    let here = prepared("out/b.script");
    fs::set_permissions(here.path("out/b.script"), Permissions::from_mode(0o640)).unwrap();
    symlink("out/b.script", here.path("link.script")).unwrap();
    here.run("verify --bless link.script").exits(0);
    assert!(here.path("link.script").is_symlink() && here.text("out/b.script").contains("expect"));
    assert_eq!(here.path("out/b.script").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn an_interrupted_export_leaves_nothing() {
    let here = prepared("out/b.gif");
    here.write("a", "rules modern wait 9000");
    let wait_for_the_temporary_file = "until [ $(ls -A out | wc -l) = 2 ]; do sleep 0.01; done";
    let line = format!(
        "\"$B\" export a out/b.gif --scale 16 --force & {wait_for_the_temporary_file}; kill $!; wait $!"
    );
    here.shell(&line).exits(2).says("interrupted");
    assert_intact(&here, "out/b.gif");
}
