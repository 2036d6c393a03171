"""The environments and policies, against runs of the same scenario."""

import copy
import importlib.util
import json
import pickle
import unittest
import warnings
from pathlib import Path

import numpy as np
from support import BAY, InFolder

import shoal
from shoal import _core
from shoal.policy import Signals

BREEDING = {
    "species.sprat.life.maturity": 0,
    "species.sprat.life.birth_rate": 0.3,
    "species.sprat.life.breed_energy": 0.3,
    "species.sprat.life.birth_energy": 0.2,
    "species.sprat.life.crowding": 1000,
    "species.sprat.life.lifespan": 12,
}


def some_policy(env: Signals) -> shoal.Policy:
    generator = np.random.default_rng(5)
    sizes = [len(env.observation_names), 6, len(env.action_names)]
    layers = [(generator.normal(0, 0.5, (to, of)), np.full(to, 0.3)) for of, to in zip(sizes, sizes[1:])]
    return shoal.Policy.from_layers(layers, env.observation_names, env.action_names, clip=1)


def idle(batch: shoal.env.Batch) -> shoal.env.Turn:
    return batch.step(np.zeros(batch.action_shape))


class BatchTest(InFolder):
    def test_an_animal_steered_from_python_lives_as_it_does_with_the_saved_policy(self) -> None:
        rule = {"species.seal.rules.steer": "vec(0.3, 0, 0)", "species.seal.oxygen.drain": 0.01}
        batch = shoal.env.batch("bay.toml", "seal", alone=True, seconds=20, settings=rule)
        policy = some_policy(batch)
        turn = batch.observe()
        while not turn.done[0]:
            turn = batch.step(policy(turn.observations))
        policy.save("seal.json")
        Path("alone.toml").write_text(batch.scenario, encoding="utf-8")
        for value in (Path("seal.json"), policy):
            world = shoal.World.load("alone.toml", {"species.learner.brain.policy": value})
            world.run_for(turn.seconds[0])
            self.assertEqual((world.count("learner"), world.count("seal")), (1, 2))
            np.testing.assert_array_equal(world.creatures()["position"], batch.creatures()["position"])

    def test_one_alone_keeps_its_place_among_the_others(self) -> None:
        later = '[[schedule]]\nat = 1\naction = "set"\nkey = "species.sprat.flee.radius"\nvalue = "1.5"\n'
        Path("later.toml").write_text(BAY + later, encoding="utf-8")
        batch = shoal.env.batch("later.toml", "sprat", 20, alone=True, reward="flee.radius + 10 * eaten", seconds=30)
        turn = batch.observe()
        self.assertGreater(np.mean(turn.observations[:, 0, batch.observation_names.index("crowd")] > 0), 0.5)
        rewards = set()
        while not turn.done.all():
            turn = idle(batch)
            rewards |= set(turn.rewards.ravel())
        self.assertLessEqual({2, 1.5, 11.5}, rewards)

    def test_rewards_count_what_happened(self) -> None:
        batch = shoal.env.batch("bay.toml", "seal", reward="caught + 1000 * drowned", seconds=40)
        actions = np.zeros(batch.action_shape)
        for name, weight in {"hunt": 1, "to_prey": 1, "up": -0.4}.items():
            actions[..., batch.action_names.index(name)] = weight
        total, deaths, turn = 0.0, 0, batch.observe()
        while not turn.done[0]:
            turn = batch.step(actions)
            total, deaths = total + turn.rewards.sum(), deaths + int(turn.terminated.sum())
        caught = 30 - len(batch.creatures("sprat")["id"])
        self.assertGreater(min(caught, deaths), 0)
        self.assertEqual(deaths, 3 - len(batch.creatures("seal")["id"]))
        self.assertEqual(total, caught + 1000 * deaths)

    def test_seats_follow_births_and_deaths(self) -> None:
        batch = shoal.env.batch("bay.toml", "sprat", settings=BREEDING, reward="young", seconds=15)
        turn = batch.observe()
        seen, young = set(turn.ids[turn.alive]), 0.0
        while not turn.done[0]:
            before, turn = turn, idle(batch)
            np.testing.assert_array_equal(turn.ids[before.alive], before.ids[before.alive])
            np.testing.assert_array_equal(turn.terminated, before.alive & ~turn.alive)
            self.assertCountEqual(turn.ids[turn.alive], batch.creatures("sprat")["id"])
            self.assertFalse(turn.observations[turn.ids == 0].any())
            seen |= set(turn.ids[turn.alive])
            young += turn.rewards.sum()
        self.assertGreater(young, 10)
        self.assertGreater(len(seen), turn.alive.sum())
        self.assertAlmostEqual(len(seen) - 30, young, delta=2)  # one may be eaten before its first decision

        tight = shoal.env.batch("bay.toml", "sprat", settings=BREEDING, seats=30)
        while not (turn := idle(tight)).done[0]:
            pass
        self.assertTrue(turn.truncated[0] and turn.seconds[0] < 5)

    def test_worlds_depend_on_neither_threads_nor_each_other(self) -> None:
        many = shoal.env.batch("bay.toml", "sprat", 4, threads=3, seconds=2)
        one = shoal.env.batch("bay.toml", "sprat", threads=1, seconds=2)
        policy = some_policy(one)
        first = many.reset(seed=10)
        kept, turn, alone = copy.deepcopy(first), many.observe(), one.reset(seed=_core.Batch.seed_of(10, 2))
        while not turn.done.all():
            self.assertIs(many.step(policy(turn.observations), out=turn), turn)
            alone = one.step(policy(alone.observations))
            np.testing.assert_equal([field[2] for field in turn], [field[0] for field in alone])
        np.testing.assert_equal(first, kept)
        self.assertEqual(turn.seconds.tolist(), [2] * 4)

        again = many.reset([1, 3], seed=10)
        self.assertEqual(again.done.tolist(), [True, False, True, False])
        np.testing.assert_array_equal(again.observations[1::2], first.observations[1::2])
        waiting = idle(many)
        self.assertEqual(waiting.seconds[0], 2)
        self.assertFalse(waiting.rewards[0].any())
        self.assertEqual((many.reset(waiting.done).seconds > 0).tolist(), [False, True, False, True])

    def test_batches_of_adjacent_seeds_share_no_world(self) -> None:
        batch = shoal.env.batch("bay.toml", "sprat", 8, settings={"seed": 2})
        loaded = batch.observe().observations
        one, two = (batch.reset(seed=seed).observations for seed in (1, 2))
        self.assertEqual(len({world.tobytes() for world in [*one, *two]}), 16)
        np.testing.assert_array_equal(loaded, two)

    def test_a_copy_goes_on_bit_for_bit(self) -> None:
        later = '[[schedule]]\nat = 1\naction = "set"\nkey = "species.sprat.flee.radius"\nvalue = "1.5"\n'
        Path("later.toml").write_text(BAY + later, encoding="utf-8")
        for alone in (False, True):
            batch = shoal.env.batch("later.toml", "sprat", 3, settings=BREEDING, seconds=6, alone=alone)
            policy, turn = some_policy(batch), batch.reset(seed=4)
            twin = copy.deepcopy(batch)
            for _ in range(70):
                twin = pickle.loads(pickle.dumps(twin))
                np.testing.assert_equal(twin.observe(), turn)
                actions = policy(turn.observations)
                np.testing.assert_equal(twin.step(actions), turn := batch.step(actions))
                twin = copy.deepcopy(twin)
                np.testing.assert_equal(twin.reset(turn.done), turn := batch.reset(turn.done))
            np.testing.assert_equal(twin.creatures(), batch.creatures())

    def test_copies_of_a_new_batch_meet_different_worlds(self) -> None:
        batch = shoal.env.batch("bay.toml", "sprat")
        self.assertFalse(np.array_equal(*(copy.deepcopy(batch).reset().observations for _ in range(2))))

    def test_signals_and_reward_are_the_trainers(self) -> None:
        self.run_cli("train bay.toml --species seal --generations 1 --candidates 2 --episode 1 --out seal.json")
        trained, batch = shoal.Policy.load("seal.json"), shoal.env.batch("bay.toml", "seal")
        self.assertEqual((batch.observation_names, batch.action_names), (trained.inputs, trained.outputs))
        self.assertEqual(batch.reward, json.loads(Path("seal.json").read_text())["training"]["reward"])

    def test_every_built_in_scenario_is_an_environment(self) -> None:
        for scenario in shoal.scenarios():
            species = shoal.World.load(scenario, sample=None).creatures()["species"][0]
            for alone in (False, True):
                with self.subTest(scenario=scenario, alone=alone):
                    batch = shoal.env.batch(scenario, species, alone=alone)
                    turn = idle(batch)
                    twin = copy.deepcopy(batch)
                    np.testing.assert_equal(idle(twin), idle(batch))
                    np.testing.assert_equal(twin.creatures(), batch.creatures())
                    self.assertTrue(turn.alive.any())
                    self.assertLess(np.abs(turn.observations).max(), 1.00001)

    def test_bad_input_is_refused(self) -> None:
        with self.refused('did you mean "seal"'):
            shoal.env.batch("bay.toml", "seel")
        with self.refused('reward: .*did you mean "caught"'):
            shoal.env.batch("bay.toml", "seal", reward="cought")
        with self.refused("too few"):
            shoal.env.batch("bay.toml", "seal", seats=2)
        with self.refused("worlds: use 1 to"):
            shoal.env.batch("bay.toml", "seal", 10**9)
        batch = shoal.env.batch("bay.toml", "seal", 2)
        with self.refused("shape"):
            batch.step([1, 2])
        with self.refused("NaN"):
            batch.step(np.full(batch.action_shape, np.nan))
        with self.refused("which"):
            batch.reset([2])
        with self.refused("out.observations"):
            batch.step(np.zeros(batch.action_shape), out=shoal.env.batch("bay.toml", "seal").observe())
        self.assertEqual(batch.observe().seconds.tolist(), [0, 0])


