//! The list of games: watching, filtering, naming, starring and deleting them.

use super::game_commands;
use crate::engine::{Kind, Rules};
use crate::home::problem::{Problem, Result, shown};
use crate::home::settings::Key;
use crate::home::{Deleted, Filter, KEPT_DAYS, MAX_NAME_CHARACTERS, SavedGame, Summary};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::text::{capitalised, counted};
use crate::ui::cursor::wrapping_step;
use crate::ui::sharing::SharedGame;
use crate::ui::{CommandTable, Commands, Context, Cursor, Screen, Trigger, View};

#[derive(Default)]
pub(crate) struct Replays {
    /// An index into [`selections`].
    selection: usize,
    only_complete: bool,
    cursor: Cursor,
    activity: ReplaysActivity,
    typed_name: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ReplaysActivity {
    #[default]
    Browsing,
    Naming(Id),
    AskingToDelete,
    AskingToEmptyTheTrash,
}

/// Returns what Left and Right go round: all the games, each mode, each rule set that has matches, the drills, and the starred games.
fn selections() -> Vec<(&'static str, Filter)> {
    let all = Filter { drills: Some(false), ..Filter::default() };
    let modes = Kind::titles().map(|title| (title, Filter { title: Some(title), ..all }));
    let others = [
        ("modern rules", Filter { rules: Some(Rules::Modern), ..all }),
        ("league rules", Filter { rules: Some(Rules::League), ..all }),
        ("drills", Filter { drills: Some(true), ..all }),
        ("starred", Filter { only_starred: true, ..all }),
    ];
    [("all games", all)].into_iter().chain(modes).chain(others).collect()
}

/// A name takes the place of the date and the mode. A best result has a sign as well as a colour.
fn line(saved: &SavedGame, context: &Context) -> Line {
    let Some(game) = saved.summary() else {
        return Line::new(shown(saved.file_name()), "unreadable").toned(Tone::Bad);
    };
    let star = if saved.is_starred() { "*" } else { " " };
    let what = saved.name().map_or_else(
        || format!("{} {}", saved.when(context.now()), game.short_name()),
        str::to_owned,
    );
    let (tone, sign) = match context.home.scores.place_of(game) {
        Some(1) => (Tone::Good, "!"),
        Some(_) => (Tone::Good, "+"),
        None if game.is_complete() => (Tone::Plain, " "),
        None => (Tone::Faint, " "),
    };
    Line::new(format!("{star}{what}"), game.result() + sign).toned(tone)
}

impl Replays {
    fn filter(&self) -> Filter {
        Filter { only_complete: self.only_complete, ..selections()[self.selection].1 }
    }

