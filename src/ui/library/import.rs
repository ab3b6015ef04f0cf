//! The screen that takes the player through an import: the path, the progress, and which name is theirs.

use std::collections::VecDeque;
use std::time::Duration;

use super::file_import::{FileImport, FileToImport};
use crate::home::problem::Result;
use crate::home::{ImportTally, Importer};
use crate::render::scene::{Line, PAGE_COLUMNS, Pane, Scene, Tone};
use crate::replay::Id;
use crate::text::counted;
use crate::ui::{CommandTable, Commands, Context, Cursor, Next, Route, Screen, Trigger, View};

const MAX_PATH_CHARACTERS: usize = 1000;
/// A long path shows only this many of its last lines.
const PATH_LINES: usize = 6;
const WORKER_POLL: Duration = Duration::from_millis(4);
/// An import of this many of the player's matches leads on to their charts.
const MATCHES_WORTH_CHARTING: usize = 2;

/// Where an import starts.
pub(crate) enum Incoming {
    TypedPath,
    Files(Vec<FileToImport>),
    /// The contents of one file that was pasted or dropped.
    Bytes(Vec<u8>),
    /// The page has imported the files itself.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    Finished(ImportTally),
    NameQuestion,
}

enum Stage {
    Typing,
    Reading {
        import: Box<FileImport>,
        waiting: VecDeque<FileToImport>,
        files: usize,
    },
    /// The games are in, and the next stage has yet to be chosen.
    Read,
    Asking(Vec<(String, usize)>),
    Claiming {
        importer: Box<Importer>,
        waiting: Vec<Id>,
        games: usize,
    },
}

pub(crate) struct Importing {
    stage: Stage,
    path: String,
    cursor: Cursor,
    /// It is `None` if only the name is asked for.
    tally: Option<ImportTally>,
}

impl Importing {
    pub fn new(incoming: Incoming, context: &mut Context) -> Self {
        let mut screen = Self {
            stage: Stage::Read,
            path: String::new(),
            cursor: Cursor::default(),
            tally: None,
        };
        let started = match incoming {
            Incoming::TypedPath => Ok(Stage::Typing),
            Incoming::Files(files) => Self::reading(files, context),
            Incoming::Bytes(bytes) => FileImport::new(context).map(|mut import| {
                let file = FileToImport { path: "Not imported".into(), was_chosen: true };
                import.add(file, Ok(bytes), context);
                Stage::Reading { import: import.into(), waiting: VecDeque::new(), files: 1 }
            }),
            Incoming::Finished(tally) => {
                screen.tally = Some(tally);
                Ok(Stage::Read)
            }
            Incoming::NameQuestion => Ok(Stage::Asking(context.home.games.unclaimed_names())),
        };
        match started {
            Ok(stage) => screen.stage = stage,
            Err(problem) => context.messages.refuse(problem),
        }
        screen
    }

    fn reading(files: Vec<FileToImport>, context: &mut Context) -> Result<Stage> {
        let import = FileImport::new(context)?.into();
        Ok(Stage::Reading { import, files: files.len(), waiting: files.into() })
    }

    fn import_the_typed_path(&mut self, context: &mut Context) -> Result<()> {
        if let Some(access) = &context.platform.files {
            self.stage = Self::reading(access.find(&self.path)?, context)?;
        }
        Ok(())
    }

    fn stop_reading(&mut self, context: &mut Context) {
        if let Stage::Reading { import, waiting, .. } =
            std::mem::replace(&mut self.stage, Stage::Read)
        {
            self.tally = Some(import.finish(waiting.len(), context));
        }
    }

    fn ask_or_leave(&mut self, context: &mut Context) -> Next {
        let has_games = self.tally.as_ref().is_some_and(|tally| !tally.games.is_empty());
        if !(has_games && context.home.should_ask_for_the_name()) {
            return self.leave(context);
        }
        self.stage = Stage::Asking(context.home.games.unclaimed_names());
        Next::Stay
    }

    fn answer(&mut self, name: Option<&str>, context: &mut Context) -> Result<Next> {
        context.home.answer_the_name_question(name);
        let Some(name) = name else { return Ok(self.leave(context)) };
        let importer = Importer::new(&mut context.home, name)?.into();
        let waiting = context.home.games.unclaimed_games_of(name);
        self.stage = Stage::Claiming { importer, games: waiting.len(), waiting };
        Ok(Next::Stay)
    }

    /// Tells the player the counts, on the screen that comes next.
    fn leave(&self, context: &mut Context) -> Next {
        context.home.refresh();
        let Some(tally) = &self.tally else { return Next::Back };
        match tally.refusals.first() {
            Some(first) => context.messages.refuse(format!("{tally}. {first}")),
            None => context.messages.note(format!("{tally}.")),
        }
        let own_matches = context.home.games.own_matches_among(tally.games.iter().map(|it| it.id));
        if own_matches >= MATCHES_WORTH_CHARTING {
            Next::Replace(Route::Insights)
        } else {
            Next::Back
        }
    }
}

