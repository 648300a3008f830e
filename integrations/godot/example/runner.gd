extends Node3D
## Arrow keys steer, jump and slide. Enter goes on after a crash, and D starts a demo.

const MOVES: Dictionary[String, ChunkwrightTrack.Move] = {
	"ui_left": ChunkwrightTrack.Move.LEFT,
	"ui_right": ChunkwrightTrack.Move.RIGHT,
	"ui_up": ChunkwrightTrack.Move.JUMP,
	"ui_down": ChunkwrightTrack.Move.SLIDE,
}

var _coins: int = 0

@onready var _track: ChunkwrightTrack = $Track
@onready var _figure: Node3D = $Player/Figure
@onready var _score: Label = $Score


func _ready() -> void:
	_track.picked_up.connect(func(_prop: ChunkwrightPiece) -> void: _coins += 1)
	_track.failed.connect(_score.set_text)


func _process(_delta: float) -> void:
	if not _track.state:
		return
	var height: float = _track.state.height
	_figure.scale.y = height
	_figure.position.y = height / 2.0
	var hint: String = "Enter goes on" if _is_crashed() else "Arrow keys play, D shows a demo"
	_score.text = "%d m   %d coins\n%s" % [_track.state.distance, _coins, hint]


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_echo() or not _track.state:
		return
	for action: String in MOVES:
		if event.is_action(action):
			_track.hold(MOVES[action], event.is_pressed())
	if event.is_action_pressed("ui_accept") and _is_crashed():
		_track.revive(2.0)
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_D and _track.start():
		_coins = 0
		_track.demo(10000.0)


func _is_crashed() -> bool:
	return _track.state.posture == ChunkwrightTrack.Posture.CRASHED