    fn chosen<'a>(&self, context: &'a Context) -> Option<&'a SavedGame> {
        let games = context.home.games.filtered(self.filter());
        games.get(self.cursor.chosen(games.len()))
    }

    fn load(&self, context: &Context) -> Result<Replay> {
        context
            .home
            .games
            .load(self.chosen(context).ok_or_else(|| Problem::new("That game has gone."))?)
    }

    fn delete(&mut self, context: &mut Context) -> Result<()> {
        self.activity = ReplaysActivity::Browsing;
        let games = Vec::from_iter(self.chosen(context).cloned());
        context.home.delete(&games, context.now()).pop().map_or(Ok(()), Err)?;
        context.messages.note(format!("Deleted. You can undelete it for {KEPT_DAYS} days."));
        Ok(())
    }

    /// Returns the lines under the list.
    fn about(&self, context: &Context) -> Vec<Line> {
        let saved = self.chosen(context);
        let game = saved.and_then(SavedGame::summary);
        let place = game.and_then(|game| context.home.scores.place_of(game));
        match (self.activity, saved.zip(game), place) {
            (ReplaysActivity::Naming(_), ..) => vec![
                Line::new("Name it:", ""),
                Line::new(format!("{}_", self.typed_name), "").toned(Tone::Good),
            ],
            (ReplaysActivity::AskingToEmptyTheTrash, ..) => {
                Line::paragraph("Empty the trash? Nothing in it can be brought back.", Tone::Bad)
            }
            (ReplaysActivity::AskingToDelete, _, Some(place)) => Line::paragraph(
                &format!("Delete it, and its result, which is best #{place}?"),
                Tone::Bad,
            ),
            (ReplaysActivity::AskingToDelete, Some((saved, _)), _) if saved.is_labelled() => {
                Line::paragraph("Delete it? It is starred or named.", Tone::Bad)
            }
            (ReplaysActivity::AskingToDelete, ..) => Line::paragraph("Delete it?", Tone::Bad),
            (ReplaysActivity::Browsing, Some((saved, game)), _) => {
                let mut lines = Vec::from_iter(saved.name().map(|name| Line::faint(name, "")));
                lines.push(Line::faint(
                    format!("{}, {}", game.name(), counted(game.pieces, "piece")),
                    seconds(game.ticks),
                ));
                lines.push(Line::faint(
                    game.outcome_in_words(),
                    place.map(|n| format!("best #{n}")).unwrap_or_default(),
                ));
                lines
            }
            (ReplaysActivity::Browsing, None, _) if saved.is_some() => Vec::new(),
            (ReplaysActivity::Browsing, None, _) if context.home.games.all().is_empty() => {
                vec![Line::faint("No games yet.", "")]
            }
            (ReplaysActivity::Browsing, None, _) => vec![Line::faint("No such games.", "")],
        }
    }

    fn browsing_commands(&self, commands: &mut Commands<Self>, context: &Context) {
        commands.list(context.home.games.filtered(self.filter()).len(), |it| &mut it.cursor, false);
        let saved = self.chosen(context);
        if saved.is_some() {
            game_commands(commands, Self::load);
        }
        commands.option("Mode", false, |it, step, _| {
            (it.selection, it.cursor) =
                (wrapping_step(it.selection, step, selections().len()), Cursor::default())
        });
        let finished = Trigger::Keys(&[Key::F, Key::F4]);
        commands
            .add(finished, "Finished", |it, _| {
                (it.only_complete, it.cursor) = (!it.only_complete, Cursor::default())
            })
            .hinted(self.only_complete);
        if let Some((saved, id)) = saved.zip(saved.and_then(SavedGame::summary).map(Summary::id)) {
            let (is_starred, name) =
                (saved.is_starred(), saved.name().unwrap_or_default().to_owned());
            let star = Trigger::Keys(&[Key::S, Key::F3, Key::PAD_NORTH]);
            commands.add(star, "Star", move |_, context| {
                context.home.games.set_starred(id, !is_starred)
            });
            commands.add(Trigger::RENAME, "Name", move |it, _| {
                (it.activity, it.typed_name) = (ReplaysActivity::Naming(id), name.clone())
            });
        }
        if saved.is_some() {
            commands.add(Trigger::DELETE, "Delete", |it, _| {
                it.activity = ReplaysActivity::AskingToDelete
            });
        }
        if context.home.trash().has(Deleted::Games) {
            commands.add(Trigger::UNDELETE, "Undelete", |_, context| {
                let count = context.home.undelete(Deleted::Games);
                count.map(|count| {
                    context.messages.note(format!("Brought back {}.", counted(count, "game")))
                })
            });
        }
        if !context.home.trash().is_empty() {
            commands
                .add(Trigger::Keys(&[Key::E]), "Empty the trash", |it, _| {
                    it.activity = ReplaysActivity::AskingToEmptyTheTrash
                })
                .hinted(false);
        }
        commands.help();
        commands.back();
    }
}

impl Screen for Replays {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            match self.activity {
                ReplaysActivity::Browsing => return self.browsing_commands(commands, context),
                ReplaysActivity::AskingToDelete => {
                    _ = commands.add(Trigger::Confirm, "Delete it", Self::delete)
                }
                ReplaysActivity::AskingToEmptyTheTrash => {
                    commands.add(Trigger::Confirm, "Empty it", |it, context| {
                        it.activity = ReplaysActivity::Browsing;
                        context
                            .home
                            .trash()
                            .empty()
                            .map(|_| context.messages.note("The trash is empty."))
                    });
                }
                ReplaysActivity::Naming(id) => {
                    commands.add(Trigger::Confirm, "Save", move |it, context| {
                        it.activity = ReplaysActivity::Browsing;
                        context.home.games.rename(id, it.typed_name.trim());
                    });
                    commands.text_field(MAX_NAME_CHARACTERS, |it| &mut it.typed_name);
                }
            }
            commands.add(Trigger::Back, "Cancel", |it, _| it.activity = ReplaysActivity::Browsing);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (context, games) = (view.context, view.context.home.games.filtered(self.filter()));
        let selection = capitalised(selections()[self.selection].0)
            + if self.only_complete { ", finished" } else { "" };
        let list = self
            .cursor
            .list(games.len(), |n| games.get(n).map(|it| line(it, context)).unwrap_or_default());
        let body = vec![
            Pane::Selector(selection),
            Pane::List(list),
            Pane::gap(),
            Pane::Text(self.about(context)),
        ];
        view.page(Some(&self.cursor.title("Replays", games.len())), body)
    }

    fn shared_game(&self, context: &Context) -> Option<SharedGame> {
        self.load(context).ok().map(SharedGame::from)
    }
}
