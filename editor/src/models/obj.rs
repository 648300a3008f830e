//! Fetches the files of an OBJ model for the core's reader.

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::obj;
use glam::DAffine3;

use super::assemble::Surfaces;
use super::reader::Reader;
use super::texture::{Sampling, from_linear};
use super::{Dependency, Location, Material};

pub(super) fn read(bytes: &[u8], folder: &Location, reader: &mut Reader) -> Result<Surfaces, String> {
    let (mut defined, mut materials) = (Vec::new(), Vec::new());
    for library in libraries(bytes, folder) {
        match reader.bytes(&library.source) {
            Ok(bytes) => defined.extend(obj::materials(&bytes)),
            Err(cause) => reader.warn(format!("the materials in {} are left out: {cause}", library.path.display())),
        }
        for new in &defined[materials.len()..] {
            let texture = new.image().map(|path| reader.dependent_texture(&image(path, &library), Sampling::default()));
            let texture = texture.and_then(|texture| texture.map_err(|warning| reader.warn(warning)).ok());
            let color = from_linear(new.color(texture.is_some()));
            materials.push(Material { color, texture, alpha: new.alpha(), ..Material::default() });
        }
    }
    let mut surfaces = Surfaces::default();
    for surface in obj::surfaces(bytes, &defined).map_err(|error| error.to_string())? {
        let material = surface.material.map(|position| materials[position].clone()).unwrap_or_default();
        surfaces.add(&surface.mesh, DAffine3::IDENTITY, (surface.material, &material))?;
    }
    Ok(surfaces)
}

pub(super) fn dependencies(bytes: &[u8], folder: &Location) -> Vec<Dependency> {
    let mut found = Vec::new();
    for library in libraries(bytes, folder) {
        let images = obj::images(&library.source.read(MODEL_BYTES).unwrap_or_default());
        found.extend(images.iter().map(|path| image(path, &library)));
        found.push(library);
    }
    found
}

fn libraries(model: &[u8], folder: &Location) -> Vec<Dependency> {
    obj::libraries(model).iter().map(|path| Dependency::named(path, folder)).collect()
}

fn image(path: &str, library: &Dependency) -> Dependency {
    Dependency::named(path, &library.source.folder()).seen_from(library)
}
