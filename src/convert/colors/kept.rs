//! What a build keeps of a picture's colours, to make the next palette without reading it again.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::vec::Vec;

use super::{Colors, Indices, Survey};
use crate::Rgb;
use crate::convert::json::stored_as_array;

type Counts = Vec<([u8; 3], u64)>;

/// A [`Survey`] of some of a job's pictures.
pub struct KeptSurvey {
    free: Counts,
    wished: Counts,
    indexed: Counts,
    /// Each entry's colour, and whether a picture uses it. Empty if no picture is indexed.
    palette: Vec<([u8; 3], bool)>,
    disagree: bool,
    has_grey: bool,
    has_true_color: bool,
    own: Vec<KeptSurvey>,
}

stored_as_array!(KeptSurvey {
    free,
    wished,
    indexed,
    palette,
    disagree,
    has_grey,
    has_true_color,
    own
});

impl KeptSurvey {
    pub(in crate::convert) fn of(survey: Survey) -> Self {
        let Survey { free, wished, indexed, merged, used, disagree, has_grey, has_true_color, own } =
            survey;
        let bytes = |Rgb { r, g, b }| [r, g, b];
        let [free, wished, indexed] = [free, wished, indexed]
            .map(|census| census.counts().map(|(color, count)| (bytes(color), count)).collect());
        let palette = merged.into_iter().flatten().map(bytes).zip(used.0).collect();
        let own = own.into_iter().map(Self::of).collect();
        Self { free, wished, indexed, palette, disagree, has_grey, has_true_color, own }
    }

    /// Leaves `survey` as it would be after seeing these pictures itself.
    pub(in crate::convert) fn add_to(&self, survey: &mut Survey) {
        let rgb = |[r, g, b]: [u8; 3]| Rgb::new(r, g, b);
        for (census, counts) in [
            (&mut survey.free, &self.free),
            (&mut survey.wished, &self.wished),
            (&mut survey.indexed, &self.indexed),
        ] {
            counts.iter().for_each(|&(color, count)| census.add_many(rgb(color), count));
        }
        if let Some(palette) = self.palette.first_chunk::<256>() {
            survey.merged.get_or_insert(palette.map(|(color, _)| rgb(color)));
            self.used().for_each(|(index, color)| survey.claim(index, color));
        }
        survey.disagree |= self.disagree;
        survey.has_grey |= self.has_grey;
        survey.has_true_color |= self.has_true_color;
        self.own.iter().enumerate().for_each(|(owner, own)| own.add_to(survey.of_owner(owner)));
    }

    fn used(&self) -> impl Iterator<Item = (u8, Rgb)> {
        let used = (0..=255).zip(&self.palette).filter(|(_, entry)| entry.1);
        used.map(|(index, &([r, g, b], _))| (index, Rgb::new(r, g, b)))
    }

    /// Whether these pictures keep all their indices, so that the rest of the palette is nothing to them.
    pub(in crate::convert) fn keeps_indices(&self, colors: &Colors) -> bool {
        let shows = |(index, color): (u8, Rgb)| {
            !colors.owned.contains(&index.into())
                && colors.shared.as_ref().is_some_and(|it| it[index] == color)
        };
        !(self.has_grey || self.has_true_color || self.disagree)
            && self.own.is_empty()
            && self.used().all(|entry| colors.indices != Indices::Remapped && shows(entry))
    }
}

impl Colors {
    /// A number that changes with anything that could change a picture's indices.
    pub(in crate::convert) fn digest(&self) -> u64 {
        let Self { shared, mapper, own_mappers, indices, key_color, .. } = self;
        let shared = shared.as_ref().map(|palette| palette.colors());
        let own: Vec<_> = own_mappers.iter().map(|mapper| mapper.choices()).collect();
        let all = (shared, mapper.choices(), own, indices, key_color);
        BuildHasherDefault::<DefaultHasher>::new().hash_one(all)
    }
}
