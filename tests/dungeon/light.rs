//! The model's light by pixel: a polygon for each level, tested pixel by pixel.

use pocketblit::Point;

/// In sixteenths of half a cell, from a diamond's middle.
type Vertex = (i64, i64);

const CORNERS: [Vertex; 4] = [(0, -16), (16, 0), (0, 16), (-16, 0)];

/// The shade at `pixel`, counted from the middle of `cell`, which is near.
pub fn on_ground(half: Point, cell: Point, pixel: Point, shade: &dyn Fn(Point) -> u8) -> u8 {
    let found = [(-1, -1), (0, -1), (-1, 0), (0, 0)].into_iter().find_map(|(x, y)| {
        let from_middle = pixel - Point::new((x - y) * half.x, (x + y + 1) * half.y);
        let is_in = |polygon: &[Vertex]| contains(polygon, half, from_middle);
        is_in(&CORNERS).then(|| {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
            let shades =
                corners.map(|(dx, dy)| i64::from(shade(cell + Point::new(x + dx, y + dy))));
            let brightest = shades.into_iter().min().unwrap();
            (brightest..).find(|&level| lit_by(shades, level).iter().any(|it| is_in(it))).unwrap()
        })
    });
    found.expect("four diamonds cover a cell's box") as u8
}

/// The parts of a diamond that are at `level` or brighter.
fn lit_by(shades: [i64; 4], level: i64) -> Vec<Vec<Vertex>> {
    let crossing = |(from, bright): (Vertex, i64), (to, dark): (Vertex, i64)| {
        let part = (16 * (level - bright) + 8) / (dark - bright);
        (from.0 + (to.0 - from.0) * part / 16, from.1 + (to.1 - from.1) * part / 16)
    };
    let corner = |at: usize| (CORNERS[at % 4], shades[at % 4]);
    let is_lit = |at: usize| shades[at % 4] <= level;
    let middle = ((0, 0), (shades.iter().sum::<i64>() + 2) / 4);
    let is_saddle = (0..4).all(|at| is_lit(at) != is_lit(at + 1));
    let (mut polygons, mut points) = (Vec::new(), Vec::new());
    for at in 0..4 {
        if !is_lit(at) {
            points.extend((is_saddle && middle.1 <= level).then(|| crossing(middle, corner(at))));
            continue;
        }
        points.extend((!is_lit(at + 3)).then(|| crossing(corner(at), corner(at + 3))));
        points.push(corner(at).0);
        points.extend((!is_lit(at + 1)).then(|| crossing(corner(at), corner(at + 1))));
        if is_saddle && middle.1 > level {
            points.push(crossing(corner(at), middle));
            polygons.push(std::mem::take(&mut points));
        }
    }
    polygons.push(points);
    polygons
}

/// A pixel on a left or a top edge is inside.
fn contains(polygon: &[Vertex], half: Point, pixel: Point) -> bool {
    let scaled = |at: usize| {
        let (x, y) = polygon[at % polygon.len()];
        (x * i64::from(half.x), y * i64::from(half.y))
    };
    let (x, y) = (16 * i64::from(pixel.x), 16 * i64::from(pixel.y));
    let edges_to_the_left = (0..polygon.len()).filter(|&at| {
        let (a, b) = (scaled(at), scaled(at + 1));
        let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
        (top.1..bottom.1).contains(&y)
            && (x - top.0) * (bottom.1 - top.1) >= (y - top.1) * (bottom.0 - top.0)
    });
    edges_to_the_left.count() % 2 == 1
}
