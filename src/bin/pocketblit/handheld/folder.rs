//! Packages that are folders. `NAME.card` holds what goes onto a card, laid out as it is there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pocketblit::convert::{Inputs, Outputs};

use super::catalog::{Firmware, Menu};
use super::opk::{self, Contents, ICON, MANUAL};

pub const EXTENSION: &str = "card";
const SCRIPT: &str = "launch.sh";

/// One game's folder, for one firmware.
pub struct Folder<'a> {
    pub contents: &'a Contents,
    pub firmware: &'a Firmware,
    pub menu: Menu,
    /// Where saves go, if the menu does not set `HOME` to a folder on the card.
    pub home: Option<&'a str>,
}

impl Folder<'_> {
    /// Makes `card` hold this game and nothing else. `data` has each file's source, and its place.
    pub fn write(
        &self,
        card: &Path,
        executable: &[u8],
        data: &[(PathBuf, PathBuf)],
        inputs: &Inputs,
    ) -> Result<()> {
        let Contents { program, icon, manual, category, .. } = self.contents;
        let ending = if self.menu == Menu::Pak { ".pak" } else { "" };
        let game = format!("{}/{program}{ending}", self.firmware.apps);
        let mut files = vec![
            (program.into(), executable.to_vec(), true),
            (SCRIPT.into(), self.script()?.into(), true),
            (format!("{ICON}.png").into(), icon.clone(), false),
            (PathBuf::from(MANUAL), manual.clone().into(), false),
        ];
        for (source, place) in data {
            let about = || source.display().to_string();
            let is_program = opk::is_program(source).with_context(about)?;
            files.push((place.clone(), fs::read(source).with_context(about)?, is_program));
        }
        // A card's file system ignores case.
        let names: Vec<_> = files.iter().map(|it| it.0.to_string_lossy().to_lowercase()).collect();
        opk::check_places(names.iter().map(Path::new).collect())?;
        files.iter_mut().for_each(|(place, ..)| *place = card.join(&game).join(&place));
        if self.menu == Menu::Gmenu2x {
            let section = card.join("gmenu2x/sections").join(category.trim());
            files.push((section.join(program), self.link(&game).into(), false));
        }

        let mut outputs = Outputs::in_own_folder(inputs);
        for old in list(card).unwrap_or_default() {
            if !files.iter().any(|(place, ..)| *place == card.join(&old)) {
                outputs.remove(card.join(old));
            }
        }
        for (place, bytes, is_program) in &files {
            if *is_program {
                outputs.write_program(place, bytes)
            } else {
                outputs.write(place, bytes)
            }?;
        }
        Ok(outputs.commit()?)
    }

    fn script(&self) -> Result<String> {
        let Contents { program, arguments, .. } = self.contents;
        let placeholder = arguments.iter().find(|word| word.starts_with('%'));
        ensure!(placeholder.is_none(), "this menu has no file to pass as `%f`, `%F`, `%u` or `%U`");
        let home = self.home.map(shlex::try_quote).transpose()?;
        let home = home.map_or(String::new(), |home| format!("export HOME={home}\n"));
        let program = format!("./{program}");
        let command = shlex::try_join([&program].into_iter().chain(arguments).map(String::as_str))?;
        Ok(format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit\n{home}exec {command}\n"))
    }

    fn link(&self, game: &str) -> String {
        let folder = format!("{}/{game}", self.firmware.card);
        let entries = [
            ("title", &self.contents.title),
            ("description", &self.contents.comment),
            ("exec", &format!("{folder}/{SCRIPT}")),
            ("icon", &format!("{folder}/{ICON}.png")),
            ("manual", &format!("{folder}/{MANUAL}")),
        ];
        // gmenu2x would take a backslash and an `n` for the end of a line.
        opk::entries(entries.map(|(key, value)| (key, value.as_str()))).replace("\\n", "\\ n")
    }
}

/// The places of the files under `card`. Those through which a menu finds the game come last.
pub fn list(card: &Path) -> Result<Vec<PathBuf>> {
    let mut places = Vec::new();
    for entry in walkdir::WalkDir::new(card).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            places.push(entry.path().strip_prefix(card)?.to_owned());
        }
    }
    places.sort_by_key(|place| (place.starts_with("gmenu2x"), place.ends_with(SCRIPT)));
    Ok(places)
}
