//! Choosing whom to play against.

use super::shared::{BACK, CHANGE, GO, page};
use crate::engine::{Kind, Mode, Seat, Setup, TICKS_PER_SECOND};
use crate::home::{LevelRecord, MenuChoices};
use crate::render::scene::{Line, Scene, Tone};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::list::List;
use crate::ui::match_plan::{MatchPlan, Opponent};
use crate::ui::plan::Plan;
use crate::ui::screen::{Next, Route, Screen};
use crate::versus::{BotLevel, Link, SET_LENGTHS};
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum VersusItem {
    Bot,
    TwoPlayers,
    Host,
    Join,
    Race,
    FirstTo,
    FirstKeys,
    SecondKeys,
}

words!(VersusItem {
    Bot => "Against the bot", TwoPlayers => "Two players here", Host => "Host a match", Join => "Join a match",
    Race => "Race the bot", FirstTo => "First to", FirstKeys => "Player 1's keys", SecondKeys => "Player 2's keys",
});

impl VersusItem {
    /// The values that are remembered for it, and the default. A race's count tenths of a piece a second.
    fn options(self) -> (&'static [u32], u32) {
        match self {
            Self::Race => (&[5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60], 10),
            Self::FirstTo => (&SET_LENGTHS, 1),
            _ => (&[], 0),
        }
    }
}

pub(super) struct VersusMenu {
    list: List,
    level: BotLevel,
    suggested: BotLevel,
    /// It is the record against the chosen level.
    record: LevelRecord,
    choices: MenuChoices,
}

impl VersusMenu {
    pub fn new(context: &mut Context) -> Self {
        let (store, list) = (&mut context.store, List::default());
        let level = store.suggested_level();
        Self {
            list,
            level,
            suggested: level,
            record: store.level_record(level),
            choices: store.menu_choices(),
        }
    }

    fn option(&self, item: VersusItem) -> u32 {
        let (options, default) = item.options();
        self.choices.option(item.word(), options, default)
    }

    fn change(&mut self, step: i8, context: &mut Context) {
        let item: VersusItem = self.list.item();
        if item == VersusItem::Bot {
            self.level = BotLevel::nearest(self.level.number().saturating_add_signed(step.into()));
            self.record = context.store.level_record(self.level);
        } else {
            let (options, default) = item.options();
            self.choices.change_option(item.word(), options, default, step.into());
            context.store.save_menu_choices(&self.choices);
        }
    }

    fn choose(&self, context: &Context) -> Result<Route, String> {
        let first_to = self.option(VersusItem::FirstTo);
        let opponent = match self.list.item() {
            VersusItem::Bot => Opponent::level(self.level),
            VersusItem::TwoPlayers => Opponent::SecondPlayer,
            VersusItem::Host => {
                let (invitation, socket) =
                    context.network.as_ref().ok_or("there is no network here")?.host()?;
                let link = Box::new(Link::new(socket, Seat::One, &context.settings.name, first_to));
                Opponent::Remote { link, invitation: Some(invitation) }
            }
            VersusItem::Race => {
                let setup = Setup::of(Kind::modern(Mode::Sprint));
                let ticks_a_piece = 10 * TICKS_PER_SECOND / self.option(VersusItem::Race);
                return Ok(Route::Begin(Plan::RaceTheBot { setup, ticks_a_piece }));
            }
            VersusItem::Join => return Ok(Route::Join(String::new())),
            VersusItem::FirstKeys => return Ok(Route::Settings(Some(Seat::One))),
            VersusItem::SecondKeys => return Ok(Route::Settings(Some(Seat::Two))),
            VersusItem::FirstTo => return Err("Left and Right change it.".to_owned()),
        };
        Ok(Route::Versus(Box::new(MatchPlan::new(opponent, first_to))))
    }

    fn about(&self) -> Vec<Line> {
        let text = match self.list.item() {
            VersusItem::Bot => {
                return [
                    Line::new("Its pieces a second", self.level.pieces_a_second())
                        .toned(Tone::Faint),
                    Line::new("You", self.record.in_words()).toned(Tone::Faint),
                    Line::new("Suggested", self.suggested).toned(Tone::Good),
                ]
                .into();
            }
            VersusItem::TwoPlayers => "At one keyboard, or with pads.",
            VersusItem::Host => "You get an invitation to send. The link is not encrypted.",
            VersusItem::Join => "Paste or type the invitation that a host has sent you.",
            VersusItem::Race => "A sprint against its pace, with no attacks. It is unranked.",
            VersusItem::FirstTo => "The matches that it takes to win a set.",
            VersusItem::FirstKeys => "The name, handling and keys of the player on the left.",
            VersusItem::SecondKeys => "The name, handling and keys of the player on the right.",
        };
        Line::paragraph(text, Tone::Faint)
    }
}

impl Screen for VersusMenu {
    fn scene(&self, context: &Context) -> Scene {
        let line = |n: usize| match VersusItem::WORDS[n].0 {
            item @ VersusItem::Bot => Line::new(item, format!("< {} >", self.level)),
            item @ VersusItem::FirstTo => Line::new(item, format!("< {} >", self.option(item))),
            item @ VersusItem::Race => {
                Line::new(item, format!("< {:.1} pcs/s >", f64::from(self.option(item)) / 10.0))
            }
            item => Line::new(item, ""),
        };
        let lines =
            [self.list.lines(VersusItem::WORDS.len(), line), self.about()].join(&Line::default());
        let hints = match self.list.item() {
            VersusItem::Bot | VersusItem::Race => &[GO, CHANGE, BACK][..],
            VersusItem::FirstTo => &[CHANGE, BACK],
            _ => &[GO, BACK],
        };
        page(Some("Versus"), lines, hints, context)
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        match intent {
            Intent::Back => return Next::Back,
            Intent::Left => self.change(-1, context),
            Intent::Right => self.change(1, context),
            Intent::Confirm => match self.choose(context) {
                Ok(route) => return Next::Open(route),
                Err(why) => context.messages.refuse(why),
            },
            _ => self.list.steer(intent, VersusItem::WORDS.len()),
        }
        Next::Stay
    }
}
