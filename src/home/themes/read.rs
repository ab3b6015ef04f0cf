//! What the lines of a theme's file mean.

use std::collections::BTreeMap;

use crate::home::settings::{Assignment, Document, parse_switch};
use crate::render::{Colour, Theme};
use crate::text::{quoted, suggestion};

const PATTERNS: &str = "patterns";

/// Returns the theme, and a warning for each bad line, by its number. Whatever the file leaves out
/// or gets wrong is as in the default theme.
pub(super) fn read(file: &[u8]) -> (Theme, BTreeMap<usize, String>) {
    let (document, mut theme) = (Document::parse(file), Theme::NIGHT);
    let line_of = |offset: usize| 1 + document.text[..offset].matches('\n').count();
    let errors = document.errors.iter().map(|(offset, error)| (line_of(*offset), error.clone()));
    let mut warnings: BTreeMap<usize, String> = errors.collect();
    for assignment in &document.assignments {
        // TOML takes a colour without quotes for a comment, so the value is read from the line itself.
        let rest = &document.text[assignment.value.start
            ..document.line_at(assignment.start).end.max(assignment.value.start)];
        let value = assignment.items.first().filter(|it| !it.is_empty()).map(String::as_str);
        let value = value.or(rest.split_whitespace().next()).unwrap_or_default();
        match assign(&mut theme, &assignment.name, value.trim()) {
            Ok(()) => warnings.remove(&line_of(assignment.start)),
            Err(warning) => warnings.insert(line_of(assignment.start), warning),
        };
    }
    let sets_the_text =
        |it: &&Assignment| ["text", "background"].contains(&it.name.to_lowercase().as_str());
    if let Some(last) =
        document.assignments.iter().rfind(sets_the_text).filter(|_| is_unreadable(&theme))
    {
        warnings.insert(
            line_of(last.start),
            "text is too like background to be read, so both keep their defaults".to_owned(),
        );
        (theme.text, theme.background) = (Theme::NIGHT.text, Theme::NIGHT.background);
    }
    (theme, warnings)
}

/// A player could not find their way back to the settings in such a theme.
fn is_unreadable(theme: &Theme) -> bool {
    const LEAST_DIFFERENCE: u8 = 32;
    let mut channels = theme.text.to_be_bytes().into_iter().zip(theme.background.to_be_bytes());
    channels.all(|(text, background)| text.abs_diff(background) < LEAST_DIFFERENCE)
}

fn assign(theme: &mut Theme, typed_name: &str, value: &str) -> Result<(), String> {
    let name = typed_name.to_lowercase().replace('-', "_");
    let refusal =
        |allowed: &str| format!("{typed_name} is {}, but must be {allowed}", quoted(value));
    if name == PATTERNS {
        theme.patterns = parse_switch(value).ok_or_else(|| refusal("true or false"))?;
        return Ok(());
    }
    let colours = theme.named_colours();
    let Some(place) = colours.iter().position(|(known, _)| *known == name) else {
        let known = colours.iter().map(|(name, _)| *name).chain([PATTERNS]);
        return Err(format!(
            "unknown name {}; {}",
            quoted(typed_name),
            suggestion(name.as_bytes(), known)
        ));
    };
    *colours[place].1 =
        parse_colour(value).ok_or_else(|| refusal("a colour such as \"#ffb000\""))?;
    Ok(())
}

/// Reads `#rrggbb` or `#rgb`, with or without the `#`.
fn parse_colour(text: &str) -> Option<Colour> {
    let digits =
        text.trim_start_matches('#').trim_start_matches("0x").chars().map(|it| it.to_digit(16));
    match digits.collect::<Option<Vec<u32>>>()?.as_slice() {
        digits @ [_, _, _] => {
            Some(digits.iter().fold(0, |colour, digit| (colour << 8) | (digit * 17)))
        }
        digits @ [_, _, _, _, _, _] => {
            Some(digits.iter().fold(0, |colour, digit| colour << 4 | digit))
        }
        _ => None,
    }
}
