//! The meshes of each chunk and prop, made once and shared by all its entities.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use chunkwright_core::glam::DVec3;
use chunkwright_core::mesh::{Form, PlacedPart, Primitive};
use chunkwright_core::project::AssetPath;

use super::library::{Library, Model, Surface};
use super::paint::Paints;
use super::renamed::{Scene, SceneRoot};
use super::scene::{Playing, ScenePart};
use super::{gltf, matte, mesh};
use crate::pool::Subject;
use crate::{Export, Run};

const MISSING_MODEL: Color = Color::srgb_u8(236, 72, 200);

#[derive(Clone)]
enum Piece {
    Surface(Mesh3d, MeshMaterial3d<StandardMaterial>, Transform),
    Scene(SceneRoot, ScenePart, Transform),
}

impl Piece {
    fn spawn(self, commands: &mut Commands, parent: Entity) -> Entity {
        match self {
            Self::Surface(mesh, material, transform) => {
                commands.spawn((mesh, material, transform, ChildOf(parent))).id()
            }
            Self::Scene(root, part, transform) => commands.spawn((root, part, transform, ChildOf(parent))).id(),
        }
    }
}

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
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    made: Local<'s, Made>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    gltfs: Res<'w, Assets<Gltf>>,
    scenes: Res<'w, Assets<Scene>>,
    paints: ResMut<'w, Paints>,
    /// `None` in an app that plays no animations.
    clips: Option<Res<'w, Assets<AnimationClip>>>,
    graphs: Option<ResMut<'w, Assets<AnimationGraph>>>,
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
    let Some(run) = run else { return (*workshop.made, *workshop.paints) = default() };
    let Some(export) = run.session.as_ref().map(|session| &session.export) else { return };
    let library = Arc::downgrade(&export.library);
    let is_ours =
        |event: &&AssetEvent<Gltf>| export.library.gltfs().any(|id| event.is_modified(id) || event.is_added(id));
    let mut wanted = Vec::from_iter(bare.iter());
    if changes.read().filter(is_ours).count() > 0 || !workshop.made.library.ptr_eq(&library) {
        (*workshop.made, *workshop.paints) = (Made { library, ..default() }, default());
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
        let pieces = workshop.made.figures[&subject].iter().map(|piece| piece.clone().spawn(&mut commands, entity));
        let pieces = Pieces(pieces.collect());
        commands.entity(entity).try_insert(pieces);
    }
    for (entity, Pits(parts), old) in pits.iter().filter(|(_, pits, old)| old.is_some() || !pits.0.is_empty()) {
        old.iter().flat_map(|old| &old.0).for_each(|&piece| commands.entity(piece).try_despawn());
        let pieces = workshop.pieces(export, parts, 1.0).into_iter().map(|piece| piece.spawn(&mut commands, entity));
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
            if let Some(scene) = self.scene(&export.library, part, figure_from_part) {
                pieces.push(scene);
                continue;
            }
            for surface in self.surfaces(&export.library, part) {
                let Some(source) = self.meshes.get(&surface.mesh) else { continue };
                let affine = figure_from_part * surface.model_from_mesh;
                let (mesh, transform) = match mesh::as_transform(source, affine)
                    .filter(|_| part.material.normal_map.is_none())
                {
                    Some(transform) => (surface.mesh, transform),
                    None => {
                        let baked = mesh::baked(source, affine);
                        let baked = if part.material.normal_map.is_some() { mesh::with_tangents(baked) } else { baked };
                        (self.meshes.add(baked), Transform::IDENTITY)
                    }
                };
                // A mirrored mesh has had its triangles turned over.
                let material = self.paints.get(
                    (&mut self.materials, &export.library),
                    surface.material.as_ref(),
                    part,
                    Face::Back,
                );
                pieces.push(Piece::Surface(Mesh3d(mesh), MeshMaterial3d(material), transform));
            }
        }
        pieces
    }

    /// `None` for all but a glTF model that has named nodes, skins, morph targets or clips.
    fn scene(&mut self, library: &Arc<Library>, part: &PlacedPart, figure_from_part: Affine3A) -> Option<Piece> {
        let Form::Model(path) = &part.form else { return None };
        let Model::Gltf(handle) = library.models.get(path)? else { return None };
        let (model, is_mirrored) = (self.gltfs.get(handle)?, figure_from_part.matrix3.determinant() < 0.0);
        let morphs = |surface: &Surface| self.meshes.get(&surface.mesh).is_some_and(Mesh::has_morph_targets);
        let moves = !model.skins.is_empty()
            || !model.animations.is_empty()
            || gltf::surfaces(model, &self.scenes)?.iter().any(morphs);
        // Bevy lights a mirrored, double-sided surface from behind, so a still one is better drawn from a turned copy.
        if !moves && (is_mirrored || model.named_nodes.is_empty()) {
            return None;
        }
        let clip = self
            .clips
            .as_ref()
            .zip(self.graphs.as_mut())
            .and_then(|(clips, graphs)| Playing::of(model, part, clips, graphs));
        let placed = ScenePart { part: part.clone().into(), library: library.clone(), is_mirrored, clip };
        Some(Piece::Scene(SceneRoot(gltf::scene(model)?.clone()), placed, mesh::unsheared(figure_from_part)?))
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
}
