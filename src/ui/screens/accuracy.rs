//! A chart of the player's accuracy in one kind of game, and the reasons that cost the most.

use std::collections::BTreeMap;
use std::time::Duration;

use super::progress::chart;
use super::shared::{BACK, page};
use crate::home::Accuracy;
use crate::render::chart::BARS;
use crate::render::scene::{Line, Scene, Tone};
use crate::replay::Id;
use crate::study::Reason;
use crate::text::capitalised;
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::pending_review::PendingReview;
use crate::ui::screen::{Next, Screen};
use crate::word::Word;

const REASONS_SHOWN: usize = 4;

pub(super) struct AccuracyChart {
    name: String,
    /// As many of the latest as the chart has bars for, oldest first.
    games: Vec<Id>,
    known: BTreeMap<Id, Accuracy>,
    /// The games that are still to be reviewed, from the back.
    unknown: Vec<Id>,
    under_review: Option<(Id, PendingReview)>,
}

impl AccuracyChart {
    pub fn new(name: String, mut games: Vec<Id>, context: &mut Context) -> Self {
        let (games, known) =
            (games.split_off(games.len().saturating_sub(BARS)), context.store.accuracies());
        let unknown = games.iter().copied().filter(|id| !known.contains_key(id)).collect();
        Self { name, games, known, unknown, under_review: None }
    }

    fn reviewed(&self) -> impl Iterator<Item = &Accuracy> {
        self.games.iter().filter_map(|id| self.known.get(id))
    }

    /// Each with its share of all the loss that has a reason.
    fn costliest_reasons(&self) -> Vec<Line> {
        let loss =
            |reason: Reason| self.reviewed().filter_map(|it| it.losses.get(reason.word())).sum();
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
}

impl Screen for AccuracyChart {
    fn scene(&self, context: &Context) -> Scene {
        let accuracies: Vec<f64> = self.reviewed().filter_map(|it| it.accuracy).collect();
        let mut lines = chart("Accuracy", &accuracies, f64::max, |it| format!("{it:.1}"));
        lines.extend(self.costliest_reasons());
        if let left @ 1.. = self.unknown.len() + usize::from(self.under_review.is_some()) {
            lines.extend([Line::default(), Line::new("Games to review", left).toned(Tone::Faint)]);
        }
        page(Some(&capitalised(&self.name)), lines, &[BACK], context)
    }

    fn press(&mut self, intent: Intent, _: &mut Context) -> Next {
        if intent == Intent::Back { Next::Back } else { Next::Stay }
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        if let Some((id, review)) = &mut self.under_review {
            review.poll();
            let Some(accuracy) = review.finished().map(Accuracy::of) else {
                return Next::Stay;
            };
            context.store.keep_accuracy(*id, accuracy.clone());
            self.known.insert(*id, accuracy);
        }
        let next = self.unknown.pop().and_then(|id| Some((id, context.store.game(id).ok()?)));
        self.under_review = next.map(|(id, game)| (id, PendingReview::start(&game, context)));
        Next::Stay
    }
}
