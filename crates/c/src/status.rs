//! How a call ends: its status, its message, and the guard that keeps a panic from reaching C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum TwStatus {
    /// It did what was asked.
    TwOk = 0,
    /// A pointer was NULL or misaligned.
    TwBadPointer = 1,
    /// A handle was zeroed or stale, or belongs to another map.
    TwBadHandle = 2,
    /// A buffer was too short.
    TwShortBuffer = 3,
    /// A value or a name was refused.
    TwBadArgument = 4,
    /// The cell is outside the map, or is not loaded.
    TwNoCell = 5,
    /// There is no such object, property or save.
    TwNotFound = 6,
    /// There is no path.
    TwNoPath = 7,
    /// A map or one of its files could not be loaded.
    TwLoadFailed = 8,
    /// A save, a snapshot, a delta or a generator failed.
    TwStateFailed = 9,
    /// A generator used the map that is waiting for it.
    TwBusy = 10,
    /// The library has a fault. The map may be half changed, and can now only be destroyed.
    TwPanic = 11,
}

/// Why a call failed.
#[derive(Debug)]
pub(crate) struct Failure {
    status: TwStatus,
    message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl TwStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

/// Unless a call says otherwise, an error of the libraries refuses one of its arguments.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        TwStatus::TwBadArgument.because(error)
    }
}

pub(crate) fn bad_argument(cause: impl Display) -> Failure {
    TwStatus::TwBadArgument.because(cause)
}

pub(crate) fn state_failed(cause: impl Display) -> Failure {
    TwStatus::TwStateFailed.because(cause)
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call, and turns its failure or its panic into a status and a message.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> TwStatus {
    // A map that a panic may have left half changed is poisoned, so nothing sees it again.
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return TwStatus::TwOk,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            TwStatus::TwPanic.because(format_args!("a fault in Tilewright: {text}"))
        }
    };
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has nowhere to keep the message.
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

/// The message of this thread's last call that failed, or "". It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A version of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct TwVersion {
    /// The first of its three numbers.
    pub major: u32,
    /// The second number.
    pub minor: u32,
    /// The third number.
    pub patch: u32,
}

/// The version of the library that is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn tw_version() -> TwVersion {
    let [major, minor, patch] = [
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ]
    .map(|number| number.parse().unwrap_or_default());
    TwVersion { major, minor, patch }
}
