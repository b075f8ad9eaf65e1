//! Stands in for `layer` in a build with no models, and takes no room.

use core::marker::PhantomData;

use crate::Size;

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {}

pub(super) struct Lent<'a>(PhantomData<&'a ()>);

impl Layer {
    pub(super) fn new(_: Size) -> Self {
        Self {}
    }

    pub(super) fn lend(&mut self, _: Size) -> Option<Lent<'_>> {
        None
    }
}
