#include "bindings/bindings.h"
#include "bindings/network.h"
#include "eval/network.h"

namespace bf::bindings {
namespace {

// Rows of win chances and of scores, each padded to kMaxColors.
py::array_t<float> evaluate(const std::vector<Position>& positions, const NetworkHandle& network,
                            float sharpening) {
    py::array_t<float> result({std::ssize(positions), py::ssize_t{2}, py::ssize_t{kMaxColors}});
    float* out = result.mutable_data();
    Unlocked unlocked;
    unlocked.run([&] {
        const auto evaluator = make_evaluator(network.weights);
        Judgement judgement{};
        for (const Position& pos : positions) {
            unlocked.throw_if_interrupted();
            evaluator->judge(pos, judgement);
            const Forecast& forecast = judgement.forecast;
            for (const float chance : Standings(pos.rules(), forecast).win_chances(sharpening))
                *out++ = chance;
            for (const float score : forecast.scores(pos.rules())) *out++ = score;
        }
    });
    return result;
}

py::bytes to_bytes(const NetworkHandle& network) {
    if (!network.weights) return {};
    return network_bytes(*network.weights);
}

}  // namespace

void bind_eval(py::module_& module) {
    py::class_<NetworkHandle>(module, "Weights")
        .def(py::init<>())
        .def(py::init([](const py::bytes& bytes, bool bytewise) {
            return NetworkHandle{network_from_bytes(bytes, bytewise)};
        }))
        .def("to_bytes", &to_bytes)
        .def("bytewise", [](const NetworkHandle& network) {
            return network.weights && network.weights->bytewise;
        });
    py::dict shapes;
    for (const Tensor& tensor : tensors()) shapes[py::cast(tensor.name)] = tensor.shape;
    module.attr("TENSORS") = shapes;
    module.def("evaluate", &evaluate);
}

}  // namespace bf::bindings
