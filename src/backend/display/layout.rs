//! Where a frame goes on a panel.

use crate::{Rect, Size};

/// The one panel size whose pixels are twice as wide as tall: the RG99's and the RS-97's.
pub const TALL_PANEL: Size = Size::new(320, 480);

/// The size that a frame has on `panel` if the display shows each line twice, where that suits it.
pub fn undoubled(frame: Size, panel: Size) -> Option<Size> {
    let half = Size::new(panel.width, panel.height / 2);
    (panel == TALL_PANEL && frame.height <= half.height).then_some(half)
}

/// The size of the picture in the memory of a display that turns it, or the other way round.
pub fn turned(size: Size, quarter_turns: u8) -> Size {
    if quarter_turns % 2 == 1 { Size::new(size.height, size.width) } else { size }
}

/// The middle of `panel`, which the whole frame fills: enlarged by whole numbers if there is room,
/// and shrunk if not.
///
/// `is_halved` says that `frame` is only the even columns, each of which stands for two.
pub(super) fn picture(frame: Size, panel: Size, is_halved: bool) -> Rect {
    let is_tall = panel == TALL_PANEL;
    let [mut width, mut height, room_across, room_down] =
        [frame.width.max(1), frame.height.max(1), panel.width, panel.height].map(u32::from);
    let fits = width <= room_across && height <= room_down;
    // A frame that fits keeps all its pixels, even at the cost of its shape.
    width <<= u32::from(is_halved && !(fits && (is_tall || 2 * width > room_across)));
    height <<= u32::from(is_tall && !(fits && 2 * height > room_down));
    let share = |part: u32, whole: u32| part.checked_div(whole).unwrap_or(0);
    if fits {
        let zoom = share(room_across, width).min(share(room_down, height));
        (width, height) = (width * zoom, height * zoom);
    } else {
        let across = share(width.saturating_mul(room_down), height);
        let down = share(height.saturating_mul(room_across), width);
        // A multiple of 8 puts both edges between words.
        width = (across.saturating_add(4) & !7).max(8).min(room_across);
        height = down.max(1).min(room_down);
    }
    let margin = |room: u32, length: u32| (room - length) as i32 / 2;
    Rect::new(margin(room_across, width), margin(room_down, height), width as u16, height as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_doubled_enlarged_centred_or_shrunk_to_suit_the_panel() {
        for (frame, panel, expected) in [
            ((320, 240), (320, 240), Rect::new(0, 0, 320, 240)),
            ((320, 240), (320, 480), Rect::new(0, 0, 320, 480)),
            ((320, 240), (480, 320), Rect::new(80, 40, 320, 240)),
            ((320, 240), (1280, 720), Rect::new(160, 0, 960, 720)),
            ((320, 240), (240, 160), Rect::new(12, 0, 216, 160)),
            ((320, 240), (240, 240), Rect::new(0, 30, 240, 180)),
            ((320, 480), (320, 480), Rect::new(0, 0, 320, 480)),
            ((640, 480), (320, 480), Rect::new(0, 0, 320, 480)),
            ((400, 240), (320, 480), Rect::new(0, 48, 320, 384)),
        ] {
            let [frame, panel] = [frame, panel].map(|(width, height)| Size::new(width, height));
            assert_eq!(picture(frame, panel, false), expected, "{frame} on {panel}");
        }
    }

    #[test]
    fn even_columns_keep_the_shape_of_their_whole_frame() {
        let size = |width, height| picture(TALL_PANEL, Size::new(width, height), true).size;
        assert_eq!(size(320, 480), TALL_PANEL);
        assert_eq!(size(640, 480), Size::new(640, 480));
        assert_eq!(size(1920, 1080), Size::new(1280, 960));
        assert_eq!(size(320, 240), Size::new(320, 240));
    }
}
