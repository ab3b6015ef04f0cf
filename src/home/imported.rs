//! Keeping games that were played elsewhere among the recordings, each of them once.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::problem::{Problem, Result};
use super::summary::id_of;
use super::{Home, dates};
use crate::engine::Seat;
use crate::formats::OpenedGame;
use crate::replay::{
    Fingerprint, Header, Id, Identity, Likeness, Origin, Players, Replay, deal_key,
};
use crate::text::counted;
use crate::word::Word;

/// The home that somebody else's game is said to be from.
pub(super) const NO_HOME: Id = Id(u64::MAX);

/// An `Importer` remembers what the home has, so use one for many games. They are listed once it
/// has [finished](Self::finish).
pub(crate) struct Importer {
    pub tally: ImportTally,
    /// The recordings that have been written, and are not in the index yet.
    written: Vec<PathBuf>,
    /// The name that the player goes by in the games. It may be empty.
    player: String,
    /// Whether the player has said that these games are theirs, so that one with no names is too.
    claims_unnamed_games: bool,
    /// Whether each game of the home is the player's own.
    ownership: HashMap<Id, bool>,
    /// The home's imported games by [`deal_key`], oldest first.
    imports: HashMap<u32, Vec<KeptImport>>,
}

struct KeptImport {
    id: Id,
    path: PathBuf,
    /// The fingerprint is read from the file only when a game with the same deal is imported.
    fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Imported {
    /// The id that the game has in the home.
    pub id: Id,
    pub is_new: bool,
    /// Whether the game was there already, and its names or its reading have been put right.
    pub is_mended: bool,
    pub is_own: bool,
}

/// What has become of the games that were given to [`Importer::keep_all`]. It displays as its counts.
#[derive(Default)]
pub(crate) struct ImportTally {
    pub games: Vec<Imported>,
    pub refusals: Vec<Problem>,
    /// How many of the new games a browser's storage would not take.
    pub unstored_games: usize,
    /// How many files were left unfinished when the player stopped the import.
    pub unread_files: usize,
}

impl ImportTally {
    pub fn count(&self, is_counted: fn(&Imported) -> bool) -> usize {
        self.games.iter().filter(|game| is_counted(game)).count()
    }

    pub fn kept(&self) -> usize {
        self.count(|game| game.is_new).saturating_sub(self.unstored_games)
    }

    pub fn already_here(&self) -> usize {
        self.count(|game| !game.is_new)
    }
}

impl fmt::Display for ImportTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kept, old) = (counted(self.kept(), "game"), self.already_here());
        write!(f, "Kept {kept}; {old} there already; {} refused", self.refusals.len())?;
        if self.unstored_games > 0 {
            write!(f, "; {} did not fit", self.unstored_games)?;
        }
        if self.unread_files > 0 {
            write!(f, "; {} not finished", counted(self.unread_files, "file"))?;
        }
        Ok(())
    }
}

impl Importer {
    /// `claimed_as` is the name under which the player says they played these games. If it is empty,
    /// the `name` setting picks out their games, and a game that names nobody is not theirs.
    pub fn new(home: &mut Home, claimed_as: &str) -> Result<Self> {
        let claimed_as = Players::safe_name(claimed_as);
        let claims_unnamed_games = !claimed_as.is_empty();
        let player = match claims_unnamed_games {
            true => claimed_as,
            false => Players::safe_name(&home.load_settings().name),
        };
        home.owner.claim_id();
        home.try_refresh()?;
        let (mut ownership, mut imports) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for saved in home.games.all().iter().rev() {
            let Some(game) = saved.summary() else { continue };
            ownership.extend(saved.ids().map(|id| (id, home.owner.owns(game))));
            if let Some(import) = &game.import {
                let path = home.games.path_of(saved);
                let kept = KeptImport { id: game.id(), path, fingerprint: None };
                imports.entry(import.deal_key).or_default().push(kept);
            }
        }
        let (tally, written) = Default::default();
        Ok(Self { tally, written, player, claims_unnamed_games, ownership, imports })
    }

    /// Returns the name that picks out the player's games. It may be empty.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// Keeps the games of one file, and counts them in the tally. One that is refused stops no other.
    /// `now` is the date of a game whose file has none.
    pub fn keep_all(
        &mut self,
        home: &mut Home,
        file: &Path,
        games: impl IntoIterator<Item = OpenedGame>,
        now: u64,
    ) {
        for OpenedGame { replay, played_at, round, .. } in games {
            let replay = replay.map_err(|error| Problem::in_game_file(file, &error));
            match replay.and_then(|game| self.keep(home, game, played_at.unwrap_or(now), round)) {
                Ok(imported) => self.tally.games.push(imported),
                Err(problem) => self.tally.refusals.push(problem),
            }
        }
    }

    /// Summarises the games that were just kept, so that a screen need not wait for them all at the end.
    pub fn index_what_is_written(&mut self, home: &mut Home) {
        for path in self.written.drain(..) {
            home.games.index.add(&home.storage, path.file_name().unwrap_or_default().as_ref());
        }
    }

    /// Makes a game that the home already has the player's own, if it has their name.
    pub fn claim_kept_game(&mut self, home: &mut Home, id: Id) -> Result<()> {
        let Some(path) = home.games.find(id).map(|game| home.games.path_of(game)) else {
            return Ok(());
        };
        let game = home.storage.read_game(&path)?.seen_from(Seat::One);
        let mut header = game.header().clone();
        let began = home.games.find(id).and_then(|it| it.summary()?.began).unwrap_or(0);
        header.identity.get_or_insert(Identity {
            id,
            home: NO_HOME,
            began,
            continues: None,
            order: began,
        });
        if self.claim(home, &mut header) {
            self.write(home, &path, game.with_header(header))?;
            self.index_what_is_written(home);
        }
        Ok(())
    }

