//! What is kept between games: recordings, scores and settings. It reaches them only through the
//! [`Disk`](disk::Disk) that it is handed.

mod accuracy;
mod best;
mod catalogue;
pub(crate) mod dates;
pub(crate) mod disk;
mod exports;
mod imported;
mod index;
mod json_file;
mod keeping;
mod labels;
mod ledger;
mod levels;
mod menu_choices;
mod messages;
mod migrate;
pub(crate) mod paths;
pub(crate) mod problem;
mod puzzles;
mod ranking;
mod recall;
mod recording_file;
#[cfg(feature = "browser")]
mod restoring;
mod results;
mod scores;
pub(crate) mod settings;
mod shelf;
mod store;
mod summary;
mod tally;
mod tape;
mod trash;

pub(crate) use accuracy::Accuracy;
pub(crate) use best::Best;
pub(crate) use catalogue::{Catalogue, Filter};
pub(crate) use imported::{Imported, Importer};
pub(crate) use labels::{Label, MAX_NAME_CHARACTERS};
pub(crate) use levels::LevelRecord;
pub(crate) use menu_choices::MenuChoices;
pub(crate) use messages::Messages;
pub(crate) use paths::Paths;
pub(crate) use ranking::{RankFacts, TABLES, why_unranked};
pub(crate) use recording_file::Destination;
pub(crate) use results::Rank;
pub(crate) use scores::Scores;
pub(crate) use shelf::{Recording, Shelf};
pub(crate) use store::Store;
pub(crate) use summary::{PuzzleResult, Summary, WORTHWHILE_PIECES, daily_setup, id_of, is_daily};
pub(crate) use tally::{puzzle_id, training_id};
pub(crate) use tape::Tape;
pub(crate) use trash::KEPT_DAYS;