class PolicyTest(InFolder):
    def test_it_computes_what_numpy_does(self) -> None:
        generator = np.random.default_rng(1)
        first, second, seen = (generator.normal(size=shape) for shape in ((5, 3), (2, 5), (4, 7, 3)))
        sums = seen @ first.T + 0.5
        hidden = {"tanh": np.tanh(sums), "relu": np.maximum(sums, 0), "softsign": sums / (1 + np.abs(sums))}
        for activation, units in hidden.items():
            layers = [(first, np.full(5, 0.5)), (second, np.zeros(2))]
            names = ["hungry", "speed", "depth"], ["hunt", "up"]
            shoal.Policy.from_layers(layers, *names, activation=activation, clip=1.5).save("net.json")
            policy = pickle.loads(pickle.dumps(shoal.Policy.load("net.json")))
            np.testing.assert_allclose(policy(seen), np.clip(units @ second.T, -1.5, 1.5), atol=1e-5)

    def test_a_bad_network_is_refused(self) -> None:
        with self.refused('did you mean "speed"'):
            shoal.Policy.from_layers([([[1]], [0])], ["sped"], ["up"])
        with self.refused("NaN"):
            shoal.Policy.from_layers([([[np.nan]], [0])], ["speed"], ["up"])
        with self.refused("clip"):
            shoal.Policy.from_layers([([[1]], [0])], ["speed"], ["up"], clip=0)
        with self.refused("rows of"):
            shoal.Policy.load("learned-fish")([1])


