//! Draws a dungeon one pixel at a time, from back to front.

use pocketblit::{Bitmap, BlendTable, ClxBuf, Ink, Point, Rect, Size, Trn};

use crate::light;

/// A pixel of a piece. Rows count up from the bottom of its cell's box.
#[derive(Clone, Copy)]
pub struct Dot {
    pub x: i32,
    pub row: i32,
    pub color: u8,
    pub fades: bool,
}

#[derive(Clone, Default)]
pub struct Piece {
    pub floor: Vec<Dot>,
    pub wall: Vec<Dot>,
    pub is_solid: bool,
    pub is_floor: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub floor: Option<u16>,
    pub piece: Option<u16>,
    pub arch: Option<u16>,
    pub shade: u8,
    pub is_fading: bool,
    /// A frame of the sprites, and how far it is from the top-left corner of the cell's box.
    pub actor: Option<(u16, Point)>,
}

pub struct World {
    pub cell: Size,
    pub pieces: Vec<Piece>,
    pub shades: Vec<Trn>,
    pub blend: BlendTable,
    pub sprites: ClxBuf,
    pub size: Size,
    pub cells: Vec<Cell>,
}

pub struct Camera {
    pub size: Size,
    pub at: Point,
    pub is_by_pixel: bool,
}

impl World {
    pub fn get(&self, at: Point) -> Cell {
        let darkest = self.shades.len() as u8 - 1;
        if !Rect::from(self.size).contains(at) {
            return Cell { shade: darkest, ..Cell::default() };
        }
        let cell = self.cells[(at.y * i32::from(self.size.width) + at.x) as usize];
        Cell { shade: cell.shade.min(darkest), ..cell }
    }

    fn piece(&self, number: Option<u16>) -> Option<&Piece> {
        self.pieces.get(usize::from(number?))
    }

    fn half(&self) -> Point {
        Point::new((self.cell.width / 2).into(), (self.cell.height / 2).into())
    }

    fn corner(&self, camera: &Camera, Point { x, y }: Point) -> Point {
        camera.at + Point::new((x - y) * self.half().x, (x + y) * self.half().y)
    }

    pub fn draw(&self, camera: &Camera) -> Bitmap {
        let mut screen = Bitmap::new(camera.size);
        let (width, height) = (i32::from(self.size.width), i32::from(self.size.height));
        // With a cell to spare at each end, which may let its neighbour go first or go first itself.
        let row = |sum: i32| (-1..=width).map(move |x| Point::new(x, sum - x));
        for at in (0..width + height).flat_map(row) {
            let dots = self.piece(self.get(at).floor).map_or(&[][..], |piece| &piece.floor);
            self.put(&mut screen, camera, at, dots, false, |_| false);
        }
        for sum in 0..width + height {
            let mut is_drawn = false;
            for at in row(sum) {
                let yields = self.yields(camera, at);
                if yields {
                    self.contents(&mut screen, camera, at + Point::new(1, -1));
                }
                if !std::mem::replace(&mut is_drawn, yields) {
                    self.contents(&mut screen, camera, at);
                }
            }
        }
        screen
    }

    fn yields(&self, camera: &Camera, at: Point) -> bool {
        let near = |x, y| self.get(at + Point::new(x, y));
        let is_barrier = |cell: Cell| {
            self.piece(cell.piece).is_some_and(|it| !it.is_floor) || self.piece(cell.arch).is_some()
        };
        let is_solid = |cell: Cell| self.piece(cell.piece).is_some_and(|it| it.is_solid);
        self.corner(camera, at).x + i32::from(self.cell.width) <= camera.size.width.into()
            && is_barrier(near(0, 0))
            && (is_barrier(near(-1, 0)) || is_barrier(near(1, 0)))
            && !(is_solid(near(0, -1)) || is_solid(near(1, -1)))
    }

    fn contents(&self, screen: &mut Bitmap, camera: &Camera, at: Point) {
        let cell = self.get(at);
        let dots = |number| self.piece(number).map_or(&[][..], |piece| &piece.wall);
        self.put(screen, camera, at, dots(cell.piece), true, |dot| cell.is_fading && dot.fades);
        if let Some((frame, offset)) = cell.actor {
            let (sprite, place) = (self.sprites.sprite(frame), self.corner(camera, at) + offset);
            screen.canvas().outline(sprite, place, 9);
            screen.canvas().draw(sprite, place, Ink::remap(&self.shades[usize::from(cell.shade)]));
        }
        self.put(screen, camera, at, dots(cell.arch), true, |_| cell.is_fading);
    }

    fn put(
        &self,
        screen: &mut Bitmap,
        camera: &Camera,
        at: Point,
        dots: &[Dot],
        is_wall: bool,
        is_blended: impl Fn(&Dot) -> bool,
    ) {
        let (half, corner) = (self.half(), self.corner(camera, at));
        for dot in dots {
            let place = corner + Point::new(dot.x, 2 * half.y - 1 - dot.row);
            let Some(pixel) = screen.get_mut(place) else { continue };
            let mut shade = self.get(at).shade;
            if camera.is_by_pixel {
                let back_edge = half.y + dot.x.min(2 * half.x - 1 - dot.x) * half.y / half.x;
                let row = if is_wall { dot.row.min(back_edge) } else { dot.row };
                // A tall floor reaches over the cells behind its own.
                let back = row / (2 * half.y);
                let pixel = Point::new(dot.x - half.x, half.y - row % (2 * half.y));
                shade = light::on_ground(half, at - Point::new(back, back), pixel, &|at| {
                    self.get(at).shade
                });
            }
            let color = self.shades[usize::from(shade)][dot.color];
            *pixel = if is_blended(dot) { self.blend.mix(color, *pixel) } else { color };
        }
    }
}
