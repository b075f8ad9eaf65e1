//! Keeps each drawing call as a function of its own, with arguments that the compiler cannot know,
//! for `cargo xtask reach` to follow in the built binary. Running it does nothing.

use std::hint::black_box;

use pocketblit::map::{Automap, Direction, Mark, Slope, TileLayer};
use pocketblit::model::{Figure, Fixed, Frame, Portrait, Stage};
use pocketblit::palette::{LightRamp, Modifier, PaletteBank};
use pocketblit::sheet::{Region, Sheet};
use pocketblit::text::{TextBuf, TextStyle};
use pocketblit::{
    Bands, Canvas, Clx, DrawList, Flip, Ink, Outline, Point, Rect, SpriteId, Surface,
};

fn main() {
    black_box([
        core as *const (),
        list as _,
        large_frames as _,
        text as _,
        maps as _,
        palettes as _,
        sheets as _,
        models as _,
        planted as _,
    ]);
}

fn core(
    screen: &mut Surface<&mut [u8]>,
    art: Clx,
    id: SpriteId,
    area: Rect,
    ink: Ink,
    how: (Flip, Outline),
    source: Surface<&[u8]>,
) {
    let (sprite, at) = (art.sprite(id), black_box(area.at));
    let mut canvas = screen.canvas();
    let mut canvas = canvas.region(black_box(area));
    canvas.clear(black_box(0));
    canvas.fill(area, black_box(0));
    canvas.copy(source, at);
    canvas.draw(sprite, at, ink);
    canvas.draw_flipped(sprite, at, ink, how.0);
    canvas.draw_part(sprite, area, at, ink);
    canvas.outline(sprite, at, how.1);
    black_box((sprite.hits(at), sprite.solid_bounds()));
}

fn list<'a>(
    bands: &'a mut Bands<&mut [u8]>,
    sprite: pocketblit::Sprite<'a>,
    area: Rect,
    ink: Ink<'a>,
    how: (Flip, Outline),
    source: Surface<&'a [u8]>,
) {
    let (mut frame, at) = (bands.list(), black_box(area.at));
    let mut list = frame.region(black_box(area));
    list.clear(black_box(0));
    list.fill(area, black_box(0));
    list.copy(source, at);
    list.draw(sprite, at, ink);
    list.draw_flipped(sprite, at, ink, how.0);
    list.draw_part(sprite, area, at, ink);
    list.outline(sprite, at, how.1);
    black_box(list.canvas());
    drop(list);
    frame.finish(|rows| _ = black_box(rows));
}

/// Links the loops for even columns, and for kept and blended rows.
fn large_frames(
    bands: Bands<&mut [u8]>,
    half: &mut Surface<&mut [u8]>,
    table: &pocketblit::BlendTable,
    rows: std::ops::Range<u16>,
) {
    black_box(half.even_columns());
    let mut bands = std::mem::ManuallyDrop::new(bands.with_even_columns());
    let mut list = bands.list();
    list.keep_rows(rows.clone());
    list.blend_columns(black_box(rows), table);
    list.finish_changed(|top, rows| _ = black_box((top, rows)));
}

fn text<'a>(
    list: &mut DrawList<'a>,
    canvas: &mut Canvas,
    words: &str,
    number: i32,
    area: Rect,
    style: &TextStyle<'a>,
) {
    list.outline_text_box(words, area, style, black_box(0));
    canvas.outline_text(words, area.at, style, black_box(0));
    list.text_box(words, area, style);
    canvas.text(&TextBuf::<32>::new().text(words).decimal(number, black_box(1)), area.at, style);
    canvas.text_box(words, area, style);
}

fn maps(
    canvas: &mut Canvas,
    layer: TileLayer<&[u8]>,
    art: Clx,
    lights: &LightRamp,
    map: &Automap,
    area: Rect,
    to: Point,
) {
    canvas.tiles(layer, art, to, lights);
    layer.grid().visible(layer.size(), to, area).for_each(|tile| _ = black_box(tile));
    canvas.line(area.at, to, 1);
    canvas.iso_line(to, area.size.width, black_box(Slope::Up), 1);
    canvas.arrow(to, black_box(Direction::North), black_box(1), 1);
    canvas.automap(map, area, |_| black_box(Mark::NONE));
}

fn palettes(bank: &mut PaletteBank, modifiers: &[Modifier]) {
    bank.apply(modifiers);
}

fn sheets(canvas: &mut Canvas, sheet: &Sheet, region: Region, at: Point, ink: Ink) {
    canvas.draw_from_sheet(sheet, region, at, ink);
}

fn models(
    canvas: &mut Canvas,
    stage: &mut Stage,
    figure: &mut Figure,
    area: Rect,
    portrait: Portrait,
    blend: (Frame, Frame, Fixed),
) {
    figure.pose.blend(blend.0, blend.1, blend.2);
    black_box(figure.pose.tag(black_box(0)));
    canvas.draw_portrait(stage, figure, area, portrait);
}

/// What the check must catch: an index that can be out of range, one call down.
fn planted(canvas: &mut Canvas, colors: &[u8], index: usize) {
    #[inline(never)]
    fn pick(colors: &[u8], index: usize) -> u8 {
        colors[index]
    }
    canvas.clear(pick(colors, index));
}
