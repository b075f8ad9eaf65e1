//! A `.font` file is refused or can be drawn. So is what a BDF or a BMFont converts to.

use pocketblit::convert::Converter;
use pocketblit::text::{Font, FontBuf, TextStyle};
use pocketblit::{Bitmap, Rect, Size};

/// A TGA file of 8x8 grey pixels.
fn page() -> Vec<u8> {
    let head = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 8, 32];
    head.into_iter().chain((0..64).map(|offset| offset % 3 * 127)).collect()
}

fn converted(data: &[u8]) -> Option<Vec<u8>> {
    let folder = std::env::temp_dir().join(format!("pocketblit-font-{}", std::process::id()));
    std::fs::create_dir(&folder).unwrap();
    let path = folder.join(if data.starts_with(b"START") { "a.bdf" } else { "a.fnt" });
    std::fs::write(folder.join("a.tga"), page()).unwrap();
    std::fs::write(&path, data).unwrap();
    let font = Converter::new().load_font(path);
    std::fs::remove_dir_all(folder).unwrap();
    let bytes = font.ok()?.bytes;
    assert!(Font::parse(&bytes).is_ok());
    Some(bytes)
}

pub fn check(data: &[u8]) {
    let bytes = if data.starts_with(b"PBFN") { Some(data.into()) } else { converted(data) };
    let bytes = bytes.unwrap_or_default();
    let Ok(font) = Font::parse(&bytes) else { return };
    let draw = |font| {
        let mut screen = Bitmap::new(Size::new(24, 16));
        screen.canvas().text_box("AV A?\tVé€", Rect::new(0, 0, 24, 16), &TextStyle::new(font));
        screen.checksum()
    };
    assert_eq!(draw(font), draw(FontBuf::new(&bytes).unwrap().view()));
}
