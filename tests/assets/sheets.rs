use fastrand::Rng;
use pocketblit::format::{Image, encode};
use pocketblit::sheet::{Channel, Region, Sheet, SheetBuilder, SheetError, SheetFormat};
use pocketblit::{Ink, Point, Rect, Size, Trn};

use crate::common::{assert_picture, blank};

pub const INDEXED: SheetFormat = SheetFormat::Indexed { transparent: 255 };

pub fn random_image(random: &mut Rng, longest: u16) -> Image {
    let size = Size::new(random.u16(..=longest), random.u16(..=longest));
    Image::from_fn(size, |_| (random.u8(..4) > 0).then(|| random.u8(..255)))
}

fn solid(width: u16, height: u16, color: u8) -> Image {
    Image::from_fn(Size::new(width, height), |_| Some(color))
}

#[test]
fn every_picture_comes_back_and_draws_as_its_sprite_does() {
    let mut random = Rng::with_seed(1);
    let images: Vec<_> = (0..400).map(|_| random_image(&mut random, 20)).collect();
    let mut builder = SheetBuilder::new(INDEXED, Size::new(48, 40));
    let places: Vec<_> = images.iter().map(|image| builder.add(image).unwrap()).collect();
    let (sheets, sprites) = (builder.finish(), encode(&images).unwrap());
    let area: usize = images.iter().map(|image| image.size().area()).sum();
    assert!(sheets.iter().map(Sheet::heap_size).sum::<usize>() < area * 3 / 2);

    let trn = Trn::from_fn(|index| !index);
    for (frame, (number, region)) in (0..).zip(places) {
        let sheet = &sheets[number];
        assert_eq!(sheet.image(region.channel).crop(region.area), images[usize::from(frame)]);
        let at = Point::new(random.i32(-20..30), random.i32(-20..30));
        let ink = if random.bool() { Ink::PLAIN } else { Ink::remap(&trn) };
        let (mut actual, mut expected, clip) =
            (blank(24, 24), blank(24, 24), Rect::new(2, 3, 19, 17));
        let heap = allocation_counter::measure(|| {
            actual.canvas().clip(clip).draw_from_sheet(sheet, region, at, ink);
        });
        expected.canvas().clip(clip).draw(sprites.sprite(frame), at, ink);
        assert!(actual.rows().eq(expected.rows()) && heap.count_total == 0);
    }
}

#[test]
fn any_region_at_any_place_is_clipped() {
    let mut sheet = Sheet::new(INDEXED, Size::new(2, 2));
    sheet.add(&solid(2, 2, b'#')).unwrap();
    let mut screen = blank(4, 3);
    let mut draw = |area, at| {
        let region = Region { channel: Channel::Red, area };
        screen.canvas().draw_from_sheet(&sheet, region, at, Ink::PLAIN);
    };
    for far in [i32::MIN, i32::MAX] {
        draw(Rect::new(far, far, u16::MAX, u16::MAX), Point::ZERO);
        draw(Rect::new(0, 0, 2, 2), Point::new(far, far));
    }
    draw(Rect::new(-1, -1, 9, 9), Point::ZERO);
    assert_picture(&screen, &["....", ".##.", ".##."]);
}

#[test]
fn channels_take_memory_one_by_one_and_then_a_new_sheet_starts() {
    let mut sheet = Sheet::new(INDEXED, Size::new(8, 8));
    for (count, channel) in Channel::ALL.into_iter().enumerate() {
        assert_eq!(sheet.heap_size(), 64 * count);
        assert_eq!(sheet.add(&solid(8, 8, count as u8)).unwrap().channel, channel);
    }
    assert_eq!(sheet.to_rgba()[..8], [0, 1, 2, 3, 0, 1, 2, 3]);
    assert_eq!(sheet.add(&solid(1, 1, 0)), Err(SheetError::Full));
}

#[test]
fn a_transparent_index_other_than_zero_also_pads_the_sheet() {
    let mut sheet = Sheet::new(INDEXED, Size::new(3, 1));
    sheet.add(&Image::from_pixels(Size::new(2, 1), vec![Some(0), None]).unwrap()).unwrap();
    assert_eq!(sheet.to_rgba(), [[0].as_slice(), &[255; 11]].concat());
    assert_eq!(sheet.image(Channel::Red).pixels(), [Some(0), None, None]);
}

#[test]
fn rgba_pictures_keep_all_four_bytes() {
    let mut builder = SheetBuilder::new(SheetFormat::Rgba, Size::new(2, 1));
    let numbers = [1, 5, 9].map(|n| builder.add_rgba(Size::new(1, 1), &[n, n + 1, n + 2, n + 3]));
    assert_eq!(numbers.map(|place| place.unwrap().0), [0, 0, 1]);
    let bytes: Vec<_> = builder.finish().iter().map(Sheet::to_rgba).collect();
    assert_eq!(bytes, [[1, 2, 3, 4, 5, 6, 7, 8], [9, 10, 11, 12, 0, 0, 0, 0]]);
}

#[test]
fn a_refused_picture_says_why_and_leaves_no_sheet() {
    let mut builder = SheetBuilder::new(INDEXED, Size::new(64, 32));
    let mut refusal = |image: Image| builder.add(&image).unwrap_err().to_string();
    assert!(refusal(solid(10, 33, 1)).starts_with("a 10x33 picture does not fit a 64x32 sheet"));
    assert!(refusal(solid(1, 1, 255)).starts_with("the pixel at 0, 0 is solid"));
    assert_eq!(builder.add_rgba(Size::new(1, 1), &[0; 4]), Err(SheetError::WrongFormat));
    assert!(builder.finish().is_empty());

    let mut sheet = Sheet::new(SheetFormat::Rgba, Size::new(4, 4));
    assert_eq!(sheet.add(&solid(1, 1, 1)), Err(SheetError::WrongFormat));
    let error = sheet.add_rgba(Size::new(2, 2), &[0; 15]).unwrap_err();
    assert_eq!(error.to_string(), "15 bytes are not four for each pixel of a 2x2 picture");
}

#[cfg(feature = "convert")]
#[test]
fn any_channel_exports_through_a_palette() {
    use pocketblit::{Palette, Rgb};
    let palette = Palette::new(std::array::from_fn(|i| Rgb::new(i as u8, 7, !i as u8)));
    let (mut random, mut sheet) = (Rng::with_seed(3), Sheet::new(INDEXED, Size::new(24, 16)));
    while sheet.add(&random_image(&mut random, 16)).is_ok() {}
    for channel in Channel::ALL {
        let png = image::load_from_memory(&sheet.to_png(channel, &palette).unwrap()).unwrap();
        let color = |&image::Rgba([r, g, b, alpha])| (alpha >= 128).then_some(Rgb::new(r, g, b));
        let pixels = png.into_rgba8().pixels().map(color).collect();
        let exported = Image::from_pixels(sheet.size(), pixels).unwrap();
        assert!(exported.pixels().iter().any(Option::is_some));
        assert_eq!(exported, sheet.image(channel).map(|index| Some(palette[index])));
    }
}
