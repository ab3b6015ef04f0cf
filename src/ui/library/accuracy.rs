//! A chart of the player's accuracy in one kind of game, and the reasons that cost the most.

use std::time::Duration;

use super::progress::chart;
use crate::home::Accuracy;
use crate::render::chart::BARS;
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::Id;
use crate::study::Reason;
use crate::text::capitalised;
use crate::ui::watch::PendingReview;
use crate::ui::{CommandTable, Commands, Context, Next, Screen, View};
use crate::word::Word;

const REASONS_SHOWN: usize = 4;

pub(crate) struct AccuracyChart {
    name: String,
    /// As many of the latest games as the chart has bars for, the oldest first.
    games: Vec<Id>,
    /// These games are still to be reviewed, from the last to the first.
    unreviewed: Vec<Id>,
    under_review: Option<(Id, PendingReview)>,
}

impl AccuracyChart {
    pub fn new(name: String, mut games: Vec<Id>, context: &Context) -> Self {
        let games = games.split_off(games.len().saturating_sub(BARS));
        let unreviewed = games
            .iter()
            .copied()
            .filter(|&id| context.home.progress.accuracy(id).is_none())
            .collect();
        Self { name, games, unreviewed, under_review: None }
    }
}

/// Returns the costliest reasons, each with its share of all the loss that has a reason.
fn costliest_reasons(games: &[&Accuracy]) -> Vec<Line> {
    let loss = |reason: Reason| games.iter().filter_map(|it| it.losses.get(reason.word())).sum();
    let mut losses: Vec<(Reason, f32)> =
        Reason::values().map(|it| (it, loss(it))).filter(|it| it.1 > 0.0).collect();
    losses.sort_by(|a, b| b.1.total_cmp(&a.1));
    let total: f32 = losses.iter().map(|it| it.1).sum();
    let line = |&(reason, loss): &(Reason, f32)| {
        Line::new(capitalised(reason.phrase()), format!("{:.0}%", 100.0 * loss / total))
    };
    let heading = losses.first().map(|_| Line::new("What costs you most", "").toned(Tone::Bad));
    heading.into_iter().chain(losses.iter().take(REASONS_SHOWN).map(line)).collect()
}

impl Screen for AccuracyChart {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| _ = commands.back())
    }

    fn scene(&self, view: &View) -> Scene {
        let reviewed: Vec<&Accuracy> =
            self.games.iter().filter_map(|&id| view.context.home.progress.accuracy(id)).collect();
        let accuracies: Vec<f64> = reviewed.iter().filter_map(|it| it.accuracy).collect();
        let mut lines = costliest_reasons(&reviewed);
        if let left @ 1.. = self.unreviewed.len() + usize::from(self.under_review.is_some()) {
            lines.extend([Line::default(), Line::faint("Games to review", left)]);
        }
        let body = [
            chart("Accuracy", &accuracies, f64::max, |it| format!("{it:.1}")),
            vec![Pane::Text(lines)],
        ];
        view.page(Some(&capitalised(&self.name)), body.concat())
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        if let Some((id, review)) = &mut self.under_review {
            review.poll();
            let Some(accuracy) = review.finished().map(Accuracy::of) else { return Next::Stay };
            context.home.progress.save_accuracy(*id, accuracy);
        }
        let next = self
            .unreviewed
            .pop()
            .and_then(|id| Some((id, context.home.games.load_by_id(id).ok()?)));
        self.under_review = next.map(|(id, game)| (id, PendingReview::start(&game, context)));
        Next::Stay
    }
}
