//! A delta, as bytes.

use super::version1::{self, MapShape, OldPatch};
use super::{DecodeError, Envelope, MAX_BODY, Reader, Version, Writer};
use crate::LiveMap;
use crate::planes::{ChunkContents, Patch, PlaneName};
use crate::state::StateError;
use crate::state::objects::{ObjectKey, SavedObject, changed_edits};
use crate::state::record::Record;
use tilewright_grid::{ChunkPos, Mask};
use tilewright_liquid::Activity;

// The numbers of the steps.
const END: u8 = 0;
const EDIT: u8 = 1;
const REPLACE: u8 = 2;
const RESET: u8 = 3;

/// What a delta says about one chunk.
pub(in crate::state) enum Step {
    /// Some cells change from what the chunk holds now.
    Edit(Edit),
    /// The chunk becomes its base with this record applied. The sender uses this when it does not
    /// have what the chunk held before.
    Replace(Record),
    /// The chunk becomes its base again.
    Reset,
}

pub(in crate::state) enum Edit {
    Patches { active: Mask, patches: Vec<(PlaneName, Patch)> },
    Version1(OldPatch),
}

impl Edit {
    /// Returns the cells of liquid that may move after the edit, and the patches to write over
    /// `before`.
    pub(in crate::state) fn into_patches(
        self,
        map: &LiveMap,
        chunk: ChunkPos,
        before: &ChunkContents,
    ) -> (Mask, Vec<(PlaneName, Patch)>) {
        match self {
            Edit::Patches { active, patches } => (active, patches),
            Edit::Version1(patch) => (patch.active, patch.upgraded(map, chunk, before)),
        }
    }
}

/// A checksum of everything that two maps must have in common for the codes of one to be valid in
/// the other.
fn map_checksum(map: &LiveMap, version: Version) -> u32 {
    let mut bytes = Writer::default();
    bytes.rect(map.extent().rect());
    bytes.list(map.layers(), |bytes, (_, layer)| bytes.text(layer.name()));
    map.stream_state.iter().for_each(|stream_state| bytes.word(stream_state.seed));
    if version != Version::One {
        bytes.list(map.tilesets(), |bytes, tileset| {
            bytes.number(tileset.ids().start.into());
            bytes.number(tileset.atlas().map_or(0, |atlas| atlas.columns()).into());
        });
    }
    crc32fast::hash(&bytes.0)
}

pub(in crate::state) struct DeltaWriter {
    body: Writer,
    objects: Vec<SavedObject>,
}

impl DeltaWriter {
    /// Starts a delta between two states. Without `from`, the delta holds the whole of `to`.
    pub(in crate::state) fn new(from: Option<&LiveMap>, to: &LiveMap) -> DeltaWriter {
        let mut body = Writer::default();
        body.number(map_checksum(to, Version::LATEST).into());
        body.number(from.is_some().into());
        from.iter().for_each(|from| body.word(from.state_hash()));
        body.word(to.state_hash());
        let objects = changed_edits(from.map(|from| &from.map), to).into_iter();
        let objects =
            objects.map(|(id, edit)| SavedObject { key: ObjectKey::Id(id), edit }).collect();
        DeltaWriter { body, objects }
    }

    /// Writes a [`Step::Edit`]. Across this, `replace` and `reset`, chunks must come row by row.
    pub(in crate::state) fn edit(
        &mut self,
        chunk: ChunkPos,
        active: &Mask,
        patches: &[(PlaneName, Patch)],
    ) -> Result<(), StateError> {
        self.step(EDIT, chunk, |body| {
            body.mask(active);
            body.list(patches, |body, (plane, patch)| body.patch(plane, patch));
        })
    }

    pub(in crate::state) fn replace(
        &mut self,
        chunk: ChunkPos,
        record: &Record,
    ) -> Result<(), StateError> {
        self.step(REPLACE, chunk, |body| body.record(record, chunk, |_| 0))
    }

    pub(in crate::state) fn reset(&mut self, chunk: ChunkPos) -> Result<(), StateError> {
        self.step(RESET, chunk, |_| {})
    }

    pub(in crate::state) fn finish(mut self, activity: &Activity) -> Result<Vec<u8>, StateError> {
        self.body.number(END.into());
        self.body.activity(activity);
        self.body.trailer(&self.objects, activity);
        self.check_size().map(|()| Envelope::DELTA.seal(&self.body.0))
    }

    fn step(
        &mut self,
        step: u8,
        chunk: ChunkPos,
        write: impl FnOnce(&mut Writer),
    ) -> Result<(), StateError> {
        self.body.number(step.into());
        self.body.chunk(chunk);
        write(&mut self.body);
        self.check_size()
    }

