//! The title menu, and the groups that it opens.

mod demo;
mod items;

use std::time::Duration;

pub(super) use demo::Demo;

use self::items::Item;
use super::learn::course::next_lesson;
use super::library::continue_game;
use super::{
    CommandTable, Commands, Context, Cursor, IS_IN_A_BROWSER, Next, Plan, Route, Screen, Trigger,
    View, watch,
};
use crate::home::{RankFacts, Summary, why_unranked};
use crate::render::figures::seconds;
use crate::render::scene::{Line, List, Pane, Scene, Tone};
use crate::replay::{Header, Origin};
use crate::study::course::COURSE;
use crate::word::Word;

const IDLE_BEFORE_DEMO: Duration = Duration::from_secs(20);

pub(super) struct Title {
    /// With no group, it shows the first screen.
    group: Option<Item>,
    cursor: Cursor,
}

/// A newcomer has chosen no mode from the menu, and has played nothing but lessons.
fn is_a_newcomer(context: &Context) -> bool {
    context.home.workspace.menu_choices().chosen.is_empty()
        && context.home.games.own().summaries().all(|game| game.puzzle.is_some())
}

fn is_in_mid_course(context: &Context) -> bool {
    let passed = COURSE.iter().filter(|lesson| context.home.progress.stars(lesson.id) > 0).count();
    (1..COURSE.len()).contains(&passed)
}

impl Title {
    /// The cursor starts on the course only for a newcomer, so that Enter starts a sprint for everyone else.
    pub fn new(context: &Context) -> Self {
        let mut title = Self { group: None, cursor: Cursor::default() };
        title.show(None, (!is_a_newcomer(context)).then_some(Item::Sprint), context);
        title
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let is_offered = |item: &Item| match item {
            Item::NextLesson => is_a_newcomer(context) || is_in_mid_course(context),
            Item::Quit => !IS_IN_A_BROWSER,
            Item::LastOpened => context.home.workspace.has_last_opened(),
            _ => true,
        };
        self.group
            .map_or(Item::FIRST_SCREEN, Item::members)
            .iter()
            .copied()
            .filter(is_offered)
            .collect()
    }

    fn item(&self, context: &Context) -> Item {
        let items = self.items(context);
        items[self.cursor.chosen(items.len())]
    }

    /// The cursor starts on `wanted`, if the group has that item.
    fn show(&mut self, group: Option<Item>, wanted: Option<Item>, context: &Context) {
        self.group = group;
        self.cursor =
            Cursor::at(self.items(context).iter().position(|&it| Some(it) == wanted).unwrap_or(0));
    }

    fn line(&self, item: Item, context: &Context) -> Line {
        let unfinished = context.home.games.unfinished();
        match (item, unfinished.len(), unfinished.summaries().next()) {
            (Item::NextLesson, ..) if is_in_mid_course(context) => {
                Line::new("Go on with the course", "")
            }
            (Item::Continue, 0, _) => Line::faint(item, "no game"),
            (Item::Continue, 1, Some(game)) => {
                Line::new(item, format!("{} {}", game.short_name(), seconds(game.ticks)))
            }
            (Item::Continue, games, _) => Line::new(item, format!("{games} games")),
            (Item::Games, games @ 1.., _) => Line::new(item, format!("{games} to continue")),
            _ if item == self.item(context) => {
                Line::new(item, item.option_text(context).unwrap_or_default())
            }
            _ => Line::new(item, ""),
        }
    }

    /// Returns the result to beat in the chosen game, and why that game will not rank if it will not.
    fn prospects(item: Item, context: &Context) -> Vec<Line> {
        let Some(setup) = item.setup(context) else { return Vec::new() };
        let (origin, label, best) = match item {
            Item::Daily => (
                Origin::Seeded,
                "Your best today",
                context.home.games.quickest_on_seed(&setup).map(Summary::result),
            ),
            _ => (
                Origin::Fresh,
                "Your best",
                context.home.scores.table(setup.kind()).next().map(|best| best.result()),
            ),
        };
        let unranked = why_unranked(RankFacts::at_best(&Header::new(setup, origin)));
        let mut lines =
            unranked.map_or(Vec::new(), |why| Line::paragraph(why.sentence(), Tone::Bad));
        lines.extend(best.map(|best| Line::new(label, best).toned(Tone::Good)));
        lines
    }

