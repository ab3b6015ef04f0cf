//! Every command that writes: it never overwrites unasked, and never leaves half a file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Child;

use crate::*;

const OLD: &str = "pieces T";
const NOBODY: u32 = 65534;

/// Each command that writes is paired with the file that it replaces.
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

fn spawn(here: &Sandbox, args: &str) -> Child {
    let mut command = here.command(PROGRAM);
    // With two threads, one file is finished while another blocks, even on a single core.
    command.args(args.split(' ')).env("RAYON_NUM_THREADS", "2");
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a long export to `out/b.gif`, and returns once it has locked its temporary file, which
/// it does before writing to it.
fn start_export(here: &Sandbox) -> Child {
    let names_before = here.write("long", "rules modern wait 9000").names("out");
    let export = spawn(here, "export long out/b.gif --scale 16 --force");
    wait_until("the temporary file has content", || {
        let mut new_names = here.names("out").into_iter().filter(|it| !names_before.contains(it));
        new_names.any(|name| !here.read(&format!("out/{name}")).is_empty())
    });
    export
}

#[track_caller]
fn assert_is_interrupted(here: &Sandbox, child: Child) {
    here.shell(&format!("kill {}", child.id())).exits(0);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"), "{output:?}");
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
    assert_is_interrupted(&here, start_export(&here));
    assert_intact(&here, "out/b.gif");
}

#[cfg(target_os = "linux")]
#[test]
fn force_writes_through_standard_output_and_a_link_that_leads_nowhere() {
    let here = prepared("log");
    symlink("/dev/stdout", here.path("stdout.script")).unwrap();
    symlink("new/b.script", here.write("new/.keep", "").path("link.script")).unwrap();
    let inode = here.path("log").metadata().unwrap().ino();
    here.shell("{ echo; \"$B\" convert a stdout.script --force --plain; echo after; } >> log")
        .exits(0);
    assert!(
        here.text("log").starts_with("pieces T\nrules classic")
            && here.text("log").ends_with("after\n")
    );
    assert_eq!(here.path("log").metadata().unwrap().ino(), inode);

    here.run("convert a link.script").exits(2).says("--force");
    here.run("convert a link.script --force").exits(0);
    assert!(here.path("link.script").is_symlink() && here.text("new/b.script").contains("check"));
}

#[test]
fn a_file_that_root_rewrites_keeps_its_owner() {
    let here = prepared("b.script");
    if std::os::unix::fs::chown(here.path("b.script"), Some(NOBODY), Some(NOBODY)).is_ok() {
        here.run("verify --bless b.script").exits(0);
        let file = here.path("b.script").metadata().unwrap();
        assert_eq!((file.uid(), file.gid()), (NOBODY, NOBODY));
    }
}

#[test]
fn what_a_killed_save_leaves_is_tidied_by_the_next_but_a_running_one_is_left() {
    let here = prepared("out/.blocktape-notes");
    let mut export = start_export(&here);
    // A stopped export keeps its lock, and cannot finish however long the next command takes.
    here.shell(&format!("kill -STOP {}", export.id())).exits(0);
    let convert = here.run("convert a out/b.script");
    export.kill().unwrap();
    export.wait().unwrap();
    convert.exits(0);
    assert_eq!(here.names("out").len(), 3);
    here.run("convert a out/c.script").exits(0);
    assert_eq!(here.names("out"), [".blocktape-notes", "b.script", "c.script"]);
}

#[test]
fn a_signal_ends_a_command_that_is_blocked_on_a_pipe() {
    let here = prepared("b.script");
    here.shell("mkfifo pipe").exits(0);
    let verify = spawn(&here, "verify --bless b.script pipe");
    wait_until("the script is blessed", || here.text("b.script").contains("expect"));
    assert_is_interrupted(&here, verify);
}

#[test]
fn a_lock_that_is_never_let_go_holds_nothing_up() {
    let here = Sandbox::new();
    let lock = fs::File::open(
        here.write("home/.lock", "").write("home/settings.toml", "").path("home/.lock"),
    )
    .unwrap();
    lock.lock().unwrap();
    assert!(here.run("list").exits(0).out.starts_with("0 recordings"));
}
