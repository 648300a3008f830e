//! What terrain is drawn with, in the viewport and in bakes.

use std::collections::BTreeMap;

use chunkwright_core::project::{Covering, Terrain};
use chunkwright_core::terrain::{Coat, Layer, TerrainChunk};

use crate::models::{Alpha, AssetStore, Material, Surface, Wrap};

pub struct GroundMaterials {
    layers: BTreeMap<Layer, Material>,
    sea: Material,
}

impl GroundMaterials {
    pub fn new(terrain: &Terrain, assets: &AssetStore) -> Self {
        let lit = terrain.surface.lit;
        let dressed = |layer: Layer| {
            let Covering { color, texture, material, .. } = terrain.covering_of(layer);
            let mut own = Material { color, lit, ..Material::default() };
            assets.dress(&mut own, texture.as_ref(), &material, Wrap::Repeat);
            (layer, own)
        };
        let sea = Material {
            color: terrain.water.color,
            lit,
            double_sided: true,
            alpha: Alpha::Blend,
            ..Material::default()
        };
        Self { layers: terrain.layers_in_use().into_iter().map(dressed).collect(), sea }
    }

    /// The opaque coats, and then those that blend. A chunk that is about to be rebuilt may have a layer that is gone.
    pub fn land(&self, chunk: &TerrainChunk) -> impl Iterator<Item = Surface> {
        chunk.coats().map(|Coat { layer, is_blended, mesh, .. }| {
            let material = self.layers.get(&layer).cloned().unwrap_or_default();
            Surface {
                mesh,
                material: Material { alpha: if is_blended { Alpha::Blend } else { Alpha::Opaque }, ..material },
            }
        })
    }

    pub fn water(&self, chunk: &TerrainChunk) -> Option<Surface> {
        Some(Surface { mesh: chunk.water.clone()?, material: self.sea.clone() })
    }
}
