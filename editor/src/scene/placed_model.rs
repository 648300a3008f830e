//! A model in a figure, whose nodes are kept because they have names or move.

use std::sync::{Arc, Mutex, PoisonError};

use glam::DAffine3;

use crate::models::{Material, Model, Surface};

/// The position of a clip, and the seconds into it. `None`: at rest.
type Moment = Option<(usize, f32)>;
/// Each surface with its transform into the figure.
type Pose = Arc<[(Surface, DAffine3)]>;

#[derive(Debug)]
pub struct PlacedModel {
    pub model: Arc<Model>,
    /// For each of the model's surfaces, as the part has dressed it.
    pub materials: Vec<Material>,
    pub figure_from_model: DAffine3,
    /// The index of the chunk's or prop's own part that it comes from.
    pub part: usize,
    /// The position of the clip that plays.
    pub clip: Option<usize>,
    /// All placings show the same moment, so they share its skinned meshes.
    pub(super) last: Mutex<Option<(Moment, Pose)>>,
}

impl PlacedModel {
    /// The clip that plays, and how far it is into a round after so many seconds.
    pub fn moment(&self, seconds: Option<f64>) -> Moment {
        let (clip, seconds) = self.clip.zip(seconds)?;
        Some((clip, seconds.rem_euclid(self.model.hierarchy.clips[clip].seconds.into()) as f32))
    }

    pub fn pose(&self, moment: Moment) -> Pose {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| *known != moment);
        let pose = || {
            let hierarchy = &self.model.hierarchy;
            let posed = hierarchy.posed(moment.map(|(clip, seconds)| (&hierarchy.clips[clip], seconds))).into_iter();
            let dressed = posed.map(|(patch, mesh, model_from_mesh)| {
                (
                    Surface { mesh, material: self.materials[patch.surface].clone() },
                    self.figure_from_model * model_from_mesh,
                )
            });
            (moment, dressed.collect())
        };
        last.get_or_insert_with(pose).1.clone()
    }
}
