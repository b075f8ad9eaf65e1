//! Bands against the canvas, over random commands, band heights and lists that fill up.

use fastrand::Rng;
use pocketblit::device::Panel;
use pocketblit::map::{Automap, AutomapColors, Direction, Grid, Mark, Slope, TileLayerBuf};
use pocketblit::palette::LightRamp;
use pocketblit::scene::{Capture, Scene, SpriteForm};
use pocketblit::text::{Align, Font, TextStyle};
use pocketblit::{
    Bands, BandsBuf, Bitmap, BlendTable, Canvas, Clx, ClxBuf, DrawList, Flip, Ink, Outline,
    Palette, Point, Rect, Size, Trn,
};

use crate::common::{assert_picture, clx, clx_list, real_files};
use crate::model::{random_frame, random_pixels};

pub struct Art {
    pub file: Vec<u8>,
    pub fast: ClxBuf,
    pub lights: LightRamp,
    pub blend: BlendTable,
    bitmap: Bitmap,
    layer: TileLayerBuf,
}

impl Art {
    pub const FRAMES: u16 = 24;

    pub fn new(rng: &mut Rng) -> Self {
        let frames = (0..Self::FRAMES).map(|_| random_frame(&random_pixels(rng), rng));
        let file = clx_list(&frames.collect::<Vec<_>>());
        let mut bytes = |length| (0..length).map(|_| rng.u8(..)).collect::<Box<[u8]>>();
        let blend = BlendTable::from_box(bytes(1 << 16).try_into().unwrap());
        let bitmap = Bitmap::wrap(bytes(40 * 30), Size::new(37, 30), 40).unwrap();
        let fast = ClxBuf::new(&file).unwrap();
        let grid = Grid::isometric(Size::new(32, 16)).with_largest_sprite(Size::new(1200, 200));
        let mut layer = TileLayerBuf::new(grid, Size::new(3, 2));
        for cell in 0..6 {
            layer.set(Point::new(cell % 3, cell / 3), rng.u16(..Self::FRAMES));
            layer.set_light(Point::new(cell % 3, cell / 3), rng.u8(..2));
        }
        let lights = LightRamp::from_trns(vec![Trn::from_fn(|index| index.wrapping_mul(77) ^ 5)]);
        Self { file, fast, lights, blend, bitmap, layer }
    }
}

fn point(rng: &mut Rng, Size { width, height }: Size) -> Point {
    let mut along = |limit: u16| match rng.u8(..60) {
        0 => i32::MIN + rng.i32(0..70),
        1 => i32::MAX - rng.i32(0..70),
        2 => 65536 + rng.i32(0..70),
        _ => rng.i32(-30..i32::from(limit) + 3),
    };
    Point::new(along(width), along(height))
}

/// Defines one function for each target, so that both get the same calls.
macro_rules! scribble {
    ($name:ident, $target:ty) => {
        pub fn $name<'a>(
            target: &mut $target,
            art: &'a Art,
            plain: Clx<'a>,
            rng: &mut Rng,
            size: Size,
        ) {
            while rng.u8(..12) > 0 {
                let (at, color) = (point(rng, size), rng.u8(..));
                let area = Rect::new(at.x, at.y, rng.u16(..120), rng.u16(..90));
                let file = if rng.bool() { plain } else { art.fast.view() };
                let sprite = file.sprite(rng.u16(..Art::FRAMES));
                let ink = art.lights.ink(rng.u8(..2));
                let ink = if rng.u8(..4) == 0 { ink.and_blend(&art.blend) } else { ink };
                let style = TextStyle::new(Font::builtin()).ink(ink).align(Align::Center);
                let style = if rng.bool() { style.color(color).shadow(!color) } else { style };
                let flip = rng.choice([Flip::Horizontal, Flip::Vertical, Flip::Both]).unwrap();
                match rng.u8(..24) {
                    0 if rng.bool() => {
                        $name(&mut target.clip(area), art, plain, &mut rng.fork(), size)
                    }
                    1 if rng.bool() => {
                        $name(&mut target.region(area), art, plain, &mut rng.fork(), size)
                    }
                    2 if rng.bool() => target.clear(color),
                    3 => target.fill(area, color),
                    4 => target.copy(art.bitmap.view(), at),
                    5 | 6 => target.draw_flipped(sprite, at, ink, flip),
                    7 => target.draw_part(sprite, Rect::new(2, 3, 20, 9), at, ink),
                    8 => target.outline(sprite, at, color),
                    9 => target.outline(sprite, at, Outline::new(color).skip_zero()),
                    10 => target.text("Two\nlines", at, &style),
                    11 => target.text_box("Words that wrap in their box", area, &style),
                    12 => target.tiles(art.layer.view(), file, at, &art.lights),
                    13 => target.line(at, point(rng, size), color),
                    14 => target.iso_line(
                        at,
                        20,
                        rng.choice([Slope::Up, Slope::Down]).unwrap(),
                        color,
                    ),
                    15 => target.arrow(at, rng.choice(Direction::ALL).unwrap(), rng.u8(..9), color),
                    16 => {
                        let map = Automap::isometric(Size::new(6, 6), AutomapColors::new(color, 9));
                        let map = map.player(Point::new(300, 300), Direction::North);
                        target.automap(&map.zoom(rng.u8(1..9)), area, |_| Mark::STAIRS);
                    }
                    17 => target.fill(Rect { size: Size::new(3, 3), ..target.bounds() }, color),
                    _ => target.draw(sprite, at, ink),
                }
            }
        }
    };
}

