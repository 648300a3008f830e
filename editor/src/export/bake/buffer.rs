//! The binary half of a GLB. Equal data is stored once.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use indexmap::IndexSet;
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// One of glTF's arrays, as JSON texts. An item that is added twice has one index.
#[derive(Default)]
pub(super) struct Shared(IndexSet<String>);

impl Shared {
    pub fn index(&mut self, item: Value) -> usize {
        self.0.insert_full(item.to_string()).0
    }

    /// The items, separated by commas.
    pub fn joined(&self) -> String {
        self.0.iter().map(String::as_str).collect::<Vec<_>>().join(",")
    }
}

#[derive(Default)]
pub(super) struct Buffer {
    /// Its length is a multiple of four.
    pub bytes: Vec<u8>,
    pub views: Shared,
    pub accessors: Shared,
    /// By the hash of the bytes and their use.
    stored: HashMap<u64, Range<usize>>,
}

impl Buffer {
    /// The accessor of a vertex attribute.
    pub fn attribute<const N: usize>(&mut self, values: impl Iterator<Item = [f32; N]>) -> usize {
        self.floats(values, Some(ARRAY_BUFFER))
    }

    /// The accessor of an animation's keys, or of a skin's matrices.
    pub fn numbers<const N: usize>(&mut self, values: impl Iterator<Item = [f32; N]>) -> usize {
        self.floats(values, None)
    }

    /// It has bounds, which positions and times need.
    fn floats<const N: usize>(&mut self, values: impl Iterator<Item = [f32; N]>, target: Option<u32>) -> usize {
        let (mut bytes, mut min, mut max) = (Vec::new(), [f32::MAX; N], [f32::MIN; N]);
        for value in values {
            for (axis, number) in value.into_iter().enumerate() {
                (min[axis], max[axis]) = (min[axis].min(number), max[axis].max(number));
                bytes.extend_from_slice(&number.to_le_bytes());
            }
        }
        let [min, max] = [min, max].map(|bound| bound.map(f64::from).to_vec());
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let (view, count) = (self.view(&bytes, target, &format!("{kind} {target:?}")), bytes.len() / (4 * N));
        self.accessors.index(
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": kind, "min": min, "max": max}),
        )
    }

    /// The accessor of each vertex's joints.
    pub fn joints(&mut self, joints: impl Iterator<Item = [u16; 4]>) -> usize {
        let bytes: Vec<u8> = joints.flatten().flat_map(u16::to_le_bytes).collect();
        let view = self.view(&bytes, Some(ARRAY_BUFFER), "joints");
        self.accessors.index(
            json!({"bufferView": view, "componentType": UNSIGNED_SHORT, "count": bytes.len() / 8, "type": "VEC4"}),
        )
    }

    /// The accessor of triangles' corners.
    pub fn indices(&mut self, indices: &[u32]) -> usize {
        // The greatest value of a type is reserved.
        let is_short = indices.iter().all(|&index| index < u32::from(u16::MAX));
        let (component, width, name) = if is_short { (UNSIGNED_SHORT, 2, "short") } else { (UNSIGNED_INT, 4, "int") };
        let mut bytes = Vec::with_capacity(indices.len() * width);
        indices.iter().for_each(|index| bytes.extend_from_slice(&index.to_le_bytes()[..width]));
        let view = self.view(&bytes, Some(ELEMENT_ARRAY_BUFFER), name);
        self.accessors
            .index(json!({"bufferView": view, "componentType": component, "count": indices.len(), "type": "SCALAR"}))
    }

    /// The view of an image file.
    pub fn image(&mut self, file: &[u8]) -> usize {
        self.view(file, None, "image")
    }

    /// A view serves one `purpose`, so that it needs no stride.
    fn view(&mut self, bytes: &[u8], target: Option<u32>, purpose: &str) -> usize {
        let mut hasher = DefaultHasher::new();
        (bytes, purpose).hash(&mut hasher);
        let range = self.stored.entry(hasher.finish()).or_default();
        if self.bytes[range.clone()] != *bytes {
            *range = self.bytes.len()..self.bytes.len() + bytes.len();
            self.bytes.extend_from_slice(bytes);
            self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        }
        let mut view = json!({"buffer": 0, "byteOffset": range.start, "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.views.index(view)
    }
}
