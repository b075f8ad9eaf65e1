use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Clx, ClxError, Sprite, SpriteId, check, tune};
use crate::Trn;
use crate::machine::run::Run;

/// A checked CLX file that owns its bytes. Keep [`SpriteId`]s beside it, and look them up to draw.
#[derive(Clone, Debug)]
pub struct ClxBuf {
    pub(super) bytes: Box<[u8]>,
    sheet: Option<u16>,
}

impl ClxBuf {
    /// Checks a file, and rewrites it into the form that draws fastest, which is still CLX, and
    /// less than one and a half times as large, or at most twice if its frames are small.
    pub fn new(bytes: &[u8]) -> Result<Self, ClxError> {
        let clx = Clx::new(bytes)?;
        let (out, sheet) = (tune::file(clx), clx.sheet());
        debug_assert_eq!(check::file(&out), Ok(sheet), "the fast form must pass the check");
        Ok(Self { bytes: out.into(), sheet })
    }

    /// Checks a file and keeps it as it is: often smaller than [`ClxBuf::new`] makes it, and slower.
    pub fn untouched(bytes: Vec<u8>) -> Result<Self, ClxError> {
        Ok(Self { sheet: check::file(&bytes)?, bytes: bytes.into() })
    }

    /// A copy of `clx` with `trn` applied for good. It draws with [`Ink::PLAIN`](crate::Ink::PLAIN)
    /// as the original does with that TRN, in a quarter of the instructions for each pixel.
    pub fn recolored(clx: Clx<'_>, trn: &Trn) -> Self {
        let (file, mut bytes) = (clx.as_bytes(), Box::<[u8]>::from(clx.as_bytes()));
        for sprite in clx.lists().flat_map(|list| list.iter()) {
            let mut runs = sprite.runs();
            while let Some(run) = Run::take(&mut runs) {
                let end = runs.as_ptr().addr() - file.as_ptr().addr();
                let colors = match run {
                    Run::Skip(_) => 0,
                    Run::Fill { .. } => 1,
                    Run::Literal(pixels) => pixels.len(),
                };
                for color in &mut bytes[end - colors..end] {
                    *color = trn.as_bytes()[usize::from(*color)];
                }
            }
        }
        Self { bytes, sheet: clx.sheet() }
    }

    /// The file, borrowed.
    #[inline(always)]
    pub fn view(&self) -> Clx<'_> {
        #[allow(unsafe_code)]
        // SAFETY: the bytes passed the check, or are some that did, tuned or recoloured.
        unsafe {
            Clx::from_checked(&self.bytes, self.sheet)
        }
    }

    /// The sprite that `id` names, if there is one.
    #[inline(always)]
    pub fn get(&self, id: impl Into<SpriteId>) -> Option<Sprite<'_>> {
        self.view().get(id)
    }

    /// The sprite that `id` names, or an empty one, which draws nothing.
    #[inline(always)]
    pub fn sprite(&self, id: impl Into<SpriteId>) -> Sprite<'_> {
        self.view().sprite(id)
    }

    /// The file's bytes: all the heap that this value holds.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A sprite that keeps its file alive. It is looked up once, and not each time that it is drawn.
#[derive(Debug)]
pub(crate) struct HeldSprite {
    /// It lives only as long as `_file`, whose bytes neither move nor change.
    sprite: Sprite<'static>,
    _file: Arc<ClxBuf>,
}

impl HeldSprite {
    pub(crate) fn new(file: &Arc<ClxBuf>, id: SpriteId) -> Self {
        #[allow(unsafe_code)]
        // SAFETY: `get` lends the sprite no longer than the file is held.
        let sprite = unsafe { core::mem::transmute::<Sprite<'_>, Sprite<'_>>(file.sprite(id)) };
        Self { sprite, _file: file.clone() }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> Sprite<'_> {
        self.sprite
    }
}
