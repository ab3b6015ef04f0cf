//! Pasting or typing an invitation.

use super::{MatchPlan, Opponent};
use crate::render::scene::{Pane, Scene, Tone};
use crate::ui::{CommandTable, Commands, Context, Next, Route, Screen, Trigger, View};
use crate::versus::{Link, find_invitation};

const MOST_CHARACTERS: usize = 200;
const NO_INVITATION: &str = "An invitation looks like ws://ADDRESS:PORT/SECRET";

pub(crate) struct JoinScreen {
    invitation: String,
}

impl JoinScreen {
    pub fn new(text: &str) -> Self {
        let invitation = find_invitation(text).unwrap_or("ws://".to_owned());
        Self { invitation: invitation.chars().take(MOST_CHARACTERS).collect() }
    }

    fn join(&mut self, context: &mut Context) -> Result<Route, &'static str> {
        let socket =
            context.platform.network.join(&find_invitation(&self.invitation).ok_or(NO_INVITATION)?);
        let link = Box::new(Link::guest(socket, &context.settings().name));
        Ok(Route::Versus(MatchPlan::new(Opponent::Remote { link, invitation: None }, 1).into()))
    }
}

impl Screen for JoinScreen {
    fn commands(&self, _: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            commands.add(Trigger::Confirm, "Join", Self::join);
            commands.text_field(MOST_CHARACTERS, |it| &mut it.invitation);
            commands.back();
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let prompt = Pane::paragraph("Paste the invitation, or type it:", Tone::Plain);
        view.page(
            Some("Join a match"),
            vec![
                prompt,
                Pane::gap(),
                Pane::paragraph(&format!("{}_", self.invitation), Tone::Good),
            ],
        )
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        Some(find_invitation(text).map(|_| *self = Self::new(text)).ok_or(NO_INVITATION).into())
    }
}
