//! `verify --junit`: the report that CI systems show, with a test case for each file.

use std::io;
use std::path::{Component, Path, PathBuf};

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::verify_report::{FileResult, FileStatus, Totals};
use crate::app::files;
use crate::app::paths::{is_standard_stream, shown};

const SUITE_NAME: &str = "blocktape verify";

type Xml = Writer<Vec<u8>>;

/// Whether the file is a report that `verify` wrote, and so may be replaced without `--force`.
pub(super) fn is_own_report(path: &Path) -> bool {
    !is_standard_stream(path)
        && path.is_file()
        && files::read(path).is_ok_and(|xml| has_only_our_suite(&xml))
}

/// A report that has been merged with other programs' suites is no longer ours.
fn has_only_our_suite(xml: &[u8]) -> bool {
    let (mut reader, mut tags_seen) = (Reader::from_reader(xml), 0);
    loop {
        let tag = match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) => return tags_seen >= 2,
            Ok(Event::Text(text)) if tags_seen == 0 && !text.trim_ascii().is_empty() => {
                return false;
            }
            Ok(_) => continue,
            Err(_) => return false,
        };
        let is_ours = match (tags_seen, tag.name().as_ref()) {
            (0, b"testsuites") => true,
            (1, b"testsuite") => {
                let name = tag.try_get_attribute("name").ok().flatten();
                name.is_some_and(|name| *name.value == *SUITE_NAME.as_bytes())
            }
            (2.., b"testcase" | b"failure" | b"skipped" | b"error") => true,
            _ => false,
        };
        if !is_ours {
            return false;
        }
        tags_seen += 1;
    }
}

pub(super) fn report(outcomes: &[(PathBuf, FileResult)]) -> Vec<u8> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    write_report(&mut xml, outcomes).expect("writing into memory cannot fail");
    [xml.into_inner(), b"\n".into()].concat()
}

fn write_report(xml: &mut Xml, outcomes: &[(PathBuf, FileResult)]) -> io::Result<()> {
    let Totals { failed, known_failures, errors, .. } = Totals::of(outcomes);
    let counts = [
        ("tests", outcomes.len()),
        ("failures", failed),
        ("errors", errors),
        ("skipped", known_failures),
    ]
    .map(|(name, count)| (name, count.to_string()));
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").write_inner_content(|xml| {
        xml.create_element("testsuite")
            .with_attribute(("name", SUITE_NAME))
            .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
            .write_inner_content(|xml| {
                outcomes.iter().try_for_each(|(path, it)| write_case(xml, path, it))
            })
            .map(drop)
    })?;
    Ok(())
}

/// Returns the file's folders joined by dots, as in `replays.modern`, since CI systems group cases
/// by the dotted parts. A file in the current folder gets the program's name.
fn class_name(path: &Path) -> String {
    let components = path.parent().into_iter().flat_map(Path::components);
    let folders: Vec<String> = components
        .filter(|it| matches!(it, Component::Normal(_)))
        .map(|folder| shown(Path::new(&folder)).replace('.', "_"))
        .collect();
    if folders.is_empty() { "blocktape".to_owned() } else { folders.join(".") }
}

fn write_case(xml: &mut Xml, path: &Path, outcome: &FileResult) -> io::Result<()> {
    let (file, name) = (shown(path), shown(path.file_name().map_or(path, Path::new)));
    let case = xml.create_element("testcase").with_attributes([
        ("classname", class_name(path).as_str()),
        ("name", &name),
        ("file", &file),
    ]);
    let element = match outcome.status() {
        FileStatus::Passed | FileStatus::Blessed => return case.write_empty().map(drop),
        FileStatus::Failed => "failure",
        FileStatus::KnownFailure => "skipped",
        FileStatus::Error => "error",
    };
    let text = outcome.complaints(&file, false);
    let message = ("message", text.lines().next().unwrap_or_default());
    case.write_inner_content(|xml| {
        xml.create_element(element)
            .with_attribute(message)
            .write_text_content(BytesText::new(&text))
            .map(drop)
    })?;
    Ok(())
}
