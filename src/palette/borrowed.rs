//! Stands in for `owned` in a build that cannot allocate.

/// A table that was built ahead of time.
#[derive(Debug)]
pub(super) enum Storage<T: ?Sized + 'static> {
    Static(&'static T),
}

impl<T: ?Sized> Storage<T> {
    #[inline(always)]
    pub(super) const fn get(&self) -> &T {
        let Self::Static(table) = self;
        table
    }
}

impl<T: ?Sized> Clone for Storage<T> {
    fn clone(&self) -> Self {
        let Self::Static(table) = self;
        Self::Static(table)
    }
}
