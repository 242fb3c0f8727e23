#include "bindings/bindings.h"
#include "engine/shipped.h"
#include "eval/evaluator.h"

namespace bf::bindings {
namespace {

// Rows of win chances and of scores, each padded to kMaxColors.
py::array_t<float> evaluate(const std::vector<Position>& positions, const NetworkFile& network) {
    py::array_t<float> result({std::ssize(positions), py::ssize_t{2}, py::ssize_t{kMaxColors}});
    float* out = result.mutable_data();
    Unlocked unlocked;
    unlocked.run([&] {
        const auto evaluator = make_evaluator(network.weights);
        Judgement judgement{};
        for (const Position& pos : positions) {
            unlocked.throw_if_interrupted();
            evaluator->judge(pos, kEvenTable, judgement);
            const Forecast& forecast = judgement.forecast;
            const float sharpening = network.sharpening_for(pos.rules().variant);
            for (const float chance : Standings(pos.rules(), forecast).win_chances(sharpening))
                *out++ = chance;
            for (const float score : forecast.scores(pos.rules())) *out++ = score;
        }
    });
    return result;
}

py::dict shapes(Extent extent) {
    py::dict found;
    for (const Tensor& tensor : Blueprint(extent).tensors)
        found[py::str(tensor.name)] = tensor.shape;
    return found;
}

py::bytes to_bytes(const NetworkFile& network) {
    return network.weights ? write_network(network) : "";
}

NetworkFile from_bytes(std::string_view bytes) {
    return bytes.empty() ? NetworkFile{} : read_network(bytes);
}

const Weights& weights_of(const NetworkFile& network) {
    if (!network.weights) throw py::value_error("the hand-made evaluation has no weights");
    return *network.weights;
}

void bind_network(py::module_& module) {
    py::class_<NetworkFile>(module, "Network")
        .def(py::init<>())
        .def(py::init([](const py::bytes& file) { return read_network(file); }))
        .def(py::init([](std::string_view name, Extent extent, const py::bytes& weights) {
            const Variant variant = variant_named(name);
            return NetworkFile{std::make_shared<Weights>(for_variant(extent, variant),
                                                         items_of<std::int16_t>(weights)),
                               variant};
        }))
        .def(py::pickle(&to_bytes, [](const py::bytes& file) { return from_bytes(file); }))
        .def("to_bytes", &to_bytes)
        .def("described",
             [](NetworkFile network, std::string recipe, float sharpening) {
                 if (sharpening != 0 && !(sharpening >= 0.1F && sharpening <= 10)) {
                     throw py::value_error("its description is out of range");
                 }
                 network.recipe = std::move(recipe);
                 network.sharpening = sharpening;
                 return network;
             })
        .def_property_readonly("variant",
                               [](const NetworkFile& network) -> std::optional<std::string_view> {
                                   if (!network.weights) return std::nullopt;
                                   return Rules{network.variant}.info().name;
                               })
        .def_property_readonly("recipe",
                               [](const NetworkFile& network) { return py::bytes(network.recipe); })
        .def_property_readonly(
            "sharpening",
            [](const NetworkFile& network) { return network.sharpening_for(network.variant); })
        .def_property_readonly(
            "extent",
            [](const NetworkFile& network) { return weights_of(network).blueprint.extent; })
        .def_property_readonly("weights",
                               [](const NetworkFile& network) {
                                   return bytes_of<std::int16_t>(weights_of(network).values);
                               })
        .def_property_readonly("league",
                               [](const NetworkFile& network) {
                                   return NetworkFile{
                                       network.weights ? network.weights->league : nullptr,
                                       network.variant};
                               })
        .def("with_league",
             [](NetworkFile network, const NetworkFile& league) {
                 network.weights = with_league(weights_of(network), league.weights);
                 return network;
             })
        .def("plays", [](const NetworkFile& network,
                         std::string_view name) { return network.plays(variant_named(name)); })
        .def("require", [](const NetworkFile& network, std::string_view name) {
            network.require(variant_named(name));
        });
}

}  // namespace

void bind_eval(py::module_& module) {
    const Extent usual;
    py::class_<Extent>(module, "Extent")
        .def(py::init([](int inputs, int channels, int blocks, bool packing, bool rivals,
                         bool bytewise, bool lean) {
                 return Extent{inputs, channels, blocks, true, packing, rivals, bytewise, lean};
             }),
             py::kw_only(), py::arg("inputs") = usual.inputs, py::arg("channels") = usual.channels,
             py::arg("blocks") = usual.blocks, py::arg("packing") = usual.packing,
             py::arg("rivals") = usual.rivals, py::arg("bytewise") = usual.bytewise,
             py::arg("lean") = usual.lean)
        .def("fields",
             [](Extent extent) {
                 using namespace py::literals;
                 return py::dict("inputs"_a = extent.inputs, "channels"_a = extent.channels,
                                 "blocks"_a = extent.blocks, "packing"_a = extent.packing,
                                 "rivals"_a = extent.rivals, "bytewise"_a = extent.bytewise,
                                 "lean"_a = extent.lean);
             })
        .def("shapes", [](Extent extent, std::string_view name) {
            return shapes(for_variant(extent, variant_named(name)));
        });
    bind_network(module);
    module.attr("NETWORK_VERSION") = kNetworkVersion;
    module.def("shipped_network",
               [](std::string_view name) { return shipped_network(variant_named(name)); });
    module.def("evaluate", &evaluate);
}

}  // namespace bf::bindings
