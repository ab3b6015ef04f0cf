//! The title menu, and the groups that it opens.

use std::time::Duration;

use super::shared::{BACK, CHANGE, CHOOSE, GO, continue_game, page};
use super::title_items::Item;
use crate::engine::Setup;

use crate::home::{MenuChoices, RankFacts, Scores, Summary, daily_setup, why_unranked};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::{Header, Origin};
use crate::ui::IS_IN_A_BROWSER;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::list::{List, len_with_quit};
use crate::ui::plan::Plan;
use crate::ui::screen::{Next, Route, Screen};
use crate::word::Word;

const IDLE_BEFORE_DEMO: Duration = Duration::from_secs(20);

pub(super) struct Title {
    idle: Duration,
    /// With none, it shows the first screen.
    group: Option<Item>,
    list: List,
    choices: MenuChoices,
    scores: Scores,
    /// The latest game that can be continued, and how many can.
    unfinished: Option<(Summary, usize)>,
    best_today: Option<String>,
}

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let (shelf, daily) = (context.shelf(), today(context));
        let store = &mut context.store;
        // Any result that a crash kept out of the scores is put back before the next game ranks.
        let scores = store.scores(&shelf);
        let games = store.unfinished(&shelf);
        let latest = games.first().and_then(|&n| shelf.game(n).cloned());
        let best_today = store.quickest_on_seed(&daily, &shelf).map(Summary::result);

        Self {
            idle: Duration::ZERO,
            group: None,
            list: List::default(),
            choices: store.menu_choices(),
            scores,
            unfinished: latest.map(|game| (game, games.len())),
            best_today,
        }
    }

    fn items(&self) -> &'static [Item] {
        self.group
            .map_or(&Item::FIRST_SCREEN[..len_with_quit(Item::FIRST_SCREEN.len())], Item::members)
    }

    fn item(&self) -> Item {
        self.items()[self.list.chosen]
    }

    /// The highlight starts on `wanted`, if that is there.
    fn show(&mut self, group: Option<Item>, wanted: Option<Item>) {
        self.group = group;
        self.list = List::at(self.items().iter().position(|&it| Some(it) == wanted).unwrap_or(0));
    }

    fn line(&self, item: Item) -> Line {
        match (item, &self.unfinished, item.option_text(&self.choices)) {
            (Item::Continue, None, _) => Line::new(item, "no game").toned(Tone::Faint),
            (Item::Continue, Some((game, 1)), _) => {
                Line::new(item, format!("{} {}", game.name(), seconds(game.ticks)))
            }
            (Item::Continue, Some((_, games)), _) => Line::new(item, format!("{games} games")),
            (Item::Games, Some((_, games)), _) => Line::new(item, format!("{games} to continue")),
            (_, _, Some(option)) if item == self.item() => Line::new(item, format!("< {option} >")),
            _ => Line::new(item, ""),
        }
    }

    /// The result to beat in the chosen game, or why it will not rank.
    fn prospects(&self) -> Vec<Line> {
        let item = self.item();
        let Some(setup) = item.setup(&self.choices) else { return Vec::new() };
        let (origin, label, best) = match item {
            Item::Daily => (Origin::Seeded, "Your best today", self.best_today.clone()),
            _ => {
                let best = self.scores.table(setup.kind()).next().map(|best| best.result());
                (Origin::Fresh, "Your best", best)
            }
        };
        let unranked = why_unranked(RankFacts::at_best(&Header::new(setup, origin)));
        let unranked =
            unranked.map(|why| Line::new(format!("Unranked: {why}"), "").toned(Tone::Bad));
        unranked
            .into_iter()
            .chain(best.map(|best| Line::new(label, best).toned(Tone::Good)))
            .collect()
    }

    fn choose(&mut self, context: &mut Context) -> Next {
        let item = self.item();
        if item.setup(&self.choices).is_some() {
            self.choices.chosen = item.word().to_owned();
            context.store.save_menu_choices(&self.choices);
        }
        if let Some(setup) = item.setup(&self.choices) {
            let plan =
                if item == Item::Daily { Plan::Seeded(today(context)) } else { Plan::Fresh(setup) };
            return Next::Open(Route::Begin(plan));
        }
        match (item, &self.unfinished) {
            (Item::Continue, Some((game, 1))) => continue_game(game.id(), context),
            (Item::Continue, Some(_)) => Next::Open(Route::Unfinished),
            (Item::Modes | Item::Learn, _) | (Item::Games, Some(_)) => {
                self.show(Some(item), Item::from_word(&self.choices.chosen));
                Next::Stay
            }
            (Item::Games, None) => {
                self.show(Some(item), Some(Item::Replays));
                Next::Stay
            }
            (Item::Versus, _) => Next::Open(Route::VersusMenu),
            (Item::Editor, _) => Next::Open(Route::Editor),
            (Item::Puzzles, _) => Next::Open(Route::Puzzles),
            (Item::Training, _) => Next::Open(Route::Training),
            (Item::MyMistakes, _) => Next::Open(Route::MyMistakes),
            (Item::Progress, _) => Next::Open(Route::Progress),
            (Item::Replays, _) => Next::Open(Route::Replays),
            (Item::Scores, _) => Next::Open(Route::Scores(self.last_played().map(|it| it.kind()))),
            (Item::Settings, _) => Next::Open(Route::Settings(None)),
            (Item::Quit, _) => Next::Quit,
            _ => Next::Stay,
        }
    }

    fn last_played(&self) -> Option<Setup> {
        Item::from_word(&self.choices.chosen)?.setup(&self.choices)
    }
}

fn today(context: &Context) -> Setup {
    daily_setup((context.clock)())
}

impl Screen for Title {
    fn scene(&self, context: &Context) -> Scene {
        let mut lines = self
            .list
            .lines(self.items().len(), |n| Line { is_tall: true, ..self.line(self.items()[n]) });
        lines.extend([Line::default(), Line::new(self.item().about(), "").toned(Tone::Faint)]);
        lines.extend(self.prospects());
        let item = self.item();
        let mut hints = if item == Item::Continue && self.unfinished.is_none() {
            vec![CHOOSE]
        } else {
            vec![GO]
        };
        if item.option_text(&self.choices).is_some() {
            hints.push(CHANGE);
        }
        hints.extend(self.group.map(|_| BACK));
        page(self.group.map(Item::word), lines, &hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        self.idle = Duration::ZERO;
        match intent {
            Intent::Left => self.item().change_option(-1, &mut self.choices),
            Intent::Right => self.item().change_option(1, &mut self.choices),
            Intent::Back if self.group.is_some() => self.show(None, self.group),
            // One Esc too many on the way out of a game should not close the window.
            Intent::Back if !IS_IN_A_BROWSER => self.list.steer(Intent::Last, self.items().len()),
            Intent::Quit => return Next::Quit,
            Intent::Confirm => return self.choose(context),
            _ => self.list.steer(intent, self.items().len()),
        }
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.idle += elapsed;
        // A warning must stay until it has been read.
        if self.idle < IDLE_BEFORE_DEMO || context.warning().is_some() {
            return Next::Stay;
        }
        self.idle = Duration::ZERO;
        Next::Open(Route::Demo)
    }

    fn repeats(&self, intent: Intent) -> bool {
        matches!(intent, Intent::Up | Intent::Down | Intent::Left | Intent::Right)
    }
}