fn progress_bar(done: usize, total: usize, noun: &str) -> Pane {
    let width = PAGE_COLUMNS - 2;
    let bar = format!("[{:width$}]", "#".repeat(width * done / total.max(1)));
    let count = format!("{done} of {}", counted(total, noun));
    Pane::Text(vec![Line::new(count, ""), Line::new(bar, "").toned(Tone::Good), Line::default()])
}

fn counts(tally: &ImportTally) -> Pane {
    Pane::Text(vec![
        Line::new("Kept", tally.kept()),
        Line::new("There already", tally.already_here()),
        Line::new("Refused", tally.refusals.len()),
    ])
}

impl Screen for Importing {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| match &self.stage {
            Stage::Typing => {
                commands.add(Trigger::Confirm, "Import", Self::import_the_typed_path);
                commands.text_field(MAX_PATH_CHARACTERS, |it| &mut it.path);
                commands.back();
            }
            Stage::Reading { .. } => {
                commands.add(Trigger::Back, "Stop", Self::stop_reading);
            }
            Stage::Asking(names) => {
                let name = names.get(self.cursor.chosen(names.len() + 1)).map(|it| it.0.clone());
                commands.list(names.len() + 1, |it| &mut it.cursor, false);
                let label = if name.is_some() { "That is me" } else { "Go on" };
                commands.add(Trigger::Confirm, label, move |it, context| {
                    it.answer(name.as_deref(), context)
                });
                commands.add(Trigger::Back, "Later", |it, context| it.leave(context));
            }
            Stage::Claiming { .. } => {
                commands.add(Trigger::Back, "Stop", |it, context| it.leave(context));
            }
            Stage::Read => {}
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (title, body) = match &self.stage {
            Stage::Typing => {
                let typed: Vec<char> = self.path.chars().chain(['_']).collect();
                let lines = typed.chunks(PAGE_COLUMNS).rev().take(PATH_LINES).rev();
                let lines =
                    lines.map(|line| Line::new(String::from_iter(line), "").toned(Tone::Good));
                let ask = "Type or paste the path of a replay, an archive or a whole folder, such as ~/Downloads.";
                (
                    "Import",
                    vec![
                        Pane::paragraph(ask, Tone::Plain),
                        Pane::gap(),
                        Pane::Text(lines.collect()),
                    ],
                )
            }
            Stage::Reading { import, waiting, files } => {
                let done = files - waiting.len() - import.pending_files();
                ("Importing", vec![progress_bar(done, *files, "file"), counts(import.tally())])
            }
            Stage::Asking(names) => {
                let line = |n: usize| match names.get(n) {
                    Some((name, games)) => Line::new(name, counted(*games, "game")),
                    None => Line::faint("None of these", ""),
                };
                let why = "That player's games become yours, and so does the name.";
                let list = Pane::List(self.cursor.list(names.len() + 1, line));
                ("Which is you?", vec![Pane::paragraph(why, Tone::Faint), Pane::gap(), list])
            }
            Stage::Claiming { waiting, games, .. } => {
                ("Your games", vec![progress_bar(games - waiting.len(), *games, "game")])
            }
            Stage::Read => ("Importing", Vec::new()),
        };
        view.page(Some(title), body)
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        self.cursor.suit_a_finger(context.device.is_none());
        match &mut self.stage {
            Stage::Reading { import, waiting, .. } => {
                if import.has_room_for_a_file()
                    && let Some(access) = &context.platform.files
                    && let Some(file) = waiting.pop_front()
                {
                    let bytes = access.read(&file);
                    import.add(file, bytes, context);
                }
                import.step(context);
                if waiting.is_empty() && import.pending_files() == 0 {
                    self.stop_reading(context);
                    return self.ask_or_leave(context);
                }
            }
            Stage::Read => return self.ask_or_leave(context),
            Stage::Claiming { importer, waiting, .. } => {
                let Some(id) = waiting.pop() else { return self.leave(context) };
                if let Err(problem) = importer.claim_kept_game(&mut context.home, id) {
                    context.messages.warn(problem);
                }
            }
            Stage::Typing | Stage::Asking(_) => {}
        }
        Next::Stay
    }

    fn until_next_move(&self, _: &Context) -> Option<Duration> {
        match &self.stage {
            Stage::Typing | Stage::Asking(_) => None,
            Stage::Reading { import, .. } if import.is_waiting_for_a_worker() => Some(WORKER_POLL),
            _ => Some(Duration::ZERO),
        }
    }
}
