//! Where a frame goes on a panel.

use crate::{Point, Rect, Size};

/// The one panel size whose pixels are twice as wide as tall: the RG99's and the RS-97's.
pub const TALL_PANEL: Size = Size::new(320, 480);

/// The size that a frame has on `panel` if the display shows each line twice, where that suits it.
pub fn undoubled(frame: Size, panel: Size) -> Option<Size> {
    let half = Size::new(panel.width, panel.height / 2);
    (panel == TALL_PANEL && frame.height <= half.height).then_some(half)
}

/// A frame centred on a panel: enlarged by whole numbers if there is room, and cropped if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The part of the frame that shows.
    pub visible: Rect,
    /// The panel's pixels for one of the frame's.
    pub scale: Size,
    /// The top-left corner of the picture on the panel.
    pub at: Point,
}

impl Layout {
    /// `is_halved` says that `frame` is only the even columns, each of which stands for two.
    pub fn new(frame: Size, panel: Size, is_halved: bool) -> Self {
        let widens = is_halved && panel != TALL_PANEL && panel.width / 2 >= frame.width;
        let columns = if widens { 2 } else { 1 };
        let lines = if undoubled(frame, panel).is_some() { 2 } else { 1 };
        let fit = |panel: u16, frame: u16| panel / frame.max(1);
        let zoom = fit(panel.width / columns, frame.width)
            .min(fit(panel.height / lines, frame.height))
            .max(1);
        let scale = Size::new(zoom * columns, zoom * lines);
        let (width, height) = (frame.width.min(panel.width), frame.height.min(panel.height));
        let margin = |outer: u16, inner: u16| i32::from(outer - inner) / 2;
        Self {
            visible: Rect::new(
                margin(frame.width, width),
                margin(frame.height, height),
                width,
                height,
            ),
            scale,
            at: Point::new(
                margin(panel.width, width * scale.width),
                margin(panel.height, height * scale.height),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_doubled_scaled_centred_or_cropped_to_suit_the_panel() {
        let whole = Rect::new(0, 0, 320, 240);
        for (panel, visible, scale, at) in [
            ((320, 240), whole, (1, 1), (0, 0)),
            ((320, 480), whole, (1, 2), (0, 0)),
            ((480, 320), whole, (1, 1), (80, 40)),
            ((1280, 720), whole, (3, 3), (160, 0)),
            ((240, 160), Rect::new(40, 40, 240, 160), (1, 1), (0, 0)),
        ] {
            let (scale, at) = (Size::new(scale.0, scale.1), Point::new(at.0, at.1));
            let layout = Layout::new(whole.size, Size::new(panel.0, panel.1), false);
            assert_eq!(layout, Layout { visible, scale, at });
        }
        assert_eq!(Layout::new(TALL_PANEL, TALL_PANEL, false).scale, Size::new(1, 1));
    }

    #[test]
    fn even_columns_keep_the_shape_of_their_whole_frame() {
        let scale = |width, height| Layout::new(TALL_PANEL, Size::new(width, height), true).scale;
        assert_eq!(scale(320, 480), Size::new(1, 1));
        assert_eq!(scale(640, 480), Size::new(2, 1));
        assert_eq!(scale(1920, 1080), Size::new(4, 2));
    }
}
