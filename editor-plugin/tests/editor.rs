//! The plugin in the real editor, without a window. The editor works in the current folder, so
//! this file has one test.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use editor_plugin::{ClamberPlugin, Rig};
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::UiNode;
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::numeric::{NumericUpDown, NumericUpDownMessage};
use fyrox::gui::scroll_viewer::ScrollViewer;
use fyrox::gui::text::Text;
use fyrox::plugin::PluginRegistrationContext;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{CUBE, SurfaceBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox_adapter::Settings;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::commands::ChangeSelectionCommand;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;
use fyroxed_base::{Editor, Message, StartupData};
use glam::Vec3;

type Step = Box<dyn FnOnce(&mut Editor)>;

/// Takes each step once the editor has answered the one before, and the plugin has no work left.
#[derive(Default)]
struct Driver {
    steps: VecDeque<Step>,
    updates: u32,
}

impl Driver {
    fn then(&mut self, step: impl FnOnce(&mut Editor) + 'static) -> &mut Self {
        self.steps.push_back(Box::new(step));
        self
    }

    fn send(&mut self, message: Message) -> &mut Self {
        self.then(|editor| editor.message_sender.send(message))
    }

    fn click(&mut self, label: &'static str) -> &mut Self {
        self.then(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut labels = ui
                .nodes()
                .pair_iter()
                .filter(|(_, node)| node.cast::<Text>().is_some_and(|text| text.text() == label));
            let (item, _) =
                labels.find_map(|(text, _)| ui.find_component_up::<MenuItem>(text)).unwrap();
            ui.post(item, MenuItemMessage::Click);
        })
    }

    fn expect_text(&mut self, wanted: &'static str) -> &mut Self {
        self.then(move |editor| {
            assert!(
                // A count is a whole label, or 10 would pass for 0.
                texts(editor).iter().any(|text| if wanted.starts_with(char::is_numeric) {
                    text == wanted
                } else {
                    text.contains(wanted)
                }),
                "no \"{wanted}\" on screen"
            )
        })
    }
}

impl EditorPlugin for Driver {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_busy = editor.plugins.get::<ClamberPlugin>().is_in_preview_mode(editor);
        self.updates = if is_busy { 0 } else { self.updates + 1 };
        if self.updates == 4 {
            self.updates = 0;
            self.steps.pop_front().into_iter().for_each(|step| step(editor));
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        true
    }
}

fn texts(editor: &Editor) -> Vec<String> {
    editor
        .engine
        .user_interfaces
        .first()
        .nodes()
        .iter()
        .filter_map(|node| Some(node.cast::<Text>()?.text()))
        .collect()
}

fn content(editor: &mut Editor) -> (&mut Graph, Vec<Handle<Node>>) {
    let scene = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
    let graph = &mut editor.engine.scenes[scene.scene].graph;
    let roots = graph[scene.scene_content_root].children().to_vec();
    (graph, roots)
}

fn names(editor: &mut Editor) -> Vec<String> {
    let (graph, roots) = content(editor);
    roots.iter().map(|&root| graph[root].name_owned()).collect()
}

fn crown(editor: &mut Editor) -> f32 {
    let (graph, roots) = content(editor);
    let ColliderShape::Capsule(capsule) =
        graph.find_component::<Collider>(roots[0]).unwrap().1.shape()
    else {
        panic!()
    };
    capsule.end.y + capsule.radius
}

fn each_rig_is_one_undo_step(driver: &mut Driver) {
    for &rig in Rig::ALL {
        driver.click(rig.name()).then(move |editor| {
            assert_eq!(names(editor), [rig.name()]);
            let scene =
                editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
            let findings = editor_plugin::check::findings(
                &editor.engine.scenes[scene.scene].graph,
                scene.scene_content_root,
            );
            assert!(findings.is_empty(), "{findings:?}");
        });
        driver
            .send(Message::UndoCurrentSceneCommand)
            .then(|editor| assert!(names(editor).is_empty()));
    }
    driver
        .send(Message::RedoCurrentSceneCommand)
        .then(|editor| assert_eq!(names(editor), [Rig::ALL[Rig::ALL.len() - 1].name()]));
    driver.send(Message::UndoCurrentSceneCommand);
}

