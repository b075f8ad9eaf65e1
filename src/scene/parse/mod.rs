//! Turns the lines of a scene into checked commands.

mod light;
mod lines;
pub(super) mod maps;
mod names;
mod shapes;
mod sprites;
pub(super) mod text;
mod turned;

cfg_select! {
    feature = "model" => {
        pub(super) mod models;
    }
    _ => {
        #[path = "no_models.rs"]
        pub(super) mod models;
    }
}

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::command::{Command, InkTables};
use super::line::Line;
use super::{Assets, Files, Frame, Scene, SceneError, SpriteForm};
use crate::palette::{Modifier, PaletteMut};
use crate::{Bitmap, BlendTable, ClxBuf, Palette, Point, Rgb, Size, SpriteId, Trn};
use names::Names;

const MAX_SCREEN_SIDE: u16 = 8192;
const MAX_LINE_BYTES: usize = 1 << 20;
/// The most blend tables, and light ramps. Each takes up to 64 KiB. Their numbers fit a byte, whose
/// last value stands for "none".
const MAX_TABLES: usize = 32;

pub(super) fn scene(
    text: &[u8],
    files: &mut dyn Files,
    form: SpriteForm,
) -> Result<Scene, SceneError> {
    let assets = Assets { palettes: [Palette::default()].into(), ..Assets::default() };
    let scene =
        Scene { size: Size::new(320, 240), assets, commands: Vec::new(), frames: Vec::new() };
    let mut parser = Parser {
        scene,
        files,
        form,
        sprites: Names::given_by("sprites"),
        trns: Names::given_by("trn"),
        bitmaps: Names::given_by("bitmap"),
        fonts: Names::given_by("font"),
        layers: Names::given_by("layer"),
        marks: Names::given_by("marks"),
        models: models::Seen::default(),
        largest: Vec::new(),
        unpacked: Vec::new(),
        palette: 0,
        blend: None,
        first_lights: 0,
        effects: Vec::new(),
    };
    let text = crate::format::without_bom(text);
    let lines =
        text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for (index, line) in lines.flat_map(|line| line.split(|&byte| byte == b'\r')).enumerate() {
        parser.line(line).map_err(|cause| SceneError::at(index + 1, cause))?;
    }
    parser.end_frame();
    parser.build_stage();
    let mut scene = parser.scene;
    if scene.frames.is_empty() {
        return Err(SceneError::whole("there is no `frame` line, so nothing to show".into()));
    }
    scene.commands.shrink_to_fit();
    Ok(scene)
}

struct Parser<'a> {
    scene: Scene,
    files: &'a mut dyn Files,
    form: SpriteForm,
    sprites: Names,
    trns: Names,
    bitmaps: Names,
    fonts: Names,
    layers: Names,
    marks: Names,
    models: models::Seen,
    /// For each sprite file, a box that holds any of its frames.
    largest: Vec<Size>,
    /// The file and the sprite that each raster was made from.
    unpacked: Vec<(u16, SpriteId)>,
    /// The current palette, or 0 before the first `palette` line.
    palette: usize,
    /// The current palette's blend table, once a command has needed it.
    blend: Option<u8>,
    /// Light ramps before this one were made for earlier palettes.
    first_lights: usize,
    /// What this frame does to its palette.
    effects: Vec<Modifier>,
}

