//! Fetches the files of an OBJ model for the core's reader.

use chunkwright_core::limits::MODEL_BYTES;
use chunkwright_core::obj;

use super::assemble::{BAD_NORMALS, Found, MAX_TRIANGLES, TOO_LARGE};
use super::hierarchy::Patch;
use super::reader::Reader;
use super::{Dependency, Image, Location, Map, Material, Node, Shading, Texture, Wrap};

pub(super) fn read(bytes: &[u8], folder: &Location, reader: &mut Reader) -> Result<Found, String> {
    let (mut defined, mut homes) = (Vec::new(), Vec::new());
    for library in libraries(bytes, folder) {
        match reader.bytes(&library.source) {
            Ok(bytes) => defined.extend(obj::materials(&bytes)),
            Err(cause) => reader.warn(format!("the materials in {} are left out: {cause}", library.path.display())),
        }
        homes.resize(defined.len(), library);
    }
    let (mut found, mut node) = (Found::default(), Node::at_origin());
    for surface in obj::surfaces(bytes, &defined).map_err(|error| error.to_string())? {
        if surface.bad_normals > 0 {
            reader.warn(BAD_NORMALS.into());
        }
        found.materials.extend(surface.material.map(|at| (at + 1, material(&defined[at], &homes[at], reader))));
        node.patches.push(Patch::new(surface.mesh, surface.material.map_or(0, |at| at + 1), Vec::new(), reader)?);
    }
    if node.patches.iter().map(|patch| patch.mesh.triangles().len() as u64).sum::<u64>() > MAX_TRIANGLES {
        return Err(TOO_LARGE.into());
    }
    found.hierarchy.nodes.push(node);
    Ok(found)
}

fn material(source: &obj::Material, library: &Dependency, reader: &mut Reader) -> Material {
    let mut read = |map: &Option<obj::Map>| reader.dependent_image(&image(&map.as_ref()?.path, library));
    let placed = |image: Option<_>, maps: &[&Option<obj::Map>]| {
        let map = maps.iter().find_map(|map| map.as_ref())?;
        let texture = Texture::new(image?, if map.clamps { Wrap::Clamp } else { Wrap::Repeat });
        Some(Map { texture, strength: map.strength, takes_second_uvs: source.takes_second_uvs(map) })
    };
    let colors = read(&source.color_map);
    let color = source.color(colors.is_some());
    let base =
        placed(Image::packed(colors, &[(3, read(&source.opacity_map))]), &[&source.color_map, &source.opacity_map]);
    let metal = Image::packed(None, &[(1, read(&source.roughness_map)), (2, read(&source.metallic_map))]);
    let glow = placed(read(&source.emission_map), &[&source.emission_map]);
    let shading = Shading {
        name: source.name.clone(),
        metallic: source.metallic,
        roughness: source.roughness,
        emission: if glow.is_some() == source.emission_map.is_some() {
            source.emission.into()
        } else {
            Default::default()
        },
        maps: [
            placed(read(&source.bump_map).and_then(Image::bumps), &[&source.bump_map]),
            placed(metal, &[&source.roughness_map, &source.metallic_map]),
            None,
            glow,
        ],
        ..Shading::default()
    };
    Material { alpha: source.alpha(), ..Material::new(color, base.map(|map| map.texture), shading) }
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
