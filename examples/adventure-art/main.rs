//! Draws and composes the adventure template's art, as Aseprite, Tiled, PNG, MOD and WAV files.
//!
//! Usage: `cargo run --example adventure-art -- packaging/adventure`

#[path = "../platformer-art/aseprite.rs"]
mod aseprite;
mod brush;
mod buildings;
mod creatures;
mod interface;
mod maps;
mod music;
mod nature;
#[path = "../platformer-art/paint.rs"]
mod paint;
mod palette;
mod people;
mod props;
#[path = "../demo-sound/protracker.rs"]
mod protracker;
#[path = "../demo-sound/synth.rs"]
mod synth;
mod terrain;
mod tiled;
#[path = "../platformer-art/wav.rs"]
mod wav;

use std::error::Error;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the template's folder")?);
    for (name, bytes) in files()? {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let (tiles, props) = (terrain::Tileset::new(), props::all());
    let mut files: Vec<(String, _)> = vec![
        ("icon.png".into(), people::icon().png()?),
        ("art/maps/ground.png".into(), tiles.picture().png()?),
        ("art/maps/ground.tsx".into(), tiled::ground_tileset(&tiles).into()),
        ("art/maps/props.tsx".into(), tiled::prop_tileset(&props).into()),
    ];
    for (name, picture) in props::pictures(&props) {
        files.push((format!("art/maps/props/{name}.png"), picture.png()?));
    }
    for map in [maps::village(), maps::cave()] {
        files.push((format!("art/maps/{}.tmx", map.name), tiled::map(&map, &tiles, &props).into()));
    }
    for (name, document) in people::all().into_iter().chain(creatures::all()) {
        files.push((format!("art/actors/{name}.aseprite"), document.to_bytes()));
    }
    for (name, picture) in interface::all() {
        files.push((format!("art/ui/{name}.png"), picture.png()?));
    }
    for (name, song) in music::songs() {
        files.push((format!("art/music/{name}.mod"), song));
    }
    for (name, frames) in music::effects() {
        files.push((format!("art/sounds/{name}.wav"), wav::write(&frames)));
    }
    Ok(files)
}

#[test]
fn the_template_has_these_files() -> Result<()> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("packaging/adventure");
    for (name, bytes) in files()? {
        assert!(std::fs::read(folder.join(&name))? == bytes, "{name} differs");
    }
    Ok(())
}
