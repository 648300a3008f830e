//! Numbers that name objects. None is used twice, so a stale one is an error.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

struct Handles {
    last: i32,
    objects: BTreeMap<i32, Arc<dyn Any + Send + Sync>>,
}

static HANDLES: Mutex<Handles> = Mutex::new(Handles { last: 0, objects: BTreeMap::new() });

fn handles() -> MutexGuard<'static, Handles> {
    HANDLES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn add(object: impl Any + Send + Sync) -> Result<usize> {
    let mut handles = handles();
    let handle = handles.last.checked_add(1).ok_or_else(|| Error::bad("all handles are used up. Restart the game."))?;
    handles.last = handle;
    handles.objects.insert(handle, Arc::new(object));
    Ok(handle as usize)
}

pub fn get<T: Any + Send + Sync>(handle: i32, what: &str) -> Result<Arc<T>> {
    handles()
        .objects
        .get(&handle)
        .cloned()
        .and_then(|object| object.downcast().ok())
        .ok_or_else(|| missing(handle, what))
}

pub fn remove(handle: i32) -> Result<()> {
    let removed = handles().objects.remove(&handle);
    removed.map(drop).ok_or_else(|| missing(handle, "object"))
}

fn missing(handle: i32, what: &str) -> Error {
    Error::bad(format_args!("handle {handle} names no {what}. Use one that you were given and have not freed."))
}
