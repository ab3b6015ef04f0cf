//! Turns a route into its screen.

use super::{
    Context, Route, Screen, analysis, editor, insights, learn, library, play, settings, title,
    versus, watch,
};

pub(super) fn open(route: Route, context: &mut Context) -> Box<dyn Screen> {
    // A restart must be instant, and the viewer lists no games, so those do not look at the disk.
    if !matches!(route, Route::Begin(_) | Route::Play { .. } | Route::Results(_) | Route::Viewer(_))
    {
        context.home.refresh();
    }
    match route {
        Route::Title => Box::new(title::Title::new(context)),
        Route::Demo => Box::new(title::Demo::new(context)),
        Route::Begin(plan) if plan.is_practice() => {
            Box::new(learn::Practice::new(learn::LessonQueue::of(plan), context))
        }
        Route::Begin(plan) if plan.waits_for_a_key() => Box::new(play::Ready::new(plan, context)),
        Route::Begin(plan) => Box::new(play::PlayScreen::new(&plan, true, context)),
        Route::Play { plan, counts_down } => {
            Box::new(play::PlayScreen::new(&plan, counts_down, context))
        }
        Route::Results(ending) => Box::new(play::Results::new(*ending)),
        Route::VersusMenu => Box::new(versus::VersusMenu::default()),
        Route::Join(text) => Box::new(versus::JoinScreen::new(&text)),
        Route::Versus(plan) => Box::new(versus::VersusScreen::new(*plan, context)),
        Route::Practice(queue) => Box::new(learn::Practice::new(queue, context)),
        Route::Editor => Box::new(editor::Editor::new(context)),
        Route::Course(lesson) => Box::new(learn::CourseList::new(lesson, context)),
        Route::NewLesson(training, lesson) => {
            Box::new(learn::NewLesson::new(training, lesson, context))
        }
        Route::MyMistakes => Box::new(learn::MyMistakes::new(context)),
        Route::Viewer(viewing) => Box::new(watch::Viewer::new(viewing)),
        Route::Analysis(plan) => Box::new(analysis::AnalysisBoard::new(plan, context)),
        Route::Share(moment) => Box::new(analysis::ShareScreen::new(*moment)),
        Route::Rounds(rounds) => Box::new(watch::RoundList::new(rounds)),
        Route::Replays => Box::new(library::Replays::default()),
        Route::Match(rounds) => Box::new(library::Replays::of_a_match(rounds)),
        Route::Import(incoming) => Box::new(library::Importing::new(incoming, context)),
        Route::Unfinished => Box::new(library::Unfinished::default()),
        Route::Scores(kind) => Box::new(library::ScoreTables::new(kind, context)),
        Route::Insights => Box::new(insights::InsightsScreen::new(context)),
        Route::Settings(seat) => Box::new(settings::SettingsScreen::new(seat, context)),
        Route::TestBoard(seat, chosen) => Box::new(settings::TestBoard::new(seat, chosen, context)),
    }
}
