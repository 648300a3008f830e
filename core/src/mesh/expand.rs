//! A chunk as it is drawn and filled: nested chunks unpacked, sweeps built, spawn points placed.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::sweep::sweep;
use super::{Mesh, Primitive};
use crate::limits::{EXPANDED_PARTS, NESTING_DEPTH};
use crate::math::{Bounds, Pose};
use crate::path::CentreLine;
use crate::project::{
    Animation, AssetPath, Chunk, ChunkId, Color, Material, Part, Project, Prop, Shape, SpawnPoint, Top, Variants,
};

/// The parts and spawn points of a chunk or prop, all in its own space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Expanded {
    /// What is drawn.
    pub parts: Vec<PlacedPart>,
    /// The chunk's own spawn points, in order, then those of the chunks nested in it.
    pub points: Vec<PlacedPoint>,
    /// The pick-one groups. Each placing of a nested chunk has groups of its own.
    pub groups: Vec<Variants>,
}

/// One thing to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedPart {
    /// What the designer called it or, failing that, the nearest part that nests it. It may be empty.
    pub name: String,
    /// Its triangles.
    pub form: Form,
    /// Maps the form into the chunk or prop. It includes a primitive's size, and may mirror.
    pub transform: DAffine3,
    /// Its colour, tinted by the parts that nest it.
    pub color: Color,
    /// Its texture.
    pub texture: Option<AssetPath>,
    /// How often the texture repeats along each axis of a primitive.
    pub repeats: DVec3,
    /// Whether the texture covers it once, and so must not wrap round at its edges.
    pub is_sprite: bool,
    /// Its material, completed by those of the parts that nest it.
    pub material: Material,
    /// Which of a model's clips plays.
    pub animation: Animation,
    /// Whether light shades it.
    pub lit: bool,
    /// Whether it counts towards the footprint.
    pub solid: bool,
    /// The index of the outermost part that it comes from.
    pub source: usize,
}

/// Where a placed part's triangles come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// A unit shape.
    Primitive(Primitive),
    /// A model file.
    Model(AssetPath),
    /// A swept mesh, or a sprite's.
    Swept(Arc<Mesh>),
}

/// A spawn point with its place worked out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedPoint {
    /// The point as it was written.
    pub point: SpawnPoint,
    /// Where a prop stands: at the point, turned with the nearest centre line and by the point's angles.
    pub chunk_from_prop: Pose,
    /// The exit whose centre line is nearest, and the metres to the left of, above and along that.
    pub beside: (usize, DVec3),
    /// The axes of the chunk that holds it, along which it is jittered unless it follows the path.
    pub axes: DMat3,
    /// The index of its pick-one group in [`Expanded::groups`], and of its variant there.
    pub variant: Option<(usize, usize)>,
    /// The index of the outermost part that nests it, unless it is the chunk's own.
    pub nested_in: Option<usize>,
}

/// Why nested chunks cannot be expanded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NestingError {
    /// The chunks, each nested in the one before, of which the last is also the first.
    #[error("chunks are nested in a circle: {}. Remove one of those parts.", circle(.0))]
    Cycle(Vec<ChunkId>),
    /// Deeper than [`NESTING_DEPTH`].
    #[error("chunks are nested more than {NESTING_DEPTH} deep, which is the limit. Unpack some of the groups.")]
    TooDeep,
    /// More than [`EXPANDED_PARTS`].
    #[error("it has more than 1,000,000 parts or spawn points, nested ones included, which is the limit. Use fewer.")]
    TooLarge,
}

fn circle(chunks: &[ChunkId]) -> String {
    chunks.iter().map(ChunkId::as_str).collect::<Vec<_>>().join(" > ")
}

impl NestingError {
    pub(crate) fn is_cycle(&self) -> bool {
        matches!(self, Self::Cycle(_))
    }
}

/// Whether the chunk could be expanded, found without doing so.
pub(crate) fn check_nesting(project: &Project, chunk: &Chunk) -> Result<(), NestingError> {
    Sizes { project, known: HashMap::new(), open: Vec::new() }.of(chunk).map(drop)
}