class ParallelTest(InFolder):
    def test_agents_are_born_and_die(self) -> None:
        env = shoal.env.parallel("bay.toml", "sprat", settings=BREEDING, seconds=15)
        observations, infos = env.reset(seed=1)
        self.assertEqual((list(observations), list(infos)), (env.possible_agents[:30],) * 2)
        dead: set[str] = set()
        while before := env.agents:
            results = env.step({agent: np.zeros(len(env.action_names)) for agent in env.agents})
            _, _, terminated, truncated, infos = results
            self.assertTrue(all(list(result) == list(infos) for result in results))
            self.assertTrue(set(before) <= set(infos) and dead.isdisjoint(infos))
            self.assertEqual(env.agents, [agent for agent in infos if not terminated[agent] and not truncated[agent]])
            if env.agents:
                self.assertCountEqual([infos[agent]["id"] for agent in env.agents], env.batch.creatures("sprat")["id"])
            dead |= {agent for agent in infos if terminated[agent]}
        self.assertTrue(dead and any(truncated.values()) and env.possible_agents[35] in dead | set(infos))
        np.testing.assert_equal(pickle.loads(pickle.dumps(env)).reset(seed=1)[0], observations)
        env.reset()
        actions = {agent: np.ones(len(env.action_names)) for agent in env.agents}
        np.testing.assert_equal(copy.deepcopy(env).step(actions), env.step(actions))
        with self.refused("no action for sprat_0"):
            env.step({})


@unittest.skipUnless(importlib.util.find_spec("gymnasium"), "needs Gymnasium")
class GymnasiumTest(InFolder):
    def test_it_passes_check_env(self) -> None:
        from gymnasium.utils.env_checker import check_env

        for scenario, species in (("reef", "dolphin"), ("reef", "manatee"), ("arena", "fish")):
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(shoal.env.make(scenario, species=species))

    def test_it_is_registered_and_a_copy_goes_on(self) -> None:
        import gymnasium

        self.assertIn("breathless", gymnasium.make("Shoal-v0").unwrapped.observation_names)
        env = gymnasium.make("Shoal-v0", scenario="bay.toml", species="seal", render_mode=None)
        env.reset(seed=3)
        action = env.action_space.sample()
        env.step(action)
        for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
            original = gymnasium.make(env.spec)
            original.reset(seed=3)
            original.step(action)
            np.testing.assert_equal((twin.step(action), twin.reset()), (original.step(action), original.reset()))
        with self.refused("render_mode"):
            gymnasium.make("Shoal-v0", render_mode="rgb_array")

    def test_a_diver_drowns_and_a_floater_lasts(self) -> None:
        env = shoal.env.make("bay.toml", "seal", reward="drowned")
        for up, ending in ((-1, (1, True, False)), (1, (0, False, True))):
            env.reset(seed=1)
            while not any((step := env.step(up * (np.array(env.action_names) == "up")))[2:4]):
                self.assertIn(step[0], env.observation_space)
            self.assertEqual(step[1:4], ending)

    def test_each_agent_has_its_own_spaces(self) -> None:
        env = shoal.env.parallel("bay.toml", "seal")
        self.assertIn(env.reset()[0]["seal_0"], env.observation_space("seal_0"))
        self.assertIs(env.action_space("seal_0"), env.action_space("seal_0"))
        self.assertIsNot(env.action_space("seal_0"), env.action_space("seal_1"))


if __name__ == "__main__":
    unittest.main()
