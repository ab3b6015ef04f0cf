//! The library of games and matches: opening, filtering, naming, starring and deleting them. The
//! same screen lists the rounds of one match.

use std::rc::Rc;
use std::time::Duration;

use super::filters::{FilterChoice, FilterField, Filters};
use super::rows::{about_a_game, about_a_match, details, entry_row, round_row, rounds_of};
use super::{Incoming, game_commands, review_command};
use crate::home::problem::{Problem, Result};
use crate::home::settings::Key;
use crate::home::{Deleted, KEPT_DAYS, LibraryEntry, MAX_NAME_CHARACTERS, SavedGame, Summary};
use crate::render::scene::{Line, Medium, Pane, Scene, Tone};
use crate::replay::{Id, Replay};
use crate::text::counted;
use crate::ui::sharing::SharedGame;
use crate::ui::{
    AnalysisPlan, CommandTable, Commands, Context, Cursor, Next, Route, Screen, Trigger, View,
};

/// The frame beside the list has room for this many rounds.
const PREVIEWED_ROUNDS: usize = 13;

#[derive(Default)]
pub(crate) struct Replays {
    /// The rounds of the match that is listed. It is empty when the whole library is.
    match_rounds: Vec<Id>,
    filters: Filters,
    cursor: Cursor,
    /// The cursor of the filters, or of one filter's choices.
    filter_cursor: Cursor,
    activity: ReplaysActivity,
    typed_name: String,
}

#[derive(Default)]
enum ReplaysActivity {
    #[default]
    Browsing,
    Filtering,
    Choosing(FilterField, Vec<FilterChoice>),
    Naming(Id),
    AskingToDelete,
    AskingToEmptyTheTrash,
}

fn ids_of(games: &[&SavedGame]) -> Vec<Id> {
    games.iter().filter_map(|game| game.summary()).map(Summary::id).collect()
}

impl Replays {
    pub fn of_a_match(match_rounds: Vec<Id>) -> Self {
        Self { match_rounds, ..Self::default() }
    }

    fn lists_a_match(&self) -> bool {
        !self.match_rounds.is_empty()
    }

    /// Returns the match whose rounds are listed, or else the chosen entry.
    fn entry(&self, context: &Context) -> Option<Rc<LibraryEntry>> {
        let games = &context.home.games;
        if self.lists_a_match() {
            let is_listed = |&round: &usize| {
                games.all()[round].summary().is_some_and(|it| self.match_rounds.contains(&it.id()))
            };
            return games.library().iter().find(|it| it.rounds.iter().any(is_listed)).cloned();
        }
        let found = games.search(&self.filters.search);
        found.get(self.cursor.chosen(found.len())).cloned()
    }

    fn len(&self, context: &Context) -> usize {
        match self.lists_a_match() {
            true => self.entry(context).map_or(0, |entry| entry.rounds.len()),
            false => context.home.games.search(&self.filters.search).len(),
        }
    }

