// shoal._core: the C++ library, call for call. The package's Python files give it its face. Arrays cross as
// plain buffers, so that one build serves every version of NumPy.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <shoal/shoal.h>

#include <chrono>
#include <cstring>

namespace py = pybind11;
using namespace shoal::api;

namespace {

using WithoutGil = py::call_guard<py::gil_scoped_release>;

/// A file's name in a message may be in any encoding.
py::str decoded(const char* text) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text, std::strlen(text), "replace"));
}

template <class Value>
py::bytearray bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <class Value>
py::memoryview viewOf(const std::vector<Value>& values) {
    return py::memoryview::from_memory(values.data(), values.size() * sizeof(Value));
}

py::buffer_info floatsIn(const py::buffer& buffer) {
    py::buffer_info floats = buffer.request();
    if (floats.format != "f" || floats.ndim != 1 || (floats.size > 1 && floats.strides[0] != sizeof(float)))
        throw py::type_error("expected a flat array of float32");
    return floats;
}

template <class Read>
py::list columnsOf(const Read& read) {
    Table table;
    {
        const py::gil_scoped_release released;
        table = read();
    }
    py::list columns;
    for (const Column& column : table.columns) {
        const auto* numbers = std::get_if<std::vector<double>>(&column.cells);
        const py::object cells = numbers != nullptr
                                     ? py::object(bytesOf(*numbers))
                                     : py::cast(std::get<std::vector<std::string>>(column.cells));
        columns.append(py::make_tuple(column.name, cells, column.whole));
    }
    return columns;
}

template <class Holder>
py::list stateOf(const Holder& holder) {
    py::list parts;
    for (const std::string& part : holder.state()) parts.append(py::bytes(part));
    return parts;
}

/// Steps without the GIL, but takes it now and then to let Python handle a signal.
template <class Advance>
void interruptibly(const Advance& advance) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kPatience(50);
    Clock::time_point due = Clock::now() + kPatience;
    const py::gil_scoped_release released;
    advance([&] {
        if (Clock::now() < due) return true;
        const py::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        due = Clock::now() + kPatience;
        return true;
    });
}

void bindErrors(py::module_& module) {
    static const py::handle inputError = PyErr_NewExceptionWithDoc(
        "shoal.InputError",
        "A scenario, file, name or command is not valid. The message is the command line's.",
        PyExc_ValueError, nullptr);
    module.attr("InputError") = inputError;
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const InputError& error) {
            PyErr_SetObject(inputError.ptr(), decoded(error.what()).ptr());
        } catch (const std::system_error& error) {
            PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), decoded(error.what())).ptr());
        }
    });
}

World startWorld(const std::string& source, bool isText, const Settings& settings,
                 std::optional<double> sample, bool tracks, int threads) {
    if (!sample)
        return isText ? World::parse(source, settings, threads) : World::load(source, settings, threads);
    const Recording recording{*sample, tracks};
    return isText ? World::parse(source, settings, recording, threads)
                  : World::load(source, settings, recording, threads);
}

void sendCommand(World& world, const std::string& action, const std::string& key, const std::string& value,
                 const std::string& species, std::uint64_t id, std::optional<int> count,
                 std::optional<double> fraction, const std::optional<Vector>& position,
                 std::optional<double> radius, std::optional<double> amount, double duration) {
    Command command{actionNamed(action), key, value, species, id, count, fraction, position};
    command.radius = radius.value_or(command.radius);
    command.amount = amount.value_or(command.amount);
    command.duration = duration;
    // The library cannot tell a default that was stated from one that was left out.
    using enum Command::Action;
    if (amount && command.action != DropFood && command.action != PlantKelp && command.action != SetOxygen)
        throw InputError("amount: " + action + " takes no amount; remove it");
    if (radius && !position) throw InputError("radius: this needs a position; add one, or remove it");
    world.send(command);
}

