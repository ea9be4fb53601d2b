//! Remembers which loaded file each state in a map's undo history comes from.

use tilewright::format::{Document, Folder};

/// A map file as it was loaded. A save takes from it everything other than the map itself.
pub(super) struct Source {
    pub(super) document: Document,
    /// The folder that the map's image names are relative to, if the file was a native map.
    pub(super) native_images: Option<Folder>,
}

/// The source of the map as it is now, and those that undo and redo lead to.
pub(super) struct Sources {
    pub(super) current: Source,
    earlier: Vec<Swap>,
    later: Vec<Swap>,
}

/// The source on the other side of an undo step that loaded a file. Steps count from 1.
struct Swap {
    step: usize,
    source: Source,
}

impl Sources {
    pub(super) fn new(current: Source) -> Sources {
        Sources { current, earlier: Vec::new(), later: Vec::new() }
    }

    pub(super) fn push(&mut self, step: usize, source: Source) {
        self.earlier.push(Swap { step, source: std::mem::replace(&mut self.current, source) });
    }

    /// Call this once no step can be redone, since new steps take the numbers of the undone ones.
    pub(super) fn forget_later(&mut self) {
        self.later.clear();
    }

    pub(super) fn forget_history(&mut self) {
        self.earlier.clear();
        self.later.clear();
    }

    pub(super) fn undo(&mut self, step: usize) {
        cross(step, &mut self.current, &mut self.earlier, &mut self.later);
    }

    pub(super) fn redo(&mut self, step: usize) {
        cross(step, &mut self.current, &mut self.later, &mut self.earlier);
    }
}

fn cross(step: usize, current: &mut Source, from: &mut Vec<Swap>, to: &mut Vec<Swap>) {
    if let Some(mut swap) = from.pop_if(|swap| swap.step == step) {
        std::mem::swap(current, &mut swap.source);
        to.push(swap);
    }
}
