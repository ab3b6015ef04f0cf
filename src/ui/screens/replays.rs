//! The shelf of recordings: watching, filtering, naming, starring and deleting them.

use super::shared::{BACK, Hint, RACE, REVIEW, WATCH, open_game, page_with, selector, when};
use crate::engine::Kind;
use crate::home::problem::shown;
use crate::home::{Catalogue, Filter, KEPT_DAYS, Label, MAX_NAME_CHARACTERS, Recording, Summary};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Replay;
use crate::text::capitalised;
use crate::text::counted;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};

const MODE: Hint = ("Mode", &[Intent::Left, Intent::Right]);
const FINISHED: Hint = ("Finished", &[Intent::ToggleFinished]);
const UNDELETE: Hint = ("Undelete", &[Intent::Undelete]);
const BROWSING: [Hint; 8] = [
    WATCH,
    REVIEW,
    RACE,
    MODE,
    FINISHED,
    ("Star", &[Intent::Star]),
    ("Name", &[Intent::Name]),
    ("Delete", &[Intent::Remove]),
];
const NAMING: [Hint; 3] =
    [("Save", &[Intent::Confirm]), ("Clear", &[Intent::Reset]), ("Cancel", &[Intent::Back])];
const ASKING: [Hint; 2] = [("Delete it", &[Intent::Confirm]), ("Keep it", &[Intent::Back])];

enum Activity {
    Browsing,
    Naming(String),
    AskingToDelete,
}

pub(super) struct Replays {
    catalogue: Catalogue,
    filter: Filter,
    /// Places on the shelf.
    listed: Vec<usize>,
    list: List,
    task: Activity,
    can_undelete: bool,
}

impl Replays {
    pub fn new(context: &mut Context) -> Self {
        let (catalogue, filter) = (read_catalogue(context), all_games(false));
        let listed = catalogue.filtered(filter);
        Self {
            catalogue,
            filter,
            listed,
            list: List::default(),
            task: Activity::Browsing,
            can_undelete: context.store.has_deletions(),
        }
    }

    fn chosen_recording(&self) -> Option<&Recording> {
        Some(&self.catalogue.shelf.recordings[*self.listed.get(self.list.chosen)?])
    }

    fn chosen(&self) -> Option<&Summary> {
        self.chosen_recording()?.summary.as_ref()
    }

    /// A name takes the place of the date and the mode. Bests have a mark as well as a colour.
    fn line(&self, n: usize) -> Line {
        let Catalogue { shelf, scores, labels } = &self.catalogue;
        let Some(game) = shelf.game(n) else {
            return Line::new(shown(shelf.recordings[n].name.as_ref()), "unreadable")
                .toned(Tone::Bad);
        };
        let star = if labels.is_starred(game.id()) { "*" } else { " " };
        let what = match labels.name(game.id()) {
            Some(name) => name.to_owned(),
            None => format!("{} {}", when(&shelf.recordings[n]), game.name()),
        };
        let (tone, best) = match scores.place_of(game) {
            Some(1) => (Tone::Good, "!"),
            Some(_) => (Tone::Good, "+"),
            None if game.is_complete() => (Tone::Plain, " "),
            None => (Tone::Faint, " "),
        };
        Line::new(format!("{star}{what}"), game.result() + best).toned(tone)
    }

    /// The two lines under the list.
    fn about(&self) -> Vec<Line> {
        let place = self.chosen().and_then(|game| self.catalogue.scores.place_of(game));
        match (&self.task, self.chosen()) {
            (Activity::Naming(name), _) => {
                vec![Line::new("Name it:", ""), Line::new(format!("{name}_"), "").toned(Tone::Good)]
            }
            (Activity::AskingToDelete, game) => {
                let question = match place {
                    Some(place) => format!("Delete it, and its result, which is best #{place}?"),
                    None if game.is_some_and(|it| self.catalogue.is_labelled(it)) => {
                        "Delete it? It is starred or named.".into()
                    }
                    None => "Delete it?".into(),
                };
                Line::paragraph(&question, Tone::Bad)
            }
            (Activity::Browsing, Some(game)) => {
                let size = format!("{}, {}", game.name(), counted(game.pieces, "piece"));
                let place = place.map(|n| format!("best #{n}")).unwrap_or_default();
                let lines = [
                    Line::new(size, seconds(game.ticks)),
                    Line::new(game.outcome_in_words(), place),
                ];
                lines.map(|line| line.toned(Tone::Faint)).into()
            }
            (Activity::Browsing, None) if self.catalogue.shelf.recordings.is_empty() => {
                Line::paragraph("No games yet.", Tone::Faint)
            }
            (Activity::Browsing, None) if self.listed.is_empty() => {
                Line::paragraph("No such games.", Tone::Faint)
            }
            (Activity::Browsing, None) => Vec::new(),
        }
    }

    fn show_only(&mut self, filter: Filter) {
        (self.filter, self.listed, self.list) =
            (filter, self.catalogue.filtered(filter), List::default());
    }

    /// Left and Right go round all the games, each mode, the drills, and the starred games.
    fn turn_filter(&mut self, intent: Intent) {
        let all = all_games(self.filter.only_complete);
        let mut filters = vec![all];
        filters.extend(Kind::titles().map(|title| Filter { title: Some(title), ..all }));
        filters
            .extend([Filter { drills: Some(true), ..all }, Filter { only_starred: true, ..all }]);
        let now = filters.iter().position(|filter| *filter == self.filter).unwrap_or(0);
        let step = if intent == Intent::Left { filters.len() - 1 } else { 1 };
        self.show_only(filters[(now + step) % filters.len()]);
    }

