use crate::Pen;
use crate::history::{Change, History};
use crate::patch::{Recording, Side};
use tilewright_grid::CellPos;
use tilewright_store::LayerId;
use tilewright_world::{LiveMap, MapError, Region};

/// The author copy of a map, with its history. It is apart from every instance that is played.
///
/// An edit is committed at once, and costs what its cells do on a map of any size. One that fails
/// or changes nothing leaves no step to undo. Any call that changes the map, other than
/// [`Author::stroke_to`], first ends an open stroke.
#[derive(Debug)]
pub struct Author {
    map: LiveMap,
    history: History,
    stroke: Option<Stroke>,
}

#[derive(Debug)]
struct Stroke {
    recording: Recording,
    last: CellPos,
}

impl Author {
    /// Takes a map as it was loaded: unmodified, and with nothing to undo.
    pub fn new(mut map: LiveMap) -> Author {
        map.commit();
        Author { map, history: History::default(), stroke: None }
    }

    /// The map as it is now.
    pub fn map(&self) -> &LiveMap {
        &self.map
    }

    /// Starts a stroke at `cell`, or draws the open one on to it in an unbroken line. A pen on
    /// another layer starts a new stroke.
    pub fn stroke_to(&mut self, pen: Pen, cell: CellPos) -> Result<(), MapError> {
        if self.stroke.as_ref().is_some_and(|stroke| stroke.recording.layer != pen.layer) {
            self.end_stroke();
        }
        let from = self.stroke.as_ref().map_or(cell, |stroke| stroke.last);
        let changed = self.map.paint(pen.layer, &pen.sweep(&self.map, from, cell)?, pen.brush)?;
        let start = || Stroke { recording: Recording::new(pen.layer), last: cell };
        let stroke = self.stroke.get_or_insert_with(start);
        stroke.last = cell;
        stroke.recording.note(&self.map, &changed);
        self.map.commit();
        Ok(())
    }

    /// Makes one step of the open stroke, with the neighbours that it reframed.
    pub fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.record(stroke.recording);
        }
    }

    /// A whole stroke at one cell.
    pub fn dab(&mut self, pen: Pen, cell: CellPos) -> Result<(), MapError> {
        self.edit(pen.layer, |map| map.fill_rect(pen.layer, pen.cells_at(cell), pen.brush))
    }

    /// Makes one step of any of a live map's edits of many cells, such as
    /// [`LiveMap::flood_fill`] or [`LiveMap::paste`]. `queue` must queue cells of `layer` alone, and
    /// return all that it changed, as those do.
    pub fn edit(
        &mut self,
        layer: LayerId,
        queue: impl FnOnce(&mut LiveMap) -> Result<Region, MapError>,
    ) -> Result<(), MapError> {
        self.end_stroke();
        let changed = queue(&mut self.map).inspect_err(|_| self.map.discard_pending())?;
        let mut recording = Recording::new(layer);
        recording.note(&self.map, &changed);
        self.map.commit();
        self.record(recording);
        Ok(())
    }

    /// Makes one step of taking another map, such as the file as it now is on disk.
    pub fn replace(&mut self, mut map: LiveMap) {
        self.end_stroke();
        map.commit();
        self.history.push(Change::Whole(Box::new(std::mem::replace(&mut self.map, map))));
    }

    /// Takes the last step back, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.travel(Side::Before)
    }

    /// Takes an undone step again, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.travel(Side::After)
    }

    /// The steps that can be undone. An open stroke is not one yet.
    pub fn undo_steps(&self) -> usize {
        self.history.done()
    }

    /// The steps that can be redone.
    pub fn redo_steps(&self) -> usize {
        self.history.undone()
    }

    /// The cells that the history holds: for each stroke and edit, those that it changed.
    pub fn history_cells(&self) -> u64 {
        self.history.cell_count()
    }

    /// Whether the map is at another point of its history than when it was loaded or saved.
    pub fn is_modified(&self) -> bool {
        !self.history.is_saved() || self.stroke.as_ref().is_some_and(|it| !it.recording.is_empty())
    }

    /// Says that the map as it is now has been saved.
    pub fn mark_saved(&mut self) {
        self.end_stroke();
        self.history.mark_saved();
    }

    fn record(&mut self, recording: Recording) {
        if let Some(patch) = recording.finish(&self.map) {
            self.history.push(Change::Cells(patch));
        }
    }

    fn travel(&mut self, side: Side) -> bool {
        self.end_stroke();
        let change = match side {
            Side::Before => self.history.step_back(),
            Side::After => self.history.step_forward(),
        };
        match change {
            None => return false,
            Some(Change::Whole(other)) => {
                std::mem::swap(&mut self.map, other);
            }
            Some(Change::Cells(patch)) => {
                patch.queue(&mut self.map, side);
                self.map.commit();
                if side == Side::Before
                    && let Some(restored) = patch.with_free_tiles(&self.map)
                {
                    self.map = restored;
                }
            }
        }
        true
    }
}
