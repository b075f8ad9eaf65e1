//! Chooses a palette by Wu's method: it cuts the colour cube where that removes the most error.

use std::vec;
use std::vec::Vec;

use super::quantize::distance;
use crate::Rgb;

/// A colour's channels, and how many pixels have it.
type Entry = ([u8; 3], u64);

/// Which colour stands for a box.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Mean,
    /// Its commonest colour, where the pixels are nearer to that than to the mean. Flat areas stay exact.
    Nearest,
}

/// At most `most` colours for pixels that have these colours, so many times each, in any order.
pub(super) fn palette(
    counts: impl Iterator<Item = (Rgb, u64)>,
    most: usize,
    choice: Choice,
) -> Vec<Rgb> {
    let mut entries: Vec<_> =
        counts.map(|(Rgb { r, g, b }, count)| ([r, g, b], count.max(1))).collect();
    if entries.is_empty() || most == 0 {
        return Vec::new();
    }
    let mut cells = vec![Cell::new(&mut entries)];
    while cells.len() < most {
        let cuts = cells.iter().enumerate().filter_map(|(index, cell)| Some((index, cell.cut?)));
        let Some((index, cut)) = cuts.max_by(|(_, a), (_, b)| a.gain.total_cmp(&b.gain)) else {
            break;
        };
        let (entries, mut low) = (cells.swap_remove(index).entries, 0);
        for entry in 0..entries.len() {
            if entries[entry].0[cut.channel] <= cut.last_low {
                entries.swap(entry, low);
                low += 1;
            }
        }
        let (low, high) = entries.split_at_mut(low);
        cells.extend([Cell::new(low), Cell::new(high)]);
    }
    cells.iter().map(|cell| cell.color(choice)).collect()
}

/// The colours in one box of the cube. There is at least one.
struct Cell<'a> {
    entries: &'a mut [Entry],
    total: Sums,
    /// The best way to halve it, unless it has only one colour.
    cut: Option<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    channel: usize,
    /// The highest value of that channel in the lower half.
    last_low: u8,
    /// How much the sum of squared errors falls.
    gain: f64,
}

impl<'a> Cell<'a> {
    fn new(entries: &'a mut [Entry]) -> Self {
        let (mut planes, mut total) = ([[Sums::default(); 256]; 3], Sums::default());
        for &([r, g, b], count) in &*entries {
            let sums =
                Sums { count, r: count * r as u64, g: count * g as u64, b: count * b as u64 };
            planes[0][r as usize].add(&sums);
            planes[1][g as usize].add(&sums);
            planes[2][b as usize].add(&sums);
        }
        planes[0].iter().for_each(|plane| total.add(plane));
        let mut cut = None::<Cut>;
        for (channel, planes) in planes.iter().enumerate() {
            let mut low = Sums::default();
            for (last_low, plane) in (0..=255).zip(planes).filter(|(_, plane)| plane.count > 0) {
                low.add(plane);
                if low.count < total.count {
                    let gain = low.weight() + total.without(&low).weight() - total.weight();
                    if cut.is_none_or(|best| gain > best.gain) {
                        cut = Some(Cut { channel, last_low, gain });
                    }
                }
            }
        }
        Self { entries, total, cut }
    }

    fn color(&self, choice: Choice) -> Rgb {
        let mean = self.total.mean();
        let Choice::Nearest = choice else { return mean };
        let counts = || self.entries.iter().map(|&([r, g, b], count)| (Rgb::new(r, g, b), count));
        // Whole numbers, so that the entries' order cannot matter.
        let error = |to: Rgb| -> u64 {
            counts()
                .map(|(color, count)| count * u64::from((256 * distance(color, to)).isqrt()))
                .sum()
        };
        let commonest = counts().max_by_key(|&(Rgb { r, g, b }, count)| (count, r, g, b));
        commonest.map(|it| it.0).filter(|&color| error(color) < error(mean)).unwrap_or(mean)
    }
}

/// The number of some pixels, and the sum of each of their channels.
#[derive(Clone, Copy, Default)]
struct Sums {
    count: u64,
    r: u64,
    g: u64,
    b: u64,
}

impl Sums {
    fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.r += other.r;
        self.g += other.g;
        self.b += other.b;
    }

    fn without(&self, part: &Self) -> Self {
        let Self { count, r, g, b } = self;
        Self { count: count - part.count, r: r - part.r, g: g - part.g, b: b - part.b }
    }

    /// The part of the pixels' sum of squares that their mean accounts for.
    fn weight(&self) -> f64 {
        let (r, g, b) = (self.r as f64, self.g as f64, self.b as f64);
        (r * r + g * g + b * b) / self.count as f64
    }

    fn mean(&self) -> Rgb {
        let mean = |sum: u64| ((sum + self.count / 2) / self.count) as u8;
        Rgb::new(mean(self.r), mean(self.g), mean(self.b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cluster_gets_its_mean_in_whatever_order_the_colours_come() {
        let mut counts = [(0, 0, 3), (4, 0, 1), (200, 10, 1), (202, 10, 1), (200, 250, 5)]
            .map(|(r, g, count)| (Rgb::new(r, g, 7), count));
        let forward = palette(counts.into_iter(), 3, Choice::Mean);
        counts.reverse();
        assert_eq!(palette(counts.into_iter(), 3, Choice::Mean), forward);
        for (r, g) in [(1, 0), (201, 10), (200, 250)] {
            assert!(forward.contains(&Rgb::new(r, g, 7)), "{forward:?}");
        }
        assert_eq!(palette(counts.into_iter(), 9, Choice::Mean).len(), 5);
    }
}
