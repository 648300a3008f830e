extends RefCounted
## Makes the meshes and materials of a terrain.

## Each as an opaque one and a blended one.
var _materials: Array[Array] = []
var _folder: String


func _init(described: Array, folder: String) -> void:
	_folder = folder
	for each: Dictionary in described:
		var opaque: StandardMaterial3D = _material(each)
		var blended: StandardMaterial3D = opaque.duplicate()
		blended.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		blended.render_priority = _materials.size() - described.size()
		_materials.append([opaque, blended])


func drawn(surface: Dictionary, is_solid: bool) -> MeshInstance3D:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	var names: Dictionary[int, String] = {
		Mesh.ARRAY_VERTEX: "positions",
		Mesh.ARRAY_NORMAL: "normals",
		Mesh.ARRAY_TEX_UV: "uvs",
		Mesh.ARRAY_COLOR: "colors",
		Mesh.ARRAY_INDEX: "indices",
	}
	for slot: int in names:
		arrays[slot] = surface[names[slot]] if len(surface[names[slot]]) > 0 else null
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var material: StandardMaterial3D = _materials[surface.material][1 if surface.is_blended else 0]
	if material.normal_enabled:
		var tool: SurfaceTool = SurfaceTool.new()
		tool.create_from(mesh, 0)
		tool.generate_tangents()
		mesh = tool.commit()
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = material
	if surface.is_blended:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	elif is_solid:
		node.create_trimesh_collision()
	return node


func _material(described: Dictionary) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	var glow: Color = described.glow
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_color = described.color
	material.albedo_texture = _image(described.texture)
	material.metallic = described.metallic
	material.metallic_texture = _image(described.metal_map)
	material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
	material.roughness = described.roughness
	material.roughness_texture = material.metallic_texture
	material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	material.normal_texture = _image(described.normal_map)
	material.normal_enabled = material.normal_texture != null
	material.ao_texture = _image(described.occlusion_map)
	material.ao_enabled = material.ao_texture != null
	material.emission_enabled = glow.a > 0.0
	material.emission = glow
	material.emission_texture = _image(described.glow_map)
	if material.emission_texture:
		material.emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY
	if described.is_crisp:
		material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS
	if not described.is_lit:
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material


## The file itself is newer than its import. An exported game has only the import.
func _image(file: Variant) -> Texture2D:
	var path: String = _folder.path_join(str(file))
	if not file or not FileAccess.file_exists(path):
		return load(path) if file and ResourceLoader.exists(path) else null
	var image: Image = Image.load_from_file(ProjectSettings.globalize_path(path))
	if not image:
		return null
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
