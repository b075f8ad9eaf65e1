//! The runs that a CLX frame's pixels are coded in.

/// The most pixels in one transparent run.
#[allow(dead_code, reason = "only a build that can allocate writes runs")]
pub(crate) const MAX_SKIP: usize = 0x7F;
/// The most pixels in one fill.
#[allow(dead_code, reason = "only a build that can allocate writes runs")]
pub(crate) const MAX_FILL: usize = 63;
/// The most pixels in one literal run.
pub(crate) const MAX_LITERAL: usize = 65;

/// Control bytes below this skip, and those from here to [`FIRST_LITERAL`] fill.
pub(crate) const FIRST_FILL: u8 = 0x80;
pub(crate) const FIRST_LITERAL: u8 = (256 - MAX_LITERAL) as u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run<'a> {
    /// Transparent pixels. The only run that may cross rows.
    Skip(usize),
    Fill {
        length: usize,
        color: u8,
    },
    Literal(&'a [u8]),
}

impl<'a> Run<'a> {
    /// Takes the first run off `bytes`, or leaves them alone if they hold no whole run.
    #[inline(always)]
    pub(crate) fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&control, rest) = bytes.split_first()?;
        let (run, rest) = if control < FIRST_FILL {
            (Self::Skip(control.into()), rest)
        } else if control < FIRST_LITERAL {
            let (&color, rest) = rest.split_first()?;
            (Self::Fill { length: (FIRST_LITERAL - control).into(), color }, rest)
        } else {
            let (pixels, rest) = rest.split_at_checked(256 - usize::from(control))?;
            (Self::Literal(pixels), rest)
        };
        *bytes = rest;
        Some(run)
    }

    /// The number of pixels.
    #[inline(always)]
    pub(crate) fn length(self) -> usize {
        match self {
            Self::Skip(length) | Self::Fill { length, .. } => length,
            Self::Literal(pixels) => pixels.len(),
        }
    }

    /// The `length` pixels from `offset` on, which must lie within the run.
    #[inline(always)]
    pub(crate) fn part(self, offset: usize, length: usize) -> Self {
        match self {
            Self::Skip(_) => Self::Skip(length),
            Self::Fill { color, .. } => Self::Fill { length, color },
            Self::Literal(all) => Self::Literal(all.get(offset..offset + length).unwrap_or(all)),
        }
    }

    /// The colour of the pixel `offset` places into the run, if it is solid.
    #[inline(always)]
    pub(crate) fn pixel(self, offset: usize) -> Option<u8> {
        match self {
            Self::Skip(_) => None,
            Self::Fill { length, color } => (offset < length).then_some(color),
            Self::Literal(pixels) => pixels.get(offset).copied(),
        }
    }
}

/// An opaque run, and where it starts in its sprite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub x: usize,
    pub y: usize,
    pub run: Run<'a>,
}

/// The opaque runs of a frame: left to right, bottom row first.
pub(crate) struct Spans<'a> {
    bytes: &'a [u8],
    width: usize,
    x: usize,
    y: usize,
}

impl<'a> Spans<'a> {
    /// Reads `bytes`, whose first run starts at the left end of row `y`.
    pub(crate) fn new(bytes: &'a [u8], width: u16, y: usize) -> Self {
        Self { bytes, width: width.into(), x: 0, y }
    }
}

impl<'a> Iterator for Spans<'a> {
    type Item = Span<'a>;

    #[inline]
    fn next(&mut self) -> Option<Span<'a>> {
        loop {
            let run = Run::take(&mut self.bytes)?;
            while self.x >= self.width {
                self.x -= self.width;
                self.y = self.y.checked_sub(1)?;
            }
            let x = self.x;
            self.x += run.length();
            if !matches!(run, Run::Skip(_)) {
                return Some(Span { x, y: self.y, run });
            }
        }
    }
}
