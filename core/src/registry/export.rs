//! A registry as a game gets it.

use std::collections::HashSet;
use std::sync::Arc;

use super::Registry;
use crate::file::bare_json;
use crate::project::{ChunkId, Kind, Level, Part, Project, PropId, Shape, Subject, Table, Thread, Tile};
use crate::random::digest;

impl Registry {
    /// The project with only what a game needs: footprints are written out, so that no model has
    /// to be read, and notes, pinned seeds and unused chunks and props are gone.
    ///
    /// It gives the same runs. Save it with [`file::to_ron`](crate::file::to_ron) or
    /// [`file::to_json`](crate::file::to_json).
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn export(&self) -> Project {
        let mut export = Project::clone(&self.project);
        for (chunk, compiled) in export.chunks.values_mut().zip(&self.compiled_chunks) {
            Arc::make_mut(chunk).footprint.clone_from(&compiled.geometry.volumes);
        }
        let used = Used::in_project(&self.project);
        export.chunks.retain(|id, _| used.chunks.contains(id));
        export.props.retain(|id, _| used.props.contains(id));
        export.seeds.clear();
        if self.height_samples.is_some() {
            export.terrain = self.terrain();
        }
        (export.game, export.players) = Default::default();
        export.registry.values_mut().for_each(|entry| entry.locked = false);
        strip_remarks(&mut export);
        export
    }

    /// A hash of all that decides an endless run. A project and its export have the same.
    pub(crate) fn run_hash(&self) -> u64 {
        *self.run_hash.get_or_init(|| self.hash_run())
    }

    fn hash_run(&self) -> u64 {
        let Project { mut run, runner, mut props, mut chunks, mut registry, mut bands, pacing, mut themes, .. } =
            self.export();
        themes.values_mut().for_each(|theme| theme.look = None);
        run.origin_shift = 0.0;
        bands.iter_mut().for_each(|band| band.name.clear());
        for prop in props.values_mut().map(Arc::make_mut) {
            (prop.parts, prop.properties) = Default::default();
        }
        for chunk in chunks.values_mut().map(Arc::make_mut) {
            chunk.parts.retain(|part| matches!(part.shape, Shape::Chunk { .. }));
            chunk.parts.iter_mut().for_each(|part| (part.material, part.animation) = Default::default());
            chunk.properties = Default::default();
            chunk.spawn_points.iter_mut().for_each(|point| point.properties = Default::default());
        }
        registry.values_mut().for_each(|entry| entry.properties = Default::default());
        let text = bare_json(
            &Project {
                run,
                runner,
                props,
                chunks,
                registry,
                bands,
                pacing,
                themes,
                terrain: self.followed_terrain(),
                ..Project::default()
            }
            .as_written(),
        );
        digest(0, text.bytes().filter(|byte| !byte.is_ascii_whitespace()))
    }

    /// A hash of that, and of all that decides a run through those levels.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn run_hash_with<'a>(&self, levels: impl Iterator<Item = &'a Level>) -> u64 {
        let plain = |level: &Level| Level { notes: String::new(), properties: Default::default(), ..level.clone() };
        let levels: Vec<_> = levels.map(plain).collect();
        let palette = (!levels.is_empty()).then_some(&self.project.palette);
        digest(self.run_hash(), serde_json::to_vec(&(levels, palette)).expect("JSON can hold levels"))
    }

    /// A hash of all that a saved run refers to: also the palette, and the positions that indices stand for.
    pub(crate) fn save_hash(&self) -> u64 {
        *self.save_hash.get_or_init(|| {
            let Project { chunks, props, palette, .. } = &*self.project;
            let names = (chunks.keys().collect::<Vec<_>>(), props.keys().collect::<Vec<_>>(), palette);
            digest(self.run_hash(), serde_json::to_vec(&names).expect("JSON can hold names"))
        })
    }
}

/// The chunks and props that some generator can place.
struct Used<'a> {
    project: &'a Project,
    chunks: HashSet<&'a ChunkId>,
    props: HashSet<&'a PropId>,
    whole_kinds: HashSet<Kind>,
    unvisited: Vec<&'a [Part]>,
}