    fn choose(&mut self, item: Item, context: &mut Context) -> Next {
        if let Some(setup) = item.setup(context) {
            context.home.workspace.choose_menu_line(item.word());
            return Next::Open(Route::Begin(if item == Item::Daily {
                Plan::Seeded(setup)
            } else {
                Plan::Fresh(setup)
            }));
        }
        let last_played = Item::from_word(&context.home.workspace.menu_choices().chosen);
        let unfinished: Vec<_> =
            context.home.games.unfinished().summaries().map(Summary::id).collect();
        Next::Open(match (item, &unfinished[..]) {
            (Item::Continue, &[only]) => return continue_game(only, context),
            (Item::Continue, _) => Route::Unfinished,
            (Item::Modes | Item::Learn | Item::Games, _) => {
                let skips_continue = item == Item::Games && unfinished.is_empty();
                let wanted = if skips_continue { Some(Item::Replays) } else { last_played };
                self.show(Some(item), wanted, context);
                return Next::Stay;
            }
            (Item::LastOpened, _) => return watch::open_last_file(context).into(),
            (Item::Versus, _) => Route::VersusMenu,
            (Item::Editor, _) => Route::Editor,
            (Item::NextLesson, _) => Route::Course(Some(next_lesson(context))),
            (Item::Course, _) => Route::Course(None),
            (Item::MyMistakes, _) => Route::MyMistakes,
            (Item::Insights, _) => Route::Insights,
            (Item::Replays, _) => Route::Replays,
            (Item::Scores, _) => {
                Route::Scores(last_played.and_then(|it| it.setup(context)).map(|it| it.kind()))
            }
            (Item::Settings, _) => Route::Settings(None),
            _ => return Next::Quit,
        })
    }
}

impl Screen for Title {
    fn commands(&self, context: &Context) -> CommandTable {
        let (item, len) = (self.item(context), self.items(context).len());
        Commands::<Self>::table(|commands| {
            commands.list(len, |it| &mut it.cursor, true);
            if item != Item::Continue || !context.home.games.unfinished().is_empty() {
                commands.add(Trigger::Confirm, "Go", move |it, context| it.choose(item, context));
            }
            if item.option_text(context).is_some() {
                commands.option("Change", true, move |_, step, context| {
                    item.change_option(step, context)
                });
            }
            if self.group.is_some() {
                commands.add(Trigger::Back, "Back", |it, context| it.show(None, it.group, context));
            } else if !IS_IN_A_BROWSER {
                // One Esc too many on the way out of a game should not close the window.
                commands.add(Trigger::Back, "", move |it, _| it.cursor.go_to(len - 1, len));
            }
            if !IS_IN_A_BROWSER {
                commands.add(Trigger::QUIT, "", |_, _| Next::Quit);
            }
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (context, items, item) =
            (view.context, self.items(view.context), self.item(view.context));
        let list = self.cursor.list(items.len(), |n| self.line(items[n], context));
        let list = List { is_tall: true, ..list.with_arrows(item.option_text(context).is_some()) };
        let about =
            [vec![Line::default(), Line::faint(item.about(), "")], Self::prospects(item, context)];
        view.page(self.group.map(Item::word), vec![Pane::List(list), Pane::Text(about.concat())])
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        // A warning must stay until it has been read.
        if context.idle_time < IDLE_BEFORE_DEMO || context.warning().is_some() {
            return Next::Stay;
        }
        Next::Open(Route::Demo)
    }
}
