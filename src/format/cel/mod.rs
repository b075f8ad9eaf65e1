//! Diablo's CEL and CL2, converted one frame at a time.

mod frame;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use self::frame::Coding;
use super::FormatError;
use super::container::Container;
use super::encode::{write_list, write_sheet};
use super::error::refuse;
use super::source::Source;
use crate::sprite::tune;
use crate::{Clx, ClxBuf};

/// The bytes before the frame in a list of one: its count and two offsets.
const TABLE_OF_ONE: usize = 12;

/// Converts a CEL file, plain or grouped, with or without frame headers.
///
/// The file stores no widths, so give one for all, one for each frame of a list, or one for each
/// frame of the file. Besides `bytes`, the peak of memory is the result plus one frame.
pub fn parse_cel(mut bytes: &[u8], widths: &[u16]) -> Result<ClxBuf, FormatError> {
    convert(&mut bytes, Coding::Cel, widths)
}

/// Converts a CL2 list or sheet, as [`parse_cel`] does a CEL.
pub fn parse_cl2(mut bytes: &[u8], widths: &[u16]) -> Result<ClxBuf, FormatError> {
    convert(&mut bytes, Coding::Cl2, widths)
}

/// As [`parse_cel`], from a file of which only one frame is in memory at a time.
#[cfg(feature = "std")]
pub fn load_cel(path: impl AsRef<std::path::Path>, widths: &[u16]) -> Result<ClxBuf, FormatError> {
    super::source::with_file(path.as_ref(), |file| convert(file, Coding::Cel, widths))
}

/// As [`parse_cl2`], from a file of which only one frame is in memory at a time.
#[cfg(feature = "std")]
pub fn load_cl2(path: impl AsRef<std::path::Path>, widths: &[u16]) -> Result<ClxBuf, FormatError> {
    super::source::with_file(path.as_ref(), |file| convert(file, Coding::Cl2, widths))
}

fn convert(source: &mut dyn Source, coding: Coding, widths: &[u16]) -> Result<ClxBuf, FormatError> {
    let container = &Container::read(source)?;
    let mut job = Job { source, container, coding, widths, plain: Vec::new() };
    // A buffer that grew as it went would need up to three times the result, so measure first.
    let (mut frame_bytes, mut out) = (0, Vec::new());
    let measured = job
        .check_widths()
        .and_then(|()| job.check_first_header())
        .and_then(|()| job.write(&mut out, &mut |frame, _| frame_bytes += frame.len()));
    measured.map_err(|error| error.and(&job.advice()))?;
    // The one byte is for the padding that a sheet may need.
    let total = out.len() + frame_bytes + usize::from(container.is_sheet);
    out = Vec::new();
    out.try_reserve_exact(total).map_err(FormatError::new)?;
    job.write(&mut out, &mut |frame, out| out.extend_from_slice(frame))?;
    // Giving the spare byte back could copy the whole result.
    out.resize(total, 0);
    Ok(ClxBuf::untouched(out)?)
}

type Sink<'a> = dyn FnMut(&[u8], &mut Vec<u8>) + 'a;

struct Job<'a> {
    source: &'a mut dyn Source,
    container: &'a Container,
    coding: Coding,
    widths: &'a [u16],
    /// The current frame, as a CLX list of one.
    plain: Vec<u8>,
}

impl Job<'_> {
    fn check_widths(&self) -> Result<(), FormatError> {
        let (given, frames) = (self.widths.len(), self.container.frames().count());
        if given == 1 || given == frames || self.container.lists.iter().all(|l| l.len() == given) {
            Ok(())
        } else if given == 0 {
            refuse!("this format stores no width, so one must be given")
        } else {
            refuse!("{given} widths were given for {frames} frames; give one, or one for each")
        }
    }

    /// A wrong width can fit the runs, and would shear every frame.
    fn check_first_header(&mut self) -> Result<(), FormatError> {
        let (Some(range), Some(&given)) = (self.container.frames().next(), self.widths.first())
        else {
            return Ok(());
        };
        let frame = self.source.read(range)?;
        match self.coding.width_in_header(frame) {
            Some(width) if width != given && self.coding.suits(frame, width) => {
                refuse!("the first frame's header is for the width {width}, not {given}")
            }
            _ => Ok(()),
        }
    }

    /// Writes the tables, and hands the fast form of each frame to `sink`.
    fn write(&mut self, out: &mut Vec<u8>, sink: &mut Sink<'_>) -> Result<(), FormatError> {
        let (container, mut widths) = (self.container, self.widths.iter().copied().cycle());
        let mut list = |index: usize, out: &mut Vec<u8>| {
            let list = &container.lists[index];
            write_list(out, list.len(), |frame, out| {
                let bytes = self.source.read(list.frame(frame))?;
                let width = widths.next().unwrap_or(0);
                self.plain.clear();
                write_list(&mut self.plain, 1, |_, plain| self.coding.to_clx(bytes, width, plain))?;
                // Tuning needs a frame's room too.
                self.source.forget_piece();
                sink(&tune::file(Clx::new(&self.plain)?)[TABLE_OF_ONE..], out);
                Ok(())
            })
        };
        match container.is_sheet {
            true => write_sheet(out, container.lists.len(), list),
            false => list(0, out),
        }
    }

    /// What to add to an error: the widths that would do, or why none will.
    fn advice(&mut self) -> String {
        let mut fitting: Option<Vec<u16>> = None;
        for range in self.container.frames() {
            let Ok(frame) = self.source.read(range) else { break };
            if self.coding.is_dungeon_tile(frame) {
                return "; this looks like a dungeon tile CEL, which is not supported".into();
            }
            match &mut fitting {
                Some(widths) => widths.retain(|&width| self.coding.suits(frame, width)),
                None => fitting = self.coding.suitable_widths(frame),
            }
        }
        let widths = fitting.unwrap_or_default();
        let mut advice = String::new();
        for (index, width) in widths.iter().take(8).enumerate() {
            let lead = if index == 0 { "; widths that fit every frame:" } else { "," };
            advice += &format!("{lead} {width}");
        }
        advice + if widths.len() > 8 { " and more" } else { "" }
    }
}
