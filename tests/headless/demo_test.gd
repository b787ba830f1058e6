extends "../case.gd"


func test_the_arena_has_three_areas_and_shows_every_world():
	var arena: Node = add(load("res://main.tscn").instantiate())
	var director: SkyDirector = arena.get_node("SkyDirector")
	for world in arena.WORLDS + ["earth", "earth"]:
		arena.choose_world(world)
		await frames(2)
		same(director.world_file.get_file(), "valley.json" if world == "earth" else world + ".json")
	var areas := arena.get_node("Views").get_children().map(func(view): return director.get_area_at(view.position))
	same(areas, [&"dewgrass_meadow", &"reedwater_banks", &"dewgrass_meadow", &"saltway_flats"])
