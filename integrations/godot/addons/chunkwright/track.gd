class_name ChunkwrightTrack
extends Node3D
## Runs a Chunkwright export: its chunks and props appear under this node as the player comes.
##
## The track starts along +Z, which is the front of a model.

signal shown(piece: ChunkwrightPiece)
signal hidden(piece: ChunkwrightPiece)
signal chunk_entered(chunk: ChunkwrightPiece)
signal band_entered(band: ChunkwrightItem)
signal theme_entered(theme: ChunkwrightItem)
signal level_ended(level: ChunkwrightItem)
signal fork_taken(fork: ChunkwrightPiece, exit: int)
signal picked_up(prop: ChunkwrightPiece)
## With the prop that was hit, or the chunk that has the gap.
signal crashed(piece: ChunkwrightPiece)
## Subtract it from all that the game placed itself.
signal origin_shifted(by: Vector3)
signal reloaded
signal failed(message: String)

enum Move { LEFT, RIGHT, JUMP, SLIDE }
enum Posture { RUNNING, JUMPING, SLIDING, CRASHED, FINISHED }
enum Option { STILL_PROPS = 1, NO_HEAD_START = 2, LOOP = 4 }

const Events := preload("events.gd")
const Models := preload("models.gd")
const Pools := preload("pools.gd")
## How often a live link looks at the file, in seconds.
const LOOK_EVERY: float = 0.2

@export_file("*.json", "*.ron") var file: String = "res://chunkwright/track.json"
@export var run_seed: int = 0
## A level or a playlist. Empty for the endless run.
@export var level: String = ""
@export_flags("Still props", "No head start", "Loop") var options: int = 0
@export var autostart: bool = true
## With one, the proof's runner runs and carries it. Without, call [method advance_to].
@export var player: Node3D
## Gives chunks and props the collision shapes of their solid parts.
@export var colliders: bool = false
## In a debug build, reloads the file when it changes, at the same distance.
@export var live_link: bool = true
## The game's own scenes, each in the place of the chunk of that name.
@export var chunk_scenes: Dictionary[String, PackedScene] = {}
## Likewise for props.
@export var prop_scenes: Dictionary[String, PackedScene] = {}

## The runner, the designer's camera and the look, as of the last frame. Empty before a start.
var state: Dictionary = {}
## For a [ChunkwrightWorld].
var native: ChunkwrightNative:
	get:
		return _native

var _native: ChunkwrightNative = ChunkwrightNative.new()
var _events: Events
var _stamp: String
var _next_look: float = 0.0


func _ready() -> void:
	if autostart:
		start.call_deferred()


func _process(delta: float) -> void:
	_next_look -= delta
	if live_link and _events and _next_look <= 0.0 and OS.is_debug_build():
		_next_look = LOOK_EVERY
		if _stamp != _file_stamp() and _open():
			advance_to(0.0)
			reloaded.emit()
	if player and state:
		play(delta)
		var pose: Transform3D = state.player
		player.global_transform = global_transform * pose


## Starts anew, with the file, seed and level as they are set now.
func start() -> bool:
	return _begin(func() -> bool: return _native.start(run_seed, level, options))


## Goes on from [method save], also where the export has been patched since.
func resume(saved: String) -> bool:
	return _begin(func() -> bool: return _native.resume(saved))


## A frame of a game that moves its own player.
func advance_to(distance: float) -> void:
	_apply(_native.advance(distance))


## A frame in which the proof's runner runs. With a [member player], this is done for you.
func play(seconds: float) -> void:
	_apply(_native.play(seconds))


## The path at a distance, in this node's space.
func pose_at(distance: float) -> Transform3D:
	return _checked(_native.pose_at(distance))


func items(table: ChunkwrightItem.Table) -> Array[ChunkwrightItem]:
	return _events.tables[table] if _events else [] as Array[ChunkwrightItem]


## Each with its name, transform and size.
func parts(item: ChunkwrightItem) -> Array:
	return _checked(_native.parts(item.table, item.index))


## Makes up to so many pieces of each chunk and prop now, and never more than a run can need.
func warm(most: int) -> void:
	var placed: Array[ChunkwrightItem] = items(ChunkwrightItem.Table.CHUNK).duplicate()
	placed.append_array(items(ChunkwrightItem.Table.PROP))
	for item: ChunkwrightItem in placed:
		var count: int = mini(most, _native.pool_bound(item.table, item.index))
		if count > 0:
			_events.pools.piece(item, count - 1)


## A key goes down, or comes up.
func hold(move: Move, is_down: bool) -> void:
	_native.key(move, is_down)
	_checked()


## Takes that exit at the next fork. False where there is none, or it is too late.
func turn(exit: int) -> bool:
	return _checked(_native.turn(exit))


## Places that entry at the next exit that it fits.
func request(entry: String) -> void:
	_native.request(entry)
	_checked()


## Goes on with a level, or for "" with the endless run, at the next exit that fits.
func join(next_level: String) -> void:
	_native.join(next_level)
	_checked()


## From 0 to 10. A negative one goes back to the bands'.
func override_difficulty(difficulty: float) -> void:
	_native.override_difficulty(difficulty)
	_checked()


## Takes a prop away for good. False if it had been taken before.
func take(prop: ChunkwrightPiece) -> bool:
	var is_prop: bool = prop.item.table == ChunkwrightItem.Table.PROP
	return is_prop and _checked(_native.take(prop.chunk_id, prop.number))


## Clears the hazards of the next seconds, and lets the runner set off slowly.
func revive(seconds: float) -> void:
	_native.revive(seconds)
	_checked()


func boost(factor: float, seconds: float) -> void:
	_native.boost(factor, seconds)
	_checked()


func stumble(factor: float, seconds: float) -> void:
	_native.stumble(factor, seconds)
	_checked()


## Lets the runner follow the proved route for so many metres. Call it right after a start.
func demo(metres: float) -> void:
	_native.demo(metres)
	_checked()


func save() -> String:
	return _checked(_native.save())


## The code with which the editor opens this spot.
func repro_code() -> String:
	return _checked(_native.repro_code())


func _begin(run: Callable) -> bool:
	_native = ChunkwrightNative.new()
	state = {}
	if not (_open() and _checked(run.call())):
		return false
	advance_to(0.0)
	return true


func _open() -> bool:
	_stamp = _file_stamp()
	if not FileAccess.file_exists(file):
		_fail("%s is not there. In Chunkwright, choose File > Export for a game." % file)
		return false
	if not _checked(_native.open(FileAccess.get_file_as_bytes(file))):
		return false
	if _events:
		_events.drop()
	_events = Events.new(self, _native, Pools.new(self, Models.new(_native, file.get_base_dir())))
	return true


## A file's time counts whole seconds, in which there may be two edits.
func _file_stamp() -> String:
	var time: int = FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
	var is_fresh: bool = Time.get_unix_time_from_system() - time < 3.0
	if _stamp.begins_with("%d " % time) and not is_fresh:
		return _stamp
	return "%d %s" % [time, FileAccess.get_md5(file) if time else ""]


func _apply(numbers: PackedFloat64Array) -> void:
	var message: String = _native.take_error()
	state = {} if message else _native.state()
	if message:
		_fail(message)
	elif numbers:
		_events.apply(numbers)


func _checked(result: Variant = null) -> Variant:
	var message: String = _native.take_error()
	if message:
		_fail(message)
	return result


func _fail(message: String) -> void:
	push_error("Chunkwright: " + message)
	failed.emit(message)
