#pragma once

// The one declaration of every parameter. The scenario's structs, reading, writing, validation, --set,
// sweeps, the editor and the reference page are all made from these lists.
//
//   P(type, key, default, minimum, maximum, unit, Live or Restart, help)
//
// The range is inclusive, applies to each element of a Pair or Triple, and is unused for other than numbers.
// Defaults are frozen within a format version.

// clang-format off
#define SHOAL_WORLD_PARAMETERS(P) \
    P(Triple, size, (Triple{60, 14, 60}), 1, 4000, "m", Restart, "Width (x), depth (y) and length (z) of the water.") \
    P(Boundary, boundary, Boundary::Walls, 0, 0, "", Restart, "Six repelling walls, or a world that wraps around on all three axes.") \
    P(int, steps_per_second, 60, 1, 1000, "1/s", Restart, "Fixed steps in one simulated second.") \
    P(double, acceleration, 0.2, 0, 100, "1/s", Live, "Top speeds gained per second, per unit of thrust, in the burst_coast gait.") \
    P(double, wall_margin, 2, 0.01, 1000, "m", Live, "Distance from a wall at which it starts to repel.") \
    P(double, wall_peak, 40, 0, 10000, "m/s²", Live, "A wall's push at the wall itself; it grows with the cube of the penetration.") \
    P(double, gravity, 9.81, 0.1, 100, "m/s²", Live, "Acts only in the air.") \
    P(double, water_density, 1025, 0, 20000, "kg/m³", Live, "Sets the form drag.")

#define SHOAL_DRAFTING_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Creatures trail slipstreams that lessen the drag on others.") \
    P(double, strength, 1, 0, 1, "", Live, "Share of drag removed when swimming straight along a slipstream.") \
    P(int, segments, 4, 1, 16, "", Restart, "Segments in each slipstream.") \
    P(double, spacing, 0.3, 0.01, 20, "m", Restart, "Length of one segment.") \
    P(double, radius, 0.15, 0, 20, "m", Live, "How far a slipstream reaches beyond its maker's body radius.")

#define SHOAL_COLLISIONS_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Live, "Bodies collide instead of passing through each other.") \
    P(double, restitution, 0, 0, 1, "", Live, "Share of the closing speed that is kept; 0 is fully inelastic.")

#define SHOAL_KELP_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Kelp grows on the floor.") \
    P(int, count, 80, 0, 200000, "", Restart, "Plants at the start.") \
    P(double, growth, 0.015, 0, 4, "1/s", Live, "Logistic growth rate of a plant's biomass, which runs from 0 to 1.") \
    P(double, height, 10, 0, 1000, "m", Live, "Height of a plant at full biomass.") \
    P(double, lifespan, 900, 1, 1e7, "s", Live, "Mean life of a plant.") \
    P(double, lifespan_spread, 0.2, 0, 0.9, "", Live, "Share by which a new plant's lifespan may differ from the mean.") \
    P(double, seed_rate, 0.006, 0, 4, "1/s", Live, "Seeds a second from a plant at full biomass.") \
    P(Pair, seed_distance, (Pair{3, 12}), 0, 1000, "m", Live, "Nearest and farthest that a seed lands.") \
    P(double, spacing, 3, 0.1, 1000, "m", Live, "A seed fails when another plant is this near.") \
    P(double, seedling, 0.05, 0.001, 1, "", Live, "Biomass of a new plant.") \
    P(double, cover_radius, 0.8, 0, 100, "m", Live, "Prey this near a stalk is in cover.") \
    P(double, cover_biomass, 0.5, 0, 1, "", Live, "A plant gives cover above this biomass.")

#define SHOAL_PLANKTON_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "A plankton field lies over the floor, in columns.") \
    P(double, column, 5, 0.5, 1000, "m", Restart, "Side of one column.") \
    P(double, initial, 2, 0, 1e6, "", Restart, "Plankton in each column at the start.") \
    P(double, shed, 0.3, 0, 1000, "1/s", Live, "Plankton shed by a kelp plant at full biomass.") \
    P(double, supply, 0, 0, 1000, "1/s", Live, "Plankton that currents bring to each column.") \
    P(double, decay, 0.01, 0, 10, "1/s", Live, "Rate at which plankton decays.") \
    P(double, diffusion, 0.5, 0, 100, "m²/s", Live, "How fast plankton spreads.")

