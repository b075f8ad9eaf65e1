//! A frame's drawing commands, kept as a scene.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;

use crate::draw::Recorder;
use crate::sprite::run::Run;
use crate::sprite::write;
use crate::{Bitmap, Canvas, Flip, Ink, Outline, Palette, Point, Rect, Sprite, Surface};

const FRAMES_PER_LIST: usize = 1 << 15;

/// One frame as a scene and the files that it names, for a bug report or a test.
///
/// Sprites, text, tiles, outlines and fills are kept as commands. Lines, copies, models and what
/// was on the screen before are kept as sprites of the pixels that they changed.
#[derive(Clone, Debug)]
pub struct Capture {
    /// The screen as the commands so far leave it.
    shown: Bitmap,
    /// The address of the real screen's first pixel.
    screen: usize,
    clip: Rect,
    commands: String,
    frames: Vec<Vec<u8>>,
    trns: Vec<Vec<u8>>,
    blends: Vec<Vec<u8>>,
    current_blend: Option<usize>,
}

impl Capture {
    /// Lets `draw` draw on `screen` as usual, and notes what it does. This allocates, and is slow.
    pub fn frame<Bytes: AsRef<[u8]> + AsMut<[u8]>>(
        screen: &mut Surface<Bytes>,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) -> Self {
        let whole = Rect::from(screen.size());
        let mut screen = screen.region_mut(whole);
        let mut capture = Self {
            shown: Bitmap::new(whole.size),
            screen: screen.view().bytes().as_ptr().addr(),
            clip: whole,
            commands: String::new(),
            frames: Vec::new(),
            trns: Vec::new(),
            blends: Vec::new(),
            current_blend: None,
        };
        capture.pixels(screen.view());
        draw(&mut Canvas::new(screen.region_mut(whole), Some(&mut capture)));
        capture
    }

    /// The name and bytes of each file. The last is the scene, `frame.scene`.
    pub fn files(&self, palette: &Palette) -> Vec<(String, Vec<u8>)> {
        let size = self.shown.size();
        let mut scene = format!(
            "screen {} {}\npalette frame.pal\nsprites s frame.clx\n",
            size.width, size.height
        );
        let mut files = Vec::from([
            ("frame.pal".into(), palette.to_bytes().into()),
            ("frame.clx".into(), self.clx()),
        ]);
        for (number, trn) in self.trns.iter().enumerate() {
            scene += &format!("trn t{number} {number}.trn\n");
            files.push((format!("{number}.trn"), trn.clone()));
        }
        for (number, table) in self.blends.iter().enumerate() {
            files.push((format!("{number}.blend"), table.clone()));
        }
        files.push(("frame.scene".into(), (scene + "frame\n" + &self.commands).into()));
        files
    }

    fn clx(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let Ok(()) =
            write::sheet(&mut out, self.frames.len() / FRAMES_PER_LIST + 1, |list, out| {
                let frames = self.frames.chunks(FRAMES_PER_LIST).nth(list).unwrap_or_default();
                write::list(out, frames.len(), |frame, out| {
                    out.extend_from_slice(&frames[frame]);
                    Ok::<_, Infallible>(())
                })
            });
        out
    }

    /// The words that place `frame` at `at`.
    fn place(&mut self, frame: &[u8], at: Point) -> String {
        let number = number_of(&mut self.frames, frame);
        let words = format!("s {} {} {}", number % FRAMES_PER_LIST, at.x, at.y);
        match number / FRAMES_PER_LIST {
            0 => words,
            list => format!("{words} list={list}"),
        }
    }

    /// Where `clipped` is on the screen, unless it is empty.
    fn area_of(&self, clipped: Surface<&[u8]>) -> Option<Rect> {
        let offset = clipped.bytes().as_ptr().addr().wrapping_sub(self.screen);
        let (size, pitch) = (clipped.size(), clipped.pitch());
        let at = || Point::new((offset % pitch) as i32, (offset / pitch) as i32);
        (!size.is_empty()).then(|| Rect { at: at(), size })
    }

