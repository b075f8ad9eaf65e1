//! Shapes, panels and single pixels, as methods of `Canvas` and `DrawList`.

mod ellipse;
mod nine_slice;
mod pixels;
mod polygon;
mod rectangle;
