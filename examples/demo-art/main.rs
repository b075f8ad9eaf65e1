//! Makes all of the demo's art, the same on every run and every machine.
//!
//!     cargo run --example demo-art -- src/bin/pocketblit-demo/art

mod bake;
mod cast;
#[path = "../../src/bin/pocketblit-demo/dungeon/catalog.rs"]
mod catalog;
mod colors;
mod effects;
mod floors;
mod interface;
mod iqm;
mod math;
mod mesh;
mod props;
#[path = "../../src/bin/pocketblit-demo/dungeon/ramp.rs"]
mod ramp;
mod rig;
mod walls;

use std::path::PathBuf;

use pocketblit::Point;
use pocketblit::format::{Image, encode, encode_sheet};
use pocketblit::game::Result;
use pocketblit::sheet::{Sheet, SheetFormat};

use catalog::{DEPTHS, pose};
use mesh::{MATERIALS, Material, Mesh};

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: demo-art FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes);

    write(
        "depths.pal",
        &(0..DEPTHS).flat_map(|depth| colors::palette(depth).to_bytes()).collect::<Vec<_>>(),
    )?;
    write("ramps.blend", &colors::blend_table())?;

    write("icon.png", &icon()?)?;
    write("floors.clx", encode_sheet(&floors::all())?.as_bytes())?;
    write("walls.clx", encode(&walls::all())?.as_bytes())?;
    write("furniture.clx", encode(&furniture()?)?.as_bytes())?;
    write("interface.clx", encode(&interface::all())?.as_bytes())?;
    write("things.clx", encode(&things()?)?.as_bytes())?;
    for creature in cast::ALL {
        write(
            &format!("{}.clx", creature.name),
            encode_sheet(&animations(&creature)?)?.as_bytes(),
        )?;
    }
    write("portrait.iqm", &portrait())?;
    let mut texels =
        MATERIALS.map(|Material(ramp, _, bright)| colors::shade(ramp, 0.92 * bright)).to_vec();
    texels.resize(iqm::TEXELS, 0);
    Ok(write("portrait.texels", &texels)?)
}

fn still(mesh: &Mesh) -> Result<Image> {
    let model = iqm::write(mesh, &cast::KNIGHT, &[rig::Pose::default()]);
    Ok(bake::sprites(&model, 1, -45)?.concat().remove(0))
}

fn furniture() -> Result<Vec<Image>> {
    let mut frames = Vec::new();
    for mesh in props::furniture() {
        frames.push(bake::on_tile(&still(&mesh)?, Point::ZERO));
    }
    for (radius, height, x, y) in [(3.2, 12.0, -8, -18), (3.2, 12.0, 8, -18), (6.5, 20.0, 0, -12)] {
        let flames = (0..8).map(|frame| effects::flame(radius, height, frame));
        frames.extend(flames.map(|flame| bake::on_tile(&flame, Point::new(x, y))));
    }
    Ok(frames)
}

fn things() -> Result<Vec<Image>> {
    let loot = props::loot().iter().map(still).collect::<Result<Vec<_>>>()?;
    Ok(loot.into_iter().chain(effects::all().iter().map(bake::trim)).collect())
}

fn animations(creature: &cast::Creature) -> Result<Vec<Vec<Image>>> {
    let mut mesh = Mesh::new(10);
    (creature.model)(&mut mesh, &creature.build);
    let model = iqm::write(&mesh, &creature.build, &creature.build.poses(creature.attack));
    let mut lists = bake::sprites(&model, 8, 180)?;
    lists.iter_mut().step_by(2).for_each(|list| list.truncate(pose::DEATH.first.into()));
    Ok(lists)
}

/// The knight from the chest up, in front of an ember.
fn icon() -> Result<Vec<u8>> {
    let mut mesh = Mesh::new(16);
    cast::bust(&mut mesh, &cast::KNIGHT);
    for vertex in &mut mesh.vertices {
        vertex.position = math::scale(math::sub(vertex.position, [0.0, 0.0, 23.0]), 1.8);
    }
    let bust =
        &bake::sprites(&iqm::write(&mesh, &cast::KNIGHT, &[rig::Pose::default()]), 1, -20)?[0][0];
    let corner = catalog::anchor(bust.size()) - Point::new(16, 29);
    let picture = colors::paint(32, 32, |x, y| {
        let heat = 1.0 - math::length(x - 16.0, y - 16.0) / 16.0;
        let ember = (heat > 0.0).then(|| colors::shade(ramp::FIRE, 1.6 * heat));
        bust.get(corner + Point::new(x as i32, y as i32)).or(ember)
    });
    let mut sheet =
        Sheet::new(SheetFormat::Indexed { transparent: ramp::MAGIC.first }, picture.size());
    let channel = sheet.add(&picture)?.channel;
    Ok(sheet.to_png(channel, &colors::palette(0))?)
}

fn portrait() -> Vec<u8> {
    let mut mesh = Mesh::new(8);
    cast::bust(&mut mesh, &cast::KNIGHT);
    let poses: Vec<_> = (0..32).map(|frame| cast::KNIGHT.glance(frame as f32 / 32.0)).collect();
    iqm::write(&mesh, &cast::KNIGHT, &poses)
}
