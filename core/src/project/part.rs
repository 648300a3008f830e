//! The visible pieces of chunks and props.

use glam::{DAffine3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::field::{defaults, has_angles, is_default, whole};
use super::{Animation, AssetPath, ChunkId, Color, Material};

defaults! {
    unscaled: DVec3 = DVec3::ONE;
    yes: bool = true;
    texture_size: f64 = 4.0;
    thickness: f64 = 0.2;
}

/// A shape placed in a chunk or a prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// What the outliner and messages call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// What it is.
    pub shape: Shape,
    /// Its position.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Positive turns left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Positive climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    /// Positive lifts the left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    /// The factor along each of its own axes. A negative one mirrors.
    #[serde(default = "unscaled::get", skip_serializing_if = "unscaled::is")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub scale: DVec3,
    /// Multiplies its texture, or a model's or nested chunk's own colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Color,
    /// An image that covers it, in place of a model's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture: Option<AssetPath>,
    /// The metres that one repeat of the texture covers, on anything but a model.
    #[serde(default = "texture_size::get", skip_serializing_if = "texture_size::is")]
    pub texture_size: f64,
    /// Metal, glass, glow and further maps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Material,
    /// Which of a model's clips plays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub animation: Animation,
    /// Whether light and shadow shade it.

    #[serde(default = "yes::get", skip_serializing_if = "yes::is")]
    pub lit: bool,
    /// Whether it counts towards the chunk's footprint.
    #[serde(default = "yes::get", skip_serializing_if = "yes::is")]
    pub solid: bool,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

has_angles!(Part);

impl Part {
    /// A white, solid part at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            name: String::new(),
            shape,
            at: DVec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            roll: 0.0,
            scale: unscaled::get(),
            color: Color::WHITE,
            texture: None,
            texture_size: texture_size::get(),
            material: Material::default(),
            animation: Animation::First,
            lit: true,
            solid: true,
            notes: String::new(),
        }
    }

    /// Maps the shape's own space into that of the chunk or prop.
    pub fn transform(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation(), self.at)
    }

    /// Its texture and its material's maps.
    pub(crate) fn images(&self) -> impl Iterator<Item = &AssetPath> {
        self.texture.iter().chain(self.material.maps())
    }

    /// The files that it uses.
    pub fn asset_paths(&self) -> impl Iterator<Item = &AssetPath> {
        let model = if let Shape::Model { path } = &self.shape { Some(path) } else { None };
        model.into_iter().chain(self.images())
    }

    pub(super) fn asset_paths_mut(&mut self) -> impl Iterator<Item = &mut AssetPath> {
        let model = if let Shape::Model { path } = &mut self.shape { Some(path) } else { None };
        model.into_iter().chain(&mut self.texture).chain(self.material.maps_mut())
    }
}

/// What a part is. Primitives are centred on the part's position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Box {
        /// Across, up and along.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        size: DVec3,
    },
    /// Half a box, whose slope rises towards +Z.
    Ramp {
        /// Across, up and along.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
        size: DVec3,
    },
    /// An upright cylinder.
    Cylinder {
        /// Half its width.
        radius: f64,
        /// Its extent along Y.
        height: f64,
    },
    /// A sphere.
    Sphere {
        /// Half its width.
        radius: f64,
    },
    /// A flat picture along the path, which the part's texture covers once. From the path's right it reads as drawn.
    Sprite {
        /// Along and up.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        size: DVec2,
    },
    /// A glTF, GLB, FBX or OBJ file. An export has only the first two.
    Model {
        /// Where it is.
        path: AssetPath,
    },
    /// Another chunk's parts and spawn points.
    Chunk {
        /// Which chunk.
        id: ChunkId,
    },
    /// A cross-section drawn along the chunk's centre line.
    ///
    /// The part's X and Y position, X and Y scale and roll place the cross-section beside the line.
    Sweep {
        /// The cross-section.
        profile: Profile,
        /// The exit whose centre line it follows.
        #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole")]
        exit: u32,
        /// Where it starts, in metres along the line.
        #[serde(default, skip_serializing_if = "is_default")]
        from: f64,
        /// Where it ends. None: at the exit.
        #[serde(default, skip_serializing_if = "is_default")]
        to: Option<f64>,
    },
}

/// A cross-section, in metres to the left of and above the centre line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Profile {
    /// A flat slab whose top is on the line.
    Road {
        /// From edge to edge.
        width: f64,
        /// From top to underside.
        #[serde(default = "thickness::get", skip_serializing_if = "thickness::is")]
        thickness: f64,
    },
    /// The lower half of a pipe, with the line along its lowest point.
    HalfPipe {
        /// Of the inside.
        radius: f64,
        /// Of the wall.
        #[serde(default = "thickness::get", skip_serializing_if = "thickness::is")]
        thickness: f64,
    },
    /// A round pipe, with the line along its lowest point.
    Tunnel {
        /// Of the inside.
        radius: f64,
        /// Of the wall.
        #[serde(default = "thickness::get", skip_serializing_if = "thickness::is")]
        thickness: f64,
    },
    /// Any outline.
    Points {
        /// Its corners in order, as (left, up).
        #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))]
        points: Vec<DVec2>,
        /// Whether the last point joins the first. An open outline is a sheet with two faces.
        #[serde(default, skip_serializing_if = "is_default")]
        closed: bool,
        /// Whether it is shaded as a curve, not as flat faces.
        #[serde(default, skip_serializing_if = "is_default")]
        smooth: bool,
    },
}
