//! Keeping other games' replays among the recordings.

use std::collections::HashMap;
use std::path::PathBuf;

use super::problem::Result;
use super::summary::id_of;
use super::{Home, dates};
use crate::engine::Seat;
use crate::replay::{Header, Id, Identity, Players, Replay};
use crate::word::Word;

/// The home that somebody else's imported game is said to be from.
const NO_HOME: Id = Id(u64::MAX);

/// It remembers what the home has, so that many games cost one look at the folder.
pub(crate) struct Importer<'a> {
    store: &'a mut Home,
    /// The name that the player goes by in those games. It may be empty.
    player: String,
    /// Each game's file, and whether the game counts as the player's own.
    kept: HashMap<Id, (PathBuf, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Imported {
    pub is_new: bool,
    pub is_own: bool,
}

impl<'a> Importer<'a> {
    pub fn new(store: &'a mut Home, player: &str) -> Result<Self> {
        store.owner.claim_id();
        store.try_refresh()?;
        let entry = |saved| {
            let game = super::SavedGame::summary(saved)?;
            Some((game.id(), (store.games.path_of(saved), store.owner.owns(game))))
        };
        let kept = store.games.all().iter().filter_map(entry).collect();
        Ok(Self { store, player: Players::safe_name(player), kept })
    }

    /// A game that is there already is written again only if it is the player's, who may have a new name.
    /// `round` counts from 0, and keeps the rounds of a match in order.
    pub fn keep(&mut self, game: Replay, played_at: u64, round: u64) -> Result<Imported> {
        let (id, own) = (id_of(&game), self.with_the_player_seated(game.header()));
        let earlier = self.kept.get(&id);
        let imported = Imported { is_new: earlier.is_none(), is_own: own.is_some() };
        let path = match earlier {
            Some(&(_, was_own)) if !imported.is_own => {
                return Ok(Imported { is_own: was_own, ..imported });
            }
            Some((path, _)) => path.clone(),
            None => {
                let source = game.setup().source().map_or("", Word::word);
                let name = format!("{}_{source}_{id}.replay", dates::for_file_name(played_at));
                self.store.paths().replays.join(name)
            }
        };
        let home = if imported.is_own { self.store.owner.id() } else { NO_HOME };
        let order = played_at.saturating_add(round);
        let identity = Some(Identity { id, home, began: played_at, continues: None, order });
        let players = own.unwrap_or_else(|| game.header().players.clone());
        let header = Header { identity, players, ..game.header().clone() };
        self.store.storage.replace(&path, &game.with_header(header).to_recording())?;
        self.kept.insert(id, (path, imported.is_own));
        Ok(imported)
    }

    /// `None` if the player took no part. A game that names nobody, as Jstris's do, is taken to be theirs.
    fn with_the_player_seated(&self, Header { players, .. }: &Header) -> Option<Players> {
        match players.names().each_ref().map(String::as_str) {
            _ if self.player.is_empty() => None,
            ["", ""] => Some(Players::named([&self.player, ""], Seat::One)),
            names => Some(Players::named(names, players.seat_of(&self.player)?)),
        }
    }
}