    /// Returns the games of the chosen line: one game, or all the rounds of a match.
    fn chosen<'a>(&self, context: &'a Context) -> Vec<&'a SavedGame> {
        let rounds = self.entry(context).map(|it| rounds_of(&it, context)).unwrap_or_default();
        match rounds.get(self.cursor.chosen(rounds.len())) {
            Some(round) if self.lists_a_match() => vec![round],
            _ => rounds,
        }
    }

    fn load(&self, context: &Context) -> Result<Replay> {
        let game = self.chosen(context).first().copied();
        context.home.games.load(game.ok_or_else(|| Problem::new("That game has gone."))?)
    }

    /// The board is given all the rounds of a match, so that it can change between them.
    fn analysis(&self, context: &Context) -> Result<AnalysisPlan> {
        let Some(entry) = self.entry(context).filter(|entry| entry.rounds.len() > 1) else {
            return self.load(context).map(AnalysisPlan::of);
        };
        let rounds = rounds_of(&entry, context).into_iter().map(|it| context.home.games.load(it));
        let first = if self.lists_a_match() { self.cursor.chosen(entry.rounds.len()) } else { 0 };
        Ok(AnalysisPlan::of_rounds(rounds.collect::<Result<_>>()?, first))
    }

    fn delete(&mut self, context: &mut Context) -> Result<()> {
        self.activity = ReplaysActivity::Browsing;
        let games: Vec<SavedGame> = self.chosen(context).into_iter().cloned().collect();
        context.home.delete(&games, context.now()).pop().map_or(Ok(()), Err)?;
        context.messages.note(format!("Deleted. You can undelete it for {KEPT_DAYS} days."));
        Ok(())
    }

    fn step_filter(&mut self, field: FilterField, step: isize, context: &Context) {
        self.filters.step(field, step, context);
        self.cursor.go_to(0, 1);
    }

    fn show_the_filters(&mut self, field: FilterField) {
        (self.activity, self.filter_cursor) =
            (ReplaysActivity::Filtering, Cursor::at(field as usize));
    }

    fn question_before_deleting(&self, context: &Context) -> String {
        let games = self.chosen(context);
        let place = games.iter().find_map(|game| context.home.scores.place_of(game.summary()?));
        let what =
            if games.len() > 1 { format!("all {} rounds", games.len()) } else { "it".into() };
        match place {
            Some(place) => format!("Delete it, and its result, which is best #{place}?"),
            None if games.iter().any(|game| game.is_labelled()) => {
                format!("Delete {what}? It is starred or named.")
            }
            None => format!("Delete {what}?"),
        }
    }

    /// Returns what the player is being asked, if anything.
    fn question(&self, context: &Context) -> Option<Vec<Line>> {
        let warning = |text: &str| Some(Line::paragraph(text, Tone::Bad));
        match self.activity {
            ReplaysActivity::Naming(_) => Some(vec![
                Line::new("Name it:", ""),
                Line::new(format!("{}_", self.typed_name), "").toned(Tone::Good),
            ]),
            ReplaysActivity::AskingToEmptyTheTrash => {
                warning("Empty the trash? Nothing in it can be brought back.")
            }
            ReplaysActivity::AskingToDelete => warning(&self.question_before_deleting(context)),
            _ => None,
        }
    }

    fn about(&self, context: &Context) -> Vec<Line> {
        let is_own = self.entry(context).is_some_and(|entry| entry.is_own);
        match &self.chosen(context)[..] {
            [] if context.home.games.all().is_empty() => Line::paragraph(
                "No games yet. Play one, or import your TETR.IO and Jstris replays.",
                Tone::Faint,
            ),
            [] => vec![Line::faint("No such games.", "")],
            [game] => about_a_game(game, is_own, context),
            rounds => about_a_match(rounds, is_own),
        }
    }

    fn browsing_commands(&self, commands: &mut Commands<Self>, context: &Context) {
        commands.list(self.len(context), |it| &mut it.cursor, false);
        let chosen = self.chosen(context);
        if chosen.len() > 1 {
            let rounds = ids_of(&chosen);
            commands.add(Trigger::Confirm, "Rounds", move |_, _| Route::Match(rounds.clone()));
            review_command(commands, Self::analysis);
        } else if !chosen.is_empty() {
            game_commands(commands, Self::load, Self::analysis);
        }
        if !self.lists_a_match() {
            Self::library_commands(commands, context);
        }
        Self::label_commands(&chosen, commands);
        if !chosen.is_empty() {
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
        commands.help().with_touch_button(8, "More");
        commands.back();
    }

    fn library_commands(commands: &mut Commands<Self>, context: &Context) {
        for (trigger, label, step) in
            [(Trigger::Left, "Previous mode", -1), (Trigger::Right, "Next mode", 1)]
        {
            let change = move |it: &mut Self, context: &mut Context| {
                it.step_filter(FilterField::Mode, step, context)
            };
            // The arrows round the mode say this well enough.
            commands.add(trigger, label, change).hinted(false);
        }
        let filter = Trigger::Keys(&[Key::F, Key::F4, Key::PAD_L2]);
        commands
            .add(filter, "Filter", |it, _| it.show_the_filters(FilterField::Opponent))
            .with_touch_button(2, "Filter");
        commands
            .add(Trigger::Keys(&[Key::I, Key::F6]), "Import", |_, context| {
                // A page cannot read a path, so it shows the browser's picker.
                context.wants_the_file_picker = context.platform.files.is_none();
                match context.wants_the_file_picker {
                    true => Next::Stay,
                    false => Route::Import(Incoming::TypedPath).into(),
                }
            })
            .with_touch_button(3, "Import");
        if context.home.games.has_unclaimed_imports() {
            let ask = |_: &mut Self, _: &mut Context| Route::Import(Incoming::NameQuestion);
            commands
                .add(Trigger::Keys(&[Key::Y, Key::F7]), "Say which name is yours", ask)
                .hinted(false);
        }
    }

    /// A match is starred as a whole, and takes its first round's name.
    fn label_commands(chosen: &[&SavedGame], commands: &mut Commands<Self>) {
        let ids = ids_of(chosen);
        let Some(&first) = ids.first() else { return };
        let is_starred = chosen.iter().any(|game| game.is_starred());
        let name = chosen[0].name().unwrap_or_default().to_owned();
        commands.add(
            Trigger::Keys(&[Key::S, Key::F3, Key::PAD_NORTH]),
            "Star",
            move |_, context| context.home.games.set_starred(&ids, !is_starred),
        );
        commands.add(Trigger::RENAME, "Name", move |it, _| {
            (it.activity, it.typed_name) = (ReplaysActivity::Naming(first), name.clone())
        });
    }

    fn filtering_commands(&self, commands: &mut Commands<Self>) {
        let field = FilterField::ALL[self.filter_cursor.chosen(FilterField::ALL.len())];
        commands.short_list(FilterField::ALL.len(), |it| &mut it.filter_cursor, true);
        commands
            .option("Change", true, move |it, step, context| it.step_filter(field, step, context));
        commands.add(Trigger::Confirm, "Pick", move |it, context| {
            let choices = it.filters.choices(field, context);
            it.filter_cursor = Cursor::at(it.filters.place_among(field, &choices));
            it.activity = ReplaysActivity::Choosing(field, choices);
        });
        if self.filters.are_any_set() {
            commands
                .add(Trigger::DELETE, "Clear all", |it, _| it.filters = Filters::default())
                .with_touch_button(2, "Clear");
        }
        commands.add(Trigger::Back, "Done", |it, _| it.activity = ReplaysActivity::Browsing);
    }

    fn filters_page(&self, view: &View) -> Option<(&'static str, Vec<Pane>)> {
        let cursor = self.filter_cursor;
        let (title, list) = match &self.activity {
            ReplaysActivity::Filtering => {
                let line = |n: usize| self.filters.line(FilterField::ALL[n]);
                ("Filter", cursor.list(FilterField::ALL.len(), line).with_arrows(true))
            }
            ReplaysActivity::Choosing(field, choices) => (
                field.name(),
                cursor.list(choices.len(), |n| Line::new(choices[n].label(*field), "")),
            ),
            _ => return None,
        };
        let found = Line::faint(format!("{} found", self.len(view.context)), "");
        Some((title, vec![Pane::List(list), Pane::gap(), Pane::Text(vec![found])]))
    }

    fn list_page(&self, context: &Context, under_the_list: Vec<Line>) -> (String, Vec<Pane>) {
        let len = self.len(context);
        let (title, top, list) = match self.entry(context).filter(|_| self.lists_a_match()) {
            Some(entry) => (
                "Rounds",
                Pane::Text(vec![entry_row(&entry, context).toned(Tone::Faint)]),
                self.cursor.list(len, |n| round_row(&entry, n, context)),
            ),
            None => {
                let found = context.home.games.search(&self.filters.search);
                let list = self.cursor.list(len, |n| entry_row(&found[n], context));
                ("Replays", Pane::Selector(self.filters.in_words()), list)
            }
        };
        let panes = vec![top, Pane::List(list), Pane::gap(), Pane::Text(under_the_list)];
        (self.cursor.title(title, len), panes)
    }

    /// Returns the title and the lines of the frame beside the list.
    fn details_page(&self, context: &Context) -> (&'static str, Vec<Pane>) {
        let (chosen, entry) = (self.chosen(context), self.entry(context));
        let score =
            entry.as_ref().and_then(|it| it.score.as_ref()).filter(|_| !self.lists_a_match());
        let mut lines = self.about(context);
        lines.extend(details(&chosen, score));
        if let Some(entry) = entry.as_ref().filter(|_| chosen.len() > 1) {
            lines.push(Line::default());
            lines.extend(
                (0..chosen.len().min(PREVIEWED_ROUNDS)).map(|n| round_row(entry, n, context)),
            );
            let more = chosen.len().saturating_sub(PREVIEWED_ROUNDS);
            lines.extend((more > 0).then(|| Line::faint(format!("    and {more} more"), "")));
        }
        let title = match chosen.len() {
            0 => "",
            1 if self.lists_a_match() => "Round",
            1 => "Game",
            _ => "Match",
        };
        (title, vec![Pane::Text(lines)])
    }
}

