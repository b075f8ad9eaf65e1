use crate::{Canvas, DrawList, Point, Rect, Size};

impl Canvas<'_> {
    /// Sets the outermost pixels of `area`. [`Canvas::fill`] sets them all.
    pub fn stroke_rect(&mut self, area: Rect, color: u8) {
        let Size { width, height } = area.size;
        let mut canvas = self.clip(area);
        let far = area.at + Point::new(i32::from(width) - 1, i32::from(height) - 1);
        for Point { x, y } in [area.at, far] {
            canvas.fill(Rect::new(area.at.x, y, width, 1), color);
            canvas.fill(Rect::new(x, area.at.y, 1, height), color);
        }
    }
}

impl DrawList<'_> {
    /// As [`Canvas::stroke_rect`].
    pub fn stroke_rect(&mut self, area: Rect, color: u8) {
        self.paint(area, move |canvas| canvas.stroke_rect(area, color));
    }
}