    fn label(&mut self, context: &mut Context, change: impl Fn(&mut Label) + 'static) {
        if let Some(game) = self.chosen() {
            context.store.change_label(game.id(), &self.catalogue.shelf, change);
            self.catalogue.labels = context.store.labels_of(&self.catalogue.shelf);
        }
    }

    fn delete(&mut self, context: &mut Context) {
        let chosen: Vec<&Recording> = self.chosen_recording().into_iter().collect();
        match context.store.delete(&chosen, &self.catalogue.shelf, (context.clock)()).pop() {
            Some(problem) => context.messages.refuse(problem),
            None => {
                context.messages.note(format!("Deleted. You can undelete it for {KEPT_DAYS} days."))
            }
        }
        self.read_again(context);
    }

    fn undelete(&mut self, context: &mut Context) {
        match context.store.undo_deletion() {
            Ok(0) => context.messages.note("There is nothing to undelete."),
            Ok(count) => context.messages.note(format!("Brought back {}.", counted(count, "game"))),
            Err(problem) => context.messages.refuse(problem),
        }
        self.read_again(context);
    }

    fn read_again(&mut self, context: &mut Context) {
        (self.catalogue, self.can_undelete) =
            (read_catalogue(context), context.store.has_deletions());
        self.listed = self.catalogue.filtered(self.filter);
        self.list.steer(Intent::Other, self.listed.len());
    }

    fn browse(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.listed.len());
        let labels = &self.catalogue.labels;
        match (intent, self.chosen_recording(), self.chosen()) {
            (Intent::Back, ..) => return Next::Back,
            (Intent::Left | Intent::Right, ..) => self.turn_filter(intent),
            (Intent::ToggleFinished, ..) => {
                self.show_only(Filter { only_complete: !self.filter.only_complete, ..self.filter })
            }
            (Intent::Star, _, Some(game)) => {
                let starred = !labels.is_starred(game.id());
                self.label(context, move |label| label.starred = starred);
            }
            (Intent::Name, _, Some(game)) => {
                self.task = Activity::Naming(labels.name(game.id()).unwrap_or_default().into())
            }
            (Intent::Remove, Some(_), _) => self.task = Activity::AskingToDelete,
            (Intent::Undelete, ..) => self.undelete(context),
            (Intent::Confirm | Intent::Race | Intent::Review, Some(recording), _) => {
                return open_game(intent, context.store.game_in(recording), context);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Returns the name, if it is still being typed.
    fn name(&mut self, mut name: String, intent: Intent, context: &mut Context) -> Option<String> {
        match intent {
            Intent::Back => return None,
            Intent::Confirm => {
                self.label(context, move |label| label.name = name.trim().into());
                return None;
            }
            Intent::Type(character) => add_to_the_name(&mut name, &character.to_string(), context),
            Intent::Erase => _ = name.pop(),
            Intent::Reset => name.clear(),
            _ => {}
        }
        Some(name)
    }
}

fn all_games(only_complete: bool) -> Filter {
    Filter { only_complete, drills: Some(false), ..Filter::default() }
}

fn add_to_the_name(name: &mut String, text: &str, context: &Context) {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    name.extend(characters.by_ref().take(MAX_NAME_CHARACTERS.saturating_sub(name.chars().count())));
    if characters.next().is_some() {
        context.messages.refuse(format!("A name has at most {MAX_NAME_CHARACTERS} characters."));
    }
}

fn read_catalogue(context: &mut Context) -> Catalogue {
    let shelf = context.shelf();
    context.store.catalogue(shelf)
}

impl Screen for Replays {
    fn scene(&self, context: &Context) -> Scene {
        let Filter { title, only_complete, only_starred, drills } = self.filter;
        let which = capitalised(match title {
            Some(title) => title,
            None if only_starred => "starred",
            None if drills == Some(true) => "drills",
            None => "all games",
        });
        let mut lines = vec![selector(&(which + if only_complete { ", finished" } else { "" }))];
        lines.extend(self.list.lines(self.listed.len(), |n| self.line(self.listed[n])));
        lines.push(Line::default());
        lines.extend(self.about());
        let undelete: &[Hint] = if self.can_undelete { &[UNDELETE] } else { &[] };
        let hints: Vec<Hint> = match self.task {
            Activity::Browsing if self.listed.is_empty() => {
                [&[MODE, FINISHED], undelete, &[BACK]].concat()
            }
            Activity::Browsing => [&BROWSING, undelete, &[BACK]].concat(),
            Activity::Naming(_) => NAMING.into(),
            Activity::AskingToDelete => ASKING.into(),
        };
        let title = self.list.title("Replays", self.listed.len());
        page_with(self.keymap(), Some(&title), lines, &hints, context)
    }

    fn keymap(&self) -> Keymap {
        if matches!(self.task, Activity::Naming(_)) { Keymap::Text } else { Keymap::Shelf }
    }

    fn opens_a_line_at_one_click(&self) -> bool {
        false
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        match std::mem::replace(&mut self.task, Activity::Browsing) {
            Activity::Browsing => return self.browse(intent, context),
            Activity::Naming(name) => {
                self.task =
                    self.name(name, intent, context).map_or(Activity::Browsing, Activity::Naming)
            }
            Activity::AskingToDelete if intent == Intent::Confirm => self.delete(context),
            Activity::AskingToDelete => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> bool {
        match &mut self.task {
            Activity::Naming(_) if text.is_empty() => {
                context.messages.refuse("No text came from the clipboard.")
            }
            Activity::Naming(name) => {
                add_to_the_name(name, text.trim_end_matches(['\r', '\n']), context)
            }
            _ => return false,
        }
        true
    }

    fn game(&self, context: &Context) -> Option<Replay> {
        context.store.game_in(self.chosen_recording()?).ok()
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(
            intent,
            Intent::Up | Intent::Down | Intent::PageUp | Intent::PageDown | Intent::Erase
        )
    }
}
