//! Furniture and loot. X and Y run along the tiles, whose side is 22.6 units.

use crate::math::{hash, turn};
use crate::mesh::*;

const FLOOR: [f32; 3] = [0.0; 3];
const ROUND: [f32; 2] = [1.0; 2];

fn made(model: &dyn Fn(&mut Mesh)) -> Mesh {
    let mut mesh = Mesh::new(16);
    model(&mut mesh);
    mesh
}

/// The frames of `catalog::furniture` up to the flames.
pub fn furniture() -> [Mesh; 7] {
    let (shut, open) = (|mesh: &mut _| chest(mesh, false), |mesh: &mut _| chest(mesh, true));
    [&pillar as &dyn Fn(&mut Mesh), &brazier, &tomb, &barrel, &staves, &shut, &open].map(made)
}

/// The frames of `catalog::thing` up to the fireball.
pub fn loot() -> Vec<Mesh> {
    let crowns = (0..8).map(|frame| made(&|mesh| crown(mesh, frame as f32 / 8.0)));
    [made(&potion), made(&coins)].into_iter().chain(crowns).collect()
}

fn pillar(mesh: &mut Mesh) {
    mesh.block(STONE, [0.0, 0.0, 2.0], [7.5, 7.5, 2.0]);
    mesh.vase(
        STONE,
        FLOOR,
        ROUND,
        &[(4.0, 7.0), (6.0, 7.0), (8.0, 5.0), (38.0, 4.4), (40.0, 5.0), (43.0, 7.0)],
    );
    for flute in 0..10 {
        let (y, x) = turn(flute as f32 / 10.0);
        mesh.limb(STONE, [4.4 * x, 4.4 * y, 10.0], [4.0 * x, 4.0 * y, 36.0], [1.3; 2]);
    }
    mesh.block(STONE, [0.0, 0.0, 44.5], [7.0, 7.0, 1.5]);
}

fn brazier(mesh: &mut Mesh) {
    mesh.block(STONE, [0.0, 0.0, 1.5], [6.0, 6.0, 1.5]);
    mesh.vase(IRON, FLOOR, ROUND, &[(3.0, 4.5), (5.0, 2.0), (9.0, 2.0), (12.0, 6.5), (15.0, 8.0)]);
    mesh.vase(GOLD, FLOOR, ROUND, &[(14.5, 8.3), (16.0, 8.3), (16.0, 6.5)]);
    mesh.ball(EMBER, [0.0, 0.0, 15.5], [6.6, 6.6, 1.5]);
}

fn tomb(mesh: &mut Mesh) {
    mesh.block(STONE, [0.0, 0.0, 1.0], [12.0, 7.5, 1.0]);
    mesh.block(STONE, [0.0, 0.0, 5.0], [10.5, 6.0, 5.0]);
    mesh.block(STONE, [0.0, 0.0, 11.0], [12.0, 7.2, 1.2]);
    mesh.block(GOLD, [0.0, 0.0, 12.4], [8.5, 1.0, 0.4]);
    mesh.block(GOLD, [-4.0, 0.0, 12.4], [1.0, 4.2, 0.4]);
}

fn barrel(mesh: &mut Mesh) {
    mesh.vase(
        WOOD,
        FLOOR,
        ROUND,
        &[(0.0, 5.6), (4.0, 6.8), (8.5, 7.2), (13.0, 6.8), (17.0, 5.8), (17.1, 4.8)],
    );
    mesh.vase(LEATHER, FLOOR, ROUND, &[(16.4, 5.0), (16.5, 0.0)]);
    for height in [3.5, 12.0] {
        mesh.vase(IRON, [0.0, 0.0, height], ROUND, &[(0.0, 7.2), (1.8, 7.2)]);
    }
}

fn staves(mesh: &mut Mesh) {
    for stave in 0..7 {
        let spot =
            |seed| [16.0 * hash(stave, seed, 1) - 8.0, 16.0 * hash(stave, seed, 2) - 8.0, 1.0];
        mesh.limb(WOOD, spot(0), spot(1), [1.1; 2]);
    }
}

fn chest(mesh: &mut Mesh, is_open: bool) {
    mesh.block(WOOD, [0.0, 0.0, 4.0], [5.0, 8.0, 4.0]);
    let (lid, half) = if is_open {
        ([-5.5, 0.0, 12.5], [1.5, 8.0, 4.5])
    } else {
        ([0.0, 0.0, 10.0], [4.6, 8.0, 1.8])
    };
    mesh.block(WOOD, lid, half);
    mesh.block(DARK, [0.0, 0.0, 7.8], if is_open { [4.0, 7.0, 0.4] } else { [5.1, 8.1, 0.4] });
    for y in [-6.0, 6.0] {
        mesh.block(
            GOLD,
            [if is_open { 3.0 } else { 0.0 }, y, 3.8],
            [if is_open { 2.3 } else { 5.3 }, 1.0, 3.8],
        );
        mesh.block(GOLD, [lid[0], y, lid[2]], [half[0] + 0.4, 1.0, half[2] + 0.4]);
    }
    mesh.block(GOLD, [5.2, 0.0, 6.5], [0.5, 1.4, 1.6]);
}

fn potion(mesh: &mut Mesh) {
    mesh.ball(RED, [0.0, 0.0, 4.0], [4.0; 3]);
    mesh.limb(STEEL, [0.0, 0.0, 7.0], [0.0, 0.0, 10.0], [1.5; 2]);
    mesh.limb(WOOD, [0.0, 0.0, 10.0], [0.0, 0.0, 11.5], [1.8; 2]);
}

fn coins(mesh: &mut Mesh) {
    for (x, y, height) in
        [(0.0, 0.0, 4.0), (4.0, -2.5, 2.0), (-1.0, 4.5, 2.5), (4.5, 3.0, 1.0), (-1.5, -4.5, 1.0)]
    {
        mesh.limb(GOLD, [x, y, 0.0], [x, y, height], [2.1; 2]);
    }
}

/// `phase` turns it by up to the distance between two points.
fn crown(mesh: &mut Mesh, phase: f32) {
    mesh.vase(GOLD, FLOOR, ROUND, &[(0.0, 6.5), (4.0, 7.0), (4.1, 5.8)]);
    mesh.ball(RED, [0.0, 0.0, 3.5], [5.8, 5.8, 3.5]);
    for point in 0..6 {
        let (y, x) = turn((point as f32 + phase) / 6.0);
        mesh.limb(GOLD, [6.2 * x, 6.2 * y, 3.0], [8.0 * x, 8.0 * y, 10.0], [2.0, 0.5]);
        mesh.ball(EMBER, [8.0 * x, 8.0 * y, 10.5], [1.3; 3]);
    }
}
