use std::ffi::OsString;
use std::path::PathBuf;

use getargs::Arg::{Long, Positional, Short};
use getargs::{Error, Opt, Options};
use pocketblit::scene::SpriteForm;

pub const USAGE: &str = "\
Usage: pocketblit-player SCENE|MUSIC [OPTION...]

With no option, it plays on the screen until Start and Select are held.

  --crc        Print each frame's checksum
  --headless   Draw with no display, then print the last frame's checksum
  --panel      With --crc or --headless: do a device's whole frame, in bands and
               onto memory that stands for a display's
  --passes N   Draw all frames N times
  --stats      Play as fast as possible, then print the timings as JSON
  --in-place   Draw the CLX files untouched, not in their fast form
  --skin-only  Given a converted MODEL.iqm for SCENE: pose and skin it, but draw nothing
  --seconds N  Given NAME.music: play for so long, looping. --headless prints the frames' sum
  --cubic      Given NAME.music: interpolate on curves
";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Screen,
    Checksums,
    Headless,
}

pub struct Arguments {
    pub file: PathBuf,
    pub mode: Mode,
    pub passes: u32,
    pub has_passes: bool,
    pub stats: bool,
    pub panel: bool,
    pub seconds: Option<u16>,
    pub cubic: bool,
    pub form: SpriteForm,
    #[allow(dead_code, reason = "a build without models refuses their files")]
    pub skin_only: bool,
}

impl Arguments {
    pub fn is_file_of(&self, extension: &str) -> bool {
        let name = self.file.as_os_str().as_encoded_bytes();
        name[name.len().saturating_sub(extension.len())..]
            .eq_ignore_ascii_case(extension.as_bytes())
    }

    /// `None` if the user asked for help.
    pub fn parse(words: &[OsString]) -> crate::Result<Option<Self>> {
        // As bytes: cutting a `str` links the Unicode tables.
        let mut parser = Options::new(words.iter().map(|word| word.as_encoded_bytes()));
        let (mut file, mut mode, mut passes, mut form) = (None, None, None, SpriteForm::Fast);
        let (mut stats, mut panel) = (false, false);
        let (mut seconds, mut cubic) = (None, false);
        let mut skin_only = false;
        while let Some(argument) = parser.next_arg().map_err(misused)? {
            match argument {
                Long(b"crc") => mode = Some(Mode::Checksums),
                Long(b"headless") => mode = mode.or(Some(Mode::Headless)),
                Long(b"passes") => {
                    let number = parser.value().ok().and_then(number);
                    passes = Some(number.ok_or("--passes takes a whole number")?);
                }
                Long(b"panel") => panel = true,
                Long(b"seconds") => {
                    let number = parser.value().ok().and_then(number);
                    let number = number.and_then(|number| number.try_into().ok());
                    seconds = Some(number.ok_or("--seconds takes a whole number up to 65535")?);
                }
                Long(b"cubic") => cubic = true,
                Long(b"stats") => stats = true,
                Long(b"in-place") => form = SpriteForm::InPlace,
                Long(b"skin-only") => skin_only = true,
                Long(b"help") | Short(b'h') => return Ok(None),
                Positional(path) if file.is_none() => {
                    file = words.iter().find(|word| word.as_encoded_bytes() == path);
                }
                Positional(word) => return Err(complaint("unexpected argument '", word, "'")),
                Long(name) => return Err(complaint("invalid option '--", name, "'")),
                Short(letter) => return Err(complaint("invalid option '-", &[letter], "'")),
            }
        }
        let file = file.ok_or("name a scene; --help says more")?;
        if stats && mode == Some(Mode::Checksums) {
            return Err("give --crc or --stats, not both".into());
        }
        if panel && (stats || mode.is_none()) {
            return Err("--panel goes with --crc or --headless, and not with --stats".into());
        }
        Ok(Some(Self {
            file: file.into(),
            mode: mode.unwrap_or(Mode::Screen),
            passes: passes.unwrap_or(1),
            has_passes: passes.is_some(),
            stats,
            panel,
            seconds,
            cubic,
            form,
            skin_only,
        }))
    }
}

fn number(word: &[u8]) -> Option<u32> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn misused(error: Error<&[u8]>) -> crate::Failure {
    match error {
        Error::DoesNotRequireValue(Opt::Long(name)) => complaint("--", name, " takes no value"),
        _ => "an option lacks its value".into(),
    }
}

fn complaint(before: &str, word: &[u8], after: &str) -> crate::Failure {
    format_args!("{before}{}{after}", String::from_utf8_lossy(word)).into()
}
