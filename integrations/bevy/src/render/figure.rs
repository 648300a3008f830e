//! The meshes of each chunk and prop, made once and shared by all its entities.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use chunkwright_core::glam::DVec3;
use chunkwright_core::mesh::{Alpha, Finish, Form, PlacedPart, Primitive};
use chunkwright_core::project::{self, AssetPath};

use super::library::{Library, Model, Surface};
use super::{alpha_mode, color, gltf, matte, mesh};
use crate::pool::Subject;
use crate::{Export, Run};

const MISSING_MODEL: Color = Color::srgb_u8(236, 72, 200);

type Piece = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

/// The children that draw an entity, as against those that the game gave it.
#[derive(Component)]
pub struct Pieces(Vec<Entity>);

/// The dark patches for the gaps of one placing that its chunk was not built with.
#[derive(Component)]
pub struct Pits(pub Vec<PlacedPart>);

/// The children that draw those.
#[derive(Component)]
pub struct PitPieces(Vec<Entity>);

#[derive(Default)]
struct Made {
    library: Weak<Library>,
    figures: HashMap<Subject, Vec<Piece>>,
    /// By the bits of how often their texture repeats.
    primitives: HashMap<(Primitive, [u64; 3]), Handle<Mesh>>,
    materials: HashMap<(Option<AssetId<StandardMaterial>>, Paint), Handle<StandardMaterial>>,
}

/// What a part does to a surface's own material.
#[derive(PartialEq, Eq, Hash)]
struct Paint {
    color: project::Color,
    texture: Option<AssetId<Image>>,
    lit: bool,
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    made: Local<'s, Made>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    gltfs: Res<'w, Assets<Gltf>>,
    scenes: Res<'w, Assets<Scene>>,
}

/// Gives each new entity its pieces, and all of them new ones when a model has changed.
pub fn dress(
    mut commands: Commands,
    run: Option<Res<Run>>,
    mut workshop: Workshop,
    mut changes: MessageReader<AssetEvent<Gltf>>,
    bare: Query<(Entity, &Subject), Without<Pieces>>,
    dressed: Query<(Entity, &Subject, &Pieces)>,
    pits: Query<(Entity, &Pits, Option<&PitPieces>), Changed<Pits>>,
) {
    let Some(run) = run else { return *workshop.made = default() };
    let Some(export) = run.session.as_ref().map(|session| &session.export) else { return };
    let library = Arc::downgrade(&export.library);
    let is_ours =
        |event: &&AssetEvent<Gltf>| export.library.gltfs().any(|id| event.is_modified(id) || event.is_added(id));
    let mut wanted = Vec::from_iter(bare.iter());
    if changes.read().filter(is_ours).count() > 0 || !workshop.made.library.ptr_eq(&library) {
        *workshop.made = Made { library, ..default() };
        for (entity, subject, Pieces(pieces)) in &dressed {
            pieces.iter().for_each(|&piece| commands.entity(piece).try_despawn());
            wanted.push((entity, subject));
        }
    }
    for (entity, &subject) in wanted {
        if !workshop.made.figures.contains_key(&subject) {
            let figure = workshop.figure(export, subject);
            workshop.made.figures.insert(subject, figure);
        }
        let pieces =
            workshop.made.figures[&subject].iter().map(|piece| commands.spawn((piece.clone(), ChildOf(entity))).id());
        let pieces = Pieces(pieces.collect());
        commands.entity(entity).try_insert(pieces);
    }
    for (entity, Pits(parts), old) in pits.iter().filter(|(_, pits, old)| old.is_some() || !pits.0.is_empty()) {
        old.iter().flat_map(|old| &old.0).for_each(|&piece| commands.entity(piece).try_despawn());
        let pieces =
            workshop.pieces(export, parts, 1.0).into_iter().map(|piece| commands.spawn((piece, ChildOf(entity))).id());
        let pieces = PitPieces(pieces.collect());
        commands.entity(entity).try_insert(pieces);
    }
}

impl Workshop<'_, '_> {
    fn figure(&mut self, export: &Export, subject: Subject) -> Vec<Piece> {
        let (parts, mirror) = match subject {
            Subject::Chunk(chunk) => (export.registry().chunk_parts(chunk), 1.0),
            Subject::MirroredChunk(chunk) => (export.registry().chunk_parts(chunk), -1.0),
            Subject::Prop(prop) => (export.registry().prop_parts(prop), 1.0),
        };
        self.pieces(export, &parts, mirror)
    }

