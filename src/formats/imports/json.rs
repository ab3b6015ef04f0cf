//! Parsing a stranger's JSON with plain errors, and in not much more memory than its text takes.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::{damaged, too_large};
use crate::error::{Error, ErrorKind};

/// Real options and snapshots take a few kilobytes. Parsed, a list can take 16 times its text.
const MAX_SMALL_BYTES: usize = 1 << 20;

pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        match error.classify() {
            Category::Eof => Error::new(
                ErrorKind::Damaged,
                "the replay is cut off before its end; download or copy it again",
            ),
            Category::Syntax | Category::Io => damaged(format_args!(
                "it stops being JSON at line {line}, column {column}; download or copy it again"
            )),
            // The position is left out, because it counts from the start of one part of the file.
            Category::Data => damaged(
                error.to_string().trim_end_matches(&format!(" at line {line} column {column}")),
            ),
        }
    })
}

/// Parses a part of the file that is small in every real replay. `what` names it in the refusal.
pub(super) fn parse_small<'a, T: Deserialize<'a>>(
    json: &'a RawValue,
    what: &str,
) -> Result<T, Error> {
    if json.get().len() > MAX_SMALL_BYTES {
        return Err(too_large(&format!("1 MiB for {what}")));
    }
    parse(json.get())
}

/// The first `N` items of a list. The rest are skipped without being kept.
pub(super) struct FirstItems<T, const N: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for FirstItems<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(FirstItemsVisitor(PhantomData))
    }
}

struct FirstItemsVisitor<T, const N: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for FirstItemsVisitor<T, N> {
    type Value = FirstItems<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while items.len() < N {
            let Some(item) = list.next_element()? else { return Ok(FirstItems(items)) };
            items.push(item);
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(FirstItems(items))
    }
}
