//! The saves of a run that a script plays. They last as long as the run, and touch no file.

use alloc::vec::Vec;

use crate::system::Lock;

/// Each entry is a name, a zero, and the bytes. No save's name has a zero.
#[derive(Default)]
pub struct ScriptSaves(Lock<Vec<Vec<u8>>>);

impl ScriptSaves {
    pub fn read(&self, name: &str, take: &mut dyn FnMut(&[u8])) {
        self.0.with(|saves| saves.iter().filter_map(|save| bytes_of(save, name)).for_each(take));
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let mut save = Vec::new();
        for part in [name.as_bytes(), &[0], bytes] {
            save.extend_from_slice(part);
        }
        self.0.with(|saves| match saves.iter_mut().find(|old| bytes_of(old, name).is_some()) {
            Some(old) => *old = save,
            None => saves.push(save),
        });
    }
}

fn bytes_of<'a>(save: &'a [u8], name: &str) -> Option<&'a [u8]> {
    save.strip_prefix(name.as_bytes())?.strip_prefix(&[0])
}
