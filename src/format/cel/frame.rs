//! One frame of a CEL or CL2 file.

use alloc::vec::Vec;

use crate::Size;
use crate::format::error::refuse;
use crate::format::{FormatError, Record};
use crate::sprite::run::Run;
use crate::sprite::write;

/// A header's own size, and the offsets of four later rows.
type Header = [u16; 5];
/// The raw triangles, trapezoids and squares of Diablo's levels.
const DUNGEON_TILE_BYTES: [usize; 3] = [544, 800, 1024];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coding {
    Cel,
    Cl2,
}

/// What a frame's runs add up to at some width.
struct Shape {
    height: u16,
    /// Whether a run crosses a row, other than a transparent one in CL2.
    crosses: bool,
}

impl Coding {
    /// Appends `frame` as a CLX frame.
    pub(super) fn to_clx(
        self,
        frame: &[u8],
        width: u16,
        out: &mut Vec<u8>,
    ) -> Result<(), FormatError> {
        let (mut runs, shape) = self.choose(frame, width)?;
        write::frame_header(out, Size::new(width, shape.height));
        let (width, mut x, mut skipped) = (usize::from(width), 0, 0);
        while let Some(run) = self.take(&mut runs) {
            if let Run::Skip(length) = run {
                skipped += length;
                continue;
            }
            Run::Skip(skipped).write(out);
            x += core::mem::take(&mut skipped);
            let mut done = 0;
            while done < run.length() {
                if x >= width {
                    x %= width;
                }
                let length = (run.length() - done).min(width - x);
                match run {
                    Run::Fill { color, .. } => Run::Fill { length, color }.write(out),
                    Run::Literal(pixels) => Run::Literal(&pixels[done..done + length]).write(out),
                    Run::Skip(_) => {}
                }
                (done, x) = (done + length, x + length);
            }
        }
        Run::Skip(skipped).write(out);
        Ok(())
    }

    /// Whether `frame` reads at `width` with no run to split.
    pub(super) fn suits(self, frame: &[u8], width: u16) -> bool {
        self.choose(frame, width).is_ok_and(|(_, shape)| !shape.crosses)
    }

    /// Every width that suits `frame`, or `None` if it has no pixels to tell by.
    pub(super) fn suitable_widths(self, frame: &[u8]) -> Option<Vec<u16>> {
        let count = |mut runs| core::iter::from_fn(|| self.take(&mut runs)).map(Run::length).sum();
        let counts: Vec<u64> = self
            .readings(frame)
            .into_iter()
            .flatten()
            .map(count)
            .map(|n: usize| n as u64)
            .collect();
        let divides = |width: u16| counts.iter().any(|&n| n > 0 && n.is_multiple_of(width.into()));
        let widths = (1..=u16::MAX).filter(|&width| divides(width) && self.suits(frame, width));
        (!self.suits(frame, 0)).then(|| widths.collect())
    }

    /// The width that the header implies, by saying where row 32 starts. Lower frames do not say.
    pub(super) fn width_in_header(self, frame: &[u8]) -> Option<u16> {
        let [10, row_32, ..] = Header::from_bytes(frame.get(..Header::BYTES)?) else { return None };
        let mut runs = frame.get(Header::BYTES..row_32.into())?;
        let pixels: usize = core::iter::from_fn(|| self.take(&mut runs)).map(Run::length).sum();
        let width = u16::try_from(pixels / 32).ok()?;
        (runs.is_empty() && width > 0 && pixels.is_multiple_of(32)).then_some(width)
    }

    pub(super) fn is_dungeon_tile(self, frame: &[u8]) -> bool {
        self == Self::Cel
            && DUNGEON_TILE_BYTES.contains(&frame.len())
            && !self.suits(frame, 32)
            && self.suitable_widths(frame).is_some_and(|widths| widths.is_empty())
    }

    /// The runs of the first reading that suits `width`, or the fault in the likeliest.
    fn choose(self, frame: &[u8], width: u16) -> Result<(&[u8], Shape), FormatError> {
        let attempt = |runs| Ok((runs, self.shape(runs, width)?));
        match self.readings(frame) {
            [Some(first), Some(second)] => {
                attempt(first).or_else(|error| attempt(second).map_err(|_| error))
            }
            [Some(runs), None] | [None, Some(runs)] => attempt(runs),
            [None, None] => refuse!("its header does not fit in its {} bytes", frame.len()),
        }
    }

    /// The parts of `frame` that may be its runs, the likelier first.
    fn readings(self, frame: &[u8]) -> [Option<&[u8]>; 2] {
        match (self, frame) {
            (_, []) => [Some(frame), None],
            (Self::Cl2, &[low, high, ..]) => {
                let header = usize::from(u16::from_le_bytes([low, high]));
                [frame.get(header..).filter(|_| header >= 2), None]
            }
            (Self::Cl2, _) => [None, None],
            // Ten literal pixels, of which the first is colour 0, start just as a header does.
            (Self::Cel, [10, 0, _, _, _, _, _, _, _, _, runs @ ..]) => {
                let is_offset = |&at: &u16| at == 0 || (10..=frame.len()).contains(&at.into());
                match Header::from_bytes(frame).iter().all(is_offset) {
                    true => [Some(runs), Some(frame)],
                    false => [Some(frame), Some(runs)],
                }
            }
            (Self::Cel, _) => [Some(frame), None],
        }
    }

    fn shape(self, mut runs: &[u8], width: u16) -> Result<Shape, FormatError> {
        let (row, mut x, mut pixels, mut crosses) = (usize::from(width), 0, 0u64, false);
        while let Some(run) = self.take(&mut runs) {
            pixels += run.length() as u64;
            x += run.length();
            if x >= row {
                crosses |= x > row && (self == Self::Cel || !matches!(run, Run::Skip(_)));
                x = x.checked_rem(row).unwrap_or(0);
            }
        }
        if !runs.is_empty() {
            refuse!("a run is empty, or goes past the end of the frame");
        } else if !pixels.is_multiple_of(width.into()) {
            refuse!("its {pixels} pixels are not a multiple of the width {width}");
        } else if crosses && self == Self::Cel {
            refuse!("at the width {width}, a run crosses the end of its row");
        }
        match pixels.checked_div(width.into()).unwrap_or(0).try_into() {
            Ok(height) => Ok(Shape { height, crosses }),
            Err(_) => refuse!("at the width {width}, it is past the limit of 65535 rows"),
        }
    }

    /// Takes the first run off `bytes`, or leaves them alone if they start with none.
    #[inline(always)]
    fn take<'a>(self, bytes: &mut &'a [u8]) -> Option<Run<'a>> {
        if self == Self::Cl2 {
            return Run::take(bytes);
        }
        let (run, rest) = match bytes.split_first()? {
            (0, _) => return None,
            (&control @ 0x80.., rest) => (Run::Skip(256 - usize::from(control)), rest),
            (&length, rest) => {
                let (pixels, rest) = rest.split_at_checked(length.into())?;
                (Run::Literal(pixels), rest)
            }
        };
        *bytes = rest;
        Some(run)
    }
}
