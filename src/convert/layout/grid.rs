//! Frames that lie in a plain grid, and animations along its rows and columns.

use core::ops::Range;
use std::format;
use std::vec::Vec;

use super::{Cut, Layout};
use crate::convert::animation::{Tag, TagSet};
use crate::convert::{Animations, FileOptions};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

/// Cells that cover a picture, but for its margin and their spacing.
struct Grid {
    cell: Size,
    margin: u16,
    spacing: u16,
    columns: usize,
    rows: usize,
}

/// The cell that each frame shows, and its duration once an animation has it.
type Frames = Vec<(Rect, Option<u32>)>;

impl FileOptions {
    pub(in crate::convert) fn cuts_frames(&self) -> bool {
        self.frame_size.is_some()
            || !self.animations.is_empty()
            || [self.margin, self.spacing].into_iter().flatten().any(|pixels| pixels > 0)
    }
}

impl Layout {
    /// Cuts each of these frames, which are of one size, as `options` say.
    pub(in crate::convert) fn cut_up(
        self,
        options: &FileOptions,
        is_empty: impl Fn(Rect) -> bool,
    ) -> Result<Self, FormatError> {
        let (grid, origin) = (Grid::new(self.cuts[0].size, options)?, self.cuts[0].area.at);
        let sets = &options.animations;
        if !sets.is_empty() && self.cuts.len() > 1 {
            refuse!("it has frames of its own, so its rows and columns cannot be animations");
        }
        // A tag is a stretch of frames, so the first animations decide which way the frames count.
        let by_column = sets.first().is_some_and(|set| set.by_column);
        let cells = (0..grid.lines(by_column)).flat_map(|line| grid.line(by_column, line));
        let mut frames: Frames = cells.map(|cell| (cell, None)).collect();
        let is_empty = |cell: Rect| is_empty(Rect { at: cell.at + origin, ..cell });
        let tags: Vec<_> = (sets.iter().map(|set| grid.tags(set, &mut frames, is_empty)))
            .collect::<Result<_, _>>()?;

        let mut layout = self.divided(&Vec::from_iter(frames.iter().map(|frame| frame.0)))?;
        for (Cut { info, .. }, (_, duration)) in layout.cuts.iter_mut().zip(frames) {
            info.duration_ms = duration.unwrap_or(info.duration_ms);
        }
        for (set, tags) in sets.iter().zip(tags) {
            let name = if set.name.is_empty() { set.lines() } else { &set.name }.into();
            let first = layout.tags.len();
            layout.sets.push(TagSet { name, tags: first..first + tags.len() });
            layout.tags.extend(tags);
        }
        Ok(layout)
    }
}

impl Animations {
    fn lines(&self) -> &'static str {
        if self.by_column { "columns" } else { "rows" }
    }
}

impl Grid {
    fn new(picture: Size, options: &FileOptions) -> Result<Self, FormatError> {
        let (margin, spacing) = (options.margin.unwrap_or(0), options.spacing.unwrap_or(0));
        if options.frame_size.is_none() && (spacing > 0 || !options.animations.is_empty()) {
            refuse!("it is given spacing or animations, which need a frame size too");
        }
        let inside = |side: u16| side.saturating_sub(margin.saturating_mul(2));
        let inside = Size::new(inside(picture.width), inside(picture.height));
        if options.frame_size.is_none() && inside.is_empty() {
            refuse!("a margin of {margin} leaves nothing of a picture of {picture}");
        }
        let cell = options.frame_size.unwrap_or(inside);
        // Packers differ in whether a margin, or spacing, follows the last frame.
        let count = |side: u16, cell: u16| {
            let [side, cell, margin, spacing] = [side, cell, margin, spacing].map(usize::from);
            [margin, 0, margin + spacing, spacing].into_iter().find_map(|end| {
                let room = side.checked_sub(margin + cell + end).filter(|_| cell > 0)?;
                room.is_multiple_of(cell + spacing).then(|| room / (cell + spacing) + 1)
            })
        };
        match (count(picture.width, cell.width), count(picture.height, cell.height)) {
            (Some(columns), Some(rows)) if columns * rows > u16::MAX.into() => {
                refuse!("{} frames of {cell} are past the limit of 65535 in a list", columns * rows)
            }
            (Some(columns), Some(rows)) => Ok(Self { cell, margin, spacing, columns, rows }),
            _ if margin == 0 && spacing == 0 => {
                refuse!("a picture of {picture} does not divide into frames of {cell}")
            }
            _ => refuse!(
                "a picture of {picture} does not divide into frames of {cell}, \
                 with a margin of {margin} and a spacing of {spacing}"
            ),
        }
    }

    fn lines(&self, by_column: bool) -> usize {
        if by_column { self.columns } else { self.rows }
    }

    /// The cells of a column or a row.
    fn line(&self, by_column: bool, line: usize) -> impl Iterator<Item = Rect> {
        let start = |index: usize, side: u16| {
            i32::from(self.margin) + index as i32 * (i32::from(side) + i32::from(self.spacing))
        };
        (0..self.lines(!by_column)).map(move |step| {
            let (column, row) = if by_column { (line, step) } else { (step, line) };
            let at = Point::new(start(column, self.cell.width), start(row, self.cell.height));
            Rect { at, size: self.cell }
        })
    }

    fn tags(
        &self,
        set: &Animations,
        frames: &mut Frames,
        is_empty: impl Fn(Rect) -> bool,
    ) -> Result<Vec<Tag>, FormatError> {
        let (lines, kind) = (self.lines(set.by_column), set.lines());
        if set.names.len() > lines {
            refuse!("{} {kind} are named, and it has {lines} of {}", set.names.len(), self.cell);
        }
        let tag = |(line, own): (usize, &std::string::String)| {
            let cells: Vec<_> = self.line(set.by_column, line).collect();
            let name =
                if set.name.is_empty() { own.clone() } else { format!("{}_{own}", set.name) };
            let Range { start, end } = match &set.frames {
                Some(wanted) => wanted.start.into()..wanted.end.into(),
                None => 0..cells.iter().rposition(|&cell| !is_empty(cell)).unwrap_or(0) + 1,
            };
            let Some(shown) = cells.get(start..end).filter(|shown| !shown.is_empty()) else {
                let last = cells.len() - 1;
                refuse!("`{name}` asks for frames that its {kind} lack: they have 0 to {last}");
            };
            let first = place(shown, set.frame_ms, frames);
            Ok(Tag {
                name,
                frames: first..=first + shown.len() - 1,
                reverse: false,
                ping_pong: set.ping_pong,
                repeat: u32::from(set.once) * (1 + u32::from(set.ping_pong)),
            })
        };
        set.names.iter().enumerate().filter(|(_, name)| !name.is_empty()).map(tag).collect()
    }
}

/// The first of a stretch of frames that show `cells` for `duration` each. They are added if the
/// frames count the other way, or another animation has them at another pace.
fn place(cells: &[Rect], duration: u32, frames: &mut Frames) -> usize {
    let suits = |(frame, cell): (&(Rect, Option<u32>), &Rect)| {
        frame.0 == *cell && frame.1.is_none_or(|taken| taken == duration)
    };
    let found = frames.windows(cells.len()).position(|frames| frames.iter().zip(cells).all(suits));
    let first = found.unwrap_or_else(|| {
        frames.extend(cells.iter().map(|&cell| (cell, None)));
        frames.len() - cells.len()
    });
    frames[first..][..cells.len()].iter_mut().for_each(|frame| frame.1 = Some(duration));
    first
}
