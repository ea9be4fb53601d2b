//! Planes and their patches, as bytes.

use super::{DecodeError, Reader, Writer};
use crate::DataType;
use crate::data::DataDefinition;
use crate::planes::{KindNames, Patch, PlaneName};
use tilewright_grid::{CHUNK_AREA, CHUNK_SIDE, CellPos, ChunkPos, LocalPos, Tile};
use tilewright_liquid::Liquids;
use tilewright_store::{FreeTile, RuleOrder, Trim};

/// Flags in the stored depth of a free tile, which say that its trim or its turn follows.
const TRIMMED: u64 = 1 << 16;
const HAS_TURN: u64 = 1 << 17;

impl Writer {
    pub(super) fn patch(&mut self, plane: &PlaneName, patch: &Patch) {
        match plane {
            PlaneName::Liquid(names) if !names.0.is_empty() => {
                let (names, codes) = names.only_used_by(&patch.codes);
                self.whole_patch(
                    &PlaneName::Liquid(names),
                    &Patch::new(patch.cells, codes, Vec::new()),
                );
            }
            _ => self.whole_patch(plane, patch),
        }
    }

    fn whole_patch(&mut self, plane: &PlaneName, patch: &Patch) {
        self.number(plane.number() as u64);
        if let (PlaneName::Liquid(names), PlaneName::NAMED_LIQUID) = (plane, plane.number()) {
            self.list(&names.0, |body, name| body.text(name));
        }
        if let PlaneName::Data(DataDefinition { name, data_type, default, .. }) = plane {
            self.text(name);
            self.number(data_type.number().into());
            self.number(*default);
        }
        self.mask(&patch.cells);
        self.list(patch.codes.iter().copied(), Writer::number);
        if let PlaneName::Tiles(_) = plane {
            self.list(&patch.free, Writer::free_tile);
        }
    }

    fn free_tile(&mut self, free: &FreeTile) {
        self.number(free.cell.local().index() as u64);
        self.number(free.tile.bits().into());
        self.signed(free.dx.into());
        self.signed(free.dy.into());
        self.number(free.alpha.into());
        let (is_trimmed, has_turn) = (free.trim != Trim::default(), free.turn.is_some());
        self.number(
            u64::from(free.depth)
                + u64::from(is_trimmed) * TRIMMED
                + u64::from(has_turn) * HAS_TURN,
        );
        if is_trimmed {
            [free.trim.start, free.trim.end]
                .as_flattened()
                .iter()
                .for_each(|&cut| self.number(cut.into()));
        }
        if let Some(RuleOrder { rank, origin, nth, strays }) = free.turn {
            self.number(rank.into());
            self.signed(origin.x);
            self.signed(origin.y);
            self.number(nth.into());
            self.number(strays.into());
        }
    }
}

impl Reader<'_> {
    /// Reads a patch of `chunk`, for a map that has this many `layers`.
    pub(super) fn patch(
        &mut self,
        chunk: ChunkPos,
        layers: usize,
    ) -> Result<(PlaneName, Patch), DecodeError> {
        let plane = self.checked("a plane of the map", |this| {
            let plane = match this.number()? {
                PlaneName::DATA => this.definition()?.map(PlaneName::Data),
                PlaneName::NAMED_LIQUID => this.kind_names()?.map(PlaneName::Liquid),
                number => PlaneName::from_number(number),
            };
            Ok(plane.filter(|plane| plane.layer().is_none_or(|layer| layer < layers)))
        })?;
        let cells = self.mask()?;
        let count = self.checked("one code, or one for each cell", |this| {
            Ok(Some(this.number()?).filter(|&count: &u32| count == 1 || count == cells.count()))
        })?;
        let codes = (0..count).map(|_| self.code(&plane)).collect::<Result<_, _>>()?;
        let free = self.checked("free tiles on the patch's own cells", |this| {
            let free =
                if let PlaneName::Tiles(_) = plane { this.free_tiles(chunk)? } else { Vec::new() };
            Ok(Some(free).filter(|free| free.iter().all(|free| cells.get(free.cell.local()))))
        })?;
        Ok((plane, Patch { cells, codes, free }))
    }

    #[inline]
    pub(super) fn code(&mut self, plane: &PlaneName) -> Result<u64, DecodeError> {
        self.checked("a code that its plane can hold", |this| {
            Ok(Some(this.number()?).filter(|&code| plane.holds(code)))
        })
    }

    pub(super) fn free_tiles(&mut self, chunk: ChunkPos) -> Result<Vec<FreeTile>, DecodeError> {
        self.list(|this| {
            let index = this.checked("a cell of the chunk", |this| {
                Ok(Some(this.number()?).filter(|&index: &usize| index < CHUNK_AREA))
            })?;
            let cell = chunk.cell(LocalPos::new(index, index / CHUNK_SIDE));
            let mut free = FreeTile::new(cell, Tile::from_bits(this.number()?));
            (free.dx, free.dy, free.alpha) = (this.signed()?, this.signed()?, this.number()?);
            let depth = this.checked("a depth with its flags", |this| {
                Ok(Some(this.number()?).filter(|&depth: &u64| depth < 2 * HAS_TURN))
            })?;
            free.depth = depth as u16;
            if depth & TRIMMED != 0 {
                let start = [this.number()?, this.number()?];
                free.trim = Trim { start, end: [this.number()?, this.number()?] };
            }
            if depth & HAS_TURN != 0 {
                let (rank, origin) = (this.number()?, CellPos::new(this.signed()?, this.signed()?));
                let (nth, strays) = (this.number()?, this.number::<u8>()? != 0);
                free.turn = Some(RuleOrder { rank, origin, nth, strays });
            }
            Ok(free)
        })
    }

    fn kind_names(&mut self) -> Result<Option<KindNames>, DecodeError> {
        let names = KindNames(self.short_list(|this| this.text().map(Into::into))?);
        let mut table = Liquids::default();
        Ok(names
            .reserve_in(&mut table)
            .map(|()| KindNames::of(&table))
            .filter(|read| *read == names))
    }

    fn definition(&mut self) -> Result<Option<DataDefinition>, DecodeError> {
        let (name, data_type, default) =
            (self.text()?, DataType::from_number(self.number()?), self.number()?);
        let data_type = data_type.filter(|data_type| data_type.holds(default));
        Ok(data_type.and_then(|data_type| DataDefinition::new(&name, data_type, default).ok()))
    }
}
