//! What the analysis board knows, and the ways of moving about in it.

use std::time::Duration;

use super::filter::MoveFilter;
use super::graph;
use super::line::LineCursor;
use super::plan::AnalysisPlan;
use super::retry::{Awaited, Retry};
use super::share::SharedMoment;
use super::side::ReviewedSide;
use crate::engine::Seat;
use crate::render::scene::{Scene, Target};
use crate::replay::Replay;
use crate::study::{Choice, Mark};
use crate::ui::sharing::SharedGame;
use crate::ui::work::request;
use crate::ui::{CommandTable, Commands, Context, Gesture, Next, Screen, Trigger, View};

pub(crate) struct AnalysisBoard {
    pub(super) rounds: Vec<Replay>,
    pub(super) round: usize,
    pub(super) side: ReviewedSide,
    /// The sides that have been in view, each with its round. They keep their place and their verdicts.
    shelved: Vec<(usize, ReviewedSide)>,
    pub(super) tab: Tab,
    pub(super) filter: MoveFilter,
    /// The marks that the filter lets through.
    pub(super) marks: Vec<Mark>,
    /// How many lines of the figures have scrolled out of view.
    pub(super) scroll: usize,
    pub(super) line: Option<LineCursor>,
    pub(super) retry: Option<Retry>,
    /// The options in the final position of a game that stops before it has ended.
    final_options: Option<Awaited<Vec<Choice>>>,
    /// A shared game's comment stands beside the position until the player moves on.
    pub(super) shows_the_comment: bool,
    pub(super) opened: Option<(Option<u64>, usize)>,
    /// Whether the mouse went down on the graph, so that a drag seeks.
    is_seeking: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Story,
    Move,
    List,
    Figures,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Story, Self::Move, Self::List, Self::Figures];
    pub const NAMES: [&str; 4] = ["Story", "Move", "List", "Stats"];
}

impl AnalysisBoard {
    pub fn new(plan: AnalysisPlan, context: &mut Context) -> Self {
        let side = ReviewedSide::open(plan.rounds[plan.round].clone(), context);
        let mut board = Self::showing(plan, side);
        board.poll(context);
        board
    }

    pub(super) fn showing(plan: AnalysisPlan, mut side: ReviewedSide) -> Self {
        side.go_to(plan.index.unwrap_or(usize::MAX));
        let has_a_story = plan.index.is_none() && !side.moves.is_empty();
        Self {
            rounds: plan.rounds,
            round: plan.round,
            marks: MoveFilter::All.marks(side.so_far()),
            side,
            shelved: Vec::new(),
            tab: if has_a_story { Tab::Story } else { Tab::Move },
            filter: MoveFilter::All,
            scroll: 0,
            line: None,
            retry: None,
            final_options: None,
            shows_the_comment: true,
            opened: plan.opened,
            is_seeking: false,
        }
    }

    fn poll(&mut self, context: &Context) {
        if self.side.poll(context) {
            self.marks = self.filter.marks(self.side.so_far());
        }
        let side = &self.side;
        if self.tab == Tab::Move && side.played().is_none() && self.can_be_played_on() {
            let ask =
                || request::options_in_a_retry(side.replay(), side.index(), &[], context.runner());
            self.final_options.get_or_insert_with(|| Awaited::new(ask())).poll();
        }
    }

    pub(super) fn can_be_played_on(&self) -> bool {
        self.side.replay().has_srs() && self.side.game().is_playing()
    }

    /// Returns the best few moves in the position in view. There are none until the coach has them.
    pub(super) fn options(&self) -> &[Choice] {
        let options = match self.side.played() {
            Some(_) => self.side.verdict().map(|verdict| &verdict.options),
            None => self.final_options.as_ref().and_then(|options| options.result.as_ref()),
        };
        options.map_or(&[], Vec::as_slice)
    }

    /// Goes to a move of the game, from 0, and leaves whatever line or retry was shown.
    pub(super) fn go_to(&mut self, index: usize) {
        self.side.go_to(index);
        (self.line, self.retry, self.shows_the_comment) = (None, None, false);
    }

    /// Goes to a move, and turns to the tab that explains it.
    pub(super) fn look_at(&mut self, index: usize) {
        self.go_to(index);
        self.tab = Tab::Move;
    }

