"""shoal.World, against the command line."""

import copy
import gc
import json
import pickle
import signal
import threading
import unittest
from pathlib import Path

import numpy as np
from support import BAY, InFolder, cli, rows_of

import shoal


def hash_in(folder: str) -> object:
    return json.loads(Path(folder, "run.json").read_text(encoding="utf-8"))["state_hash"]


class WorldTest(InFolder):
    def test_tables_and_hash_are_those_of_the_command_line(self) -> None:
        self.run_cli("run bay.toml --seed 7 --set world.size=[18,8,18] --duration 30 --sample 5 --tracks --out run")
        settings = {"seed": np.int64(7), "world.size": np.array([18, 8, 18])}
        world = shoal.World.load(Path("bay.toml"), settings, sample=5, tracks=True)
        world.run_for(30)
        self.assertEqual((world.state_hash(), world.steps, world.seconds), (hash_in("run"), 600, 30))
        self.assertCountEqual(world.tables(), [path.stem for path in Path("run").glob("*.csv")])
        for name in ("populations", "hunts", "dives", "events", "tracks"):
            rows, table = rows_of(f"run/{name}.csv"), world.table(name)
            self.assertEqual(list(table), list(rows[0]))
            for key, column in table.items():
                if column.dtype == object:
                    self.assertEqual(column.tolist(), [row[key] for row in rows])
                else:
                    np.testing.assert_allclose(column, [float(row[key] or "nan") for row in rows], rtol=1e-7)
        self.assertEqual(world.table("hunts")["hunter_id"].dtype, np.int64)

        last = [row for row in rows_of("run/tracks.csv") if (row["time_s"], row["species"]) == ("30", "seal")]
        seals = world.creatures("seal")
        self.assertEqual(seals["id"].tolist(), sorted(int(row["id"]) for row in last))
        for row in last:
            index = seals["id"].tolist().index(int(row["id"]))
            for name, prefix in (("position", ""), ("velocity", "v"), ("heading", "heading_")):
                np.testing.assert_allclose(seals[name][index], [float(row[prefix + a]) for a in "xyz"], rtol=1e-7)
            self.assertAlmostEqual(seals["oxygen"][index], float(row["oxygen"]), 6)
        self.assertTrue(np.isnan(world.creatures("sprat")["oxygen"]).all())
        self.assertGreater(world.creatures("sprat")["body.length"].std(), 0.01)

    def test_short_runs_add_up(self) -> None:
        world = shoal.World.parse("format = 1\nspecies.fish.count = 1")
        for _ in range(100):
            world.run_for(0.008)
        self.assertEqual(world.steps, 48)

    def test_a_command_ignores_no_argument(self) -> None:
        world = shoal.World.parse("format = 1\nspecies.fish.count = 9")
        for number in (1, 3):
            self.assertRaises(shoal.InputError, world.send, "remove", amount=number)
            self.assertRaises(shoal.InputError, world.send, "remove", radius=number)
            self.assertRaises(shoal.InputError, world.send, "remove", value=number)
        self.assertEqual(world.count("fish"), 9)

    def test_commands_are_those_of_a_schedule_and_a_copy_goes_its_own_way(self) -> None:
        entries = ['action = "add"\nspecies = "seal"\ncount = 2\nposition = [1, -2, 3]\nradius = 1']
        entries += ['action = "set"\nkey = "species.seal.swim.speed"\nvalue = "2"']
        Path("changed.toml").write_text(BAY + "".join(f"[[schedule]]\nat = 2\n{entry}\n" for entry in entries))
        self.run_cli("run changed.toml --duration 4 --out changed")
        self.run_cli("run bay.toml --duration 4 --out plain")
        world = shoal.World.parse(BAY)
        world.run_for(2)
        other = copy.deepcopy(world)
        other.send("add", species="seal", count=2, position=(1, -2, 3), radius=1)
        other.set("species.seal.swim.speed", 2)
        other.save("half.shoal")
        self.run_cli("run half.shoal --duration 2 --out continued")
        opened = shoal.World.open("half.shoal")
        for each in (world, other, opened):
            each.step(40)
        self.assertEqual(world.state_hash(), hash_in("plain"))
        self.assertEqual({other.state_hash(), opened.state_hash(), hash_in("continued")}, {hash_in("changed")})

    def test_a_pickled_world_goes_on_bit_for_bit(self) -> None:
        later = '[[schedule]]\nat = 3\naction = "add"\nspecies = "seal"\ncount = 1\n'
        for sample in (0.5, None):
            world = shoal.World.parse(BAY + later, sample=sample)
            world.run_for(2.02)  # a part of a step is still owed
            world.set("species.seal.swim.speed", 2)
            twin = pickle.loads(pickle.dumps(world))
            for each in (world, twin):
                each.run_for(2.02)
            self.assertEqual((twin.state_hash(), twin.tables()), (world.state_hash(), world.tables()))
            for name in world.tables():
                np.testing.assert_equal(twin.table(name), world.table(name))

    def test_arrays_outlive_steps_and_the_world(self) -> None:
        world = shoal.World.parse(BAY)
        held = [world.creatures()["position"], world.creatures()["id"], world.table("populations")["time_s"]]
        before = copy.deepcopy(held)
        world.send("remove")
        world.run_for(2)
        self.assertEqual(world.creatures()["position"].shape, (0, 3))
        del world
        gc.collect()
        np.testing.assert_equal(held, before)

    def test_another_thread_runs_during_a_step_and_ctrl_c_stops_it(self) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        world = shoal.World.parse(BAY, sample=None)
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            world.run_for(1e7)
        undisturbed = shoal.World.parse(BAY, sample=None)
        undisturbed.step(world.steps + 5)
        world.step(5)
        self.assertEqual(world.state_hash(), undisturbed.state_hash())

    def test_threads_that_share_a_world_take_turns(self) -> None:
        shared, alone = shoal.World.parse(BAY), shoal.World.parse(BAY)
        threads = [threading.Thread(target=shared.step, args=[100]) for _ in range(4)]
        for thread in threads:
            thread.start()
        alone.step(400)
        for thread in threads:
            thread.join()
        self.assertEqual(shared.state_hash(), alone.state_hash())

    def test_bad_input_has_the_message_of_the_command_line(self) -> None:
        Path("bad.toml").write_text(BAY + "dash = { chanse = 1 }\n")
        for scenario, key, value in (("bad.toml", "seed", 1), ("reef", "species.fish.count", -1), ("ref", "seed", 1)):
            with self.assertRaises(shoal.InputError) as raised:
                shoal.World.load(scenario, {key: value})
            self.assertEqual(f"error: {raised.exception}\n", cli("check", scenario, "--set", f"{key}={value}").stderr)

    def test_a_refusal_changes_nothing(self) -> None:
        world = shoal.World.parse(BAY)
        before = world.state_hash()
        with self.refused('did you mean "remove"'):
            world.send("remve")
        with self.refused("fraction"):
            world.send("remove", fraction=float("nan"))
        with self.refused('did you mean "seal"'):
            world.creatures("seel")
        with self.refused('did you mean "hunts"'):
            world.table("hunt")
        with self.refused("limit"):
            world.run_for(1e9)
        with self.refused("out of range"):
            world.step(-1)
        with self.refused("sample=None"):
            shoal.World.parse(BAY, sample=None).table("hunts")
        with self.assertRaises(OSError):
            world.save("bay.toml/run.shoal")
        self.assertEqual(world.state_hash(), before)

    def test_a_doomed_scenario_warns(self) -> None:
        with self.assertWarnsRegex(shoal.ScenarioWarning, "oxygen"):
            shoal.World.parse(BAY, {"species.seal.oxygen.drain": 0.9})


if __name__ == "__main__":
    unittest.main()
