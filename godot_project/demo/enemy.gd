extends CharacterBody2D
## Chases the hero. Freeing it is all that it takes to keep it dead, in saves too.

const Hero := preload("res://demo/hero.gd")
const SPEED: float = 42.0
const BITE_REACH: float = 11.0
const SWORD_REACH: float = 26.0

var _health: int = 1

@onready var _sprite: Sprite2D = $Sprite2D


func become(texture: Texture2D, tier: int) -> void:
	_sprite.texture = texture
	_health = tier


func chase(hero: Hero, generator: DungeonGenerator, field: DungeonDistanceField) -> void:
	var cell := generator.global_to_cell(global_position)
	visible = generator.is_in_sight(cell)
	if field.get_distance(cell) < 0:
		return
	var goal := generator.cell_to_global(field.get_next_cell(cell))
	if field.get_distance(cell) <= 1:
		goal = hero.global_position
	velocity = velocity.move_toward(global_position.direction_to(goal) * SPEED, 12.0)
	move_and_slide()
	_sprite.modulate = _sprite.modulate.lerp(Color.WHITE, 0.1)
	if global_position.distance_to(hero.global_position) < BITE_REACH:
		hero.hurt()


## Returns whether the blow reached it.
func take_blow_from(hero: Hero) -> bool:
	if not visible or global_position.distance_to(hero.global_position) > SWORD_REACH:
		return false
	_health -= 1
	_sprite.modulate = Color.RED
	velocity = hero.global_position.direction_to(global_position) * 170.0
	if _health <= 0:
		queue_free()
	return true
