use pocketblit::format::{self, Image};
use pocketblit::model::*;
use pocketblit::palette::LightRamp;
use pocketblit::{Bitmap, Palette, Point, Rect, Size, Surface, Trn};

use crate::common::{assert_picture, blank};
use crate::writer::*;

static UNLIT: LightRamp = LightRamp::NONE;
static HASH: [Material; 1] = [Material::Color(b'#')];
static SOLID: Look<'static> = Look::new(&HASH, &UNLIT);

/// The point `x` right of and `y` below the middle, and `depth` ahead, for a camera at the origin.
fn seen(x: f64, y: f64, depth: f64) -> [f64; 3] {
    [depth, -x, -y]
}

/// A unit is a pixel.
fn flat_camera() -> Camera {
    Camera::orthographic(Transform::IDENTITY, 1, Fixed::new(-100)..Fixed::new(100))
}

fn wide_camera(focal_length: i32) -> Camera {
    Camera::perspective(Transform::IDENTITY, focal_length, Fixed::ratio(1, 8)..Fixed::new(30000))
}

/// Its corners run clockwise from the top left.
fn quad(corners: [[f64; 3]; 4]) -> Iqm {
    Iqm::still(&corners, &[[0, 1, 2], [0, 2, 3]])
}

fn rectangle(x: f64, y: f64, depths: [f64; 2]) -> Iqm {
    quad([
        seen(-x, -y, depths[0]),
        seen(x, -y, depths[1]),
        seen(x, y, depths[1]),
        seen(-x, y, depths[0]),
    ])
}

