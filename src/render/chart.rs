//! The small bar chart that `review` prints, and the scaling that it shares with the screens' plots.

/// A printed chart has at most this many bars.
pub(crate) const BARS: usize = 30;
const FULL: u8 = 100;
/// The lowest value still gets this much of a bar.
const LOWEST: f64 = 20.0;
/// A chart spans at least this share of its highest value, or chance would look like progress.
pub(super) const LEAST_SPAN: f64 = 0.1;
const TEXT_ROWS: usize = 3;
/// Each character of text shows this many steps.
const TOPS: [char; 4] = [' ', '.', ':', '#'];

fn least_and_most(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::INFINITY, 0.0), |(least, most), &it| (least.min(it), most.max(it)))
}

/// Heights from the lowest value to the highest, since it is the changes that matter.
pub(crate) fn bars(values: &[f64]) -> Vec<u8> {
    let (least, most) = least_and_most(values);
    let range = most - least;
    let span = range.max(most * LEAST_SPAN);
    let bottom = least - (span - range) / 2.0;
    let share = |value: f64| if range > 0.0 { (value - bottom) / span } else { 0.5 };
    values.iter().map(|&value| (LOWEST + (f64::from(FULL) - LOWEST) * share(value)) as u8).collect()
}

/// Such as `1.2 to 3.4`.
pub(crate) fn range(values: &[f64], decimals: usize) -> String {
    let (least, most) = least_and_most(values);
    format!("{least:.decimals$} to {most:.decimals$}")
}

/// The means of at most this many runs of values.
pub(crate) fn condensed(values: &[f64], most: usize) -> Vec<f64> {
    let runs = most.min(values.len());
    let run = |n: usize| &values[n * values.len() / runs..(n + 1) * values.len() / runs];
    (0..runs).map(run).map(|run| run.iter().sum::<f64>() / run.len() as f64).collect()
}

/// Top first, a character for each bar.
pub(crate) fn text_rows(bars: &[u8]) -> Vec<String> {
    let steps = TOPS.len() - 1;
    let character = |bar: u8, row: usize| {
        let height = (usize::from(bar) * TEXT_ROWS * steps).div_ceil(FULL.into());
        TOPS[height.saturating_sub(row * steps).min(steps)]
    };
    let rows = if bars.is_empty() { 0 } else { TEXT_ROWS };
    (0..rows).rev().map(|row| bars.iter().map(|&bar| character(bar, row)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_change_fills_the_height_and_a_slight_one_does_not() {
        assert_eq!(bars(&[40.0, 50.0, 60.0]), [20, 60, 100]);
        assert_eq!(bars(&[143.0, 144.0]), [57, 62]);
        assert_eq!(bars(&[7.0, 7.0]), [60, 60]);
        assert_eq!(bars(&[0.0]), [60]);
    }
}
