//! Draws and composes the platformer template's art, as Aseprite, Tiled, PNG, MOD and WAV files.
//!
//! Usage: `cargo run --example platformer-art -- packaging`

mod aseprite;
mod backdrops;
mod cast;
mod levels;
mod music;
mod paint;
mod palette;
#[path = "../demo-sound/protracker.rs"]
#[expect(dead_code, reason = "these samples are not tuned by their rate")]
mod protracker;
mod tiles;
mod wav;

use std::error::Error;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the templates' folder")?);
    for (name, bytes) in files()? {
        std::fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}

fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files: Vec<(String, _)> = vec![
        ("icon.png".into(), cast::icon().png()?),
        ("art/hero.aseprite".into(), cast::hero().to_bytes()),
        ("art/beetle.aseprite".into(), cast::beetle().to_bytes()),
        ("art/things.aseprite".into(), cast::things().to_bytes()),
        ("art/panel.png".into(), cast::panel().png()?),
        ("art/logo.png".into(), cast::logo().png()?),
        ("art/tiles.png".into(), tiles::picture().png()?),
        ("art/tiles.tsx".into(), tiles::tileset().into()),
        ("art/song.mod".into(), music::song()),
    ];
    for (name, wav) in music::effects() {
        files.push((format!("art/{name}.wav"), wav));
    }
    for (level, number) in levels::LEVELS.iter().zip(1..) {
        let backdrops = backdrops::of(level.theme);
        files.push((format!("art/level{number}.tmx"), level.tmx(&backdrops).into()));
        for backdrop in backdrops {
            files.push((format!("art/{}.png", backdrop.name), backdrop.picture.png()?));
        }
    }
    files.iter_mut().for_each(|(name, _)| name.insert_str(0, "platformer/"));
    files.push(("template/art/coin.wav".into(), music::chime()));
    Ok(files)
}

#[test]
fn the_templates_have_these_files() -> Result<()> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("packaging");
    for (name, bytes) in files()? {
        assert!(std::fs::read(folder.join(&name))? == bytes, "{name} differs");
    }
    Ok(())
}
