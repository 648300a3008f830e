extends SceneTree
## Writes each chunk that the player enters, as read back from the nodes.
## Its arguments are OUT EXPORT SEED DISTANCE [LEVEL].

const STEP: float = 2.0

var _track: ChunkwrightTrack = ChunkwrightTrack.new()
var _out: FileAccess
var _distance: float
var _shown: Array[ChunkwrightPiece] = []
## In 64 bits, which a Vector3 lacks.
var _shifted: PackedFloat64Array = [0.0, 0.0, 0.0]
var _status: int = 0


func _process(_delta: float) -> bool:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_out = FileAccess.open(arguments[0], FileAccess.WRITE)
	_distance = arguments[3].to_float()
	_track.file = arguments[1]
	# A seed from 2^63 up wraps round.
	for digit: String in arguments[2]:
		_track.run_seed = _track.run_seed * 10 + digit.to_int()
	_track.level = arguments[4] if arguments.size() > 4 else ""
	_track.options = (
		ChunkwrightTrack.Option.STILL_PROPS
		| ChunkwrightTrack.Option.NO_HEAD_START
		| ChunkwrightTrack.Option.LOOP
	)
	_track.autostart = false
	_track.shown.connect(func(piece: ChunkwrightPiece) -> void: _shown.append(piece))
	_track.hidden.connect(func(piece: ChunkwrightPiece) -> void: _shown.erase(piece))
	_track.origin_shifted.connect(_shift)
	_track.chunk_entered.connect(_write)
	_track.failed.connect(func(_message: String) -> void: _status = 1)
	root.add_child(_track)
	_track.start()
	var at: float = 0.0
	while at < _distance and _status == 0:
		at = minf(at + STEP, _distance)
		_track.advance_to(at)
	_out.close()
	quit(_status)
	return true


func _shift(by: Vector3) -> void:
	for axis: int in 3:
		_shifted[axis] += by[axis]


func _write(chunk: ChunkwrightPiece) -> void:
	if chunk.distance >= _distance:
		return
	var spawns: Array[Dictionary] = []
	for piece: ChunkwrightPiece in _shown:
		if piece != chunk and piece.chunk_id == chunk.chunk_id and piece.visible:
			spawns.append({"prop": piece.item.name, "at": _place(piece)})
	var line: Dictionary = {"chunk": chunk.item.name, "at": _place(chunk), "spawns": spawns}
	line.objects = _track.get_child_count()
	_out.store_line(JSON.stringify(line, "", false, true))


func _place(piece: ChunkwrightPiece) -> Array[float]:
	var at: Vector3 = piece.global_position
	return [at.x + _shifted[0], at.y + _shifted[1], at.z + _shifted[2]]
