use fastrand::Rng;
use pocketblit::math::{Camera, Fixed, Random, Vec2};
use pocketblit::{Point, Rect, Size};

use crate::{cases, real, reals, rect, wild, wild_vector, within};

const LAST_BIT: f64 = 1.0 / (1u64 << 32) as f64;

#[test]
fn roots_angles_and_rounding_are_within_their_stated_errors() {
    let mut rng = Rng::with_seed(1);
    for _ in cases(20_000) {
        let vector = wild_vector(&mut rng);
        let (x, y) = reals(vector);
        let root = x.max(0.0).sqrt();
        assert!((root - real(vector.x.sqrt())).abs() <= root * 2f64.powi(-30) + LAST_BIT, "{x}");
        let length = x.hypot(y).min(2f64.powi(31));
        assert!(
            (length - real(vector.length())).abs() <= length * 2f64.powi(-28) + LAST_BIT,
            "{x} {y}"
        );
        let angle = vector.angle();
        assert!((real(angle) - y.atan2(x).to_degrees()).abs() < 2e-5, "{x} {y}: {angle}");
        assert!(angle > Fixed::new(-180) && angle <= Fixed::new(180));
        let (unit, length) = (reals(vector.normalized()), x.hypot(y).max(LAST_BIT));
        assert!(
            (unit.0 - x / length).abs() < 1e-8 && (unit.1 - y / length).abs() < 1e-8,
            "{x} {y}"
        );

        let number = within(&mut rng, 100_000);
        let (exact, (sin, cos)) = (real(number), number.sin_cos());
        let (exact_sin, exact_cos) = (exact % 360.0).to_radians().sin_cos();
        assert!(
            (real(sin) - exact_sin).abs() < 1e-8 && (real(cos) - exact_cos).abs() < 1e-8,
            "{number}"
        );
        let rounded = [exact.floor(), (exact + 0.5).floor(), exact.ceil()];
        assert_eq!([number.floor(), number.round(), number.ceil()].map(f64::from), rounded);
    }
}

#[test]
fn the_round_cases_are_exact() {
    const HALF_STEP: Vec2 = Vec2::new(Fixed::ratio(3, 2), Fixed::new(2));
    assert_eq!((HALF_STEP * 2).length(), Fixed::new(5));
    assert_eq!(Fixed::new(144).sqrt(), Fixed::new(12));
    let compass = [(7, 0), (7, 7), (0, 7), (-7, 7), (-7, 0), (-7, -7), (0, -7), (7, -7), (0, 0)];
    let angles = compass.map(|(x, y)| Vec2::whole(x, y).angle());
    assert_eq!(angles, [0, 45, 90, 135, 180, -135, -90, -45, 0].map(Fixed::new));
    assert_eq!(Vec2::whole(3, 1).rotated(90), Vec2::whole(-1, 3));
    assert_eq!(Vec2::whole(0, -9).normalized(), Vec2::whole(0, -1));

    assert_eq!([1, 9].map(|most| Vec2::whole(0, -4).limited(most).y), [-1, -4].map(Fixed::new));
    let turns = [(170, -170, 15), (170, -170, 99), (730, 0, 4), (-90, 100, 1)];
    let turned = turns.map(|(from, goal, step)| Fixed::new(from).turn_towards(goal, step));
    assert_eq!(turned, [-175, -170, 6, -91].map(Fixed::new));

    let mut place = HALF_STEP + Point::new(1, 1);
    place -= Size::new(0, 2);
    place *= 4;
    place /= Fixed::HALF;
    assert_eq!((-place).floor(), Point::new(-20, -8));
    assert_eq!(place.dot(HALF_STEP), Fixed::new(46));
}

#[test]
fn interpolation_meets_both_ends_and_never_overshoots() {
    let mut rng = Rng::with_seed(2);
    for _ in cases(4000) {
        let (a, b) = (wild(&mut rng), wild(&mut rng));
        assert_eq!([a.lerp(b, Fixed::ZERO), a.lerp(b, Fixed::ONE)], [a, b]);
        assert!((a.min(b)..=a.max(b)).contains(&a.towards(b, wild(&mut rng))));
        let [a, b, amount] = [1000, 1000, 2].map(|limit| within(&mut rng, limit));
        let exact = real(a) + (real(b) - real(a)) * real(amount);
        assert!((real(a.lerp(b, amount)) - exact).abs() < 2.0 * LAST_BIT);
        let step = (real(b) - real(a)).clamp(-real(amount).abs(), real(amount).abs());
        assert_eq!(real(a.towards(b, amount)), real(a) + step);
    }
}

#[test]
fn a_seed_gives_the_published_sequence() {
    let mut random = Random::new(42);
    let published = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];
    assert_eq!([(); 6].map(|()| random.bits()), published);
}

#[test]
fn random_outcomes_are_even_and_in_range() {
    let mut random = Random::new(1);
    let (mut faces, mut orders, mut hits) = ([0; 6], std::collections::BTreeMap::new(), 0);
    for _ in 0..6000 {
        faces[(random.between(3, -2) + 2) as usize] += 1;
        let mut cards = [0, 1, 2];
        random.shuffle(&mut cards);
        *orders.entry(cards).or_insert(0) += 1;
        hits += i32::from(random.chance(17));
        assert_eq!(random.fraction().floor(), 0);
        assert!(random.chance(100) && !random.chance(0));
    }
    assert_eq!(orders.len(), 6);
    assert!(
        faces.iter().chain(orders.values()).chain([&hits]).all(|count| (900..1110).contains(count))
    );
    assert_ne!(random.between(i32::MIN, i32::MAX), random.between(i32::MIN, i32::MAX));
    assert_eq!((random.pick(&[7]), random.pick::<u8>(&[])), (Some(&7), None));
}

#[test]
fn a_camera_waits_in_its_slack_and_then_catches_up() {
    let mut camera = Camera::new(Size::new(320, 240)).slack(Size::new(40, 0)).pace(Fixed::HALF);
    camera.follow(Vec2::whole(180, 120));
    assert_eq!(camera.view().at, Point::ZERO);
    camera.follow(Vec2::whole(200, 100));
    assert_eq!(camera.view().at, Point::new(10, -10));
    assert_eq!(camera.to_screen(Point::new(200, 100)), Point::new(190, 110));
    let small = camera.within(Rect::new(0, 0, 300, 200));
    assert_eq!(small.view().at, Point::new(-10, -20));
}

#[test]
fn a_camera_never_leaves_its_bounds() {
    let mut rng = Rng::with_seed(3);
    for _ in cases(2000) {
        let screen = Size::new(rng.u16(1..400), rng.u16(1..400));
        let (width, height) = (screen.width + rng.u16(..99), screen.height + rng.u16(..999));
        let bounds = Rect::new(rng.i32(-99..99), rng.i32(-99..99), width, height);
        let mut camera =
            Camera::new(screen).slack(rect(&mut rng).size).pace(wild(&mut rng)).within(bounds);
        camera.follow(wild_vector(&mut rng));
        assert_eq!(camera.view().intersect(bounds), Some(camera.view()));
        camera.jump_to(Vec2::whole(9999, 9999));
        assert_eq!(Vec2::from(camera.view().at) + screen, Vec2::from(bounds.at) + bounds.size);
        camera = camera.within(rect(&mut rng));
        camera.follow(wild_vector(&mut rng));
        assert_eq!(camera.view().size, screen);
    }
}
