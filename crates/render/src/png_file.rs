//! Writes PNG files in bands of rows, which are compressed independently so that threads can share
//! them.
//!
//! Rows are not filtered: a map repeats its tiles, and deflate finds the repeats best in unfiltered
//! rows.

use crate::Picture;
use std::io::{self, Write};
use tilewright_grid::machine;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// The size of a band does not depend on the number of threads, and so neither does the file.
const BAND_BYTES: usize = 1 << 20;
/// How many compressed bands are held in memory at a time.
const BANDS_PER_ROUND: usize = 32;
const LEVEL: i32 = 2;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty block that is marked as the last.
const END_OF_BLOCKS: [u8; 2] = [0x03, 0x00];

/// Some rows as deflate blocks that end on a whole byte.
struct Band {
    packed: Vec<u8>,
    length: u64,
    checksum: u32,
}

impl Picture {
    /// Writes the picture as a PNG file.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size().width, self.size().height);
        encoder.set_color(png::ColorType::Rgba);
        let mut file = encoder.write_header().map_err(to_io)?;
        let mut write = |bytes: &[u8]| file.write_chunk(png::chunk::IDAT, bytes).map_err(to_io);

        write(&ZLIB_HEADER)?;
        let row = self.size().width as usize * 4;
        let (band, mut checksum) = (BAND_BYTES.div_ceil(row) * row, 1);
        for round in self.bytes().chunks(band * BANDS_PER_ROUND) {
            for band in machine::map(round.chunks(band), |rows| pack(rows, row)) {
                let band = band?;
                checksum = adler32_combine(checksum, band.checksum, band.length);
                write(&band.packed)?;
            }
        }
        write(&[&END_OF_BLOCKS[..], &checksum.to_be_bytes()].concat())?;
        file.finish().map_err(to_io)
    }
}

fn pack(rows: &[u8], row: usize) -> io::Result<Band> {
    let mut plain = Vec::with_capacity(rows.len() + rows.len() / row);
    for row in rows.chunks(row) {
        plain.push(0);
        plain.extend_from_slice(row);
    }
    // The bound is for a finished stream, and a flush takes a few bytes of its own.
    let mut packed = vec![0; zlib_rs::compress_bound(plain.len()) + 16];
    let mut stream = Deflate::new(LEVEL, false, 15);
    let status = stream.compress(&plain, &mut packed, DeflateFlush::SyncFlush);
    status.map_err(|error| io::Error::other(error.as_str()))?;
    packed.truncate(stream.total_out() as usize);
    Ok(Band { packed, length: plain.len() as u64, checksum: adler32(1, &plain) })
}

fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