fn picture(size: (u16, u16), camera: &Camera, models: &[(&Iqm, Look<'_>)]) -> Bitmap {
    let mut screen = blank(size.0, size.1);
    let mut stage = Stage::new(screen.size());
    stage.begin(camera, screen.size().into());
    for (model, look) in models {
        screen.canvas().draw_model(&mut stage, &mut model.pose(), &Transform::IDENTITY, *look);
    }
    screen
}

/// How many of the triangles cover each pixel, when each is drawn alone.
fn coverage(side: u16, camera: &Camera, points: &[[f64; 3]], triangles: &[[u32; 3]]) -> Vec<usize> {
    let mut counts = vec![0; usize::from(side).pow(2)];
    for triangle in triangles {
        let screen = picture((side, side), camera, &[(&Iqm::still(points, &[*triangle]), SOLID)]);
        counts
            .iter_mut()
            .zip(screen.rows().flatten())
            .for_each(|(count, &pixel)| *count += usize::from(pixel == b'#'));
    }
    counts
}

/// Level N turns any colour into the digit N.
fn digits() -> LightRamp {
    LightRamp::from_trns((1..=8).map(|level| Trn::from_fn(|_| b'0' + level)).collect())
}

#[test]
fn top_and_left_edges_are_in_and_back_faces_are_out() {
    // A hair wider than the pixels' centres, which rounding to sixteenths lands them on.
    let corners = [seen(-1.49, -1.49, 0.0), seen(2.51, -1.49, 0.0), seen(-1.49, 2.51, 0.0)];
    let draw =
        |triangle| picture((6, 6), &flat_camera(), &[(&Iqm::still(&corners, &[triangle]), SOLID)]);
    assert_picture(&draw([0, 1, 2]), &["......", ".####.", ".###..", ".##...", ".#....", "......"]);
    assert_picture(&draw([0, 2, 1]), &["......"; 6]);
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..40 {
        // A fan round a point, whose rim is outside the picture, and at times far outside.
        let (count, radius) = (rng.u32(5..40), [40.0, 900.0, 50_000.0][round % 3]);
        let mut points = vec![seen(f64::from(rng.i32(-16..16)) / 2.0, rng.f64() * 8.0, 0.0)];
        points.extend((0..count).map(|index| {
            let (sin, cos) = ((f64::from(index) + rng.f64() * 0.7) / f64::from(count)
                * std::f64::consts::TAU)
                .sin_cos();
            seen((radius * cos * 2.0).round() / 2.0, (radius * sin * 2.0).round() / 2.0, 0.0)
        }));
        let triangles: Vec<_> = (1..=count).map(|index| [0, index, index % count + 1]).collect();
        assert!(
            coverage(20, &flat_camera(), &points, &triangles).iter().all(|&count| count == 1),
            "round {round}"
        );
    }
}

#[test]
fn a_camera_inside_a_closed_model_sees_each_pixel_once() {
    let points = [
        [9.0, 0.0, 0.0],
        [0.0, 7.0, 0.0],
        [0.0, 0.0, 2.0],
        [-5.0, 0.0, 0.0],
        [0.0, -3.0, 0.0],
        [0.0, 0.0, -8.0],
    ];
    let inwards = |octant: u32| {
        let [x, y, z] = [0, 1, 2].map(|axis| axis + 3 * (octant >> axis & 1));
        if octant.count_ones().is_multiple_of(2) { [x, y, z] } else { [x, z, y] }
    };
    let (triangles, mut rng): (Vec<_>, _) =
        ((0..8).map(inwards).collect(), fastrand::Rng::with_seed(4));
    for round in 0..60 {
        let placement = Transform::yaw(rng.i32(0..360))
            * Transform::pitch(rng.i32(-90..90))
            * Transform::roll(rng.i32(0..360));
        let camera =
            Camera::perspective(placement, rng.i32(4..300), Fixed::ratio(1, 8)..Fixed::new(99));
        assert!(
            coverage(24, &camera, &points, &triangles).iter().all(|&count| count == 1),
            "round {round}"
        );
    }
}

#[test]
fn a_floor_is_cut_at_the_near_and_far_planes() {
    let floor = quad([
        seen(-99.0, 4.0, 50.0),
        seen(99.0, 4.0, 50.0),
        seen(99.0, 4.0, -50.0),
        seen(-99.0, 4.0, -50.0),
    ]);
    let camera = Camera::perspective(Transform::IDENTITY, 3, Fixed::new(4)..Fixed::new(12));
    let expected = ["...", "...", "...", "...", "...", "###", "###", "..."];
    assert_picture(&picture((3, 8), &camera, &[(&floor, SOLID)]), &expected);
}

#[test]
fn the_nearer_surface_shows_in_either_order() {
    let other = Look::new(&[Material::Color(b'o')], &UNLIT);
    let (a, b) = (rectangle(4.0, 4.0, [9.0, 11.0]), rectangle(400.0, 400.0, [10.0, 10.0]));
    for camera in [flat_camera(), wide_camera(10)] {
        assert_picture(&picture((6, 1), &camera, &[(&a, SOLID), (&b, other)]), &["###ooo"]);
        assert_picture(&picture((6, 1), &camera, &[(&b, other), (&a, SOLID)]), &["###ooo"]);
    }
}

#[test]
fn a_texture_repeats_and_each_mesh_has_its_material() {
    let texture = Texture::new(Surface::wrap(&b"abcd"[..], Size::new(2, 2), 2).unwrap());
    let mut model = rectangle(4.0, 2.0, [0.0; 2]).with(
        TEXCOORD,
        FLOAT,
        &[[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]],
    );
    let materials = [Material::Texture(texture), Material::Hidden];
    let look = Look::new(&materials, &UNLIT);
    assert_picture(
        &picture((8, 4), &flat_camera(), &[(&model, look)]),
        &["aabbaabb", "aabbaabb", "ccddccdd", "ccddccdd"],
    );
    model.meshes = [0, 1].map(|first| (String::new(), String::new(), first, 1)).into();
    assert_picture(
        &picture((8, 4), &flat_camera(), &[(&model, look)]),
        &[".abbaabb", "...baabb", ".....cdd", ".......d"],
    );
}

#[test]
fn light_follows_the_normals_or_the_faces() {
    let (facing, away) = ([-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
    let smooth = rectangle(4.0, 2.0, [0.0; 2]).with(NORMAL, FLOAT, &[facing, away, away, facing]);
    let slanted = rectangle(4.0, 2.0, [0.0, 8.0 * 3f64.sqrt()]);
    let ramp = digits();
    let look = Look::new(&[Material::Color(b'#')], &ramp);
    let draw = |model: &Iqm, look, placement| {
        let (mut screen, mut stage) = (blank(7, 1), Stage::new(Size::new(8, 1)));
        stage.begin(&flat_camera(), Rect::new(0, 0, 8, 1));
        stage.set_light(Light::new(Vec3::new(-5, 0, 0), Fixed::ratio(1, 8)));
        screen.canvas().draw_model(&mut stage, &mut model.pose(), &placement, look);
        screen
    };
    assert_picture(&draw(&smooth, look, Transform::IDENTITY), &["#123456"]);
    assert_picture(&draw(&smooth, look.shading(Shading::Flat), Transform::IDENTITY), &["#######"]);
    assert_picture(&draw(&slanted, look, Transform::yaw(-15)), &["2222222"]);
    let mut mirror = Transform::IDENTITY;
    mirror.axes[1] = Vec3::new(0, -1, 0);
    assert_picture(&draw(&smooth, look, mirror), &["7654321"]);
}

#[test]
fn an_outline_is_that_of_the_same_sprite_even_at_a_clips_edge() {
    let (mut pose, mut rng) = (Iqm::arm().pose(), fastrand::Rng::with_seed(6));
    let size = Size::new(70, 50);
    let mut stage = Stage::new(size);
    for _ in 0..30 {
        let camera =
            Camera::framing(&pose.bounds(), rng.i32(0..360), rng.i32(-80..80), rng.u16(2..40));
        let clip = Rect::new(rng.i32(1..35), rng.i32(1..25), rng.u16(1..35), rng.u16(1..25));
        let [mut solid, mut actual, mut expected] =
            [(); 3].map(|()| blank(size.width, size.height));
        stage.begin(&camera, size.into());
        solid.canvas().draw_model(&mut stage, &mut pose, &Transform::IDENTITY, SOLID);
        let image = Image::from_fn(size, |at| solid.get(at).filter(|&index| index != b'.'));
        let sprite = format::encode(&[image]).unwrap();
        for clip in [clip, size.into()] {
            expected.canvas().clip(clip).outline(sprite.sprite(0), Point::ZERO, b'o');
            actual.canvas().clip(clip).outline_model(
                &mut stage,
                &mut pose,
                &Transform::IDENTITY,
                SOLID,
                b'o',
            );
            let inner = |screen: &Bitmap| screen.region(Rect::new(1, 1, 68, 48)).checksum();
            assert_eq!(inner(&actual), inner(&expected));
        }
        assert!(actual.rows().flatten().any(|&pixel| pixel == b'o'));
    }
}

#[test]
fn wild_triangles_and_cameras_stay_inside_the_area() {
    let (mut rng, ramp, area) = (fastrand::Rng::with_seed(7), digits(), Rect::new(3, 2, 20, 15));
    let materials = [Material::Texture(Texture::new(blank(3, 5).view()))];
    let (mut screen, mut stage) = (Bitmap::new(Size::new(26, 20)), Stage::new(Size::new(64, 64)));
    for _ in 0..1500 {
        let mut wild =
            || [0.0, 1.0, (rng.f64() - 0.5) * 2f64.powi(rng.i32(-12..22))][rng.usize(..8).min(2)];
        let points = [(); 3].map(|()| [wild(), wild(), wild()]);
        let mut pose = Iqm::still(&points, &[[0, 1, 2], [0, 2, 1], [0, 0, 1], [2, 2, 2]]).pose();
        let [zoom, near, far, scale, shift] =
            [(); 5].map(|()| Fixed::from_f32((wild() * wild()) as f32));
        let placement = Transform::translation(Vec3::new(shift, 0, 0)) * Transform::scale(scale);
        let look = Look::new(&materials, &ramp);
        let (eye, depths) = (Transform::IDENTITY, near..far);
        for camera in [
            Camera::perspective(eye, zoom, depths.clone()),
            Camera::orthographic(eye, zoom, depths),
            wide_camera(9),
        ] {
            stage.begin(&camera, area);
            stage.project(Vec3::new(shift, scale, near));
            screen.canvas().draw_model(&mut stage, &mut pose, &placement, look);
            screen.canvas().outline_model(&mut stage, &mut pose, &placement, look, 1);
        }
    }
    for at in (0..20).flat_map(|y| (0..26).map(move |x| Point::new(x, y))) {
        assert_eq!(screen[at] != 0, area.contains(at), "{at:?}");
    }
}

fn figure(model: &Iqm) -> Figure {
    Figure::new(model.pose(), HASH.to_vec(), digits(), Palette::default())
}

fn portrait(stage: &mut Stage, figure: &mut Figure, area: Rect, yaw: i32) -> Bitmap {
    let (mut screen, frame) = (blank(60, 40), figure.model().frame(0));
    screen.canvas().draw_portrait(stage, figure, area, Portrait::new(frame, 20).yaw(yaw));
    screen
}

#[test]
fn a_portrait_is_as_tall_as_asked_in_any_units() {
    let mut stage = Stage::new(Size::new(60, 40));
    for scale in [0.0001, 0.01, 1.0, 1000.0, 400_000.0] {
        let screen = portrait(
            &mut stage,
            &mut figure(&rectangle(scale, 2.0 * scale, [scale; 2])),
            Rect::new(0, 0, 60, 40),
            180,
        );
        let rows: Vec<_> = (0..)
            .zip(screen.rows())
            .filter(|(_, row)| row.iter().any(|&pixel| pixel != b'.'))
            .collect();
        assert_eq!((rows[0].0, rows.len()), (10, 20), "at {scale}");
    }
}

#[test]
fn a_stage_forgets_its_last_picture_and_a_clip_moves_nothing() {
    let (mut figure, size) = (figure(&Iqm::arm()), Size::new(60, 40));
    let mut used = Stage::new(size);
    for (yaw, area) in
        [(90, size.into()), (40, Rect::new(-9, 7, 51, 39)), (200, Rect::new(30, -5, 44, 33))]
    {
        let screen = portrait(&mut used, &mut figure, area, yaw);
        let whole = portrait(&mut Stage::new(size), &mut figure, size.into(), yaw);
        let shift =
            Point::new(30 - i32::from(area.size.width / 2), 20 - i32::from(area.size.height / 2))
                - area.at;
        for at in (0..40).flat_map(|y| (0..60).map(move |x| Point::new(x, y))) {
            assert_eq!(screen[at], if area.contains(at) { whole[at + shift] } else { b'.' });
            assert_eq!(used.covers(at), screen[at] != b'.');
        }
    }
}

#[test]
fn a_point_projects_to_its_pixel() {
    let mut stage = Stage::new(Size::new(100, 100));
    stage.begin(&wide_camera(25), Rect::new(10, 20, 100, 60));
    assert_eq!(stage.project(Vec3::new(10, -3, 1)), Some(Point::new(67, 47)));
    assert_eq!(stage.project(Vec3::new(-10, -3, 1)), None);
}

#[test]
fn a_mesh_of_over_65536_vertices_is_drawn_whole() {
    let mut points = vec![[0.0; 3]; 70_000];
    points.extend([seen(-9.0, -9.0, 0.0), seen(30.0, -9.0, 0.0), seen(-9.0, 30.0, 0.0)]);
    let model = Iqm::still(&points, &[[70_000, 70_001, 70_002]]);
    assert_picture(&picture((2, 1), &flat_camera(), &[(&model, SOLID)]), &["##"]);
}

#[test]
fn a_frame_allocates_nothing() {
    let (mut figure, mut screen) = (figure(&Iqm::arm()), blank(60, 40));
    let (mut stage, model) = (Stage::new(screen.size()), figure.pose.model().clone());
    let counted = allocation_counter::measure(|| {
        for (height, shading) in [(20, Shading::Gouraud), (9000, Shading::Flat)] {
            let portrait = Portrait::new(model.frame(Fixed::ratio(1, 3)), height)
                .yaw(70)
                .shading(shading)
                .outline(1);
            screen.canvas().draw_portrait(
                &mut stage,
                &mut figure,
                Rect::new(0, 0, 60, 40),
                portrait,
            );
            figure.pose.blend(model.frame(1), model.animations()[1].frame(1), Fixed::ratio(1, 4));
            stage.project(figure.pose.tag(1).unwrap().origin);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!(stage.covers(Point::new(30, 20)));
}