#define SHOAL_SPECIES_PARAMETERS(P) \
    P(int, count, 0, 0, 5000000, "", Restart, "Creatures placed at random at the start, in addition to any [[place]].") \
    P(std::string, model, "fish", 0, 0, "", Live, "fish, dolphin, manatee, narwhal, or a model file's path relative to the scenario.") \
    P(Axis, model_forward, Axis::PlusZ, 0, 0, "", Live, "The axis along which the model file faces.") \
    P(std::string, model_clip, "Swim", 0, 0, "", Live, "The model's swimming animation; the first is used when none has this name.") \
    P(std::string, color, "", 0, 0, "", Live, "The species' color as #rrggbb; by default the next of a color-blind-safe palette.")

#define SHOAL_SPAWN_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Start inside a ball instead of anywhere in the water.") \
    P(Triple, center, (Triple{0, -7, 0}), -4000, 4000, "m", Restart, "Center of the ball.") \
    P(double, radius, 5, 0, 4000, "m", Restart, "Radius of the ball; only its part in the water is used.")

#define SHOAL_BODY_PARAMETERS(P) \
    P(double, length, 0.3, 0.001, 100, "m", Live, "Length from nose to tail, as drawn.") \
    P(double, radius, 0.06, 0.001, 50, "m", Live, "Radius of the sphere that collides and breathes.") \
    P(double, mass, 0.3, 1e-6, 1e6, "kg", Live, "Mass, for collisions and form drag.") \
    P(double, area, 0.004, 0, 1000, "m²", Live, "Cross-section, for form drag.") \
    P(double, drag_coefficient, 0, 0, 10, "", Live, "Form drag coefficient; 0 turns form drag off.")

#define SHOAL_SWIM_PARAMETERS(P) \
    P(Gait, gait, Gait::BurstCoast, 0, 0, "", Restart, "Burns and coasts, or the steady swimming of classic boids.") \
    P(double, speed, 1.2, 0, 100, "m/s", Live, "Cruise speed. In the continuous gait it defaults to midway between the limits.") \
    P(double, drag, 2.27, 0, 100, "1/s", Live, "Linear drag. In the continuous gait it defaults to 0.") \
    P(double, thrust, 8.36, 0, 1000, "", Live, "burst_coast: multiplies the world's acceleration.") \
    P(double, burn, 0.43, 0.001, 1e6, "s", Live, "burst_coast: length of a burn.") \
    P(Pair, coast, (Pair{0.1, 0.4}), 0, 1e6, "s", Live, "burst_coast: shortest and longest coast.") \
    P(double, urgent_coast, 0.25, 0, 1, "", Live, "burst_coast: share of a coast that is left when fleeing, hunting or surfacing.") \
    P(double, turn_rate, 4, 0.01, 100, "rad/s", Live, "burst_coast: fastest turn.") \
    P(double, min_speed, 0.5, 0, 100, "m/s", Live, "continuous: lowest speed.") \
    P(double, max_speed, 2.5, 0, 100, "m/s", Live, "continuous: highest speed, before a panic or dash.") \
    P(double, max_acceleration, 8, 0, 10000, "m/s²", Live, "continuous: cap on the summed steering and propulsion.") \
    P(double, propulsion, 0, 0, 10000, "m/s²", Live, "continuous: steady forward push.") \
    P(bool, can_breach, false, 0, 0, "", Live, "May leave the water.")

#define SHOAL_BRAIN_PARAMETERS(P) \
    P(double, tick, 0.2, 0.001, 60, "s", Live, "Time between decisions.") \
    P(double, wander, 0.3, 0, 100, "1/s", Live, "Weight of a random turn, drawn at each decision; 0 swims straight.") \
    P(double, leveling, 0, 0, 100, "1/s", Live, "Weight of the urge to swim level.") \
    P(double, depth, 5, 0, 4000, "m", Live, "Preferred depth, when depth_pull is above 0.") \
    P(double, depth_pull, 0, 0, 100, "1/s", Live, "Weight of the pull toward the preferred depth, unless it is hunting, after kelp or short of air.")

