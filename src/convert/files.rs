//! Finding art in folders, and putting numbered files in order.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::error::{ConvertError, InFile};
use super::input::read_export;
use super::sorted;
use super::{Inputs, Kind, Origin};

/// A file to convert.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Where it is.
    pub path: PathBuf,
    /// What to call its results, before their extension: its path within its folder, without its own
    /// extension unless another file would then have the same name.
    pub name: PathBuf,
    /// What it holds.
    pub kind: Kind,
}

/// What [`find_all`] returns.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The files to convert, with those of one kind together.
    pub found: Vec<Found>,
    /// The other files in the folders. Some are read along with those that were found.
    pub others: Vec<PathBuf>,
}

impl Found {
    /// The path of the result with this extension in `folder`.
    pub fn output(&self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(&self.name).with_added_extension(extension)
    }
}

/// As [`find_all`], for pictures and sprites alone.
pub(super) fn find_art(paths: &[impl AsRef<Path>]) -> Result<Vec<Found>, ConvertError> {
    Ok(find(paths, None, |kind| kind == Kind::Art)?.found)
}

/// The named files, and all that we convert in and below the named folders, with `walk2` before `walk10`.
///
/// In a folder, hidden files are left out. So are earlier results in `out`, where the new ones will go.
pub fn find_all(paths: &[impl AsRef<Path>], out: Option<&Path>) -> Result<Listing, ConvertError> {
    find(paths, out, |kind| kind != Kind::Palette)
}

pub(super) fn find(
    paths: &[impl AsRef<Path>],
    out: Option<&Path>,
    wanted: fn(Kind) -> bool,
) -> Result<Listing, ConvertError> {
    let skip = out.and_then(|folder| folder.canonicalize().ok());
    let mut listing = Listing::default();
    for path in paths.iter().map(AsRef::as_ref) {
        if path.is_dir() {
            in_folder(path, skip.as_deref(), wanted, &mut listing)?;
        } else {
            // What a file of no known name holds is found out when it is read as art.
            let kind = Kind::of(path).filter(|&kind| wanted(kind)).unwrap_or(Kind::Art);
            let name = path.file_name().unwrap_or_default().into();
            listing.found.push(Found { path: path.into(), name, kind });
        }
    }
    sorted::sort_by_key(&mut listing.found, |file| file.kind);
    shorten_names(&mut listing.found);
    Ok(listing)
}

/// Of `hero.aseprite` and its export `hero.png`, the PNG has the short name.
fn shorten_names(files: &mut [Found]) {
    let yields = |file: &Found| {
        matches!(
            &*extension(&file.path),
            "aseprite" | "ase" | "gif" | "bmp" | "jpg" | "jpeg" | "tga" | "apng"
        )
    };
    let short = |file: &Found| (file.kind, file.name.with_extension(""));
    let mut rivals = HashMap::<_, Vec<bool>>::new();
    files.iter().for_each(|file| rivals.entry(short(file)).or_default().push(yields(file)));
    for file in files {
        let own = yields(file);
        if rivals[&short(file)].iter().filter(|&&other| own || !other).count() == 1 {
            file.name.set_extension("");
        }
    }
}

