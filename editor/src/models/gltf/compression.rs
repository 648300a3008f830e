//! Unpacks meshopt's buffer views and Draco's primitives.

use chunkwright_core::limits::MODEL_BYTES;
use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::json::Index;
use gltf::json::mesh::Primitive;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value;

use super::{Document, damaged};

pub(super) fn index<T>(json: &Value) -> Index<T> {
    Index::new(json.as_u64().and_then(|index| index.try_into().ok()).unwrap_or(u32::MAX))
}

/// A primitive that Draco has unpacked, and the ids of its attributes by their names in glTF.
pub(super) struct Draco<'a>(draco_core::Mesh, &'a Value);

impl Document<'_> {
    pub(super) fn meshopt(&self, packed: &Value) -> Result<Vec<u8>, String> {
        let [offset, length, stride, count] =
            ["byteOffset", "byteLength", "byteStride", "count"].map(|key| packed[key].as_u64().unwrap_or(0));
        let bytes = self.slice(index(&packed["buffer"]), offset, length)?;
        self.unpacked_bytes.update(|before| before.saturating_add(stride.max(4).saturating_mul(count)));
        if self.unpacked_bytes.get() > MODEL_BYTES {
            return Err("once unpacked it is over the limit of 1 GiB; simplify it".into());
        }
        let (stride, count, broken) = (stride as usize, count as usize, || damaged("its meshopt data makes no sense"));
        match (packed["mode"].as_str(), stride) {
            (Some("ATTRIBUTES"), 4..=256) if stride.is_multiple_of(4) => {
                let mut words = vec![0_u32; count * stride / 4];
                vertexcodec::decode_vertex_buffer(bytemuck::cast_slice_mut(&mut words), count, stride, bytes)
                    .map_err(|_| broken())?;
                match (packed["filter"].as_str().unwrap_or("NONE"), stride) {
                    ("NONE", _) => {}
                    ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(bytemuck::cast_slice_mut(&mut words)),
                    ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(bytemuck::cast_slice_mut(&mut words)),
                    ("QUATERNION", 8) => vertexfilter::decode_filter_quat(bytemuck::cast_slice_mut(&mut words)),
                    ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
                    ("COLOR", 4) => vertexfilter::decode_filter_color8(bytemuck::cast_slice_mut(&mut words)),
                    ("COLOR", 8) => vertexfilter::decode_filter_color16(bytemuck::cast_slice_mut(&mut words)),
                    _ => return Err(broken()),
                }
                Ok(bytemuck::cast_slice(&words).to_vec())
            }
            (Some(mode), 2 | 4) => {
                let mut indices = vec![0_u32; count];
                match mode {
                    "TRIANGLES" if count.is_multiple_of(3) => indexcodec::decode_index_buffer(&mut indices, bytes),
                    "INDICES" => indexcodec::decode_index_sequence(&mut indices, bytes),
                    _ => return Err(broken()),
                }
                .map_err(|_| broken())?;
                Ok(indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
            }
            _ => Err(broken()),
        }
    }

    /// `None` for a primitive that is not packed. It may be no larger than its accessors have said.
    pub(super) fn draco<'a>(
        &self,
        primitive: &'a Primitive,
        (triangles, vertices): (u64, u64),
    ) -> Result<Option<Draco<'a>>, String> {
        let Some(packed) = primitive.extensions.as_ref().and_then(|all| all.others.get("KHR_draco_mesh_compression"))
        else {
            return Ok(None);
        };
        let most_vertices = vertices.max(3 * triangles);
        let limits = DecodeLimits::default()
            .with_max_faces(triangles.max(vertices))
            .with_max_points(most_vertices)
            .with_max_decoded_bytes(MODEL_BYTES);
        let mut buffer = DecoderBuffer::new(self.view(index(&packed["bufferView"]))?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new().decode(&mut buffer, &mut mesh).map_err(|error| damaged(format_args!("Draco: {error}")))?;
        Ok(Some(Draco(mesh, &packed["attributes"])))
    }
}

impl Draco<'_> {
    pub fn corners(&self) -> Vec<u32> {
        self.0.faces().iter().flatten().map(|corner| corner.0).collect()
    }

    /// Like [`Document::floats`]. `None` where it does not hold the attribute.
    pub fn floats<const N: usize>(&self, name: &str, is_normalized: bool) -> Option<Vec<[f32; N]>> {
        let attribute = self.0.attribute_by_unique_id(self.1[name].as_u64()?.try_into().ok()?)?;
        let largest: f32 = match attribute.data_type() {
            DataType::Int8 if is_normalized => i8::MAX.into(),
            DataType::Uint8 if is_normalized => u8::MAX.into(),
            DataType::Int16 if is_normalized => i16::MAX.into(),
            DataType::Uint16 if is_normalized => u16::MAX.into(),
            _ => 1.0,
        };
        let width = usize::from(attribute.num_components()).clamp(1, N);
        let numbers = attribute.read_f32s(self.0.num_points(), width);
        Some(
            numbers
                .chunks(width)
                .map(|own| std::array::from_fn(|axis| own.get(axis).map_or(1.0, |it| it / largest)))
                .collect(),
        )
    }
}