void bindWorld(py::module_& module) {
    py::class_<World>(module, "World")
        .def_static("start", startWorld, WithoutGil())
        .def_static(
            "open", [](const std::string& path, int threads) { return World::open(path, threads); },
            WithoutGil())
        .def("step",
             [](World& world, std::int64_t count) {
                 interruptibly([&](const auto& goOn) { world.step(count, goOn); });
             })
        .def("run_for",
             [](World& world, double seconds) {
                 interruptibly([&](const auto& goOn) { world.runFor(seconds, goOn); });
             })
        .def("send", sendCommand, WithoutGil())
        .def("steps", &World::steps)
        .def("seconds", &World::seconds)
        .def("species", &World::species)
        .def("count", &World::count)
        .def("census",
             [](const World& world, const std::string& species) {
                 return columnsOf([&] { return world.census(species); });
             })
        .def("state_hash", &World::stateHash)
        .def("warnings", &World::warnings)
        .def("copy", &World::copy, WithoutGil())
        .def("state", stateOf<World>)
        .def_static(
            "restore",
            [](const State& state, const std::string& saved, int threads) {
                return World::restore(state, saved, threads);
            },
            WithoutGil())
        .def("tables", &World::tables)
        .def("table", [](const World& world,
                         const std::string& name) { return columnsOf([&] { return world.table(name); }); })
        .def(
            "save", [](const World& world, const std::string& path) { world.save(path); }, WithoutGil());
}

void bindPolicy(py::module_& module) {
    py::class_<Policy>(module, "Policy")
        .def_static("load", [](const std::string& path) { return Policy::load(path); })
        .def_static("parse", &Policy::parse)
        .def("inputs", &Policy::inputs)
        .def("outputs", &Policy::outputs)
        .def("act",
             [](const Policy& policy, const py::buffer& observations) {
                 const py::buffer_info floats = floatsIn(observations);
                 const auto* first = static_cast<const float*>(floats.ptr);
                 return bytesOf(policy.act({first, first + floats.size}));
             })
        .def("json", &Policy::json)
        .def("save", [](const Policy& policy, const std::string& path) { policy.save(path); });
}

Batch loadBatch(const std::string& scenario, const std::string& species, bool alone,
                const std::string& reward, double seconds, int creatures, std::size_t seats,
                std::size_t worlds, const Settings& settings, int threads) {
    return Batch::load(scenario, {species, alone, reward, seconds, creatures, seats}, worlds, settings,
                       threads);
}

void bindBatch(py::module_& module) {
    py::class_<Batch>(module, "Batch")
        .def_static("load", loadBatch, WithoutGil())
        .def_static("seed_of", &Batch::seedOf)
        .def("state", stateOf<Batch>)
        .def_static("restore", &Batch::restore, WithoutGil())
        .def("reset", &Batch::reset, WithoutGil())
        .def("step",
             [](Batch& batch, const py::buffer& actions) {
                 const py::buffer_info floats = floatsIn(actions);
                 const py::gil_scoped_release released;
                 batch.step(static_cast<const float*>(floats.ptr), floats.size);
             })
        .def("views",
             [](const Batch& batch) {
                 const Turn& turn = batch.turn();
                 return py::make_tuple(viewOf(turn.observations), viewOf(turn.rewards), viewOf(turn.ids),
                                       viewOf(turn.alive), viewOf(turn.terminated), viewOf(turn.truncated),
                                       viewOf(turn.done), viewOf(turn.seconds));
             })
        .def("observations", &Batch::observations)
        .def("actions", &Batch::actions)
        .def("task",
             [](const Batch& batch) {
                 const Task& task = batch.task();
                 return py::make_tuple(task.species, task.reward, task.seconds, task.seats);
             })
        .def("scenario", &Batch::scenario)
        .def("census", [](const Batch& batch, std::size_t world, const std::string& species) {
            return columnsOf([&] { return batch.census(world, species); });
        });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    module.def("version", version);
    module.def("scenarios", scenarios);
    bindErrors(module);
    bindWorld(module);
    bindPolicy(module);
    bindBatch(module);
}
