//! Scenes in files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Capture, Folder, Scene, SceneError, SpriteForm};
use crate::Palette;

impl Scene {
    /// Reads the scene file at `path`, and the files that it names.
    pub fn load(path: impl AsRef<Path>, form: SpriteForm) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let text = crate::files::read_limited(path).map_err(SceneError::whole);
        text.and_then(|text| Self::parse(&text, &mut Folder::beside(path), form))
            .map_err(|error| error.in_file(path))
    }
}

impl SceneError {
    /// Names the scene's file, which [`Scene::parse`] does not know.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file = Some(path.to_string_lossy().into_owned());
        self
    }
}

impl Capture {
    /// Makes the new folder `folder`, with all of [`Capture::files`] in it or not at all.
    pub fn save(&self, folder: impl AsRef<Path>, palette: &Palette) -> io::Result<()> {
        let folder = folder.as_ref();
        let mut unfinished = folder.components().as_path().as_os_str().to_os_string();
        unfinished.push(".new");
        let unfinished = PathBuf::from(unfinished);
        fs::create_dir_all(&unfinished)?;
        for (name, bytes) in self.files(palette) {
            fs::write(unfinished.join(name), bytes)?;
        }
        fs::rename(unfinished, folder)
    }
}
