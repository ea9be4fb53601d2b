//! The player as a WebAssembly module. The scripts in `page/` are its window, speaker and disk.
//! They send it requests as JSON, and read pictures and samples straight from its memory.

mod events;
mod session;

use serde_json::json;
use session::Session;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static ANSWER: RefCell<CString> = RefCell::default();
}

/// Answers one [`session::Request`]. The answer lasts until the next call.
///
/// # Safety
///
/// `request` must point to text that ends with a zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn tilewright_ask(request: *const c_char) -> *const c_char {
    // SAFETY: the caller promises it.
    let request = unsafe { CStr::from_ptr(request) };
    let answer = SESSION
        .with_borrow_mut(|session| {
            session::answer(session, serde_json::from_slice(request.to_bytes())?)
        })
        .unwrap_or_else(|error| json!({ "error": error.to_string() }));
    // JSON has no zero bytes.
    ANSWER.set(CString::new(answer.to_string()).unwrap_or_default());
    ANSWER.with_borrow(|answer| answer.as_ptr())
}

fn main() {
    // `tilewright export` knows a runtime by this text.
    std::hint::black_box(tilewright_player::Package::MARK);
}
