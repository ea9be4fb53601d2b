//! The wrapping round the body of every record, head and delta: its kind, a version, compression
//! and a checksum.

use super::{DecodeError, Reader, Writer};
use std::borrow::Cow;
use zlib_rs::{DeflateConfig, Inflate, InflateFlush, ReturnCode, Status};

pub(in crate::state) const MAX_BODY: usize = 1 << 28;

/// Compressing less than this costs more time than it saves bytes.
const SMALL_BODY: usize = 512;
const COMPRESSION_LEVEL: i32 = 3;
/// zlib's `windowBits` for its largest window.
const WINDOW_BITS: u8 = 15;

/// The versions of records, heads and deltas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::state) enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    pub(super) const LATEST: Version = Version::Two;
}

pub(in crate::state) struct Envelope {
    magic: &'static [u8; 4],
    name: &'static str,
}

impl Envelope {
    pub(super) const CHUNK: Envelope = Envelope { magic: b"TWCH", name: "a chunk record" };
    pub(super) const HEAD: Envelope = Envelope { magic: b"TWSV", name: "the head of a save" };
    pub(in crate::state) const DELTA: Envelope = Envelope { magic: b"TWDL", name: "a delta" };

    pub(in crate::state) fn seal(&self, body: &[u8]) -> Vec<u8> {
        let packed = (body.len() >= SMALL_BODY).then(|| deflate(body)).flatten();
        let mut sealed = Writer([&self.magic[..], &[Version::LATEST as u8]].concat());
        sealed.number(if packed.is_some() { body.len() as u64 } else { 0 });
        sealed.0.extend(packed.as_deref().unwrap_or(body));
        let checksum = crc32fast::hash(&sealed.0);
        sealed.0.extend(checksum.to_le_bytes());
        sealed.0
    }

    pub(in crate::state) fn open<'a>(
        &self,
        bytes: &'a [u8],
    ) -> Result<(Version, Cow<'a, [u8]>), DecodeError> {
        self.check(bytes)?.unpack()
    }

    pub(super) fn check<'a>(&self, bytes: &'a [u8]) -> Result<Sealed<'a>, DecodeError> {
        let version = match bytes.strip_prefix(self.magic).map(<[u8]>::first) {
            None | Some(Some(0)) => return Err(DecodeError::Foreign(self.name)),
            Some(None) => return Err(DecodeError::Checksum),
            Some(Some(1)) => Version::One,
            Some(Some(2)) => Version::Two,
            Some(Some(&version)) => return Err(DecodeError::Newer(version)),
        };
        let (sealed, _) = bytes
            .split_last_chunk()
            .filter(|(sealed, checksum)| crc32fast::hash(sealed) == u32::from_le_bytes(**checksum))
            .ok_or(DecodeError::Checksum)?;
        let mut reader = Reader::new(sealed.get(self.magic.len() + 1..).unwrap_or_default());
        let length = reader.checked("a length of 256 MiB at most", |reader| {
            Ok(Some(reader.number()?).filter(|&length: &usize| length <= MAX_BODY))
        })?;
        Ok(Sealed { version, length, body: reader.rest() })
    }
}

/// A body whose checksum has passed, and which may still be compressed.
pub(super) struct Sealed<'a> {
    version: Version,
    /// The body's length once unpacked, or 0 if it is not compressed.
    pub(super) length: usize,
    body: &'a [u8],
}

impl<'a> Sealed<'a> {
    pub(super) fn unpack(self) -> Result<(Version, Cow<'a, [u8]>), DecodeError> {
        let Sealed { version, length, body } = self;
        if length == 0 {
            return Ok((version, body.into()));
        }
        let fault =
            DecodeError::Malformed { offset: 0, expected: "DEFLATE data of the stated length" };
        inflate(body, length).map(|body| (version, body.into())).ok_or(fault)
    }
}

/// Compresses a body to raw DEFLATE data. Returns `None` if that would be no shorter.
fn deflate(body: &[u8]) -> Option<Vec<u8>> {
    let config = DeflateConfig {
        level: COMPRESSION_LEVEL,
        window_bits: -i32::from(WINDOW_BITS),
        ..DeflateConfig::default()
    };
    let mut packed = vec![0; body.len() - 1];
    let (stream, code) = zlib_rs::compress_slice(&mut packed, body, config);
    (code == ReturnCode::Ok).then(|| stream.to_vec())
}

/// Decompresses exactly `length` bytes. The buffer grows only with the actual output, so a false
/// `length` cannot force a large allocation.
fn inflate(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let (mut stream, mut body) = (Inflate::new(false, WINDOW_BITS), Vec::new());
    loop {
        let filled = stream.total_out() as usize;
        body.resize((length + 1).min(2 * filled + 4 * packed.len()), 0);
        let status = stream.decompress(
            &packed[stream.total_in() as usize..],
            &mut body[filled..],
            InflateFlush::NoFlush,
        );
        body.truncate(stream.total_out() as usize);
        match status.ok()? {
            Status::StreamEnd => return Some(body).filter(|body| body.len() == length),
            _ if body.len() == filled => return None,
            _ => {}
        }
    }
}
