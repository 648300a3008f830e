//! The C functions. Each returns -1 for an error, and otherwise a handle, a count or 0.
#![allow(clippy::missing_safety_doc, reason = "one rule holds for all: a pointer is null, or valid for its use")]

mod export;
mod handles;
mod run;

mod worlds;

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, Result};

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
    /// What the last call's results point into.
    static KEPT: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
}

/// Why this thread's last failed call failed.
#[unsafe(no_mangle)]
pub extern "C" fn cw_error() -> *const c_char {
    ERROR.with_borrow(|error| error.as_ptr())
}

/// Frees what a handle names. A run keeps its export alive.
#[unsafe(no_mangle)]
pub extern "C" fn cw_free(handle: i32) -> i32 {
    call(|| handles::remove(handle).map(|()| 0))
}

/// Room for JavaScript to write arguments into, and to read results from. It replaces the last.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub extern "C" fn cw_room(bytes: u32) -> *mut u64 {
    thread_local!(static ROOM: RefCell<Vec<u64>> = RefCell::default());
    ROOM.set(vec![0; bytes.div_ceil(8) as usize]);
    ROOM.with_borrow_mut(|room| room.as_mut_ptr())
}

fn call(work: impl FnOnce() -> Result<usize>) -> i32 {
    // The last results may be this call's arguments, so they are dropped after it.
    let _earlier = KEPT.take();
    let fault = |_| Err(Error::bad("Chunkwright has met a fault of its own. Free that handle, and report it."));
    match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault) {
        Ok(count) => i32::try_from(count).unwrap_or(i32::MAX),
        Err(error) => {
            ERROR.set(c_string(&error.to_string()));
            -1
        }
    }
}

fn keep<T: 'static>(mut items: Vec<T>) -> *const T {
    let pointer = items.as_mut_ptr();
    KEPT.with_borrow_mut(|kept| kept.push(Box::new(items)));
    pointer
}

fn keep_text(text: &str) -> *const c_char {
    keep(c_string(text).into_bytes_with_nul()).cast()
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Where a result goes. Asking for it first means that a null pointer changes nothing.
unsafe fn place<'a, T>(out: *mut T) -> Result<&'a mut std::mem::MaybeUninit<T>> {
    // SAFETY: it is null or valid, and need not be initialised.
    let out = unsafe { out.cast::<std::mem::MaybeUninit<T>>().as_mut() };
    out.ok_or_else(|| Error::bad("the pointer for the result is null. Pass the address of a variable."))
}

/// Hands over a list, and gives its length.
unsafe fn list<T: 'static>(out: *mut *const T, items: impl FnOnce() -> Result<Vec<T>>) -> Result<usize> {
    // SAFETY: it is null or valid.
    let (out, items) = (unsafe { place(out) }?, items()?);
    let count = items.len();
    out.write(keep(items));
    Ok(count)
}

/// Hands over a text, and gives its length in bytes.
unsafe fn answer(out: *mut *const c_char, text: impl FnOnce() -> Result<String>) -> Result<usize> {
    // SAFETY: it is null or valid.
    unsafe { list(out.cast::<*const u8>(), || Ok(c_string(&text()?).into_bytes_with_nul())) }.map(|count| count - 1)
}

/// Null is the empty text.
unsafe fn text<'a>(text: *const c_char) -> Result<&'a str> {
    // SAFETY: it is null, or ends in a zero.
    let text = if text.is_null() { c"" } else { unsafe { CStr::from_ptr(text) } };
    text.to_str().map_err(|_| Error::bad("a text is not UTF-8. Convert it first."))
}
