//! The numbers, masks and lists that bodies are made of.

use super::DecodeError;
use tilewright_grid::{CellPos, CellRect, ChunkPos, Mask};
use tilewright_liquid::{ActiveCells, Activity};

#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    /// Writes unsigned LEB128: seven bits in each byte, lowest first.
    #[inline]
    pub(super) fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub(super) fn signed(&mut self, number: i32) {
        self.number(u64::from((number << 1 ^ number >> 31) as u32));
    }

    pub(super) fn word(&mut self, word: u64) {
        self.0.extend(word.to_le_bytes());
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.extend(bytes);
    }

    pub(super) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    pub(super) fn rect(&mut self, rect: CellRect) {
        let (columns, rows) = (rect.columns(), rect.rows());
        [columns.start, rows.start, columns.end, rows.end]
            .into_iter()
            .for_each(|edge| self.signed(edge));
    }

    pub(super) fn chunk(&mut self, chunk: ChunkPos) {
        self.signed(chunk.x);
        self.signed(chunk.y);
    }

    pub(super) fn mask(&mut self, mask: &Mask) {
        self.number(mask.rows.iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row != 0)));
        mask.rows.iter().filter(|&&row| row != 0).for_each(|&row| self.number(row.into()));
    }

    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Writer, T),
    ) {
        let items = items.into_iter();
        self.number(items.len() as u64);
        items.for_each(|item| write(self, item));
    }

    pub(super) fn activity(&mut self, activity: &Activity) {
        self.number(activity.steps);
        self.list(&activity.queues, Writer::active_cells);
        self.active_cells(&activity.woken);
    }

    fn active_cells(&mut self, cells: &ActiveCells) {
        self.list(cells, |body, (&chunk, mask)| {
            body.chunk(chunk);
            body.mask(mask);
        });
    }
}

/// Reads what a [`Writer`] wrote. Every item takes at least one byte, so a false count soon runs
/// out of input.
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

type Result<T> = std::result::Result<T, DecodeError>;

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Reader { bytes, offset: 0 }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// Reads an item with `read`. If that gives `None`, the error says what was `expected` at the
    /// item's offset.
    #[inline]
    pub(super) fn checked<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&mut Self) -> Result<Option<T>>,
    ) -> Result<T> {
        let offset = self.offset;
        match read(self)? {
            Some(item) => Ok(item),
            None => Err(DecodeError::Malformed { offset, expected }),
        }
    }

    #[inline]
    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.checked("a number in range", |this| {
            let mut number = 0u128;
            for (&byte, shift) in this.rest().iter().zip((0..u64::BITS).step_by(7)) {
                number |= u128::from(byte & 0x7F) << shift;
                this.offset += 1;
                if byte < 0x80 {
                    return Ok(u64::try_from(number)
                        .ok()
                        .and_then(|number| number.try_into().ok()));
                }
            }
            Ok(None)
        })
    }

    pub(super) fn signed<T: TryFrom<i32>>(&mut self) -> Result<T> {
        self.checked("a signed number in range", |this| {
            let bits: u32 = this.number()?;
            Ok(((bits >> 1) as i32 ^ -((bits & 1) as i32)).try_into().ok())
        })
    }

    pub(super) fn flag(&mut self) -> Result<bool> {
        self.checked("0 or 1", |this| Ok(bool::try_from(this.number::<u8>()?).ok()))
    }

    pub(super) fn word(&mut self) -> Result<u64> {
        self.checked("eight bytes", |this| Ok(this.take(8).and_then(|bytes| bytes.try_into().ok())))
            .map(u64::from_le_bytes)
    }

    pub(super) fn bytes(&mut self) -> Result<&'a [u8]> {
        self.checked("a length and as many bytes", |this| {
            this.number().map(|length| this.take(length))
        })
    }

    pub(super) fn text(&mut self) -> Result<String> {
        self.checked("UTF-8 text", |this| Ok(str::from_utf8(this.bytes()?).ok().map(str::to_owned)))
    }

    pub(super) fn rect(&mut self) -> Result<CellRect> {
        let mut corner = || Ok::<_, DecodeError>(CellPos::new(self.signed()?, self.signed()?));
        Ok(CellRect::between(corner()?, corner()?).intersection(CellRect::WORLD))
    }

    pub(super) fn chunk(&mut self) -> Result<ChunkPos> {
        self.checked("a chunk of the world", |this| {
            Ok(Some(ChunkPos::new(this.signed()?, this.signed()?))
                .filter(|chunk| chunk.is_in_world()))
        })
    }

    /// Reads a chunk that must come after `last`, row by row, so that no chunk is listed twice.
    pub(super) fn chunk_after(&mut self, last: &mut Option<ChunkPos>) -> Result<ChunkPos> {
        self.checked("a chunk after the one before", |this| {
            let chunk = Some(this.chunk()?);
            Ok(chunk.filter(|_| std::mem::replace(last, chunk) < chunk))
        })
    }

    pub(super) fn mask(&mut self) -> Result<Mask> {
        let mut mask = Mask::EMPTY;
        for y in Mask::columns(self.number()?) {
            mask.rows[y] = self.number()?;
        }
        Ok(mask)
    }

    pub(super) fn list<T, C: FromIterator<T>>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        (0..self.number::<u32>()?).map(|_| read(self)).collect()
    }

    /// Reads a list with a limit on its length, for items that take far more room in memory than as
    /// bytes.
    pub(super) fn short_list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.checked("a list of 262,144 items at most", |this| {
            Ok(Some(this.number()?).filter(|&count: &u32| count <= 1 << 18))
        })?;
        (0..count).map(|_| read(self)).collect()
    }

    pub(super) fn activity(&mut self) -> Result<Activity> {
        let mut activity = Activity::default();
        activity.steps = self.number()?;
        activity.queues = self.list(Reader::active_cells)?;
        activity.woken = self.active_cells()?;
        Ok(activity)
    }

    pub(super) fn end(&mut self) -> Result<()> {
        self.checked("the end", |this| Ok(this.rest().is_empty().then_some(())))
    }

    fn active_cells(&mut self) -> Result<ActiveCells> {
        let mut last = None;
        self.list(|this| Ok((this.chunk_after(&mut last)?, this.mask()?)))
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest().get(..length).inspect(|_| self.offset += length)
    }
}
