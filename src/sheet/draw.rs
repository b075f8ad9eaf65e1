use super::{Region, Sheet};
use crate::{Canvas, DrawList, Ink, Point, Rect};

impl Canvas<'_> {
    /// Draws a picture from an indexed sheet, with its top-left corner at `at`. An RGBA sheet has
    /// no palette indices, so it draws nothing here: use its texture.
    pub fn draw_from_sheet(&mut self, sheet: &Sheet, region: Region, at: Point, ink: Ink<'_>) {
        let channel = &sheet.channels[region.channel as usize];
        let (Some(pixels), Some(transparent)) = (channel, sheet.transparent()) else { return };
        let Some(area) = region.area.intersect(sheet.size().into()) else { return };
        let at = at + (area.at - region.area.at);
        self.clip(Rect { at, size: area.size }).paint(move |surface, corner| {
            let source = pixels.region(Rect { at: area.at + (corner - at), size: surface.size() });
            for (y, row) in (0..).zip(source.rows()) {
                for (to, &from) in surface.row_mut(y).unwrap_or_default().iter_mut().zip(row) {
                    if from != transparent {
                        *to = ink.apply(from, *to);
                    }
                }
            }
        });
    }
}

impl<'a> DrawList<'a> {
    /// As [`Canvas::draw_from_sheet`].
    pub fn draw_from_sheet(&mut self, sheet: &'a Sheet, region: Region, at: Point, ink: Ink<'a>) {
        let area = Rect { at, size: region.area.size };
        self.paint(area, move |canvas| canvas.draw_from_sheet(sheet, region, at, ink));
    }
}
