"""Sweeps, measures and fits from Python, and the example that needs no trainer."""

import gc
import multiprocessing
import pickle
import runpy
import sys
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from support import ROOT, InFolder

import shoal
from shoal.experiments import Results

COUNT, SPEED = "species.seal.count", "species.seal.swim.speed"


def sweep_with(seed: int) -> Results:
    return shoal.sweep("bay.toml", duration=1, seeds=seed, series=True, jobs=1)


class ExperimentsTest(InFolder):
    def test_results_come_back_from_a_pool(self) -> None:
        with multiprocessing.Pool(2) as pool:
            pooled = pool.map(sweep_with, [4, 5])
        for seed, results in zip([4, 5], pooled):
            self.assertEqual(results["runs"]["state_hash"].tolist(), sweep_with(seed)["runs"]["state_hash"].tolist())
            self.assertTrue((results.folder / "series/1/run.json").exists())
        named = shoal.sweep("bay.toml", duration=1, out="named")
        self.assertEqual(pickle.loads(pickle.dumps(named)).folder, named.folder)

    def test_each_row_of_a_design_is_the_run_that_a_world_gives(self) -> None:
        frame = pd.DataFrame({COUNT: [1, 4], SPEED: [2.5, 1 / 3 + 2], "seed": [11, 12]})
        frame.to_csv("design.csv")
        expected = []
        for row in frame.to_dict("records"):
            world = shoal.World.load("bay.toml", row)
            world.run_for(3)
            expected.append(world.state_hash())
        for design in (frame, {key: frame[key].to_numpy() for key in frame}, frame.to_dict("records"), "design.csv"):
            runs = shoal.sweep("bay.toml", duration=3, design=design)["runs"]
            self.assertEqual((runs["state_hash"].tolist(), runs[COUNT].tolist()), (expected, [1, 4]))

    def test_a_sweep_is_that_of_the_command_line(self) -> None:
        options = f"--duration 3 --seeds 1..2 --vary {COUNT}=1,2 --set {SPEED}=2 --burn-in 1 --series"
        self.run_cli(f"sweep bay.toml {options} --out typed")
        for out in ("called", None):
            results = shoal.sweep(
                "bay.toml",
                duration=3,
                seeds=range(1, 3),
                vary={COUNT: np.arange(1, 3)},
                settings={SPEED: 2},
                burn_in=1,
                series=True,
                out=out,
            )
            self.assertEqual(list(results), ["runs", "series", "summary"])
            pd.testing.assert_frame_equal(
                pd.DataFrame(results["summary"]), pd.read_csv("typed/summary.csv"), check_dtype=False
            )
            folder = results.folder
            del results
            gc.collect()
            self.assertEqual(folder.exists(), out is not None)

    def test_a_sweep_varies_networks(self) -> None:
        key = "species.seal.brain.policy"
        rising = shoal.Policy.from_layers([([[2]], [0.5])], ["breathless"], ["up"])
        rising.save("a,b.json")
        runs = shoal.sweep("bay.toml", duration=2, vary={key: [rising, Path("a,b.json"), "none"]})["runs"]
        world = shoal.World.load("bay.toml", {key: rising})
        world.run_for(2)
        self.assertEqual((runs["state_hash"] == world.state_hash()).tolist(), [True, True, False])

    def test_fit_recovers_a_speed(self) -> None:
        key = "species.fish.swim.speed"
        self.run_cli(f"run tank --duration 120 --tracks --sample 0.03125 --set {key}=0.12 --out faster")
        results = shoal.fit("tank", to="faster", free={key: (0.03, 0.3)}, runs=12)
        fitted = (results.folder / "fitted.toml").read_text().split(f"{key} = ")[1].split(":")[0]
        self.assertAlmostEqual(float(fitted), 0.12, delta=0.012)
        self.assertEqual(len(results["runs"][key]), 11)
        self.assertEqual(shoal.World.load(results.folder / "fitted.toml").count("fish"), 5)

    def test_bad_input_is_refused(self) -> None:
        with self.refused('did you mean "--burn-in"'):
            shoal.sweep("bay.toml", duration=1, burnin=1)
        with self.refused("design.csv:3: species.seal.count"):
            shoal.sweep("bay.toml", duration=1, design={COUNT: [1, -1]})
        with self.refused("columns by key"):
            shoal.sweep("bay.toml", duration=1, design=np.ones((2, 2)))
        with self.refused("absent.csv"):
            shoal.measure("absent.csv")

    def test_measure_finds_the_speed_of_straight_tracks(self) -> None:
        rows = [f"{frame},{fish},{4 * frame},{50 * fish}\n" for frame in range(20) for fish in (1, 2)]
        Path("tracks.csv").write_text("frame,id,across,y\n" + "".join(rows))
        summary = shoal.measure("tracks.csv", rate=25, scale=0.001, columns={"x": "across"})["summary"]
        self.assertAlmostEqual(dict(zip(summary["measure"], summary["value"]))["speed"], 4 * 25 * 0.001, 5)

    def test_measure_takes_arrays_and_tables(self) -> None:
        frames, fish = np.divmod(np.arange(40), 2)
        columns = {"frame": frames, "id": fish, "x": 4 * frames, "y": 50 * fish}
        cube = np.ma.masked_equal(np.column_stack([4 * frames, 50 * fish]).reshape(20, 2, 2), 40)
        timed = pd.DataFrame(columns, index=pd.to_timedelta(40 * frames, "ms")).drop(columns="frame")
        dated = timed.set_index(timed.index + pd.Timestamp("2024-01-31 23:59:59.8", tz="Europe/Berlin"))
        for tracks, rate in ((cube, 25), (columns, 25), (pd.DataFrame(columns), 25), (timed, None), (dated, None)):
            summary = shoal.measure(tracks, rate=rate, scale=0.001)["summary"]
            self.assertAlmostEqual(dict(zip(summary["measure"], summary["value"]))["speed"], 0.1, 5)
        with self.assertRaises(shoal.InputError) as caught:
            shoal.measure(cube)
        self.assertEqual([fault.kind for fault in caught.exception.faults], ["rate", "scale"])

    def test_measure_takes_numbered_columns_and_a_series_of_depths(self) -> None:
        table = pd.DataFrame([[9, frame, 4 * frame, 0] for frame in range(20)])
        summary = shoal.measure(table, rate=25, scale=0.001, columns={"frame": 1, "x": 2, "y": 3})["summary"]
        self.assertAlmostEqual(dict(zip(summary["measure"], summary["value"]))["speed"], 0.1, 5)
        depths = [0, 9, 9, 9, 0]
        for log, rate in ((depths, 0.2), (pd.Series(depths, pd.date_range("2024-01-31", periods=5, freq="5s")), None)):
            summary = shoal.measure(log, rate=rate, dive_threshold=4)["summary"]
            self.assertEqual(dict(zip(summary["measure"], summary["value"]))["dive_duration"], 15)

    def test_the_pandas_example_draws_its_figure(self) -> None:
        with mock.patch.object(sys, "argv", ["what_if.py"]):
            runpy.run_path(str(ROOT / "examples/python/what_if.py"), run_name="__main__")
        self.assertTrue(Path("what_if.png").read_bytes().startswith(b"\x89PNG"))


if __name__ == "__main__":
    unittest.main()
