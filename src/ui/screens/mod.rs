//! One module a screen, and the table that turns a route into one.

mod accuracy;
mod demo;
mod editor;
mod editor_menu;
mod join;
mod my_mistakes;
mod play;
mod practice;
mod practice_menu;
mod progress;
mod puzzles;
mod ready;
mod replays;
mod results;
mod review;
mod rounds;
mod scores;
mod settings;
mod shared;
mod title;
mod title_items;
mod training;
mod trial;
mod unfinished;
mod value_editor;
mod versus;
mod versus_menu;
mod versus_panels;
mod viewer;
mod viewer_help;

pub(crate) use viewer::{MAX_SPEED, MIN_SPEED};

use super::context::Context;
use super::course::Course;
use super::screen::{Route, Screen};

pub(super) fn open(route: Route, context: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Title => Box::new(title::Title::new(context)),
        Route::Begin(plan) if plan.is_practice() => {
            open(Route::Practice(Course::of(plan)), context)
        }
        Route::Practice(course) => Box::new(practice::Practice::new(course, context)),
        Route::Editor => Box::new(editor::Editor::new(context)),
        Route::Puzzles => Box::new(puzzles::Puzzles::new(context)),
        Route::Training => Box::new(training::TrainingList::new(context)),
        Route::Accuracy(name, games) => {
            Box::new(accuracy::AccuracyChart::new(name, games, context))
        }
        Route::MyMistakes => Box::new(my_mistakes::MyMistakes::new(context)),
        Route::Progress => Box::new(progress::Progress::new(context)),
        Route::Review(replay, begun) => Box::new(review::ReviewScreen::new(replay, begun, context)),
        Route::Begin(plan) if plan.waits_for_a_key() => Box::new(ready::Ready::new(plan, context)),
        Route::Begin(plan) => Box::new(play::Play::after_a_countdown(&plan, context)),
        Route::Play(plan, first) => Box::new(play::Play::new(&plan, first, context)),
        Route::Demo => Box::new(demo::Demo::new(context)),
        Route::Results(ending) => Box::new(results::Results::new(*ending)),
        Route::Viewer(viewing) => Box::new(viewer::Viewer::new(viewing, context)),
        Route::Rounds(all) => Box::new(rounds::RoundList::new(all)),
        Route::Replays => Box::new(replays::Replays::new(context)),
        Route::Unfinished => Box::new(unfinished::Unfinished::new(context)),
        Route::Scores(kind) => Box::new(scores::Tables::new(kind, context)),
        Route::Settings(seat) => Box::new(settings::SettingsScreen::new(seat, context)),
        Route::VersusMenu => Box::new(versus_menu::VersusMenu::new(context)),
        Route::Join(text) => Box::new(join::Join::new(&text)),
        Route::Versus(plan) => Box::new(versus::Versus::new(*plan, context)),
        Route::Trial(seat, chosen) => Box::new(trial::Trial::new(seat, chosen, context)),
    }
}
