//! Random commands, one after another, in a folder that also holds a user's files.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use fastrand::Rng;
use pocketblit::Rgb;
use pocketblit::convert::{load_palette, load_picture};

use crate::make::{Folder, Png, frames};

/// Each with the name that it has as a result of the folder `art`, if it is in that.
const PICTURES: [(&str, &str); 4] =
    [("art/a.png", "a"), ("art/b.png", "b"), ("art/sub/c.png", "sub/c"), ("coin.png", "")];
const FOLDERS: [&str; 5] = ["assets", "assets", "assets/sub", "art", "."];
const STEMS: [&str; 6] = ["a", "b", "c", "coin", "m", "palette"];
const EXTENSIONS: [&str; 7] = ["clx", "pal", "png", "frames.json", "skin", "wav", "music"];
const STEPS: usize = 25;

/// What a result must show.
#[derive(Clone, Debug)]
struct Expected {
    pixels: Vec<Option<Rgb>>,
    /// `None` for a PNG.
    palette: Option<String>,
}

struct Studio {
    folder: Folder,
    random: Rng,
    users_files: BTreeMap<String, Vec<u8>>,
    results: BTreeMap<String, Expected>,
    history: Vec<String>,
    checked: usize,
}

/// One of the 64 colours of `game.hex`.
fn color(number: u8) -> [u8; 3] {
    [number % 4 * 80, number / 4 % 4 * 80, number / 16 * 80]
}

fn within(folder: &str, name: &str) -> String {
    if folder == "." { name.into() } else { format!("{folder}/{name}") }
}

impl Studio {
    fn new(seed: u64) -> Self {
        let folder = Folder::with_fault("folder-palettes");
        std::fs::remove_file(folder.path("art/coin.png")).unwrap();
        let hex = (0..64).map(color).map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n"));
        folder.write("game.hex", hex.collect::<String>());
        folder.write("theme.wav", Folder::with_fault("original-overwritten").read("theme.wav"));
        let (users_files, random) = (folder.files().into_iter().collect(), Rng::with_seed(seed));
        let (results, history, checked) = Default::default();
        let mut studio = Self { folder, random, users_files, results, history, checked };
        PICTURES.into_iter().chain([("art/t.png", "")]).for_each(|(name, _)| studio.paint(name));
        (0..3).for_each(|_| studio.save_any_file());
        studio
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }

    fn save(&mut self, name: &str, bytes: Vec<u8>) {
        self.history.push(format!("(save {name})"));
        self.folder.write(name, &bytes);
        self.results.retain(|result, it| result != name && it.palette.as_deref() != Some(name));
        self.users_files.insert(name.into(), bytes);
    }

    fn paint(&mut self, name: &str) {
        let colors = [(); 4].map(|()| color(self.random.u8(..64)));
        let mut png = Png::rgba(4, &colors.map(|[r, g, b]| [r, g, b, 255]));
        if self.random.bool() {
            png = Png::indexed(&["\0\x01\x02\x03"]);
            png.chunks = vec![("PLTE", colors.concat())];
        }
        self.save(name, png.bytes());
    }

    /// Under a name that a result may want, or has. It is not among the art, where it would be read.
    fn save_any_file(&mut self) {
        let folder = self.pick(["assets", "assets/sub", "."]);
        let name = within(folder, &format!("{}.{}", self.pick(STEMS), self.pick(EXTENSIONS)));
        if name != "coin.png" {
            let bytes = (0..768).map(|_| self.random.u8(..)).collect();
            self.save(&name, bytes);
        }
    }

    fn pixels(&self, name: &str) -> Option<Vec<Option<Rgb>>> {
        Some(load_picture(self.folder.path(name)).ok()?.pixels().to_vec())
    }

