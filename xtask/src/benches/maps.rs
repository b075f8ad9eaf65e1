//! What a scrolling map costs, and how converting one grows on the host.

use std::fmt::Write;

use anyhow::Result;
use xshell::cmd;

use super::valgrind;
use crate::art::{FRAMES, Random};
use crate::cargo::PLAYER;
use crate::emulator::Run;
use crate::job::Job;

pub fn measure(job: &Job) -> Result<()> {
    job.need("valgrind")?;
    let (table, cargo) = (job.table("maps"), job.cargo()?);
    let (tool, player) = (cargo.host("pocketblit")?, Run::new(cargo.mips(PLAYER)?));
    drop(cargo);
    job.write("tiles.bmp", tiles())?;

    for (name, columns, rows) in [("small", 64, 32), ("large", 640, 320)] {
        let source = job.write(&format!("{name}.tmx"), level(columns, rows)?)?;
        let map = source.with_extension("map");
        cmd!(job.sh, "{tool} convert {source} --out {map}").run()?;
        // The camera crosses the middle of the map, at every alignment.
        let mut scene = format!("map level {name}.map\n");
        for frame in 0..FRAMES {
            let (x, y) = (columns * 8 - 200 + 5 * frame, rows * 8 - 150 + 3 * frame);
            writeln!(scene, "frame\ndraw-map level {x} {y} time={}", 33 * frame)?;
        }
        let run = player.arg(job.write("map.scene", scene)?).flags("--headless --panel");
        table.cost(&format!("scrolling-{name}"), run.per_frame(FRAMES)?);
    }

    job.write("tenth.tmx", level(640, 32)?)?;
    let [one, ten] = [["tenth.tmx", "tenth.map"], ["large.tmx", "large.map"]].map(|[from, to]| {
        [tool.as_os_str(), "convert".as_ref(), from.as_ref(), "--out".as_ref(), to.as_ref()]
    });
    let [few, many] = [one, ten].map(|command| valgrind::instructions(job, &command));
    table.count("convert-tenfold-instructions", valgrind::growth(few?, many?));
    let [few, many] = [one, ten].map(|command| valgrind::peak_heap(job, &command));
    table.count("convert-tenfold-memory", valgrind::growth(few?, many?));
    Ok(())
}

/// 128 tiles of noise in a BMP of 256x128. The last 32 are hills against the colour key.
fn tiles() -> Vec<u8> {
    const PIXEL_BYTES: u32 = 256 * 128 * 3;
    const ONE_PLANE_OF_24_BITS: u32 = 1 | 24 << 16;
    let header = [54 + PIXEL_BYTES, 0, 54, 40, 256, 128, ONE_PLANE_OF_24_BITS, 0, PIXEL_BYTES];
    let mut file = [b"BM", &header.map(u32::to_le_bytes).concat()[..], &[0; 16]].concat();
    let mut random = Random::default();
    for y in (0..128).rev() {
        for x in 0..256i32 {
            let is_sky = y >= 96 && 16 * (y % 16 - (x % 16 - x / 16).abs()) < y - 80;
            file.extend(match is_sky {
                true => [255, 0, 255],
                false => [(); 3].map(|()| random.below(4) as u8 * 60),
            });
        }
    }
    file
}

fn level(columns: usize, rows: usize) -> Result<String> {
    // The origin is in the middle, so that the far layer fills the view.
    let (x, y, tile) = (8 * columns, 8 * rows, r#"tilewidth="16" tileheight="16""#);
    let mut map = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" {tile} parallaxoriginx="{x}" parallaxoriginy="{y}">
<tileset firstgid="1" {tile}><image source="tiles.bmp" trans="ff00ff"/>
"#
    );
    for id in (0..128).step_by(16) {
        let frames = (id..id + 4).map(|id| format!(r#"<frame tileid="{id}" duration="100"/>"#));
        let frames: String = frames.collect();
        writeln!(map, r#"<tile id="{id}"><animation>{frames}</animation></tile>"#)?;
    }
    map += "</tileset>\n";
    let mut random = Random::default();
    let layers = [("far", 0.5, 1, 1), ("ground", 1.0, 3, 65), ("near", 1.0, 3, 65)];
    for (name, parallax, one_in, first) in layers {
        write!(map, r#"<layer name="{name}" parallaxx="{parallax}" parallaxy="{parallax}">"#)?;
        map += "<data encoding=\"csv\">\n";
        let cell = |_| if random.below(one_in) == 0 { first + random.below(64) } else { 0 };
        let cells: Vec<_> = (0..columns * rows).map(cell).map(|id| id.to_string()).collect();
        writeln!(map, "{}</data></layer>", cells.join(","))?;
    }
    Ok(map + "</map>\n")
}
