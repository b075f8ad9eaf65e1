//! Cuts a triangle down to the part that lies inside every plane.

use super::project::{PLANES, Projection};
use crate::machine::model::Corner;

/// Each plane adds at most one corner.
const MOST_CORNERS: usize = 3 + PLANES as usize;

/// X, Y, Z, then shade, U and V.
type Values = [i32; 6];
type Polygon = heapless::Vec<Values, MOST_CORNERS>;

/// Calls `fill` with the triangles that make up what is left.
#[inline(never)]
pub fn clip(
    projection: &Projection,
    positions: [&[i32; 3]; 3],
    corners: &[Corner; 3],
    fill: &mut dyn FnMut(&[Corner; 3]),
) {
    let mut polygon = Polygon::new();
    for (position, corner) in positions.iter().zip(corners) {
        let ([x, y, z], [u, v]) = (projection.apply(**position), corner.texcoord);
        let _ = polygon.push([x, y, z, corner.shade.into(), u, v]);
    }
    for plane in 0..PLANES {
        polygon = cut(&polygon, |&[x, y, z, ..]| projection.distance(plane, &[x, y, z]));
    }
    let mut fan = [Corner::default(); 2];
    for (index, &[x, y, z, shade, u, v]) in polygon.iter().enumerate() {
        let mut corner = Corner { shade: shade as u16, ..Corner::new([u, v]) };
        projection.place_clipped(&[x, y, z], &mut corner);
        if index >= 2 {
            fill(&[fan[0], fan[1], corner]);
        }
        fan[index.min(1)] = corner;
    }
}

fn cut(polygon: &Polygon, distance: impl Fn(&Values) -> i64) -> Polygon {
    let mut kept = Polygon::new();
    let Some(mut previous) = polygon.last() else { return kept };
    for current in polygon {
        let (from, to) = ((previous, distance(previous)), (current, distance(current)));
        // Rounding can make a sliver cross a plane again and again; its extra corners are dropped.
        if (from.1 < 0) != (to.1 < 0) {
            // Always from the inside, so that both triangles on an edge get the same point.
            let (inside, outside) = if to.1 < 0 { (from, to) } else { (to, from) };
            let _ = kept.push(crossing(inside, outside));
        }
        if to.1 >= 0 {
            let _ = kept.push(*current);
        }
        previous = current;
    }
    kept
}

fn crossing((inside, depth): (&Values, i64), (outside, height): (&Values, i64)) -> Values {
    let amount = ((depth as u64) << 30).checked_div(depth.abs_diff(height)).unwrap_or(0) as i64;
    let mut values = *inside;
    for (value, &far) in values.iter_mut().zip(outside) {
        *value =
            (i64::from(*value) + (((i64::from(far) - i64::from(*value)) * amount) >> 30)) as i32;
    }
    values
}
