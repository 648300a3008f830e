//! A chunk's or prop's figure as meshes that every placing of it shares.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::Color;

use super::Error;
use super::glb::{Glb, Node, Placement};
use super::model::StoredModel;
use crate::models::Material;
use crate::scene::{COPIED_VERTICES, Figure, Piece, SMALL_MESH, join};

/// A position, a normal, texture coordinates and a colour.
pub(super) const VERTEX_BYTES: usize = 48;

/// Small parts are joined into one mesh. Large ones stay whole, on nodes of their own, and so do
/// models whose nodes have names or move.
#[derive(Default)]
pub(super) struct Stored {
    mesh: Option<usize>,
    large_parts: Vec<Node>,
    models: Vec<(Node, StoredModel)>,
}

/// The meshes of large parts, by the address of their triangles and their materials. Each keeps that address taken.
pub(super) type LargeMeshes = HashMap<(*const Mesh, Vec<usize>), (Arc<Mesh>, Option<usize>)>;

impl Stored {
    pub fn new(glb: &mut Glb, large: &mut LargeMeshes, name: &str, figure: &Figure) -> Result<Self, Error> {
        let (mut stored, mut copied) = (Self::default(), 0);
        let mut groups: BTreeMap<usize, (&Material, Vec<Piece>)> = BTreeMap::new();
        // No node can shear, so a sheared part is copied whatever it is.
        let placements: Vec<_> = figure.models.iter().map(|model| Placement::of(model.figure_from_model)).collect();
        for (placed, placement) in
            figure.models.iter().zip(&placements).filter_map(|(it, placement)| Some((it, (*placement)?)))
        {
            let node = Node { name: format!("{name} part {}", placed.part), placement, ..Node::default() };
            stored.models.push((node, StoredModel::new(glb, large, &placed.model, &placed.materials, placed.clip)?));
        }
        for piece in figure.pieces.iter().filter(|piece| piece.model.is_none_or(|model| placements[model].is_none())) {
            let (mesh, material) = (&piece.surface.mesh, &piece.surface.material);
            let (index, vertices) = (glb.material(material), mesh.positions.len());

            match Placement::of(piece.figure_from_surface) {
                Some(placement) if vertices > SMALL_MESH || copied > COPIED_VERTICES => {
                    let key = (Arc::as_ptr(mesh), vec![index]);
                    let name = format!("{name} part {}", piece.part);
                    let shared = match large.get(&key) {
                        Some((_, shared)) => *shared,
                        None => {
                            let primitives = Vec::from_iter(glb.primitive(mesh, material, &[])?);
                            let shared = glb.mesh(&name, primitives);
                            large.insert(key, (mesh.clone(), shared));
                            shared
                        }
                    };
                    stored.large_parts.push(Node { name, placement, mesh: shared, ..Node::default() });
                }
                _ => {
                    copied += vertices;
                    glb.make_sure_of_room(copied * VERTEX_BYTES)?;
                    // Joining would move the colour into the vertices, where it is harder to change.
                    let mut white = piece.clone();
                    white.surface.material.color = Color::WHITE;
                    groups.entry(index).or_insert((material, Vec::new())).1.push(white);
                }
            }
        }
        let mut primitives = Vec::new();
        for (material, pieces) in groups.into_values() {
            let joined = join(&pieces.iter().collect::<Vec<_>>());
            primitives.extend(glb.primitive(&joined.surface.mesh, material, &[])?);
        }
        stored.mesh = glb.mesh(name, primitives);
        Ok(stored)
    }

    /// Adds the node, showing this figure.
    pub fn place(&self, glb: &mut Glb, mut node: Node) -> Result<usize, Error> {
        node.mesh = self.mesh;
        for part in &self.large_parts {
            node.children.push(glb.node(part)?);
        }
        for (part, model) in &self.models {
            let children = model.place(glb)?;
            node.children.push(glb.node(&Node { children, ..part.clone() })?);
        }
        glb.node(&node)
    }
}
