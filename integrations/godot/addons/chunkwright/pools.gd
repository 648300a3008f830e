extends RefCounted
## One piece for each slot of each chunk and prop, kept for good.

const Models := preload("models.gd")

var count: int = 0

var _track: ChunkwrightTrack
var _models: Models
var _pools: Dictionary[ChunkwrightItem, Array] = {}


func _init(track: ChunkwrightTrack, models: Models) -> void:
	_track = track
	_models = models


func piece(item: ChunkwrightItem, slot: int) -> ChunkwrightPiece:
	var pool: Array = _pools.get_or_add(item, [])
	while pool.size() <= slot:
		pool.append(_create(item))
	return pool[slot]


func clear() -> void:
	for pool: Array in _pools.values():
		for each: ChunkwrightPiece in pool:
			each.set_shown(false)
			each.queue_free()
	_pools.clear()


func _create(item: ChunkwrightItem) -> ChunkwrightPiece:
	var is_chunk: bool = item.table == ChunkwrightItem.Table.CHUNK
	var own: PackedScene = (_track.chunk_scenes if is_chunk else _track.prop_scenes).get(item.name)
	var made: ChunkwrightPiece = _models.piece(item, own, _track.colliders)
	made.set_shown(false)
	_track.add_child(made)
	count += 1
	return made
