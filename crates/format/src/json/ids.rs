//! Reads arrays of tile ids.

use super::{Cursor, ParseError, ParseResult};
use crate::LoadErrorKind;
use crate::digits::read_short_ids;
use tilewright_grid::Tile;

/// Moves past an array of ids without parsing it, and returns a cursor for parsing it later.
pub(crate) fn skip_ids<'a>(cursor: &mut Cursor<'a>) -> ParseResult<Cursor<'a>> {
    let start = *cursor;
    let mut reader = IdReader::new(start, Tile::MAX_ID)?;
    let inside = &cursor.text[reader.cursor.at..];
    match memchr::memchr3(b']', b'[', b'"', inside) {
        Some(end) if inside[end] == b']' => cursor.at = reader.cursor.at + end + 1,
        // The array holds something other than numbers, and parsing it finds where.
        _ => {
            while reader.next()?.is_some() {}
            *cursor = reader.cursor;
        }
    }
    Ok(start)
}

/// Reads an array of ids from 0 to a maximum, a slice at a time.
#[derive(Clone, Copy)]
pub(crate) struct IdReader<'a> {
    /// Stands before the next element, or after the array once `closed` is set.
    cursor: Cursor<'a>,
    start: usize,
    max_id: u32,
    count: usize,
    closed: bool,
}

impl<'a> IdReader<'a> {
    pub(crate) fn new(mut cursor: Cursor<'a>, max_id: u32) -> ParseResult<Self> {
        if !cursor.eat(b'[') {
            return Err(cursor.wrong_type("an array of tile ids"));
        }
        let (start, closed) = (cursor.at - 1, cursor.eat(b']'));
        Ok(Self { cursor, start, max_id, count: 0, closed })
    }

    /// Whether the rest of the text is long enough for `ids` more ids of one digit and a separator
    /// each.
    pub(crate) fn has_room_for(&self, ids: u64) -> bool {
        (self.cursor.text.len() - self.cursor.at) as u64 >= 2 * ids
    }

    /// The text from the next id on.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.cursor.text[self.cursor.at..]
    }

    /// Returns a reader that has skipped `ids` ids, which take `bytes` bytes.
    pub(crate) fn past(mut self, ids: usize, bytes: usize) -> Self {
        self.count += ids;
        self.cursor.at += bytes;
        self
    }

    /// Whether another id must follow.
    pub(crate) fn goes_on(&self) -> bool {
        !self.closed
    }

    /// Fills `out`, or as much of it as the array still has ids for.
    pub(crate) fn read(&mut self, out: &mut [Tile]) -> ParseResult<()> {
        let mut filled = 0;
        while filled < out.len() && !self.closed {
            let Cursor { text, at } = &mut self.cursor;
            let read = read_short_ids(text, at, self.max_id, &mut out[filled..]);
            self.count += read;
            filled += read;
            if let Some(slot) = out.get_mut(filled) {
                *slot = self.next()?.unwrap_or_default();
                filled += 1;
            }
        }
        Ok(())
    }

    /// Reads the remaining ids, and fails unless the array had exactly `expected` ids in all.
    pub(crate) fn finish(mut self, expected: usize) -> ParseResult<()> {
        while self.next()?.is_some() {}
        if self.count == expected {
            return Ok(());
        }
        let cause = format!("found {} cells, expected width * height = {expected}", self.count);
        Err(ParseError::new(self.start, LoadErrorKind::Count, cause))
    }

    /// Reads one id of any form. This is the slow path, and the one that reports errors.
    fn next(&mut self) -> ParseResult<Option<Tile>> {
        if self.closed {
            return Ok(None);
        }
        let index = self.count;
        let id = self.cursor.integer(0..=self.max_id).map_err(|error| error.in_element(index))?;
        self.closed = self.cursor.eat(b']');
        if !self.closed {
            self.cursor.expect(b',', "',' or ']'").map_err(|error| error.in_element(index))?;
        }
        self.count += 1;
        Ok(Tile::new(id))
    }
}
