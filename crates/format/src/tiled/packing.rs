//! Base64 and compression, for cell data and embedded images.

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::{self, Read};
use zlib_rs::{DeflateConfig, Inflate, InflateFlush, ReturnCode, Status};

/// zlib's `windowBits` for its largest window. Adding `GZIP_HEADER` writes a gzip header, and
/// adding `EITHER_HEADER` reads both zlib and gzip headers.
const WINDOW_BITS: u8 = 15;
const GZIP_HEADER: u8 = 16;
const EITHER_HEADER: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) const WORDS: super::words::Words<Compression> =
        &[("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
}

/// Decodes base64 in which white space may be anywhere.
pub(super) fn from_base64(text: &str) -> io::Result<Vec<u8>> {
    let joined = |_| BASE64.decode(text.split_ascii_whitespace().collect::<String>());
    let bytes = BASE64.decode(text.trim_ascii()).or_else(joined);
    bytes.map_err(|error| io::Error::other(format!("not base64: {error}")))
}

pub(super) fn to_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

pub(super) fn pack(bytes: Vec<u8>, compression: Option<Compression>) -> Vec<u8> {
    let header = match compression {
        None => return bytes,
        Some(Compression::Zstd) => return compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        Some(Compression::Zlib) => 0,
        Some(Compression::Gzip) => GZIP_HEADER,
    };
    let config =
        DeflateConfig { window_bits: (WINDOW_BITS + header).into(), ..DeflateConfig::default() };
    // The bound allows for zlib's header, and gzip's is 12 bytes longer.
    let mut packed = vec![0; zlib_rs::compress_bound(bytes.len()) + 12];
    let (stream, code) = zlib_rs::compress_slice(&mut packed, &bytes, config);
    assert_eq!(code, ReturnCode::Ok, "there is room for any stream");
    stream.to_vec()
}

/// Decompresses a stream on demand, so that it never produces more bytes than were asked for.
pub(super) enum Unpacker<'a> {
    Plain(&'a [u8]),
    Deflated { stream: Box<Inflate>, input: &'a [u8], has_ended: bool },
    Zstd(Box<StreamingDecoder<&'a [u8], FrameDecoder>>),
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(input: &'a [u8], compression: Option<Compression>) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(input),
            // Tiled accepts a zlib or a gzip header, whichever of the two the file declares.
            Some(Compression::Zlib | Compression::Gzip) => {
                let stream = Inflate::new(true, WINDOW_BITS + EITHER_HEADER).into();
                Self::Deflated { stream, input, has_ended: false }
            }
            Some(Compression::Zstd) => {
                Self::Zstd(StreamingDecoder::new(input).map_err(broken)?.into())
            }
        })
    }

    /// Fills `out`, or as much of it as the stream has bytes for.
    pub(super) fn unpack(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < out.len() {
            match self.read(&mut out[filled..])? {
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }

    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(out),
            Self::Deflated { has_ended: true, .. } => Ok(0),
            Self::Deflated { stream, input, has_ended } => {
                let (before, rest) = (stream.total_out(), &input[stream.total_in() as usize..]);
                let status = stream.decompress(rest, out, InflateFlush::NoFlush);
                let status = status
                    .map_err(|error| broken(stream.error_message().unwrap_or(error.as_str())))?;
                *has_ended = status == Status::StreamEnd;
                match (stream.total_out() - before) as usize {
                    0 if !*has_ended => Err(broken("it is cut short")),
                    count => Ok(count),
                }
            }
            Self::Zstd(stream) => {
                let count = stream.read(out).map_err(broken)?;
                let stated = stream.decoder.get_checksum_from_data().filter(|_| count == 0);
                if stated.is_some() && stated != stream.decoder.get_calculated_checksum() {
                    return Err(broken("its checksum is wrong"));
                }
                Ok(count)
            }
        }
    }
}

fn broken(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the compressed stream is broken: {cause}"))
}
