//! `pocketblit bake`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::value_parser;
use pocketblit::convert::Inputs;
use pocketblit::model::{Bake, Frame, Look, Model, Shading};

use super::source::{Parts, find_animation};
use super::textures::stem;
use crate::output::{self, Force};

/// Render a model's animations into a CLX sheet, with a list for each direction
#[derive(clap::Args)]
pub struct BakeArgs {
    /// The IQM model
    model: PathBuf,
    /// The sheet, or a folder for it [default: MODEL.clx here]. Without --palette, a .pal goes beside it
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// How many ways the model faces: towards the viewer first, then clockwise
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u16).range(1..=360))]
    directions: u16,
    /// The model's height in pixels, as seen from the side
    #[arg(long, default_value_t = 64, value_parser = value_parser!(u16).range(1..))]
    height: u16,
    /// Bake only this animation (may be repeated) [default: all, in order]
    #[arg(long, value_name = "NAME")]
    animation: Vec<String>,
    /// Keep one frame in every N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    step: u16,
    /// Degrees that it is seen from above
    #[arg(long, default_value_t = 30, allow_negative_numbers = true, value_parser = value_parser!(i32).range(-90..=90))]
    pitch: i32,
    /// Degrees to turn a model that does not face +X; 90 for one that faces -Y
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    yaw: i32,
    /// Light each triangle evenly
    #[arg(long)]
    flat: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    parts: Parts,
}

pub fn bake(args: BakeArgs) -> Result<()> {
    let name = || args.model.display().to_string();
    let inputs = Inputs::new();
    let mut figure = args.parts.recorded_figure(&args.model, &inputs)?;
    let runs = runs(figure.model(), &args).with_context(name)?;
    let frames: Vec<_> = runs.iter().flat_map(|(_, frames)| frames).copied().collect();
    let mut bake = Bake::new(args.height);
    (bake.directions, bake.pitch, bake.yaw) = (args.directions, args.pitch.into(), args.yaw.into());
    let shading = if args.flat { Shading::Flat } else { Shading::Gouraud };
    let look = Look::new(&figure.materials, &figure.ramp).shading(shading);
    let baked = bake.run(&mut figure.pose, look, &frames).with_context(name)?;

    let mut path = args.out.clone().unwrap_or_default();
    if crate::names::extension(&path) != "clx" {
        if path.extension().is_some() && !path.is_dir() {
            bail!("{}: a sheet's name ends in .clx", path.display());
        }
        path.push(format!("{}.clx", stem(&args.model)));
    }
    let mut outputs = args.force.outputs(&inputs);
    outputs.group(&path, Some(&args.model), |outputs| {
        let (given, own) = (args.parts.palette.as_ref(), path.with_extension("pal"));
        outputs.write(&path, baked.sheet.as_bytes())?;
        let indices = output::indices(baked.sheet.view());
        outputs.needs_palette(given.unwrap_or(&own), &figure.palette, indices)?;
        outputs.remove(path.with_extension("frames.json"));
        given.map_or_else(|| outputs.update(&own, &figure.palette.to_bytes()), |_| Ok(()))
    })?;
    outputs.commit()?;

    let out = &mut std::io::stdout().lock();
    writeln!(out, "sheet      {}", path.display())?;
    writeln!(out, "lists      {}", args.directions)?;
    writeln!(out, "size       {}", baked.sheet.sprite(0).size())?;
    writeln!(out, "origin     {} {}", baked.origin.x, baked.origin.y)?;
    let mut first = 0;
    for (name, frames) in runs.iter().filter(|(_, frames)| !frames.is_empty()) {
        writeln!(out, "frames     {first} to {}: {name}", first + frames.len() - 1)?;
        first += frames.len();
    }
    Ok(())
}

/// The name and frames of each animation to bake.
fn runs(model: &Model, args: &BakeArgs) -> Result<Vec<(String, Vec<Frame>)>> {
    if model.meshes().is_empty() {
        bail!("the model has no mesh, so there is nothing to bake");
    }
    let run = |name: &str, frames: std::ops::Range<usize>| {
        (
            name.into(),
            frames.step_by(args.step.into()).map(|frame| model.frame(frame as i32)).collect(),
        )
    };
    let mut chosen = args
        .animation
        .iter()
        .map(|name| find_animation(model, name))
        .collect::<Result<Vec<_>>>()?;
    if model.frame_count() == 0 {
        return Ok(vec![(
            "the base pose, as the model has no animation".into(),
            vec![Frame::BASE],
        )]);
    } else if model.animations().is_empty() {
        return Ok(vec![run("unnamed", 0..model.frame_count())]);
    } else if chosen.is_empty() {
        chosen.extend(0..model.animations().len());
    }
    let animations = chosen.into_iter().map(|index| &model.animations()[index]);
    Ok(animations.map(|animation| run(animation.name(), animation.frames())).collect())
}
