//! Imports the Tiled map given as the argument, lists what a game would find in it, and draws it.

use pocketblit::map::{TileMap, import_tiled};
use pocketblit::{Bitmap, Rect, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let imported = import_tiled(std::env::args_os().nth(1).ok_or("name a .tmx file")?, None)?;
    let map = TileMap::parse(&imported.bytes)?;
    map.all_layers().for_each(|layer| println!("layer {}: {:?}", layer.path, layer.kind));
    map.objects()
        .for_each(|object| println!("{} {}: {:?}", object.class, object.name, object.area));

    let mut screen = Bitmap::new(Size::new(320, 240));
    let view = Rect { at: map.bounds().at, size: screen.size() };
    screen.canvas().map(&map, view, 0);
    println!("the top-left corner's checksum is {:08x}", screen.checksum());
    Ok(())
}
