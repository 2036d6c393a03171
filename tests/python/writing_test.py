"""Every command that writes, from the command line, the window and Python, in a folder full of a user's files."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import BAY, ROOT, InFolder, cli

import shoal
from shoal.experiments import PROGRAM

WINDOW = os.environ.get("SHOAL_WINDOW", "")

TRAIN = "train bay.toml --species seal --creatures 10 --candidates 2 --episode 1 --threads 1"
FIT = "fit tank --to real --free species.fish.swim.speed=0.03:0.3 --runs 8 --jobs 1"
# Each with a file that it writes.
INTO_A_FOLDER = {
    "run bay.toml --duration 1 --out": "populations.csv",
    "sweep bay.toml --duration 1 --series --out": "series/1/events.csv",
    "sweep bay.toml --duration 1 --seeds 2 --slurm --out": "runs.csv",
    "measure real --out": "summary.csv",
    f"{FIT} --out": "fitted.toml",
}
# Names that no command below needs, but that look like results.
LOOKALIKES = [
    "chart-data/mine.csv",
    "finished/a.toml",
    "notes.txt",
    "rounds/0123abcd/1/notes.txt",
    "series/7/notes.txt",
    "slurm/sweep-1_1.log",
]


def files_in(folder: str) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def put(path: str, text: str = "mine") -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def start(line: str) -> subprocess.CompletedProcess[str]:
    program, *arguments = line.split()
    if program != "shoal":
        return cli(program, *arguments)
    home = {f"XDG_{part}_HOME": os.path.abspath(".home") for part in ("CONFIG", "CACHE", "DATA")}
    command = ["xvfb-run", "-a", "-s", "-screen 0 800x600x24 -nolisten tcp", WINDOW, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | home)


def some_policy(weight: float) -> shoal.Policy:
    return shoal.Policy.from_layers([([[weight]], [0])], ["breathless"], ["up"])


class WritingTest(InFolder):
    def ends(self, line: str, status: int, words: str = "") -> None:
        result = start(line)
        self.assertEqual(result.returncode, status, f"{line}\n{result.stdout}{result.stderr}")
        self.assertIn(words, result.stdout + result.stderr, line)

    def is_refused(self, line: str, folder: str, words: str) -> None:
        before = files_in(folder)
        self.ends(line, 2, words)
        self.assertEqual(files_in(folder), before, line)

    def record(self) -> None:
        self.run_cli("run tank --duration 10 --tracks --sample 0.0625 --out real")

    def test_no_command_is_left_out(self) -> None:
        rows = [row.split("\t") for row in cli("--list-arguments").stdout.splitlines()]
        writers = {row[0] for row in rows if row[1] in ("--out", "--save")}
        self.assertEqual(writers, {line.split()[0] for line in [*INTO_A_FOLDER, TRAIN]})

    def test_no_command_harms_a_folder_of_the_users(self) -> None:
        self.record()
        commands = INTO_A_FOLDER | ({"shoal bay.toml --export": "events.csv"} if WINDOW else {})
        for name in LOOKALIKES:
            put(f"mine/{name}")
        self.run_cli("run bay.toml --duration 1 --out mine/rounds/first/1")
        mine = files_in("mine")
        for index, (command, needed) in enumerate(commands.items()):
            # The first release's results looked like this, and so may anyone's.
            put(f"{index}/populations.csv", "time_s,species,count\n")
            for name in ("events.csv", "tracks.csv", needed):
                put(f"{index}/{name}")
            self.is_refused(f"{command} {index} --force", str(index), "would be replaced")

            self.ends(f"{command} mine --force", 0)
            self.assertLessEqual(mine.items(), files_in("mine").items(), command)
        # Each has replaced all of the one before, and nothing is left over.
        for folder in ("mine", "fresh"):
            self.run_cli(f"run bay.toml --duration 1 --force --out {folder}")
        self.assertEqual({str(path)[5:] for path in files_in("mine").keys() - mine.keys()}, set(os.listdir("fresh")))

    def test_no_command_writes_over_a_file_of_another_kind(self) -> None:
        put("mine/bay.toml", BAY)
        put("mine/data.json", '{"fish": 3}')
        put("mine/notes.txt")
        shoal.World.parse(BAY).save("mine/run.shoal")
        some_policy(1).save("mine/policy.json")
        Path("mine/link.shoal").symlink_to("bay.toml")
        before = files_in("mine")
        self.is_refused(f"{TRAIN} --generations 1 --force --out mine/data.json", "mine", "not a policy")
        self.is_refused("run bay.toml --duration 1 --out r --save mine/link.shoal", "mine", "is a scenario")
        self.is_refused("sweep mine/bay.toml --duration 1 --save mine/bay.toml", "mine", "no sweep file")
        for name in ("bay.toml", "data.json", "notes.txt", "run.shoal"):
            with self.refused("would be replaced"):
                some_policy(2).save(f"mine/{name}")
            if WINDOW:
                self.is_refused(f"shoal mine/bay.toml --screenshot mine/{name}", "mine", "would be replaced")
        with self.refused("is a scenario"):
            shoal.World.parse(BAY).save("mine/link.shoal")
        self.assertEqual(files_in("mine"), before)
        self.assertFalse(Path("r").exists())

    def test_what_is_replaced_is_kept(self) -> None:
        saves = {
            "a.shoal": lambda n: self.run_cli(f"run bay.toml --duration 1 --seed {n} --out r{n} --save a.shoal"),
            "a.json": lambda n: self.run_cli(f"{TRAIN} --generations 2 --seed {n} --force --out a.json"),
            "a.toml": lambda n: self.run_cli(f"sweep bay.toml --duration {n} --save a.toml"),
            "b.shoal": lambda n: shoal.World.parse(BAY, {"seed": n}).save("b.shoal"),
            "b.json": lambda n: some_policy(n).save("b.json"),
        }
        for name, save in saves.items():
            save(1)
            first = Path(name).read_bytes()
            save(2)
            self.assertEqual([path.read_bytes() for path in Path().glob(f"{name}.*")], [first], name)
            self.assertNotEqual(Path(name).read_bytes(), first, name)

    def test_a_loop_keeps_the_file_that_it_found_and_its_own_last_three(self) -> None:
        put("p.json", some_policy(0).to_json())
        for weight in [*range(1, 10), 9]:
            some_policy(weight).save("p.json")
        kept = {path.name: shoal.Policy.load(path)([1])[0] for path in Path().glob("p.json*")}
        self.assertEqual(kept, {"p.json.bak": 0, "p.json.bak2": 6, "p.json.bak3": 7, "p.json.bak4": 8, "p.json": 9})

    def test_an_input_or_an_edit_among_the_results_is_kept(self) -> None:
        self.run_cli("run bay.toml --duration 1 --tracks --out r")
        scenario = Path("r/scenario.toml").read_bytes()
        put("r/tracks.csv")
        self.ends("run r/scenario.toml --seed 9 --duration 1 --out r --force", 0, "kept as r/tracks.csv.bak")
        self.assertEqual(Path("r/scenario.toml.bak").read_bytes(), scenario)
        self.assertEqual(Path("r/tracks.csv.bak").read_text(), "mine")

    def test_a_second_writer_is_refused_at_its_start(self) -> None:
        endless = {
            "run bay.toml --duration 3e7 --sample 1000 --threads 1 --save a.shoal --out": ("r1", "r2", "r1/events.csv"),
            f"{TRAIN} --minutes 100 --force --out": ("a.json", "./a.json", "a.json"),
        }
        for command, (first, second, sign) in endless.items():
            with subprocess.Popen([PROGRAM, *command.split(), first], stderr=subprocess.DEVNULL) as writer:
                try:
                    while not Path(sign).exists() and writer.poll() is None:
                        time.sleep(0.02)
                    writer.send_signal(signal.SIGSTOP)
                    self.ends(f"{command} {second}", 2, "another Shoal is writing")
                    with self.refused("another Shoal is writing"):
                        some_policy(1).save(first) if first == sign else shoal.World.parse(BAY).save("a.shoal")
                    if first != sign:
                        self.ends(f"measure absent.csv --force --out {first}", 2, "another Shoal is writing")
                finally:
                    writer.kill()
        # The locks ended with their processes.
        shoal.World.parse(BAY).save("a.shoal")
        some_policy(1).save("a.json")
        self.assertEqual(list(Path().glob(".shoal-*.lock")), [])

    def test_a_finished_fit_outlives_a_full_disk_and_keeps_an_edit(self) -> None:
        self.record()
        self.run_cli(f"{FIT} --out fit")
        fitted = Path("fit/fitted.toml").read_bytes()
        full = subprocess.run(["sh", "-c", f'ulimit -f 1; "$0" {FIT} --out fit', PROGRAM], capture_output=True)
        self.assertEqual((full.returncode, Path("fit/fitted.toml").read_bytes()), (1, fitted))
        put("fit/fitted.toml")
        self.ends(f"{FIT} --out fit", 0, "kept as fit/fitted.toml.bak")
        self.assertEqual(Path("fit/fitted.toml.bak").read_text(), "mine")
        self.assertEqual(Path("fit/fitted.toml").read_bytes(), fitted)

    def test_merge_keeps_the_tables_that_it_cannot_prove_its_own(self) -> None:
        shutil.copytree(ROOT / "tests/samples/sweep-0.1", "old")
        released = Path("old/runs.csv").read_bytes()
        for _ in range(2):
            self.ends("merge old", 0, "2 of 2 runs")
        self.assertEqual([path.read_bytes() for path in Path("old").glob("runs.csv.*")], [released])

    def test_a_policy_keeps_its_training(self) -> None:
        self.run_cli(f"{TRAIN} --generations 1 --out a.json")
        policy = pickle.loads(pickle.dumps(shoal.Policy.load("a.json")))
        policy.save("b.json")
        self.assertEqual(json.loads(Path("b.json").read_text()), json.loads(Path("a.json").read_text()))
        self.assertNotIn("training", policy.as_setting())
        self.ends(f"{TRAIN} --generations 2 --out b.json", 0, "Going on from generation 1")


if __name__ == "__main__":
    unittest.main()