impl<'a> Used<'a> {
    fn in_project(project: &'a Project) -> Self {
        let mut used = Self {
            project,
            chunks: HashSet::new(),
            props: HashSet::new(),
            whole_kinds: HashSet::new(),
            unvisited: Vec::new(),
        };
        let patterns = project.registry.values().flat_map(|entry| entry.patterns.keys());
        project.track_chunks().chain(patterns).for_each(|id| used.add_chunk(id));
        let swapped = project.themes.values().flat_map(|theme| theme.swaps.iter().flat_map(<[_; 2]>::from));
        swapped.chain(project.pacing.drops.iter().map(|drop| &drop.prop)).for_each(|id| used.add_prop(id));
        let tiles = project.tile_sets.values().flat_map(|set| set.tiles.values());
        tiles.flat_map(Tile::chunks).for_each(|id| used.add_chunk(id));
        let coded =
            Thread::PROPS.into_iter().filter_map(|thread| project.palette.props(thread)).flat_map(Table::values);
        let details = project.levels.values().flat_map(|level| level.details.values());
        let frozen = details.flat_map(|detail| detail.frozen.iter().flatten()).map(|frozen| &frozen.prop);
        coded.chain(frozen).for_each(|id| used.add_prop(id));
        let scattered = project.terrain.biomes.iter().flat_map(|biome| &biome.scatter);
        scattered.for_each(|rule| used.add_prop(&rule.prop));
        for landmark in &project.terrain.landmarks {
            match &landmark.subject {
                Subject::Chunk(id) => used.add_chunk(id),
                Subject::Prop(id) => used.add_prop(id),
            }
        }
        while let Some(parts) = used.unvisited.pop() {
            for part in parts {
                if let Shape::Chunk { id } = &part.shape {
                    used.add_chunk(id);
                }
            }
        }
        used
    }

    fn add_chunk(&mut self, id: &'a ChunkId) {
        let project = self.project;
        let Some(chunk) = project.chunks.get(id).filter(|_| self.chunks.insert(id)) else { return };
        self.unvisited.push(&chunk.parts);
        for point in &chunk.spawn_points {
            point.props.iter().for_each(|id| self.add_prop(id));
            if point.props.is_empty() && self.whole_kinds.insert(point.kind) {
                let of_kind = project.props.iter().filter(|(_, prop)| prop.kind == point.kind && !prop.named_only);
                of_kind.for_each(|(id, _)| self.add_prop(id));
            }
        }
    }

    fn add_prop(&mut self, id: &'a PropId) {
        if let Some(prop) = self.project.props.get(id).filter(|_| self.props.insert(id)) {
            self.unvisited.push(&prop.parts);
        }
    }
}

fn strip_remarks(project: &mut Project) {
    let mut notes = vec![&mut project.notes, &mut project.run.notes, &mut project.runner.notes];
    notes.push(&mut project.terrain.notes);
    notes.extend(project.character.iter_mut().map(|character| &mut character.part.notes));
    for set in project.tile_sets.values_mut().map(Arc::make_mut) {
        notes.push(&mut set.notes);
        notes.extend(set.tiles.values_mut().map(|tile| &mut tile.notes));
    }
    notes.extend(project.registry.values_mut().map(|entry| &mut entry.notes));
    notes.extend(project.levels.values_mut().map(|level| &mut Arc::make_mut(level).notes));
    notes.extend(project.playlists.values_mut().map(|playlist| &mut playlist.notes));
    notes.extend(project.themes.values_mut().map(|theme| &mut theme.notes));
    notes.extend(project.bands.iter_mut().map(|band| &mut band.notes));
    for prop in project.props.values_mut().map(Arc::make_mut) {
        notes.push(&mut prop.notes);
        notes.extend(prop.parts.iter_mut().map(|part| &mut part.notes));
    }
    for chunk in project.chunks.values_mut().map(Arc::make_mut) {
        chunk.tags.clear();
        notes.extend([&mut chunk.notes, &mut chunk.entry.notes]);
        notes.extend(chunk.exits.iter_mut().map(|exit| &mut exit.notes));
        notes.extend(chunk.parts.iter_mut().map(|part| &mut part.notes));
        notes.extend(chunk.spawn_points.iter_mut().map(|point| &mut point.notes));
        notes.extend(chunk.gaps.iter_mut().map(|gap| &mut gap.notes));
    }
    notes.into_iter().for_each(String::clear);
}
