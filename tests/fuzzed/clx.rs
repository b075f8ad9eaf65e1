use pocketblit::{Clx, ClxBuf, Flip, Ink, Point, Size, Sprite, Surface};

/// Any bytes are refused, or draw in bounds, and the same in place as in their fast form.
pub fn check(data: &[u8]) {
    let Ok(clx) = Clx::new(data) else {
        return assert!(ClxBuf::new(data).is_err());
    };
    let owned = ClxBuf::new(data).unwrap();
    let fast = Clx::new(owned.as_bytes()).unwrap();
    let frames: usize = clx.lists().map(|list| usize::from(list.len())).sum();
    let halves = if data.len() < 512 * frames { 4 } else { 3 };
    assert!(2 * fast.as_bytes().len() <= halves * data.len());
    assert!(clx.lists().map(|list| list.len()).eq(fast.lists().map(|list| list.len())));
    let pairs = clx.lists().zip(fast.lists()).flat_map(|(a, b)| a.iter().zip(b.iter()));
    for (in_place, fast) in pairs.take(8) {
        assert_eq!(in_place.solid_bounds(), fast.solid_bounds());
        assert_eq!(drawn(in_place), drawn(fast));
    }
}

fn drawn(sprite: Sprite<'_>) -> Vec<u8> {
    const GUARD: u8 = 0xA5;
    let mut bytes = vec![GUARD; 48 * 34];
    let mut surface = Surface::wrap(&mut bytes[48..], Size::new(40, 32), 48).unwrap();
    let mut canvas = surface.canvas();
    let size = sprite.size();
    let middle = Point::new(20 - i32::from(size.width / 2), 16 - i32::from(size.height / 2));
    for at in [Point::new(1, 1), middle] {
        canvas.draw_flipped(sprite, at, Ink::PLAIN, Flip::Both);
        canvas.draw(sprite, at, Ink::PLAIN);
        canvas.outline(sprite, at, 1);
    }
    let outside = |index: usize| index % 48 >= 40 || !(1..33).contains(&(index / 48));
    assert!(bytes.iter().enumerate().all(|(index, &byte)| byte == GUARD || !outside(index)));
    bytes
}
