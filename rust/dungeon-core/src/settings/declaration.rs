//! The one list of settings. The `Settings` struct, range checks, the JSON reader, the Inspector
//! and docs/settings.md all come from it.

/// Calls the macro `$declare` with every setting. `[Group]` starts a group of the Inspector.
#[macro_export]
macro_rules! with_settings {
    ($declare:ident) => {
        $declare! {
            ["Map"]
            /// How rooms are laid out: `bsp` splits the map, `scatter` drops rooms at random, `templates` fits hand-made rooms door to door, `caves` grows caverns, `wfc` imitates a small sample.
            algorithm: Algorithm = Algorithm::Bsp;
            /// The bundled skin to paint with when neither a skin nor a layer gives a TileSet.
            theme: Theme = Theme::Dungeon;
            /// Width of the map in cells, walls included.
            width: i64 = 80, 4 to 4096;
            /// Height of the map in cells, walls included.
            height: i64 = 60, 4 to 4096;
            /// Extras: `dark` dims the level and lights its torches, `wet` adds lakes and bridges, and `trapped` adds traps.
            special_features: Features = Features::new();
            /// With `wet`, the chance of a lake in each room that is large enough.
            lake_chance: f64 = 0.6, 0.0 to 1.0;
            /// The least thickness of any wall, in cells. Tile sets that cannot draw thin walls need 2.
            wall_thickness: i64 = 1, 1 to 4;
            /// Rows of wall face added above all floor, for a three-quarter view. The skin's face terrain paints them.
            wall_face_height: i64 = 0, 0 to 2;
            /// Fills all remaining rock with wall instead of leaving it empty.
            fill_rock: bool = false;

            ["Rooms"]
            /// The shortest side of a room's floor. Rooms are also never narrower than a corridor.
            min_room_size: i64 = 4, 2 to 256;
            /// The longest side of a `bsp` or `scatter` room's floor.
            max_room_size: i64 = 15, 2 to 256;
            /// The most rooms. `bsp`, `scatter` and `templates` make this many if they fit, and report a shortfall if not. 0 leaves the number to the map's size.
            max_rooms: i64 = 0, 0 to 1_000_000;
            /// How often a `bsp` or `scatter` room is a rectangle, compared with the other shapes.
            rectangle_weight: f64 = 1.0, 0.0 to 100.0;
            /// How often a room is round. Rooms too small for their shape stay rectangles.
            round_weight: f64 = 0.0, 0.0 to 100.0;
            /// How often a room is a cross.
            cross_weight: f64 = 0.0, 0.0 to 100.0;
            /// How often a room is an L.
            l_shape_weight: f64 = 0.0, 0.0 to 100.0;
            /// How often a room is a pillared hall.
            pillared_weight: f64 = 0.0, 0.0 to 100.0;
            /// Rooms that keep their place and shape whatever the seed, such as `12,7 8x6`. Pin Rooms in the Inspector writes them.
            pinned_rooms: Words = Words::new();

            ["Hand-Made Rooms"]
            /// Your own rooms. `templates` builds from them, or from built-in ones if this is empty; `bsp` and `scatter` mix them in as set pieces.
            templates: Templates = Templates::new();
            /// The name of the template that holds the start. Empty means the first one for `templates`, and any room otherwise.
            start_template: String = String::new();
            /// If not empty, only templates with one of these tags are used.
            template_tags: Words = Words::new();
            /// How many rooms `templates` tries at a door before sealing it.
            tries_per_door: i64 = 4, 1 to 100;
            /// Roughly the share of `bsp` and `scatter` rooms that are set pieces. Required ones are placed even at 0.
            set_piece_share: f64 = 0.2, 0.0 to 1.0;

            ["Corridors"]
            /// Width of corridors and doors in cells, and so the widest body that gets everywhere.
            corridor_width: i64 = 2, 1 to 12;
            /// `L` turns once where there is space, `straight` runs straight wherever rooms face each other, `both` mixes the two, and `winding` wanders.
            corridor_style: CorridorStyle = CorridorStyle::L;
            /// Chance that a corridor is one cell wider, where that fits.
            wide_corridor_chance: f64 = 0.0, 0.0 to 1.0;
            /// Chance of an extra corridor between neighbouring rooms that are a long walk apart; for `templates`, of choosing a room that closes a loop. 0 gives no loops.
            loop_chance: f64 = 0.25, 0.0 to 1.0;
            /// The fewest steps that an extra corridor must save between the middles of its two rooms.
            loop_min_saving: i64 = 40, 0 to 200;

            ["Progression"]
            /// Locked doors that must be opened to reach the exit, each with a key of its own.
            lock_count: i64 = 0, 0 to 32;
            /// Further locked doors, and as many small keys, each of which opens any one of them.
            small_key_count: i64 = 0, 0 to 10;
            /// Names the locks in order and gives their keys scenes; the id `small` is for small keys. Empty means colours.
            key_table: Table = Table::new();
            /// Puts a large room with a boss just before the exit, with no way round it.
            boss_room: bool = false;
            /// What the boss is drawn from. Empty means one enemy with the id `boss`.
            boss_table: Table = Table::new();
            /// Doors that open only from their far side, as a short way back towards the start.
            shortcut_count: i64 = 0, 0 to 100;
            /// Dead ends with twice the loot, each behind a secret door.
            secret_room_count: i64 = 0, 0 to 100;
            /// Rooms with the role `shop`, which have no enemies or traps.
            shop_count: i64 = 0, 0 to 100;
            /// Roles of your own, and rules for the built-in ones.
            roles: Roles = Roles::new();
            /// Rooms on the way from the start to the exit, both included. 0 puts the exit as far away as it can be.
            main_path_length: i64 = 0, 0 to 1000;
            /// Chance that a dead-end room is kept. At 0 only the main path, loops and required rooms are left.
            dead_end_chance: f64 = 1.0, 0.0 to 1.0;

            ["Floors"]
            /// Which floor of the run this is. Each floor of a seed is a different dungeon.
            floor_number: i64 = 1, 1 to 1_000_000;
            /// Puts each floor's start on the cell of the exit of the floor before it.
            align_stairs: bool = false;
            /// Settings that differ on some floors. Where ranges overlap, the later one wins.
            floor_ranges: FloorRanges = FloorRanges::new();

            ["Pacing"]
            /// `easy` gives 0.7 times the enemies and commoner loot; `hard` gives 1.5 times and rarer loot.
            difficulty: Difficulty = Difficulty::Medium;
            /// What each floor after the first adds to the enemy budget, up to five times it, and to the odds of rarer loot.
            floor_ramp: f64 = 0.1, 0.0 to 1.0;
            /// How much distance from the start, rather than chance, decides a room's enemy budget and the rarity of its loot.
            distance_ramp: f64 = 0.5, 0.0 to 1.0;

            ["Partitions"]
            /// The shortest side of a `bsp` partition. Room sizes and `max_rooms` win over it.
            min_leaf_size: i64 = 8, 4 to 1024;
            /// The earliest point at which a partition's longer side is split.
            min_split: f64 = 0.3, 0.1 to 0.9;
            /// The latest point at which a partition's longer side is split.
            max_split: f64 = 0.7, 0.1 to 0.9;
            /// Chance that a small partition is left whole, which gives a larger room.
            early_stop_chance: f64 = 0.25, 0.0 to 1.0;
            /// A partition counts as small under this many times `min_leaf_size`, or when one room can fill it.
            early_stop_size: f64 = 3.0, 1.0 to 16.0;
            /// The least space between a room and each side of its partition. Room sizes win over it.
            min_room_padding: i64 = 1, 1 to 64;
            /// The most space between a room and each side of its partition. Room sizes win over it.
            max_room_padding: i64 = 3, 1 to 64;

            ["Caves"]
            /// Share of rock in the noise that `caves` grow from. More gives smaller caverns and longer tunnels.
            cave_rock: f64 = 0.5, 0.3 to 0.7;
            /// Rounds of smoothing. More gives rounder caverns.
            cave_smoothing: i64 = 4, 1 to 12;

            ["Wave Function Collapse"]
            /// The built-in sample that `wfc` imitates while `wfc_sample` is empty.
            wfc_style: WfcStyle = WfcStyle::Halls;
            /// Your own drawing for `wfc` to imitate: rows of `#` for wall and `.` for floor.
            wfc_sample: Sample = Sample::default();
            /// The side of the squares that are copied from the sample. Larger ones follow it more closely.
            wfc_pattern_size: i64 = 3, 2 to 5;
            /// Also learns from the sample turned by each quarter.
            wfc_rotate: bool = true;
            /// Also learns from the sample mirrored left to right.
            wfc_mirror: bool = true;

            ["Loot"]
            /// Items for each floor cell of a room, and at least one a room. 0 is no loot.
            loot_density: f64 = 0.05, 0.0 to 1.0;
            /// Share of the rooms that are treasure rooms, with twice the loot.
            treasure_room_share: f64 = 0.1, 0.0 to 1.0;
            /// What loot is drawn from. Empty means gold, potion, scroll, sword, shield and gem.
            loot_table: Table = Table::new();
            /// Chance of a chest in a room.
            chest_probability: f64 = 0.4, 0.0 to 1.0;
            /// What chests are drawn from. Empty means one plain chest.
            chest_table: Table = Table::new();
            /// Each number gives other loot and chests in the same dungeon.
            loot_variation: i64 = 0, 0 to 1_000_000;

            ["Enemies"]
            /// 0 is no enemies, 0.3 is one to three a room, and 0.6 is two to six.
            enemy_density: f64 = 0.3, 0.0 to 1.0;
            /// What enemies are drawn from. Empty means rat, slime, bat, goblin and skeleton.
            enemy_table: Table = Table::new();
            /// With `trapped`, the chance of a trap at each spot that leaves a way round.
            trap_chance: f64 = 0.6, 0.0 to 1.0;
            /// What traps are drawn from. Empty means spikes.
            trap_table: Table = Table::new();
            /// Each number gives other enemies and traps in the same dungeon.
            enemy_variation: i64 = 0, 0 to 1_000_000;

            ["Decor"]
            /// Share of the walls facing floor that carry decor.
            decor_density: f64 = 0.08, 0.0 to 1.0;
            /// What decor is drawn from. Empty means torch, crack, moss and cobweb.
            decor_table: Table = Table::new();
            /// Roughly the share of room floor that lies in cracked or mossy patches.
            special_floor_density: f64 = 0.1, 0.0 to 1.0;
            /// Each number gives other decor and special floor in the same dungeon.
            decor_variation: i64 = 0, 0 to 1_000_000;
        }
    };
}
