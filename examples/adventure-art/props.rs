//! The things that stand or lie on a map, as tile objects.

use pocketblit::Rect;

use crate::paint::Picture;
use crate::{buildings, nature};

pub struct Prop {
    pub name: &'static str,
    pub frames: Vec<Picture>,
    pub frame_ms: u32,
    /// Its collision shape, and whether that is an ellipse.
    pub footprint: Option<(Rect, bool)>,
    /// The radius of its light in the dark.
    pub light: Option<u32>,
    /// Whether it lies on the ground, under everything that stands.
    pub is_flat: bool,
    /// The prop that lies under it.
    pub shadow: Option<&'static str>,
}

impl Prop {
    fn new(name: &'static str, picture: Picture) -> Self {
        Self::animated(name, vec![picture], 0)
    }

    fn animated(name: &'static str, frames: Vec<Picture>, frame_ms: u32) -> Self {
        Self { name, frames, frame_ms, footprint: None, light: None, is_flat: false, shadow: None }
    }

    fn flat(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// Solid in the middle of its bottom edge.
    fn solid(self, width: u16, height: u16) -> Self {
        let picture = &self.frames[0];
        let (left, top) = ((picture.width() - width) / 2, picture.height() - height - 1);
        Self { footprint: Some((Rect::new(left.into(), top.into(), width, height), false)), ..self }
    }

    fn round(self, width: u16, height: u16) -> Self {
        let solid = self.solid(width, height);
        Self { footprint: solid.footprint.map(|(area, _)| (area, true)), ..solid }
    }

    fn glowing(self, radius: u32) -> Self {
        Self { light: Some(radius), ..self }
    }

    fn on(self, shadow: &'static str) -> Self {
        Self { shadow: Some(shadow), ..self }
    }
}

pub fn all() -> Vec<Prop> {
    let tree = |name, picture| Prop::new(name, picture).round(16, 10).on("tree-shadow");
    let house = |name, width, ramp| {
        Prop::new(name, buildings::house(width, ramp)).solid(width - 8, 40).on("house-shadow")
    };
    let crystals = |name, ramp| Prop::new(name, nature::crystals(ramp)).round(18, 8).glowing(30);
    let brazier = (0..3).map(buildings::brazier).collect();
    vec![
        tree("oak", nature::tree(b"fgGHJ", b'j')),
        tree("dark-oak", nature::tree(b"gGHJJ", b'j')),
        tree("cherry", nature::tree(b"WiiIIPPx", b'x')),
        tree("apple", nature::apple_tree()),
        tree("pine", nature::pine()),
        house("red-house", 84, b"prRx"),
        house("blue-house", 76, b"AqQn"),
        house("straw-house", 76, b"yYob"),
        Prop::new("bush", nature::bush()).round(18, 9).on("small-shadow"),
        Prop::new("roses", nature::rose_bush()).round(18, 9).on("small-shadow"),
        Prop::new("stump", nature::stump()).round(12, 6),
        Prop::new("reeds", nature::reeds()),
        Prop::new("lamp", buildings::lamp()).round(6, 4),
        Prop::animated("smoke", [0, 2, 4, 6].map(nature::smoke).into(), 220),
        Prop::new("rock", nature::rock()).round(16, 8),
        Prop::new("tall-grass", nature::tall_grass()),
        Prop::new("well", buildings::well()).round(22, 14).on("small-shadow"),
        Prop::new("fence", buildings::fence()).solid(16, 5),
        Prop::new("barrel", buildings::barrel()).round(12, 8),
        Prop::new("sign", buildings::sign()).solid(10, 4),
        Prop::new("cave-mouth", nature::cave_mouth()).flat(),
        Prop::new("stalagmites", nature::stalagmites()).round(18, 8),
        Prop::new("mushrooms", nature::mushrooms()),
        crystals("green-crystals", b"WmMN"),
        crystals("purple-crystals", b"ivVz"),
        Prop::animated("brazier", brazier, 120).round(10, 6).glowing(40),
        Prop::animated("waterfall", (0..4).map(nature::waterfall).collect(), 110).flat(),
        Prop::animated("daisies", nature::flowers(b'W'), 600).flat(),
        Prop::animated("poppies", nature::flowers(b'r'), 700).flat(),
        Prop::new("lily", nature::lily()).flat(),
        Prop::new("bones", nature::bones()).flat(),
        Prop::new("daylight", nature::daylight()).flat().glowing(40),
        Prop::new("bridge", buildings::bridge()).flat(),
        Prop::new("garden", buildings::garden()).flat(),
        Prop::new("paving", buildings::paving()).flat(),
        Prop::new("small-shadow", nature::shadow(26, 10)).flat(),
        Prop::new("tree-shadow", nature::shadow(38, 16)).flat(),
        Prop::new("house-shadow", house_shadow()).flat(),
    ]
}

/// It has a gap for the path to the door.
fn house_shadow() -> Picture {
    Picture::from_fn(80, 12, |x, y| match (x.min(79 - x) + (11 - y).min(3), (x - 38).abs()) {
        (..3, _) | (_, ..9) => 0,
        _ if y > 9 => b'G',
        _ => b'H',
    })
}

/// Every frame of every prop, in the order of their tiles' IDs, with its file's name.
pub fn pictures(props: &[Prop]) -> Vec<(String, &Picture)> {
    let name = |prop: &Prop, frame| match frame {
        1 => prop.name.into(),
        _ => format!("{}-{frame}", prop.name),
    };
    let frames =
        props.iter().flat_map(|prop| prop.frames.iter().zip(1..).map(move |it| (prop, it)));
    frames.map(|(prop, (picture, frame))| (name(prop, frame), picture)).collect()
}
