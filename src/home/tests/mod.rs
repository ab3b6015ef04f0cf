//! The home's behaviour on a real file system, with no screen.

mod full_disk;
mod games;
mod old_homes;
mod progress;
mod ranking;
mod saving;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use tempfile::TempDir;

use super::disk::Disk;
use super::ranking::Unranked;
use super::{Autosave, Deleted, Home, Paths, Rank, SavedGame, SavedHome, bot_name};
use crate::Action;
use crate::app::disk::{FileSystem, home_in};
use crate::engine::Seat;
use crate::replay::{Header, Id, Origin, Players, Recorder, Replay};
use crate::versus::BotLevel;

/// This is 11:00 UTC on a day after the games of every released home.
const NOW: u64 = 1_800_010_800 + 10 * DAY;
const DAY: u64 = 24 * 60 * 60;
const MODERN: &str = "rules modern";

thread_local!(static COUNTER: Cell<u64> = const { Cell::new(1_000_000) });

/// Returns a number that no other id, seed or time of this test has.
fn next_number() -> u64 {
    COUNTER.replace(COUNTER.get() + 1)
}

fn script(text: &str) -> Replay {
    text.parse().unwrap()
}

/// One running copy of the program.
struct Program {
    home: Home,
    paths: Paths,
    folder: Rc<TempDir>,
}

struct InPlay {
    recorder: Recorder,
    autosave: Autosave,
}

impl InPlay {
    fn press(mut self, action: Action) -> Self {
        self.recorder.press(action);
        self.recorder.wait(1);
        self.autosave.flush(self.recorder.record());
        self
    }

    /// Drops pieces to the left and to the right in turn, so that a dozen do not top out.
    fn place(self, pieces: u32) -> Self {
        (0..pieces).fold(self, |game, _| {
            let side = [Action::Left, Action::Right][game.recorder.game().pieces() as usize % 2];
            game.press(side).press(side).press(side).press(Action::Drop)
        })
    }

    fn top_out(mut self) -> Self {
        while self.recorder.game().is_playing() {
            let is_modern = self.recorder.record().header.setup.rules().allows(Action::Drop);
            self = self.press(if is_modern { Action::Drop } else { Action::Down });
        }
        self
    }

    fn end(self, program: &mut Program) -> Rank {
        program.home.finish_recording(self.autosave, &self.recorder)
    }

    fn leave(self, program: &mut Program) {
        assert!(self.end(program).is_err());
    }
}

impl Program {
    fn new() -> Self {
        Self::on(Arc::new(FileSystem::new()), tempfile::tempdir().unwrap().into())
    }

    fn on(disk: Arc<dyn Disk>, folder: Rc<TempDir>) -> Self {
        let paths = home_in(&folder.path().join("home"), &folder.path().join("home"));
        let mut home = Home::open(disk, paths.clone(), Id(next_number()));
        home.load_settings();
        home.refresh();
        Self { home, paths, folder }
    }

    /// Starts another copy in the same home.
    fn another(&self) -> Self {
        Self::on(Arc::new(FileSystem::new()), Rc::clone(&self.folder))
    }

    /// Starts a program in a copy of a home's folder.
    fn in_copy_of(home: impl AsRef<Path>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (path, bytes) in files_in(home.as_ref()) {
            let to = folder.path().join("home").join(path);
            fs::create_dir_all(to.parent().unwrap()).and_then(|()| fs::write(to, bytes)).unwrap();
        }
        Self::on(Arc::new(FileSystem::new()), folder.into())
    }

    fn begin(&mut self, past: &Replay, mut header: Header, continues: Option<Id>) -> InPlay {
        let id = next_number();
        header.identity = Some(self.home.new_identity(Id(id), NOW + id - 1_000_000, continues));
        let autosave = self.home.start_recording(&header, past.events().len(), continues.is_some());
        let mut game = InPlay { recorder: Recorder::resuming(past, header), autosave };
        game.autosave.flush(game.recorder.record());
        game
    }

    fn start(&mut self, text: &str, origin: Origin) -> InPlay {
        let past = script(text);
        self.begin(&past, past.sequel_header(origin), None)
    }

    fn fresh(&mut self, setup: &str) -> InPlay {
        self.start(&format!("{setup} seed {}", next_number()), Origin::Fresh)
    }

    fn against(&mut self, level: u32) -> InPlay {
        let past = script("rules modern mode versus players 2");
        let players = Players::named(["", &bot_name(BotLevel::nearest(level))], Seat::One);
        self.begin(&past, Header { players, ..past.sequel_header(Origin::Fresh) }, None)
    }

    /// Continues the newest game that is offered.
    fn resume(&mut self) -> InPlay {
        self.home.refresh();
        let id = self.home.games.unfinished().summaries().next().expect("none is offered").id();
        let continuation = self.home.continue_game(id).unwrap();
        let origin =
            if continuation.is_a_first_try { Origin::Continued } else { Origin::TakenOver };
        self.begin(&continuation.past, continuation.past.sequel_header(origin), Some(id))
    }

    /// Says whether a copy that starts now would rank the newest unfinished game.
    fn ranks_if_continued(&self) -> bool {
        let mut program = self.another();
        program.resume().top_out().end(&mut program).is_ok_and(|place| place.is_some())
    }

    fn newest(&self) -> SavedGame {
        self.home.games.all()[0].clone()
    }

    /// Returns the pieces of each game, newest first.
    fn listed(&self) -> Vec<u32> {
        self.home.games.all().iter().map(|game| game.summary().unwrap().pieces).collect()
    }

    /// Returns the pieces of each game that can be continued.
    fn offered(&self) -> Vec<u32> {
        self.home.games.unfinished().summaries().map(|game| game.pieces).collect()
    }

    fn bests(&self, setup: &str) -> Vec<String> {
        self.home.scores.table(script(setup).setup().kind()).map(|best| best.result()).collect()
    }

    fn record(&self, level: u32) -> String {
        self.home.progress.level_record(crate::Rules::Modern, BotLevel::nearest(level)).in_words()
    }

    fn delete(&mut self, game: SavedGame) {
        assert_eq!(self.home.delete(&[game], NOW + next_number() - 1_000_000), []);
    }

    /// Returns the files in the recordings folder, oldest first.
    fn files(&self) -> Vec<PathBuf> {
        let names = files_in(&self.paths.replays).into_iter();
        names.map(|(name, _)| self.paths.replays.join(name)).collect()
    }

    fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.paths.of(name)).unwrap()
    }

    fn warnings(&self) -> String {
        self.home.messages().take_warnings().join("\n")
    }

    fn restore(&mut self, home: impl AsRef<Path>, take_settings: bool) -> usize {
        let restored =
            self.home.restore(&SavedHome::new(files_in(home.as_ref())), take_settings, NOW);
        assert_eq!(restored.problems, []);
        restored.new_games
    }
}

fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let read = |path: &Path| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap());
    entries.filter(|entry| entry.path().is_file()).map(|entry| read(entry.path())).collect()
}

/// Returns a home with one fresh game that was left after two pieces.
fn left_game() -> Program {
    let mut program = Program::new();
    program.fresh(MODERN).place(2).leave(&mut program);
    program
}