impl Screen for Replays {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            match &self.activity {
                ReplaysActivity::Browsing => return self.browsing_commands(commands, context),
                ReplaysActivity::Filtering => return self.filtering_commands(commands),
                &ReplaysActivity::Choosing(field, ref choices) => {
                    let choice = choices[self.filter_cursor.chosen(choices.len())].clone();
                    commands.list(choices.len(), |it| &mut it.filter_cursor, true);
                    commands.add(Trigger::Confirm, "Pick", move |it, _| {
                        it.filters.choose(field, choice.clone());
                        it.cursor.go_to(0, 1);
                        it.show_the_filters(field);
                    });
                    commands.add(Trigger::Back, "Cancel", move |it, _| it.show_the_filters(field));
                    return;
                }
                ReplaysActivity::AskingToDelete => {
                    commands.add(Trigger::Confirm, "Delete it", Self::delete);
                }
                ReplaysActivity::AskingToEmptyTheTrash => {
                    commands.add(Trigger::Confirm, "Empty it", |it, context| {
                        it.activity = ReplaysActivity::Browsing;
                        let emptied = context.home.trash().empty();
                        emptied.map(|_| context.messages.note("The trash is empty."))
                    });
                }
                &ReplaysActivity::Naming(id) => {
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
        let context = view.context;
        // A terminal has its hints beside the list, so it has no room for a second frame.
        let is_wide = view.room.frames > 1 && view.room.medium == Medium::Pixels;
        let about = || if is_wide { Vec::new() } else { self.about(context) };
        let (title, list) = self.list_page(context, self.question(context).unwrap_or_else(about));
        let filters = self.filters_page(view);
        if !is_wide {
            let (title, body) = filters.unwrap_or((&title, list));
            return view.page(Some(title), body);
        }
        let mut scene = Scene::new(view.room);
        if let Some((filters_title, body)) = filters {
            // The list only shows what the filters find, so a click on it must do nothing.
            scene.add_side_page(0, &title, list.into_iter().map(as_plain_text).collect());
            scene.add_page(1, Some(filters_title), body, view.hints());
        } else {
            let (details_title, body) = self.details_page(context);
            scene.add_page(0, Some(&title), list, view.hints());
            scene.add_side_page(1, details_title, body);
        }
        scene.add_page_message(view.message());
        scene
    }

    fn frames(&self) -> usize {
        2
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        for cursor in [&mut self.cursor, &mut self.filter_cursor] {
            cursor.suit_a_finger(context.device.is_none());
        }
        if self.lists_a_match() && self.entry(context).is_none() { Next::Back } else { Next::Stay }
    }

    fn imports_files(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        let is_typing = matches!(self.activity, ReplaysActivity::Naming(_));
        let files = context.platform.files.as_ref().filter(|_| !is_typing)?.find(text).ok()?;
        Some(Route::Import(Incoming::Files(files)).into())
    }

    fn shared_game(&self, context: &Context) -> Option<SharedGame> {
        self.load(context).ok().map(SharedGame::from)
    }
}

fn as_plain_text(pane: Pane) -> Pane {
    match pane {
        Pane::List(list) => Pane::Text(list.lines),
        Pane::Selector(filters) => Pane::Text(vec![Line::faint(filters, "")]),
        other => other,
    }
}
