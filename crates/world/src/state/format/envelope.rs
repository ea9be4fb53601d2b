//! What goes round every body: its kind, a version, compression and a checksum.

use super::{DecodeError, Reader, Writer};
use miniz_oxide::{deflate, inflate};
use std::borrow::Cow;

pub(in crate::state) const MAX_BODY: usize = 1 << 28;

/// Compressing less than this costs more time than it saves bytes.
const SMALL_BODY: usize = 512;
const LEVEL: u8 = 3;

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
        let packed = (body.len() >= SMALL_BODY).then(|| deflate::compress_to_vec(body, LEVEL));
        let packed = packed.filter(|packed| packed.len() < body.len());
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
        if length == 0 {
            return Ok((version, reader.rest().into()));
        }
        // The buffer grows with what comes out, so a false length allocates nothing.
        let body = inflate::decompress_to_vec_with_limit(reader.rest(), length).ok();
        let fault =
            DecodeError::Malformed { offset: 0, expected: "DEFLATE data of the stated length" };
        body.filter(|body| body.len() == length).map(|body| (version, body.into())).ok_or(fault)
    }
}
