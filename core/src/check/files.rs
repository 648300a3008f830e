//! The models and textures that parts name, as they were when last asked for.

use std::collections::HashMap;
use std::sync::Arc;

use super::Assets;
use super::findings::Findings;
use super::solids::{Solid, Solids};
use crate::mesh::{Form, Mesh, PlacedPart};
use crate::problem::{Code, Element};
use crate::project::{AssetPath, Part, Shape};

pub(super) const RELINK: &str = "Restore the file, or relink it.";

pub(super) type Loaded = Result<Arc<Mesh>, String>;

#[derive(Debug, Default)]
pub(super) struct Files {
    models: HashMap<AssetPath, Loaded>,
    textures: HashMap<AssetPath, Result<(), String>>,
    solids: Solids,
}

pub(super) fn is_same_model(a: &Loaded, b: &Loaded) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

/// Why a model or texture cannot be used. A Windows path such as "models\road.glb" parses, but not as it was meant.
pub(super) fn unusable(what: &str, path: &AssetPath, cause: &str, cure: &str) -> String {
    let letter = |escaped| {
        ['\0', '\x08', '\t', '\n', '\x0c', '\r'].into_iter().zip("0btnfr".chars()).find(|pair| pair.0 == escaped)
    };
    let with = |slash: char| -> String {
        path.as_str().chars().flat_map(|own| letter(own).map_or(vec![own], |(_, letter)| vec![slash, letter])).collect()
    };
    match (with('\\'), with('/')) {
        (typed, meant) if typed != meant => {
            format!("the {what} \"{typed}\" cannot be used: its backslash is read as an escape. Write \"{meant}\".")
        }
        _ => format!("the {what} \"{path}\" cannot be used: {cause}. {cure}"),
    }
}

impl Files {
    /// Asks for each file again. If one has changed, it forgets them all and returns true.
    pub fn refresh(&mut self, assets: &dyn Assets) -> bool {
        let has_changed = self.models.iter().any(|(path, known)| !is_same_model(known, &assets.model(path)))
            || self.textures.iter().any(|(path, known)| *known != assets.texture(path));
        if has_changed {
            *self = Self::default();
        }
        has_changed
    }

    pub fn model(&mut self, path: &AssetPath, assets: &dyn Assets) -> &Loaded {
        self.models.entry(path.clone()).or_insert_with(|| assets.model(path))
    }

    /// `None` where the part has no triangles.
    pub fn solid(&mut self, part: &PlacedPart, assets: &dyn Assets) -> Option<Arc<Solid>> {
        match &part.form {
            Form::Swept(mesh) => Solid::new(mesh.clone()),
            &Form::Primitive(primitive) => self.solids.of_primitive(primitive),
            Form::Model(path) => {
                let mesh = self.model(path, assets).as_ref().ok()?.clone();
                self.solids.of_model(mesh)
            }
        }
    }

    /// Reports the files of the part at that position that cannot be read.
    pub fn check(&mut self, position: usize, part: &Part, assets: &dyn Assets, found: &mut Findings<'_>) {
        found.element = Some(Element::Part(position));
        if let Shape::Model { path } = &part.shape
            && let Err(cause) = self.model(path, assets)
        {
            let (code, cure) = match assets.is_too_large(path) {
                true => (Code::OverLimit, "Simplify it, or split it."),
                false => (Code::MissingModel, RELINK),
            };
            found.add(code, || unusable("model", path, cause, cure));
        }
        for path in part.images() {
            if let Err(cause) = self.textures.entry(path.clone()).or_insert_with(|| assets.texture(path)) {
                found.add(Code::MissingTexture, || unusable("texture", path, cause, RELINK));
            }
        }
    }
}
