//! `pocketblit info --pose` against a reference that works in double precision.

use std::path::Path;
use std::process::Command;

use crate::common;
use crate::writer::{get, set_word, word};

/// The lines of "MARK X Y Z" that a command prints.
fn points(command: &mut Command) -> Vec<(String, [f64; 3])> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let point = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        (words[0].into(), [1, 2, 3].map(|index| words[index].parse().unwrap()))
    };
    String::from_utf8(output.stdout).unwrap().lines().map(point).collect()
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

/// The file with every length multiplied.
fn scaled(path: &Path, factor: f32) -> Vec<u8> {
    let mut bytes = std::fs::read(path).unwrap();
    let records = |count, offset, size: usize| {
        let (count, offset) = (get(&bytes, count), get(&bytes, offset));
        (0..if offset == 0 { 0 } else { count }).map(move |index| offset + size * index)
    };
    let mut runs: Vec<_> = records("num_joints", "ofs_joints", 48).map(|at| (at + 8, 3)).collect();
    runs.extend(records("num_poses", "ofs_poses", 88).flat_map(|at| [(at + 8, 3), (at + 48, 3)]));
    runs.extend(records("num_frames", "ofs_bounds", 32).map(|at| (at, 8)));
    let positions =
        records("num_vertexarrays", "ofs_vertexarrays", 20).filter(|&at| word(&bytes, at) == 0);
    runs.extend(
        positions.map(|at| (word(&bytes, at + 16) as usize, 3 * get(&bytes, "num_vertexes"))),
    );
    for at in runs.into_iter().flat_map(|(start, count)| (start..).step_by(4).take(count)) {
        let value = f32::from_bits(word(&bytes, at)) * factor;
        set_word(&mut bytes, at, value.to_bits());
    }
    bytes
}

/// The worst position, as a share of the diagonal, and the worst direction in degrees.
fn errors(reference: &Path, model: &Path, frame: &str, animations: Option<&Path>) -> (f64, f64) {
    let expected =
        points(Command::new("python3").arg(reference).arg(model).arg(frame).args(animations));
    let mut info = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
    info.arg("info").arg(model).args(["--pose", frame]);
    let actual = points(
        info.args(animations.into_iter().flat_map(|path| [Path::new("--animations"), path])),
    );
    assert!(actual.iter().map(|point| &point.0).eq(expected.iter().map(|point| &point.0)));
    let is_place = |mark: &str| mark == "v" || mark == "j";
    let end = |pick: fn(f64, f64) -> f64| {
        let places = expected.iter().filter(|point| is_place(&point.0)).map(|point| point.1);
        places.reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis]))).unwrap_or_default()
    };
    let diagonal = distance(end(f64::min), end(f64::max));
    expected.iter().zip(actual).fold((0.0, 0.0), |(place, angle), ((mark, a), (_, b))| {
        match is_place(mark) {
            true => ((distance(*a, b) / diagonal).max(place), angle),
            false => (place, (2.0 * (distance(*a, b) / 2.0).asin()).to_degrees().max(angle)),
        }
    })
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS and numpy"]
fn every_real_model_poses_as_the_reference_does_at_three_scales() {
    let reference = common::real_file("../tools/iqm_reference.py");
    let (folder, mut worst) = (tempfile::tempdir().unwrap(), (0f64, 0f64));
    let [model, moves] = ["model.iqm", "moves.iqm"].map(|name| folder.path().join(name));
    for factor in [1.0, 0.01, 1000.0] {
        std::fs::write(&moves, scaled(&common::real_file("iqm/guyanim.iqm"), factor)).unwrap();
        for path in common::real_files("iqm", "iqm", 7) {
            std::fs::write(&model, scaled(&path, factor)).unwrap();
            let animations = path.ends_with("guy-unanimated.iqm").then_some(&*moves);
            for (frame, animations) in [("17", None), ("60.5", animations), ("100.73", animations)]
            {
                let (place, angle) = errors(&reference, &model, frame, animations);
                assert!(
                    place < 0.001 && angle < 1.0,
                    "{path:?} x {factor} at {frame}: {place}, {angle}"
                );
                worst = (worst.0.max(place), worst.1.max(angle));
            }
        }
    }
    println!("at worst {:.6} of the diagonal and {:.3} degrees", worst.0, worst.1);
}