    fn check_size(&self) -> Result<(), StateError> {
        if self.body.0.len() > MAX_BODY { Err(StateError::DeltaTooLarge) } else { Ok(()) }
    }
}

pub(in crate::state) struct DeltaReader<'a> {
    body: Reader<'a>,
    version: Version,
    shape: MapShape,
    layers: usize,
    last: Option<ChunkPos>,
    /// The state hash that the delta starts from, or `None` if it holds a whole state.
    pub(in crate::state) from: Option<u64>,
    /// The state hash that the delta leads to.
    pub(in crate::state) to: u64,
    pub(in crate::state) unpacked_bytes: usize,
}

impl Step {
    /// Estimates the most memory that applying this step adds to a map.
    pub(in crate::state) fn bytes_needed(&self, map: &LiveMap) -> usize {
        /// The bytes in a plane of four-byte cells, with its share of the pages and lists that hold
        /// it.
        const PLANE_BYTES: usize = 6 << 10;
        let bytes = |plane: &PlaneName, patch: &Patch| {
            PLANE_BYTES * if plane.layer().is_some() { 1 } else { 2 } + size_of_val(&patch.free[..])
        };
        match self {
            Step::Edit(Edit::Patches { patches, .. }) => {
                patches.iter().map(|(plane, patch)| bytes(plane, patch)).sum()
            }
            Step::Edit(Edit::Version1(_)) => PLANE_BYTES * (map.layers().len() + 1),
            Step::Replace(record) => {
                record.parts.iter().map(|part| bytes(&part.plane, &part.patch)).sum()
            }
            Step::Reset => 0,
        }
    }
}

impl DeltaReader<'_> {
    /// Checks and unpacks a delta for a map like this one, and passes its reader to `read`.
    pub(in crate::state) fn open<T>(
        bytes: &[u8],
        map: &LiveMap,
        memory: usize,
        read: impl FnOnce(DeltaReader<'_>) -> Result<T, StateError>,
    ) -> Result<T, StateError> {
        let sealed = Envelope::DELTA.check(bytes)?;
        let unpacked_bytes = Some(sealed.length)
            .filter(|&length| length <= memory)
            .ok_or(StateError::DeltaMemory(memory))?;
        let (version, body) = sealed.unpack()?;
        let mut body = Reader::new(&body);
        if body.number::<u32>()? != map_checksum(map, version) {
            return Err(DecodeError::OtherMap.into());
        }
        let (from, to) = (body.flag()?.then(|| body.word()).transpose()?, body.word()?);
        read(DeltaReader {
            body,
            version,
            shape: map.into(),
            layers: map.layers().len(),
            last: None,
            from,
            to,
            unpacked_bytes,
        })
    }

    /// Reads the next step, or `None` after the last. The parts of a record have the legend 0, and
    /// their layers and tiles are numbered as in the receiving map.
    pub(in crate::state) fn next_step(&mut self) -> Result<Option<(ChunkPos, Step)>, DecodeError> {
        let DeltaReader { body, layers, .. } = self;
        let step = body.checked("a step from 0 to 3", |body| {
            Ok(Some(body.number()?).filter(|&step| step <= RESET))
        })?;
        if step == END {
            return Ok(None);
        }
        let chunk = body.chunk_after(&mut self.last)?;
        let step = match (step, self.version) {
            (EDIT, Version::One) => {
                Step::Edit(Edit::Version1(OldPatch::read(body, chunk, self.shape)?))
            }
            (EDIT, Version::Two) => Step::Edit(Edit::Patches {
                active: body.mask()?,
                patches: body.short_list(|body| body.patch(chunk, *layers))?,
            }),
            (REPLACE, Version::One) => {
                Step::Replace(version1::read_record(body, chunk, self.shape)?)
            }
            (REPLACE, Version::Two) => {
                Step::Replace(body.record(chunk, |legend| (legend == 0).then_some(*layers))?)
            }
            _ => Step::Reset,
        };
        Ok(Some((chunk, step)))
    }

    /// Reads what follows the last step: the liquid that may move, and the objects that change,
    /// which are identified by their ids.
    pub(in crate::state) fn rest(&mut self) -> Result<(Activity, Vec<SavedObject>), DecodeError> {
        let mut activity = self.body.activity()?;
        let objects = if self.version == Version::One {
            Vec::new()
        } else {
            self.body.trailer(&mut activity)?
        };
        self.body.end().map(|()| (activity, objects))
    }
}
