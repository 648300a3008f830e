//! Cuts a chunk's ground into a mesh for each material, so that any engine can blend them with ordinary materials.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3};

use super::TerrainChunk;
use crate::mesh::Mesh;
use crate::project::{Covering, Surface, Terrain};

/// Less of a material than this is not drawn.
const TRACE: f32 = 0.01;

/// Which of a terrain's materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// That of its surface, over the colours of the biomes that have no covering.
    Plain,
    /// The covering of the biome at that position.
    Biome(u8),
    /// That of cliffs.
    Cliff,
}

impl Terrain {
    /// The layers that its chunks can have.
    pub fn layers_in_use(&self) -> Vec<Layer> {
        let biomes = (0..)
            .zip(&self.biomes)
            .filter(|(_, biome)| biome.covering.is_some())
            .map(|(position, _)| Layer::Biome(position));
        [Layer::Plain]
            .into_iter()
            .chain(biomes)
            .chain(self.surface.cliff_covering.as_ref().map(|_| Layer::Cliff))
            .collect()
    }

    /// What a layer is drawn with.
    pub fn covering_of(&self, layer: Layer) -> Covering {
        let Surface { color, texture, texture_size, material, cliff_covering, .. } = &self.surface;
        let own = match layer {
            Layer::Plain => None,
            Layer::Biome(position) => self.biomes.get(usize::from(position)).and_then(|biome| biome.covering.clone()),
            Layer::Cliff => cliff_covering.clone(),
        };
        own.unwrap_or_else(|| Covering {
            color: *color,
            texture: texture.clone(),
            texture_size: *texture_size,
            material: material.clone(),
        })
    }
}

/// Triangles of the ground that are drawn with one material. On steep ones its images lie sideways, unstretched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coat {
    /// The material: see [`Terrain::covering_of`].
    pub layer: Layer,
    /// Whether it is blended by its vertices' opacity over an earlier coat, whose depth it equals.
    pub is_blended: bool,
    /// The triangles.
    pub mesh: Arc<Mesh>,
}

impl TerrainChunk {
    /// What to draw, in order. Without coverings, that is all of [`mesh`](Self::mesh) as one plain coat.
    pub fn coats(&self) -> impl Iterator<Item = Coat> {
        let whole =
            self.coats.is_empty().then(|| Coat { layer: Layer::Plain, is_blended: false, mesh: self.mesh.clone() });
        self.coats.iter().cloned().chain(whole)
    }
}

/// `weights` are as [`Ground::splat`](super::Ground::splat) gives them, for each vertex of `ground`.
pub(super) fn cut(terrain: &Terrain, corner: DVec2, ground: &Mesh, weights: &[f32]) -> Vec<Coat> {
    let layers = terrain.layers_in_use();
    let kinds = (0..terrain.biomes.len() as u8).map(Layer::Biome).chain([Layer::Cliff]);
    let layer_of: Vec<usize> = kinds.map(|kind| layers.binary_search(&kind).unwrap_or(0)).collect();
    let mut shares = vec![0.0; ground.positions.len() * layers.len()];
    for (shares, weights) in shares.chunks_mut(layers.len()).zip(weights.chunks(layer_of.len())) {
        layer_of.iter().zip(weights).for_each(|(&layer, weight)| shares[layer] += weight);
    }
    let shares_at = |vertex: u32| &shares[vertex as usize * layers.len()..][..layers.len()];
    let mut cutters: Vec<[Cutter; 2]> =
        layers.iter().map(|&layer| [(); 2].map(|()| Cutter::new(terrain, layer, corner))).collect();
    for triangle in ground.indices.as_chunks::<3>().0 {
        let normal = triangle.iter().map(|&vertex| ground.normals[vertex as usize]).sum::<Vec3>().abs();
        let axis = if normal.y >= normal.x.max(normal.z) {
            1
        } else if normal.x > normal.z {
            0
        } else {
            2
        };
        let present =
            (0..layers.len()).filter(|&layer| triangle.iter().any(|&vertex| shares_at(vertex)[layer] > TRACE));
        for (order, layer) in present.enumerate() {
            for &vertex in triangle {
                // Each covers its share of all so far, which leaves every earlier one its own.
                let opacity = if order == 0 {
                    1.0
                } else {
                    shares_at(vertex)[layer] / shares_at(vertex)[..=layer].iter().sum::<f32>().max(1e-6)
                };
                cutters[layer][usize::from(order > 0)].add(ground, vertex as usize, axis, opacity);
            }
        }
    }
    let coat =
        |(is_blended, cutter): (bool, Cutter)| Coat { layer: cutter.layer, is_blended, mesh: Arc::new(cutter.mesh) };
    let mut coats: Vec<Coat> = cutters
        .into_iter()
        .flat_map(|both| [false, true].into_iter().zip(both))
        .filter(|(_, cutter)| !cutter.mesh.indices.is_empty())
        .map(coat)
        .collect();
    coats.sort_by_key(|coat| coat.is_blended);
    coats
}

/// One coat, as it grows.
struct Cutter {
    layer: Layer,
    size: f32,
    /// The chunk's corner within one repeat, so that texels stay sharp far from the origin.
    corner: Vec3,
    mesh: Mesh,
    /// For each vertex of the ground and each axis that it is seen along, its index here plus 1.
    known: Vec<[u32; 3]>,
}

impl Cutter {
    fn new(terrain: &Terrain, layer: Layer, corner: DVec2) -> Self {
        let size = terrain.covering_of(layer).texture_size;
        let corner = corner.rem_euclid(DVec2::splat(size)).as_vec2();
        Self {
            layer,
            size: size as f32,
            corner: Vec3::new(corner.x, 0.0, corner.y),
            mesh: Mesh::default(),
            known: Vec::new(),
        }
    }

    fn add(&mut self, ground: &Mesh, vertex: usize, axis: usize, opacity: f32) {
        self.known.resize(ground.positions.len(), [0; 3]);
        if self.known[vertex][axis] == 0 {
            let at = (ground.positions[vertex] + self.corner) / self.size;
            let [red, green, blue, _] =
                ground.colors.get(vertex).copied().filter(|_| self.layer == Layer::Plain).unwrap_or([1.0; 4]);
            self.mesh.positions.push(ground.positions[vertex]);
            self.mesh.normals.push(ground.normals[vertex]);
            self.mesh.uvs.push([Vec2::new(at.z, -at.y), Vec2::new(at.x, at.z), Vec2::new(at.x, -at.y)][axis]);
            self.mesh.colors.push([red, green, blue, opacity]);
            self.known[vertex][axis] = self.mesh.positions.len() as u32;
        }
        self.mesh.indices.push(self.known[vertex][axis] - 1);
    }
}