#define SHOAL_DASH_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "May dash when it sees a predator or is locked on prey.") \
    P(double, chance, 0.15, 0, 1, "", Live, "Chance of a dash at each brain tick.") \
    P(double, multiplier, 2.5, 1, 20, "", Live, "Throttle of a dash; top speed is this times the cruise speed.") \
    P(double, duration, 0.4, 0.001, 60, "s", Live, "Length of a dash.") \
    P(double, cooldown, 0, 0, 3600, "s", Live, "Wait after a dash before the next.")

#define SHOAL_FLOCK_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Schools with its own species.") \
    P(FlockRule, rule, FlockRule::Reynolds, 0, 0, "", Restart, "Boids, or the zonal model of Couzin et al. (2002).") \
    P(double, radius, 2, 0.01, 1000, "m", Live, "reynolds: perception radius.") \
    P(double, alignment, 1, 0, 1000, "1/s", Live, "reynolds: weight of matching the neighbors' velocity.") \
    P(double, cohesion, 1, 0, 1000, "1/s", Live, "reynolds: weight of steering toward the neighbors' center.") \
    P(double, separation, 1.5, 0, 1000, "1/s", Live, "reynolds: weight of steering away from close neighbors.") \
    P(double, spacing, 0.4, 0.01, 100, "m", Live, "reynolds: distance at which one neighbor's push equals the separation weight.") \
    P(double, spiral_degrees, 0, -180, 180, "°", Live, "reynolds: rotation of cohesion about the vertical; near 90 makes a cyclone.") \
    P(double, gathering, 0, 0, 1000, "1/s", Live, "reynolds: weight of spiraling toward the whole species' center, which holds a school far wider than the radius together.") \
    P(double, repulsion_radius, 1, 0.01, 1000, "m", Live, "couzin: radius of the zone of repulsion.") \
    P(double, orientation_width, 1, 0, 1000, "m", Live, "couzin: width of the zone of orientation.") \
    P(double, attraction_width, 12, 0, 1000, "m", Live, "couzin: width of the zone of attraction.") \
    P(double, perception_degrees, 270, 0, 360, "°", Live, "couzin: field of perception; the rest is blind, behind.") \
    P(double, turn_degrees_per_second, 40, 0.1, 3600, "°/s", Live, "couzin: fastest turn.") \
    P(double, noise, 0.05, 0, 3, "rad", Live, "couzin: angular noise over 0.1 s; it scales with the square root of the step.")

#define SHOAL_FLEE_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Steers away from predators.") \
    P(Names, from, Names{}, 0, 0, "", Live, "The species to flee from.") \
    P(double, radius, 4, 0.01, 1000, "m", Live, "A predator this near causes a panic.") \
    P(double, force, 1.4, 0, 1000, "", Live, "Strength of the flight, as a multiple of the weight.") \
    P(double, weight, 3, 0, 1000, "1/s", Live, "Weight of steering away from a predator, before force multiplies it.") \
    P(double, speed_boost, 1.7, 1, 20, "", Live, "Multiplies the speed in a panic.") \
    P(double, acceleration_boost, 2.2, 1, 20, "", Live, "Multiplies the acceleration in a panic.") \
    P(bool, hides, true, 0, 0, "", Live, "Kelp gives this species cover from hunters.")

#define SHOAL_HUNT_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Chases prey.") \
    P(Names, prey, Names{}, 0, 0, "", Live, "The species to hunt.") \
    P(HuntTrigger, trigger, HuntTrigger::Hunger, 0, 0, "", Live, "Hunt when hungry (always, without a life table), or at a fixed rate.") \
    P(double, rate, 0.054, 0, 100, "1/s", Live, "rate: locks a second by an idle hunter with prey in range.") \
    P(double, hunger, 0.85, 0, 1, "", Live, "hunger: hunts below this energy.") \
    P(double, radius, 8, 0.01, 1000, "m", Live, "Locks on the nearest prey within this range.") \
    P(double, escape_factor, 1.5, 1, 100, "", Live, "Prey escapes a lethal hunt at this multiple of the radius.") \
    P(double, duration, 10, 0.001, 1e6, "s", Live, "Longest chase.") \
    P(double, pursuit, 6, 0, 1000, "1/s", Live, "Weight of steering at the prey.") \
    P(bool, lethal, true, 0, 0, "", Live, "Strikes at its prey; otherwise each chase runs its time.") \
    P(double, strike_radius, 0.6, 0, 100, "m", Live, "Strikes within this distance, or on touching the prey.") \
    P(double, strike_success, 0.4, 0, 1, "", Live, "Chance that a strike at a lone prey succeeds.") \
    P(double, confusion, 15, 0.01, 1e9, "", Live, "Number of neighbors around the prey that halves that chance.") \
    P(double, strike_interval, 2, 0.001, 3600, "s", Live, "Wait between strikes.") \
    P(double, meal, 0.15, 0, 1, "", Live, "Energy gained from a catch.") \
    P(double, rest_after_meal, 0, 0, 1e6, "s", Live, "Rest after a catch.") \
    P(double, rest_after_failure, 0, 0, 1e6, "s", Live, "Rest after any other outcome.")

