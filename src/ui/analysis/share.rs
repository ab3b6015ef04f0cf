//! Sharing the moment that the analysis board shows: as a code, or as a picture.

use crate::formats::share::{self, Contents};
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::replay::{Bookmark, Comment, Replay};
use crate::ui::sharing::SharedGame;
use crate::ui::{CommandTable, Commands, Context, Cursor, Screen, View};

pub(crate) struct SharedMoment {
    /// It is seen from the side that is shared.
    pub(super) replay: Replay,
    /// How many of that side's pieces have locked.
    pub(super) locked: u32,
    pub(super) picture: Scene,
}

pub(crate) struct ShareScreen {
    moment: SharedMoment,
    comment: String,
    menu: Cursor,
}

pub(super) fn bookmarked(replay: Replay, locked: u32, comment: Comment) -> Replay {
    replay.with_bookmark(Bookmark { piece: Some(locked), comment })
}

impl ShareScreen {
    pub fn new(moment: SharedMoment) -> Self {
        Self { moment, comment: String::new(), menu: Cursor::default() }
    }

    fn game(&self) -> Result<Replay, String> {
        let comment = Comment::new(&self.comment).map_err(|error| error.message)?;
        Ok(bookmarked(self.moment.replay.clone(), self.moment.locked, comment))
    }

    fn copy(&self, contents: Contents, context: &mut Context) -> Result<(), String> {
        let game = self.game()?;
        let code = share::write_as(&game, contents).map_err(|error| error.message)?;
        context.copy_as_a_link(&game, code);
        Ok(())
    }
}

impl Screen for ShareScreen {
    fn commands(&self, context: &Context) -> CommandTable {
        let has_names = context.sharing.includes_names;
        Commands::<Self>::table(|commands| {
            commands.menu_item("Copy the whole round", move |it, context| {
                it.copy(if has_names { Contents::GameWithNames } else { Contents::Game }, context)
            });
            commands.menu_item("Copy this position only", |it, context| {
                it.copy(Contents::Position, context)
            });
            commands.menu_item("Save a picture", |it, context| {
                context.save_png(&it.moment.replay, &it.moment.picture)
            });
            commands
                .menu_item("Names in the round", |_, context| {
                    context.sharing.includes_names ^= true
                })
                .with_value(if has_names { "yes" } else { "no" });
            commands.text_field(Comment::MAX_CHARACTERS, |it| &mut it.comment);
            commands.back();
            commands.menu(self.menu, |it| &mut it.menu);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let about = "Either copy opens on this move. A position is short enough for a chat, and has no names.";
        let body = vec![
            view.menu(self.menu),
            Pane::gap(),
            Pane::paragraph(about, Tone::Faint),
            Pane::gap(),
            Pane::Text(vec![Line::faint("Type a comment, if you like:", "")]),
            Pane::paragraph(&format!("{}_", self.comment), Tone::Note),
        ];
        view.page(Some(&format!("Share piece {}", self.moment.locked + 1)), body)
    }

    fn shared_game(&self, _: &Context) -> Option<SharedGame> {
        self.game().ok().map(SharedGame::from)
    }
}
