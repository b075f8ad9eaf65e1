use super::unchecked::List;
use super::{ClxError, Sprite, check};

/// Names a sprite in a file without borrowing it, so a game can keep it next to its art.
///
/// A plain number converts to that frame of list 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpriteId {
    /// The list in a sheet: often a direction. A file with one list has only list 0.
    pub list: u16,
    /// The frame in that list.
    pub frame: u16,
}

impl SpriteId {
    /// Frame `frame` of list `list`.
    pub const fn new(list: u16, frame: u16) -> Self {
        Self { list, frame }
    }
}

impl From<u16> for SpriteId {
    fn from(frame: u16) -> Self {
        Self::new(0, frame)
    }
}

/// A checked CLX file, borrowed: one list of sprites, or a sheet of lists. It draws in place.
#[derive(Clone, Copy, Debug)]
pub struct Clx<'a> {
    bytes: &'a [u8],
    /// The number of lists, if the file is a sheet.
    sheet: Option<u16>,
}

impl<'a> Clx<'a> {
    /// Checks every offset and run of the file. Nothing is copied, and any alignment will do.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ClxError> {
        Ok(Self { bytes, sheet: check::file(bytes)? })
    }

    /// A file that needs no check now.
    ///
    /// # Safety
    /// `bytes` must pass [`Clx::new`], as a sheet of `sheet` lists, or as a list for `None`.
    #[allow(unsafe_code)]
    pub(crate) const unsafe fn from_checked(bytes: &'a [u8], sheet: Option<u16>) -> Self {
        Self { bytes, sheet }
    }

    /// The file's bytes.
    pub fn as_bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Whether the file is a sheet of lists, even of only one.
    pub fn is_sheet(self) -> bool {
        self.sheet.is_some()
    }

    /// The number of lists, if the file is a sheet.
    #[cfg(feature = "alloc")]
    pub(crate) fn sheet(self) -> Option<u16> {
        self.sheet
    }

    /// The list with this number, if there is one.
    #[inline(always)]
    pub fn list(self, index: u16) -> Option<SpriteList<'a>> {
        #[allow(unsafe_code)]
        // SAFETY: every `Clx` holds a checked file, and what the check returned.
        unsafe { List::of_checked(self.bytes, self.sheet, index) }.map(SpriteList)
    }

    /// Every list, in order.
    pub fn lists(self) -> impl ExactSizeIterator<Item = SpriteList<'a>> + Clone {
        (0..self.sheet.unwrap_or(1)).map(move |index| self.list(index).unwrap_or_default())
    }

    /// The sprite that `id` names, if there is one.
    #[inline(always)]
    pub fn get(self, id: impl Into<SpriteId>) -> Option<Sprite<'a>> {
        let id = id.into();
        self.list(id.list)?.get(id.frame)
    }

    /// The sprite that `id` names, or an empty one, which draws nothing.
    #[inline(always)]
    pub fn sprite(self, id: impl Into<SpriteId>) -> Sprite<'a> {
        self.get(id).unwrap_or_default()
    }
}

/// The frames of one list in a [`Clx`]: an animation, a tile set, or a page of a font.
#[derive(Clone, Copy, Debug)]
pub struct SpriteList<'a>(List<'a>);

/// The list with no frames.
impl Default for SpriteList<'_> {
    fn default() -> Self {
        Self(List::EMPTY)
    }
}

impl<'a> SpriteList<'a> {
    /// The number of frames.
    #[inline(always)]
    pub fn len(self) -> u16 {
        self.0.len() as u16
    }

    /// Whether there are no frames.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The frame with this number, if there is one.
    #[inline(always)]
    pub fn get(self, frame: u16) -> Option<Sprite<'a>> {
        self.0.get(frame.into())
    }

    /// Every frame, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Sprite<'a>> + Clone {
        (0..self.len()).map(move |frame| self.get(frame).unwrap_or_default())
    }
}
