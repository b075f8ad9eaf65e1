//! Which of a game's kept rows each of a display's pages really holds.

use crate::draw::RowSet;

const MOST_PAGES: usize = 3;

struct Written {
    id: u32,
    /// The rows that every frame since has kept. `None` if no frame has come since.
    unchanged: Option<RowSet>,
}

/// The pages whose content is known.
#[derive(Default)]
pub(super) struct KnownPages(heapless::Vec<Written, MOST_PAGES>);

impl KnownPages {
    /// For a frame that changes every row.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// For a frame that keeps these `rows` and goes to the page `id`: those that need no writing.
    #[inline(never)]
    pub fn start_frame(&mut self, id: u32, rows: Option<&RowSet>) -> Option<RowSet> {
        let mut held = None;
        match rows {
            Some(rows) => {
                for page in &mut self.0 {
                    page.unchanged = Some(page.unchanged.map_or(*rows, |old| old.intersect(rows)));
                    held = held.or(page.unchanged.take_if(|_| page.id == id));
                }
            }
            None => self.forget(),
        }
        if held.is_none() {
            if self.0.is_full() {
                self.forget();
            }
            let _ = self.0.push(Written { id, unchanged: None });
        }
        held
    }
}
