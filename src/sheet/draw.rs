use super::{Region, Sheet};
use crate::draw::for_canvas_and_list;
use crate::{Canvas, Ink, Point, Rect};

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws a picture from an indexed sheet, with its top-left corner at `at`. An RGBA sheet has
        /// no palette indices, so it draws nothing here: use its texture.
        pub fn draw_from_sheet(
            &mut self,
            sheet: &'a Sheet,
            region: Region,
            at: Point,
            ink: Ink<'a>,
        ) {
            let Some(area) = region.area.intersect(sheet.size().into()) else { return };
            let at = at + (area.at - region.area.at);
            let region = Region { area, ..region };
            self.within(Rect { at, size: area.size }, move |canvas| {
                draw(canvas, sheet, region, at, ink)
            });
        }
    }
);

/// `region` lies on the sheet, and `canvas` is clipped to where it goes.
fn draw(canvas: &mut Canvas<'_>, sheet: &Sheet, region: Region, at: Point, ink: Ink<'_>) {
    let channel = &sheet.channels[region.channel as usize];
    let (Some(pixels), Some(transparent)) = (channel, sheet.transparent()) else { return };
    canvas.paint(move |surface, corner| {
        let source =
            pixels.region(Rect { at: region.area.at + (corner - at), size: surface.size() });
        for (y, row) in (0..).zip(source.rows()) {
            for (to, &from) in surface.row_mut(y).unwrap_or_default().iter_mut().zip(row) {
                if from != transparent {
                    *to = ink.apply(from, *to);
                }
            }
        }
    });
}
