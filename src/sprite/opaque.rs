//! Tells an opaque tile by its length alone.

use crate::{Clx, Size, Sprite};

/// The header of an opaque frame in the fast form: its length, its size and the tag.
pub(crate) const HEADER: usize = 10;

/// The bytes of such a frame. Each row is one control byte, and then its pixels.
#[inline(always)]
pub(crate) fn opaque_length(size: Size) -> usize {
    ((usize::from(size.width) + 1) * usize::from(size.height)).wrapping_add(HEADER)
}

#[allow(dead_code, reason = "only the converter has a use for it")]
impl Clx<'_> {
    /// The size of the first frame, if every frame that is as long as an opaque one of that size is
    /// such a one, and otherwise an empty size. Drawing then need not fetch those frames' headers.
    pub(crate) fn known_size(self) -> Size {
        let list = self.list(0).unwrap_or_default();
        let size = list.get(0).unwrap_or_default().size();
        let misleads = |frame: Sprite<'_>| {
            frame.as_bytes().len() == opaque_length(size) && frame.opaque_rows(size).is_none()
        };
        if list.iter().any(misleads) { Size::default() } else { size }
    }
}

impl Sprite<'_> {
    /// Whether it is opaque and of `size`. `known_size` is that of its list, or empty.
    #[inline(always)]
    pub(crate) fn fills(self, size: Size, known_size: Size) -> bool {
        self.as_bytes().len() == opaque_length(size)
            && (size == known_size || self.opaque_rows(size).is_some())
    }
}
