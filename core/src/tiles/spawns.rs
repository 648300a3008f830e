//! Which props stand in a tile: a pure function of the seed and the cell.

use glam::{DMat3, DQuat, DVec3, I64Vec2};

use super::Rules;
use crate::math::Pose;
use crate::project::Kind;
use crate::random::{Random, Stream};
use crate::registry::{PropIndex, Registry};

/// A prop on a spawn point of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileSpawn {
    /// Which prop.
    pub prop: PropIndex,
    /// Its kind.
    pub kind: Kind,
    /// Its spawn point's position among the chunk's own points and then those of nested chunks.
    pub point: usize,
    /// Where it stands. In a mirrored tile it is moved, but not mirrored itself.
    pub world_from_prop: Pose,
    /// The factor on its size.
    pub scale: f64,
}

impl Registry {
    /// The props of the variant in that cell of a grid or an endless world. A tile of several cells has them all in
    /// the one that [is drawn](super::Variant::is_drawn).
    ///
    /// `always` and scenery points are filled, and others by their `chance`. Difficulty plays no part.
    pub fn tile_spawns(&self, rules: &Rules, variant: usize, cell: I64Vec2, seed: u64) -> Vec<TileSpawn> {
        let own = &rules.variants()[variant];
        let Some(chunk) = self.find_chunk(own.chunk.as_str()).filter(|_| own.is_drawn()) else { return Vec::new() };
        let (prefab, world_from_chunk) = (self.prefab(chunk), rules.world_from_chunk(variant, cell));
        let random = |purpose: u64, index: usize| {
            Random::new(seed, Stream::TileSpawns, &[cell.x as u64, cell.y as u64, purpose, index as u64])
        };
        let mut points: Vec<u32> =
            prefab.kinds.iter().flat_map(|kind| kind.always.iter().chain(&kind.counted)).copied().collect();
        for (index, group) in prefab.groups.iter().enumerate() {
            let picked = random(0, index).weighted(group.weights.iter().copied(), group.weights.iter().sum());
            points.extend(picked.iter().flat_map(|&variant| &group.variants[variant]));
        }
        points.sort_unstable();
        let fill = |position: u32| {
            let (point, random) = (&prefab.points[position as usize], &mut random(1, position as usize));
            if random.unit() >= point.chance && !point.is_certain_in_tiles {
                return None;
            }
            let weights = point.choices.props.iter().map(|choice| choice.weight);
            let prop = point.choices.props[random.weighted(weights.clone(), weights.sum())?].prop;
            let placement = point.jittered(self.geometry(chunk), false, random);
            let placed = world_from_chunk * placement.chunk_from_prop.to_affine();
            let unmirrored =
                placed.matrix3 * DMat3::from_diagonal(DVec3::new(placed.matrix3.determinant().signum(), 1.0, 1.0));
            let world_from_prop = Pose::new(placed.translation, DQuat::from_mat3(&unmirrored).normalize());
            Some(TileSpawn {
                prop,
                kind: point.kind,
                point: position as usize,
                world_from_prop,
                scale: placement.scale,
            })
        };
        points.into_iter().filter_map(fill).collect()
    }
}