fn the_capsule_follows_a_setting_and_its_undo(driver: &mut Driver) {
    driver.click("NPC").then(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let is_the_height =
            |field: &NumericUpDown<f32>| (*field.value, *field.max_value) == (1.8, 100.0);
        let (field, _) = ui
            .nodes()
            .pair_iter()
            .find(|(_, node)| node.cast().is_some_and(is_the_height))
            .unwrap();
        assert_eq!(*ui[field.transmute::<NumericUpDown<f32>>()].step, 0.05);
        ui.send(field, NumericUpDownMessage::Value(2.4f32));
    });
    driver.then(|editor| {
        assert!((crown(editor) - 2.4).abs() < 1e-5);
        let (_, pawn) = content(editor).0.find_by_name_from_root("Stand-in").unwrap();
        let scale = Vec3::from(**pawn.local_transform().scale());
        assert!(scale.abs_diff_eq(Vec3::new(1.0, 2.4 / 1.8, 1.0), 1e-3), "{scale}");
    });
    driver
        .send(Message::UndoCurrentSceneCommand)
        .then(|editor| assert!((crown(editor) - 1.8).abs() < 1e-5))
        .send(Message::RedoCurrentSceneCommand)
        .then(|editor| assert!((crown(editor) - 2.4).abs() < 1e-5));
    // The inspector goes from one body to another, and its new numbers must not count as edits.
    driver
        .click("Block")
        .send(Message::UndoCurrentSceneCommand)
        .then(|editor| assert_eq!(names(editor), ["NPC"]));
    driver.send(Message::NewScene);
}

fn only_the_first_floor_brings_a_sun(driver: &mut Driver) {
    driver.click("Floor").click("Floor").then(|editor| {
        let (graph, roots) = content(editor);
        let suns: Vec<_> =
            roots.iter().map(|&root| graph.find_by_name(root, "Sun").is_some()).collect();
        assert_eq!(suns, [true, false]);
    });
    driver.send(Message::NewScene);
}

fn the_reach_map_needs_a_character_on_some_ground(driver: &mut Driver) {
    driver
        .click("Clamber Reach Map")
        .click("Player")
        .expect_text("Select a character that has ground");
    driver.send(Message::UndoCurrentSceneCommand).click("Floor").click("Player");

    driver
        .expect_text("Click a place")
        .expect_text("Places for \"Player\"")
        .expect_text("0 with no way back");
    driver
        .send(Message::UndoCurrentSceneCommand)
        .send(Message::UndoCurrentSceneCommand)
        .expect_text("0 reached");
}

fn the_tools_follow_edits(driver: &mut Driver) {
    driver
        .click("Clamber Ledge Map")
        .click("Clamber Scene Check")
        .expect_text("No mistakes found.")
        .expect_text("0 m climbable");
    driver.click("Block").expect_text("16 m climbable");
    driver.then(|editor| {
        let (graph, roots) = content(editor);
        graph[roots[0]].set_uniform_scale(2.0);
        editor.message_sender.send(Message::ForceSync);
    });
    driver
        .expect_text("The game allows for that")
        .then(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_summary =
                |node: &UiNode| node.cast::<Text>().is_some_and(|it| it.text() == "1 mistake:");
            let (summary, _) = ui.nodes().pair_iter().find(|(_, node)| is_summary(node)).unwrap();
            let (_, list) = ui.find_component_up::<ScrollViewer>(summary).unwrap();
            assert_eq!(*ui[list.v_scroll_bar].max, 0.0, "the list scrolls as far as it is long");
        })
        .send(Message::UndoCurrentSceneCommand)
        .expect_text("0 m climbable");
}

