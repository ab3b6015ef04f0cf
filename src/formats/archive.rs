//! Unpacking zip, gzip and tar files in memory, one member at a time and within the limits.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::limit::{Budget, read_limited};
use crate::error::{Error, ErrorKind};

/// A tar file names its format at this offset of its first header.
const TAR_MAGIC: (usize, &[u8]) = (257, b"ustar");
const TAR_HEADER_BYTES: u64 = 512;

/// One file of an archive, or why it could not be unpacked.
pub(super) struct Member {
    /// A gzip file of one replay gives no name.
    pub name: Option<String>,
    pub bytes: Result<Vec<u8>, Error>,
}

pub(super) fn is_archive(file: &[u8]) -> bool {
    is_zip(file) || is_gzip(file) || is_tar(file)
}

fn is_zip(file: &[u8]) -> bool {
    // The second signature starts a zip file that is empty.
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

fn is_gzip(file: &[u8]) -> bool {
    file.starts_with(b"\x1f\x8b")
}

fn is_tar(file: &[u8]) -> bool {
    let (offset, magic) = TAR_MAGIC;
    // The NULs that pad a header tell it from a text that has the same letters there.
    file.get(offset..).is_some_and(|rest| rest.starts_with(magic)) && file[offset - 1] == 0
}

/// Calls `visit` with each member whose name is wanted, in the archive's order.
pub(super) fn unpack(
    file: &[u8],
    is_wanted: fn(&str) -> bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(Member, &mut Budget) -> Result<(), Error>,
) -> Result<(), Error> {
    if is_zip(file) {
        return unpack_zip(file, is_wanted, budget, visit);
    }
    let mut stream: Box<dyn Read> =
        if is_gzip(file) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut start = Vec::new();
    stream.by_ref().take(TAR_HEADER_BYTES).read_to_end(&mut start).map_err(|_| damaged())?;
    let stream = start.as_slice().chain(stream);
    if is_tar(&start) {
        return unpack_tar(stream, is_wanted, budget, visit);
    }
    let bytes = read_member(stream, budget)?;
    visit(Member { name: None, bytes }, budget)
}

fn unpack_zip(
    file: &[u8],
    is_wanted: fn(&str) -> bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(Member, &mut Budget) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut zip = ZipArchive::new(Cursor::new(file)).map_err(|_| damaged())?;
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).filter(|name| is_wanted(name));
        let Some(name) = name.map(str::to_owned) else { continue };
        let bytes = match zip.by_index(index) {
            Ok(entry) => read_member(entry, budget)?,
            Err(ZipError::Io(_) | ZipError::InvalidArchive(_)) => Err(damaged()),
            Err(_) => Err(Error::invalid(
                "it has a password, or is packed by a method other than deflate; unpack it first",
            )),
        };
        visit(Member { name: Some(name), bytes }, budget)?;
    }
    Ok(())
}

fn unpack_tar(
    stream: impl Read,
    is_wanted: fn(&str) -> bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(Member, &mut Budget) -> Result<(), Error>,
) -> Result<(), Error> {
    // The whole stream counts, since even a member that is skipped has to be unpacked.
    let limit = budget.bytes_left() as u64 + 1;
    let mut stream = stream.take(limit);
    let visited = visit_tar_members(&mut stream, is_wanted, &mut |member| visit(member, budget));
    budget.spend_bytes((limit - stream.limit()) as usize)?;
    visited
}

fn visit_tar_members(
    stream: impl Read,
    is_wanted: fn(&str) -> bool,
    visit: &mut dyn FnMut(Member) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut tar = tar::Archive::new(stream);
    for entry in tar.entries().map_err(|_| damaged())? {
        let entry = entry.map_err(|_| damaged())?;
        let size = entry.size();
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if entry.header().entry_type().is_file() && is_wanted(&name) {
            let bytes = match read_unpacked(entry) {
                Ok(bytes) if (bytes.len() as u64) < size => Err(damaged()),
                bytes => bytes,
            };
            visit(Member { name: Some(name), bytes })?;
        }
    }
    // A gzip file's checksum is tested only at its end.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop).map_err(|_| damaged())
}

/// The outer error means that the budget is spent, and the inner one that only this member failed.
fn read_member(member: impl Read, budget: &mut Budget) -> Result<Result<Vec<u8>, Error>, Error> {
    let mut counted = member.take(u64::MAX);
    let bytes = read_unpacked(&mut counted);
    budget.spend_bytes((u64::MAX - counted.limit()) as usize)?;
    Ok(bytes)
}

fn read_unpacked(member: impl Read) -> Result<Vec<u8>, Error> {
    read_limited(member).map_err(|error| match error.kind() {
        ErrorKind::TooLarge => error.after("unpacked, "),
        _ => damaged(),
    })
}

fn damaged() -> Error {
    Error::new(ErrorKind::Damaged, "the archive is damaged or cut off; download or pack it again")
}
