extends "../network/case.gd"
## What the tests of an exported game share.

const WORLDS := ["earth", "city", "caravan", "mars", "two_moons"]
const SHOTS := ["noon", "sunset", "moonlit_night"]
const SEED := -1234567890123456789


## What the test was given after its folder and its filter.
func arguments() -> PackedStringArray:
	return OS.get_cmdline_user_args().slice(2)


## A world's forecast, saves and weather, from minutes to years on.
func values_of(world: String) -> Dictionary:
	var file := "res://addons/sky_director/data/worlds/%s.json" % world
	var sky := add_director({"world_file": file, "weather_seed": SEED})
	var values := {"forecast": sky.get_forecast(&"", 2000), "saves": [], "weather": []}
	for step in 200:
		sky.skip(pow(step, 2.0) * 7.0)
		if step % 50 == 25 and not sky.get_weather_states().is_empty():
			sky.force_weather(sky.get_weather_states()[-1], &"", 60.0, 9000.0)
		values.saves.append(sky.save_state())
		values.weather.append(
			[sky.get_weather(), sky.get_temperature(), sky.get_wind(), sky.get_ground(), sky.get_modifiers()]
		)
	sky.free()
	return values


func gallery_picture(shot_name: String) -> Image:
	await textures_made()
	var always := SubViewport.UPDATE_ALWAYS
	var view: SubViewport = add(
		SubViewport.new(), {"size": Vector2i(640, 360), "own_world_3d": true, "render_target_update_mode": always}
	)
	# Not preloaded, as the editor's tests open this file in a project without the demo.
	var gallery = load("res://gallery.gd")
	var picture: Image = await gallery.take(gallery.SHOTS.filter(func(shot): return shot.name == shot_name)[0], view)
	view.free()
	picture.convert(Image.FORMAT_RGB8)
	return picture


## A sky as the server starts it.
func add_servers_sky(properties := {}) -> SkyDirector:
	var sky := add_director({"world_file": "", "weather_seed": SEED, "paused": true}.merged(properties))
	sky.skip(123456.0)
	return sky


func is_sounding(sky: SkyDirector) -> bool:
	return sky.find_children("*", "AudioStreamPlayer", true, false).any(func(player): return player.playing)


func _exit_tree():
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
