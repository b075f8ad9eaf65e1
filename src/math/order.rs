//! Sorting with no allocation, which leaves the items where they are.

/// How many items one pass over the heights finds.
const BATCH: usize = 96;

/// A height in the high half, and the index of its item in the low. No two are equal.
type Key = i64;

/// The indices of `feet`, from the least height to the greatest: the order in which to draw
/// figures that are seen from above. Equal heights keep their order.
///
/// There is no limit. It goes through `feet` once for each 96 of them.
pub fn back_to_front(feet: impl Iterator<Item = i32> + Clone) -> impl Iterator<Item = usize> {
    let mut order = Order::new();
    core::iter::from_fn(move || {
        order.next(|order| {
            feet.clone().enumerate().for_each(|(index, foot)| order.offer(foot, index));
        })
    })
}

/// Gives indices in the order of their heights, a batch at a time.
pub(crate) struct Order {
    /// The least keys after `last`. They are a heap while more are offered than fit, and then in order.
    batch: [Key; BATCH],
    length: usize,
    taken: usize,
    last: Option<Key>,
    /// Whether some key is in no batch yet.
    has_more: bool,
}

impl Order {
    pub(crate) fn new() -> Self {
        Self { batch: [0; BATCH], length: 0, taken: 0, last: None, has_more: true }
    }

    /// The next index. `offer_all` offers every item, and is called whenever a batch has run out.
    #[inline(always)]
    pub(crate) fn next(&mut self, offer_all: impl FnOnce(&mut Self)) -> Option<usize> {
        if self.taken == self.length && core::mem::take(&mut self.has_more) {
            (self.length, self.taken) = (0, 0);
            offer_all(self);
            self.sort();
        }
        self.last = Some(*self.batch.get(..self.length)?.get(self.taken)?);
        self.taken += 1;
        self.last.map(|key| key as u32 as usize)
    }

    #[inline(never)]
    pub(crate) fn offer(&mut self, height: i32, index: usize) {
        let key = i64::from(height) << 32 | i64::from(index as u32);
        if self.last.is_some_and(|last| key <= last) {
            return;
        }
        if let Some(free) = self.batch.get_mut(self.length) {
            (*free, self.length) = (key, self.length + 1);
            return;
        }
        if !core::mem::replace(&mut self.has_more, true) {
            make_heap(&mut self.batch);
        }
        if key < self.batch[0] {
            sink(&mut self.batch, 0, key);
        }
    }

    /// A heap sort, since the library's sort may panic.
    #[inline(never)]
    fn sort(&mut self) {
        let mut heap = self.batch.get_mut(..self.length).unwrap_or_default();
        make_heap(heap);
        while let [rest @ .., last] = heap
            && let Some(&greatest) = rest.first()
        {
            sink(rest, 0, core::mem::replace(last, greatest));
            heap = rest;
        }
    }
}

/// Puts the greatest key first, and each key before the two at twice its place.
fn make_heap(keys: &mut [Key]) {
    for place in (0..keys.len() / 2).rev() {
        if let Some(&key) = keys.get(place) {
            sink(keys, place, key);
        }
    }
}

/// Replaces the key at `place` in a heap, and moves `key` down to where it belongs.
#[inline(never)]
fn sink(heap: &mut [Key], mut place: usize, key: Key) {
    loop {
        let left = 2 * place + 1;
        let (next, moved) = match (heap.get(left), heap.get(left + 1)) {
            (Some(&a), Some(&b)) if b > a && b > key => (left + 1, b),
            (Some(&a), _) if a > key => (left, a),
            _ => (place, key),
        };
        let Some(slot) = heap.get_mut(place) else { return };
        *slot = moved;
        if next == place {
            return;
        }
        place = next;
    }
}