    fn step(&mut self) {
        let (folder, (picture, _)) = (self.pick(FOLDERS), self.pick(PICTURES));
        // Results among the art would become art themselves.
        let elsewhere = if folder == "art" { "." } else { folder };
        let stem = within(elsewhere, self.pick(STEMS));
        let flags = self.pick(["", "", "", " --palette game.hex", " --fast", " --remap"]);
        let (kind, choice) = (self.random.u8(..14), self.random.usize(..1000));
        let palette =
            |made: String| Some(if flags.contains("hex") { "game.hex".into() } else { made });
        let shared = palette(within(folder, "palette.pal"));
        let of = |source: &str, palette: Option<String>| {
            Some(Expected { pixels: self.pixels(source)?, palette })
        };
        let sprites = self.results.iter().filter(|(name, _)| name.ends_with("clx"));
        let sprite = sprites.cycle().nth(choice);
        let (line, expected) = match (kind, sprite) {
            (0 | 1, _) => return self.paint(picture),
            (2, _) => return self.save(picture, b"damaged".into()),
            (3, _) => return self.save_any_file(),
            (4 | 5, _) => {
                let sources = PICTURES.into_iter().take(3).chain([("art/t.png", "t")]);
                let results = sources.map(|(source, name)| {
                    (within(folder, &format!("{name}.clx")), of(source, shared.clone()))
                });
                (format!("convert art --out {folder}{flags}"), results.collect())
            }
            (6 | 7, _) if folder != "art" => {
                let name = picture.rsplit('/').next().unwrap().replace("png", "clx");
                let result = (within(folder, &name), of(picture, shared));
                (format!("convert {picture} --out {folder}{flags}"), vec![result])
            }
            (8, Some((name, old))) => {
                let result =
                    (format!("{stem}.png"), Some(Expected { palette: None, ..old.clone() }));
                (format!("convert {name} --out {stem}.png"), vec![result])
            }
            (9, Some((name, old))) => {
                let new = Expected { palette: palette(format!("{stem}.pal")), ..old.clone() };
                (
                    format!("convert {name} --out {stem}.clx{flags}"),
                    vec![(format!("{stem}.clx"), Some(new))],
                )
            }
            (10, _) => (format!("convert {picture} --out {stem}.pal"), Vec::new()),
            (11, _) => {
                (format!("convert f.fnt theme.wav art/m.iqm --out {elsewhere}{flags}"), Vec::new())
            }
            (12, _) => (format!("render theme.wav --out {stem}.wav"), Vec::new()),
            _ => {
                let result = (format!("{stem}.clx"), of(picture, palette(format!("{stem}.pal"))));
                (format!("convert {picture} --out {stem}.clx{flags}"), vec![result])
            }
        };
        self.run(line, expected);
    }

    /// A result that is written gets a new inode, which tells it from one that a failure left.
    fn run(&mut self, line: String, expected: Vec<(String, Option<Expected>)>) {
        let inode = |name: &str| self.folder.path(name).metadata().ok().map(|file| file.ino());
        let before = Vec::from_iter(expected.iter().map(|(name, _)| inode(name)));
        let status = self.folder.try_run(&line, &[]).status;
        self.history.push(format!("{line} ({status})"));
        assert!(matches!(status.code(), Some(0 | 1)), "{:#?}", self.history);
        for ((name, expected), before) in expected.into_iter().zip(before) {
            if inode(&name) != before || status.success() && !self.results.contains_key(&name) {
                self.results.insert(name, expected.unwrap());
            }
        }
        if status.success() && self.random.u8(..4) == 0 {
            self.folder.run(&line, &[]);
        }
    }

    fn check(&mut self) {
        let history = &self.history;
        for (name, bytes) in &self.users_files {
            assert!(self.folder.read(name) == *bytes, "{name} changed: {history:#?}");
        }
        for (name, Expected { pixels, palette }) in &self.results {
            assert!(self.folder.path(name).exists(), "{name} has gone: {history:#?}");
            let shown = match palette.as_ref().map(|name| load_palette(self.folder.path(name))) {
                Some(Err(error)) => panic!("{name} has no palette: {error}: {history:#?}"),
                Some(Ok(palette)) => {
                    let frame = frames(&self.folder.clx(name)).remove(0);
                    Some(frame.map(|index| Some(palette[index])).pixels().to_vec())
                }
                None => self.pixels(name),
            };
            assert!(shown.as_ref() == Some(pixels), "{name} changed colour: {history:#?}");
            self.checked += 1;
        }
    }
}

/// `POCKETBLIT_SEEDS` asks for more.
#[test]
fn users_files_stay_and_results_show_their_sources_colours() {
    let seeds = std::env::var("POCKETBLIT_SEEDS").map_or(8, |count| count.parse().unwrap());
    let mut checked = 0;
    for seed in 0..seeds {
        let mut studio = Studio::new(seed);
        for _ in 0..STEPS {
            studio.step();
            studio.check();
        }
        checked += studio.checked;
    }
    assert!(checked > 2 * STEPS * seeds as usize, "too many commands failed: {checked}");
}
