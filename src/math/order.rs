//! Sorting with no allocation, which leaves the items where they are.

/// How many items one pass over the heights finds.
const BATCH: usize = 96;

/// A height and the index of its item. No two are equal.
type Key = (i32, usize);

/// The indices of `feet`, from the least height to the greatest: the order in which to draw
/// figures that are seen from above. Equal heights keep their order.
///
/// There is no limit. It goes through `feet` once for each 96 of them.
pub fn back_to_front(feet: impl Iterator<Item = i32> + Clone) -> impl Iterator<Item = usize> {
    let mut order = Order::new();
    core::iter::from_fn(move || {
        let (_, index) = order.next(|order| {
            feet.clone().enumerate().for_each(|(index, foot)| order.offer((foot, index)));
        })?;
        Some(index)
    })
}

/// Gives keys in rising order, a batch at a time.
pub(crate) struct Order {
    /// The least keys after `last`, in order.
    batch: [Key; BATCH],
    length: usize,
    taken: usize,
    last: Option<Key>,
    /// Whether some key is in no batch yet.
    has_more: bool,
}

impl Order {
    pub(crate) fn new() -> Self {
        Self { batch: [(0, 0); BATCH], length: 0, taken: 0, last: None, has_more: true }
    }

    /// The next key. `offer_all` offers every key, and is called whenever a batch has run out.
    #[inline(always)]
    pub(crate) fn next(&mut self, offer_all: impl FnOnce(&mut Self)) -> Option<Key> {
        if self.taken == self.length && core::mem::take(&mut self.has_more) {
            (self.length, self.taken) = (0, 0);
            offer_all(self);
        }
        self.last = Some(*self.batch.get(..self.length)?.get(self.taken)?);
        self.taken += 1;
        self.last
    }

    /// Indices must rise from one call to the next, so that only heights need comparing.
    #[inline(never)]
    pub(crate) fn offer(&mut self, key: Key) {
        if self.last.is_some_and(|last| key <= last) {
            return;
        }
        let mut place = self.length;
        self.has_more |= place == BATCH;
        self.length = BATCH.min(place + 1);
        while let Some(&before) = self.batch.get(place.wrapping_sub(1))
            && before.0 > key.0
        {
            if let Some(slot) = self.batch.get_mut(place) {
                *slot = before;
            }
            place -= 1;
        }
        if let Some(slot) = self.batch.get_mut(place) {
            *slot = key;
        }
    }
}
