use crate::Pen;
use crate::history::{Change, History};
use crate::patch::PatchSide;
use crate::undo_step::OpenStep;
use tilewright_grid::CellPos;
use tilewright_store::LayerId;
use tilewright_world::{LiveMap, MapError, Region};

/// The *author copy* of a map, which is the one that an editor changes and saves, together with its
/// undo history. It is separate from every instance of the map that is played.
///
/// Each edit is committed at once, and its cost depends on the cells that it changes, not on the
/// size of the map. An edit that fails or changes nothing leaves no step to undo. Any call that
/// changes the map, other than [`Author::stroke_to`], first ends an open stroke.
#[derive(Debug)]
pub struct Author {
    map: LiveMap,
    history: History,
    stroke: Option<Stroke>,
}

#[derive(Debug)]
struct Stroke {
    step: OpenStep,
    start: CellPos,
    last: CellPos,
}

impl Author {
    /// Starts to edit a map. It counts as unmodified, and there is nothing to undo.
    pub fn new(mut map: LiveMap) -> Author {
        map.commit();
        Author { map, history: History::default(), stroke: None }
    }

    /// The map as it is now.
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// Starts a stroke at `cell`, or extends the open stroke to `cell` in an unbroken line. A pen
    /// on another layer starts a new stroke.
    pub fn stroke_to(&mut self, pen: Pen, cell: CellPos) -> Result<(), MapError> {
        if self.stroke.as_ref().is_some_and(|stroke| stroke.step.layer() != pen.layer) {
            self.end_stroke();
        }
        let is_new = self.stroke.is_none();
        let begin =
            || Stroke { step: OpenStep::new(&self.map, pen.layer), start: cell, last: cell };
        let stroke = self.stroke.get_or_insert_with(begin);
        match pen.draw_line(&mut self.map, stroke.start, stroke.last, cell) {
            Ok(changed) => {
                stroke.last = cell;
                stroke.step.commit(&mut self.map, &changed);
                Ok(())
            }
            Err(error) => {
                self.stroke.take_if(|_| is_new);
                Err(error)
            }
        }
    }

    /// Ends the open stroke, if there is one. It becomes one undo step, together with the
    /// neighbours that it reframed.
    pub fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.record(stroke.step);
        }
    }

    /// Paints once with the pen at `cell`, as one undo step.
    pub fn dab(&mut self, pen: Pen, cell: CellPos) -> Result<(), MapError> {
        self.edit(pen.layer, |map| pen.fill_rect(map, pen.cells_at(cell)))
    }

    /// Runs one of a live map's edits of many cells, such as [`LiveMap::flood_fill`] or
    /// [`LiveMap::paste`], as one undo step. Like those, `queue` must queue cells on `layer` only,
    /// and must return every cell that it changed. The step holds tiles, values and paint, but no
    /// tints, which no map file has.
    pub fn edit(
        &mut self,
        layer: LayerId,
        queue: impl FnOnce(&mut LiveMap) -> Result<Region, MapError>,
    ) -> Result<(), MapError> {
        self.end_stroke();
        let mut step = OpenStep::new(&self.map, layer);
        let changed = queue(&mut self.map).inspect_err(|_| self.map.discard_pending())?;
        step.commit(&mut self.map, &changed);
        self.record(step);
        Ok(())
    }

    /// Replaces the whole map as one undo step, for example when its file has changed on disk.
    pub fn replace(&mut self, mut map: LiveMap) {
        self.end_stroke();
        map.commit();
        self.history.push(Change::Whole(Box::new(std::mem::replace(&mut self.map, map))));
    }

    /// Undoes the last step, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.move_in_history(PatchSide::Before)
    }

    /// Redoes the step that was undone last, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.move_in_history(PatchSide::After)
    }

    /// The number of steps that can be undone. An open stroke does not count until it ends.
    pub fn undo_steps(&self) -> usize {
        self.history.done()
    }

    /// The number of steps that can be redone.
    pub fn redo_steps(&self) -> usize {
        self.history.undone()
    }

    /// Whether the map is at another point of its history than when it was loaded or saved.
    pub fn is_modified(&self) -> bool {
        !self.history.is_saved() || self.stroke.as_ref().is_some_and(|it| !it.step.is_empty())
    }

    /// Records that the map has been saved as it is now.
    pub fn mark_saved(&mut self) {
        self.end_stroke();
        self.history.mark_saved();
    }

    fn record(&mut self, step: OpenStep) {
        if let Some(change) = step.finish(&self.map) {
            self.history.push(change);
        }
    }

    /// Undoes or redoes one step, and returns whether there was one.
    fn move_in_history(&mut self, side: PatchSide) -> bool {
        self.end_stroke();
        let change = match side {
            PatchSide::Before => self.history.step_back(),
            PatchSide::After => self.history.step_forward(),
        };
        match change {
            None => return false,
            Some(Change::Whole(other)) => {
                std::mem::swap(&mut self.map, other);
            }
            Some(Change::Cells(patch)) => {
                patch.queue(&mut self.map, side);
                self.map.commit();
            }
        }
        true
    }
}
