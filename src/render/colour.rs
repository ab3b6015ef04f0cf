//! Colours, as `0x00RRGGBB`.

pub(crate) type Colour = u32;

pub(super) const BLACK: Colour = 0;
pub(super) const WHITE: Colour = 0xffffff;
/// A terminal's background may be light or dark, and this grey shows on both.
pub(super) const MID_GREY: Colour = 0x646464;

/// Returns `over` laid on `under` with an alpha out of 255.
pub(super) fn blend(under: Colour, over: Colour, alpha: u32) -> Colour {
    let channel = |shift: u32| {
        let (under, over) = (under >> shift & 0xff, over >> shift & 0xff);
        ((under * (255 - alpha) + over * alpha + 127) / 255) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// Returns black or white, whichever stands out on this colour.
pub(super) fn ink_for(colour: Colour) -> Colour {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1000 { BLACK } else { WHITE }
}
