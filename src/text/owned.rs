//! Fonts and pages that own their bytes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::file::{Metrics, split};
use super::{Font, FontError, Pages};
use crate::sprite::SpriteList;
use crate::{Clx, ClxBuf};

pages_in_pairs!([const N: usize] [(u16, ClxBuf); N], file => file.view());
pages_in_pairs!([] Vec<(u16, Clx<'_>)>, file => file);
pages_in_pairs!([] Vec<(u16, ClxBuf)>, file => file.view());

/// A `.font` file that owns its bytes.
#[derive(Clone, Debug)]
pub struct FontBuf {
    tables: Box<[u8]>,
    glyphs: ClxBuf,
}

impl FontBuf {
    /// Checks a file, as [`Font::parse`] does, and copies it.
    pub fn new(bytes: &[u8]) -> Result<Self, FontError> {
        let glyphs = Font::parse(bytes)?.file.as_bytes();
        let tables = bytes.get(..bytes.len() - glyphs.len()).unwrap_or_default().into();
        let glyphs = ClxBuf::untouched(glyphs.into()).map_err(FontError::Glyphs)?;
        Ok(Self { tables, glyphs })
    }

    /// The font, borrowed.
    pub fn view(&self) -> Font<'_> {
        let metrics = split(&self.tables).map_or(Metrics::NONE, |(metrics, _)| metrics);
        Font::of_parts(&self.tables, metrics, self.glyphs.view())
    }
}
