//! OPK packages: squashfs images, as OpenDingux's libopk and gmenu2x read them.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use backhand::compression::Compressor;
use backhand::kind::Kind;
use backhand::{FilesystemCompressor, FilesystemReader, FilesystemWriter, NodeHeader};

use super::deflate;

pub const ICON: &str = "icon";
/// gmenu2x aborts on a manual whose name has under 8 characters.
pub const MANUAL: &str = "manual.txt";
const KEYMAP: &str = "buttons.key";
/// A page fault inflates a whole block. `docs/internals/handhelds.md` has what each size costs.
const BLOCK_BYTES: u32 = 32 << 10;

/// All that goes into a package but the program and its data.
pub struct Contents {
    pub program: String,
    pub arguments: Vec<String>,
    pub title: String,
    pub comment: String,
    pub category: String,
    pub icon: Vec<u8>,
    pub manual: String,
    /// For a firmware that takes one.
    pub keymap: Option<String>,
}

impl Contents {
    /// The launcher file. Its reader has no quoting or escapes.
    pub fn desktop_entry(&self) -> Result<String> {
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
        let usual = [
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
        let keymap = self.keymap.as_ref().map(|_| ("FK-Keymap", KEYMAP));
        Ok(format!("[Desktop Entry]\n{}", entries(usual.into_iter().chain(keymap))))
    }

    /// The same contents always give the same bytes: owners are root, and times are 0.
    /// `data` has each file's source, and its place in the package.
    pub fn pack(
        &self,
        family: &str,
        executable: &[u8],
        data: &[(PathBuf, PathBuf)],
    ) -> Result<Vec<u8>> {
        let header = |permissions| NodeHeader { permissions, uid: 0, gid: 0, mtime: 0 };
        let (desktop_name, desktop_entry) =
            (format!("default.{family}.desktop"), self.desktop_entry()?);
        let icon_name = format!("{ICON}.png");
        let mut own = vec![
            (&*self.program, executable, 0o755),
            (&desktop_name, desktop_entry.as_bytes(), 0o644),
            (&icon_name, &self.icon, 0o644),
            (MANUAL, self.manual.as_bytes(), 0o644),
        ];
        own.extend(self.keymap.as_ref().map(|keymap| (KEYMAP, keymap.as_bytes(), 0o644)));
        let places = own.iter().map(|(name, ..)| Path::new(name));
        check_places(places.chain(data.iter().map(|(_, place)| &**place)).collect())?;

        let mut image = FilesystemWriter::default();
        image.set_kind(Kind::new_v4(&deflate::Smallest));
        image.set_compressor(FilesystemCompressor::new(Compressor::Gzip, None)?);
        image.set_block_size(BLOCK_BYTES);
        image.set_root_mode(0o755);
        for (name, bytes, permissions) in own {
            image.push_file(bytes, name, header(permissions))?;
        }
        for (source, place) in data {
            // The writer opens the file later, and its error would not name it.
            let is_program = is_program(source).with_context(|| source.display().to_string())?;
            if let Some(folder) = place.parent().filter(|folder| *folder != "") {
                image.push_dir_all(folder, header(0o755))?;
            }
            image.push_file_from_path(
                source,
                place,
                header(if is_program { 0o755 } else { 0o644 }),
            )?;
        }
        let mut bytes = Cursor::new(Vec::new());
        image.write(&mut bytes)?;
        Ok(bytes.into_inner())
    }
}

/// A line `KEY=VALUE` for each, with the value made into one line.
pub fn entries<'a>(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let mut text = String::new();
    for (key, value) in entries {
        let words = value.split(|c: char| c == ' ' || c.is_control());
        let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        // After an empty value, libopk would take the next line for the value.
        if !line.is_empty() {
            text += &format!("{key}={line}\n");
        }
    }
    text
}

/// It fails unless the file can be read.
pub fn is_program(path: &Path) -> Result<bool> {
    Ok(super::files::is_executable(&File::open(path)?.metadata()?))
}

/// No two files may have one name, and no folder a file's.
pub fn check_places(mut places: Vec<&Path>) -> Result<()> {
    places.sort();
    match places.windows(2).find(|pair| pair[1].starts_with(pair[0])) {
        Some(pair) => bail!("two things in it would be named {}: rename one", pair[0].display()),
        None => Ok(()),
    }
}

/// A launcher file in a package.
pub struct Launcher {
    pub file: String,
    /// The devices that it is for, such as `rs90`, or `all`.
    pub family: String,
}

/// The launcher file through which `device`, which takes these `families`, would start the package.
pub fn launcher(path: &Path, device: &str, families: &[&str]) -> Result<Launcher> {
    let image = FilesystemReader::from_reader(BufReader::new(File::open(path)?));
    let image = image.ok().context("it is not an OPK: a squashfs image, compressed with gzip")?;
    let at_root = image.files().filter(|node| node.fullpath.parent() == Some(Path::new("/")));
    let names = at_root.filter_map(|node| node.fullpath.file_name()?.to_str());
    let mut others = Vec::new();
    for name in names {
        match name.strip_suffix(".desktop").and_then(|stem| stem.rsplit('.').next()) {
            Some(family) if family == "all" || families.contains(&family) => {
                return Ok(Launcher { file: name.into(), family: family.into() });
            }
            family => others.extend(family),
        }
    }
    ensure!(!others.is_empty(), "it has no launcher file, so no menu would show it");
    bail!("it was built for {}, not for {device}", others.join(" and "))
}