scribble!(on_canvas, Canvas<'_>);
scribble!(on_list, DrawList<'a>);

fn shown(size: Size, list: DrawList<'_>) -> Bitmap {
    let (mut screen, mut top) = (Bitmap::new(size), 0);
    screen.canvas().clear(b'?');
    list.finish(|band| {
        assert_eq!(band.size().width, size.width);
        screen.canvas().copy(band, Point::new(0, top));
        top += i32::from(band.size().height);
    });
    assert_eq!(top, i32::from(size.height));
    screen
}

#[test]
fn bands_give_the_pixels_of_a_canvas() {
    let art = Art::new(&mut Rng::with_seed(0));
    let plain = Clx::new(&art.file).unwrap();
    let mut full_lists = 0;
    for case in 0..500 {
        let rng = &mut Rng::with_seed(case);
        let size = Size::new(rng.u16(1..130), rng.u16(1..100));
        let capacity = if rng.bool() { 1 << 16 } else { rng.usize(..250) };
        let mut bands = Bands::with_capacity(size, capacity);
        if rng.u8(..4) > 0 {
            bands = bands.with_band_height(rng.u16(..40));
        }
        // The second frame shows that nothing is left of the first.
        for _ in 0..2 {
            let (seed, mut expected) = (rng.u64(..), Bitmap::new(size));
            on_canvas(&mut expected.canvas(), &art, plain, &mut Rng::with_seed(seed), size);
            let mut list = bands.list();
            on_list(&mut list, &art, plain, &mut Rng::with_seed(seed), size);
            full_lists += u32::from(list.is_on_canvas());
            assert!(shown(size, list).rows().eq(expected.rows()), "case {case}");
        }
    }
    assert!((100..600).contains(&full_lists), "{full_lists} of 1000 lists filled up");
}

#[test]
fn a_list_on_a_clipped_canvas_draws_as_that_canvas_does() {
    let art = Art::new(&mut Rng::with_seed(1));
    let (plain, size) = (Clx::new(&art.file).unwrap(), Size::new(60, 50));
    for case in 0..60 {
        let area = Rect::new(case % 9 - 3, case % 7 - 2, 50, 40);
        let (mut expected, mut actual) = (Bitmap::new(size), Bitmap::new(size));
        let rng = || Rng::with_seed(case as u64);
        on_canvas(&mut expected.canvas().region(area), &art, plain, &mut rng(), size);
        let mut canvas = actual.canvas();
        on_list(&mut DrawList::on(&mut canvas.region(area)), &art, plain, &mut rng(), size);
        assert!(actual.rows().eq(expected.rows()), "case {case}");
    }
}

#[test]
fn a_tall_picture_with_no_index_of_its_own_has_the_same_pixels() {
    let rng = &mut Rng::with_seed(2);
    let row =
        |rng: &mut Rng| (0..150).map(|_| Some(rng.u8(..4)).filter(|&color| color > 0)).collect();
    let (file, size) = (clx(&[(0..90).map(|_| row(rng)).collect()]), Size::new(100, 70));
    let (picture, mut bands) =
        (Clx::new(&file).unwrap().sprite(0), Bands::new(size).with_band_height(7));
    for flip in [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both].repeat(4) {
        let (at, mut expected) =
            (Point::new(rng.i32(-149..9), rng.i32(-60..40)), Bitmap::new(size));
        expected.canvas().draw_flipped(picture, at, Ink::PLAIN, flip);
        let mut list = bands.list();
        list.draw_flipped(picture, at, Ink::PLAIN, flip);
        assert!(shown(size, list).rows().eq(expected.rows()), "{flip:?} at {at:?}");
    }
}

#[test]
fn a_panel_shows_each_frame_of_a_list_from_its_own_background() {
    // The first is copied and cleared in one pass. The second has rows that are not whole words.
    for size in [Size::new(36, 21), Size::new(35, 21)] {
        let (mut bands, mut panel) =
            (Bands::new(size).with_band_height(4), Panel::new(size).unwrap());
        for color in 1..4 {
            let (mut list, mut expected) = (bands.list(), Bitmap::new(size));
            list.clear(color);
            list.fill(Rect::new(color.into(), 2, 31, 3), 9);
            panel.draw(list);
            expected.canvas().clear(color);
            expected.canvas().fill(Rect::new(color.into(), 2, 31, 3), 9);
            assert!(panel.view().rows().eq(expected.rows()), "{size}, frame {color}");
        }
    }
}

#[test]
fn the_canvas_of_a_list_holds_what_came_before_it() {
    let size = Size::new(4, 3);
    let mut bands = Bands::new(size).with_band_height(1);
    let mut list = bands.list();
    list.clear(b'.');
    list.fill(Rect::new(0, 0, 3, 2), b'a');
    list.region(Rect::new(1, 1, 9, 1)).canvas().fill(Rect::new(1, 0, 9, 9), b'b');
    list.fill(Rect::new(3, 0, 1, 9), b'c');
    assert_picture(&shown(size, list), &["aaac", "aabc", "...c"]);
}

#[test]
fn a_job_is_called_once_for_each_band_that_it_touches() {
    let (size, mut tops) = (Size::new(8, 400), Vec::new());
    let mut bands = Bands::new(size).with_band_height(4);
    let mut list = bands.list();
    list.paint(Rect::new(0, 3, 1, 6), |canvas| tops.push(canvas.bounds().at.y));
    list.finish(|_| ());
    assert_eq!(tops, [3, 4, 8]);
}

#[test]
fn wrapped_memory_may_be_short_of_commands_but_not_of_pixels() {
    let size = Size::new(3, 2);
    let mut memory = vec![b'?'; Bands::bytes_needed(size, 0) + 1];
    assert!(Bands::wrap(&mut memory[2..], size).is_none());
    let mut bands = Bands::wrap(&mut memory[1..], size).unwrap();
    let mut list = bands.list();
    list.clear(b'.');
    (0..3).for_each(|x| list.fill(Rect::new(x, x % 2, 1, 1), b'#'));
    assert_picture(&shown(size, list), &["#.#", ".#."]);
}

#[test]
fn wrapped_memory_is_left_with_no_commands_and_debug_shows_none() {
    let size = Size::new(3, 2);
    let mut memory = vec![0; Bands::bytes_needed(size, 500)];
    let mut bands = Bands::wrap(&mut memory[..], size).unwrap();
    let (mut list, padded) = (bands.list(), (b'a', u64::from_ne_bytes([b'a'; 8])));
    for hidden_by_a_clear in [2, 1] {
        list.clear(0);
        for _ in 0..hidden_by_a_clear {
            list.paint(size.into(), move |_| _ = std::hint::black_box(padded));
        }
    }
    list.finish(|_| ());
    assert!(format!("{bands:?}").len() < 99);
    // All ones end the bands' chains of commands.
    assert!(memory.iter().all(|&byte| byte == 0 || byte == 0xFF), "{memory:?}");
}

#[test]
fn a_list_is_captured_as_a_scene() {
    let mut screen = Bitmap::new(Size::new(4, 1));
    screen.canvas().clear(9);
    let capture = Capture::frame(&mut screen, |canvas| {
        let mut list = DrawList::on_blank(canvas);
        list.fill(Rect::new(1, 0, 2, 1), 7);
        list.finish(|_| ());
    });
    assert_eq!(screen.row(0), Some(&[0, 7, 7, 0][..]));
    let (_, scene) = capture.files(&Palette::default()).pop().unwrap();
    assert!(scene.ends_with(b"fill 0 0 4 1 0\nfill 1 0 2 1 7\n"));
}

#[test]
fn frames_stand_alone_if_they_cover_what_came_before() {
    let alone = |text| crate::scenes::parse(text).unwrap().frames_stand_alone();
    assert!(alone("screen 2 1\nframe\nclear 1\nframe\nfill 0 0 1 1 2\nfill 1 0 1 1 3"));
    assert!(!alone("screen 2 1\nframe\nclear 1\nframe\nfill 0 0 1 1 2"));
    assert!(!alone("screen 2 1\nframe\nfill 0 0 1 1 2\nframe\nclear 1"));
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn every_real_scene_has_the_same_pixels_in_bands() {
    for path in real_files("../scenes", "scene", 7) {
        for form in [SpriteForm::Fast, SpriteForm::InPlace] {
            let scene = Scene::load(&path, form).unwrap();
            let mut bands = BandsBuf::new(scene.size());
            for frame in (0..scene.frame_count()).step_by(5) {
                let (mut expected, mut list) = (Bitmap::new(scene.size()), bands.list());
                scene.draw_frame(frame, &mut expected.canvas());
                scene.record_frame(frame, &mut list);
                assert!(shown(scene.size(), list).rows().eq(expected.rows()), "{path:?} {frame}");
            }
        }
    }
}
