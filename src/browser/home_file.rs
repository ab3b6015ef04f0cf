//! A whole home as one zip file. It has the layout of a home on a desktop, so either can be opened
//! in the other.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::HOME;
use super::host::Host;
use crate::home::Messages;
use crate::home::paths::has_extension;
use crate::home::problem::Problem;

const MAX_UNPACKED_BYTES: u64 = 512 << 20;

pub(super) type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn write(host: &dyn Host) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // The quickest compression packs recordings nearly as well, and a large home holds up the page.
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for path in host.files_under(HOME).iter().filter(|it| !has_extension(it.as_ref(), "cache")) {
        let bytes = host.read(&format!("{HOME}/{path}")).map_err(io::Error::other)?;
        zip.start_file(path, options)?;
        zip.write_all(&bytes.unwrap_or_default())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Returns `None` unless the file is a zip of a home. A damaged member is left out with a warning.
pub(super) fn read(file: &[u8], messages: &Messages) -> Option<Result<Files, String>> {
    let zip = ZipArchive::new(Cursor::new(file)).ok()?;
    let marks_a_home =
        |name| ["home.json", "settings.toml"].iter().any(|it| Path::new(name).ends_with(it));
    let is_a_home = zip.file_names().any(marks_a_home);
    is_a_home.then(|| unpack(zip, messages))
}

fn unpack(mut zip: ZipArchive<Cursor<&[u8]>>, messages: &Messages) -> Result<Files, String> {
    let (mut files, mut bytes_left) = (Vec::new(), MAX_UNPACKED_BYTES);
    for n in 0..zip.len() {
        let entry =
            zip.by_index(n).map_err(|error| format!("the zip file cannot be read: {error}"))?;
        let Some(path) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let (mut bytes, size) = (Vec::new(), entry.size());
        bytes_left =
            bytes_left.checked_sub(size).ok_or("the home is over the limit of 512 MiB unpacked")?;
        // One byte more lets the reader reach the end, where the checksum is tested.
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(_) => files.push((path, bytes)),
            Err(error) => messages.warn(Problem::reading(&path, &error)),
        }
    }
    Ok(files)
}
