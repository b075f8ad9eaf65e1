//! The hero's light, the fires' flicker, and the memory of what has been seen.

use pocketblit::Point;

use super::art::DARKEST;
use super::level::{Cell, Content, Level, OUT_OF_SIGHT};
use super::space::{STEP, tile_of};

/// Tiles that are within this many steps along the axes may be on the screen.
const REACH: i32 = 19;
/// Of what has been seen, but is far from any light.
const REMEMBERED: i32 = 62;
/// The most that a tile's brightness changes at a time.
const EASING: i32 = 24;

/// The level of `Art::lights` for a brightness.
#[inline(always)]
pub fn level_of(brightness: u8) -> u8 {
    DARKEST - ((u32::from(brightness) * (u32::from(DARKEST) + 1)) >> 8) as u8
}

/// Moves the brightness of each tile near `hero` towards what it should be. `flare` widens the
/// hero's light. Dimming everything lets the automap stand out.
pub fn update(level: &mut Level, hero: Point, flare: i32, is_dimmed: bool, clock: u32) {
    const FLICKER: [i32; 16] = [30, 31, 33, 32, 30, 28, 29, 32, 34, 33, 31, 32, 29, 28, 31, 32];
    let middle = tile_of(hero);
    // Odd and even rows take turns.
    for y in (middle.y - REACH..middle.y + REACH + 1).filter(|&y| (y as u32 ^ clock) & 1 == 0) {
        let across = REACH - (y - middle.y).abs();
        let down = (y * STEP - hero.y) >> 4;
        let (first, mut revealed) = (middle.x - across, None);
        for (x, cell) in (first..).zip(level.row_mut(Point::new(first, y), 2 * across + 1)) {
            let Cell { content, glow, brightness, steps, .. } = *cell;
            if content == Content::Rock || (steps == OUT_OF_SIGHT && brightness == 0) {
                continue;
            }
            let lantern = if steps == OUT_OF_SIGHT {
                0
            } else {
                let right = (x * STEP - hero.x) >> 4;
                let detour = i32::from(steps) - (x - middle.x).abs() - (y - middle.y).abs();
                (250 + flare) * 9000 / (9000 + right * right + down * down) - 48 - 14 * detour
            };
            let flicker = FLICKER
                [((clock as i32 >> 2) + (x >> 3) * 5 + (y >> 3) * 3) as usize % FLICKER.len()];
            let wanted =
                (REMEMBERED + lantern.max(0) + ((i32::from(glow) * flicker) >> 5)).min(255);
            let wanted = if is_dimmed { wanted * 5 / 8 } else { wanted };
            if brightness == 0 {
                revealed.get_or_insert([x; 2])[1] = x;
            }
            let now = i32::from(brightness);
            cell.brightness = wanted.max(now - EASING).min(now + EASING) as u8;
        }
        for x in revealed.into_iter().flatten() {
            level.reveal(Point::new(x, y));
        }
    }
}
