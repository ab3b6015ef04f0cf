//! The shelf of recordings: watching, filtering, naming, starring and deleting them.

use super::shared::{
    BACK, Hint, RACE, REVIEW, WATCH, capitalised, open_recording, page_with, selector, when,
};
use crate::app::paths::shown;
use crate::engine::Kind;
use crate::home::{Catalogue, Filter, Label, Labels, MAX_NAME_CHARACTERS, Summary};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::text::counted;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::screen::{Next, Screen};

const BROWSING: [Hint; 9] = [
    WATCH,
    REVIEW,
    RACE,
    ("Mode", &[Intent::Left, Intent::Right]),
    ("Finished", &[Intent::ToggleFinished]),
    ("Star", &[Intent::Star]),
    ("Name", &[Intent::Name]),
    ("Delete", &[Intent::Remove]),
    BACK,
];
const NAMING: [Hint; 3] =
    [("Save", &[Intent::Confirm]), ("Clear", &[Intent::Reset]), ("Cancel", &[Intent::Back])];
const ASKING: [Hint; 2] = [("Delete it", &[Intent::Confirm]), ("Keep it", &[Intent::Back])];

enum Task {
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
    task: Task,
}

impl Replays {
    pub fn new(context: &mut Context) -> Self {
        let (catalogue, filter) = (read_catalogue(context), Filter::default());
        let listed = catalogue.filtered(filter);
        Self { catalogue, filter, listed, list: List::default(), task: Task::Browsing }
    }

    fn chosen(&self) -> Option<&Summary> {
        self.catalogue.shelf.game(*self.listed.get(self.list.chosen)?)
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
            None => format!("{} {}", when(shelf, n), game.name()),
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
            (Task::Naming(name), _) => {
                vec![Line::new("Name it:", ""), Line::new(format!("{name}_"), "").toned(Tone::Good)]
            }
            (Task::AskingToDelete, game) => {
                let is_treasured = game.is_some_and(|game| self.catalogue.is_treasured(game));
                let mind = if is_treasured { " It is a best, starred or named." } else { "" };
                Line::paragraph(&format!("Delete it for good?{mind}"), Tone::Bad)
            }
            (Task::Browsing, Some(game)) => {
                let size = format!("{}, {}", game.name(), counted(game.pieces, "piece"));
                let place = place.map(|n| format!("best #{n}")).unwrap_or_default();
                let lines =
                    [Line::new(size, seconds(game.ticks)), Line::new(game.standing(), place)];
                lines.map(|line| line.toned(Tone::Faint)).into()
            }
            (Task::Browsing, None) if self.catalogue.shelf.recordings.is_empty() => {
                Line::paragraph("No games yet.", Tone::Faint)
            }
            (Task::Browsing, None) if self.listed.is_empty() => {
                Line::paragraph("No such games.", Tone::Faint)
            }
            (Task::Browsing, None) => Vec::new(),
        }
    }

    fn show_only(&mut self, filter: Filter) {
        (self.filter, self.listed, self.list) =
            (filter, self.catalogue.filtered(filter), List::default());
    }

    /// Left and Right go round all the games, each mode, and the starred ones.
    fn turn_filter(&mut self, intent: Intent) {
        let all = Filter { only_complete: self.filter.only_complete, ..Filter::default() };
        let mut filters = vec![all];
        filters.extend(Kind::titles().map(|title| Filter { title: Some(title), ..all }));
        filters.push(Filter { only_starred: true, ..all });
        let now = filters.iter().position(|filter| *filter == self.filter).unwrap_or(0);
        let step = if intent == Intent::Left { filters.len() - 1 } else { 1 };
        self.show_only(filters[(now + step) % filters.len()]);
    }

    /// Says whether that was saved.
    fn label(&mut self, context: &mut Context, change: impl FnOnce(&mut Label)) -> bool {
        let Some(id) = self.chosen().map(Summary::id) else { return false };
        let changed = Labels::change(&context.outside.store.home.labels, id, change);
        changed.map(|labels| self.catalogue.labels = labels).map_err(|it| context.tell(&it)).is_ok()
    }

    fn delete(&mut self, context: &mut Context) {
        let place = self.listed[self.list.chosen];
        for problem in context.outside.store.remove(&[place], &self.catalogue.shelf) {
            context.tell(&problem);
        }
        self.catalogue = read_catalogue(context);
        self.listed = self.catalogue.filtered(self.filter);
        self.list.steer(Intent::Other, self.listed.len());
    }

    fn browse(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.list.steer(intent, self.listed.len());
        match (intent, self.listed.get(self.list.chosen), self.chosen()) {
            (Intent::Back, ..) => return Next::Back,
            (Intent::Left | Intent::Right, ..) => self.turn_filter(intent),
            (Intent::ToggleFinished, ..) => {
                self.show_only(Filter { only_complete: !self.filter.only_complete, ..self.filter })
            }
            (Intent::Star, ..) => _ = self.label(context, |label| label.starred = !label.starred),
            (Intent::Name, _, Some(game)) => {
                self.task =
                    Task::Naming(self.catalogue.labels.name(game.id()).unwrap_or_default().into())
            }
            (Intent::Remove, Some(_), _) => self.task = Task::AskingToDelete,
            (_, Some(&n), _) => {
                return open_recording(intent, &self.catalogue.shelf.path(n), context);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Returns the name, if it is still being typed.
    fn name(&mut self, mut name: String, intent: Intent, context: &mut Context) -> Option<String> {
        match intent {
            Intent::Back => return None,
            Intent::Confirm if self.label(context, |label| label.name = name.trim().into()) => {
                return None;
            }
            Intent::Type(character) if name.chars().count() < MAX_NAME_CHARACTERS => {
                name.push(character)
            }
            Intent::Erase => _ = name.pop(),
            Intent::Reset => name.clear(),
            _ => {}
        }
        Some(name)
    }
}

fn read_catalogue(context: &mut Context) -> Catalogue {
    let (catalogue, problems) = Catalogue::new(context.shelf(), &mut context.outside.store);
    problems.iter().for_each(|problem| context.tell(problem));
    catalogue
}

impl Screen for Replays {
    fn scene(&self, context: &Context) -> Scene {
        let Filter { title, only_complete, only_starred } = self.filter;
        let which = capitalised(title.unwrap_or(if only_starred { "starred" } else { "all" }));
        let mut lines = vec![selector(&(which + if only_complete { ", finished" } else { "" }))];
        lines.extend(self.list.lines(self.listed.len(), |n| self.line(self.listed[n])));
        lines.push(Line::default());
        lines.extend(self.about());
        let hints: &[Hint] = match self.task {
            Task::Browsing => &BROWSING,
            Task::Naming(_) => &NAMING,
            Task::AskingToDelete => &ASKING,
        };
        let title = self.list.title("Replays", self.listed.len());
        page_with(self.keymap(), Some(&title), lines, hints, context)
    }

    fn keymap(&self) -> Keymap {
        if matches!(self.task, Task::Naming(_)) { Keymap::Text } else { Keymap::Shelf }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        context.notice = None;
        match std::mem::replace(&mut self.task, Task::Browsing) {
            Task::Browsing => return self.browse(intent, context),
            Task::Naming(name) => {
                self.task = self.name(name, intent, context).map_or(Task::Browsing, Task::Naming)
            }
            Task::AskingToDelete if intent == Intent::Confirm => self.delete(context),
            Task::AskingToDelete => {}
        }
        Next::Stay
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(
            intent,
            Intent::Up | Intent::Down | Intent::PageUp | Intent::PageDown | Intent::Erase
        )
    }
}
