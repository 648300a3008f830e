class_name ChunkwrightPiece
extends Node3D
## A pooled chunk or prop. Its child is the designer's model, or the game's own scene.

## Its chunk or prop.
var item: ChunkwrightItem
## A chunk's entry, or the properties of a prop's spawn point. Null where it has none.
var source: ChunkwrightItem
## Where its chunk starts.
var distance: float
## Shared by a chunk and its props while they are shown.
var chunk_id: int
## A prop's number on its chunk.
var number: int

var _pits: MeshInstance3D


## A hidden piece neither processes nor collides.
func set_shown(is_shown: bool) -> void:
	visible = is_shown
	process_mode = PROCESS_MODE_INHERIT if is_shown else PROCESS_MODE_DISABLED


## Draws those triangles dark, in the place of any drawn before.
func set_pits(points: PackedVector3Array) -> void:
	if _pits:
		_pits.visible = not points.is_empty()
	if points.is_empty():
		return
	if not _pits:
		var dark: StandardMaterial3D = StandardMaterial3D.new()
		dark.albedo_color = Color(0.02, 0.02, 0.03)
		dark.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		dark.cull_mode = BaseMaterial3D.CULL_DISABLED
		_pits = MeshInstance3D.new()
		_pits.material_override = dark
		add_child(_pits)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_pits.mesh = mesh
