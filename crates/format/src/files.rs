//! Reads and writes whole files.

use crate::letter_case;
use encoding_rs::{Encoding, UTF_8};
use image::{ImageError, ImageReader};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, Write};
use std::path::Path;
use tilewright_grid::PixelSize;

/// This limit leaves room for the largest map with every cell on an indented line of its own.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub(crate) fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

fn check_length(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        Err(invalid("the file is larger than the limit of 1 GiB"))
    } else {
        Ok(())
    }
}

/// Opens a regular file. A pipe or a device could block for ever.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if !fs::metadata(path).map_err(|error| letter_case::explain(path, error))?.is_file() {
        return Err(invalid("not a regular file"));
    }
    File::open(path)
}

/// Reads a regular file of at most 1 GiB.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let expected = file.metadata()?.len();
    check_length(expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    // The file may have grown since its length was checked.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads a text file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode_text(&read_bytes(path)?)?.into_owned())
}

/// Decodes text in UTF-8, or in UTF-16 with a byte order mark.
pub fn decode_text(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    to_text(bytes, UTF_8)
}

/// Decodes a file's bytes as `encoding`, unless a byte order mark names another encoding.
pub(crate) fn to_text<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> io::Result<Cow<'a, str>> {
    let (text, encoding, has_errors) = encoding.decode(bytes);
    if text.as_bytes().iter().take(2).any(|&byte| byte == 0) {
        Err(invalid(
            "the file is UTF-16 without a byte order mark, UTF-32, or not text at all; save it as UTF-8",
        ))
    } else if has_errors {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        Err(invalid(format!("line {line} is not {} text; save the file as UTF-8", encoding.name())))
    } else {
        Ok(text)
    }
}

/// Reads an image's size from the header of its file.
pub(crate) fn image_size(file: impl BufRead + Seek) -> io::Result<PixelSize> {
    let size = ImageReader::new(file).with_guessed_format()?.into_dimensions();
    let (width, height) = size.map_err(unreadable_image)?;
    Ok(PixelSize::new(width, height))
}

pub(crate) fn unreadable_image(error: ImageError) -> io::Error {
    invalid(format!("not a readable PNG, BMP, JPEG or GIF image: {error}"))
}

/// Creates or replaces a file in one step: `write` fills a temporary file, which is synced and
/// then renamed. If anything fails, the old file stays. A symbolic link is written through.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|old| !old.is_file()) {
        return Err(invalid("not a regular file").into());
    }
    cfg_select! {
        target_os = "unknown" => {
            drop(write);
            Err(io::Error::new(io::ErrorKind::Unsupported, "this target has no files").into())
        }
        _ => {
            let mut out = io::BufWriter::new(atomic_write_file::AtomicWriteFile::open(target)?);
            write(&mut out)?;
            Ok(out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?)
        }
    }
}
