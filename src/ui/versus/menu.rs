//! Choosing whom to play against.

use super::{MatchPlan, Opponent};
use crate::engine::{Kind, Mode, Rules, Seat, Setup, TICKS_PER_SECOND};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::ui::{CommandTable, Commands, Context, Cursor, Plan, Route, Screen, Trigger, View};
use crate::versus::{BotLevel, Link, SET_LENGTHS};
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq)]
enum VersusItem {
    Bot,
    TwoPlayers,
    Host,
    Join,
    Race,
    Rules,
    FirstTo,
    FirstKeys,
    SecondKeys,
}

words!(VersusItem {
    Bot => "Against the bot", TwoPlayers => "Two players here", Host => "Host a match", Join => "Join a match",
    Race => "Race the bot", Rules => "Rules", FirstTo => "First to",
    FirstKeys => "Player 1's keys", SecondKeys => "Player 2's keys",
});

impl VersusItem {
    /// Returns the values that are remembered for it, and the default. A race's pace counts tenths of a piece a second.
    fn options(self) -> (&'static [u32], u32) {
        match self {
            Self::Race => (&[5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60], 10),
            Self::FirstTo => (&SET_LENGTHS, 1),
            _ => (&[], 0),
        }
    }

    fn option(self, context: &Context) -> u32 {
        let (options, default) = self.options();
        context.home.workspace.menu_choices().option(self.word(), options, default)
    }
}

#[derive(Default)]
pub(crate) struct VersusMenu {
    cursor: Cursor,
    /// Until the player changes the level, the menu shows the suggested one.
    level: Option<BotLevel>,
}

impl VersusMenu {
    fn item(&self) -> VersusItem {
        VersusItem::WORDS[self.cursor.chosen(VersusItem::WORDS.len())].0
    }

    fn level(&self, context: &Context) -> BotLevel {
        let home = &context.home;
        self.level.unwrap_or_else(|| home.progress.suggested_level(home.workspace.rules()))
    }

    fn value(&self, item: VersusItem, context: &Context) -> Option<String> {
        match item {
            VersusItem::Bot => Some(self.level(context).to_string()),
            VersusItem::Rules => Some(context.home.workspace.rules().properties().name.to_owned()),
            VersusItem::FirstTo => Some(item.option(context).to_string()),
            VersusItem::Race => {
                Some(format!("{:.1} pieces/s", f64::from(item.option(context)) / 10.0))
            }
            _ => None,
        }
    }

    fn change(&mut self, step: isize, context: &mut Context) {
        let (item, (options, default)) = (self.item(), self.item().options());
        if item == VersusItem::Bot {
            self.level = Some(BotLevel::nearest(
                self.level(context).number().saturating_add_signed(step as i32),
            ));
        } else if item == VersusItem::Rules {
            context.home.workspace.step_rules(step);
        } else {
            context.home.workspace.step_menu_option(item.word(), options, default, step);
        }
    }

    fn choose(&mut self, context: &mut Context) -> Result<Route, String> {
        let (rules, first_to) =
            (context.home.workspace.rules(), VersusItem::FirstTo.option(context));
        let opponent = match self.item() {
            VersusItem::Bot | VersusItem::Rules | VersusItem::FirstTo => {
                Opponent::level(self.level(context))
            }
            VersusItem::TwoPlayers => Opponent::SecondPlayer,
            VersusItem::Host => {
                let (invitation, socket) = context.platform.network.host()?;
                let link = Box::new(Link::host(socket, &context.settings().name, rules, first_to));
                Opponent::Remote { link, invitation: Some(invitation) }
            }
            VersusItem::Race => {
                let setup = Setup::of(Kind::modern(Mode::Sprint));
                let ticks_a_piece = 10 * TICKS_PER_SECOND / VersusItem::Race.option(context);
                return Ok(Route::Begin(Plan::RaceTheBot { setup, ticks_a_piece }));
            }
            VersusItem::Join => return Ok(Route::Join(String::new())),
            VersusItem::FirstKeys => return Ok(Route::Settings(Some(Seat::One))),
            VersusItem::SecondKeys => return Ok(Route::Settings(Some(Seat::Two))),
        };
        Ok(Route::Versus(Box::new(MatchPlan::new(opponent, first_to).under(rules))))
    }

    fn about(&self, context: &Context) -> Pane {
        let (level, progress) = (self.level(context), &context.home.progress);
        let rules = context.home.workspace.rules();
        let text = match self.item() {
            VersusItem::Bot => {
                let mut lines = vec![Line::faint(
                    "Speed",
                    format!("{} pieces a second", level.pieces_a_second()),
                )];
                if rules == Rules::League {
                    lines.push(Line::faint("Plays like rank", level.rank()));
                }
                lines.extend([
                    Line::faint("You", progress.level_record(rules, level).in_words()),
                    Line::new("Suggested", progress.suggested_level(rules)).toned(Tone::Good),
                ]);
                return Pane::Text(lines);
            }
            VersusItem::TwoPlayers => "At one keyboard, or with pads.",
            VersusItem::Host => "You get an invitation to send. The link is not encrypted.",
            VersusItem::Join => "Paste or type the invitation that a host has sent you.",
            VersusItem::Race => "A sprint against its pace, with no attacks and no score kept.",
            VersusItem::Rules if rules == Rules::League => {
                "As in TETR.IO's league: every piece spins, and a long chain charges a surge."
            }
            VersusItem::Rules => "Only the T spins. Choose league for the rules of TETR.IO.",
            VersusItem::FirstTo => "The matches that it takes to win a set.",
            VersusItem::FirstKeys => "The name, handling and keys of the player on the left.",
            VersusItem::SecondKeys => "The name, handling and keys of the player on the right.",
        };
        Pane::paragraph(text, Tone::Faint)
    }
}

impl Screen for VersusMenu {
    /// The window widens here, since a new window would pause a match in its countdown.
    fn frames(&self) -> usize {
        2
    }

    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.list(VersusItem::WORDS.len(), |it| &mut it.cursor, true);
            if !matches!(self.item(), VersusItem::Rules | VersusItem::FirstTo) {
                commands.add(Trigger::Confirm, "Go", Self::choose);
            }
            if self.value(self.item(), context).is_some() {
                commands.option("Change", false, Self::change);
            }
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let line = |n: usize| {
            let item = VersusItem::WORDS[n].0;
            Line::new(item, self.value(item, view.context).unwrap_or_default())
        };
        let list = self
            .cursor
            .list(VersusItem::WORDS.len(), line)
            .with_arrows(self.value(self.item(), view.context).is_some());
        view.page(Some("Versus"), vec![Pane::List(list), Pane::gap(), self.about(view.context)])
    }
}
