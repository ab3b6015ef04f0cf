//! The trash gives way when the disk is full.

use std::any::Any;
use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::home::disk::{OpenFile, Stamp};

/// The file system, on which no file can be made while the trash holds more than so many.
struct FullDisk {
    real: FileSystem,
    trash: PathBuf,
    room_for_trash: AtomicUsize,
}

impl FullDisk {
    fn with_room(&self) -> io::Result<&FileSystem> {
        let is_full = files_in(&self.trash).len() >= self.room_for_trash.load(Ordering::Relaxed);
        if is_full { Err(io::ErrorKind::StorageFull.into()) } else { Ok(&self.real) }
    }
}

macro_rules! pass_on {
    ($($name:ident($($argument:ident),+) -> $result:ty;)+) => {
        $(fn $name(&self, $($argument: &Path),+) -> $result { self.real.$name($($argument),+) })+
    };
}

impl Disk for FullDisk {
    pass_on! {
        read(path) -> io::Result<Option<Vec<u8>>>;
        exists(path) -> bool;
        stamp(path) -> Option<Stamp>;
        names(folder) -> io::Result<Vec<OsString>>;
        make_folder(folder) -> io::Result<()>;
        move_file(from, to) -> io::Result<PathBuf>;
        remove(path) -> io::Result<()>;
        lock(path) -> io::Result<Box<dyn Any>>;
        is_open(path) -> bool;
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.with_room()?.replace(path, bytes)
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        self.with_room()?.create(path)
    }

    fn create_in_place_of(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn OpenFile>> {
        self.with_room()?.create_in_place_of(path, bytes)
    }
}

/// Returns a program whose trash has a game of one piece and, deleted later, one of two.
fn with_trash(room_for_trash: usize) -> (Program, Arc<FullDisk>) {
    let mut program = Program::new();
    for pieces in [1, 2] {
        program.fresh(MODERN).place(pieces).leave(&mut program);
        program.delete(program.newest());
    }
    let (real, trash) = (FileSystem::new(), program.paths.of("trash"));
    let disk = Arc::new(FullDisk { real, trash, room_for_trash: room_for_trash.into() });
    (Program::on(disk.clone(), program.folder), disk)
}

#[test]
fn every_kind_of_write_erases_only_as_much_of_the_oldest_trash_as_it_needs() {
    let writes: [fn(&mut Program); 4] = [
        |program| program.fresh(MODERN).place(3).leave(program),
        |program| program.home.workspace.save_draft("X"),
        |program| program.home.settings.change(None, |settings| settings.volume = 0),
        |program| _ = program.home.exports.save("a.txt", b"a").unwrap(),
    ];
    for write in writes {
        let (mut program, _) = with_trash(2);
        write(&mut program);
        assert_eq!(program.home.retry_saves(), []);
        assert_eq!(program.warnings(), "Space ran out, so the oldest of the trash was erased.");
        assert_eq!([(); 2].map(|()| program.home.undelete(Deleted::Games)), [Ok(1), Ok(0)]);
        assert_eq!(program.listed().last(), Some(&2));
    }
}

#[test]
fn the_trash_does_not_give_way_to_a_cache() {
    let (mut program, _) = with_trash(2);
    program.home.workspace.choose_menu_line("Sprint");
    program.home.digests.put(&"key", &"digest");
    assert_eq!(files_in(&program.paths.of("trash")).len(), 2);
}

#[test]
fn a_game_that_does_not_fit_even_then_is_saved_when_there_is_room() {
    let (mut program, disk) = with_trash(0);
    let game = program.fresh(MODERN).place(3);
    assert!(game.autosave.warning().is_some() && program.home.trash().is_empty());
    game.leave(&mut program);
    assert_eq!(program.home.retry_saves().len(), 1);
    disk.room_for_trash.store(1, Ordering::Relaxed);
    assert_eq!((program.home.retry_saves(), program.offered()), (vec![], vec![3]));
}
