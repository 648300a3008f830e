class_name ChunkwrightWorld
extends Node3D
## Keeps the terrain or the tiles of a Chunkwright export built around a node.

signal shown(piece: ChunkwrightPiece)
signal failed(message: String)

enum Kind { UNDER_RUN, TERRAIN, TILE_GRID, TILE_WORLD }
enum Change { SHOWN, MOVED, HIDDEN }

const Ground := preload("ground.gd")
const Models := preload("models.gd")

## With one, it uses that track's export and origin, and fits the ground to its chunks.
@export var track: ChunkwrightTrack
## Used where there is no track.
@export_file("*.json", "*.ron") var file: String = "res://chunkwright/track.json"
@export var kind: Kind = Kind.UNDER_RUN
@export var tile_set: String = ""
@export var tile_seed: int = 0
## What the world is built around. Without one, that is the camera.
@export var focus: Node3D
## Gives the near ground, chunks and props their collision shapes.
@export var colliders: bool = false
## How many blocks of each sort a frame may build.
@export_range(1, 64) var budget: int = 2
## The game's own scenes, each in the place of the chunk of that name.
@export var chunk_scenes: Dictionary[String, PackedScene] = {}
## Likewise for props.
@export var prop_scenes: Dictionary[String, PackedScene] = {}

var _native: ChunkwrightNative
var _models: Models
var _ground: Ground
var _items: Array[Array] = []
var _blocks: Dictionary[int, Node3D] = {}


func _ready() -> void:
	# After the track, whose origin may shift in this frame.
	process_priority = 1


func _process(_delta: float) -> void:
	var around: Node3D = focus if focus else get_viewport().get_camera_3d()
	follow(to_local(around.global_position) if around else Vector3.ZERO)


## A frame, which is done for you. False once nothing is left to build around that point.
func follow(point: Vector3) -> bool:
	if track and not track.state:
		return false
	var is_stale: bool = (
		not _native or not _native.has_world() or (track and track.native != _native)
	)
	if is_stale and not _open():
		set_process(false)
		return false
	var changes: Array = _native.follow(point.x, point.z, budget)
	for change: Dictionary in changes:
		var id: int = change.id
		if change.kind == Change.SHOWN:
			_show(change)
		elif change.kind == Change.MOVED:
			_blocks[id].position = change.origin
		else:
			remove_child(_blocks[id])
			_blocks[id].queue_free()
			_blocks.erase(id)
	return _is_sound() and not changes.is_empty()


## The ground's Y at a point in this node's space. NAN where there is no terrain.
func height_at(point: Vector3) -> float:
	return _native.height_at(point.x, point.z) if _native else NAN


func _open() -> bool:
	for block: Node3D in _blocks.values():
		block.queue_free()
	_blocks.clear()
	_native = track.native if track else ChunkwrightNative.new()
	if not track and not _native.open(FileAccess.get_file_as_bytes(file)):
		return _is_sound()
	var folder: String = (track.file if track else file).get_base_dir()
	_ground = Ground.new(_native.open_world(kind, tile_set, tile_seed), folder)
	_models = Models.new(_native, folder)
	_items = [
		ChunkwrightItem.all_of(_native, ChunkwrightItem.Table.CHUNK),
		ChunkwrightItem.all_of(_native, ChunkwrightItem.Table.PROP),
	]
	return _is_sound()


func _show(change: Dictionary) -> void:
	var block: Node3D = Node3D.new()
	var is_solid: bool = colliders and not change.is_far
	block.position = change.origin
	_blocks[change.id] = block
	add_child(block)
	for surface: Dictionary in change.surfaces:
		block.add_child(_ground.drawn(surface, is_solid))
	for placed: Dictionary in change.placed:
		var item: ChunkwrightItem = _items[placed.table][placed.index]
		var is_chunk: bool = item.table == ChunkwrightItem.Table.CHUNK
		var own: PackedScene = (chunk_scenes if is_chunk else prop_scenes).get(item.name)
		var piece: ChunkwrightPiece = _models.piece(item, own, is_solid)
		piece.transform = placed.transform
		block.add_child(piece)
		shown.emit(piece)


func _is_sound() -> bool:
	var message: String = _native.take_error()
	if message:
		push_error("Chunkwright: " + message)
		failed.emit(message)
	return message.is_empty()
