//! `verify --junit`: the report that CI systems show, with a test case for each file.

use std::io;
use std::path::{Path, PathBuf};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::verify_report::{FileResult, FileStatus, Totals};
use crate::app::paths::shown;

type Xml = Writer<Vec<u8>>;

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
            .with_attribute(("name", "blocktape verify"))
            .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
            .write_inner_content(|xml| {
                outcomes.iter().try_for_each(|(path, it)| write_case(xml, path, it))
            })
            .map(drop)
    })?;
    Ok(())
}

fn write_case(xml: &mut Xml, path: &Path, outcome: &FileResult) -> io::Result<()> {
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let (file, folder, name) =
        (shown(path), shown(folder), shown(path.file_name().map_or(path, Path::new)));
    let case = xml.create_element("testcase").with_attributes([
        ("classname", folder.as_str()),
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
