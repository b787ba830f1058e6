extends "../case.gd"
## Saves made at any moment, and the payments that a game's schedules make around them.

const CITY := "res://addons/sky_director/data/worlds/city.json"
const SIGNALS := [
	&"day_changed", &"phase_changed", &"season_changed", &"weather_changed", &"command_answered", &"command_handled"
]


## A level whose schedules pay into purses. It plays a list of steps, and may save and load in any handler.
class Game:
	extends Node
	# Two are alike, and all have made-up names, so a save must tell them apart by their order.
	const SCHEDULES := [
		{"hour": 6.0},
		{"hour": 6.0},
		{"hour": 24.0},
		{"mode": SkySchedule.EVERY_HOURS, "every": 5.0},
		{"mode": SkySchedule.EVERY_DAYS, "every": 2.0},
	]

	var sky: SkyDirector
	var purses := [0, 0, 0, 0, 0]
	var next_step := 0
	var saves := []
	var loads := 0
	var refusals := []
	## Null for a game that never saves.
	var whim: RandomNumberGenerator

	func build(save := ""):
		get_children().map(func(level): level.free())
		var level := Node.new()
		sky = SkyDirector.new()
		sky.world_file = CITY
		sky.start_time = 22.0
		sky.process_callback = SkyDirector.PROCESS_MANUAL
		level.add_child(sky)
		for index in SCHEDULES.size():
			var schedule := SkySchedule.new()
			for property in SCHEDULES[index]:
				schedule.set(property, SCHEDULES[index][property])
			schedule.due.connect(pay.bind(index))
			level.add_child(schedule)
		for signal_name in SIGNALS:
			sky.connect(signal_name, func(..._arguments): meddle())
		if save:
			refusals.append_array(sky.load_state(save))
		add_child(level)

	func pay(count: int, purse: int):
		purses[purse] += count
		meddle()

	func meddle():
		var roll := whim.randf() if whim else 1.0
		if roll < 0.3:
			saves.append({"purses": purses.duplicate(), "next_step": next_step, "sky": sky.save_state()})
		elif roll < 0.34 and saves:
			restore(whim.randf() < 0.3)

	## The handler's own level is freed if it `is_rebuilt`.
	func restore(is_rebuilt: bool):
		var save: Dictionary = saves[-1 - whim.randi() % mini(saves.size(), 3)]
		var meddler := whim
		whim = null
		if is_rebuilt:
			build(save.sky)
		else:
			refusals.append_array(sky.load_state(save.sky))
		purses = save.purses.duplicate()
		next_step = save.next_step
		loads += 1
		whim = meddler

	func play(steps: Array):
		build()
		while next_step < steps.size():
			var step: Array = steps[next_step]
			next_step += 1
			sky.call(step[0], step[1])
		whim = null
		sky.advance(0.0)


func random_step(random: RandomNumberGenerator) -> Array:
	var steps := [
		[&"advance", random.randf() * 900.0],
		[&"skip_hours", random.randf() * 70.0],
		[&"skip_to", random.randf() * 24.0],
		[&"set_time_of_day", random.randf() * 24.0],
		[&"send_command", "date %+d" % random.randi_range(-3, 3)],
		[&"send_command", ["season winter", "reset", "cycle 3", "weather rain"][random.randi() % 4]],
		[&"set_day_length_minutes", [0.0, 7.0, 90.0][random.randi() % 3]],
	]
	return steps[random.randi() % steps.size()]


func test_a_game_that_saves_and_loads_in_its_handlers_is_paid_as_one_that_never_saves():
	var totals := {"saves": 0, "loads": 0, "in format 2": 0}
	for game_seed in 60:
		var random := RandomNumberGenerator.new()
		random.seed = game_seed
		var steps := range(40).map(func(_index): return random_step(random))
		var purses := []
		for whim in [null, random]:
			var game: Game = add(Game.new(), {"whim": whim})
			game.play(steps)
			purses.append(game.purses)
			same(game.refusals, [])
			totals.saves += game.saves.size()
			totals.loads += game.loads
			totals["in format 2"] += game.saves.filter(func(save): return "nextDue" in save.sky).size()
			game.free()
		same(purses[1], purses[0], "seed %d" % game_seed)
	print("measured in 60 games: ", totals)
	check(totals.values().min() > 200, str(totals))


