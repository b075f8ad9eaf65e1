//! A game's site: one page that holds its own script and style, the program, and the data.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::{Value, json};

use super::super::opk::Contents;

pub const PAGE: &str = "index.html";
pub const PROGRAM: &str = "game.wasm";
/// The game's files, end to end. So a host's rules for names and numbers of files do not matter.
pub const DATA: &str = "game.data";

macro_rules! part {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/web/", $name))
    };
}

/// Each comes after those that it imports.
const SCRIPTS: [&str; 8] = [
    part!("page.js"),
    part!("files.js"),
    part!("wasi.js"),
    part!("keyboard.js"),
    part!("controls.js"),
    part!("screen.js"),
    part!("speaker.js"),
    part!("host.js"),
];

pub struct Site(Vec<(&'static str, Vec<u8>)>);

impl Site {
    /// `data` has each file's source, and its place beside the program.
    pub fn new(contents: &Contents, code: Vec<u8>, data: &[(PathBuf, PathBuf)]) -> Result<Self> {
        let (joined, listed) = join(data)?;
        let mut files = vec![(PROGRAM, code)];
        files.extend((!data.is_empty()).then_some((DATA, joined)));
        // With its checksum in its address, a browser takes no file of an earlier version.
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        let downloads = files.iter().map(|(name, bytes)| {
            json!({ "address": format!("{name}?{:08x}", crc.checksum(bytes)), "length": bytes.len() })
        });
        let command_line = [std::slice::from_ref(&contents.program), &contents.arguments].concat();
        let site = json!({
            "downloads": downloads.collect::<Vec<_>>(),
            "files": listed,
            "commandLine": command_line,
        });
        files.insert(0, (PAGE, page(contents, &site).into()));
        Ok(Self(files))
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (*name, &bytes[..]))
    }

    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files().find(|file| file.0 == name).map(|file| file.1)
    }

    /// The page is at its top, as itch.io wants. The same site always gives the same bytes.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in self.files() {
            let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, config) = file.unix_permissions(0o100644).start()?;
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::best()));
            writer.write_all(bytes)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
        Ok(archive.finish()?)
    }
}

/// The files' bytes, and a list of their paths and lengths.
fn join(data: &[(PathBuf, PathBuf)]) -> Result<(Vec<u8>, Vec<Value>)> {
    let (mut joined, mut listed, mut sources) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (source, place) in data {
        let parts = place.iter().map(|part| Some(format!("/{}", part.to_str()?)));
        let path = parts.collect::<Option<String>>();
        let path = path.with_context(|| format!("{} is not named in UTF-8", source.display()))?;
        let earlier = sources.insert(place, source).unwrap_or(source);
        let [one, other, place] = [earlier, source, place].map(|it| it.display());
        ensure!(earlier == source, "{one} and {other} would both be {place}");
        let bytes = fs::read(source).with_context(|| other.to_string())?;
        listed.push(json!({ "path": path, "length": bytes.len() }));
        joined.extend(bytes);
    }
    Ok((joined, listed))
}

fn page(contents: &Contents, site: &Value) -> String {
    let value = |name: &str| match name {
        "title" => escaped(&contents.title),
        "comment" => escaped(&contents.comment),
        "manual" => escaped(&manual(contents)),
        "icon" => format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&contents.icon)),
        "site" => site.to_string().replace('<', "\\u003c"),
        "style" => part!("style.css").into(),
        "script" => script(),
        _ => unreachable!("index.html names {name}"),
    };
    // In one pass, so that a `{{name}}` in the user's text stays text.
    let fill = |part: &str| match part.split_once("}}") {
        Some((name, rest)) => value(name) + rest,
        None => part.into(),
    };
    part!("index.html").split("{{").map(fill).collect()
}

/// The modules as one, which needs nothing of a server. They share no private names.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

/// Without what the page already says, and without where a handheld keeps its log.
fn manual(Contents { manual, title, comment, .. }: &Contents) -> String {
    let paragraphs = manual.split("\n\n").map(|it| it.trim_matches('\n'));
    let is_news = |it: &&str| it != title && it != comment && !it.contains("/log.txt");
    paragraphs.filter(is_news).collect::<Vec<_>>().join("\n\n").trim_end().into()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
