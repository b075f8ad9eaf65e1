//! `pocketblit deploy`

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};

use super::catalog::Package;
use super::report::print_line;
use super::shell::{self, Input, Shell};
use super::{folder, opk, package, tools};

/// FAT refuses this, and does not need it.
const MAKE_EXECUTABLE: &str = r#"chmod -- +x "$1" 2>/dev/null || true"#;

/// Pack the crate in this folder, or a program, and copy it to a handheld or its card
#[derive(clap::Args)]
#[group(id = "deploy")]
#[command(group(clap::ArgGroup::new("place").required(true).multiple(true).args(["host", "to"])))]
pub struct Args {
    /// A package to copy as it is, instead
    #[arg(conflicts_with_all = ["bin", "example", "features", "cross", "backend", "prebuilt", "contents"])]
    opk: Option<PathBuf>,
    /// Where the card is mounted: on this machine, or on the handheld with --host
    #[arg(long, value_name = "DIR")]
    to: Option<String>,
    #[command(flatten)]
    shell: Shell,
    /// Then start it, and show its log
    #[arg(long, requires = "host")]
    run: bool,
    #[command(flatten)]
    package: package::Args,
}

pub fn run(args: Args) -> Result<()> {
    let device = args.package.build.device()?;
    let card = args.to.as_deref().unwrap_or(device.firmware.card);
    ensure!(
        args.shell.host.is_some() || Path::new(card).is_dir(),
        "{card} is not a folder: name the place where the card is mounted"
    );
    let is_opk = matches!(device.firmware.package, Package::Opk { .. });
    ensure!(is_opk || !args.run, "--run needs `opkrun`, which {} lacks: use its menu", device.name);
    let source = args.opk.clone().map_or_else(|| args.package.package(), Ok)?;
    let about_source = || source.display().to_string();
    let Package::Opk { families } = &device.firmware.package else {
        let places = places_in(&source, device.firmware.apps).with_context(about_source)?;
        return places.iter().try_for_each(|place| {
            let path = format!("{}/{place}", card.trim_end_matches('/'));
            install(&args.shell, &source.join(place), card, &path, "all")?;
            if opk::is_program(&source.join(place))? {
                tools::run(&mut args.shell.script(MAKE_EXECUTABLE, &[&path], Input::Bytes)?)?;
            }
            Ok(())
        });
    };
    let launcher = opk::launcher(&source, device.name, families).with_context(about_source)?;
    let name = installed_name(&source).with_context(about_source)?;
    let path = match Path::new(card).ends_with(device.firmware.apps) {
        true => format!("{}/{name}", card.trim_end_matches('/')),
        false => format!("{}/{}/{name}", card.trim_end_matches('/'), device.firmware.apps),
    };
    install(&args.shell, &source, card, &path, &launcher.family)?;
    if args.run {
        let mut run = args.shell.script(shell::RUN, &[&launcher.file, &path], Input::Terminal)?;
        tools::run(&mut run).with_context(|| format!("{name} did not run to its end"))?;
    }
    Ok(())
}

/// Copies `source` to `path`, on `card`, unless the handheld's menu does not take that `family`.
fn install(shell: &Shell, source: &Path, card: &str, path: &str, family: &str) -> Result<()> {
    let place = shell.host.as_ref().map_or(path.into(), |host| format!("{host}:{path}"));
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let (bytes, checksum) = measure(source).with_context(|| source.display().to_string())?;
    let arguments = [card, folder, name, &bytes.to_string(), &checksum, family];
    let mut install = shell.script(shell::INSTALL, &arguments, Input::Bytes)?;
    let mut installer = install.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let sent = send(source, bytes, &mut installer);
    // If the installer gave up, it has said why, and a broken pipe adds nothing.
    let status = installer.wait()?;
    if !status.success() {
        let advice = tools::advice(&install, status);
        bail!("cannot install {place}; any package that was there still works{advice}");
    }
    sent.with_context(|| format!("cannot install {place}"))?;
    print_line(&format!("{place}: {bytes} bytes, checksum verified"))
}

/// Where on a card each file of a folder package goes.
fn places_in(package: &Path, apps: &str) -> Result<Vec<String>> {
    ensure!(
        package.join(apps).is_dir(),
        "it is not a package for this device: a folder NAME.card that holds {apps}/"
    );
    let text = |place: PathBuf| {
        let parts = place.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>();
        Ok(parts.with_context(|| format!("{} is not named in UTF-8", place.display()))?.join("/"))
    };
    folder::list(package)?.into_iter().map(text).collect()
}

fn installed_name(source: &Path) -> Result<&str> {
    let name = source.file_name().and_then(|name| name.to_str());
    name.filter(|name| name.to_lowercase().ends_with(".opk") && !name.starts_with('.'))
        .context("the menu shows only names that end in .opk and do not start with a dot")
}

/// The file's length and SHA-256.
fn measure(path: &Path) -> Result<(u64, String)> {
    let (mut file, mut hash, mut length) = (BufReader::new(File::open(path)?), Sha256::new(), 0);
    while let chunk @ [_, ..] = file.fill_buf()? {
        hash.update(chunk);
        let read = chunk.len();
        file.consume(read);
        length += read as u64;
    }
    Ok((length, hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()))
}

fn send(source: &Path, bytes: u64, installer: &mut Child) -> Result<()> {
    let (Some(input), Some(output)) = (installer.stdin.take(), installer.stdout.as_mut()) else {
        bail!("the installer has no pipes");
    };
    // Until then, ssh may be asking for a password, and the login script may print anything.
    let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    ensure!(lines.any(|line| line.ends_with(b"ready")), "the installer did not start");
    let style = ProgressStyle::with_template("{bar:40} {bytes} of {total_bytes}, {bytes_per_sec}")?;
    let progress = ProgressBar::new(bytes).with_style(style);
    io::copy(&mut File::open(source)?, &mut progress.wrap_write(input))?;
    Ok(())
}