impl Parser<'_> {
    #[inline(never)]
    fn line(&mut self, text: &[u8]) -> Result<(), String> {
        if text.len() > MAX_LINE_BYTES {
            return Err("the line is past the limit of 1 MiB".into());
        }
        let mut line = Line::split(text)?;
        if line.is_empty() {
            return Ok(());
        }
        let mut verb = line.word("the command");
        verb.make_ascii_lowercase();
        let outcome = self.directive(&verb, &mut line);
        line.finish(outcome)
    }

    fn directive(&mut self, verb: &str, line: &mut Line) -> Result<(), String> {
        match verb {
            "screen" => return self.screen(line.size()),
            "palette" => return self.palette(line),
            "blend-table" => return self.load_blend_table(line),
            "sprites" => return self.sprites(line),
            "trn" => return self.trn(line),
            "bitmap" => return self.bitmap(line),
            "map" => return self.map(line),
            "figure" => return self.figure(line),
            "font" => self.font(line),
            "layer" => self.layer(line),
            "marks" => self.marks(line),
            "frame" => self.frame(),
            "fade" | "tint" | "flash" | "cycle" => self.effects.push(modifier(verb, line)),
            _ => {
                let command = self.command(verb, line);
                self.scene.commands.extend(command);
            }
        }
        Ok(())
    }

    /// `None` comes only with a fault in `line`.
    fn command(&mut self, verb: &str, line: &mut Line) -> Option<Command> {
        Some(match verb {
            "clear" => Command::Clear(line.number("INDEX")),
            "clip" if line.flag("off") => Command::Unclip,
            "clip" => Command::Clip(line.rect()),
            "fill" => Command::Fill(line.rect(), line.number("INDEX")),
            "draw" => self.draw(line)?,
            "outline" => self.outline(line)?,
            "copy" => self.copy(line),
            "line" => lines::line(line),
            "iso-line" => lines::iso_line(line),
            "arrow" => lines::arrow(line),
            "rect" | "ellipse" | "circle" | "polygon" | "pixels" if is_linked(verb, line) => {
                shapes::shape(verb, line)
            }
            "panel" if is_linked(verb, line) => self.panel(line)?,
            "remap" => self.remap(line),
            "remap-under" if is_linked(verb, line) => self.remap_under(line)?,
            "darken" if is_linked(verb, line) => self.darken(line),
            "floor" if is_linked(verb, line) => self.floor(line)?,
            "text" => self.text(line),
            "tiles" => self.tiles(line)?,
            "draw-map" if is_linked(verb, line) => self.draw_map(line)?,
            "automap" => self.automap(line)?,
            "model" => self.model(line)?,
            _ => {
                line.refuse(format_args!("`{verb}` is not a scene command"));
                return None;
            }
        })
    }

    /// Reads `[trn=NAME] [blend]`.
    fn ink(&mut self, line: &mut Line) -> InkTables {
        let trn = self.trns.take_option(line);
        let blend = if line.flag("blend") { self.blend_table() } else { Ok(u8::MAX) };
        let blend = blend.map_err(|cause| line.refuse(format_args!("{cause}")));
        InkTables { trn, blend: blend.unwrap_or(u8::MAX) }
    }

    fn screen(&mut self, size: Size) -> Result<(), String> {
        if !self.scene.commands.is_empty() {
            return Err("`screen` must come before anything is drawn".into());
        }
        if size.is_empty() || size.width.max(size.height) > MAX_SCREEN_SIDE {
            return Err(format!("a screen's sides are 1 to {MAX_SCREEN_SIDE} pixels, not {size}"));
        }
        self.scene.size = size;
        Ok(())
    }

    fn frame(&mut self) {
        self.end_frame();
        // Commands before the first `frame` belong to it.
        let start = self.scene.frames.last().map_or(0, |frame| frame.commands.end);
        self.scene.frames.push(Frame { commands: start..start, palette: 0 });
    }

    fn end_frame(&mut self) {
        let Some(frame) = self.scene.frames.last_mut() else { return };
        let palettes = &mut self.scene.assets.palettes;
        frame.commands.end = self.scene.commands.len();
        frame.palette = self.palette;
        if !self.effects.is_empty() {
            let mut shown = PaletteMut::new(&palettes[self.palette]);
            self.effects.iter().for_each(|&effect| shown.apply(effect));
            self.effects.clear();
            frame.palette = palettes.len();
            palettes.push(shown.freeze());
        }
    }

    fn palette(&mut self, line: &mut Line) -> Result<(), String> {
        let palette = Palette::from_bytes(&*self.table(line, "a palette")?);
        self.set_palette(palette);
        Ok(())
    }

    fn set_palette(&mut self, palette: Palette) {
        let Assets { palettes, lights, .. } = &mut self.scene.assets;
        (self.palette, self.blend, self.first_lights) = (palettes.len(), None, lights.len());
        palettes.push(palette);
    }

    fn sprites(&mut self, line: &mut Line) -> Result<(), String> {
        self.sprites.define(line);
        let (file, bytes) = self.file(line)?;
        self.add_sprites(&file, bytes)
    }

    fn add_sprites(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), String> {
        let art = match self.form {
            SpriteForm::Fast => ClxBuf::new(&bytes),
            SpriteForm::InPlace => ClxBuf::untouched(bytes),
        };
        let art = art.map_err(|error| format!("{file}: {error}"))?;
        let mut largest = Size::default();
        for list in art.view().lists() {
            for size in list.iter().map(|sprite| sprite.size()) {
                largest = Size::new(largest.width.max(size.width), largest.height.max(size.height));
            }
        }
        self.largest.push(largest);
        self.scene.assets.sprites.push(art.into());
        Ok(())
    }

    fn bitmap(&mut self, line: &mut Line) -> Result<(), String> {
        self.bitmaps.define(line);
        let (name, bytes) = self.file(line)?;
        let (size, length) = (line.size(), bytes.len());
        let bitmap = Bitmap::wrap(bytes.into(), size, size.width.into());
        let bitmap = bitmap.ok().filter(|_| length == size.area()).ok_or_else(|| {
            format!("{name}: a bitmap of {size} has {} bytes, not {length}", size.area())
        })?;
        self.scene.assets.bitmaps.push(bitmap);
        Ok(())
    }

    fn trn(&mut self, line: &mut Line) -> Result<(), String> {
        self.trns.define(line);
        let trn = Trn::from_bytes(&*self.table(line, "a TRN")?);
        self.scene.assets.trns.push(trn);
        Ok(())
    }

    fn file(&mut self, line: &mut Line) -> Result<(String, Vec<u8>), String> {
        let name = line.word("FILE");
        let bytes = self.files.read(&name).map_err(|cause| format!("{name}: {cause}"))?;
        Ok((name, bytes))
    }

    fn table<const N: usize>(
        &mut self,
        line: &mut Line,
        what: &str,
    ) -> Result<Box<[u8; N]>, String> {
        let (name, bytes) = self.file(line)?;
        let length = bytes.len();
        bytes.try_into().map_err(|_| format!("{name}: {what} has {N} bytes, not {length}"))
    }

    /// Reads `NAME FRAME X Y [list=N]`.
    fn placed_sprite(&self, line: &mut Line) -> Option<(u16, SpriteId, Point)> {
        let (art, frame, at) = (self.sprites.take(line), line.number("FRAME"), line.point());
        let list = line.number_option("list").unwrap_or(0);
        let clx = self.scene.assets.sprites.get(usize::from(art))?.view();
        let (what, number, count) = match clx.list(list) {
            None => ("list", list, clx.lists().len()),
            Some(frames) => ("frame", frame, frames.len().into()),
        };
        if usize::from(number) >= count {
            let name = self.sprites.name(art);
            line.refuse(format_args!(
                "there is no {what} {number} in `{name}`: it has {count}, from 0"
            ));
        }
        Some((art, SpriteId::new(list, frame), at))
    }

    fn blend_table(&mut self) -> Result<u8, String> {
        match self.blend {
            Some(table) => Ok(table),
            None if self.palette == 0 => Err("`blend` needs a `palette` line before it".into()),
            None => {
                self.use_blend_table(BlendTable::new(&self.scene.assets.palettes[self.palette]))
            }
        }
    }

    fn load_blend_table(&mut self, line: &mut Line) -> Result<(), String> {
        let table = BlendTable::from_box(self.table(line, "a blend table")?);
        self.use_blend_table(table).map(drop)
    }

    fn use_blend_table(&mut self, table: BlendTable) -> Result<u8, String> {
        let blends = &mut self.scene.assets.blends;
        let known = blends.iter().position(|other| other.as_bytes() == table.as_bytes());
        let number = known.unwrap_or(blends.len());
        if number == MAX_TABLES {
            return Err(format!("a scene may have at most {MAX_TABLES} blend tables"));
        }
        if known.is_none() {
            blends.push(table);
        }
        Ok(*self.blend.insert(number as u8))
    }
}

/// Whether this build has the part of a command that `word` starts. If not, the line is refused.
#[inline(always)]
fn is_linked(word: &str, line: &mut Line) -> bool {
    let is_linked = cfg!(feature = "all-commands");
    if !is_linked {
        line.refuse(format_args!("`{word}` needs a build with the feature `all-commands`"));
    }
    is_linked
}

fn modifier(verb: &str, line: &mut Line) -> Modifier {
    let new = match verb {
        "fade" => Modifier::Fade,
        "tint" => Modifier::Tint,
        "flash" => Modifier::Flash,
        _ => {
            let (first, last) = (line.number("FIRST"), line.number("LAST"));
            return Modifier::Cycle { first, last, steps: line.number("STEPS") };
        }
    };
    let color = Rgb::new(line.number("R"), line.number("G"), line.number("B"));
    new(color, line.number("AMOUNT"))
}
