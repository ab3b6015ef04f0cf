use super::*;
use crate::render::Colour;

fn linear_channels(colour: Colour) -> [f64; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels.map(|it| ((f64::from(it) / 255.0 + 0.055) / 1.055).powf(2.4))
}

/// The contrast ratio of the Web Content Accessibility Guidelines, which ask for 4.5 in text.
fn contrast(a: Colour, b: Colour) -> f64 {
    let [a, b] =
        [a, b].map(linear_channels).map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    a.max(b) / a.min(b)
}

fn distance(a: Colour, b: Colour) -> u32 {
    a.to_be_bytes().into_iter().zip(b.to_be_bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

#[test]
fn every_built_in_theme_has_readable_text_and_pieces_that_differ() {
    for (name, file) in BUILT_IN {
        let (it, warnings) = read(file.as_bytes());
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
        for ink in [it.text, it.label, it.highlight, it.good, it.bad, it.note] {
            for paper in [it.background, it.well] {
                assert!(contrast(ink, paper) >= 4.5, "{name}: {ink:06x} on {paper:06x}");
            }
        }
        for paper in [it.warning_box, it.note_box] {
            assert!(contrast(it.text, paper) >= 4.5, "{name}: text on {paper:06x}");
        }
        for (n, &piece) in it.pieces.iter().enumerate() {
            assert!(contrast(piece, it.well) >= 3.0, "{name}: {piece:06x}");
            let mut others = it.pieces[..n].iter().chain([&it.garbage]);
            assert!(
                it.patterns || others.all(|&other| distance(piece, other) >= 60),
                "{name}: {piece:06x}"
            );
        }
    }
}

#[test]
fn colours_are_read_as_people_type_them() {
    let file = "\u{feff}[theme]\r\nWell = #102030 # deep\r\nrim='#FA0'\r\nT = “a1b2c3”\r\nnote-box = 0x000001\r\npatterns = yes\r\n";
    let (theme, warnings) = read(file.as_bytes());
    assert!(warnings.is_empty(), "{warnings:?}");
    let colours = [theme.well, theme.rim, theme.pieces[5], theme.note_box, theme.text];
    assert_eq!((colours, theme.patterns), ([0x102030, 0xffaa00, 0xa1b2c3, 1, 0xffffff], true));
}

#[test]
fn a_bad_line_is_named_and_the_others_count() {
    let (theme, warnings) =
        read(b"wel = \"#000000\"\nrim = \"red\"\ngrid = \"#123456\"\nnonsense here\ntext =");
    assert_eq!(theme, Theme { grid: 0x123456, ..Theme::NIGHT });
    assert_eq!(warnings.keys().copied().collect::<Vec<_>>(), [1, 2, 4, 5]);
    assert!(
        warnings[&1].contains("well") && warnings[&2].contains("a colour such as"),
        "{warnings:?}"
    );
}

#[test]
fn text_that_cannot_be_read_is_refused() {
    let (theme, warnings) = read(b"rim = '#111'\nbackground = '#f8f8f8'");
    assert_eq!(theme, Theme { rim: 0x111111, ..Theme::NIGHT });
    assert!(warnings[&2].contains("too like background"));
}
