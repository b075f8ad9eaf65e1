//! What changes from frame to frame: the camera, the light, the rooms in sight and the actors.

use std::path::Path;

use pocketblit::{ClxBuf, Point, Trn};

use crate::Result;
use crate::level::{CELL, Grid, in_file, read, table};

pub struct Views {
    pub frames: Vec<Frame>,
    pub art: Vec<ClxBuf>,
    names: Vec<String>,
}

pub struct Frame {
    pub first_cell: Point,
    /// Where the box of cell 0, 0 starts.
    pub origin: Point,
    /// The rows and columns of cells that Diablo walks.
    walk: [i32; 2],
    pub shades: Box<Grid<u8>>,
    pub rooms_in_sight: [bool; 256],
    pub actors: Vec<Actor>,
}

pub struct Actor {
    pub cell: Point,
    pub file: usize,
    pub frame: u16,
    pub offset: Point,
    pub is_lit: bool,
}

impl Views {
    pub fn load(folder: &Path, art: &Path) -> Result<Self> {
        let (path, lights) = (folder.join("frames.txt"), read(&folder.join("light.bin"))?);
        let recolor = Trn::from_bytes(&*table(folder, "actors.trn")?);
        let mut views = Self { frames: Vec::new(), art: Vec::new(), names: Vec::new() };
        let text = std::fs::read_to_string(&path).map_err(in_file(&path))?;
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let added = views.add(&words, lights.as_chunks().0);
            added.map_err(|cause| in_file(&path)(format!("line {number}: {cause}")))?;
        }
        for name in &views.names {
            let (bytes, path) = (read(&art.join(name))?, art.join(name));
            views.art.push(ClxBuf::recolored(
                ClxBuf::new(&bytes).map_err(in_file(&path))?.view(),
                &recolor,
            ));
        }
        Ok(views)
    }

    fn add(&mut self, words: &[&str], lights: &[Grid<u8>]) -> Result<()> {
        let number = |word: &str| word.parse::<i16>().map(i32::from);
        let point = |x, y| Result::Ok(Point::new(number(x)?, number(y)?));
        match (words, self.frames.last_mut()) {
            ([], _) => {}
            (&["frame", cx, cy, x, y, rows, columns], _) => {
                let (first_cell, Point { x, y }) = (point(cx, cy)?, point(x, y)?);
                let (width, height) = (i32::from(CELL.width), i32::from(CELL.height));
                let left = x - (first_cell.x - first_cell.y) * width / 2;
                let top = y + 1 - height - (first_cell.x + first_cell.y) * height / 2;
                let shades = lights.get(self.frames.len()).ok_or("light.bin has no grid for it")?;
                self.frames.push(Frame {
                    first_cell,
                    origin: Point::new(left, top),
                    walk: [number(rows)?, number(columns)?],
                    shades: Box::new(*shades),
                    rooms_in_sight: [false; 256],
                    actors: Vec::new(),
                });
            }
            (["fade", rooms @ ..], Some(frame)) => {
                for room in rooms {
                    frame.rooms_in_sight[usize::from(room.parse::<u8>()?)] = true;
                }
            }
            (&["actor", cx, cy, name, number, dx, dy, ink @ ("lit" | "plain")], Some(frame)) => {
                let file = self.names.iter().position(|it| it == name).unwrap_or(self.names.len());
                self.names.extend((file == self.names.len()).then(|| name.into()));
                let (cell, offset, is_lit) = (point(cx, cy)?, point(dx, dy)?, ink == "lit");
                if frame.walks_over(cell) {
                    frame.actors.push(Actor { cell, file, frame: number.parse()?, offset, is_lit });
                }
            }
            _ => return Err("expected frame, or after one fade or actor, with its values".into()),
        }
        Ok(())
    }
}

impl Frame {
    /// Whether Diablo looks for an actor in `cell`, which it does not for all that could show.
    fn walks_over(&self, cell: Point) -> bool {
        let (Point { x, y }, [rows, columns]) = (cell - self.first_cell, self.walk);
        (0..rows + 10).contains(&(x + y)) && (-1..2 * columns).contains(&(x - y))
    }
}