/// Expands a chunk. A part that names no chunk of the project, or no exit, gives nothing.
pub fn expand_chunk(project: &Project, chunk: &Chunk) -> Result<Expanded, NestingError> {
    check_nesting(project, chunk)?;
    let mut expander = Expander { project, out: Expanded::default(), sweeps: HashMap::new() };
    expander.add(chunk, &Nest::default());
    let mut expanded = expander.out;
    let lines: Vec<CentreLine> = project.ways(chunk).into_iter().map(|way| way.line).collect();
    for placed in &mut expanded.points {
        let position = placed.chunk_from_prop.position;
        let beside = lines.iter().enumerate().map(|(exit, line)| {
            let place = line.locate(position);
            ((exit, place), frame_beside(line, place.z))
        });
        let nearest = beside.min_by(|a, b| a.1.position.distance(position).total_cmp(&b.1.position.distance(position)));
        let entry = chunk.entry.pose();
        let (beside, frame) = nearest.unwrap_or(((0, entry.inverse().transform_point(position)), entry));
        placed.chunk_from_prop.rotation = frame.rotation * placed.point.rotation();
        if placed.nested_in.is_some() || !placed.point.follows_path() {
            placed.beside = beside;
        }
    }
    Ok(expanded)
}

/// The frame that a prop so far along the line turns with.
pub(super) fn frame_beside(line: &CentreLine, along: f64) -> Pose {
    line.pose_at(along.clamp(0.0, line.length().max(0.0)))
}

/// Expands the parts of a prop.
pub fn expand_parts(project: &Project, parts: &[Part]) -> Result<Expanded, NestingError> {
    expand_chunk(project, &Chunk { parts: parts.to_vec(), ..Chunk::default() })
}

impl PlacedPart {
    /// What is drawn of a prop without parts: its hit box, in the colour of its kind.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn hit_box(prop: &Prop) -> Self {
        let hit_box = prop.hit_box();
        Self {
            name: String::new(),
            form: Form::Primitive(if prop.top == Top::Ramp { Primitive::Ramp } else { Primitive::Box }),
            transform: DAffine3::from_translation(hit_box.centre()) * DAffine3::from_scale(hit_box.size()),
            color: prop.kind.color(),
            texture: None,
            repeats: DVec3::ONE,
            is_sprite: false,
            material: Material::default(),
            animation: Animation::Still,
            lit: true,
            solid: true,
            source: 0,
        }
    }

    /// The box around it, given the box of a model by its path. `None` where it has no triangles.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn bounds(&self, model: impl FnOnce(&AssetPath) -> Option<Bounds>) -> Option<Bounds> {
        let own = match &self.form {
            Form::Primitive(_) => Some(Bounds::centred(DVec3::ZERO, DVec3::ONE)),
            Form::Model(path) => model(path),
            Form::Swept(mesh) => mesh.bounds(),
        };
        own.map(|bounds| bounds.transformed(self.transform))
    }
}

/// Measures nesting without expanding it, so that billions of parts are refused at once.
struct Sizes<'a> {
    project: &'a Project,
    known: HashMap<&'a ChunkId, Size>,
    open: Vec<&'a ChunkId>,
}

#[derive(Clone, Copy, Default)]
struct Size {
    parts: u64,
    points: u64,
    /// Placings of nested chunks, which cost time even where they are empty.
    nests: u64,
    depth: u32,
}

impl<'a> Sizes<'a> {
    fn of(&mut self, chunk: &'a Chunk) -> Result<Size, NestingError> {
        let mut size = Size { points: chunk.spawn_points.len() as u64, ..Size::default() };
        for part in &chunk.parts {
            let Shape::Chunk { id } = &part.shape else {
                size.parts += 1;
                continue;
            };
            let nested = self.nested(id)?;
            size.parts += nested.parts;
            size.points += nested.points;
            size.nests += nested.nests + 1;
            size.depth = size.depth.max(nested.depth + 1);
        }
        if size.depth > NESTING_DEPTH {
            Err(NestingError::TooDeep)
        } else if size.parts.max(size.points) > EXPANDED_PARTS || size.nests > 4 * EXPANDED_PARTS {
            Err(NestingError::TooLarge)
        } else {
            Ok(size)
        }
    }

    fn nested(&mut self, id: &'a ChunkId) -> Result<Size, NestingError> {
        if let Some(&size) = self.known.get(id) {
            return Ok(size);
        }
        if let Some(first) = self.open.iter().position(|&open| open == id) {
            return Err(NestingError::Cycle(self.open[first..].iter().copied().chain([id]).cloned().collect()));
        }
        // Deep enough past the limit to still tell a long circle from a long chain.
        if self.open.len() > 8 * NESTING_DEPTH as usize {
            return Err(NestingError::TooDeep);
        }
        let Some(chunk) = self.project.chunks.get(id) else { return Ok(Size::default()) };
        self.open.push(id);
        let size = self.of(chunk)?;
        self.open.pop();
        self.known.insert(id, size);
        Ok(size)
    }
}

/// What the parts that nest a chunk pass down to it.
#[derive(Default)]
struct Nest<'a> {
    name: &'a str,
    transform: DAffine3,
    tint: Color,
    texture: Option<&'a Part>,
    material: Material,
    unlit: bool,
    hollow: bool,
    source: Option<usize>,
}

