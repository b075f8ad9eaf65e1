//! The picture files of tilesets and image layers, each decoded once.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::string::{String, ToString};

use super::cells::from_base64;
use super::document::{Fault, Node, beside};
use crate::Rgb;
use crate::convert::Converter;
use crate::convert::colors::Survey;
use crate::convert::error::InFile;
use crate::convert::picture::{Picture, Pixels};
use crate::format::Image;

/// A picture's path, or its data if it is embedded, and its colour key.
type Source = (String, Option<[u8; 3]>);

#[derive(Default)]
pub(super) struct Pictures {
    known: BTreeMap<Source, Rc<Image<Rgb>>>,
    /// The same in the order of reading, with the indices that they should keep.
    in_order: std::vec::Vec<(Rc<Image<Rgb>>, Option<Pixels>)>,
    pub rounded_alphas: u64,
}

impl Pictures {
    /// The picture of `owner`, which is in the file at `from`.
    pub(super) fn load(
        &mut self,
        owner: Node<'_>,
        from: &Path,
        options: &Converter,
    ) -> Result<Rc<Image<Rgb>>, Fault> {
        let (name, key) = (owner.text("image"), owner.color("transparentcolor")?.map(|key| key.0));
        let embedded = name.strip_prefix("data:").and_then(|url| url.split_once(','));
        let path = if embedded.is_some() { from.into() } else { beside(from, name) };
        let key = key.or_else(|| options.options_for(&[&path]).key);
        let identity = embedded.map_or_else(|| identity(&path), |_| name.into());
        let identity = (identity, key.map(|key| [key.r, key.g, key.b]));
        if let Some(known) = self.known.get(&identity) {
            return Ok(known.clone());
        }
        let bytes = match embedded {
            Some((_, data)) => from_base64(data)?,
            None => options.inputs.read(&path).map_err(|error| error.to_string())?,
        };
        let picture = Picture::parse(&bytes, options.transparent).in_file(&path);
        let picture = picture.map_err(|error| error.to_string())?;
        self.rounded_alphas += picture.rounded_alphas;
        let indexed = match &picture.pixels {
            Pixels::Indexed(image, colors) => {
                let image = image.map(|i| {
                    (key.is_none() || colors.get(usize::from(i)) != key.as_ref()).then_some(i)
                });
                let is_allowed = |&index: &u8| usize::from(index) < options.colors.unwrap_or(256);
                let fits = image.pixels().iter().flatten().all(is_allowed);
                fits.then(|| Pixels::Indexed(image, colors.clone()))
            }
            _ => None,
        };
        let image =
            picture.pixels.into_true_color().map(|color| (Some(color) != key).then_some(color));
        let image = Rc::new(image);
        self.in_order.push((image.clone(), indexed));
        self.known.insert(identity, image.clone());
        Ok(image)
    }

    pub(super) fn survey(&self, survey: &mut Survey) {
        for (image, indexed) in &self.in_order {
            match indexed {
                Some(pixels) => survey.add(pixels),
                None => survey.add(&Pixels::True(Image::clone(image))),
            }
        }
    }
}

/// The same however the path is spelt.
pub(super) fn identity(path: &Path) -> String {
    std::format!("{:?}", path.canonicalize().as_deref().unwrap_or(path))
}
