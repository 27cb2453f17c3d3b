use super::{Seen, find_generator};
use crate::convert;
use crate::live::{CHUNK, Live, cells_in, chunks_over};
use dungeon_core::Cell;
use dungeon_core::play::navigation_mesh;
use godot::classes::node::InternalMode;
use godot::classes::{ClassDb, Engine};
use godot::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_millis(2);
/// In a frame in which the generator has used its own.
const SHARED_BUDGET: Duration = Duration::from_micros(500);
/// After each change the server joins all regions anew. For more than these, that leaves no time for loading.
const MOST_REGIONS_WHILE_LOADING: usize = 384;
const USE_THREAD: &str = "region_set_use_async_iterations";

/// A navigation mesh of the dungeon, for `NavigationAgent2D`.
///
/// Add it anywhere in a scene that has a `DungeonGenerator`. It follows digging, doors and streaming. For agents of
/// several sizes, add one for each, on different navigation layers.
#[derive(GodotClass)]
#[class(init, base = Node2D)]
pub struct DungeonNavigation {
    /// Empty finds the generator by itself.
    #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "DungeonGenerator", usage_flags = [DEFAULT])]
    generator: NodePath,
    /// How far paths keep from walls, in pixels of the floor layer. Make it a little more than half the agent's width.
    #[export(range = (0.0, 64.0, 1.0, or_greater))]
    #[init(val = 7.0)]
    agent_radius: f32,
    /// The navigation layers of the mesh.
    #[export(flags_2d_navigation)]
    #[init(val = 1)]
    navigation_layers: u32,
    seen: Seen<(f32, u32)>,
    changes_seen: u64,
    /// By chunk.
    regions: BTreeMap<Cell, Gd<Node2D>>,
    stale: BTreeSet<Cell>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for DungeonNavigation {
    fn process(&mut self, _: f64) {
        let generator = find_generator(&self.to_gd().upcast(), &self.generator);
        let is_loading = generator.as_ref().is_some_and(|own| own.bind().is_generating());
        let live = generator.as_ref().and_then(|generator| generator.bind().live());
        let is_shared = is_loading || live.as_ref().is_some_and(|live| live.has_backlog());
        let deadline = Instant::now() + if is_shared { SHARED_BUDGET } else { BUDGET };
        let is_full = is_loading && self.regions.len() > MOST_REGIONS_WHILE_LOADING;
        if let Some(mut generator) = generator.filter(|_| is_full && live.is_none()) {
            generator.bind_mut().rest_for_a_frame();
        }
        self.find_stale_chunks(live.as_ref());
        if let Some(live) = &live
            && self.base().get_global_transform() != live.space.to_global()
        {
            self.base_mut().set_global_transform(live.space.to_global());
        }
        let focus = live.as_ref().map_or(Cell::default(), |live| live.focus_chunk());
        while let Some(chunk) = self.next_stale_chunk(focus, is_full) {
            self.stale.remove(&chunk);
            self.rebuild(chunk, live.as_deref());
            if Instant::now() > deadline {
                break;
            }
        }
    }
}

#[godot_api]
impl DungeonNavigation {
    /// Whether the mesh shows the dungeon as it was at this node's last frame. The navigation server takes a few
    /// physics frames more to use it.
    #[func]
    fn is_up_to_date(&self) -> bool {
        self.stale.is_empty() && self.seen.state.is_some()
    }
}

impl DungeonNavigation {
    /// The nearest, of those that have a region already if there may be no more.
    fn next_stale_chunk(&self, focus: Cell, is_full: bool) -> Option<Cell> {
        let allowed = self.stale.iter().filter(|own| !is_full || self.regions.contains_key(own));
        allowed.copied().min_by_key(|chunk| chunk.steps_to(focus))
    }

    fn find_stale_chunks(&mut self, live: Option<&std::rc::Rc<Live>>) {
        let is_new =
            self.seen.update(live.map(|live| (live, (self.agent_radius, self.navigation_layers))));
        let changes =
            live.filter(|_| !is_new).and_then(|live| live.changes_since(self.changes_seen));
        match changes.zip(live) {
            Some((windows, live)) => {
                // The mesh depends on one cell more, which each window includes.
                let (units, radius) = self.measure(live);
                self.stale.extend(
                    windows
                        .iter()
                        .flat_map(|cells| chunks_over(cells.grown(radius / units)).cells()),
                );
            }
            None if is_new || live.is_some() => {
                self.stale.extend(self.regions.keys());
                self.stale.extend(live.iter().flat_map(|live| live.chunks.borrow().painted()));
            }
            None => {}
        }
        self.changes_seen = live.map_or(0, |live| live.change_count());
    }

    /// The width of a cell and the radius, in whole pixels, as the server joins no finer edges.
    fn measure(&self, live: &Live) -> (i32, i32) {
        let axes = live.space.cells_to_layer();
        let across = axes.determinant().abs() / axes.a.length().max(axes.b.length());
        let units = (across as i32).max(1);
        (units, (self.agent_radius.ceil() as i32).clamp(0, units * CHUNK))
    }

    fn rebuild(&mut self, chunk: Cell, live: Option<&Live>) {
        let live = live.filter(|live| live.chunks.borrow().is_painted(chunk));
        let Some(polygon) = live.and_then(|live| self.polygon(chunk, live)) else {
            return self.regions.remove(&chunk).into_iter().for_each(Gd::free);
        };
        if !self.regions.contains_key(&chunk) {
            let Some(region) = new_region() else { return };
            self.base_mut().add_child_ex(&region).internal(InternalMode::BACK).done();
            self.regions.insert(chunk, region);
        }
        if let Some(region) = self.regions.get_mut(&chunk) {
            region.set("navigation_layers", &self.navigation_layers.to_variant());
            region.set("navigation_polygon", &polygon.to_variant());
        }
    }

    fn polygon(&self, chunk: Cell, live: &Live) -> Option<Gd<Resource>> {
        let (units, radius) = self.measure(live);
        let outlines = navigation_mesh(&live.model.get().map, cells_in(chunk), units, radius);
        outlines.first()?;
        let to_layer = live.space.cells_to_layer();
        let points = outlines
            .iter()
            .flatten()
            .map(|&point| to_layer * (convert::vector(point).to_vector2() / units as f32));
        let mut polygon: Gd<Resource> =
            ClassDb::singleton().instantiate("NavigationPolygon").try_to().ok()?;
        polygon.call("set_vertices", vslice![points.collect::<PackedVector2Array>()]);
        let mut indices = 0..;
        for outline in &outlines {
            polygon.call(
                "add_polygon",
                vslice![indices.by_ref().take(outline.len()).collect::<PackedInt32Array>()],
            );
        }
        Some(polygon)
    }
}

/// By name, because the bindings leave out the classes that Godot marks experimental.
fn new_region() -> Option<Gd<Node2D>> {
    let mut region: Gd<Node2D> =
        ClassDb::singleton().instantiate("NavigationRegion2D").try_to().ok()?;
    // The chunks share whole edges, and the search for nearby ones is slow.
    region.set("use_edge_connections", &false.to_variant());
    // From Godot 4.5 a thread takes in a region's polygon, and one that comes meanwhile is lost.
    let mut server = Engine::singleton().get_singleton("NavigationServer2D")?;
    if server.has_method(USE_THREAD) {
        server.call(USE_THREAD, vslice![region.call("get_rid", &[]), false]);
    }
    Some(region)
}