fn in_folder(
    folder: &Path,
    skip: Option<&Path>,
    wanted: fn(Kind) -> bool,
    listing: &mut Listing,
) -> Result<(), ConvertError> {
    let (mut paths, place) = (walk(folder, skip)?, folder.canonicalize().in_file(folder)?);
    let (is_out, inputs) = (Some(&*place) == skip, Inputs::new());
    let is_repeat = |Origin { main, source, .. }| match source {
        Some(source) if is_out => source.starts_with(&place),
        // Converting the source makes the same file again.
        Some(source) => {
            main == source
                || Kind::named(&source) != Some(Kind::Model) && main == source.with_extension("clx")
        }
        None => is_out,
    };
    paths.retain(|path| !inputs.origin(path).is_some_and(is_repeat));
    let mut files: Vec<_> = paths.into_iter().map(|path| (Kind::of(&path), path)).collect();
    let art = || files.iter().filter(|(kind, _)| *kind == Some(Kind::Art)).map(|(_, path)| path);
    // An export stands for its picture. A fault in it shows when it is converted.
    let mut described: HashSet<_> = art()
        .filter(|path| extension(path) == "json")
        .filter_map(|it| exported_picture(it))
        .collect();
    // These are results that are not on record, or else files that results may not replace.
    if is_out {
        let sources = art().filter(|file| extension(file) != "clx");
        described.extend(
            sources.flat_map(|file| [file.with_extension("clx"), file.with_added_extension("clx")]),
        );
    }
    files.retain(|(_, path)| !described.contains(path));
    let before = listing.found.len();
    for (kind, path) in files {
        match kind.filter(|&kind| wanted(kind)) {
            Some(kind) => {
                let name = path.strip_prefix(folder).unwrap_or(&path).into();
                listing.found.push(Found { path, name, kind });
            }
            None => listing.others.push(path),
        }
    }
    if listing.found.len() == before {
        let cause = "there is no PNG here, nor any other file that we convert";
        return Err(ConvertError::new(folder, cause));
    }
    Ok(())
}

/// The picture that an export of Aseprite's is about.
pub(super) fn exported_picture(path: &Path) -> Option<PathBuf> {
    let export = Inputs::new().read(path).and_then(|bytes| read_export(path, &bytes));
    export.map(|(_, picture)| picture).ok().or_else(|| sibling(path, "png"))
}

/// The files in and below a folder that are not hidden, in a person's order.
fn walk(folder: &Path, skip: Option<&Path>) -> Result<Vec<PathBuf>, ConvertError> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_skipped = || {
            skip.is_some()
                && entry.file_type().is_dir()
                && entry.path().canonicalize().ok().as_deref() == skip
        };
        entry.depth() == 0 || !(is_hidden || is_skipped())
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| path.is_file())),
            // A link that leads nowhere is a fault only if it has the name of something to convert.
            Err(error) if error.path().is_some_and(|it| it.is_symlink() && !is_convertible(it)) => {
            }
            Err(error) => return Err(ConvertError::new(folder, error)),
        }
    }
    sorted::sort_by_key(&mut files, |path| (natural(path), path.clone()));
    Ok(files)
}

fn is_convertible(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && (Kind::named(path).is_some() || extension(path) == "json")
}

/// Mends the order in which a shell lists `walk*.png`, and keeps any order that a person chose.
pub(super) fn sort_if_numbered(paths: &mut [PathBuf]) {
    let kept = |path: &PathBuf, keep: fn(char) -> bool| -> String {
        path.to_string_lossy().chars().filter(|&c| keep(c)).collect()
    };
    let pattern = |path| kept(path, |c| !c.is_ascii_digit());
    let is_series = paths.windows(2).all(|pair| pattern(&pair[0]) == pattern(&pair[1]));
    // Most locales sort without regard to punctuation.
    if is_series
        && (paths.is_sorted() || paths.is_sorted_by_key(|p| kept(p, char::is_alphanumeric)))
    {
        sorted::sort_by_key(paths, |path| natural(path));
    }
}

/// Pieces of text and numbers that sort as a person would. A longer number is a larger one.
fn natural(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let text = path.with_extension("").as_os_str().as_encoded_bytes().to_ascii_lowercase();
    let piece = |piece: &[u8]| match piece[0].is_ascii_digit() {
        true => {
            let digits: Vec<u8> =
                piece.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (digits.len(), digits)
        }
        false => (usize::MAX, piece.into()),
    };
    text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(piece).collect()
}

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file of the same name with another extension, in either case, if there is one.
pub(super) fn sibling(path: &Path, extension: &str) -> Option<PathBuf> {
    let names = [path.with_extension(extension), path.with_extension(extension.to_uppercase())];
    names.into_iter().find(|path| path.is_file())
}
