//! Heights from a picture.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::AssetPath;
use super::field::{is_default, whole};
use crate::limits::HEIGHTMAP_SIDE;

/// A picture that gives the heights in a rectangle: black is the terrain's floor, and white its top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Heightmap {
    /// A grey PNG, or a square 16-bit RAW. +X is to the right, and +Z down.
    pub path: AssetPath,
    /// The rectangle's sides along X and Z. The corner pixels lie on its corners.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub size: DVec2,
    /// Its corner with the lowest x and z.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// The picture's pixels, which an export holds so that a game need not read it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub samples: Option<HeightSamples>,
}

impl Heightmap {
    /// That file, over a rectangle of that size at the origin.
    pub fn new(path: AssetPath, size: DVec2) -> Self {
        Self { path, size, at: DVec2::ZERO, samples: None }
    }
}

/// Rows of 16-bit heights. Cloning is cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "WrittenSamples", into = "WrittenSamples")]
pub struct HeightSamples {
    columns: usize,
    values: Arc<[u16]>,
}

impl HeightSamples {
    /// `values` has row after row. The error says why they make no picture, and what to do.
    pub fn new(columns: u32, values: Vec<u16>) -> Result<Self, String> {
        let rows = values.len().checked_div(columns as usize).unwrap_or(0);
        Self::check_size(columns.into(), rows as u64)?;
        if rows * columns as usize != values.len() {
            return Err("its last row is cut short. Export it again".into());
        }
        Ok(Self { columns: columns as usize, values: values.into() })
    }

    /// Refuses a picture by its size alone.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn check_size(columns: u64, rows: u64) -> Result<(), String> {
        let is_sound = columns.min(rows) >= 1 && columns.max(rows) <= HEIGHTMAP_SIDE.into();
        is_sound.then_some(()).ok_or_else(|| {
            format!("it is {columns} × {rows} pixels. Make each side from 1 to the limit of {HEIGHTMAP_SIDE}")
        })
    }

    /// The height from 0 to 1, between the pixels, at a share of the way along each side.
    pub(crate) fn at(&self, share: DVec2) -> f64 {
        let last = DVec2::new((self.columns - 1) as f64, (self.values.len() / self.columns - 1) as f64);
        let place = share.clamp(DVec2::ZERO, DVec2::ONE) * last;
        let (first, next, within) = (place.floor(), (place.floor() + 1.0).min(last), place - place.floor());
        let pixel = |x: f64, z: f64| f64::from(self.values[z as usize * self.columns + x as usize]);
        let row = |z: f64| pixel(first.x, z) + (pixel(next.x, z) - pixel(first.x, z)) * within.x;
        (row(first.y) + (row(next.y) - row(first.y)) * within.y) / f64::from(u16::MAX)
    }
}

impl PartialEq for HeightSamples {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns && (Arc::ptr_eq(&self.values, &other.values) || self.values == other.values)
    }
}

/// Rows of 16-bit heights.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct WrittenSamples {
    /// The heights in one row.
    #[serde(deserialize_with = "whole")]
    columns: u32,
    /// Two bytes for each, the low one first, in Base64.
    heights: String,
}

impl From<HeightSamples> for WrittenSamples {
    fn from(samples: HeightSamples) -> Self {
        let bytes: Vec<u8> = samples.values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self { columns: samples.columns as u32, heights: BASE64_STANDARD.encode(bytes) }
    }
}

impl TryFrom<WrittenSamples> for HeightSamples {
    type Error = String;

    fn try_from(written: WrittenSamples) -> Result<Self, String> {
        let bytes = BASE64_STANDARD
            .decode(written.heights)
            .map_err(|_| "the heightmap's samples are damaged. Export it again")?;
        let values = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        Self::new(written.columns, values).map_err(|cause| format!("the heightmap's samples cannot be used: {cause}"))
    }
}
