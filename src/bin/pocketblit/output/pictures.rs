//! Screens as PNG and GIF files.

use std::path::Path;

use anyhow::{Result, bail};
use pocketblit::convert::{Inputs, Outputs};
use pocketblit::{Palette, Size, Surface};

use crate::frame_range::FrameRange;

/// Takes the next frame.
pub type Show<'a> = &'a mut dyn FnMut(Surface<&[u8]>, &Palette) -> Result<()>;

/// Rows from the top, with no gaps.
pub enum Pixels<'a> {
    Indexed(&'a [u8], &'a Palette),
    Rgba(&'a [u8]),
}

pub fn png(size: Size, pixels: Pixels<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png_encoder(&mut bytes, size, png::ColorType::Rgba);
    let (Pixels::Indexed(samples, _) | Pixels::Rgba(samples)) = pixels;
    if let Pixels::Indexed(_, palette) = pixels {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.to_bytes().to_vec());
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}

fn png_encoder(
    bytes: &mut Vec<u8>,
    size: Size,
    color: png::ColorType,
) -> png::Encoder<'static, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(bytes, size.width.into(), size.height.into());
    encoder.set_color(color);
    encoder
}

/// Adds the frames that `play` shows: as `NAME.gif`, an animated `NAME.png`, or in a folder,
/// numbered from the start of `range`. A folder's frames outside `range` stay as they are.
pub fn add_frames(
    outputs: &mut Outputs,
    path: &Path,
    fps: u16,
    range: Option<FrameRange>,
    play: impl FnOnce(Show<'_>) -> Result<()>,
) -> Result<()> {
    let extension = if path.is_dir() { String::new() } else { crate::names::extension(path) };
    if matches!(&*extension, "jpg" | "jpeg" | "bmp" | "webp" | "mp4") {
        bail!("{}: cannot write .{extension}; name a .gif, a .png or a folder", path.display());
    }
    // They wait as PNG, because their number decides their names and an animated PNG's header.
    let (mut frames, mut size) = (Vec::new(), Size::default());
    play(&mut |screen, palette| {
        size = screen.size();
        let indices = screen.rows().collect::<Vec<_>>().concat();
        frames.push(png(size, Pixels::Indexed(&indices, palette))?);
        Ok(())
    })?;
    match &*extension {
        _ if frames.is_empty() => bail!("{}: there is no frame to write", path.display()),
        "gif" => Ok(outputs.write(path, &gif(&frames, size, fps)?)?),
        "png" | "apng" => Ok(outputs.write(path, &apng(&frames, size, fps)?)?),
        // In the folder's group, they would outdate all its other frames.
        _ if range.is_some() => add_numbered(outputs, path, range, frames),
        _ => outputs.group(path, None, |outputs| add_numbered(outputs, path, None, frames)),
    }
}

fn add_numbered(
    outputs: &mut Outputs,
    folder: &Path,
    range: Option<FrameRange>,
    frames: Vec<Vec<u8>>,
) -> Result<()> {
    let replaced = range.map_or(0..=usize::MAX, |it| it.first as usize..=it.last as usize);
    let first = *replaced.start();
    let numbers = first..first + frames.len();
    let digits = (numbers.end - 1).to_string().len().max(4);
    for (number, frame) in numbers.clone().zip(frames) {
        outputs.write(folder.join(format!("{number:0digits$}.png")), &frame)?;
    }
    let is_left_over = |name: &String| {
        let number = name.strip_suffix(".png").filter(|number| number.len() >= 4);
        number.is_some_and(|text| {
            let is_written = |n| numbers.contains(&n) && text.len() == digits;
            text.parse().is_ok_and(|n| replaced.contains(&n) && !is_written(n))
        })
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(is_left_over).collect();
    // Frames that are on record are removed. Others may be the user's own pictures.
    let inputs = Inputs::new();
    names.retain(|name| match inputs.origin(folder.join(name)) {
        Some(origin) if origin.source.is_none() && origin.main.ends_with(name) => {
            outputs.remove(folder.join(name));
            false
        }
        // The frames of a whole film go with their group, which a range leaves alone.
        Some(_) => range.is_some(),
        None => true,
    });
    names.sort();
    if let [first, .., last] = &names[..]
        && names.len() > 8
    {
        names = vec![format!("{} files from {first} to {last}", names.len())];
    }
    if !names.is_empty() {
        log::warn!("{}: left over from before: {}", folder.display(), names.join(", "));
    }
    Ok(())
}

/// The indices and colours of a frame that [`png`] made.
fn unpack(frame: &[u8], size: Size) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(frame)).read_info()?;
    let mut indices = vec![0; size.area()];
    reader.next_frame(&mut indices)?;
    Ok((indices, reader.info().palette.as_deref().unwrap_or_default().into()))
}

fn gif(frames: &[Vec<u8>], size: Size, fps: u16) -> Result<Vec<u8>> {
    let mut encoder = gif::Encoder::new(Vec::new(), size.width, size.height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts in hundredths of a second, and viewers slow down a frame that asks for under two.
    let start = |frame: usize| (200 * frame + usize::from(fps)) / (2 * usize::from(fps));
    let (end, mut time) = (start(frames.len()).max(2), 0);
    while time < end {
        let number = (time * usize::from(fps) + 50) / 100;
        let next = start(number + 1).max(time + 2);
        let next = if next + 2 > end { end } else { next };
        let delay = (next - std::mem::replace(&mut time, next)) as u16;
        let (indices, colors) = unpack(&frames[number.min(frames.len() - 1)], size)?;
        let frame = gif::Frame::from_palette_pixels(size.width, size.height, indices, colors, None);
        encoder.write_frame(&gif::Frame { delay, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}

/// In true colour, because an animated PNG has one palette and a scene may have many.
fn apng(frames: &[Vec<u8>], size: Size, fps: u16) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png_encoder(&mut bytes, size, png::ColorType::Rgb);
    encoder.set_animated(frames.len().try_into()?, 0)?;
    encoder.set_frame_delay(1, fps)?;
    let mut writer = encoder.write_header()?;
    for frame in frames {
        let (indices, colors) = unpack(frame, size)?;
        let colors = colors.as_chunks::<3>().0;
        let samples: Vec<_> =
            indices.iter().flat_map(|&index| colors[usize::from(index)]).collect();
        writer.write_image_data(&samples)?;
    }
    writer.finish()?;
    Ok(bytes)
}
