class_name ChunkwrightCamera
extends Camera3D
## The designer's camera, with the sky, fog, sun and ground that the editor shows.

## Far enough to reach any fog.
const GROUND_SIZE: float = 20000.0

@export var track: ChunkwrightTrack

var _sky: ProceduralSkyMaterial = ProceduralSkyMaterial.new()
var _sun: DirectionalLight3D = DirectionalLight3D.new()
var _ground: MeshInstance3D = MeshInstance3D.new()
var _soil: StandardMaterial3D = StandardMaterial3D.new()


func _ready() -> void:
	# After the track's own frame.
	process_priority = 1
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _sky
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.6, 0.6, 0.65)
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_sky_affect = 0.0
	var plane: PlaneMesh = PlaneMesh.new()
	plane.size = Vector2.ONE * GROUND_SIZE
	plane.material = _soil
	_ground.mesh = plane
	_sun.light_energy = 0.7
	for child: Node3D in [_sun, _ground]:
		child.top_level = true
		add_child(child)


func _process(_delta: float) -> void:
	if not track or not track.state:
		return
	var state: Dictionary = track.state
	var pose: Transform3D = state.camera
	var flat_height: float = state.flat_height
	var view_distance: float = state.view_distance
	global_transform = track.global_transform * pose.rotated_local(Vector3.UP, PI)
	fov = state.field_of_view
	projection = PROJECTION_ORTHOGONAL if flat_height else PROJECTION_PERSPECTIVE
	size = flat_height if flat_height else 1.0
	environment.fog_enabled = not flat_height
	environment.fog_light_color = state.horizon
	environment.fog_depth_begin = view_distance * 0.3
	environment.fog_depth_end = view_distance
	_paint(state)


func _paint(state: Dictionary) -> void:
	var sky: Color = state.sky
	var horizon: Color = state.horizon
	var ground: Color = state.ground
	var ground_height: float = state.ground_height
	var towards_sun: Vector3 = state.sun
	# Each change has the sky drawn again.
	if sky != _sky.sky_top_color or horizon != _sky.sky_horizon_color:
		_sky.sky_top_color = sky
		_sky.sky_horizon_color = horizon
		_sky.ground_horizon_color = horizon
		_sky.ground_bottom_color = horizon
	_sun.quaternion = Quaternion(Vector3.BACK, track.global_basis * towards_sun)
	_soil.albedo_color = ground
	_ground.visible = ground.a > 0.0
	_ground.position = global_position
	_ground.position.y = track.global_position.y + ground_height
