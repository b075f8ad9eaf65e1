//! `--for PATH FLAGS`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use pocketblit::convert::{self, Converter};

use super::{font, picture};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    pictures: picture::Options,
    #[command(flatten)]
    fonts: font::Options,
}

/// `values` has a path and then its flags, for each `--for`.
pub fn apply(values: &[String], inputs: &[PathBuf], mut converter: Converter) -> Result<Converter> {
    for [path, flags] in values.as_chunks().0 {
        let flags = parse(flags).with_context(|| format!("--for {path}"))?;
        let options = flags.fonts.apply(flags.pictures.to_file_options(), converter.inputs())?;
        converter = converter.options_of(path, options);
    }
    if !values.is_empty() {
        converter.check_options(&convert::find_all(inputs, None)?.found)?;
    }
    Ok(converter)
}

fn parse(flags: &str) -> Result<Flags> {
    // A shell would take `#ff00ff` for a comment.
    let words =
        shlex::split(&flags.replace("--key #", "--key ")).context("a quote is not closed")?;
    Flags::try_parse_from(words).map_err(|error| {
        let text = error.to_string();
        anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })
}
