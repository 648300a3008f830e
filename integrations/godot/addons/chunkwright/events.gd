extends RefCounted
## Carries out a frame's events on a track's pieces, and sends its signals.

enum Kind {
	SHOWN, MOVED, HIDDEN, ORIGIN_SHIFTED, FORK_TAKEN, ENTERED, LEVEL_ENDED, PICKED_UP, CRASHED
}
## The numbers of one event.
enum At {
	KIND,
	TABLE,
	INDEX,
	SLOT,
	CHUNK,
	NUMBER,
	SOURCE,
	HAS_PITS,
	POSITION,
	ROTATION = 11,
	SCALE = 15,
	DISTANCE,
	NEXT,
}

const Pools := preload("pools.gd")

var pools: Pools
## The items of each table.
var tables: Array[Array] = []

var _track: ChunkwrightTrack
var _native: ChunkwrightNative
## A handler may start the track anew in the middle of a frame.
var _is_dropped: bool = false


func _init(track: ChunkwrightTrack, native: ChunkwrightNative, track_pools: Pools) -> void:
	_track = track
	_native = native
	pools = track_pools
	for table: ChunkwrightItem.Table in ChunkwrightItem.Table.values():
		tables.append(ChunkwrightItem.all_of(native, table))


func drop() -> void:
	_is_dropped = true
	pools.clear()


func apply(numbers: PackedFloat64Array) -> void:
	for first: int in range(0, numbers.size(), At.NEXT):
		if not _is_dropped:
			_apply_one(numbers.slice(first, first + At.NEXT))


func _apply_one(event: PackedFloat64Array) -> void:
	if int(event[At.KIND]) == Kind.ORIGIN_SHIFTED:
		_track.origin_shifted.emit(_position(event))
		return
	var item: ChunkwrightItem = tables[int(event[At.TABLE])][int(event[At.INDEX])]
	match item.table:
		ChunkwrightItem.Table.BAND:
			_track.band_entered.emit(item)
		ChunkwrightItem.Table.THEME:
			_track.theme_entered.emit(item)
		ChunkwrightItem.Table.LEVEL:
			_track.level_ended.emit(item)
		_:
			_apply_to(pools.piece(item, int(event[At.SLOT])), event)


func _apply_to(piece: ChunkwrightPiece, event: PackedFloat64Array) -> void:
	match int(event[At.KIND]):
		Kind.SHOWN:
			_show(piece, event)
		Kind.MOVED:
			piece.transform = _transform(event)
		Kind.HIDDEN:
			piece.set_shown(false)
			_track.hidden.emit(piece)
		Kind.FORK_TAKEN:
			_track.fork_taken.emit(piece, int(event[At.NUMBER]))
		Kind.ENTERED:
			_track.chunk_entered.emit(piece)
		Kind.PICKED_UP:
			_track.picked_up.emit(piece)
		Kind.CRASHED:
			_track.crashed.emit(piece)


func _show(piece: ChunkwrightPiece, event: PackedFloat64Array) -> void:
	var source: int = int(event[At.SOURCE])
	var is_chunk: bool = piece.item.table == ChunkwrightItem.Table.CHUNK
	var sources: Array = tables[
		ChunkwrightItem.Table.ENTRY if is_chunk else ChunkwrightItem.Table.POINT
	]
	piece.source = sources[source] if source >= 0 else null
	piece.distance = event[At.DISTANCE]
	piece.chunk_id = int(event[At.CHUNK])
	piece.number = int(event[At.NUMBER])
	piece.transform = _transform(event)
	piece.set_pits(_native.pits(piece.chunk_id) if event[At.HAS_PITS] else PackedVector3Array())
	piece.set_shown(true)
	_track.shown.emit(piece)


static func _position(event: PackedFloat64Array) -> Vector3:
	return Vector3(event[At.POSITION], event[At.POSITION + 1], event[At.POSITION + 2])


static func _transform(event: PackedFloat64Array) -> Transform3D:
	var at: int = At.ROTATION
	var turn: Quaternion = Quaternion(event[at], event[at + 1], event[at + 2], event[at + 3])
	return Transform3D(Basis(turn) * event[At.SCALE], _position(event))
