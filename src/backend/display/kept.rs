//! Which of a game's kept rows each of a display's pages really holds.

use crate::draw::RowSet;

const MOST_PAGES: usize = 3;

struct Written {
    id: u32,
    /// The rows that every frame since has kept.
    unchanged: RowSet,
}

/// The pages whose content is known.
#[derive(Default)]
pub(super) struct KnownPages(heapless::Vec<Written, MOST_PAGES>);

impl KnownPages {
    /// For a frame that changes every row.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// For a frame that goes to the page `id`. Of its kept `rows`, this leaves those that need no
    /// writing.
    pub fn start_frame(&mut self, id: u32, rows: Option<&mut RowSet>) {
        if let Some(rows) = rows {
            self.0.iter_mut().for_each(|page| page.unchanged.intersect(rows));
            if let Some(page) = self.0.iter_mut().find(|page| page.id == id) {
                *rows = page.unchanged;
                page.unchanged = RowSet::ALL;
                return;
            }
            *rows = RowSet::default();
            if self.0.is_full() {
                self.forget();
            }
        } else {
            self.forget();
        }
        let _ = self.0.push(Written { id, unchanged: RowSet::ALL });
    }
}
