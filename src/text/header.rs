//! How a `.font` file starts. The converter shares this.

pub(crate) const SIGNATURE: [u8; 4] = *b"PBFN";
pub(crate) const VERSION: u16 = 1;
