//! Which format version a project needs.

use super::field::is_default;
use super::{
    Chunk, Detail, Entry, FrozenProp, GameCamera, Part, Project, Prop, Shape, SpawnPoint, Terrain, TileSet, Top,
};

impl Project {
    /// It, with the lowest version that holds it, so that as many editors and games open it as can.
    pub(crate) fn as_written(&self) -> Self {
        let mut details = self.levels.values().flat_map(|level| level.details.values());
        let needs_second = self.runner.physics.is_some()
            || self.character.is_some()
            || self.game.is_some()
            || !self.players.is_empty()
            || self.levels.values().any(|level| !level.properties.is_empty())
            || self.look.framing.is_some()
            || self.look.camera == GameCamera::Flat
            || is_new_terrain(&self.terrain)
            || self.tile_sets.values().any(|set| is_new_tile_set(set))
            || self.run.clear_collectibles
            || self.run.heights.is_some()
            || !self.themes.is_empty()
            || !self.pacing.themes.is_empty()
            || !self.pacing.drops.is_empty()
            || self.props.values().any(|prop| is_new_prop(prop))
            || self.chunks.values().any(|chunk| is_new_chunk(chunk))
            || self.registry.values().any(is_new_entry)
            || details.any(|detail| is_new_detail(detail));
        Self { version: if needs_second { 2 } else { 1 }, ..self.clone() }
    }
}

fn is_new_terrain(terrain: &Terrain) -> bool {
    !is_default(&terrain.surface.material)
        || terrain.horizon != 0.0
        || terrain.heightmap.is_some()
        || terrain.under_run.fill
        || terrain.under_run.follow.is_some()
        || !terrain.paint.is_empty()
        || !terrain.landmarks.is_empty()
        || terrain.coverings().next().is_some()
        || terrain.biomes.iter().flat_map(|biome| &biome.scatter).any(|rule| rule.spacing != 0.0)
}

fn is_new_tile_set(TileSet { tiles, grid, .. }: &TileSet) -> bool {
    tiles.values().any(|tile| tile.count.is_some() || tile.size != glam::UVec2::ONE)
        || !grid.apart.is_empty()
        || !grid.locks.is_empty()
        || grid.site.is_some()
        || grid.pins.iter().any(|pin| pin.locked || pin.after.is_some())
}

fn is_new_prop(prop: &Prop) -> bool {
    prop.top != Top::Deadly || prop.motion.is_some() || prop.named_only || prop.parts.iter().any(is_new_part)
}

fn is_new_chunk(chunk: &Chunk) -> bool {
    let is_new = |point: &SpawnPoint| {
        !point.properties.is_empty()
            || point.phase.is_some()
            || point.lane.is_some()
            || point.scale != 1.0
            || !point.jitter.is_none()
    };
    chunk.trusted || chunk.follows_parts || chunk.spawn_points.iter().any(is_new) || chunk.parts.iter().any(is_new_part)
}

fn is_new_part(part: &Part) -> bool {
    !is_default(&part.material) || !is_default(&part.animation) || matches!(part.shape, Shape::Sprite { .. })
}

fn is_new_entry(entry: &Entry) -> bool {
    entry.locked
        || !entry.properties.is_empty()
        || !entry.patterns.is_empty()
        || entry.mirror != 0.0
        || !entry.themes.is_empty()
}

fn is_new_detail(detail: &Detail) -> bool {
    let is_new = |frozen: &FrozenProp| frozen.phase != 0.0 || frozen.scale != 1.0;
    detail.gaps.is_some() || detail.theme.is_some() || detail.frozen.iter().flatten().any(is_new)
}
