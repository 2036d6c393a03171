// Runs a scenario for 10 s, removes half of its first species, runs 10 s more, and counts who is left.
// Usage: census [SCENARIO]

#include <shoal/shoal.h>

#include <iostream>

int main(int argc, char** argv) try {
    shoal::api::World world = shoal::api::World::load(argc > 1 ? argv[1] : "reef", {{"seed", "7"}});
    const std::vector<std::string> species = world.species();
    world.runFor(10);

    shoal::api::Command cull;
    cull.action = shoal::api::Command::Action::Remove;
    cull.species = species.front();
    cull.fraction = 0.5;
    world.send(cull);
    world.runFor(10);

    std::vector<double> depths(species.size());
    for (const shoal::api::Creature& creature : world.creatures())
        depths[creature.species] -= creature.position[1];
    for (std::size_t index = 0; index < species.size(); ++index) {
        const std::size_t count = world.count(species[index]);
        std::cout << species[index] << ": " << count;
        if (count > 0)
            std::cout << ", at a mean depth of " << depths[index] / static_cast<double>(count) << " m";
        std::cout << '\n';
    }
    std::cout << "state_hash " << world.stateHash() << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
