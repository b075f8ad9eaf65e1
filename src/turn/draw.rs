use super::placement::Placement;
use super::{Raster, Turn};
use crate::draw::for_canvas_and_list;
use crate::machine::affine::{self, Axis, Rows};
use crate::{Canvas, Ink, Point, Rect, Surface};

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws `raster` as it is, with its top-left corner at `at`.
        pub fn draw_raster(
            &mut self,
            raster: impl Into<Raster<&'a [u8]>>,
            at: Point,
            ink: Ink<'a>,
        ) {
            let raster = raster.into();
            let placement = Placement::straight(raster.size(), at);
            self.draw_placed(Rect { at, size: raster.size() }, raster, placement, ink);
        }

        /// Draws `raster` turned and scaled. Before the turn, its top-left corner is at `at`.
        ///
        /// Each pixel shows the texel that is under its centre. Quarter turns and whole scales are
        /// exact up to a drawn size of 8,192 pixels. A picture under half a pixel thick may not show.
        pub fn draw_turned(
            &mut self,
            raster: impl Into<Raster<&'a [u8]>>,
            at: Point,
            turn: Turn,
            ink: Ink<'a>,
        ) {
            let raster = raster.into();
            if let Some((placement, area)) = Placement::new(raster.size(), at, &turn, self.bounds())
            {
                self.draw_placed(area, raster, placement, ink);
            }
        }

        /// As [`Self::draw_turned`], but `at` is where the pivot goes: the centre, unless the turn
        /// names another.
        pub fn draw_centered(
            &mut self,
            raster: impl Into<Raster<&'a [u8]>>,
            at: Point,
            turn: Turn,
            ink: Ink<'a>,
        ) {
            let raster = raster.into();
            self.draw_turned(raster, at - turn.pivot_in(raster.size()), turn, ink);
        }

        #[inline(always)]
        fn draw_placed(
            &mut self,
            area: Rect,
            raster: Raster<&'a [u8]>,
            placement: Placement,
            ink: Ink<'a>,
        ) {
            self.within(area, move |canvas| canvas.fill_placed(raster, &placement, ink));
        }
    }
);

impl Canvas<'_> {
    #[inline(never)]
    fn fill_placed(&mut self, raster: Raster<&[u8]>, placement: &Placement, ink: Ink<'_>) {
        self.paint(|surface, corner| {
            parallelogram(surface, raster, placement.axes_from(corner), ink)
        });
    }
}

#[inline(always)]
pub(super) fn parallelogram(
    surface: &mut Surface<&mut [u8]>,
    raster: Raster<&[u8]>,
    axes: [Axis; 2],
    ink: Ink<'_>,
) {
    let (size, pitch) = (surface.size(), surface.pitch());
    raster.planes(ink, |source| {
        let target =
            Rows { bytes: surface.bytes_mut(), pitch, width: size.width, height: size.height };
        affine::parallelogram(target, source, axes);
    });
}
