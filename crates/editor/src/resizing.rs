//! Resizes a map, and keeps a scene's actors on the cells where they stood.

use crate::Outcome;
use crate::workspace::Workspace;
use tilewright::prelude::{CellRect, Vec2};

impl Workspace {
    /// Crops or extends the painted map to `kept`, as one undo step.
    ///
    /// The map's actors stay where they are, since scripts often count on a map's origin. Its cells
    /// may move away from that origin, and every other actor then moves just as far.
    pub(crate) fn resize_map(&mut self, kept: CellRect) -> Outcome {
        let index = self.current().ok_or("there is no map to edit")?.map;
        let showing = self.instances.iter().filter(|instance| instance.map == index);
        let staying: Vec<_> = showing.filter_map(|instance| instance.actor).collect();
        self.change_in_one_step(|workspace| {
            let author = &mut workspace.maps[index].author;
            let before = author.map().layout().corner(kept.origin());
            author.resize(kept)?;
            let by = author.map().layout().corner(author.map().extent().rect().origin()) - before;
            if workspace.scene.is_none() || by == Vec2::ZERO {
                return Ok(());
            }
            workspace.change_scene(|scene| scene.move_other_actors(&staying, by))
        })
    }
}
