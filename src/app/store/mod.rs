//! What is kept between games: recordings, scores and settings.

mod best;
mod browsing;
mod catalogue;
mod changes;
mod folders;
mod growing;
mod in_use;
mod index;
mod keeper;
mod labels;
mod ledger;
mod puzzles;
mod remembered;
mod scores;
pub(crate) mod settings;
mod shelf;
mod spare;
mod summary;
mod syncer;
mod tally;
mod tape;

pub(super) use best::{Best, TABLES, why_unranked};
pub(super) use catalogue::{Catalogue, Filter};
pub(super) use folders::Home;
pub(super) use growing::Destination;
pub(super) use keeper::Store;
pub(super) use labels::{Label, Labels, MAX_NAME_CHARACTERS};
pub(super) use puzzles::puzzles_in;
pub(super) use remembered::Remembered;
pub(super) use scores::Scores;
pub(super) use shelf::{Shelf, WORTHWHILE_PIECES};
pub(super) use summary::{Summary, daily_setup, id_of, is_daily};
pub(super) use tally::{Tally, puzzle_id};
pub(super) use tape::Tape;
