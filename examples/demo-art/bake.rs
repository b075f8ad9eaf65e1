//! Turns models into sprites. The engine bakes them enlarged, in a code of material and light, and
//! this shrinks that into the palette, which smooths the shading and keeps thin parts whole.

use pocketblit::format::Image;
use pocketblit::game::Result;
use pocketblit::model::{self, Bake, Fixed, Light, Look, Model, Texture, Vec3};
use pocketblit::palette::LightRamp;
use pocketblit::{Point, Rect, Size, Surface, Trn};

use crate::catalog::{TILE, anchor};
use crate::colors::shade;
use crate::iqm::TEXELS;
use crate::math::mix;
use crate::mesh::{MATERIALS, Material};
use crate::ramp;

const ENLARGEMENT: i32 = 3;
/// A coded pixel is this times its material, plus its level of darkness.
const LEVELS: u8 = 16;

/// Every frame of an IQM file, in each of `directions`. The first is `yaw` degrees from the viewer.
pub fn sprites(iqm: &[u8], directions: u16, yaw: i32) -> Result<Vec<Vec<Image>>> {
    let mut pose = model::Pose::new(Model::parse(iqm)?);
    let model = pose.model();
    let frames: Vec<_> = (0..model.frame_count() as i32).map(|frame| model.frame(frame)).collect();
    let mut bake = Bake::new(
        (model.bounds_of(0..1).size().z * ENLARGEMENT + Fixed::ratio(1, 2)).floor() as u16,
    );
    (bake.directions, bake.yaw) = (directions, yaw.into());
    bake.light = Light::new(Vec3::new(5, -4, 6), Fixed::ZERO);

    let codes: [u8; TEXELS] = std::array::from_fn(|material| material as u8 * LEVELS);
    let texture = Texture::new(Surface::wrap(&codes[..], Size::new(TEXELS as u16, 1), TEXELS)?);
    let levels =
        LightRamp::from_trns((1..LEVELS).map(|level| Trn::from_fn(|code| code | level)).collect());
    let baked =
        bake.run(&mut pose, Look::new(&[model::Material::Texture(texture)], &levels), &frames)?;
    let finish = |sprite| trim(&outline(&shrink(&Image::from(sprite), baked.origin)));
    Ok(baked.sheet.view().lists().map(|list| list.iter().map(finish).collect()).collect())
}

/// Room for any sprite, before it is trimmed.
const CANVAS: Size = Size::new(128, 128);

fn shrink(coded: &Image, origin: Point) -> Image {
    let inside = Rect {
        at: Point::new(-ENLARGEMENT, -ENLARGEMENT),
        size: Size::new(coded.size().width + 3, coded.size().height + 3),
    };
    Image::from_fn(CANVAS, |at| {
        let Point { x, y } = at - anchor(CANVAS);
        let corner = origin + Point::new(x * ENLARGEMENT, y * ENLARGEMENT);
        if !inside.contains(corner) {
            return None;
        }
        let mut tally = [(0u8, 0u8); MATERIALS.len()];
        for n in 0..ENLARGEMENT * ENLARGEMENT {
            if let Some(code) = coded.get(corner + Point::new(n % ENLARGEMENT, n / ENLARGEMENT)) {
                let (count, darkness) = &mut tally[usize::from(code / LEVELS)];
                (*count, *darkness) = (*count + 1, *darkness + code % LEVELS);
            }
        }
        if tally.iter().map(|&(count, _)| count).sum::<u8>() < 4 {
            return None;
        }
        // An eye is smaller than a pixel, and must still show.
        let weight = |&(Material(ramp, ..), (count, _)): &(Material, (u8, u8))| {
            count * if ramp == ramp::FIRE { 3 } else { 1 }
        };
        let (Material(ramp, dark, bright), (count, darkness)) =
            MATERIALS.into_iter().zip(tally).max_by_key(weight)?;
        let light = 1.0 - f32::from(darkness) / f32::from(count) / f32::from(LEVELS - 1);
        let is_metal = ramp == ramp::STEEL || ramp == ramp::GOLD;
        let light = light * mix(1.0, light, if is_metal { 0.7 } else { 0.35 });
        // A few distinct shades read better at this size than many, and compress better too.
        Some(shade(ramp, mix(dark, bright, (light * 5.0).round() / 5.0)))
    })
}

/// Rings the picture with a dark line, which sets it off from the floor.
fn outline(image: &Image) -> Image {
    Image::from_fn(image.size(), |at| {
        image.get(at).or_else(|| {
            let sides = [(0, -1), (-1, 0), (1, 0), (0, 1)];
            let edge = sides.into_iter().find_map(|(x, y)| image.get(at + Point::new(x, y)));
            edge.map(|_| ramp::STEEL.at(10))
        })
    })
}

/// The same pixels as a dungeon's piece, with their anchor at `offset` from the middle of the tile.
pub fn on_tile(image: &Image, offset: Point) -> Image {
    let size = Size::new(TILE.width, 4 * TILE.height);
    let middle = Point::new((size.width / 2).into(), (size.height - TILE.height / 2).into());
    let piece = Image::from_fn(size, |at| image.get(at - middle - offset + anchor(image.size())));
    let solid = |image: &Image| image.pixels().iter().flatten().count();
    assert_eq!(solid(&piece), solid(image), "the picture reaches outside its tile");
    piece
}

/// The smallest part of a picture that has all its pixels and the same anchor.
pub fn trim(image: &Image) -> Image {
    let (origin, mut size) = (anchor(image.size()), Size::default());
    for (y, row) in (-origin.y..).zip(image.rows()) {
        for (x, _) in (-origin.x..).zip(row).filter(|(_, pixel)| pixel.is_some()) {
            size.width = size.width.max(2 * (-x).max(x + 1) as u16);
            size.height = size.height.max(4 * ((2 - y) / 3).max(y + 1) as u16);
        }
    }
    image.crop(Rect { at: origin - anchor(size), size })
}
