//! `pocketblit package`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pocketblit::convert::Inputs;

use super::catalog::Package;
use super::contents::{self, Subject};
use super::executable::{self, Executable};
use super::folder::{self, Folder};
use super::project::{Program, Purpose, Settings};
use super::{build, web};
use crate::output;

/// Pack the crate in this folder, or a program, into dist/DEVICE/
#[derive(clap::Args)]
#[group(id = "package")]
pub struct Args {
    #[command(flatten)]
    pub build: build::Args,
    #[command(flatten)]
    prebuilt: executable::Choice,
    #[command(flatten)]
    contents: contents::Options,
}

pub fn run(args: Args) -> Result<()> {
    if args.build.device().is_ok() {
        return args.package().map(drop);
    }
    ensure!(
        args.prebuilt.program.is_none() && args.build.is_plain(),
        "--program, --cross, --backend and --sysroot are for handhelds, not for a browser"
    );
    web::package(&args.build.choice, &args.contents)
}

impl Args {
    /// Returns the package's path.
    pub fn package(&self) -> Result<PathBuf> {
        if let Some(path) = &self.prebuilt.program {
            let Executable { name, stripped, .. } = &Executable::load(path, self.build.device()?)?;
            let (settings, root) = (&Settings::default(), Path::new(""));
            return self.pack(&Subject { name, settings, root, footnote: String::new() }, stripped);
        }
        let program = self.build.program(Purpose::Package)?;
        // A mistake in the settings shows before the wait for the compiler.
        self.contents.describe(&subject(&program), self.build.device()?)?;
        let built = self.build.build(program)?;
        self.pack(&subject(&built.program), &built.stripped)
    }

    fn pack(&self, subject: &Subject<'_>, executable: &[u8]) -> Result<PathBuf> {
        let device = self.build.device()?;
        let firmware = &device.firmware;
        let is_opk = matches!(firmware.package, Package::Opk { .. });
        let name = format!("{}.{}", subject.name, if is_opk { "opk" } else { folder::EXTENSION });
        let path = self.build.dist(subject.root)?.join(name);
        let contents = &self.contents.describe(subject, device)?;
        let mut data = self.contents.files(subject)?;
        data.extend(contents::built_files(executable)?);
        // Even if `dist/` itself is named, a package does not hold the one before it.
        if let Ok(old) = path.canonicalize() {
            data.retain(|(file, _)| !file.canonicalize().is_ok_and(|file| file.starts_with(&old)));
        }
        let inputs = Inputs::new();
        self.prebuilt.program.iter().for_each(|program| inputs.add(program));
        let failure = || format!("cannot pack {}", path.display());
        match firmware.package {
            Package::Opk { ref families } => {
                let package =
                    contents.pack(families[0], executable, &data).with_context(failure)?;
                output::write_own(&path, &package, &inputs)?;
            }
            Package::Folder { menu, home } => {
                let folder = Folder { contents, firmware, menu, home };
                folder.write(&path, executable, &data, &inputs).with_context(failure)?;
            }
        }
        build::announce(&path)?;
        Ok(path)
    }
}

fn subject(program: &Program) -> Subject<'_> {
    let Program { name, settings, package, root, .. } = program;
    let mut footnote = format!("Version {}", package.version);
    if settings.uses_std() {
        footnote +=
            "\n\nIf the program stops, the reason is in log.txt, in its folder in ~/.local/share.";
    }
    Subject { name, settings, root, footnote }
}
