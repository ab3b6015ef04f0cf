//! The evaluation: a network with one hidden layer, which says how much more a position will earn
//! than a usual one.
//!
//! It works in whole numbers and in a fixed order, so every machine gets the same bits.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::features::{FAMILIES, Features, INPUTS};

pub(in crate::search) const UNITS: usize = 32;
/// A weight is a whole number of these parts of one.
pub(in crate::search) const SCALE: f32 = 2048.0;
/// A file of weights starts with this, and then the name and size of each family of inputs that it
/// has. After that line come a row for each input, and then the output. The weights are zigzag
/// encoded, with all their low bytes before all their high ones, which makes the page 55 kB smaller.
const HEADER: &str = "blocktape weights, 32 units, inputs ";

/// A row has a weight for each unit. It is aligned, so that it fills one line of the cache.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(in crate::search) struct Row(pub [i16; UNITS]);

#[derive(Clone)]
pub(crate) struct Network {
    /// What each fact adds to each unit.
    pub(in crate::search) rows: Vec<Row>,
    /// What each unit adds to the value, where it is above zero.
    pub(in crate::search) output: Row,
}

impl Network {
    /// Reads a file of weights. A family of inputs that the file lacks has no effect.
    pub fn from_bytes(file: &[u8]) -> Result<Self, &'static str> {
        const DAMAGED: &str = "the file of weights is cut off or damaged";
        let mut parts = file.splitn(2, |&byte| byte == b'\n');
        let names = parts.next().and_then(|line| str::from_utf8(line).ok()?.strip_prefix(HEADER));
        let names = names.ok_or("it is not a file of blocktape's weights")?;
        let body =
            parts.next().filter(|body| body.len().is_multiple_of(2 * UNITS)).ok_or(DAMAGED)?;
        let (lows, highs) = body.split_at(body.len() / 2);
        let mut stored = lows.chunks(UNITS).zip(highs.chunks(UNITS)).map(|(lows, highs)| {
            let zigzag = |n: usize| u16::from_le_bytes([lows[n], highs[n]]);
            Row(std::array::from_fn(|n| (zigzag(n) >> 1) as i16 ^ -((zigzag(n) & 1) as i16)))
        });
        let mut rows = vec![Row::default(); INPUTS];
        for name in names.split(' ') {
            let family = FAMILIES.iter().find(|family| family.label() == name);
            let family =
                family.ok_or("the weights were trained for other inputs; train them afresh")?;
            for row in &mut rows[family.inputs()] {
                *row = stored.next().ok_or(DAMAGED)?;
            }
        }
        match (stored.next(), stored.next()) {
            (Some(output), None) => Ok(Self { rows, output }),
            _ => Err(DAMAGED),
        }
    }

    /// Writes a file of weights, which leaves out the families that have no effect.
    #[cfg(any(feature = "tuning", test))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let used = FAMILIES
            .iter()
            .filter(|it| self.rows[it.inputs()].iter().any(|row| *row != Row::default()));
        let names: Vec<String> = used.clone().map(|family| family.label()).collect();
        let rows = used.flat_map(|family| &self.rows[family.inputs()]).chain([&self.output]);
        let weights =
            rows.flat_map(|row| row.0).map(|weight| ((weight << 1) ^ (weight >> 15)).to_le_bytes());
        let body = weights.clone().map(|[low, _]| low).chain(weights.map(|[_, high]| high));
        format!("{HEADER}{}\n", names.join(" ")).bytes().chain(body).collect()
    }

    #[inline(always)]
    pub(super) fn value<S: Simd>(&self, simd: S, features: &Features) -> f32 {
        let mut units = i16x32::splat(simd, 0);
        for &fact in features.facts() {
            units =
                units.saturating_add(i16x32::load_array_ref(simd, &self.rows[usize::from(fact)].0));
        }
        let output = i16x32::load_array_ref(simd, &self.output.0);
        units.max(0).pairwise_dot_product(output).reduce_sum() as f32 / (SCALE * SCALE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_for_other_inputs_are_refused_and_so_is_a_file_that_is_cut_off() {
        let file = include_bytes!("weights/dig.bin");
        let reloaded = Network::from_bytes(&Network::from_bytes(file).unwrap().to_bytes()).unwrap();
        assert!(reloaded.rows == Network::from_bytes(file).unwrap().rows);
        let stale = [HEADER.as_bytes(), b"height:22\n"].concat();
        assert!(Network::from_bytes(&stale).is_err_and(|why| why.contains("other inputs")));
        for len in [file.len() - 2, file.len() - 2 * UNITS] {
            assert!(Network::from_bytes(&file[..len]).is_err_and(|why| why.contains("cut off")));
        }
    }
}
