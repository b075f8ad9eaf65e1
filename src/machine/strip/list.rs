//! Lists the layers of a strip that show. It starts from the front, so that a block which is hidden
//! is never fetched.
#![cfg_attr(target_arch = "mips", allow(dead_code, reason = "only tests compare with this"))]

use super::{
    Blocks, Entry, LAYERS, Layer, Layers, Light, Look, Row, SPLIT_COURSES, STARTED, Site, Way,
};

struct Stack<'a> {
    layers: &'a mut [Layer; LAYERS],
    count: usize,
    /// The blocks that no layer so far hides.
    open: u32,
    /// Bit `level` is set once that level's half of the slot is hidden: see [`Entry::hides`].
    hidden_halves: u32,
    /// The layers up to the last that is not black, in the upper half, and what they leave open.
    lit: u32,
}

impl Row<'_> {
    /// The bits of a site that are its shade.
    fn shades(&self) -> u8 {
        if self.rules.is_by_pixel { 0 } else { 31 }
    }

    fn wanted_in(&self, column: usize) -> Blocks {
        let [first, most, last] = self.wanted;
        let is_last = column + 1 == self.column + self.slots.len();
        match (column == self.column, is_last) {
            (true, true) => first & last,
            (true, false) => first,
            (false, true) => last,
            (false, false) => most,
        }
    }

    /// The cell whose `level` is in the slot, and which side of it that is.
    #[inline(always)]
    fn site(&self, column: usize, level: usize) -> Option<(&Site, usize)> {
        let side = ((self.row + level) ^ column) & 1;
        Some((self.sites.get(level * self.stride + (column - side) / 2)?, side))
    }

    /// Makes `layer` the floor's faster form, if both cells have one. Gives 0 if it is black, or else 1.
    fn halves(&self, column: usize, layer: &mut Layer) -> Option<usize> {
        let ((first, side), (second, _)) = (self.site(column, 0)?, self.site(column, 1)?);
        let ways = (first.shade_and_ways & second.shade_and_ways) / 32;
        let shades = (first.shade_and_ways & self.shades(), second.shade_and_ways & self.shades());
        if ways == 0 || !self.has_halves {
            return None;
        }
        if shades.0.min(shades.1) >= self.rules.floors_black_from {
            return Some(0);
        }
        let by = |shade: u8| self.lights[usize::from(shade % 32)][usize::from(Look::MOVES)].amount;
        let place = |site: &Site, quarter: usize| {
            let quarter = 4 * u32::from(site.floor) + quarter as u32;
            self.halves.start.wrapping_add(quarter.wrapping_mul(self.halves.words))
        };
        let (first, second) =
            ((place(first, side), by(shades.0)), (place(second, side ^ 3), by(shades.1)));
        let way = if ways & Look::MOVES == 0 { Way::FloorButZero } else { Way::Floor };
        *layer = Layer::floor(way, side, [first, second]);
        Some(1)
    }

    /// Fills `layers`, and says how many there are. With the floor, none means black.
    pub(super) fn list(
        &self,
        column: usize,
        wanted: Layers,
        layers: &mut [Layer; LAYERS],
    ) -> usize {
        let mut stack = Stack {
            layers,
            count: 0,
            open: self.wanted_in(column).into(),
            hidden_halves: 0,
            lit: 0,
        };
        self.add_standing(&mut stack, column, wanted & !STARTED);
        if wanted & STARTED != 0 {
            return stack.count;
        }
        if stack.open != 0 || wanted == 0 {
            // The faster form is drawn whole, which pays unless much of it is hidden.
            let seam = u32::from(self.halves.seams[(self.row ^ column) & 1].shared);
            let shows = wanted == 0 || seam & !stack.open | stack.hidden_halves == 0;
            match shows
                .then(|| self.halves(column, &mut stack.layers[stack.count % LAYERS]))
                .flatten()
            {
                Some(0) => {}
                Some(_) => return stack.count + 1,
                None => self.add_floors(&mut stack, column),
            }
        }
        // Black on black needs no drawing, and nor does a blend of it.
        let (count, open) = match self.rules.blends_black_to_black {
            true => ((stack.lit >> 16) as usize, stack.lit as Blocks),
            false => (stack.count, stack.open as Blocks),
        };
        if open == 0 || count == 0 {
            return count;
        }
        stack.layers[count % LAYERS] = Layer { blocks: open, ..Layer::default() };
        count + 1
    }

    #[inline(always)]
    fn add_standing(&self, stack: &mut Stack<'_>, column: usize, mut standing: u32) {
        // Whether the part that fades of a split wall has been added, and the rest is next.
        let mut is_second_part = false;
        while standing != 0 && stack.open != 0 {
            let bit = standing.ilog2() as usize;
            let (level, is_arch) = (bit / 2, bit % 2);
            let Some((site, side)) = self.site(column, level) else { return };
            let mut course = usize::from(site.standing[is_arch]) + level;
            let mut is_blended = site.marks >> is_arch & Site::WALL_FADES != 0;
            if bit & !2 == 0 && site.marks & Site::SPLITS != 0 {
                course = course.wrapping_sub((SPLIT_COURSES / 2) << usize::from(is_second_part));
                is_second_part = !is_second_part;
                is_blended = is_second_part;
            }
            standing ^= u32::from(!is_second_part) << bit;
            if let Some(course) = self.courses.get(course) {
                let kind = (bit & !1) as u8 | u8::from(is_blended);
                self.add(stack, &course.0[side], site, level, side, kind);
            }
        }
    }

    fn add_floors(&self, stack: &mut Stack<'_>, column: usize) {
        let mut level = usize::from(self.rules.floor_levels);
        while level > 0 && stack.open != 0 {
            level -= 1;
            if let Some((site, side)) = self.site(column, level)
                && let Some(floor) = self.floors.get(usize::from(site.floor))
                && level < floor.levels.into()
                && let Some(course) = self.courses.get(usize::from(floor.course) + level)
            {
                self.add(stack, &course.0[side], site, level, side, 0);
            }
        }
    }

    /// `kind` is as in a [`Layer`].
    #[inline(always)]
    fn add(
        &self,
        stack: &mut Stack<'_>,
        entry: &Entry,
        site: &Site,
        level: usize,
        side: usize,
        kind: u8,
    ) {
        let (blocks, mut ragged) = (u32::from(entry.blocks) & stack.open, u32::from(entry.ragged));
        if blocks == 0 {
            return;
        }
        if kind.is_multiple_of(2) {
            if level < 2 {
                stack.hidden_halves |= u32::from(entry.hides) >> (2 * side) & 1 << level;
                // The layer in front covers whatever this one puts outside its own half.
                if stack.hidden_halves == 3 {
                    ragged = 0;
                }
            }
            stack.open &= ragged;
        }
        let (layer, shade) =
            (&mut stack.layers[stack.count % LAYERS], site.shade_and_ways & self.shades());
        (layer.mask, layer.blocks, layer.ragged) = (entry.mask, blocks as Blocks, ragged as Blocks);
        (layer.kind, layer.look) = (kind, entry.look);
        stack.count += 1;
        if shade < entry.look.black_from() {
            layer.pixels = entry.pixels;
            layer.light = self.lights[usize::from(shade % 32)][usize::from(entry.look.ways())];
            stack.lit = (stack.count as u32) << 16 | stack.open;
        } else {
            (layer.pixels, layer.light) = (0, Light::default());
        }
    }
}
