//! Makes the figures of chunks, props and models.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::{
    Expanded, Finish, Form, Mesh, NestingError, PlacedPart, Primitive, expand_chunk, expand_parts,
};
use chunkwright_core::project::{Chunk, Color, Part, Project, Prop};
use glam::DVec3;

use super::{Figure, Piece, PlacedModel};
use crate::models::{AssetStore, Material, Surface, Wrap};

impl Figure {
    pub fn of_chunk(project: &Project, assets: &AssetStore, chunk: &Chunk) -> Self {
        Self::of_expanded(assets, expand_chunk(project, chunk))
    }

    /// Without parts, a prop is drawn as its hit box.
    pub fn of_prop(project: &Project, assets: &AssetStore, prop: &Prop) -> Self {
        if !prop.parts.is_empty() {
            return Self::of_expanded(assets, expand_parts(project, &prop.parts));
        }
        Self::of_parts(assets, &[PlacedPart::hit_box(prop)])
    }

    pub fn of_parts(assets: &AssetStore, parts: &[PlacedPart]) -> Self {
        let mut builder = Builder::new(assets);
        parts.iter().for_each(|part| builder.add(part));
        let mut figure = Self::new(builder.pieces);
        figure.models = builder.models;
        figure
    }

    /// Of a part that nests no chunk.
    pub fn of_part(assets: &AssetStore, part: &Part) -> Self {
        Self::of_expanded(assets, expand_parts(&Project::default(), std::slice::from_ref(part)))
    }

    fn of_expanded(assets: &AssetStore, expanded: Result<Expanded, NestingError>) -> Self {
        let mut figure = Self::of_parts(assets, expanded.as_ref().map_or(&[], |expanded| &expanded.parts));
        match expanded {
            Ok(expanded) => figure.expanded = expanded,
            Err(error) => figure.nesting_error = Some(error),
        }
        figure
    }
}

/// A lit primitive of one colour that fills the unit cube. Its mesh is always the same `Arc`.
pub fn plain_surface(primitive: Primitive, color: Color) -> Surface {
    const SHARED: [Primitive; 4] = [Primitive::Box, Primitive::Ramp, Primitive::Cylinder, Primitive::Sphere];
    static MESHES: LazyLock<[Arc<Mesh>; 4]> = LazyLock::new(|| SHARED.map(|shape| Arc::new(shape.mesh(DVec3::ONE))));
    let mesh = match SHARED.iter().position(|&shared| shared == primitive) {
        Some(position) => MESHES[position].clone(),
        None => Arc::new(primitive.mesh(DVec3::ONE)),
    };
    Surface { mesh, material: Material { color, ..Material::default() } }
}

struct Builder<'a> {
    assets: &'a AssetStore,
    pieces: Vec<Piece>,
    models: Vec<PlacedModel>,

    /// Textured primitives, by the bits of how often their texture repeats.
    textured: HashMap<(Primitive, [u64; 3]), Arc<Mesh>>,
    /// Each mesh is kept beside its box, so that its address stays its own.
    bounds: HashMap<*const Mesh, (Arc<Mesh>, Option<Bounds>)>,
}

impl<'a> Builder<'a> {
    fn new(assets: &'a AssetStore) -> Self {
        Self { assets, pieces: Vec::new(), models: Vec::new(), textured: HashMap::new(), bounds: HashMap::new() }
    }

    fn add(&mut self, part: &PlacedPart) {
        let bare = |mesh: &Arc<Mesh>| Surface { mesh: mesh.clone(), material: Material::default() };
        match &part.form {
            &Form::Primitive(primitive) if part.mesh_repeats() != DVec3::ONE => {
                let known = self.textured.entry((primitive, part.repeats.to_array().map(f64::to_bits)));
                let surface = bare(known.or_insert_with(|| Arc::new(primitive.mesh(part.repeats))));
                self.push(part, surface);
            }
            &Form::Primitive(primitive) => self.push(part, plain_surface(primitive, Color::WHITE)),
            Form::Swept(mesh) => self.push(part, bare(mesh)),
            Form::Model(path) => {
                let model = self.assets.model_or_placeholder(path);
                let first = self.pieces.len();
                model.surfaces.iter().for_each(|surface| self.push(part, surface.clone()));
                if model.hierarchy.has_names_or_clips() && part.transform.is_finite() {
                    self.pieces[first..].iter_mut().for_each(|piece| piece.model = Some(self.models.len()));
                    let clips = &model.hierarchy.clips;
                    let clip = part.animation.position(clips.iter().map(|clip| clip.name.as_str()));
                    self.models.push(PlacedModel {
                        materials: self.pieces[first..].iter().map(|piece| piece.surface.material.clone()).collect(),
                        figure_from_model: part.transform,
                        part: part.source,
                        clip: clip.filter(|&clip| clips[clip].seconds > 0.0),
                        last: Default::default(),
                        model,
                    });
                }
            }
            _ => {}
        }
    }

    fn push(&mut self, part: &PlacedPart, mut surface: Surface) {
        let (mesh, material) = (&surface.mesh, &mut surface.material);
        let (_, bounds) = self.bounds.entry(Arc::as_ptr(mesh)).or_insert_with(|| (mesh.clone(), mesh.bounds()));
        let Some(bounds) = bounds.map(|bounds| bounds.transformed(part.transform)) else { return };
        let wrap = if part.is_sprite { Wrap::Clamp } else { Wrap::Repeat };
        let is_textured = self.assets.dress(material, part.texture.as_ref(), &part.material, wrap);
        let finish = part.finish(Finish::new(material.color, material.lit, material.alpha), is_textured);
        (material.color, material.lit, material.alpha) = (finish.color, finish.lit, finish.alpha);

        self.pieces.push(Piece {
            surface,
            figure_from_surface: part.transform,
            bounds,
            part: part.source,
            solid: part.solid,
            model: None,
        });
    }
}
