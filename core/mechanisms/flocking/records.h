#pragma once

#include "core/records/table_schema.h"

namespace shoal {

struct SchoolSample {
    Tick tick = 0;
    SpeciesIndex species = 0;
    std::uint32_t school = 0;
    std::uint32_t size = 0;
    float polarization = 0;
    float milling = 0;
    float nearestNeighbor = 0;

    static void describe(auto& table) {
        using Row = SchoolSample;
        table.column("time_s", &Row::tick);
        table.column("species", &Row::species);
        table.column("school", &Row::school);
        table.charted("size", &Row::size);
        table.charted("polarization", &Row::polarization);
        table.charted("milling", &Row::milling);
        table.charted("nearest_neighbor_m", &Row::nearestNeighbor);
        table.rankedBy("size");

        using enum Reduction;
        const SubjectTest flocks = [](const Subjects& of) { return active(of.species.flock); };
        table.measure(
            {"school_size_{species}", "Largest school of {species}: size", Mean, kNotNegative, flocks, true},
            "size");
        table.measure({"polarization_{species}", "Largest school of {species}: polarization", Mean,
                       kZeroToOne, flocks, true},
                      "polarization");
        table.measure(
            {"milling_{species}", "Largest school of {species}: milling", Mean, kZeroToOne, flocks, true},
            "milling");
        table.measure({"nearest_neighbor_m_{species}", "Largest school of {species}: nearest neighbor (m)",
                       Mean, kNotNegative, flocks, true},
                      "nearest_neighbor_m");
        table.measure({"in_school_{species}", "Share of {species} in a school", Share, kZeroToOne, flocks},
                      "size");
    }
};

#define SHOAL_FLOCKING_RECORDS(TABLE, QUANTITY) TABLE(SchoolSample, schools)

}  // namespace shoal
