//! Aseprite's JSON or OpenRA's settings beside a sound picture, or else a picture itself.

use std::path::PathBuf;

use pocketblit::convert::Converter;
use pocketblit::format::checksum;

/// A PCX file of 8x8 pixels of one bit.
fn picture() -> Vec<u8> {
    let mut bytes = vec![0; 128];
    bytes[..12].copy_from_slice(&[10, 5, 0, 1, 0, 0, 0, 0, 7, 0, 7, 0]);
    bytes[65..67].copy_from_slice(&[1, 1]);
    bytes.extend([1, 2, 4, 8, 16, 32, 64, 128]);
    bytes
}

struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        std::fs::remove_dir_all(&self.0).unwrap();
    }
}

pub fn check(data: &[u8]) {
    let folder = Folder(std::env::temp_dir().join(format!("pocketblit-{}", std::process::id())));
    std::fs::create_dir(&folder.0).unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.0.join(name), bytes).unwrap();
        folder.0.join(name)
    };
    let input = write("art.pcx", &picture());
    match data.first() {
        Some(0x89 | 0x0A) => write("art.pcx", data),
        _ if data.starts_with(b"GIF8") || data.get(4..6) == Some(&[0xE0, 0xA5]) => {
            write("art.pcx", data)
        }
        Some(b'{') => write("art.json", data),
        _ => write("art.yaml", data),
    };
    let art = match Converter::new().keep_trimmed(data.len() % 2 == 1).load(&[input]) {
        Ok(art) => art,
        Err(error) => return assert!(error.path().starts_with(&folder.0), "{error}"),
    };
    let sprites = || art.clx.view().lists().flat_map(|list| list.iter());
    assert_eq!(art.animation.frames.len(), sprites().count());
    assert!(art.animation.tags.iter().all(|tag| *tag.frames.end() < art.animation.frames.len()));
    if sprites().map(|sprite| sprite.size().area()).sum::<usize>() < 1 << 14 {
        let back = Converter::new().load(&[write("back.png", &art.to_png().unwrap())]).unwrap();
        let again = back.clx.view().lists().flat_map(|list| list.iter());
        assert!(sprites().map(checksum).eq(again.map(checksum)));
    }
}
