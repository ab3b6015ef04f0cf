//! Pasting or typing an invitation.

use super::shared::{BACK, edit_text, page_with};
use crate::engine::Seat;
use crate::render::scene::{Line, Scene, Tone};
use crate::ui::context::Context;
use crate::ui::intent::Intent;
use crate::ui::keymap::Keymap;
use crate::ui::match_plan::{MatchPlan, Opponent};
use crate::ui::screen::{Next, Route, Screen};
use crate::versus::{Link, find_invitation};

const MOST_CHARACTERS: usize = 200;
const NOT_ONE: &str = "An invitation looks like ws://ADDRESS:PORT/SECRET";

pub(super) struct Join {
    invitation: String,
}

impl Join {
    pub fn new(text: &str) -> Self {
        let invitation = find_invitation(text).unwrap_or("ws://".to_owned());
        Self { invitation: invitation.chars().take(MOST_CHARACTERS).collect() }
    }
}

impl Screen for Join {
    fn scene(&self, context: &Context) -> Scene {
        let lines = [
            Line::paragraph("Paste the invitation, or type it:", Tone::Plain),
            Line::paragraph(&format!("{}_", self.invitation), Tone::Good),
        ];
        let hints = [("Join", &[Intent::Confirm][..]), ("Clear", &[Intent::Reset]), BACK];
        page_with(Keymap::Text, Some("Join a match"), lines.join(&Line::default()), &hints, context)
    }

    fn keymap(&self) -> Keymap {
        Keymap::Text
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        match (intent, find_invitation(&self.invitation), &context.network) {
            (Intent::Back, ..) => return Next::Back,
            (Intent::Confirm, Some(invitation), Some(network)) => {
                let link = Box::new(Link::new(
                    network.join(&invitation),
                    Seat::Two,
                    &context.settings.name,
                    1,
                ));
                let plan = MatchPlan::new(Opponent::Remote { link, invitation: None }, 1);
                return Next::Open(Route::Versus(Box::new(plan)));
            }
            (Intent::Confirm, None, _) => context.messages.refuse(NOT_ONE),
            (Intent::Confirm, _, None) => context.messages.refuse("There is no network here."),
            _ => edit_text(&mut self.invitation, intent, MOST_CHARACTERS),
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> bool {
        match find_invitation(text) {
            Some(_) => *self = Self::new(text),
            None => context.messages.refuse(NOT_ONE),
        }
        true
    }

    fn repeats(&self, intent: Intent) -> bool {
        intent == Intent::Erase
    }
}