fn the_fixes_go_with_their_scene(driver: &mut Driver) {
    driver.click("Block").then(|editor| {
        let (graph, roots) = content(editor);
        graph[roots[roots.len() - 1]].set_uniform_scale(2.0);
        editor.message_sender.send(Message::ForceSync);
    });
    driver.expect_text("Fix:").send(Message::NewUiScene);
    driver.then(|editor| assert!(!texts(editor).iter().any(|it| it.starts_with("Fix:"))));
}

fn make_solid_is_one_undo_step_and_the_map_follows_the_mesh(driver: &mut Driver) {
    driver.then(|editor| {
        let scene =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let meshes = [("West", -9.0), ("Middle", 0.0), ("East", 9.0)].map(|(name, x)| {
            let surfaces = vec![SurfaceBuilder::new(CUBE.resource()).build()];
            let mesh = MeshBuilder::new(BaseBuilder::new().with_name(name))
                .with_surfaces(surfaces)
                .build(graph);
            graph[mesh].set_position_xyz(x, 0.0, 0.0);
            graph[mesh].set_scale_xyz(2.0, 5.0, 3.0);
            graph.link_nodes(mesh, scene.scene_content_root);
            mesh.to_base()
        });
        let selection = Selection::new(GraphSelection::from_list(vec![meshes[0], meshes[2]]));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    });
    let is_solid = |editor: &mut Editor| {
        assert_eq!(names(editor), ["West Body", "Middle", "East Body", "Sun"])
    };
    driver.click("Make Solid").then(is_solid).expect_text("20 m climbable");
    driver.send(Message::UndoCurrentSceneCommand).then(|editor| {
        assert_eq!(names(editor), ["West", "Middle", "East"]);
        let (graph, roots) = content(editor);
        assert_eq!(graph[roots[2]].local_transform().position().x, 9.0);
    });
    driver.send(Message::RedoCurrentSceneCommand).then(is_solid).then(|editor| {
        let (graph, _) = content(editor);
        let (mesh, _) = graph.find_by_name_from_root("East").unwrap();
        graph[mesh].set_position_xyz(0.0, 4.0, 7.0);
        graph[mesh].set_scale_xyz(4.0, 5.0, 3.0);
        editor.message_sender.send(Message::ForceSync);
    });
    driver.expect_text("24 m climbable").expect_text("No mistakes found.");
    driver.send(Message::NewScene);
}

fn make_playable_is_one_undo_step_and_shows_its_guesses(driver: &mut Driver) {
    driver.click("Make Playable").expect_text("Make Playable: select a model first.");
    driver.then(|editor| {
        let scene =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap();
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let mut part = |name, parent, [x, y]: [f32; 2]| {
            let part = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph);
            graph[part].set_position_xyz(x, y, 0.0);
            graph.link_nodes(part, parent);
            part.to_base()
        };
        let model = part("Robot", scene.scene_content_root, [7.0, 0.0]);
        let hips = part("hips", model, [0.0, 9.0]);
        let limbs = [
            ("arm-left", [2.0, 5.0]),
            ("arm-right", [-2.0, 5.0]),
            ("leg-left", [1.0, 0.0]),
            ("leg-right", [-1.0, 0.0]),
        ];
        limbs.into_iter().for_each(|(name, place)| _ = part(name, hips, place));
        let selection = Selection::new(GraphSelection::single_or_empty(model));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    });
    let robot = |editor: &mut Editor| {
        let transform =
            content(editor).0.find_by_name_from_root("Robot").unwrap().1.local_transform();
        (transform.position().x, transform.scale().x < 0.2)
    };
    let is_playable = move |editor: &mut Editor| {
        assert_eq!(
            (names(editor), robot(editor)),
            (vec!["Player".to_owned(), "Sun".to_owned()], (0.0, true))
        );
        let (graph, roots) = content(editor);
        assert_eq!(graph[roots[0]].local_transform().position().x, 7.0);
    };
    driver
        .click("Make Playable")
        .then(is_playable)
        .expect_text("Found 6 of 15 joints, and no head");
    driver.send(Message::UndoCurrentSceneCommand).then(move |editor| {
        assert_eq!((names(editor), robot(editor)), (vec!["Robot".to_owned()], (7.0, false)));
    });
    driver.send(Message::RedoCurrentSceneCommand).then(is_playable);
    driver.click("Make NPC").expect_text("is in a character already");
    driver.send(Message::UndoCurrentSceneCommand).click("Make NPC");
    driver.then(|editor| assert_eq!(names(editor), ["NPC", "Sun"])).send(Message::NewScene);
}

