//! Draws and composes the platformer template's art, as Aseprite, Tiled, PNG, MOD and WAV files.
//!
//! Usage: `cargo run --example platformer-art -- packaging/platformer`

mod aseprite;
mod backdrops;
mod cast;
mod levels;
mod music;
mod paint;
#[path = "../demo-sound/protracker.rs"]
#[expect(dead_code, reason = "these samples are not tuned by their rate")]
mod protracker;
mod tiles;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the template's folder")?);
    let mut files = vec![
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
    for (name, bytes) in files {
        std::fs::write(folder.join::<String>(name), bytes)?;
    }
    Ok(())
}