func test_an_autosave_during_a_sleep_has_been_paid_its_wage():
	var sky := add_director({"start_time": 22.0})
	var paid := record(add(SkySchedule.new()).due)
	var saves := []
	sky.day_changed.connect(func(_day): saves.append([sky.save_state(), paid.size()]))
	sky.skip_to(7.0)
	same(saves[0][1], 1, "schedules come before the director's own signals")
	sky.load_state(saves[0][0])
	sky.skip_to(12.0)
	same(paid, [[1]])


func test_what_a_save_owes_is_paid_after_load_state_has_returned_and_to_a_schedule_that_comes_later():
	var sky := add_director()
	var saves := []
	add(SkySchedule.new(), {"name": "Wage"}).due.connect(func(_count): saves.append(sky.save_state()))
	var rent: SkySchedule = add(SkySchedule.new(), {"name": "Rent"})
	var paid := record(rent.due)
	sky.skip_hours(48.0)
	sky.load_state(saves[0])
	same(paid, [[2]])
	sky.advance(0.0)
	same([paid, saves.size()], [[[2], [2]], 1])
	rent.free()
	sky.load_state(saves[0])
	sky.advance(1.0)
	paid = record(add(SkySchedule.new(), {"name": "Rent"}).due)
	sky.advance(0.0)
	same(paid, [[2]])


func test_a_jump_back_is_not_paid_again_after_a_load_but_is_after_a_reset():
	var sky := add_director({"world_file": CITY})
	var paid := record(add(SkySchedule.new()).due)
	gm(sky, ["date +5", "date -5"])
	sky.load_state(sky.save_state())
	sky.skip_hours(24.0 * 6.0)
	same(paid, [[5], [1]])
	gm(sky, ["date +200", "reset"])
	sky.skip_hours(48.0)
	same(paid.slice(2), [[200], [2]])


func test_a_save_that_is_loaded_before_ready_outranks_every_starting_value():
	var saved := add_director()
	saved.skip_hours(50.0)
	var starting := {
		"start_weather": &"sandstorm",
		"start_time": 6.0,
		"weather_seed": 5,
		"speed": 9.0,
		"paused": true,
		"day_length_minutes": 3.0,
		"latitude": 10.0,
		"date": "2030-01-01",
	}
	for is_loaded_first in [true, false]:
		var sky := SkyDirector.new()
		sky.world_file = CARAVAN
		for property in {} if is_loaded_first else starting:
			sky.set(property, starting[property])
		same(sky.load_state(saved.save_state()), PackedStringArray())
		add(sky, starting if is_loaded_first else {})
		same(sky.save_state(), saved.save_state())
		sky.speed = 2.0
		same(sky.speed, 2.0, "after ready, a setter is a command")


func test_a_start_time_detaches_an_anchored_world_only_with_a_word():
	var world := write_world("earth", {"clock": {"unixAnchor": int(Time.get_unix_time_from_system()) - 864000}})
	var follows := func(sky): return JSON.parse_string(sky.save_state()).state.followsUnix
	var sky: SkyDirector = add(SkyDirector.new(), {"world_file": world, "start_time": -1.0})
	sky.start_time = -1.0
	same(follows.call(sky), true)
	for properties in [{"world_file": world, "start_time": 7.0}, {"start_time": 7.0, "world_file": world}]:
		expect_log("start_time has moved the clock, so this world no longer follows system time")
		sky = add(SkyDirector.new(), properties)
		same(follows.call(sky), false)
		near(sky.get_time_of_day(), 7.0, 0.01)
		check(sky.get_day() >= 239, "it keeps the anchored day")