#define SHOAL_OXYGEN_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Must breathe air.") \
    P(double, drain, 0.0167, 0, 10, "1/s", Live, "Share of a full tank used each second under water.") \
    P(double, refill, 0.25, 0.001, 100, "1/s", Live, "Share of a full tank gained each second at the surface.") \
    P(double, urgent, 0.3, 0, 1, "", Live, "Level of the alarm, which ends a hunt and sends the animal up.") \
    P(double, resume, 0.95, 0, 1, "", Live, "Level at which it stops breathing and dives.")

#define SHOAL_LIFE_PARAMETERS(P) \
    P(bool, enabled, true, 0, 0, "", Restart, "Spends energy, feeds, breeds and ages.") \
    P(double, lifespan, 900, 0.1, 1e7, "s", Live, "Mean life.") \
    P(double, lifespan_spread, 0.2, 0, 0.9, "", Live, "Share by which a newborn's lifespan may differ from the mean.") \
    P(double, maturity, 60, 0, 1e7, "s", Live, "Age at which it may breed.") \
    P(double, starve_time, 90, 0.1, 1e9, "s", Live, "Time from full to starved at rest.") \
    P(double, swim_cost, 0, 0, 10, "kg/J", Live, "Energy spent for each joule per kilogram of work against drag.") \
    P(Names, diet, Names{}, 0, 0, "", Live, "Any of plankton and kelp. Prey is listed under hunt.") \
    P(double, hunger, 0.8, 0, 1, "", Live, "Forages below this energy.") \
    P(double, forage_weight, 1, 0, 1000, "1/s", Live, "Weight of steering toward food.") \
    P(double, plankton_gain, 0.03, 0, 10, "1/s", Live, "Energy gained in plentiful plankton.") \
    P(double, plankton_half, 0.5, 0.001, 1e6, "", Live, "Plankton in a column at which the gain is half that.") \
    P(double, plankton_use, 1, 0, 1e6, "", Live, "Plankton eaten for each unit of energy gained.") \
    P(double, graze_radius, 40, 0.1, 1000, "m", Live, "How far it looks for kelp.") \
    P(double, graze_reach, 1.5, 0.01, 100, "m", Live, "How near a stalk it must be to eat.") \
    P(double, graze_biomass, 0.3, 0, 1, "", Live, "Seeks plants above this biomass.") \
    P(double, graze_stubble, 0.15, 0, 1, "", Live, "Biomass that it leaves standing.") \
    P(double, graze_rate, 0.05, 0, 10, "1/s", Live, "Biomass eaten a second.") \
    P(double, graze_gain, 0.4, 0, 100, "", Live, "Energy gained for each unit of biomass.") \
    P(double, birth_rate, 0.04, 0, 10, "1/s", Live, "Births a second by a mature, well-fed animal with no others near.") \
    P(double, breed_energy, 0.7, 0, 1, "", Live, "May breed above this energy.") \
    P(double, birth_energy, 0.3, 0.001, 1, "", Live, "Energy that a parent gives to its young.") \
    P(double, crowding, 7.5, 0.01, 1e9, "", Live, "Number of its own species nearby that halves the birth rate.") \
    P(int, crowding_exponent, 1, 1, 2, "", Live, "Power of that ratio: 2 makes crowding bite more sharply.") \
    P(double, crowding_radius, 25, 0.01, 4000, "m", Live, "Range within which crowding is counted.")
// clang-format on
