use crate::draw::for_canvas_and_list;
use crate::{Point, Rect, Size};

for_canvas_and_list!(
    impl<'a> Both {
        /// Sets the outermost pixels of `area`. [`Self::fill`] sets them all.
        pub fn stroke_rect(&mut self, area: Rect, color: u8) {
            self.within(area, move |canvas| {
                let Size { width, height } = area.size;
                let far = area.at + Point::new(i32::from(width) - 1, i32::from(height) - 1);
                for Point { x, y } in [area.at, far] {
                    canvas.fill(Rect::new(area.at.x, y, width, 1), color);
                    canvas.fill(Rect::new(x, area.at.y, 1, height), color);
                }
            });
        }
    }
);
