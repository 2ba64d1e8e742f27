//! The plugin: its menu items, and handing the editor's events to each tool.

use fyrox::core::uuid::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::WidgetMessage;
use fyrox::gui::window::WindowMessage;
use fyrox::scene::Scene;
use fyrox_adapter::{Preset, PresetResource, Rail, Sketch, fit_collider, fit_stand_in};
use fyroxed_base::menu::create_menu_item;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use fyroxed_base::scene::GameScene;
use fyroxed_base::{Editor, Mode};

use crate::files::Files;
use crate::ledge_map::{Bakery, Subject};
use crate::make_playable::Role;
use crate::panels::{CheckPanel, LedgePanel, ReachPanel};
use crate::prelude::*;
use crate::stop::Readers;
use crate::{Rig, check, gizmos, make_solid, numbers, view};

/// Updates to wait after an edit, until physics has caught up with it.
const SETTLING_UPDATES: u8 = 3;
/// The ids of the menu items count up from this.
const MENU_IDS: u128 = 0x6c1a_4be2_90d7_4f35_8a61_c2e5_7b09_d400;

/// Clamber's tools for FyroxEd.
#[derive(Default)]
pub struct ClamberPlugin {
    items: Vec<(Handle<MenuItem>, Item)>,
    ledges: Option<LedgePanel>,
    reach: Option<ReachPanel>,
    check: Option<CheckPanel>,
    /// The character that was selected last. Picking an edge selects its mesh, and must not lose it.
    character: Handle<Node>,
    settling: u8,
    bakery: Bakery,
    readers: Readers,
    files: Files,
}

#[derive(Clone, Copy)]
enum Item {
    Create(Rig),
    LedgeMap,
    ReachMap,
    SceneCheck,
    AddPresets,
    MakeSolid,
    MakeCharacter(Role),
}

impl Item {
    /// An id never changes once it is released. That of the submenu is 10, and its groups count from 20.
    fn label_and_id(self) -> (&'static str, u128) {
        match self {
            Self::Create(rig) => {
                match Rig::ALL.iter().take_while(|&&it| it != rig).count() as u128 {
                    first @ 0..7 => (rig.name(), first),
                    later => (rig.name(), 100 + later),
                }
            }
            Self::LedgeMap => ("Clamber Ledge Map", 7),
            Self::SceneCheck => ("Clamber Scene Check", 8),
            Self::AddPresets => ("Add Clamber's Presets", 9),
            Self::MakeSolid => ("Make Solid", 11),
            Self::MakeCharacter(role @ Role::Player) => (role.label(), 12),
            Self::MakeCharacter(role @ Role::Npc) => (role.label(), 13),
            Self::ReachMap => ("Clamber Reach Map", 14),
        }
    }
}

impl ClamberPlugin {
    fn add_menus(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let makers = vec![
            Item::MakeSolid,
            Item::MakeCharacter(Role::Player),
            Item::MakeCharacter(Role::Npc),
        ];
        let tools = vec![Item::LedgeMap, Item::ReachMap, Item::SceneCheck, Item::AddPresets];
        let mut add = |(label, id): (&str, u128), parent: Handle<MenuItem>| {
            let item = create_menu_item(
                label,
                Uuid::from_u128(MENU_IDS + id),
                Vec::new(),
                &mut ui.build_ctx(),
            );
            ui.send(parent, MenuItemMessage::AddItem(item));
            item
        };
        let submenu = add(("Clamber", 10), editor.menu.create_entity_menu.menu);
        let mut fill = |menu: Option<(&str, u128)>, parent, items: Vec<Item>| {
            let menu = menu.map_or(parent, |own| add(own, parent));
            self.items.extend(items.into_iter().map(|item| (add(item.label_and_id(), menu), item)));
        };
        fill(None, submenu, makers);
        for ((name, rigs), id) in Rig::GROUPS.into_iter().zip(20..) {
            fill(Some((name, id)), submenu, rigs.iter().copied().map(Item::Create).collect());
        }
        fill(None, editor.menu.utils_menu.menu, tools);
    }

