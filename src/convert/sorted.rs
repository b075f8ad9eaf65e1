//! Sorting that is quick to compile. `std` makes a copy of its large sort for each call, also when
//! collecting into a B-tree, and every game's first build would compile three dozen of them.

use core::cmp::Ordering;
use std::vec::Vec;

/// As `collect`, into a B-tree.
pub(super) fn tree<Tree: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

/// Each different item, in order.
pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort_by(&mut items, Ord::cmp);
    items.dedup();
    items
}

/// As `slice::sort_by_key`.
pub(super) fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let keys = Vec::from_iter(items.iter().map(key));
    arrange(items, order(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

/// As `slice::sort_by`.
pub(super) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    arrange(items, order);
}

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Gives each place the item that was at `sources[place]`.
fn arrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = core::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[test]
fn items_end_where_a_stable_sort_puts_them() {
    let mut random = fastrand::Rng::with_seed(17);
    for count in 0..100 {
        let items = Vec::from_iter((0..count).map(|number| (random.u8(..8), number)));
        let [mut expected, mut by_key, mut compared] = [items.clone(), items.clone(), items];
        expected.sort_by_key(|item| item.0);
        sort_by_key(&mut by_key, |item| item.0);
        sort_by(&mut compared, |a, b| a.0.cmp(&b.0));
        assert_eq!([&by_key, &compared], [&expected; 2]);
    }
}
