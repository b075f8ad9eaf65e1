//! Vertices, influences, triangles and meshes.

use alloc::vec::Vec;

use super::arrays::{Array, Arrays};
use super::file::File;
use super::{direction, to_units};
use crate::machine::model::Triangles;
use crate::model::Mesh;
use crate::model::error::Result;
use crate::model::mesh::{FULL_WEIGHT, Geometry, Group, Influence};

/// A texture may repeat this many times each way from its origin.
const MOST_REPEATS: f32 = 16000.0;

/// The largest coordinate of any vertex.
pub fn reach(file: &File<'_>, arrays: &Arrays<'_>) -> Result<f32> {
    let Some(positions) = &arrays.positions else { return Ok(0.0) };
    let mut reach = 0.0;
    for vertex in 0..file.vertex_count {
        reach = super::largest(&positions.triple(vertex)?, reach);
        if reach > super::FARTHEST {
            return positions.wrong(vertex, super::TOO_FAR);
        }
    }
    Ok(reach)
}

/// Reads the vertices, and orders them so that those with the same influence are neighbours.
pub fn read(file: &File<'_>, arrays: &Arrays<'_>, bits: u32) -> Result<Geometry> {
    let count = file.vertex_count;
    let mut order = Vec::with_capacity(count);
    for vertex in 0..count {
        let influence = match &arrays.blend {
            Some((joints, weights)) => influence(joints, weights, vertex, file.joints.count)?,
            None => Influence::default(),
        };
        order.push((influence, vertex as u32));
    }
    order.sort_unstable();

    let mut geometry = Geometry {
        places: alloc::vec![0; count],
        has_normals: arrays.normals.is_some(),
        ..Geometry::default()
    };
    geometry.points.positions.reserve_exact(count);
    geometry.points.normals.reserve_exact(count);
    // The last point with each hash. Missing a match only costs a little time in each frame.
    let mut recent = alloc::vec![0; 4 * count];
    let mut group_start = 0;
    for &(influence, vertex) in &order {
        let (position, normal) = point(arrays, vertex as usize, bits)?;
        let Geometry { points, groups, places, shared, .. } = &mut geometry;
        let next = points.positions.len();
        if groups.last().is_none_or(|group| group.influence != influence) {
            groups.push(Group { influence, end: 0 });
            group_start = next;
        }
        let mix = |hash: u32, &value: &i32| (hash ^ value as u32).wrapping_mul(0x9E37_79B1) >> 3;
        let hash = position.iter().chain(&[normal[0].into(), normal[1].into()]).fold(0, mix);
        let known = &mut recent[hash as usize % (4 * count)];
        let is_known = (group_start..next).contains(&(*known as usize))
            && (points.positions[*known as usize], points.normals[*known as usize])
                == (position, normal);
        if is_known {
            places[vertex as usize] = (count - 1 - shared.len()) as u32;
            shared.push(*known);
        } else {
            (*known, places[vertex as usize]) = (next as u32, next as u32);
            points.positions.push(position);
            points.normals.push(normal);
        }
        groups.last_mut().into_iter().for_each(|group| group.end = points.positions.len() as u32);
    }
    geometry.shared.reverse();

    if let Some(texcoords) = &arrays.texcoords {
        geometry.texcoords = alloc::vec![[0; 2]; count];
        for (vertex, &place) in geometry.places.iter().enumerate() {
            let uv = [texcoords.get(vertex, 0)?, texcoords.get(vertex, 1)?];
            if super::largest(&uv, 0.0) > MOST_REPEATS {
                return texcoords.wrong(vertex, "is past the limit of 16000");
            }
            geometry.texcoords[place as usize] = uv.map(|value| to_units(value, 16));
        }
    }

    let mut triangles = Vec::with_capacity(file.triangles.count);
    for record in file.triangles.records() {
        let mut triangle = [0; 3];
        for (field, corner) in triangle.iter_mut().enumerate() {
            match geometry.places.get(record.word(field) as usize) {
                Some(&place) => *corner = place,
                None => return record.wrong("vertex", "is not below num_vertexes"),
            }
        }
        triangles.push(triangle);
    }
    geometry.triangles = Triangles::new(triangles);
    geometry.meshes = meshes(file)?;
    Ok(geometry)
}

/// A vertex's position and normal.
fn point(arrays: &Arrays<'_>, vertex: usize, bits: u32) -> Result<([i32; 3], [i16; 3])> {
    let (mut position, mut normal) = Default::default();
    if let Some(positions) = &arrays.positions {
        position = positions.triple(vertex)?.map(|value| to_units(value, bits));
    }
    if let Some(normals) = &arrays.normals {
        let [x, y, z] = normals.triple(vertex)?;
        let [x, y, z, _] = direction([x, y, z, 0.0]).0;
        normal = [x, y, z].map(|value| (value >> 16) as i16);
    }
    Ok((position, normal))
}

/// The joints that have weight, heaviest first, so that equal sets compare equal.
fn influence(
    joints: &Array<'_>,
    weights: &Array<'_>,
    vertex: usize,
    joint_count: usize,
) -> Result<Influence> {
    // Heaviest first, so that the same weights in any order make one influence.
    let mut shares = tinyvec::ArrayVec::<[_; 4]>::new();
    for component in 0..weights.size {
        let weight = weights.get(vertex, component)? / weights.full_scale;
        if !(0.0..=4.0).contains(&weight) {
            return weights.wrong(vertex, "is negative, or far above 1");
        }
        let weight = to_units(weight, FULL_WEIGHT.ilog2());
        // Exporters leave any index at all beside a weight of 0.
        if weight == 0 {
            continue;
        }
        let joint = joints.get(vertex, component)? as i32;
        if joint as usize >= joint_count {
            return joints.wrong(vertex, "names a joint that is not below num_joints");
        }
        let share = (weight, joint as u16);
        let place = shares.iter().take_while(|&&heavier| heavier >= share).count();
        if shares.try_insert(place, share).is_some() {
            return weights.wrong(vertex, "has more than four weights; limit them when exporting");
        }
    }
    let shares = shares.into_inner();
    Ok(Influence { weights: shares.map(|share| share.0), joints: shares.map(|share| share.1) })
}

fn meshes(file: &File<'_>) -> Result<Vec<Mesh>> {
    let mut meshes = Vec::with_capacity(file.meshes.count);
    let mut used = 0;
    for record in file.meshes.records() {
        record.range(2, ["first_vertex", "num_vertexes"], file.vertex_count)?;
        let triangles =
            record.range(4, ["first_triangle", "num_triangles"], file.triangles.count)?;
        used += triangles.len();
        if used > file.triangles.count {
            return record.wrong("num_triangles", "takes in triangles of another mesh");
        }
        let (name, material) = (file.name(&record, 0, "name")?, file.name(&record, 1, "material")?);
        meshes.push(Mesh { name, material, triangles });
    }
    Ok(meshes)
}
