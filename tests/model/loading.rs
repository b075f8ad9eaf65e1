use pocketblit::model::{Fixed, Frame, Model, Pose};

use crate::writer::*;
use crate::{assert_near, fuzzed};

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) {
    let error = Model::parse(bytes).expect_err(words).to_string();
    assert!(error.contains(words), "'{error}' lacks '{words}'");
}

fn positions(model: &Iqm, frame: i32) -> Vec<[f32; 3]> {
    let mut pose = model.pose();
    pose.set(pose.model().frame(frame));
    pose.vertices().map(|vertex| vertex.position.to_f32()).collect()
}

#[test]
fn a_model_keeps_its_names_and_counts() {
    let iqm = Iqm::arm();
    let model = Model::parse(&iqm.bytes()).unwrap();
    let mesh = &model.meshes()[0];
    assert_eq!((mesh.name(), mesh.material(), mesh.triangles()), ("body", "hide.png", 0..4));
    assert_eq!(model.triangles(), iqm.triangles);
    assert_eq!((model.joint("JOINT1"), model.joints()[1].parent()), (Some(1), Some(0)));
    let described = |name| model.animation(name).map(|it| (it.frames(), it.rate(), it.loops()));
    assert_eq!(described("left"), Some((0..2, Fixed::new(10), true)));
    assert_eq!(described("right"), Some((2..4, Fixed::new(24), false)));
    assert_eq!(model.vertices().nth(3).unwrap().texcoord, Some([Fixed::ratio(1, 2), Fixed::ONE]));
}

#[test]
fn indices_and_weights_read_the_same_in_every_format() {
    let expected = positions(&Iqm::arm(), 1);
    let full = [127.0, 255.0, 32767.0, 65535.0, 2147483647.0, 4294967295.0, 1.0, 1.0, 1.0];
    for (format, full) in (0..).zip(full) {
        let mut model = Iqm::arm();
        model.array(JOINTS).format = format;
        model.array(POSITION).format = format & !1;
        let weights = model.array(WEIGHTS);
        weights.format = format;
        weights.values.iter_mut().for_each(|weight| *weight *= full / 255.0);
        let actual = positions(&model, 1);
        let errors =
            actual.as_flattened().iter().zip(expected.as_flattened()).map(|(a, b)| (a - b).abs());
        assert!(errors.fold(0.0, f32::max) < 0.01, "format {format}: {actual:?}");
    }
}

