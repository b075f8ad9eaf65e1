//! OPK packages: squashfs images, as OpenDingux's libopk and gmenu2x read them.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use backhand::compression::Compressor;
use backhand::{FilesystemCompressor, FilesystemReader, FilesystemWriter, NodeHeader};

use super::catalog::Device;

const ICON: &str = "icon";
/// gmenu2x aborts on a manual whose name has under 8 characters.
const MANUAL: &str = "manual.txt";
const KEYMAP: &str = "buttons.key";

/// All that goes into a package but the program itself.
pub struct Contents {
    pub program: String,
    pub arguments: Vec<String>,
    pub title: String,
    pub comment: String,
    pub category: String,
    pub icon: Vec<u8>,
    pub manual: String,
    /// Each file's source, and its place in the package.
    pub assets: Vec<(PathBuf, PathBuf)>,
}

impl Contents {
    /// The launcher file. Its reader has no quoting or escapes.
    pub fn desktop_entry(&self, device: &Device) -> Result<String> {
        let command = [std::slice::from_ref(&self.program), &self.arguments].concat();
        for word in &command {
            let is_placeholder = ["%f", "%F", "%u", "%U"].contains(&word.as_str());
            ensure!(
                !word.is_empty()
                    && !word.contains(|c: char| c == ' ' || c.is_control())
                    && (is_placeholder || !word.contains('%')),
                "the launcher cannot pass the argument {word:?}: it splits at spaces, and `%` is special"
            );
        }
        let entries = [
            ("Name", &*self.title),
            ("Comment", &self.comment),
            ("Exec", &command.join(" ")),
            ("Icon", ICON),
            ("Terminal", "false"),
            ("Type", "Application"),
            ("StartupNotify", "true"),
            ("Categories", &format!("{};", self.category)),
            ("X-OD-Manual", MANUAL),
        ];
        let keymap = device.firmware.keymap.map(|_| ("FK-Keymap", KEYMAP));
        let mut text = String::from("[Desktop Entry]\n");
        for (key, value) in entries.into_iter().chain(keymap) {
            let words = value.split(|c: char| c == ' ' || c.is_control());
            let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
            // After an empty value, libopk would take the next line for the value.
            if !line.is_empty() {
                text += &format!("{key}={line}\n");
            }
        }
        Ok(text)
    }

    /// The same contents always give the same bytes: owners are root, and times are 0.
    pub fn pack(&self, device: &Device, executable: &[u8]) -> Result<Vec<u8>> {
        let header = |permissions| NodeHeader { permissions, uid: 0, gid: 0, mtime: 0 };
        let desktop_entry = self.desktop_entry(device)?;
        let mut image = FilesystemWriter::default();
        image.set_compressor(FilesystemCompressor::new(Compressor::Gzip, None)?);
        image.set_root_mode(0o755);
        image.push_file(executable, &self.program, header(0o755))?;
        image.push_file(desktop_entry.as_bytes(), desktop_name(device), header(0o644))?;
        image.push_file(&*self.icon, format!("{ICON}.png"), header(0o644))?;
        image.push_file(self.manual.as_bytes(), MANUAL, header(0o644))?;
        if let Some(keymap) = device.firmware.keymap {
            image.push_file(keymap.as_bytes(), KEYMAP, header(0o644))?;
        }
        for (source, place) in &self.assets {
            // The writer opens the file later, and its error would not name it.
            File::open(source).with_context(|| source.display().to_string())?;
            image.push_dir_all(place.parent().unwrap_or(place), header(0o755))?;
            image.push_file_from_path(source, place, header(0o644))?;
        }
        let mut bytes = Cursor::new(Vec::new());
        image.write(&mut bytes)?;
        Ok(bytes.into_inner())
    }
}

fn desktop_name(device: &Device) -> String {
    format!("default.{}.desktop", device.firmware.launcher)
}

/// A launcher file in a package.
pub struct Launcher {
    pub file: String,
    /// The devices that it is for, such as `rs90`, or `all`.
    pub family: String,
}

/// The launcher file through which `device` would start the package at `path`.
pub fn launcher(path: &Path, device: &Device) -> Result<Launcher> {
    let image = FilesystemReader::from_reader(BufReader::new(File::open(path)?));
    let image = image.ok().context("it is not an OPK: a squashfs image, compressed with gzip")?;
    let at_root = image.files().filter(|node| node.fullpath.parent() == Some(Path::new("/")));
    let names = at_root.filter_map(|node| node.fullpath.file_name()?.to_str());
    let mut others = Vec::new();
    for name in names {
        match name.strip_suffix(".desktop").and_then(|stem| stem.rsplit('.').next()) {
            Some(family) if [device.firmware.launcher, "all"].contains(&family) => {
                return Ok(Launcher { file: name.into(), family: family.into() });
            }
            family => others.extend(family),
        }
    }
    ensure!(!others.is_empty(), "it has no launcher file, so no menu would show it");
    anyhow::bail!("it was built for {}, not for {}", others.join(" and "), device.name)
}
