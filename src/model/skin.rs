use alloc::string::String;
use alloc::vec::Vec;

use super::error::refuse;
use super::{Model, ModelError};

const MOST_SURFACES: usize = 65535;

/// A Quake 3 `.skin` file, which names a texture for each mesh.
///
/// Each line is `mesh,texture`. A mesh is named in any letter case, or by its number, as `#0`.
/// Lines with no texture, such as those for tags, and `//` comments are skipped.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    surfaces: Vec<(String, String)>,
}

impl Skin {
    /// Reads a file of up to 65,535 surfaces.
    pub fn parse(bytes: &[u8]) -> Result<Self, ModelError> {
        let bytes = crate::format::without_bom(bytes);
        let mut surfaces = Vec::new();
        let lines = bytes.split(|&byte| byte == b'\n');
        let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let lines = lines.flat_map(|line| line.split(|&byte| byte == b'\r'));
        for (number, line) in (1usize..).zip(lines) {
            let comment = (0..line.len()).find(|&at| starts_comment(line, at));
            let line = line[..comment.unwrap_or(line.len())].trim_ascii();
            let Some(comma) = line.iter().position(|&byte| byte == b',') else {
                if line.is_empty()
                    || line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"tag_"))
                {
                    continue;
                }
                refuse!("line {number}: expected mesh,texture but found no comma");
            };
            let (mesh, texture) = (word(&line[..comma]), word(&line[comma + 1..]));
            if line.contains(&0) {
                refuse!("line {number}: a zero byte; save the file as UTF-8 text");
            } else if surfaces.len() == MOST_SURFACES {
                refuse!("line {number}: past the limit of {MOST_SURFACES} surfaces");
            } else if !texture.is_empty() {
                surfaces.push((mesh, texture));
            }
        }
        Ok(Self { surfaces })
    }

    /// The texture that the file names first for mesh number `mesh` of `model`.
    pub fn texture(&self, model: &Model, mesh: usize) -> Option<&str> {
        let (name, number) = (model.meshes().get(mesh)?.name(), alloc::format!("#{mesh}"));
        let found =
            self.surfaces.iter().find(|(key, _)| key.eq_ignore_ascii_case(name) || *key == number);
        found.map(|(_, texture)| texture.as_str())
    }

    /// Whether this texture name means that its mesh is not drawn: `*off`, or `nodraw` in any folder.
    pub fn hides(texture: &str) -> bool {
        let last =
            texture.as_bytes().rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
        last.eq_ignore_ascii_case(b"nodraw") || last.eq_ignore_ascii_case(b"*off")
    }
}

/// Two slashes within a word are part of a path.
fn starts_comment(line: &[u8], at: usize) -> bool {
    line[at..].starts_with(b"//") && line[..at].last().is_none_or(u8::is_ascii_whitespace)
}

fn word(bytes: &[u8]) -> String {
    let bytes = match bytes.trim_ascii() {
        [b'"', quoted @ .., b'"'] => quoted,
        bare => bare,
    };
    String::from_utf8_lossy(bytes).into_owned()
}
