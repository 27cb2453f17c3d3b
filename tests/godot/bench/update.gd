extends "res://bench/engine_limit.gd"
## A bare node against the engine's limit.

const ROUNDS: Dictionary[Vector2i, int] = {SMALL: 101, MEDIUM: 15, LARGE: 3}


func run() -> void:
	for size in ROUNDS:
		await compare(label(size), add_generator(size), ROUNDS[size])
