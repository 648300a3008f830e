//! Images as files of their own, which several GLBs name.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
/// In bytes.
const LONGEST_NAME: usize = 60;

/// Its clones share what has been added.
#[derive(Clone)]
pub(super) struct ImageFiles {
    place: Place,
    known: Rc<RefCell<Known>>,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// In the GLB's own folder, under the image's own name where that is free.
    Beside,
    /// In that folder beside the GLB's. Each name ends in a digest, so that it stands for one content only.
    Sibling(&'static str),
}

#[derive(Default)]
struct Known {
    /// By the digest of the bytes.
    names: HashMap<u64, String>,
    unwritten: Vec<(String, Vec<u8>)>,
}

impl ImageFiles {
    pub fn new(place: Place) -> Self {
        Self { place, known: Rc::default() }
    }

    /// How a GLB names the file.
    pub fn uri(&self, name: &str, extension: &str, bytes: &[u8]) -> String {
        let Known { names, unwritten } = &mut *self.known.borrow_mut();
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        if !names.contains_key(&digest) {
            let stem = name.replace(|letter: char| !(letter.is_alphanumeric() || letter == '-'), "_");
            let stem = &stem[..stem.floor_char_boundary(LONGEST_NAME)];
            let own = format!("{stem}.{extension}");
            let is_free = !stem.is_empty() && names.values().all(|taken| taken.to_lowercase() != own.to_lowercase());
            let file = if is_free && matches!(self.place, Place::Beside) {
                own
            } else {
                format!("{stem}-{digest:016x}.{extension}")
            };
            names.insert(digest, file.clone());
            unwritten.push((file, bytes.to_vec()));
        }
        let file = utf8_percent_encode(&names[&digest], ESCAPED);
        if let Place::Sibling(folder) = self.place { format!("../{folder}/{file}") } else { file.to_string() }
    }

    /// The name and the bytes of each that has been added since the last call.
    pub fn take_new(&self) -> Vec<(String, Vec<u8>)> {
        std::mem::take(&mut self.known.borrow_mut().unwritten)
    }
}