struct Expander<'a> {
    project: &'a Project,
    out: Expanded,
    /// By the part's address, so that the placings of a nested chunk share their swept meshes.
    sweeps: HashMap<*const Part, Option<Arc<Mesh>>>,
}

impl<'a> Expander<'a> {
    fn add(&mut self, chunk: &'a Chunk, nest: &Nest<'a>) {
        self.add_points(chunk, nest);
        for (index, part) in chunk.parts.iter().enumerate() {
            let inner = Nest {
                name: if part.name.is_empty() { nest.name } else { &part.name },
                transform: nest.transform * part.transform(),
                tint: part.color.tinted(nest.tint),
                texture: part.texture.as_ref().map(|_| part).or(nest.texture),
                material: part.material.within(&nest.material),
                unlit: nest.unlit || !part.lit,
                hollow: nest.hollow || !part.solid,
                source: nest.source.or(Some(index)),
            };
            let primitive =
                |primitive, size| (Form::Primitive(primitive), inner.transform * DAffine3::from_scale(size));
            let (form, transform) = match &part.shape {
                &Shape::Box { size } => primitive(Primitive::Box, size),
                &Shape::Ramp { size } => primitive(Primitive::Ramp, size),
                &Shape::Cylinder { radius, height } => {
                    primitive(Primitive::Cylinder, DVec3::splat(2.0 * radius).with_y(height))
                }
                &Shape::Sphere { radius } => primitive(Primitive::Sphere, DVec3::splat(2.0 * radius)),
                Shape::Sprite { size } => (
                    Form::Swept(super::primitive::sprite()),
                    inner.transform * DAffine3::from_scale(DVec3::new(1.0, size.y, size.x)),
                ),
                Shape::Model { path } => (Form::Model(path.clone()), inner.transform),
                Shape::Sweep { .. } => {
                    match self.sweeps.entry(part).or_insert_with(|| swept(self.project, chunk, part)) {
                        Some(mesh) => (Form::Swept(mesh.clone()), nest.transform),
                        None => continue,
                    }
                }
                Shape::Chunk { id } => {
                    if let Some(nested) = self.project.chunks.get(id) {
                        self.add(nested, &inner);
                    }
                    continue;
                }
            };
            let axes = transform.matrix3;
            let size = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
            self.out.parts.push(PlacedPart {
                name: inner.name.to_owned(),
                form,
                transform,
                color: inner.tint,
                texture: inner.texture.and_then(|textured| textured.texture.clone()),
                repeats: size / inner.texture.unwrap_or(part).texture_size,
                is_sprite: matches!(part.shape, Shape::Sprite { .. }),
                material: inner.material,
                animation: part.animation.clone(),
                lit: !inner.unlit,
                solid: !inner.hollow,
                source: nest.source.unwrap_or(index),
            });
        }
    }

    fn add_points(&mut self, chunk: &Chunk, nest: &Nest<'_>) {
        if chunk.spawn_points.is_empty() {
            return;
        }
        let first_group = self.out.groups.len();
        self.out.groups.extend(chunk.pick_one.values().cloned());
        let way = chunk.spawn_points.iter().any(SpawnPoint::follows_path).then(|| self.project.way(chunk, 0)).flatten();
        for point in &chunk.spawn_points {
            let at = point.off_centre(&self.project.runner);
            let position = match &way {
                _ if !point.follows_path() => at,
                Some(way) => way.line.place(at),
                None => chunk.entry.pose().transform_point(at),
            };

            self.out.points.push(PlacedPoint {
                point: point.clone(),
                chunk_from_prop: Pose::new(nest.transform.transform_point3(position), glam::DQuat::IDENTITY),
                beside: (0, at),
                axes: nest.transform.matrix3,
                variant: variant_of(chunk, point, first_group),
                nested_in: nest.source,
            });
        }
    }
}

/// The positions of its group, counted on from `first_group`, and of its variant there.
pub(super) fn variant_of(chunk: &Chunk, point: &SpawnPoint, first_group: usize) -> Option<(usize, usize)> {
    let (group, variant) = point.variant.as_ref()?;
    Some((first_group + chunk.pick_one.position(group)?, chunk.pick_one.get(group)?.position(variant)?))
}

fn swept(project: &Project, chunk: &Chunk, part: &Part) -> Option<Arc<Mesh>> {
    let Shape::Sweep { profile, exit, from, to } = &part.shape else { return None };
    let line = project.way(chunk, *exit as usize)?.line;
    let (from, to) = (from.max(0.0), to.unwrap_or(f64::INFINITY).min(line.length()));
    (from < to && line.length().is_finite()).then(|| Arc::new(sweep(part, profile, &line, from, to)))
}
