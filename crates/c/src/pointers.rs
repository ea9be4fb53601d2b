//! The caller's pointers, checked as far as they can be.
//!
//! Each `unsafe fn` here needs what the header asks of every pointer: it is null, or it leads to as
//! many values as the call says, for as long as the call lasts.

use crate::TwStatus::{TwBadPointer, TwShortBuffer};
use crate::status::{Outcome, bad_argument};
use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

fn checked<T>(pointer: *const T, name: &str) -> Outcome<NonNull<T>> {
    match NonNull::new(pointer.cast_mut()) {
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(TwBadPointer.because(format_args!("{name} is misaligned"))),
        None => Err(TwBadPointer.because(format_args!("{name} is NULL"))),
    }
}

pub(crate) unsafe fn input<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: it is aligned and not null, so by the header's rule it leads to a value.
    checked(pointer, name).map(|pointer| unsafe { pointer.read() })
}

/// The caller's options, or the defaults for null.
pub(crate) unsafe fn options_or<T: Copy>(pointer: *const T, default: T) -> Outcome<T> {
    // SAFETY: the caller's promise is passed on.
    if pointer.is_null() { Ok(default) } else { unsafe { input(pointer, "options") } }
}

pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(bad_argument(format_args!("{name} cannot have {count} items")));
    }
    // SAFETY: it is aligned and not null, so by the header's rule it leads to `count` values.
    checked(items, name).map(|items| unsafe { std::slice::from_raw_parts(items.as_ptr(), count) })
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: it is not null, so by the header's rule it leads to text that ends with a zero.
    let text = unsafe { CStr::from_ptr(checked(pointer, name)?.as_ptr()) };
    text.to_str().map_err(|_| bad_argument(format_args!("{name} is not UTF-8")))
}

pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Outcome<Option<&'a str>> {
    // SAFETY: the caller's promise is passed on.
    (!pointer.is_null()).then(|| unsafe { text(pointer, name) }).transpose()
}

/// A place for one result. It is checked before the call acts, so that a bad one changes nothing.
pub(crate) struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    pub(crate) unsafe fn new(pointer: *mut T, name: &str) -> Outcome<Out<T>> {
        checked(pointer, name).map(|pointer| Out(Some(pointer)))
    }

    /// A place that the caller may leave out.
    pub(crate) unsafe fn optional(pointer: *mut T, name: &str) -> Outcome<Out<T>> {
        (!pointer.is_null()).then(|| checked(pointer, name)).transpose().map(Out)
    }

    /// It never fails, and returns an `Outcome` so that a call can end with it.
    pub(crate) fn set(&self, value: T) -> Outcome {
        if let Some(pointer) = self.0 {
            // SAFETY: whoever made this `Out` promised that it leads to room for a value.
            unsafe { pointer.write(value) };
        }
        Ok(())
    }
}

/// Room for some results.
pub(crate) struct Buffer<T> {
    items: NonNull<T>,
    capacity: usize,
    name: &'static str,
}

impl<T> Buffer<T> {
    pub(crate) unsafe fn new(items: *mut T, capacity: usize, name: &'static str) -> Outcome<Self> {
        checked(items, name).map(|items| Buffer { items, capacity, name })
    }

    /// Room that the caller may leave out, with null and a capacity of 0.
    pub(crate) unsafe fn optional(
        items: *mut T,
        capacity: usize,
        name: &'static str,
    ) -> Outcome<Option<Self>> {
        // SAFETY: the caller's promise is passed on.
        (!items.is_null() || capacity > 0)
            .then(|| unsafe { Self::new(items, capacity, name) })
            .transpose()
    }

    pub(crate) fn require(&self, count: u64) -> Outcome {
        let Buffer { capacity, name, .. } = *self;
        match count <= capacity as u64 {
            true => Ok(()),
            false => Err(TwShortBuffer
                .because(format_args!("{name} has room for {capacity}, but there are {count}"))),
        }
    }

    pub(crate) fn fill(&self, values: impl ExactSizeIterator<Item = T>) -> Outcome {
        self.require(values.len() as u64)?;
        for (index, value) in values.take(self.capacity).enumerate() {
            // SAFETY: whoever made this `Buffer` promised room for `capacity` values.
            unsafe { self.items.add(index).write(value) };
        }
        Ok(())
    }
}

/// Room for a list whose length the caller does not know, and a place for that length.
pub(crate) struct List<T> {
    /// `None` if the caller wants only the count.
    buffer: Option<Buffer<T>>,
    count: Out<usize>,
}

impl<T> List<T> {
    pub(crate) unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: *mut usize,
        name: &'static str,
    ) -> Outcome<List<T>> {
        // SAFETY: the caller's promise is passed on.
        unsafe {
            Ok(List {
                buffer: Buffer::optional(items, capacity, name)?,
                count: Out::new(count, "count")?,
            })
        }
    }

    pub(crate) fn only_counts(&self) -> bool {
        self.buffer.is_none()
    }

    pub(crate) fn fill(&self, values: impl ExactSizeIterator<Item = T>) -> Outcome {
        self.count.set(values.len())?;
        self.buffer.as_ref().map_or(Ok(()), |buffer| buffer.fill(values))
    }
}

impl List<c_char> {
    /// The count includes the zero at the end.
    pub(crate) fn fill_text(&self, text: &str) -> Outcome {
        let bytes = [text.as_bytes(), &[0]].concat();
        self.fill(bytes.into_iter().map(|byte| byte as c_char))
    }
}

impl Buffer<crate::TwColor> {
    pub(crate) fn fill_colors(&self, pixels: &[tilewright::grid::Rgba]) -> Outcome {
        self.fill(pixels.iter().map(|&pixel| pixel.into()))
    }
}
