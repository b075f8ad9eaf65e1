use fastrand::Rng;
use pocketblit::{Bitmap, ClxBuf, Ink, Point, Rect, Size};

use crate::common::{assert_picture, blank, clx, pixels};
use crate::{BACKGROUND, Inks, SCREEN, cases, drawn, picture, point, points, rect};

type Wide = i128;

#[track_caller]
fn assert_covers(screen: &Bitmap, inside: impl Fn(Wide, Wide) -> bool, what: impl std::fmt::Debug) {
    for p in points(screen.size()) {
        assert_eq!(screen[p] == 1, inside(p.x.into(), p.y.into()), "{what:?} at {p:?}");
    }
}

fn rim(inside: impl Fn(Wide, Wide) -> bool) -> impl Fn(Wide, Wide) -> bool {
    move |x, y| {
        inside(x, y)
            && [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(a, b)| !inside(x + a, y + b))
    }
}

#[test]
fn circles_look_round() {
    let mut screen = blank(17, 7);
    screen.canvas().stroke_circle(Point::new(3, 3), 3, b'o');
    screen.canvas().fill_circle(Point::new(10, 3), 2, b'#');
    screen.canvas().fill_circle(Point::new(15, 2), 0, b'*');
    screen.canvas().fill_circle(Point::new(15, 4), -1, b'*');
    assert_picture(
        &screen,
        &[
            "..ooo............",
            ".o...o...###.....",
            "o.....o.#####..*.",
            "o.....o.#####....",
            "o.....o.#####....",
            ".o...o...###.....",
            "..ooo............",
        ],
    );
}

#[test]
fn ellipses_and_rectangles_cover_the_pixels_of_their_equations() {
    let mut rng = Rng::with_seed(1);
    for case in cases(400) {
        let mut area = rect(&mut rng);
        if case % 10 == 0 {
            // The screen is on the rim of the largest circle.
            area = Rect::new(-9580 - rng.i32(0..9), -9580, 65535, 65535 - rng.u16(..9));
        }
        let (left, top) = (Wide::from(area.at.x), Wide::from(area.at.y));
        let (w, h) = (Wide::from(area.size.width), Wide::from(area.size.height));
        let in_box = |x, y| (left..left + w).contains(&x) && (top..top + h).contains(&y);
        let in_ellipse = |x: Wide, y: Wide| {
            let (across, down) = (2 * (x - left) + 1 - w, 2 * (y - top) + 1 - h);
            in_box(x, y) && (across * h).pow(2) + (down * w).pow(2) <= (w * h).pow(2)
        };
        assert_covers(&drawn!(&mut rng, fill_ellipse(area, 1)), in_ellipse, area);
        assert_covers(&drawn!(&mut rng, stroke_ellipse(area, 1)), rim(in_ellipse), area);
        assert_covers(&drawn!(&mut rng, stroke_rect(area, 1)), rim(in_box), area);

        let (center, radius) = (point(&mut rng), point(&mut rng).x);
        let in_circle = |x: Wide, y: Wide| {
            let square = (x - Wide::from(center.x)).pow(2) + (y - Wide::from(center.y)).pow(2);
            radius >= 0 && 4 * square <= (2 * Wide::from(radius.min(32767)) + 1).pow(2)
        };
        assert_covers(
            &drawn!(&mut rng, fill_circle(center, radius, 1)),
            in_circle,
            (center, radius),
        );
        assert_covers(
            &drawn!(&mut rng, stroke_circle(center, radius, 1)),
            rim(in_circle),
            (center, radius),
        );
    }
}

fn is_inside(corners: &[Point], x: Wide, y: Wide) -> bool {
    let passes_left = |(a, b): &(&Point, &Point)| {
        let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(Wide::from);
        (ay..by).contains(&y) && (bx - ax) * (y - ay) <= (x - ax) * (by - ay)
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).filter(passes_left).count() % 2 == 1
}

