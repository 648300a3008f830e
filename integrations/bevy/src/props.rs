//! The props that stand in the scene, and those that have been collected.

use std::collections::{BTreeSet, HashMap};

use bevy::ecs::entity::EntityHashMap;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use chunkwright_core::project::Properties;
use chunkwright_core::registry::{PropIndex, Registry};
use chunkwright_core::track::Handle;
use serde::{Deserialize, Serialize};

use crate::convert::narrow;
use crate::pool::{Pool, Subject};
use crate::{Collectible, Enemy, HitBox, Kind, Obstacle, Prop, Run, Scenery};

/// Where a prop stands, in terms that outlast its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Spot {
    /// A chunk, and a position among its spawns.
    Track(Handle, usize),
    /// X and Z in the world, in micrometres.
    Terrain(i64, i64),
    /// A column and a row, and a position among that tile's spawn points.
    Tile(i64, i64, usize),
}

#[derive(Default)]
pub struct Props {
    pub collected: BTreeSet<Spot>,
    entities: HashMap<Spot, Entity>,
    spots: EntityHashMap<Spot>,
    /// Collected, and not yet back in the pool.
    leaving: Vec<Entity>,
}

/// A prop that is due to appear.
pub struct Placing<'a> {
    pub spot: Spot,
    pub prop: PropIndex,
    pub on: Entity,
    pub transform: Transform,
    pub point: Option<&'a Properties>,
}

impl Props {
    pub fn without(collected: BTreeSet<Spot>) -> Self {
        Self { collected, ..default() }
    }

    pub fn place(&mut self, pool: &mut Pool, registry: &Registry, placing: Placing) {
        let Placing { spot, prop, on, transform, point } = placing;
        if self.collected.contains(&spot) {
            return;
        }
        let (kind, bounds) = (registry.prop(prop).kind, registry.prop(prop).hit_box());
        let hit_box = HitBox(Aabb3d { min: narrow(bounds.min).into(), max: narrow(bounds.max).into() });
        let (id, point_properties) = (registry.prop_id(prop).clone(), point.cloned().unwrap_or_default());
        let (subject, common) = (Subject::Prop(prop), (Prop { id, kind, on, point_properties }, hit_box, transform));
        // All in one insertion, so that an observer of any of them finds the rest.
        let entity = match kind {
            Kind::Obstacle => pool.take(registry, subject, (common, Obstacle)),
            Kind::Collectible => pool.take(registry, subject, (common, Collectible)),
            Kind::Enemy => pool.take(registry, subject, (common, Enemy)),
            _ => pool.take(registry, subject, (common, Scenery)),
        };
        self.entities.insert(spot, entity);
        self.spots.insert(entity, spot);
    }

    pub fn at(&self, spot: Spot) -> Option<Entity> {
        self.entities.get(&spot).copied()
    }

    /// What it stood on has gone. Terrain and tiles come back, so what was collected there is remembered.
    pub fn remove(&mut self, pool: &mut Pool, spot: Spot) {
        if let Some(entity) = self.entities.remove(&spot) {
            self.spots.remove(&entity);
            pool.give_back(entity);
        }
        if let Spot::Track(..) = spot {
            self.collected.remove(&spot);
        }
    }

    pub fn collect(&mut self, entity: Entity) -> bool {
        let Some(spot) = self.spots.remove(&entity) else { return false };
        self.entities.remove(&spot);
        self.collected.insert(spot);
        self.leaving.push(entity);
        true
    }
}

/// Takes the collected props out of the scene. One that the game has despawned counts as collected.
pub fn put_away(
    mut run: ResMut<Run>,
    mut pool: Pool,
    mut removed: RemovedComponents<Prop>,
    live: Query<(), With<Prop>>,
) {
    let Some(session) = &mut run.session else { return };
    for entity in removed.read().filter(|&entity| !live.contains(entity)) {
        session.props.collect(entity);
    }
    session.props.leaving.drain(..).for_each(|entity| pool.give_back(entity));
}
