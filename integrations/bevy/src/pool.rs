//! Entities that are used again and again.

use std::collections::HashMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use chunkwright_core::registry::{ChunkIndex, PropIndex, Registry};

use crate::{BlinkedAway, Chunk, Collectible, Enemy, HitBox, Landmark, Obstacle, Prop, Properties, Scenery, Tile};

/// What a pooled entity is, for as long as it exists.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Chunk(ChunkIndex),
    MirroredChunk(ChunkIndex),
    Prop(PropIndex),
}

type OnlyWhileLive =
    (Chunk, Tile, Landmark, Prop, HitBox, Properties, BlinkedAway, Obstacle, Collectible, Enemy, Scenery);

#[derive(Resource, Default)]
pub struct Stock {
    live: EntityHashMap<Subject>,
    idle: HashMap<Subject, Vec<Entity>>,
}

/// The game may despawn any of its entities at any time.
#[derive(SystemParam)]
pub struct Pool<'w, 's> {
    pub commands: Commands<'w, 's>,
    stock: ResMut<'w, Stock>,
}

impl Pool<'_, '_> {
    pub fn take(&mut self, registry: &Registry, subject: Subject, components: impl Bundle) -> Entity {
        let (name, properties) = match subject {
            Subject::Chunk(chunk) | Subject::MirroredChunk(chunk) => {
                (registry.chunk_id(chunk).as_str(), registry.chunk_properties(chunk))
            }
            Subject::Prop(prop) => (registry.prop_id(prop).as_str(), registry.prop_properties(prop)),
        };
        let idle = self.stock.idle.entry(subject).or_default();
        let reused = std::iter::from_fn(|| idle.pop()).find(|&entity| self.commands.get_entity(entity).is_ok());
        let entity = reused.unwrap_or_else(|| self.commands.spawn((subject, Name::new(name.to_owned()))).id());
        #[cfg(feature = "render")]
        let components = (components, Visibility::Inherited);
        self.commands.entity(entity).try_insert((components, Properties(properties.clone())));
        self.stock.live.insert(entity, subject);
        entity
    }

    pub fn give_back(&mut self, entity: Entity) {
        let Some(subject) = self.stock.live.remove(&entity) else { return };
        let Ok(mut commands) = self.commands.get_entity(entity) else { return };
        commands.try_remove::<OnlyWhileLive>();
        #[cfg(feature = "render")]
        commands.try_insert(Visibility::Hidden);
        self.stock.idle.entry(subject).or_default().push(entity);
    }

    pub fn give_all_back(&mut self) {
        for entity in Vec::from_iter(self.stock.live.keys().copied()) {
            self.give_back(entity);
        }
    }

    /// For a new registry, to which the subjects mean nothing.
    pub fn despawn_all(&mut self) {
        let Stock { live, idle } = std::mem::take(&mut *self.stock);
        for entity in live.keys().copied().chain(idle.into_values().flatten()) {
            self.despawn(entity);
        }
    }

    pub fn despawn(&mut self, entity: Entity) {
        if let Ok(mut commands) = self.commands.get_entity(entity) {
            commands.try_despawn();
        }
    }
}
