//! `pocketblit render` on a map

use std::path::Path;

use anyhow::{Result, bail};
use pocketblit::convert::Converter;
use pocketblit::map::{MapLayer, TileMap};
use pocketblit::{Bitmap, Point, Rect, Size};

use super::Files;
use crate::names::extension;
use crate::output::{self, Force, Pixels};

const MAX_PIXELS: usize = 1 << 28;
const STRIP_ROWS: u16 = 256;

/// Draws the whole map at time 0, with no parallax and no background colour.
pub fn render(path: &Path, out: Option<&Path>, force: Force) -> Result<()> {
    let Some(out) = out.filter(|out| extension(out) == "png") else {
        bail!("{}: a map is drawn with `--out NAME.png` alone", path.display())
    };
    let converter = Converter::new();
    let files = Files::read(path, &converter)?;
    let map = files.map()?;
    let Rect { at, size } = map.extent();
    if size.area() > MAX_PIXELS || size.width.max(size.height) == u16::MAX {
        bail!(
            "{}: the map is past a picture's limit of 65534 a side and {MAX_PIXELS} pixels",
            path.display()
        );
    }
    // PNG has no empty picture.
    let size = Size::new(size.width.max(1), size.height.max(1));
    let mut pixels = Vec::with_capacity(size.area());
    for top in (0..size.height).step_by(STRIP_ROWS.into()) {
        let size = Size::new(size.width, STRIP_ROWS.min(size.height - top));
        pixels.extend(strip(&map, Rect { at: at + Point::new(0, top.into()), size }));
    }
    force.write(
        out,
        &output::png(size, Pixels::Rgba(pixels.as_flattened()))?,
        path,
        converter.inputs(),
    )
}

/// A frame has no alpha, so each layer is also drawn alone to see what it covers.
fn strip(map: &TileMap<'_>, view: Rect) -> Vec<[u8; 4]> {
    let (mut frame, mut alphas) = (Bitmap::new(view.size), vec![0_u8; view.size.area()]);
    let mut alone = [frame.clone(), frame.clone()];
    for mut layer in map.all_layers().filter(|layer| layer.visible) {
        layer.parallax = MapLayer::NO_PARALLAX;
        frame.canvas().map_layer(&layer, view, 0);
        for (screen, background) in alone.iter_mut().zip(0..) {
            screen.canvas().clear(background);
            screen.canvas().map_layer(&layer.opaque(), view, 0);
        }
        let rows =
            alone[0].rows().zip(alone[1].rows()).zip(alphas.chunks_mut(view.size.width.into()));
        for (((one, other), alphas), y) in rows.zip(0..).filter(|_| layer.opacity() > 0) {
            let shown = frame.row_mut(y).unwrap_or_default();
            for x in (0..shown.len()).filter(|&x| one[x] == other[x]) {
                // Over nothing, there was no colour to mix with.
                if alphas[x] == 0 {
                    shown[x] = one[x];
                }
                let clear = u16::from(!alphas[x]) * u16::from(!layer.opacity());
                alphas[x] = !((clear / 255) as u8);
            }
        }
    }
    let palette = map.palette();
    let pixel = |(&index, alpha): (&u8, u8)| match palette[index] {
        _ if alpha == 0 => [0; 4],
        color => [color.r, color.g, color.b, alpha],
    };
    frame.rows().flatten().zip(alphas).map(pixel).collect()
}