#[test]
fn polygons_follow_the_even_odd_rule() {
    let mut rng = Rng::with_seed(2);
    for case in cases(400) {
        let count = if case % 20 == 0 { 60 } else { rng.usize(..8) };
        let corners = &(0..count).map(|_| point(&mut rng)).collect::<Vec<_>>()[..];
        assert_covers(
            &drawn!(&mut rng, fill_polygon(corners, 1)),
            |x, y| is_inside(corners, x, y),
            corners,
        );

        let mut lines = Bitmap::new(SCREEN);
        lines.canvas().clear(BACKGROUND);
        (0..count).for_each(|i| lines.canvas().line(corners[i], corners[(i + 1) % count], 1));
        assert_eq!(drawn!(&mut rng, stroke_polygon(corners, 1)).checksum(), lines.checksum());
    }
    let corners: Vec<_> = (0..30).map(|_| Point::new(rng.i32(-99..999), rng.i32(-9..9))).collect();
    let mut wide = Bitmap::new(Size::new(900, 4));
    wide.canvas().fill_polygon(&corners, 1);
    assert_covers(&wide, |x, y| is_inside(&corners, x, y), &corners);
}

#[test]
fn a_panel_keeps_its_corners_and_repeats_the_rest() {
    let art = ClxBuf::new(&clx(&[pixels(&["/ab\\", "[..]", "Lcd7"])])).unwrap();
    let mut screen = blank(8, 4);
    screen.canvas().nine_slice(
        art.sprite(0),
        Rect::new(1, 1, 2, 1),
        Rect::new(1, 0, 7, 4),
        Ink::PLAIN,
    );
    assert_picture(&screen, &["./ababa\\", ".[.....]", ".[.....]", ".Lcdcdc7"]);
}

#[test]
fn panels_take_each_pixel_from_its_slice() {
    let (mut rng, inks) = (Rng::with_seed(3), Inks::new());
    for case in cases(800) {
        let mut picture = picture(&mut rng, 12);
        picture.iter_mut().filter(|_| rng.bool()).for_each(|row| row.fill(Some(4)));
        let art = ClxBuf::new(&clx(std::slice::from_ref(&picture))).unwrap();
        let (sprite, area, (ink, inked)) = (art.sprite(0), rect(&mut rng), inks.get(case));
        let asked = Rect::new(rng.i32(-1..5), rng.i32(-1..5), rng.u16(..6), rng.u16(..6));
        let screen = drawn!(&mut rng, nine_slice(sprite, asked, area, ink));

        let size = sprite.size();
        let middle = asked.intersect(size.into()).unwrap_or(size.into());
        let source = |at: i32, length: u16, side: u16, start: i32, repeated: u16| {
            let [length, side, repeated] = [length, side, repeated].map(i32::from);
            let (mut before, mut after) = (start, side - start - repeated);
            while before + after > length {
                if before > after { before -= 1 } else { after -= 1 }
            }
            match at {
                _ if at < before => at,
                _ if at >= length - after => side - (length - at),
                _ => start + (at - before) % repeated,
            }
        };
        for p in points(SCREEN) {
            let texel = area.contains(p).then(|| {
                let x = source(
                    p.x - area.at.x,
                    area.size.width,
                    size.width,
                    middle.at.x,
                    middle.size.width,
                );
                let y = source(
                    p.y - area.at.y,
                    area.size.height,
                    size.height,
                    middle.at.y,
                    middle.size.height,
                );
                picture[y as usize][x as usize]
            });
            assert_eq!(
                screen[p],
                inked(texel.flatten(), BACKGROUND),
                "{size} {asked:?} {area:?} {p:?}"
            );
        }
    }
}

#[test]
fn pixels_and_rows_are_written_and_read_within_the_clip() {
    let mut rng = Rng::with_seed(4);
    for _ in cases(200) {
        let at = point(&mut rng);
        let (left, top) = (Wide::from(at.x), Wide::from(at.y));
        assert_covers(&drawn!(&mut rng, set_pixel(at, 1)), |x, y| (x, y) == (left, top), at);
        let row = &[1, 2, 1];
        assert_covers(
            &drawn!(&mut rng, set_row(at, row)),
            |x, y| y == top && [left, left + 2].contains(&x),
            at,
        );
    }
    let mut screen = blank(6, 3);
    screen.canvas().set_row(Point::new(-1, 1), b"abcdefgh");
    let mut canvas = screen.canvas();
    let canvas = canvas.clip(Rect::new(2, 1, 3, 1));
    assert_eq!([0, 1, 2, i32::MIN].map(|y| canvas.row(y)), [None, Some(&b"def"[..]), None, None]);
    assert_eq!(
        [1, 2, 4, 5].map(|x| canvas.pixel(Point::new(x, 1))),
        [None, Some(b'd'), Some(b'f'), None]
    );
}