    pub(super) fn show_line(&mut self, option: usize, step: usize) -> Result<(), &'static str> {
        let last_option =
            self.options().len().checked_sub(1).ok_or(match self.side.review.percent() {
                Some(_) if self.side.played().is_some() => {
                    "The coach has not come to this move yet."
                }
                _ => "There are no options here.",
            })?;
        let option = option.min(last_option);
        let step = step.min(self.options()[option].line.len() - 1);
        self.look_at(self.side.index());
        self.line = Some(LineCursor { option, step });
        Ok(())
    }

    /// Shows an option's line. If it is shown already, this goes on to its next move, and round at the end.
    pub(super) fn step_through(&mut self, option: usize) -> Result<(), &'static str> {
        let shown = self.line.filter(|line| line.option == option);
        self.show_line(
            option,
            shown.map_or(0, |it| (it.step + 1) % self.options()[option].line.len()),
        )
    }

    /// Returns where the move in view is among the filter's marks.
    pub(super) fn place_among_the_marks(&self) -> Option<usize> {
        self.marks.iter().position(|mark| mark.piece() as usize == self.side.index() + 1)
    }

    /// Goes to the filter's next mark, or to the one before. From the final position, the next is the first.
    pub(super) fn step_to_a_mark(&mut self, step: isize) -> Result<(), String> {
        let index = self.side.index();
        let ahead = match self.filter {
            MoveFilter::WorstFirst => 0,
            _ if self.side.played().is_none() && step > 0 => 0,
            _ => self.marks.partition_point(|mark| mark.piece() as usize <= index),
        };
        let wanted = match self.place_among_the_marks() {
            Some(place) => place.checked_add_signed(step),
            None => ahead.checked_add_signed(step.min(0)),
        };
        let Some(mark) = wanted.and_then(|place| self.marks.get(place)) else {
            return Err(match self.side.review.percent() {
                Some(percent) => format!("No more yet. Reviewing {percent}%"),
                None => {
                    format!("No marks {} this move.", if step > 0 { "after" } else { "before" })
                }
            });
        };
        self.go_to(mark.piece() as usize - 1);
        Ok(())
    }

    pub(super) fn change_the_filter(&mut self) {
        self.filter = self.filter.next(self.side.so_far());
        self.marks = self.filter.marks(self.side.so_far());
        let keeps_the_place = match self.filter {
            MoveFilter::All => true,
            MoveFilter::WorstFirst => false,
            _ => self.place_among_the_marks().is_some(),
        };
        let first = self.marks.first().filter(|_| !keeps_the_place);
        self.go_to(first.map_or(self.side.index(), |mark| mark.piece() as usize - 1));
        if self.tab != Tab::Move {
            self.tab = Tab::List;
        }
    }

    /// Shows the other player's move at the same time.
    pub(super) fn change_side(&mut self, context: &mut Context) {
        let (index, tick) = (self.side.index(), self.side.tick_of(self.side.index()));
        let is_back = self.shelved.last().is_some_and(|(round, other)| {
            *round == self.round && self.side.index_at(other.tick_of(other.index())) == index
        });
        self.take_up(self.round, self.side.replay().seat().other(), context);
        // Going there and back again must end on the very move that it began on.
        self.go_to(if is_back { self.side.index() } else { self.side.index_at(tick) });
    }

    /// Shows the same player in another round, at the move that was last in view there.
    pub(super) fn change_round(&mut self, step: isize, context: &mut Context) {
        let round = crate::ui::cursor::wrapping_step(self.round, step, self.rounds.len());
        let (now, next) = (self.side.replay(), &self.rounds[round]);
        let by_name = next.header().players.seat_of(&now.header().players.names()[now.seat()]);
        let seat = if next.is_a_match() { by_name.unwrap_or(now.seat()) } else { Seat::One };
        self.take_up(round, seat, context);
        self.go_to(self.side.index());
    }

    fn take_up(&mut self, round: usize, seat: Seat, context: &mut Context) {
        let is_wanted = |it: &(usize, ReviewedSide)| it.0 == round && it.1.replay().seat() == seat;
        let side = match self.shelved.iter().position(is_wanted) {
            Some(place) => self.shelved.remove(place).1,
            None => ReviewedSide::open(self.rounds[round].clone().seen_from(seat), context),
        };
        self.shelved.push((self.round, std::mem::replace(&mut self.side, side)));
        (self.round, self.final_options, self.scroll) = (round, None, 0);
        self.marks = self.filter.marks(self.side.so_far());
    }

    pub(super) fn shared_moment(&self, context: &Context) -> SharedMoment {
        SharedMoment {
            replay: self.side.replay().clone(),
            locked: self.side.index() as u32,
            picture: self.picture(context.look()),
        }
    }
}

impl Screen for AnalysisBoard {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| self.write_commands(commands))
    }

    fn scene(&self, view: &View) -> Scene {
        let (mut scene, layout) = self.draw(view.room, view.context.look());
        // A command's first key is enough, but each half of a pair such as Left and Right needs its own.
        let mut hints = view.short_hints();
        for (hint, whole) in hints.hints.iter_mut().zip(view.hints().hints) {
            hint.keys = whole.keys;
            hint.keys.dedup_by_key(|key| key.1);
        }
        scene.add_hints_that_fit(layout.hints, hints);
        scene.add_message(layout.message, view.message());
        scene
    }

    fn frames(&self) -> usize {
        3
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) -> Next {
        self.poll(context);
        if let Some(retry) = &mut self.retry {
            retry.advance(elapsed, context);
        }
        Next::Stay
    }

    fn hold(&mut self, trigger: Trigger) {
        if let Some(((_, action), retry)) = trigger.as_move().zip(self.retry.as_mut()) {
            retry.repeater.press(action, Duration::ZERO);
        }
    }

    fn release(&mut self, trigger: Trigger) {
        if let Some(((_, action), retry)) = trigger.as_move().zip(self.retry.as_mut()) {
            retry.repeater.release(action);
        }
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>, _: &mut Context) -> Option<Next> {
        if gesture != Gesture::Drag {
            self.is_seeking =
                gesture == Gesture::Click && matches!(target, Some(Target::Timeline(_)));
        }
        match (gesture, target?) {
            (_, Target::Timeline(place)) if self.is_seeking => {
                self.look_at(graph::index_at(&self.side, place))
            }
            (Gesture::Click, Target::Item(index)) => self.look_at(index),
            (Gesture::Click, Target::Choice(option)) => {
                return Some(self.step_through(option).into());
            }
            (Gesture::Click, Target::Filter) => self.change_the_filter(),
            (Gesture::Click, Target::Tab(tab)) => {
                self.go_to(self.side.index());
                self.tab = Tab::ALL[tab];
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        let (replay, moment) = (self.side.replay().clone(), self.side.moment());
        let replay = super::share::bookmarked(replay, self.side.index() as u32, Default::default());
        Some(SharedGame { replay, moment, range: None })
    }
}
