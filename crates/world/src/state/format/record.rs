//! A chunk's record, as bytes.

use super::{DecodeError, Envelope, Reader, Version, Writer, version1};
use crate::planes::PlaneName;
use crate::state::record::{Part, PartRole, Record};
use crate::state::update::Legend;
use tilewright_grid::ChunkPos;

impl Record {
    pub(in crate::state) fn to_bytes(&self, chunk: ChunkPos) -> Vec<u8> {
        let mut body = Writer::default();
        body.chunk(chunk);
        body.record(self, chunk, |part| part.legend);
        Envelope::CHUNK.seal(&body.0)
    }

    /// Decodes the record of `chunk`. A record of version 1 names no legend, and uses the first.
    pub(in crate::state) fn from_bytes(
        bytes: &[u8],
        chunk: ChunkPos,
        legends: &[Legend],
    ) -> Result<(Version, Record), DecodeError> {
        let (version, body) = Envelope::CHUNK.open(bytes)?;
        let mut body = Reader::new(&body);
        body.checked(
            "the chunk's own position",
            |body| Ok((body.chunk()? == chunk).then_some(())),
        )?;
        let record = match version {
            Version::One => version1::read_record(&mut body, chunk, (&legends[0]).into())?,
            Version::Two => body.record(chunk, |legend| Some(legends.get(legend)?.layers.len()))?,
        };
        body.end()?;
        Ok((version, record))
    }
}

impl Writer {
    pub(super) fn record(
        &mut self,
        record: &Record,
        chunk: ChunkPos,
        legend_of: impl Fn(&Part) -> usize,
    ) {
        self.word(record.base);
        self.word(record.digest_change);
        self.mask(&record.active);
        self.list(&record.parts, |body, part| {
            body.number(legend_of(part) as u64);
            body.number(part.role as u64);
            body.number((3 * (part.chunk.y - chunk.y + 1) + part.chunk.x - chunk.x + 1) as u64);
            body.patch(&part.plane, &part.patch);
        });
    }
}

impl Reader<'_> {
    /// Reads a record's body. `layers_in` gives the number of layers in the legend with a given
    /// number, or `None` if there is no such legend.
    pub(super) fn record(
        &mut self,
        chunk: ChunkPos,
        layers_in: impl Fn(usize) -> Option<usize>,
    ) -> Result<Record, DecodeError> {
        let (base, digest_change, active) = (self.word()?, self.word()?, self.mask()?);
        let parts = self.short_list(|body| body.part(chunk, &layers_in))?;
        Ok(Record { base, digest_change, active, parts })
    }

    fn part(
        &mut self,
        own: ChunkPos,
        layers_in: impl Fn(usize) -> Option<usize>,
    ) -> Result<Part, DecodeError> {
        let (legend, layers) = self.checked("the number of a legend", |body| {
            body.number().map(|legend| Some((legend, layers_in(legend)?)))
        })?;
        let role = self.checked("a role from 0 to 4", |body| {
            Ok(PartRole::ALL.get(body.number::<usize>()?).copied())
        })?;
        let may_be_beside = matches!(role, PartRole::Original | PartRole::Seam);
        let chunk = self.checked("a chunk that a part in this role may lie in", |body| {
            let place = i32::from(body.number::<u8>()?);
            let chunk = Some(own.offset(place % 3 - 1, place / 3 - 1));
            Ok(chunk
                .filter(|&chunk| chunk == own || may_be_beside && place < 9 && chunk.is_in_world()))
        })?;
        let (plane, patch) = self.checked("tiles, since only they have this role", |body| {
            let takes_any = matches!(role, PartRole::Edit | PartRole::SetAside);
            Ok(Some(body.patch(chunk, layers)?)
                .filter(|(plane, _)| takes_any || matches!(plane, PlaneName::Tiles(_))))
        })?;
        Ok(Part { legend, role, plane, chunk, patch })
    }
}