    /// `mirror` is the factor on X.
    fn pieces(&mut self, export: &Export, parts: &[PlacedPart], mirror: f32) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for part in parts {
            let figure_from_part = Affine3A::from_scale(Vec3::new(mirror, 1.0, 1.0))
                * Affine3A::from_cols_array(&part.transform.to_cols_array().map(|value| value as f32));
            for surface in self.surfaces(&export.library, part) {
                let Some(source) = self.meshes.get(&surface.mesh) else { continue };
                let affine = figure_from_part * surface.model_from_mesh;
                let (mesh, transform) = match mesh::as_transform(source, affine) {
                    Some(transform) => (surface.mesh, transform),
                    None => {
                        let baked = mesh::baked(source, affine);
                        (self.meshes.add(baked), Transform::IDENTITY)
                    }
                };
                let material = self.material(&export.library, surface.material.as_ref(), part);
                pieces.push((Mesh3d(mesh), MeshMaterial3d(material), transform));
            }
        }
        pieces
    }

    fn surfaces(&mut self, library: &Library, part: &PlacedPart) -> Vec<Surface> {
        let mesh = match &part.form {
            &Form::Primitive(shape) => self.primitive(shape, part.mesh_repeats()),
            Form::Swept(swept) => self.meshes.add(mesh::from_core(swept)),
            Form::Model(path) => return self.model(library, path).unwrap_or_else(|| vec![self.placeholder()]),
            _ => return Vec::new(),
        };
        vec![Surface { mesh, material: None, model_from_mesh: Affine3A::IDENTITY }]
    }

    fn primitive(&mut self, shape: Primitive, repeats: DVec3) -> Handle<Mesh> {
        let known = self.made.primitives.entry((shape, repeats.to_array().map(f64::to_bits)));
        known.or_insert_with(|| self.meshes.add(mesh::from_core(&shape.mesh(repeats)))).clone()
    }

    fn model(&self, library: &Library, path: &AssetPath) -> Option<Vec<Surface>> {
        match library.models.get(path)? {
            Model::Gltf(handle) => gltf::surfaces(self.gltfs.get(handle)?, &self.scenes),
            Model::Obj(surfaces) => Some(surfaces.clone()),
        }
    }

    /// A one-metre cube that stands on the origin.
    fn placeholder(&mut self) -> Surface {
        Surface {
            mesh: self.primitive(Primitive::Box, DVec3::ONE),
            material: Some(self.materials.add(StandardMaterial { base_color: MISSING_MODEL, ..matte() })),
            model_from_mesh: Affine3A::from_translation(Vec3::Y / 2.0),
        }
    }

    fn material(
        &mut self,
        library: &Library,
        own: Option<&Handle<StandardMaterial>>,
        part: &PlacedPart,
    ) -> Handle<StandardMaterial> {
        let texture = part.texture.as_ref().and_then(|path| library.textures.get(path));
        let paint = Paint { color: part.color, texture: texture.map(Handle::id), lit: part.lit };
        let known = self.made.materials.entry((own.map(Handle::id), paint)).or_insert_with(|| {
            let mut material = own.and_then(|own| self.materials.get(own)).cloned().unwrap_or_else(matte);
            let finish = part.finish(finish_of(&material), texture.is_some());
            material.base_color = color(finish.color).into();
            (material.unlit, material.alpha_mode) = (!finish.lit, alpha_mode(finish.alpha));
            material.base_color_texture = texture.cloned().or(material.base_color_texture);
            // Bevy culls the other side of a mirrored node, whose triangles `mesh::baked` turns over instead.
            material.cull_mode = material.cull_mode.and(Some(Face::Back));
            self.materials.add(material)
        });
        known.clone()
    }
}

fn finish_of(material: &StandardMaterial) -> Finish {
    let alpha = match material.alpha_mode {
        AlphaMode::Opaque => Alpha::Opaque,
        AlphaMode::Mask(cutoff) => Alpha::Mask(cutoff),
        _ => Alpha::Blend,
    };
    Finish::new(project::Color(material.base_color.to_srgba().to_u8_array()), !material.unlit, alpha)
}