    fn choose(&mut self, item: Item, editor: &mut Editor) {
        match item {
            Item::Create(rig) => rig.create(editor),
            Item::LedgeMap => drop(self.ledges.get_or_insert_with(|| LedgePanel::open(editor))),
            Item::ReachMap => drop(self.reach.get_or_insert_with(|| ReachPanel::open(editor))),
            Item::SceneCheck => drop(self.check.get_or_insert_with(|| CheckPanel::open(editor))),
            Item::MakeSolid => make_solid::selection(editor),
            Item::MakeCharacter(role) => role.give_to_selection(editor),
            Item::AddPresets => add_presets(editor),
        }
        self.settling = SETTLING_UPDATES;
    }

    fn follow_selection(&mut self, graph: &Graph, root: Handle<Node>, selected: &[Handle<Node>]) {
        let known =
            selected.iter().chain([&self.character]).find_map(|&node| Character::find(graph, node));
        let first = || {
            descendants(graph, root)
                .find(|(_, node)| node.has_script::<Character>())
                .map(|(body, _)| body)
        };
        let known = known.or_else(|| fyrox_adapter::PlayerInput::find_player(graph));
        self.character = known.map(|(body, _)| body).or_else(first).unwrap_or_default();
    }
}

/// Writes the shipped presets into the project. A file that is there already is kept.
fn add_presets(editor: &Editor) {
    let resources = &editor.engine.resource_manager;
    for (name, text) in Preset::SHIPPED {
        let path = resources.registry_folder().join(name).with_extension(Preset::EXTENSION);
        if !path.exists()
            && let Err(error) = fyrox_adapter::gameplay_core::files::replace(&path, text.as_bytes())
        {
            fyrox::core::log::Log::err(format!("{}: {error}", path.display()));
        }
    }
    resources.update_or_load_registry();
}

/// Sizes each collider and stand-in from its script. They follow from the settings, so undoing
/// those undoes this.
fn fit_bodies(graph: &mut Graph, root: Handle<Node>) {
    let wanted = descendants(graph, root).filter_map(|(body, node)| {
        let (collider, tuning) = if let Some(it) = node.try_get_script::<Character>() {
            (it.find_collider(graph, body), it.tuning(graph, body))
        } else {
            let it = node.try_get_script::<FloatingBody>()?;
            (it.find_collider(graph, body), it.tuning(graph, body))
        };
        Some((body, collider.ok()?, tuning))
    });
    for (body, collider, tuning) in wanted.collect::<Vec<_>>() {
        fit_collider(&mut graph[collider], tuning.capsule());
        fit_stand_in(graph, body, &tuning);
    }
}

/// Sizes the sensor of each rail and rope, and draws its line.
fn show_lines(scene: &mut Scene, root: Handle<Node>) {
    let sensors = descendants(&scene.graph, root)
        .filter(|(_, node)| node.has_component::<Collider>() && node.has_scripts_assigned());
    for sensor in Vec::from_iter(sensors.map(|it| it.0.transmute::<Collider>())) {
        let sketch = &mut Sketch(&mut scene.drawing_context);
        if let Some(rail) = scene.graph[sensor].try_get_script::<Rail>().cloned() {
            rail.fit(&mut scene.graph[sensor]);
            gizmos::rail(sketch, &scene.graph, sensor, &rail);
        } else if let Some(rope) =
            scene.graph[sensor].try_get_script::<fyrox_adapter::Rope>().cloned()
        {
            rope.fit(&mut scene.graph[sensor]);
            gizmos::rope(sketch, &scene.graph, sensor.to_base(), &rope);
        }
    }
}

