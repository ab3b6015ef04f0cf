//! A stack in a vector register, with a lane for each column.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

/// These describe a float: where its exponent starts, and the exponent of the number 1.
const EXPONENT_SHIFT: u32 = 23;
const EXPONENT_OF_ONE: i32 = 127;

/// Returns the height of each column, which must be under 25. Few processors can count leading zeros
/// in a vector, but all can make a float, whose exponent says the same.
#[inline(always)]
pub(super) fn heights<S: Simd>(columns: i32x16<S>) -> i32x16<S> {
    let exponents = columns.to_float::<f32x16<S>>().bitcast::<i32x16<S>>() >> EXPONENT_SHIFT;
    (exponents - (EXPONENT_OF_ONE - 1)).max(0)
}

/// Returns a bit for each row below each of these heights.
#[inline(always)]
pub(super) fn rows_below<S: Simd>(heights: i32x16<S>) -> i32x16<S> {
    let power_of_two = (heights + EXPONENT_OF_ONE) << EXPONENT_SHIFT;
    power_of_two.bitcast::<f32x16<S>>().to_int::<i32x16<S>>() - 1
}

/// Returns a bit for each lane that is not zero.
#[inline(always)]
pub(super) fn lanes_in_use<S: Simd>(lanes: i32x16<S>) -> u32 {
    lanes.simd_ne(0).to_bitmask() as u32
}

/// Returns the numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn set_bits(bits: u32) -> SetBits {
    SetBits(bits)
}

pub(super) struct SetBits(u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZeroU32::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize)
    }
}
