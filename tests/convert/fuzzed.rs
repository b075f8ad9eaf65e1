//! Replays the fuzz targets' seeds, whole and damaged.

#[path = "../fuzzed/cel.rs"]
mod cel;
#[path = "../fuzzed/font.rs"]
mod font;
#[path = "../fuzzed/palette.rs"]
mod palette;
#[path = "../fuzzed/shp.rs"]
mod shp;
#[path = "../fuzzed/sidecar.rs"]
mod sidecar;

fn replay(target: &str, check: fn(&[u8])) {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzed").join(target);
    let seeds: Vec<_> =
        folder.read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path())).collect();
    assert!(seeds.len() >= 2);
    for seed in seeds.into_iter().map(Result::unwrap) {
        check(&seed);
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..50 {
            let mut damaged = seed.clone();
            damaged[random.usize(..seed.len())] ^= 1 << random.u8(..8);
            check(&damaged);
        }
    }
}

#[test]
fn every_seed_passes_its_check() {
    replay("cel", cel::check);
    replay("font", font::check);
    replay("palette", palette::check);
    replay("shp", shp::check);
    replay("sidecar", sidecar::check);
}
