//! Colours, as `0x00RRGGBB`.

pub(crate) type Colour = u32;

pub(super) const BLACK: Colour = 0;
pub(super) const WHITE: Colour = 0xffffff;
/// A terminal's background may be light or dark, and this grey shows on both.
pub(super) const MID_GREY: Colour = 0x646464;

/// Returns `over` laid on `under` with an alpha out of 255.
pub(super) fn blend(under: Colour, over: Colour, alpha: u32) -> Colour {
    // Red and blue share one multiplication. Adding the high byte back in divides by 255, rounded.
    let channels = |under: Colour, over: Colour| {
        let sum = (under & 0xff00ff) * (255 - alpha) + (over & 0xff00ff) * alpha + 0x800080;
        (sum + (sum >> 8 & 0xff00ff)) >> 8 & 0xff00ff
    };
    channels(under, over) | channels(under >> 8, over >> 8) << 8
}

/// Returns black or white, whichever stands out on this colour.
pub(super) fn ink_for(colour: Colour) -> Colour {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1000 { BLACK } else { WHITE }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_rounds_each_channel_to_the_nearest() {
        for (value, alpha) in (0..256).flat_map(|value| (0..256).map(move |alpha| (value, alpha))) {
            let wanted = (value * (255 - alpha) + 200 * alpha + 127) / 255;
            assert_eq!(blend(value * 0x010101, 0xc8c8c8, alpha), wanted * 0x010101);
        }
    }
}