impl EditorPlugin for ClamberPlugin {
    fn on_start(&mut self, editor: &mut Editor) {
        fyrox_adapter::register_property_editors(&editor.property_editors);
        editor.property_editors.insert(ResourceFieldPropertyEditorDefinition::<Preset>::new(
            editor.message_sender.clone(),
        ));
        editor
            .property_editors
            .insert(InheritablePropertyEditorDefinition::<Option<PresetResource>>::new());
        numbers::register(&editor.property_editors);
        self.add_menus(editor);
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.settling = SETTLING_UPDATES;
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        (self.character, self.settling) = (Handle::NONE, SETTLING_UPDATES);
        // The fixes are for the last scene, and panic in one that is no game scene.
        if let Some(panel) = &mut self.check {
            panel.show(editor.engine.user_interfaces.first_mut(), Vec::new());
        }
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.readers.follow(if let Mode::Play { active, .. } = &editor.mode {
            Some(active)
        } else {
            None
        });
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        // The editor stops updating when it is idle, unless a plugin says this.
        self.settling > 0
            || self.ledges.as_ref().is_some_and(LedgePanel::is_busy)
            || self.reach.as_ref().is_some_and(ReachPanel::is_busy)
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let from = message.destination();
        if let Some(&(_, item)) = self.items.iter().find(|(handle, _)| {
            from == *handle && matches!(message.data(), Some(MenuItemMessage::Click))
        }) {
            self.choose(item, editor);
        } else if let Some(WindowMessage::Close) = message.data() {
            self.ledges.take_if(|panel| from == panel.window);
            self.reach.take_if(|panel| from == panel.window);
            self.check.take_if(|panel| from == panel.window);
        } else if let Some(&WidgetMessage::MouseDown { pos, button: MouseButton::Left }) =
            message.data()
            && from == editor.scene_viewer.frame()
            && let Some(scene) =
                editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>()
        {
            let (ui, graph) =
                (editor.engine.user_interfaces.first(), &editor.engine.scenes[scene.scene].graph);
            let frame = editor.scene_viewer.frame_bounds(ui);
            let (eye, direction) =
                view::through_pixel(graph, scene, pos - frame.position, frame.size);
            if let Some(panel) = &mut self.ledges {
                panel.pick(ui, graph, eye, direction);
            }
            if let Some(panel) = &mut self.reach {
                panel.pick(ui, graph, eye, direction);
            }
        }
        if let Some(panel) = &mut self.check {
            panel.on_ui_message(message, editor);
        }
    }

    /// Debug lines are cleared after `on_update`, so all is done here.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.files.have_changed(editor) || (self.settling == 1 && self.files.follow(editor)) {
            self.settling = SETTLING_UPDATES;
        }
        let mut has_settled = self.settling == 1;
        self.settling = self.settling.saturating_sub(1);
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(game_scene) = entry.controller.downcast_ref::<GameScene>() else { return };
        let (scene, ui) = (
            &mut editor.engine.scenes[game_scene.scene],
            editor.engine.user_interfaces.first_mut(),
        );
        let (root, selected) = (
            game_scene.scene_content_root,
            entry.selection.as_graph().map_or(&[][..], |selection| selection.nodes()),
        );
        fit_bodies(&mut scene.graph, root);
        show_lines(scene, root);
        let has_map = self.ledges.is_some() || self.reach.is_some();
        if has_settled && has_map && self.bakery.freshen(&mut scene.graph, root) {
            (has_settled, self.settling) = (false, SETTLING_UPDATES);
        }

        let (graph, sketch) = (&scene.graph, &mut Sketch(&mut scene.drawing_context));
        for &node in selected {
            gizmos::draw(sketch, graph, node);
        }
        if let Some(panel) = self.check.as_mut().filter(|_| has_settled) {
            panel.show(ui, check::findings(graph, root));
        }
        if has_map {
            self.follow_selection(graph, root, selected);
        }
        if let Some(panel) = &mut self.ledges {
            // A preset that is reloaded changes the character with no edit to the scene.
            if has_settled
                || (self.settling == 0 && !panel.is_for(&Subject::of(graph, self.character)))
            {
                panel.refresh(ui, graph, root, self.character);
            }
            panel.work(ui, graph);
            panel.draw(sketch, graph, view::eye(graph, game_scene));
        }
        if let Some(panel) = &mut self.reach {
            if has_settled || (self.settling == 0 && !panel.is_for(self.character)) {
                panel.refresh(ui, graph, root, self.character);
            }
            panel.work(ui, graph);
            panel.draw(sketch, view::eye(graph, game_scene));
        }
    }
}

impl std::fmt::Debug for ClamberPlugin {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("ClamberPlugin").finish_non_exhaustive()
    }
}
