extends "../case.gd"
## Schedules in a level that comes and goes around a director that stays, as an autoload does.

var sky: SkyDirector
var paid := {}


func _enter_tree():
	sky = add_director({"start_time": 7.0})


func build_level() -> Node:
	var level := Node.new()
	level.name = "Level"
	for title in ["Rent", "Wage"]:
		var schedule: SkySchedule = add(SkySchedule.new(), {"name": title, "hour": 8.0}, level)
		schedule.due.connect(func(count): paid[title] = paid.get(title, 0) + count)
	return level


func pay_and_jump_back():
	sky.skip_hours(2.0)
	sky.set_time_of_day(7.0)
	paid = {}


func check_that_only_tomorrow_is_paid():
	sky.advance(0.0)
	sky.skip_hours(2.0)
	same(paid, {})
	sky.skip_hours(24.0)
	same(paid, {"Rent": 1, "Wage": 1})


func test_what_a_save_owes_goes_to_the_level_that_is_reloaded_after_it():
	var level: Node = add(build_level())
	var saves := []
	level.get_node("Rent").due.connect(func(_count): saves.append(sky.save_state()))
	sky.skip_hours(2.0)
	paid = {}
	sky.load_state(saves[0])
	level.free()
	add(build_level())
	sky.advance(0.0)
	same(paid, {"Wage": 1})


func test_a_level_that_is_reloaded_after_a_load_does_not_pay_a_day_again():
	var level: Node = add(build_level())
	pay_and_jump_back()
	sky.load_state(sky.save_state())
	level.free()
	add(build_level())
	check_that_only_tomorrow_is_paid()


func test_a_save_that_is_made_as_the_level_leaves_knows_what_it_had_paid():
	var level: Node = add(build_level())
	pay_and_jump_back()
	var saves := []
	level.tree_exiting.connect(func(): saves.append(sky.save_state()))
	level.free()
	sky.load_state(saves[0])
	add(build_level())
	check_that_only_tomorrow_is_paid()


func test_a_level_that_a_handler_takes_out_is_paid_the_rest_when_it_returns_and_in_a_save():
	var level: Node = add(build_level())
	level.get_node("Rent").due.connect(func(_count): remove_child(level))
	sky.skip_hours(2.0)
	same(paid, {"Rent": 1})
	var save := sky.save_state()
	add(level)
	sky.advance(0.0)
	same(paid, {"Rent": 1, "Wage": 1})
	sky.load_state(save)
	sky.advance(0.0)
	same(paid, {"Rent": 1, "Wage": 2})


func test_a_save_knows_a_schedule_by_its_present_path():
	var level: Node = add(build_level())
	level.name = "Town"
	pay_and_jump_back()
	var save := sky.save_state()
	level.free()
	sky.load_state(save)
	add(build_level(), {"name": "Town"})
	check_that_only_tomorrow_is_paid()


func test_a_worker_may_set_a_schedule_refresh_a_lantern_and_find_the_director():
	var level: Node = add(build_level())
	var lamp: OmniLight3D = add(OmniLight3D.new(), {}, level)
	var lantern: SkyLantern = add(SkyLantern.new(), {}, lamp)
	var wage: SkySchedule = level.get_node("Wage")
	var found := []
	var work := func():
		wage.hour = 12.0
		lantern.refresh()
		found.append(SkyDirector.find(lamp))
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(work))
	await frames(2)
	sky.skip_hours(4.0)
	same([found, paid, lamp.light_energy], [[sky], {"Rent": 1}, 0.0])
	sky.skip_hours(2.0)
	same(paid, {"Rent": 1, "Wage": 1})