    /// Lists the games in the home.
    pub fn finish(self, home: &mut Home) -> ImportTally {
        home.refresh();
        self.tally
    }

    fn write(&mut self, home: &Home, path: &Path, game: Replay) -> Result<()> {
        home.storage.replace(path, &game.to_recording())?;
        self.written.push(path.to_owned());
        Ok(())
    }

    /// Keeps any game, unless the home has a copy of it. `played_at` is in seconds since 1970, and
    /// `round` keeps the rounds of a match in order.
    pub fn keep(
        &mut self,
        home: &mut Home,
        game: Replay,
        played_at: u64,
        round: usize,
    ) -> Result<Imported> {
        let is_an_import = game.header().origin == Origin::Imported && game.is_imported();
        let fingerprint = is_an_import.then(|| Fingerprint::of(&game));
        let (id, key) = (id_of(&game), deal_key(game.setup()));
        let order = played_at.saturating_add(round as u64);
        let identity = Identity { id, home: NO_HOME, began: played_at, continues: None, order };
        if let Some(fingerprint) = &fingerprint
            && let Some((kept_id, path, likeness)) = self.find_copy(home, key, fingerprint)
        {
            return self.mend(home, kept_id, path, game, likeness, identity);
        } else if let Some(&is_own) = self.ownership.get(&id) {
            return Ok(Imported { id, is_new: false, is_mended: false, is_own });
        }

        let mut header = game.header().clone();
        header.identity.get_or_insert(identity);
        let is_own = is_an_import && self.claim(home, &mut header);
        let kind = game.setup().source().map_or(game.setup().kind().title(), Word::word);
        let name = format!("{}_{kind}_{id}.replay", dates::for_file_name(played_at));
        let path = home.paths().replays.join(name);
        self.write(home, &path, game.with_header(header))?;
        self.ownership.insert(id, is_own);
        if is_an_import {
            self.imports.entry(key).or_default().push(KeptImport { id, path, fingerprint });
        }
        Ok(Imported { id, is_new: true, is_mended: false, is_own })
    }

    /// An earlier release may have kept both players' copies, and then the exact one is returned.
    fn find_copy(
        &mut self,
        home: &Home,
        key: u32,
        wanted: &Fingerprint,
    ) -> Option<(Id, PathBuf, Likeness)> {
        let copies = self.imports.get_mut(&key)?.iter_mut().filter_map(|kept| {
            if kept.fingerprint.is_none() {
                kept.fingerprint = Some(Fingerprint::of(&home.storage.read_game(&kept.path).ok()?));
            }
            Some((kept.id, kept.path.clone(), kept.fingerprint.as_ref()?.compare(wanted)?))
        });
        copies.min_by_key(|(_, _, likeness)| !likeness.is_exact)
    }

    /// Brings a kept game up to date with a new reading of it. The game keeps its id and its file,
    /// and so its label and its star. The other player's copy gives it only its names.
    fn mend(
        &mut self,
        home: &mut Home,
        id: Id,
        path: PathBuf,
        game: Replay,
        likeness: Likeness,
        Identity { began, order, .. }: Identity,
    ) -> Result<Imported> {
        let kept = home.storage.read_game(&path)?.seen_from(Seat::One);
        let (old, key) = (kept.header(), deal_key(game.setup()));
        // A recording or a share code has checks, and may come from a reader that got it wrong.
        let is_a_new_reading = game.checks().is_empty();
        let is_replaced = is_a_new_reading && likeness.is_exact;
        let mut names = game.header().players.names().clone();
        if !is_a_new_reading || names == ["", ""] {
            names = old.players.names().clone();
        } else if likeness.is_swapped && !is_replaced {
            names.reverse();
        }
        let mended = if is_replaced { &game } else { &kept };
        // The name that the game was claimed under may have been on the wrong board.
        let names = names.each_ref().map(String::as_str);
        let own_name = &old.players.names()[old.players.own_seat];
        let was_own = self.ownership[&id];
        let own_seat = Players::named(names, Seat::One).seat_of(own_name).filter(|_| was_own);
        let players = Players::named(names, own_seat.unwrap_or_default());
        // A copy with no date, such as a share code, was given the day of its import.
        let with_the_earlier_date =
            |old: Identity| if began < old.began { Identity { began, order, ..old } } else { old };
        let identity = old.identity.map(with_the_earlier_date);
        let mut header = Header { identity, players, ..mended.header().clone() };
        let is_mended = mended.events() != kept.events()
            || mended.setup() != kept.setup()
            || names != *old.players.names();
        if self.claims_unnamed_games
            && game.header().players.names() == &["", ""]
            && !game.is_a_match()
        {
            header.players = Players::default();
        }
        let is_own = self.claim(home, &mut header) || was_own;
        if is_mended || header != *old {
            self.write(home, &path, mended.clone().with_header(header))?;
            self.ownership.insert(id, is_own);
            for import in self.imports.entry(key).or_default().iter_mut().filter(|it| it.id == id) {
                import.fingerprint = None;
            }
        }
        Ok(Imported { id, is_new: false, is_mended, is_own })
    }

    /// Makes the game the player's own if they took part in it, and returns whether they did.
    fn claim(&self, home: &Home, header: &mut Header) -> bool {
        let players = &header.players;
        let seated = match players.names().each_ref().map(String::as_str) {
            ["", ""] if self.claims_unnamed_games => {
                Some(Players::named([&self.player, ""], Seat::One))
            }
            names => players.seat_of(&self.player).map(|seat| Players::named(names, seat)),
        };
        let (Some(players), Some(identity)) = (seated, &mut header.identity) else { return false };
        (header.players, identity.home) = (players, home.owner.id());
        true
    }
}
