//! A whole home as one zip file. It has the layout of a home on a desktop, so either can be opened in the other.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::{BrowserDisk, HOME};
use crate::formats::MAX_FILE_BYTES;
use crate::home::disk::Disk;
use crate::home::paths::has_extension;
use crate::home::problem::Problem;
use crate::home::{Home, SavedHome};

pub(super) fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04")
}

pub(super) fn write(disk: &BrowserDisk) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in disk.paths().iter().filter(|path| !has_extension(path, "cache")) {
        zip.start_file_from_path(
            path.strip_prefix(HOME).unwrap_or(path),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(&disk.read(path)?.unwrap_or_default())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Adds its files to the home, and returns how many there were. One that is damaged gets a warning.
pub(super) fn read(file: &[u8], home: &mut Home) -> Result<usize, String> {
    let mut zip =
        ZipArchive::new(Cursor::new(file)).map_err(|_| "the zip file is damaged or cut off")?;
    if zip.decompressed_size().is_none_or(|size| size > MAX_FILE_BYTES as u128) {
        return Err("the zip file is over the limit of 64 MiB unpacked".to_owned());
    }
    let mut files = Vec::new();
    for n in 0..zip.len() {
        let entry =
            zip.by_index(n).map_err(|error| format!("the zip file cannot be read: {error}"))?;
        let Some(path) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let (mut bytes, size) = (Vec::new(), entry.size());
        // One byte more lets it reach the end, where its checksum is tested.
        let read = entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Problem::reading(&path, &error));
        match read {
            Ok(_) => files.push((path, bytes)),
            Err(problem) => home.messages().warn(problem),
        }
    }
    let restored = home.restore(&SavedHome::new(files), true, 0);
    restored.problems.iter().for_each(|problem| home.messages().warn(problem));
    let count = restored.files;
    if count > 0 { Ok(count) } else { Err("the zip file holds no blocktape home".to_owned()) }
}