fn every_field_of_every_script_has_an_editor(driver: &mut Driver) {
    driver.click("Floor").then(|editor| {
        let scripts: Vec<_> = editor
            .engine
            .serialization_context
            .script_constructors
            .map()
            .values_mut()
            .map(|it| (it.constructor)())
            .collect();
        let (graph, roots) = content(editor);
        for (index, script) in scripts.into_iter().enumerate() {
            graph[roots[0]].add_script(fyrox_adapter::SurfaceMarker::default());
            graph[roots[0]].replace_script(index, Some(script));
        }
    });
    // Selecting it afresh builds its inspector.
    driver.click("Block").send(Message::UndoCurrentSceneCommand).then(|editor| {
        let texts = texts(editor);
        assert_eq!(texts.iter().find(|text| text.contains("Property Editor Is Missing")), None);
        let shown = |label: &str| {
            texts.iter().any(|text| text.to_lowercase().starts_with(&label.replace('_', " ")))
        };
        let fields = [
            "preset",
            "waypoints",
            "other_key",
            "wall_layers",
            "eye_height",
            "left_wrist",
            "left_elbow",
            "crouch_walk",
            "ledges",
            "slow_key",
            "event_seconds",
            "max_slope",
        ];
        for label in Settings::REFERENCE.iter().map(|info| info.name).chain(fields) {
            assert!(shown(label), "no row for {label}");
        }
        assert!(texts.iter().any(|text| text.contains("Automatic lengths follow it")
            && text.contains("From 0.05 to 100.0 (m)")));
    });
}

#[test]
fn the_plugin_works_in_the_real_editor() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: Vec::new(),
        named_objects: false,
    }));
    let engine = &editor.engine;
    fyrox_adapter::register(&PluginRegistrationContext {
        serialization_context: &engine.serialization_context,
        widget_constructors: &engine.widget_constructors,
        dyn_type_constructors: &engine.dyn_type_constructors,
        resource_manager: &engine.resource_manager,
    });

    let (mut driver, has_finished) = (Driver::default(), Rc::new(Cell::new(false)));
    driver.send(Message::NewScene);
    each_rig_is_one_undo_step(&mut driver);
    the_capsule_follows_a_setting_and_its_undo(&mut driver);
    only_the_first_floor_brings_a_sun(&mut driver);
    the_reach_map_needs_a_character_on_some_ground(&mut driver);
    the_tools_follow_edits(&mut driver);
    make_solid_is_one_undo_step_and_the_map_follows_the_mesh(&mut driver);
    make_playable_is_one_undo_step_and_shows_its_guesses(&mut driver);
    every_field_of_every_script_has_an_editor(&mut driver);
    driver
        .click("Add Clamber's Presets")
        .then(|_| assert!(std::path::Path::new("data/nimble.clamber.meta").exists()));
    the_fixes_go_with_their_scene(&mut driver);
    let finished = Rc::clone(&has_finished);
    driver.then(move |_| finished.set(true)).send(Message::Exit { force: true });
    editor.add_editor_plugin(ClamberPlugin::default());
    editor.add_editor_plugin(driver);
    editor.run_headless();
    assert!(has_finished.get());
}