#[test]
fn equal_sets_of_weights_share_an_influence_whatever_their_order() {
    let model = Iqm::arm()
        .with(
            JOINTS,
            UBYTE,
            &[[0.0, 1.0, 255.0], [1.0, 0.0, 7.0], [9.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
        )
        .with(
            WEIGHTS,
            UBYTE,
            &[[55.0, 200.0, 0.0], [200.0, 55.0, 0.0], [0.0, 55.0, 200.0], [200.0, 55.0, 0.0]],
        );
    let model = Model::parse(&model.bytes()).unwrap();
    let joints: Vec<_> = model.influences().map(|influence| influence.joints()).collect();
    assert_eq!(joints, [[0, 1, 0, 0], [1, 0, 0, 0]]);
    assert_eq!(model.vertices().map(|vertex| vertex.influence).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn a_still_mesh_and_an_unanimated_one_stay_put_and_have_bounds() {
    let unanimated = Iqm { frames: vec![], animations: vec![], ..Iqm::arm() };
    let still = Iqm { joints: vec![], ..unanimated.clone() };
    for model in [unanimated, still] {
        assert_eq!(positions(&model, 1)[2], [4.0, 0.0, 0.0]);
        let pose = model.pose();
        assert_eq!(pose.model().frame(3), Frame::BASE);
        assert_near(pose.bounds().min, [0.0, 0.0, -1.0]);
        assert_near(pose.bounds().max, [4.0, 1.0, 1.0]);
    }
}

#[test]
fn a_skeleton_alone_has_tags_and_bounds() {
    let mut pose = Iqm { meshes: vec![], arrays: vec![], triangles: vec![], ..Iqm::arm() }.pose();
    pose.set(pose.model().frame(1));
    assert_near(pose.tag(1).unwrap().axes[0], [0.0, 1.0, 0.0]);
    assert_near(pose.bounds().max, [2.0, 0.0, 0.0]);
}

#[test]
fn animations_come_from_files_of_their_own() {
    let moves =
        Iqm { meshes: vec![], arrays: vec![], triangles: vec![], poses_only: true, ..Iqm::arm() }
            .bytes();
    assert_eq!(Model::parse(&moves).unwrap().animations().len(), 2);
    let body = Iqm { frames: vec![], animations: vec![], ..Iqm::arm() };
    let mut pose =
        Pose::new(Model::parse_with_animations(&body.bytes(), &[&moves, &moves]).unwrap());
    pose.set(pose.model().animations()[3].frame(1));
    assert_near(pose.vertices().nth(2).unwrap().position, [2.0, -2.0, 0.0]);

    let refusal = |body: &Iqm, moves: &[u8]| {
        Model::parse_with_animations(&body.bytes(), &[moves]).unwrap_err().to_string()
    };
    assert!(refusal(&body, &body.bytes()).contains("has no animation"));
    let mut other = body.clone();
    other.joints[1].0 = -1;
    assert_eq!(
        refusal(&other, &moves),
        "animation file 1: pose 1: parent is not that of the model's joint"
    );
    other.joints.push((0, turned([0.0; 3], 0.0)));
    assert!(refusal(&other, &moves).contains("num_poses is 2, but the model's num_joints is 3"));
}

#[test]
fn another_files_joints_are_matched_by_name() {
    let poses = |model: Model| {
        let mut pose = Pose::new(model);
        let frames = (0..2 * pose.model().frame_count() as i32).map(|half| {
            pose.set(pose.model().frame(Fixed::ratio(half, 2)));
            pose.vertices().map(|vertex| vertex.position).collect::<Vec<_>>()
        });
        frames.collect::<Vec<_>>()
    };
    let expected = poses(Model::parse(include_bytes!("joint-order/whole.iqm")).unwrap());
    assert!(expected.iter().any(|frame| *frame != expected[0]));
    let (mesh, moves) =
        (include_bytes!("joint-order/mesh.iqm"), include_bytes!("joint-order/anim.iqm"));
    let with = |moves: &[u8]| poses(Model::parse_with_animations(mesh, &[moves]).unwrap());
    assert_eq!(with(moves), expected);

    // Each name in turn in capitals, and then misspelt.
    for joint in Model::parse(moves).unwrap().joints() {
        let name = joint.name().as_bytes();
        let text = [&[0], name, &[0]].concat();
        let at = 1 + moves.windows(text.len()).position(|bytes| bytes == text).unwrap();
        let mut renamed = *moves;
        renamed[at..at + name.len()].make_ascii_uppercase();
        assert_eq!(with(&renamed), expected);
        renamed[at] = b'?';
        assert_eq!(with(&renamed), expected);
    }
}

#[test]
fn joints_of_other_names_are_matched_by_their_places_or_refused() {
    let body = Iqm::arm().bytes();
    let renamed = |model: Iqm| {
        let mut bytes = model.bytes();
        while let Some(at) = bytes.windows(5).position(|bytes| bytes == b"joint") {
            bytes[at] = b'p';
        }
        Model::parse_with_animations(&body, &[&bytes])
    };
    assert_eq!(renamed(Iqm::arm()).unwrap().frame_count(), 4);
    let mut other = Iqm::arm();
    other.joints.iter_mut().for_each(|joint| joint.1[1] = 5.0);
    assert!(renamed(other).unwrap_err().to_string().contains("place of the model's 'joint0'"));
}

#[test]
fn joints_that_grow_with_their_parents_are_right_or_refused() {
    let scaled = |frames: &[[f32; 2]]| {
        let joint = |scale| [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, scale, scale, scale];
        let frames = frames.iter().map(|scales| scales.map(joint).into()).collect();
        let joints = vec![(-1, joint(1.0)), (0, joint(1.0))];
        Iqm { joints, frames, animations: vec![], ..Iqm::arm() }
    };
    assert!((positions(&scaled(&[[11.0, 11.0]]), 0)[2][0] - 484.0).abs() < 0.01);
    // Each joint is large in turn, and never both.
    let in_turn = scaled(&[[60.0, 1.0], [1.0, 1.0], [1.0, 60.0]]);
    assert!((positions(&in_turn, 2)[2][0] - 240.0).abs() < 0.01);
    assert_refused(&scaled(&[[1.0, 1.0], [1.0, 1.0], [12.0, 12.0]]).bytes(), "frame 2: joint 1");
    // Half way, both are 30 times as large.
    assert_refused(&scaled(&[[60.0, 1.0], [1.0, 60.0]]).bytes(), "frame 0: joint 1");

    let mut far = scaled(&[[50.0, 1.0]]);
    far.frames[0][1][0] = 400.0;
    assert_refused(&far.bytes(), "times the model's size away");
    let mut thin = Iqm::arm();
    thin.joints.iter_mut().for_each(|joint| joint.1[8] = 0.05);
    assert_refused(&thin.bytes(), "joint 1: scale with its parents'");
}

#[test]
fn bounds_are_the_files_or_else_hold_every_vertex() {
    let stored = Iqm { bounds: vec![[-9.0, -8.0, -7.0, 7.0, 8.0, 9.0]; 4], ..Iqm::arm() }.pose();
    assert_near(stored.model().bounds_of(1..2).max, [7.0, 8.0, 9.0]);
    for bounds in [vec![], vec![[0.0; 6]; 4]] {
        let model = Iqm { bounds, ..Iqm::arm() };
        for frame in 0..4 {
            let bounds = model.pose().model().bounds_of(frame..frame + 1);
            let (min, max) = (bounds.min.to_f32(), bounds.max.to_f32());
            let holds = |point: &[f32; 3]| {
                (0..3).all(|axis| (min[axis] - 0.001..max[axis] + 0.001).contains(&point[axis]))
            };
            assert!(positions(&model, frame as i32).iter().all(holds), "{bounds:?}");
            assert!(bounds.size().length() < Fixed::new(6));
        }
    }
}

#[test]
fn an_offset_of_zero_means_absent() {
    let mut bytes = Iqm::arm().bytes();
    let normals = get(&bytes, "ofs_vertexarrays") + 2 * 20;
    set_word(&mut bytes, normals + 16, 0);
    ["ofs_anims", "ofs_text"].iter().for_each(|field| set(&mut bytes, field, 0));
    let model = Model::parse(&bytes).unwrap();
    assert_eq!((model.animations().len(), model.meshes()[0].name()), (0, ""));
    assert_eq!(model.vertices().next().unwrap().normal, None);
}

#[test]
fn an_empty_export_says_so() {
    assert_refused(&Iqm::default().bytes(), "no vertices, joints or poses");
}

#[test]
fn absurd_counts_and_offsets_name_their_field() {
    let good = Iqm::arm().bytes();
    for table in
        ["text", "meshes", "vertexarrays", "triangles", "joints", "poses", "anims", "frames"]
    {
        for (field, value) in
            [("num", u32::MAX), ("num", 4000), ("ofs", u32::MAX), ("ofs", good.len() as u32)]
        {
            let (mut bytes, field) = (good.clone(), format!("{field}_{table}"));
            set(&mut bytes, &field, value);
            assert_refused(&bytes, &field);
        }
    }
    for field in
        ["version", "filesize", "num_vertexes", "num_framechannels", "ofs_bounds", "ofs_adjacency"]
    {
        let mut bytes = good.clone();
        set(&mut bytes, field, 0x7FFF_FFF0);
        assert_refused(&bytes, field);
    }
    for length in 0..good.len() {
        assert_refused(&good[..length], if length < 16 { "magic" } else { "cut short" });
    }
}

#[test]
fn a_bad_record_names_itself_and_its_field() {
    let good = Iqm { bounds: vec![[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]; 4], ..Iqm::arm() }.bytes();
    let nan = f32::NAN.to_bits();
    for (table, field, value, words) in [
        ("meshes", 0, 9999, "mesh 0: name"),
        ("meshes", 3, 5, "mesh 0: first_vertex 0 and num_vertexes 5"),
        ("meshes", 4, u32::MAX, "mesh 0: first_triangle"),
        ("vertexarrays", 0, 16, "no position array"),
        ("vertexarrays", 2, 9, "vertex array 0: format"),
        ("vertexarrays", 3, 2, "vertex array 0: size"),
        ("vertexarrays", 20, 16, "blendindexes and blendweights"),
        ("triangles", 4, 4, "triangle 1: vertex"),
        ("joints", 13, 1, "joint 1: parent"),
        ("joints", 2, nan, "joint 0: translate is NaN"),
        ("joints", 2, 1e30f32.to_bits(), "joint 0: translate is past"),
        ("joints", 5, nan, "joint 0: rotate"),
        ("joints", 9, 0, "joint 0: scale"),
        ("poses", 0, 0, "pose 0: parent"),
        ("poses", 1, 1, "channelmask"),
        ("poses", 2, nan, "pose 0: channeloffset"),
        ("poses", 2, 1e9f32.to_bits(), "pose 0: translate"),
        ("poses", 22 + 17, nan, "pose 1: channelscale"),
        ("anims", 2, 5, "animation 0: first_frame 0 and num_frames 5"),
        ("anims", 3, nan, "animation 0: framerate"),
        ("bounds", 11, nan, "bounds 1: bbmax"),
    ] {
        let mut bytes = good.clone();
        set_word(&mut bytes, get(&good, &format!("ofs_{table}")) + 4 * field, value);
        assert_refused(&bytes, words);
    }
    for (kind, value, words) in [
        (POSITION, f64::NAN, "vertex 0: position is NaN"),
        (POSITION, 1e20, "vertex 0: position is past"),
        (TEXCOORD, f64::INFINITY, "vertex 0: texcoord"),
        (NORMAL, f64::NAN, "vertex 0: normal"),
        (JOINTS, 2.0, "vertex 0: blendindexes"),
        (JOINTS, -1.0, "vertex 0: blendindexes"),
        (WEIGHTS, -1.0, "vertex 0: blendweights"),
    ] {
        let mut model = Iqm::arm();
        model.array(WEIGHTS).values.iter_mut().for_each(|weight| *weight /= 255.0);
        (model.array(WEIGHTS).format, model.array(JOINTS).format) = (FLOAT, FLOAT);
        model.array(kind).values[0] = value;
        assert_refused(&model.bytes(), words);
    }
}

#[test]
fn damaged_files_never_panic() {
    let (good, mut rng) = (Iqm::arm().bytes(), fastrand::Rng::with_seed(5));
    for _ in 0..1500 {
        let mut bytes = good.clone();
        for _ in 0..rng.u32(1..4) {
            let float = (rng.f32() - 0.5) * 2f32.powi(rng.i32(-40..40));
            let value =
                [rng.u32(..), rng.u32(..8), float.to_bits(), float.to_bits()][rng.usize(..4)];
            set_word(&mut bytes, 4 * rng.usize(4..good.len() / 4), value);
        }
        fuzzed::check(&bytes);
    }
}

#[test]
fn the_fuzzers_seeds_and_findings_pass() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzzed/iqm")).unwrap();
    let checked = folder.map(|entry| fuzzed::check(&std::fs::read(entry.unwrap().path()).unwrap()));
    assert!(checked.count() >= 2);
}
