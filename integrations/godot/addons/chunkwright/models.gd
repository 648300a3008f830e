extends RefCounted
## Makes the designer's models and their colliders from the files beside an export.

enum Shape { NONE, BOX, CONVEX, TRIANGLES, MODEL }

var _native: ChunkwrightNative
var _folder: String
var _index: Dictionary = {}
var _scenes: Dictionary[String, PackedScene] = {}
## Each item's shapes, each with its name and its transform.
var _shapes: Dictionary[ChunkwrightItem, Array] = {}


func _init(native: ChunkwrightNative, folder: String) -> void:
	_native = native
	_folder = folder
	var index_file: String = folder.path_join("meshes/meshes.json")
	if FileAccess.file_exists(index_file):
		var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(index_file))
		_index = parsed if parsed is Dictionary else {}


## With the game's own scene, or else with the designer's model.
func piece(item: ChunkwrightItem, own: PackedScene, is_solid: bool) -> ChunkwrightPiece:
	var made: ChunkwrightPiece = ChunkwrightPiece.new()
	made.item = item
	var children: Array[Node] = [own.instantiate() if own else model(item)]
	if is_solid and not own:
		children.append(body(item))
	for child: Node in children:
		if child:
			made.add_child(child)
	return made


## Null where its file is missing.
func model(item: ChunkwrightItem) -> Node:
	var is_chunk: bool = item.table == ChunkwrightItem.Table.CHUNK
	var files: Dictionary = _index.get("chunks" if is_chunk else "props", {})
	var file: String = files.get(item.name, "")
	var node: Node = _instance("meshes".path_join(file)) if file else null
	if not node:
		return null
	for player: AnimationPlayer in node.find_children("*", "AnimationPlayer"):
		for clip: String in player.get_animation_list().slice(0, 1):
			player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
			player.autoplay = clip
	return node


## A body for a chunk, an obstacle or an enemy, and an area for a collectible. Null for scenery.
func body(item: ChunkwrightItem) -> CollisionObject3D:
	if item.kind == ChunkwrightItem.Kind.SCENERY:
		return null
	if item not in _shapes:
		_shapes[item] = _native.parts(item.table, item.index).map(_shaped)
	var holder: CollisionObject3D
	if item.kind == ChunkwrightItem.Kind.COLLECTIBLE:
		holder = Area3D.new()
	else:
		holder = StaticBody3D.new()
	holder.name = "Body"
	for shaped: Dictionary in _shapes[item]:
		if shaped.shape:
			var collider: CollisionShape3D = CollisionShape3D.new()
			collider.shape = shaped.shape
			collider.transform = shaped.transform
			collider.name = shaped.name if shaped.name else "Part"
			holder.add_child(collider, true)
	return holder


func _shaped(part: Dictionary) -> Dictionary:
	var shaped: Dictionary = {"name": part.name, "transform": Transform3D.IDENTITY, "shape": null}
	var points: PackedVector3Array = part.points
	match part.shape:
		Shape.BOX:
			var box: BoxShape3D = BoxShape3D.new()
			box.size = part.size
			shaped.merge({"shape": box, "transform": part.transform}, true)
		Shape.CONVEX:
			var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
			hull.points = points
			shaped.shape = hull
		Shape.TRIANGLES:
			# Godot's triangles run clockwise.
			points.reverse()
			shaped.shape = _triangles(points)
		Shape.MODEL:
			var file: String = part.model
			var placement: Transform3D = part.transform
			var size: Vector3 = part.size
			var node: Node = _instance(file)
			if node:
				shaped.shape = _triangles(_faces(node, placement.scaled_local(size)))
				node.free()
	return shaped


func _triangles(points: PackedVector3Array) -> ConcavePolygonShape3D:
	var shape: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	shape.set_faces(points)
	return shape


func _faces(node: Node, outer: Transform3D) -> PackedVector3Array:
	var placement: Transform3D = outer * (node as Node3D).transform if node is Node3D else outer
	var faces: PackedVector3Array = []
	if node is MeshInstance3D:
		faces = placement * (node as MeshInstance3D).mesh.get_faces()
	for child: Node in node.get_children():
		faces.append_array(_faces(child, placement))
	return faces


func _instance(file: String) -> Node:
	if file not in _scenes:
		_scenes[file] = _read(_folder.path_join(file))
	return _scenes[file].instantiate() if _scenes[file] else null


func _read(path: String) -> PackedScene:
	var root: Node = _root_of(path)
	if not root:
		return null
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		for drawn: MeshInstance3D in root.find_children("*", "MeshInstance3D"):
			drawn.mesh = _in_srgb(drawn.mesh)
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## The file itself is newer than its import. An exported game has only the import.
func _root_of(path: String) -> Node:
	if not FileAccess.file_exists(path):
		return (load(path) as PackedScene).instantiate() if ResourceLoader.exists(path) else null
	var document: GLTFDocument = GLTFDocument.new()
	var state: GLTFState = GLTFState.new()
	return document.generate_scene(state) if document.append_from_file(path, state) == OK else null


## The Compatibility renderer takes glTF's linear vertex colours for sRGB, which darkens them.
func _in_srgb(mesh: Mesh) -> ArrayMesh:
	var converted: ArrayMesh = ArrayMesh.new()
	for surface: int in mesh.get_surface_count():
		var arrays: Array = mesh.surface_get_arrays(surface)
		if arrays[Mesh.ARRAY_COLOR]:
			var colors: PackedColorArray = arrays[Mesh.ARRAY_COLOR]
			for vertex: int in colors.size():
				colors[vertex] = colors[vertex].linear_to_srgb()
			arrays[Mesh.ARRAY_COLOR] = colors
		converted.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		converted.surface_set_material(surface, mesh.surface_get_material(surface))
	return converted
