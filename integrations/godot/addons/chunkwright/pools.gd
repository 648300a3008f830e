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
	var made: ChunkwrightPiece = ChunkwrightPiece.new()
	made.item = item
	made.set_shown(false)
	var is_chunk: bool = item.table == ChunkwrightItem.Table.CHUNK
	var own: PackedScene = (_track.chunk_scenes if is_chunk else _track.prop_scenes).get(item.name)
	var children: Array[Node] = [own.instantiate() if own else _models.model(item)]
	if _track.colliders and not own:
		children.append(_models.body(item))
	for child: Node in children:
		if child:
			made.add_child(child)
	_track.add_child(made)
	count += 1
	return made
