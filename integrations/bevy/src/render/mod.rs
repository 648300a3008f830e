//! Gives the entities their meshes and materials.

mod backdrop;
mod figure;
mod gltf;
mod library;
mod mesh;
mod obj;
mod paint;
mod renamed;
mod scene;
mod terrain;
mod texture;

use bevy::prelude::*;
use chunkwright_core::mesh::Alpha;
use chunkwright_core::project;

pub use backdrop::Backdrop;
pub use figure::Pits;
pub use library::Library;

use crate::{ChunkwrightSystems, Run, run};

/// Whether the app has the plugins that draw.
pub fn is_possible(world: &World) -> bool {
    world.contains_resource::<Assets<Gltf>>() && world.contains_resource::<Assets<StandardMaterial>>()
}

pub fn install(app: &mut App) {
    if is_possible(app.world()) {
        let backdrop =
            (backdrop::paint, (backdrop::light_up, backdrop::paint_dome).run_if(resource_exists::<Run>)).chain();
        let systems = (figure::dress, scene::keep_time, terrain::dress, backdrop);
        app.init_resource::<paint::Paints>().add_observer(scene::finish);
        app.add_systems(Update, systems.after(run::populate).in_set(ChunkwrightSystems));
    }
}

fn color(color: project::Color) -> LinearRgba {
    LinearRgba::from_f32_array(color.to_linear())
}

fn alpha_mode(alpha: Alpha) -> AlphaMode {
    match alpha {
        Alpha::Opaque => AlphaMode::Opaque,
        Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
        Alpha::Blend => AlphaMode::Blend,
    }
}

/// As a primitive is, unless its part says otherwise.
fn matte() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }
}