    /// Adds a command that draws nothing outside `area`.
    fn add(&mut self, command: &str, area: Rect, after: Surface<&[u8]>) {
        if self.clip.intersect(area) != Some(area) {
            self.clip_to(area);
        }
        self.commands += command;
        self.commands.push('\n');
        self.shown.canvas().copy(after, area.at);
    }

    fn clip_to(&mut self, area: Rect) {
        if core::mem::replace(&mut self.clip, area) != area {
            self.commands += &format!("clip {}\n", words(area));
        }
    }
}

impl Recorder for Capture {
    fn fill(&mut self, clipped: Surface<&[u8]>, color: u8) {
        let Some(area) = self.area_of(clipped) else { return };
        self.add(&format!("fill {} {color}", words(area)), area, clipped);
    }

    fn sprite(
        &mut self,
        clipped: Surface<&[u8]>,
        sprite: Sprite<'_>,
        at: Point,
        ink: Ink<'_>,
        flip: Flip,
    ) {
        let Some(area) = self.area_of(clipped) else { return };
        let mut command = format!("draw {}", self.place(sprite.as_bytes(), at + area.at));
        if let Some(trn) = ink.trn {
            command += &format!(" trn=t{}", number_of(&mut self.trns, trn.as_bytes()));
        }
        if let Some(table) = ink.blend {
            let number = number_of(&mut self.blends, table);
            if self.current_blend.replace(number) != Some(number) {
                self.commands += &format!("blend-table {number}.blend\n");
            }
            command += " blend";
        }
        command += flag(flip.is_horizontal(), " flip-x");
        command += flag(flip.is_vertical(), " flip-y");
        self.clip_to(area);
        self.add(&command, area, clipped);
    }

    fn outline(
        &mut self,
        clipped: Surface<&[u8]>,
        sprite: Sprite<'_>,
        at: Point,
        outline: Outline,
    ) {
        let Some(area) = self.area_of(clipped) else { return };
        let place = self.place(sprite.as_bytes(), at + area.at);
        let skip_zero = flag(outline.skip_zero, " skip-zero");
        self.clip_to(area);
        self.add(&format!("outline {place} color={}{skip_zero}", outline.color), area, clipped);
    }

    fn pixels(&mut self, clipped: Surface<&[u8]>) {
        let Some(area) = self.area_of(clipped) else { return };
        let Some(frame) = changes(self.shown.region(area), clipped) else { return };
        let command = format!("draw {}", self.place(&frame, area.at));
        self.add(&command, area, clipped);
    }
}

fn flag(is_set: bool, word: &str) -> &str {
    if is_set { word } else { "" }
}

fn words(Rect { at, size }: Rect) -> String {
    format!("{} {} {} {}", at.x, at.y, size.width, size.height)
}

/// The place of `bytes` in `known`, to which they are added if they are new.
fn number_of(known: &mut Vec<Vec<u8>>, bytes: &[u8]) -> usize {
    known.iter().position(|other| other == bytes).unwrap_or_else(|| {
        known.push(bytes.into());
        known.len() - 1
    })
}

/// A CLX frame of the pixels that differ, if any do.
fn changes(before: Surface<&[u8]>, after: Surface<&[u8]>) -> Option<Vec<u8>> {
    let mut frame = Vec::new();
    write::frame_header(&mut frame, after.size());
    let mut unchanged = 0;
    for (before, after) in before.rows().zip(after.rows()).rev() {
        let mut x = 0;
        while x < after.len() {
            let same = before[x] == after[x];
            let end =
                (x..after.len()).find(|&x| (before[x] == after[x]) != same).unwrap_or(after.len());
            if same {
                unchanged += end - x;
            } else {
                Run::Skip(core::mem::take(&mut unchanged)).write(&mut frame);
                Run::Literal(&after[x..end]).write(&mut frame);
            }
            x = end;
        }
    }
    Run::Skip(unchanged).write(&mut frame);
    (unchanged < after.size().area()).then_some(frame)
}
