extends SceneTree
## Its arguments are OUT, and exports of the test project, metro, highlands and crypt.
## With a sixth, it times a frame instead.

var _failures: int = 0
var _small: String
var _metro: String


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_small = arguments[1]
	_metro = arguments[2]
	await process_frame
	var said: String = "The Godot tests passed."
	if arguments.size() > 5:
		said = _time_a_frame()
	else:
		_the_runner_picks_up_crashes_and_is_revived()
		_a_level_starts_at_its_head_start_and_ends()
		_the_games_own_scene_stands_in()
		await _solid_parts_collide()
		await _terrain_lies_under_the_run(arguments[3])
		_a_dungeon_has_one_boss(arguments[4])
		await _a_changed_file_is_reloaded_at_the_same_distance()
		await _the_example_plays_with_its_models()
	FileAccess.open(arguments[0], FileAccess.WRITE).store_line("" if _failures else said)
	quit(_failures)


func _expect(found: Variant, wanted: Variant) -> void:
	if found != wanted:
		_failures += 1
		push_error("Found %s, wanted %s." % [found, wanted])


func _track(file: String, settings: Dictionary = {}) -> ChunkwrightTrack:
	var track: ChunkwrightTrack = ChunkwrightTrack.new()
	track.file = file
	track.autostart = false
	for setting: String in settings:
		track.set(setting, settings[setting])
	root.add_child(track)
	track.start()
	return track


func _the_runner_picks_up_crashes_and_is_revived() -> void:
	var track: ChunkwrightTrack = _track(_small)
	var heard: Array = []
	track.picked_up.connect(
		func(coin: ChunkwrightPiece) -> void:
			heard.append([coin.item.properties.score, coin.source.properties.secret])
	)
	track.crashed.connect(func(wall: ChunkwrightPiece) -> void: heard.append(wall.item.name))
	track.request("walled")
	for frame: int in 3000:
		track.play(0.02)
	_expect(heard.front(), [5, true])
	_expect(heard.back(), "wall")
	var crash: float = track.state.distance
	track.revive(2.0)
	for frame: int in 200:
		track.play(0.02)
	_expect(track.state.distance > crash + 20.0, true)
	var code: String = track.repro_code()
	_expect(track.resume(track.save()), true)
	_expect(track.repro_code(), code)
	track.free()


func _a_level_starts_at_its_head_start_and_ends() -> void:
	var track: ChunkwrightTrack = _track(_small, {"level": "short"})
	var ended: Array = []
	track.level_ended.connect(func(level: ChunkwrightItem) -> void: ended.append(level.properties))
	_expect(track.state.distance, 300.0)
	track.advance_to(360.0)
	_expect(ended, [{"stars": 3}])
	track.free()


func _the_games_own_scene_stands_in() -> void:
	var scene: PackedScene = PackedScene.new()
	var light: OmniLight3D = OmniLight3D.new()
	scene.pack(light)
	light.free()
	var scenes: Dictionary[String, PackedScene] = {"coin": scene}
	var track: ChunkwrightTrack = _track(_small, {"prop_scenes": scenes})
	for piece: ChunkwrightPiece in track.get_children():
		_expect(piece.get_child(0) is OmniLight3D, piece.item.name == "coin")
	track.free()


func _solid_parts_collide() -> void:
	var track: ChunkwrightTrack = _track(_small, {"colliders": true})
	await physics_frame
	await physics_frame
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		Vector3(1, 5, 25), Vector3(1, -5, 25)
	)
	var hit: Dictionary = track.get_world_3d().direct_space_state.intersect_ray(ray)
	var at: Vector3 = hit.get("position", Vector3.INF)
	_expect(at.distance_to(Vector3(1, 0, 25)) < 0.001, true)
	track.free()


func _terrain_lies_under_the_run(file: String) -> void:
	var world: ChunkwrightWorld = ChunkwrightWorld.new()
	world.track = _track(file)
	world.colliders = true
	root.add_child(world)
	world.set_process(false)
	while world.follow(Vector3.ZERO):
		pass
	await physics_frame
	await physics_frame
	var above: Vector3 = Vector3(30, 500, 40)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		above, above + Vector3.DOWN * 1000
	)
	var hit: Dictionary = world.get_world_3d().direct_space_state.intersect_ray(ray)
	var at: Vector3 = hit.get("position", Vector3.INF)
	_expect(absf(at.y - world.height_at(above)) < 0.01, true)
	world.track.free()
	world.free()


func _a_dungeon_has_one_boss(file: String) -> void:
	var world: ChunkwrightWorld = ChunkwrightWorld.new()
	var names: Array[String] = []
	world.file = file
	world.kind = ChunkwrightWorld.Kind.TILE_GRID
	world.tile_set = "crypt"
	world.shown.connect(func(piece: ChunkwrightPiece) -> void: names.append(piece.item.name))
	while world.follow(Vector3(50, 0, 50)):
		pass
	_expect([names.count("boss"), names.count("key")], [1, 1])
	world.free()


func _a_changed_file_is_reloaded_at_the_same_distance() -> void:
	var text: String = FileAccess.get_file_as_string(_small)
	FileAccess.open("res://live.json", FileAccess.WRITE).store_string(text)
	var track: ChunkwrightTrack = _track("res://live.json")
	var names: Array[String] = []
	track.advance_to(500.0)
	track.shown.connect(func(piece: ChunkwrightPiece) -> void: names.append(piece.item.name))
	FileAccess.open(track.file, FileAccess.WRITE).store_string(text.replace('"coin"', '"gem"'))
	await track.reloaded
	_expect("gem" in names, true)
	_expect(track.state.distance, 500.0)
	track.queue_free()


func _the_example_plays_with_its_models() -> void:
	var example: Node = (load("res://runner.tscn") as PackedScene).instantiate()
	var track: ChunkwrightTrack = example.get_node("Track")
	track.file = _metro
	track.colliders = true
	root.add_child(example)
	await create_timer(0.5).timeout
	_expect(track.state.distance > 0.0, true)
	for piece: ChunkwrightPiece in track.get_children():
		_expect(piece.find_children("*", "MeshInstance3D", true, false).is_empty(), false)
	example.queue_free()
	await process_frame


func _time_a_frame() -> String:
	var track: ChunkwrightTrack = _track(_metro)
	track.demo(20000.0)
	var started: int = 0
	for frames: int in [6000, 20000]:
		started = Time.get_ticks_usec()
		for frame: int in frames:
			track.play(1.0 / 60.0)
	_expect(track.state.posture != ChunkwrightTrack.Posture.CRASHED, true)
	return "godot: %.1f µs a frame" % ((Time.get_ticks_usec() - started) / 20000.0)
