use super::Animator;
use crate::draw::for_canvas_and_list;
use crate::{Clx, Flip, Ink, Point, Sprite};

impl Animator {
    /// The sprite to show, and its top-left corner, as [`Frame::corner`](super::Frame::corner)
    /// gives it. `Canvas::outline` takes both.
    pub fn place<'a>(&self, art: Clx<'a>, at: Point, flip: Flip) -> (Sprite<'a>, Point) {
        let frame = self.frame();
        let sprite = art.sprite(frame.sprite);
        (sprite, frame.corner(at, sprite.size(), flip))
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws the frame of `art` that `animator` has reached, with its pivot at `at`, or without one
        /// its top-left corner.
        pub fn animate(
            &mut self,
            art: Clx<'a>,
            animator: &Animator,
            at: Point,
            ink: Ink<'a>,
            flip: Flip,
        ) {
            let (sprite, corner) = animator.place(art, at, flip);
            self.draw_flipped(sprite, corner, ink, flip);
        }
    }
);
