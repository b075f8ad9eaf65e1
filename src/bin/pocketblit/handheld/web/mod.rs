//! The browser: `pocketblit package --device web`, and `pocketblit serve`.

mod compile;
pub mod serve;
mod site;

use anyhow::{Context, Result};
use pocketblit::convert::{Inputs, Outputs};

use super::build::announce;
use super::catalog::DEVICES;
use super::contents::{self, Subject};
use super::project::{Choice, Program, Purpose};
use site::Site;

const DIST: &str = "dist/web";

/// Writes `dist/web/NAME/`, and `NAME.zip` beside it.
pub fn package(choice: &Choice, options: &contents::Options) -> Result<()> {
    let (program, site) = build(choice, options)?;
    let folder = program.root.join(DIST).join(&program.name);
    let zip = folder.with_added_extension("zip");
    let mut outputs = Outputs::in_own_folder(&Inputs::new());
    for (name, bytes) in site.files() {
        outputs.write(folder.join(name), bytes)?;
    }
    if site.file(site::DATA).is_none() {
        outputs.remove(folder.join(site::DATA));
    }
    outputs.write(&zip, &site.zip()?)?;
    outputs.commit()?;
    announce(&folder)?;
    announce(&zip)
}

fn build(choice: &Choice, options: &contents::Options) -> Result<(Program, Site)> {
    let program = Program::find(".".as_ref(), choice, Purpose::Package)?;
    let Program { name, settings, root, .. } = &program;
    let subject = Subject { name, settings, root, footnote: String::new() };
    // The page says what a handheld's menu does. A mistake in that shows before the compiler runs.
    let contents = options.describe(&subject, &DEVICES[0])?;
    let code = compile::compile(&program)?;
    let mut data = [options.files(&subject)?, contents::built_files(&code)?].concat();
    // Even if `dist/` itself is named, a site does not hold the one before it.
    if let Ok(old) = root.join(DIST).canonicalize() {
        data.retain(|(file, _)| !file.canonicalize().is_ok_and(|file| file.starts_with(&old)));
    }
    let site = Site::new(&contents, code, &data).context("cannot make the site")?;
    Ok((program, site))
}
